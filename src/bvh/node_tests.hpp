// The tests of a query against a node's eight children, for bvh/walk_kernel.hpp. Each test has a
// `Limit`, which turns an early-out distance into the unit that it measures in.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include <fishmmo/detail/core/tolerances.hpp>

#include "bvh/compact_node.hpp"
#include "bvh/walk.hpp"

namespace fishmmo::detail {

/// The query may touch each child whose distance is at most its limit.
template <class Lanes>
struct Measure {
    typename Lanes::Floats distance;
    typename Lanes::Floats limit;
};

/// One of a node's six rows of edges, which lies along `axis`.
template <class Lanes>
FISHMMO_KERNEL inline typename Lanes::Floats EdgesOf(const Node& node, std::size_t /*axis*/,
                                                     std::size_t row) {
    return Lanes::Load(node.edges[row].data());
}
template <class Lanes>
FISHMMO_KERNEL inline typename Lanes::Floats EdgesOf(const CompactNode& node, std::size_t axis,
                                                     std::size_t row) {
    return Lanes::Add(
        Lanes::Splat(node.corner[axis]),
        Lanes::Multiply(Lanes::Load(node.steps[row].data()), Lanes::Splat(node.StepAlong(axis))));
}

/// A side of the swept bounds, and the row of a node's edges that it crosses.
struct SideCrossing {
    std::size_t row;
    float side;
    float inverseDirection;
};

template <class Lanes, class AnyNode>
FISHMMO_KERNEL inline typename Lanes::Floats TravelTo(const AnyNode& node, std::size_t axis,
                                                      const SideCrossing& crossing) {
    const typename Lanes::Floats edges = EdgesOf<Lanes>(node, axis, crossing.row);
    return Lanes::Multiply(Lanes::Subtract(edges, Lanes::Splat(crossing.side)),
                           Lanes::Splat(crossing.inverseDirection));
}

/// Measures how far the swept bounds travel before they enter each box.
template <class Lanes>
class TravelTest {
public:
    using Floats = typename Lanes::Floats;

    FISHMMO_KERNEL TravelTest(const SweptBounds& swept, const Traversal& /*traversal*/)
        : x_(AxisOf(swept, 0)), y_(AxisOf(swept, 1)), z_(AxisOf(swept, 2)), range_(swept.range) {}

    [[nodiscard]] FISHMMO_KERNEL float Limit(float earlyOut) const {
        return (earlyOut < range_ ? earlyOut : range_) * Tolerance::WalkFactor;
    }

    FISHMMO_KERNEL Measure<Lanes> operator()(const auto& node, const Floats& limit) const {
        return {Lanes::Max(Lanes::Max(TravelTo<Lanes>(node, 0, x_.entry), Lanes::Splat(0)),
                           Lanes::Max(TravelTo<Lanes>(node, 1, y_.entry),
                                      TravelTo<Lanes>(node, 2, z_.entry))),
                Lanes::Min(Lanes::Min(TravelTo<Lanes>(node, 0, x_.exit), limit),
                           Lanes::Min(TravelTo<Lanes>(node, 1, y_.exit),
                                      TravelTo<Lanes>(node, 2, z_.exit)))};
    }

private:
    struct Axis {
        SideCrossing entry;
        SideCrossing exit;
    };

    FISHMMO_KERNEL static Axis AxisOf(const SweptBounds& swept, std::size_t axis) {
        const auto index = static_cast<int>(axis);
        const float inverseDirection = swept.inverseDirection[axis];
        const std::size_t back = std::bit_cast<std::uint32_t>(inverseDirection) >> 31U;
        const std::array sides{swept.box.high[index], swept.box.low[index]};
        return {{axis + 3 * back, sides[back], inverseDirection},
                {axis + 3 * (1 - back), sides[1 - back], inverseDirection * Tolerance::WalkFactor}};
    }

