#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <fishmmo/core/identity.hpp>

namespace fishmmo::detail {

/// Nearly all the ids of one record. Every connection checks each of its updates against the
/// record, and here that is one read. Of ids with the same low bits, it keeps only the last.
class RecordedIds {
public:
    /// Empties it, with room for so many.
    void Reset(std::size_t ids) { cells_.assign(std::bit_ceil(CellsPerId * ids), NetworkId::None); }
    void Insert(NetworkId id) { cells_[CellOf(id)] = id; }
    /// Not for `NetworkId::None`.
    [[nodiscard]] bool SurelyHas(NetworkId id) const { return cells_[CellOf(id)] == id; }

    [[nodiscard]] std::size_t MemoryUsage() const { return cells_.capacity() * sizeof(NetworkId); }

private:
    // At most one random id in 16 is then lost.
    static constexpr std::size_t CellsPerId = 8;

    [[nodiscard]] std::size_t CellOf(NetworkId id) const {
        return static_cast<std::uint32_t>(id) & (cells_.size() - 1);
    }

    std::vector<NetworkId> cells_{NetworkId::None};
};

}  // namespace fishmmo::detail
