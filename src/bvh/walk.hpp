// Finds the leaves that a query may touch, near to far. It only culls: it may offer too many, and
// which vector instructions it uses never shows in a result.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "bvh/node.hpp"
#include "math/inlining.hpp"
#include "math/instruction_sets.hpp"

namespace fishmmo::detail {

/// Bounds many directions: along each axis, 1 over the least and 1 over the greatest component.
struct Fan {
    std::array<float, 3> inverseLeast;  ///< Finite, and never zero.
    std::array<float, 3> inverseGreatest;
};

/// A box that travels, or one that stands still and is rounded by a radius.
struct SweptBounds {
    Aabb<glm::vec3> box;
    std::uint32_t categories = 0;  ///< A child that has none of these is skipped.
    bool travels = false;
    std::array<float, 3> inverseDirection{};  ///< Finite, and never zero.
    float range = 0;                          ///< The length of the travel, or the radius.
    /// For an overlap: a box that a child must touch as well.
    std::optional<Aabb<glm::vec3>> clip{};
    /// For an overlap of one tree: null, or that tree's `OriginSlacks`. With them the early-out
    /// distance is to the leaves' origins, and not to their boxes.
    const SlackRow* originSlacks = nullptr;
    /// If set, in place of `travels`: the box travels `range` in each of these directions.
    const Fan* fan = nullptr;
};

/// An array that a visitor is likely to read at each leaf's number, so that it can be prefetched.
struct LeafArray {
    const void* first = nullptr;
    std::size_t stride = 0;
    bool isPaged = false;  ///< `first` is then a table of pages, each of `PageSize` elements.
};
using LeafArrays = std::array<LeafArray, 3>;
inline constexpr std::size_t PageSize = 128;

/// One tree, and what to do with its leaves.
struct Traversal {
    const Node* nodes;
    /// Tests a leaf, and returns the early-out distance: the metres beyond which no leaf matters.
    float (*visit)(void* context, std::uint32_t leaf, float earlyOut);
    void* context;
    /// Set for a tree too large to stay in the cache. The walk then prefetches nodes, and the
    /// elements of these arrays for the leaves that it has found.
    const LeafArrays* arrays;
};

/// A `Traversal::visit` whose context is a `Visitor`.
template <class Visitor>
FISHMMO_FLATTEN float CallVisitor(void* visitor, std::uint32_t leaf, float earlyOut) {
    return (*static_cast<Visitor*>(visitor))(leaf, earlyOut);
}

/// Within a walk, a node's or leaf's number has this bit if it is of the second tree.
inline constexpr std::uint32_t SecondTreeBit = 0x4000'0000U;

/// Walks one tree or two. Two take little longer than one: each level of a tree waits for the one
/// above, and the processor works on the other tree meanwhile.
using WalkFunction = void (*)(const Traversal* traversals, std::uint32_t count,
                              const SweptBounds& swept, float earlyOut);

/// The fastest walk that this processor and this build have.
WalkFunction ChooseWalk();

struct CompactNode;

/// The same two for a `CompactTree`, whose nodes stand in for the traversal's.
using CompactWalkFunction = void (*)(const CompactNode* nodes, const Traversal& traversal,
                                     const SweptBounds& swept, float earlyOut);
CompactWalkFunction ChooseCompactWalk();

/// No path from the root of such a tree has more nodes.
inline constexpr std::uint32_t MaxCompactDepth = 64;

#ifdef FISHMMO_HAS_AVX2
void WalkCompactWithAvx2(const CompactNode* nodes, const Traversal& traversal,
                         const SweptBounds& swept, float earlyOut);
void WalkWithAvx2(const Traversal* traversals, std::uint32_t count, const SweptBounds& swept,
                  float earlyOut);
#endif

}  // namespace fishmmo::detail