    Axis x_;
    Axis y_;
    Axis z_;
    float range_;
};

/// Likewise for a fan, as a box whose low sides travel at the least speeds and whose high sides at
/// the greatest. Where those differ in sign it grows both ways, and never leaves a slab.
template <class Lanes>
class FanTest {
public:
    using Floats = typename Lanes::Floats;

    FISHMMO_KERNEL FanTest(const SweptBounds& swept, const Traversal& /*traversal*/)
        : range_(swept.range) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const auto index = static_cast<int>(axis);
            const SideCrossing high{axis, swept.box.high[index], swept.fan->inverseGreatest[axis]};
            const SideCrossing low{axis + 3, swept.box.low[index], swept.fan->inverseLeast[axis]};
            const bool growsBothWays = high.inverseDirection > 0 && low.inverseDirection < 0;
            axes_[axis] = {high.inverseDirection > 0 ? high : low,
                           high.inverseDirection > 0 ? low : high, growsBothWays};
        }
    }

    [[nodiscard]] FISHMMO_KERNEL float Limit(float earlyOut) const {
        return (earlyOut < range_ ? earlyOut : range_) * Tolerance::WalkFactor;
    }

    FISHMMO_KERNEL Measure<Lanes> operator()(const Node& node, const Floats& limit) const {
        Measure<Lanes> measure{Lanes::Splat(0), limit};
        Narrow(node, 0, measure);
        Narrow(node, 1, measure);
        Narrow(node, 2, measure);
        measure.limit = Lanes::Multiply(measure.limit, Lanes::Splat(Tolerance::WalkFactor));
        return measure;
    }

private:
    struct Axis {
        SideCrossing entry;
        SideCrossing other;  // The exit, or a second entry.
        bool growsBothWays;
    };

    FISHMMO_KERNEL void Narrow(const Node& node, std::size_t index, Measure<Lanes>& measure) const {
        const Axis& axis = axes_[index];
        measure.distance = Lanes::Max(measure.distance, TravelTo<Lanes>(node, index, axis.entry));
        const Floats other = TravelTo<Lanes>(node, index, axis.other);
        if (axis.growsBothWays) {
            measure.distance = Lanes::Max(measure.distance, other);
        } else {
            measure.limit = Lanes::Min(measure.limit, other);
        }
    }

    std::array<Axis, 3> axes_{};
    float range_;
};

/// Measures the squared distance from the query's box to each child's.
template <class Lanes>
class NearnessTest {
public:
    using Floats = typename Lanes::Floats;

    FISHMMO_KERNEL NearnessTest(const SweptBounds& swept, const Traversal& /*traversal*/)
        : swept_(swept) {}

    [[nodiscard]] FISHMMO_KERNEL float Limit(float earlyOut) const {
        const float radius = earlyOut < swept_.range ? earlyOut : swept_.range;
        return radius * radius * Tolerance::WalkFactor + Tolerance::WalkRadiusPaddingSquared;
    }

    FISHMMO_KERNEL Measure<Lanes> operator()(const auto& node, const Floats& limit) const {
        const Floats squared =
            Lanes::Add(Lanes::Add(SquaredGap(node, 0), SquaredGap(node, 1)), SquaredGap(node, 2));
        return {squared, limit};
    }

private:
    [[nodiscard]] FISHMMO_KERNEL Floats SquaredGap(const auto& node, std::size_t axis) const {
        const auto index = static_cast<int>(axis);
        const Floats ahead =
            Lanes::Subtract(EdgesOf<Lanes>(node, axis, axis), Lanes::Splat(swept_.box.high[index]));
        const Floats behind = Lanes::Subtract(EdgesOf<Lanes>(node, axis, axis + 3),
                                              Lanes::Splat(swept_.box.low[index]));
        const Floats gap = Lanes::Max(ahead, Lanes::Min(behind, Lanes::Splat(0)));
        return Lanes::Multiply(gap, gap);
    }

