// The workload's answers with no tree, history or query pipeline: one collider at a time.
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "library_world.hpp"

namespace fishmmo::bench {

/// Distance and body, in order.
using Answer = std::vector<std::pair<float, int>>;

inline Answer FirstOfEachBody(const Answer& all, int cap) {
    Answer kept;
    for (const auto& entry : all) {
        if (cap > 0 && std::ssize(kept) == cap) break;
        const auto same = [&](const auto& other) { return other.second == entry.second; };
        if (std::none_of(kept.begin(), kept.end(), same)) kept.push_back(entry);
    }
    return kept;
}

inline Answer AnswerOf(const std::vector<Hit>& hits) {
    Answer all;
    for (const Hit& hit : hits) all.emplace_back(hit.distance, BodyOf(hit));
    return FirstOfEachBody(all, 0);
}

/// `rewound` says whether characters stand where the caster saw them, or where they are.
inline Answer BruteForce(const Workload& workload, Kind kind, const Query& query, int tick,
                         bool rewound) {
    // Beyond the longest query, plus the largest shapes.
    const float farthest =
        (kind == Kind::Hitscan || kind == Kind::Pierce ? RayLength : BlastRadius) + 4;
    Answer all;
    std::vector<Hit> hits;
    const auto test = [&](int body, const Collider& collider) {
        if (glm::distance(collider.pose.position, query.origin) > farthest) return;
        ReferenceScene alone;
        Require(alone.Add(collider));
        const RewoundScene view(alone);
        const glm::vec3 end = query.origin + query.direction * SweepLength;
        if (kind == Kind::Blast) {
            LagCompensatedQuery::OverlapSphereNearest(view, query.origin, BlastRadius, {}, hits);
        } else if (kind == Kind::Bolt) {
            AbilityObjectSweep::Sweep(view, Sphere{BoltRadius}, {}, query.origin, end, {}, hits);
        } else if (kind == Kind::Blade) {
            AbilityObjectSweep::Sweep(view, Box{BladeHalfExtents}, {query.rotation}, query.origin,
                                      end, {}, hits);
        } else {
            LagCompensatedQuery::RaycastNearest(view, query.origin, query.direction, RayLength, {},
                                                hits);
        }
        if (!hits.empty()) all.emplace_back(hits[0].distance, body);
    };
    const std::vector<Hitbox> hitboxes = TwoHitboxes();
    int body = 0;
    for (; body < workload.GetScene().characters; ++body) {
        if (body == query.caster) continue;
        const glm::vec3 feet =
            rewound ? workload.SeenPosition(body, tick, query) : workload.Position(body, tick);
        for (const Hitbox& hitbox : hitboxes)
            test(body, {.shape = hitbox.shape, .pose = {feet}, .offset = hitbox.offset});
    }
    if (HitsScenery(kind)) {
        for (const Obstacle& box : workload.Boxes())
            test(body++, {.shape = Box{box.halfExtents}, .pose = box.pose});
    }
    std::sort(all.begin(), all.end());
    return FirstOfEachBody(all, CapOf(kind));
}

}  // namespace fishmmo::bench
