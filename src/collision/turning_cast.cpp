#include "collision/turning_cast.hpp"

#include "collision/time_search.hpp"

namespace fishmmo::detail {
namespace {

// `visitTarget(time, visitor)` calls the visitor with the target as it then stands.
template <class VisitTarget>
bool CastTurningAt(const TurningMover& mover, const VisitTarget& visitTarget,
                   const SpeedBound& targetBound, double latest, CastResult& result) {
    const auto separationAt = [&](double time) {
        return mover.shape.VisitAt(time, [&](const auto& first) {
            return visitTarget(time,
                               [&](const auto& second) { return SeparationOf(first, second); });
        });
    };
    const std::optional<TimedSeparation> contact =
        FindFirstContact(separationAt, mover.shape.Bound() + targetBound, latest);
    if (!contact) return false;
    result = {contact->time, contact->point, contact->normal};
    if (contact->time == 0) {
        result.point = visitTarget(
            0, [&](const auto& target) { return ClosestIn(target, mover.bounds.start); });
    }
    return true;
}

}  // namespace

TurningMover::TurningMover(const Convex& local, const RigidMotion& motion)
    : shape(local, {motion}) {
    const Aabb<Vector> extent = AabbOf(local);
    localCenter = (extent.low + extent.high) * 0.5;
    bounds.start = CenterAt(0);
    bounds.path = CenterAt(1) - bounds.start;
    // A point leaves its chord by at most an eighth of its acceleration.
    bounds.radius = BoundingRadius(localCenter, local) + shape.Bound().acceleration / 8;
}

Aabb<Vector> TurningMover::AabbOfPath() const {
    const auto boxAt = [this](double time) {
        return shape.VisitAt(time, [](const auto& placed) { return AabbOf(placed); });
    };
    const double margin =
        shape.Bound().acceleration / 8 + Tolerance::TurningGap + Tolerance::BoundsPadding;
    return Grown(Union(boxAt(0), boxAt(1)), Splat(margin));
}

bool CastTurning(const TurningMover& mover, const MovingPiece& target, double latest,
                 CastResult& result) {
    const auto visitTarget = [&](double time, const auto& visitor) {
        return target.VisitAt(time, visitor);
    };
    return CastTurningAt(mover, visitTarget, target.Bound(), latest, result);
}

bool CastTurning(const TurningMover& mover, const ConvexPiece& target, double latest,
                 CastResult& result) {
    const auto visitTarget = [&](double /*time*/, const auto& visitor) {
        return Visit(target, visitor);
    };
    return CastTurningAt(mover, visitTarget, {}, latest, result);
}

}  // namespace fishmmo::detail
