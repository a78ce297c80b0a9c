#include "replication/window_tree.hpp"

#include <algorithm>
#include <utility>

#include <fishmmo/detail/rewind/window_tree_store.hpp>

#include "history/seen_body.hpp"

namespace fishmmo::detail {

void WindowTree::Add(Tick tick, std::span<const BodyState> bodies, std::span<const Tick> recorded) {
    DropOldPeriods(recorded);
    ShrinkIfSparse();
    lastIds_.Reset(bodies.size());
    lastAdded_ = tick;
    Period& period = PeriodFor(tick);
    for (std::uint32_t index = 0; index < bodies.size(); ++index)
        Include(bodies[index], index, tick, period);
    UpdateTree();
}

void WindowTree::DropOldPeriods(std::span<const Tick> recorded) {
    bool dropped = false;
    for (Period& period : periods_) {
        // A period after the newest record dates from before the tick counter restarted.
        const bool isNeeded = !recorded.empty() &&
                              TicksBetween(recorded.front(), period.lastTick) >= 0 &&
                              TicksBetween(period.firstTick, recorded.back()) >= 0;
        if (!period.isUsed || isNeeded) continue;
        std::fill(period.bounds.begin(), period.bounds.end(), PathBounds{});
        period.isUsed = false;
        dropped = true;
    }
    if (!dropped) return;
    needsBuild_ = true;
    for (std::uint32_t leaf = 0; leaf < paths_.Size(); ++leaf) {
        totals_[leaf] = {};
        for (const Period& period : periods_) totals_[leaf].Include(period.bounds[leaf]);
        if (paths_[leaf].IsFree() || !totals_[leaf].IsEmpty()) continue;
        if (tree_.Contains(leaf)) tree_.Remove(leaf);
        paths_.Remove(leaf);
    }
}

// Gives memory back once a great crowd has left the window.
void WindowTree::ShrinkIfSparse() {
    constexpr std::size_t SmallEnough = 256;
    if (paths_.Size() <= std::max(4 * paths_.Count(), SmallEnough)) return;
    WindowTree smaller(rules_);
    smaller.current_ = current_;
    for (std::size_t index = 0; index < periods_.size(); ++index) {
        const Period& period = periods_[index];
        smaller.periods_[index] = {{}, period.firstTick, period.lastTick, period.isUsed};
    }
    for (std::uint32_t leaf = 0; leaf < paths_.Size(); ++leaf) {
        if (paths_[leaf].IsFree()) continue;
        const std::uint32_t moved = smaller.AddPath(paths_[leaf]);
        smaller.totals_[moved] = totals_[leaf];
        for (std::size_t index = 0; index < periods_.size(); ++index)
            smaller.periods_[index].bounds[moved] = periods_[index].bounds[leaf];
    }
    smaller.UpdateTree();
    *this = std::move(smaller);
}

WindowTree::Period& WindowTree::PeriodFor(Tick tick) {
    const std::int64_t sinceFirst = TicksBetween(periods_[current_].firstTick, tick);
    if (sinceFirst > rules_.StoredTicks() / PeriodsPerWindow ||
        sinceFirst < -rules_.StoredTicks()) {
        for (std::size_t index = 0; index < periods_.size(); ++index) {
            if (!periods_[index].isUsed) current_ = index;
        }
    }
    Period& period = periods_[current_];
    if (!period.isUsed || TicksBetween(period.firstTick, tick) < 0) period.firstTick = tick;
    if (!period.isUsed || TicksBetween(period.lastTick, tick) > 0) period.lastTick = tick;
    period.isUsed = true;
    return period;
}

std::uint32_t WindowTree::LeafFor(const BodyState& body, Tick tick) {
    const Path path{body.identity.networkId, body.epoch, tick - 1, body.pose.position};
    const std::uint32_t leaf = paths_.Find(path.Key());
    return leaf != NoLeaf ? leaf : AddPath(path);
}

std::uint32_t WindowTree::AddPath(const Path& path) {
    paths_.Reserve();
    const auto fit = [size = paths_.Capacity()](auto& byLeaf) {
        byLeaf.reserve(size);
        byLeaf.resize(size);
    };
    for (Period& period : periods_) fit(period.bounds);
    fit(totals_);
    fit(leafBounds_);
    items_.reserve(paths_.Capacity());
    tree_.Reserve(paths_.Capacity());
    return paths_.Add(path);
}

void WindowTree::Include(const BodyState& body, std::uint32_t recordIndex, Tick tick,
                         Period& period) {
    if (CheckState(body) != Error::None) return;
    lastIds_.Insert(body.identity.networkId);
    const std::uint32_t leaf = LeafFor(body, tick);
    const Pose pose = SanitizedOrIdentity(body.pose);
    PathBounds added;
    added.Include({RigData::Of(*body.rig), &pose, body.bones.empty() ? nullptr : body.bones.data(),
                   body.scale},
                  body.identity);

    Path& path = paths_[leaf];
    path.recordIndex = recordIndex;
    const std::int64_t step = TicksBetween(path.lastTick, tick);
    if (step > 0 || step < -rules_.StoredTicks()) {
        added.IncludeStep(path.lastPosition, pose.position, step);
        path.lastTick = tick;
        path.lastPosition = pose.position;
    } else {
        // The neighbours of a late tick are not known here.
        added.Include(totals_[leaf]);
        added.IncludeAnyStep();
    }
    period.bounds[leaf].Include(added);
    totals_[leaf].Include(added);
}

void WindowTree::UpdateTree() {
    items_.clear();
    for (std::uint32_t leaf = 0; leaf < paths_.Size(); ++leaf) {
        if (paths_[leaf].IsFree()) continue;
        leafBounds_[leaf] = totals_[leaf].ForTree(rules_.extrapolationTicks);
        paths_[leaf].reach = totals_[leaf].ReachOf(leafBounds_[leaf].box);
        items_.push_back(ItemOf(leaf, leafBounds_[leaf].box));
        if (needsBuild_ || tree_.Contains(leaf)) continue;
        needsBuild_ = !tree_.CanInsertWithoutGrowing();
        if (!needsBuild_) tree_.Insert(leaf, leafBounds_[leaf]);
    }
    if (needsBuild_) tree_.Build(items_, paths_.Size());
    needsBuild_ = false;
    tree_.Refit(leafBounds_);
}

std::size_t WindowTree::MemoryUsage() const {
    std::size_t bytes = sizeof(WindowTree) + paths_.MemoryUsage() + BytesOf(totals_) +
                        BytesOf(leafBounds_) + BytesOf(items_) + tree_.MemoryUsage() +
                        lastIds_.MemoryUsage();
    for (const Period& period : periods_) bytes += BytesOf(period.bounds);
    return bytes;
}

WindowTreeStore::WindowTreeStore() = default;
WindowTreeStore::WindowTreeStore(WindowTreeStore&& other) noexcept = default;
WindowTreeStore& WindowTreeStore::operator=(WindowTreeStore&& other) noexcept = default;
WindowTreeStore::~WindowTreeStore() = default;

void WindowTreeStore::Add(const UpdateRules& rules, Tick tick, std::span<const BodyState> bodies,
                          std::span<const Tick> recorded) {
    if (!tree_) tree_ = std::make_unique<WindowTree>(rules);
    tree_->Add(tick, bodies, recorded);
}

std::size_t WindowTreeStore::MemoryUsage() const { return tree_ ? tree_->MemoryUsage() : 0; }

}  // namespace fishmmo::detail
