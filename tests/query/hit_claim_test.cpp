#include <array>
#include <limits>
#include <vector>

#include "support/claims.hpp"
#include "support/heap.hpp"
#include "support/work.hpp"

namespace fishmmo::test {
namespace {

// Ball 1, of radius 0.3, runs along X at `speed` metres a tick, and is at (0, 0, 10) on tick 105.
// Ball 2 stands at (0, 0, 20).
struct ClaimRange : World {
    explicit ClaimRange(float speed = 0) {
        for (Tick tick = 100; tick <= 110; ++tick) {
            const float x = speed * (static_cast<float>(tick) - 105);
            Record(tick, {{Character(1), &ball, {{x, 0, 10}}, 4, tick == 105 ? 1U : 0U},
                          {Character(2), &ball, {{0, 0, 20}}}});
        }
    }
    [[nodiscard]] RewoundScene Seen(const ViewOptions& options = {}) const {
        return View(At(105), {}, options);
    }

    Rig ball = BallRig(0.3F);
};

const HitClaim RunnerClaim{NetworkId{1}, 4};

HitscanCast RayAtX(float x, const QueryOptions& options = {.blockers = LayerMask::All()}) {
    return {{x, 0, 0}, Ahead, 100, options};
}

auto Metres(double value) { return Approx(value).margin(2.0e-4); }

TEST_CASE("A claim that the view bears out gives the cast's own hit", "[claims]") {
    const ClaimRange world(0.2F);
    const RewoundScene view = world.View(At(104, 0.75));
    std::vector<Hit> hits;
    for (const Cast& cast : std::vector<Cast>{
             RayAtX(0.1F), BlastCast{{1, 0, 9}, 2},
             SweepCast{Box{{0.2F, 0.1F, 0.1F}}, {{1, {0.2F, 0.3F, 0}}}, {0, 0, 8}, {0, 0, 12}}}) {
        REQUIRE(RunCast(view, cast, hits) > 0);
        const Hit hit = VerifyOne(view, cast, ClaimOf(hits[0])).hit.value_or(Hit{});
        CHECK((hit.identity == hits[0].identity && hit.distance == hits[0].distance &&
               hit.point == hits[0].point && hit.normal == hits[0].normal &&
               hit.origin == hits[0].origin && hit.localPoint == hits[0].localPoint));
    }
}

TEST_CASE("A still body grows by the tolerance alone", "[claims]") {
    const ClaimRange world;
    const auto castsAt = [](float gap) {
        const float x = 0.3F + gap;
        return std::vector<Cast>{
            RayAtX(x), BlastCast{{x + 2, 0, 10}, 2, {.blockers = LayerMask::All()}},
            SweepCast{Sphere{0.5F}, {}, {x + 0.5F, 0, 9}, {x + 0.5F, 0, 11}},
            SweepCast{Box{{0.5F, 1, 0.1F}}, {}, {x + 0.5F, 0, 9}, {x + 0.5F, 0, 11}}};
    };
    for (const Cast& cast : castsAt(0.099F)) {
        const Hit hit = VerifyOne(world.Seen(), cast, RunnerClaim).hit.value_or(Hit{});
        CHECK(Distance(hit.point, {0.3F, 0, 10}) == Metres(0));
        CHECK(Distance(hit.localPoint, {0.3F, 0, 0}) == Metres(0));
    }
    for (const Cast& cast : castsAt(0.15F)) {
        const ClaimResult result = VerifyOne(world.Seen(), cast, RunnerClaim);
        CHECK(result.verdict == ClaimVerdict::Missed);
        CHECK(result.shortfall == Metres(0.05));
    }
    const Hit beside = VerifyOne(world.Seen(), RayAtX(0.39F), RunnerClaim).hit.value_or(Hit{});
    CHECK(beside.distance == Approx(10).margin(1.0e-3));
    CHECK(beside.normal.x == Metres(1));
}

TEST_CASE("A moving body grows along its path, up to the most distance", "[claims]") {
    const ClaimRange runner(0.2F);
    for (const float side : {-1.0F, 1.0F}) {
        const ClaimResult near = VerifyOne(runner.Seen(), RayAtX(side * 0.79F), RunnerClaim);
        CHECK(near.hit.value_or(Hit{}).flags == 1);
        CHECK(VerifyOne(runner.Seen(), RayAtX(side * 0.85F), RunnerClaim).shortfall ==
              Metres(0.05));
    }
    CHECK(VerifyOne(runner.Seen(), HitscanCast{{0, 0.45F, 0}, Ahead, 100}, RunnerClaim).shortfall ==
          Metres(0.05));
    // The rewind limit ends the range at tick 104, and the present ends it at 110.
    CHECK(VerifyOne(runner.Seen({.maxRewindTicks = 6}), RayAtX(-0.7F), RunnerClaim).shortfall ==
          Metres(0.1));
    CHECK(VerifyOne(runner.Present(), RayAtX(1.5F), RunnerClaim).shortfall == Metres(0.1));

    // It crosses this ray between two ticks, and touches it on neither.
    const ClaimRange bullet(2);
    CHECK(VerifyOne(bullet.Seen(), RayAtX(1), RunnerClaim, {.distance = 0}).hit);
    CHECK(VerifyOne(bullet.Seen(), RayAtX(2), RunnerClaim).shortfall == Metres(0.2));
}

TEST_CASE("A sweep among moving targets may be claimed for all its time", "[claims]") {
    const ClaimRange world(0.2F);
    SweepCast sweep{{}, {}, {-0.8F, 0, 9}, {-0.8F, 0, 11}};
    CHECK(VerifyOne(world.Seen(), sweep, RunnerClaim, {0, 0}).shortfall == Metres(0.5));
    sweep.options.targetsMoveFrom = At(102);
    CHECK(VerifyOne(world.Seen(), sweep, RunnerClaim, {0, 0}).hit);
}

TEST_CASE("No tolerance reaches through a wall", "[claims]") {
    ClaimRange world(0.01F);
    const std::array<glm::vec3, 3> corners{{{-9, -9, 0}, {9, -9, 0}, {0, 9, 0}}};
    const TriangleMesh sheet(corners, std::array<std::uint32_t, 3>{0, 1, 2});
    const QueryOptions walls{.blockers = LayerMask::All()};

    SECTION("before the body") {
        world.Add({.identity = Prop(1), .mesh = &sheet, .pose = {{0, 0, 9.68F}}});
        const ClaimResult result = VerifyOne(world.Seen(), RayAtX(0), RunnerClaim);
        CHECK(result.verdict == ClaimVerdict::Blocked);
        CHECK(result.shortfall == Metres(0.02));
        for (const Cast& cast : std::vector<Cast>{
                 HitscanCast{{0, 0, 0}, Ahead, 9.67F, walls}, BlastCast{{0, 0, 9}, 2, walls},
                 SweepCast{
                     Sphere{0.1F}, {}, {0, 0, 9}, {0, 0, 11}, {.blockers = walls.blockers}}}) {
            for (const float z : {9.6F, 9.6799F, 9.6805F, 9.7F}) {
                CHECK(VerifyOne(world.Seen(), cast, {NetworkId{1}, 4, 0, {{0, 0, z}}}).verdict ==
                      ClaimVerdict::Blocked);
            }
        }
        CHECK(VerifyOne(world.Seen(), RayAtX(0, {}), RunnerClaim).hit);
    }
    SECTION("between the body and a shot that passes it") {
        world.Add({.identity = Prop(1), .mesh = &sheet, .pose = {{0.34F, 0, 10}, {1, {0, 1, 0}}}});
        CHECK(VerifyOne(world.Seen(), RayAtX(0.36F), RunnerClaim).verdict == ClaimVerdict::Blocked);
        CHECK(VerifyOne(world.Seen(), RayAtX(0.33F), RunnerClaim).hit);
    }
}

TEST_CASE("A claim passes if any moment or its own point is clear of walls", "[claims]") {
    SECTION("a runner who has just gone behind a wall along the ray") {
        ClaimRange world(0.2F);
        world.Add({.identity = Prop(1), .shape = Box{{0.01F, 2, 2}}, .pose = {{-0.5F, 0, 10}}});
        const HitscanCast ray{{-5, 0, 10}, {1, 0, 0}, 100, {.blockers = LayerMask::All()}};
        CHECK(VerifyOne(world.Seen(), ray, RunnerClaim).hit);
        CHECK(VerifyOne(world.Seen(), ray, RunnerClaim, {.ticks = 0.5F}).verdict ==
              ClaimVerdict::Blocked);
    }
    SECTION("a blast that sees only the edge of a body") {
        ClaimRange world;
        world.Add({.identity = Prop(1), .shape = Box{{1, 2, 0.01F}}, .pose = {{-0.9F, 0, 9}}});
        const BlastCast blast{{0, 0, 7}, 5, {.blockers = LayerMask::All()}};
        CHECK(VerifyOne(world.Seen(), blast, RunnerClaim).verdict == ClaimVerdict::Blocked);
        CHECK(VerifyOne(world.Seen(), blast, {NetworkId{1}, 4, 0, {{0.2F, 0, 9.8F}}}).hit);
        CHECK(!VerifyOne(world.Seen(), blast, {NetworkId{1}, 4, 0, {{2, 0, 9.8F}}}).hit);
    }
}

TEST_CASE("Of two walls that a shot starts in, the one that it hits may be claimed", "[claims]") {
    World world;
    const Rig door = BallRig(1);
    world.Record(100, {{Mover(1), &door}, {Mover(2), &door}, {Character(3), &door}});
    const RewoundScene view = world.View(At(100));
    std::vector<Hit> hits;
    RunCast(view, RayAtX(0), hits);
    REQUIRE(IdsOf(hits) == std::vector{1});
    CHECK(VerifyOne(view, RayAtX(0), {NetworkId{1}}).verdict == ClaimVerdict::Accepted);
    CHECK(VerifyOne(view, RayAtX(0), {NetworkId{2}}).verdict == ClaimVerdict::Blocked);
    CHECK(VerifyOne(view, RayAtX(0), {NetworkId{3}}).verdict == ClaimVerdict::Blocked);
}

TEST_CASE("A claim names a body of the view, in that life, that passes the filters", "[claims]") {
    const ClaimRange world;
    const auto verdictOf = [&](const HitClaim& claim, const QueryOptions& options = {}) {
        return VerifyOne(world.Seen(), RayAtX(0, options), claim).verdict;
    };
    CHECK(verdictOf({NetworkId{1}, 3}) == ClaimVerdict::WrongEpoch);
    CHECK(verdictOf({NetworkId{7}}) == ClaimVerdict::NotInView);
    CHECK(verdictOf({}) == ClaimVerdict::NotInView);
    CHECK(verdictOf({NetworkId{1}, 4, 1}) == ClaimVerdict::NoSuchHitbox);
    CHECK(verdictOf({NetworkId{1}, 4, HullPart}) == ClaimVerdict::NoSuchHitbox);
    for (const QueryOptions& options :
         std::vector<QueryOptions>{{.mask = LayerMask::Of(3)},
                                   {.ignoreRoot = HandleOf(1)},
                                   {.flags = {.excluded = 1}},
                                   {.filter = [](const Hit& hit) { return hit.distance > 15; }}}) {
        CHECK(verdictOf(RunnerClaim, options) == ClaimVerdict::Filtered);
    }
    const RewoundScene own = world.View(At(105), NetworkId{1});
    CHECK(VerifyOne(own, RayAtX(0), RunnerClaim).verdict == ClaimVerdict::Filtered);
    CHECK(VerifyOne(own, BlastCast{{0, 0, 9}, 1}, RunnerClaim).hit);
    CHECK(VerifyOne(RewoundScene(world.level), RayAtX(0), RunnerClaim).verdict ==
          ClaimVerdict::NotInView);
}

TEST_CASE("The range of a claim does not follow a teleport", "[claims]") {
    World world;
    const Rig ball = BallRig(0.3F);
    for (Tick tick = 100; tick <= 104; ++tick) {
        const bool moved = tick >= 102;
        world.Record(tick, {{Character(1), &ball, {{moved ? 1.2F : 0, 0, 10}}, moved ? 1U : 0U}});
    }
    const RewoundScene view = world.View(At(102, 0.5));
    CHECK(VerifyOne(view, RayAtX(0), {NetworkId{1}, 0}).verdict == ClaimVerdict::WrongEpoch);
    CHECK(VerifyOne(view, RayAtX(0), {NetworkId{1}, 1}).shortfall == Metres(0.8));
}

TEST_CASE("A client cannot claim a body that it was not sent", "[claims]") {
    World world({.partialUpdates = PartialUpdateSettings{}});
    UpdateLog log(world.history);
    const Rig ball = BallRig(0.3F);
    for (Tick tick = 100; tick <= 105; ++tick) {
        world.Record(tick,
                     {{Character(1), &ball, {{0, 0, 10}}}, {Character(2), &ball, {{0, 0, 20}}}});
        REQUIRE(
            log.Sent(static_cast<PacketNumber>(tick), tick, std::array{SentBody{NetworkId{1}}}));
    }
    const RewoundScene view(world.level, log, PartialView{{103}});
    CHECK(VerifyOne(view, RayAtX(0), {NetworkId{1}}).hit);
    CHECK(VerifyOne(view, RayAtX(0), {NetworkId{2}}).verdict == ClaimVerdict::NeverSent);
}

TEST_CASE("A cast claims no body twice, and no more than its cap", "[claims]") {
    const ClaimRange world;
    std::vector<HitClaim> claims{RunnerClaim, RunnerClaim, {NetworkId{2}}};
    std::vector<ClaimResult> results;
    CHECK(VerifyClaims(world.Seen(), RayAtX(0), claims, {}, results) == 2);
    CHECK(results[1].verdict == ClaimVerdict::Repeated);
    CHECK(VerifyClaims(world.Seen(), RayAtX(0, {.maxHits = 2}), claims, {}, results) == 1);
    CHECK(results[2].verdict == ClaimVerdict::BeyondCap);

    claims.assign(Limits::MaxClaims, RunnerClaim);
    claims.push_back({NetworkId{2}});
    CHECK(VerifyClaims(world.Seen(), RayAtX(0), claims, {}, results) == 1);
    CHECK(results.back().verdict == ClaimVerdict::BeyondCap);
    const Cast miss = RayAtX(0.9F);
    CHECK(MeasureHeap([&] { VerifyClaims(world.Seen(), miss, claims, {}, results); }).allocations ==
          0);
}

TEST_CASE("A bad cast or tolerance accepts nothing", "[claims]") {
    const ClaimRange world;
    const float nan = std::numeric_limits<float>::quiet_NaN();
    for (const float bad : {-1.0F, 16.5F, nan, std::numeric_limits<float>::infinity()}) {
        for (const ClaimTolerance& tolerance :
             {ClaimTolerance{.distance = bad}, ClaimTolerance{.ticks = bad},
              ClaimTolerance{.maxDistance = bad}}) {
            CHECK(VerifyOne(world.Seen(), RayAtX(0), RunnerClaim, tolerance).verdict ==
                  ClaimVerdict::Invalid);
        }
    }
    CHECK(VerifyOne(world.Seen(), RayAtX(nan), RunnerClaim).verdict == ClaimVerdict::Invalid);
    CHECK(VerifyOne(world.Seen(), RayAtX(0), RunnerClaim, {16, 16, 16}).hit);
}

TEST_CASE("A claim costs the same whatever stands around the body", "[claims]") {
    const auto workAmong = [](int crowd) {
        World world({}, Engine::Reference);
        const Rig ball = BallRig(0.3F);
        std::vector<BodyState> bodies;
        bodies.reserve(static_cast<std::size_t>(crowd));
        for (int id = 0; id < crowd; ++id) bodies.push_back({Character(id), &ball, {{0, 0, 10}}});
        for (Tick tick = 100; tick <= 106; ++tick) world.Record(tick, bodies);
        return CountWork([&] {
            for (const float x : {0.0F, 0.35F, 1.0F})
                VerifyOne(world.View(At(103)), RayAtX(x), {NetworkId{0}});
        });
    };
    CHECK(workAmong(500).shapesTested == workAmong(1).shapesTested);
    CHECK(workAmong(500).leavesVisited == 0);
}

}  // namespace
}  // namespace fishmmo::test
