// One direction of a simulated connection. Nothing but bytes passes between peers.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "dice.hpp"

namespace arena {

using Bytes = std::vector<std::uint8_t>;

/// Simulated time, in 65536ths of a tick: the unit of `RewindTarget::fraction`.
using Time = std::int64_t;
inline constexpr Time OneTick = 65536;

struct LinkQuality {
    Time delay = 0;
    Time jitter = 0;  ///< Each packet is up to this much earlier or later, so they can overtake.
    double loss = 0;  ///< 0 to 1.
};

struct Packet {
    Time arrival = 0;
    Bytes bytes;
};

class Link {
public:
    Link(const LinkQuality& quality, std::uint64_t seed) : quality_(quality), dice_(seed) {}

    void Send(Time now, Bytes bytes) {
        if (dice_.Between(0, 1) < quality_.loss) return;
        const auto jitter =
            static_cast<Time>(dice_.Between(-1, 1) * static_cast<double>(quality_.jitter));
        inFlight_.emplace(now + std::max(quality_.delay + jitter, Time{0}), std::move(bytes));
    }

    /// The next packet that has arrived by `now`.
    std::optional<Packet> Receive(Time now) {
        if (inFlight_.empty() || inFlight_.begin()->first > now) return std::nullopt;
        auto first = inFlight_.extract(inFlight_.begin());
        return Packet{first.key(), std::move(first.mapped())};
    }

private:
    LinkQuality quality_;
    Dice dice_;
    std::multimap<Time, Bytes> inFlight_;
};

struct Connection {
    Link toClient;
    Link toServer;
};

}  // namespace arena
