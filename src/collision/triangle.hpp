#pragma once

#include "collision/cast_result.hpp"

namespace fishmmo::detail {

/// Two-sided. It may have no area.
struct Triangle {
    Vector a;
    Vector b;
    Vector c;
};

inline Triangle Transformed(const Triangle& triangle, const Frame& frame) {
    return {frame.ToWorld(triangle.a), frame.ToWorld(triangle.b), frame.ToWorld(triangle.c)};
}
inline Triangle Scaled(const Triangle& triangle, double scale) {
    return {triangle.a * scale, triangle.b * scale, triangle.c * scale};
}
inline Aabb<Vector> AabbOf(const Triangle& triangle) {
    const auto& [a, b, c] = triangle;
    return {Min(Min(a, b), c), Max(Max(a, b), c)};
}
inline double BoundingRadius(const Vector& center, const Triangle& triangle) {
    return std::sqrt(
        Largest({LengthSquared(triangle.a - center), LengthSquared(triangle.b - center),
                 LengthSquared(triangle.c - center)}));
}

Vector ClosestIn(const Triangle& triangle, const Vector& point);

/// A ray never passes between triangles that share an edge.
bool CastCapsuleVsTriangle(const CapsuleShape& mover, const Travel& travel, const Triangle& target,
                           CastResult& result);
bool CastBoxVsTriangle(const OrientedBox& mover, const Travel& travel, const Triangle& target,
                       CastResult& result);

/// Where a line passes through a surface. The distance is negative behind the line's origin.
struct LineCrossing : CastResult {
    bool isExit = false;
};

/// Whether the line passes through the triangle, whose front is the side of Cross(b - a, c - a). A
/// line through an edge or a corner is taken to pass just beside it, the same way for every
/// triangle, so it enters a closed mesh exactly as often as it leaves.
bool CrossTriangle(const Vector& origin, const Vector& direction, const Triangle& triangle,
                   LineCrossing& crossing);

}  // namespace fishmmo::detail
