// A game that calls every function of the C interface.
#pragma once

#include <array>
#include <type_traits>

#include <fishmmo/targeting.h>

#include "support/catch.hpp"
#include "support/heap.hpp"

namespace fishmmo::test::c_interface {

/// Marks an argument that may be null.
template <class Value>
struct MayBeNull {
    Value* pointer;
    operator Value*() const { return pointer; }
};
template <class Value>
MayBeNull(Value*) -> MayBeNull<Value>;

enum class Trial { Plain, NullPointers, NoMemory };

/// Makes a call that must succeed, after it has tried that call in a way that must fail.
struct Caller {
    Trial trial = Trial::Plain;
    int refusals = 0;
    int surprises = 0;

    template <class Function, class... Arguments>
    void operator()(Function* function, Arguments... arguments) {
        const auto callWithout = [&](const void* address) {
            const auto given = [address](const auto& argument) {
                using Argument = std::decay_t<decltype(argument)>;
                if constexpr (std::is_pointer_v<Argument>) {
                    return &argument == address ? Argument{} : argument;
                } else {
                    return argument;
                }
            };
            return function(given(arguments)...);
        };
        if (trial == Trial::NullPointers) {
            const std::array<const void*, sizeof...(Arguments)> pointers{
                (std::is_pointer_v<Arguments> ? static_cast<const void*>(&arguments) : nullptr)...};
            for (const void* pointer : pointers) {
                if (pointer != nullptr) Expect(callWithout(pointer), FISHMMO_ERROR_NULL_POINTER);
            }
        }
        fishmmo_status status = FISHMMO_ERROR_OUT_OF_MEMORY;
        for (std::size_t nth = 1; status == FISHMMO_ERROR_OUT_OF_MEMORY; nth += 1 + nth / 8) {
            HeapOfThread().failIn = trial == Trial::NoMemory ? nth : 0;
            status = callWithout(nullptr);
            HeapOfThread().failIn = 0;
            if (status != FISHMMO_OK) Expect(status, FISHMMO_ERROR_OUT_OF_MEMORY);
        }
    }

    void Expect(fishmmo_status status, fishmmo_status expected) {
        ++(status == expected ? refusals : surprises);
        if (status != expected) UNSCOPED_INFO(fishmmo_status_message(status));
    }
};

/// A server and a client that use every handle. Body 1 stands 5 m ahead, before a wall.
struct Game {
    explicit Game(Trial trial = Trial::Plain) : call{trial} {
        const std::array<fishmmo_vec3, 3> corners{{{-9, -9, 9}, {9, -9, 9}, {0, 9, 9}}};
        const std::array<std::uint32_t, 3> indices{0, 1, 2};
        const std::uint16_t material = 3;
        std::array<fishmmo_geometry*, 3> geometry{};
        call(fishmmo_geometry_create_mesh, corners.data(), 3U, indices.data(), 3U, &material, 1U,
             &geometry.front());
        call(fishmmo_geometry_create_convex_hull, corners.data(), 1U, &geometry[1]);
        const std::array<float, 4> heights{-9, -9, -9, -9};
        const fishmmo_height_samples samples{heights.data(), 4, &material, 1, nullptr, 0, 2, 2, {}};
        const fishmmo_vec3 scale{1, 1, 1};
        call(fishmmo_geometry_create_height_field, &samples, &scale, false, &geometry.back());
        call(fishmmo_scene_create, &scene);
        for (fishmmo_geometry* wall : geometry) {
            fishmmo_collider collider{};
            collider.geometry = wall;
            call(fishmmo_scene_add, scene, &collider, MayBeNull{&wallId});
            fishmmo_geometry_destroy(wall);
        }
        call(fishmmo_scene_patch, scene, wallId, 0U, 0U, &samples);
        call(fishmmo_scene_move, scene, wallId, &pose);
        call(fishmmo_scene_remove, scene, wallId);

        fishmmo_hitbox ball{};
        ball.shape.kind = FISHMMO_SHAPE_SPHERE;
        ball.shape.radius = 1;
        call(fishmmo_rig_create, &ball, 1U, MayBeNull{&ball}, &rig);
        body.state.identity = {0, 0, 1, 1, 0, 0, true};
        body.state.rig = rig;
        body.state.pose.position.z = 5;
        body.state.bone_count = 1;
        shot.direction.z = 1;
        shot.length = 20;

        fishmmo_history_settings settings;
        fishmmo_guard_settings guarding;
        call(fishmmo_default_history_settings, &settings);
        call(fishmmo_default_guard_settings, &guarding);
        settings.partial_updates = true;
        call(fishmmo_history_create, &settings, &history);
        call(fishmmo_history_clear, history);
        call(fishmmo_log_create, history, &log);
        call(fishmmo_replica_create, &settings, &replica);
        call(fishmmo_guard_create, &guarding, &guard);
        call(fishmmo_view_create, scene, &view);
        call(fishmmo_projectile_create, &projectile);
        call(fishmmo_swing_create, &swing);
    }
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;

