// Values from the network or from buggy game code. Bad ticks, bodies, meshes, names and handles
// are tested beside the code that refuses them.
#include <array>
#include <cfloat>
#include <climits>
#include <vector>

#include "support/contacts.hpp"
#include "support/random.hpp"
#include "support/world.hpp"

namespace fishmmo::test::bad_input {
namespace {

const std::array BadCoordinates{NotANumber, Infinity, -Infinity, FLT_MAX, 1.0001e6F, -1.0001e6F};
const std::array BadSizes{NotANumber, Infinity, -Infinity, FLT_MAX, 4.0001e6F, -1.0e-6F};
const glm::vec3 Zero{0};

std::vector<Shape> BadShapes() {
    std::vector<Shape> shapes;
    for (const float bad : BadSizes) {
        shapes.insert(shapes.end(), {Sphere{bad}, Capsule{Zero, Ahead, bad}, Box{{1, 1, bad}}});
    }
    for (const float bad : {NotANumber, Infinity, FLT_MAX}) {
        const glm::vec3 point{0, bad, 0};
        shapes.insert(shapes.end(), {Sphere{1, point}, Capsule{point, Zero, 1},
                                     Capsule{Zero, point, 1}, Box{Ahead, point}});
    }
    return shapes;
}

std::vector<std::pair<Pose, Error>> BadPoses() {
    std::vector<std::pair<Pose, Error>> poses;
    for (const float bad : BadCoordinates) {
        for (int axis = 0; axis < 3; ++axis)
            poses.emplace_back(Pose{}, Error::BadPosition).first.position[axis] = bad;
    }
    for (const float bad : {0.0F, -0.0F, 1.0e-42F, NotANumber, Infinity}) {
        poses.emplace_back(Pose{Zero, glm::quat(bad, Zero)}, Error::BadRotation);
        poses.emplace_back(Pose{Zero, glm::quat(0, Ahead * bad)}, Error::BadRotation);
    }
    return poses;
}

// A live and a recorded sphere that hold every valid position, so that any valid query finds both.
struct Everywhere : World {
    Everywhere() : World({}, Engine::Reference) {
        const Rig rig = BallRig(Limits::MaxSize);
        Add({.identity = Character(1), .shape = Sphere{Limits::MaxSize}});
        Record(1, {{Character(2), &rig}});
    }
};

// Reports the same contacts whatever it is asked, and ignores the reach.
struct ScriptedScene final : IPhysicsScene {
    std::vector<Contact> contacts;

