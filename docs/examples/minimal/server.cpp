// Plays a one-second match and writes its snapshots. Run it again once the client has written a
// cast, and it resolves that too.
#include <chrono>
#include <optional>

#include "game.hpp"

namespace game {
namespace {

constexpr std::chrono::milliseconds RoundTrip{200};

Snapshot Simulate(Tick tick) {
    const float run = 0.2F * static_cast<float>(tick);
    return {tick,
            {{{Shooter, 0, {}},
              {NetworkId{2}, 0, {{run - 3, 0, 10}}},
              {NetworkId{3}, 0, {{3 - run, 0, 15}}}}}};
}

// [resolve]
void Resolve(World& world, ViewGuard& guard, const CastMessage& cast, Tick now) {
    const std::optional<RewindTarget> claim = ViewCodec::Decode(cast.view);
    const std::optional<BodyState> caster = world.history.Find(cast.tick, Shooter);
    if (!claim || !caster) return;
    const GuardedView allowed = guard.Check({*claim, cast.tick}, now, RoundTrip);
    Print(world.Fire(*caster, allowed.view, cast.aim));
}
// [/resolve]

}  // namespace
}  // namespace game

int main(int argc, char** argv) {
    if (argc != 3) {
        std::fputs("usage: minimal_server SNAPSHOTS CASTS\n", stderr);
        return 2;
    }
    std::ofstream snapshots(argv[1], std::ios::binary);
    std::ifstream casts(argv[2], std::ios::binary);
    game::CastMessage cast{};
    const bool hasCast = Receive(casts, cast);

    game::World world(0);
    fishmmo::ViewGuard guard({.tickRate = game::TickRate});
    for (fishmmo::Tick tick = 0; tick < game::TickRate; ++tick) {
        const game::Snapshot snapshot = game::Simulate(tick);
        world.Record(snapshot);
        Send(snapshots, snapshot);
        // A round trip is six ticks.
        if (hasCast && tick == cast.tick + 6) game::Resolve(world, guard, cast, tick);
    }
    return snapshots.flush() ? 0 : 1;
}
