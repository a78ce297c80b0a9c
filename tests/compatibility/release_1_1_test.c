// A small game written against version 1.1 of the C interface. It is never edited: a change to the
// library that needs an edit here breaks the games that use it.
#include <stdio.h>
#include <string.h>

#include <fishmmo/targeting.h>

static int failures = 0;

static void expect(bool holds, int line) {
    if (holds) return;
    printf("line %d fails\n", line);
    ++failures;
}

static bool is_near(float value, float expected) {
    return value > expected - 0.002F && value < expected + 0.002F;
}

#define CHECK(condition) expect(condition, __LINE__)
#define OK(call) CHECK((call) == FISHMMO_OK)
#define LENGTH(array) (sizeof(array) / sizeof *(array))

// A game that is already compiled holds these numbers.
#define COUNT_FROM(first, ...)                                                            \
    do {                                                                                  \
        const int values[] = {__VA_ARGS__};                                               \
        for (size_t i = 0; i < LENGTH(values); ++i) CHECK(values[i] == (first) + (int)i); \
    } while (0)

static void constants_keep_their_numbers(void) {
    COUNT_FROM(0, FISHMMO_CLAIM_INVALID, FISHMMO_CLAIM_ACCEPTED, FISHMMO_CLAIM_MISSED, FISHMMO_CLAIM_BLOCKED,
               FISHMMO_CLAIM_FILTERED, FISHMMO_CLAIM_NO_SUCH_HITBOX, FISHMMO_CLAIM_WRONG_EPOCH,
               FISHMMO_CLAIM_NOT_IN_VIEW, FISHMMO_CLAIM_NEVER_SENT, FISHMMO_CLAIM_REPEATED,
               FISHMMO_CLAIM_BEYOND_CAP);
    COUNT_FROM(0, FISHMMO_VERDICT_HIT, FISHMMO_VERDICT_BEYOND_CAP, FISHMMO_VERDICT_BLOCKED,
               FISHMMO_VERDICT_FILTERED, FISHMMO_VERDICT_MISSED, FISHMMO_VERDICT_NOT_IN_VIEW,
               FISHMMO_VERDICT_NOT_THERE_YET, FISHMMO_VERDICT_INVALID_CAST,
               FISHMMO_VERDICT_NEVER_SENT);
    COUNT_FROM(0, FISHMMO_FILTER_NONE, FISHMMO_FILTER_TRIGGER, FISHMMO_FILTER_LAYER,
               FISHMMO_FILTER_CASTER, FISHMMO_FILTER_IGNORE_ROOT, FISHMMO_FILTER_CHARACTERS_ONLY,
               FISHMMO_FILTER_FLAGS);
    COUNT_FROM(0, FISHMMO_LINE_CHARACTER, FISHMMO_LINE_SCENERY, FISHMMO_LINE_TRIGGER,
               FISHMMO_LINE_SHOT, FISHMMO_LINE_HIT);
    COUNT_FROM(0, FISHMMO_SHAPE_POINT, FISHMMO_SHAPE_SPHERE, FISHMMO_SHAPE_CAPSULE,
               FISHMMO_SHAPE_AXIS_CAPSULE, FISHMMO_SHAPE_BOX, FISHMMO_SHAPE_CYLINDER,
               FISHMMO_SHAPE_CONE, FISHMMO_SHAPE_RING, FISHMMO_SHAPE_SECTOR);
    COUNT_FROM(0, FISHMMO_GUARD_NONE, FISHMMO_GUARD_TOO_OLD, FISHMMO_GUARD_TOO_NEW,
               FISHMMO_GUARD_BACKWARDS, FISHMMO_GUARD_BAD_SPAN, FISHMMO_GUARD_BAD_RECEIPT,
               FISHMMO_GUARD_OLD_RECEIPT);
    COUNT_FROM(0, FISHMMO_CASTER_DEFAULT, FISHMMO_CASTER_HIT, FISHMMO_CASTER_SKIP);
    COUNT_FROM(0, FISHMMO_CAST_HITSCAN, FISHMMO_CAST_BLAST, FISHMMO_CAST_SWEEP, FISHMMO_CAST_SWING,
               FISHMMO_CAST_AREA, FISHMMO_CAST_PENETRATION);
    COUNT_FROM(0, FISHMMO_SELECTOR_AREA, FISHMMO_SELECTOR_CONE, FISHMMO_SELECTOR_LINE,
               FISHMMO_SELECTOR_NEAREST, FISHMMO_SELECTOR_FURTHEST, FISHMMO_SELECTOR_RANDOM,
               FISHMMO_SELECTOR_CHAIN);
    COUNT_FROM(0, FISHMMO_PEER_SERVER, FISHMMO_PEER_OWNER, FISHMMO_PEER_OBSERVER);
    COUNT_FROM(-7, FISHMMO_ERROR_DECLINED, FISHMMO_ERROR_NOT_FOUND, FISHMMO_ERROR_BAD_ENCODING,
               FISHMMO_ERROR_SHORT_BUFFER, FISHMMO_ERROR_OUT_OF_MEMORY, FISHMMO_ERROR_BAD_ARGUMENT,
               FISHMMO_ERROR_NULL_POINTER, FISHMMO_OK, FISHMMO_ERROR_BAD_POSITION,
               FISHMMO_ERROR_BAD_ROTATION, FISHMMO_ERROR_BAD_SHAPE, FISHMMO_ERROR_BAD_LAYER,
               FISHMMO_ERROR_BAD_VERTEX, FISHMMO_ERROR_BAD_INDEX, FISHMMO_ERROR_BAD_SETTINGS,
               FISHMMO_ERROR_BAD_HANDLE, FISHMMO_ERROR_BAD_PARENT, FISHMMO_ERROR_MISSING_RIG,
               FISHMMO_ERROR_WRONG_BONE_COUNT, FISHMMO_ERROR_MISSING_NETWORK_ID,
               FISHMMO_ERROR_REPEATED_NETWORK_ID, FISHMMO_ERROR_REPEATED_TICK,
               FISHMMO_ERROR_TICK_TOO_OLD, FISHMMO_ERROR_TICK_TOO_FAR_AHEAD,
               FISHMMO_ERROR_OVER_LIMIT, FISHMMO_ERROR_BAD_PACKET_NUMBER,
               FISHMMO_ERROR_REPEATED_PACKET, FISHMMO_ERROR_PACKET_TOO_LATE,
               FISHMMO_ERROR_NOT_RECORDED, FISHMMO_ERROR_BAD_DELAY, FISHMMO_ERROR_BAD_RECEIPT,
               FISHMMO_ERROR_WRONG_MATERIAL_COUNT, FISHMMO_ERROR_BAD_HEIGHT_FIELD,
               FISHMMO_ERROR_BAD_SCALE, FISHMMO_ERROR_EMPTY_CONVEX_HULL, FISHMMO_ERROR_TWO_SHAPES);
    COUNT_FROM(0, FISHMMO_OUTCOME_EXACT, FISHMMO_OUTCOME_CLAMPED, FISHMMO_OUTCOME_UNCOMPENSATED);
    COUNT_FROM(0, FISHMMO_REWIND_NONE, FISHMMO_REWIND_NO_TARGET, FISHMMO_REWIND_NO_HISTORY,
               FISHMMO_REWIND_OLDER_THAN_WINDOW, FISHMMO_REWIND_OVER_REWIND_LIMIT,
               FISHMMO_REWIND_IN_THE_FUTURE, FISHMMO_REWIND_UNRECORDED_TICK,
               FISHMMO_REWIND_SPAN_TOO_WIDE, FISHMMO_REWIND_REVERSED, FISHMMO_REWIND_UNCONFIRMED,
               FISHMMO_REWIND_TOO_MUCH_LOSS);

    CHECK(FISHMMO_NO_NETWORK_ID == INT32_MAX && FISHMMO_MAX_CLAIMS >= 64);
    CHECK(FISHMMO_CLAIMS_MAX_SIZE >= 1538 && FISHMMO_REWIND_TARGET_MAX_SIZE >= 8);
    CHECK(FISHMMO_PARTIAL_VIEW_MAX_SIZE >= 77);
    CHECK(100 * FISHMMO_TARGETING_VERSION_MAJOR + FISHMMO_TARGETING_VERSION_MINOR >= 101);
}

