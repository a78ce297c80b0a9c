#include <array>
#include <chrono>
#include <optional>

#include "recipes.hpp"

using namespace fishmmo;

bool recipes::ViewClaims() {
    const ReferenceScene level;
    HitboxHistory history;
    for (Tick tick = 85; tick <= 100; ++tick) {
        if (!history.Record(tick, {})) return false;
    }
    const NetworkId caster{1};
    const Tick castTick = 100;
    const std::chrono::milliseconds roundTrip(100);

    // [recipe]
    // The client sends the blend that it drew.
    const std::array packet = ViewCodec::Encode({.from = 94, .to = 96, .fraction = 0x8000});

    // The server keeps one guard for each connection.
    ViewGuard guard({.tickRate = 30});
    const std::optional<RewindTarget> claimed = ViewCodec::Decode(packet);
    if (!claimed) return false;  // Not a view: drop the cast.
    const GuardedView guarded =
        guard.Check({*claimed, castTick}, history.Ticks().back(), roundTrip);
    const RewoundScene seen(level, history, guarded.view, caster, {.maxRewindTicks = 9});

    // Both steps say what they changed: see guarded.reason and seen.Result().reason.
    const bool asClaimed =
        guarded.outcome == RewindOutcome::Exact && seen.Result().outcome == RewindOutcome::Exact;
    // [/recipe]

    const GuardedView cheated = guard.Check({{86, 86}, castTick + 1}, 100, roundTrip);
    return asClaimed && cheated.reason == GuardReason::TooOld && cheated.view.from == 94;
}
