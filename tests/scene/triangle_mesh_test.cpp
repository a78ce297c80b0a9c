#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

#include "support/contacts.hpp"
#include "support/slabs.hpp"
#include "support/terrain.hpp"
#include "support/world.hpp"

namespace fishmmo::test::triangle_mesh {

TEST_CASE("A mesh's tree loses no triangle, however they lie", "[mesh]") {
    Random random(17);
    for (int layout = 0; layout < 4; ++layout) {
        // A field of all sizes, a pile, a geometric row, and a crowd far from the origin.
        MeshBuilder builder;
        for (int quad = 0; quad < 300; ++quad) {
            const std::array<glm::vec3, 4> places{{random.Point(50),
                                                   {1, 2, 3},
                                                   {std::exp2(random.Between(-20, 19)), 0, 0},
                                                   random.Point(9) + 9.0e5F}};
            const float size = std::exp2(random.Between(layout == 0 ? -6.0F : 0.0F, 3));
            builder.Quad(places[static_cast<std::size_t>(layout)], random.Point(size),
                         random.Point(size));
        }
        const TriangleMesh mesh = builder.Build();
        ReferenceScene scene;
        REQUIRE(scene.Add({.mesh = &mesh}));
        for (const glm::vec3& corner : builder.vertices) {
            REQUIRE(ContactsOf(scene, OverlapQuery{Sphere{1.0e-6F}, {corner}}).size() == 1);
            REQUIRE(ContactsOf(scene, ShapeCastQuery{Sphere{1.0e-6F}, {corner}, {0, -1, 0}, 0.01F})
                        .at(0)
                        .distance == 0);
            if (layout == 1 && random.OneIn(20)) break;
        }
    }
}

TEST_CASE("A mesh of a terrain takes under 35 bytes a triangle", "[mesh]") {
    Random random(1);
    std::vector<TriangleId> numbers;
    const TriangleMesh mesh = Terrain::Rough(random, 60, 60, {1, 1, 1}).Mesh(numbers);
    CHECK(mesh.MemoryUsage() < 35 * numbers.size());
}

}  // namespace fishmmo::test::triangle_mesh
