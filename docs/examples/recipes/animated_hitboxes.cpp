#include <array>
#include <vector>

#include "recipes.hpp"

using namespace fishmmo;

bool recipes::AnimatedHitboxes() {
    const ReferenceScene level;
    HitboxHistory history;
    std::vector<Hit> shot;
    std::vector<Hit> blast;

    // [recipe]
    const Hitbox torso{.shape = Capsule{{0, 0.3F, 0}, {0, 1.1F, 0}, 0.3F}};
    const Hitbox head{.shape = Sphere{0.15F}, .offset = {{0, 1.65F, 0}}};
    const Hitbox hull{.shape = Capsule{{0, 0.6F, 0}, {0, 1.3F, 0}, 0.6F}};
    const Rig standing({torso, head}, hull);
    const Rig crouching({{.shape = Sphere{0.45F, {0, 0.45F, 0}}}});

    // The soldier stands on tick 1, leans its head 0.4 m aside on tick 2, and crouches on tick 3.
    const std::array upright{Pose{}, Pose{{0, 1.65F, 0}}};
    const std::array leaning{Pose{}, Pose{{0.4F, 1.65F, 0}}};
    BodyState soldier{.identity = Character(7), .rig = &standing, .pose = {{0, 0, 10}}};
    soldier.bones = upright;
    if (!history.Record(1, {&soldier, 1})) return false;
    soldier.bones = leaning;
    if (!history.Record(2, {&soldier, 1})) return false;
    soldier.rig = &crouching;
    soldier.bones = {};
    if (!history.Record(3, {&soldier, 1})) return false;

    // Halfway from tick 1 to tick 2 the head is 0.2 m aside, and this shot hits it: part 1.
    const RewindTarget halfway{1, 2, 0x8000};
    const RewoundScene seen(level, history, halfway);
    LagCompensatedQuery::RaycastNearest(seen, {0.2F, 1.65F, 0}, Ahead, 100, {}, shot);

    // A blast tests the one hull and skips the bones.
    const RewoundScene coarse(level, history, halfway, {}, {.useHulls = true});
    LagCompensatedQuery::OverlapSphereNearest(coarse, {0, 1, 8}, 3, {}, blast);
    // [/recipe]

    return shot.size() == 1 && shot[0].identity.part == 1 && IsNear(shot[0].distance, 9.85F) &&
           blast.size() == 1 && blast[0].identity.part == HullPart;
}
