#pragma once

#include <cstdint>

#include <fishmmo/core/pose.hpp>
#include <fishmmo/core/shape.hpp>

namespace fishmmo::detail {

/// Scattered inputs that no compiler flag can change: each is a whole number times a power of two.
/// Draw at most once in a function's arguments, whose order is the compiler's choice. Within
/// braces the order is fixed.
class ExactInputs {
public:
    explicit ExactInputs(std::uint64_t seed) : state_(seed) {}

    std::uint32_t Word() {
        state_ = state_ * 6364136223846793005U + 1442695040888963407U;
        return static_cast<std::uint32_t>(state_ >> 32U);
    }
    std::uint32_t Below(std::uint32_t bound) { return Word() % bound; }
    std::uint16_t Fraction() { return static_cast<std::uint16_t>(Word()); }

    /// The bounds must be within 128.
    float Between(float low, float high) {
        const auto first = static_cast<std::int32_t>(low * 0x1p17F);
        const auto last = static_cast<std::int32_t>(high * 0x1p17F);
        const std::uint32_t steps = Below(static_cast<std::uint32_t>(last - first));
        return static_cast<float>(first + static_cast<std::int32_t>(steps)) * 0x1p-17F;
    }
    glm::vec3 Point(float size) {
        return {Between(-size, size), Between(-size, size), Between(-size, size)};
    }
    /// Not of unit length.
    glm::quat Rotation() { return {Between(-1, 1), Point(1)}; }
    Pose AnyPose(float size) { return {Point(size), Rotation()}; }

    /// A sphere, a capsule and a box in turn as `kind` counts up, each about a metre across.
    Shape Solid(std::uint32_t kind) {
        switch (kind % 3) {
            case 0: return Sphere{Size(), Point(0.25F)};
            case 1: return Capsule{Point(0.75F), Point(0.75F), Size()};
            default: return Box{{Size(), Size(), Size()}, Point(0.25F)};
        }
    }

private:
    float Size() { return Between(0.125F, 0.75F); }

    std::uint64_t state_;
};

}  // namespace fishmmo::detail
