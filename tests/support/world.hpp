// The fixture that most tests share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <vector>

#include <fishmmo/targeting.hpp>

#include "support/catch.hpp"
#include "support/level.hpp"

namespace fishmmo::test {

inline const glm::vec3 Ahead{0, 0, 1};

inline Entity HandleOf(int id) { return Entity{static_cast<std::uint64_t>(id) + 1000}; }

/// A networked character.
inline Identity Character(int id) {
    return {.object = HandleOf(id), .character = HandleOf(id), .networkId = NetworkId{id}};
}

/// Networked scenery, such as a door.
inline Identity Mover(int id) { return {.object = HandleOf(id), .networkId = NetworkId{id}}; }

/// Scenery from the level file.
inline Identity Prop(std::uint32_t number) {
    return {.object = Entity{std::uint64_t{number} + 1'000'000'000}, .part = number};
}

inline Rig BallRig(float radius) { return Rig({Hitbox{.shape = Sphere{radius}}}); }

/// The network ids of hits or targets, in order.
template <class List>
std::vector<int> IdsOf(const List& targets) {
    std::vector<int> ids;
    ids.reserve(static_cast<std::size_t>(std::distance(targets.begin(), targets.end())));
    for (const Target& target : targets) ids.push_back(static_cast<int>(target.identity.networkId));
    return ids;
}

/// A level and a history. Every mutation must succeed.
struct World {
    Level level;
    HitboxHistory history;

    explicit World(const HistorySettings& settings = {}, Engine engine = Engine::FromEnvironment)
        : level(engine), history(settings) {}

    ColliderId Add(const Collider& collider) {
        const AddedCollider added = level.Add(collider);
        REQUIRE(added.error == Error::None);
        return added.id;
    }
    void Record(Tick tick, const std::vector<BodyState>& bodies) {
        REQUIRE(history.Record(tick, bodies).error == Error::None);
    }
    [[nodiscard]] RewoundScene View(const std::optional<RewindTarget>& target,
                                    const LiveBody& caster = {},
                                    const ViewOptions& options = {}) const {
        return {level, history, target, caster, options};
    }
    [[nodiscard]] RewoundScene Present(const LiveBody& caster = {}) const {
        return View(std::nullopt, caster);
    }
};

/// The view `fraction` of the way from `tick` to the next.
inline RewindTarget At(Tick tick, double fraction = 0) {
    return {tick, tick + 1, static_cast<std::uint16_t>(fraction * 65536)};
}

/// A ray of 100 m.
inline std::vector<Hit> Shoot(const RewoundScene& view, glm::vec3 origin,
                              glm::vec3 direction = Ahead, const QueryOptions& options = {}) {
    std::vector<Hit> hits;
    LagCompensatedQuery::RaycastNearest(view, origin, direction, 100, options, hits);
    return hits;
}

inline std::vector<Hit> Blast(const RewoundScene& view, glm::vec3 center, float radius,
                              const QueryOptions& options = {}) {
    std::vector<Hit> hits;
    LagCompensatedQuery::OverlapSphereNearest(view, center, radius, options, hits);
    return hits;
}

inline std::vector<Hit> Sweep(const RewoundScene& view, const SweepShape& shape, glm::vec3 from,
                              glm::vec3 to, const SweepOptions& options = {}) {
    std::vector<Hit> hits;
    AbilityObjectSweep::Sweep(view, shape, {}, from, to, options, hits);
    return hits;
}

}  // namespace fishmmo::test
