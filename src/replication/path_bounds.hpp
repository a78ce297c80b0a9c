#pragma once

#include <cstdint>

#include "history/body_pose.hpp"
#include "history/envelope.hpp"
#include "scene/categories.hpp"

namespace fishmmo::detail {

/// An `Envelope` that also holds the body while it runs on from any two of its states.
class PathBounds {
public:
    [[nodiscard]] bool IsEmpty() const { return envelope_.IsEmpty(); }

    void Include(const BodyPose& body, const Identity& identity) {
        envelope_.Include(body,
                          {BoundsOfBlend(body, body), CategoriesOf(body.rig->layers, identity)});
    }
    void Include(const PathBounds& other) {
        envelope_.Include(other.envelope_);
        speed_ = Greater(speed_, other.speed_);
    }

    /// The body may run on at the speed of this move. A move over several steps is no faster than
    /// the fastest of them, so neighbouring states are enough.
    void IncludeStep(const glm::vec3& from, const glm::vec3& to, std::int64_t ticks) {
        const double time = ticks > 1 ? static_cast<double>(ticks) : 1;
        speed_ = Greater(speed_,
                         Narrow(Abs(Widen(to) - Widen(from)) * (Tolerance::CullingFactor / time)));
    }
    /// Allows a move between any two of its positions in one tick. It must not be empty.
    void IncludeAnyStep() {
        const Aabb<glm::vec3> box = envelope_.Bounds().box;
        IncludeStep(box.low, box.high, 1);
    }

    /// It must not be empty.
    [[nodiscard]] TreeBounds ForTree(std::uint32_t extrapolationTicks) const {
        const TreeBounds held = envelope_.Bounds();
        if (extrapolationTicks == 0) return held;
        const Aabb<Vector> box{Widen(held.box.low), Widen(held.box.high)};
        return {Enclose(Grown(box, Widen(speed_) * extrapolationTicks)), held.categories};
    }

    /// How far `forTree`, the box of `ForTree`, reaches from the body's positions.
    [[nodiscard]] Aabb<glm::vec3> ReachOf(const Aabb<glm::vec3>& forTree) const {
        const glm::vec3 size = Greater(-forTree.low, forTree.high);
        const float rounding = static_cast<float>(Tolerance::BoundsPaddingRatio) *
                               Greater(Greater(size.x, size.y), size.z);
        const Aabb<glm::vec3>& positions = envelope_.Positions();
        return {forTree.low - positions.low - rounding, forTree.high - positions.high + rounding};
    }

private:
    Envelope envelope_;
    glm::vec3 speed_{0.0F};  // Metres a tick along each axis.
};

}  // namespace fishmmo::detail
