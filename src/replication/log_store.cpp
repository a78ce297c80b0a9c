// How the server logs a packet.
#include <algorithm>
#include <array>
#include <bit>

#include "replication/log_reader.hpp"
#include "replication/window_tree.hpp"

namespace fishmmo::detail {
namespace {

// A server has too many logs to keep them in the cache, so this many updates are fetched together.
constexpr std::size_t BatchSize = 64;

}  // namespace

Status LogStore::Sent(PacketNumber packet, Tick tick, std::span<const SentBody> carried,
                      std::span<const NetworkId> removed) {
    if (const Status size = CheckSize(carried.size(), removed.size()); !size) return size;
    const HistoryContents history = ContentsOf(history_);
    const Record* record = RecordAt(history, tick);
    if (record == nullptr) return {Error::NotRecorded};
    marked_.clear();
    marked_.reserve(carried.size() + removed.size());

    int bit = 0;
    if (const Error refusal = packets_.Open(packet, tick, bit); refusal != Error::None)
        return {refusal};
    const RecordedIds& ids = history.windowTree->IdsAt(tick);
    if (const Status status = MarkAll(carried, removed, *record, ids, 1U << bit); !status) {
        Unmark(1U << bit);
        packets_.Abandon();
        return status;
    }
    packets_.Commit(bit);
    for (const MarkedBody& update : marked_) NoteUpdate(update, bit);
    FoldOldUpdates(packets_.Newest()->Unwrap(history.ticks.back()));
    return {};
}

// Sets the packet's bit for each of its bodies, until one is at fault.
Status LogStore::MarkAll(std::span<const SentBody> carried, std::span<const NetworkId> removed,
                         const Record& record, const RecordedIds& ids, std::uint32_t mask) {
    while (!carried.empty()) {
        const std::span<const SentBody> batch = carried.first(std::min(carried.size(), BatchSize));
        carried = carried.subspan(batch.size());
        for (std::uint64_t rest = MarkRoutine(batch, ids, mask); rest != 0; rest &= rest - 1) {
            const SentBody& update = batch[static_cast<std::size_t>(std::countr_zero(rest))];
            const NetworkId id = update.networkId;
            if (update.delay > rules_.MaxDelay()) return {Error::BadDelay, id};
            if (const Error error = Mark(update, mask); error != Error::None) return {error, id};
            if (!ids.SurelyHas(id) && record.IndexOf(id) == NoLeaf) return {Error::NotRecorded, id};
        }
    }
    for (const NetworkId id : removed) {
        if (const Error error = Mark({id, Removal}, mask); error != Error::None) return {error, id};
    }
    return {};
}

// Nearly all of a server's updates end here. Returns a bit for each of the others.
FISHMMO_OUT_OF_LINE FISHMMO_FLATTEN std::uint64_t LogStore::MarkRoutine(
    std::span<const SentBody> batch, const RecordedIds& ids, std::uint32_t mask) {
    std::vector<std::uint32_t>& packetsOf = packets_.Pages().back().carried;
    std::array<std::uint32_t, BatchSize> slots;
    for (std::size_t index = 0; index < batch.size(); ++index) {
        slots[index] = bodies_.GuessSlot(KeyOf(batch[index].networkId));
        Prefetch(packetsOf, slots[index]);
    }
    std::uint64_t others = 0;
    for (std::size_t index = 0; index < batch.size(); ++index) {
        const SentBody& update = batch[index];
        const std::uint32_t slot = slots[index];
        if (slot != NoLeaf && bodies_[slot].IsRoutine(update) && update.delay != Removal &&
            ids.SurelyHas(update.networkId) && (packetsOf[slot] & mask) == 0) [[likely]] {
            packetsOf[slot] |= mask;
        } else {
            others |= std::uint64_t{1} << index;
            Prefetch(extras_, slot);
        }
    }
    return others;
}

Error LogStore::Mark(const SentBody& update, std::uint32_t mask) {
    std::uint32_t slot = bodies_.Find(KeyOf(update.networkId));
    if (slot == NoLeaf) {
        if (update.networkId == NetworkId::None) return Error::MissingNetworkId;
        if (bodies_.Count() == Limits::MaxBodies) return Error::OverLimit;
        slot = AddBody(update.networkId);
    }
    std::uint32_t& packets = packets_.Pages().back().carried[slot];
    if ((packets & mask) != 0) return Error::RepeatedNetworkId;
    packets |= mask;
    if (!bodies_[slot].IsRoutine(update)) marked_.push_back({slot, update.delay});
    return Error::None;
}

FISHMMO_OUT_OF_LINE std::uint32_t LogStore::AddBody(NetworkId id) {
    bodies_.Reserve();
    packets_.FitSlots(bodies_.Capacity());
    irregular_.Resize(bodies_.Capacity());
    anchored_.Resize(bodies_.Capacity());
    lost_.reserve(bodies_.Capacity());
    extras_.reserve(bodies_.Capacity());
    extras_.resize(bodies_.Capacity());
    const std::uint32_t slot = bodies_.Add({.id = id});
    extras_[slot] = {};
    return slot;
}

void LogStore::Unmark(std::uint32_t mask) {
    std::vector<std::uint32_t>& packetsOf = packets_.Pages().back().carried;
    for (std::uint32_t slot = 0; slot < bodies_.Size(); ++slot) {
        if ((packetsOf[slot] & mask) == 0) continue;
        packetsOf[slot] &= ~mask;
        if (bodies_[slot].delay == Unsent) bodies_.Remove(slot);
    }
}

void LogStore::NoteUpdate(const MarkedBody& update, int bit) {
    const auto [slot, delay] = update;
    const PacketPage& page = packets_.Pages().back();
    Body& body = bodies_[slot];
    if (delay != body.delay && body.delay != Unsent) {
        extras_[slot].delayChange =
            delayChanges_.Add(page.SequenceOf(bit), body.delay, NewestDelayChange(slot));
        body.NoteDelayChange(page);
    }
    body.delay = delay;
    body.isOnPages = true;
    body.isLost = false;
    if (!body.HasConfirmed()) return;
    irregular_.Insert(slot);
    if (body.hasCopy && delay != Removal) WidenKept(Reader(*this, nullptr), slot, page.TickOf(bit));
}

std::size_t LogStore::MemoryUsage() const {
    return sizeof(LogStore) + packets_.MemoryUsage() + bodies_.MemoryUsage() + kept_.MemoryUsage() +
           delayChanges_.MemoryUsage() + irregular_.MemoryUsage() + anchored_.MemoryUsage() +
           BytesOf(extras_) + BytesOf(lost_) + BytesOf(marked_);
}

}  // namespace fishmmo::detail
