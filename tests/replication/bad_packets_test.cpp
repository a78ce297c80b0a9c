// Packets, receipts and bytes that are wrong, by accident or by design.
#include <algorithm>
#include <sstream>

#include "replication/forged_views.hpp"
#include "replication/pair.hpp"
#include "support/contacts.hpp"

namespace fishmmo::test::replication {

TEST_CASE("The log refuses a bad packet with a reason, and goes on as before", "[replication]") {
    Pair pair;
    pair.Record({{1, 0}, {2, 0}});
    pair.Record({{1, 1}, {2, 1}});
    pair.Send({{One}});
    pair.Record({{1, 2}, {2, 2}});
    const auto next = static_cast<PacketNumber>(pair.packet + 1);
    const auto refusal = [&](int step, Tick tick, const std::vector<SentBody>& carried,
                             const std::vector<NetworkId>& removed = {}) {
        return pair.log.Sent(static_cast<PacketNumber>(next + step), tick, carried, removed).error;
    };
    CHECK(refusal(-1, 102, {{Two}}) == Error::BadPacketNumber);
    CHECK(refusal(-2, 102, {{Two}}) == Error::BadPacketNumber);
    CHECK(refusal(256, 102, {{Two}}) == Error::BadPacketNumber);
    CHECK(refusal(0, 100, {{Two}}) == Error::BadPacketNumber);
    CHECK(refusal(0, 1'000'000, {{Two}}) == Error::NotRecorded);
    CHECK(refusal(40, 102, {{One}, {Two}, {NetworkId{3}}}) == Error::NotRecorded);
    CHECK(refusal(0, 102, {{Two}, {One}, {Two}}) == Error::RepeatedNetworkId);
    CHECK(refusal(0, 102, {{One}}, {One}) == Error::RepeatedNetworkId);
    CHECK(refusal(0, 102, {{Two}}, {NetworkId::None}) == Error::MissingNetworkId);
    CHECK(refusal(0, 102, {{One}, {Two, 12 * DelayPerTick + 1}}) == Error::BadDelay);
    CHECK(refusal(0, 102, std::vector<SentBody>(Limits::MaxPacketBodies + 1)) == Error::OverLimit);

    pair.Send({});
    CHECK(pair.SeenX(1, 102) == 1);
    CHECK(pair.SeenX(2, 102) == Pair::Absent);
}

TEST_CASE("A body that is sent on every tick is still checked on each", "[replication]") {
    constexpr int Bodies = 100;
    Pair pair;
    std::map<int, float> places;
    std::vector<SentBody> all;
    for (int id = 0; id < Bodies; ++id) {
        places[id] = 0;
        all.push_back({NetworkId{id}});
    }
    for (int tick = 0; tick < 3; ++tick) {
        pair.Record(places);
        pair.Send(all);
    }
    pair.Send({}, Fate::Arrives, {Two});
    const auto refusal = [&](Tick tick, const std::vector<SentBody>& carried) {
        return pair.log.Sent(static_cast<PacketNumber>(pair.packet + 1), tick, carried).error;
    };

    places.erase(1);
    places[3] = 5;
    pair.Record(places);
    CHECK(refusal(pair.now, all) == Error::NotRecorded);
    CHECK(refusal(pair.now, {{Two, UINT16_MAX}}) == Error::BadDelay);
    all.erase(all.begin() + 1);
    for (const std::size_t repeated : {0U, 98U}) {
        std::vector<SentBody> carried = all;
        carried.push_back(all[repeated]);
        CHECK(refusal(pair.now, carried) == Error::RepeatedNetworkId);
    }
    pair.Record({{1, 0}});
    CHECK(refusal(pair.now - 1, {{One}}) == Error::NotRecorded);

    pair.Send({});
    CHECK(pair.SeenX(3, pair.now) == 0);
}

TEST_CASE("The client applies a packet wholly or not at all", "[replication]") {
    Pair pair;
    pair.Idle(40, {{1, 0}, {2, 0}});
    pair.Send({{One}});
    const PartialView before = pair.ViewAt(pair.now);
    const ReceivedBody good{{Character(1), &pair.rig, {{7, 0, 10}}}};
    const auto refusal = [&](int step, int ticks, const ReceivedBody& other,
                             const std::vector<NetworkId>& removed = {}) {
        return pair.replica
            .Receive(static_cast<PacketNumber>(pair.packet + step),
                     pair.now + static_cast<Tick>(ticks), std::vector{good, other}, removed)
            .error;
    };
    const ReceivedBody second{{Character(2), &pair.rig}};
    CHECK(refusal(0, 0, second) == Error::RepeatedPacket);
    CHECK(refusal(-9, -8, second) == Error::PacketTooLate);
    CHECK(refusal(-33, 0, second) == Error::PacketTooLate);
    CHECK(refusal(1, -1'000'000, second) == Error::PacketTooLate);
    CHECK(refusal(1, 1'000'000, second) == Error::TickTooFarAhead);
    CHECK(refusal(1, 1'000'000, second) == Error::TickTooFarAhead);
    CHECK(refusal(5000, 1, second) == Error::BadPacketNumber);
    CHECK(refusal(1, 1, good) == Error::RepeatedNetworkId);
    CHECK(refusal(1, 1, second, {Two}) == Error::RepeatedNetworkId);
    CHECK(refusal(1, 1, {{Character(2)}}) == Error::MissingRig);
    CHECK(refusal(1, 1, {{Character(2), &pair.rig, {{NotANumber, 0, 0}}}}) == Error::BadPosition);
    CHECK(refusal(1, 1, {second.state, UINT16_MAX}) == Error::BadDelay);
    CHECK(refusal(1, 1, second, std::vector<NetworkId>(Limits::MaxPacketBodies)) ==
          Error::OverLimit);
    CHECK(pair.ViewAt(pair.now) == before);
    CHECK(pair.SeenX(1, pair.now) == 0);

    // After a real stall, the second packet bears out the first.
    CHECK(refusal(300, 300, second) == Error::TickTooFarAhead);
    CHECK(refusal(301, 301, second) == Error::None);
}

TEST_CASE("Without valid settings nothing is logged, received or seen", "[replication]") {
    const HistorySettings settings =
        GENERATE(HistorySettings{}, HistorySettings{.partialUpdates = {{.maxDelayTicks = 256}}},
                 HistorySettings{.partialUpdates = {{.maxBlendTicks = 0}}},
                 HistorySettings{.partialUpdates = {{.receiptPackets = 513}}},
                 HistorySettings{.tickRate = 4000, .partialUpdates = PartialUpdateSettings{}});
    const HitboxHistory history(settings);
    UpdateLog log(history);
    Replica replica(settings);
    const ReferenceScene level;
    CHECK(log.Sent(0, 0, {}).error == Error::BadSettings);
    CHECK(replica.Receive(0, 0, {}).error == Error::BadSettings);
    CHECK(RewoundScene(level, log, {}).Result().reason == RewindReason::NoHistory);
    CHECK(Shoot(RewoundScene(level, replica, {}), {0, 0, 0}).empty());
}

TEST_CASE("The guard refuses a receipt that cannot be true", "[replication][guard]") {
    Pair pair;
    pair.Idle(20, {});
    const PartialView earlier = pair.ViewAt(pair.now - 2);
    pair.Idle(2, {});
    const auto judge = [&](PartialView view, auto forge) {
        if (view.receipt) forge(*view.receipt);
        const GuardedPartialView judged =
            ViewGuard().Check(view, 0, pair.log, std::chrono::milliseconds(0));
        CHECK(judged.view.receipt.has_value() == (judged.reason == GuardReason::None));
        return judged.reason;
    };
    const PartialView view = pair.ViewAt(pair.now - 2);
    CHECK(judge(view, [](Receipt& receipt) { ++receipt.newest; }) == GuardReason::BadReceipt);
    CHECK(judge(view, [](Receipt& receipt) { ++receipt.counter; }) == GuardReason::BadReceipt);
    CHECK(judge(view, [](Receipt& receipt) { receipt.applied[1] |= 1U; }) ==
          GuardReason::BadReceipt);
    CHECK(judge(view, [](Receipt& receipt) { receipt.applied[0] &= ~8U; }) ==
          GuardReason::BadReceipt);
    // It poses as an earlier receipt, but admits packets that the real one had yet to hear of.
    CHECK(judge(view, [](Receipt& receipt) {
              receipt = {5, receipt.newest, {0x3F'0001}};
          }) == GuardReason::BadReceipt);
    CHECK(judge({view.moment}, [](Receipt&) {}) == GuardReason::BadReceipt);
    CHECK(judge(view, [](Receipt& receipt) { receipt = {}; }) == GuardReason::OldReceipt);
    CHECK(judge(view, [](Receipt&) {}) == GuardReason::None);
    CHECK(judge(earlier, [](Receipt&) {}) == GuardReason::None);
}

TEST_CASE("A guard takes its tick rate from the log", "[replication][guard]") {
    Pair pair;
    pair.Idle(20, {});
    const PartialView view = pair.ViewAt(pair.now - 8);
    const std::chrono::milliseconds roundTrip(200);
    CHECK(ViewGuard({.tickRate = 5}).Check(view, 0, pair.log, roundTrip).reason ==
          GuardReason::None);

    const HitboxHistory whole;
    UpdateLog invalid(whole);
    CHECK(ViewGuard().Check(view, 0, invalid, roundTrip).reason == GuardReason::BadReceipt);
}

namespace {

// The most milliseconds by which a cheat holds a body behind an honest client's view of it, in a
// view that the server accepts. The body moves a metre a tick. From tick `start` on the cheat drops
// each packet that carries it, or all packets.
double MostHeldBackFrom(Tick start, int period, bool dropsAll, bool resends) {
    Pair pair;
    ViewGuard guard;
    const auto delay = static_cast<std::uint16_t>((period - 1) * DelayPerTick);
    double most = 0;
    while (pair.now < start + 100) {
        pair.Record({{1, static_cast<float>(pair.now + 1)}});
        const bool cheats = pair.now >= start;
        if (pair.now % static_cast<Tick>(period) == 0 || (resends && !pair.Lost().empty()))
            pair.Send({{One, delay}}, cheats ? Fate::IsLost : Fate::Arrives);
        pair.Send({}, cheats && dropsAll ? Fate::IsLost : Fate::Arrives);
        const GuardedPartialView claim = guard.Check(pair.ViewAt(pair.now - 2), pair.now, pair.log,
                                                     std::chrono::milliseconds(0));
        const std::optional<Target> seen = pair.OnServer(claim.view).Find(One);
        if (cheats) REQUIRE(seen);
        if (seen)
            most = std::max(
                most, (pair.now - 2 - (period - 1.0) - double{seen->pose.position.x}) * 1000 / 30);
    }
    CHECK((dropsAll ||
           pair.OnServer(pair.ViewAt(pair.now - 2)).Result().outcome == RewindOutcome::Clamped));
    return most;
}

double MostHeldBack(int period, bool dropsAll, bool resends) {
    double most = 0;
    for (int phase = 0; phase < period; ++phase)
        most = std::max(
            most, MostHeldBackFrom(static_cast<Tick>(120 + phase), period, dropsAll, resends));
    return most;
}

}  // namespace

TEST_CASE("Claimed loss holds a body back only so far", "[replication][guard]") {
    std::ostringstream report;
    report << "Ticks between updates; ms gained by denying one body's packets, the same if they "
              "are sent again, and by denying all";
    for (const int period : {1, 3, 6}) {
        const double ofOne = MostHeldBack(period, false, false);
        const double resent = MostHeldBack(period, false, true);
        const double ofAll = MostHeldBack(period, true, false);
        report << '\n' << period << ": " << ofOne << ' ' << resent << ' ' << ofAll;
        CAPTURE(period);
        CHECK(ofOne > 0);
        CHECK(ofOne < 6 * period * 1000.0 / 30);
        CHECK(resent <= ofOne);
        CHECK(ofAll <= 2 * 30 + 3 * 1000.0 / 30);
    }
    WARN(report.str());
}

TEST_CASE("A partial view's wire form is as documented, and format 1 still decodes",
          "[replication]") {
    const PartialView view{{0x0403'0201, 0x0605},
                           Receipt{0x0A09'0807, 0x0C0B, {0x0000'00FF, 0x0100}}};
    const std::vector<std::uint8_t> bytes{2,  1,  2,  3,   4, 5, 6, 7, 8, 9,
                                          10, 11, 12, 255, 0, 0, 0, 0, 1};
    const PartialViewCodec::Encoded encoded = PartialViewCodec::Encode(view);
    CHECK(std::vector(encoded.Span().begin(), encoded.Span().end()) == bytes);
    CHECK(PartialViewCodec::Decode(bytes) == view);
    CHECK(PartialViewCodec::Decode(std::span(bytes).first(7)) == PartialView{view.moment});
    CHECK(PartialViewCodec::Decode(ViewCodec::Encode({100, 103, 0x8000})) ==
          PartialView{{102, 0x8000}});

    std::vector<std::uint8_t> any;
    for (; any.size() <= PartialViewCodec::MaxSize + 1; any.push_back(2)) {
        const bool isView =
            any.size() == 7 || (any.size() >= 13 && any.size() <= PartialViewCodec::MaxSize);
        CHECK(PartialViewCodec::Decode(any).has_value() == isView);
    }
}

TEST_CASE("No forged view damages a connection", "[replication]") {
    Random random(9);
    for (int game = 0; game < 3; ++game) {
        std::vector<std::uint8_t> input(200);
        for (std::uint8_t& byte : input) byte = static_cast<std::uint8_t>(random.Next());
        CHECK(PlayForgedViews(input) > 0);
    }
}

}  // namespace fishmmo::test::replication
