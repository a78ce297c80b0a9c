#include <algorithm>
#include <array>
#include <chrono>
#include <vector>

#include <fishmmo/rewind/view_codec.hpp>
#include <fishmmo/rewind/view_guard.hpp>

#include "support/catch.hpp"
#include "support/random.hpp"

namespace fishmmo::test::view_claim {

using Bytes = std::array<std::uint8_t, ViewCodec::Size>;
using std::chrono::milliseconds;

TEST_CASE("A view's bytes are frozen", "[codec]") {
    const auto [view, bytes] = GENERATE(table<RewindTarget, Bytes>({
        {RewindTarget{0, 0, 0}, Bytes{1, 0, 0, 0, 0, 0, 0, 0}},
        {RewindTarget{100, 103, 0xC000}, Bytes{1, 100, 0, 0, 0, 3, 0, 0xC0}},
        {RewindTarget{0x1234'5678, 0x1234'5777, 0x9ABC},
         Bytes{1, 0x78, 0x56, 0x34, 0x12, 255, 0xBC, 0x9A}},
        {RewindTarget{UINT32_MAX, 1, 1}, Bytes{1, 255, 255, 255, 255, 2, 1, 0}},
    }));
    CHECK(ViewCodec::Encode(view) == bytes);
    CHECK(ViewCodec::Decode(bytes) == view);
}

TEST_CASE("A span that does not fit is sent as the same moment", "[codec]") {
    const auto received = [](const RewindTarget& view) {
        return ViewCodec::Decode(ViewCodec::Encode(view));
    };
    CHECK(received({100, 357, 0x8000}) == RewindTarget{228, 229, 0x8000});
    CHECK(received({100, 99, 0x4000}) == RewindTarget{99, 100, 0xC000});
    CHECK(received({100, 0, 0}) == RewindTarget{100, 100, 0});
}

TEST_CASE("Any bytes decode to a view that encodes to them, or to nothing", "[codec]") {
    Random random(5);
    for (int round = 0; round < 3000; ++round) {
        std::vector<std::uint8_t> bytes(random.Index(12));
        for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(random.Next());
        if (!bytes.empty() && random.OneIn(2)) bytes[0] = 1;
        const std::optional<RewindTarget> view = ViewCodec::Decode(bytes);
        REQUIRE(view.has_value() == (bytes.size() == 8 && bytes[0] == 1));
        if (view) REQUIRE(std::equal(bytes.begin(), bytes.end(), ViewCodec::Encode(*view).begin()));
    }
}

TEST_CASE("A guard says what it altered and why", "[guard]") {
    // A tick is 20 ms. A view is expected 12 ticks back, and allowed from 16 to 8 back.
    ViewGuard guard({.tickRate = 50, .jitter = milliseconds(20)});
    const Tick now = GENERATE(Tick{1000}, Tick{12}, Tick{0x8000'000C});
    Tick castTick = now;
    const auto check = [&](const RewindTarget& claim, GuardReason reason,
                           const RewindTarget& view) {
        const GuardedView guarded = guard.Check({claim, castTick}, now, milliseconds(200));
        const RewindOutcome outcome =
            reason == GuardReason::None ? RewindOutcome::Exact : RewindOutcome::Clamped;
        return guarded.reason == reason && guarded.outcome == outcome && guarded.view == view;
    };
    const auto back = [&](Tick ticks) { return RewindTarget{now - ticks, now - ticks}; };

    SECTION("honest claims pass untouched") {
        for (const RewindTarget& claim :
             {back(16), {now - 14, now - 11, 77}, {now - 12, 0, 0}, back(13), back(8)}) {
            CHECK(check(claim, GuardReason::None, claim));
        }
    }
    SECTION("too old") { CHECK(check({now - 17, now - 16, 65535}, GuardReason::TooOld, back(16))); }
    SECTION("backwards, which cannot be done in small steps either") {
        CHECK(check(back(10), GuardReason::None, back(10)));
        CHECK(check(back(11), GuardReason::None, back(11)));
        CHECK(check(back(12), GuardReason::Backwards, back(11)));
    }
    SECTION("an overtaken cast may be older, but only as late as jitter explains") {
        CHECK(check(back(10), GuardReason::None, back(10)));
        castTick -= 2;
        CHECK(check(back(15), GuardReason::None, back(15)));
        CHECK(check(back(16), GuardReason::Backwards, back(15)));
        --castTick;
        CHECK(check(back(15), GuardReason::Backwards, back(11)));
    }
    SECTION("a claim from the future neither holds up nor frees later ones") {
        const Tick future = now + 1'000'000;
        castTick = future;
        CHECK(check({future, future}, GuardReason::TooNew, back(8)));
        castTick = now;
        CHECK(check(back(12), GuardReason::Backwards, back(9)));
        CHECK(guard.Check({back(9)}, now + 3, milliseconds(200)).reason == GuardReason::None);
    }
    SECTION("an old first tick behind a fraction near 1") {
        CHECK(check({now - 44, now - 12, 0xF800}, GuardReason::BadSpan, back(13)));
    }
    SECTION("a second tick that the client cannot have, or before the first") {
        CHECK(
            check({now - 14, now - 5, 0x2000}, GuardReason::BadSpan, {now - 13, now - 12, 0x2000}));
        CHECK(check({now - 11, now - 13, 0x8000}, GuardReason::BadSpan, back(12)));
    }
    SECTION("a leap of the round trip is no way back") {
        CHECK(check(back(12), GuardReason::None, back(12)));
        CHECK(guard.Check({back(40), now}, now, milliseconds(760)).view == back(13));
    }
    SECTION("a guard that has slept for half the counter wakes up") {
        CHECK(check(back(12), GuardReason::None, back(12)));
        const Tick later = now + 0x9000'0000;
        CHECK(guard.Check({{later - 12, later - 12}, later}, later, milliseconds(200)).reason ==
              GuardReason::None);
    }
}

TEST_CASE("Whatever a guard is given, its view is in the past and passes again", "[guard]") {
    Random random(9);
    const auto anyTicks = [&] {
        return static_cast<Tick>(random.Next() >> (32 + random.Index(32)));
    };
    const auto anyTime = [&] {
        return milliseconds(static_cast<std::int64_t>(random.Next()) >> random.Index(64));
    };
    for (int round = 0; round < 500; ++round) {
        ViewGuard guard({anyTicks(), anyTicks(), anyTime(), anyTicks()});
        Tick now = anyTicks();
        for (int cast = 0; cast < 8; ++cast) {
            now += anyTicks();
            const Tick from = now - anyTicks();
            const RewindTarget claim{from, from + anyTicks(),
                                     static_cast<std::uint16_t>(anyTicks())};
            const milliseconds roundTrip = anyTime();
            const RewindTarget view = guard.Check({claim, now}, now, roundTrip).view;
            REQUIRE(static_cast<std::int32_t>(now - (view.fraction == 0 ? view.from : view.to)) >=
                    0);
            REQUIRE(guard.Check({view, now}, now, roundTrip).reason == GuardReason::None);
        }
    }
}

}  // namespace fishmmo::test::view_claim
