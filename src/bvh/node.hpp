#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "math/aabb.hpp"

namespace fishmmo::detail {

/// An empty box has this for its low sides and the negative for its high sides, so nothing is in it
/// and a union ignores it. Unlike infinity, it keeps a walk's products finite.
inline constexpr float EmptyEdge = 1.0e15F;

/// What a tree knows of a leaf, or of everything below a node. Empty by default.
struct TreeBounds {
    Aabb<glm::vec3> box{glm::vec3(EmptyEdge), glm::vec3(-EmptyEdge)};
    std::uint32_t categories = 0;  ///< A query skips it unless they share one of these bits.
    /// The most metres, along any axis, by which a leaf's origin lies outside that leaf's box.
    float originSlack = 0;
};

inline constexpr std::uint32_t NodeWidth = 8;
/// A child with this bit is a leaf's number; without it, a node's.
inline constexpr std::uint32_t LeafBit = 0x8000'0000U;
/// Marks an unused lane. Node 0 is the root, so it is never a child.
inline constexpr std::uint32_t NoChild = 0;

/// Eight children in four cache lines, laid out so that one vector operation tests them all.
/// A lane is one child's position in each of these arrays.
struct alignas(64) Node {
    /// Rows 0 to 2 are the low x, y and z of each lane; rows 3 to 5 the high.
    std::array<std::array<float, NodeWidth>, 6> edges;
    std::array<std::uint32_t, NodeWidth> categories;
    std::array<std::uint32_t, NodeWidth> children;

    void SetBounds(std::size_t lane, const TreeBounds& bounds) {
        edges[0][lane] = bounds.box.low.x;
        edges[1][lane] = bounds.box.low.y;
        edges[2][lane] = bounds.box.low.z;
        edges[3][lane] = bounds.box.high.x;
        edges[4][lane] = bounds.box.high.y;
        edges[5][lane] = bounds.box.high.z;
        categories[lane] = bounds.categories;
    }
};

/// The `originSlack` of each lane of one node. Few queries read it, so it is kept outside the node.
struct alignas(32) SlackRow {
    std::array<float, NodeWidth> lanes{};
};

}  // namespace fishmmo::detail
