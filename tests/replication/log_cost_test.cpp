// What a log costs, and that its shortcuts lose nothing.
#include <array>

#include "replication/pair.hpp"
#include "support/random.hpp"
#include "support/work.hpp"

namespace fishmmo::test::replication {

TEST_CASE("No pattern of ids makes logging slow", "[replication][work]") {
    constexpr int Bodies = 2000;
    // A run of consecutive ids, and then as many again at this stride.
    const int stride = GENERATE(1, 2, 1024, 4097, 46'368);
    Pair pair;
    std::vector<BodyState> bodies;
    std::vector<SentBody> sent;
    for (int number = 0; number < Bodies; ++number) {
        const int id = number < Bodies / 2 ? number : 1'000'000 + number * stride;
        bodies.push_back({Character(id), &pair.rig});
        sent.push_back({NetworkId{id}});
    }
    std::uint64_t probes = 0;
    for (int tick = 0; tick < 2; ++tick) {
        REQUIRE(pair.history.Record(++pair.now, bodies));
        probes =
            CountWork([&] { REQUIRE(pair.log.Sent(++pair.packet, pair.now, sent)); }).cellsProbed;
        // The first time, the table also grows by an eighth at a time.
        CHECK(probes <= std::uint64_t{Bodies} * (tick == 0 ? 12 : 2));
    }
}

TEST_CASE("A log whose every delay changes keeps to 8 bytes an update and 128 a body",
          "[replication][allocation]") {
    constexpr std::size_t Bodies = 200;
    Pair pair;
    std::map<int, float> places;
    for (int id = 0; id < static_cast<int>(Bodies); ++id) places[id] = 0;
    for (int tick = 0; tick < 100; ++tick) {
        std::vector<SentBody> sent;
        sent.reserve(Bodies);
        for (const auto& [id, x] : places)
            sent.push_back({NetworkId{id}, static_cast<std::uint16_t>(tick)});
        pair.Record(places);
        pair.Send(sent);
        REQUIRE(pair.log.Confirm(pair.ViewAt(pair.now)));
    }
    CHECK(pair.log.MemoryUsage() <= Bodies * (8 * pair.history.Ticks().size() + 128));
}

// `SeenX` fails unless a ray finds the body just where both peers show it.
TEST_CASE("A query finds each fast body, whatever its delays and losses",
          "[replication][properties]") {
    const std::uint32_t extrapolationTicks = GENERATE(0U, 3U);
    Pair pair({.extrapolationTicks = extrapolationTicks, .maxLostUpdates = 50});
    Random random(7);
    std::array<std::uint16_t, 6> delays{};
    int shown = 0;
    for (int tick = 0; tick < 150; ++tick) {
        std::map<int, float> places;
        std::vector<SentBody> sent;
        for (std::size_t id = 0; id < delays.size(); ++id) {
            places[static_cast<int>(id)] = random.Between(-10, 10);
            if (random.OneIn(12)) delays[id] = static_cast<std::uint16_t>(random.Below(2500));
            if (random.OneIn(1 + static_cast<int>(id)))
                sent.push_back({NetworkId{static_cast<int>(id)}, delays[id]});
        }
        const PartialView view = pair.ViewAt(pair.now - 3 * double{random.Between(0, 1)});
        pair.Record(places);
        pair.Send(sent, random.OneIn(4) ? Fate::IsLost : Fate::Arrives);
        REQUIRE(pair.log.Confirm(view));
        for (const auto& [id, x] : places) shown += pair.SeenX(id, view) != Pair::Absent ? 1 : 0;

        const SweepOptions moving{.targetsMoveFrom = ToRewindTarget({view.moment.tick - 2})};
        const glm::vec3 from{random.Between(-10, 10), 0, 0};
        const glm::vec3 to = from + glm::vec3(0, 0, 50);
        CHECK(IdsOf(Sweep(pair.OnServer(view), Sphere{2}, from, to, moving)) ==
              IdsOf(Sweep(pair.OnClient(view), Sphere{2}, from, to, moving)));
    }
    CHECK(shown > 750);
}

}  // namespace fishmmo::test::replication
