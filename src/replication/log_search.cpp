// How a query finds its bodies in the server's view of one client.
//
// The window tree offers each body that came near the query in any stored tick, and most are far
// from it in this view. Each is bounded again, by the two updates around its moment, and only those
// that are still near are blended and tested. That takes a chain of three reads, which all miss the
// cache. So candidates go through each step together, and each step prefetches for the next.
#include <array>

#include "bvh/small_tree.hpp"
#include "replication/log_reader.hpp"
#include "replication/window_tree.hpp"

namespace fishmmo::detail {

class LogStore::Candidates {
public:
    Candidates(Reader& reader, const UpdateSearch& search)
        : reader_(reader),
          log_(reader.log),
          search_(search),
          anchors_(RecordAt(reader.history, static_cast<Tick>(log_.anchorsCheckedAt_))) {}

    void Add(const WindowTree::Path& path) {
        candidates_[count_++].path = &path;
        log_.bodies_.PrefetchCell(KeyOf(path.id));
        if (count_ == candidates_.size()) TestAll();
    }

    FISHMMO_OUT_OF_LINE void TestAll() {
        SmallTree tree;
        BoundAll(std::span(candidates_).first(std::exchange(count_, 0)), tree);
        auto visit = [this](std::uint32_t index, float earlyOut) {
            const Candidate& candidate = candidates_[index];
            reader_.likelyIndex = candidate.path->recordIndex;
            return Lesser(earlyOut,
                          TestSlot(reader_, candidate.slot, &candidate.path->epoch, search_));
        };
        tree.Walk(search_.swept, search_.bodySearch.EarlyOut(), visit);
    }

private:
    // The records of a body's updates on each side of a moment. Null if they are not known.
    struct Neighbours {
        const Record* before;
        const Record* after;
    };
    struct Candidate {
        const WindowTree::Path* path;
        std::uint32_t slot;  // `NoLeaf` for a body that the view does not take from the history.
        Neighbours atEnd;
        Neighbours atStart;  // Set if bodies move during a sweep.
    };

    FISHMMO_OUT_OF_LINE FISHMMO_FLATTEN void BoundAll(std::span<Candidate> candidates,
                                                      SmallTree& tree) const {
        for (Candidate& candidate : candidates)
            candidate.slot = reader_.GuessSlot(candidate.path->id);
        for (Candidate& candidate : candidates) {
            const NetworkId id = candidate.path->id;
            candidate.slot = log_.bodies_.Find(KeyOf(id), candidate.slot);
            if (candidate.slot == NoLeaf || log_.bodies_[candidate.slot].hasCopy ||
                search_.view.FindLive(id) != nullptr) {
                candidate.slot = NoLeaf;
                continue;
            }
            candidate.atEnd = NeighboursOf(candidate, search_.view.partial);
            PrefetchForTest(candidate);
            if (search_.motionStart != nullptr)
                candidate.atStart = NeighboursOf(candidate, *search_.motionStart);
        }
        for (std::uint32_t index = 0; index < candidates.size(); ++index) {
            if (candidates[index].slot != NoLeaf) tree.Add(index, BoundsOf(candidates[index]));
        }
    }

    // Whichever rule shows the body, it is between these two updates, or runs on from the first.
    [[nodiscard]] Neighbours NeighboursOf(const Candidate& candidate,
                                          const PartialSelection& selection) const {
        const Body& body = log_.bodies_[candidate.slot];
        if (body.delay == Removal || log_.IsSuspect(candidate.slot)) return {};
        const std::int64_t moment = Unwrapped(selection.moment, reader_.now);
        const std::int64_t shown = (moment - body.delay * (WholeTick / DelayPerTick)) >> 16;
        std::optional<std::int64_t> after;
        for (const Reader::RecentPage& recent : reader_.RecentPages()) {
            std::uint32_t mask = recent.carried[candidate.slot] & recent.admitted;
            // The delay that counts is that of the newest update that the client had.
            if (mask != 0 && !after && body.MayChangeDelayFrom(*recent.page)) return {};
            while (mask != 0) {
                const std::int64_t tick = recent.page->TickOf(TakeLatest(mask));
                if (tick <= shown)
                    return {RecordOf(candidate, tick), RecordOf(candidate, after.value_or(tick))};
                after = tick;
            }
        }
        return {};
    }

    [[nodiscard]] const Record* RecordOf(const Candidate& candidate, std::int64_t tick) const {
        const Record* record = RecordAt(reader_.history, static_cast<Tick>(tick));
        if (record != nullptr) record->PrefetchEntry(candidate.path->recordIndex);
        return record;
    }

    FISHMMO_ALWAYS_INLINE void PrefetchForTest(const Candidate& candidate) const {
        const std::uint32_t index = candidate.path->recordIndex;
        Prefetch(AddressOf(reader_.history.records->Instances(), index));
        if (candidate.atEnd.before != nullptr) return;
        Prefetch(log_.extras_, candidate.slot);
        if (anchors_ != nullptr) anchors_->PrefetchEntry(index);
    }

    [[nodiscard]] TreeBounds BoundsOf(const Candidate& candidate) const {
        const WindowTree::Path& path = *candidate.path;
        Aabb<glm::vec3> positions = TreeBounds{}.box;
        const auto include = [&](const Record* record) {
            const std::uint32_t index =
                record != nullptr ? record->IndexOf(path.id, path.recordIndex) : NoLeaf;
            if (index == NoLeaf) return false;
            const glm::vec3& position = record->entries[index].pose.position;
            positions = Union(positions, {position, position});
            return true;
        };
        const bool isKnown =
            include(candidate.atEnd.before) && include(candidate.atEnd.after) &&
            (search_.motionStart == nullptr ||
             (include(candidate.atStart.before) && include(candidate.atStart.after)));
        if (!isKnown) return SmallTree::Everywhere();
        return {{positions.low + path.reach.low, positions.high + path.reach.high}, UINT32_MAX};
    }

    Reader& reader_;
    const LogStore& log_;
    const UpdateSearch& search_;
    const Record* anchors_;  // Where most still bodies are anchored.
    std::size_t count_ = 0;
    std::array<Candidate, SmallTree::Capacity> candidates_;
};

void LogStore::Search(const UpdateSearch& search) const {
    Reader reader(*this, search.view.partial);
    if (reader.history.ticks.empty()) return;
    const WindowTree& window = *reader.history.windowTree;
    Candidates candidates(reader, search);
    auto visit = [&](std::uint32_t leaf, float earlyOut) {
        candidates.Add(window.PathAt(leaf));
        return Lesser(earlyOut, search.bodySearch.EarlyOut());
    };
    window.GetTree().Walk(search.swept, search.bodySearch.EarlyOut(), visit, window.Arrays());
    candidates.TestAll();
    SearchKept(reader, kept_, search);
}

}  // namespace fishmmo::detail
