// The one path that every ray, overlap and sweep takes. Start reading at `RunQuery`, at the end.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <vector>

#include <fishmmo/detail/query/area_query.hpp>
#include <fishmmo/detail/query/batch_tester.hpp>
#include <fishmmo/detail/query/candidates.hpp>
#include <fishmmo/detail/query/cover.hpp>
#include <fishmmo/detail/query/priority.hpp>
#include <fishmmo/detail/query/query_kinds.hpp>
#include <fishmmo/detail/query/query_rules.hpp>
#include <fishmmo/rewind/rewound_scene.hpp>

namespace fishmmo::detail {

/// Every search but an area's reports only what it touches; see area_query.hpp.
template <class Query>
bool HasLooseContacts(const ResolvedView& /*view*/, const Query& /*query*/) {
    return false;
}
template <class Query>
bool IsConfirmed(const ResolvedView& /*view*/, const Query& /*query*/, const Contact& /*contact*/) {
    return true;
}

/// Whether some test cannot run while a scene is answering: the game's filter, a blast's lines of
/// sight, the choice of a ray's best hitbox, or an area's test of an engine's colliders.
template <class Query>
bool HasLateTests(const ResolvedView& view, const Query& query, const QueryRules& rules) {
    return rules.filter != nullptr || (IsOverlap<Query> && !rules.blockers.IsEmpty()) ||
           (IsRay<Query> && rules.byPriority) || HasLooseContacts(view, query);
}

/// Ends a cast at the first wall among the blockers, and returns that wall.
template <class Query>
std::optional<Contact> ClipAtWall(const ResolvedView& view, const ResolvedView* motionStart,
                                  Query& query, const QueryRules& rules) {
    if constexpr (!IsOverlap<Query>) {
        if (!rules.blockers.IsEmpty()) {
            const std::optional<Contact> wall =
                FindWall(view, query, rules.blockers, rules, {.motionStart = motionStart});
            // Moving bodies keep time by the whole length.
            if (wall && motionStart == nullptr) Shorten(query, PadEarlyOut(wall->distance));
            return wall;
        }
    }
    return std::nullopt;
}

/// Each batch is this many times the last, so that the earlier searches add little to the cost.
inline constexpr std::size_t BatchGrowth = 4;

constexpr Batch NextBatch(Batch last) {
    return {Grouping::Collider, last.size < NoCap / BatchGrowth ? last.size * BatchGrowth : NoCap};
}

/// For `byPriority`. The bodies are known, but unless `hasAll`, the best hitbox of one may lie
/// beyond the last batch.
template <class Query, class Test>
void ChooseBestHitboxes(const Candidates<Query>& candidates, bool hasAll, BatchTester& tester,
                        const Test& passes, std::vector<Hit>& hits) {
    const QueryRules& rules = candidates.rules;
    const LayerMask scenery = rules.charactersOnly ? LayerMask{} : rules.scene.mask;
    const std::optional<Contact> wall = FindWall(candidates.view, candidates.query, scenery, rules);
    if (!hasAll) {
        FetchRestOfBodies({candidates.view, nullptr, candidates.query, rules, candidates.wall},
                          wall, hits);
        tester.TestColliders(true, passes);
    }
    KeepBestOfEachBody(hits, wall);
}

/// Fetches the nearest few candidates, tests them in order, and fetches more until the cap is full.
template <class Kind, class Query>
void RunLateTests(const Candidates<Query>& candidates, std::vector<Hit>& hits) {
    const ResolvedView& view = candidates.view;
    const Query& query = candidates.query;
    const QueryRules& rules = candidates.rules;
    std::optional<CoverTest> cover;
    if constexpr (IsOverlap<Query>) cover.emplace(view, query.pose.position, rules);
    const auto passes = [&](Hit& hit) {
        if (!IsConfirmed(view, query, hit)) return false;
        Kind::Finish(query, {&hit, 1});
        if constexpr (IsOverlap<Query>) {
            if (!cover->Passes(hit)) return false;
        }
        return rules.FilterKeeps(hit);
    };
    const bool byPriority = IsRay<Query> && rules.byPriority;
    BatchTester tester(rules, byPriority, hits);

    // If the nearest collider of each of the nearest bodies passes, those are the answer.
    Batch batch{rules.grouping, CapOf(rules.maxHits)};
    if (batch.size != NoCap && !byPriority) {
        candidates.Fetch(batch, hits);
        if (tester.TestBodies(passes)) return;
    }

    bool isLast = false;
    while (!isLast && !tester.IsFull()) {
        batch = NextBatch(batch);
        isLast = candidates.Fetch(batch, hits) < batch.size;
        tester.TestColliders(isLast, passes);
    }

    if constexpr (IsRay<Query>) {
        if (byPriority && !hits.empty())
            ChooseBestHitboxes(candidates, isLast, tester, passes, hits);
    }
}

/// The rest of `RunQuery`. `hits` is empty, and `motionStart` is null unless targets move.
template <class Kind, class Query>
void RunValidated(const ResolvedView& view, const ResolvedView* motionStart, Query& query,
                  const QueryRules& rules, std::vector<Hit>& hits) {
    // 3. A ray leaves the surface that it starts on, and a cast ends at the first of its blockers.
    if (rules.UsesSurfaces() && !LeaveSurface(view, query, rules)) return;
    const std::optional<Contact> wall = ClipAtWall(view, motionStart, query, rules);

    // 4. Find candidates, test them exactly, collect them in order, and fill in their normals and
    //    local points. Without late tests, the first batch is the answer.
    const Candidates<Query> candidates{view, motionStart, query, rules, wall ? &*wall : nullptr};
    if (HasLateTests(view, query, rules)) {
        RunLateTests<Kind>(candidates, hits);
    } else if (candidates.Fetch({rules.grouping, CapOf(rules.maxHits)}, hits) > 0) {
        Kind::Finish(query, hits);
    }
}

/// Replaces `hits` with the answer, and returns their number. `Kind` is from query_kinds.hpp.
template <class Kind>
std::size_t RunQuery(const RewoundScene& scene, const Kind& kind, const QueryRules& rules,
                     std::vector<Hit>& hits) {
    using Query = typename Kind::Query;
    hits.clear();

    // 1. Validate. Nothing later checks the query again.
    Query query;
    query.filter = rules.scene;
    if (!kind.Validate(query)) return 0;

    // 2. Look up the moment that the view shows, and the one that moving targets start from.
    const ResolvedView view = Resolve(scene);
    if (rules.targetsMoveFrom == nullptr) {
        RunValidated<Kind>(view, nullptr, query, rules, hits);
    } else {
        const ResolvedView start = Resolve(scene, *rules.targetsMoveFrom);
        RunValidated<Kind>(view, &start, query, rules, hits);
    }
    return hits.size();
}

}  // namespace fishmmo::detail
