// The closest points of two convex shapes that are known only by their support functions, which
// give the furthest point in a direction (Gilbert, Johnson and Keerthi, 1988).
#pragma once

#include <array>
#include <cstddef>

#include <fishmmo/detail/core/assert.hpp>

#include "collision/closest.hpp"

namespace fishmmo::detail {

/// Up to four pairs of points, whose differences span a point, an edge, a face or a solid.
struct Simplex {
    std::array<ClosestPair, 4> corners{};
    std::size_t size = 0;

    /// Finds the weighted mean of the corners whose two points are closest. False if that needs a
    /// negative weight, in which case a smaller simplex is closer.
    bool FindClosest(ClosestPair& mean) const {
        std::array<Vector, 3> edges{};
        const Vector base = corners[0].onFirst - corners[0].onSecond;
        for (std::size_t index = 1; index < size; ++index) {
            edges[index - 1] = corners[index].onFirst - corners[index].onSecond - base;
        }
        // With its normal for a third edge, Cramer's rule projects onto a face.
        if (size == 3) edges[2] = Cross(edges[0], edges[1]);
        const double volume = Dot(edges[0], Cross(edges[1], edges[2]));

        mean = corners[0];
        double total = 0;
        for (std::size_t index = 1; index < size; ++index) {
            const double weight =
                size == 2 ? -Dot(base, edges[0]) / LengthSquared(edges[0])
                          : -Dot(base, Cross(edges[index % 3], edges[(index + 1) % 3])) / volume;
            total += weight;
            if (!(weight >= 0 && total <= 1)) return false;
            mean.onFirst = mean.onFirst + (corners[index].onFirst - corners[0].onFirst) * weight;
            mean.onSecond =
                mean.onSecond + (corners[index].onSecond - corners[0].onSecond) * weight;
        }
        return true;
    }

    /// Tries `corner` with each subset of the present corners, and becomes the closest of those
    /// simplices. False if none is under `slack` times the squared distance of `closest`.
    bool Grow(const ClosestPair& corner, ClosestPair& closest, double slack = 1) {
        FISHMMO_ASSERT(size < corners.size());
        // Most searches end on a corner that they already have.
        for (std::size_t index = 0; index < size; ++index) {
            if (corners[index].onFirst == corner.onFirst &&
                corners[index].onSecond == corner.onSecond)
                return false;
        }
        const Simplex old = *this;
        double limit = closest.SquaredDistance() * slack;
        bool improved = false;
        Simplex part = old;  // Reusing one spares each subset the clearing of another.
        part.corners[0] = corner;
        for (std::size_t subset = 0; subset < std::size_t{1} << old.size; ++subset) {
            part.size = 1;
            for (std::size_t index = 0; index < old.size; ++index) {
                if ((subset >> index & 1U) != 0) part.corners[part.size++] = old.corners[index];
            }
            ClosestPair mean;
            if (!part.FindClosest(mean) || mean.SquaredDistance() >= limit) continue;
            *this = part;
            closest = mean;
            limit = mean.SquaredDistance();
            improved = true;
        }
        return improved;
    }
};

/// `getSupport(direction)` gives the first shape's furthest point along it, and the second's
/// against it. Shapes that intersect give one point that both hold. A good guess at the direction
/// from the first to the second saves a step or two.
///
/// A step along a long edge can gain less than a rounding of the distance, and yet lead on to a
/// short edge. The distance is then right, but the points are not. Up to `levelSteps` such steps
/// are taken.
template <class GetSupport>
ClosestPair ClosestBySupport(GetSupport getSupport, const Vector& guess = {0, 1, 0},
                             int levelSteps = 0) {
    constexpr int MaxSteps = 64;  // Only a curved shape needs more than a few.
    ClosestPair closest = getSupport(guess);
    // Only the first corner counts. Filling the others is faster than clearing them.
    Simplex simplex{{closest, closest, closest, closest}, 1};
    for (int step = 0; step < MaxSteps && simplex.size < 4 &&
                       closest.SquaredDistance() > Tolerance::GjkGapSquared;
         ++step) {
        const Vector toward = Normalized(closest.onSecond - closest.onFirst, {0, 1, 0});
        const ClosestPair corner = getSupport(toward);
        if (simplex.Grow(corner, closest)) continue;
        if (levelSteps-- == 0 || simplex.size == 3 ||
            !simplex.Grow(corner, closest, Tolerance::GjkLevelFactor))
            break;
    }
    return closest;
}

}  // namespace fishmmo::detail
