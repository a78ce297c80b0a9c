#include "section.hpp"

namespace fishmmo::portability {
namespace {

// One sum rounds alike everywhere. The volatile keeps -ffast-math from regrouping two.
float Sum(float a, float b) {
    const volatile float sum = a + b;
    return sum;
}

Rig MakeRig(Section& section) {
    std::vector<Hitbox> hitboxes;
    for (std::uint32_t part = 0; part < 4; ++part) {
        hitboxes.push_back({.shape = section.Solid(part),
                            .offset = section.AnyPose(0.75F),
                            .layer = part == 3 ? 2 : 0,
                            .isTrigger = part == 2,
                            .priority = static_cast<std::int32_t>(section.Below(3))});
    }
    return Rig(hitboxes, Hitbox{.shape = Capsule{section.Point(1), section.Point(1), 1}});
}

}  // namespace

SweepShape Section::Swept(std::uint32_t kind) {
    if (kind % 5 == 3) return {};
    if (kind % 5 == 4) {
        return AxisCapsule{Between(0, 0.5F), Between(0, 2), static_cast<CapsuleAxis>(Below(3)),
                           Point(0.25F)};
    }
    return std::visit([](const auto& solid) { return SweepShape(solid); }, Solid(kind % 5));
}

glm::vec3 Section::Near(glm::vec3 center, float size) {
    const glm::vec3 offset = Point(size);
    return {Sum(center.x, offset.x), Sum(center.y, offset.y), Sum(center.z, offset.z)};
}

void Section::AskEverything(const RewoundScene& view, glm::vec3 center, float size,
                            const QueryOptions& options) {
    const glm::vec3 start = Near(center, size);
    Ray(view, start, Point(1), options);
    Blast(view, start, Between(0, 3), options);
    for (std::uint32_t kind = 0; kind < 5; ++kind) {
        const SweepShape shape = Swept(kind);
        const ShapeTransform transform{Rotation(), Point(2)};
        const glm::vec3 end = Below(8) == 0 ? start : Near(center, size);
        Sweep(view, shape, transform, start, end, {.mask = options.mask, .flags = options.flags});
    }
}

Crowd::Crowd(Section& section, glm::vec3 center, bool animated) {
    for (std::uint32_t number = 0; number < 24; ++number) {
        section.NoteStatus(level.Add({.identity = Prop(number),
                                      .shape = Box{{1.5F, 1.5F, 0.125F}},
                                      .pose = {section.Near(center, 8), section.Rotation()},
                                      .layer = WallLayer}));
    }

    const std::vector<Rig> rigs{MakeRig(section), MakeRig(section), MakeRig(section)};
    std::vector<BodyState> bodies;
    for (std::uint32_t number = 0; number < Size; ++number) {
        bodies.push_back({Character(number), &rigs[number % 3], {section.Near(center, 8)}});
    }
    std::vector<std::vector<Pose>> bones(Size, std::vector<Pose>(animated ? 4 : 0));
    for (std::uint32_t step = 0; step < Ticks; ++step) {
        std::vector<BodyState> present;
        for (std::uint32_t number = 0; number < Size; ++number) {
            BodyState& body = bodies[number];
            body.pose = {section.Near(body.pose.position, 0.75F), section.Rotation()};
            body.flags = section.Below(4);
            if (section.Below(20) == 0) ++body.epoch;
            if (section.Below(20) == 0) body.rig = &rigs[section.Below(3)];
            for (Pose& bone : bones[number]) bone = section.AnyPose(1);
            body.bones = bones[number];
            if (section.Below(20) != 0) present.push_back(body);
        }
        if (step != 9) section.NoteStatus(history.Record(FirstTick + step, present));
    }
}

RewoundScene Crowd::View(Section& section, std::uint32_t span, const ViewOptions& options) const {
    const Tick from = FirstTick + section.Below(Ticks - 1);
    const RewindTarget target{from, from + 1 + section.Below(span), section.Fraction()};
    return {level, history, target, static_cast<NetworkId>(section.Below(Size)), options};
}

}  // namespace fishmmo::portability
