#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <vector>

#include "support/heap.hpp"
#include "support/sheets.hpp"
#include "support/work.hpp"
#include "support/world.hpp"

namespace fishmmo::test {
namespace {

const Capsule SwordBlade{{0, 1, 0.4F}, {0, 1, 1.6F}, 0.02F};
const Capsule ThinPost{{0, 0, 0}, {0, 2, 0}, 0.05F};

Pose Yawed(float degrees) {
    return {{}, glm::angleAxis(glm::radians(degrees), glm::vec3(0, 1, 0))};
}
Pose OutAtYaw(float degrees, float metres) { return {ToWorld(Yawed(degrees), {0, 0, metres})}; }

SwingCast SwordCut(const SweepOptions& options = {}) {
    return {SwordBlade, Yawed(-30), Yawed(30), options};
}

std::vector<Hit> HitsOfSwing(const RewoundScene& view, const SwingCast& cast) {
    std::vector<Hit> hits;
    RunCast(view, cast, hits);
    return hits;
}

TEST_CASE("A swing hits every post in its arc, in order of time", "[cases][swing]") {
    const int place = GENERATE(0, 1, 2);  // Recorded; in a `ReferenceScene`; behind an adapter.
    World world({}, Engine::Reference);
    ReferenceScene level;
    const Rig rig({Hitbox{.shape = ThinPost}});
    std::vector<BodyState> posts{{Character(999), &rig, OutAtYaw(45, 0.6F)}};
    for (int yaw = -25; yaw <= 25; yaw += 5) {
        for (int out = 5; out <= 15; ++out) {
            posts.push_back({Character(100 * (yaw + 25) + out), &rig,
                             OutAtYaw(static_cast<float>(yaw), static_cast<float>(out) / 10)});
        }
    }
    for (const BodyState& post : posts) {
        const Collider collider{.identity = post.identity, .shape = ThinPost, .pose = post.pose};
        if (place == 1) REQUIRE(level.Add(collider));
        if (place == 2) world.Add(collider);
    }
    if (place == 0) world.Record(1, posts);

    const std::vector<Hit> hits =
        HitsOfSwing(place == 1 ? RewoundScene(level) : world.Present(), SwordCut());
    REQUIRE(hits.size() == 121);
    CHECK(std::is_sorted(hits.begin(), hits.end(),
                         [](const Hit& a, const Hit& b) { return a.distance < b.distance; }));
    for (const Hit& hit : hits) {
        const int id = static_cast<int>(hit.identity.networkId);
        const int yaw = id / 100 - 25;
        const double out = (id % 100) / 10.0;
        const double touch = yaw - std::asin(0.07 / out) * 180 / 3.141592653589793;
        // An adapter may be 1 mm early, and the blade travels about `out` metres.
        CHECK(hit.distance ==
              Approx(std::max((touch + 30) / 60, 0.0)).margin(place == 2 ? 0.002 / out : 1.0e-5));
        if (id == 2510 && place != 2) CHECK(hit.distance == Approx(0.4331).margin(1.0e-4));
    }
}

TEST_CASE("A door that turns stops every arrow", "[cases][swing]") {
    World world;
    const Rig door({Hitbox{.shape = Box{{0.5F, 1, 0.02F}, {0.5F, 1, 0}}}});
    for (Tick tick = 0; tick <= 12; ++tick)
        world.Record(tick, {{Mover(1), &door, Yawed(6 * static_cast<float>(tick) - 33)}});
    const auto stopped = [&](bool targetsTurn) {
        Projectile arrow({.targetsMove = true, .targetsTurn = targetsTurn});
        std::vector<ProjectileHit> hits;
        int count = 0;
        for (int number = 0; number < 1000; ++number) {
            const glm::vec3 start{0.8F, 1, -3 - 0.0005F * static_cast<float>(number)};
            const auto path = [&](std::uint32_t step) {
                return start + 0.5F * static_cast<float>(step) * Ahead;
            };
            arrow.Launch(world.View(At(0)), start);
            count += arrow.CatchUp(world.Present(), path, hits) > 0 ? 1 : 0;
        }
        return count;
    };
    CHECK(stopped(false) == 911);
    CHECK(stopped(true) == 1000);
}

TEST_CASE("A swing's hit has the point and normal of its contact", "[swing]") {
    const Collider post{.identity = Prop(1), .shape = ThinPost, .pose = OutAtYaw(0, 1)};
    World world;
    ReferenceScene level;
    world.Add(post);
    REQUIRE(level.Add(post));
    const glm::vec3 normal = ToWorld(Yawed(-4.014F), {-1, 0, 0});
    for (const RewoundScene& view : {world.Present(), RewoundScene(level)}) {
        const std::vector<Hit> hits = HitsOfSwing(view, SwordCut());
        REQUIRE(hits.size() == 1);
        CHECK(hits[0].distance == Approx(0.4331).margin(1.0e-3));
        CHECK(Distance(hits[0].point, glm::vec3(0, 1, 1) + 0.05F * normal) < 0.005F);
        CHECK(Distance(hits[0].normal, normal) < 0.1F);
    }
}

TEST_CASE("A blade of no thickness misses no thread and no sheet at any speed", "[swing]") {
    const float travel = GENERATE(0.0F, 1.0F, 1000.0F);
    ReferenceScene level;
    const TriangleMesh sheet = Sheet({0, 1, 1}, {0, 0.01F, 0}, {0, 0, 0.01F});
    for (const Collider& collider :
         {Collider{.identity = Prop(1), .mesh = &sheet},
          Collider{.identity = Prop(2), .shape = Capsule{{0, 0, 1.2F}, {0, 2, 1.2F}, 0}}}) {
        REQUIRE(level.Add(collider));
    }
    for (const Shape& blade :
         {Shape{Capsule{{0, 1, 0.4F}, {0, 1, 1.6F}, 0}}, Shape{Box{{0, 0, 0.6F}, {0, 1, 1}}}}) {
        const std::vector<Hit> hits = HitsOfSwing(
            RewoundScene(level),
            {blade, {{-travel, 0, 0}, Yawed(-85).rotation}, {{travel, 0, 0}, Yawed(85).rotation}});
        REQUIRE(hits.size() == 2);
        CHECK(hits[1].distance == Approx(0.5).margin(1.0e-5));
    }
}

// Men 1, 2 and 3 stand at yaws of -20, 0 and 20 degrees. A pillar stands at 10.
struct SwingYard : World {
    SwingYard() {
        const Rig rig({{.shape = ThinPost}, {.shape = Sphere{0.08F}, .offset = {{0, 1, 0}}}});
        for (Tick tick = 1; tick <= 6; ++tick) {
            Record(tick, {{Character(1), &rig, OutAtYaw(-20, 1), 0, 1},
                          {Character(2), &rig, OutAtYaw(0, 1)},
                          {Character(3), &rig, OutAtYaw(20, 1)}});
        }
        Add({.identity = Mover(9), .shape = ThinPost, .pose = OutAtYaw(10, 1.5F), .layer = 1});
    }
};

TEST_CASE("A swing searches only the ground that its arc can reach", "[swing]") {
    std::vector<glm::vec3> vertices;
    std::vector<std::uint32_t> indices;
    for (std::uint32_t strip = 0; strip < 40; ++strip) {
        const float z = 0.01F * static_cast<float>(strip) - 0.5F;
        vertices.insert(vertices.end(), {{-2, 0, z}, {2, 0, z}, {0, 0, z + 2}});
        indices.insert(indices.end(), {3 * strip, 3 * strip + 1, 3 * strip + 2});
    }
    const TriangleMesh ground(vertices, indices);
    ReferenceScene level;
    REQUIRE(level.Add({.mesh = &ground}));
    const RewoundScene view(level);

    // The sphere around this blade meets each triangle once, and none is searched over time.
    const Capsule lowBlade{{0, 0.3F, 0.4F}, {0, 0.3F, 1.6F}, 0.02F};
    const Work work = CountWork([&] {
        CHECK(HitsOfSwing(view, {lowBlade, Yawed(-30), Yawed(30)}).empty());
    });
    CHECK(work.shapesTested == 40);

    // It hangs from a height of 1 m, and is clear of the ground at both ends of its arc.
    const auto pitched = [](float degrees) {
        return Pose{{0, 1, 0}, glm::angleAxis(glm::radians(degrees), glm::vec3(1, 0, 0))};
    };
    const Capsule pendulum{{0, 0, 0}, {0, -0.99F, 0}, 0.02F};
    CHECK(HitsOfSwing(view, {pendulum, pitched(-30), pitched(30)}).size() == 1);
}

TEST_CASE("A swing has the shared filters, cap and blockers", "[swing]") {
    const SwingYard world;
    const auto idsWith = [&](const SweepOptions& options) {
        return IdsOf(HitsOfSwing(world.Present(), SwordCut(options)));
    };
    CHECK(idsWith({}) == std::vector{1, 2, 9, 3});
    CHECK(idsWith({.blockers = LayerMask::Of(1)}) == std::vector{1, 2, 9});
    CHECK(idsWith({.blockers = LayerMask::Of(1), .charactersOnly = true}) == std::vector{1, 2});
    CHECK(idsWith({.mask = LayerMask::Of(0), .ignoreRoot = HandleOf(2)}) == std::vector{1, 3});
    CHECK(idsWith({.flags = {.excluded = 1}, .maxHits = 2}) == std::vector{2, 9});
    CHECK(idsWith({.filter = [](const Hit& hit) { return hit.distance > 0.3F; }, .maxHits = 1}) ==
          std::vector{2});
    CHECK(IdsOf(HitsOfSwing(world.Present(NetworkId{1}), SwordCut())) == std::vector{2, 9, 3});

    const float nan = std::numeric_limits<float>::quiet_NaN();
    CHECK(HitsOfSwing(world.Present(), {SwordBlade, Yawed(-30), {{nan, 0, 0}}}).empty());
    CHECK(HitsOfSwing(world.Present(), {Sphere{-1}, Yawed(-30), Yawed(30)}).empty());
}

TEST_CASE("A swing over several ticks hits each body once, until a wall or its cap", "[swing]") {
    const SwingYard world;
    Swing swing({.shape = SwordBlade});
    std::vector<SwingHit> hits;
    std::vector<SwingHit> all;
    const auto play = [&] {
        all.clear();
        swing.Begin(world.View(At(1)), Yawed(-30));
        Tick tick = 1;
        for (const float yaw : {-20.0F, 0.0F, -25.0F, 30.0F, 40.0F}) {
            swing.Advance(world.View(At(++tick)), Yawed(yaw), hits);
            all.insert(all.end(), hits.begin(), hits.end());
        }
    };
    play();
    REQUIRE(IdsOf(all) == std::vector{1, 2, 9});
    CHECK((all[0].step == 1 && all[1].step == 2 && all[2].step == 4 && !swing.IsSwinging()));
    CHECK(all[1].time == Approx(1 - 5.7392 / 20).margin(1.0e-4));
    CHECK(Distance(Forward(all[1].weapon), Forward(Yawed(-5.7392F))) < 1.0e-4F);
    CHECK(Distance(Forward(swing.WeaponPose()), Forward(Yawed(10 - 2.6748F))) < 1.0e-3F);
    CHECK(MeasureHeap(play).allocations == 0);

    swing.settings.blockers = {};
    play();
    CHECK((IdsOf(all) == std::vector{1, 2, 9, 3} && swing.IsSwinging()));
    CHECK((swing.Advance(world.Present(), {{}, {0, {0, 0, 0}}}, hits) == 0 && !swing.IsSwinging()));
    swing.settings.maxHits = 2;
    play();
    CHECK((IdsOf(all) == std::vector{1, 2} && !swing.IsSwinging()));
}

TEST_CASE("A swing is explained and drawn", "[swing]") {
    const SwingYard world;
    const auto explain = [&](const SwingCast& cast, int id) {
        return Explain(world.Present(), cast, {.networkId = NetworkId{id}});
    };
    CHECK(explain(SwordCut(), 3).verdict == Verdict::Hit);
    CHECK(explain(SwordCut({.blockers = LayerMask::All()}), 3).verdict == Verdict::Blocked);
    CHECK(explain(SwordCut({.maxHits = 1}), 3).verdict == Verdict::BeyondCap);
    CHECK(explain(SwordCut({.flags = {.excluded = 1}}), 1).filterReason == FilterReason::Flags);
    const Explanation miss = explain({SwordBlade, Yawed(-30), Yawed(-10)}, 3);
    CHECK(miss.verdict == Verdict::Missed);
    CHECK(miss.missDistance == Approx(0.5 - 0.1).margin(1.0e-4));

    float furthest = 0;  // Only the tip's arc crosses the middle this far out.
    DrawCast(SwordCut(), {}, [&](const DebugLine& line) {
        if (std::abs(line.to.x) < 1.0e-3F) furthest = std::max(furthest, line.to.z);
    });
    CHECK(furthest == Approx(1.6));
}

}  // namespace
}  // namespace fishmmo::test
