#pragma once

#include <cstdint>

namespace fishmmo {

/// A simulation step. The counter may wrap.
using Tick = std::uint32_t;

/// The moment that a client drew: the two snapshots that it blended, and how far. Naming both
/// matters, since after a loss a client blends 100 and 103, which is not a blend of 101 and 102.
struct RewindTarget {
    Tick from = 0;
    Tick to = 0;                 ///< At or after `from`. Ignored while `fraction` is 0.
    std::uint16_t fraction = 0;  ///< 65536ths of the way from `from` to `to`.

    friend constexpr bool operator==(const RewindTarget&, const RewindTarget&) = default;
};

/// A moment as FishMMO names it, counting backwards: tick 100 with a quarter is time 99.75.
struct TickOffset {
    Tick tick = 0;
    std::uint16_t fractionBefore = 0;  ///< 65536ths of a tick before `tick`.

    friend constexpr bool operator==(const TickOffset&, const TickOffset&) = default;
};

namespace detail {

/// Times within the rules are counted in 65536ths of a tick.
inline constexpr std::int64_t WholeTick = 65536;

/// Ticks from `from` to `to`, by the shorter way round the counter.
constexpr std::int64_t TicksBetween(Tick from, Tick to) {
    return static_cast<std::int32_t>(to - from);
}

/// The target's time, in 65536ths of a tick after `reference`.
constexpr std::int64_t TimeOf(const RewindTarget& target, Tick reference) {
    return TicksBetween(reference, target.from) * WholeTick +
           TicksBetween(target.from, target.to) * target.fraction;
}

/// The blend of two neighbouring ticks at `time`, in 65536ths of a tick after `reference`.
constexpr RewindTarget TargetAt(std::int64_t time, Tick reference) {
    const Tick from = reference + static_cast<Tick>(time >> 16);
    const auto fraction = static_cast<std::uint16_t>(time);
    return {from, fraction == 0 ? from : from + 1, fraction};
}

}  // namespace detail

/// The blend of two neighbouring ticks at that moment. Exact.
constexpr RewindTarget ToRewindTarget(TickOffset offset) {
    return detail::TargetAt(-std::int64_t{offset.fractionBefore}, offset.tick);
}

/// The target's moment. Which two snapshots were blended is lost.
constexpr TickOffset ToTickOffset(const RewindTarget& target) {
    const RewindTarget same = detail::TargetAt(detail::TimeOf(target, target.from), target.from);
    return {same.to, static_cast<std::uint16_t>(detail::WholeTick - same.fraction)};
}

}  // namespace fishmmo
