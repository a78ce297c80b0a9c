#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "replication/sent_packets.hpp"
#include "replication/slot_table.hpp"

namespace fishmmo::detail {

/// Delays seldom change, so a log stores only the changes, in the order of their packets. A removal
/// counts as a delay.
class DelayChanges {
public:
    /// Counts the changes, and wraps.
    using Number = std::uint32_t;

    struct Change {
        std::uint32_t stepsToOlder;  ///< How far back the same body's last change is, or 0.
        Sequence from;
        std::uint16_t delayBefore;

        [[nodiscard]] bool IsAfter(Sequence packet) const {
            return static_cast<std::int16_t>(packet - from) < 0;
        }
    };

    /// `older` is the body's newest change so far, or null.
    Number Add(Sequence from, std::uint16_t delayBefore, const Change* older) {
        const auto index = static_cast<std::uint32_t>(changes_.size());
        const std::uint32_t steps = older != nullptr ? index - IndexOf(*older) : 0;
        ReserveOneMore(changes_);
        changes_.push_back({steps, from, delayBefore});
        return oldest_ + index;
    }

    /// For the oldest page.
    void DropThoseOn(const PacketPage& page) {
        auto kept = changes_.begin();
        for (; kept != changes_.end() && page.MaskOf(kept->from) != 0; ++kept) ++oldest_;
        changes_.erase(changes_.begin(), kept);
    }

    /// Null if it has been dropped. Forget such a number before the count wraps round to it.
    [[nodiscard]] const Change* Find(Number number) const {
        return number - oldest_ < changes_.size() ? &changes_[number - oldest_] : nullptr;
    }
    /// The same body's change before this one. Null if there was none, or it has been dropped.
    [[nodiscard]] const Change* OlderThan(const Change& change) const {
        const std::uint32_t steps = change.stepsToOlder;
        return steps != 0 && steps <= IndexOf(change) ? &change - steps : nullptr;
    }

    [[nodiscard]] std::size_t MemoryUsage() const { return BytesOf(changes_); }

private:
    [[nodiscard]] std::uint32_t IndexOf(const Change& change) const {
        return static_cast<std::uint32_t>(&change - changes_.data());
    }

    std::vector<Change> changes_;
    Number oldest_ = 0;
};

}  // namespace fishmmo::detail
