// How many honest claims pass, and how many forged ones, for a client that draws in its own way.
#include <array>
#include <cmath>
#include <cstdio>
#include <vector>

#include "support/claims.hpp"
#include "support/random.hpp"
#include "support/skeleton_trace.hpp"

namespace fishmmo::test {
namespace {

// What a client hits on its own screen, if anything.
std::optional<HitClaim> ClaimOnScreen(const BodyState& drawn, const Cast& cast) {
    const ReferenceScene empty;
    const std::array bodies{LiveBody(drawn)};
    std::vector<Hit> hits;
    if (RunCast(RewoundScene(empty, {}, {.keepLive = bodies}), cast, hits) == 0)
        return std::nullopt;
    return ClaimOf(hits[0]);
}

// A man who strafes at 6 m/s, jumps and spins, and swings an arm. He is recorded at 30 Hz.
struct Strafer : World {
    static constexpr Tick Ticks = 300;
    static constexpr std::uint32_t Life = 3;

    explicit Strafer(Random& random) : World({.window = std::chrono::seconds(10)}) {
        Pose pose;
        glm::vec3 velocity{0.0F};
        for (Tick tick = 0; tick < Ticks; ++tick) {
            if (random.OneIn(6)) velocity = 0.2F * glm::normalize(random.Point(1));
            pose.position += velocity;
            pose.rotation *= glm::angleAxis(random.Between(-0.3F, 0.3F), glm::vec3(0, 1, 0));
            poses.push_back(pose);
            const std::array bones = BonesAt(static_cast<float>(tick));
            Record(tick, {{Character(1), &rig, pose, Life, 0, bones}});
        }
    }

    static std::array<Pose, 3> BonesAt(float time) {
        const glm::quat swing = glm::angleAxis(0.8F * std::sin(0.3F * time), glm::vec3(1, 0, 0));
        return {Pose{{0, 0.9F, 0}}, Pose{{0, 1.65F, 0}}, Pose{{0.35F, 1.4F, 0}, swing}};
    }

    // A Hermite curve and slerp, where the server blends in straight lines.
    [[nodiscard]] Pose DrawnAt(float time) const {
        const auto tick = static_cast<std::size_t>(time);
        const float t = time - static_cast<float>(tick);
        const auto at = [&](std::size_t index) { return poses[index].position; };
        const glm::vec3 chord = at(tick + 1) - at(tick);
        const glm::vec3 leaving = (at(tick + 1) - at(tick - 1)) / 2.0F - chord;
        const glm::vec3 arriving = (at(tick + 2) - at(tick)) / 2.0F - chord;
        return {at(tick) + t * chord + t * (1 - t) * ((1 - t) * leaving - t * arriving),
                glm::slerp(poses[tick].rotation, poses[tick + 1].rotation, t)};
    }

