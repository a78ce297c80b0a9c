#pragma once

#include <vector>

#include <fishmmo/rewind/body_state.hpp>

#include "c/convert.hpp"

namespace fishmmo::c {

// The handle is the rig itself, so that a history can lend its own.
inline const Rig* FromC(const fishmmo_rig* rig) { return reinterpret_cast<const Rig*>(rig); }

inline BodyState WithoutBones(const fishmmo_body_state& body) {
    CheckReserved(body);
    return {UncheckedIdentityOf(body.identity),
            FromC(body.rig),
            FromC(body.pose),
            body.epoch,
            body.flags,
            {},
            ScaleOf(body.scale)};
}

/// Converts the body states of one call, and holds the bones that they then point to.
class BodyReader {
public:
    /// Forgets the last call's bones.
    void Start(const fishmmo_pose* bones, std::size_t count) {
        given_ = Array(bones, count, Limits::MaxBodies * Limits::MaxHitboxes);
        if (bones_.size() < count) bones_.resize(count);
    }

    BodyState Read(const fishmmo_body_state& body) {
        BodyState state = WithoutBones(body);
        if (body.bone_count == 0) return state;
        Require(std::uint64_t{body.first_bone} + body.bone_count <= given_.size(),
                FISHMMO_ERROR_BAD_ARGUMENT);
        const auto given = given_.subspan(body.first_bone, body.bone_count);
        const auto bones = std::span(bones_).subspan(body.first_bone, body.bone_count);
        std::transform(given.begin(), given.end(), bones.begin(),
                       [](const fishmmo_pose& bone) { return FromC(bone); });
        state.bones = bones;
        return state;
    }

private:
    std::span<const fishmmo_pose> given_;
    std::vector<Pose> bones_;
};

}  // namespace fishmmo::c