// It also holds each struct's size and each field's offset. New fields go into `reserved`.
#define AT(field, offset) CHECK((char*)&value.field - (char*)&value == (offset))
#define LAYOUT(name, size, ...)                     \
    do {                                            \
        fishmmo_##name value;                       \
        CHECK(sizeof value == (size)), __VA_ARGS__; \
    } while (0)

static void structs_keep_their_64_bit_layout(void) {
    LAYOUT(hit_claim, 44, AT(body, 0), AT(epoch, 4), AT(part, 8), AT(point, 12), AT(has_point, 24));
    LAYOUT(claim_settings, 44, AT(distance, 0), AT(ticks, 4), AT(max_distance, 8));
    LAYOUT(claim_result, 224, AT(hit, 0), AT(verdict, 200), AT(shortfall, 204));
    LAYOUT(muzzle_result, 36, AT(verdict, 0), AT(muzzle, 4), AT(shortfall, 16));
    LAYOUT(muzzle_settings, 48, AT(ignore_root, 0), AT(tolerance, 8), AT(blockers, 12));
    LAYOUT(vec3, 12, AT(x, 0), AT(y, 4), AT(z, 8));
    LAYOUT(quat, 16, AT(x, 0), AT(y, 4), AT(z, 8), AT(w, 12));
    LAYOUT(pose, 28, AT(position, 0), AT(rotation, 12));
    LAYOUT(identity, 40, AT(object, 0), AT(rigid_body, 8), AT(character, 16), AT(network_id, 24),
           AT(name_key, 28), AT(part, 32), AT(has_network_id, 36));
    LAYOUT(target, 104, AT(identity, 0), AT(pose, 40), AT(epoch, 68), AT(flags, 72), AT(scale, 76),
           AT(recorded, 80));
    LAYOUT(hit, 200, AT(target, 0), AT(origin, 104), AT(distance, 116), AT(point, 120),
           AT(normal, 132), AT(local_point, 144), AT(priority, 156), AT(triangle, 160),
           AT(material, 164), AT(has_triangle, 166), AT(has_material, 167));
    LAYOUT(explanation, 504, AT(body, 0), AT(contact, 40), AT(obstacle, 240), AT(verdict, 440),
           AT(filter_reason, 444), AT(rewind, 448), AT(rank, 452), AT(miss_distance, 456),
           AT(exposure, 460), AT(has_contact, 464), AT(has_obstacle, 465), AT(has_exposure, 466), AT(is_swing, 467));
    LAYOUT(debug_line, 80, AT(identity, 0), AT(from, 40), AT(to, 52), AT(kind, 64));
    LAYOUT(shape, 88, AT(kind, 0), AT(radius, 4), AT(inner_radius, 8), AT(height, 12),
           AT(angle, 16), AT(axis, 20), AT(center, 24), AT(half_extents, 36), AT(point0, 48),
           AT(point1, 60));
    LAYOUT(shape_transform, 28, AT(rotation, 0), AT(scale, 16));
    LAYOUT(height_samples, 88, AT(heights, 0), AT(height_count, 8), AT(materials, 16),
           AT(material_count, 24), AT(holes, 32), AT(hole_count, 40), AT(columns, 48),
           AT(rows, 52));
    LAYOUT(guard_settings, 48, AT(tick_rate, 0), AT(interpolation_ticks, 4),
           AT(jitter_milliseconds, 8), AT(loss_ticks, 12));
    LAYOUT(hitbox, 176, AT(geometry, 0), AT(shape, 8), AT(offset, 96), AT(scale, 124),
           AT(layer, 128), AT(priority, 132), AT(material, 136), AT(has_material, 138),
           AT(is_trigger, 139));
    LAYOUT(body_state, 112, AT(identity, 0), AT(rig, 40), AT(pose, 48), AT(scale, 76),
           AT(epoch, 80), AT(flags, 84), AT(first_bone, 88), AT(bone_count, 92));
    LAYOUT(rewind_target, 12, AT(from, 0), AT(to, 4), AT(fraction, 8));
    LAYOUT(tick_offset, 8, AT(tick, 0), AT(fraction_before, 4));
    LAYOUT(history_settings, 68, AT(tick_rate, 0), AT(window_milliseconds, 4), AT(max_view_span, 8),
           AT(partial_updates, 12), AT(max_delay_ticks, 16), AT(max_blend_ticks, 20),
           AT(extrapolation_ticks, 24), AT(receipt_packets, 28), AT(max_lost_updates, 32));
    LAYOUT(projectile_settings, 272, AT(options, 0), AT(shape, 112), AT(transform, 200),
           AT(pierce, 228), AT(stops_at_walls, 232), AT(targets_move, 233));
    LAYOUT(query_options, 112, AT(ignore_root, 0), AT(skip_layers, 8), AT(blockers, 12),
           AT(max_hits, 16), AT(required_flags, 20), AT(excluded_flags, 24), AT(caster, 28),
           AT(surface_normal, 32), AT(up, 44), AT(min_exposure, 56), AT(targets_move_from, 60),
           AT(has_min_exposure, 72), AT(characters_only, 73), AT(skip_triggers, 74),
           AT(by_priority, 75), AT(has_targets_move_from, 76), AT(targets_turn, 77));
    LAYOUT(cast, 320, AT(options, 0), AT(kind, 112), AT(from, 116), AT(to, 144), AT(direction, 172),
           AT(length, 184), AT(shape, 188), AT(scale, 276));
    LAYOUT(ray_hit, 216, AT(hit, 0), AT(ray, 200));
    LAYOUT(penetration, 424, AT(entry, 0), AT(exit, 200), AT(thickness, 400),
           AT(starts_inside, 404), AT(ends_inside, 405));
    LAYOUT(step_hit, 248, AT(hit, 0), AT(pose, 200), AT(step, 228));
    LAYOUT(receipt, 72, AT(counter, 0), AT(newest, 4), AT(applied, 8));
    LAYOUT(partial_view, 100, AT(moment, 0), AT(receipt, 8), AT(has_receipt, 80));
    LAYOUT(sent_body, 16, AT(network_id, 0), AT(delay, 4));
    LAYOUT(received_body, 128, AT(state, 0), AT(delay, 112));
    LAYOUT(collider, 248, AT(identity, 0), AT(geometry, 40), AT(shape, 48), AT(pose, 136),
           AT(offset, 164), AT(scale, 192), AT(layer, 196), AT(priority, 200), AT(flags, 204),
           AT(material, 208), AT(has_material, 210), AT(is_trigger, 211));
    LAYOUT(selector_settings, 272, AT(filter, 0), AT(kind, 112), AT(max_hits, 116), AT(range, 120),
           AT(angle, 124), AT(line_radius, 128), AT(offset, 132), AT(shape, 144), AT(by_shape, 232),
           AT(by_hitbox, 233));
    LAYOUT(event, 280, AT(initiator, 0), AT(target, 104), AT(ability_object, 208), AT(tick, 216),
           AT(peer, 220), AT(has_initiator, 224), AT(has_target, 225), AT(random_state, 228));
    LAYOUT(swing_settings, 240, AT(options, 0), AT(shape, 112), AT(blockers, 200), AT(targets_move, 204));
    LAYOUT(view_options, 88, AT(caster, 0), AT(next_caster, 8), AT(keep_live, 16),
           AT(keep_live_count, 24), AT(bones, 32), AT(bone_count, 40), AT(max_rewind_ticks, 48),
           AT(caster_fraction, 52), AT(has_max_rewind_ticks, 54), AT(use_hulls, 55));
    LAYOUT(rewind_result, 36, AT(outcome, 0), AT(reason, 4), AT(shown, 8));
}

