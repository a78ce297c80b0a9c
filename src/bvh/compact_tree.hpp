#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "bvh/compact_node.hpp"
#include "bvh/tree.hpp"

namespace fishmmo::detail {

struct CompactLeaf {
    Aabb<glm::vec3> box;
    std::uint32_t number = 0;  ///< Below `LeafBit`.
};

/// Half the area of a box's surface. The chance that a ray meets the box is in proportion to it.
inline float HalfAreaOf(const Aabb<glm::vec3>& box) {
    const float x = box.high.x - box.low.x;
    const float y = box.high.y - box.low.y;
    const float z = box.high.z - box.low.z;
    return x * y + y * z + z * x;
}

/// An eight-wide hierarchy that is built once and never changed, as a mesh's is. Beside a `Tree` it
/// is small, and is split by surface area, which suits leaves of very different sizes. It has no
/// categories.
class CompactTree {
public:
    /// Reorders the leaves, whose boxes must come from `Enclose`, so that none is flat.
    void Build(std::span<CompactLeaf> leaves);

    /// The first is the root. The tree must have been built.
    [[nodiscard]] const CompactNode* Nodes() const { return nodes_.data(); }
    [[nodiscard]] std::size_t MemoryUsage() const { return BytesOf(nodes_); }

    /// As `Tree::Walk`, for a cast or an overlap. Only the first of the arrays is prefetched.
    template <class Visitor>
    void Walk(const SweptBounds& swept, float earlyOut, Visitor& visit,
              const LeafArrays& arrays) const {
        walk_(nodes_.data(), {nullptr, CallVisitor<Visitor>, &visit, &arrays}, swept, earlyOut);
    }

private:
    std::vector<CompactNode> nodes_;
    CompactWalkFunction walk_ = ChooseCompactWalk();
};

}  // namespace fishmmo::detail
