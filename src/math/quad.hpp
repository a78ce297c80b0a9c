// Four floats at once, in SSE2, NEON or plain floats. They are for culling, and decide no answer.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include <fishmmo/core/pose.hpp>

#include "math/instruction_sets.hpp"

#if defined(FISHMMO_HAS_SSE2)
#include <emmintrin.h>
#elif defined(FISHMMO_HAS_NEON)
#include <arm_neon.h>
#endif

namespace fishmmo::detail {

/// `Load` needs 16-byte alignment. `AtMost` gives a bit for each lane, and `KeepAtMost`
/// replaces each lane of `a` that is over `limit`. `Interleave` gives a0 b0 a1 b1, then a2 b2 a3
/// b3.
struct Quad {
#if defined(FISHMMO_HAS_SSE2)
    __m128 values;

    static Quad Load(const float* from) { return {_mm_load_ps(from)}; }
    static Quad LoadUnaligned(const void* from) {
        return {_mm_loadu_ps(static_cast<const float*>(from))};
    }
    static Quad Splat(float value) { return {_mm_set1_ps(value)}; }
    static Quad Add(Quad a, Quad b) { return {_mm_add_ps(a.values, b.values)}; }
    static Quad Subtract(Quad a, Quad b) { return {_mm_sub_ps(a.values, b.values)}; }
    static Quad Multiply(Quad a, Quad b) { return {_mm_mul_ps(a.values, b.values)}; }
    static Quad Min(Quad a, Quad b) { return {_mm_min_ps(a.values, b.values)}; }
    static Quad Max(Quad a, Quad b) { return {_mm_max_ps(a.values, b.values)}; }
    static Quad SquareRoot(Quad a) { return {_mm_sqrt_ps(a.values)}; }
    static std::uint32_t AtMost(Quad a, Quad b) {
        return static_cast<std::uint32_t>(_mm_movemask_ps(_mm_cmple_ps(a.values, b.values)));
    }
    static Quad KeepAtMost(Quad a, Quad limit, Quad otherwise) {
        const __m128 kept = _mm_cmple_ps(a.values, limit.values);
        return {_mm_or_ps(_mm_and_ps(kept, a.values), _mm_andnot_ps(kept, otherwise.values))};
    }
    static std::array<Quad, 2> Interleave(Quad a, Quad b) {
        return {{{_mm_unpacklo_ps(a.values, b.values)}, {_mm_unpackhi_ps(a.values, b.values)}}};
    }
    static float Least(Quad a) {
        const __m128 half = _mm_min_ps(a.values, _mm_movehl_ps(a.values, a.values));
        return _mm_cvtss_f32(_mm_min_ss(half, _mm_shuffle_ps(half, half, 1)));
    }
#elif defined(FISHMMO_HAS_NEON)
    float32x4_t values;

    static Quad Load(const float* from) { return {vld1q_f32(from)}; }
    static Quad LoadUnaligned(const void* from) { return Load(static_cast<const float*>(from)); }
    static Quad Splat(float value) { return {vdupq_n_f32(value)}; }
    static Quad Add(Quad a, Quad b) { return {vaddq_f32(a.values, b.values)}; }
    static Quad Subtract(Quad a, Quad b) { return {vsubq_f32(a.values, b.values)}; }
    static Quad Multiply(Quad a, Quad b) { return {vmulq_f32(a.values, b.values)}; }
    static Quad Min(Quad a, Quad b) { return {vminq_f32(a.values, b.values)}; }
    static Quad Max(Quad a, Quad b) { return {vmaxq_f32(a.values, b.values)}; }
    static Quad SquareRoot(Quad a) { return {vsqrtq_f32(a.values)}; }
    static std::uint32_t AtMost(Quad a, Quad b) {
        static constexpr std::array<std::uint32_t, 4> Bits{1, 2, 4, 8};
        return vaddvq_u32(vandq_u32(vcleq_f32(a.values, b.values), vld1q_u32(Bits.data())));
    }
    static Quad KeepAtMost(Quad a, Quad limit, Quad otherwise) {
        return {vbslq_f32(vcleq_f32(a.values, limit.values), a.values, otherwise.values)};
    }
    static std::array<Quad, 2> Interleave(Quad a, Quad b) {
        return {{{vzip1q_f32(a.values, b.values)}, {vzip2q_f32(a.values, b.values)}}};
    }
    static float Least(Quad a) { return vminvq_f32(a.values); }
#else
    std::array<float, 4> values;

