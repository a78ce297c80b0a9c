// The first contact with a surface of many triangles. A `Surface` is a `Placed` kind that has:
//
//   WalkTriangles(surface, local, earlyOut, visit)
//       Calls `visit(number, triangle)`, which returns the new early-out distance in metres, for
//       each triangle that the query `local` may touch. Both are in the surface's frame, in metres.
//   NameTriangle(*surface.data, number, result)
//       Sets the result's triangle and material.
//
// Ties go to the point nearest the query's centre and then to the lowest number, so the order in
// which triangles are offered cannot change a result.
#pragma once

#include <tuple>

#include "bvh/tree.hpp"
#include "collision/ray_shear.hpp"
#include "scene/narrow_phase.hpp"

namespace fishmmo::detail {

/// The query as a mesh at `frame` sees it, with no filter.
FISHMMO_FLATTEN inline PreparedQuery InMeshFrame(const PreparedQuery& query, const Frame& frame) {
    return {query, frame.Inverse()};
}

/// As `Collide` for a convex shape.
template <class Surface>
bool CollideTriangles(const PreparedQuery& query, float earlyOut, const Surface& surface,
                      CastResult& result) {
    const PreparedQuery local = InMeshFrame(query, surface.frame);
    std::tuple best(Huge, Huge, NoLeaf);
    if (query.isOverlap) earlyOut = UnlimitedReach;
    const auto test = [&](std::uint32_t number, const Triangle& triangle) FISHMMO_OUT_OF_LINE {
        CastResult candidate;
        if (!Collide(local, earlyOut, triangle, candidate)) return earlyOut;
        const double fromCenter = Length(candidate.point - local.center);
        const std::tuple rank(candidate.distance, fromCenter, number);
        if (rank < best) {
            best = rank;
            result = candidate;
            earlyOut = static_cast<float>((local.isOverlap ? fromCenter : result.distance) *
                                              Tolerance::CullingFactor +
                                          Tolerance::BoundsPadding);
        }
        return earlyOut;
    };
    // A ray misses most of the triangles that it is offered, and is sheared once for them all.
    const auto* round = std::get_if<CapsuleShape>(&local.shape);
    const bool isRay = round != nullptr && IsRayCast(*round, local.travel);
    const RayShear shear(isRay ? round->start : Vector{}, local.travel.direction);
    WalkTriangles(surface, local, earlyOut, [&](std::uint32_t number, const Triangle& triangle) {
        if (!isRay || !AreOutside(CornerWeights(shear.Project(triangle))))
            return test(number, triangle);
        FISHMMO_COUNT(shapesTested);
        return earlyOut;
    });
    if (std::get<2>(best) == NoLeaf) return false;
    NameTriangle(*surface.data, std::get<2>(best), result);
    result.point = surface.frame.ToWorld(result.point);
    result.normal = surface.frame.basis.ToWorld(result.normal);
    return true;
}

}  // namespace fishmmo::detail