static const fishmmo_vec3 zero = {0, 0, 0};
static const fishmmo_vec3 ahead = {0, 0, 1};
static const fishmmo_shape ball = {.kind = FISHMMO_SHAPE_SPHERE, .radius = 0.5F};
static const fishmmo_rewind_target seen = {10, 11, 0x8000};
static const fishmmo_cast shot = {
    .kind = FISHMMO_CAST_HITSCAN, .direction = {0, 0, 1}, .length = 50};
static const fishmmo_query_options walls = {.blockers = 1U << 1U};

// Players 1, 2 and 3 are balls at z = 0, 4 and 8, on ticks 10 and 11. By tick 12 the last two have
// stepped 3 m aside. A wall on layer 1 has its face at z = 19. The view is that of player 1.
static fishmmo_scene* level;
static fishmmo_rig* rig;
static fishmmo_history* history;
static fishmmo_view* view;

static fishmmo_hit hits[8];
static size_t count;

static fishmmo_body_state player(int32_t id, uint32_t tick) {
    const fishmmo_entity entity = (fishmmo_entity)id;
    return (fishmmo_body_state){
        .identity = {.object = entity,
                     .character = entity,
                     .network_id = id,
                     .has_network_id = true},
        .rig = rig,
        .pose.position = {tick == 12 && id > 1 ? 3.0F : 0.0F, 0, 4 * (float)(id - 1)}};
}

