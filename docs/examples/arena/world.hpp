// What the server and each client keep for themselves: a level and a history.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "wire.hpp"

namespace arena {

inline constexpr int WallLayer = 1;

/// Upright, and turned to the yaw of an aim code.
glm::quat Facing(std::uint32_t aim);

class World {
public:
    /// `seed` chooses this peer's handles, and with them the order in which it inserts things.
    World(std::span<const Box> walls, const HistorySettings& settings, std::uint64_t seed);

    /// Records one tick from the values that cross the wire, on the server as on a client.
    Status Record(Tick tick, std::span<const WireBody> bodies);

    [[nodiscard]] const ReferenceScene& Level() const { return level_; }
    [[nodiscard]] const HitboxHistory& History() const { return history_; }

private:
    [[nodiscard]] Entity HandleFor(std::uint64_t key) const;

    std::uint64_t seed_;
    Rig person_;
    ReferenceScene level_;
    HitboxHistory history_;
    std::vector<BodyState> states_;
};

/// Throws `std::runtime_error` for a status that only a bug or a broken limit explains.
void Require(const Status& status);

}  // namespace arena