    ~Game() {
        fishmmo_rig_destroy(rig);
        fishmmo_scene_destroy(scene);
        fishmmo_history_destroy(history);
        fishmmo_log_destroy(log);
        fishmmo_replica_destroy(replica);
        fishmmo_guard_destroy(guard);
        fishmmo_view_destroy(view);
        fishmmo_projectile_destroy(projectile);
        fishmmo_swing_destroy(swing);
    }

    void Tick() {
        ++tick;
        Replicate();
        Look();
        Query();
        Claim();
        Fly();
    }

    void Replicate() {
        const auto packet = static_cast<std::uint16_t>(tick);
        const fishmmo_sent_body sent{1, 0, {}};
        const std::int32_t gone = 2;
        std::int32_t id = 0;
        call(fishmmo_history_record, history, tick, &body.state, 1U, &pose, 1U, MayBeNull{&id});
        call(fishmmo_log_sent, log, packet, tick, &sent, 1U, &gone, 1U, MayBeNull{&id});
        call(fishmmo_replica_receive, replica, packet, tick, &body, 1U, &pose, 1U, &gone, 1U,
             MayBeNull{&id});

        fishmmo_tick_offset moment{};
        fishmmo_guard_reason reason = 0;
        call(fishmmo_replica_newest_tick, replica, &moment.tick);
        call(fishmmo_replica_view_at, replica, &moment, &seen);
        call(fishmmo_partial_view_encode, &seen, bytes.data(), bytes.size(), &count);
        call(fishmmo_partial_view_decode, bytes.data(), count, &seen);
        call(fishmmo_guard_check_partial, guard, &seen, tick, log, 0, &reason);
        call(fishmmo_log_confirm, log, &seen);
        call(fishmmo_log_lost, log, &id, 1U, &count);
        call(fishmmo_history_target_at, history, &moment, &target);
        call(fishmmo_rewind_target_encode, &target, bytes.data(), bytes.size(), &count);
        call(fishmmo_rewind_target_decode, bytes.data(), count, &target);
        call(fishmmo_guard_check, guard, &target, tick, tick, 0, &reason);
    }

    void Look() {
        fishmmo_body_state caster;
        fishmmo_pose bone;
        std::array<std::uint32_t, 100> ticks{};
        call(fishmmo_history_ticks, history, ticks.data(), ticks.size(), &count);
        call(fishmmo_history_find, history, tick, 1, &caster, &bone, 1U);
        caster.identity = {0, 0, 2, 0, 0, 0, true};
        caster.pose = {};
        const fishmmo_view_options options{&caster, &caster, &body.state, 1,     &bone, 1,
                                           0,       7,       false,       false, {}};
        call(fishmmo_view_show_replica, view, replica, &seen, 0, MayBeNull{&options});
        call(fishmmo_view_show_log, view, log, &seen, 0, MayBeNull{&options});
        call(fishmmo_view_show_history, view, MayBeNull{history}, MayBeNull{&target}, 0,
             MayBeNull{&options});
        call(fishmmo_view_show_moment, view, MayBeNull{&target});

        fishmmo_rewind_result result;
        std::array<fishmmo_target, 2> bodies{};
        fishmmo_collider collider;
        call(fishmmo_view_result, view, &result);
        call(fishmmo_view_bodies, view, bodies.data(), 2U, &count);
        call(fishmmo_view_find, view, 1, &found);
        call(fishmmo_view_colliders, view, 1, &collider, 1U, &count);
        call(fishmmo_view_still_exists, view, &found, &answer);
        call(fishmmo_view_carry_back, view, &body.state, &pose, &bone);
    }

    void Query() {
        fishmmo_cast through = shot;
        through.kind = FISHMMO_CAST_PENETRATION;
        std::array<fishmmo_penetration, 2> solids{};
        fishmmo_selector_settings selector;
        fishmmo_event event{};
        event.initiator = found;
        event.has_initiator = true;
        fishmmo_ray_hit pellet;
        float share = 0;
        call(fishmmo_run_cast, view, &shot, hits.data(), hits.size(), &count);
        call(fishmmo_raycast_many, view, &pose.position, &shot.direction, 1U, 5.0F, &shot.options,
             &pellet, 1U, &count);
        call(fishmmo_run_penetration, view, &through, solids.data(), 2U, &count);
        call(fishmmo_exposure, view, &pose.position, &found, &shot.options, &share);
        call(fishmmo_default_selector_settings, FISHMMO_SELECTOR_RANDOM, &selector);
        call(fishmmo_select, view, &selector, &event, hits.data(), hits.size(), &count);
        call(fishmmo_explain, view, &shot, &found.identity, &why);
    }

