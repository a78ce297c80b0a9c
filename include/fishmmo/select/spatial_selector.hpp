// What the selectors that query the view have in common.
#pragma once

#include <algorithm>
#include <climits>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include <fishmmo/select/target_selector.hpp>

namespace fishmmo {

/// Which colliders a spatial selector considers; each field is as in `QueryOptions`. Unlike a
/// condition, these let a capped search stop early.
struct CandidateFilter {
    LayerMask mask = LayerMask::All();
    bool charactersOnly = false;
    Triggers triggers = Triggers::Hit;
    FlagFilter flags{};
    LayerMask
        blockers{};  ///< Sight lines start at the context, so keep its own colliders off them.
};

namespace detail {

inline QueryOptions OptionsFor(const CandidateFilter& filter, int maxHits) {
    return {.mask = filter.mask,
            .maxHits = maxHits,
            .charactersOnly = filter.charactersOnly,
            .blockers = filter.blockers,
            .caster = CasterRule::Hit,
            .triggers = filter.triggers,
            .flags = filter.flags};
}

struct IsBodyOf {
    const Target& target;

    bool operator()(const Hit& hit) const { return TargetOrdering::IsSameBody(hit, target); }
};

/// Selects the nearest bodies other than a few. `Settings` has a `CandidateFilter filter`.
template <class Settings>
class SpatialSelector : public SelectorWith<Settings> {
public:
    using SelectorWith<Settings>::SelectorWith;

protected:
    /// Runs `query(options)`, which fills the hits of `selection`, so that they end as the first
    /// `maxHits` bodies that meet the conditions, less the `skipped` bodies that `skips` names.
    template <class Query, class Skips>
    void GatherExcept(const EventData& event, const Query& query, int maxHits, const Skips& skips,
                      int skipped, Selection& selection) const {
        std::vector<Hit>& hits = selection.hits;
        if (this->conditions.empty()) {
            // A filter would keep the reach from shrinking, so ask for spares and drop them after.
            const int asked = maxHits > 0 && maxHits <= INT_MAX - skipped ? maxHits + skipped : 0;
            const bool complete = query(OptionsFor(this->settings.filter, asked)) <
                                  TargetOrdering::CappedCount(SIZE_MAX, asked);
            std::erase_if(hits, skips);
            // The spares fall short if a body known by its id alone has several handles.
            if (complete || hits.size() >= static_cast<std::size_t>(maxHits)) {
                hits.resize(TargetOrdering::CappedCount(hits.size(), maxHits));
                return;
            }
        }
        const auto passes = [&](const Hit& hit) {
            return !skips(hit) && this->AreConditionsMet(hit, event, selection);
        };
        QueryOptions options = OptionsFor(this->settings.filter, maxHits);
        options.filter = std::cref(passes);
        query(options);
    }

    /// The nearest bodies within `settings.radius` of the context, other than its own.
    void GatherOthers(const EventData& event, int maxHits, Selection& selection) const {
        const std::optional<Target> context = TargetSelector::GetContext(event);
        if (!context) return;
        GatherExcept(event, Around(event, context->pose.position, selection), maxHits,
                     IsBodyOf{*context}, 1, selection);
    }

    /// The query for an overlap of `settings.radius`.
    [[nodiscard]] auto Around(const EventData& event, glm::vec3 center,
                              Selection& selection) const {
        return [&event, center, radius = this->settings.radius,
                &selection](const QueryOptions& options) {
            return LagCompensatedQuery::OverlapSphereNearest(event.view, center, radius, options,
                                                             selection.hits);
        };
    }
};

}  // namespace detail

}  // namespace fishmmo