    Rig rig{{.shape = Capsule{{0, -0.5F, 0}, {0, 0.4F, 0}, 0.22F}},
            {.shape = Sphere{0.12F}},
            {.shape = Capsule{{}, {0, -0.6F, 0}, 0.05F}}};
    std::vector<Pose> poses;
};

// A ray, a bolt and a blast in turn, each from `direction` and reaching `aim`.
Cast CastToward(int kind, glm::vec3 aim, glm::vec3 direction) {
    const LayerMask walls = LayerMask::All();
    const glm::vec3 start = aim - 3.0F * direction;
    if (kind % 3 == 0) return HitscanCast{start, direction, 50, {.blockers = walls}};
    if (kind % 3 == 1) return SweepCast{Sphere{0.05F}, {}, start, aim, {.blockers = walls}};
    return BlastCast{start, 3, {.blockers = walls}};
}

TEST_CASE("Honest claims pass and forged ones do not", "[claims]") {
    Random random(14);
    Strafer world(random);
    const ColliderId wall = world.Add({.identity = Prop(1), .shape = Box{{3, 3, 0.01F}}});
    int honest = 0;
    int accepted = 0;
    int exact = 0;
    int forgedAccepted = 0;
    std::vector<Hit> hits;
    for (int shot = 0; honest < 2000; ++shot) {
        const float named = random.Between(5, Strafer::Ticks - 6);
        const RewoundScene view = world.View(At(static_cast<Tick>(named), std::fmod(named, 1.0F)));
        // Its clock is up to a tick off the moment that it names, and its animation another half.
        const float time = named + random.Between(-1, 1);
        const std::array bones = Strafer::BonesAt(time + random.Between(-0.5F, 0.5F));
        const BodyState drawn{Character(1),  &world.rig, world.DrawnAt(time),
                              Strafer::Life, 0,          bones};
        const glm::vec3 aim =
            ToWorld(drawn.pose, bones[random.Index(3)].position + random.Point(0.3F));
        const glm::quat facing = glm::angleAxis(random.Between(0, 6.28F), glm::vec3(0, 1, 0));
        const glm::vec3 direction = facing * Ahead;
        const Cast cast = CastToward(shot, aim, direction);
        const std::optional<HitClaim> claim = ClaimOnScreen(drawn, cast);
        if (!claim) continue;

        ++honest;
        REQUIRE(world.level.Move(wall, {aim + 3.0F * direction, facing}));
        accepted += VerifyOne(view, cast, *claim).hit ? 1 : 0;
        exact += RunCast(view, cast, hits) > 0 && hits[0].identity.part == claim->part ? 1 : 0;

        HitClaim pastLife = *claim;
        --pastLife.epoch;
        forgedAccepted += VerifyOne(view, cast, pastLife).hit ? 1 : 0;
        // This passes 0.11 m over the highest that his head comes within two ticks.
        float top = -1.0e6F;
        for (int tick = -2; tick <= 3; ++tick)
            top = std::max(
                top,
                world.poses[static_cast<std::size_t>(named + static_cast<float>(tick))].position.y);
        const Cast over = CastToward(0, {aim.x, top + 1.88F, aim.z}, direction);
        forgedAccepted += VerifyOne(view, over, *claim).hit ? 1 : 0;
        REQUIRE(world.level.Move(wall, {aim - 2.5F * direction, facing}));
        forgedAccepted += VerifyOne(view, cast, *claim).hit ? 1 : 0;
    }
    CHECK(accepted >= honest - honest / 1000);
    CHECK(forgedAccepted == 0);
    CHECK(exact < honest * 9 / 10);
}

// The client plays every frame. The server has one in `stride`, and blends between them.
void TryLimbClaims(const SkeletonTrace& trace, std::size_t stride) {
    const auto rate = static_cast<std::uint32_t>(120 / stride);
    World world({.tickRate = rate, .window = std::chrono::seconds(60)});
    const Rig rig(trace.hitboxes);
    const std::size_t ticks = (trace.frames.size() - 1) / stride;
    for (std::size_t tick = 0; tick <= ticks; ++tick)
        world.Record(static_cast<Tick>(tick),
                     {{Character(1), &rig, {}, 0, 0, trace.frames[tick * stride]}});

    Random random(rate);
    constexpr int Claims = 20'000;
    int accepted = 0;
    int exact = 0;
    std::vector<Hit> hits;
    for (int honest = 0; honest < Claims;) {
        const std::size_t frame = random.Index(ticks * stride);
        const std::vector<Pose>& bones = trace.frames[frame];
        const glm::vec3 aim = bones[random.Index(bones.size())].position + random.Point(0.2F);
        const Cast cast = CastToward(0, aim, glm::normalize(random.Point(1)));
        const std::optional<HitClaim> claim =
            ClaimOnScreen({Character(1), &rig, {}, 0, 0, bones}, cast);
        if (!claim) continue;
        ++honest;
        const double fraction = static_cast<double>(frame % stride) / static_cast<double>(stride);
        const RewoundScene view = world.View(At(static_cast<Tick>(frame / stride), fraction));
        accepted += VerifyOne(view, cast, *claim).hit ? 1 : 0;
        exact += RunCast(view, cast, hits) > 0 && hits[0].identity.part == claim->part ? 1 : 0;
    }
    std::printf("%u Hz: of %d hits on a limb, a view finds %d and claims accept %d\n",
                static_cast<unsigned>(rate), Claims, exact, accepted);
    CHECK(accepted >= Claims - Claims / 1000);
}

TEST_CASE("Claims on a recorded skeleton's limbs pass at 10 and 30 Hz", "[.skeleton]") {
    const SkeletonTrace trace = SkeletonTrace::Load();
    TryLimbClaims(trace, 12);
    TryLimbClaims(trace, 4);
}

}  // namespace
}  // namespace fishmmo::test
