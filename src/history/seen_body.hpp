// One body as a view shows it: a blend of two of its states, or a single state.
#pragma once

#include <optional>
#include <span>

#include <fishmmo/core/hit.hpp>

#include "history/record.hpp"

namespace fishmmo::detail {

/// One state of a body, wherever it is kept.
struct StoredState {
    BodyPose bodyPose;
    const Identity* identity;
    const std::uint32_t* epoch;
    std::uint32_t flags;
};

/// Why a state that the game gave is invalid, if it is.
inline Error CheckState(const BodyState& state) {
    Pose pose = state.pose;
    Error error = CheckBody(state);
    if (error == Error::None) error = Sanitize(pose);
    for (Pose bone : state.bones) {
        if (error == Error::None) error = Sanitize(bone);
    }
    return error;
}

/// A ball about each of some parts' origins. With bones, those are `weight` of the way between two
/// sets of poses.
struct MovingBalls {
    const FourBalls* atRest;
    std::size_t count;
    const Pose* from = nullptr;
    const Pose* to = nullptr;
    double weight = 0;
    bool areNearBody = true;  ///< Both sets are known to be within `UsualBoneDistance`.

    FISHMMO_ALWAYS_INLINE void PrefetchBones() const {
        if (from == nullptr) return;
        PrefetchAll(from, count * sizeof(Pose));
        PrefetchAll(to, count * sizeof(Pose));
    }
};

class SeenBody {
public:
    /// The body as it is in `state`, which gives it its rig, flags and epoch for good.
    explicit SeenBody(const StoredState& state)
        : rig_(state.bodyPose.rig),
          identity_(state.identity),
          epoch_(state.epoch),
          bones_(state.bodyPose.bones),
          pose_(*state.bodyPose.pose),
          flags_(state.flags),
          scale_(state.bodyPose.scale),
          boneRadius_(state.bodyPose.boneRadius) {}

    /// Moves it by `weight` toward a later pose of the same epoch.
    void BlendToward(const BodyPose& later, double weight) {
        if (bones_ != nullptr) {
            laterBones_ = LaterBones({rig_, &pose_, bones_, scale_}, later);
            boneRadius_ = Greater(boneRadius_, later.boneRadius);
        }
        pose_ = BlendPoses(pose_, *later.pose, weight);
        if (BitsOf(scale_) != BitsOf(later.scale))
            scale_ = BlendScales(scale_, later.scale, weight);
        weight_ = weight;
    }

    /// Moves it on, away from an earlier pose of the same epoch, by `weight` times the way between
    /// the two. It keeps its rotation, scale and bones.
    void RunOnFrom(const Pose& earlier, double weight) {
        const Vector position = Widen(pose_.position);
        const Vector limit = Splat(Widen(Limits::MaxCoordinate));
        pose_.position = Narrow(
            Min(Max(position + (position - Widen(earlier.position)) * weight, -limit), limit));
    }

    /// A state that the game gave; nothing if it is invalid.
    static std::optional<SeenBody> FromState(const BodyState& state) {
        if (CheckState(state) != Error::None) return std::nullopt;
        SeenBody body;
        body.pose_ = SanitizedOrIdentity(state.pose);
        body.rig_ = RigData::Of(*state.rig);
        body.identity_ = &state.identity;
        body.epoch_ = &state.epoch;
        body.flags_ = state.flags;
        body.scale_ = state.scale;
        body.bones_ = state.bones.empty() ? nullptr : state.bones.data();
        return body;
    }

    [[nodiscard]] const RigData& GetRig() const { return *rig_; }
    [[nodiscard]] const Pose& GetPose() const { return pose_; }
    [[nodiscard]] const Identity& GetIdentity() const { return *identity_; }
    [[nodiscard]] std::uint32_t GetEpoch() const { return *epoch_; }
    [[nodiscard]] std::uint32_t GetFlags() const { return flags_; }
    [[nodiscard]] float GetScale() const { return scale_; }
    [[nodiscard]] bool IsScaled() const { return !IsOne(scale_); }
    void Describe(Target& target) const {
        target.identity = *identity_;
        target.pose = pose_;
        target.epoch = *epoch_;
        target.flags = flags_;
        target.recorded = true;
        target.scale = scale_;
    }

