#include <array>
#include <cstdint>
#include <vector>

#include "recipes.hpp"

using namespace fishmmo;

bool recipes::Projectiles() {
    // One runner crosses the line of fire between two ticks. Two more stand in it.
    const ReferenceScene level;
    HitboxHistory history;
    const Rig rig({{.shape = Sphere{0.2F}}});
    for (Tick tick = 100; tick <= 106; ++tick) {
        const float runner = 2 * (static_cast<float>(tick) - 101.5F);
        const std::array bodies{BodyState{Character(2), &rig, {{runner, 0, 3}}},
                                BodyState{Character(3), &rig, {{0, 0, 7.5F}}},
                                BodyState{Character(4), &rig, {{0, 0, 10}}}};
        if (!history.Record(tick, bodies)) return false;
    }
    const RewoundScene seen(level, history, RewindTarget{100, 100});
    const Pose muzzle;

    // [recipe]
    Projectile arrow({.shape = Sphere{0.1F}, .pierce = 1, .targetsMove = true});
    const auto path = [&muzzle](std::uint32_t step) {  // 2 m a tick.
        return ToWorld(muzzle, {0, 0, 2.0F * static_cast<float>(step)});
    };
    arrow.Launch(seen, muzzle.position);

    // Call this now, and then once a tick while arrow.IsFlying().
    std::vector<ProjectileHit> hits;
    arrow.CatchUp(seen, path, hits);
    // [/recipe]

    return hits.size() == 2 && hits[0].step == 2 && hits[1].identity.networkId == NetworkId{3} &&
           !arrow.IsFlying() && IsNear(arrow.Position().z, 7.2F);
}
