#include <array>
#include <climits>
#include <cstdint>
#include <utility>
#include <vector>

#include "support/contacts.hpp"
#include "support/world.hpp"

namespace fishmmo::test::reference_scene {
namespace {

const RayQuery Probe{{0, 0, 0}, {0, 0, 1}, 100};
const std::vector<glm::vec3> Corners{{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}};
const std::vector<std::uint32_t> Square{0, 1, 2, 0, 2, 3};

}  // namespace

TEST_CASE("Edits take effect at once, and a removed id stays stale", "[scene]") {
    ReferenceScene scene;
    CHECK(ContactsOf(scene, Probe).empty());
    const ColliderId id = scene.Add({.shape = Sphere{1}, .pose = {{0, 0, 5}}}).id;
    CHECK(ContactsOf(scene, Probe).at(0).distance == 4);
    REQUIRE(scene.Move(id, {{0, 0, 50}}));
    CHECK(ContactsOf(scene, Probe).at(0).distance == 49);
    REQUIRE(scene.Remove(id));
    CHECK(ContactsOf(scene, Probe).empty());

    REQUIRE(scene.Add({.shape = Sphere{1}, .pose = {{0, 0, 9}}}));
    for (const ColliderId stale :
         {id, ColliderId::None, ColliderId{12345}, ColliderId{UINT64_MAX}}) {
        CHECK(scene.Move(stale, {}).error == Error::BadHandle);
        CHECK(scene.Remove(stale).error == Error::BadHandle);
    }
    CHECK(scene.Size() == 1);
    CHECK(ContactsOf(scene, Probe).at(0).distance == 8);
}

TEST_CASE("A contact carries what the collider was given", "[scene]") {
    ReferenceScene scene;
    const Pose pose{{0, 0, 10}, Yaw(90)};
    REQUIRE(scene.Add(
        {Character(3), Box{{1, 1, 2}, {1, 0, 0}}, nullptr, pose, {{3, 0, 0}}, 5, true, 7, 9}));
    const Contact contact = ContactsOf(scene, Probe).at(0);
    CHECK(contact.identity == Character(3));
    CHECK(contact.pose.position == pose.position);
    CHECK(IsNear(contact.origin, {0, 0, 7}));
    CHECK(IsNear(contact.point, {0, 0, 5}));
    CHECK(IsNear(contact.normal, -Ahead));
    CHECK(contact.priority == 7);
    CHECK(contact.flags == 9);
    CHECK(!contact.recorded);
    for (const SceneFilter filter :
         {SceneFilter{~LayerMask::Of(5)}, SceneFilter{.triggers = Triggers::Skip}}) {
        CHECK(ContactsOf(scene, RayQuery{{0, 0, 0}, Ahead, 100, filter}).empty());
        CHECK(ContactsOf(scene, OverlapQuery{Sphere{20}, {}, filter}).empty());
        CHECK(ContactsOf(scene, ShapeCastQuery{Sphere{1}, {}, Ahead, 100, filter}).empty());
    }
}

TEST_CASE("A scene that was moved from is empty and usable", "[scene]") {
    std::array<ReferenceScene, 2> scenes;
    const ColliderId id = scenes[0].Add({.shape = Sphere{1}}).id;
    scenes[1] = std::move(scenes[0]);
    CHECK(scenes[0].Size() == 0);
    CHECK(ContactsOf(scenes[0], Probe).empty());
    CHECK(scenes[0].Remove(id).error == Error::BadHandle);
    CHECK(scenes[0].Add({}));
    CHECK(scenes[1].Remove(id));
}

TEST_CASE("A mesh is a two-sided surface, shared by instances that outlive it", "[scene]") {
    ReferenceScene scene;
    ColliderId nearer{};
    {
        const TriangleMesh mesh(Corners, Square);
        nearer = scene.Add({.identity = Prop(1), .mesh = &mesh, .pose = {{0, 0, 5}}}).id;
        REQUIRE(scene.Add({.identity = Prop(2), .mesh = &mesh, .pose = {{0, 0, 8}, Yaw(180)}}));
    }
    const std::vector<Hit> hits = Shoot(RewoundScene(scene), {0, 0, 0});
    REQUIRE(hits.size() == 2);
    for (const Hit& hit : hits) CHECK(IsNear(hit.normal, -Ahead));
    CHECK(ContactsOf(scene, OverlapQuery{Sphere{1}, {{0, 0, 5.5F}}}).size() == 1);
    CHECK(IsNear(Blast(RewoundScene(scene), {1.5F, 0.5F, 5.5F}, 1).at(0).point, {1, 0.5F, 5}));
    REQUIRE(scene.Remove(nearer));
    CHECK(SoleDistance(Shoot(RewoundScene(scene), {0, 0, 0})) == Near(8));
}

TEST_CASE("A mesh may be empty or have triangles with no area", "[scene]") {
    const TriangleMesh empty({}, {});
    const TriangleMesh slivers(Corners, std::vector<std::uint32_t>{0, 0, 0, 0, 2, 2});
    ReferenceScene scene;
    REQUIRE(scene.Add({.identity = Prop(1), .mesh = &empty}));
    REQUIRE(scene.Add({.identity = Prop(2), .mesh = &slivers}));
    const std::vector<Hit> hits = Sweep(RewoundScene(scene), Sphere{0.5F}, -Ahead, Ahead);
    REQUIRE(SoleDistance(hits) == Near(0.5));
    CHECK(IsWellFormed(hits[0]));
}

TEST_CASE("A bad mesh is refused with its cause", "[scene]") {
    ReferenceScene scene;
    const auto check = [&](const TriangleMesh& mesh, Error error) {
        CHECK(mesh.Validity().error == error);
        CHECK(scene.Add({.mesh = &mesh}).error == error);
    };
    check({Corners, std::vector<std::uint32_t>{0, 1}}, Error::BadIndex);
    check({Corners, std::vector<std::uint32_t>{0, 1, 4}}, Error::BadIndex);
    check({Corners, std::vector<std::uint32_t>{0, 1, UINT32_MAX}}, Error::BadIndex);
    check({{}, Square}, Error::BadIndex);
    for (const float bad : {NotANumber, Infinity, -1.1e6F}) {
        std::vector<glm::vec3> vertices = Corners;
        vertices[3].y = bad;
        check({vertices, Square}, Error::BadVertex);
    }
    CHECK(scene.Size() == 0);
}

}  // namespace fishmmo::test::reference_scene
