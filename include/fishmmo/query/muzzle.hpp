// Where a shot starts, for a client that aims between two ticks or has mispredicted its own move.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <fishmmo/detail/core/pose_math.hpp>
#include <fishmmo/detail/query/claim_geometry.hpp>
#include <fishmmo/detail/query/walls.hpp>
#include <fishmmo/rewind/rewound_scene.hpp>

namespace fishmmo {

/// The body `fraction` 65536ths of the way from one state to the next, exactly as a view blends it.
/// Pass it to a view as the caster. It keeps the rig and flags of `from`, and stays at `from` if
/// the epochs differ or either state is invalid.
///
/// Blended bones replace the contents of `bones`, which the result then points into. Neither state
/// may point into that vector.
BodyState BlendStates(const BodyState& from, const BodyState& to, std::uint16_t fraction,
                      std::vector<Pose>& bones);

/// What `VerifyMuzzle` allows.
struct MuzzleOptions {
    /// How far the client's muzzle may be from the server's, in metres, from 0 to
    /// `Limits::MaxClaimDistance`.
    float tolerance = 0.25F;
    /// The layers of walls; see `QueryOptions::blockers`. The caster never counts as a wall.
    LayerMask blockers = LayerMask::All();
    /// An object whose colliders do not block; see `QueryOptions::ignoreRoot`.
    Entity ignoreRoot{};
};

/// The answer of `VerifyMuzzle`: whether the client was believed, and where to fire from.
struct MuzzleResult {
    /// `Accepted`, or why not. It is `Missed` if the two muzzles are too far apart, `Blocked` if a
    /// wall touches the line between them, and `Invalid` for a bad point or tolerance.
    ClaimVerdict verdict = ClaimVerdict::Invalid;
    /// Fire from here: the client's muzzle if it is accepted, and otherwise the server's own.
    glm::vec3 muzzle{0.0F};
    float shortfall = 0.0F;  ///< Metres beyond the tolerance, or beyond the wall.
};

/// Checks the muzzle that a client reports against the server's `own`.
inline MuzzleResult VerifyMuzzle(const RewoundScene& view, glm::vec3 own, glm::vec3 claimed,
                                 const MuzzleOptions& options = {}) {
    if (!detail::IsValid(Pose{own}) || !detail::IsValid(Pose{claimed}) ||
        !detail::IsClaimDistance(options.tolerance))
        return {ClaimVerdict::Invalid, own};
    const float distance = Distance(own, claimed);
    const float excess = detail::Excess(distance, options.tolerance);
    if (detail::OrderKey(excess) > 0) return {ClaimVerdict::Missed, own, excess};

    RayQuery link;
    if (detail::PrepareLink(own, claimed, link)) {
        detail::QueryRules rules;
        rules.ignoreRoot = options.ignoreRoot;
        const std::optional<Contact> wall =
            detail::FindWall(detail::Resolve(view), link, options.blockers, rules);
        if (wall) return {ClaimVerdict::Blocked, own, detail::Excess(distance, wall->distance)};
    }
    return {ClaimVerdict::Accepted, claimed};
}

}  // namespace fishmmo
