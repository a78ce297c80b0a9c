// The walk of a `CompactTree`, over the same `Lanes` and node tests as bvh/walk_kernel.hpp.
//
// It goes depth first. A mesh's query wants only its nearest triangle, and a large mesh's nodes are
// far from the cache, so the nodes that an early hit spares are worth the mispredicted branches.
#pragma once

#include "bvh/compact_node.hpp"
#include "bvh/walk_kernel.hpp"

namespace fishmmo::detail {

/// The children that a walk has yet to visit, with the nearest on top. The walks for all
/// instruction sets share one copy of it, so it must not be marked `FISHMMO_KERNEL`.
class NodeStack {
public:
    /// Takes the bits of a distance, which sort as the float does. The child sinks no lower than
    /// `floor`, a former `Size`.
    void Push(std::uint32_t distance, std::uint32_t child, std::size_t floor) {
        FISHMMO_ASSERT(size_ < entries_.size());
        const std::uint64_t entry = std::uint64_t{distance} << 32U | child;
        std::size_t place = size_++;
        for (; place > floor && entries_[place - 1] < entry; --place)
            entries_[place] = entries_[place - 1];
        entries_[place] = entry;
    }
    /// Skips those beyond `limit`. `NoChild` if none is left.
    std::uint32_t Pop(float limit) {
        while (size_ > 0) {
            const std::uint64_t entry = entries_[--size_];
            if ((entry >> 32U) <= std::bit_cast<std::uint32_t>(limit))
                return static_cast<std::uint32_t>(entry);
        }
        return NoChild;
    }
    [[nodiscard]] std::size_t Size() const { return size_; }

private:
    std::size_t size_ = 0;
    std::array<std::uint64_t, std::size_t{MaxCompactDepth + 1} * NodeWidth> entries_;
};

template <class Lanes, class Test>
FISHMMO_KERNEL void WalkDepthFirst(const CompactNode* nodes, const Traversal& traversal,
                                   const SweptBounds& swept, float earlyOut) {
    constexpr std::uint32_t DistanceBits = 0x7FFF'FFFFU & ~(NodeWidth - 1);
    const Test test(swept, traversal);
    const LeafArray leafArray = traversal.arrays->front();
    NodeStack stack;
    float limit = test.Limit(earlyOut);
    std::uint32_t number = 0;
    do {
        if ((number & LeafBit) != 0) {
            FISHMMO_COUNT(leavesVisited);
            earlyOut = traversal.visit(traversal.context, number & ~LeafBit, earlyOut);
            limit = test.Limit(earlyOut);
            number = stack.Pop(limit);
            continue;
        }
        FISHMMO_COUNT(nodesVisited);
        const CompactNode& node = nodes[number];
        const Measure<Lanes> reached = test(node, Lanes::Splat(limit));
        std::uint32_t lanes = Lanes::AtMost(reached.distance, reached.limit) & node.lanes;
        if (lanes != 0 && (lanes & (lanes - 1)) == 0) {
            number = node.children[static_cast<std::size_t>(std::countr_zero(lanes))];
            continue;
        }
        std::array<std::uint32_t, NodeWidth> keys;
        Lanes::Store(keys.data(), Lanes::Keys(reached.distance, DistanceBits, 0));
        for (const std::size_t floor = stack.Size(); lanes != 0; lanes &= lanes - 1) {
            const auto lane = static_cast<std::size_t>(std::countr_zero(lanes));
            const std::uint32_t child = node.children[lane];
            const std::uintptr_t address = (child & LeafBit) != 0
                                               ? std::bit_cast<std::uintptr_t>(leafArray.first) +
                                                     (child & ~LeafBit) * leafArray.stride
                                               : AddressOf(nodes, child);
            Prefetch(address);
            Prefetch(address + 64);
            stack.Push(keys[lane] & DistanceBits, child, floor);
        }
        number = stack.Pop(limit);
    } while (number != NoChild);
}

template <class Lanes>
FISHMMO_KERNEL void WalkCompactWith(const CompactNode* nodes, const Traversal& traversal,
                                    const SweptBounds& swept, float earlyOut) {
    FISHMMO_ASSERT(swept.fan == nullptr && swept.originSlacks == nullptr);
    if (swept.travels) {
        WalkDepthFirst<Lanes, TravelTest<Lanes>>(nodes, traversal, swept, earlyOut);
    } else if (swept.clip) {
        WalkDepthFirst<Lanes, ClippedTest<Lanes, NearnessTest<Lanes>>>(nodes, traversal, swept,
                                                                       earlyOut);
    } else {
        WalkDepthFirst<Lanes, NearnessTest<Lanes>>(nodes, traversal, swept, earlyOut);
    }
}

}  // namespace fishmmo::detail
