#include <bit>
#include <memory>
#include <tuple>

#include "select/stage.hpp"
#include "support/random.hpp"

namespace fishmmo::test::selector_agreement {

constexpr int CrowdSize = 40;

/// What two peers must agree on: all but handles.
auto SummaryOf(const Selection& selection) {
    std::vector<std::tuple<NetworkId, std::uint32_t, std::uint32_t, float, float, float>> summary;
    for (const Hit& hit : selection) {
        summary.emplace_back(hit.identity.networkId, hit.identity.part,
                             std::bit_cast<std::uint32_t>(hit.distance), hit.point.x, hit.point.y,
                             hit.point.z);
    }
    return summary;
}

Rig AnyRig(Random& random) {
    std::vector<Hitbox> hitboxes(random.Index(3) + 1);
    for (Hitbox& hitbox : hitboxes) {
        hitbox = {random.AnyShape(1), {random.Point(0.5F)}, random.Below(3), random.OneIn(8)};
    }
    return Rig(hitboxes);
}

/// Half the crowd stands on a grid, so that distances tie.
Pose AnyPose(Random& random) {
    if (random.OneIn(2)) return {random.Point(5), random.Rotation()};
    return {2.0F * glm::vec3(glm::ivec3{random.Below(3), 0, random.Below(3)})};
}

Identity OnOwner(Identity identity) {
    const std::uint64_t handle = 5000 - identity.character.Value();
    identity.character = Entity{handle};
    identity.object = Entity{handle * 1000 + identity.part};
    return identity;
}

std::vector<std::shared_ptr<TargetSelector>> AnySelectors(Random& random) {
    const float size = random.Between(2, 12);
    const int cap = random.Below(6);
    const CandidateFilter filter{.mask = ~LayerMask::Of(random.Below(6)),
                                 .triggers = random.OneIn(2) ? Triggers::Hit : Triggers::Skip};
    std::vector<Condition> conditions;
    if (random.OneIn(3))
        conditions.push_back({[](const EventData& event) { return event.target->flags != 0; }});
    if (random.OneIn(3))
        conditions.push_back(
            {[](const EventData& event) { return event.Random(1).Below(4) != 0; }});
    if (random.OneIn(6)) {
        conditions.push_back({[](const EventData& event) { return event.target->flags != 1; },
                              std::make_shared<RandomTargetSelector>(RandomSettings{2})});
    }
    return {
        std::make_shared<AreaTargetSelector>(AreaSettings{size, cap, filter}, conditions),
        std::make_shared<ConeTargetSelector>(
            ConeSettings{size, random.Between(30, 200), cap, filter}, conditions),
        std::make_shared<LineTargetSelector>(LineSettings{size, cap, filter}, conditions),
        std::make_shared<NearestTargetSelector>(RadiusSettings{size, filter}, conditions),
        std::make_shared<FurthestTargetSelector>(RadiusSettings{size, filter}, conditions),
        std::make_shared<RandomTargetSelector>(RandomSettings{size, cap, filter}, conditions),
        std::make_shared<ChainTargetSelector>(ChainSettings{cap + 1, size, filter}, conditions)};
}

/// Records ticks 100 to 106, and returns the caster's state at the last.
BodyState RecordCrowd(World& server, const std::vector<Rig>& rigs, Random& random) {
    std::vector<BodyState> bodies;
    for (int id = 1; id <= CrowdSize; ++id) {
        bodies.push_back({Character(id), &rigs[random.Index(rigs.size())], AnyPose(random)});
    }
    for (Tick tick = 100; tick <= 106; ++tick) {
        for (BodyState& body : bodies) {
            if (tick > 104 || random.OneIn(4)) body.pose = AnyPose(random);
            body.flags = static_cast<std::uint32_t>(random.Below(4));
        }
        server.Record(tick, bodies);
    }
    return bodies.front();
}

/// Puts what the view shows into a live scene, under other handles and in another order.
void Draw(const RewoundScene& seen, World& owner, Random& random) {
    std::vector<Target> bodies;
    seen.Bodies(bodies);
    random.Shuffle(bodies);
    std::vector<Collider> colliders;
    for (const Target& body : bodies) {
        seen.Colliders(body.identity.networkId, colliders);
        for (Collider& collider : colliders) {
            collider.identity = OnOwner(collider.identity);
            owner.Add(collider);
        }
    }
}

TEST_CASE("The owner's live selection equals the server's rewound one", "[selectors]") {
    std::vector<std::size_t> selected(7);
    Selection predicted;
    Selection confirmed;
    for (std::uint64_t seed = 0; seed < 25; ++seed) {
        Random random(seed);
        const std::vector<Rig> rigs{AnyRig(random), AnyRig(random), AnyRig(random)};
        World server({}, Engine::Reference);
        World owner({}, Engine::Reference);
        const BodyState caster = RecordCrowd(server, rigs, random);
        const RewindTarget moment{101, 102 + static_cast<Tick>(random.Below(3)),
                                  static_cast<std::uint16_t>(random.Next())};
        const RewoundScene seen = server.View(moment, caster);
        Draw(seen, owner, random);
        for (std::uint32_t number = 0; number < 4; ++number) {
            const Collider prop{
                .identity = Prop(number), .shape = random.AnyShape(1), .pose = AnyPose(random)};
            server.Add(prop);
            owner.Add(prop);
        }
        const RewoundScene live(owner.level, NetworkId{1});
        const auto drawn = [&](NetworkId id) {
            const Target body = *seen.Find(id);
            return Target{OnOwner(body.identity), body.pose, 0, body.flags};
        };

        for (Tick cast = 0; cast < 8; ++cast) {
            EventData onServer{.view = seen, .initiator = seen.Find(NetworkId{1}), .tick = cast};
            EventData onOwner{
                .view = live, .initiator = drawn(NetworkId{1}), .tick = cast, .peer = Peer::Owner};
            if (random.OneIn(2)) {
                const NetworkId target{1 + random.Below(CrowdSize)};
                onServer.target = server.Present().Find(target);
                onOwner.target = drawn(target);
            }
            const std::vector<std::shared_ptr<TargetSelector>> selectors = AnySelectors(random);
            for (std::size_t kind = 0; kind < selectors.size(); ++kind) {
                CAPTURE(seed, cast, kind);
                selectors[kind]->SelectTargets(onOwner, predicted);
                selectors[kind]->SelectTargets(onServer, confirmed);
                REQUIRE(IdsOf(predicted) == IdsOf(confirmed));
                REQUIRE((SummaryOf(predicted) == SummaryOf(confirmed)));
                selected[kind] += confirmed.size();
            }
        }
    }
    for (const std::size_t count : selected) CHECK(count > 100);
}

}  // namespace fishmmo::test::selector_agreement
