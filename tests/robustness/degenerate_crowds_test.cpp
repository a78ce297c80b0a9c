// Nothing here is timed: at this size a quadratic step takes minutes, and a deep tree overflows
// the stack.
#include <algorithm>
#include <cmath>
#include <vector>

#include "support/contacts.hpp"
#include "support/world.hpp"

namespace fishmmo::test::degenerate_crowds {
namespace {

constexpr std::size_t Count = 100'000;

enum class Layout : std::uint8_t { Point, Line, Geometric };

// Along +X, and never nearer to the origin than the one before.
Pose PlaceOf(Layout layout, std::size_t number) {
    const auto step = static_cast<double>(number);
    if (layout == Layout::Point) return {{1, 0, 0}};
    return {{layout == Layout::Line ? step : 1.0e5 * std::pow(0.9995, Count - step), 0, 0}};
}

// Ids with equal low bits, which a weak hash would pile up.
int IdOf(std::size_t number) { return static_cast<int>(number << 14U); }

bool AreTheFirst(const std::vector<Hit>& hits, std::size_t count) {
    std::size_t number = 0;
    return hits.size() == count && std::all_of(hits.begin(), hits.end(), [&](const Hit& hit) {
               return hit.identity.networkId == NetworkId{IdOf(number++)};
           });
}

void CheckQueries(const RewoundScene& view, bool recorded) {
    const glm::vec3 start{-1, 0, 0};
    std::vector<Hit> hits;
    for (const int cap : {1, 1000}) {
        CHECK(AreTheFirst(Blast(view, start, 2.0e5F, {.maxHits = cap}),
                          static_cast<std::size_t>(cap)));
    }
    // The pipelines are the same for either kind of body, so each kind takes some of them.
    if (recorded) {
        CHECK(AreTheFirst(Blast(view, start, 2.0e5F, {.filter = [](const Hit&) { return true; }}),
                          Count));
    } else {
        LagCompensatedQuery::RaycastNearest(view, start, -start, Infinity, {.byPriority = true},
                                            hits);
        CHECK(AreTheFirst(hits, Count));
    }
}

}  // namespace

TEST_CASE("A scene holds 100,000 colliders on a point, on a line or spaced geometrically",
          "[robustness][crowds]") {
    const Layout layout = GENERATE(Layout::Point, Layout::Line, Layout::Geometric);
    ReferenceScene scene;
    std::vector<ColliderId> ids;
    for (std::size_t number = 0; number < Count; ++number) {
        ids.push_back(scene
                          .Add({Character(IdOf(number)), Sphere{0.25F}, nullptr,
                                PlaceOf(layout, Count - 1 - number)})
                          .id);
    }
    bool accepted = true;
    for (std::size_t number = 0; number < Count; ++number)
        accepted = accepted && scene.Move(ids[number], PlaceOf(layout, number));
    CheckQueries(RewoundScene(scene), false);
    for (const ColliderId id : ids) accepted = accepted && scene.Remove(id);
    CHECK(accepted);
    CHECK(scene.Size() == 0);
}

TEST_CASE("A history holds 100,000 bodies on a point, on a line or spaced geometrically",
          "[robustness][crowds]") {
    const Layout layout = GENERATE(Layout::Point, Layout::Line, Layout::Geometric);
    const Rig rig = BallRig(0.25F);
    std::vector<BodyState> bodies;
    for (std::size_t number = 0; number < Count; ++number)
        bodies.push_back({Character(IdOf(number)), &rig, PlaceOf(layout, number)});
    World world;
    world.Record(1, bodies);
    world.Record(2, {bodies[0]});
    world.Record(3, bodies);
    std::reverse(bodies.begin(), bodies.end());
    world.Record(4, bodies);
    CheckQueries(world.View(RewindTarget{3, 4, 30000}), true);
}

TEST_CASE("A mesh holds 100,000 triangles on a point or spaced geometrically",
          "[robustness][crowds]") {
    const Layout layout = GENERATE(Layout::Point, Layout::Geometric);
    std::vector<glm::vec3> vertices;
    std::vector<std::uint32_t> indices;
    for (std::size_t number = 0; number < Count; ++number) {
        for (const glm::vec3 corner :
             {glm::vec3(0, 1, 0), glm::vec3(0, -1, 1), glm::vec3(0, -1, -1)}) {
            indices.push_back(static_cast<std::uint32_t>(vertices.size()));
            vertices.push_back(PlaceOf(layout, number).position + corner);
        }
    }
    const TriangleMesh mesh(vertices, indices);
    ReferenceScene scene;
    REQUIRE(scene.Add({.mesh = &mesh}));
    CHECK(SoleDistance(Shoot(RewoundScene(scene), {-1, 0, 0}, {1, 0, 0})) ==
          Near(layout == Layout::Point ? 2 : 1));
}

TEST_CASE("A blast's sight lines do not each test a whole row of characters",
          "[robustness][crowds]") {
    const Rig rig({{.shape = Sphere{0.25F}}});
    ReferenceScene level;
    HitboxHistory history;
    std::vector<BodyState> bodies;
    for (std::size_t number = 0; number < Count; number += 2) {
        bodies.push_back({Character(IdOf(number)), &rig, PlaceOf(Layout::Line, number)});
        REQUIRE(level.Add({Character(IdOf(number + 1)), Sphere{0.25F}, nullptr,
                           PlaceOf(Layout::Line, number + 1)}));
    }
    REQUIRE(history.Record(1, bodies));
    CHECK(AreTheFirst(Blast(RewoundScene(level, history, At(1)), {-1, 0, 0}, 2.0e5F,
                            {.blockers = LayerMask::All()}),
                      Count));
}

TEST_CASE("Dedupe takes 100,000 ranks", "[robustness][crowds]") {
    std::vector<TargetRank> ranks;
    std::vector<Entity> keys;
    for (std::size_t number = 0; number < Count; ++number) {
        ranks.push_back({static_cast<int>(number)});
        keys.emplace_back(number % 90'000);
    }
    TargetOrdering::DedupeByBody(ranks, keys);
    REQUIRE(ranks.size() == 90'000);
    CHECK(ranks.back().index == 89'999);
}

}  // namespace fishmmo::test::degenerate_crowds
