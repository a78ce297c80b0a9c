#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <span>
#include <vector>

#include "world.hpp"

namespace arena {

/// The server's answer to one cast. It lives only for the call that it is passed to.
struct Ruling {
    std::size_t client = 0;
    const CastMessage& cast;
    const RewoundScene& view;  ///< It has no caster if the cast's tick has left the window.
    std::span<const Hit> victims;
};

class Server {
public:
    /// A game deals its damage here.
    using RulingHandler = std::function<void(const Ruling&)>;

    /// The connections must outlive the server.
    Server(World world, std::span<Connection> connections, std::uint64_t seed,
           RulingHandler onRuling);

    /// Records the tick and sends it to every client.
    void Publish(Time now, Tick tick, const std::vector<WireBody>& bodies);
    /// Rules on every cast that has arrived.
    void ResolveCasts(Time now);

private:
    /// The body that a client controlled on each tick of the window, oldest first.
    using Control = std::deque<NetworkId>;

    NetworkId Possess(Control& control, std::span<const WireBody> bodies);
    [[nodiscard]] std::optional<BodyState> CasterAt(const Control& control, Tick tick) const;

    World world_;
    std::span<Connection> connections_;
    std::vector<Control> controls_;
    Dice dice_;
    RulingHandler onRuling_;
    Selection victims_;
};

}  // namespace arena
