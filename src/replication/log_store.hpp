// The contents of an `UpdateLog`. A logged update is one bit on a page of packets, and its state is
// in the history. Before the history drops a tick, the log folds that page into one confirmed
// update for each body that still needs it.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include <fishmmo/rewind/update_log.hpp>

#include "replication/delay_changes.hpp"
#include "replication/recorded_ids.hpp"
#include "replication/sent_packets.hpp"
#include "replication/update_source.hpp"

namespace fishmmo::detail {

class LogStore final : public UpdateSource {
public:
    LogStore(const HitboxHistory& history, const UpdateRules& rules)
        : history_(history), rules_(rules), packets_(rules), kept_(rules.extrapolationTicks) {}

    // In log_store.cpp.
    Status Sent(PacketNumber packet, Tick tick, std::span<const SentBody> carried,
                std::span<const NetworkId> removed);
    [[nodiscard]] std::size_t MemoryUsage() const;

    // In log_receipts.cpp.
    Status Confirm(const Receipt& receipt);
    void AppendLost(std::vector<NetworkId>& bodies) const;

    // In log_view.cpp.
    [[nodiscard]] std::int64_t TimeWithoutPackets(const PartialView& view) const;
    [[nodiscard]] std::optional<MomentRange> Range() const override;
    [[nodiscard]] RewindReason Judge(const PartialSelection& selection) const override;
    [[nodiscard]] std::optional<SeenBody> See(NetworkId id,
                                              const PartialSelection& selection) const override;
    [[nodiscard]] PathStep StepFrom(NetworkId id, const PartialSelection& selection,
                                    std::int64_t start, std::int64_t limit) const override;
    [[nodiscard]] Knowledge KnowledgeOf(NetworkId id,
                                        const PartialSelection& selection) const override;
    [[nodiscard]] bool IsHandleInUse(Entity handle,
                                     const PartialSelection& selection) const override;
    void AppendIds(std::vector<Target>& bodies) const override;

    // In log_search.cpp.
    void Search(const UpdateSearch& search) const override;

private:
    // In place of a delay, for a body whose first packet is still being checked.
    static constexpr std::uint16_t Unsent = Removal - 1;

    // A server has too many logs to keep them in the cache, so this is all that the usual update
    // reads of its body.
    struct Body {
        NetworkId id = NetworkId::None;
        std::uint16_t delay = Unsent;  // Of the newest update.
        bool isOnPages : 1 = false;    // Some page has an update of it.
        bool isLost : 1 = false;
        bool hasCopy : 1 = false;  // See `Extras` for these two.
        bool hasAnchor : 1 = false;
        bool hasDelayChange : 1 = false;
        // The page of its newest change, as `lastSequence` over the size of a page.
        std::uint16_t delayChangePage : 11 = 0;

        void NoteDelayChange(const PacketPage& page) {
            hasDelayChange = true;
            delayChangePage = (page.lastSequence / PacketPage::Size) & 0x7FF;
        }
        [[nodiscard]] bool HasConfirmed() const { return hasCopy || hasAnchor; }
        // Whether an update on that page may have another delay than `delay`.
        [[nodiscard]] bool MayChangeDelayFrom(const PacketPage& page) const {
            return hasDelayChange && static_cast<std::int16_t>(delayChangePage * PacketPage::Size -
                                                               page.lastSequence) >= 0;
        }
        // Whether one more update changes nothing but the page.
        [[nodiscard]] bool IsRoutine(const SentBody& update) const {
            return id == update.networkId && delay == update.delay && isOnPages && !isLost &&
                   !HasConfirmed();
        }
        [[nodiscard]] std::uint64_t Key() const { return KeyOf(id); }
        [[nodiscard]] bool IsFree() const { return id == NetworkId::None; }
    };
    // The rest of a body.
    struct Extras {
        // The confirmed update is a copy in `kept_`, or else for a body that has not changed since,
        // an anchor: a later tick at which the history has the very same state.
        std::int64_t anchorSentTick = 0;
        Tick anchor = 0;
        std::uint32_t anchorIndex = 0;  // Where it is likely to be in that record.
        std::uint32_t keptLeaf = 0;
        DelayChanges::Number delayChange = 0;  // The newest, if it `hasDelayChange`.
        std::uint16_t anchorDelay = 0;
        Sequence suspectUntil = 0;
        std::uint8_t foldedLosses = 0;  // Updates lost in a row just before the pages.
        std::uint8_t doubts = 0;        // How many more sure updates would make its state sure.
        bool isSuspect = false;  // A receipt denied `maxLostUpdates` of its updates in a row.
    };
    struct MarkedBody {
        std::uint32_t slot;
        std::uint16_t delay;
    };
    struct Reader;
    class Candidates;

