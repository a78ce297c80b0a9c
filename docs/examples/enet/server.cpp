// Runs a crowd, sends each runner at a rate that falls with distance, and resolves one client's
// shots. It prints its port, so start both with: enet_server | enet_client
#include <algorithm>
#include <cstdlib>
#include <exception>
#include <iostream>
#include <optional>

#include "game.hpp"
#include "link.hpp"

namespace enet_example {
namespace {

using namespace fishmmo;

// [server]
struct ServerTargeting {
    HitboxHistory history{Settings};  // One for the world.
    UpdateLog log{history};           // These two for each connection.
    ViewGuard guard;
    std::vector<NetworkId> lost;

    // On each tick, before sending: record every body, and ask which to send again.
    Status BeginTick(Tick tick, std::span<const BodyState> bodies) {
        log.Lost(lost);
        return history.Record(tick, bodies);
    }

    // For each packet, before it is sent.
    Status Sent(const UpdatePacket& packet) {
        std::vector<SentBody> carried;
        std::vector<NetworkId> removed;
        for (const WireBody& body : std::span(packet.bodies).first(packet.count)) {
            if (body.isRemoval == 0) carried.push_back({body.id, body.delay});
            if (body.isRemoval != 0) removed.push_back(body.id);
        }
        return log.Sent(packet.number, packet.tick, carried, removed);
    }

    // For each input as it arrives, whether or not it fires. The guard passes the receipt on.
    std::optional<GuardedPartialView> Check(const InputPacket& input,
                                            std::chrono::milliseconds roundTrip) {
        if (input.viewSize > input.view.size()) return std::nullopt;
        const auto view = PartialViewCodec::Decode(std::span(input.view).first(input.viewSize));
        if (!view) return std::nullopt;
        return guard.Check(*view, input.tick, log, roundTrip);
    }

    // When its cast is resolved: what the client had on its screen.
    [[nodiscard]] RewoundScene Seen(const IPhysicsScene& level, const PartialView& view,
                                    const BodyState& caster) const {
        return {level, log, view, caster};
    }
};
// [/server]

void Require(const Status& status) {
    if (!status) throw std::runtime_error(status.Message());
}

// Runners cross in front of the player at 5 to 50 m, and each now and then stops for two seconds.
Place RunnerAt(int runner, Tick tick) {
    const int time = static_cast<int>(tick) + 17 * runner;
    const int running = time / 180 * 120 + std::min(time % 180, 120);
    return {std::abs(running * 21 % 10'000 - 5000) - 2500, 640 + 96 * runner};
}

class Server {
public:
    /// Returns whether every exact cast had the victim that the client predicted.
    bool Run() {
        std::cout << link_.Port() << std::endl;
        link_.AwaitPeer();
        for (Tick tick = 0; link_.IsOpen(); ++tick) {
            Record(tick);
            SendUpdates(tick);
            link_.Wait<InputPacket>(Settings.tickRate,
                                    [this](const InputPacket& input) { Take(input); });
        }
        std::cerr << casts_ << " casts: " << exact_ << " exact, of which " << agreed_
                  << " agreed and " << hit_ << " hit\n";
        return agreed_ == exact_ && hit_ > 0;
    }

private:
    void Record(Tick tick) {
        std::vector<BodyState> bodies{assets_.StateOf(Player, player_)};
        for (int runner = 1; runner <= Runners; ++runner)
            bodies.push_back(assets_.StateOf(NetworkId{runner}, RunnerAt(runner, tick)));
        Require(targeting_.BeginTick(tick, bodies));
    }

    // Every tick within 15 m, every 3rd within 30 m, every 6th within 45 m, and a removal beyond.
    // One that stands still is not sent, unless its last update was lost.
    std::optional<WireBody> UpdateOf(int runner, Tick tick) {
        const NetworkId id{runner};
        const Place place = RunnerAt(runner, tick);
        const float distance = Distance(PointAt(place, 0), PointAt(player_, 0));
        const bool isLost =
            std::find(targeting_.lost.begin(), targeting_.lost.end(), id) != targeting_.lost.end();
        std::optional<Place>& sent = sent_[static_cast<std::size_t>(runner)];
        if (distance > 45) {
            if (!sent && !isLost) return std::nullopt;
            sent.reset();
            return WireBody{.id = id, .isRemoval = 1};
        }
        const Tick period = 1U + (distance > 15 ? 2U : 0U) + (distance > 30 ? 3U : 0U);
        if (!isLost && sent && (*sent == place || (tick + static_cast<Tick>(runner)) % period != 0))
            return std::nullopt;
        sent = place;
        return WireBody{id, place, static_cast<std::uint16_t>((period - 1) * DelayPerTick)};
    }

    // The last packet goes even if it is empty, so that the client notices a loss.
    void SendUpdates(Tick tick) {
        UpdatePacket packet{tick, lastInput_, player_};
        const auto send = [&] {
            packet.number = nextPacket_++;
            Require(targeting_.Sent(packet));
            link_.Send(packet);
            packet.count = 0;
        };
        for (int runner = 1; runner <= Runners; ++runner) {
            const std::optional<WireBody> update = UpdateOf(runner, tick);
            if (update && packet.count == packet.bodies.size()) send();
            if (update) packet.bodies[packet.count++] = *update;
        }
        send();
    }

    void Take(const InputPacket& input) {
        const std::optional<GuardedPartialView> claim = targeting_.Check(input, link_.RoundTrip());
        if (!claim || input.tick <= lastInput_) return;
        for (std::size_t age = std::min<std::size_t>(input.tick - lastInput_, input.moves.size());
             age-- > 0;)
            player_ = Walk(player_, std::clamp<std::int8_t>(input.moves[age], -1, 1));
        lastInput_ = input.tick;
        if (input.fires == 0) return;

        const RewoundScene seen =
            targeting_.Seen(assets_.level, claim->view, assets_.StateOf(Player, player_));
        const NetworkId victim = Shoot(seen, player_, input.aim, hits_);
        ++casts_;
        if (claim->outcome != RewindOutcome::Exact ||
            seen.Result().outcome != RewindOutcome::Exact || input.place != player_)
            return;
        ++exact_;
        if (victim == input.victim) ++agreed_;
        if (victim != NetworkId::None) ++hit_;
    }

    Assets assets_;
    Link link_;
    ServerTargeting targeting_;
    std::array<std::optional<Place>, Runners + 1> sent_{};  // Empty for one that the client lacks.
    std::vector<Hit> hits_;
    PacketNumber nextPacket_ = 0;
    Tick lastInput_ = 0;
    Place player_{};
    int casts_ = 0;
    int exact_ = 0;
    int agreed_ = 0;
    int hit_ = 0;
};

}  // namespace
}  // namespace enet_example

int main() try {
    return enet_example::Server().Run() ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << "enet_server: " << error.what() << '\n';
    return 1;
}
