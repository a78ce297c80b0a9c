// Casts that involve a box, each worked in the frame of that box.
#include "geometry/cast.hpp"

namespace fishmmo::detail {
namespace {

// Where a point enters the box `half`, and through which face.
bool EnterBox(const Vector& point, const Travel& travel, const Vector& half, Touch& touch) {
    const auto slab = [](double position, double speed, double size, double& exit) {
        // A still coordinate moves so slowly that it leaves the slab only beyond any length.
        const double pace = 1 / Max(Abs(speed), 1.0e-100);
        const double ahead = position * std::copysign(1.0, -(speed + 0.0));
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

// Three candidate axes, by what each needs: one component for each.
struct AxisTriple {
    Vector position;  // Of the mover's centre.
    Vector speed;
    Vector reach;  // Of the two boxes together.
};

template <class AxisAt>
bool OverlapOn(OverlapInterval& interval, const AxisTriple& axes, AxisAt axisAt) {
    const Vector low = -axes.reach - axes.position;
    const Vector high = axes.reach - axes.position;
    return interval.Narrow(axisAt(0), axes.speed.x, low.x, high.x) &&
           interval.Narrow(axisAt(1), axes.speed.y, low.y, high.y) &&
           interval.Narrow(axisAt(2), axes.speed.z, low.z, high.z);
}

bool OverlapOnAllAxes(const Cuboid& mover, const Vector& half, const Vector& direction,
                      OverlapInterval& interval) {
    const Vector& center = mover.frame.origin;
    const Basis& turned = mover.frame.basis;
    const Vector targetReach{Dot(Abs(turned.x), half), Dot(Abs(turned.y), half),
                             Dot(Abs(turned.z), half)};
    // The axes that cross `edge` with each of the target's: along the i-th, v measures (edge x
    // v)[i].
    const auto overlapAcross = [&](const Vector& edge, const Vector& second, double secondHalf,
                                   const Vector& third, double thirdHalf) {
        const Vector size = Abs(edge);
        const Vector reach =
            Abs(Cross(edge, second)) * secondHalf + Abs(Cross(edge, third)) * thirdHalf +
            Vector{size.z * half.y + size.y * half.z, size.x * half.z + size.z * half.x,
                   size.y * half.x + size.x * half.y};
        const auto axisAt = [&](int axis) {
            if (axis == 0) return Vector{0, -edge.z, edge.y};
            return axis == 1 ? Vector{edge.z, 0, -edge.x} : Vector{-edge.y, edge.x, 0};
        };
        return OverlapOn(interval, {Cross(edge, center), Cross(edge, direction), reach}, axisAt);
    };
    return OverlapOn(interval, {center, direction, half + turned.Reach(mover.half)}, UnitAxis) &&
           OverlapOn(interval,
                     {turned.ToLocal(center), turned.ToLocal(direction), mover.half + targetReach},
                     [&](int axis) { return turned[axis]; }) &&
           overlapAcross(turned.x, turned.y, mover.half.y, turned.z, mover.half.z) &&
           overlapAcross(turned.y, turned.z, mover.half.z, turned.x, mover.half.x) &&
           overlapAcross(turned.z, turned.x, mover.half.x, turned.y, mover.half.y);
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
    if (!OverlapOnAllAxes(local, target.half, direction, interval)) return false;
    touch.distance = interval.Entry();
    if (touch.distance == 0) return true;
    local.frame.origin = local.frame.origin + direction * touch.distance;
    touch.normal = interval.Normal();
    touch.point = ContactPoint(local, target.half, touch.normal);
    ToWorld(frame, touch);
    return true;
}

}  // namespace fishmmo::detail