    [[nodiscard]] const DelayChanges::Change* NewestDelayChange(std::uint32_t slot) const {
        return bodies_[slot].hasDelayChange ? delayChanges_.Find(extras_[slot].delayChange)
                                            : nullptr;
    }
    [[nodiscard]] bool IsSuspect(std::uint32_t slot) const {
        return suspectBodies_ > 0 && extras_[slot].isSuspect;
    }

    // In log_store.cpp.
    std::uint32_t AddBody(NetworkId id);
    Status MarkAll(std::span<const SentBody> carried, std::span<const NetworkId> removed,
                   const Record& record, const RecordedIds& ids, std::uint32_t mask);
    std::uint64_t MarkRoutine(std::span<const SentBody> batch, const RecordedIds& ids,
                              std::uint32_t mask);
    Error Mark(const SentBody& update, std::uint32_t mask);
    void Unmark(std::uint32_t mask);
    void NoteUpdate(const MarkedBody& update, int bit);

    // In log_receipts.cpp.
    void MarkLost(std::uint32_t slot);
    void ForgetResent();
    void HandleDenials(const Reader& reader, std::size_t pageIndex, std::uint32_t packets,
                       std::uint32_t slot);

    // In log_folding.cpp.
    void FoldOldUpdates(std::int64_t now);
    void FoldOldestPage(std::int64_t horizon);
    void PassPackets(std::int64_t horizon);
    [[nodiscard]] SlotBlock NotSuperseded(SlotBlock slots, std::uint32_t first) const;
    [[nodiscard]] bool IsSentAgain(std::uint32_t slot, std::size_t firstPage) const;
    [[nodiscard]] std::uint32_t NewestUpdateOn(std::size_t pageIndex, std::uint32_t slot) const;
    [[nodiscard]] bool IsSuperseded(std::uint32_t slot) const;
    void FoldBody(const Reader& reader, std::uint32_t slot);
    void FoldArrived(const Reader& reader, std::uint32_t slot);
    void Settle(std::uint32_t slot);
    void KeepConfirmed(const Reader& reader, std::uint32_t slot, std::uint32_t arrived);
    void ForgetDroppedChanges();
    void MoveAnchors(const Reader& reader);
    bool MoveAnchor(const Reader& reader, const Record& present, std::uint32_t slot);
    void WidenKept(const Reader& reader, std::uint32_t slot, std::int64_t tick);
    void DropConfirmed(std::uint32_t slot);
    void SetDoubts(std::uint32_t slot, int doubts);

    const HitboxHistory& history_;
    UpdateRules rules_;
    SentPackets packets_;
    SlotTable<Body> bodies_;
    std::vector<Extras> extras_;  // By slot.
    KeptUpdates kept_;
    DelayChanges delayChanges_;
    SlotSet irregular_;  // Folding must look at these, even if their updates are superseded.
    SlotSet anchored_;
    std::size_t doubtfulBodies_ = 0;
    std::size_t suspectBodies_ = 0;
    std::uint32_t oldestCounter_ = 0;  // A receipt before this may need an update that is gone.
    std::int64_t anchorsCheckedAt_ = 0;
    std::vector<std::uint32_t> lost_;  // The slots with `isLost`, and some that had it.
    std::vector<MarkedBody> marked_;   // Of the packet being logged, unless routine.
};

}  // namespace fishmmo::detail
