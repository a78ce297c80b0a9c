#pragma once

#include <optional>

#include <fishmmo/detail/ordering/body_key.hpp>
#include <fishmmo/detail/query/exclusions.hpp>
#include <fishmmo/query/query_options.hpp>
#include <fishmmo/rewind/rewind_target.hpp>

namespace fishmmo::detail {

/// All that decides which contacts become hits, whichever option struct it came from. Each field is
/// as in `QueryOptions` or `SweepOptions`. It points into that struct.
struct QueryRules {
    // As an aggregate, GCC would first clear it with a string instruction: 3% of a short query.
    QueryRules() = default;
    explicit QueryRules(LayerMask mask) : scene{mask} {}

    SceneFilter scene;
    LayerMask blockers{};
    FlagFilter flags{};
    int maxHits = 0;
    Entity ignoreRoot{};
    const HitFilter* filter = nullptr;  ///< Null for none.
    const Exclusions* exclusions = nullptr;
    const RewindTarget* targetsMoveFrom = nullptr;
    const glm::vec3* surfaceNormal = nullptr;  ///< Null for none.
    const glm::vec3* up = nullptr;             ///< These two are set only with blockers.
    const float* minExposure = nullptr;
    std::optional<NetworkId> onlyBody{};  ///< If set, the search is `SearchOneBody`.
    CasterRule caster = CasterRule::Default;
    Grouping grouping = Grouping::Body;
    bool charactersOnly = false;
    bool byPriority = false;
    bool targetsTurn = false;

    /// Whether `LeaveSurface` has anything to check or do.
    [[nodiscard]] bool UsesSurfaces() const { return surfaceNormal != nullptr || up != nullptr; }
    [[nodiscard]] glm::vec3 SurfaceNormal() const {
        return surfaceNormal != nullptr ? *surfaceNormal : glm::vec3(0.0F);
    }
    [[nodiscard]] glm::vec3 Up() const { return up != nullptr ? *up : glm::vec3(0.0F, 1.0F, 0.0F); }
    [[nodiscard]] bool FilterKeeps(const Hit& hit) const {
        return filter == nullptr || (*filter)(hit);
    }
};

/// Reads the fields `up` and `minExposure`.
template <class Options>
void ReadCover(const Options& options, QueryRules& rules) {
    rules.up = &options.up;
    if (options.minExposure) rules.minExposure = &*options.minExposure;
}

/// Reads whichever of the shared fields `options` has. The rest keep their defaults.
template <class Options>
QueryRules RulesOf(const Options& options) {
    QueryRules rules(options.mask);
    rules.flags = options.flags;
    if constexpr (requires { options.triggers; }) rules.scene.triggers = options.triggers;
    if constexpr (requires { options.blockers; }) rules.blockers = options.blockers;
    if constexpr (requires { options.maxHits; }) rules.maxHits = options.maxHits;
    if constexpr (requires { options.ignoreRoot; }) rules.ignoreRoot = options.ignoreRoot;
    if constexpr (requires { options.caster; }) rules.caster = options.caster;
    if constexpr (requires { options.charactersOnly; })
        rules.charactersOnly = options.charactersOnly;
    if constexpr (requires { options.byPriority; }) rules.byPriority = options.byPriority;
    if constexpr (requires { options.filter; }) {
        if (options.filter) rules.filter = &options.filter;
    }
    if constexpr (requires { options.targetsMoveFrom; }) {
        if (options.targetsMoveFrom) rules.targetsMoveFrom = &*options.targetsMoveFrom;
    }
    if constexpr (requires { options.targetsTurn; }) rules.targetsTurn = options.targetsTurn;
    if constexpr (requires { options.surfaceNormal; }) {
        const glm::vec3& normal = options.surfaceNormal;
        if ((BitsOf(normal.x) | BitsOf(normal.y) | BitsOf(normal.z)) != 0)
            rules.surfaceNormal = &normal;
    }
    if constexpr (requires { options.minExposure; }) {
        if (!rules.blockers.IsEmpty()) ReadCover(options, rules);
    }
    return rules;
}

/// A sweep never meets triggers. Without a cap, it lists colliders where other queries list bodies.
template <class Options>
QueryRules SweepRulesOf(const Options& options) {
    QueryRules rules = RulesOf(options);
    rules.scene.triggers = Triggers::Skip;
    if (rules.maxHits <= 0) rules.grouping = Grouping::Collider;
    return rules;
}

}  // namespace fishmmo::detail
