// The library's own geometry, for an adapter whose engine finds candidates better than contacts.
#pragma once

#include <array>
#include <optional>

#include <fishmmo/scene/physics_scene.hpp>

namespace fishmmo::detail {

/// Where the cast first meets the shape at `pose`, or with a length of 0, overlaps it. Sets only
/// `distance`, `point` and `normal`. Nothing if it misses, or if any input is invalid.
std::optional<Contact> FindContact(const ShapeCastQuery& cast, const Shape& shape, Pose pose);

/// Likewise for a two-sided triangle. No ray passes between two that share an edge and a pose.
std::optional<Contact> FindContact(const ShapeCastQuery& cast,
                                   const std::array<glm::vec3, 3>& triangle, Pose pose);

/// Any convex shape.
class IConvexCore {
public:
    virtual ~IConvexCore() = default;
    /// Its furthest point along a direction of unit length, both in its own frame.
    [[nodiscard]] virtual glm::vec3 Furthest(glm::vec3 direction) const = 0;
};

/// Likewise for every point within `margin` metres of `core`.
std::optional<Contact> FindContact(const ShapeCastQuery& cast, const IConvexCore& core,
                                   float margin, Pose pose);

}  // namespace fishmmo::detail
