#pragma once

#include <array>
#include <cstddef>

#include "collision/triangle.hpp"

namespace fishmmo::detail {

/// Shears a ray onto the Z axis, as in the watertight test of Woop, Benthin and Wald (2013). Two
/// triangles then compute the very same number, negated, for the edge that they share.
class RayShear {
public:
    RayShear(const Vector& origin, const Vector& direction)
        : axes_(AxesFor(Abs(direction))),
          origin_(Turned(origin)),
          direction_(Turned(direction)),
          inverseSpeed_(1 / direction_.z) {}

    /// Its z is the distance along the ray.
    [[nodiscard]] Triangle Project(const Triangle& triangle) const {
        return {Project(triangle.a), Project(triangle.b), Project(triangle.c)};
    }
    [[nodiscard]] bool Mirrors() const { return inverseSpeed_ < 0; }

private:
    // The ray's longest axis is last.
    using Axes = std::array<double Vector::*, 3>;

    static Axes AxesFor(const Vector& size) {
        static constexpr std::array Cycle{&Vector::x, &Vector::y, &Vector::z, &Vector::x,
                                          &Vector::y};
        const std::size_t longest =
            size.x == Largest(size) ? 0 : 1 + static_cast<std::size_t>(size.z > size.y);
        return {Cycle[longest + 1], Cycle[longest + 2], Cycle[longest]};
    }
    [[nodiscard]] Vector Turned(const Vector& vector) const {
        return {vector.*axes_[0], vector.*axes_[1], vector.*axes_[2]};
    }
    [[nodiscard]] Vector Project(const Vector& corner) const {
        const Vector offset = Turned(corner) - origin_;
        const double along = offset.z * inverseSpeed_;
        return {offset.x - direction_.x * along, offset.y - direction_.y * along, along};
    }

    Axes axes_;
    Vector origin_;
    Vector direction_;
    double inverseSpeed_;
};

/// Of each corner of a projected triangle, at the point where the ray meets its plane.
inline Vector CornerWeights(const Triangle& projected) {
    const auto& [a, b, c] = projected;
    return {b.x * c.y - b.y * c.x, c.x * a.y - c.y * a.x, a.x * b.y - a.y * b.x};
}

/// Whether those weights put the ray beside the triangle.
inline bool AreOutside(const Vector& weights) {
    return Min(Largest(weights), Largest(-weights)) > 0;
}

/// Whether a cast of this shape is a ray's, and so takes that test.
inline bool IsRayCast(const CapsuleShape& mover, const Travel& travel) {
    return mover.radius == 0 && mover.IsSphere() && travel.length > 0;
}

}  // namespace fishmmo::detail
