#include <cstdint>
#include <vector>

#include "support/world.hpp"

namespace fishmmo::test::sight_lines {

TEST_CASE("A blast on a floor, wall or ceiling sees a body that lies flush with it", "[query]") {
    const int axis = GENERATE(0, 1, 2);
    const float side = GENERATE(1.0F, -1.0F);
    const float height = GENERATE(0.0F, 100.0F);
    glm::vec3 outward(0);
    glm::vec3 along(0);
    outward[axis] = side;
    along[(axis + 1) % 3] = 1;
    const glm::vec3 center = outward * height;

    World world;
    world.Add({.identity = Prop(1),
               .shape = Box{glm::vec3(8)},
               .pose = {center - 8.0F * outward},
               .layer = 1});
    const Rig rig({{.shape = Box{glm::vec3(0.5F)}}});
    const glm::vec3 flush = center + 0.5F * outward;
    world.Record(1, {{Character(1), &rig, {flush + 3.0F * along}},
                     {Character(2), &rig, {flush - 3.0F * along}},
                     {Character(3), &rig, {center - 2.0F * outward}}});
    world.Add({.identity = Prop(2),
               .shape = Box{glm::vec3(0.25F)},
               .pose = {center - along},
               .layer = 1});

    const QueryOptions options{.charactersOnly = true, .blockers = LayerMask::Of(1)};
    const RewoundScene view = world.Present();
    CHECK(IdsOf(Blast(view, center, 5, options)) == std::vector{1});
    CHECK(Blast(view, center - 0.01F * outward, 5, options).empty());
    const Explanation why = Explain(view, BlastCast{center, 5, options}, Character(2));
    CHECK(why.verdict == Verdict::Blocked);
    CHECK(why.obstacle.value().identity == Prop(2));
}

TEST_CASE("A blast on a floor sees along it, and not under a wall that stands on it", "[query]") {
    const bool isMesh = GENERATE(false, true);
    const float height = GENERATE(0.0F, 10.0F, 100.0F);
    const float gap = GENERATE(-0.02F, 0.0F, 1.0e-5F, 0.001F, 0.005F, 0.02F);
    const TriangleMesh ground(std::vector<glm::vec3>{{-50, 0, -50}, {50, 0, -50}, {0, 0, 50}},
                              std::vector<std::uint32_t>{0, 1, 2});
    const glm::vec3 center{0, height, 0};
    World world;
    world.Add({.identity = Prop(1),
               .shape = Box{{50, 1, 50}, {0, -1, 0}},
               .mesh = isMesh ? &ground : nullptr,
               .pose = {center}});
    world.Add({.identity = Prop(2), .shape = Box{{0.5F, 2, 20}, {2, 2, 0}}, .pose = {center}});
    const Rig rig({{.shape = Box{{0.3F, 0.9F, 0.3F}, {0, 0.9F, 0}}}});
    world.Record(1, {{Character(1), &rig, {{-4, height + gap, 0}}},
                     {Character(2), &rig, {{4, height + gap, 0}}}});
    const QueryOptions options{.charactersOnly = true, .blockers = LayerMask::All()};
    CHECK(IdsOf(Blast(world.Present(), center, 5, options)) == std::vector{1});
}

}  // namespace fishmmo::test::sight_lines
