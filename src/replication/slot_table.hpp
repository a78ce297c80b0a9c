#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

#include <fishmmo/core/identity.hpp>

#include "bvh/tree.hpp"
#include "math/prefetch.hpp"

namespace fishmmo::detail {

/// Makes room for one more element. It grows by an eighth, since each connection pays for the
/// slack.
template <class Element>
void ReserveOneMore(std::vector<Element>& elements) {
    if (elements.size() == elements.capacity())
        elements.reserve(elements.size() + elements.size() / 8 + 8);
}

/// Elements that keep their index, or slot, for life, and are found by `element.Key()`. A free slot
/// holds a default element, whose `IsFree()` is true.
template <class Element>
class SlotTable {
public:
    /// Free slots included.
    [[nodiscard]] std::uint32_t Size() const {
        return static_cast<std::uint32_t>(elements_.size());
    }
    [[nodiscard]] std::size_t Count() const { return elements_.size() - free_.size(); }
    /// No slot reaches this until the table next allocates.
    [[nodiscard]] std::size_t Capacity() const { return elements_.capacity(); }
    [[nodiscard]] const Element* Data() const { return elements_.data(); }
    Element& operator[](std::uint32_t slot) { return elements_[slot]; }
    const Element& operator[](std::uint32_t slot) const { return elements_[slot]; }

    /// `NoLeaf` if there is none.
    [[nodiscard]] std::uint32_t Find(std::uint64_t key) const {
        return cells_.empty() ? NoLeaf : cells_[CellOf(key)];
    }

    /// The slot of nearly every key that is here, without reading any element. For another key it
    /// is some other slot or `NoLeaf`. It starts to load that element, so that when it is called
    /// for many keys in a row, their cache misses overlap.
    [[nodiscard]] FISHMMO_ALWAYS_INLINE std::uint32_t GuessSlot(std::uint64_t key) const {
        const std::uint32_t slot = cells_.empty() ? NoLeaf : cells_[FirstCellOf(key)];
        Prefetch(elements_, slot);
        return slot;
    }
    FISHMMO_ALWAYS_INLINE void PrefetchCell(std::uint64_t key) const {
        Prefetch(cells_, FirstCellOf(key));
    }
    [[nodiscard]] std::uint32_t Find(std::uint64_t key, std::uint32_t guess) const {
        return guess != NoLeaf && elements_[guess].Key() == key ? guess : Find(key);
    }

    /// Makes room for one `Add`, which then allocates nothing.
    void Reserve() {
        if (free_.empty()) ReserveOneMore(elements_);
        free_.reserve(elements_.capacity());
        if (cells_.size() >= 2 * elements_.capacity()) return;
        cells_ = std::vector<std::uint32_t>(2 * elements_.capacity() + 1, NoLeaf);
        cellWidth_ = UINT64_MAX / cells_.size() + 1;
        probeStep_ = CellAt(GoldenRatio);
        while (std::gcd(probeStep_, cells_.size()) != 1) ++probeStep_;
        for (std::uint32_t slot = 0; slot < Size(); ++slot) {
            if (!elements_[slot].IsFree()) Enter(slot);
        }
    }

    /// Its key must be new. Returns its slot.
    std::uint32_t Add(const Element& element) {
        FISHMMO_ASSERT(!element.IsFree() && Find(element.Key()) == NoLeaf);
        Reserve();
        std::uint32_t slot = Size();
        if (free_.empty()) {
            elements_.push_back(element);
        } else {
            slot = free_.back();
            free_.pop_back();
            elements_[slot] = element;
        }
        Enter(slot);
        return slot;
    }

    void Remove(std::uint32_t slot) {
        std::size_t cell = CellOf(elements_[slot].Key());
        cells_[cell] = NoLeaf;
        // A search stops at an empty cell, so the rest of this run is entered again.
        for (cell = After(cell); cells_[cell] != NoLeaf; cell = After(cell)) {
            Enter(std::exchange(cells_[cell], NoLeaf));
        }
        elements_[slot] = {};
        free_.push_back(slot);
    }

    [[nodiscard]] std::size_t MemoryUsage() const {
        return BytesOf(elements_) + BytesOf(cells_) + BytesOf(free_);
    }

private:
    [[nodiscard]] std::size_t After(std::size_t cell) const {
        FISHMMO_COUNT(cellsProbed);
        cell += probeStep_;
        return cell >= cells_.size() ? cell - cells_.size() : cell;
    }

    [[nodiscard]] std::size_t CellAt(std::uint64_t hash) const {
        return static_cast<std::size_t>((hash >> 32U) * cells_.size() >> 32U);
    }

    // A key has two homes. The first is about its remainder by the number of cells, so consecutive
    // keys never collide and share cache lines. The second is well mixed, so that no stride of keys
    // piles up, and the search runs on from it.
    [[nodiscard]] std::size_t FirstCellOf(std::uint64_t key) const {
        return CellAt(key * cellWidth_ + cellWidth_ / 2);
    }

    // The cell that holds this key, or else an empty one.
    [[nodiscard]] std::size_t CellOf(std::uint64_t key) const {
        std::size_t cell = FirstCellOf(key);
        if (cells_[cell] != NoLeaf && elements_[cells_[cell]].Key() == key) return cell;
        const std::uint64_t hash = key * GoldenRatio;
        cell = CellAt((hash ^ hash >> 32U) * GoldenRatio);
        while (cells_[cell] != NoLeaf && elements_[cells_[cell]].Key() != key) cell = After(cell);
        return cell;
    }

    void Enter(std::uint32_t slot) {
        const std::uint64_t key = elements_[slot].Key();
        cells_[cells_[FirstCellOf(key)] == NoLeaf ? FirstCellOf(key) : CellOf(key)] = slot;
    }

    static constexpr std::uint64_t GoldenRatio = 0x9E37'79B9'7F4A'7C15U;

    std::vector<Element> elements_;
    std::vector<std::uint32_t> cells_;  // An open-addressed hash table of slots, at most half full.
    std::uint64_t cellWidth_ = 0;       // The share of all hashes that one cell takes.
    std::size_t probeStep_ = 0;  // It leaps out of a run of consecutive keys, and meets every cell.
    std::vector<std::uint32_t> free_;
};

constexpr std::uint64_t KeyOf(NetworkId id, std::uint32_t epoch = 0) {
    return std::uint64_t{epoch} << 32U | static_cast<std::uint32_t>(id);
}

}  // namespace fishmmo::detail
