#include <array>
#include <chrono>
#include <utility>
#include <vector>

#include "support/contacts.hpp"
#include "support/world.hpp"

namespace fishmmo::test::hitbox_history {
namespace {

using std::chrono::milliseconds;
using Ticks = std::vector<Tick>;

Ticks TicksOf(const HitboxHistory& history) {
    return {history.Ticks().begin(), history.Ticks().end()};
}

Error RecordNobody(HitboxHistory& history, Tick tick) { return history.Record(tick, {}).error; }

}  // namespace

TEST_CASE("A client's target is the blend of the snapshots that it has", "[rewind]") {
    World world;
    CHECK(world.history.TargetAt({100, 0x4000}) == RewindTarget{99, 100, 0xC000});
    for (const Tick tick : {100U, 104U, 105U}) world.Record(tick, {});
    CHECK(world.history.TargetAt({102, 0x8000}) == RewindTarget{100, 104, 0x6000});
    CHECK(world.history.TargetAt({105, 0x8000}) == RewindTarget{104, 105, 0x8000});
    CHECK(world.history.TargetAt({104, 0}) == RewindTarget{104, 104, 0});
    CHECK(world.history.TargetAt({90, 1}) == RewindTarget{100, 100, 0});
    CHECK(world.history.TargetAt({200, 1}) == RewindTarget{105, 105, 0});
}

TEST_CASE("The window is 500 ms by default, rounded up to whole ticks", "[rewind]") {
    const auto oldestAge = [](const HistorySettings& settings) {
        World world(settings);
        for (Tick tick = 0; tick <= 100; ++tick) world.Record(tick, {});
        return 100 - world.history.Ticks().front();
    };
    CHECK(oldestAge({}) == 15);
    CHECK(oldestAge({.tickRate = 25}) == 13);
    CHECK(oldestAge({.tickRate = 128}) == 64);
    CHECK(oldestAge({.window = milliseconds(0)}) == 0);
}

TEST_CASE("Bad settings leave a history empty, and it says why", "[rewind]") {
    for (const HistorySettings& settings : {HistorySettings{.tickRate = 0},
                                            {.tickRate = Limits::MaxTickRate + 1},
                                            {.window = milliseconds(-1)},
                                            {.window = milliseconds::max()},
                                            {.tickRate = 1000, .window = milliseconds(4097)},
                                            {.maxViewSpan = 0},
                                            {.maxViewSpan = Limits::MaxViewSpan + 1}}) {
        World world(settings);
        CHECK(world.history.Validity().error == Error::BadSettings);
        CHECK(RecordNobody(world.history, 1) == Error::BadSettings);
        CHECK(world.View(At(1)).Result().reason == RewindReason::NoHistory);
    }
    CHECK(HitboxHistory({1000, milliseconds(Limits::MaxWindowTicks), Limits::MaxViewSpan})
              .Validity());
}

TEST_CASE("A late snapshot takes its place, and a repeated one changes nothing", "[rewind]") {
    const Rig rig = BallRig(0.5F);
    World world;
    world.Record(100, {{Character(1), &rig, {{0, 0, 10}}}});
    world.Record(102, {{Character(1), &rig, {{2, 0, 10}}}});
    world.Record(101, {{Character(1), &rig, {{50, 0, 10}}}});
    CHECK(RecordNobody(world.history, 87) == Error::None);
    CHECK(RecordNobody(world.history, 86) == Error::TickTooOld);
    CHECK(RecordNobody(world.history, 101) == Error::RepeatedTick);
    CHECK(RecordNobody(world.history, 102) == Error::RepeatedTick);
    CHECK(TicksOf(world.history) == Ticks{87, 100, 101, 102});
    CHECK(SoleDistance(Shoot(world.View(At(100, 0.5)), {25, 0, 0})) == Near(9.5));
    CHECK(SoleDistance(Shoot(world.View(RewindTarget{100, 102, 32768}), {1, 0, 0})) == Near(9.5));
}

TEST_CASE("One far-future tick damages nothing, and a long stall wedges nothing", "[rewind]") {
    HitboxHistory history;
    REQUIRE(RecordNobody(history, 100) == Error::None);
    CHECK(RecordNobody(history, 5'000'000) == Error::TickTooFarAhead);
    CHECK(RecordNobody(history, 5'000'000) == Error::TickTooFarAhead);
    CHECK(RecordNobody(history, 101) == Error::None);
    CHECK(RecordNobody(history, 5'000'001) == Error::TickTooFarAhead);
    CHECK(TicksOf(history) == Ticks{100, 101});

    CHECK(RecordNobody(history, 5'000'002) == Error::None);
    CHECK(TicksOf(history) == Ticks{5'000'002});
    history.Clear();
    CHECK(RecordNobody(history, 0) == Error::None);
    CHECK(TicksOf(history) == Ticks{0});
}

TEST_CASE("A wrong tick that got in is outvoted by the true ones", "[rewind]") {
    const auto [tickRate, refusals] = GENERATE(std::pair{8U, 16U}, std::pair{128U, 64U});
    HitboxHistory history({.tickRate = tickRate});
    REQUIRE(RecordNobody(history, 1'000'000) == Error::None);
    for (Tick tick = 500; tick > 400; --tick)
        CHECK(RecordNobody(history, tick) == Error::TickTooOld);
    for (Tick tick = 0; tick < refusals; ++tick)
        CHECK(RecordNobody(history, tick) == Error::TickTooOld);
    CHECK(TicksOf(history) == Ticks{1'000'000});
    CHECK(RecordNobody(history, refusals) == Error::None);
    CHECK(TicksOf(history) == Ticks{refusals});

    CHECK(RecordNobody(history, refusals + 60 * tickRate + 1) == Error::TickTooFarAhead);
    CHECK(RecordNobody(history, refusals + 60 * tickRate) == Error::None);
}

TEST_CASE("A bad body is named and left out while the rest are recorded", "[rewind]") {
    const Rig rig = BallRig(0.5F);
    const Rig broken = BallRig(-1);
    const std::array<Pose, 2> bones{Pose{{NotANumber, 0, 0}}, Pose{}};
    const Identity bad = Character(2);
    const std::vector<std::pair<BodyState, Error>> faults{
        {{bad, nullptr}, Error::MissingRig},
        {{bad, &broken}, Error::BadShape},
        {{bad, &rig, {{0, Infinity, 0}}}, Error::BadPosition},
        {{bad, &rig, {{}, Yaw(0) * 0.0F}}, Error::BadRotation},
        {{bad, &rig, {}, 0, 0, bones}, Error::WrongBoneCount},
        {{bad, &rig, {}, 0, 0, std::span(bones).first(1)}, Error::BadPosition},
        {{Prop(1), &rig}, Error::MissingNetworkId},
        {{Character(1), &rig}, Error::RepeatedNetworkId}};
    for (const auto& [body, error] : faults) {
        World world;
        const std::vector<BodyState> bodies{{Character(1), &rig, {{0, 0, 5}}},
                                            body,
                                            {Character(3), &rig, {{0, 0, 9}}},
                                            {Character(4)}};
        const Status status = world.history.Record(1, bodies);
        CHECK(status.error == error);
        CHECK(status.body == body.identity.networkId);
        const std::vector<Hit> hits = Shoot(world.View(At(1)), {0, 0, -1});
        CHECK(IdsOf(hits) == std::vector{1, 3});
        CHECK(hits.at(0).distance == Near(5.5));
    }
}

TEST_CASE("A record owns its rigs and bones, and gives them back", "[rewind]") {
    World world;
    {
        const Rig rig = BallRig(0.5F);
        const std::vector<Pose> bones{{{3, 0, 0}}};
        world.Record(1, {{Character(1), &rig, {{0, 0, 10}}, 4, 5, bones}});
    }
    world.Record(2, {});
    CHECK(SoleDistance(Shoot(world.View(At(1)), {3, 0, 0})) == Near(9.5));
    CHECK(!world.history.Find(2, NetworkId{1}));
    CHECK(!world.history.Find(3, NetworkId{1}));

    const BodyState found = world.history.Find(1, NetworkId{1}).value();
    CHECK(found.identity == Character(1));
    CHECK(found.epoch == 4);
    CHECK(found.flags == 5);
    world.Record(3, {found});
    const Rig copy = *found.rig;
    world.history.Clear();
    world.Record(9, {{Character(2), &copy, {{0, 0, 10}}}});
    CHECK(SoleDistance(Shoot(world.Present(), {0, 0, 0})) == Near(9.5));
}

TEST_CASE("A history that was moved from is empty and usable", "[rewind]") {
    const Rig rig = BallRig(1);
    std::array<World, 2> worlds{World(), World()};
    worlds[0].Record(7, {{Character(1), &rig}});
    worlds[1].history = std::move(worlds[0].history);
    CHECK(Blast(worlds[1].View(At(7)), {0, 0, 0}, 1).size() == 1);
    CHECK(Blast(worlds[0].View(At(7)), {0, 0, 0}, 1).empty());
    worlds[0].Record(1, {{Character(2), &rig}});
    CHECK(IdsOf(Blast(worlds[0].Present(), {0, 0, 0}, 1)) == std::vector{2});
}

TEST_CASE("FishMMO's fraction counts backwards from its tick", "[rewind]") {
    CHECK(ToRewindTarget({100, 16384}) == RewindTarget{99, 100, 49152});
    CHECK(ToRewindTarget({100, 0}) == RewindTarget{100, 100, 0});
    CHECK(ToRewindTarget({0, 1}) == RewindTarget{UINT32_MAX, 0, 65535});
    CHECK(ToTickOffset({100, 103, 32768}) == TickOffset{102, 32768});
    CHECK(ToTickOffset({100, 104, 32768}) == TickOffset{102, 0});
    for (const TickOffset offset :
         {TickOffset{0, 0}, {0, 1}, {0x8000'0000U, 65535}, {UINT32_MAX, 777}}) {
        CHECK(ToTickOffset(ToRewindTarget(offset)) == offset);
    }
}

}  // namespace fishmmo::test::hitbox_history
