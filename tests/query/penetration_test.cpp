#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

#include "support/contacts.hpp"
#include "support/heap.hpp"
#include "support/random.hpp"
#include "support/slabs.hpp"
#include "support/world.hpp"

namespace fishmmo::test::penetration {

using Millimetres = std::vector<long>;
constexpr MaterialId Wood{1};
constexpr MaterialId Steel{2};
const glm::vec3 Muzzle{0.5F, -0.25F, 0};

// A scene as an adapter that knows only the three plain queries shows it.
struct PlainScene final : IPhysicsScene {
    explicit PlainScene(const IPhysicsScene& given) : scene(given) {}
    void Overlap(const OverlapQuery& query, IContactSink& sink) const override {
        scene.Overlap(query, sink);
    }
    void Raycast(const RayQuery& query, IContactSink& sink) const override {
        scene.Raycast(query, sink);
    }
    void ShapeCast(const ShapeCastQuery& query, IContactSink& sink) const override {
        scene.ShapeCast(query, sink);
    }
    const IPhysicsScene& scene;
};

struct MeshWorld : World {
    explicit MeshWorld(const MeshBuilder& builder, const Pose& pose = {}) {
        const TriangleMesh mesh = builder.Build();
        Add({.identity = Prop(1), .mesh = &mesh, .pose = pose});
    }
};

Collider BoxWall(std::uint32_t number, float from, float to, int layer = 0) {
    return {.identity = Prop(number),
            .shape = Box{{2, 2, (to - from) / 2}},
            .pose = {{0, 0, (from + to) / 2}},
            .layer = layer};
}

TEST_CASE("33. A ray enters and leaves each slab of a mesh", "[cases][penetration]") {
    const MeshWorld world(MeshBuilder().Wall(9, 9.5F, Steel).Wall(5, 5.2F, Wood));
    const std::vector<Penetration> solids = Pierce(world.Present(), Muzzle);
    REQUIRE(MillimetresOf(solids) == Millimetres{5000, 5200, 9000, 9500});
    CHECK(solids[0].entry.triangle == TriangleId{21});
    CHECK(solids[0].exit.triangle == TriangleId{22});
    CHECK(solids[1].entry.triangle == TriangleId{9});
    CHECK(solids[1].exit.triangle == TriangleId{10});
    CHECK(solids[0].entry.material == Wood);
    CHECK(solids[1].exit.material == Steel);
    CHECK(solids[1].thickness == Near(0.5));
    CHECK(IsNear(solids[0].entry.normal, -Ahead));
    CHECK(IsNear(solids[0].exit.normal, Ahead));
    CHECK(IsNear(solids[0].exit.point, {0.5F, -0.25F, 5.2F}));
    CHECK(solids[0].exit.identity == Prop(1));
    CHECK_FALSE((solids[0].startsInside || solids[0].endsInside));
}

TEST_CASE("33. Slabs that abut leave no air", "[cases][penetration]") {
    Random random(33);
    for (int trial = 0; trial < 40; ++trial) {
        const Pose pose{random.Point(50), glm::normalize(random.Rotation())};
        const float seam = random.Between(5.1F, 5.4F);
        MeshWorld world(MeshBuilder().Wall(5, seam, Wood).Slab({-3, -2, seam}, {2, 4, 5.5F}, Steel),
                        pose);
        for (Collider box : {BoxWall(2, 5.5F, 5.7F), BoxWall(3, 5.7F, 6.1F)}) {
            box.offset = box.pose;
            box.pose = pose;
            world.Add(box);
        }
        const std::vector<Penetration> solids = Pierce(
            world.Present(), ToWorld(pose, Muzzle), pose.rotation * (Ahead + random.Point(0.15F)));
        REQUIRE(solids.size() == 4);
        CHECK((solids[0].exit.material == Wood && solids[1].entry.material == Steel));
        for (std::size_t index = 1; index < 4; ++index)
            CHECK(solids[index - 1].exit.distance == solids[index].entry.distance);
    }
}

TEST_CASE("A ray through an edge or a corner of a mesh counts once", "[penetration]") {
    const MeshWorld world(MeshBuilder().Slab({-1, -1, -1}, {1, 1, 1}));
    for (int way = 0; way < 27; ++way) {
        const glm::vec3 direction{way % 3 - 1, way / 3 % 3 - 1, way / 9 - 1};
        if (way == 13) continue;
        const std::vector<Penetration> solids =
            Pierce(world.Present(), direction * -4.0F, direction);
        REQUIRE(solids.size() == 1);
        CHECK(solids[0].thickness == Near(2 * static_cast<double>(glm::length(direction))));
    }
    // Along the seam of four slabs, the ray is in exactly one.
    MeshBuilder four;
    for (const float x : {-1.0F, 0.0F}) {
        for (const float y : {-1.0F, 0.0F}) four.Slab({x, y, 5}, {x + 1, y + 1, 6});
    }
    CHECK(MillimetresOf(Pierce(MeshWorld(four).Present(), {0, 0, 0})) == Millimetres{5000, 6000});
}

TEST_CASE("A line enters a closed mesh as often as it leaves", "[penetration]") {
    struct Balance final : ICrossingSink {
        void Report(const Crossing& crossing) override {
            depth += crossing.isExit ? -1 : 1;
            ++count;
        }
        int depth = 0;
        int count = 0;
    } balance;
    Random random(8);
    const MeshBuilder builder = MeshBuilder().Wall(1, 2).Slab({0, 0, 2}, {1, 3, 4});
    const TriangleMesh mesh = builder.Build();
    for (int trial = 0; trial < 1500; ++trial) {
        // Lines from corner to corner run through edges and along faces, to within rounding.
        const Pose pose = trial % 2 == 0 ? Pose{} : Pose{random.Point(9), Yaw(90)};
        const auto corner = [&] {
            return ToWorld(pose, builder.vertices[random.Index(builder.vertices.size())]);
        };
        ReferenceScene scene;
        REQUIRE(scene.Add({.mesh = &mesh, .pose = pose}));
        const glm::vec3 from = corner();
        scene.FindCrossings({from, corner() - from, 1}, balance);
        REQUIRE(balance.depth == 0);
    }
    CHECK(balance.count > 1500);
}

TEST_CASE("A ray may start or end inside a solid", "[penetration]") {
    World boxes;
    boxes.Add(BoxWall(1, 5, 6));
    boxes.Add(BoxWall(2, 9, 12));
    const MeshWorld mesh(MeshBuilder().Wall(5, 6).Wall(9, 12));
    const PlainScene plainBoxes(boxes.level);
    const PlainScene plainMesh(mesh.level);
    for (const RewoundScene& view :
         {boxes.Present(), mesh.Present(), RewoundScene(plainBoxes), RewoundScene(plainMesh)}) {
        const std::vector<Penetration> solids = Pierce(view, Muzzle + Ahead * 5.5F, Ahead, 4.5F);
        REQUIRE(MillimetresOf(solids) == Millimetres{0, 500, 3500, 4500});
        CHECK((solids[0].startsInside && !solids[0].endsInside));
        CHECK((!solids[1].startsInside && solids[1].endsInside));
        CHECK(IsNear(solids[0].entry.point, Muzzle + Ahead * 5.5F));
        CHECK(IsNear(solids[0].entry.normal, -Ahead));
        CHECK(IsNear(solids[1].exit.point, Muzzle + Ahead * 10.0F));
        CHECK(solids[0].entry.triangle == TriangleId::None);
        CHECK(solids[1].exit.triangle == TriangleId::None);

        const std::vector<Penetration> within = Pierce(view, Muzzle + Ahead * 10.0F, -Ahead, 0.5F);
        REQUIRE(MillimetresOf(within) == Millimetres{0, 500});
        CHECK((within[0].startsInside && within[0].endsInside));
        CHECK(Pierce(view, Muzzle + Ahead * 7.0F, Ahead, 1).empty());
        CHECK(MillimetresOf(Pierce(view, Muzzle, Ahead, Infinity)) ==
              Millimetres{5000, 6000, 9000, 12000});
        CHECK(MillimetresOf(Pierce(view, Muzzle + Ahead * 6.0F)) == Millimetres{0, 0, 3000, 6000});
        CHECK(Pierce(view, Muzzle + Ahead * 6.0F, Ahead, 9, {.surfaceNormal = Ahead}).size() == 1);
    }
}

TEST_CASE("An open sheet has no thickness, from either side", "[penetration]") {
    const glm::vec3 across{4, 0, 0};
    const glm::vec3 up{0, 4, 0};
    const auto pierce = [](const MeshBuilder& builder) {
        const std::vector<Penetration> solids = Pierce(MeshWorld(builder).Present(), Muzzle);
        for (const Penetration& solid : solids) {
            CHECK(IsNear(solid.entry.normal, -Ahead));
            CHECK(IsNear(solid.exit.normal, Ahead));
            CHECK_FALSE(solid.endsInside);
        }
        return MillimetresOf(solids);
    };
    const Millimetres sheetThenWall{3000, 3000, 5000, 6000};
    CHECK(pierce(MeshBuilder().Quad({-2, -2, 3}, up, across).Wall(5, 6)) == sheetThenWall);
    CHECK(pierce(MeshBuilder().Quad({-2, -2, 3}, across, up).Wall(5, 6)) == sheetThenWall);
    // A card with a face on each side is one sheet.
    MeshBuilder cards;
    for (const float z : {3.0F, 4.0F})
        cards.Quad({-2, -2, z}, up, across).Quad({-2, -2, z}, across, up);
    CHECK(pierce(cards) == Millimetres{3000, 3000, 4000, 4000});
    // Slabs that overlap are told apart by their materials.
    CHECK(pierce(MeshBuilder().Wall(5, 6, Wood).Wall(5.5F, 7, Steel)) ==
          Millimetres{5000, 6000, 5500, 7000});
}

TEST_CASE("A ray goes through each hitbox where it was seen", "[penetration]") {
    World world;
    const Rig rig({{.shape = Sphere{0.5F}, .priority = 3, .material = Wood},
                   {.shape = Capsule{{-1, 0, 2}, {1, 0, 2}, 0.25F}},
                   {.shape = Box{{1, 1, 0.5F}, {0, 0, 4}}}});
    const Rig ball = BallRig(1);
    world.Add({.identity = Character(1), .shape = Sphere{1}, .pose = {{0, 0, 30}}});
    world.Record(1, {{Character(1), &rig, {{-4, 0, 10}}}, {Character(2), &ball}});
    world.Record(2, {{Character(1), &rig, {{4, 0, 10}}}, {Character(2), &ball}});
    const RewoundScene view = world.View(At(1, 0.5), NetworkId{2});
    const std::vector<Penetration> solids = Pierce(view, {0.3F, 0, 0});
    REQUIRE(MillimetresOf(solids) == Millimetres{9600, 10400, 11750, 12250, 13500, 14500});
    CHECK(IsNear(solids[0].exit.normal, {0.6F, 0, 0.8F}));
    CHECK(IsNear(solids[0].exit.localPoint, {0.3F, 0, 0.4F}));
    CHECK((solids[0].exit.material == Wood && solids[0].exit.priority == 3));
    CHECK(solids[2].entry.identity.part == 2);
    CHECK(NumbersOf(solids[0].entry) == NumbersOf(Shoot(view, {0.3F, 0, 0}).at(0)));
    CHECK(Pierce(world.Present(NetworkId{2}), {0.3F, 0, 0}).empty());
    CHECK(Pierce(view, {0.3F, 0, 0}, Ahead, 100, {.caster = CasterRule::Hit}).size() == 4);
}

TEST_CASE("A ray goes through hulls, recorded meshes and scaled things", "[penetration]") {
    const MeshBuilder builder = MeshBuilder().Wall(1, 2, Wood);
    const TriangleMesh mesh = builder.Build();
    const ConvexHull hull(builder.vertices);
    const Rig rig({{.mesh = &mesh}, {.offset = {{0, 0, 3}}, .convexHull = &hull}});
    World world({}, Engine::Reference);  // The tests' Bullet level has no hulls and no scale.
    world.Add({.identity = Prop(1), .mesh = &mesh, .pose = {{0, 0, 30}}, .scale = 3});
    world.Add({.identity = Prop(2), .pose = {{0, 0, 40}}, .convexHull = &hull, .scale = 0.5F});
    world.Record(1, {{.identity = Mover(1), .rig = &rig, .pose = {{0, 0, 8}}, .scale = 1}});
    world.Record(2, {{.identity = Mover(1), .rig = &rig, .pose = {{0, 0, 12}}, .scale = 3}});
    const RewoundScene view = world.View(At(1, 0.5));
    const std::vector<Penetration> solids = Pierce(view, Muzzle);
    REQUIRE(MillimetresOf(solids) ==
            Millimetres{12000, 14000, 18000, 20000, 33000, 36000, 40500, 41000});
    CHECK((solids[0].exit.triangle == TriangleId{10} && solids[0].exit.material == Wood));
    CHECK(solids[0].exit.identity.networkId == NetworkId{1});
    for (const Penetration& solid : solids) {
        CHECK(IsNear(solid.exit.normal, Ahead));
        const glm::vec3 middle = (solid.entry.point + solid.exit.point) / 2.0F;
        CHECK(MillimetresOf(Pierce(view, middle, {1, 1, 1}, 0.1F)) == Millimetres{0, 100});
    }
}

TEST_CASE("Penetration takes the filters, the cap and the blockers", "[penetration]") {
    MeshWorld world(MeshBuilder().Wall(5, 6, Wood).Wall(7, 8, Steel));
    Collider bush = BoxWall(2, 9, 12, 1);
    bush.isTrigger = true;
    bush.flags = 4;
    world.Add(bush);
    world.Add(BoxWall(3, 10, 11, 2));
    const Rig rig = BallRig(1);
    world.Record(1, {{Character(1), &rig, {Muzzle + Ahead * 20.0F}}});
    const RewoundScene view = world.Present();
    const auto pierce = [&](const QueryOptions& options) {
        return MillimetresOf(Pierce(view, Muzzle, Ahead, 100, options));
    };
    CHECK(pierce({}).size() == 10);
    CHECK(pierce({.maxHits = 2}) == Millimetres{5000, 6000, 7000, 8000});
    CHECK(pierce({.mask = LayerMask::Of(2)}) == Millimetres{10000, 11000});
    CHECK(pierce({.charactersOnly = true}) == Millimetres{19000, 21000});
    CHECK(pierce({.flags = {.required = 4}}) == Millimetres{9000, 12000});
    CHECK(pierce({.maxHits = 1, .ignoreRoot = Prop(1).object, .triggers = Triggers::Skip}) ==
          Millimetres{10000, 11000});
    int asked = 0;
    const auto isSteel = [&](const Hit& hit) {
        ++asked;
        return hit.material == Steel;
    };
    CHECK(pierce({.maxHits = 1, .filter = isSteel}) == Millimetres{7000, 8000});
    CHECK(asked == 2);
    CHECK(pierce({.blockers = LayerMask::Of(2)}) ==
          Millimetres{5000, 6000, 7000, 8000, 9000, 10000, 10000, 10000});
    CHECK(pierce({.blockers = LayerMask::Of(0)}) == Millimetres{5000, 5000});
    CHECK(Pierce(view, Muzzle, Ahead, 100, {.blockers = LayerMask::Of(2)}).back().endsInside);
    CHECK(pierce({.charactersOnly = true, .blockers = LayerMask::Of(2)}).empty());

    const auto explain = [&](const QueryOptions& options, glm::vec3 origin = Muzzle) {
        return Explain(view, PenetrationCast{origin, Ahead, 100, options}, Character(1));
    };
    CHECK(explain({}).verdict == Verdict::Hit);
    CHECK(explain({}).rank == 4);
    CHECK(explain({.maxHits = 4}).verdict == Verdict::BeyondCap);
    CHECK(explain({.blockers = LayerMask::Of(2)}).obstacle.value_or(Contact{}).identity == Prop(3));
    CHECK(explain({.mask = LayerMask::Of(2)}).filterReason == FilterReason::Layer);
    CHECK(explain({}, Muzzle + glm::vec3(1.25F, 0, 0)).missDistance == Near(0.25));

    const PenetrationCast cast{Muzzle, Ahead, 100};
    std::vector<Penetration> solids;
    RunCast(view, cast, solids);
    CHECK(MeasureHeap([&] { RunCast(view, cast, solids); }).allocations == 0);
    std::vector<DebugLine> lines;
    DrawCast(cast, solids, [&](const DebugLine& line) { lines.push_back(line); });
    CHECK(lines.size() == 1 + 5 * 9);
    CHECK(IsNear(lines.back().to, Muzzle + Ahead * 21.0F));

    CHECK(Pierce(view, {NotANumber, 0, 0}).empty());
    CHECK(Pierce(view, Muzzle, {0, 0, 0}).empty());
    CHECK(Pierce(view, Muzzle, Ahead, -1).empty());
}

TEST_CASE("An engine with only the plain queries finds the same solids", "[penetration]") {
    Random random(15);
    ReferenceScene scene;
    const TriangleMesh mesh = MeshBuilder().Wall(1, 1.5F).Wall(3, 4).Build();
    for (std::uint32_t number = 0; number < 40; ++number) {
        REQUIRE(scene.Add({.identity = Prop(number),
                           .shape = random.AnyShape(3),
                           .mesh = number % 5 == 0 ? &mesh : nullptr,
                           .pose = {random.Point(6), random.Rotation()}}));
    }
    const PlainScene plain(scene);
    std::size_t count = 0;
    for (int trial = 0; trial < 60; ++trial) {
        const glm::vec3 origin = random.Point(6);
        const glm::vec3 direction = random.Point(2) - origin;
        const std::vector<Penetration> exact = Pierce(RewoundScene(scene), origin, direction, 9);
        const std::vector<Penetration> found = Pierce(RewoundScene(plain), origin, direction, 9);
        REQUIRE(found.size() == exact.size());
        for (std::size_t index = 0; index < exact.size(); ++index, ++count) {
            CHECK(found[index].entry.identity == exact[index].entry.identity);
            CHECK(IsNear(found[index].entry.point, exact[index].entry.point));
            CHECK(IsNear(found[index].exit.point, exact[index].exit.point));
            CHECK(IsNear(found[index].exit.normal, exact[index].exit.normal, 1.0e-3F));
            CHECK(found[index].exit.triangle == exact[index].exit.triangle);
        }
    }
    CHECK(count > 120);

    // More colliders than it fetches at a time.
    ReferenceScene row;
    for (std::uint32_t number = 0; number < 70; ++number) {
        const auto from = static_cast<float>(number + 1);
        REQUIRE(row.Add(BoxWall(number, from, from + 0.5F)));
    }
    const PlainScene plainRow(row);
    CHECK(Pierce(RewoundScene(row), Muzzle).size() == 70);
    CHECK(MillimetresOf(Pierce(RewoundScene(plainRow), Muzzle)) ==
          MillimetresOf(Pierce(RewoundScene(row), Muzzle)));
}

}  // namespace fishmmo::test::penetration