    void Claim() {
        fishmmo_hit_claim claim{};
        claim.body = 1;
        fishmmo_claim_settings settings;
        fishmmo_claim_result result;
        fishmmo_muzzle_settings allowed;
        fishmmo_muzzle_result muzzle;
        call(fishmmo_claims_encode, &claim, 1U, bytes.data(), bytes.size(), &count);
        call(fishmmo_claims_decode, bytes.data(), count, &claim, 1U, &count);
        call(fishmmo_default_claim_settings, &settings);
        call(fishmmo_verify_claims, view, &shot, &claim, 1U, &settings, &result, 1U, &count);
        call(fishmmo_default_muzzle_settings, &allowed);
        call(fishmmo_verify_muzzle, view, &pose.position, &shot.direction, &allowed, &muzzle);
    }

    void Fly() {
        fishmmo_projectile_settings bolt;
        fishmmo_swing_settings sword;
        fishmmo_pose end = body.state.pose;
        fishmmo_step_hit hit;
        call(fishmmo_default_projectile_settings, &bolt);
        call(fishmmo_projectile_launch, projectile, view, &pose.position);
        call(fishmmo_projectile_catch_up, projectile, view, &bolt, &pose.position, 1U);
        call(fishmmo_projectile_advance, projectile, view, &bolt, &end.position);
        call(fishmmo_projectile_hits, projectile, &hit, 1U, &count);
        call(fishmmo_projectile_deflect, projectile, view, &answer);
        call(fishmmo_projectile_state, projectile, &end.position, &answer);
        call(fishmmo_default_swing_settings, &sword);
        call(fishmmo_swing_begin, swing, view, &pose);
        call(fishmmo_swing_advance, swing, view, &sword, &body.state.pose);
        call(fishmmo_swing_hits, swing, &hit, 1U, &count);
        call(fishmmo_swing_state, swing, &end, &answer);
    }

    /// The calls that no tick needs.
    void Rest() {
        fishmmo_vec3 point{};
        fishmmo_pose other{};
        fishmmo_shape shape{};
        shape.kind = FISHMMO_SHAPE_BOX;
        const fishmmo_shape_transform transform{};
        std::uint64_t fingerprint = 0;
        std::uint32_t code = 0;
        std::int32_t key = 0;
        std::uint16_t lag = 0;
        std::array<char, 100> text{};
        std::array<fishmmo_debug_line, 20> lines{};
        if (call.trial != Trial::NoMemory) call(fishmmo_fingerprint, &fingerprint);
        call(fishmmo_pose_to_world, &pose, &point, &point);
        call(fishmmo_pose_to_local, &pose, &point, &point);
        call(fishmmo_pose_forward, &pose, &point);
        call(fishmmo_pose_blend, &pose, &pose, lag, &other);
        call(fishmmo_distance, &point, &point, &point.x);
        call(fishmmo_aim_encode, &point, &code);
        call(fishmmo_aim_decode, code, &point);
        call(fishmmo_aim_rotation, &point, &other.rotation);
        call(fishmmo_name_key, "Wall", 4U, &key);
        call(fishmmo_position_key, &point, &key);
        call(fishmmo_is_within_cone, &point, &point, &point, 1.0F, &answer);
        call(fishmmo_shape_resolve, &shape, &transform, MayBeNull{&point}, &shape);
        call(fishmmo_estimate_view_lag, 50, 30U, &lag);
        call(fishmmo_resolve_rewind, tick, lag, 0U, &target);
        call(fishmmo_explanation_message, &why, text.data(), text.size(), &count);
        call(fishmmo_draw, view, MayBeNull{&shot}, lines.data(), lines.size(), &count);
    }

    fishmmo_status Shoot(std::size_t capacity = 4) {
        return fishmmo_run_cast(view, &shot, hits.data(), capacity, &count);
    }

    Caller call;
    fishmmo_rig* rig = nullptr;
    fishmmo_scene* scene = nullptr;
    fishmmo_history* history = nullptr;
    fishmmo_log* log = nullptr;
    fishmmo_replica* replica = nullptr;
    fishmmo_guard* guard = nullptr;
    fishmmo_view* view = nullptr;
    fishmmo_projectile* projectile = nullptr;
    fishmmo_swing* swing = nullptr;
    const fishmmo_pose pose{};
    fishmmo_collider_id wallId = 0;
    fishmmo_received_body body{};
    fishmmo_cast shot{};
    fishmmo_partial_view seen{};
    fishmmo_rewind_target target{};
    fishmmo_target found{};
    fishmmo_explanation why{};
    std::array<fishmmo_hit, 4> hits{};
    std::array<std::uint8_t, FISHMMO_CLAIMS_MAX_SIZE> bytes{};
    std::uint32_t tick = 0;
    std::size_t count = 0;
    bool answer = false;
};

}  // namespace fishmmo::test::c_interface
