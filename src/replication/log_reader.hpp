#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <utility>

#include "history/records.hpp"
#include "replication/log_store.hpp"

namespace fishmmo::detail {

FISHMMO_OUT_OF_LINE inline const Record* SearchForRecord(const HistoryContents& history,
                                                         Tick tick) {
    const std::span<const Tick> ticks = history.ticks;
    if (tick - ticks.front() > ticks.back() - ticks.front()) return nullptr;
    const std::uint32_t index = IndexAtOrBefore(ticks, tick);
    return ticks[index] == tick ? &(*history.records)[index] : nullptr;
}

/// Null if the tick is not recorded. It needs no search unless the history has skipped a later one.
inline const Record* RecordAt(const HistoryContents& history, Tick tick) {
    const std::span<const Tick> ticks = history.ticks;
    if (ticks.empty()) return nullptr;
    const std::size_t index = ticks.size() - 1 - (ticks.back() - tick);
    return index < ticks.size() && ticks[index] == tick ? &(*history.records)[index]
                                                        : SearchForRecord(history, tick);
}

/// Reads a log under one receipt, and finds its updates' states in the history.
struct LogStore::Reader {
    /// One body's updates, newest first: those on the pages, and then the confirmed ones.
    class Updates {
    public:
        /// Starts with the packets `mask` of the page at `pageIndex`, or with none if that is one
        /// past the last.
        Updates(const Reader& reader, std::uint32_t slot, std::size_t pageIndex, std::uint32_t mask,
                bool believesLosses)
            : reader_(reader),
              body_(reader.log.bodies_[slot]),
              pageIndex_(pageIndex),
              slot_(slot),
              mask_(mask),
              delay_(body_.delay),
              believesLosses_(believesLosses) {}

        bool Next(Update& update) {
            while (mask_ == 0 && pageIndex_ > 0) {
                const PacketPage& page = reader_.pages[--pageIndex_];
                mask_ = page.carried[slot_] & (believesLosses_ ? reader_.AdmittedOn(pageIndex_)
                                                               : reader_.masks.Heard(page));
            }
            if (mask_ == 0) return NextConfirmed(update);
            const PacketPage& page = reader_.pages[pageIndex_];
            const int bit = TakeLatest(mask_);
            if (body_.MayChangeDelayFrom(page)) UndoChangesAfter(page.SequenceOf(bit));
            update = {page.TickOf(bit), static_cast<Tick>(page.TickOf(bit)), delay_};
            return true;
        }

    private:
        void UndoChangesAfter(Sequence packet) {
            if (!std::exchange(hasReachedChanges_, true))
                change_ = reader_.log.NewestDelayChange(slot_);
            for (; change_ != nullptr && change_->IsAfter(packet);
                 change_ = reader_.log.delayChanges_.OlderThan(*change_))
                delay_ = change_->delayBefore;
        }

        bool NextConfirmed(Update& update) {
            const KeptUpdates& kept = reader_.log.kept_;
            if (!std::exchange(isPastPages_, true)) {
                const Extras& extras = reader_.log.extras_[slot_];
                if (body_.hasCopy) kept_ = kept.NewestOf(extras.keptLeaf);
                if (body_.hasAnchor) {
                    update = {extras.anchorSentTick, extras.anchor, extras.anchorDelay};
                    return true;
                }
            }
            if (kept_ == NoLeaf) return false;
            update = {kept.LabelOf(kept_).tick, kept_, kept.LabelOf(kept_).delay, true};
            kept_ = kept.OlderThan(kept_);
            return true;
        }

        const Reader& reader_;
        const Body& body_;
        const DelayChanges::Change* change_ = nullptr;
        std::size_t pageIndex_;
        std::uint32_t slot_;
        std::uint32_t mask_;
        std::uint32_t kept_ = NoLeaf;
        std::uint16_t delay_;
        bool believesLosses_;
        bool hasReachedChanges_ = false;
        bool isPastPages_ = false;
    };

    struct RecentPage {
        const PacketPage* page;
        const std::uint32_t* carried;
        std::uint32_t admitted;
    };

