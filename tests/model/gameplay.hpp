// What is built on the queries: selectors, projectiles, explanations, and the view's wire form.
#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <memory>
#include <set>
#include <vector>

#include "model/comparison.hpp"

namespace fishmmo::test::model {

inline std::unique_ptr<TargetSelector> AnySelector(Random& random, const Question& question) {
    const QueryOptions& options = question.options;
    const CandidateFilter filter{options.mask, options.charactersOnly, options.triggers,
                                 options.flags};
    const float size = random.OneIn(8) ? BadNumber(random) : random.Between(0, 12);
    switch (random.Below(8)) {
        case 0:
            return std::make_unique<AreaTargetSelector>(
                AreaSettings{size, options.maxHits, filter});
        case 1:
            return std::make_unique<ConeTargetSelector>(
                ConeSettings{size, random.Between(-10, 400), options.maxHits, filter});
        case 2:
            return std::make_unique<LineTargetSelector>(
                LineSettings{size, options.maxHits, filter});
        case 3: return std::make_unique<NearestTargetSelector>(RadiusSettings{size, filter});
        case 4: return std::make_unique<FurthestTargetSelector>(RadiusSettings{size, filter});
        case 5:
            return std::make_unique<RandomTargetSelector>(
                RandomSettings{size, options.maxHits, filter});
        case 6:
            return std::make_unique<ChainTargetSelector>(
                ChainSettings{random.Below(8) - 1, size, filter});
        default:
            return std::make_unique<TargetedEntitySelector>(
                TargetedEntitySettings{size, true, options.mask});
    }
}

/// Two peers pick the same targets.
inline void ExpectSameSelection(Random& random, const Question& question, const RewoundScene& ours,
                                const RewoundScene& theirs) {
    const std::unique_ptr<TargetSelector> selector = AnySelector(random, question);
    if (random.OneIn(3))
        selector->conditions.push_back(
            {[](const EventData& event) { return event.target->flags != 1; }});
    const NetworkId initiator{random.Below(3) - 3};
    const NetworkId other{random.Below(6) - 3};
    const auto select = [&](const RewoundScene& view, Peer peer) {
        Selection selection;
        selector->SelectTargets({.view = view,
                                 .initiator = view.Find(initiator),
                                 .currentTarget = view.Find(other),
                                 .peer = peer},
                                selection);
        Expect(std::all_of(selection.begin(), selection.end(), IsWellFormed),
               "a selected hit is well formed");
        return selection.hits;
    };
    ExpectSameHits(question, select(ours, Peer::Server), select(theirs, Peer::Owner),
                   "peers select alike");
}

/// Two peers fly a projectile alike, and it hits no recorded body twice in one life.
inline void ExpectSameFlight(Random& random, const Question& question, const RewoundScene& ours,
                             const RewoundScene& theirs) {
    const ProjectileSettings settings{
        question.shape,  question.transform, Pick(random, {0, 2, INT_MAX, -1}),
        random.OneIn(2), random.OneIn(2),    question.options.mask};
    const glm::vec3 stride = random.Point(2);
    const auto fly = [&](const RewoundScene& view) {
        Projectile projectile(settings);
        std::vector<ProjectileHit> hits;
        projectile.Launch(view, question.from);
        projectile.CatchUp(
            view,
            [&](std::uint32_t step) {
                return question.from + stride * static_cast<float>(step % 4);
            },
            hits);
        std::set<std::pair<NetworkId, std::uint32_t>> lives;
        for (const Hit& hit : hits) {
            Expect(IsWellFormed(hit), "a projectile's hit is well formed");
            Expect(!hit.recorded || lives.emplace(hit.identity.networkId, hit.epoch).second,
                   "a projectile hits a body once");
        }
        return std::vector<Hit>(hits.begin(), hits.end());
    };
    ExpectSameHits(question, fly(ours), fly(theirs), "peers fly a projectile alike");
}

/// An explanation says "hit" exactly when the query lists the body, and a drawing is finite.
inline void ExpectExplained(Random& random, const Question& question, const RewoundScene& view) {
    Cast cast = HitscanCast{question.from, question.toward, question.size, question.options};
    if (question.kind == Kind::Blast)
        cast = BlastCast{question.from, question.size, question.options};
    if (question.kind == Kind::Sweep)
        cast = SweepCast{question.shape, question.transform, question.from, question.toward,
                         question.ForSweep()};
    const std::vector<Hit> hits = question.Ask(view);
    const NetworkId id{random.Below(6) - 3};
    const bool listed = std::any_of(hits.begin(), hits.end(),
                                    [&](const Hit& hit) { return hit.identity.networkId == id; });
    const Explanation why = Explain(view, cast, {.networkId = id});
    Expect((why.verdict == Verdict::Hit) == listed, "an explanation agrees with its query");
    Expect(std::isfinite(why.missDistance) && !why.Message().empty(), "an explanation is readable");
    const LineCallback draw = [](const DebugLine& line) {
        Expect(std::isfinite(Distance(line.from, line.to)), "a line is finite");
    };
    DrawCast(cast, hits, draw);
    if (random.OneIn(16)) DrawView(view, draw);
}

/// Any bytes decode safely, and whatever the guard lets through is in the recent past.
inline void ExpectGuarded(Random& random, ViewGuard& guard, const RewindTarget& honest, Tick now) {
    std::array<std::uint8_t, ViewCodec::Size> bytes = ViewCodec::Encode(honest);
    Expect(ToTickOffset(ViewCodec::Decode(bytes).value()) == ToTickOffset(honest),
           "the wire keeps a view's moment");
    while (random.OneIn(2))
        bytes.at(random.Index(bytes.size())) = static_cast<std::uint8_t>(random.Next());
    const std::optional<RewindTarget> claim = ViewCodec::Decode(
        std::span(bytes).first(random.OneIn(8) ? random.Index(bytes.size()) : bytes.size()));
    Expect(!claim || ViewCodec::Encode(*claim) == bytes,
           "a decoded view encodes to the same bytes");
    const GuardedView guarded = guard.Check({claim.value_or(honest), now - Below(random, 4)}, now,
                                            std::chrono::milliseconds(random.Below(400) - 100));
    Expect(now - guarded.view.from <= 30, "a guarded view is within a second");
    Expect(guarded.outcome == RewindOutcome::Clamped || guarded.view == claim.value_or(honest),
           "a guard alters nothing silently");
}

}  // namespace fishmmo::test::model
