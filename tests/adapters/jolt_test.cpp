#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/MutableCompoundShape.h>
#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Collision/Shape/ScaledShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/Physics/Collision/Shape/TriangleShape.h>
#include <Jolt/RegisterTypes.h>

#include <fishmmo/adapters/jolt_scene.hpp>

#include "adapters/engine_checks.hpp"
#include "support/random.hpp"

namespace fishmmo::test::engines {

using detail::jolt::ToJolt;
using JoltShape = JPH::RefConst<JPH::Shape>;

// What a game does once, before it touches Jolt.
struct JoltRuntime {
    JoltRuntime() {
        JPH::RegisterDefaultAllocator();
        JPH::Factory::sInstance = &factory;
        JPH::RegisterTypes();
    }
    JPH::Factory factory;
};
const JoltRuntime Runtime;

struct OneLayer final : JPH::BroadPhaseLayerInterface {
    [[nodiscard]] JPH::uint GetNumBroadPhaseLayers() const override { return 1; }
    [[nodiscard]] JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer) const override {
        return JPH::BroadPhaseLayer(0);
    }
#if defined(JPH_EXTERNAL_PROFILE) || defined(JPH_PROFILE_ENABLED)
    const char* GetBroadPhaseLayerName(JPH::BroadPhaseLayer) const override { return "all"; }
#endif
};

JoltShape Built(const JPH::ShapeSettings& settings) {
    const JPH::ShapeSettings::ShapeResult result = settings.Create();
    if (result.HasError()) FAIL(result.GetError().c_str());
    return result.Get();
}

JoltShape ShapeOf(const Collider& collider) {
    if (collider.mesh != nullptr) {
        const std::span<const std::uint32_t> indices = collider.mesh->Indices();
        const auto corner = [&](std::size_t index) {
            return ToJolt(collider.mesh->Vertices()[indices[index]]);
        };
        JPH::TriangleList triangles;
        for (std::size_t first = 0; first < indices.size(); first += 3) {
            triangles.emplace_back(corner(first), corner(first + 1), corner(first + 2));
        }
        return Built(JPH::MeshShapeSettings(triangles));
    }
    const auto [frame, core, radius, isBox] = detail::engine::PrimitiveOf(collider.shape);
    const JoltShape shape = isBox ? Built(JPH::BoxShapeSettings(ToJolt(core), 0))
                                  : Built(JPH::CapsuleShapeSettings(core.y, radius));
    if (IsIdentity(frame)) return shape;
    return new JPH::RotatedTranslatedShape(ToJolt(frame.position), ToJolt(frame.rotation), shape);
}

// A static compound of one child would be built as that child alone, and lose its origin.
JoltShape CompoundOf(std::span<const Collider> colliders) {
    JPH::StaticCompoundShapeSettings fixed;
    JPH::MutableCompoundShapeSettings changing;
    JPH::CompoundShapeSettings* compound = &fixed;
    if (colliders.size() % 2 == 1) compound = &changing;
    for (const Collider& part : colliders) {
        compound->AddShape(ToJolt(part.offset.position), ToJolt(part.offset.rotation),
                           ShapeOf(part));
    }
    return Built(*compound);
}

struct JoltWorld {
    JoltWorld() { system.Init(2048, 0, 16, 16, layers, anyBroadPhaseLayer, anyPair); }

    JPH::BodyID Add(const JoltShape& shape, const Pose& pose, std::vector<ColliderInfo> info) {
        JPH::BodyCreationSettings body(shape, JPH::RVec3(ToJolt(pose.position)),
                                       ToJolt(pose.rotation), JPH::EMotionType::Static, 0);
        body.mUserData = parts.size();
        body.mIsSensor = info[0].isTrigger;
        parts.push_back(std::move(info));
        return system.GetBodyInterface().CreateAndAddBody(body, JPH::EActivation::DontActivate);
    }

    OneLayer layers;
    JPH::ObjectVsBroadPhaseLayerFilter anyBroadPhaseLayer;
    JPH::ObjectLayerPairFilter anyPair;
    JPH::PhysicsSystem system;
    std::vector<std::vector<ColliderInfo>> parts;
    JoltScene scene{system, [this](const JPH::Body& body, int child) {
                        return parts.at(body.GetUserData()).at(static_cast<std::size_t>(child));
                    }};
};

std::shared_ptr<const IPhysicsScene> BuildJolt(std::span<const Collider> colliders) {
    const auto world = std::make_shared<JoltWorld>();
    for (const std::vector<Collider>& body : BodiesOf(colliders)) {
        std::vector<ColliderInfo> info;
        info.reserve(body.size());
        for (const Collider& part : body) {
            info.push_back({part.identity, part.layer, part.isTrigger, part.priority, part.flags});
        }
        const bool isPlain = body.size() == 1 && IsIdentity(body[0].offset);
        world->Add(isPlain ? ShapeOf(body[0]) : CompoundOf(body), body[0].pose, info);
        if (world->parts.size() % 100 == 0) world->system.OptimizeBroadPhase();
    }
    return {world, &world->scene};
}

TEST_CASE("The Jolt adapter passes the kit", "[conformance][jolt]") {
    const std::uint32_t seed = GENERATE(1U, 2U, 3U);
    RequireConformance(BuildJolt, {.seed = seed});
}

TEST_CASE("The Jolt adapter's errors over many seeds", "[.survey]") {
    CHECK(Survey("Jolt", BuildJolt, {}) >= 99);
}

TEST_CASE("A character in Jolt and in the history is hit once, where it was seen", "[jolt]") {
    CheckHitOnceWhereSeen(BuildJolt);
}