static void record(fishmmo_history* records, uint32_t tick) {
    const fishmmo_body_state bodies[] = {player(1, tick), player(2, tick), player(3, tick)};
    OK(fishmmo_history_record(records, tick, bodies, 3, NULL, 0, NULL));
}

static void start_game(void) {
    const fishmmo_collider wall = {.shape = {.kind = FISHMMO_SHAPE_BOX, .half_extents = {9, 9, 1}},
                                   .pose.position.z = 20,
                                   .layer = 1};
    const fishmmo_hitbox body = {.shape = ball};
    fishmmo_history_settings settings;
    OK(fishmmo_scene_create(&level));
    OK(fishmmo_scene_add(level, &wall, NULL));
    OK(fishmmo_rig_create(&body, 1, NULL, &rig));
    OK(fishmmo_default_history_settings(&settings));
    OK(fishmmo_history_create(&settings, &history));
    for (uint32_t tick = 10; tick <= 12; ++tick) record(history, tick);
    OK(fishmmo_view_create(level, &view));
    OK(fishmmo_view_show_history(view, history, &seen, 1,
                                 &(fishmmo_view_options){.use_hulls = true}));
}

static void end_game(void) {
    OK(fishmmo_history_clear(history));
    fishmmo_view_destroy(view);
    fishmmo_history_destroy(history);
    fishmmo_rig_destroy(rig);
    fishmmo_scene_destroy(level);
}

