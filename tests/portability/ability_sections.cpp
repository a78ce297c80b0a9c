#include <array>
#include <chrono>
#include <memory>
#include <string>
#include <string_view>

#include "section.hpp"

namespace fishmmo::portability {
namespace {

void Select(Section& section, const TargetSelector& selector, const EventData& event) {
    Selection selection;
    section.Add(static_cast<int>(selector.SelectTargets(event, selection)));
    section.NoteList(selection.hits);
    section.Add(TargetOrdering::StableNameKey(selector.GetTooltipContribution()));
}

std::optional<Target> AnyBody(Section& section, const RewoundScene& view) {
    return view.Find(static_cast<NetworkId>(section.Below(Crowd::Size)));
}

EventData AnyEvent(Section& section, const RewoundScene& view) {
    return {.view = view,
            .initiator = view.Find(view.Caster()),
            .target = section.Below(2) == 0 ? AnyBody(section, view) : std::nullopt,
            .currentTarget = AnyBody(section, view),
            .tick = section.Word(),
            .peer = static_cast<Peer>(section.Below(5) / 2)};
}

void AddView(Section& section, const RewindTarget& view) {
    section.AddEach(view.from, view.to, std::uint32_t{view.fraction});
}

}  // namespace

void SpatialSelectors(Section& section) {
    const Crowd crowd(section, {0, 0, 0}, true);
    const auto isLucky = [](const EventData& event) { return event.Random(1).Below(4) != 0; };
    const auto hasFlags = [](const EventData& event) { return event.target->flags != 0; };
    const auto nearest = std::make_shared<NearestTargetSelector>();
    const std::array<std::vector<Condition>, 3> conditionSets{
        {{}, {{isLucky}}, {{hasFlags, nearest, Combine::Any}}}};
    for (std::uint32_t round = 0; round < 300; ++round) {
        const RewoundScene view = crowd.View(section, 3);
        const EventData event = AnyEvent(section, view);
        const std::vector<Condition>& conditions = conditionSets[round % 3];
        const float radius = section.Between(2, 8);
        const float angle = section.Between(10, 120);
        const int cap = static_cast<int>(section.Below(6));
        const LayerMask walls = LayerMask::Of(Crowd::WallLayer);
        Select(section, AreaTargetSelector({radius, cap}, conditions), event);
        Select(section, ConeTargetSelector({radius, angle, cap}, conditions), event);
        Select(section, LineTargetSelector({radius, cap}, conditions), event);
        Select(section, NearestTargetSelector({radius}, conditions), event);
        Select(section, FurthestTargetSelector({radius}, conditions), event);
        Select(section, RandomTargetSelector({radius, cap}, conditions), event);
        Select(section, ChainTargetSelector({cap, radius}, conditions), event);
        Select(section, TargetedEntitySelector({14, true, walls}, conditions), event);
    }
}

void ObjectSelectors(Section& section) {
    const Crowd crowd(section, {0, 0, 0}, false);
    const std::array<std::string_view, 3> names{"gate", "lever", "t\xC3\xBCr"};
    ObjectDirectory directory;
    for (std::uint32_t number = 0; number < 3 * Crowd::Size; ++number) {
        const bool isCharacter = number < Crowd::Size;
        section.NoteStatus(directory.Set(
            Entity{number},
            {.parent = isCharacter || number % 3 == 0 ? Entity{} : Entity{section.Below(number)},
             .name = names[section.Below(3)],
             .tag = names[section.Below(3)],
             .pose = section.AnyPose(8),
             .networkId = isCharacter ? static_cast<NetworkId>(number) : NetworkId::None,
             .isCharacter = isCharacter,
             .active = section.Below(8) != 0}));
    }
    for (std::uint32_t round = 0; round < 40; ++round) {
        const RewoundScene view =
            crowd.View(section, 2, {.directory = round % 4 == 0 ? nullptr : &directory});
        const EventData event = AnyEvent(section, view);
        const std::string name(names[round % 3]);
        const bool option = section.Below(2) == 0;
        Select(section, AllCharactersTargetSelector({option}), event);
        Select(section, ChildrenTargetSelector(), event);
        Select(section, InitiatorTargetSelector(), event);
        Select(section, EventTargetSelector({option}), event);
        Select(section, NamedSceneObjectTargetSelector({name, option}), event);
        Select(section, TaggedSceneObjectTargetSelector({name, option}), event);
    }
}

void RandomDraws(Section& section) {
    for (std::uint32_t round = 0; round < 1000; ++round) {
        RandomStream stream(section.Word());
        section.Note(stream.Below(section.Word() >> round % 32));
        section.Note(stream.Next());
    }
}

void Projectiles(Section& section) {
    const Crowd crowd(section, {0, 0, 0}, true);
    std::vector<ProjectileHit> hits;
    const auto noteHits = [&] {
        for (const ProjectileHit& hit : hits) {
            section.Note(static_cast<const Hit&>(hit), hit.step, hit.position);
        }
    };
    for (std::uint32_t round = 0; round < 300; ++round) {
        std::array<glm::vec3, Crowd::Ticks + 1> path{section.Point(7)};
        for (std::size_t step = 1; step < path.size(); ++step) {
            path[step] = section.Near(path[step - 1], 2);
        }
        Projectile projectile({.shape = section.Swept(round),
                               .transform = {section.Rotation()},
                               .pierce = static_cast<int>(section.Below(5)),
                               .stopsAtWalls = section.Below(2) == 0,
                               .targetsMove = section.Below(2) == 0});
        const RewoundScene view = crowd.View(section, 2);
        projectile.Launch(view, path[0]);
        const auto positionAt = [&](std::uint32_t step) { return path[step]; };
        projectile.CatchUp(view, positionAt, hits);
        noteHits();
        projectile.Advance(view.At(std::nullopt), path.back(), hits);
        noteHits();
        section.AddEach(projectile.IsFlying(), projectile.Position());
    }
}

void ViewClaims(Section& section) {
    ViewGuard guard;
    for (Tick now = UINT32_MAX - 1000; now != 1000; ++now) {
        const Tick from = now - section.Below(16);
        const RewindTarget claim{from, from + section.Below(now % 50 == 0 ? 400 : 4),
                                 section.Fraction()};
        const auto bytes = ViewCodec::Encode(claim);
        for (const std::uint8_t byte : bytes) section.Add(std::uint32_t{byte});

        const std::chrono::milliseconds roundTrip{100 + section.Below(100)};
        const RewindTarget received = ViewCodec::Decode(bytes).value_or(RewindTarget{});
        const GuardedView guarded = guard.Check({received, now - section.Below(3)}, now, roundTrip);
        AddView(section, guarded.view);
        section.Note(static_cast<int>(guarded.outcome), static_cast<int>(guarded.reason));

        const auto estimate = LagCompensatedQuery::TryResolveRewind(
            {.serverTick = now, .lag = LagCompensatedQuery::EstimateViewLag(roundTrip, 30)});
        AddView(section, estimate.value_or(RewindTarget{}));
    }
}

}  // namespace fishmmo::portability
