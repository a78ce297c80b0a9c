// A busy world, and one use of every path that reads it.
#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "support/contacts.hpp"
#include "support/random.hpp"
#include "support/world.hpp"

namespace fishmmo::test {

class Skirmish : public World {
public:
    ObjectDirectory directory;

    explicit Skirmish(int population) : World({}, Engine::Reference) {
        for (int id = 0; id < population; ++id) {
            BodyState& body =
                bodies_.emplace_back(BodyState{Character(id), &rig_, {random_.Point(8)}});
            if (id % 2 == 0) body.bones = bones_;
            REQUIRE(directory.Set(HandleOf(id), {.parent = id == 0 ? Entity{} : HandleOf(0),
                                                 .name = "Guard",
                                                 .tag = "Enemy",
                                                 .networkId = NetworkId{id},
                                                 .isCharacter = true}));
        }
        const TriangleMesh mesh(std::array<glm::vec3, 3>{{{-9, -5, -9}, {9, -5, -9}, {0, -5, 9}}},
                                std::array<std::uint32_t, 3>{0, 1, 2});
        Add({.identity = Prop(99), .mesh = &mesh, .layer = 1});
        for (std::uint32_t number = 0; number < 20; ++number)
            props_.push_back(Add(AnyProp(number)));
    }

    /// Moves everything and records a tick; every eighth arrives late. False if any was refused.
    bool Step() {
        for (BodyState& body : bodies_) {
            body.pose = {glm::clamp(body.pose.position + random_.Point(0.3F), -8.0F, 8.0F),
                         random_.Rotation()};
        }
        bones_[1].position = random_.Point(1);
        ++steps_;
        const Tick tick = steps_ % 8 < 2 ? steps_ ^ 1U : steps_;
        return history.Record(tick, bodies_) &&
               level.Move(props_[random_.Index(props_.size())], {random_.Point(8)});
    }

    /// Replaces one body, other than the first, and one prop with new ones.
    bool Respawn() {
        bodies_[1 + random_.Index(bodies_.size() - 1)].identity = Character(++newestId_);
        const std::size_t place = random_.Index(props_.size());
        const Status removed = level.Remove(props_[place]);
        props_[place] = level.Add(AnyProp(static_cast<std::uint32_t>(place))).id;
        return removed && props_[place] != ColliderId::None;
    }

private:
    Collider AnyProp(std::uint32_t number) {
        return {.identity = Prop(number),
                .shape = random_.AnyShape(1),
                .pose = {random_.Point(8)},
                .layer = 1};
    }

    Random random_{1};
    Rig rig_{
        {{Capsule{{0, 0, 0}, {0, 1, 0}, 0.5F}}, {.shape = Box{glm::vec3(0.3F)}, .priority = 1}},
        Hitbox{Sphere{1.5F}}};
    std::array<Pose, 2> bones_{};
    std::vector<BodyState> bodies_;
    std::vector<ColliderId> props_;
    Tick steps_ = 1;
    int newestId_ = 1000;
};

using Selectors = std::vector<std::shared_ptr<const TargetSelector>>;

inline Selectors EverySelector() {
    const auto nearest = std::make_shared<NearestTargetSelector>();
    const std::vector<Condition> nested{
        {[](const EventData& event) { return event.target->pose.position.x > -4; }, nearest}};
    return {nearest,
            std::make_shared<AreaTargetSelector>(AreaSettings{}, nested),
            std::make_shared<ConeTargetSelector>(),
            std::make_shared<LineTargetSelector>(),
            std::make_shared<FurthestTargetSelector>(),
            std::make_shared<RandomTargetSelector>(),
            std::make_shared<ChainTargetSelector>(),
            std::make_shared<TargetedEntitySelector>(
                TargetedEntitySettings{30, true, LayerMask::Of(1)}),
            std::make_shared<AllCharactersTargetSelector>(),
            std::make_shared<ChildrenTargetSelector>(),
            std::make_shared<InitiatorTargetSelector>(),
            std::make_shared<EventTargetSelector>(),
            std::make_shared<NamedSceneObjectTargetSelector>(NamedSceneObjectSettings{"Guard"}),
            std::make_shared<TaggedSceneObjectTargetSelector>(TaggedSceneObjectSettings{"Enemy"})};
}

/// One thread's memory, and a digest of all that it has read.
class Reader {
public:
    std::uint32_t digest = 0;
    std::size_t found = 0;

