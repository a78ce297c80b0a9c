// Holds swings, and sweeps among turning targets, against still overlaps at many times.
#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <functional>
#include <optional>
#include <variant>
#include <vector>

#include "support/random.hpp"
#include "support/sheets.hpp"
#include "support/skeleton_trace.hpp"
#include "support/solids.hpp"

namespace fishmmo::test {
namespace {

struct TouchFlag final : IContactSink {
    float Report(const Contact& /*contact*/) override {
        touched = true;
        return UnlimitedReach;
    }
    bool touched = false;
};

Shape Thickened(Shape shape, float metres) {
    if (auto* sphere = std::get_if<Sphere>(&shape)) sphere->radius += metres;
    if (auto* capsule = std::get_if<Capsule>(&shape)) capsule->radius += metres;
    if (auto* box = std::get_if<Box>(&shape)) box->halfExtents += metres;
    return shape;
}

// A swing by its documented rule, against one collider that may move.
struct SampledSwing {
    [[nodiscard]] bool Touches(float time, float margin) const {
        const Pose weapon{
            glm::mix(cast.from.position, cast.to.position, time),
            glm::slerp(glm::normalize(cast.from.rotation), glm::normalize(cast.to.rotation), time)};
        ReferenceScene scene;
        if (!scene.Add(targetAt(time))) FAIL("A bad collider");
        TouchFlag flag;
        scene.Overlap({Thickened(cast.shape, margin), weapon}, flag);
        return flag.touched;
    }

    // No sample touches before the reported time, and at that time the shapes do.
    void Check(std::optional<float> reported, int samples, float margin) const {
        if (reported) REQUIRE(Touches(*reported, margin));
        for (int sample = 0; sample <= samples; ++sample) {
            const float time = static_cast<float>(sample) / static_cast<float>(samples);
            if (reported && time >= *reported - 1.0e-3F) break;
            if (Touches(time, 0))
                FAIL("It touches at " << time << ", not " << reported.value_or(-1));
        }
    }