    template <class Operation>
    static Quad Each(const Quad& a, const Quad& b, Operation operation) {
        return {{operation(a.values[0], b.values[0]), operation(a.values[1], b.values[1]),
                 operation(a.values[2], b.values[2]), operation(a.values[3], b.values[3])}};
    }
    static Quad Load(const float* from) { return {{from[0], from[1], from[2], from[3]}}; }
    static Quad LoadUnaligned(const void* from) {
        Quad quad{};
        std::memcpy(&quad, from, sizeof quad);
        return quad;
    }
    static Quad Splat(float value) { return {{value, value, value, value}}; }
    static Quad Add(Quad a, Quad b) {
        return Each(a, b, [](float x, float y) { return x + y; });
    }
    static Quad Subtract(Quad a, Quad b) {
        return Each(a, b, [](float x, float y) { return x - y; });
    }
    static Quad Multiply(Quad a, Quad b) {
        return Each(a, b, [](float x, float y) { return x * y; });
    }
    static Quad Min(Quad a, Quad b) {
        return Each(a, b, [](float x, float y) { return x < y ? x : y; });
    }
    static Quad Max(Quad a, Quad b) {
        return Each(a, b, [](float x, float y) { return x > y ? x : y; });
    }
    static Quad SquareRoot(Quad a) {
        return Each(a, a, [](float x, float /*same*/) { return sqrtf(x); });
    }
    static std::uint32_t AtMost(Quad a, Quad b) {
        std::uint32_t lanes = 0;
        for (std::size_t lane = 0; lane < 4; ++lane) {
            lanes |= static_cast<std::uint32_t>(a.values[lane] <= b.values[lane]) << lane;
        }
        return lanes;
    }
    static Quad KeepAtMost(Quad a, Quad limit, Quad otherwise) {
        for (std::size_t lane = 0; lane < 4; ++lane) {
            if (a.values[lane] <= limit.values[lane]) otherwise.values[lane] = a.values[lane];
        }
        return otherwise;
    }
    static std::array<Quad, 2> Interleave(Quad a, Quad b) {
        return {{{{a.values[0], b.values[0], a.values[1], b.values[1]}},
                 {{a.values[2], b.values[2], a.values[3], b.values[3]}}}};
    }
    static float Least(Quad a) { return *std::min_element(a.values.begin(), a.values.end()); }
#endif

    static float Greatest(Quad a) { return -Least(Subtract(Splat(0), a)); }
    static void Store(float* to, Quad a) { std::memcpy(to, &a, sizeof a); }
    /// Its first three lanes are the pose's position, and the last is a part of its rotation.
    static Quad LoadPosition(const Pose& pose) {
        static_assert(offsetof(Pose, position) == 0 && sizeof(Pose) >= sizeof values);
        return LoadUnaligned(&pose);
    }
};

/// Four points.
struct QuadVector {
    Quad x;
    Quad y;
    Quad z;
};

inline QuadVector operator+(const QuadVector& a, const QuadVector& b) {
    return {Quad::Add(a.x, b.x), Quad::Add(a.y, b.y), Quad::Add(a.z, b.z)};
}
inline QuadVector operator-(const QuadVector& a, const QuadVector& b) {
    return {Quad::Subtract(a.x, b.x), Quad::Subtract(a.y, b.y), Quad::Subtract(a.z, b.z)};
}
inline QuadVector operator*(const QuadVector& a, Quad factor) {
    return {Quad::Multiply(a.x, factor), Quad::Multiply(a.y, factor), Quad::Multiply(a.z, factor)};
}
inline Quad Dot(const QuadVector& a, const QuadVector& b) {
    return Quad::Add(Quad::Add(Quad::Multiply(a.x, b.x), Quad::Multiply(a.y, b.y)),
                     Quad::Multiply(a.z, b.z));
}

/// The first three lanes of each quad are a point.
using FourPoints = std::array<Quad, 4>;

/// Of the four from `first`, among `count` poses. The last pose stands in for any after it.
inline FourPoints FourPositions(const Pose* poses, std::size_t first, std::size_t count) {
    const auto at = [=](std::size_t index) {
        return Quad::LoadPosition(poses[std::min(index, count - 1)]);
    };
    return {Quad::LoadPosition(poses[first]), at(first + 1), at(first + 2), at(first + 3)};
}

inline QuadVector Transposed(const FourPoints& points) {
    const auto& [a, b, c, d] = points;
    const auto [lowOfAC, highOfAC] = Quad::Interleave(a, c);
    const auto [lowOfBD, highOfBD] = Quad::Interleave(b, d);
    const auto [x, y] = Quad::Interleave(lowOfAC, lowOfBD);
    return {x, y, Quad::Interleave(highOfAC, highOfBD)[0]};
}

}  // namespace fishmmo::detail
