#include <algorithm>
#include <cmath>
#include <set>
#include <utility>
#include <vector>

#include "support/contacts.hpp"
#include "support/solids.hpp"
#include "support/world.hpp"

namespace fishmmo::test::convex_hull {
namespace {

using Points = std::vector<glm::vec3>;

Points OnSphere(Random& random, std::size_t count) {
    Points points(count);
    for (glm::vec3& point : points) point = glm::normalize(random.Point(1));
    return points;
}

// Closed, with every point behind every triangle, and with nothing but given points for corners.
bool IsHullOf(const ConvexHull& hull, const Points& points, double tolerance) {
    const std::span<const glm::vec3> vertices = hull.Vertices();
    const std::span<const std::uint32_t> indices = hull.Indices();
    std::set<std::pair<std::uint32_t, std::uint32_t>> sides;
    for (std::size_t first = 0; first < indices.size(); first += 3) {
        const auto corner = [&](std::size_t at) {
            return glm::dvec3(vertices[indices[first + at]]);
        };
        const glm::dvec3 normal =
            glm::normalize(glm::cross(corner(1) - corner(0), corner(2) - corner(0)));
        for (const glm::vec3& point : points) {
            if (glm::dot(normal, glm::dvec3(point) - corner(0)) > tolerance) return false;
        }
        for (std::size_t side = 0; side < 3; ++side)
            sides.emplace(indices[first + side], indices[first + (side + 1) % 3]);
    }
    const auto hasTwin = [&](const auto& side) {
        return sides.contains({side.second, side.first});
    };
    const auto isGiven = [&](glm::vec3 vertex) {
        return std::find(points.begin(), points.end(), vertex) != points.end();
    };
    return sides.size() == 6 * vertices.size() - 12 &&
           std::all_of(sides.begin(), sides.end(), hasTwin) &&
           std::all_of(vertices.begin(), vertices.end(), isGiven);
}

ReferenceScene SceneOf(const Collider& collider) {
    ReferenceScene scene;
    REQUIRE(scene.Add(collider));
    return scene;
}

// Half of these lie on a coarse grid and are not turned, so that faces and edges meet exactly.
struct HullTrial {
    HullTrial(Random& random, float size) : isAligned(random.OneIn(2)) {
        const auto point = [&](float reach) {
            return (isAligned ? glm::round(random.Point(2 * reach)) / 2.0F : random.Point(reach)) *
                   size;
        };
        const auto turn = [&] { return isAligned ? Pose{}.rotation : random.Rotation(); };
        half = glm::abs(point(1));
        if (random.OneIn(6)) half[random.Below(3)] *= random.OneIn(2) ? 0 : 1.0e-4F;
        pose = {point(1), turn()};
        cast.pose = {point(3), turn()};
        const glm::vec3 extent = glm::abs(point(1)) * (random.OneIn(2) ? 1 : 1 / size);
        cast.shape = std::array<Shape, 5>{Shape{}, Sphere{extent.x}, Box{extent},
                                          Capsule{-extent, point(1), extent.y},
                                          Capsule{-extent, extent, 0}}[random.Index(5)];
        const glm::vec3 path = point(1.5F) - cast.pose.position;
        cast.direction = path == glm::vec3(0) ? Ahead : glm::normalize(path);
        cast.length = 8 * size;
    }

