#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <fishmmo/core/limits.hpp>
#include <fishmmo/core/status.hpp>
#include <fishmmo/rewind/body_state.hpp>
#include <fishmmo/rewind/record_store.hpp>
#include <fishmmo/rewind/rewind_target.hpp>

namespace fishmmo {

/// How much a history keeps.
struct HistorySettings {
    /// Ticks a second, 1 to `Limits::MaxTickRate`. Round a fractional rate up.
    std::uint32_t tickRate = 30;
    /// How far behind the newest record a view may be. Rounded up to whole ticks, of which there
    /// may be up to `Limits::MaxWindowTicks`.
    std::chrono::milliseconds window{500};
    /// How many records apart the two ticks of a view may be, 1 to `Limits::MaxViewSpan`.
    std::uint32_t maxViewSpan = 8;
};

/// The recent past of every networked body's hitboxes. Read it through a `RewoundScene`.
///
/// One thread writes; between writes any number may read. Once the window has filled at a given
/// crowd size, `Record` allocates nothing. A history that was moved from is empty.
class HitboxHistory {
public:
    /// With invalid settings the history stays empty, and `Record` says why.
    explicit HitboxHistory(const HistorySettings& settings = {}) : settings_(settings) {}

    /// Copies in the state of every body that exists at `tick`, in any order.
    ///
    /// A bad body is left out while the rest are recorded; the status names the first. A late
    /// tick within the window takes its place in order, and ticks may be skipped. A repeated tick,
    /// one older than the window, or over `Limits::MaxBodies` bodies changes nothing. Nor does a
    /// tick over a minute ahead, unless the very next call follows on from it.
    Status Record(Tick tick, std::span<const BodyState> bodies) {
        if (const Status settings = Validity(); !settings) return settings;
        if (bodies.size() > Limits::MaxBodies) return {Error::OverLimit};
        if (const Error refusal = Admit(tick); refusal != Error::None) return {refusal};

        const auto expired = std::find_if(ticks_.begin(), ticks_.end(), [&](Tick recorded) {
            return detail::TicksBetween(recorded, tick) <= WindowTicks();
        });
        DropOldest(static_cast<std::size_t>(expired - ticks_.begin()));
        const auto later = std::find_if(ticks_.begin(), ticks_.end(), [&](Tick recorded) {
            return detail::TicksBetween(tick, recorded) > 0;
        });
        const auto place = static_cast<std::size_t>(later - ticks_.begin());
        ticks_.insert(later, tick);
        return store_.Insert(place, bodies, settings_.maxViewSpan);
    }

    /// Forgets every record and keeps the memory. Call it when the tick counter restarts.
    void Clear() {
        DropOldest(ticks_.size());
        farTick_.reset();
    }

    /// `Error::BadSettings` if a setting is out of range.
    Status Validity() const {
        const auto milliseconds = settings_.window.count();
        const bool valid = settings_.tickRate >= 1 && settings_.tickRate <= Limits::MaxTickRate &&
                           settings_.maxViewSpan >= 1 &&
                           settings_.maxViewSpan <= Limits::MaxViewSpan && milliseconds >= 0 &&
                           milliseconds <= INT32_MAX && WindowTicks() <= Limits::MaxWindowTicks;
        return {valid ? Error::None : Error::BadSettings};
    }

    /// The recorded ticks, oldest first. Valid until the next write.
    [[nodiscard]] std::span<const Tick> Ticks() const { return ticks_; }

    /// A body as it was recorded at `tick`, such as a caster at its cast's tick; nothing if it was
    /// not. The rig and bones that it points to are valid until that tick leaves the window.
    [[nodiscard]] std::optional<BodyState> Find(Tick tick, NetworkId id) const {
        const auto found = std::find(ticks_.begin(), ticks_.end(), tick);
        if (found == ticks_.end()) return std::nullopt;
        return store_.Find(static_cast<std::size_t>(found - ticks_.begin()), id);
    }

    /// Bytes held, spare capacity included and shared rigs not.
    [[nodiscard]] std::size_t MemoryUsage() const {
        return store_.MemoryUsage() + ticks_.capacity() * sizeof(Tick);
    }

private:
    friend class RewoundScene;

    [[nodiscard]] std::int64_t WindowTicks() const {
        return (std::int64_t{settings_.window.count()} * settings_.tickRate + 999) / 1000;
    }

    // One corrupt tick must not wipe the window and leave every true tick too old, yet a long
    // stall must not wedge it either: a leap counts once a second tick bears it out.
    Error Admit(Tick tick) {
        const std::optional<Tick> farTick = farTick_;
        farTick_.reset();
        if (ticks_.empty()) return Error::None;
        const std::int64_t ahead = detail::TicksBetween(ticks_.back(), tick);
        const std::int64_t minute = std::int64_t{60} * settings_.tickRate;
        if (ahead < -WindowTicks()) return Error::TickTooOld;
        if (ahead <= 0 && std::find(ticks_.begin(), ticks_.end(), tick) != ticks_.end()) {
            return Error::RepeatedTick;
        }
        if (ahead <= minute) return Error::None;
        const std::int64_t pastFarTick = farTick ? detail::TicksBetween(*farTick, tick) : 0;
        if (pastFarTick > 0 && pastFarTick <= minute) {
            Clear();
            return Error::None;
        }
        farTick_ = tick;
        return Error::TickTooFarAhead;
    }

    void DropOldest(std::size_t count) {
        ticks_.erase(ticks_.begin(), ticks_.begin() + static_cast<std::ptrdiff_t>(count));
        store_.DropOldest(count);
    }

    HistorySettings settings_;
    std::vector<Tick> ticks_;
    std::optional<Tick> farTick_;
    detail::RecordStore store_;
};

}  // namespace fishmmo
