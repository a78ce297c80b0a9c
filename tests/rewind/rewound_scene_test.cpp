#include <array>
#include <optional>
#include <vector>

#include "support/contacts.hpp"
#include "support/world.hpp"

namespace fishmmo::test::rewound_scene {
namespace {

const Rig& Ball() {
    static const Rig Shared = BallRig(0.25F);
    return Shared;
}

BodyState BodyAt(int id, float x, std::uint32_t epoch = 0) {
    return {Character(id), &Ball(), {{x, 0, 10}}, epoch};
}

std::vector<int> IdsAt(const RewoundScene& view, float x) {
    return IdsOf(Shoot(view, {x, 0, 0}, Ahead, {.caster = CasterRule::Hit}));
}

// Body 1 is at x = tick, over ticks 100 to 115 less 104 and 105.
struct Runner : World {
    explicit Runner(const HistorySettings& settings = {}) : World(settings) {
        for (Tick tick = 90; tick <= 115; ++tick) {
            if (tick != 104 && tick != 105) Record(tick, {BodyAt(1, static_cast<float>(tick))});
        }
    }
};

}  // namespace

TEST_CASE("A body in both snapshots blends its pose and keeps the first's flags", "[rewind]") {
    World world;
    world.Record(1, {{Character(1), &Ball(), {{0, 0, 10}, Yaw(0)}, 3, 0b01}});
    world.Record(
        2, {{Character(1), &Ball(), {{4, 0, 10}, Yaw(180) * -2.0F + Yaw(0) * -2.0F}, 3, 0b10}});
    const Target seen = world.View(At(1, 0.5)).Find(NetworkId{1}).value();
    CHECK(seen.pose.position == glm::vec3(2, 0, 10));
    CHECK(IsNear(Forward(seen.pose), Yaw(45) * Ahead));
    CHECK(seen.flags == 0b01);
    CHECK(seen.epoch == 3);
    CHECK(seen.recorded);
}

TEST_CASE("A view blends the two snapshots that it names, and none between", "[rewind]") {
    World world;
    world.Record(100, {BodyAt(1, 0)});
    world.Record(101, {BodyAt(1, -50, 1)});
    world.Record(102, {});
    world.Record(103, {BodyAt(1, 30)});
    CHECK(IdsAt(world.View(RewindTarget{100, 103, 32768}), 15) == std::vector{1});
}

TEST_CASE("A body that respawns or vanishes is held, and one that arrives is not there yet",
          "[rewind]") {
    World world;
    world.Record(1, {BodyAt(1, 0), BodyAt(2, 10)});
    world.Record(2, {BodyAt(1, 1, 1), BodyAt(3, 20)});
    world.Record(3, {BodyAt(1, 1, 1), BodyAt(3, 20), BodyAt(4, 30)});
    world.Add({.identity = Character(4), .shape = Sphere{1}, .pose = {{30, 0, 10}}});
    const RewoundScene view = world.View(RewindTarget{1, 2, 65535});
    CHECK(IdsAt(view, 0) == std::vector{1});
    CHECK(IdsAt(view, 10) == std::vector{2});
    CHECK(IdsOf(Blast(view, {0, 0, 0}, 99)) == std::vector{1, 2});
    CHECK(!view.Find(NetworkId{3}));
    std::vector<Target> bodies(5);
    view.Bodies(bodies);
    CHECK(IdsOf(bodies) == std::vector{1, 2});
}

TEST_CASE("A despawned body takes a slot, apart from the heir to its handle", "[rewind]") {
    BodyState heir = BodyAt(1, 0);
    heir.identity.networkId = NetworkId{2};
    heir.pose.position.z = 20;
    World world;
    world.Record(1, {BodyAt(1, 0, 6), heir});
    world.Record(2, {heir});
    const RewoundScene view = world.View(At(1));
    const std::vector<Hit> hits = Shoot(view, {0, 0, 0});
    REQUIRE(IdsOf(hits) == std::vector{1, 2});
    CHECK(hits[0].epoch == 6);
    CHECK(!view.StillExists(hits[0]));
    CHECK(view.StillExists(hits[1]));
    CHECK(IdsOf(Shoot(view, {0, 0, 0}, Ahead, {.maxHits = 1})) == std::vector{1});
    CHECK(IdsOf(Shoot(view, {0, 0, 0}, Ahead, {.ignoreRoot = HandleOf(1)})) == std::vector{1});
}

TEST_CASE("The caster and bodies kept live are not rewound", "[rewind]") {
    const Runner world;
    const auto placeOf = [](const RewoundScene& view) {
        return view.Find(NetworkId{1}).value().pose.position.x;
    };
    const LiveBody atItsCast = world.history.Find(112, NetworkId{1}).value();
    CHECK(placeOf(world.View(At(101), NetworkId{1})) == 115);
    CHECK(placeOf(world.View(At(101), atItsCast)) == 112);
    CHECK(IdsAt(world.View(At(101), atItsCast), 112) == std::vector{1});
    CHECK(IdsAt(world.View(At(101), atItsCast), 101).empty());

    const std::array<LiveBody, 3> kept{NetworkId{1}, BodyAt(5, 7), NetworkId{1}};
    const RewoundScene view = world.View(At(101), NetworkId{9}, {.keepLive = kept});
    CHECK(IdsOf(Sweep(view, {}, {0, 0, 10}, {200, 0, 10})) == std::vector{5, 1});
    CHECK(placeOf(view) == 115);
    CHECK(Blast(world.View(At(101), BodyAt(1, NotANumber)), {100, 0, 0}, 99).empty());
}

TEST_CASE("The live scene answers only for what is not recorded", "[rewind]") {
    Runner world;
    world.Add({.identity = Character(1), .shape = Sphere{1}, .pose = {{50, 0, 10}}});
    world.Add({.identity = Character(2), .shape = Sphere{1}, .pose = {{50, 0, 20}}});
    for (const RewoundScene& view : {world.View(At(101)), world.Present()}) {
        CHECK(IdsAt(view, 50) == std::vector{2});
        CHECK(ContactsOf(view, OverlapQuery{Sphere{20}, {{50, 0, 10}}}).size() == 1);
    }
    CHECK(IdsAt(RewoundScene(world.level), 50) == std::vector{1, 2});
}

TEST_CASE("A view that cannot be shown is clamped, and says why", "[rewind]") {
    struct Request {
        RewindTarget target;
        RewindReason reason;
        float x;
        std::uint32_t limit = UINT32_MAX;
    };
    const Runner world;
    for (const Request& request :
         std::vector<Request>{{At(100), RewindReason::None, 100},
                              {{115, 999, 0}, RewindReason::None, 115},
                              {{107, 107, 30000}, RewindReason::None, 107},
                              {{103, 106, 32768}, RewindReason::None, 104.5F},
                              {{100, 110, 32768}, RewindReason::None, 105},
                              {At(110, 0.5), RewindReason::None, 110.5F, 5},
                              {At(99, 0.5), RewindReason::OlderThanWindow, 100},
                              {At(0xF000'0000U), RewindReason::OlderThanWindow, 100},
                              {At(109, 0.5), RewindReason::OverRewindLimit, 110, 5},
                              {At(100), RewindReason::OverRewindLimit, 115, 0},
                              {At(100), RewindReason::OverRewindLimit, 106, 11},
                              {At(115, 0.5), RewindReason::InTheFuture, 115},
                              {At(0x7000'0000U), RewindReason::InTheFuture, 115},
                              {At(104, 0.5), RewindReason::UnrecordedTick, 104.5F},
                              {At(103, 0.75), RewindReason::UnrecordedTick, 103.75F},
                              {{100, 111, 32768}, RewindReason::SpanTooWide, 105.5F},
                              {{112, 110, 16384}, RewindReason::Reversed, 111.5F}}) {
        INFO(request.target.from << " to " << request.target.to);
        const RewoundScene view = world.View(request.target, {}, {.maxRewindTicks = request.limit});
        const bool exact = request.reason == RewindReason::None;
        CHECK(view.Result().reason == request.reason);
        CHECK(view.Result().outcome == (exact ? RewindOutcome::Exact : RewindOutcome::Clamped));
        CHECK(view.At(view.Result().shown).Result().outcome == RewindOutcome::Exact);
        CHECK(view.Find(NetworkId{1}).value().pose.position.x == Near(double{request.x}));
        CHECK(IdsAt(view, request.x) == std::vector{1});
    }
    CHECK(Runner({.maxViewSpan = 13}).View(RewindTarget{100, 115, 1}).Result().outcome ==
          RewindOutcome::Exact);
}

TEST_CASE("With nothing to compensate, the view is the present", "[rewind]") {
    const Runner runner;
    CHECK(runner.Present().Result().outcome == RewindOutcome::Uncompensated);
    CHECK(runner.Present().Result().reason == RewindReason::NoTarget);
    CHECK(IdsAt(runner.Present(), 115) == std::vector{1});

    World fresh;
    fresh.Add({.identity = Character(2), .shape = Sphere{1}, .pose = {{0, 0, 10}}});
    CHECK(fresh.View(At(5)).Result().outcome == RewindOutcome::Uncompensated);
    CHECK(fresh.View(At(5)).Result().reason == RewindReason::NoHistory);
    CHECK(IdsAt(fresh.View(At(5)), 0) == std::vector{2});
}

TEST_CASE("A view reads its history afresh after a write", "[rewind]") {
    Runner world;
    const RewoundScene view = world.View(At(100));
    world.Record(116, {BodyAt(1, 116)});
    CHECK(view.Result().reason == RewindReason::OlderThanWindow);
    CHECK(IdsAt(view, 101) == std::vector{1});
}

TEST_CASE("Bones blend between equal rigs, and a hull can stand in for them", "[rewind]") {
    const std::vector<Hitbox> hitboxes{{.shape = Sphere{0.1F}}, {.shape = Box{{2, 0.1F, 0.1F}}}};
    const Hitbox hull{.shape = Sphere{0.5F}, .offset = {{0, -3, 0}}};
    const Rig rig(hitboxes, hull);
    const Rig twin(hitboxes, hull);
    const std::array<Pose, 2> first{Pose{{0, 0, 0}}, Pose{{0, 5, 0}, Yaw(-60)}};
    const std::array<Pose, 2> second{Pose{{8, 0, 0}}, Pose{{0, 5, 0}, Yaw(60)}};
    World world;
    world.Record(1, {{Character(1), &rig, {{0, 0, 10}}, 0, 0, first}, BodyAt(2, 20)});
    world.Record(2, {{Character(1), &twin, {{0, 0, 10}}, 0, 0, second}});
    world.Record(3, {{Character(1), &rig, {{0, 0, 10}}}});
    CHECK(SoleDistance(Shoot(world.View(At(1, 0.5)), {4, 0, 0})) == Near(9.9));
    CHECK(SoleDistance(Shoot(world.View(At(1, 0.5)), {1.9F, 5, 0})) == Near(9.9));
    CHECK(SoleDistance(Shoot(world.View(At(2, 0.5)), {8, 0, 0})) == Near(9.9));

    const RewoundScene coarse = world.View(At(1, 0.5), {}, {.useHulls = true});
    CHECK(Blast(coarse, {4, 0, 10}, 1).empty());
    CHECK(Blast(coarse, {0, -3, 10}, 1).at(0).identity.part == HullPart);
    CHECK(IdsAt(coarse, 20) == std::vector{2});
    std::vector<Collider> colliders;
    coarse.Colliders(NetworkId{1}, colliders);
    CHECK(colliders.size() == 1);
    coarse.Colliders(NetworkId{77}, colliders);
    CHECK(colliders.empty());
}

TEST_CASE("A bone is hit at its very edge, however far it reaches from an upright body",
          "[rewind]") {
    const float reach = GENERATE(0.5F, 3.0F, 40.0F);
    const float scale = GENERATE(1.0F, 3.0F);
    const bool reachesOut = GENERATE(false, true);
    const Rig rig(std::vector<Hitbox>(5, {.shape = Sphere{0.25F}}));
    const Pose pose{{}, glm::angleAxis(glm::radians(90.0F), glm::vec3(0, 1, 0))};
    World world;
    for (const Tick tick : {1U, 2U}) {
        std::array<Pose, 5> bones{};
        if ((tick == 2) == reachesOut) bones[4].position.z = reach;
        world.Record(tick, {{.identity = Character(1),
                             .rig = &rig,
                             .pose = pose,
                             .bones = bones,
                             .scale = scale}});
    }
    const RewoundScene view = world.View(At(1, reachesOut ? 0.9375 : 0.0625));
    const float edge = (0.9375F * reach + 0.25F) * scale;
    for (const float gap : {-0.001F, 0.001F}) {
        const std::size_t hits = gap < 0 ? 1 : 0;
        CHECK(Shoot(view, {edge + gap, 0, -5}).size() == hits);
        CHECK(Blast(view, {edge + gap + 2, 0, 0}, 2).size() == hits);
        CHECK(Sweep(view, Sphere{1}, {edge + gap + 1, 0, -5}, {edge + gap + 1, 0, 5}).size() ==
              hits);
    }
}

TEST_CASE("A pose is carried back only by a platform that is there at both moments", "[rewind]") {
    const Runner world;
    const RewoundScene view = world.View(At(110));
    const Pose muzzle{{115, 2, 10}};
    CHECK(IsNear(view.CarryBack(NetworkId{1}, muzzle).position, {110, 2, 10}));
    CHECK(IsNear(view.CarryBack(BodyAt(1, 113), muzzle).position, {112, 2, 10}));
    CHECK(view.CarryBack(NetworkId{2}, muzzle).position == muzzle.position);
    CHECK(view.CarryBack({}, muzzle).position == muzzle.position);
}

TEST_CASE("A body no longer exists once any of its handles has changed", "[rewind]") {
    const auto handle = GENERATE(&Identity::object, &Identity::rigidBody, &Identity::character);
    World world;
    const Rig rig = BallRig(1);
    BodyState body{{.networkId = NetworkId{7}}, &rig};
    body.identity.*handle = Entity{1};
    world.Record(1, {body});
    const RewoundScene view = world.View(At(1));
    const Target then = view.Find(NetworkId{7}).value();
    CHECK(view.StillExists(then));
    body.identity.*handle = Entity{2};
    world.Record(2, {body});
    CHECK_FALSE(view.StillExists(then));
}

static_assert(!std::is_constructible_v<RewoundScene, ReferenceScene>);
static_assert(!std::is_constructible_v<RewoundScene, ReferenceScene&, HitboxHistory, RewindTarget>);
static_assert(!std::is_constructible_v<RewoundScene, RewoundScene&, NetworkId>);

}  // namespace fishmmo::test::rewound_scene
