// Which records a requested view reads, and what it is told when it cannot have them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include <fishmmo/rewind/record_store.hpp>
#include <fishmmo/rewind/rewind_target.hpp>

namespace fishmmo {

/// How faithfully a view shows what was asked for.
enum class RewindOutcome : std::uint8_t {
    Exact,          ///< The very blend that was named.
    Clamped,        ///< The nearest allowed moment, as a blend of neighbouring records.
    Uncompensated,  ///< The present: the live scene and the newest record.
};

/// Why a view is not exact.
enum class RewindReason : std::uint8_t {
    None,
    NoTarget,         ///< Uncompensated: no moment was named.
    NoHistory,        ///< Uncompensated: nothing is recorded.
    OlderThanWindow,  ///< The first tick is before the oldest record.
    OverRewindLimit,  ///< The first tick is beyond `ViewOptions::maxRewindTicks`.
    InTheFuture,      ///< A tick is after the newest record.
    UnrecordedTick,   ///< A tick falls between records.
    SpanTooWide,      ///< The ticks are over `HistorySettings::maxViewSpan` records apart.
    Reversed,         ///< The second tick is before the first.
};

/// What became of a requested view.
struct RewindResult {
    RewindOutcome outcome = RewindOutcome::Uncompensated;
    RewindReason reason = RewindReason::NoHistory;
    /// The blend that is shown; all zero without a history. With no fraction, `to` is `from`.
    RewindTarget shown{};
};

namespace detail {

struct ResolvedView {
    RewindReason reason = RewindReason::NoHistory;
    RecordBlend blend{};
};

/// The place of the newest of `ticks` at or before `tick`, which must not precede them all.
inline std::uint32_t PlaceAtOrBefore(std::span<const Tick> ticks, Tick tick) {
    const Tick sinceOldest = tick - ticks.front();

    const auto after = std::partition_point(ticks.begin(), ticks.end(), [&](Tick recorded) {
        return recorded - ticks.front() <= sinceOldest;
    });
    return static_cast<std::uint32_t>(after - ticks.begin() - 1);
}

/// The blend of neighbouring records at the target's time, kept within `maxAge` ticks of now.
inline RecordBlend ClampView(std::span<const Tick> ticks, const RewindTarget& target,
                             std::int64_t maxAge) {
    const Tick now = ticks.back();
    const std::int64_t time = std::clamp(TimeOf(target, now), -maxAge * WholeTick, std::int64_t{0});
    const std::uint32_t first = PlaceAtOrBefore(ticks, TargetAt(time, now).from);
    const std::int64_t firstTime = TicksBetween(now, ticks[first]) * WholeTick;
    if (time == firstTime) return {first, first, 0};
    // Epoch, rig and flags come from the first record, so it too must be within the limit.
    if (firstTime < -maxAge * WholeTick) return {first + 1, first + 1, 0};
    const auto fraction = static_cast<std::uint16_t>((time - firstTime) /
                                                     TicksBetween(ticks[first], ticks[first + 1]));
    return {first, fraction == 0 ? first : first + 1, fraction};
}

inline ResolvedView ResolveAnyView(std::span<const Tick> ticks, const RewindTarget& target,
                                   std::uint32_t maxViewSpan, std::uint32_t maxRewindTicks) {
    const Tick now = ticks.back();
    const Tick to = target.fraction == 0 ? target.from : target.to;
    const std::int64_t oldestAge = TicksBetween(ticks.front(), now);
    const std::int64_t maxAge = std::min<std::int64_t>(oldestAge, maxRewindTicks);
    const std::int64_t age = -TicksBetween(now, target.from);
    const std::int64_t span = TicksBetween(target.from, to);
    const auto clamped = [&](RewindReason reason) {
        return ResolvedView{reason, ClampView(ticks, target, maxAge)};
    };
    if (span < 0) return clamped(RewindReason::Reversed);
    if (age > maxAge) {
        return clamped(maxAge < oldestAge ? RewindReason::OverRewindLimit
                                          : RewindReason::OlderThanWindow);
    }
    if (span > age) return clamped(RewindReason::InTheFuture);
    const std::uint32_t first = PlaceAtOrBefore(ticks, target.from);
    const std::uint32_t second = PlaceAtOrBefore(ticks, to);
    if (ticks[first] != target.from || ticks[second] != to)
        return clamped(RewindReason::UnrecordedTick);
    if (second - first > maxViewSpan) return clamped(RewindReason::SpanTooWide);
    return {RewindReason::None, {first, second, span == 0 ? std::uint16_t{0} : target.fraction}};
}

inline ResolvedView ResolveView(std::span<const Tick> ticks,
                                const std::optional<RewindTarget>& target,
                                std::uint32_t maxViewSpan, std::uint32_t maxRewindTicks) {
    if (ticks.empty()) return {};
    const auto newest = static_cast<std::uint32_t>(ticks.size() - 1);
    if (!target) return {RewindReason::NoTarget, {newest, newest, 0}};
    // The usual view: between neighbouring records, in a history with no gaps.
    const std::uint32_t first = target->from - ticks.front();
    if (first < newest && ticks[first] == target->from && ticks[first + 1] == target->to &&
        target->fraction != 0 && ticks.back() - target->from <= maxRewindTicks) {
        return {RewindReason::None, {first, first + 1, target->fraction}};
    }
    return ResolveAnyView(ticks, *target, maxViewSpan, maxRewindTicks);
}

constexpr RewindOutcome OutcomeOf(RewindReason reason) {
    if (reason == RewindReason::None) return RewindOutcome::Exact;
    const bool present = reason == RewindReason::NoTarget || reason == RewindReason::NoHistory;
    return present ? RewindOutcome::Uncompensated : RewindOutcome::Clamped;
}

}  // namespace detail

}  // namespace fishmmo
