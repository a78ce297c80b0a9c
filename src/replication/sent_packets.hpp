// The packets that one connection has been sent, and what its receipts have said of them.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <fishmmo/detail/rewind/update_rules.hpp>

#include "replication/packet_check.hpp"
#include "replication/receipt_bits.hpp"
#include "replication/slot_set.hpp"

namespace fishmmo::detail {

/// Counts a connection's packets by page and bit, and wraps. Only near ones are ever compared.
using Sequence = std::uint16_t;

/// Up to 32 packets from a few ticks. Each mask has a bit for each, and as in a receipt, a lower
/// bit is a later packet. So one AND tells which updates of a body a receipt admits.
struct PacketPage {
    static constexpr int Size = 32;

    /// For each packet, the counters of two receipts. No view reads them, so they are kept apart.
    struct Counters {
        std::array<std::uint32_t, Size> admittedBy;  ///< The lowest that admitted it.
        std::array<std::uint32_t, Size> deniedBy;    ///< The highest that did not.
    };

    std::int64_t lastNumber = 0;  ///< The number that bit 0 stands for.
    std::int64_t firstTick = 0;
    /// For each body's slot, the packets with an update of it. It has whole blocks of slots.
    std::vector<std::uint32_t> carried;
    std::uint32_t sent = 0;
    std::uint32_t received = 0;  ///< Some receipt admitted it.
    std::uint32_t denied = 0;    ///< Some receipt admitted a later one first.
    std::uint32_t lost = 0;      ///< It was still denied when the client would have refused it.
    std::uint32_t handled = 0;   ///< The denials that the log has acted on.
    std::uint32_t passed = 0;    ///< Received, and older than any view, when it last folded.
    Sequence lastSequence = 0;
    std::array<std::uint16_t, Size> tickOffsets{};
    std::unique_ptr<Counters> counters;

    [[nodiscard]] std::int64_t TickOf(int bit) const {
        return firstTick + tickOffsets[static_cast<std::size_t>(bit)];
    }
    [[nodiscard]] Sequence SequenceOf(int bit) const {
        return static_cast<Sequence>(lastSequence - bit);
    }
    /// The mask of that packet; 0 if it is on another page.
    [[nodiscard]] std::uint32_t MaskOf(Sequence sequence) const {
        const auto bit = static_cast<Sequence>(lastSequence - sequence);
        return bit < Size ? 1U << bit : 0;
    }
    /// The slots, of the block that starts at `first`, with an update in one of those packets.
    [[nodiscard]] SlotBlock SlotsIn(std::uint32_t packets, std::uint32_t first) const {
        return WordsWith(&carried[first], packets);
    }
    [[nodiscard]] std::uint32_t SentUpTo(std::int64_t tick) const;
    /// The packets whose fate is not settled, and the best guess at which have arrived.
    [[nodiscard]] std::uint32_t Unsettled() const { return sent & ~received & ~lost; }
    [[nodiscard]] std::uint32_t Arrived() const { return sent & (received | ~denied); }
};

/// Removes the latest packet from a mask that is not empty, and returns its bit.
inline int TakeLatest(std::uint32_t& mask) {
    const int bit = std::countr_zero(mask);
    mask &= mask - 1;
    return bit;
}

/// A receipt, as masks for any page.
struct ReceiptMasks {
    const Receipt* receipt = nullptr;  ///< Null admits every packet.
    std::int64_t newest = INT64_MAX / 2;
    std::int64_t coverage = 0;

    /// The packets up to its newest, and those of them that are too old for it to cover.
    [[nodiscard]] std::uint32_t Heard(const PacketPage& page) const {
        return page.sent & ~BitsBelow(page.lastNumber - newest);
    }
    [[nodiscard]] std::uint32_t Uncovered(const PacketPage& page) const {
        return page.sent & ~BitsBelow(page.lastNumber - newest + coverage);
    }
    /// The sent packets whose bits it has set.
    [[nodiscard]] std::uint32_t Applied(const PacketPage& page) const {
        return AppliedFrom(*receipt, newest - page.lastNumber) & Heard(page) & ~Uncovered(page);
    }
    [[nodiscard]] std::uint32_t Admitted(const PacketPage& page) const {
        return receipt == nullptr ? page.sent : Applied(page) | (Uncovered(page) & page.Arrived());
    }
};

class SentPackets {
public:
    explicit SentPackets(const UpdateRules& rules) : rules_(rules) {}

    /// Oldest first.
    [[nodiscard]] std::span<PacketPage> Pages() { return {pages_.data(), count_}; }
    [[nodiscard]] std::span<const PacketPage> Pages() const { return {pages_.data(), count_}; }
    [[nodiscard]] const std::optional<NewestPacket>& Newest() const { return newest_; }

    /// Gives a packet its bit on the last page, which may be new. Follow with `Commit` or
    /// `Abandon`.
    Error Open(PacketNumber packet, Tick tick, int& bit);
    void Commit(int bit);
    void Abandon();
    void DropOldestPage();
    /// Makes each page's `carried` at least this long.
    void FitSlots(std::size_t slots);

    [[nodiscard]] ReceiptMasks MasksOf(const Receipt* receipt) const;
    /// False, and no change, if the receipt cannot be true.
    bool Confirm(const Receipt& receipt);

    [[nodiscard]] std::size_t MemoryUsage() const;

private:
    void AddPage(std::int64_t number, std::int64_t tick);
    [[nodiscard]] bool AdmitsOnlySent(const ReceiptMasks& masks) const;
    [[nodiscard]] bool Contradicts(const ReceiptMasks& masks, const PacketPage& page) const;
    void Learn(const ReceiptMasks& masks, std::int64_t newestTick, PacketPage& page) const;

    UpdateRules rules_;
    std::vector<PacketPage> pages_;  // Those beyond `count_` are kept for their memory.
    std::size_t count_ = 0;
    std::size_t slots_ = 0;
    std::optional<NewestPacket> newest_;
    std::int64_t sentCount_ = 0;
    std::int64_t newestDropped_ = INT64_MIN / 2;  // The last number that has left the pages.
    std::uint32_t latestCounter_ = 0;
    Sequence nextSequence_ = 0;
};

}  // namespace fishmmo::detail
