#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <forward_list>
#include <span>

namespace fishmmo {

/// xoshiro128**, seeded and drawn from as FishMMO does. The same values on every platform.
class RandomStream {
public:
    /// Any seed will do, 0 included.
    constexpr explicit RandomStream(std::uint32_t seed) {
        for (std::uint32_t& word : state_) {
            seed += 0x9E37'79B9U;
            seed = (seed ^ seed >> 15U) * 0x85EB'CA6BU;
            seed = (seed ^ seed >> 13U) * 0xC2B2'AE35U;
            seed ^= seed >> 16U;
            word = seed;
        }
    }

    /// The next 32 bits.
    constexpr std::uint32_t Next() {
        const std::uint32_t result = std::rotl(state_[1] * 5U, 7) * 9U;
        const std::uint32_t shifted = state_[1] << 9U;
        state_[2] ^= state_[0];
        state_[3] ^= state_[1];
        state_[1] ^= state_[2];
        state_[0] ^= state_[3];
        state_[2] ^= shifted;
        state_[3] = std::rotl(state_[3], 11);
        return result;
    }

    /// A number from 0 to `bound` - 1, each equally likely. A bound of 0 gives 0 and draws nothing.
    constexpr std::uint32_t Below(std::uint32_t bound) {
        if (bound == 0) return 0;
        const std::uint32_t biased = (0U - bound) % bound;
        std::uint32_t value = Next();
        while (value < biased) value = Next();
        return value % bound;
    }

private:
    std::array<std::uint32_t, 4> state_{};
};

namespace detail {

/// One stream for each salt, held by an event and borrowed by its forks.
class EventStreams {
public:
    EventStreams Borrow(std::uint32_t seed) {
        EventStreams borrower;
        borrower.owner_ = &Owner();
        borrower.borrowedSeed_ = seed;
        return borrower;
    }

    /// A fork keeps the seed that it was given, so that changing it cannot restart a shared stream.
    [[nodiscard]] std::uint32_t SeedOr(std::uint32_t own) const {
        return owner_ != nullptr ? borrowedSeed_ : own;
    }

    /// A stream starts afresh if its seed has changed, as when one event is reused for a new tick.
    RandomStream& Get(std::uint32_t salt, std::uint32_t seed) {
        Entry& entry = Owner().EntryOf(salt, seed);
        if (entry.seed != seed) entry = {salt, seed, RandomStream(seed)};
        return entry.stream;
    }

private:
    struct Entry {
        std::uint32_t salt = 0;
        std::uint32_t seed = 0;
        RandomStream stream = Unseeded;
    };

    static constexpr RandomStream Unseeded{0};

    EventStreams& Owner() { return owner_ != nullptr ? *owner_ : *this; }

    Entry& EntryOf(std::uint32_t salt, std::uint32_t seed) {
        for (Entry& entry : std::span(first_).first(used_)) {
            if (entry.salt == salt) return entry;
        }
        for (Entry& entry : further_) {
            if (entry.salt == salt) return entry;
        }
        const Entry fresh{salt, seed, RandomStream(seed)};
        if (used_ == first_.size()) return further_.emplace_front(fresh);
        first_[used_] = fresh;
        return first_[used_++];
    }

    EventStreams* owner_ = nullptr;
    std::uint32_t borrowedSeed_ = 0;
    std::array<Entry, 4> first_{};
    std::size_t used_ = 0;
    std::forward_list<Entry> further_;  // A list, so that references stay valid.
};

}  // namespace detail

}  // namespace fishmmo
