// A list changes how it is kept as it grows, and no answer may show where.
#include <algorithm>
#include <numeric>
#include <vector>

#include "support/random.hpp"
#include "support/world.hpp"

namespace fishmmo::test::long_lists {

TEST_CASE("Any cap keeps the nearest bodies, once each, whatever order they arrive in", "[query]") {
    constexpr int Bodies = 400;
    constexpr int Hitboxes = 3;
    std::vector<int> colliders(std::size_t{Bodies} * Hitboxes);
    std::iota(colliders.begin(), colliders.end(), 0);
    Random(7).Shuffle(colliders);
    // Each body has a hitbox in each third of the line, so its repeats come long after it.
    World world;
    for (const int number : colliders) {
        Identity identity = Character(number % Bodies);
        identity.part = static_cast<std::uint32_t>(number / Bodies);
        world.Add({.identity = identity,
                   .shape = Sphere{0.5F},
                   .pose = {{0, 0, 1 + 0.05F * static_cast<float>(number)}}});
    }

    const int listed = static_cast<int>(detail::ShortList);
    const int cap =
        GENERATE_COPY(0, 5, listed - 1, listed, listed + 1, listed + 2, 300, Bodies + 1);
    const bool secondOnly = GENERATE(false, true);
    QueryOptions options{.maxHits = cap};
    if (secondOnly) options.filter = [](const Hit& hit) { return hit.identity.part > 0; };
    std::vector<int> expected(TargetOrdering::CappedCount(Bodies, cap));
    std::iota(expected.begin(), expected.end(), 0);

    const RewoundScene view = world.Present();
    for (const auto& hits :
         {Shoot(view, {0, 0, 0}, Ahead, options), Blast(view, {0, 0, 0}, 70, options)}) {
        CHECK(IdsOf(hits) == expected);
        CHECK(std::all_of(hits.begin(), hits.end(), [&](const Hit& hit) {
            return hit.identity.part == (secondOnly ? 1U : 0U);
        }));
    }
}

}  // namespace fishmmo::test::long_lists
