// Shapes are solid and measured in metres, in the frame of whatever holds them. A size may be
// zero. One that is negative, not finite or above `Limits::MaxSize` makes the shape invalid.
#pragma once

#include <variant>

#include <fishmmo/core/glm.hpp>

namespace fishmmo {

/// Every point within `radius` of `center`.
struct Sphere {
    float radius = 0.0F;
    glm::vec3 center{0.0F};
};

/// Every point within `radius` of the segment from `point0` to `point1`.
struct Capsule {
    glm::vec3 point0{0.0F};
    glm::vec3 point1{0.0F};
    float radius = 0.0F;
};

/// A box along the axes of its frame.
struct Box {
    glm::vec3 halfExtents{0.0F};
    glm::vec3 center{0.0F};
};

/// Any convex shape. `Shape{}` is a point.
using Shape = std::variant<Sphere, Capsule, Box>;

}  // namespace fishmmo
