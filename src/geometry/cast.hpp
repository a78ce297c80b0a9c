// Exact casts between convex shapes. Each returns whether `mover` touches `target` within the
// travel, and gives the same `touch` for any length that reaches it.
#pragma once

#include "geometry/cast_ball.hpp"

namespace fishmmo::detail {

bool CastCapsule(const Round& mover, const Travel& travel, const Round& target, Touch& touch);
inline bool Cast(const Round& mover, const Travel& travel, const Round& target, Touch& touch) {
    return mover.IsBall() ? CastBall(mover, travel, target, touch)
                          : CastCapsule(mover, travel, target, touch);
}
bool Cast(const Round& mover, const Travel& travel, const Cuboid& target, Touch& touch);
bool Cast(const Cuboid& mover, const Travel& travel, const Round& target, Touch& touch);
bool Cast(const Cuboid& mover, const Travel& travel, const Cuboid& target, Touch& touch);

/// Turns the result of casting the target backwards at the mover into the result asked for.
inline void Reverse(const Travel& travel, Touch& touch) {
    touch.point = touch.point + travel.direction * touch.distance;
    touch.normal = -touch.normal;
}

}  // namespace fishmmo::detail