static void values_keep_their_meaning(void) {
    const fishmmo_pose pose = {{1, 2, 3}, {0, 0, 0, 1}};
    fishmmo_pose other = {.position = {0, 0, 0}};
    fishmmo_vec3 point;
    float distance = 0;
    CHECK(!fishmmo_pose_to_world(&pose, &ahead, &point) && is_near(point.z, 4));
    CHECK(!fishmmo_pose_to_local(&pose, &zero, &point) && is_near(point.y, -2));
    CHECK(!fishmmo_distance(&zero, &ahead, &distance) && is_near(distance, 1));
    OK(fishmmo_aim_rotation(&(fishmmo_vec3){1, 0, 0}, &other.rotation));
    CHECK(!fishmmo_pose_forward(&other, &point) && is_near(point.x, 1));
    fishmmo_pose blend;
    CHECK(!fishmmo_pose_blend(&other, &pose, 0x8000, &blend) && is_near(blend.position.y, 1));
    fishmmo_shape grown;
    OK(fishmmo_shape_resolve(&ball, &(fishmmo_shape_transform){.scale = {1, 4, 1}}, NULL, &grown));
    CHECK(is_near(grown.radius, 2));

    uint32_t code = 0;
    int32_t key = 0;
    bool within = false;
    uint64_t fingerprint = 0;
    CHECK(!fishmmo_aim_decode(2325381896U, &point) && is_near(point.z, -0.9888F));
    CHECK(!fishmmo_aim_encode(&point, &code) && code == 2325381896U);
    CHECK(!fishmmo_name_key("a", 1, &key) && (uint32_t)key == 0xE40C292CU);
    OK(fishmmo_position_key(&ahead, &key));
    CHECK(!fishmmo_is_within_cone(&zero, &ahead, &pose.position, 90, &within) && within);
    OK(fishmmo_fingerprint(&fingerprint));
    const fishmmo_status refusal = fishmmo_scene_create(NULL);
    CHECK(refusal == FISHMMO_ERROR_NULL_POINTER && strlen(fishmmo_status_message(refusal)) > 0);
}

static void stored_bytes_keep_their_meaning(void) {
    uint8_t bytes[FISHMMO_CLAIMS_MAX_SIZE];
    const uint8_t target_bytes[] = {1, 100, 0, 0, 0, 1, 0, 0x40};
    fishmmo_rewind_target target;
    OK(fishmmo_rewind_target_decode(target_bytes, sizeof target_bytes, &target));
    CHECK(target.from == 100 && target.to == 101 && target.fraction == 0x4000);
    OK(fishmmo_rewind_target_encode(&target, bytes, sizeof bytes, &count));
    CHECK(count == sizeof target_bytes && memcmp(bytes, target_bytes, count) == 0);

    const uint8_t view_bytes[] = {2, 100, 0,    0,    0, 0, 0x40, 4,    3,
                                  2, 1,   0xFE, 0xFF, 1, 0, 0,    0x80, 5};
    fishmmo_partial_view drawn;
    OK(fishmmo_partial_view_decode(view_bytes, sizeof view_bytes, &drawn));
    CHECK(drawn.moment.tick == 100 && drawn.moment.fraction_before == 0x4000 && drawn.has_receipt);
    CHECK(drawn.receipt.counter == 0x01020304 && drawn.receipt.newest == 0xFFFE);
    CHECK(drawn.receipt.applied[0] == 0x80000001 && drawn.receipt.applied[1] == 5);
    OK(fishmmo_partial_view_encode(&drawn, bytes, sizeof bytes, &count));
    CHECK(count == sizeof view_bytes && memcmp(bytes, view_bytes, count) == 0);

    const uint8_t claim_bytes[] = {1,    1, 0xAC, 2, 1,    7, 0, 0, 0x80,
                                   0x3F, 0, 0,    0, 0xC0, 0, 0, 0, 0x3F};
    fishmmo_hit_claim claim;
    OK(fishmmo_claims_decode(claim_bytes, sizeof claim_bytes, &claim, 1, &count));
    CHECK(claim.body == 300 && claim.epoch == 1 && claim.part == 2);
    CHECK(claim.has_point && is_near(claim.point.y, -2));
    OK(fishmmo_claims_encode(&claim, 1, bytes, sizeof bytes, &count));
    CHECK(count == sizeof claim_bytes && memcmp(bytes, claim_bytes, count) == 0);
}

