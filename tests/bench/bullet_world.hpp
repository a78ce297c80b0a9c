// The workload on Bullet in the present, tuned as well as we know how. It uses Bullet directly,
// and not through the adapter, so that it pays for nothing of ours.
#pragma once

#include <memory>

#include "brute_force.hpp"
#include "workload.hpp"

namespace fishmmo::bench {

class BulletWorld {
public:
    explicit BulletWorld(const Workload& workload);
    ~BulletWorld();

    void Advance(int tick);
    std::size_t Run(Kind kind, const Query& query, Answer& answer);
    /// Lag compensation as FishMMO does it: move every character back, ask, and restore them.
    std::size_t RunMovedBack(Kind kind, const Query& query, int tick, Answer& answer);

private:
    struct Parts;
    const Workload& workload_;
    std::unique_ptr<Parts> parts_;
};

}  // namespace fishmmo::bench
