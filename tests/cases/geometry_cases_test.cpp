// Faults that physics engines have shipped. Each test gives one instance and then varies it.
#include <array>
#include <cstdint>
#include <vector>

#include "support/contacts.hpp"
#include "support/random.hpp"
#include "support/world.hpp"

namespace fishmmo::test::geometry_cases {
namespace {

const std::array<glm::vec3, 6> SixAxes{
    {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};

// A world of one shape, either in the level or in the history.
struct Lone : World {
    Lone(bool recorded, const Shape& shape, const Pose& pose = {}) {
        const Rig rig({Hitbox{.shape = shape}});
        if (recorded) {
            Record(1, {{Character(1), &rig, pose}});
        } else {
            Add({.identity = Character(1), .shape = shape, .pose = pose});
        }
    }
};

// A rectangle of `cells` by `cells` squares, each split along its rising diagonal.
TriangleMesh Wall(glm::vec3 low, glm::vec3 high, std::uint32_t cells) {
    std::vector<glm::vec3> vertices;
    std::vector<std::uint32_t> indices;
    for (std::uint32_t row = 0; row <= cells; ++row) {
        for (std::uint32_t column = 0; column <= cells; ++column) {
            vertices.push_back(low + (high - low) * glm::vec3(column, row, 0) /
                                         static_cast<float>(cells));
            if (row == cells || column == cells) continue;
            const std::uint32_t corner = row * (cells + 1) + column;
            const std::uint32_t above = corner + cells + 1;
            indices.insert(indices.end(),
                           {corner, corner + 1, above + 1, corner, above + 1, above});
        }
    }
    return {vertices, indices};
}

}  // namespace

TEST_CASE("Starting inside is a hit at 0", "[cases]") {
    const bool recorded = GENERATE(false, true);
    const Lone capsule(recorded, Capsule{{0, -1, 0}, {0, 1, 0}, 0.5F});
    const Lone slab(recorded, Box{{3, 0.5F, 3}});
    for (const glm::vec3& axis : SixAxes) {
        CHECK(SoleDistance(Shoot(capsule.Present(), {0, 0, 0}, axis)) == 0);
        const glm::vec3 start{2, 0.6F, -1.5F};
        CHECK(SoleDistance(Sweep(slab.Present(), Box{glm::vec3(0.25F)}, start, start + axis)) == 0);
    }
    const std::vector<Hit> hits = Shoot(capsule.Present(), {0.3F, 5, 0}, {0, -1, 0});
    REQUIRE(SoleDistance(hits) == Near(3.6));
    CHECK(IsNear(hits[0].normal, {0.6F, 0.8F, 0}));

    const std::array<Shape, 3> targets{Sphere{0.5F}, Capsule{{0, -1, 0}, {0, 1, 0}, 0.5F},
                                       Box{glm::vec3(0.5F)}};
    const std::array<SweepShape, 4> movers{SweepShape{}, Sphere{0.1F}, AxisCapsule{0.1F, 9},
                                           Box{glm::vec3(4)}};
    Random random(7);
    for (std::size_t round = 0; round < 120; ++round) {
        const Lone world(recorded, targets.at(round % 3), {{0, 0, 0}, random.Rotation()});
        const glm::vec3 start = round < 12 ? glm::vec3(0) : random.Point(0.28F);
        const glm::vec3 travel = random.Point(3);
        const std::vector<Hit> inside =
            Sweep(world.Present(), movers.at(round % 4), start, start + travel);
        REQUIRE(SoleDistance(inside) == 0);
        CHECK(IsNear(inside[0].normal, -glm::normalize(travel)));
    }
}

TEST_CASE("A sweep with no motion is an overlap", "[cases]") {
    const bool recorded = GENERATE(false, true);
    const Lone touching(recorded, Sphere{0.5F}, {{0.9F, 0, 0}});
    const Lone apart(recorded, Sphere{0.5F}, {{1.1F, 0, 0}});
    for (const SweepShape& shape :
         std::array<SweepShape, 3>{Sphere{0.5F}, AxisCapsule{0.5F, 3}, Box{glm::vec3(0.5F)}}) {
        for (const float motion : {0.0F, 1.0e-44F, 1.0e-30F, 5.0e-5F, -5.0e-5F, 1.0e-4F, 2.0e-4F}) {
            const std::vector<Hit> hits =
                Sweep(touching.Present(), shape, {0, 0, 0}, {motion, 0, 0});
            REQUIRE(SoleDistance(hits) == 0);
            CHECK(IsWellFormed(hits[0]));
            CHECK(Sweep(apart.Present(), shape, {0, 0, 0}, {motion, 0, 0}).empty());
        }
        for (const float bad : {NotANumber, Infinity, -Infinity}) {
            CHECK(Sweep(touching.Present(), shape, {0, 0, 0}, {bad, 0, 0}).empty());
            CHECK(Sweep(touching.Present(), shape, {0, bad, 0}, {0, 0, 0}).empty());
        }
    }
}

TEST_CASE("Parallel capsules meet at their sides", "[cases]") {
    const bool recorded = GENERATE(false, true);
    Random random(9);
    for (int round = 0; round < 100; ++round) {
        // After the first round the scene is turned, which leaves the axes almost parallel.
        const Pose frame{{0, 0, 0}, round == 0 ? Pose{}.rotation : random.Rotation()};
        const Lone world(
            recorded, Capsule{ToWorld(frame, {0.3F, 0, 6}), ToWorld(frame, {0.3F, 2, 6}), 0.25F});
        const Capsule mover{ToWorld(frame, {0, 1, 0}), ToWorld(frame, {0, 3, 0}), 0.25F};
        const std::vector<Hit> hits =
            Sweep(world.Present(), mover, {0, 0, 0}, ToWorld(frame, {0, 0, 10}));
        REQUIRE(SoleDistance(hits) == Near(5.6));
        CHECK(IsNear(hits[0].normal, ToWorld(frame, {-0.6F, 0, -0.8F})));
    }
}

TEST_CASE("No ray leaks along a mesh's shared edges or through its vertices", "[cases]") {
    const std::uint32_t cells = GENERATE(1U, 14U);
    const Pose pose = GENERATE(Pose{}, Pose{{100, -7, 3}, Random(16).Rotation()});
    const TriangleMesh wall = Wall({-7, -7, 12}, {7, 7, 12}, cells);
    World world;
    world.Add({.identity = Prop(1), .mesh = &wall, .pose = pose});
    const RewoundScene view = world.Present();
    const glm::vec3 muzzle = ToWorld(pose, {0.3F, -0.2F, 0});
    const auto toward = [&](float x, float y) {
        return Shoot(view, muzzle, ToWorld(pose, {x, y, 12}) - muzzle);
    };
    CHECK(SoleDistance(toward(3, 3)) == Near(12.709445));
    int leaks = 0;
    for (int step = -6900; step <= 6900; ++step) {
        const float along = 0.001F * static_cast<float>(step);
        if (toward(along, along).size() != 1) ++leaks;
    }
    for (int x = -6; x <= 6; ++x) {
        for (int y = -6; y <= 6; ++y) {
            if (toward(static_cast<float>(x), static_cast<float>(y)).size() != 1) ++leaks;
            if (Shoot(view, ToWorld(pose, glm::vec3(x, y, 20)), -Forward(pose)).size() != 1)
                ++leaks;
        }
    }
    CHECK(leaks == 0);
}

TEST_CASE("No part of a capsule passes through a mesh", "[cases]") {
    std::vector<std::array<float, 2>> spans{{-5, 5}, {2.8F, 5}, {1.9F, 2.1F}};
    for (int step = 0; step < 20; ++step) {
        const float low = 1 + 0.1F * static_cast<float>(step);
        spans.push_back({low, low + 0.01F});
    }
    for (const auto& [low, high] : spans) {
        const TriangleMesh wall = Wall({-5, low, 6}, {5, high, 6}, 1);
        World world;
        world.Add({.identity = Prop(1), .mesh = &wall});
        const Capsule mover{{0, 1, 0}, {0, 3, 0}, 0.25F};
        for (const float side : {-1.0F, 1.0F}) {
            const std::vector<Hit> hits =
                Sweep(world.Present(), mover, {0, 0, 6 + 6 * side}, {0, 0, 6 - 4 * side});
            REQUIRE(SoleDistance(hits) == Near(5.75));
            CHECK(IsNear(hits[0].normal, {0, 0, side}));
        }
    }
}

}  // namespace fishmmo::test::geometry_cases
