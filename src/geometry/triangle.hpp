#pragma once

#include "geometry/touch.hpp"

namespace fishmmo::detail {

/// Two-sided. It may have no area.
struct Triangle {
    Vector a;
    Vector b;
    Vector c;
};

Vector ClosestIn(const Triangle& triangle, const Vector& point);

/// As the casts between convex shapes. A ray never passes between triangles that share an edge.
bool Cast(const Round& mover, const Travel& travel, const Triangle& target, Touch& touch);
bool Cast(const Cuboid& mover, const Travel& travel, const Triangle& target, Touch& touch);

}  // namespace fishmmo::detail
