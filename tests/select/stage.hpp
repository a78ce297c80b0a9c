// The fixture of the selectors' tests.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "support/world.hpp"

namespace fishmmo::test {

using Ids = std::vector<int>;

/// A character made of balls of 0.2 m. Its position is that of the first.
struct Actor {
    int id = 0;
    std::vector<glm::vec3> balls{};
    int layer = 0;
    bool isTrigger = false;
    std::uint32_t flags = 0;
};

/// Actors that stand either in the live scene, each ball on a child object, or in a past record
/// from which all but the caster, actor 1, have since moved far away.
class Stage {
public:
    Stage(bool rewound, const std::vector<Actor>& actors) : rewound_(rewound) {
        std::vector<Rig> rigs;
        rigs.reserve(actors.size());
        std::vector<BodyState> bodies;
        for (const Actor& actor : actors) {
            const Pose pose{actor.balls.front()};
            targets_.push_back({.identity = Character(actor.id), .pose = pose});
            std::vector<Hitbox> hitboxes;
            for (const glm::vec3& ball : actor.balls) {
                hitboxes.push_back(
                    {Sphere{0.2F}, {ball - pose.position}, actor.layer, actor.isTrigger});
            }
            if (!rewound) AddLive(actor, hitboxes);
            bodies.push_back(
                {Character(actor.id), &rigs.emplace_back(hitboxes), pose, 0, actor.flags});
        }
        if (!rewound) return;
        world.Record(10, bodies);
        for (BodyState& body : bodies) {
            if (body.identity.networkId != NetworkId{1}) body.pose.position.y += 1000;
        }
        world.Record(11, bodies);
    }

    /// What actor 1 selects, with the actor `target` as the context if there is one.
    [[nodiscard]] Selection Select(const TargetSelector& selector, std::optional<int> target = {},
                                   Tick tick = 0) const {
        const RewoundScene view = world.View(At(10), NetworkId{1});
        EventData event{.view = view, .initiator = Named(1), .tick = tick};
        if (target) event.target = Named(*target);
        // A server knows its target where it is now.
        if (target && rewound_) event.target = world.Present().Find(NetworkId{*target});
        Selection selection;
        REQUIRE(selector.SelectTargets(event, selection) == SelectionOutcome::Resolved);
        return selection;
    }

    World world;

private:
    void AddLive(const Actor& actor, const std::vector<Hitbox>& hitboxes) {
        Identity identity = Character(actor.id);
        for (const Hitbox& hitbox : hitboxes) {
            identity.object = Entity{nextChild_--};
            world.Add({.identity = identity,
                       .shape = hitbox.shape,
                       .pose = {actor.balls.front()},
                       .offset = hitbox.offset,
                       .layer = hitbox.layer,
                       .isTrigger = hitbox.isTrigger,
                       .flags = actor.flags});
            ++identity.part;
        }
    }

    [[nodiscard]] Target Named(int id) const {
        return *std::find_if(targets_.begin(), targets_.end(), [id](const Target& target) {
            return target.identity.networkId == NetworkId{id};
        });
    }

    bool rewound_;
    std::vector<Target> targets_;
    std::uint64_t nextChild_ = 900'000;
};

inline int IdOf(const std::optional<Target>& target) {
    return static_cast<int>(target->identity.networkId);
}

/// A condition that the body `id` fails.
inline Condition Not(int id) {
    return {[id](const EventData& event) { return IdOf(event.target) != id; }};
}

inline Ids Selected(const TargetSelector& selector, const EventData& event) {
    Selection selection;
    selector.SelectTargets(event, selection);
    return IdsOf(selection);
}

}  // namespace fishmmo::test
