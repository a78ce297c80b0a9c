// The triangle and the material that a hit names.
#include <vector>

#include "support/contacts.hpp"
#include "support/random.hpp"
#include "support/slabs.hpp"
#include "support/world.hpp"

namespace fishmmo::test::hit_surface {

constexpr MaterialId Wood{1};
constexpr MaterialId Steel{2};

TEST_CASE("Every query names the triangle and the material that it hits", "[mesh]") {
    MeshBuilder builder;
    builder.Wall(5, 6, Wood).Quad({3, -2, 5}, {4, 0, 0}, {0, 4, 0});
    const TriangleMesh mesh = builder.Build();
    World world;
    world.Add({.identity = Prop(1), .mesh = &mesh, .material = Steel});
    world.Add({.identity = Prop(2), .shape = Sphere{1}, .pose = {{-9, 0, 5}}, .material = Wood});
    const Rig rig({{.shape = Sphere{1}, .material = Steel}, {.shape = Sphere{1, {0, 9, 0}}}});
    world.Record(1, {{Character(1), &rig, {{20, 0, 5}}}});
    const RewoundScene view = world.Present();
    const auto check = [&](glm::vec3 from, TriangleId triangle, MaterialId material) {
        std::vector<Hit> swung;
        RunCast(view, SwingCast{Sphere{0.1F}, {from}, {from + Ahead * 5.0F, Yaw(20)}}, swung);
        for (const std::vector<Hit>& hits :
             {Shoot(view, from), Blast(view, from + Ahead * 4.5F, 0.6F),
              Sweep(view, Sphere{0.1F}, from, from + Ahead * 9.0F), swung}) {
            REQUIRE(hits.size() == 1);
            CHECK(hits[0].triangle == triangle);
            CHECK(hits[0].material == material);
        }
    };
    check({-1, 1, 0}, TriangleId{8}, Wood);
    check({1, -1, 0}, TriangleId{9}, Wood);
    check({6, -1, 0}, TriangleId{12}, Steel);
    check({-9, 0, 0}, TriangleId::None, Wood);
    check({20, 0, 0}, TriangleId::None, Steel);
    check({20, 9, 0}, TriangleId::None, MaterialId::None);

    builder.materials.pop_back();
    CHECK(builder.Build().Validity().error == Error::WrongMaterialCount);
}

TEST_CASE("The triangle named on a shared edge does not depend on the tree", "[mesh]") {
    MeshBuilder builder;
    builder.Quad({-1, -1, 5}, {2, 0, 0}, {0, 2, 0});
    Random random(4);
    for (int trial = 0; trial < 20; ++trial) {
        for (int clutter = 0; clutter < 5; ++clutter)
            builder.Quad(random.Point(3) + Ahead * 9.0F, random.Point(0.4F), random.Point(0.4F));
        const TriangleMesh mesh = builder.Build();
        ReferenceScene scene;
        REQUIRE(scene.Add({.mesh = &mesh}));
        CHECK(Shoot(RewoundScene(scene), {0.5F, 0.5F, 0}).at(0).triangle == TriangleId{0});
    }
}

}  // namespace fishmmo::test::hit_surface