    [[nodiscard]] std::span<const RigPart> Parts(bool useHull) const {
        if (useHull && rig_->hull) return {&*rig_->hull, 1};
        return rig_->parts;
    }

    /// One for each of `Parts`.
    [[nodiscard]] MovingBalls Balls(bool useHull) const {
        if (useHull && rig_->hull) return {&rig_->hullBall, 1};
        return {rig_->partBalls.data(),
                rig_->parts.size(),
                bones_,
                laterBones_ != nullptr ? laterBones_ : bones_,
                weight_,
                boneRadius_ < UnknownRadius};
    }

    [[nodiscard]] bool HasBone(const RigPart& part) const {
        return bones_ != nullptr && part.number != HullPart;
    }

    /// The part's frame within the body, before the body's scale.
    [[nodiscard]] Pose OffsetOf(const RigPart& part) const {
        if (!HasBone(part)) return part.hitbox.offset;
        if (laterBones_ == nullptr) return SanitizedOrIdentity(bones_[part.number]);
        return BlendPoses(bones_[part.number], laterBones_[part.number], weight_);
    }
    /// These two are what a `Collider` for the part has.
    [[nodiscard]] Pose ScaledOffsetOf(const RigPart& part) const {
        const Pose offset = OffsetOf(part);
        return {Narrow(Widen(offset.position) * Widen(scale_)), offset.rotation};
    }
    [[nodiscard]] float ScaleOf(const RigPart& part) const {
        return Narrow(Widen(part.hitbox.scale) * Widen(scale_));
    }
    /// The position of `OffsetOf` before it is rounded to float.
    [[nodiscard]] Vector RoughOriginOf(const RigPart& part) const {
        if (!HasBone(part)) return part.originInBody;
        const Vector position = Widen(bones_[part.number].position);
        if (laterBones_ == nullptr) return position;
        return position + (Widen(laterBones_[part.number].position) - position) * weight_;
    }
    /// Holds every hitbox, for culling.
    [[nodiscard]] Aabb<glm::vec3> Bounds() const {
        return BoundsOfBlend({rig_, &pose_, bones_, scale_},
                             {rig_, &pose_, laterBones_ != nullptr ? laterBones_ : bones_, scale_});
    }
    /// The radius of an upright cylinder about its position that holds each of `Parts`, or at least
    /// `UnknownRadius` times its scale.
    [[nodiscard]] double UprightRadiusOfBones(bool useHull) const {
        const bool isKnown =
            bones_ != nullptr && !(useHull && rig_->hull) && IsYawOnly(pose_.rotation);
        return Widen(isKnown ? boneRadius_ : UnknownRadius) * Widen(scale_);
    }
    /// Whether each of `Parts` is a sphere or capsule at rest, which the body's rotation leaves
    /// exactly in place.
    [[nodiscard]] bool IsUpright(bool useHull) const {
        const bool upright =
            useHull && rig_->hull ? rig_->uprightHull : rig_->upright && bones_ == nullptr;
        return upright && IsYawOnly(pose_.rotation);
    }

private:
    SeenBody() = default;

    const RigData* rig_ = nullptr;
    // These two lie in another cache line, which only a hit needs.
    const Identity* identity_ = nullptr;
    const std::uint32_t* epoch_ = nullptr;
    const Pose* bones_ = nullptr;
    const Pose* laterBones_ = nullptr;
    double weight_ = 0;
    Pose pose_;
    std::uint32_t flags_ = 0;
    float scale_ = 1;
    float boneRadius_ = UnknownRadius;
};

}  // namespace fishmmo::detail
