// Finds the corners and triangles of the convex hull of grid points.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "collision/hull_grid.hpp"

namespace fishmmo::detail {

struct HullTriangle {
    std::array<std::uint32_t, 3> corners{};  ///< Indices of points.
    GridPlane plane{};                       ///< Its normal points outward.
};

struct HullSurface {
    std::vector<std::uint32_t> corners;  ///< Indices of points, ascending.
    /// Closed, or empty for a segment or a point. A polygon is the base of a pyramid, whose apex
    /// has the index after the last point's and is not among `corners`.
    std::vector<HullTriangle> triangles;
};

/// The points must be sorted and distinct, and at least one. Nothing if there would be more corners
/// than `Limits::MaxConvexHullVertices`.
std::optional<HullSurface> FindHullSurface(std::span<const GridVector> points);

}  // namespace fishmmo::detail
