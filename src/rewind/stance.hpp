// Where a body's hitboxes can be while it moves between two records. Only culling reads this.
#pragma once

#include "math/blend.hpp"
#include "rewind/rig_data.hpp"

namespace fishmmo::detail {

/// A body's geometry at one record.
struct Stance {
    const RigData* rig;
    const Pose* pose;
    const Pose* bones;  ///< Null at rest.
};

inline bool HasSameSkeleton(const Stance& a, const Stance& b) {
    return (a.rig == b.rig || a.rig->hash == b.rig->hash) &&
           (a.bones == nullptr) == (b.bones == nullptr);
}

/// The bones that `from` blends toward, or null if it keeps its own.
inline const Pose* LaterBones(const Stance& from, const Stance& to) {
    return from.bones != nullptr && HasSameSkeleton(from, to) ? to.bones : nullptr;
}

/// An upper bound on how far any body moves between two records.
struct Drift {
    Vector travel;    ///< Of a position, along each axis. A blend makes its fraction of this.
    double sway = 0;  ///< Of a hitbox about that position, by rotation and bones.

    [[nodiscard]] Drift Then(const Drift& next) const {
        return {travel + next.travel, sway + next.sway};
    }
    [[nodiscard]] Drift Or(const Drift& other) const {
        return {Max(travel, other.travel), Max(sway, other.sway)};
    }
};

struct Motion {
    Extent extent;  ///< Holds every hitbox and origin in every blend.
    /// Bounds that, summed over consecutive steps of one skeleton, also hold for a blend from the
    /// first to the last: each point strays no further on the way than it ends up.
    Drift drift;
};

/// How the hitboxes move about the body's position.
Motion SwayOf(const Stance& from, const Stance& to);

inline bool KeepsRestExtent(const Stance& stance) {
    const glm::quat& rotation = stance.pose->rotation;
    return stance.bones == nullptr &&
           (stance.rig->upright ? IsYawOnly(rotation) : IsUnturned(rotation));
}

/// The motion of a blend, which has the rig of `from`.
inline Motion MotionOf(const Stance& from, const Stance& to) {
    const bool still = KeepsRestExtent(from) && KeepsRestExtent({from.rig, to.pose, nullptr});
    const Motion sway = still ? Motion{from.rig->restExtent, {}} : SwayOf(from, to);
    const Vector start = Widen(from.pose->position);
    const Vector end = Widen(to.pose->position);
    return {{sway.extent.low + Min(start, end), sway.extent.high + Max(start, end)},
            {Abs(end - start), sway.drift.sway}};
}

}  // namespace fishmmo::detail
