#include <climits>
#include <set>
#include <string>
#include <vector>

#include "support/contacts.hpp"
#include "support/random.hpp"
#include "support/world.hpp"

namespace fishmmo::test::core {
namespace {

std::vector<Entity> ChildrenOf(const IObjectDirectory& directory, Entity parent) {
    std::vector<Entity> children;
    directory.ForEachChild(parent, [&](Entity child) { children.push_back(child); });
    return children;
}

}  // namespace

TEST_CASE("Zero is a handle and the default is none", "[core]") {
    CHECK(static_cast<bool>(Entity{0}));
    CHECK(!Entity{});
    CHECK(Entity{UINT64_MAX} == Entity{});
    CHECK(NetworkId{INT32_MAX - 1} < NetworkId::None);
}

TEST_CASE("There are 32 layers, and any other number has an empty mask", "[core]") {
    CHECK(LayerMask::Of(31).bits == 0x8000'0000U);
    CHECK((LayerMask::Of(0) | LayerMask::Of(2)).bits == 5);
    CHECK((~LayerMask::Of(1) & LayerMask{7}).bits == 5);
    for (const int layer : {-1, 32, 64, INT_MIN, INT_MAX}) {
        CHECK(LayerMask::Of(layer).IsEmpty());
        CHECK(!LayerMask::All().Contains(layer));
        CHECK(AbilityObjectSweep::CollisionMaskForLayer({}, layer).IsEmpty());
    }
}

TEST_CASE("The collision matrix is a symmetric value that nothing caches", "[core]") {
    using AbilityObjectSweep::CollisionMaskForLayer;
    CollisionMatrix matrix;
    CHECK(CollisionMaskForLayer(matrix, 3) == LayerMask::All());
    matrix.SetCollides(3, 31, false);
    matrix.SetCollides(3, 32, false);
    matrix.SetCollides(-1, 3, false);
    CHECK(CollisionMaskForLayer(matrix, 3) == ~LayerMask::Of(31));
    CHECK(CollisionMaskForLayer(matrix, 31) == ~LayerMask::Of(3));
    matrix.SetCollides(31, 3, true);
    CHECK(matrix.Collides(3, 31));
}

TEST_CASE("Every error has words of its own, and names its body", "[core]") {
    std::set<std::string> messages;
    for (int error = 0; error <= static_cast<int>(Error::OverLimit); ++error) {
        const Status status{static_cast<Error>(error)};
        CHECK(static_cast<bool>(status) == (error == 0));
        CHECK(messages.insert(status.Message()).second);
    }
    CHECK(Status{Error::BadRotation, NetworkId{-7}}.Message() ==
          "body -7: a rotation is zero or not finite");
}

TEST_CASE("A pose maps points as GLM does, whatever its rotation's length", "[core]") {
    Random random(1);
    for (const float length : {1.0F, 1.0e-12F, 3.0F, 1.0e30F}) {
        const glm::quat unit = glm::normalize(random.Rotation());
        const Pose pose{random.Point(10), unit * length};
        const glm::vec3 point = random.Point(5);
        CHECK(IsNear(ToWorld(pose, point), pose.position + unit * point));
        CHECK(IsNear(ToLocal(pose, pose.position + unit * point), point));
        CHECK(IsNear(Forward(pose), unit * Ahead));
    }
    CHECK(Distance({1, 2, 3}, {4, 6, 3}) == 5);
    CHECK(!std::isfinite(Distance({NotANumber, 0, 0}, {0, 0, 0})));
}

TEST_CASE("An invalid pose counts as none", "[core]") {
    for (const Pose& bad : {Pose{{NotANumber, 0, 0}, Yaw(90)}, Pose{{0, 2.0e6F, 0}},
                            Pose{{1, 1, 1}, Yaw(9) * 0.0F}}) {
        CHECK(ToWorld(bad, {1, 2, 3}) == glm::vec3(1, 2, 3));
        CHECK(ToLocal(bad, {1, 2, 3}) == glm::vec3(1, 2, 3));
        CHECK(Forward(bad) == Ahead);
        CHECK(Blend(bad, {{4, 0, 0}}, 16384).position == glm::vec3(1, 0, 0));
    }
}

TEST_CASE("A blend runs along a line and the shorter arc", "[core]") {
    Random random(2);
    for (int round = 0; round < 1000; ++round) {
        const Pose from{random.Point(50), random.Rotation()};
        const Pose to{random.Point(50), random.Rotation()};
        const auto fraction = static_cast<std::uint16_t>(random.Next());
        const float weight = static_cast<float>(fraction) / 65536;
        const glm::quat start = glm::normalize(from.rotation);
        const glm::quat end =
            glm::normalize(glm::dot(start, to.rotation) < 0 ? -to.rotation : to.rotation);
        const Pose blend = Blend(from, to, fraction);
        REQUIRE(IsNear(blend.position, glm::mix(from.position, to.position, weight)));
        REQUIRE(glm::length(blend.rotation - glm::normalize(start * (1 - weight) + end * weight)) <
                1.0e-5F);
        REQUIRE(Blend(from, to, 0).position == from.position);
    }
    CHECK(IsNear(Forward(Blend({{}, Yaw(170)}, {{}, Yaw(-170)}, 32768)), -Ahead));
}

TEST_CASE("The directory keeps names, and children in sibling order", "[core]") {
    ObjectDirectory directory;
    REQUIRE(directory.Set(Entity{1}, {.name = std::string(40, 'n'), .tag = std::string(40, 't')}));
    for (const std::uint64_t child : {9U, 4U, 6U})
        REQUIRE(directory.Set(Entity{child}, {.parent = Entity{1}}));
    REQUIRE(directory.Set(Entity{1}, *directory.Find(Entity{1})));
    REQUIRE(directory.Set(Entity{9}, {.parent = Entity{1}, .name = "renamed"}));
    CHECK(directory.Find(Entity{1})->name == std::string(40, 'n'));
    CHECK(directory.Find(Entity{1})->tag == std::string(40, 't'));
    CHECK(ChildrenOf(directory, Entity{1}) == std::vector{Entity{9}, Entity{4}, Entity{6}});

    REQUIRE(directory.Set(Entity{9}, {.parent = Entity{4}}));
    CHECK(ChildrenOf(directory, Entity{1}) == std::vector{Entity{4}, Entity{6}});
    REQUIRE(directory.Remove(Entity{4}));
    CHECK(!directory.Find(Entity{9}));
    CHECK(ChildrenOf(directory, Entity{1}) == std::vector{Entity{6}});
    int objects = 0;
    directory.ForEachObject([&](Entity) { ++objects; });
    CHECK(objects == 2);
}

TEST_CASE("The directory refuses cycles, unknown handles and endless depth", "[core]") {
    ObjectDirectory directory;
    REQUIRE(directory.Set(Entity{0}, {}));
    for (std::uint64_t depth = 1; depth < Limits::MaxHierarchyDepth; ++depth) {
        REQUIRE(directory.Set(Entity{depth}, {.parent = Entity{depth - 1}}));
    }
    CHECK(directory.Set(Entity{999}, {.parent = Entity{255}}).error == Error::BadParent);
    CHECK(directory.Set(Entity{999}, {.parent = Entity{998}}).error == Error::BadParent);
    CHECK(directory.Set(Entity{0}, {.parent = Entity{0}}).error == Error::BadParent);
    CHECK(directory.Set(Entity{0}, {.parent = Entity{5}}).error == Error::BadParent);
    CHECK(directory.Set({}, {}).error == Error::BadHandle);
    CHECK(directory.Remove(Entity{999}).error == Error::BadHandle);
    CHECK(ChildrenOf(directory, Entity{999}).empty());
    CHECK(!directory.Find(Entity{0})->parent);
}

}  // namespace fishmmo::test::core
