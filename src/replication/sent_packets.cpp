#include "replication/sent_packets.hpp"

#include <algorithm>

#include "bvh/tree.hpp"

namespace fishmmo::detail {

std::uint32_t PacketPage::SentUpTo(std::int64_t tick) const {
    std::uint32_t mask = sent;
    while (mask != 0 && TickOf(std::countr_zero(mask)) > tick) TakeLatest(mask);
    return mask;
}

Error SentPackets::Open(PacketNumber packet, Tick tick, int& bit) {
    std::int64_t number = packet;
    std::int64_t time = tick;
    if (newest_) {
        number = newest_->UnwrapAfter(packet);
        time = newest_->Unwrap(tick);
        const std::int64_t most = std::max<std::int64_t>(
            Limits::MaxPacketsPerTick * (time - newest_->tick), Limits::MaxPacketsPerTick - 1);
        if (time < newest_->tick || number == newest_->number ||
            number - newest_->firstOfTick > most)
            return Error::BadPacketNumber;
    }
    if (count_ == 0 || number > Pages().back().lastNumber ||
        time - Pages().back().firstTick >= rules_.BatchTicks()) {
        if (count_ == Limits::MaxLoggedPackets / PacketPage::Size) return Error::OverLimit;
        AddPage(number, time);
    }
    PacketPage& page = Pages().back();
    bit = static_cast<int>(page.lastNumber - number);
    page.tickOffsets[static_cast<std::size_t>(bit)] =
        static_cast<std::uint16_t>(time - page.firstTick);
    return Error::None;
}

void SentPackets::AddPage(std::int64_t number, std::int64_t tick) {
    if (count_ == pages_.size()) {
        pages_.reserve(count_ + 1);
        pages_.push_back({.carried = {}, .counters = std::make_unique<PacketPage::Counters>()});
    }
    PacketPage& page = pages_[count_];
    page.carried.resize(slots_);
    nextSequence_ = static_cast<Sequence>(nextSequence_ + PacketPage::Size);
    page = {.lastNumber = number + PacketPage::Size - 1,
            .firstTick = tick,
            .carried = std::move(page.carried),
            .lastSequence = nextSequence_,
            .counters = std::move(page.counters)};
    ++count_;
}

void SentPackets::Commit(int bit) {
    PacketPage& page = Pages().back();
    page.sent |= 1U << bit;
    page.counters->deniedBy[static_cast<std::size_t>(bit)] = latestCounter_;
    if (rules_.receiptPackets == 0) page.received = page.sent;
    const std::int64_t number = page.lastNumber - bit;
    if (!newest_) newest_ = NewestPacket{number, page.TickOf(bit), number};
    newest_->Advance(number, page.TickOf(bit));
    ++sentCount_;
}

void SentPackets::Abandon() {
    if (Pages().back().sent != 0) return;
    --count_;
    nextSequence_ = static_cast<Sequence>(nextSequence_ - PacketPage::Size);
}

void SentPackets::DropOldestPage() {
    newestDropped_ = pages_.front().lastNumber - std::countr_zero(pages_.front().sent);
    PacketPage oldest = std::move(pages_.front());
    std::fill(oldest.carried.begin(), oldest.carried.end(), 0);  // While it is in the cache.
    std::shift_left(Pages().begin(), Pages().end(), 1);
    pages_[--count_] = std::move(oldest);
}

void SentPackets::FitSlots(std::size_t slots) {
    slots = BlocksFor(slots) * SlotsPerBlock;
    if (slots == slots_) return;
    for (PacketPage& page : pages_) {
        page.carried.reserve(slots);
        page.carried.resize(slots);
    }
    slots_ = slots;
}

ReceiptMasks SentPackets::MasksOf(const Receipt* receipt) const {
    if (receipt == nullptr || rules_.receiptPackets == 0) return {};
    const bool admitsAny = receipt->counter > 0 && newest_;
    return {receipt, admitsAny ? newest_->UnwrapBefore(receipt->newest) : INT64_MIN / 2,
            rules_.Coverage()};
}

bool SentPackets::Confirm(const Receipt& receipt) {
    const ReceiptMasks masks = MasksOf(&receipt);
    if (masks.receipt == nullptr || receipt.counter == 0) return true;
    if (receipt.counter > sentCount_ || !IsApplied(receipt, 0) || !AdmitsOnlySent(masks))
        return false;
    std::int64_t newestTick = 0;
    for (const PacketPage& page : Pages()) {
        if (Contradicts(masks, page)) return false;
        if (masks.Heard(page) != 0) newestTick = page.TickOf(std::countr_zero(masks.Heard(page)));
    }
    for (PacketPage& page : Pages()) Learn(masks, newestTick, page);
    latestCounter_ = std::max(latestCounter_, receipt.counter);
    return true;
}

// Whether each set bit is a sent packet, as far back as the pages can tell.
bool SentPackets::AdmitsOnlySent(const ReceiptMasks& masks) const {
    const std::int64_t known = std::min(masks.coverage, masks.newest - newestDropped_);
    int unexplained = 0;
    for (std::int64_t first = 0; first < known; first += PacketPage::Size)
        unexplained += std::popcount(AppliedFrom(*masks.receipt, first) & BitsBelow(known - first));
    for (const PacketPage& page : Pages()) unexplained -= std::popcount(masks.Applied(page));
    return unexplained == 0;
}

// A client never forgets a packet, so of two receipts the higher counter admits all that the lower
// does.
bool SentPackets::Contradicts(const ReceiptMasks& masks, const PacketPage& page) const {
    const std::uint32_t counter = masks.receipt->counter;
    const std::uint32_t applied = masks.Applied(page);
    if ((applied & page.lost) != 0) return true;
    for (std::uint32_t denies = page.received & ~applied & ~masks.Uncovered(page); denies != 0;) {
        if (page.counters->admittedBy[static_cast<std::size_t>(TakeLatest(denies))] <= counter)
            return true;
    }
    for (std::uint32_t admits = counter <= latestCounter_ ? applied : 0; admits != 0;) {
        if (page.counters->deniedBy[static_cast<std::size_t>(TakeLatest(admits))] >= counter)
            return true;
    }
    return false;
}

void SentPackets::Learn(const ReceiptMasks& masks, std::int64_t newestTick,
                        PacketPage& page) const {
    const std::uint32_t counter = masks.receipt->counter;
    const std::uint32_t applied = masks.Applied(page);
    for (std::uint32_t admits = counter < latestCounter_ ? applied : applied & ~page.received;
         admits != 0;) {
        const int bit = TakeLatest(admits);
        std::uint32_t& lowest = page.counters->admittedBy[static_cast<std::size_t>(bit)];
        lowest = (page.received >> bit & 1U) != 0 ? std::min(lowest, counter) : counter;
    }
    page.received |= applied;

    const std::uint32_t absent = page.sent & ~applied & ~masks.Uncovered(page) & ~page.lost;
    for (std::uint32_t denies = absent; denies != 0;) {
        const int bit = TakeLatest(denies);
        std::uint32_t& highest = page.counters->deniedBy[static_cast<std::size_t>(bit)];
        highest = std::max(highest, counter);
        const std::int64_t behind = masks.newest - (page.lastNumber - bit);
        if (behind > 0 && rules_.IsTooLate(behind, newestTick - page.TickOf(bit)))
            page.lost |= (1U << bit) & ~page.received;
    }
    page.denied |= absent & masks.Heard(page);
}

std::size_t SentPackets::MemoryUsage() const {
    std::size_t bytes = BytesOf(pages_);
    for (const PacketPage& page : pages_) bytes += BytesOf(page.carried) + sizeof(*page.counters);
    return bytes;
}

}  // namespace fishmmo::detail
