// What a partial view shows, row by row of docs/replication.md.
#include "replication/pair.hpp"
#include "support/heap.hpp"
#include "support/work.hpp"

namespace fishmmo::test::replication {

TEST_CASE("A body is blended between its own updates, at its own delay", "[replication]") {
    Pair pair;
    for (int step = 0; step <= 12; ++step) {
        const auto x = static_cast<float>(step * step);
        pair.Record({{1, x}, {2, x}});
        pair.Send({{One}});
        if (step % 6 == 0) pair.Send({{Two, 5 * DelayPerTick + 128}});
    }
    CHECK(pair.SeenX(1, 108.5) == 72.5F);
    CHECK(pair.SeenX(2, 108.5) == 18);  // At 103: halfway from 0 to 36.
    CHECK(pair.SeenX(2, 105) == Pair::Absent);
}

TEST_CASE("With no later update a body holds, or runs on up to a limit", "[replication]") {
    const std::uint32_t limit = GENERATE(0U, 3U);
    Pair pair({.extrapolationTicks = limit});
    for (const float x : {0.0F, 1.0F, 4.0F}) {
        pair.Record({{1, x}});
        if (x != 1) pair.Send({{One}});
    }
    pair.Idle(1, {{1, 50}});
    CHECK(pair.SeenX(1, 103) == (limit > 0 ? 6 : 4));
    // Long after the history has dropped both updates, and the body has gone from the server.
    pair.Idle(200, {});
    CHECK(pair.SeenX(1, pair.now - 2) == (limit > 0 ? 10 : 4));
}

TEST_CASE("After a long silence a body rests, and then moves over a few ticks", "[replication]") {
    Pair pair({.maxBlendTicks = 4});
    pair.Record({{1, 2}});
    pair.Send({{One}});
    pair.Idle(299, {{1, 2}});
    pair.Record({{1, 10}});
    pair.Send({{One}});
    CHECK(pair.SeenX(1, 396) == 2);
    CHECK(pair.SeenX(1, 399) == 8);
}

TEST_CASE("Nothing blends across a removal or a new epoch", "[replication]") {
    Pair pair;
    pair.Record({{1, 0}, {2, 0}});
    pair.Send({{One}, {Two}});
    pair.Record({{1, 1}, {2, 1}});
    pair.Record({{1, 2}, {2, 2}});
    pair.Send({}, Fate::Arrives, {One});
    pair.Record({{1, 3}, {2, 3}});
    pair.Send({{One}});
    pair.Record({{2, 40}}, 1);
    pair.Send({{Two}});
    CHECK(pair.SeenX(1, 101.5) == 0);
    CHECK(pair.SeenX(1, 102.5) == Pair::Absent);
    CHECK(pair.SeenX(1, 103) == 3);
    CHECK(pair.SeenX(2, 103.5) == 0);
    CHECK(pair.SeenX(2, 104) == 40);
}

TEST_CASE("A packet that arrives after a claim does not change its view", "[replication]") {
    Pair pair;
    pair.Record({{1, 0}});
    pair.Send({{One}});
    pair.Record({{1, 8}});
    const PacketNumber late = pair.Send({{One}}, Fate::IsLost);
    pair.Record({{1, 2}});
    pair.Send({{One}});
    const PartialView before = pair.ViewAt(101);
    REQUIRE(pair.Deliver(late, 101, {{One}}));
    REQUIRE(pair.log.Confirm(pair.ViewAt(101)));
    REQUIRE(pair.log.Confirm(before));
    CHECK(pair.SeenX(1, before) == 1);
    CHECK(pair.SeenX(1, 101) == 8);
}

TEST_CASE("A lost last update, spawn or removal stays lost until it is sent again",
          "[replication]") {
    Pair pair;
    pair.Record({{1, 0}, {3, 0}});
    pair.Send({{One}, {NetworkId{3}}});
    const std::map<int, float> rest{{1, 5}, {2, 5}};
    pair.Record(rest);
    pair.Send({{One}, {Two}}, Fate::IsLost, {NetworkId{3}});
    pair.Idle(GENERATE(1, 200), rest);
    CHECK(pair.Lost() == std::vector{One, Two, NetworkId{3}});
    CHECK(pair.SeenX(1, pair.now) == 0);
    CHECK(pair.SeenX(2, pair.now) == Pair::Absent);
    CHECK(pair.SeenX(3, pair.now) == 0);

    pair.Send({{One}, {Two}}, Fate::Arrives, {NetworkId{3}});
    pair.Idle(GENERATE(1, 200), rest);
    CHECK(pair.Lost().empty());
    CHECK(pair.SeenX(1, pair.now) == 5);
    CHECK(pair.SeenX(2, pair.now) == 5);
    CHECK(pair.SeenX(3, pair.now) == Pair::Absent);
}

TEST_CASE("After the server pauses, each body is still known or is listed as lost",
          "[replication]") {
    const int before = GENERATE(range(40, 130, 10));
    const int pause = GENERATE(15, 70);
    Pair pair;
    const std::map<int, float> still{{1, 3}};
    pair.Record(still);
    pair.Send({{One}});
    pair.Idle(before, still);
    pair.now += static_cast<Tick>(pause);
    for (int tick = 0; tick < 70; ++tick) {
        pair.Record(still);
        // The client refuses the first packet after a long stall.
        const std::vector<SentBody> carried(pair.Lost().size(), {One});
        static_cast<void>(pair.Deliver(pair.Send(carried, Fate::IsLost), pair.now, carried));
        REQUIRE(pair.log.Confirm(pair.ViewAt(pair.now)));
    }
    CAPTURE(before, pause);
    CHECK(pair.SeenX(1, pair.now) == 3);
}

TEST_CASE("A body that was never sent is hidden, takes no slot, and Explain says so",
          "[replication]") {
    Pair pair;
    REQUIRE(pair.level.Add({.identity = Character(1), .shape = Sphere{1}, .pose = {{0, 0, 10}}}));
    pair.Record({{1, 0}, {2, 0}, {3, 0}});
    pair.Send({{Two}});
    pair.Record({{1, 0}, {2, 0.125F}, {3, 0}});
    pair.Send({{NetworkId{3}}});
    const PartialView view = pair.ViewAt(100);
    const Cast shot = HitscanCast{.length = 100};
    for (const RewoundScene& scene : {pair.OnServer(view), pair.OnClient(view)}) {
        CHECK(IdsOf(Shoot(scene, {0, 0, 0}, Ahead, {.maxHits = 1})) == std::vector{2});
        CHECK(Explain(scene, shot, {.networkId = One}).verdict == Verdict::NeverSent);
        CHECK(Explain(scene, shot, {.networkId = NetworkId{3}}).verdict == Verdict::NotThereYet);
    }
    const RewoundScene server = pair.OnServer(view);
    CHECK(Explain(server, shot, {.networkId = One})
              .Message()
              .starts_with("body 1 was never sent to this client"));
    CHECK(IdsOf(Shoot(server.At(std::nullopt), {0, 0, 0})) == std::vector{1, 2, 3});

    // At a later moment the server shows its own records, less what the client does not know.
    const std::vector<Hit> later = Shoot(server.At(At(101)), {0, 0, 0});
    REQUIRE(IdsOf(later) == std::vector{2, 3});
    CHECK(later[0].pose.position.x == 0.125F);
    Projectile arrow({.pierce = 5});
    std::vector<ProjectileHit> hits;
    arrow.Launch(server, {0, 0, 0});
    arrow.CatchUp(
        server, [](std::uint32_t) { return glm::vec3(0, 0, 40); }, hits);
    CHECK(IdsOf(hits) == std::vector{2, 3});
}

TEST_CASE("Both peers ignore a body that has since left the present of one", "[replication]") {
    const bool despawns = GENERATE(false, true);
    const Entity parent = HandleOf(9);
    const Entity root = GENERATE_COPY(HandleOf(1), parent);
    ObjectDirectory directory;
    REQUIRE(directory.Set(parent, {}));
    REQUIRE(directory.Set(HandleOf(1), {.parent = parent}));
    Pair pair;
    pair.Record({{1, 0}, {2, 0}});
    pair.Send({{One}, {Two}});
    pair.Record(despawns ? std::map<int, float>{{2, 0}} : std::map<int, float>{{1, 0}, {2, 0}});
    pair.Send({}, despawns ? Fate::IsLost : Fate::Arrives, {One});
    const auto checkVictims = [&](const std::vector<int>& victims) {
        const PartialView view = pair.ViewAt(100);
        const ViewOptions options{.directory = &directory};
        for (const RewoundScene& scene :
             {RewoundScene(pair.level, pair.log, view, NetworkId::None, options),
              RewoundScene(pair.level, pair.replica, view, NetworkId::None, options)})
            CHECK(IdsOf(Shoot(scene, {0, 0, 0}, Ahead, {.ignoreRoot = root})) == victims);
    };
    checkVictims({2});

    // Once another body has its handle, that no longer names it.
    const BodyState heir{{.object = HandleOf(1), .networkId = NetworkId{3}}, &pair.rig};
    REQUIRE(pair.history.Record(++pair.now, {&heir, 1}));
    pair.Send({{NetworkId{3}}}, Fate::Arrives, {One});
    checkVictims({1, 2});
}

TEST_CASE("Selectors and drawing read a partial view like any other", "[replication]") {
    Pair pair;
    pair.Record({{0, 0}, {1, 0}, {2, 0}});
    pair.Send({{NetworkId{0}}, {Two}});
    const PartialView view = pair.ViewAt(100);
    for (const RewoundScene& scene : {RewoundScene(pair.level, pair.log, view, NetworkId{0}),
                                      RewoundScene(pair.level, pair.replica, view, NetworkId{0})}) {
        Selection selection;
        NearestTargetSelector({.radius = 50})
            .SelectTargets({scene, scene.Find(NetworkId{0})}, selection);
        CHECK(IdsOf(selection) == std::vector{2});
        std::map<NetworkId, int> lines;
        DrawView(scene, [&lines](const DebugLine& line) { ++lines[line.identity.networkId]; });
        CHECK(lines.size() == 2);
        CHECK(!lines.contains(One));
    }
}

TEST_CASE("A partial view's moment is clamped to the window", "[replication]") {
    Pair pair;
    pair.Idle(100, {});
    const auto resultAt = [&](double moment) {
        return pair.OnServer(pair.ViewAt(moment)).Result();
    };
    CHECK(resultAt(184).reason == RewindReason::None);
    CHECK(resultAt(183.5).reason == RewindReason::OlderThanWindow);
    CHECK(resultAt(183.5).shown.from == 184);
    CHECK(resultAt(199.5).reason == RewindReason::InTheFuture);
    CHECK(pair.OnClient(pair.ViewAt(199.5)).Result().reason == RewindReason::None);
    CHECK(RewoundScene(pair.level, pair.log, pair.ViewAt(190), {}, {.maxRewindTicks = 5})
              .Result()
              .reason == RewindReason::OverRewindLimit);
    // The history stores more than its window, but no plain view may use that.
    CHECK(RewoundScene(pair.level, pair.history, At(183)).Result().reason ==
          RewindReason::OlderThanWindow);
}

TEST_CASE("A body held far from its records costs only the queries near it", "[replication]") {
    const auto workOfRay = [](int bodies, float strayX) {
        Pair pair;
        std::map<int, float> places;
        std::vector<SentBody> all;
        for (int id = 0; id < bodies; ++id) {
            places[id] = 0;
            all.push_back({NetworkId{id}});
        }
        places[7] = strayX;
        pair.Record(places);
        pair.Send(all);
        places[7] = 0;
        pair.Idle(70, places);
        CHECK(pair.SeenX(7, pair.now) == strayX);
        const PartialView view = pair.ViewAt(pair.now);
        return TotalOf(CountWork([&] {
            CHECK(Shoot(pair.OnServer(view), {-5, 0, 200}, {1, 0, 0}).size() == 1);
        }));
    };
    CHECK(workOfRay(500, 1000) <= 2 * workOfRay(50, 0));
}

TEST_CASE("A history with partial updates survives a failed allocation, and gives memory back",
          "[replication][allocation]") {
    Pair pair;
    const std::map<int, float> few{{1, 3}, {2, 4}};
    pair.Record(few);
    pair.Send({{One}, {Two}});
    pair.Idle(80, few);
    const std::size_t usual = pair.history.MemoryUsage();

    std::vector<BodyState> crowd{{Character(1), &pair.rig, {{3, 0, 10}}},
                                 {Character(2), &pair.rig, {{4, 0, 20}}}};
    for (int id = 3; id < 400; ++id)
        crowd.push_back({Character(id), &pair.rig, {{-9, 0, static_cast<float>(id)}}});
    std::size_t nth = 1;
    for (;
         RunsOutOfMemory(nth, [&] { static_cast<void>(pair.history.Record(pair.now + 1, crowd)); });
         nth += 3) {
        CHECK(pair.history.Ticks().back() == pair.now);
        CHECK(pair.SeenX(2, pair.now) == 4);
    }
    CHECK(nth > 1);
    CHECK(pair.history.Ticks().back() == ++pair.now);
    CHECK(pair.history.MemoryUsage() > 3 * usual);

    pair.Idle(1000, few);
    CHECK(pair.SeenX(1, pair.now) == 3);
    CHECK(pair.history.MemoryUsage() <= 3 * usual);
}

TEST_CASE("Warm peers allocate nothing, and a still body takes under 128 bytes",
          "[replication][allocation]") {
    constexpr int Bodies = 500;
    Pair pair;
    std::vector<BodyState> bodies;
    std::vector<SentBody> sent;
    std::vector<ReceivedBody> received;
    std::vector<NetworkId> lost;
    std::vector<Hit> hits;
    bodies.reserve(Bodies);
    for (int id = 0; id < Bodies; ++id)
        bodies.push_back({Character(id), &pair.rig, {{0, 0, static_cast<float>(id)}}});
    bool accepted = true;
    // The first 20 run to and fro. The rest are sent once.
    const auto step = [&] {
        sent.clear();
        received.clear();
        for (BodyState& body : std::span(bodies).first(pair.now == 99 ? Bodies : 20)) {
            body.pose.position.x = static_cast<float>(pair.now % 8);
            sent.push_back(
                {body.identity.networkId, static_cast<std::uint16_t>(pair.now % 16 / 8)});
            received.push_back({body, sent.back().delay});
        }
        accepted = pair.history.Record(++pair.now, bodies) &&
                   pair.log.Sent(++pair.packet, pair.now, sent) && accepted;
        if (pair.now % 8 != 3)
            accepted = pair.replica.Receive(pair.packet, pair.now, received) && accepted;
        const PartialView view = pair.replica.ViewAt({pair.now - 2, 100});
        accepted = pair.log.Confirm(view) && accepted;
        pair.log.Lost(lost);
        for (const RewoundScene& scene : {pair.OnServer(view), pair.OnClient(view)})
            LagCompensatedQuery::OverlapSphereNearest(scene, {4, 0, 20}, 50, {.maxHits = 8}, hits);
    };
    for (int tick = 0; tick < 130; ++tick) step();
    const HeapUse use = MeasureHeap([&] {
        for (int tick = 0; tick < 70; ++tick) step();
    });
    CHECK(accepted);
    CHECK(hits.size() == 8);
    CHECK(use.allocations == 0);
    CHECK(pair.log.MemoryUsage() <= std::size_t{128} * Bodies);
}

}  // namespace fishmmo::test::replication
