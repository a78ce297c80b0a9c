// What looks back from the moment that a client claimed: a step among moving targets, or a hit
// claim.
#include <array>

#include "replication/pair.hpp"

namespace fishmmo::test::replication {
namespace {

// Body 1 is sent on ticks 100 to 121, and six of those in a row are lost: 110 to 115. It stands at
// x = 0 until the last of the six, at 5 on that, and then at 3.5. So the client sees it move half a
// metre a tick, from 0 at tick 109.
struct LossyPair : Pair {
    LossyPair() {
        while (now < 121) {
            const Tick tick = now + 1;
            Record({{1, tick < 115 ? 0.0F : (tick == 115 ? 5.0F : 3.5F)}});
            Send({{One}}, tick >= 110 && tick <= 115 ? Fate::IsLost : Fate::Arrives);
        }
        REQUIRE(log.Confirm(ViewAt(now)));
    }
};

}  // namespace

TEST_CASE("A step that ends in an exact view is exact, though it began in too much loss",
          "[replication]") {
    const LossyPair pair;
    REQUIRE(pair.OnServer(pair.ViewAt(115)).Result().reason == RewindReason::TooMuchLoss);
    const PartialView view = pair.ViewAt(116);
    const SweepOptions moving{.targetsMoveFrom = At(115)};
    for (const RewoundScene& scene : {pair.OnServer(view), pair.OnClient(view)}) {
        REQUIRE(scene.Result().outcome == RewindOutcome::Exact);
        // The body goes from 3 to 3.5, and not from 5.
        for (const float x : {2.7F, 5.0F}) {
            const Pose from{{x, 0, 10}};
            const Pose to{{x, 0.1F, 10}};
            std::vector<Hit> hits;
            const std::size_t expected = x < 3 ? 1 : 0;
            CHECK(RunCast(scene, SwingCast{Sphere{0.1F}, from, to, moving}, hits) == expected);
            const SweepCast sweep{Sphere{0.1F}, {}, from.position, to.position, moving};
            CHECK(RunCast(scene, sweep, hits) == expected);
            CHECK((Explain(scene, sweep, {.networkId = One}).verdict == Verdict::Hit) == (x < 3));
        }
    }
}

TEST_CASE("A projectile that turns meets bodies where its client had them", "[replication]") {
    Pair pair;
    for (const float x : {0.0F, 9.0F, 2.0F}) {
        pair.Record({{1, x}});
        pair.Send({{One}}, x == 9 ? Fate::IsLost : Fate::Arrives);
    }
    const PartialView view = pair.ViewAt(102);
    for (const RewoundScene& scene : {pair.OnServer(view), pair.OnClient(view)}) {
        // At tick 101 its ball jumps from z = 8 to 12, through the body at x = 1.
        Projectile bolt({.shape = Sphere{0.1F, {0, 0, -2}}, .targetsMove = true});
        std::vector<ProjectileHit> hits;
        bolt.Launch(scene.At(At(100)), {1, 1, 10});
        CHECK(bolt.Advance(scene.At(At(101)), {1, 0, 10}, hits) == 0);
        bolt.settings.transform.rotation = glm::quat(0, glm::vec3(0, 1, 0));
        REQUIRE(bolt.Advance(scene, {1, 0, 11}, hits) == 1);
        CHECK(hits[0].pose.position.x == 1);
    }
}

TEST_CASE("A projectile that turns agrees when the client's clock steps back", "[replication]") {
    Pair pair;
    for (int tick = 100; tick <= 110; ++tick) {
        pair.Record({{1, static_cast<float>(tick - 107)}});
        pair.Send({{One, 3 * DelayPerTick}});
    }
    for (const bool isServer : {true, false}) {
        const auto at = [&](double moment) {
            return isServer ? pair.OnServer(pair.ViewAt(moment))
                            : pair.OnClient(pair.ViewAt(moment));
        };
        // Its ball jumps through x = 0, where only the server's own record of tick 107 has the
        // body.
        Projectile bolt({.shape = Sphere{0.1F, {0, 0, -2}}, .targetsMove = true});
        std::vector<ProjectileHit> hits;
        bolt.Launch(at(106), {0, 1, 10});
        CHECK(bolt.Advance(at(107), {0, 0, 10}, hits) == 0);
        bolt.settings.transform.rotation = glm::quat(0, glm::vec3(0, 1, 0));
        CHECK(bolt.Advance(at(106.5), {0, 0, 11}, hits) == 0);
    }
}

TEST_CASE("A wall keeps its normal when the client's clock steps back", "[replication]") {
    Pair pair;
    for (int tick = 100; tick <= 110; ++tick) {
        const BodyState ball{Mover(1), &pair.rig, {{static_cast<float>(tick - 104) + 0.6F, 0, 10}}};
        REQUIRE(pair.history.Record(++pair.now, {&ball, 1}));
        pair.Send({{One, 3 * DelayPerTick}});
    }
    for (const bool isServer : {true, false}) {
        const auto at = [&](double moment) {
            return isServer ? pair.OnServer(pair.ViewAt(moment))
                            : pair.OnClient(pair.ViewAt(moment));
        };
        Projectile bolt({.shape = Sphere{0.1F}, .targetsMove = true});
        std::vector<ProjectileHit> hits;
        bolt.Launch(at(106), {0, 0, 0});
        REQUIRE(bolt.Advance(at(107), {0, 0, 9.6646F}, hits) == 0);
        // The ball is back at x = 0.1, and just touches the bolt. Their radii add up to 0.35.
        REQUIRE(bolt.Advance(at(106.5), {0, 0, 11}, hits) == 1);
        CHECK(hits[0].normal.x == Near(-0.1 / 0.35));
    }
}

TEST_CASE("A hit claim gains nothing by losses that the view does not believe", "[replication]") {
    const LossyPair pair;
    const RewoundScene server = pair.OnServer(pair.ViewAt(115));
    const auto verdictAt = [&](float x) {
        std::vector<ClaimResult> results;
        VerifyClaims(server, HitscanCast{{x, 0, 0}, Ahead, 20}, std::array{HitClaim{One}},
                     {.ticks = 0.25F, .maxDistance = 9}, results);
        return results.at(0).verdict;
    };
    CHECK(verdictAt(4) == ClaimVerdict::Accepted);
    CHECK(verdictAt(3) == ClaimVerdict::Missed);
}

}  // namespace fishmmo::test::replication
