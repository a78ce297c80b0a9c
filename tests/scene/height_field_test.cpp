#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "support/contacts.hpp"
#include "support/heap.hpp"
#include "support/slabs.hpp"
#include "support/terrain.hpp"
#include "support/work.hpp"
#include "support/world.hpp"

namespace fishmmo::test::terrain {

const glm::vec3 Down{0, -1, 0};

ColliderId AddField(ReferenceScene& scene, const HeightField& field, Collider collider = {}) {
    collider.heightField = &field;
    const AddedCollider added = scene.Add(collider);
    REQUIRE(added.error == Error::None);
    return added.id;
}

// Asks a scene with a height field, and one with a mesh of the same terrain, the same questions.
class Twins {
public:
    Twins(const ReferenceScene& withField, const Terrain& terrain, Collider placed)
        : terrain_(terrain), placed_(placed), field_(withField), mesh_(withMesh_) {
        const TriangleMesh mesh = terrain.Mesh(numbers_);
        placed.mesh = &mesh;
        REQUIRE(withMesh_.Add(placed));
    }

    void AskAtRandom(Random& random) {
        // Many start on a sample or straight above one, and run along an edge or through a corner.
        const glm::vec3 from = InWorld(
            AnyVertex(random) +
            (random.OneIn(3) ? Down * -static_cast<float>(random.Below(3)) : random.Point(3)));
        const glm::vec3 axis{random.Below(3) - 1, random.Below(3) - 1, random.Below(3) - 1};
        const glm::vec3 way = random.OneIn(3) ? axis * 9.0F : InWorld(AnyVertex(random)) - from;
        const glm::vec3 step = from + random.Point(3);
        const Shape shape = random.AnyShape(0.8F);
        const Pose pose{from, random.Rotation()};
        const float radius = random.Between(0, random.OneIn(8) ? 30 : 3);
        const glm::vec3 ray = way * random.Between(0, 2);
        Compare([&](const RewoundScene& view) {
            std::vector<Hit> hits;
            RunCast(view, HitscanCast{from - ray, way, Infinity}, hits);
            return hits;
        });
        Compare([&](const RewoundScene& view) { return Shoot(view, from, way); });
        Compare([&](const RewoundScene& view) { return Blast(view, from, radius); });
        Compare([&](const RewoundScene& view) { return Sweep(view, Sphere{0.2F}, from, step); });
        Compare([&](const RewoundScene& view) {
            return HitsOf(ContactsOf(view, OverlapQuery{shape, pose}));
        });
        Compare([&](const RewoundScene& view) {
            return HitsOf(ContactsOf(view, ShapeCastQuery{shape, pose, way, 6}));
        });
        Compare([&](const RewoundScene& view) {
            std::vector<Hit> hits;
            for (const Penetration& solid : Pierce(view, from, way, 40))
                hits.insert(hits.end(), {solid.entry, solid.exit});
            return hits;
        });
        Compare([&](const RewoundScene& view) {
            const std::array<AreaShape, 3> areas{Cone{4, 50}, Ring{2, 3, 1}, Box{{5, 0.1F, 0.2F}}};
            std::vector<Hit> hits;
            RunCast(view, AreaCast{areas[static_cast<std::size_t>(radius * 100) % 3], pose}, hits);
            return hits;
        });
        if (!random.OneIn(6)) return;
        Compare([&](const RewoundScene& view) {
            std::vector<Hit> hits;
            RunCast(view, SwingCast{shape, pose, {step, Yaw(30) * pose.rotation}}, hits);
            return hits;
        });
        Compare([&](const RewoundScene& view) {
            const Explanation why = Explain(view, HitscanCast{from, way, 0.5F}, placed_.identity);
            std::vector hits{Hit{why.contact.value_or(Contact{})}};
            hits[0].localPoint.x = why.missDistance;
            return hits;
        });
    }

    std::size_t hitCount = 0;

private:
    static std::vector<Hit> HitsOf(const std::vector<Contact>& contacts) {
        std::vector<Hit> hits;
        hits.reserve(contacts.size());
        for (const Contact& contact : contacts) hits.push_back({contact});
        return hits;
    }