TEST_CASE("Conditions run outside Jolt, and may query it", "[jolt]") {
    CheckConditionsRunOutside(BuildJolt);
}

TEST_CASE("Threads share one JoltScene", "[jolt][threads]") {
    CHECK(WrongAnswersUnderThreads(*BuildJolt(Queue(40))) == 0);
}

TEST_CASE("The Jolt adapter finds a compound's children through what wraps it", "[jolt]") {
    const JoltShape pair = CompoundOf(Queue(2));  // Two spheres of 0.3 m about its origin.
    JPH::StaticCompoundShapeSettings outer;
    outer.AddShape({0, 0, 4}, JPH::Quat::sIdentity(), pair);
    outer.AddShape({0, 0, 0}, JPH::Quat::sIdentity(), pair);
    const JoltShape scaled = new JPH::ScaledShape(Built(outer), JPH::Vec3::sReplicate(2));
    JoltWorld world;
    world.Add(new JPH::OffsetCenterOfMassShape(scaled, {1, 2, 3}), {{0, 0, 10}},
              {{Mover(1)}, {Mover(2)}});

    const std::vector<Hit> hits = Sweep(RewoundScene(world.scene), {}, {}, {0, 0, 50});
    REQUIRE(IdsOf(hits) == std::vector{2, 1});
    CHECK(hits[0].distance == Near(9.4, 1.0e-3));
    CHECK(hits[1].distance == Near(17.4, 1.0e-3));
    CHECK(Distance(hits[1].origin, {0, 0, 18}) == Near(0));
    CHECK(Distance(hits[1].pose.position, {0, 0, 10}) == Near(0));
}

TEST_CASE("The Jolt adapter meets a height field from both sides", "[jolt]") {
    const std::vector<float> heights(16, 2.0F);
    JoltWorld world;
    world.Add(Built(JPH::HeightFieldShapeSettings(heights.data(), {0, 0, 0}, {1, 1, 1}, 4)), {},
              {{}});
    const float side = GENERATE(1.0F, -1.0F);
    const std::vector<Hit> hits =
        Shoot(RewoundScene(world.scene), {1, 2 + 5 * side, 1}, {0, -side, 0});
    REQUIRE(hits.size() == 1);
    CHECK(hits[0].distance == Near(5, 1.0e-3));
    CHECK(hits[0].normal.y == Near(side, 1.0e-3));
}

TEST_CASE("A shallow ray meets a Jolt mesh where it crosses it", "[jolt]") {
    const TriangleMesh ground(
        std::vector<glm::vec3>{{-50, 0, -50}, {50, 0, -50}, {50, 0, 50}, {-50, 0, 50}},
        std::vector<std::uint32_t>{0, 1, 2, 0, 2, 3});
    JoltWorld world;
    world.Add(ShapeOf({.mesh = &ground}), {}, {{}});
    Random random(1);
    float worst = 0;
    for (int shot = 0; shot < 20'000; ++shot) {
        const glm::vec3 from =
            glm::round(random.Point(30)) * glm::vec3(1, 0, 1) + glm::vec3(0, 1.6F, 0);
        const glm::vec3 to = glm::round(random.Point(30)) * glm::vec3(1, 0, 1);
        const float distance = Shoot(RewoundScene(world.scene), from, to - from).at(0).distance;
        worst = std::max(worst, std::abs(distance - Distance(from, to)));
    }
    CHECK(worst < 0.001F);
}

TEST_CASE("A ray's normal faces it on either side of a Jolt triangle", "[jolt]") {
    JoltWorld world;
    world.Add(new JPH::TriangleShape({-2, -2, 0}, {2, -2, 0}, {0, 3, 0}), {}, {{}});
    const float side = GENERATE(1.0F, -1.0F);
    const std::vector<Hit> hits = Shoot(RewoundScene(world.scene), {0, 0, 5 * side}, {0, 0, -side});
    CHECK(hits.at(0).normal.z == Near(side));
}

TEST_CASE("A blast on a Jolt floor sees the bodies that stand on it", "[jolt]") {
    JoltWorld world;
    world.Add(ShapeOf({.shape = Box{{50, 1, 50}}}), {{0, -1, 0}}, {{}});
    const Rig round({{.shape = Capsule{{0, 0.3F, 0}, {0, 1.5F, 0}, 0.3F}}});
    const Rig square({{.shape = Box{{0.3F, 0.9F, 0.3F}, {0, 0.9F, 0}}}});
    const std::vector<BodyState> bodies{{Character(1), &square, {{4, 0.02F, 0}}},
                                        {Character(2), &round, {{0, 0, 30}}}};
    HitboxHistory history;
    REQUIRE(history.Record(1, bodies));
    const QueryOptions options{.charactersOnly = true, .blockers = LayerMask::All()};
    CHECK(IdsOf(Blast({world.scene, history, std::nullopt}, {}, 40, options)) == std::vector{1, 2});
}

TEST_CASE("The Jolt adapter follows the world as the game changes it", "[jolt]") {
    JoltWorld world;
    const RewoundScene view(world.scene);
    const JPH::BodyID id = world.Add(new JPH::SphereShape(1), {{5, 0, 5}}, {{Mover(1)}});
    CHECK(Shoot(view, {}).empty());
    world.system.GetBodyInterface().SetPosition(id, {0, 0, 5}, JPH::EActivation::DontActivate);
    CHECK(IdsOf(Shoot(view, {})) == std::vector{1});
    const JoltScene nameless(world.system, nullptr);
    CHECK(Shoot(RewoundScene(nameless), {}).size() == 1);
    world.system.GetBodyInterface().RemoveBody(id);
    CHECK(Shoot(view, {}).empty());
}

}  // namespace fishmmo::test::engines
