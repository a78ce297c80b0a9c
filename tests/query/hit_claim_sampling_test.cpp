// Holds the shortfall of a claim against plain queries at many moments of its range.
#include <array>
#include <cmath>
#include <cstdint>
#include <variant>
#include <vector>

#include "support/claims.hpp"
#include "support/solids.hpp"

namespace fishmmo::test {
namespace {

enum class ClaimView : std::uint8_t { Neighbours, AcrossLoss, Partial };

// Returns false, and changes nothing, for a box.
bool GrowIfRound(SweepShape& shape, float growth) {
    if (auto* sphere = std::get_if<Sphere>(&shape)) sphere->radius += growth;
    if (auto* capsule = std::get_if<Capsule>(&shape)) capsule->radius += growth;
    return !std::holds_alternative<Box>(shape);
}

// One body that tumbles, grows and waves its only bone, and a shot near it.
struct ClaimTrial {
    static constexpr int Samples = 96;
    static constexpr float Ticks = 1.5F;

    explicit ClaimTrial(Random& random)
        : kind(static_cast<ClaimView>(random.Below(3))),
          hitbox(random.AnyShape(0.3F)),
          hull(AnyHull(random, 0.4F)),
          mesh(SurfaceOf(hull)),
          geometry(random.Below(4)),
          delay(static_cast<std::uint16_t>(random.Below(400))),
          moment(106 + static_cast<double>(random.Below(256)) / 256),
          lastSent(random.OneIn(3) ? 106 : 112),
          isAnimated(random.OneIn(2)) {
        Pose pose{{}, glm::normalize(random.Rotation())};
        Pose bone = pose;
        const auto step = [&](Pose& moved, float metres) {
            moved.position += random.Point(metres);
            moved.rotation = glm::normalize(moved.rotation * glm::quat(1, random.Point(0.3F)));
        };
        const bool grows = random.OneIn(2);
        for (int tick = 0; tick <= 12; ++tick) {
            step(pose, 0.3F);
            step(bone, 0.1F);
            poses.push_back(pose);
            bones.push_back(bone);
            scales.push_back(grows ? random.Between(0.7F, 1.3F) : 1);
        }
        const glm::vec3 from = poses[6].position + random.Point(1.2F);
        shot = {std::visit([](const auto& shape) { return SweepShape(shape); },
                           random.OneIn(3) ? Shape{} : random.AnyShape(0.2F)),
                {random.Rotation()},
                from,
                random.OneIn(4) ? from : poses[6].position + random.Point(1.2F)};
    }

    // An upright body that only yaws is searched another way.
    void StandUpright() {
        hitbox = Capsule{{0, -0.3F, 0}, {0, 0.3F, 0}, 0.1F};
        offset = {0, 0.3F, 0};
        geometry = 2;
        isAnimated = false;
        scales.assign(scales.size(), 1);
        for (Pose& pose : poses) pose.rotation = glm::quat(1, glm::vec3(0, pose.position.x, 0));
    }

    // Calls `job` with a function that gives the view at any moment, as the same client had it.
    template <class Job>
    auto WithViews(Job job) const {
        World world({.partialUpdates = PartialUpdateSettings{.extrapolationTicks = 1}});
        UpdateLog log(world.history);
        const Rig rig({Hitbox{.shape = hitbox,
                              .offset = {offset},
                              .mesh = geometry == 0 ? &mesh : nullptr,
                              .convexHull = geometry == 1 ? &hull : nullptr}});
        for (std::uint32_t step = 0; step <= 12; ++step) {
            BodyState body{Character(1), &rig, poses[step]};
            body.scale = scales[step];
            if (isAnimated) body.bones = {&bones[step], 1};
            world.Record(100 + step, {body});
            if (step % 2 == 0 && 100 + step <= lastSent) {
                REQUIRE(log.Sent(static_cast<PacketNumber>(step / 2), 100 + step,
                                 std::array{SentBody{NetworkId{1}, delay}}));
            }
        }
        return job([&](double time) {
            const RewindTarget target = At(static_cast<Tick>(time), time - std::floor(time));
            if (kind == ClaimView::Partial)
                return RewoundScene(world.level, log, PartialView{ToTickOffset(target)});
            if (kind == ClaimView::AcrossLoss && time >= 105 && time < 107)
                return world.View(RewindTarget{105, 107, At(0, (time - 105) / 2).fraction});
            return world.View(target);
        });
    }

    // Whether a sample comes within `gap`. A box as the shot grows by `boxShare` of it.
    [[nodiscard]] bool ComesWithin(float gap, float boxShare) const {
        SweepCast cast = shot;
        if (!GrowIfRound(cast.shape, gap)) std::get<Box>(cast.shape).halfExtents += gap * boxShare;
        return WithViews([&](const auto& viewAt) {
            std::vector<Hit> hits;
            for (int sample = -Samples; sample <= Samples; ++sample) {
                const double shift = static_cast<double>(Ticks) * sample / Samples;
                if (RunCast(viewAt(moment + shift), cast, hits) > 0) return true;
            }
            return false;
        });
    }

    ClaimView kind;
    Shape hitbox;
    glm::vec3 offset{0.3F, 0, 0};
    ConvexHull hull;
    TriangleMesh mesh;
    int geometry;  // 0 for the mesh, 1 for the hull, and otherwise `hitbox`.
    std::uint16_t delay;
    double moment;
    Tick lastSent;
    bool isAnimated;
    std::vector<Pose> poses;
    std::vector<Pose> bones;
    std::vector<float> scales;
    SweepCast shot;
};

void CheckClaimsAgainstSampling(std::uint64_t seed, int trials) {
    // No point moves further than this in half a step of the samples.
    constexpr float BetweenSamples = 0.02F;
    Random random(seed);
    int missed = 0;
    for (int number = 0; number < trials; ++number) {
        ClaimTrial trial(random);
        if (number % 3 == 0) trial.StandUpright();
        const ClaimTolerance tolerance{random.Between(0, 0.2F), ClaimTrial::Ticks, 16};
        const ClaimResult result = trial.WithViews([&](const auto& viewAt) {
            return VerifyOne(viewAt(trial.moment), trial.shot, {NetworkId{1}}, tolerance);
        });
        CAPTURE(number, result.shortfall);
        const float gap = tolerance.distance + result.shortfall;
        REQUIRE(trial.ComesWithin(gap + BetweenSamples, 1));
        if (result.hit) continue;
        ++missed;
        REQUIRE(result.verdict == ClaimVerdict::Missed);
        const float least = gap - 0.01F * result.shortfall - 1.1e-4F;
        REQUIRE(!trial.ComesWithin(std::max(least, 0.0F), 1 / std::sqrt(3.0F)));
    }
    CHECK(missed > trials / 4);
    CHECK(missed < trials * 9 / 10);
}

TEST_CASE("A claim's shortfall is the least gap in its range", "[claims]") {
    CheckClaimsAgainstSampling(1, 120);
}

TEST_CASE("Thousands of claims agree with sampling", "[.soak][.claim-soak]") {
    CheckClaimsAgainstSampling(2, 2500);
}

}  // namespace
}  // namespace fishmmo::test
