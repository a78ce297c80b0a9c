// How a view reads what the server has logged.
#include <algorithm>
#include <utility>

#include "replication/log_reader.hpp"

namespace fishmmo::detail {

std::uint32_t LogStore::Reader::CountLosses(std::uint32_t slot, std::size_t pageIndex,
                                            std::uint32_t mask) const {
    std::uint32_t losses = 0;
    for (std::size_t index = pageIndex + 1; index-- > 0; mask = UINT32_MAX) {
        const std::uint32_t carried = pages[index].carried[slot] & masks.Heard(pages[index]) & mask;
        const std::uint32_t admitted = carried & masks.Admitted(pages[index]);
        for (std::uint32_t lost = carried & (admitted - 1) & ~admitted; lost != 0; ++losses)
            TakeLatest(lost);
        if (admitted != 0) return losses;
    }
    return losses + log.extras_[slot].foldedLosses;
}

FISHMMO_OUT_OF_LINE bool LogStore::Reader::IsHeldBack(std::uint32_t slot) const {
    const std::uint16_t newest = NewestDelay(Updates(*this, slot, pages.size(), 0, true));
    const std::int64_t delay = newest != Removal ? newest : 0;
    const std::int64_t tick = (claimed - delay * (WholeTick / DelayPerTick)) >> 16;
    for (std::size_t index = pages.size(); index-- > 0;) {
        if (pages[index].firstTick <= tick)
            return CountLosses(slot, index, pages[index].SentUpTo(tick)) >= rules.maxLostUpdates;
    }
    return false;
}

std::optional<MomentRange> LogStore::Range() const {
    // Each query asks this first, and has the level to search while the log arrives.
    PrefetchAll(this, sizeof *this);
    PrefetchAll(packets_.Pages().data(), packets_.Pages().size_bytes());
    if (history_.Ticks().empty()) return std::nullopt;
    return MomentRange{history_.Ticks().back(), rules_.windowTicks, true};
}

RewindReason LogStore::Judge(const PartialSelection& selection) const {
    const Reader reader(*this, selection);
    // After a silence the history may have dropped states that the log had no call to copy.
    const std::int64_t oldest =
        reader.now - TicksBetween(history_.Ticks().front(), history_.Ticks().back());
    const bool lacksPage = !packets_.Pages().empty() && packets_.Pages().front().firstTick < oldest;
    const bool lacksAnchor =
        bodies_.Count() > 0 && anchorsCheckedAt_ < reader.now - rules_.StoredTicks();
    if (lacksPage || lacksAnchor) return RewindReason::Unconfirmed;
    if (reader.masks.receipt == nullptr) return RewindReason::None;

    const auto hasUnsettled = [&](const PacketPage& page) {
        return (reader.masks.Uncovered(page) & page.Unsettled()) != 0;
    };
    if (doubtfulBodies_ > 0 || selection.receipt->counter < oldestCounter_ ||
        std::any_of(reader.pages.begin(), reader.pages.end(), hasUnsettled))
        return RewindReason::Unconfirmed;
    for (std::uint32_t slot = 0; suspectBodies_ > 0 && slot < bodies_.Size(); ++slot) {
        if (IsSuspect(slot) && reader.IsHeldBack(slot)) return RewindReason::TooMuchLoss;
    }
    return RewindReason::None;
}

std::int64_t LogStore::TimeWithoutPackets(const PartialView& view) const {
    const Reader reader(*this, view.receipt ? &*view.receipt : nullptr);
    for (const PacketPage& page : packets_.Pages()) {
        const std::uint32_t unheard = page.sent & ~reader.masks.Heard(page);
        if (unheard == 0) continue;
        const std::int64_t tick = page.TickOf(PacketPage::Size - 1 - std::countl_zero(unheard));
        return Unwrapped(view.moment, reader.now) - tick * WholeTick;
    }
    return 0;
}

std::optional<SeenBody> LogStore::See(NetworkId id, const PartialSelection& selection) const {
    return SeeId(Reader(*this, selection), id, selection);
}

PathStep LogStore::StepFrom(NetworkId id, const PartialSelection& selection, std::int64_t start,
                            std::int64_t limit) const {
    return StepOfId(Reader(*this, selection), id, selection, start, limit);
}

Knowledge LogStore::KnowledgeOf(NetworkId id, const PartialSelection& selection) const {
    return KnowledgeOfId(Reader(*this, selection), id);
}

bool LogStore::IsHandleInUse(Entity handle, const PartialSelection& /*selection*/) const {
    if (history_.Ticks().empty()) return false;
    const Records& records = *ContentsOf(history_).records;
    const std::vector<Entry>& present = records.Newest().entries;
    return std::any_of(present.begin(), present.end(), [&](const Entry& entry) {
        return HasHandle(records.InstanceOf(entry).identity, handle);
    });
}

void LogStore::AppendIds(std::vector<Target>& bodies) const { AppendIdsOf(bodies_, bodies); }

}  // namespace fishmmo::detail
