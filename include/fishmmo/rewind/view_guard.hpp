#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <optional>

#include <fishmmo/core/limits.hpp>
#include <fishmmo/detail/rewind/tick_time.hpp>
#include <fishmmo/rewind/rewind_target.hpp>
#include <fishmmo/rewind/update_log.hpp>
#include <fishmmo/rewind/view_resolution.hpp>

namespace fishmmo {

/// What an honest client's view looks like. Whatever is allowed here, a cheat may use too. A
/// value out of range counts as the nearest in range.
struct GuardSettings {
    std::uint32_t tickRate = 30;  ///< Ticks a second, 1 to `Limits::MaxTickRate`.
    /// How far behind its newest snapshot a client draws, up to `Limits::MaxWindowTicks`.
    std::uint32_t interpolationTicks = 2;
    /// How far one packet's delay may stray from the mean, either way; 0 to a minute.
    std::chrono::milliseconds jitter{30};
    /// How much older lost snapshots may make a view, up to `Limits::MaxWindowTicks`. Multiply it
    /// by the ticks between snapshots if not every tick is sent.
    std::uint32_t lossTicks = 2;
};

/// What a client says of one cast.
struct ViewClaim {
    RewindTarget view{};  ///< The moment that it says it drew.
    /// The cast's own tick. The guard uses it only to tell which of two casts was sent first.
    Tick castTick = 0;
};

/// Why a guard altered a claim. Later versions may add values at the end.
enum class GuardReason : std::uint8_t {
    None,        ///< The claim was believed.
    TooOld,      ///< Further back than the round trip explains.
    TooNew,      ///< Newer than the client can have drawn.
    Backwards,   ///< Over a tick before an earlier claim, and reordering cannot explain it.
    BadSpan,     ///< The moment is allowed, but the two ticks are reversed or out of bounds.
    BadReceipt,  ///< The receipt is missing, or `UpdateLog::Confirm` refuses it.
    OldReceipt,  ///< The receipt ends further before the moment than loss and jitter explain.
};

/// What became of a claim.
struct GuardedView {
    RewindTarget view{};  ///< The claim, or the nearest allowed blend of neighbouring ticks.
    RewindOutcome outcome = RewindOutcome::Exact;  ///< `Exact` or `Clamped`.
    GuardReason reason = GuardReason::None;        ///< Why it was clamped, if it was.
};

/// What became of a claim over partial updates.
struct GuardedPartialView {
    /// The view to use: the claim, with its moment clamped if need be, and without its receipt if
    /// that was not believed.
    PartialView view{};
    RewindOutcome outcome = RewindOutcome::Exact;  ///< `Exact` or `Clamped`.
    GuardReason reason = GuardReason::None;        ///< Why it was altered, if it was.
};

/// Limits how far a client can lie about what it saw. Keep one for each connection. It holds the
/// claimed views near what the round trip explains, and keeps them moving forward. Assign a fresh
/// one when the tick counter restarts.
class ViewGuard {
public:
    /// A guard that has seen no claim.
    constexpr explicit ViewGuard(const GuardSettings& settings = {}) : settings_(settings) {}

    /// Judges a claim as it arrives, before any input queue. `now` is the server's newest recorded
    /// tick, and `roundTrip` the server's own smoothed measurement, taken within 0 to a minute.
    /// A client can slow its own link, so cap the total with `ViewOptions::maxRewindTicks`.
    [[nodiscard]] constexpr GuardedView Check(const ViewClaim& claim, Tick now,
                                              std::chrono::milliseconds roundTrip) {
        const bool overtaken = WasOvertaken(claim.castTick);
        const Bounds bounds = BoundsAt(now, roundTrip, overtaken);
        const std::int64_t claimed = detail::TimeOf(claim.view, now);
        const std::int64_t allowed = std::clamp(claimed, bounds.earliest, bounds.latest);
        furthest_ = detail::TargetAt((std::max)(allowed, Furthest(now).value_or(allowed)), now);
        if (!overtaken) lastCast_ = claim.castTick;

        const GuardReason reason = Judge(claim.view, now, bounds);
        if (reason == GuardReason::None) return {claim.view};
        return {detail::TargetAt(allowed, now), RewindOutcome::Clamped, reason};
    }

    /// Judges a claim under partial updates, as it arrives. It judges the moment as the other
    /// overload does, with the `tickRate` and the newest tick of the log's history. It also judges
    /// the receipt, and passes it to `log.Confirm`.
    [[nodiscard]] GuardedPartialView Check(const PartialView& view, Tick castTick, UpdateLog& log,
                                           std::chrono::milliseconds roundTrip) {
        const std::optional<detail::UpdateRules> rules =
            log.store_ ? detail::UpdateRulesOf(*log.history_) : std::nullopt;
        if (!rules) return {{view.moment}, RewindOutcome::Clamped, GuardReason::BadReceipt};
        if (log.history_->Ticks().empty()) return {view};
        settings_.tickRate = rules->tickRate;
        const GuardedView moment =
            Check({ToRewindTarget(view.moment), castTick}, log.history_->Ticks().back(), roundTrip);
        const PartialView allowed{ToTickOffset(moment.view), view.receipt};
        const GuardReason reason =
            rules->receiptPackets > 0 ? JudgeReceipt(allowed, log) : GuardReason::None;
        if (reason != GuardReason::None) return {{allowed.moment}, RewindOutcome::Clamped, reason};
        return {allowed, moment.outcome, moment.reason};
    }

private:
    // Times are in 65536ths of a tick after `now`, and so never positive.
    struct Bounds {
        std::int64_t oldest = 0;          // The oldest that the round trip explains.
        std::int64_t earliest = 0;        // The same, but never far before an earlier claim.
        std::int64_t latest = 0;          // The newest that the client can have drawn.
        std::int64_t latestSnapshot = 0;  // The newest that it can have received.
    };