static void geometry_is_added_and_edited(void) {
    const fishmmo_vec3 points[] = {{-9, 1, -9}, {9, 1, -9}, {0, 1, 9}};
    const uint32_t indices[] = {0, 1, 2};
    const uint16_t wood = 4;
    const float heights[] = {1, 1, 1, 1};
    const fishmmo_height_samples samples = {
        .heights = heights, .height_count = 4, .columns = 2, .rows = 2};
    fishmmo_geometry* floors[3] = {NULL};
    OK(fishmmo_geometry_create_mesh(points, 3, indices, 3, &wood, 1, &floors[0]));
    OK(fishmmo_geometry_create_convex_hull(points, 3, &floors[1]));
    OK(fishmmo_geometry_create_height_field(&samples, &(fishmmo_vec3){4, 1, 4}, false, &floors[2]));
    const fishmmo_cast down = {.from.position = {1, 5, 2}, .direction = {0, -1, 0}, .length = 9};
    for (size_t i = 0; i < 3; ++i) {
        fishmmo_collider_id id = 0;
        OK(fishmmo_scene_add(level, &(fishmmo_collider){.geometry = floors[i]}, &id));
        fishmmo_geometry_destroy(floors[i]);
        OK(fishmmo_scene_move(level, id, &(fishmmo_pose){.position.y = 1}));
        if (i == 2) OK(fishmmo_scene_patch(level, id, 0, 0, &samples));
        OK(fishmmo_run_cast(view, &down, hits, 8, &count));
        CHECK(count == 1 && is_near(hits[0].distance, 3) && hits[0].has_material == (i == 0));
        OK(fishmmo_scene_remove(level, id));
    }
}

static void a_history_is_viewed(void) {
    uint32_t ticks[4];
    fishmmo_rewind_target target;
    fishmmo_body_state state;
    CHECK(!fishmmo_history_ticks(history, ticks, 4, &count) && count == 3 && ticks[0] == 10);
    OK(fishmmo_history_target_at(history, &(fishmmo_tick_offset){11, 0x8000}, &target));
    CHECK(target.from == 10 && target.to == 11);
    CHECK(!fishmmo_history_find(history, 12, 2, &state, NULL, 0) &&
          is_near(state.pose.position.x, 3));

    fishmmo_rewind_result result;
    fishmmo_target bodies[3];
    fishmmo_collider collider;
    fishmmo_pose carried;
    bool exists = false;
    OK(fishmmo_view_show_moment(view, &target));
    OK(fishmmo_view_result(view, &result));
    const fishmmo_rewind_outcome outcome = result.outcome;
    const fishmmo_rewind_reason reason = result.reason;
    CHECK(outcome == FISHMMO_OUTCOME_EXACT && reason == FISHMMO_REWIND_NONE);
    CHECK(!fishmmo_view_bodies(view, bodies, 3, &count) && count == 3);
    CHECK(!fishmmo_view_still_exists(view, &bodies[1], &exists) && exists);
    CHECK(!fishmmo_view_colliders(view, 2, &collider, 1, &count) && count == 1);
    const fishmmo_shape_kind kind = collider.shape.kind;
    CHECK(kind == FISHMMO_SHAPE_SPHERE);
    CHECK(!fishmmo_view_carry_back(view, &state, &state.pose, &carried) &&
          is_near(carried.position.x, 0));

    uint16_t lag = 0;
    CHECK(!fishmmo_estimate_view_lag(100, 30, &lag) && lag == 5 * 256);
    CHECK(!fishmmo_resolve_rewind(100, lag, 1, &target) && target.from == 94);
}

