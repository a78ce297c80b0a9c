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

    /// Holds all that it may touch. Across the plane of a swing, it is much tighter than `bounds`.
    [[nodiscard]] Aabb<Vector> AabbOfPath() const;

    MovingShape<Convex> shape;
    Vector localCenter;
    SweptSphere bounds;
};

/// At time 0, the result's point is that of the target closest to the mover's centre. They need not
/// find a contact after `latest`. One that they do find is the same for any `latest`.
bool CastTurning(const TurningMover& mover, const MovingPiece& target, double latest,
                 CastResult& result);
bool CastTurning(const TurningMover& mover, const ConvexPiece& target, double latest,
                 CastResult& result);

}  // namespace fishmmo::detail