    void Play(IContactSink& sink) const {
        float reach = UnlimitedReach;
        for (const Contact& contact : contacts) {
            const float next = sink.Report(contact);
            if (!(next <= reach)) FAIL_CHECK("the reach went from " << reach << " to " << next);
            reach = next;
        }
    }
    void Overlap(const OverlapQuery& /*query*/, IContactSink& sink) const override { Play(sink); }
    void Raycast(const RayQuery& /*query*/, IContactSink& sink) const override { Play(sink); }
    void ShapeCast(const ShapeCastQuery& /*query*/, IContactSink& sink) const override {
        Play(sink);
    }
};

// Objects 0, 1 and 2 are each other's parents in a ring.
struct CyclicDirectory final : IObjectDirectory {
    std::optional<ObjectInfo> Find(Entity object) const override {
        return ObjectInfo{.parent = Entity{(object.Value() + 1) % 3}};
    }
    void ForEachChild(Entity parent, const Visitor& visit) const override {
        visit(Entity{(parent.Value() + 2) % 3});
    }
    void ForEachObject(const Visitor& visit) const override {
        for (std::uint64_t number = 0; number < 3; ++number) visit(Entity{number});
    }
};

void FeedGarbage(bool claimsToBeRecorded) {
    Random random(3);
    const auto wild = [&] {
        const std::array values{NotANumber, Infinity, -Infinity, FLT_MAX, -FLT_MAX,
                                1.0e-42F,   -1.0F,    0.0F,      -0.0F};
        return random.OneIn(4) ? values.at(random.Index(values.size())) : random.Between(0, 9);
    };
    const auto point = [&] { return random.OneIn(9) ? Zero : glm::vec3{wild(), wild(), wild()}; };
    std::size_t found = 0;
    for (int round = 0; round < 200; ++round) {
        ScriptedScene scene;
        scene.contacts.resize(random.Index(60));
        for (Contact& contact : scene.contacts) {
            const Identity identity =
                std::array{Character(random.Below(30)), Prop(1), Identity{}}.at(random.Index(3));
            contact = {{identity, {point(), glm::quat(wild(), point())}, 0, 0, claimsToBeRecorded},
                       point(),
                       wild(),
                       point(),
                       point(),
                       random.Below(3)};
        }
        const RewoundScene view(scene);
        const QueryOptions options{.maxHits = random.Below(25),
                                   .blockers = {random.OneIn(3) ? 1U : 0U},
                                   .byPriority = random.OneIn(3)};
        for (const std::vector<Hit>& hits :
             {Shoot(view, Zero, Ahead, options), Blast(view, Zero, 9, options),
              Sweep(view, Sphere{1}, Zero, Ahead), Sweep(view, Sphere{1}, Zero, Zero)}) {
            REQUIRE(std::all_of(hits.begin(), hits.end(), IsWellFormed));
            found += hits.size();
        }
    }
    CHECK(found > 3000);
}

}  // namespace

TEST_CASE("A bad pose is refused, and a query from one finds nothing", "[robustness]") {
    Everywhere world;
    const ColliderId id =
        world.Add({.identity = Character(3), .shape = Sphere{1}, .pose = {{0, 0, 5}}});
    const RewoundScene view = world.View(At(1));
    std::vector<Hit> hits;
    for (const auto& [pose, error] : BadPoses()) {
        CHECK(world.level.Add({.pose = pose}).error == error);
        CHECK(world.level.Add({.offset = pose}).error == error);
        CHECK(world.level.Move(id, pose).error == error);
        CHECK(Rig({Hitbox{.offset = pose}}).Validity().error == error);
        CHECK(Rig({}, Hitbox{.offset = pose}).Validity().error == error);
        CHECK(ContactsOf(view, OverlapQuery{Sphere{1}, pose}).empty());
        CHECK(ContactsOf(view, ShapeCastQuery{Sphere{1}, pose, Ahead, 1}).empty());
        CHECK(AbilityObjectSweep::Sweep(view, Sphere{1}, {pose.rotation}, pose.position, Ahead, {},
                                        hits) == 0);
        if (error == Error::BadRotation) continue;
        CHECK(Shoot(view, pose.position).empty());
        CHECK(Blast(view, pose.position, 1).empty());
        CHECK(Sweep(view, {}, Zero, pose.position).empty());
    }
    CHECK(world.level.Size() == 2);
    CHECK(Shoot(view, Zero).at(2).distance == 4);
}

TEST_CASE("A bad shape or layer is refused, and a query with one finds nothing", "[robustness]") {
    Everywhere world;
    const RewoundScene view = world.View(At(1));
    for (const Shape& shape : BadShapes()) {
        CHECK(world.level.Add({.shape = shape}).error == Error::BadShape);
        CHECK(Rig({{}, {shape}}).Validity().error == Error::BadShape);
        CHECK(ContactsOf(view, OverlapQuery{shape}).empty());
        CHECK(ContactsOf(view, ShapeCastQuery{shape, {}, Ahead, 1}).empty());
        CHECK(Sweep(view, std::visit([](const auto& form) { return SweepShape(form); }, shape),
                    Zero, Ahead)
                  .empty());
    }
    for (const float bad : BadSizes) {
        CHECK(Blast(view, Zero, bad).empty());
        CHECK(Sweep(view, AxisCapsule{bad, 1}, Zero, Ahead).empty());
        CHECK(Sweep(view, AxisCapsule{1, bad}, Zero, Ahead).empty());
    }
    CHECK(Sweep(view, AxisCapsule{1, 1, CapsuleAxis{9}}, Zero, Ahead).empty());
    std::vector<Hit> hits;
    for (const float bad : {NotANumber, Infinity, FLT_MAX}) {
        CHECK(AbilityObjectSweep::Sweep(view, Sphere{1}, {.scale = {1, bad, 1}}, Zero, Ahead, {},
                                        hits) == 0);
    }
    for (const int layer : {-1, 32, INT_MAX, INT_MIN}) {
        CHECK(world.level.Add({.layer = layer}).error == Error::BadLayer);
        CHECK(Rig({Hitbox{.layer = layer}}).Validity().error == Error::BadLayer);
    }
}

TEST_CASE("A ray needs a finite direction and a length, which may be infinite", "[robustness]") {
    const Everywhere world;
    std::vector<Hit> hits;
    const auto cast = [&](glm::vec3 direction, float length) {
        return LagCompensatedQuery::RaycastNearest(world.View(At(1)), Zero, direction, length, {},
                                                   hits);
    };
    for (const float bad : {NotANumber, Infinity, 1.0e-42F, 0.0F}) CHECK(cast({bad, 0, 0}, 1) == 0);
    for (const float bad : {NotANumber, -Infinity, -0.0F, 1.0e-42F}) CHECK(cast(Ahead, bad) == 0);
    for (const float length : {Infinity, FLT_MAX, 1.0e-9F})
        CHECK(cast(glm::vec3(FLT_MAX), length) == 2);
}

TEST_CASE("Values at the limits and denormals give well-formed hits", "[robustness]") {
    Random random(1);
    const auto extreme = [&](float limit) {
        return std::array{0.0F, 1.0e-42F, 1.0e-20F, 1.0e-9F, 1.0F, limit}.at(random.Index(6));
    };
    const auto point = [&] {
        const float limit = Limits::MaxCoordinate;
        return glm::sign(random.Point(1)) *
               glm::vec3{extreme(limit), extreme(limit), extreme(limit)};
    };
    const auto shape = [&] {
        const float limit = Limits::MaxSize;
        return std::array<Shape, 3>{Sphere{extreme(limit), point()},
                                    Capsule{point(), point(), extreme(limit)},
                                    Box{{extreme(limit), extreme(limit), extreme(limit)}, point()}}
            .at(random.Index(3));
    };
    const auto pose = [&] {
        return Pose{point(), random.OneIn(2) ? Yaw(0) * 1.0e-15F : random.Rotation() * FLT_MAX};
    };
    std::size_t found = 0;
    for (int round = 0; round < 1500; ++round) {
        INFO("round " << round);
        World world({}, Engine::Reference);
        const Rig rig({Hitbox{shape(), pose()}});
        const TriangleMesh mesh(std::array{point(), point(), point()},
                                std::array<std::uint32_t, 3>{0, 1, 2});
        world.Add({Prop(1), shape(), nullptr, pose(), pose()});
        world.Add({Prop(2), {}, &mesh, pose()});
        for (const Tick tick : {1U, 2U, 3U}) world.Record(tick, {{Character(1), &rig, pose()}});
        const RewoundScene view = world.View(RewindTarget{1, 3, 20000});
        const SweepShape swept =
            std::visit([](const auto& form) { return SweepShape(form); }, shape());
        for (const std::vector<Hit>& hits :
             {Shoot(view, point(), point()), Blast(view, point(), extreme(Limits::MaxSize)),
              Sweep(view, swept, point(), point()),
              Sweep(view, swept, point(), point(), {.targetsMoveFrom = At(1)})}) {
            REQUIRE(std::all_of(hits.begin(), hits.end(), IsWellFormed));
            found += hits.size();
        }
    }
    CHECK(found > 3000);
}

TEST_CASE("Too many bodies or hitboxes are refused", "[robustness]") {
    const Rig full{std::vector<Hitbox>(Limits::MaxHitboxes)};
    CHECK(Rig(std::vector<Hitbox>(Limits::MaxHitboxes + 1)).Validity().error == Error::OverLimit);
    World world;
    world.Record(1, {{Character(1), &full}});
    CHECK(world.history.Record(2, std::vector<BodyState>(Limits::MaxBodies + 1)).error ==
          Error::OverLimit);
    CHECK(world.history.Ticks().size() == 1);
    CHECK(Blast(world.Present(), Zero, 1).size() == 1);
    CHECK(Sweep(world.Present(), Sphere{1}, Zero, Ahead).size() == Limits::MaxHitboxes);
}

TEST_CASE("A mesh of too many triangles is refused", "[robustness]") {
    const std::array vertices{Zero};
    const std::vector<std::uint32_t> indices(3 * (Limits::MaxTriangles + 1));
    CHECK(TriangleMesh(vertices, indices).Validity().error == Error::OverLimit);
}

// It needs about 3 GB.
TEST_CASE("A full scene refuses a collider until one is removed", "[.soak]") {
    ReferenceScene level;
    Random random(1);
    AddedCollider last;
    for (std::size_t count = 0; count < Limits::MaxColliders; ++count)
        last = level.Add({.shape = Sphere{1}, .pose = {random.Point(5000)}});
    REQUIRE(level.Size() == Limits::MaxColliders);
    CHECK(level.Add({.shape = Sphere{1}}).error == Error::OverLimit);
    REQUIRE(level.Remove(last.id));
    CHECK(level.Add({.shape = Sphere{1}}).error == Error::None);
}

TEST_CASE("A view that is used as a scene passes no invalid query on", "[robustness]") {
    ScriptedScene engine;
    engine.contacts.resize(1);
    const RewoundScene view(engine);
    CHECK(ContactsOf(view, OverlapQuery{Sphere{1}}).size() == 1);
    CHECK(ContactsOf(view, RayQuery{Zero, Ahead, 1}).size() == 1);
    CHECK(ContactsOf(view, ShapeCastQuery{Sphere{1}, {}, Ahead, 1}).size() == 1);
    for (const Shape& shape : BadShapes()) {
        CHECK(ContactsOf(view, OverlapQuery{shape}).empty());
        CHECK(ContactsOf(view, ShapeCastQuery{shape, {}, Ahead, 1}).empty());
    }
    for (const auto& [pose, error] : BadPoses()) {
        CHECK(ContactsOf(view, OverlapQuery{Sphere{1}, pose}).empty());
        CHECK(ContactsOf(view, ShapeCastQuery{Sphere{1}, pose, Ahead, 1}).empty());
    }
    for (const RayQuery& ray : {RayQuery{Zero, Zero, 1}, RayQuery{Zero, Ahead, NotANumber},
                                RayQuery{Zero, Ahead, -1}, RayQuery{Ahead * Infinity, Ahead, 1}}) {
        CHECK(ContactsOf(view, ray).empty());
        CHECK(ContactsOf(view, ShapeCastQuery{Sphere{1}, {ray.origin}, ray.direction, ray.length})
                  .empty());
    }
}

TEST_CASE("A cyclic hierarchy ends every walk", "[robustness]") {
    const CyclicDirectory directory;
    CHECK(TargetOrdering::ResolveObjectKey(directory, Entity{0}) == Entity{0});
    World world;
    world.Add({.identity = {Entity{0}}, .shape = Sphere{1}});
    const RewoundScene view = world.View(std::nullopt, {}, {.directory = &directory});
    CHECK(Blast(view, Zero, 1, {.ignoreRoot = Entity{2}}).empty());
    CHECK(Blast(view, Zero, 1, {.ignoreRoot = Entity{7}}).size() == 1);
}

TEST_CASE("A scene may repeat contacts and ignore the reach, and the nearest counts",
          "[robustness]") {
    ScriptedScene scene;
    for (int step = 0; step < 300; ++step) {
        const auto distance = static_cast<float>(1 + step);
        scene.contacts.push_back({{Character(step % 50)}, {0, 0, distance}, distance});
    }
    Random random(2);
    for (const int cap : {1, 3, 16, 17, 40, 50}) {
        random.Shuffle(scene.contacts);
        for (const std::vector<Hit>& hits :
             {Shoot(RewoundScene(scene), Zero, Ahead, {.maxHits = cap}),
              Blast(RewoundScene(scene), Zero, 500, {.maxHits = cap})}) {
            REQUIRE(std::cmp_equal(hits.size(), cap));
            for (std::size_t place = 0; place < hits.size(); ++place)
                CHECK(hits[place].distance == static_cast<float>(place + 1));
        }
    }
}

TEST_CASE("Garbage from a scene never reaches a hit", "[robustness]") { FeedGarbage(false); }

TEST_CASE("Nor does garbage in a contact that claims to be recorded", "[robustness]") {
    FeedGarbage(true);
}

TEST_CASE("An endless ray is cut to the largest size", "[robustness]") {
    ReferenceScene level;
    const float edge = Limits::MaxCoordinate;
    // From the opposite corner, the first is 3,464 km away and the second 5,196 km.
    REQUIRE(level.Add({.identity = Prop(1), .shape = Sphere{10}, .pose = {glm::vec3(edge)}}));
    REQUIRE(level.Add(
        {.identity = Prop(2), .shape = Sphere{10, glm::vec3(edge)}, .pose = {glm::vec3(edge)}}));
    std::vector<Hit> hits;
    LagCompensatedQuery::RaycastNearest(RewoundScene(level), glm::vec3(-edge), glm::vec3(1),
                                        Infinity, {}, hits);
    REQUIRE(hits.size() == 1);
    CHECK(hits[0].identity.part == 1);
}

}  // namespace fishmmo::test::bad_input
