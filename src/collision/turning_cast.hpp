// The first contact of two shapes that move and turn. The `distance` of a result is its time.
#pragma once

#include "collision/moving_shape.hpp"

namespace fishmmo::detail {

/// The shape that is cast.
struct TurningMover {
    TurningMover(const Convex& local, const RigidMotion& motion);

    [[nodiscard]] Vector CenterAt(double time) const {
        return shape.Body().At(time).ToWorld(localCenter);
    }

    /// False if it certainly stays clear of that box.
    [[nodiscard]] bool MayTouch(const Aabb<Vector>& box) const {
        return Largest(Max(box.low - path.high, path.low - box.high)) <= 0;
    }

    MovingShape<Convex> shape;
    Vector localCenter;
    SweptSphere bounds;
    Aabb<Vector> path;  ///< Much tighter than `bounds` across the plane of a swing.
};

/// At time 0, the result's point is that of the target closest to the mover's centre. They need not
/// find a contact after `latest`. One that they do find is the same for any `latest`.
bool CastTurning(const TurningMover& mover, const MovingPiece& target, double latest,
                 CastResult& result);
bool CastTurning(const TurningMover& mover, const ConvexPiece& target, double latest,
                 CastResult& result);

}  // namespace fishmmo::detail