    bool isAligned;
    glm::vec3 half{0};
    Pose pose;
    ShapeCastQuery cast;
};

// A graze may go either way, so the hull's answer must lie between those of two boxes.
void CheckHullsAgainstBoxes(std::uint64_t seed, int trials) {
    Random random(seed);
    int hits = 0;
    for (int number = 0; number < trials; ++number) {
        const float size = std::array{1.0F, 1.0F, 1.0F / 64, 32.0F, 1024.0F}[random.Index(5)];
        const HullTrial trial(random, size);
        const float slack = 1.0e-6F * std::max(size, 1.0F);
        const ConvexHull hull(CornersOf(trial.half / size));
        const ReferenceScene scene =
            SceneOf({.pose = trial.pose, .convexHull = &hull, .scale = size});
        const auto boxOf = [&](float growth) {
            return SceneOf({.shape = Box{glm::max(trial.half + growth, 0.0F)}, .pose = trial.pose});
        };
        const auto distanceIn = [&](const ReferenceScene& any) {
            const std::vector<Contact> contacts = ContactsOf(any, trial.cast);
            if (contacts.empty()) return Infinity;
            return contacts[0].distance;
        };
        const float distance = distanceIn(scene);
        CAPTURE(number, size, trial.isAligned, trial.cast.shape.index());
        REQUIRE(distance >= distanceIn(boxOf(slack)) - 2 * slack);
        const bool isFlat = std::min({trial.half.x, trial.half.y, trial.half.z}) < slack;
        if (!isFlat || !trial.isAligned) REQUIRE(distance <= distanceIn(boxOf(-slack)) + 2 * slack);
        hits += distance < Infinity ? 1 : 0;

        const OverlapQuery everything{Sphere{100 * size}, trial.cast.pose};
        const glm::vec3 error = ContactsOf(scene, everything).at(0).point -
                                ContactsOf(boxOf(0), everything).at(0).point;
        REQUIRE(glm::length(error) <= slack);
    }
    CHECK(hits > trials / 4);
}

// From outside, a hull is met where its own triangles are.
void CheckHullsAgainstSurfaces(std::uint64_t seed, int trials) {
    Random random(seed);
    int hits = 0;
    for (int number = 0; number < trials; ++number) {
        Points points = OnSphere(random, 3 + random.Index(40));
        const glm::quat turn = glm::normalize(random.Rotation());
        const float thickness = std::array{1.0F, 1.0F, 0.01F, 1.0e-5F, 0.0F}[random.Index(5)];
        for (glm::vec3& point : points) point = turn * (point * glm::vec3(1, thickness, 1));
        const ConvexHull hull(points);
        const TriangleMesh mesh = SurfaceOf(hull);
        const Pose pose{random.Point(0.5F), random.Rotation()};
        const float scale = random.Between(0.5F, 2);
        const ReferenceScene solid = SceneOf({.pose = pose, .convexHull = &hull, .scale = scale});
        const ReferenceScene shell = SceneOf({.mesh = &mesh, .pose = pose, .scale = scale});
        for (int shot = 0; shot < 8; ++shot) {
            const glm::vec3 from = glm::normalize(random.Point(1)) * 6.0F;
            const ShapeCastQuery cast{random.OneIn(3) ? Shape{} : random.AnyShape(0.6F),
                                      {from, random.Rotation()},
                                      glm::normalize(random.Point(1.5F) - from),
                                      12};
            const std::vector<Contact> got = ContactsOf(solid, cast);
            const std::vector<Contact> expected = ContactsOf(shell, cast);
            CAPTURE(number, shot, thickness, cast.shape.index());
            REQUIRE(got.size() == expected.size());
            if (got.empty()) continue;
            ++hits;
            REQUIRE(std::abs(got[0].distance - expected[0].distance) < 1.0e-4F);
            REQUIRE(IsNear(got[0].point, expected[0].point, 2.0e-3F));
            REQUIRE(IsNear(got[0].normal, expected[0].normal, 0.02F));
        }
    }
    CHECK(hits > 2 * trials);
}

}  // namespace

TEST_CASE("A hull holds all its points, whatever their order", "[hull]") {
    Random random(1);
    for (int round = 0; round < 60; ++round) {
        Points points = OnSphere(random, 30 + random.Index(30));
        const glm::vec3 center = random.Point(round % 4 == 0 ? 9.0e5F : 0);
        for (glm::vec3& point : points) {
            if (round % 3 == 0) point = glm::round(point * 2.0F);
            point = center + point * (round % 5 == 0 ? 9.0e3F : 3.0F);
        }
        const ConvexHull hull(points);
        CAPTURE(round);
        REQUIRE(IsHullOf(hull, points, round % 5 == 0 ? 1.0e-4 : 1.0e-7));
        random.Shuffle(points);
        const ConvexHull again(points);
        REQUIRE(std::ranges::equal(hull.Vertices(), again.Vertices()));
        REQUIRE(std::ranges::equal(hull.Indices(), again.Indices()));
    }
}

TEST_CASE("Points that repeat, or lie inside, on a face or on an edge, are no corners", "[hull]") {
    Points lattice;
    for (int index = 0; index < 250; ++index)
        lattice.emplace_back(index % 5, index / 5 % 5, index / 25 % 5);
    const auto countsOf = [&](const glm::mat3& squash) {
        Points points = lattice;
        for (glm::vec3& point : points) point = squash * point;
        const ConvexHull hull(points);
        REQUIRE(hull.Validity());
        return std::array{hull.Vertices().size(), hull.Edges().size() / 2,
                          hull.Indices().size() / 3};
    };
    using Counts = std::array<std::size_t, 3>;
    CHECK(countsOf(glm::mat3(1)) == Counts{8, 12, 12});
    CHECK(countsOf({{1, 2, 0}, {0, 1, 3}, {1, 0, 1}}) == Counts{8, 12, 12});
    CHECK(countsOf({{1, 0, 0}, {0, 0, 0}, {0, 0, 1}}) == Counts{4, 4, 2});
    CHECK(countsOf({{1, 0, 1}, {0, 1, 1}, {1, 1, 2}}) == Counts{6, 6, 4});
    CHECK(countsOf({{1, 2, 3}, {2, 4, 6}, {0, 0, 0}}) == Counts{2, 1, 0});
    CHECK(countsOf(glm::mat3(0)) == Counts{1, 0, 0});
}

TEST_CASE("A polygon, a segment and a point can be hit", "[hull]") {
    const auto distanceTo = [](glm::vec3 half, const SweepShape& shape, float x) {
        const ConvexHull hull(CornersOf(half));
        const ReferenceScene scene = SceneOf({.pose = {{0, 0, 5}}, .convexHull = &hull});
        return SoleDistance(Sweep(RewoundScene(scene), shape, {x, 0, 0}, {x, 0, 9}));
    };
    CHECK(distanceTo({1, 1, 0}, {}, 0.9F) == Approx(5));
    CHECK(distanceTo({1, 1, 0}, {}, 1.001F) == -1);
    CHECK(distanceTo({1, 0, 1}, {}, 0.9F) == Approx(4));
    CHECK(distanceTo({1, 0, 0}, Sphere{0.5F}, 1.3F) == Approx(4.6));
    CHECK(distanceTo({0, 0, 0}, Box{glm::vec3(0.5F)}, 0.4F) == Approx(4.5));
    CHECK(distanceTo({0, 0, 0}, Box{glm::vec3(0.5F)}, 0.6F) == -1);
}

TEST_CASE("A bad hull is refused with a reason, by scenes and rigs too", "[hull][robustness]") {
    Random random(2);
    const auto errorOf = [](const Points& points) {
        const ConvexHull hull(points);
        const Error error = hull.Validity().error;
        CHECK(ReferenceScene().Add({.convexHull = &hull}).error == error);
        CHECK(Rig({{.convexHull = &hull}}).Validity().error == error);
        CHECK(hull.Vertices().empty() == (error != Error::None));
        CHECK((hull.MemoryUsage() == 0) == (error != Error::None));
        return error;
    };
    CHECK(errorOf({}) == Error::EmptyConvexHull);
    for (const float bad : {NotANumber, Infinity, -2.0e6F})
        CHECK(errorOf({{0, 0, 0}, {1, bad, 0}}) == Error::BadVertex);
    CHECK(errorOf({{1.0e6F, -1.0e6F, 1.0e-42F}, {-1.0e6F, 1.0e6F, 0}, {0, 0, 1.0e-20F}}) ==
          Error::None);
    CHECK(errorOf(Points(Limits::MaxConvexHullPoints + 1)) == Error::OverLimit);
    CHECK(errorOf(OnSphere(random, Limits::MaxConvexHullVertices + 1)) == Error::OverLimit);

    const ConvexHull hull(CornersOf(glm::vec3(1)));
    const TriangleMesh mesh = SurfaceOf(hull);
    CHECK(ReferenceScene().Add({.mesh = &mesh, .convexHull = &hull}).error == Error::TwoShapes);
    CHECK(Rig({{.mesh = &mesh, .convexHull = &hull}}).Validity().error == Error::TwoShapes);
}

TEST_CASE("The hull of a box's corners answers as that box does", "[hull][cases]") {
    const ConvexHull cube(CornersOf(glm::vec3(1)));
    const ReferenceScene scene = SceneOf({.pose = {{0, 0, 5}}, .convexHull = &cube});
    const RewoundScene view(scene);
    CHECK(SoleDistance(Shoot(view, {0, 0, 0})) == 4);
    CHECK(SoleDistance(Shoot(view, {1, 1, 0})) == 4);
    const glm::vec3 inside{0.25F, 0.5F, 5};
    CHECK(SoleDistance(Shoot(view, inside)) == 0);
    CHECK(SoleDistance(Sweep(view, Box{glm::vec3(0.1F)}, inside, {0, 0, 5})) == 0);
    CHECK(Blast(view, inside, 0.01F).at(0).point == inside);
    CheckHullsAgainstBoxes(1, 600);
}

TEST_CASE("The closest point of a thin hull may lie halfway along its shortest edge", "[hull]") {
    const ConvexHull plate(CornersOf({5.0e-5F, 0.5F, 1}));
    const OverlapQuery near{Sphere{2}, {{0, 0.5F, 2}}};
    CHECK(IsNear(ContactsOf(SceneOf({.convexHull = &plate}), near).at(0).point, {0, 0.5F, 1},
                 1.0e-7F));
}

TEST_CASE("A hull is met where its surface is, however thin", "[hull]") {
    CheckHullsAgainstSurfaces(1, 60);
}

TEST_CASE("A hull takes the most points and the most corners at once", "[.soak][.hull-soak]") {
    Random random(3);
    Points points = OnSphere(random, Limits::MaxConvexHullVertices);
    while (points.size() < Limits::MaxConvexHullPoints) points.push_back(random.Point(0.5F));
    CHECK(ConvexHull(points).Vertices().size() == Limits::MaxConvexHullVertices);
}

TEST_CASE("Many hulls answer as boxes do", "[.soak][.hull-soak]") {
    CheckHullsAgainstBoxes(2, 50'000);
}

TEST_CASE("Many hulls answer as their surfaces do", "[.soak][.hull-soak]") {
    CheckHullsAgainstSurfaces(2, 10'000);
}

}  // namespace fishmmo::test::convex_hull
