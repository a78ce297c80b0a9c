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

}  // namespace fishmmo::test::sight_lines