    [[nodiscard]] constexpr std::int64_t TimeIn(std::chrono::milliseconds duration) const {
        const std::int64_t rate =
            std::clamp<std::uint32_t>(settings_.tickRate, 1, Limits::MaxTickRate);
        return std::clamp<std::int64_t>(duration.count(), 0, 60'000) * rate * detail::WholeTick /
               1000;
    }

    static constexpr std::int64_t TimeIn(std::uint32_t ticks) {
        return (std::min)(ticks, Limits::MaxWindowTicks) * detail::WholeTick;
    }

    // The latest moment allowed so far. It was not after `now` then, so if it is now, the tick
    // counter has restarted and it no longer applies.
    [[nodiscard]] constexpr std::optional<std::int64_t> Furthest(Tick now) const {
        if (!furthest_ || detail::TimeOf(*furthest_, now) > 0) return std::nullopt;
        return detail::TimeOf(*furthest_, now);
    }

    // How much two packets' delays can differ.
    [[nodiscard]] constexpr std::int64_t Spread() const { return 2 * TimeIn(settings_.jitter); }

    // Whether this cast arrives after a newer one, and by no more than jitter can explain.
    [[nodiscard]] constexpr bool WasOvertaken(Tick castTick) const {
        const std::int64_t lateness = detail::TicksBetween(castTick, lastCast_) * detail::WholeTick;
        return lateness > 0 && lateness < Spread() + detail::WholeTick;
    }

    // A client's ticks need not line up with the arrival of snapshots, so an honest view may be a
    // tick later than expected, or a tick before the last one.
    [[nodiscard]] constexpr Bounds BoundsAt(Tick now, std::chrono::milliseconds roundTrip,
                                            bool overtaken) const {
        const std::int64_t behind = TimeIn(settings_.interpolationTicks);
        const std::int64_t expected = -TimeIn(roundTrip) - behind;
        const std::int64_t oldest = expected - Spread() - TimeIn(settings_.lossTicks);
        // An overtaken cast was sent up to one `Spread` before the cast that overtook it, and
        // jitter in the snapshots can make its view older by another.
        const std::int64_t stepBack = detail::WholeTick + (overtaken ? 2 * Spread() : 0);
        const std::int64_t earliest = (std::max)(oldest, Furthest(now).value_or(oldest) - stepBack);
        // A cast arrives up to a tick after `now`, which adds the second tick. If the round trip
        // jumps, this can fall before `earliest`, and then `earliest` holds.
        const std::int64_t latest =
            std::clamp(expected + Spread() + 2 * detail::WholeTick, earliest, std::int64_t{0});
        return {oldest, earliest, latest,
                (std::min)(latest + (std::max)(behind, detail::WholeTick), std::int64_t{0})};
    }

    static constexpr GuardReason Judge(const RewindTarget& claim, Tick now, const Bounds& bounds) {
        const std::int64_t claimed = detail::TimeOf(claim, now);
        if (claimed < bounds.oldest) return GuardReason::TooOld;
        if (claimed < bounds.earliest) return GuardReason::Backwards;
        if (claimed > bounds.latest) return GuardReason::TooNew;
        if (claim.fraction == 0) return GuardReason::None;
        // Both ticks must be plausible too. Epoch, rig and flags come from the first, so a cheat
        // could otherwise name a very old one with a fraction near 1.
        const std::int64_t first = detail::TicksBetween(now, claim.from) * detail::WholeTick;
        const std::int64_t span = detail::TicksBetween(claim.from, claim.to) * detail::WholeTick;
        const bool plausible = span >= 0 && first > bounds.oldest - detail::WholeTick &&
                               first + span <= bounds.latestSnapshot;
        return plausible ? GuardReason::None : GuardReason::BadSpan;
    }

    [[nodiscard]] GuardReason JudgeReceipt(const PartialView& view, UpdateLog& log) const {
        if (!view.receipt || !log.Confirm(view)) return GuardReason::BadReceipt;
        const bool isOld =
            detail::TimeWithoutPackets(*log.store_, view) > TimeIn(settings_.lossTicks) + Spread();
        return isOld ? GuardReason::OldReceipt : GuardReason::None;
    }

    GuardSettings settings_;
    std::optional<RewindTarget> furthest_;  // The latest moment allowed so far.
    Tick lastCast_ = 0;
};

}  // namespace fishmmo
