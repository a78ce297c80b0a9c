#pragma once

#include <cmath>
#include <cstdint>

#include "bvh/node.hpp"
#include "history/body_pose.hpp"

namespace fishmmo::detail {

/// Bounds one body in some of its poses, and in every blend of any two. It keeps a box around the
/// body's positions, and a cylinder about the Y axis that holds the hitboxes however they yaw.
/// The two stay apart because a blend carries the first pose's rig to the second's position. It
/// also carries it to the second's scale, so the cylinder is kept at a scale of 1.
class Envelope {
public:
    /// Adds one pose, given the bounds of its hitboxes in the world.
    void Include(const BodyPose& body, const TreeBounds& bounds) {
        if (IsOne(body.scale)) return Include(*body.pose, bounds);
        const BodyPose unscaled{body.rig, body.pose, body.bones, 1};
        Include(*body.pose, BoundsOfTurn(unscaled, unscaled), body.scale, bounds.categories);
        isScaled_ = true;
    }
    /// The same for a body whose scale is 1.
    void Include(const Pose& pose, const TreeBounds& bounds) {
        Include(pose, {bounds.box.low - pose.position, bounds.box.high - pose.position}, 1,
                bounds.categories);
    }

    void Include(const Envelope& other) {
        positions_ = Union(positions_, other.positions_);
        below_ = Greater(below_, other.below_);
        above_ = Greater(above_, other.above_);
        radiusSquared_ = Greater(radiusSquared_, other.radiusSquared_);
        largestScale_ = Greater(largestScale_, other.largestScale_);
        categories_ |= other.categories_;
        tilts_ = tilts_ || other.tilts_;
        isScaled_ = isScaled_ || other.isScaled_;
    }

    [[nodiscard]] const Aabb<glm::vec3>& Positions() const { return positions_; }
    [[nodiscard]] bool IsEmpty() const { return radiusSquared_ < 0; }

    /// It must not be empty.
    [[nodiscard]] TreeBounds Bounds() const {
        // A body that tilts can point anywhere, so its cylinder becomes the sphere around it.
        const float height = tilts_ ? Greater(below_, above_) : 0;
        const float radius = std::sqrt(radiusSquared_ + height * height) *
                             static_cast<float>(Tolerance::CullingFactor);
        const glm::vec3 down(radius, tilts_ ? radius : below_, radius);
        const glm::vec3 up(radius, tilts_ ? radius : above_, radius);
        // The bounds that came with each pose had padding for the rounding of a blended position.
        if (!isScaled_) return {{positions_.low - down, positions_.high + up}, categories_};
        // A smaller scale draws the cylinder in toward the body's position.
        const auto grown = [&](const glm::vec3& reach) {
            return Max(Widen(reach), {}) * (Widen(largestScale_) * Tolerance::CullingFactor);
        };
        return {Enclose({Widen(positions_.low) - grown(down), Widen(positions_.high) + grown(up)}),
                categories_};
    }

private:
    // `around` is measured from the pose's position, at a scale of 1.
    void Include(const Pose& pose, const Aabb<glm::vec3>& around, float scale,
                 std::uint32_t categories) {
        const float x = Greater(-around.low.x, around.high.x);
        const float z = Greater(-around.low.z, around.high.z);
        positions_ = Union({pose.position, pose.position}, positions_);
        below_ = Greater(-around.low.y, below_);
        above_ = Greater(around.high.y, above_);
        radiusSquared_ = Greater(x * x + z * z, radiusSquared_);
        largestScale_ = Greater(scale, largestScale_);
        categories_ |= categories;
        if (!IsYawOnly(pose.rotation)) tilts_ = true;
    }

    Aabb<glm::vec3> positions_{glm::vec3(EmptyEdge), glm::vec3(-EmptyEdge)};
    // The cylinder, measured from a position.
    float below_ = -EmptyEdge;
    float above_ = -EmptyEdge;
    float radiusSquared_ = -1;
    float largestScale_ = 0;
    std::uint32_t categories_ = 0;
    bool tilts_ = false;     // Some pose is more than a yaw.
    bool isScaled_ = false;  // Some scale is not 1.
};

}  // namespace fishmmo::detail
