// Casts of a shape that turns as it moves, at any geometry.
#include <tuple>

#include "scene/geometry.hpp"

namespace fishmmo::detail {
namespace {

// `castAt(triangle, latest, result)` gets each triangle that `bounds` touches, so the others cost
// no search in time. `bounds` and the triangles are in the frame that holds the surface.
template <class Surface, class CastAt>
bool CastTurningAtTriangles(const TurningMover& mover, const PreparedQuery& bounds,
                            const Surface& surface, const CastAt& castAt, CastResult& result) {
    const PreparedQuery local = InMeshFrame(bounds, surface.frame);
    std::tuple best(Huge, Huge, NoLeaf);
    const auto visit = [&](std::uint32_t number, const Triangle& triangle) {
        CastResult found;
        if (!Collide(local, UnlimitedReach, triangle, found) ||
            !castAt(Transformed(triangle, surface.frame), std::get<0>(best), found))
            return UnlimitedReach;
        const std::tuple rank(found.distance, Length(found.point - mover.bounds.start), number);
        if (rank < best) {
            best = rank;
            result = found;
            NameTriangle(*surface.data, number, result);
        }
        return UnlimitedReach;
    };
    WalkTriangles(surface, local, UnlimitedReach, visit);
    return std::get<2>(best) != NoLeaf;
}

template <class Kind>
bool CastAtStill(const TurningMover& mover, const PreparedQuery& bounds, const Kind& target,
                 CastResult& result) {
    if constexpr (IsConvexPiece<Kind>) {
        return Collide(bounds, UnlimitedReach, target, result) &&
               CastTurning(mover, target, 1, result);
    } else {
        const Aabb<Vector> path = mover.AabbOfPath();
        const auto castAt = [&](const Triangle& triangle, double latest, CastResult& found) {
            return !AreApart(path, AabbOf(triangle)) && CastTurning(mover, triangle, latest, found);
        };
        return CastTurningAtTriangles(mover, bounds, target, castAt, result);
    }
}

template <class Kind>
bool CastAtMoving(const TurningMover& mover, const Kind& target, const PartMotion& motion,
                  CastResult& result) {
    if constexpr (IsConvexPiece<Kind>) {
        return CastTurning(mover, MovingPiece(target, motion), 1, result);
    } else {
        // The triangles are chosen at the middle scale, with room for as far as they grow from it.
        const double scale = motion.ScaleAt(0.5);
        SweptSphere seen = motion.SeenFromWithin(mover.bounds);
        seen.radius += motion.Growth() / 2 * BoundingRadius({}, target);
        const auto castAt = [&](const Triangle& triangle, double latest, CastResult& found) {
            return CastTurning(mover, MovingPiece(Scaled(triangle, 1 / scale), motion), latest,
                               found);
        };
        return CastTurningAtTriangles(mover, PreparedQuery(BoundingCastOf(seen, {})),
                                      Scaled(target, scale), castAt, result);
    }
}

}  // namespace

ShapeCastQuery BoundingCastOf(const SweptSphere& bounds, SceneFilter filter) {
    const double length = Length(bounds.path);
    const double padding =
        Tolerance::BoundsPadding +
        Tolerance::BoundsPaddingRatio * (Largest(Abs(bounds.start)) + length + bounds.radius);
    return {Sphere{Narrow(bounds.radius + padding)},
            {Narrow(bounds.start)},
            Narrow(Normalized(bounds.path, {0, 0, 1})),
            Narrow(length),
            filter};
}

bool CastTurning(const TurningMover& mover, const PreparedQuery& bounds, const Geometry& target,
                 CastResult& result) {
    return Visit(target,
                 [&](const auto& kind) { return CastAtStill(mover, bounds, kind, result); });
}

bool CastTurning(const TurningMover& mover, const Geometry& target, const PartMotion& motion,
                 CastResult& result) {
    return Visit(target,
                 [&](const auto& kind) { return CastAtMoving(mover, kind, motion, result); });
}

}  // namespace fishmmo::detail
