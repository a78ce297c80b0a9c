// What a view asks of one connection's updates, on the server or on the client.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <fishmmo/detail/rewind/partial_selection.hpp>
#include <fishmmo/detail/rewind/update_rules.hpp>

#include "history/body_path.hpp"
#include "history/body_search.hpp"
#include "replication/kept_updates.hpp"
#include "replication/slot_table.hpp"

namespace fishmmo::detail {

/// One query's tests of the bodies that a source offers.
struct UpdateSearch {
    const ResolvedView& view;
    const PartialSelection* motionStart;  ///< Set if bodies move during a sweep.
    const SweptBounds& swept;
    BodySearch& bodySearch;
};

class UpdateSource {
public:
    virtual ~UpdateSource() = default;

    [[nodiscard]] virtual std::optional<MomentRange> Range() const = 0;
    /// `RewindReason::None` if the source is sure that the selection shows what the client drew.
    [[nodiscard]] virtual RewindReason Judge(const PartialSelection& selection) const = 0;

    [[nodiscard]] virtual std::optional<SeenBody> See(NetworkId id,
                                                      const PartialSelection& selection) const = 0;
    /// As `BodyPath::StepFrom`.
    [[nodiscard]] virtual PathStep StepFrom(NetworkId id, const PartialSelection& selection,
                                            std::int64_t start, std::int64_t limit) const = 0;
    [[nodiscard]] virtual Knowledge KnowledgeOf(NetworkId id,
                                                const PartialSelection& selection) const = 0;
    /// Whether a body in this peer's present has that handle. It looks at every body.
    [[nodiscard]] virtual bool IsHandleInUse(Entity handle,
                                             const PartialSelection& selection) const = 0;
    /// Appends a target with only a network id for each body that `See` might give.
    virtual void AppendIds(std::vector<Target>& bodies) const = 0;
    virtual void Search(const UpdateSearch& search) const = 0;
};

/// `moment` in 65536ths of a tick, on the count that does not wrap and has reached `now`.
inline std::int64_t Unwrapped(TickOffset moment, std::int64_t now) {
    return (now + TicksBetween(static_cast<Tick>(now), moment.tick)) * WholeTick -
           moment.fractionBefore;
}

template <class Body>
void AppendIdsOf(const SlotTable<Body>& table, std::vector<Target>& bodies) {
    for (std::uint32_t slot = 0; slot < table.Size(); ++slot) {
        if (!table[slot].IsFree()) bodies.push_back({{.networkId = table[slot].id}});
    }
}

// The rest is shared by both sources. A `Reader` applies one receipt to its source, and has:
//
//   SlotOf(id)                 the body's slot, or NoLeaf
//   UpdatesOf(slot)            its admitted updates, as `ChooseUpdates` takes them
//   StateOf(slot, update)      an optional StoredState
//   rules, now                 the rules, and the newest tick

template <class Reader>
std::optional<SeenBody> SeeSlot(const Reader& reader, std::uint32_t slot,
                                const PartialSelection& selection) {
    using Kind = UpdateChoice::Kind;
    auto updates = reader.UpdatesOf(slot);
    UpdateChoice choice;
    if (selection.mode == PartialSelection::Mode::Updates) {
        choice = ChooseUpdates(updates, Unwrapped(selection.moment, reader.now), reader.rules);
    } else if (updates.Next(choice.shown) && choice.shown.delay != Removal) {
        choice.kind = Kind::Holds;
    }
    if (choice.kind == Kind::Absent) return std::nullopt;
    const std::optional<StoredState> shown = reader.StateOf(slot, choice.shown);
    if (!shown) return std::nullopt;

    SeenBody body(*shown);
    if (choice.kind == Kind::Holds) return body;
    const std::optional<StoredState> other = reader.StateOf(slot, choice.other);
    if (!other || (other->epoch != shown->epoch && *other->epoch != *shown->epoch)) return body;
    if (choice.kind == Kind::RunsOn) {
        body.RunOnFrom(*other->bodyPose.pose, static_cast<double>(choice.elapsed) /
                                                  static_cast<double>(choice.span * WholeTick));
    } else {
        body.BlendToward(other->bodyPose,
                         WeightOf(static_cast<std::uint16_t>(choice.elapsed / choice.span)));
    }
    return body;
}

template <class Reader>
std::optional<SeenBody> SeeId(const Reader& reader, NetworkId id,
                              const PartialSelection& selection) {
    const std::uint32_t slot = reader.SlotOf(id);
    if (slot == NoLeaf) return std::nullopt;
    return SeeSlot(reader, slot, selection);
}

/// A body's blend changes only on whole ticks of its own, delayed time.
template <class Reader>
PathStep StepOfId(const Reader& reader, NetworkId id, const PartialSelection& selection,
                  std::int64_t start, std::int64_t limit) {
    using Kind = UpdateChoice::Kind;
    const std::uint32_t slot = reader.SlotOf(id);
    if (slot == NoLeaf) return {.end = limit};
    const std::int64_t moment = Unwrapped(selection.moment, reader.now);
    const auto updates = reader.UpdatesOf(slot);
    const std::int64_t delay = NewestDelay(updates) * (WholeTick / DelayPerTick);
    const std::int64_t pastTick = (moment + start - delay) & (WholeTick - 1);
    PathStep step{.end = std::min(start - pastTick + WholeTick, limit)};

    // On the tick itself it is not yet clear whether the body will move.
    constexpr std::int64_t Middle = WholeTick / 2;
    const UpdateChoice choice =
        ChooseUpdates(updates, moment + start - pastTick + Middle, reader.rules);
    const std::optional<StoredState> shown =
        choice.kind != Kind::Absent ? reader.StateOf(slot, choice.shown) : std::nullopt;
    if (!shown) return step;
    step.segment = {*shown};
    const std::optional<StoredState> other =
        choice.kind != Kind::Holds ? reader.StateOf(slot, choice.other) : std::nullopt;
    if (!other || *other->epoch != *shown->epoch) return step;

    const bool hasStopped = choice.elapsed % WholeTick != Middle;
    const auto weightAt = [&](std::int64_t time) {
        const std::int64_t sinceMiddle = hasStopped ? 0 : time - start + pastTick - Middle;
        return static_cast<double>(choice.elapsed + sinceMiddle) /
               static_cast<double>(choice.span * WholeTick);
    };
    step.segment = {*shown, other->bodyPose, weightAt(start), weightAt(step.end),
                    choice.kind == Kind::RunsOn};
    return step;
}

template <class Reader>
Knowledge KnowledgeOfId(const Reader& reader, NetworkId id) {
    const std::uint32_t slot = reader.SlotOf(id);
    if (slot == NoLeaf) return Knowledge::NeverSent;
    Update newest;
    if (!reader.UpdatesOf(slot).Next(newest)) return Knowledge::NeverSent;
    return newest.delay == Removal ? Knowledge::Removed : Knowledge::Known;
}

/// Tests one candidate, unless `epoch` is given and the body is seen in another. Returns the new
/// early-out distance.
template <class Reader>
float TestSlot(const Reader& reader, std::uint32_t slot, const std::uint32_t* epoch,
               const UpdateSearch& search) {
    const std::optional<SeenBody> body = SeeSlot(reader, slot, search.view.partial);
    if (body && (epoch == nullptr || *epoch == body->GetEpoch())) {
        if (search.motionStart == nullptr) {
            search.bodySearch.TestOrVisit(*body);
        } else {
            const std::optional<SeenBody> start = SeeSlot(reader, slot, *search.motionStart);
            search.bodySearch.TestMoving(
                start && start->GetEpoch() == body->GetEpoch() ? *start : *body, *body);
        }
    }
    return search.bodySearch.EarlyOut();
}

template <class Reader>
void SearchKept(const Reader& reader, const KeptUpdates& kept, const UpdateSearch& search) {
    if (kept.GetTree() == nullptr) return;
    auto visit = [&](std::uint32_t leaf, float earlyOut) {
        const NetworkId id = kept.IdOf(leaf);
        if (search.view.FindLive(id) != nullptr) return earlyOut;
        return Lesser(earlyOut, TestSlot(reader, reader.SlotOf(id), nullptr, search));
    };
    kept.GetTree()->Walk(search.swept, search.bodySearch.EarlyOut(), visit, {});
}

}  // namespace fishmmo::detail
