// Starts with one two-sided triangle. While some face has points above it, the highest of them
// replaces all the faces that it lies above. That point is the highest of all the points, and the
// first in their order among those that tie, so it is a corner of the final hull. So no corner is
// ever removed, and the work is at most three passes over the points for each.
#include "collision/hull_surface.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

#include <fishmmo/core/limits.hpp>
#include <fishmmo/detail/core/assert.hpp>

namespace fishmmo::detail {
namespace {

class SurfaceBuilder {
public:
    explicit SurfaceBuilder(std::span<const GridVector> points)
        : points_(points), last_(static_cast<std::uint32_t>(points.size() - 1)) {}

    std::optional<HullSurface> Build() {
        surface_.corners = {0};
        if (last_ > 0) surface_.corners.push_back(last_);
        if (const std::optional<std::uint32_t> third = FindThirdCorner()) Start(*third);
        std::vector<HullTriangle>& triangles = surface_.triangles;
        // The triangles before `settled` have no point above them, so none of them is replaced.
        for (std::size_t settled = 0; settled < triangles.size();) {
            const std::optional<std::uint32_t> corner = HighestAbove(triangles[settled].plane);
            if (!corner) {
                ++settled;
                continue;
            }
            if (surface_.corners.size() == Limits::MaxConvexHullVertices) return std::nullopt;
            surface_.corners.push_back(*corner);
            GrowTo(*corner);
        }
        std::sort(surface_.corners.begin(), surface_.corners.end());
        return std::move(surface_);
    }

private:
    using Edge = std::pair<std::uint32_t, std::uint32_t>;

    static GridVector Nudged(GridVector point, std::size_t axis) {
        point[axis] += point[axis] > 0 ? -1 : 1;
        return point;
    }

    [[nodiscard]] const GridVector& PointAt(std::uint32_t index) const {
        return index <= last_ ? points_[index] : apex_;
    }

    [[nodiscard]] std::optional<std::uint32_t> HighestAbove(const GridPlane& plane) const {
        std::optional<std::uint32_t> highest;
        GridHeight most;
        for (std::uint32_t index = 0; index <= last_; ++index) {
            const GridHeight height = plane.HeightOf(points_[index]);
            if (height <= most) continue;
            most = height;
            highest = index;
        }
        return highest;
    }

    // The first point and the last are corners. This looks on both sides of planes through them.
    [[nodiscard]] std::optional<std::uint32_t> FindThirdCorner() const {
        const GridVector& first = points_.front();
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const GridVector normal = GridNormal(first, points_.back(), Nudged(first, axis));
            for (const GridVector& side : {normal, Between(normal, {})}) {
                if (const std::optional<std::uint32_t> corner = HighestAbove({side, first}))
                    return corner;
            }
        }
        return std::nullopt;
    }

    void Start(std::uint32_t third) {
        surface_.corners.push_back(third);
        AddTriangle(0, last_, third);
        AddTriangle(0, third, last_);
        const GridPlane plane = surface_.triangles.front().plane;
        const auto isInPlane = [&](const GridVector& point) { return plane.Holds(point); };
        if (!std::all_of(points_.begin(), points_.end(), isInPlane)) return;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            if (plane.normal[axis] != 0) apex_ = Nudged(points_.front(), axis);
        }
        GrowTo(last_ + 1);
    }

    void AddTriangle(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        const GridVector normal = GridNormal(PointAt(a), PointAt(b), PointAt(c));
        FISHMMO_ASSERT(normal != GridVector{});
        surface_.triangles.push_back({{a, b, c}, {normal, PointAt(a)}});
    }

    // Removes the triangles below `corner`, and joins it to the rim of the hole.
    void GrowTo(std::uint32_t corner) {
        std::vector<Edge> edges;
        std::size_t kept = 0;
        for (const HullTriangle& triangle : surface_.triangles) {
            const auto [a, b, c] = triangle.corners;
            if (triangle.plane.IsBelow(PointAt(corner))) {
                edges.insert(edges.end(), {{a, b}, {b, c}, {c, a}});
            } else {
                surface_.triangles[kept++] = triangle;
            }
        }
        surface_.triangles.resize(kept);
        std::sort(edges.begin(), edges.end());
        for (const auto& [from, to] : edges) {
            if (!std::binary_search(edges.begin(), edges.end(), Edge{to, from}))
                AddTriangle(from, to, corner);
        }
    }

    std::span<const GridVector> points_;
    std::uint32_t last_;
    GridVector apex_{};
    HullSurface surface_;
};

}  // namespace

std::optional<HullSurface> FindHullSurface(std::span<const GridVector> points) {
    FISHMMO_ASSERT(!points.empty());
    return SurfaceBuilder(points).Build();
}

}  // namespace fishmmo::detail