static void casts_hit_and_are_explained(void) {
    const size_t expected[] = {3, 1, 1, 1, 1};
    for (fishmmo_cast_kind kind = FISHMMO_CAST_HITSCAN; kind <= FISHMMO_CAST_AREA; ++kind) {
        fishmmo_cast cast = shot;
        cast.kind = kind;
        cast.shape = ball;
        cast.to.position.z = 6;
        OK(fishmmo_run_cast(view, &cast, hits, 8, &count));
        CHECK(count == expected[kind]);
    }
    CHECK(fishmmo_run_cast(view, &shot, hits, 1, &count) == FISHMMO_ERROR_SHORT_BUFFER);
    CHECK(count == 3 && hits[0].target.identity.network_id == 2 && is_near(hits[0].distance, 3.5F));

    const fishmmo_vec3 directions[] = {{0, 1, 0}, {0, 0, 1}};
    const fishmmo_caster_rule skip = FISHMMO_CASTER_SKIP;
    fishmmo_ray_hit pellet;
    OK(fishmmo_raycast_many(view, &zero, directions, 2, 50,
                            &(fishmmo_query_options){.max_hits = 1, .caster = skip}, &pellet, 1,
                            &count));
    CHECK(count == 1 && pellet.ray == 1);
    fishmmo_cast bullet = shot;
    bullet.kind = FISHMMO_CAST_PENETRATION;
    fishmmo_penetration solids[3];
    CHECK(!fishmmo_run_penetration(view, &bullet, solids, 3, &count) &&
          is_near(solids[2].thickness, 2));
    float share = 1;
    OK(fishmmo_exposure(view, &(fishmmo_vec3){0, 0, 25}, &hits[0].target, &walls, &share));
    CHECK(is_near(share, 0));

    fishmmo_explanation why;
    char text[200];
    OK(fishmmo_explain(view, &shot, &(fishmmo_identity){.network_id = 1, .has_network_id = true},
                       &why));
    const fishmmo_verdict verdict = why.verdict;
    const fishmmo_filter_reason reason = why.filter_reason;
    CHECK(verdict == FISHMMO_VERDICT_FILTERED && reason == FISHMMO_FILTER_CASTER);
    CHECK(!fishmmo_explanation_message(&why, text, sizeof text, &count) &&
          count == strlen(text) + 1);
    fishmmo_debug_line lines[64];
    OK(fishmmo_draw(view, &shot, lines, 64, &count));
    const fishmmo_line_kind kind = lines[0].kind;
    CHECK(count > 0 && kind == FISHMMO_LINE_SHOT);
}

static void a_projectile_flies(void) {
    fishmmo_projectile_settings settings;
    fishmmo_projectile* arrow = NULL;
    fishmmo_step_hit struck[3];
    fishmmo_vec3 position;
    bool flying = false;
    OK(fishmmo_default_projectile_settings(&settings));
    settings.pierce = 9;
    OK(fishmmo_projectile_create(&arrow));
    OK(fishmmo_projectile_launch(arrow, view, &zero));
    OK(fishmmo_projectile_catch_up(arrow, view, &settings, &ahead, 1));
    OK(fishmmo_projectile_advance(arrow, view, &settings, &(fishmmo_vec3){0, 0, 50}));
    CHECK(!fishmmo_projectile_hits(arrow, struck, 3, &count) && count == 3 && struck[2].step == 2);
    CHECK(!fishmmo_projectile_state(arrow, &position, &flying) && !flying &&
          is_near(position.z, 19));
    CHECK(!fishmmo_projectile_deflect(arrow, view, &flying) && flying);
    fishmmo_projectile_destroy(arrow);
}

static void a_weapon_swings(void) {
    fishmmo_swing_settings settings;
    fishmmo_swing* swing = NULL;
    fishmmo_step_hit struck;
    fishmmo_pose weapon = {.position = {0, 0, 0}};
    bool swinging = false;
    OK(fishmmo_default_swing_settings(&settings));
    settings.shape = ball;
    OK(fishmmo_swing_create(&swing));
    OK(fishmmo_swing_begin(swing, view, &weapon));
    OK(fishmmo_swing_advance(swing, view, &settings, &(fishmmo_pose){.position.z = 6}));
    CHECK(!fishmmo_swing_hits(swing, &struck, 1, &count) && count == 1 &&
          is_near(struck.pose.position.z, 3));
    CHECK(!fishmmo_swing_state(swing, &weapon, &swinging) && swinging);
    fishmmo_swing_destroy(swing);
}

