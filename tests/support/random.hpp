#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <fishmmo/core/pose.hpp>
#include <fishmmo/core/shape.hpp>

namespace fishmmo::test {

/// SplitMix64. Unlike <random>'s distributions, it draws the same everywhere.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    std::uint64_t Next() {
        std::uint64_t value = state_ += 0x9E37'79B9'7F4A'7C15U;
        value = (value ^ value >> 30U) * 0xBF58'476D'1CE4'E5B9U;
        value = (value ^ value >> 27U) * 0x94D0'49BB'1331'11EBU;
        return value ^ value >> 31U;
    }
    int Below(int bound) { return static_cast<int>(Next() % static_cast<std::uint64_t>(bound)); }
    std::size_t Index(std::size_t size) { return static_cast<std::size_t>(Next() % size); }
    bool OneIn(int times) { return Below(times) == 0; }
    float Between(float low, float high) {
        return low + (high - low) * (static_cast<float>(Next() >> 40U) * 0x1p-24F);
    }
    /// Within `size` of the origin along each axis.
    glm::vec3 Point(float size) {
        return {Between(-size, size), Between(-size, size), Between(-size, size)};
    }
    /// Not of unit length.
    glm::quat Rotation() { return {Between(-1, 1), Point(1)}; }
    Shape AnyShape(float size) {
        const auto length = [&] { return Between(0.05F * size, size); };
        switch (Below(3)) {
            case 0: return Sphere{length(), Point(size / 2)};
            case 1: return Capsule{Point(size), Point(size), length() / 2};
            default: return Box{{length(), length(), length()}, Point(size / 2)};
        }
    }
    template <class Element>
    void Shuffle(std::vector<Element>& elements) {
        for (std::size_t left = elements.size(); left > 1; --left) {
            std::swap(elements[left - 1], elements[Index(left)]);
        }
    }

private:
    std::uint64_t state_;
};

}  // namespace fishmmo::test
