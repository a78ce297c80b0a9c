#pragma once

#include <optional>
#include <span>
#include <vector>

#include "world.hpp"

namespace arena {

/// A cast that was sent, and whom the client expects it to hit.
struct Prediction {
    CastMessage cast;
    std::span<const Hit> victims;  ///< Valid until the client's next frame.
};

/// Draws the others two ticks behind its newest snapshot, and casts once for each new one.
class Client {
public:
    /// The connection must outlive the client.
    Client(World world, Connection& connection, std::uint64_t seed);

    std::optional<Prediction> Frame(Time now);

private:
    bool ReceiveSnapshots(Time now);
    [[nodiscard]] std::optional<RewindTarget> ViewToDraw(Time now) const;
    std::optional<Prediction> Shoot(Time now, const RewindTarget& drawn);
    glm::vec3 ChooseAim(const RewindTarget& drawn, const BodyState& self);

    World world_;
    Connection* connection_;
    Dice dice_;
    NetworkId body_ = NetworkId::None;
    Time newestArrival_ = 0;
    std::vector<Target> onScreen_;
    Selection victims_;
};

}  // namespace arena
