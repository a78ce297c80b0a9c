// The twenty cells: each kind of query in each scene, rewound on the library and live on Bullet.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "workload.hpp"

namespace fishmmo::bench {

struct Cell {
    double nanoseconds = 0;
    double bulletNanoseconds = 0;
    /// The faster of PhysX 5.6.1 and Jolt 5.5.1, with no rewind, over Bullet 3.24. A given figure.
    double parity = 0;

    [[nodiscard]] double ShareOfParity() const { return nanoseconds / bulletNanoseconds / parity; }
};

struct SceneResult {
    Scene scene{};
    std::array<Cell, Kinds.size()> cells{};
    double bulletAgreement = 0;       ///< The share of Bullet's lists that equal brute force's.
    double movedBackNanoseconds = 0;  ///< A hitscan on Bullet, with move and restore.
    double recordNanoseconds = 0;     ///< For each character, in the mean tick.
    double worstRecordNanoseconds = 0;
    double bytesPerCharacter = 0;
};

/// Nothing if the library disagrees with brute force.
std::optional<std::vector<SceneResult>> MeasureCells();

}  // namespace fishmmo::bench
