#include <array>
#include <vector>

#include "recipes.hpp"

using namespace fishmmo;

bool recipes::MovingWorld() {
    const ReferenceScene level;
    HitboxHistory history;
    const Rig platform({{.shape = Box{{5, 0.1F, 5}, {0, -0.1F, 0}}}});
    const Rig rider({{.shape = Sphere{0.15F, {0, 1.6F, 0}}}});
    const Rig buckler({{.shape = Box{{0.3F, 0.3F, 0.02F}}}});
    const NetworkId lift{1};
    const NetworkId shooter{2};
    const NetworkId shield{4};
    const RewindTarget drawn{28, 28};
    const Pose eye{{0, 3.6F, 0}};
    std::vector<Hit> hits;

    // [recipe]
    // A lift, two riders and a shield rise 5 cm a tick. All are recorded alike.
    for (Tick tick = 28; tick <= 40; ++tick) {
        const float floor = 0.05F * static_cast<float>(tick);
        const std::array bodies{BodyState{Mover(1), &platform, {{0, floor, 0}}},
                                BodyState{Character(2), &rider, {{0, floor, 0}}},
                                BodyState{Character(3), &rider, {{0, floor, 3}}},
                                BodyState{Mover(4), &buckler, {{-0.5F, floor + 1, 0.5F}}}};
        if (!history.Record(tick, bodies)) return false;
    }

    // The shooter's shield stays in the present with it.
    const std::array carried{LiveBody(shield)};
    const RewoundScene seen(level, history, drawn, shooter, {.keepLive = carried});

    // From where the eye is now, a level shot would pass 0.6 m over the other rider's head.
    const Pose muzzle = seen.CarryBack(lift, eye);
    LagCompensatedQuery::RaycastNearest(seen, muzzle.position, Forward(muzzle), 100, {}, hits);
    // [/recipe]

    return hits.size() == 1 && IsNear(hits[0].distance, 2.85F) &&
           IsNear(seen.Find(shield).value_or(Target{}).pose.position.y, 3);
}
