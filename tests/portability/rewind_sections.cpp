#include <array>

#include "section.hpp"

namespace fishmmo::portability {
namespace {

void WalkThroughViews(Section& section, glm::vec3 center) {
    const Crowd crowd(section, center, false);
    std::vector<Target> bodies;
    for (int round = 0; round < 200; ++round) {
        // Wide views pass the span that a history allows, and so are clamped.
        const RewoundScene view = crowd.View(section, round % 2 == 0 ? 1 : 10);
        const auto [outcome, reason, shown] = view.Result();
        section.AddEach(static_cast<int>(outcome), static_cast<int>(reason), shown.from, shown.to,
                        std::uint32_t{shown.fraction});
        view.Bodies(bodies);
        section.Add(bodies);
        section.AskEverything(view, center, 8, {.maxHits = round % 5});
    }
}

}  // namespace

void Rewind(Section& section) { WalkThroughViews(section, {0, 0, 0}); }

// Floats are 3 cm apart here, so a bound that culls too keenly on one vector path shows.
void FarFromOrigin(Section& section) { WalkThroughViews(section, {300'000, -2000, -70'000}); }

void BonesAndHulls(Section& section) {
    const Crowd crowd(section, {0, 0, 0}, true);
    std::vector<Collider> colliders;
    for (std::uint32_t round = 0; round < 200; ++round) {
        const RewoundScene view = crowd.View(section, 3, {.useHulls = round % 3 == 0});
        view.Colliders(static_cast<NetworkId>(round % Crowd::Size), colliders);
        for (const Collider& collider : colliders) section.AddEach(collider.pose, collider.offset);
        section.AskEverything(view, {0, 0, 0}, 8);
    }
}

void MovingWorld(Section& section) {
    const Crowd crowd(section, {0, 0, 0}, false);
    const Rig shield({{Box{{2, 2, 0.125F}}}});
    for (int round = 0; round < 150; ++round) {
        const auto platform = static_cast<NetworkId>(section.Below(Crowd::Size));
        const std::array<LiveBody, 2> keepLive{
            static_cast<NetworkId>(section.Below(Crowd::Size)),
            BodyState{Character(Crowd::Size), &shield, section.AnyPose(4)}};
        const RewoundScene view =
            crowd.View(section, 2, {.keepLive = keepLive, .maxRewindTicks = 8});
        const Pose muzzle = view.CarryBack(platform, section.AnyPose(8));
        section.Note(muzzle);
        section.Ray(view, muzzle.position, Forward(muzzle));
        section.AskEverything(view, {0, 0, 0}, 6);
    }
}

void ShotOptions(Section& section) {
    const Crowd crowd(section, {0, 0, 0}, true);
    for (int round = 0; round < 1200; ++round) {
        const RewoundScene view = crowd.View(section, 2);
        QueryOptions options{.mask = ~LayerMask::Of(static_cast<int>(section.Below(8))),
                             .maxHits = static_cast<int>(section.Below(4)),
                             .charactersOnly = section.Below(2) == 0,
                             .blockers = LayerMask::Of(round % 3 == 0 ? -1 : Crowd::WallLayer),
                             .ignoreRoot = Entity{section.Below(Crowd::Size)},
                             .caster = static_cast<CasterRule>(section.Below(3)),
                             .triggers = static_cast<Triggers>(section.Below(2)),
                             .flags = {section.Below(4) / 3, section.Below(4) / 3 * 2},
                             .byPriority = section.Below(2) == 0};
        if (round % 4 == 0) options.filter = [](const Hit& hit) { return hit.identity.part != 1; };
        const glm::vec3 origin = section.Point(6);
        section.Ray(view, origin, section.Point(1), options);
        section.Blast(view, origin, 4, options);
    }
}

void MovingTargets(Section& section) {
    const Crowd crowd(section, {0, 0, 0}, true);
    for (std::uint32_t round = 0; round < 800; ++round) {
        const RewoundScene view = crowd.View(section, 1);
        const Tick began = view.Result().shown.from - 1 - section.Below(3);
        const SweepOptions options{.targetsMoveFrom =
                                       RewindTarget{began, began + 1, section.Fraction()}};
        const Pose start = section.AnyPose(8);
        const glm::vec3 end = round % 8 == 0 ? start.position : section.Point(8);
        section.Sweep(view, section.Swept(round), {start.rotation}, start.position, end, options);
    }
}

}  // namespace fishmmo::portability
