#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <fishmmo/detail/core/assert.hpp>
#include <fishmmo/detail/core/work.hpp>

#include "bvh/node.hpp"
#include "bvh/partition.hpp"
#include "bvh/walk.hpp"
#include "math/inlining.hpp"

namespace fishmmo::detail {

inline constexpr std::uint32_t NoLeaf = UINT32_MAX;

template <class Element>
std::size_t BytesOf(const std::vector<Element>& elements) {
    return elements.capacity() * sizeof(Element);
}

/// Makes room for `spare` more elements. It grows by half at least, so that it rarely has to.
template <class Element>
void ReserveSpare(std::vector<Element>& elements, std::size_t spare) {
    if (elements.capacity() - elements.size() >= spare) return;
    elements.reserve(std::max(elements.size() + spare, elements.capacity() * 3 / 2));
}

/// An eight-wide bounding volume hierarchy over numbered leaves. Its depth is logarithmic however
/// the leaves lie: a build splits by count, and an insertion splits full nodes as a B-tree does.
class Tree {
public:
    /// Whether the tree keeps `TreeBounds::originSlack`. One whose boxes hold their origins need
    /// not.
    enum class OriginSlack : std::uint8_t { Ignored, Kept };

    Tree() = default;
    explicit Tree(OriginSlack slack) : keepsSlack_(slack == OriginSlack::Kept) {}

    /// Lays out a tree of full nodes over `items`, which it reorders. Their numbers are below
    /// `leafLimit`. Follow with `Refit`.
    void Build(std::span<BuildItem> items, std::size_t leafLimit);

    /// Takes each leaf's bounds from `bounds`, by its number.
    void Refit(std::span<const TreeBounds> bounds);

    void Insert(std::uint32_t leaf, const TreeBounds& bounds);
    void Remove(std::uint32_t leaf);
    /// A leaf that has moved away from its siblings is removed and inserted again.
    void Move(std::uint32_t leaf, const TreeBounds& bounds);
    /// Gives leaf i the number `numbers[i]`, below `leafLimit`, or removes it for `NoLeaf`.
    void Renumber(std::span<const std::uint32_t> numbers, std::size_t leafLimit);
    [[nodiscard]] bool Contains(std::uint32_t leaf) const {
        return leaf < leafSlots_.size() && leafSlots_[leaf] != NoSlot;
    }

    /// Of all the leaves together. The tree must have been built or inserted into.
    [[nodiscard]] TreeBounds RootBounds() const { return BoundsOf(0); }
    [[nodiscard]] const SlackRow* OriginSlacks() const { return slacks_.data(); }

    /// Makes room for a build over this many leaves, and for a few insertions.
    void Reserve(std::size_t leaves);
    /// After this, inserting or moving `leaf` allocates nothing.
    void ReserveForInsert(std::uint32_t leaf);
    [[nodiscard]] bool CanInsertWithoutGrowing() const;
    [[nodiscard]] std::size_t SpareNodes() const { return nodes_.capacity() - nodes_.size(); }
    [[nodiscard]] std::size_t MemoryUsage() const {
        return BytesOf(nodes_) + BytesOf(slacks_) + BytesOf(nodeSlots_) + BytesOf(leafSlots_);
    }

    /// A traversal that calls `visit(leaf, earlyOut)`, which returns the new early-out distance.
    /// The tree must have been built or inserted into.
    template <class Visitor>
    [[nodiscard]] Traversal TraversalWith(Visitor& visit, const LeafArrays& arrays) const {
        FISHMMO_ASSERT(!nodes_.empty());
        return {nodes_.data(), CallVisitor<Visitor>, &visit,
                nodes_.size() > CachedNodes ? &arrays : nullptr};
    }

    /// Visits each leaf that `swept` may touch, in one tree or two. `earlyOut` is in metres.
    void Walk(std::span<const Traversal> traversals, const SweptBounds& swept,
              float earlyOut) const {
        FISHMMO_ASSERT(traversals.size() == 1 || traversals.size() == 2);
        walk_(traversals.data(), static_cast<std::uint32_t>(traversals.size()), swept, earlyOut);
    }

    template <class Visitor>
    void Walk(const SweptBounds& swept, float earlyOut, Visitor& visit,
              const LeafArrays& arrays) const {
        const Traversal traversal = TraversalWith(visit, arrays);
        Walk({&traversal, 1}, swept, earlyOut);
    }

private:
    friend class IncrementalBuild;
    friend class TreeInspector;  // The tests' check of the invariants.

    // A slot is one lane of one node: node * NodeWidth + lane.
    using Slot = std::uint32_t;
    static constexpr Slot NoSlot = UINT32_MAX;
    // A tree of this many nodes, 25 KB, fits the first-level cache and needs no prefetching.
    static constexpr std::size_t CachedNodes = 100;

    struct Child {
        std::uint32_t number;
        TreeBounds bounds;
    };
    using Overflow = std::array<Child, NodeWidth + 1>;

    static void WriteLane(Node& node, std::size_t lane, const TreeBounds& bounds) {
        FISHMMO_COUNT(nodesWritten);
        node.SetBounds(lane, bounds);
    }
    void Write(Slot slot, const TreeBounds& bounds) {
        WriteLane(nodes_[slot / NodeWidth], slot % NodeWidth, bounds);
        if (keepsSlack_) slacks_[slot / NodeWidth].lanes[slot % NodeWidth] = bounds.originSlack;
    }
    [[nodiscard]] Child Read(Slot slot) const;
    [[nodiscard]] TreeBounds BoundsOf(std::uint32_t node) const;
    void Attach(Slot slot, const Child& child);
    std::uint32_t NewNode();
    void EmptyOut(std::uint32_t node);
    void Clear();
    void ReserveMore(std::size_t nodes, std::size_t leaves);

    void BuildNode(std::uint32_t node, std::span<BuildItem> items, std::uint32_t depth);
    template <class BoundsByLeaf>
    void RefitBelow(std::uint32_t node, const BoundsByLeaf& bounds) {
        // A history refits three trees a tick, so the node is looked up once and not for each lane.
        Node& parent = nodes_[node];
        SlackRow* slack = keepsSlack_ ? &slacks_[node] : nullptr;
        const auto write = [&](std::size_t lane, const TreeBounds& written) {
            WriteLane(parent, lane, written);
            if (slack != nullptr) slack->lanes[lane] = written.originSlack;
        };
        for (std::size_t lane = 0; lane < NodeWidth; ++lane) {
            const std::uint32_t child = parent.children[lane];
            if ((child & LeafBit) != 0) {
                write(lane, bounds[child & ~LeafBit]);
            } else if (child != NoChild) {
                RefitBelow(child, bounds);
                write(lane, BoundsOf(child));
            }
        }
    }
    void RefitAbove(std::uint32_t node);
    [[nodiscard]] std::uint32_t ChooseNode(const TreeBounds& bounds) const;
    static std::uint32_t SortForSplit(Overflow& children);
    void AddChild(std::uint32_t node, const Child& child);

    std::vector<Node> nodes_;
    WalkFunction walk_ = ChooseWalk();
    std::vector<Slot> nodeSlots_;  // Each node's slot in its parent; if free, the next free node.
    std::vector<Slot> leafSlots_;
    std::uint32_t freeNode_ = NoChild;
    std::uint32_t depth_ = 1;  // No path from the root to a leaf has more nodes.
    bool keepsSlack_ = false;
    std::vector<SlackRow> slacks_;  // For each node, if kept.
};

}  // namespace fishmmo::detail
