#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include <fishmmo/core/hit.hpp>
#include <fishmmo/core/layers.hpp>
#include <fishmmo/scene/physics_scene.hpp>

namespace fishmmo {

/// Whether a query can hit the caster of its view.
enum class CasterRule : std::uint8_t {
    Default,  ///< Overlaps hit the caster. Rays and sweeps, which start inside it, do not.
    Hit,      ///< Every query can hit the caster.
    Skip,     ///< No query hits the caster.
};

/// A test on `Target::flags` as they stood in the view. The default passes everything.
struct FlagFilter {
    std::uint32_t required = 0;  ///< Bits that must all be set.
    std::uint32_t excluded = 0;  ///< Bits that must all be clear.

    /// Whether `flags` pass.
    [[nodiscard]] constexpr bool Admits(std::uint32_t flags) const {
        return (flags & required) == required && (flags & excluded) == 0;
    }
};

/// The game's own test of a hit on one collider; return true to keep it. A `FlagFilter` costs less,
/// so prefer one where it will do.
///
/// It runs at most once for each collider, nearest first, and never within a scene's callback. It
/// is not asked about hits that cannot change the answer, such as those beyond a full cap. It may
/// run queries of its own into other vectors. It must not change the scene or the history, which
/// may be searched again after it refuses a hit.
using HitFilter = std::function<bool(const Hit&)>;

/// What a ray or an overlap may hit. The filters are applied first. Then each body is reduced to
/// one hit, and last the list is cut to `maxHits`.
struct QueryOptions {
    LayerMask mask = LayerMask::All();  ///< The layers that it can hit.
    int maxHits = 0;                    ///< The most bodies to keep; zero or less keeps all.
    /// Leaves scenery out of the results, so that it does not count toward `maxHits`. Scenery then
    /// stops nothing either, unless it is among the `blockers`.
    bool charactersOnly = false;
    /// The layers of walls. A wall is a solid collider on these layers that belongs to no
    /// character; it blocks whatever `mask`, `flags` and `filter` say.
    ///
    /// A ray ends at the first wall, which is listed if it passes the filters. An overlap keeps a
    /// collider only if no wall of another body lies between the overlap's centre and the hit's
    /// point.
    ///
    /// The centre may lie on the surface of a solid. It may also lie on a floor, where it counts as
    /// on top. If it lies on a wall or ceiling that is a mesh, set `surfaceNormal`.
    LayerMask blockers{};
    /// Skips the colliders of this object, rigid body or character, and with a directory all those
    /// below it. It must name something that exists now or, with partial updates, that the view
    /// shows.
    Entity ignoreRoot{};
    CasterRule caster = CasterRule::Default;  ///< Whether it can hit the view's caster.
    Triggers triggers = Triggers::Hit;        ///< Whether it can hit triggers.
    FlagFilter flags{};  ///< Which `Target::flags` a body must have, or lack, to be hit.
    /// Makes a ray report each body's best hitbox, such as the head behind an arm, and not its
    /// nearest. The best is the one of highest priority that the ray reaches before a wall. Unless
    /// `charactersOnly` is set, solid scenery in `mask` counts as a wall here too.
    ///
    /// Bodies are still ordered by their nearest hitbox, so the distances in the list may not
    /// ascend. Overlaps do not read this.
    bool byPriority = false;
    HitFilter filter{};  ///< The game's own test of each hit. An empty one keeps all.
    /// The normal of the surface on which the query starts, such as the wall that a rocket hit. An
    /// overlap's `blockers` then shelter the other side of that surface, and a ray that leaves the
    /// surface does not hit it there. A vector shorter than 1e-4 means no surface. If it is not
    /// finite, nothing is found.
    glm::vec3 surfaceNormal{0.0F};
    /// The share of a body that must be in sight, for an overlap with `blockers`. 0 keeps a body
    /// with any part in sight, and 1 or more only one that is wholly in sight; see
    /// `LagCompensatedQuery::Exposure`. If it is not set, one sight line decides, which even a kerb
    /// can cut. If it is not finite, nothing is found.
    std::optional<float> minExposure{};
    /// Which way is up. An overlap with `blockers` uses it to tell the top of a floor. Any length
    /// from 1e-4 up.
    glm::vec3 up{0.0F, 1.0F, 0.0F};
};

}  // namespace fishmmo
