// Version 1.1's numbers, wire formats, partial updates and hit claims.
#include <algorithm>
#include <array>
#include <chrono>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "release_1_1_game.hpp"

namespace release_1_1::network {

using std::chrono::milliseconds;
using Bytes = std::vector<std::uint8_t>;

// Enumerators may be stored as numbers, so each keeps its own.
template <class... Values>
constexpr bool CountFrom(int next, Values... values) {
    return ((static_cast<int>(values) == next++) && ...);
}
static_assert(CountFrom(18, Error::BadPacketNumber, Error::RepeatedPacket, Error::PacketTooLate,
                        Error::NotRecorded, Error::BadDelay, Error::BadReceipt,
                        Error::WrongMaterialCount, Error::BadHeightField, Error::BadScale,
                        Error::EmptyConvexHull, Error::TwoShapes));
static_assert(CountFrom(8, Verdict::NeverSent));
static_assert(CountFrom(5, GuardReason::BadReceipt, GuardReason::OldReceipt));
static_assert(CountFrom(9, RewindReason::Unconfirmed, RewindReason::TooMuchLoss));
static_assert(CountFrom(0, ClaimVerdict::Invalid, ClaimVerdict::Accepted, ClaimVerdict::Missed,
                        ClaimVerdict::Blocked, ClaimVerdict::Filtered, ClaimVerdict::NoSuchHitbox,
                        ClaimVerdict::WrongEpoch, ClaimVerdict::NotInView, ClaimVerdict::NeverSent,
                        ClaimVerdict::Repeated, ClaimVerdict::BeyondCap));
static_assert(MaterialId::None == MaterialId{65'535} && TriangleId::None == TriangleId{UINT32_MAX});
static_assert(DelayPerTick == 256 && sizeof(PacketNumber) == 2);

// A limit may widen, and never narrows.
template <class Number>
constexpr bool IsAtLeast(Number limit, double released) {
    return static_cast<double>(limit) >= released;
}
static_assert(IsAtLeast(Limits::MaxExposureExtent, 1024) && IsAtLeast(Limits::MaxRays, 1 << 16));
static_assert(IsAtLeast(Limits::MaxConvexHullPoints, 1 << 16) &&
              IsAtLeast(Limits::MaxConvexHullVertices, 1024));
static_assert(IsAtLeast(-Limits::MinScale, -1e-4) && IsAtLeast(Limits::MaxScale, 1e4));
static_assert(IsAtLeast(Limits::MaxHeightFieldSide, 16'385) &&
              IsAtLeast(Limits::MaxHeightFieldMaterials, 127));
static_assert(IsAtLeast(Limits::MaxDelayTicks, 255) && IsAtLeast(Limits::MaxReceiptPackets, 512));
static_assert(IsAtLeast(Limits::MaxPacketBodies, 1 << 16) &&
              IsAtLeast(Limits::MaxPacketsPerTick, 256) &&
              IsAtLeast(Limits::MaxLoggedPackets, 1 << 15));
static_assert(IsAtLeast(Limits::MaxClaims, 64) && IsAtLeast(Limits::MaxClaimDistance, 16));
static_assert(IsAtLeast(Limits::MaxClaimTicks, 16) && IsAtLeast(Limits::MaxAreaOverlaps, 4096));
static_assert(IsAtLeast(PartialViewCodec::MaxSize, 77) && IsAtLeast(HitClaimCodec::MaxSize, 1538));
static_assert(IsAtLeast(100 * FISHMMO_TARGETING_VERSION_MAJOR + FISHMMO_TARGETING_VERSION_MINOR,
                        101));

// What was constexpr stays so.
constexpr PartialView Drawn{.moment = {9, 1}, .receipt = Receipt{1, 2, {1}}};
constexpr PartialViewCodec::Encoded DrawnBytes = PartialViewCodec::Encode(Drawn);
static_assert(PartialViewCodec::Decode(DrawnBytes.Span()) == Drawn && Receipt{1} != Receipt{2});
static_assert(DrawnBytes.size == 14 && DrawnBytes.bytes[0] == 2);

TEST_CASE("1.1: stored partial views keep their meaning", "[compatibility]") {
    const Receipt receipt{.counter = 0x01020304, .newest = 0xFFFE, .applied = {0x80000001, 5}};
    const std::vector<std::pair<Bytes, PartialView>> stored{
        {{2, 0x78, 0x56, 0x34, 0x12, 0xCD, 0xAB}, {{0x12345678, 0xABCD}, std::nullopt}},
        {{2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}, {{0, 0}, Receipt{}}},
        {{2, 100, 0, 0, 0, 0, 0x40, 4, 3, 2, 1, 0xFE, 0xFF, 1, 0, 0, 0x80, 5},
         {{100, 0x4000}, receipt}}};
    for (const auto& [bytes, view] : stored) {
        CHECK(PartialViewCodec::Decode(bytes) == view);
        const PartialViewCodec::Encoded encoded = PartialViewCodec::Encode(view);
        CHECK(Bytes(encoded.Span().begin(), encoded.Span().end()) == bytes);
    }
    // What a client of version 1.0 sends.
    CHECK(PartialViewCodec::Decode(Bytes{1, 100, 0, 0, 0, 1, 0, 0x40}) ==
          PartialView{{101, 0xC000}});
}

TEST_CASE("1.1: stored hit claims keep their meaning", "[compatibility]") {
    const std::vector<std::pair<Bytes, std::vector<HitClaim>>> stored{
        {{1, 0}, {}},
        {{1, 1, 7, 0, 6}, {{NetworkId{7}, 0, 2, std::nullopt}}},
        {{1, 2, 0xAC, 2,    1,    1,    0,    0,    0x80, 0x3F, 0, 0,    0, 0xC0,
          0, 0, 0,    0x3F, 0xFF, 0xFF, 0xFF, 0xFF, 0x0F, 0x80, 1, 0x80, 4},
         {{.body = NetworkId{300}, .epoch = 1, .part = HullPart, .point = glm::vec3(1, -2, 0.5F)},
          {NetworkId{-1}, 128, 255}}}};
    const auto isSame = [](const HitClaim& a, const HitClaim& b) {
        return a.body == b.body && a.epoch == b.epoch && a.part == b.part && a.point == b.point;
    };
    for (const auto& [bytes, claims] : stored) {
        std::vector<HitClaim> read;
        CHECK(HitClaimCodec::Decode(bytes, read));
        CHECK(std::equal(read.begin(), read.end(), claims.begin(), claims.end(), isSame));
        Bytes written;
        CHECK(HitClaimCodec::Encode(claims, written));
        CHECK(written == bytes);
    }
}

TEST_CASE("1.1: a server rebuilds a client's view from partial updates", "[compatibility]") {
    const Game game;
    const HistorySettings settings{30, milliseconds{500}, 8,
                                   PartialUpdateSettings{12, 12, 0, 128, 6}};
    HitboxHistory history(settings);
    UpdateLog log(history);
    Replica replica({.partialUpdates = PartialUpdateSettings{.maxDelayTicks = 12,
                                                             .maxBlendTicks = 12,
                                                             .extrapolationTicks = 0,
                                                             .receiptPackets = 128,
                                                             .maxLostUpdates = 6}});
    for (Tick tick = 10; tick <= 13; ++tick) {
        const auto packet = static_cast<PacketNumber>(tick);
        const std::array bodies{BodyState{Player(2), &game.rig, {{0, 0, tick}}},
                                BodyState{Player(3), &game.rig}};
        REQUIRE(history.Record(tick, bodies));
        REQUIRE(log.Sent(packet, tick, std::array{SentBody{NetworkId{2}, DelayPerTick}}));
        REQUIRE(replica.Receive(packet, tick, std::array{ReceivedBody{bodies[0], DelayPerTick}}));
    }
    CHECK(replica.NewestTick() == 13U);
    const PartialView drawn = replica.ViewAt({12, 0x8000});
    const GuardedPartialView guarded = ViewGuard().Check(drawn, 13, log, milliseconds{0});
    CHECK((guarded.outcome == RewindOutcome::Exact && guarded.reason == GuardReason::None));

    const RewoundScene client(game.level, replica, drawn, LiveBody{}, ViewOptions{});
    const RewoundScene server(game.level, log, guarded.view, LiveBody{}, ViewOptions{});
    CHECK(client.Find(NetworkId{2}).value().pose.position.z == Near(10.5));
    CHECK(server.Find(NetworkId{2}).value().pose.position.z == Near(10.5));
    CHECK(Explain(server, HitscanCast{Zero, Ahead, 50}, Player(3)).verdict == Verdict::NeverSent);

    const std::array removed{NetworkId{2}};
    CHECK(log.Sent(14, 13, std::array{SentBody{.networkId = NetworkId{3}, .delay = 0}}, removed));
    const ReceivedBody third{.state = {Player(3), &game.rig}, .delay = 0};
    CHECK(replica.Receive(14, 13, std::array{third}, removed));
    UpdateLog movedLog(std::move(log));
    Replica movedReplica(std::move(replica));
    log = std::move(movedLog);
    replica = std::move(movedReplica);
    CHECK(log.Confirm(replica.ViewAt({13, 0})));
    std::vector<NetworkId> lost{NetworkId{9}};
    log.Lost(lost);
    CHECK((lost.empty() && log.MemoryUsage() > 0 && replica.MemoryUsage() > 0));
}

TEST_CASE("1.1: a server checks a client's hits and muzzle", "[compatibility]") {
    const Game game;
    const std::array claims{HitClaim{NetworkId{2}}};
    const HitscanCast shot{{0.7F, 0, 0}, Ahead, 50};
    std::vector<ClaimResult> results;
    REQUIRE(VerifyClaims(game.Seen(), shot, claims, {0.3F, 0, 1.5F}, results) == 1);
    CHECK(results[0].hit.value().identity.networkId == NetworkId{2});
    CHECK(VerifyClaims(game.Seen(), shot, claims,
                       {.distance = 0.1F, .ticks = 0, .maxDistance = 1.5F}, results) == 0);
    CHECK(results.at(0).verdict == ClaimVerdict::Missed);
    CHECK(results.at(0).shortfall == Near(0.1, 0.002));
    CHECK(ClaimTolerance{}.ticks == Near(2));

    const MuzzleResult distant = VerifyMuzzle(game.Seen(), Zero, Ahead);
    CHECK((distant.verdict == ClaimVerdict::Missed && distant.muzzle == Zero));
    CHECK(distant.shortfall == Near(0.75));
    for (const MuzzleOptions& options :
         {MuzzleOptions{2, Walls, Entity{}},
          MuzzleOptions{.tolerance = 2, .blockers = Walls, .ignoreRoot = {}}})
        CHECK(VerifyMuzzle(game.Seen(), Zero, Ahead, options).muzzle == Ahead);

    std::vector<Pose> bones;
    const BodyState between =
        BlendStates({Player(1), &game.rig}, {Player(1), &game.rig, {Ahead}}, 0x4000, bones);
    CHECK(between.pose.position.z == Near(0.25));
}

}  // namespace release_1_1::network
