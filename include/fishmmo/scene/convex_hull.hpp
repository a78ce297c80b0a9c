#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include <fishmmo/core/glm.hpp>
#include <fishmmo/core/status.hpp>

namespace fishmmo {

class ConvexHull;

namespace detail {
struct HullData;
/// Null for an invalid hull.
inline const std::shared_ptr<const HullData>& DataOf(const ConvexHull& hull);
}  // namespace detail

/// The smallest convex solid that holds some points. It is immutable. Copies, colliders and rigs
/// share the data, which lives as long as any of them; it may be built on another thread.
///
/// Equal points give the same hull, bit for bit, on every platform and in any order.
class ConvexHull {
public:
    /// Copies what it needs of the points (metres). They may repeat or lie inside. Points in one
    /// plane give a polygon, points in one line a segment, and a single point itself; each can be
    /// hit. No corner is dropped or moved by more than a billionth of the hull's size.
    explicit ConvexHull(std::span<const glm::vec3> points);

    /// Why the input was refused, if it was: `EmptyConvexHull`, `BadVertex`, or `OverLimit` for
    /// more than `Limits::MaxConvexHullPoints` points or `Limits::MaxConvexHullVertices` corners.
    /// `ReferenceScene::Add` and `Rig::Validity` return the same. A hull that was moved from gives
    /// `BadHandle`.
    Status Validity() const;

    /// The hull's corners, for drawing or for another engine. The list is empty if the input was
    /// refused, and stays valid while anything shares the hull.
    [[nodiscard]] std::span<const glm::vec3> Vertices() const;
    /// The surface as triangles, each three indices into `Vertices`, and valid for as long. The
    /// cross product of a triangle's first and second sides points outward. A polygon is covered
    /// once. A segment has no triangles, nor has a hull that was refused.
    [[nodiscard]] std::span<const std::uint32_t> Indices() const;
    /// The edges between faces, each two indices into `Vertices`, and valid for as long. A cube has
    /// twelve, a segment one, and a hull that was refused none.
    [[nodiscard]] std::span<const std::uint32_t> Edges() const;

    /// The bytes of memory that the shared data holds.
    [[nodiscard]] std::size_t MemoryUsage() const;

private:
    friend const std::shared_ptr<const detail::HullData>& detail::DataOf(const ConvexHull& hull);
    std::shared_ptr<const detail::HullData> data_;
    Error error_ = Error::None;
};

inline const std::shared_ptr<const detail::HullData>& detail::DataOf(const ConvexHull& hull) {
    return hull.data_;
}

}  // namespace fishmmo