    [[nodiscard]] glm::vec3 AnyVertex(Random& random) const {
        return terrain_.Vertex(static_cast<std::uint32_t>(random.Index(terrain_.heights.size())));
    }
    [[nodiscard]] glm::vec3 InWorld(glm::vec3 point) const {
        return ToWorld(placed_.pose, point * placed_.scale);
    }

    template <class Ask>
    void Compare(Ask ask) {
        const std::vector<Hit> expected = ask(mesh_);
        const std::vector<Hit> found = ask(field_);
        REQUIRE(found.size() == expected.size());
        for (std::size_t index = 0; index < found.size(); ++index, ++hitCount) {
            const auto triangle = static_cast<std::size_t>(expected[index].triangle);
            REQUIRE(NumbersOf(found[index]) == NumbersOf(expected[index]));
            REQUIRE(found[index].material == expected[index].material);
            REQUIRE(found[index].triangle ==
                    (triangle < numbers_.size() ? numbers_[triangle] : TriangleId::None));
        }
    }

    const Terrain& terrain_;
    Collider placed_;
    ReferenceScene withMesh_;
    std::vector<TriangleId> numbers_;
    RewoundScene field_;
    RewoundScene mesh_;
};

void CompareWithMesh(std::uint64_t seed, int questions) {
    Random random(seed);
    const std::array<glm::uvec2, 5> sizes{{{70, 19}, {2, 131}, {2, 2}, {65, 9}, {67, 66}}};
    const glm::uvec2 size = sizes[seed % sizes.size()];
    const glm::vec3 scale = seed % 2 == 0 ? glm::vec3(1) : random.Point(0.7F) + 1.0F;
    Terrain terrain = Terrain::Rough(random, size.x, size.y, scale);
    terrain.flipDiagonals = random.OneIn(2);
    terrain.holes[0] = 0;
    Collider placed{.identity = Prop(1), .material = MaterialId{7}};
    if (seed % 3 == 1) placed.pose = {random.Point(5000), glm::normalize(random.Rotation())};
    if (seed % 4 == 3) placed.scale = random.Between(0.5F, 3);
    ReferenceScene scene;
    AddField(scene, HeightField(terrain.Settings()), placed);
    Twins twins(scene, terrain, placed);
    for (int question = 0; question < questions; ++question) twins.AskAtRandom(random);
    CHECK(twins.hitCount > static_cast<std::size_t>(questions));
}

TEST_CASE("A height field answers as its triangles do in a mesh", "[height-field]") {
    for (std::uint64_t seed = 0; seed < 5; ++seed) CompareWithMesh(seed, 30);
}

TEST_CASE("Many height fields answer as their triangles do", "[.][height-field-trial]") {
    for (std::uint64_t seed = 5; seed < 65; ++seed) CompareWithMesh(seed, 150);
}

TEST_CASE("A height field has its heights, holes and materials where they were given",
          "[height-field]") {
    const std::array heights{0.0F, 0.0F, 0.5F, 0.0F, 0.0F, 0.5F, 1.0F, 1.0F, 1.0F};
    const std::array materials{MaterialId{1}, MaterialId{2}, MaterialId::None, MaterialId{4}};
    const std::array<std::uint8_t, 4> holes{0, 0, 0, 1};
    const HeightField field({3, 3, {2, 10, 4}, heights, materials, holes});
    ReferenceScene scene;
    AddField(scene, field, {.material = MaterialId{9}});
    const RewoundScene view(scene);
    const Hit slope = Shoot(view, {3, 20, 1}, Down).at(0);
    CHECK(slope.distance == Near(17.5));
    CHECK((slope.triangle == TriangleId{3} && slope.material == MaterialId{2}));
    CHECK(Shoot(view, {0.5F, 20, 7}, Down).at(0).material == MaterialId{9});
    CHECK(Shoot(view, {3, 20, 6}, Down).empty());
    CHECK(Shoot(view, {1, -5, 1}, -Down).at(0).distance == Near(5));

    CHECK((field.Columns() == 3 && field.Rows() == 3 && field.TriangleCount() == 8));
    CHECK((field.Height(2, 1) == 0.5F && field.Height(2, 2) == 1 && field.Height(3, 0) == 0));
    CHECK(field.Corners(TriangleId{3}) ==
          std::array<glm::vec3, 3>{{{2, 0, 0}, {4, 5, 4}, {4, 5, 0}}});
    CHECK_FALSE((field.Corners(TriangleId{6}) || field.Corners(TriangleId::None)));
    CHECK(field.Material(TriangleId{1}) == MaterialId{1});
    CHECK(field.Material(TriangleId{8}) == MaterialId::None);
    std::size_t lines = 0;
    DrawCollider({.heightField = &field}, [&](const DebugLine&) { ++lines; });
    CHECK(lines == 18);
}

TEST_CASE("A height field is a wall to claims and blasts, until it is dug away", "[height-field]") {
    const std::array ridge{0.0F, 0.0F, 3.0F, 3.0F, 0.0F, 0.0F};
    ReferenceScene scene;
    const ColliderId id = AddField(scene, HeightField({2, 3, {8, 1, 4}, ridge}), {.layer = 1});
    HitboxHistory history;
    const Rig rig = BallRig(0.5F);
    const BodyState man{Character(1), &rig, {{4, 1, 8}}};
    REQUIRE(history.Record(1, {&man, 1}));
    const RewoundScene view(scene, history, RewindTarget{1, 1});
    const QueryOptions options{.charactersOnly = true, .blockers = LayerMask::Of(1)};
    const auto verdict = [&] {
        std::vector<ClaimResult> results;
        VerifyClaims(view, HitscanCast{{4, 1, 0}, Ahead, 20, options},
                     std::array{HitClaim{.body = NetworkId{1}}}, {}, results);
        return results.at(0).verdict;
    };
    CHECK(verdict() == ClaimVerdict::Blocked);
    CHECK(Blast(view, {4, 1, 0}, 9, options).empty());
    REQUIRE(scene.Patch(id, {0, 1, 2, 1, std::array{0.5F, 0.5F}}));
    CHECK(verdict() == ClaimVerdict::Accepted);
    CHECK(Blast(view, {4, 1, 0}, 9, options).size() == 1);
}

TEST_CASE("No ray leaks through a height field's edges", "[height-field]") {
    Random random(2);
    Terrain terrain = Terrain::Rough(random, 131, 67, {0.7F, 0.3F, 1.3F});
    terrain.holes.clear();
    ReferenceScene scene;
    AddField(scene, HeightField(terrain.Settings()));
    for (int trial = 0; trial < 1500; ++trial) {
        // Half are on the seams between tiles.
        const int column = trial % 2 == 0 ? 64 * (1 + random.Below(2)) : 1 + random.Below(128);
        const int row = trial % 4 == 0 ? 64 : 1 + random.Below(64);
        const auto sample = static_cast<std::uint32_t>(row * 131 + column);
        const glm::vec3 target =
            glm::mix(terrain.Vertex(sample),
                     terrain.Vertex(sample + std::array{1U, 131U, 132U}[random.Index(3)]),
                     static_cast<float>(random.Below(3)) / 4);
        const glm::vec3 way = Down * 9.0F + random.Point(trial % 3 == 0 ? 0.0F : 1.0F);
        REQUIRE(Shoot(RewoundScene(scene), target - way, way).size() == 1);
        REQUIRE(Pierce(RewoundScene(scene), target - way, way).size() == 1);
    }
}

TEST_CASE("A patch changes one collider's height field, and nobody else's", "[height-field]") {
    Random random(3);
    Terrain terrain = Terrain::Rough(random, 70, 67, {1, 1, 1});
    const Terrain before = terrain;
    const HeightField original(terrain.Settings());
    ReferenceScene scene;
    ReferenceScene other;
    const ColliderId id = AddField(scene, original, {.identity = Prop(1)});
    AddField(other, original, {.identity = Prop(1)});
    for (int round = 0; round < 16; ++round) {
        const auto columns = static_cast<std::uint32_t>(1 + random.Below(6));
        const auto rows = static_cast<std::uint32_t>(1 + random.Below(3));
        Terrain patch = Terrain::Rough(random, columns, rows, {1, 1, 1});
        for (float& height : patch.heights) height += random.Between(-9, 9);
        if (round % 3 == 1) patch.materials.clear();
        if (round % 4 == 2) patch.holes.clear();
        if (round % 5 == 3) patch.heights.clear();
        // Each lies across, on or beside the seams between tiles.
        const std::uint32_t column = 65 - columns + static_cast<std::uint32_t>(random.Below(6));
        const std::uint32_t row = 65 - rows + static_cast<std::uint32_t>(random.Below(3));
        REQUIRE(scene.Patch(id, patch.AsPatch(column, row)));
        terrain.Paste(patch, column, row);
    }
    const HeightField patched = scene.FindHeightField(id).value_or(original);
    const HeightField fresh(terrain.Settings());
    for (std::uint32_t number = 2 * 69 * 60; number < fresh.TriangleCount(); ++number) {
        REQUIRE(patched.Corners(TriangleId{number}) == fresh.Corners(TriangleId{number}));
        REQUIRE(patched.Material(TriangleId{number}) == fresh.Material(TriangleId{number}));
    }
    Twins changed(scene, terrain, {.identity = Prop(1)});
    for (int question = 0; question < 15; ++question) changed.AskAtRandom(random);
    CHECK(terrain.heights != before.heights);
    for (std::uint32_t sample = 70 * 60; sample < before.heights.size(); ++sample)
        REQUIRE(original.Height(sample % 70, sample / 70) == before.heights[sample]);

    // The collider's bounds follow a new peak.
    const std::array<float, 4> peak{500, 500, 500, 500};
    const std::array<std::uint8_t, 1> solid{0};
    REQUIRE(scene.Patch(id, {64, 64, 2, 2, peak, {}, solid}));
    CHECK(Shoot(RewoundScene(scene), {64.5F, 510, 64.5F}, Down).at(0).distance == Near(10));
    CHECK(Shoot(RewoundScene(other), {64.5F, 510, 64.5F}, Down).empty());
}

TEST_CASE("A bad height field or patch is refused, and changes nothing", "[height-field]") {
    const std::array<float, 4> flat{};
    const std::array<MaterialId, 2> two{};
    const std::array<std::uint8_t, 2> holes{};
    const std::array broken{1.0F, 1.0F, 1.0F, NotANumber};
    const auto errorOf = [](const HeightFieldSettings& settings) {
        const HeightField field(settings);
        CHECK(field.TriangleCount() == 0);
        CHECK(ReferenceScene().Add({.heightField = &field}).error == field.Validity().error);
        return field.Validity().error;
    };
    const glm::vec3 one(1);
    CHECK(errorOf({}) == Error::BadHeightField);
    CHECK(errorOf({2, 2}) == Error::BadHeightField);
    CHECK(errorOf({4, 1, one, flat}) == Error::BadHeightField);
    CHECK(errorOf({2, 3, one, flat}) == Error::BadHeightField);
    for (const float scale : {0.0F, -1.0F, NotANumber, Infinity})
        CHECK(errorOf({2, 2, {1, scale, 1}, flat}) == Error::BadHeightField);
    CHECK(errorOf({2, 2, one, flat, {}, holes}) == Error::BadHeightField);
    CHECK(errorOf({2, 2, one, flat, two}) == Error::WrongMaterialCount);
    CHECK(errorOf({2, 2, one, broken}) == Error::BadVertex);
    CHECK(errorOf({2, 2, {1, 1.0e6F, 1}, std::array{0.0F, 0.0F, 0.0F, 2.0F}}) == Error::BadVertex);
    CHECK(errorOf({UINT32_MAX, UINT32_MAX, one, flat}) == Error::OverLimit);

    const std::vector<float> strip(std::size_t{2} * 129);
    std::vector<MaterialId> many;
    for (std::uint16_t number = 0; number < 128; ++number) many.push_back(MaterialId{number});
    CHECK(errorOf({129, 2, one, strip, many}) == Error::OverLimit);
    many.back() = MaterialId::None;
    const HeightField field({129, 2, one, strip, many});
    ReferenceScene scene;
    const ColliderId id = AddField(scene, field, {.scale = 8});
    const TriangleMesh mesh = MeshBuilder().Build();
    CHECK(scene.Add({.mesh = &mesh, .heightField = &field}).error == Error::TwoShapes);
    const ColliderId ball = scene.Add({.pose = {{0, -50, 0}}}).id;
    const std::array raised{1.0F, 1.0F, 1.0F, 1.0F};
    CHECK(scene.Patch(ball, {0, 0, 2, 2, raised}).error == Error::BadHandle);
    CHECK(scene.Patch(ColliderId::None, {0, 0, 2, 2, raised}).error == Error::BadHandle);
    CHECK_FALSE(scene.FindHeightField(ball));
    CHECK(scene.Patch(id, {}).error == Error::BadHeightField);
    CHECK(scene.Patch(id, {128, 0, 2, 2, raised}).error == Error::BadHeightField);
    CHECK(scene.Patch(id, {UINT32_MAX, 0, 2, 2, raised}).error == Error::BadHeightField);
    CHECK(scene.Patch(id, {0, 0, 2, 2, broken}).error == Error::BadVertex);
    CHECK(scene.Patch(id, {0, 0, 1, 1, std::array{9.0e5F}}).error == Error::BadScale);
    CHECK(scene.Patch(id, {0, 0, 2, 2, raised, std::array{MaterialId{500}}}).error ==
          Error::OverLimit);
    const auto depth = [&] { return SoleDistance(Shoot(RewoundScene(scene), {1, 20, 2}, Down)); };
    CHECK(depth() == Near(20));
    const auto raise = [&] { (void)scene.Patch(id, {0, 0, 2, 2, raised}); };
    for (std::size_t nth = 1; RunsOutOfMemory(nth, raise); ++nth) CHECK(depth() == Near(20));
    CHECK(depth() == Near(12));
}

TEST_CASE("A height field is small, and a query or a patch reads little of it", "[height-field]") {
    Random random(6);
    for (const auto& [columns, rows] : {std::array{33U, 33U}, {66U, 33U}, {66U, 66U}}) {
        const Terrain terrain = Terrain::Rough(random, columns, rows, {1, 1, 1});
        CHECK(HeightField(terrain.Settings()).MemoryUsage() < std::size_t{6} * columns * rows);
    }
    Terrain terrain = Terrain::Rough(random, 257, 257, {1, 1, 1});
    terrain.holes.assign(terrain.holes.size(), 0);
    std::optional<HeightField> field;
    CHECK(MeasureHeap([&] { field.emplace(terrain.Settings()); }).bytes <
          std::size_t{6} * 257 * 257);
    ReferenceScene scene;
    const ColliderId id = AddField(scene, HeightField(terrain.Settings()));
    const RewoundScene view(scene);
    std::vector<Hit> hits = Shoot(view, {100.2F, 9, 100.4F}, {1, -0.1F, 0.6F});
    CHECK(hits.size() == 1);
    CHECK(CountWork([&] { Shoot(view, {100.2F, 9, 100.4F}, {1, -0.1F, 0.6F}); }).shapesTested < 20);
    CHECK(CountWork([&] { Blast(view, {100, 7, 100}, 1000); }).shapesTested < 200);
    CHECK(MeasureHeap([&] { RunCast(view, BlastCast{{100, 7, 100}, 50}, hits); }).allocations == 0);
    const std::array crater{-1.0F};
    CHECK(MeasureHeap([&] { (void)scene.Patch(id, {9, 9, 1, 1, crater}); }).bytes < 30'000);
}

}  // namespace fishmmo::test::terrain
