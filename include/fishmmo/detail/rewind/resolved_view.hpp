// A `RewoundScene` with its moment looked up, for the length of one query. It alone decides which
// bodies may be near a query, which two states each one blends, which live colliders they hide,
// and whether a handle still names a body. Its key for a body is `BodyKeyOf`.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <fishmmo/detail/core/hierarchy.hpp>
#include <fishmmo/detail/ordering/body_key.hpp>
#include <fishmmo/detail/ordering/origin_cone.hpp>
#include <fishmmo/detail/rewind/partial_selection.hpp>
#include <fishmmo/detail/rewind/record_store.hpp>
#include <fishmmo/rewind/view_options.hpp>
#include <fishmmo/scene/collider.hpp>
#include <fishmmo/scene/physics_scene.hpp>

namespace fishmmo::detail {

class LiveFilter;
class PlacedArea;
struct ResolvedView;

inline bool HasHandle(const Identity& identity, Entity handle) {
    return identity.object == handle || identity.rigidBody == handle ||
           identity.character == handle;
}

/// Which bodies a search can use. The others need not be tested.
enum class Wanted : std::uint8_t { All, Characters, Scenery };

/// What a query tells a view beyond its shape.
struct SearchOptions {
    bool skipCaster = false;
    /// The sink keeps only a body's nearest hitbox, so the others need not be reported.
    bool nearestOfBody = false;
    Wanted wanted = Wanted::All;
    /// With `motionStart`: bodies also turn and animate on their way.
    bool targetsTurn = false;
    /// With `motionStart`: a moving body that may be near is reported once, with no test.
    bool onlyCandidates = false;
    /// A mesh hitbox that may be near is reported with no test, since a ray may lie within it.
    bool offersMeshes = false;
    /// The sink drops this object's hits, so the caster need not be tested if it is that object.
    Entity ignored{};
    /// For a shape cast: bodies travel from where this view shows them, while the shape travels.
    const ResolvedView* motionStart = nullptr;
    /// For an overlap: the sink drops each hitbox whose origin is outside this cone.
    const OriginCone* cone = nullptr;
    /// For an overlap of a sphere about its centre: only what also touches this area counts.
    const PlacedArea* area = nullptr;
};

/// What it takes to look at the moments around a view's.
struct Timeline {
    std::span<const Tick> ticks;  ///< One for each record.
    std::uint32_t maxRewindTicks;
};

struct ResolvedView {
    const IPhysicsScene* liveScene;
    const ReferenceScene* level;  ///< The live scene again, if it is one of ours.
    const LiveBody* caster;
    const ViewOptions* options;
    const Records* records = nullptr;  ///< Null when there are none.
    RecordBlend blend{};
    PartialSelection partial{};  ///< With a source, it decides in place of `blend`.

    /// Reports each hitbox that a validated query touches. If the live scene is a `ReferenceScene`,
    /// its contacts go to `liveFilter` in the same pass. Call it through `SearchView`.
    template <class Query>
    void SearchBodies(const Query& query, const SearchOptions& search, LiveFilter& liveFilter,
                      IContactSink& sink) const {
        if (partial.source == nullptr) {
            SearchSnapshots(query, search, liveFilter, sink);
        } else {
            SearchUpdates(query, search, liveFilter, sink);
        }
    }

    /// Likewise for one recorded or kept-live body. Call it through `SearchOneBody`.
    void SearchBody(NetworkId id, const OverlapQuery& query, const SearchOptions& search,
                    IContactSink& sink) const;
    void SearchBody(NetworkId id, const RayQuery& query, const SearchOptions& search,
                    IContactSink& sink) const;
    void SearchBody(NetworkId id, const ShapeCastQuery& query, const SearchOptions& search,
                    IContactSink& sink) const;

    /// Whether the view answers for this id, so that a copy in the live scene must not.
    [[nodiscard]] bool HidesLive(NetworkId id) const;

    /// These four are behind the like-named members of `RewoundScene`.
    [[nodiscard]] std::optional<Target> Find(NetworkId id) const;
    void AppendBodies(std::vector<Target>& bodies) const;
    void AppendColliders(NetworkId id, std::vector<Collider>& colliders) const;
    [[nodiscard]] bool StillExists(const Target& target) const;

    /// Whether the view's client has been sent this body. With whole snapshots, it has.
    [[nodiscard]] Knowledge KnowledgeOf(NetworkId id) const;

    /// Whether each body is shown by its own updates, and not by `blend`.
    [[nodiscard]] bool ShowsUpdates() const {
        return partial.source != nullptr && partial.mode != PartialSelection::Mode::KnownRecords;
    }

    /// The same scene, caster and options, not rewound.
    [[nodiscard]] ResolvedView Present() const;

    /// The same scene, caster and options, with no recorded body.
    [[nodiscard]] ResolvedView WithoutHistory() const {
        return {liveScene, level, caster, options};
    }

    /// The caster or the entry of `keepLive` with this id, if there is one.
    [[nodiscard]] const LiveBody* FindLive(NetworkId id) const {
        if (id == caster->networkId) return caster;
        for (const LiveBody& body : options->keepLive) {
            if (id == body.networkId) return &body;
        }
        return nullptr;
    }

    /// The recorded or kept-live body that `target` is part of, as it stands in this view.
    [[nodiscard]] std::optional<Target> FindBodyOf(const Target& target) const {
        const std::optional<Target> body = Find(target.identity.networkId);
        return body && IsPartOf(target, body->identity) ? body : std::nullopt;
    }

    /// Whether `target`, from this view, belongs to the body that the game names by `body`.
    [[nodiscard]] bool BelongsTo(const Target& target, const Identity& body) const {
        if (body.networkId != NetworkId::None) return IsSameBody(target, {body});
        const Entity handle = BodyHandleOf(body);
        if (!handle) return target.identity == body;
        return BodyHandleOf(target.identity) == handle && StillExists(target);
    }

    /// Whether `target` belongs to the object `root` or, given a directory, to one below it.
    [[nodiscard]] bool IsUnder(const Target& target, Entity root) const {
        return root && (HasHandle(target.identity, root) || options->directory != nullptr) &&
               IsStillUnder(target, root);
    }

private:
    void SearchSnapshots(const OverlapQuery& query, const SearchOptions& search,
                         LiveFilter& liveFilter, IContactSink& sink) const;
    void SearchSnapshots(const RayQuery& query, const SearchOptions& search, LiveFilter& liveFilter,
                         IContactSink& sink) const;
    void SearchSnapshots(const ShapeCastQuery& query, const SearchOptions& search,
                         LiveFilter& liveFilter, IContactSink& sink) const;
    // Compiled for the same three queries.
    template <class Query>
    void SearchUpdates(const Query& query, const SearchOptions& search, LiveFilter& liveFilter,
                       IContactSink& sink) const;

    // Hosts recycle handles, so one from a past record counts only if the body still has it.
    [[nodiscard]] bool IsStillUnder(const Target& target, Entity root) const {
        const Identity& then = target.identity;
        const std::optional<Target> now = target.recorded ? Present().Find(then.networkId) : target;
        if (!now) return ShowsUpdates() && WasUnder(then, root);
        if (HasHandle(then, root)) return HasHandle(now->identity, root);
        return now->identity.object == then.object && StillExists(*now) &&
               IsAtOrBelow(*options->directory, then.object, root);
    }

    // For a body that has left this peer's present. With partial updates the other peer may still
    // have it, so its handles count until this peer gives them to another body.
    [[nodiscard]] bool WasUnder(const Identity& then, Entity root) const;
};

}  // namespace fishmmo::detail
