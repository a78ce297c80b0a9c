#include "geometry/cast.hpp"

namespace fishmmo::detail {

bool CastCapsule(const Round& mover, const Travel& travel, const Round& target, Touch& touch) {
    if (target.IsBall()) {
        if (!CastBall(target, {-travel.direction, travel.length}, mover, touch)) return false;
        Reverse(travel, touch);
        return true;
    }
    const Vector offset = mover.start - target.start;
    const auto closestAt = [&](double distance) {
        return ClosestBetweenSegments(offset + travel.direction * distance, mover.axis, {},
                                      target.axis);
    };
    touch = {0, {}, -travel.direction};
    if (!Advance(closestAt, mover.radius, target.radius, travel, touch)) return false;
    touch.point = touch.point + target.start;
    return true;
}

}  // namespace fishmmo::detail
