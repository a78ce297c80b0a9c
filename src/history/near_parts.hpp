// Finds which of a body's hitboxes a query comes near, four at a time and in float. It only culls:
// each hitbox counts as a ball about its origin.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>

#include "history/seen_body.hpp"
#include "math/quad.hpp"

namespace fishmmo::detail {

/// Holds a query: every point within `radius` of a line. It is in a body's frame, and in the units
/// of its rig. `rounding` is how far a hitbox's origin may be from where it is measured.
struct PathInBody {
    Vector start;
    double radius = 0;
    double rounding = 0;
    Vector direction{};
    double length = 0;
};

/// The squared distance within which a part may tie with one at `squared`. It is at least the
/// square of (that distance plus twice the rounding), with no square root.
inline double SquaredWithTies(double squared, double rounding) {
    return squared * Tolerance::TieDistanceFactor +
           Tolerance::TieRoundingFactor * rounding * rounding;
}

/// The hitboxes whose balls the path may touch, each with its origin's squared distance from the
/// line.
class NearParts {
public:
    NearParts(const MovingBalls& balls, const PathInBody& path) : count_(balls.count) {
        // A blend in float is off by a share of how far the bone moves.
        const double travel = balls.areNearBody ? 2 * Widen(UsualBoneDistance) : TravelOf(balls);
        const double size = Largest(Abs(path.start)) + path.length + path.radius + travel;
        rounding_ = path.rounding + Tolerance::PartCullingRatio * size;
        if (path.length > 0) {
            Measure<true>(balls, path);
        } else {
            Measure<false>(balls, path);
        }
    }

    /// Whether some part is within this squared distance.
    [[nodiscard]] bool HasWithin(float squared) const { return least_ <= squared; }
    [[nodiscard]] double NearestDistance() const { return std::sqrt(Widen(least_)); }
    /// There must be a part.
    [[nodiscard]] std::size_t Nearest() const {
        // It reads on past the nearest, since a loop that stopped there would be mispredicted.
        std::size_t nearest = 0;
        for (std::size_t first = 0; first < count_; first += 4) {
            const std::uint32_t lanes = LanesWithin(first, least_);
            const auto lane = static_cast<std::size_t>(std::countr_zero(lanes | 1U << 4U));
            const std::size_t ifFound = lane / 4 - 1;  // All bits, or none for lane 4.
            nearest = std::max(nearest, (first + lane) & ifFound);
        }
        return nearest;
    }

    /// Calls `visit(index)` for each part within this squared distance. It may remove that part.
    template <class Visitor>
    void ForEachWithin(float squared, Visitor visit) const {
        for (std::size_t first = 0; first < count_; first += 4) {
            for (std::uint32_t lanes = LanesWithin(first, squared); lanes != 0; lanes &= lanes - 1)
                visit(first + static_cast<std::size_t>(std::countr_zero(lanes)));
        }
    }

    /// Follow removals with `FindNearest`.
    void Remove(std::size_t index) { squared_[index] = Absent; }
    void FindNearest() {
        Quad least = Quad::Splat(Absent);
        for (std::size_t first = 0; first < count_; first += 4)
            least = Quad::Min(least, Quad::Load(&squared_[first]));
        least_ = Quad::Least(least);
    }

    /// The squared distance within which a part may tie with one at this distance.
    [[nodiscard]] float TieLimitAt(double distance) const {
        const double furthest = (distance + 2 * rounding_) * Tolerance::CullingFactor;
        return static_cast<float>(Min(furthest * furthest, Widen(Any)));
    }

    /// A squared distance that every part is within.
    static constexpr float Any = Tolerance::MaximumDistance;

private:
    static constexpr float Absent = 2 * Any;

    [[nodiscard]] std::uint32_t LanesWithin(std::size_t first, float squared) const {
        return Quad::AtMost(Quad::Load(&squared_[first]), Quad::Splat(squared));
    }

    // At least as far as any bone moves.
    FISHMMO_OUT_OF_LINE static double TravelOf(const MovingBalls& balls) {
        double squared = 0;
        for (std::size_t index = 0; balls.from != balls.to && index < balls.count; ++index)
            squared = Max(squared, LengthSquared(Widen(balls.to[index].position) -
                                                 Widen(balls.from[index].position)));
        return Max(std::sqrt(squared), 2 * Widen(UsualBoneDistance));
    }

    template <bool Travels>
    void Measure(const MovingBalls& balls, const PathInBody& path) {
        const auto splat = [](double value) { return Quad::Splat(static_cast<float>(value)); };
        const QuadVector start{splat(path.start.x), splat(path.start.y), splat(path.start.z)};
        const QuadVector direction{splat(path.direction.x), splat(path.direction.y),
                                   splat(path.direction.z)};
        const Quad length = splat(path.length);
        const Quad radius = splat((path.radius + rounding_) * Tolerance::CullingFactor);
        const Quad weight = splat(balls.weight);
        Quad least = Quad::Splat(Absent);
        for (std::size_t first = 0; first < count_; first += 4) {
            QuadVector offset = (balls.from == nullptr ? balls.atRest[first / 4].centers
                                                       : BlendedOrigins(balls, first, weight)) -
                                start;
            if constexpr (Travels) {
                offset = offset -
                         direction *
                             Quad::Min(Quad::Max(Dot(offset, direction), Quad::Splat(0)), length);
            }
            const Quad limit = Quad::Add(balls.atRest[first / 4].radii, radius);
            const Quad squared = Quad::KeepAtMost(Dot(offset, offset), Quad::Multiply(limit, limit),
                                                  Quad::Splat(Absent));
            Quad::Store(&squared_[first], squared);
            least = Quad::Min(least, squared);
        }
        std::fill_n(&squared_[count_], 3, Absent);
        least_ = Quad::Least(least);
    }

    static QuadVector BlendedOrigins(const MovingBalls& balls, std::size_t first, Quad weight) {
        const FourPoints from = FourPositions(balls.from, first, balls.count);
        const FourPoints to = FourPositions(balls.to, first, balls.count);
        const auto blend = [&](std::size_t index) {
            return Quad::Add(from[index],
                             Quad::Multiply(Quad::Subtract(to[index], from[index]), weight));
        };
        return Transposed({blend(0), blend(1), blend(2), blend(3)});
    }

    alignas(16) std::array<float, Limits::MaxHitboxes + 3> squared_;
    std::size_t count_;
    double rounding_ = 0;
    float least_ = Absent;
};

}  // namespace fishmmo::detail