    /// The same seed asks the same questions.
    void Read(const Skirmish& world, const Selectors& selectors, std::uint64_t seed) {
        Random random(seed);
        const Tick now = world.history.Ticks().back();
        const Tick from = now - 5 - static_cast<Tick>(random.Below(4));
        const RewindTarget sent{from, from + 1 + static_cast<Tick>(random.Below(3)),
                                static_cast<std::uint16_t>(random.Next())};
        const ViewClaim claim{ViewCodec::Decode(ViewCodec::Encode(sent)).value(), now};
        const RewindTarget target =
            ViewGuard().Check(claim, now, std::chrono::milliseconds(100)).view;
        const std::array<LiveBody, 1> kept{NetworkId{2}};
        const RewoundScene view = world.View(target, world.history.Find(now, NetworkId{0}).value(),
                                             {&world.directory, kept, UINT32_MAX, random.OneIn(4)});
        view.Bodies(bodies_);
        view.Colliders(NetworkId{1}, colliders_);
        const glm::vec3 start = view.CarryBack(NetworkId{1}, {random.Point(8)}).position;
        const glm::vec3 end = bodies_[random.Index(bodies_.size())].pose.position;
        Query(view, start, end);
        Fly(view, start, end);
        const EventData event{.view = view,
                              .initiator = view.Find(NetworkId{0}),
                              .currentTarget = bodies_[3],
                              .tick = now};
        for (const auto& selector : selectors) {
            selector->SelectTargets(event, selection_);
            Note(selection_.hits);
        }
    }

private:
    template <class Hits>
    void Note(const Hits& hits) {
        found += hits.size();
        for (const Hit& hit : hits)
            digest = digest * 31 + Bits(hit.distance) +
                     static_cast<std::uint32_t>(hit.identity.networkId);
    }

    void Query(const RewoundScene& view, glm::vec3 start, glm::vec3 end) {
        const auto isOdd = [](const Hit& hit) { return hit.identity.part % 2 == 1; };
        const auto run = [&](const Cast& cast) {
            RunCast(view, cast, hits_);
            Note(hits_);
            const LineCallback draw = [this](const DebugLine& line) { digest += Bits(line.to.x); };
            DrawCast(cast, hits_, draw);
            for (const Collider& collider : colliders_) DrawCollider(collider, draw);
        };
        for (const QueryOptions& options : {QueryOptions{},
                                            {.maxHits = 1},
                                            {.maxHits = 20, .ignoreRoot = HandleOf(3)},
                                            {.charactersOnly = true, .blockers = LayerMask::Of(1)},
                                            {.byPriority = true},
                                            {.filter = isOdd}}) {
            run(HitscanCast{start, end - start, 50, options});
            run(BlastCast{end, 7, options});
        }
        for (const SweepShape& shape : std::array<SweepShape, 4>{
                 SweepShape{}, Sphere{1}, AxisCapsule{1, 3}, Box{{1, 2, 1}}}) {
            run(SweepCast{
                shape, {}, start, end, {.targetsMoveFrom = At(view.Result().shown.from - 1)}});
            run(SweepCast{shape, {}, end, end});
        }
        digest += Bits(
            Explain(view, HitscanCast{start, end - start, 50}, Character(1), hits_).missDistance);
    }

    void Fly(const RewoundScene& view, glm::vec3 start, glm::vec3 end) {
        projectile_.Launch(view, start);
        projectile_.Advance(view, end, struck_);
        Note(struck_);
        projectile_.CatchUp(
            view, [&](std::uint32_t step) { return end - start * static_cast<float>(step); },
            struck_);
        Note(struck_);
    }

    std::vector<Hit> hits_;
    std::vector<Target> bodies_;
    std::vector<Collider> colliders_;
    Selection selection_;
    Projectile projectile_{
        {.shape = Sphere{1}, .pierce = 30, .stopsAtWalls = false, .targetsMove = true}};
    std::vector<ProjectileHit> struck_;
};

}  // namespace fishmmo::test
