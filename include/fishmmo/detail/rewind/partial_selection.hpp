// What a view over partial updates reads at each moment that it may be asked for.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include <fishmmo/detail/rewind/tick_time.hpp>
#include <fishmmo/rewind/partial_view.hpp>
#include <fishmmo/rewind/view_resolution.hpp>

namespace fishmmo::detail {

class LogStore;
class ReplicaStore;
/// The updates of one connection: the base of those two.
class UpdateSource;

const UpdateSource* SourceOf(const LogStore* log);
const UpdateSource* SourceOf(const ReplicaStore* replica);

/// The part of a resolved view that only partial updates have.
struct PartialSelection {
    enum class Mode : std::uint8_t {
        Updates,        ///< Each body between its own two updates: what the client drew.
        NewestUpdates,  ///< The present of a client.
        KnownRecords,  ///< The server's own records, less the bodies that the client does not know.
    };

    const UpdateSource* source = nullptr;  ///< Null for a view of whole snapshots.
    const Receipt* receipt = nullptr;      ///< Null to admit every packet.
    TickOffset moment{};
    Mode mode = Mode::Updates;
    RewindReason clamp = RewindReason::None;  ///< Why `moment` is not the one asked for.
    /// The moment that the client drew. The server judges its losses there, whichever it shows.
    TickOffset claimed{};
};

/// What the newest update that a receipt admits says of a body.
enum class Knowledge : std::uint8_t { NeverSent, Removed, Known };

/// The moments that one peer can show.
struct MomentRange {
    Tick newest = 0;
    std::int64_t windowTicks = 0;
    bool isServer = false;  ///< Only a client, whose buffer may run dry, draws beyond its newest.
};

/// Nothing before the first record or packet.
std::optional<MomentRange> MomentRangeOf(const UpdateSource& source);

/// Whether the source is sure that it shows what the client drew, and if not, why.
RewindReason JudgeReceipt(const PartialSelection& selection);

/// By how much the view's moment is after the first packet that its receipt has yet to hear of, in
/// 65536ths of a tick. 0 if there is no such packet.
std::int64_t TimeWithoutPackets(const LogStore& log, const PartialView& view);

inline PartialSelection SelectUpdates(const UpdateSource& source, const PartialView& claim,
                                      const std::optional<RewindTarget>& target,
                                      std::uint32_t maxRewindTicks) {
    using Mode = PartialSelection::Mode;
    PartialSelection selection{&source, claim.receipt ? &*claim.receipt : nullptr};
    const std::optional<MomentRange> range = MomentRangeOf(source);
    if (!range) {
        selection.clamp = RewindReason::NoHistory;
        return selection;
    }
    if (!target) {
        if (range->isServer) return {};
        return {&source,
                selection.receipt,
                {range->newest},
                Mode::NewestUpdates,
                RewindReason::NoTarget};
    }
    const std::int64_t asked = TimeOf(*target, range->newest);
    const std::int64_t claimed = TimeOf(ToRewindTarget(claim.moment), range->newest);
    if (range->isServer && asked > claimed) selection.mode = Mode::KnownRecords;

    const std::int64_t maxAge = (std::min<std::int64_t>)(range->windowTicks, maxRewindTicks);
    const std::int64_t earliest = -maxAge * WholeTick;
    const std::int64_t latest = range->isServer ? 0 : INT64_MAX;
    if (asked > latest) selection.clamp = RewindReason::InTheFuture;
    if (asked < earliest) {
        selection.clamp = maxAge < range->windowTicks ? RewindReason::OverRewindLimit
                                                      : RewindReason::OlderThanWindow;
    }
    const auto shown = [&](std::int64_t time) {
        return ToTickOffset(TargetAt(std::clamp(time, earliest, latest), range->newest));
    };
    selection.moment = shown(asked);
    selection.claimed = shown(claimed);
    return selection;
}

}  // namespace fishmmo::detail