static void selectors_choose(void) {
    const size_t expected[] = {2, 1, 2, 1, 1, 1, 3};
    const fishmmo_peer peer = FISHMMO_PEER_OWNER;
    fishmmo_event event = {.tick = 12, .peer = peer, .has_initiator = true};
    OK(fishmmo_view_find(view, 1, &event.initiator));
    for (fishmmo_selector_kind kind = FISHMMO_SELECTOR_AREA; kind <= FISHMMO_SELECTOR_CHAIN;
         ++kind) {
        fishmmo_selector_settings selector;
        OK(fishmmo_default_selector_settings(kind, &selector));
        CHECK(!fishmmo_select(view, &selector, &event, hits, 8, &count) && count == expected[kind]);
    }
}

static void claims_are_checked(void) {
    fishmmo_claim_settings settings;
    fishmmo_claim_result result;
    fishmmo_muzzle_settings allowed;
    fishmmo_muzzle_result muzzle;
    OK(fishmmo_default_claim_settings(&settings));
    OK(fishmmo_verify_claims(view, &shot, &(fishmmo_hit_claim){.body = 3}, 1, &settings, &result, 1,
                             &count));
    const fishmmo_claim_verdict verdict = result.verdict;
    CHECK(verdict == FISHMMO_CLAIM_ACCEPTED && is_near(result.hit.distance, 7.5F));
    OK(fishmmo_default_muzzle_settings(&allowed));
    OK(fishmmo_verify_muzzle(view, &zero, &ahead, &allowed, &muzzle));
    CHECK(muzzle.verdict == FISHMMO_CLAIM_MISSED && is_near(muzzle.shortfall, 0.75F));
}

static void partial_updates_are_rebuilt(void) {
    fishmmo_history_settings settings;
    fishmmo_history* records = NULL;
    fishmmo_log* sent = NULL;
    fishmmo_replica* replica = NULL;
    OK(fishmmo_default_history_settings(&settings));
    settings.partial_updates = true;
    OK(fishmmo_history_create(&settings, &records));
    OK(fishmmo_log_create(records, &sent));
    OK(fishmmo_replica_create(&settings, &replica));
    for (uint16_t tick = 10; tick <= 12; ++tick) {
        const fishmmo_received_body body = {.state = player(2, tick)};
        record(records, tick);
        OK(fishmmo_log_sent(sent, tick, tick, &(fishmmo_sent_body){.network_id = 2}, 1, NULL, 0,
                            NULL));
        OK(fishmmo_replica_receive(replica, tick, tick, &body, 1, NULL, 0, NULL, 0, NULL));
    }
    uint32_t newest = 0;
    fishmmo_partial_view drawn;
    CHECK(!fishmmo_replica_newest_tick(replica, &newest) && newest == 12);
    OK(fishmmo_replica_view_at(replica, &(fishmmo_tick_offset){11, 0x8000}, &drawn));
    OK(fishmmo_log_confirm(sent, &drawn));
    CHECK(!fishmmo_log_lost(sent, NULL, 0, &count) && count == 0);

    fishmmo_guard_settings honest;
    fishmmo_guard* guard = NULL;
    fishmmo_guard_reason reason = FISHMMO_GUARD_TOO_NEW;
    fishmmo_rewind_target ancient = {1, 1, 0};
    OK(fishmmo_default_guard_settings(&honest));
    OK(fishmmo_guard_create(&honest, &guard));
    CHECK(!fishmmo_guard_check_partial(guard, &drawn, 12, sent, 0, &reason) &&
          reason == FISHMMO_GUARD_NONE);
    CHECK(!fishmmo_guard_check(guard, &ancient, 13, 12, 0, &reason) &&
          reason == FISHMMO_GUARD_TOO_OLD);

    OK(fishmmo_view_show_replica(view, replica, &drawn, FISHMMO_NO_NETWORK_ID, NULL));
    CHECK(!fishmmo_run_cast(view, &shot, hits, 8, &count) && count == 2);
    OK(fishmmo_view_show_log(view, sent, &drawn, FISHMMO_NO_NETWORK_ID, NULL));
    CHECK(!fishmmo_run_cast(view, &shot, hits, 8, &count) && count == 2);
    fishmmo_guard_destroy(guard);
    fishmmo_replica_destroy(replica);
    fishmmo_log_destroy(sent);
    fishmmo_history_destroy(records);
}

int main(void) {
    constants_keep_their_numbers();
    if (sizeof(void*) == 8) structs_keep_their_64_bit_layout();
    values_keep_their_meaning();
    stored_bytes_keep_their_meaning();
    start_game();
    geometry_is_added_and_edited();
    a_history_is_viewed();
    casts_hit_and_are_explained();
    a_projectile_flies();
    a_weapon_swings();
    selectors_choose();
    claims_are_checked();
    partial_updates_are_rebuilt();
    end_game();
    return failures == 0 ? 0 : 1;
}
