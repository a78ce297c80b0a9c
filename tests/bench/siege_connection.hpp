// One connection of the siege: what the server sends on it, and the client and link at its far end.
#pragma once

#include <algorithm>
#include <chrono>
#include <deque>
#include <iterator>
#include <optional>
#include <span>
#include <vector>

#include "library_world.hpp"

namespace fishmmo::bench {

inline constexpr HistorySettings SiegeSettings{.tickRate = 30,
                                               .partialUpdates = PartialUpdateSettings{}};

/// A client and its link, which loses 2% of the packets each way. None of this is timed. Its
/// replica is given only empty packets, for the sake of its receipts.
class DistantClient {
public:
    explicit DistantClient(int player)
        : latency_(1 + player % 3), random_(static_cast<std::uint64_t>(player)) {}

    /// 67, 133 or 200 ms.
    [[nodiscard]] std::chrono::milliseconds RoundTrip() const {
        return std::chrono::milliseconds(2000 * latency_ / 30);
    }

    void Post(PacketNumber packet, int tick) {
        if (!random_.OneIn(LossOdds)) packets_.emplace_back(packet, tick);
    }

    /// Plays one tick, and returns the input that reaches the server in it, if one does.
    std::optional<PartialViewCodec::Encoded> Step(int tick) {
        for (; !packets_.empty() && packets_[0].second + latency_ <= tick; packets_.pop_front())
            Require(replica_.Receive(packets_[0].first, static_cast<Tick>(packets_[0].second), {}));
        const int drawn = tick - latency_ - 2;
        if (drawn < 0) return std::nullopt;
        inputs_.push_back(PartialViewCodec::Encode(replica_.ViewAt(
            {static_cast<Tick>(drawn), static_cast<std::uint16_t>(random_.Next())})));
        if (std::ssize(inputs_) <= latency_) return std::nullopt;
        const PartialViewCodec::Encoded input = inputs_.front();
        inputs_.pop_front();
        return random_.OneIn(LossOdds) ? std::nullopt : std::optional(input);
    }

private:
    static constexpr int LossOdds = 50;

    int latency_;  // Ticks, one way.
    test::Random random_;
    Replica replica_{SiegeSettings};
    std::deque<std::pair<PacketNumber, int>> packets_;  // On their way, with their ticks.
    std::deque<PartialViewCodec::Encoded> inputs_;
};

/// A player is sent the bodies within 15 m on each tick, those within 40 m on every 3rd, and those
/// within 64 m on every 6th. A body that leaves that range is removed, and what is lost is sent
/// again.
class SiegeConnection {
public:
    struct Neighbour {
        int body;
        int period;  ///< Ticks between its updates.
    };

    SiegeConnection(int player, const HitboxHistory& history)
        : player_(player), client_(player), log_(history) {}

    // The server's tick, in order. `Receive` and `Send` are the library's part, and are timed.

    void PlayClient(int tick) {
        for (std::size_t back = packets_; back > 0; --back)
            client_.Post(static_cast<PacketNumber>(nextPacket_ - back), tick - 1);
        input_ = client_.Step(tick);
    }

    void Receive(int tick) {
        if (input_) {
            const auto claim =
                PartialViewCodec::Decode(std::span(input_->bytes).first(input_->size));
            view_ = guard_.Check(claim.value_or(PartialView{}), static_cast<Tick>(tick), log_,
                                 client_.RoundTrip());
        }
        log_.Lost(lost_);
    }

    void ChooseUpdates(const Workload& workload, int tick) {
        removed_.clear();
        for (const NetworkId id : lost_) {
            if (!Knows(static_cast<int>(id))) removed_.push_back(id);
        }
        if (tick == 0 || (tick + player_) % LongestPeriod == 0) FindNeighbours(workload, tick);
        std::erase_if(removed_, [&](NetworkId id) { return Knows(static_cast<int>(id)); });
        carried_.clear();
        for (const auto& [body, period] : neighbours_) {
            if ((tick + body) % period != 0 && !std::ranges::binary_search(lost_, NetworkId{body}))
                continue;
            carried_.push_back(
                {NetworkId{body}, static_cast<std::uint16_t>((period - 1) * DelayPerTick)});
        }
    }

    void Send(int tick) {
        std::span<const SentBody> left = carried_;
        std::span<const NetworkId> removed = removed_;
        for (packets_ = 0; packets_ == 0 || !left.empty(); ++packets_) {
            const std::size_t count = std::min(left.size(), UpdatesPerPacket);
            Require(log_.Sent(nextPacket_++, static_cast<Tick>(tick), left.first(count), removed));
            left = left.subspan(count);
            removed = {};
        }
    }

    /// What the player had on its screen, as of its last input.
    [[nodiscard]] RewoundScene Seen(const IPhysicsScene& level, const ViewOptions& options) const {
        return {level, log_, view_.view, NetworkId{player_}, options};
    }
    [[nodiscard]] bool HasInput() const { return input_.has_value(); }
    [[nodiscard]] bool IsExact(const IPhysicsScene& level) const {
        return view_.outcome == RewindOutcome::Exact &&
               Seen(level, {}).Result().outcome == RewindOutcome::Exact;
    }
    [[nodiscard]] std::span<const Neighbour> Neighbours() const { return neighbours_; }
    [[nodiscard]] std::size_t Updates() const { return carried_.size(); }
    [[nodiscard]] std::size_t MemoryUsage() const { return log_.MemoryUsage(); }

private:
    static constexpr int LongestPeriod = 6;
    static constexpr std::size_t UpdatesPerPacket = 64;

    [[nodiscard]] bool Knows(int body) const {
        return std::ranges::binary_search(neighbours_, body, {}, &Neighbour::body);
    }

    void FindNeighbours(const Workload& workload, int tick) {
        const std::vector<Neighbour> before = neighbours_;
        neighbours_.clear();
        const glm::vec3 center = workload.Position(player_, tick);
        for (int body = 0; body < workload.GetScene().characters; ++body) {
            const glm::vec3 offset = workload.Position(body, tick) - center;
            const float squared = glm::dot(offset, offset);
            if (squared > 64 * 64) continue;
            const int slower = squared > 40 * 40 ? LongestPeriod : 3;
            neighbours_.push_back({body, squared > 15 * 15 ? slower : 1});
        }
        std::vector<Neighbour> gone;
        std::ranges::set_difference(before, neighbours_, std::back_inserter(gone), {},
                                    &Neighbour::body, &Neighbour::body);
        for (const Neighbour& old : gone) removed_.push_back(NetworkId{old.body});
    }

    int player_;
    DistantClient client_;
    UpdateLog log_;
    ViewGuard guard_;
    std::optional<PartialViewCodec::Encoded> input_;
    GuardedPartialView view_;
    std::vector<Neighbour> neighbours_;  // By body.
    std::vector<NetworkId> lost_;
    std::vector<SentBody> carried_;
    std::vector<NetworkId> removed_;
    PacketNumber nextPacket_ = 0;
    std::size_t packets_ = 0;  // In the last tick.
};

}  // namespace fishmmo::bench