    Reader(const LogStore& source, const Receipt* receipt)
        : log(source),
          rules(source.rules_),
          history(ContentsOf(source.history_)),
          masks(source.packets_.MasksOf(receipt)),
          pages(source.packets_.Pages()) {
        if (!history.ticks.empty())
            now = source.packets_.Newest().value_or(NewestPacket{}).Unwrap(history.ticks.back());
        while (!pages.empty() && masks.Heard(pages.back()) == 0)
            pages = pages.first(pages.size() - 1);
        for (std::size_t back = 0; back < RecentPages().size(); ++back) {
            const PacketPage& page = pages[pages.size() - 1 - back];
            recentPages[back] = {&page, page.carried.data(), masks.Admitted(page)};
        }
    }

    Reader(const LogStore& source, const PartialSelection& selection)
        : Reader(source, selection.receipt) {
        claimed = Unwrapped(selection.claimed, now);
    }

    [[nodiscard]] std::uint32_t SlotOf(NetworkId id) const { return log.bodies_.Find(KeyOf(id)); }

    /// As `SlotTable::GuessSlot`. It also starts to load the body's recent updates.
    [[nodiscard]] FISHMMO_ALWAYS_INLINE std::uint32_t GuessSlot(NetworkId id) const {
        const std::uint32_t slot = log.bodies_.GuessSlot(KeyOf(id));
        for (const RecentPage& recent : RecentPages()) Prefetch(AddressOf(recent.carried, slot));
        return slot;
    }

    [[nodiscard]] std::uint32_t AdmittedOn(std::size_t pageIndex) const {
        const std::size_t back = pages.size() - 1 - pageIndex;
        return back < recentPages.size() ? recentPages[back].admitted
                                         : masks.Admitted(pages[pageIndex]);
    }

    [[nodiscard]] Updates UpdatesOf(std::uint32_t slot) const {
        return {*this, slot, log.bodies_[slot].isOnPages ? pages.size() : 0, 0,
                !log.IsSuspect(slot) || !IsHeldBack(slot)};
    }

    /// Whether the receipt denies the last `maxLostUpdates` updates of the body, up to where the
    /// claim shows it.
    [[nodiscard]] bool IsHeldBack(std::uint32_t slot) const;

    /// How many updates of the body in a row the receipt denies, from the packets `mask` of that
    /// page backwards.
    [[nodiscard]] std::uint32_t CountLosses(std::uint32_t slot, std::size_t pageIndex,
                                            std::uint32_t mask) const;

    /// Nothing if the history has dropped it.
    [[nodiscard]] std::optional<StoredState> StateAt(std::uint32_t slot, Tick tick) const {
        const Record* record = RecordAt(history, tick);
        const std::uint32_t index =
            record != nullptr ? record->IndexOf(log.bodies_[slot].id, likelyIndex) : NoLeaf;
        if (index == NoLeaf) return std::nullopt;
        likelyIndex = index;
        return StateIn(*record, index);
    }

    [[nodiscard]] StoredState StateIn(const Record& record, std::uint32_t index) const {
        const BodyInstance& instance = history.records->InstanceOf(record.entries[index]);
        return {record.BodyPoseAt(index), &instance.identity, &instance.epoch,
                record.entries[index].flags};
    }

    [[nodiscard]] std::optional<StoredState> StateOf(std::uint32_t slot,
                                                     const Update& update) const {
        return update.isCopy ? log.kept_.StateOf(update.state) : StateAt(slot, update.state);
    }

    /// Nearly every update that a view shows is on one of these. The newest is first.
    [[nodiscard]] std::span<const RecentPage> RecentPages() const {
        return std::span(recentPages).first(std::min(recentPages.size(), pages.size()));
    }

    const LogStore& log;
    const UpdateRules& rules;
    HistoryContents history;
    ReceiptMasks masks;
    std::span<const PacketPage> pages;  // Up to the receipt's newest packet.
    std::array<RecentPage, 4> recentPages{};
    std::int64_t now = 0;      // The newest recorded tick.
    std::int64_t claimed = 0;  // The moment that the client drew, if there is a view.
    mutable std::uint32_t likelyIndex = NoLeaf;  // Where in a record to look for a body first.
};

}  // namespace fishmmo::detail
