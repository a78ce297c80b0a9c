#pragma once

#include <fishmmo/detail/core/aabb.hpp>

#include "math/floats.hpp"

namespace fishmmo::detail {

inline Aabb<Vector> AabbOf(const Vector& point) { return {point, point}; }

inline Aabb<Vector> Union(const Aabb<Vector>& a, const Aabb<Vector>& b) {
    return {Min(a.low, b.low), Max(a.high, b.high)};
}
inline Aabb<glm::vec3> Union(const Aabb<glm::vec3>& a, const Aabb<glm::vec3>& b) {
    return {Lesser(a.low, b.low), Greater(a.high, b.high)};
}

inline bool AreApart(const Aabb<Vector>& a, const Aabb<Vector>& b) {
    return Largest(Max(a.low - b.high, b.low - a.high)) > 0;
}

inline Aabb<Vector> Grown(const Aabb<Vector>& box, const Vector& margin) {
    return {box.low - margin, box.high + margin};
}

/// The corner furthest from the origin, with its coordinates made positive.
inline Vector FarCorner(const Aabb<Vector>& box) { return Max(Abs(box.low), Abs(box.high)); }

/// A float box that holds `box`, with room for every rounding and for shapes that only just touch.
inline Aabb<glm::vec3> Enclose(const Aabb<Vector>& box) {
    const double padding =
        Tolerance::BoundsPadding + Tolerance::BoundsPaddingRatio * Largest(FarCorner(box));
    const Aabb<Vector> grown = Grown(box, Splat(padding));
    const auto narrow = [](const Vector& corner) {
        return glm::vec3(static_cast<float>(corner.x), static_cast<float>(corner.y),
                         static_cast<float>(corner.z));
    };
    return {narrow(grown.low), narrow(grown.high)};
}

}  // namespace fishmmo::detail