    const SweptBounds& swept_;
};

/// Finds the children that `NearnessTest` finds, but measures the least squared distance that an
/// origin below each can have: the distance to its box, grown by its own slack.
template <class Lanes>
class OriginNearnessTest {
public:
    using Floats = typename Lanes::Floats;

    FISHMMO_KERNEL OriginNearnessTest(const SweptBounds& swept, const Traversal& traversal)
        : boxes_(swept, traversal), swept_(swept), nodes_(traversal.nodes) {}

    [[nodiscard]] FISHMMO_KERNEL float Limit(float earlyOut) const {
        return boxes_.Limit(earlyOut);
    }

    FISHMMO_KERNEL Measure<Lanes> operator()(const Node& node, const Floats& limit) const {
        const Floats slack = Lanes::Load(swept_.originSlacks[&node - nodes_].lanes.data());
        const Floats squared =
            Lanes::Add(Lanes::Add(SquaredGap(node, 0, slack), SquaredGap(node, 1, slack)),
                       SquaredGap(node, 2, slack));
        // Negative for a box beyond the query's radius, which puts its limit below its distance.
        const Measure<Lanes> box = boxes_(node, Lanes::Splat(Limit(swept_.range)));
        const Floats withinRadius = Lanes::Subtract(box.limit, box.distance);
        return {squared, Lanes::Min(limit, Lanes::Add(squared, withinRadius))};
    }

private:
    [[nodiscard]] FISHMMO_KERNEL Floats SquaredGap(const Node& node, std::size_t axis,
                                                   const Floats& slack) const {
        const auto index = static_cast<int>(axis);
        const Floats ahead =
            Lanes::Subtract(EdgesOf<Lanes>(node, axis, axis), Lanes::Splat(swept_.box.high[index]));
        const Floats behind = Lanes::Subtract(Lanes::Splat(swept_.box.low[index]),
                                              EdgesOf<Lanes>(node, axis, axis + 3));
        const Floats gap =
            Lanes::Max(Lanes::Subtract(Lanes::Max(ahead, behind), slack), Lanes::Splat(0));
        return Lanes::Multiply(gap, gap);
    }

    NearnessTest<Lanes> boxes_;
    const SweptBounds& swept_;
    const Node* nodes_;
};

/// Measures as `Test` does, but puts a child that is outside the query's `clip` beyond any limit.
template <class Lanes, class Test>
class ClippedTest {
public:
    using Floats = typename Lanes::Floats;

    FISHMMO_KERNEL ClippedTest(const SweptBounds& swept, const Traversal& traversal)
        : test_(swept, traversal), clip_(swept.clip.value_or(Aabb<glm::vec3>{})) {}

    [[nodiscard]] FISHMMO_KERNEL float Limit(float earlyOut) const { return test_.Limit(earlyOut); }

    FISHMMO_KERNEL Measure<Lanes> operator()(const auto& node, const Floats& limit) const {
        const Measure<Lanes> measure = test_(node, limit);
        const Floats gap = Lanes::Max(Lanes::Max(Gap(node, 0), Gap(node, 1)), Gap(node, 2));
        return {Lanes::Max(measure.distance,
                           Lanes::Multiply(gap, Lanes::Splat(Tolerance::WalkClipScale))),
                measure.limit};
    }

private:
    // Negative where the boxes overlap along this axis.
    [[nodiscard]] FISHMMO_KERNEL Floats Gap(const auto& node, std::size_t axis) const {
        const auto index = static_cast<int>(axis);
        return Lanes::Max(
            Lanes::Subtract(EdgesOf<Lanes>(node, axis, axis), Lanes::Splat(clip_.high[index])),
            Lanes::Subtract(Lanes::Splat(clip_.low[index]), EdgesOf<Lanes>(node, axis, axis + 3)));
    }

    Test test_;
    Aabb<glm::vec3> clip_;
};

}  // namespace fishmmo::detail
