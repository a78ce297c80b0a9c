// How the server takes in a receipt, and learns which bodies to send again.
#include <algorithm>

#include "replication/log_reader.hpp"

namespace fishmmo::detail {

Status LogStore::Confirm(const Receipt& receipt) {
    if (!packets_.Confirm(receipt)) return {Error::BadReceipt};
    ForgetResent();
    const Reader reader(*this, &receipt);
    for (std::size_t index = 0; index < reader.pages.size(); ++index) {
        PacketPage& page = packets_.Pages()[index];
        const std::uint32_t fresh = page.denied & ~std::exchange(page.handled, page.denied);
        for (std::uint32_t first = 0; fresh != 0 && first < bodies_.Size();
             first += SlotsPerBlock) {
            ForEachSlot(page.SlotsIn(fresh, first), first,
                        [&](std::uint32_t slot) { HandleDenials(reader, index, fresh, slot); });
        }
    }
    return {};
}

// Notes a body that newly denied packets carried: to send again, or to distrust.
void LogStore::HandleDenials(const Reader& reader, std::size_t pageIndex, std::uint32_t packets,
                             std::uint32_t slot) {
    const PacketPage& page = packets_.Pages()[pageIndex];
    std::uint32_t denied = page.carried[slot] & packets;
    if ((NewestUpdateOn(pageIndex, slot) & denied & ~page.received) != 0) MarkLost(slot);
    while (denied != 0) {
        const int bit = TakeLatest(denied);
        if (reader.CountLosses(slot, pageIndex, ~BitsBelow(bit)) < rules_.maxLostUpdates) continue;
        Extras& extras = extras_[slot];
        if (!extras.isSuspect ||
            static_cast<std::int16_t>(page.SequenceOf(bit) - extras.suspectUntil) > 0)
            extras.suspectUntil = page.SequenceOf(bit);
        if (!std::exchange(extras.isSuspect, true)) ++suspectBodies_;
        irregular_.Insert(slot);
    }
}

void LogStore::MarkLost(std::uint32_t slot) {
    if (!bodies_[slot].isLost) lost_.push_back(slot);
    bodies_[slot].isLost = true;
}

// Call it before `MarkLost`, so that no slot is listed twice.
void LogStore::ForgetResent() {
    std::erase_if(lost_, [this](std::uint32_t slot) { return !bodies_[slot].isLost; });
}

void LogStore::AppendLost(std::vector<NetworkId>& bodies) const {
    for (const std::uint32_t slot : lost_) {
        if (bodies_[slot].isLost) bodies.push_back(bodies_[slot].id);
    }
    std::sort(bodies.begin(), bodies.end());
}

}  // namespace fishmmo::detail
