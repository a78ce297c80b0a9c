// What a client says that it hit, and what the server makes of that. See `VerifyClaims`.
#pragma once

#include <cstdint>
#include <optional>

#include <fishmmo/core/hit.hpp>

namespace fishmmo {

/// One hit on a client's screen, on a recorded or kept-live body.
struct HitClaim {
    NetworkId body = NetworkId::None;  ///< Whom the client hit.
    std::uint32_t epoch = 0;           ///< The body's `BodyState::epoch` as the client drew it.
    /// The hitbox's index in the rig, or `HullPart` where the view uses the rig's hull.
    std::uint32_t part = 0;
    /// Where it was hit, in the world. Only a blast reads it: if the hitbox's nearest point is
    /// behind a wall, the sight line toward this point is tried too.
    std::optional<glm::vec3> point{};
};

/// How far a client's screen may be from the view. Each value is from 0 up to its limit,
/// `Limits::MaxClaimDistance` or `Limits::MaxClaimTicks`; any other makes every claim `Invalid`.
struct ClaimTolerance {
    float distance = 0.1F;  ///< By how many metres the shot may miss the hitbox.
    /// How many ticks before or after the view's moment the hitbox is also tried. The search stays
    /// within the history and the view's rewind limit.
    float ticks = 2.0F;
    /// The most metres by which the shot may miss the hitbox where the view shows it. This caps
    /// what `ticks` allows for a fast body.
    float maxDistance = 1.5F;
};

/// Whether a claim is accepted, and if not, why. Later versions may add values at the end.
enum class ClaimVerdict : std::uint8_t {
    Invalid,       ///< The cast is degenerate, or a tolerance is out of range.
    Accepted,      ///< The claim could be true.
    Missed,        ///< The shot did not come within the tolerance.
    Blocked,       ///< A wall among the `blockers` lies before the hitbox.
    Filtered,      ///< An option of the cast rules the hitbox out.
    NoSuchHitbox,  ///< The body has no such `part`.
    WrongEpoch,    ///< The view shows the body with another epoch, as after a respawn.
    NotInView,     ///< The view has no recorded or kept-live body of that id.
    NeverSent,     ///< The body is not in the view, because this client has had no update of it.
    Repeated,      ///< An earlier claim of the cast names the same body.
    BeyondCap,     ///< `maxHits` or `Limits::MaxClaims` claims came before it.
};

/// The answer to one claim. A plain value.
struct ClaimResult {
    ClaimVerdict verdict = ClaimVerdict::Invalid;  ///< Accepted, or why not.
    /// The hit to apply; set only if the claim is accepted. If the shot touches the hitbox in the
    /// view, this is the hit that the cast itself gives on it while targets stand still. Otherwise
    /// the body is posed at the moment when it came close enough, and `point` is the hitbox's
    /// nearest point to the shot. The flags are always those in the view.
    std::optional<Hit> hit{};
    /// By how many metres the claim failed. For `Missed` it is how far beyond the tolerance the
    /// shot passed, to within 1% and 0.1 mm. For `Blocked` it is the distance from the wall to the
    /// hitbox. Otherwise it is 0.
    float shortfall = 0.0F;
};

}  // namespace fishmmo
