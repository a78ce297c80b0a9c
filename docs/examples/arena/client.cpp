#include "client.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "abilities.hpp"

namespace arena {

Client::Client(World world, Connection& connection, std::uint64_t seed)
    : world_(std::move(world)), connection_(&connection), dice_(seed) {}

std::optional<Prediction> Client::Frame(Time now) {
    if (!ReceiveSnapshots(now)) return std::nullopt;
    const std::optional<RewindTarget> drawn = ViewToDraw(now);
    return drawn ? Shoot(now, *drawn) : std::nullopt;
}

// [shot]
std::optional<Prediction> Client::Shoot(Time now, const RewindTarget& drawn) {
    const Tick tick = world_.History().Ticks().back();
    const std::optional<BodyState> self = world_.History().Find(tick, body_);
    if (!self) return std::nullopt;
    const CastMessage cast{.tick = tick,
                           .view = drawn,
                           .aim = AimDirectionCompression::Encode(ChooseAim(drawn, *self)),
                           .ability = static_cast<Ability>(dice_.Below(AbilityNames.size()))};
    connection_->toServer.Send(now, Write(cast));

    const RewoundScene view(world_.Level(), world_.History(), drawn, Aiming(*self, cast.aim));
    Resolve(view, cast, Peer::Owner, victims_);
    return Prediction{cast, victims_.hits};
}
// [/shot]

// True if one of them is now the newest. A late one takes its place among the older records.
bool Client::ReceiveSnapshots(Time now) {
    bool advanced = false;
    while (const std::optional<Packet> packet = connection_->toClient.Receive(now)) {
        const std::optional<Snapshot> snapshot = ReadSnapshot(packet->bytes);
        if (!snapshot || !world_.Record(snapshot->tick, snapshot->bodies)) continue;
        if (snapshot->tick != world_.History().Ticks().back()) continue;
        body_ = snapshot->yourBody;
        newestArrival_ = packet->arrival;
        advanced = true;
    }
    return advanced;
}

// Blends the two snapshots on either side of the moment, however many were lost between them.
std::optional<RewindTarget> Client::ViewToDraw(Time now) const {
    const std::span<const Tick> ticks = world_.History().Ticks();
    const Time behind = 2 * OneTick - std::min(now - newestArrival_, OneTick - 1);
    if (Time{ticks.back() - ticks.front()} * OneTick < behind) return std::nullopt;
    return world_.History().TargetAt({ticks.back() - static_cast<Tick>(behind / OneTick),
                                      static_cast<std::uint16_t>(behind % OneTick)});
}

// The player: aims, not very well, at one of the nearest bodies on screen. This arithmetic may
// differ between machines, since only the aim code leaves it.
glm::vec3 Client::ChooseAim(const RewindTarget& drawn, const BodyState& self) {
    RewoundScene(world_.Level(), world_.History(), drawn).Bodies(onScreen_);
    std::erase_if(onScreen_, [&](const Target& body) { return body.identity.networkId == body_; });
    const glm::vec3 error{dice_.Between(-0.35, 0.35), dice_.Between(-0.5, 0.5),
                          dice_.Between(-0.35, 0.35)};
    if (onScreen_.empty()) return error;

    const auto nearness = [&](const Target& body) {
        return std::pair(Distance(self.pose.position, body.pose.position), body.identity.networkId);
    };
    const auto rank =
        static_cast<std::ptrdiff_t>(dice_.Below(std::min<std::size_t>(onScreen_.size(), 8)));
    const auto chosen = onScreen_.begin() + rank;
    std::nth_element(onScreen_.begin(), chosen, onScreen_.end(),
                     [&](const Target& a, const Target& b) { return nearness(a) < nearness(b); });
    return ToWorld(chosen->pose, {0, 1.2F, 0}) + error - Muzzle(self.pose);
}

}  // namespace arena
