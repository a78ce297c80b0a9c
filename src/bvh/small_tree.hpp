#pragma once

#include <array>
#include <cstdint>

#include "bvh/tree.hpp"

namespace fishmmo::detail {

/// A few boxes that one query has just found, so that it can walk them as it walks any tree. They
/// are not sorted into nodes: the walk tests them all, and visits them near to far.
class SmallTree {
public:
    static constexpr std::uint32_t Capacity = 4 * NodeWidth;

    /// Bounds that every query touches at once.
    static TreeBounds Everywhere() {
        return {{glm::vec3(-EmptyEdge), glm::vec3(EmptyEdge)}, UINT32_MAX};
    }

    void Add(std::uint32_t leaf, const TreeBounds& bounds) {
        FISHMMO_ASSERT(count_ < Capacity);
        Node& node = nodes_[1 + count_ / NodeWidth];
        const std::uint32_t lane = count_++ % NodeWidth;
        if (lane == 0) node = {};
        node.SetBounds(lane, bounds);
        node.children[lane] = leaf | LeafBit;
    }

    /// As `Tree::Walk`.
    template <class Visitor>
    void Walk(const SweptBounds& swept, float earlyOut, Visitor& visit) {
        if (count_ == 0) return;
        const Traversal traversal{count_ <= NodeWidth ? &nodes_[1] : &MakeRoot(),
                                  CallVisitor<Visitor>, &visit, nullptr};
        ChooseWalk()(&traversal, 1, swept, earlyOut);
    }

private:
    const Node& MakeRoot() {
        Node& root = nodes_[0] = {};
        for (std::uint32_t lane = 0; lane * NodeWidth < count_; ++lane) {
            root.SetBounds(lane, Everywhere());
            root.children[lane] = 1 + lane;
        }
        return root;
    }

    std::array<Node, 1 + Capacity / NodeWidth> nodes_;
    std::uint32_t count_ = 0;
};

}  // namespace fishmmo::detail
