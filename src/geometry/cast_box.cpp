// Casts that involve a box, each worked in the frame of that box.
#include "geometry/cast.hpp"

namespace fishmmo::detail {
namespace {

// Where a point enters the box `half`, and through which face.
bool EnterBox(const Vector& point, const Travel& travel, const Vector& half, Touch& touch) {
    const auto slab = [](double position, double speed, double size, double& exit) {
        // A still coordinate moves so slowly that it leaves the slab only beyond any length.
        const double pace = 1 / Max(Abs(speed), 1.0e-100);
        const double ahead = speed < 0 ? position : -position;
        exit = Min(exit, (ahead + size + 1.0e-50) * pace);
        return (ahead - size) * pace;
    };
    const Vector& direction = travel.direction;
    double exit = travel.length;
    const Vector entry{slab(point.x, direction.x, half.x, exit),
                       slab(point.y, direction.y, half.y, exit),
                       slab(point.z, direction.z, half.z, exit)};
    const double last = Largest(entry);
    touch.distance = Max(last, 0);
    if (touch.distance > exit) return false;
    const int face = entry.x == last ? 0 : 1 + static_cast<int>(entry.y != last);
    touch.normal = UnitAxis(face) * (direction[face] < 0 ? 1.0 : -1.0);
    return true;
}

void ToWorld(const Frame& frame, Touch& touch) {
    touch.point = frame.ToWorld(touch.point);
    touch.normal = frame.basis.ToWorld(touch.normal);
}

bool OverlapOnAllAxes(const Cuboid& mover, const Vector& half, OverlapInterval& interval) {
    const Basis& turned = mover.frame.basis;
    const auto overlapOn = [&](const Vector& axis) {
        const double reach = Dot(Abs(axis), half) + Dot(Abs(turned.ToLocal(axis)), mover.half);
        const double position = Dot(axis, mover.frame.origin);
        return interval.Narrow(axis, -reach - position, reach - position);
    };
    for (int axis = 0; axis < 3; ++axis) {
        if (!overlapOn(UnitAxis(axis)) || !overlapOn(turned[axis])) return false;
    }
    for (int edges = 0; edges < 9; ++edges) {
        const Vector axis = Cross(UnitAxis(edges / 3), turned[edges % 3]);
        if (OverlapInterval::IsAxis(axis) && !overlapOn(axis)) return false;
    }
    return true;
}

FISHMMO_OUT_OF_LINE Vector ContactPoint(const Cuboid& mover, const Vector& half,
                                        const Vector& normal) {
    ContactSearch search;
    const auto moverEdge = [&](const Vector& start, const Vector& axis) {
        const ClosestPair pair = ClosestBetweenSegmentAndBox(start, axis, half);
        return search.Offer(pair, pair.onSecond);
    };
    const auto targetEdge = [&](const Vector& start, const Vector& axis) {
        const ClosestPair pair = ClosestBetweenSegmentAndBox(
            mover.frame.ToLocal(start), mover.frame.basis.ToLocal(axis), mover.half);
        return search.Offer(pair, mover.frame.ToWorld(pair.onFirst));
    };
    if (!AnyLeadingEdge(mover, -normal, moverEdge)) AnyLeadingEdge({{}, half}, normal, targetEdge);
    return search.Point();
}

}  // namespace

FISHMMO_FLATTEN bool Cast(const Round& mover, const Travel& travel, const Cuboid& target,
                          Touch& touch) {
    const Vector start = target.frame.ToLocal(mover.start);
    const Travel local{target.frame.basis.ToLocal(travel.direction), travel.length};
    if (mover.radius == 0 && mover.IsBall()) {
        if (!EnterBox(start, local, target.half, touch)) return false;
        touch.point = start + local.direction * touch.distance;
    } else {
        // No contact comes before the bounding boxes meet, and on a face that is the contact.
        const Vector axis = target.frame.basis.ToLocal(mover.axis);
        const Vector grown = target.half + Abs(axis) * 0.5 + Splat(mover.radius);
        if (!EnterBox(start + axis * 0.5, local, grown, touch)) return false;
        const auto closestAt = [&](double distance) {
            return ClosestBetweenSegmentAndBox(start + local.direction * distance, axis,
                                               target.half);
        };
        if (!Advance(closestAt, mover.radius, 0, local, touch)) return false;
    }
    ToWorld(target.frame, touch);
    return true;
}

FISHMMO_FLATTEN bool Cast(const Cuboid& mover, const Travel& travel, const Round& target,
                          Touch& touch) {
    if (!Cast(target, {-travel.direction, travel.length}, mover, touch)) return false;
    Reverse(travel, touch);
    return true;
}

FISHMMO_FLATTEN bool Cast(const Cuboid& mover, const Travel& travel, const Cuboid& target,
                          Touch& touch) {
    const Frame& frame = target.frame;
    Cuboid local{{frame.ToLocal(mover.frame.origin), frame.basis.ToLocal(mover.frame.basis)},
                 mover.half};
    const Vector direction = frame.basis.ToLocal(travel.direction);
    OverlapInterval interval({direction, travel.length});
    if (!OverlapOnAllAxes(local, target.half, interval)) return false;
    touch.distance = interval.Entry();
    if (touch.distance == 0) return true;
    local.frame.origin = local.frame.origin + direction * touch.distance;
    touch.normal = interval.Normal();
    touch.point = ContactPoint(local, target.half, touch.normal);
    ToWorld(frame, touch);
    return true;
}

}  // namespace fishmmo::detail
