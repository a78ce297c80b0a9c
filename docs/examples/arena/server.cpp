#include "server.hpp"

#include <algorithm>
#include <utility>

#include "abilities.hpp"

namespace arena {

Server::Server(World world, std::span<Connection> connections, std::uint64_t seed,
               RulingHandler onRuling)
    : world_(std::move(world)),
      connections_(connections),
      controls_(connections.size()),
      dice_(seed),
      onRuling_(std::move(onRuling)) {}

// [tick]
void Server::Publish(Time now, Tick tick, const std::vector<WireBody>& bodies) {
    Require(world_.Record(tick, bodies));
    Snapshot snapshot{.tick = tick, .bodies = bodies};
    for (std::size_t client = 0; client < connections_.size(); ++client) {
        snapshot.yourBody = Possess(controls_[client], bodies);
        connections_[client].toClient.Send(now, Write(snapshot));
    }
}

void Server::ResolveCasts(Time now) {
    for (std::size_t client = 0; client < connections_.size(); ++client) {
        while (const std::optional<Packet> packet = connections_[client].toServer.Receive(now)) {
            const std::optional<CastMessage> cast = ReadCast(packet->bytes);
            if (!cast) continue;
            // The caster as it was at the cast's tick, though it may have died since.
            const std::optional<BodyState> state = CasterAt(controls_[client], cast->tick);
            const LiveBody caster = state ? Aiming(*state, cast->aim) : LiveBody{};
            const RewoundScene view(world_.Level(), world_.History(), cast->view, caster);
            Resolve(view, *cast, Peer::Server, victims_);
            onRuling_({client, *cast, view, victims_.hits});
        }
    }
}
// [/tick]

// A client keeps its body for as long as that exists, and is then given another.
NetworkId Server::Possess(Control& control, std::span<const WireBody> bodies) {
    NetworkId id = control.empty() ? NetworkId::None : control.back();
    if (std::none_of(bodies.begin(), bodies.end(), [&](const WireBody& b) { return b.id == id; })) {
        id = bodies.empty() ? NetworkId::None : bodies[dice_.Below(bodies.size())].id;
    }
    control.push_back(id);
    if (control.size() > world_.History().Ticks().size()) control.pop_front();
    return id;
}

std::optional<BodyState> Server::CasterAt(const Control& control, Tick tick) const {
    if (control.empty()) return std::nullopt;
    const Tick place = tick - world_.History().Ticks().front();
    if (place >= control.size()) return std::nullopt;
    return world_.History().Find(tick, control[place]);
}

}  // namespace arena
