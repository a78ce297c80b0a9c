#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <fishmmo/detail/rewind/update_rules.hpp>
#include <fishmmo/rewind/body_state.hpp>

#include "replication/path_bounds.hpp"
#include "replication/recorded_ids.hpp"
#include "replication/slot_table.hpp"

namespace fishmmo::detail {

/// One tree for a whole history, with a leaf for each epoch of each body that bounds it over every
/// stored tick. Whichever two ticks a client blended, the body is within its leaf, so all the
/// connections share this tree and none needs to keep one up to date.
class WindowTree {
public:
    struct alignas(64) Path {
        NetworkId id = NetworkId::None;
        std::uint32_t epoch = 0;
        Tick lastTick = 0;
        glm::vec3 lastPosition{0.0F};
        std::uint32_t recordIndex = 0;  ///< In the last record. Most bodies keep theirs.
        /// Holds the hitboxes in every stored pose, and their running on, about the position.
        Aabb<glm::vec3> reach{};

        [[nodiscard]] std::uint64_t Key() const { return KeyOf(id, epoch); }
        [[nodiscard]] bool IsFree() const { return id == NetworkId::None; }
    };

    explicit WindowTree(const UpdateRules& rules) : rules_(rules) {}

    /// Call it before the history takes `bodies`, with the ticks that it has so far. If either
    /// runs out of memory, the bounds are at worst too large.
    void Add(Tick tick, std::span<const BodyState> bodies, std::span<const Tick> recorded);

    [[nodiscard]] const Tree& GetTree() const { return tree_; }
    [[nodiscard]] const Path& PathAt(std::uint32_t leaf) const { return paths_[leaf]; }
    /// What that reads, for prefetching.
    [[nodiscard]] LeafArrays Arrays() const { return {{{paths_.Data(), sizeof(Path)}}}; }
    /// For a body that is in some record with that epoch.
    [[nodiscard]] const PathBounds& BoundsOf(NetworkId id, std::uint32_t epoch) const {
        return totals_[paths_.Find(KeyOf(id, epoch))];
    }
    /// It has none unless that tick was the last to be added.
    [[nodiscard]] const RecordedIds& IdsAt(Tick tick) const {
        return tick == lastAdded_ ? lastIds_ : noIds_;
    }
    [[nodiscard]] std::size_t MemoryUsage() const;

private:
    // Bounds cannot shrink, so they are also kept for each few ticks, and summed again when the
    // oldest of those leave.
    struct Period {
        std::vector<PathBounds> bounds;  // By leaf.
        Tick firstTick = 0;
        Tick lastTick = 0;
        bool isUsed = false;
    };
    static constexpr std::int64_t PeriodsPerWindow = 8;

    void DropOldPeriods(std::span<const Tick> recorded);
    Period& PeriodFor(Tick tick);
    void ShrinkIfSparse();
    std::uint32_t AddPath(const Path& path);
    std::uint32_t LeafFor(const BodyState& body, Tick tick);
    void Include(const BodyState& body, std::uint32_t recordIndex, Tick tick, Period& period);
    void UpdateTree();

    UpdateRules rules_;
    SlotTable<Path> paths_;
    std::array<Period, PeriodsPerWindow + 2> periods_;
    std::size_t current_ = 0;
    std::vector<PathBounds> totals_;  // By leaf, over all periods.
    std::vector<TreeBounds> leafBounds_;
    std::vector<BuildItem> items_;
    Tree tree_;
    bool needsBuild_ = true;
    Tick lastAdded_ = 0;
    RecordedIds lastIds_;
    RecordedIds noIds_;
};

}  // namespace fishmmo::detail
