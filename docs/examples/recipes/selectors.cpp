#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "recipes.hpp"

using namespace fishmmo;

namespace recipes {

// [custom]
/// The three highest characters within 12 m of the context.
class LightningSelector final : public TargetSelector {
public:
    using TargetSelector::TargetSelector;

private:
    void Gather(const EventData& event, Selection& selection) const override {
        const std::optional<Target> context = GetContext(event);
        if (!context) return;
        GatherRewound(event, context->pose.position, 12, {.charactersOnly = true}, selection);

        // Break ties by network id, never by handle, so that every peer gets the same order.
        std::vector<Hit>& hits = selection.hits;
        std::sort(hits.begin(), hits.end(), [](const Hit& a, const Hit& b) {
            return std::pair(b.pose.position.y, a.identity.networkId) <
                   std::pair(a.pose.position.y, b.identity.networkId);
        });
        hits.resize(TargetOrdering::CappedCount(hits.size(), 3));
    }
};
// [/custom]

bool Selectors() {
    constexpr std::uint32_t Red = 1;
    const ReferenceScene level;
    HitboxHistory history;
    const Rig rig({{.shape = Sphere{0.4F}}});
    const std::array bodies{
        BodyState{Character(1), &rig}, BodyState{Character(2), &rig, {{0, 0, 2}}},
        BodyState{.identity = Character(3), .rig = &rig, .pose = {{0, 1, 3}}, .flags = Red},
        BodyState{.identity = Character(4), .rig = &rig, .pose = {{0, 2, 7}}, .flags = Red}};
    if (!history.Record(1, bodies)) return false;
    const NetworkId caster{1};
    const Tick castTick = 1;
    const RewoundScene seen(level, history, RewindTarget{1, 1}, bodies[0]);
    std::vector<int> struck;
    const auto strike = [&struck](const Hit& hit) {
        struck.push_back(static_cast<int>(hit.identity.networkId));
    };

    // [select]
    const auto isEnemy = [](const EventData& fork) {
        return fork.target->flags != fork.initiator->flags;
    };
    const ConeTargetSelector breath({.radius = 8, .angle = 60, .filter = {.charactersOnly = true}},
                                    {{isEnemy}});

    // The owner runs the same lines with Peer::Owner, and gets the same victims.
    const EventData event{
        .view = seen, .initiator = seen.Find(caster), .tick = castTick, .peer = Peer::Server};
    Selection victims;
    if (breath.SelectTargets(event, victims) == SelectionOutcome::Resolved) {
        for (const Hit& victim : victims) strike(victim);
    }
    // [/select]

    // [nested]
    // Only enemies that have none of the caster's friends within 2 m.
    const Condition awayFromFriends{
        .test = isEnemy,
        .selector = std::make_shared<AreaTargetSelector>(AreaSettings{.radius = 2, .maxHits = 0}),
        .combine = Combine::All};
    const NearestTargetSelector mortar({.radius = 20, .filter = {.charactersOnly = true}},
                                       {awayFromFriends});
    // [/nested]

    mortar.SelectTargets(event, victims);
    std::for_each(victims.begin(), victims.end(), strike);
    LightningSelector().SelectTargets(event, victims);
    std::for_each(victims.begin(), victims.end(), strike);
    return struck == std::vector{3, 4, 4, 4, 3, 1};
}

}  // namespace recipes
