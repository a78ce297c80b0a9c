// How the server keeps what a client knows, once the history is about to drop it.
#include <algorithm>

#include "replication/log_reader.hpp"
#include "replication/window_tree.hpp"

namespace fishmmo::detail {
namespace {

bool IsSamePosition(const Pose& a, const Pose& b) { return Widen(a.position) == Widen(b.position); }

bool IsSamePose(const Pose& a, const Pose& b) {
    return IsSamePosition(a, b) && IsSameRotation(a.rotation, b.rotation);
}

bool IsSameState(const StoredState& a, const StoredState& b) {
    const BodyPose& first = a.bodyPose;
    const BodyPose& second = b.bodyPose;
    const bool isSameInstance =
        a.identity == b.identity || (*a.identity == *b.identity && *a.epoch == *b.epoch);
    if (first.rig != second.rig || !isSameInstance || a.flags != b.flags ||
        BitsOf(first.scale) != BitsOf(second.scale) || !IsSamePose(*first.pose, *second.pose)) {
        return false;
    }
    if (first.bones == nullptr || second.bones == nullptr) return first.bones == second.bones;
    return std::equal(first.bones, first.bones + first.rig->parts.size(), second.bones, IsSamePose);
}

}  // namespace

void LogStore::FoldOldUpdates(std::int64_t now) {
    // One batch early, since the next call may come that much later.
    const std::int64_t leaving = now - rules_.StoredTicks() + rules_.BatchTicks();
    while (!packets_.Pages().empty() && packets_.Pages().front().firstTick <= leaving)
        FoldOldestPage(now - rules_.ShownTicks());
    if (anchorsCheckedAt_ > now - rules_.StoredTicks() / 2) return;
    MoveAnchors(Reader(*this, nullptr));
    ForgetDroppedChanges();
}

void LogStore::ForgetDroppedChanges() {
    for (std::uint32_t slot = 0; slot < bodies_.Size(); ++slot) {
        if (bodies_[slot].hasDelayChange && NewestDelayChange(slot) == nullptr)
            bodies_[slot].hasDelayChange = false;
    }
}

// No view shows a body before `horizon`.
FISHMMO_OUT_OF_LINE void LogStore::FoldOldestPage(std::int64_t horizon) {
    ForgetResent();
    PassPackets(horizon);
    const Reader reader(*this, nullptr);
    const PacketPage& page = packets_.Pages().front();
    for (std::uint32_t first = 0; first < bodies_.Size(); first += SlotsPerBlock) {
        const SlotBlock slots = NotSuperseded(page.SlotsIn(page.sent, first), first);
        ForEachSlot(slots | irregular_.BlockAt(first), first,
                    [&](std::uint32_t slot) { FoldBody(reader, slot); });
    }
    delayChanges_.DropThoseOn(page);
    packets_.DropOldestPage();
}

// From here on, a receipt must admit the packets that are received and before `horizon`.
void LogStore::PassPackets(std::int64_t horizon) {
    for (PacketPage& page : packets_.Pages()) {
        if (page.firstTick > horizon) break;
        const std::uint32_t passed = page.received & page.SentUpTo(horizon);
        for (std::uint32_t fresh = passed & ~std::exchange(page.passed, passed); fresh != 0;) {
            const auto bit = static_cast<std::size_t>(TakeLatest(fresh));
            oldestCounter_ = std::max(oldestCounter_, page.counters->admittedBy[bit]);
        }
    }
}

FISHMMO_OUT_OF_LINE void LogStore::FoldBody(const Reader& reader, std::uint32_t slot) {
    const PacketPage& page = packets_.Pages().front();
    Body& body = bodies_[slot];
    Extras& extras = extras_[slot];
    const std::uint32_t carried = page.carried[slot];
    if ((carried & page.received) != 0) extras.foldedLosses = 0;
    const std::uint32_t losses =
        carried & page.denied & BitsBelow(std::countr_zero(carried & page.received));
    extras.foldedLosses =
        static_cast<std::uint8_t>(std::min(extras.foldedLosses + std::popcount(losses), UINT8_MAX));

    if (IsSuperseded(slot)) {
        DropConfirmed(slot);
        SetDoubts(slot, 0);
    } else if (carried != 0) {
        FoldArrived(reader, slot);
    }
    if (extras.doubts > 0) MarkLost(slot);
    if (carried != 0) Settle(slot);
    const bool isIrregular = (body.HasConfirmed() && body.isOnPages) || extras.doubts > 0 ||
                             extras.isSuspect || extras.foldedLosses > 0;
    if (isIrregular && !body.IsFree()) {
        irregular_.Insert(slot);
    } else {
        irregular_.Erase(slot);
    }
}

bool LogStore::IsSentAgain(std::uint32_t slot, std::size_t firstPage) const {
    const std::span<const PacketPage> pages = packets_.Pages().subspan(firstPage);
    return bodies_[slot].isOnPages &&
           std::any_of(pages.begin(), pages.end(),
                       [slot](const PacketPage& page) { return page.carried[slot] != 0; });
}

// The mask of the body's newest update, or 0 if that is on another page.
std::uint32_t LogStore::NewestUpdateOn(std::size_t pageIndex, std::uint32_t slot) const {
    const std::uint32_t carried = packets_.Pages()[pageIndex].carried[slot];
    return IsSentAgain(slot, pageIndex + 1) ? 0 : carried & ~(carried - 1);
}

// Whether later updates, which every view admits and has passed, make the oldest page's needless.
// That is so for any body that is sent several times a second, and then nothing is copied.
bool LogStore::IsSuperseded(std::uint32_t slot) const {
    std::optional<std::int64_t> firstTick;
    for (const PacketPage& page : packets_.Pages().subspan(1)) {
        for (std::uint32_t mask = page.passed != 0 ? page.carried[slot] & page.passed : 0;
             mask != 0;) {
            if (rules_.UpdatesNeeded() == 1) return true;
            const std::int64_t tick = page.TickOf(TakeLatest(mask));
            if (firstTick && tick != *firstTick) return true;
            firstTick = tick;
        }
    }
    return false;
}

// Drops from a block's `slots` nearly all that are `IsSuperseded`, a page at a time.
SlotBlock LogStore::NotSuperseded(SlotBlock slots, std::uint32_t first) const {
    const bool needsTwo = rules_.UpdatesNeeded() > 1;
    SlotBlock needOneMore = needsTwo ? 0 : slots;
    std::int64_t lastTick = INT64_MIN;
    for (const PacketPage& page : packets_.Pages().subspan(1)) {
        if (page.passed == 0) continue;
        if (slots == 0) break;
        // A tick may have packets on two pages, and counts once.
        const std::uint32_t packets =
            needsTwo ? page.passed & ~page.SentUpTo(lastTick) : page.passed;
        const SlotBlock sent = page.SlotsIn(packets, first);
        slots &= ~(sent & needOneMore);
        needOneMore |= sent;
        lastTick = page.TickOf(std::countr_zero(page.passed));
    }
    return slots;
}

void LogStore::FoldArrived(const Reader& reader, std::uint32_t slot) {
    const Extras& extras = extras_[slot];
    const PacketPage& page = packets_.Pages().front();
    const std::uint32_t carried = page.carried[slot];
    const bool isHeldBack = extras.foldedLosses >= rules_.maxLostUpdates;
    const std::uint32_t arrived = isHeldBack ? carried : carried & page.Arrived();
    if (isHeldBack || (carried & page.Unsettled()) != 0) {
        SetDoubts(slot, rules_.UpdatesNeeded());
    } else if (arrived != 0 && extras.doubts > 0) {
        Update previous;
        if (!Reader::Updates(reader, slot, 0, 0, true).Next(previous) ||
            previous.tick < page.TickOf(std::countr_zero(arrived)))
            SetDoubts(slot, extras.doubts - 1);
    }
    if (arrived != 0) KeepConfirmed(reader, slot, arrived);
}

// Makes the last of the oldest page's packets `arrived` the body's confirmed update. With none, it
// renews the one that the body has.
void LogStore::KeepConfirmed(const Reader& reader, std::uint32_t slot, std::uint32_t arrived) {
    Body& body = bodies_[slot];
    Extras& extras = extras_[slot];
    kept_.Reserve(2);
    Reader::Updates updates(reader, slot, 0, arrived, true);
    Update last;
    const bool isKnown = updates.Next(last) && last.delay != Removal;
    const std::optional<StoredState> state = isKnown ? reader.StateOf(slot, last) : std::nullopt;
    if (!state) {
        if (isKnown) SetDoubts(slot, rules_.UpdatesNeeded());
        DropConfirmed(slot);
        return;
    }
    const UpdateChoice choice = RunOn(last, updates, 0, rules_);
    const bool hasPrevious = choice.kind == UpdateChoice::Kind::RunsOn;
    const std::optional<StoredState> from =
        hasPrevious ? reader.StateOf(slot, choice.other) : std::nullopt;
    if (hasPrevious && !from) SetDoubts(slot, rules_.UpdatesNeeded());
    const bool runsOn = from && *from->epoch == *state->epoch &&
                        !IsSamePosition(*from->bodyPose.pose, *state->bodyPose.pose);

    const std::size_t firstLater = arrived != 0 ? 1 : 0;
    const std::optional<StoredState> present = reader.StateAt(slot, static_cast<Tick>(reader.now));
    if (!runsOn && !IsSentAgain(slot, firstLater) && present && IsSameState(*state, *present)) {
        DropConfirmed(slot);
        body.hasAnchor = true;
        extras.anchor = static_cast<Tick>(reader.now);
        extras.anchorSentTick = last.tick;
        extras.anchorDelay = last.delay;
        anchored_.Insert(slot);
        return;
    }

    const std::uint32_t leaf = kept_.AddBody(body.id);
    if (runsOn) kept_.Insert(leaf, {choice.other.tick, choice.other.delay}, from);
    kept_.Insert(leaf, {last.tick, last.delay}, state);
    DropConfirmed(slot);
    body.hasCopy = true;
    extras.keptLeaf = leaf;
    for (const PacketPage& page : packets_.Pages().subspan(firstLater)) {
        for (std::uint32_t mask = page.carried[slot]; mask != 0;)
            WidenKept(reader, slot, page.TickOf(TakeLatest(mask)));
    }
}

// A body with a copy is found by that copy's leaf alone, which must cover its later updates too.
void LogStore::WidenKept(const Reader& reader, std::uint32_t slot, std::int64_t tick) {
    const std::uint32_t leaf = extras_[slot].keptLeaf;
    const std::optional<StoredState> state = reader.StateAt(slot, static_cast<Tick>(tick));
    if (!state) return;
    PathBounds bounds = reader.history.windowTree->BoundsOf(bodies_[slot].id, *state->epoch);
    const std::uint32_t confirmed = kept_.NewestOf(leaf);
    if (const StoredState kept = kept_.StateOf(confirmed); *kept.epoch == *state->epoch)
        bounds.IncludeStep(kept.bodyPose.pose->position, state->bodyPose.pose->position,
                           tick - kept_.LabelOf(confirmed).tick);
    kept_.Widen(leaf, bounds);
}

// Every anchor is at least as new as the last check, so none is lost to a pause of under half
// the stored ticks.
FISHMMO_OUT_OF_LINE void LogStore::MoveAnchors(const Reader& reader) {
    ForgetResent();
    anchorsCheckedAt_ = reader.now;
    const Record& present = reader.history.records->Newest();
    anchored_.ForEach([this](std::uint32_t slot) { Prefetch(extras_, slot); });
    anchored_.ForEach([&](std::uint32_t slot) {
        if (!MoveAnchor(reader, present, slot)) KeepConfirmed(reader, slot, 0);
    });
}

// False, and no change, if the body has changed or has been sent again.
FISHMMO_FLATTEN bool LogStore::MoveAnchor(const Reader& reader, const Record& present,
                                          std::uint32_t slot) {
    const Body& body = bodies_[slot];
    Extras& extras = extras_[slot];
    const Record* anchor = RecordAt(reader.history, extras.anchor);
    if (body.isOnPages || anchor == nullptr) return false;
    const std::uint32_t then = anchor->IndexOf(body.id, extras.anchorIndex);
    const std::uint32_t now = present.IndexOf(body.id, then);
    if (then == NoLeaf || now == NoLeaf ||
        !IsSameState(reader.StateIn(*anchor, then), reader.StateIn(present, now)))
        return false;
    extras.anchor = static_cast<Tick>(reader.now);
    extras.anchorIndex = now;
    return true;
}

// Drops what only the oldest page needed, and the body itself if nothing is left of it.
void LogStore::Settle(std::uint32_t slot) {
    Body& body = bodies_[slot];
    Extras& extras = extras_[slot];
    const PacketPage& page = packets_.Pages().front();
    if (extras.isSuspect && page.MaskOf(extras.suspectUntil) != 0) {
        extras.isSuspect = false;
        --suspectBodies_;
    }
    const std::uint32_t newest = NewestUpdateOn(0, slot);
    if (newest == 0) return;
    body.isOnPages = false;
    if (extras.doubts > 0) return;
    if ((newest & page.received) != 0) body.isLost = false;
    if (!body.HasConfirmed() && (!body.isLost || body.delay == Removal)) bodies_.Remove(slot);
}

void LogStore::DropConfirmed(std::uint32_t slot) {
    Body& body = bodies_[slot];
    if (body.hasCopy) kept_.RemoveBody(extras_[slot].keptLeaf);
    anchored_.Erase(slot);
    body.hasCopy = body.hasAnchor = false;
}

void LogStore::SetDoubts(std::uint32_t slot, int doubts) {
    Extras& extras = extras_[slot];
    if (extras.doubts > 0) --doubtfulBodies_;
    if (doubts > 0) ++doubtfulBodies_;
    extras.doubts = static_cast<std::uint8_t>(doubts);
    if (doubts == 0) return;
    irregular_.Insert(slot);
    MarkLost(slot);
}

}  // namespace fishmmo::detail
