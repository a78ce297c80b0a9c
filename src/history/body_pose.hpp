// Where a body's hitboxes can be while it moves between two records. Only culling reads this.
#pragma once

#include <fishmmo/rewind/body_state.hpp>

#include "history/rig_data.hpp"
#include "math/blend.hpp"

namespace fishmmo::detail {

/// So large that nothing is ruled out.
inline constexpr float UnknownRadius = Tolerance::MaximumDistance;

/// A body's geometry at one record.
struct BodyPose {
    const RigData* rig;
    const Pose* pose;
    const Pose* bones;  ///< Null at rest.
    float scale;
    float boneRadius = UnknownRadius;  ///< From `BoneRadiusOf`, if it has been worked out.
};

/// Metres in the rig's units. Nearly every bone stays this near to its body's position.
inline constexpr float UsualBoneDistance = 4;

/// The radius of a cylinder about the body's Y axis that holds each bone's hitbox, before the
/// scale. `UnknownRadius` if a bone is beyond `UsualBoneDistance`.
float BoneRadiusOf(const RigData& rig, const Pose* bones);

/// For a state with a valid rig.
inline BodyPose BodyPoseOf(const BodyState& state) {
    return {RigData::Of(*state.rig), &state.pose,
            state.bones.empty() ? nullptr : state.bones.data(), state.scale};
}

inline bool HasSameSkeleton(const BodyPose& a, const BodyPose& b) {
    return (a.rig == b.rig || a.rig->hash == b.rig->hash) &&
           (a.bones == nullptr) == (b.bones == nullptr);
}

/// The bones that `from` blends toward, or null if it keeps its own.
inline const Pose* LaterBones(const BodyPose& from, const BodyPose& to) {
    return from.bones != nullptr && HasSameSkeleton(from, to) ? to.bones : nullptr;
}

/// Like `BoundsOfBlend`, as if the body's position stood still at the origin.
Aabb<glm::vec3> BoundsOfTurn(BodyPose from, BodyPose to);

/// Holds every hitbox and origin at every fraction of a blend, which has the rig of `from`.
inline Aabb<glm::vec3> BoundsOfBlend(const BodyPose& from, const BodyPose& to) {
    const auto keepsRestBounds = [&](const glm::quat& rotation) {
        return from.rig->upright ? IsYawOnly(rotation) : IsUnturned(rotation);
    };
    const bool atRest = from.bones == nullptr && IsOne(from.scale) && IsOne(to.scale) &&
                        keepsRestBounds(from.pose->rotation) && keepsRestBounds(to.pose->rotation);
    const Aabb<glm::vec3> local = atRest ? from.rig->restBounds : BoundsOfTurn(from, to);

    const glm::vec3 low = Lesser(from.pose->position, to.pose->position);
    const glm::vec3 high = Greater(from.pose->position, to.pose->position);
    const glm::vec3 size = Greater(-low, high);
    const float rounding = static_cast<float>(Tolerance::BoundsPaddingRatio) *
                           Greater(Greater(size.x, size.y), size.z);
    return {low - rounding + local.low, high + rounding + local.high};
}

}  // namespace fishmmo::detail
