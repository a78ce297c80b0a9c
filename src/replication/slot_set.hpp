// Sets of a log's slots, 64 to a word, so that a pass over all its bodies takes few instructions.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "math/instruction_sets.hpp"

#if defined(FISHMMO_HAS_SSE2)
#include <emmintrin.h>
#elif defined(FISHMMO_HAS_NEON)
#include <arm_neon.h>
#endif

namespace fishmmo::detail {

/// A bit for each of `SlotsPerBlock` slots. A block starts at a multiple of that.
using SlotBlock = std::uint64_t;
inline constexpr std::uint32_t SlotsPerBlock = 64;

constexpr std::size_t BlocksFor(std::size_t slots) {
    return (slots + SlotsPerBlock - 1) / SlotsPerBlock;
}

/// Calls `visit(slot)` for each slot of the block that starts at `first`.
template <class Visitor>
void ForEachSlot(SlotBlock slots, std::uint32_t first, Visitor visit) {
    for (; slots != 0; slots &= slots - 1)
        visit(first + static_cast<std::uint32_t>(std::countr_zero(slots)));
}

/// Which of `SlotsPerBlock` words share a bit with `mask`.
inline SlotBlock WordsWith(const std::uint32_t* words, std::uint32_t mask) {
    SlotBlock with = 0;
#if defined(FISHMMO_HAS_SSE2)
    const auto isClear = [&](std::size_t first) {
        const __m128i four = _mm_loadu_si128(reinterpret_cast<const __m128i*>(words + first));
        return _mm_cmpeq_epi32(_mm_and_si128(four, _mm_set1_epi32(static_cast<int>(mask))),
                               _mm_setzero_si128());
    };
    for (std::size_t first = 0; first < SlotsPerBlock; first += 16) {
        const __m128i clear =
            _mm_packs_epi16(_mm_packs_epi32(isClear(first), isClear(first + 4)),
                            _mm_packs_epi32(isClear(first + 8), isClear(first + 12)));
        with |= static_cast<SlotBlock>(_mm_movemask_epi8(clear) ^ 0xFFFF) << first;
    }
#elif defined(FISHMMO_HAS_NEON)
    static constexpr std::array<std::uint32_t, 4> Bits{1, 2, 4, 8};
    for (std::size_t first = 0; first < SlotsPerBlock; first += 4) {
        const uint32x4_t shares = vtstq_u32(vld1q_u32(words + first), vdupq_n_u32(mask));
        with |= SlotBlock{vaddvq_u32(vandq_u32(shares, vld1q_u32(Bits.data())))} << first;
    }
#else
    for (std::size_t index = 0; index < SlotsPerBlock; ++index)
        with |= static_cast<SlotBlock>((words[index] & mask) != 0) << index;
#endif
    return with;
}

class SlotSet {
public:
    void Resize(std::size_t slots) { blocks_.resize(BlocksFor(slots)); }

    void Insert(std::uint32_t slot) { blocks_[slot / SlotsPerBlock] |= BitOf(slot); }
    void Erase(std::uint32_t slot) { blocks_[slot / SlotsPerBlock] &= ~BitOf(slot); }
    [[nodiscard]] SlotBlock BlockAt(std::uint32_t first) const {
        return blocks_[first / SlotsPerBlock];
    }
    /// `visit(slot)` may erase that slot.
    template <class Visitor>
    void ForEach(Visitor visit) const {
        for (std::uint32_t block = 0; block < blocks_.size(); ++block)
            ForEachSlot(blocks_[block], block * SlotsPerBlock, visit);
    }

    [[nodiscard]] std::size_t MemoryUsage() const { return blocks_.capacity() * sizeof(SlotBlock); }

private:
    static SlotBlock BitOf(std::uint32_t slot) { return SlotBlock{1} << slot % SlotsPerBlock; }

    std::vector<SlotBlock> blocks_;
};

}  // namespace fishmmo::detail
