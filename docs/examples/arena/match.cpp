#include "match.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <vector>

#include "client.hpp"
#include "playback.hpp"

namespace arena {
namespace {

Time TimeOf(double milliseconds, const MatchSettings& settings) {
    return std::llround(milliseconds * settings.tickRate * OneTick / 1000);
}

// A client reads only its last few snapshots, but must bridge a run of lost ones.
HistorySettings ClientHistory(const MatchSettings& settings) {
    const std::uint32_t tickRate = ServerHistory(settings).tickRate;
    return {.tickRate = tickRate, .window = std::chrono::milliseconds(32'000 / tickRate + 1)};
}

}  // namespace

HistorySettings ServerHistory(const MatchSettings& settings) {
    // Snapshots that jitter has held up look lost to a client, which then blends across them.
    const Time span =
        HistorySettings{}.maxViewSpan + 2 * TimeOf(settings.jitter, settings) / OneTick;
    return {.tickRate = static_cast<std::uint32_t>(std::ceil(settings.tickRate)),
            .window = std::chrono::milliseconds(std::llround(settings.window)),
            .maxViewSpan = static_cast<std::uint32_t>(std::min<Time>(span, Limits::MaxViewSpan))};
}

Tally PlayMatch(const Trace& trace, const MatchSettings& settings,
                const Server::RulingHandler& watch) {
    Dice dice(settings.seed);
    const LinkQuality quality{TimeOf(settings.roundTrip / 2, settings),
                              TimeOf(settings.jitter, settings), settings.lossPercent / 100};
    std::vector<Connection> connections;
    std::vector<Client> clients;
    connections.reserve(ClientCount);
    clients.reserve(ClientCount);
    while (clients.size() < ClientCount) {
        connections.push_back({Link(quality, dice.Next()), Link(quality, dice.Next())});
        World world(trace.walls, ClientHistory(settings), dice.Next());
        clients.emplace_back(std::move(world), connections.back(), dice.Next());
    }

    // Predictions go to the tally and never to the server. A client casts at most once a tick.
    std::array<std::map<Tick, std::vector<Hit>>, ClientCount> predictions;
    Tally tally;
    World serverWorld(trace.walls, ServerHistory(settings), dice.Next());
    Server server(std::move(serverWorld), connections, dice.Next(), [&](const Ruling& ruling) {
        tally.Add(predictions[ruling.client].at(ruling.cast.tick), ruling);
        predictions[ruling.client].erase(ruling.cast.tick);
        if (watch) watch(ruling);
    });

    Time now = 0;
    const auto finishTick = [&] {
        server.ResolveCasts(now);
        for (std::size_t client = 0; client < ClientCount; ++client) {
            const Time frame = now + static_cast<Time>(dice.Below(OneTick));
            if (const std::optional<Prediction> shot = clients[client].Frame(frame)) {
                predictions[client][shot->cast.tick].assign(shot->victims.begin(),
                                                            shot->victims.end());
            }
        }
        now += OneTick;
    };
    const Time ticksToSettle = 2 * (quality.delay + quality.jitter) / OneTick + 4;
    Playback playback(trace, ticksToSettle);
    std::vector<WireBody> bodies;
    for (auto tick = static_cast<Tick>(trace.rows.front().tick); playback.Next(bodies); ++tick) {
        server.Publish(now, tick, bodies);
        finishTick();
    }
    // The world stands still while the last packets arrive.
    for (Time tick = 0; tick < ticksToSettle; ++tick) finishTick();
    return tally;
}

}  // namespace arena