    SwingCast cast;
    std::function<Collider(float)> targetAt;
};

Pose BlendedBy(const Pose& from, const Pose& to, float time) {
    return Blend(from, to, static_cast<std::uint16_t>(std::min(time * 65536 + 0.5F, 65535.0F)));
}

std::optional<float> FirstTime(const std::vector<Hit>& hits, float length = 1) {
    if (hits.empty()) return std::nullopt;
    return hits[0].distance / length;
}

SwingCast AnySwing(Random& random) {
    return {random.AnyShape(0.8F),
            {random.Point(0.8F), random.Rotation()},
            {random.Point(0.8F), random.Rotation()}};
}

// A body that tumbles, grows and waves its bone from tick 2 to tick 3, in a whole or a partial
// view.
bool CheckAmongMovingBody(Random& random, int samples) {
    World world({.partialUpdates = PartialUpdateSettings{}});
    UpdateLog log(world.history);
    const ConvexHull hull = AnyHull(random, 0.4F);
    const TriangleMesh mesh = SurfaceOf(hull);
    const int kind = random.Below(4);
    const Hitbox hitbox{.shape = random.AnyShape(0.3F),
                        .offset = {random.Point(0.5F)},
                        .mesh = kind == 0 ? &mesh : nullptr,
                        .convexHull = kind == 1 ? &hull : nullptr,
                        .scale = random.OneIn(2) ? 1 : random.Between(0.5F, 1.5F)};
    const bool grows = random.OneIn(2);
    // A gentle turn leaves the bounds tight, so that one too tight shows.
    const float turn = random.OneIn(2) ? 0.3F : 20;
    const auto anyTurn = [&] { return glm::quat(1, random.Point(turn)); };
    std::array<float, 4> scales{};
    // A rig of many hitboxes is culled another way. They are all alike here.
    const std::size_t copies = random.OneIn(2) ? 1 : 5;
    const Rig rig(std::vector(copies, hitbox));
    const bool isAnimated = random.OneIn(2);
    std::array<Pose, 4> poses{};
    std::array<Pose, 4> bones{};
    for (std::uint16_t tick = 0; tick < 4; ++tick) {
        poses[tick] = {random.Point(1), anyTurn()};
        scales[tick] = grows ? random.Between(0.3F, 2) : 1;
        bones[tick] = isAnimated ? Pose{random.Point(0.5F), anyTurn()} : hitbox.offset;
        const std::vector skeleton(isAnimated ? copies : 0, bones[tick]);
        world.Record(tick, {{Character(1), &rig, poses[tick], 0, 0, skeleton, scales[tick]}});
        REQUIRE(log.Sent(tick, tick, std::array{SentBody{NetworkId{1}}}));
    }
    const RewoundScene view =
        random.OneIn(2) ? RewoundScene(world.level, log, PartialView{{3}}) : world.View(At(3));
    const bool moves = !random.OneIn(4);
    const std::size_t start = moves ? 2 : 3;
    const auto targetAt = [&](float time) {
        const float scale = glm::mix(scales[start], scales[3], time);
        const Pose bone = BlendedBy(bones[start], bones[3], time);
        return Collider{.shape = hitbox.shape,
                        .mesh = hitbox.mesh,
                        .pose = BlendedBy(poses[start], poses[3], time),
                        .offset = {bone.position * scale, bone.rotation},
                        .convexHull = hitbox.convexHull,
                        .scale = hitbox.scale * scale};
    };
    SampledSwing model{AnySwing(random), targetAt};
    SwingCast& cast = model.cast;
    if (moves) cast.options = {.targetsMoveFrom = At(2), .targetsTurn = true};
    std::vector<Hit> hits;
    RunCast(view, cast, hits);
    model.Check(FirstTime(hits), samples, 5.0e-4F);
    const bool isHit = !hits.empty();

    cast.to.rotation = cast.from.rotation;
    const SweepShape swept =
        std::visit([](const auto& shape) { return SweepShape(shape); }, cast.shape);
    AbilityObjectSweep::Sweep(view, swept, {cast.from.rotation}, cast.from.position,
                              cast.to.position, cast.options, hits);
    model.Check(FirstTime(hits, Distance(cast.from.position, cast.to.position)), samples, 5.0e-4F);
    return isHit;
}

// A solid or a mesh, in a `ReferenceScene` and behind an adapter.
bool CheckInLevel(Random& random, int samples) {
    const std::array points{random.Point(0.3F), random.Point(0.5F), random.Point(0.5F)};
    const TriangleMesh mesh = Sheet(points[0], points[1], points[2]);
    const ConvexHull hull = AnyHull(random, 0.4F);
    const int kind = random.Below(4);
    const Collider collider{.identity = Prop(1),
                            .shape = random.AnyShape(0.3F),
                            .mesh = kind == 0 ? &mesh : nullptr,
                            .pose = {random.Point(1), random.Rotation()},
                            .convexHull = kind == 1 ? &hull : nullptr,
                            .scale = random.OneIn(2) ? 1 : random.Between(0.5F, 2)};
    const SampledSwing model{AnySwing(random), [&](float /*time*/) { return collider; }};
    World world({}, Engine::Reference);
    ReferenceScene level;
    world.Add(collider);
    REQUIRE(level.Add(collider));
    std::vector<Hit> hits;
    RunCast(world.Present(), model.cast, hits);
    model.Check(FirstTime(hits), samples, 2.0e-3F);
    RunCast(RewoundScene(level), model.cast, hits);
    model.Check(FirstTime(hits), samples, 2.0e-5F);
    return !hits.empty();
}

void CheckSwingsAgainstSampling(std::uint64_t seed, int trials, int samples) {
    Random random(seed);
    int hit = 0;
    for (int number = 0; number < trials; ++number) {
        CAPTURE(number);
        hit += CheckAmongMovingBody(random, samples) ? 1 : 0;
        hit += CheckInLevel(random, samples) ? 1 : 0;
    }
    CHECK(hit > trials / 2);
    CHECK(hit < trials * 3 / 2);
}

TEST_CASE("A swing first touches when dense samples do", "[swing]") {
    CheckSwingsAgainstSampling(1, 60, 64);
}

TEST_CASE("Thousands of swings agree with sampling", "[.soak][.swing-soak]") {
    CheckSwingsAgainstSampling(2, 2000, 100);
}

// A foot kicks a thin limb that stands somewhere near its path, in steps of a tick at 30 Hz.
TEST_CASE("A recorded foot as the weapon agrees with sampling", "[.skeleton]") {
    const SkeletonTrace trace = SkeletonTrace::Load();
    Random random(3);
    std::vector<Hit> hits;
    int swings = 0;
    int found = 0;
    int foundStraight = 0;
    for (std::size_t bone = 0; bone < trace.names.size(); ++bone) {
        if (!trace.names[bone].ends_with("foot")) continue;
        for (int trial = 0; trial < 1000; ++trial, ++swings) {
            const std::size_t frame = random.Index(trace.frames.size() - 4);
            const SwingCast cast{trace.hitboxes[bone].shape, trace.frames[frame][bone],
                                 trace.frames[frame + 4][bone]};
            const Collider limb{
                .shape = Capsule{{0, -0.15F, 0}, {0, 0.15F, 0}, 0.01F},
                .pose = {cast.to.position + random.Point(0.15F), random.Rotation()}};
            const Rig rig({Hitbox{.shape = limb.shape}});
            World world;
            world.Record(1, {{Character(1), &rig, limb.pose}});
            found += RunCast(world.Present(), cast, hits) > 0 ? 1 : 0;
            const bool isHit = !hits.empty();
            SampledSwing{cast, [&](float /*time*/) { return limb; }}.Check(FirstTime(hits), 100,
                                                                           2.0e-5F);
            const SweepCast straight{std::get<Capsule>(cast.shape),
                                     {cast.from.rotation},
                                     cast.from.position,
                                     cast.to.position};
            foundStraight += isHit && RunCast(world.Present(), straight, hits) > 0 ? 1 : 0;
        }
    }
    std::printf("%d kicks: a swing finds %d, of which a straight sweep finds %d\n", swings, found,
                foundStraight);
    CHECK(found > swings / 10);
}

}  // namespace
}  // namespace fishmmo::test
