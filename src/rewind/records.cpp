#include "rewind/records.hpp"

#include <algorithm>

#include "scene/inquiry.hpp"

namespace fishmmo::detail {
namespace {

// A layout is refitted for this many records before bodies have mixed enough to build another.
constexpr std::uint32_t TreeLifetime = 8;

Bounds Classed(Bounds bounds, const RigData& rig, const Identity& identity) {
    bounds.classes = ClassesOf(rig.layers, identity);
    return bounds;
}

void MakeRoom(std::size_t& room, std::size_t needed) {
    if (needed > room) room = std::max(needed, room + room / 8);
}

Error AppendBones(Record& record, std::span<const Pose> bones) {
    const std::size_t first = record.bones.size();
    for (Pose bone : bones) {
        if (const Error error = Sanitize(bone); error != Error::None) {
            record.bones.resize(first);
            return error;
        }
        record.bones.push_back(bone);
    }
    record.firstBones.resize(record.entries.size(), NoBones);
    record.firstBones.push_back(static_cast<std::uint32_t>(first));
    return Error::None;
}

}  // namespace

FISHMMO_FLATTEN Status Records::Insert(std::size_t place, std::span<const BodyState> bodies,
                                       std::size_t maxViewSpan) {
    if (count_ == records_.size()) records_.push_back(std::make_unique<Record>());
    const auto first = records_.begin() + static_cast<std::ptrdiff_t>(place);
    const auto spare = records_.begin() + static_cast<std::ptrdiff_t>(count_++);
    std::rotate(first, spare, spare + 1);
    Record& record = *records_[place];
    const Record* previous = place > 0 ? records_[place - 1].get() : nullptr;

    Reserve(record, bodies);
    const Status status = Fill(record, bodies, previous);
    if (previous == nullptr || !InheritTree(record, *previous)) BuildTree(record);
    record.tree.Refit(bounds_);
    for (; place < count_; ++place) Link(place, maxViewSpan);
    return status;
}

void Records::DropOldest(std::size_t count) {
    for (std::size_t place = 0; place < count; ++place) {
        for (const Entry& entry : records_[place]->entries) {
            Life& life = lives_[entry.life];
            if (--life.users > 0) continue;
            life.rig.reset();
            life.users = freeLife_;
            freeLife_ = entry.life;
        }
    }
    std::rotate(records_.begin(), records_.begin() + static_cast<std::ptrdiff_t>(count),
                records_.end());
    count_ -= count;
}

void Records::Reserve(Record& record, std::span<const BodyState> bodies) {
    std::size_t bones = 0;
    for (const BodyState& body : bodies) bones += std::min(body.bones.size(), Limits::MaxHitboxes);
    MakeRoom(bodyRoom_, bodies.size());
    MakeRoom(boneRoom_, bones);
    record.entries.clear();
    record.entries.reserve(bodyRoom_);
    record.bones.clear();
    record.bones.reserve(boneRoom_);
    record.firstBones.clear();
    record.firstBones.reserve(boneRoom_ > 0 ? bodyRoom_ : 0);
    record.index.reserve(2 * bodyRoom_ + 1);

    record.steadyFor.reserve(bodyRoom_);
    record.tree.Reserve(bodyRoom_);
    lives_.reserve(bodyRoom_ + bodyRoom_ / 4 + 16);
    items_.reserve(bodyRoom_);
    bounds_.resize(bodyRoom_);
    numbers_.reserve(bodyRoom_);
}

Status Records::Fill(Record& record, std::span<const BodyState> bodies, const Record* previous) {
    // The same ids in the same order are free of repeats, and their index is already made.
    const auto sameId = [](const BodyState& body, const Entry& entry) {
        return body.identity.networkId == entry.id;
    };
    const bool sameIds =
        previous != nullptr && std::equal(bodies.begin(), bodies.end(), previous->entries.begin(),
                                          previous->entries.end(), sameId);
    if (!sameIds) record.index.assign(2 * bodies.size() + 1, NoLeaf);

    Status status;
    for (const BodyState& body : bodies) {
        const NetworkId id = body.identity.networkId;
        const bool repeated = !sameIds && record.PlaceOf(id) != NoLeaf;
        const Error error = repeated ? Error::RepeatedNetworkId : Append(record, body, previous);
        if (error == Error::None && !sameIds) record.AddToIndex(record.entries.size() - 1);
        if (error != Error::None && status) status = {error, id};
    }
    if (sameIds && status) {
        record.index = previous->index;
    } else if (sameIds) {
        record.index.assign(2 * bodies.size() + 1, NoLeaf);
        for (std::size_t place = 0; place < record.entries.size(); ++place)
            record.AddToIndex(place);
    }
    return status;
}

Error Records::Append(Record& record, const BodyState& body, const Record* previous) {
    Pose pose = body.pose;
    Error error = CheckBody(body);
    if (error == Error::None) error = Sanitize(pose);
    if (error == Error::None && !body.bones.empty()) error = AppendBones(record, body.bones);
    if (error != Error::None) return error;

    const auto place = static_cast<std::uint32_t>(record.entries.size());
    Entry& entry = record.entries.emplace_back();
    entry.pose = pose;
    entry.id = body.identity.networkId;
    entry.flags = body.flags;
    entry.life = ShareLife(body, previous, place);
    entry.rig = RigData::Of(*body.rig);
    const Stance stance = record.StanceAt(place);
    bounds_[place] = Classed(MotionOf(stance, stance).bounds, *entry.rig, body.identity);
    return Error::None;
}

std::uint32_t Records::ShareLife(const BodyState& body, const Record* previous,
                                 std::uint32_t guess) {
    Identity identity = body.identity;
    identity.part = 0;
    const std::uint32_t place =
        previous != nullptr ? previous->PlaceOf(identity.networkId, guess) : NoLeaf;
    if (place != NoLeaf) {
        const Entry& before = previous->entries[place];
        Life& life = lives_[before.life];
        if (life.epoch == body.epoch && life.identity == identity &&
            before.rig == RigData::Of(*body.rig)) {
            ++life.users;
            return before.life;
        }
    }
    std::uint32_t number = freeLife_;
    if (number == NoLeaf) {
        number = static_cast<std::uint32_t>(lives_.size());
        lives_.emplace_back();
    } else {
        freeLife_ = lives_[number].users;
    }
    lives_[number] = {identity, body.epoch, 1, RigData::Of(*body.rig)->shared_from_this()};
    return number;
}

// Reuses the previous record's layout, less the bodies that left and plus those that came.
bool Records::InheritTree(Record& record, const Record& previous) {
    record.treeAge = previous.treeAge + 1;
    if (record.treeAge == TreeLifetime) return false;
    numbers_.clear();
    bool unchanged = previous.entries.size() == record.entries.size();
    for (std::uint32_t place = 0; place < previous.entries.size(); ++place) {
        numbers_.push_back(Follow(previous.entries[place], place, record));
        unchanged = unchanged && numbers_.back() == place;
    }
    record.tree = previous.tree;
    if (unchanged) return true;
    record.tree.Renumber(numbers_, record.entries.size());
    for (std::uint32_t leaf = 0; leaf < record.entries.size(); ++leaf) {
        if (record.tree.Contains(leaf)) continue;
        if (!record.tree.CanInsertWithoutGrowing()) return false;
        record.tree.Insert(leaf, bounds_[leaf]);
    }
    return true;
}

void Records::BuildTree(Record& record) {
    items_.clear();
    for (std::uint32_t leaf = 0; leaf < record.entries.size(); ++leaf) {
        const glm::vec3& position = record.entries[leaf].pose.position;
        items_.push_back({{position.x, position.y, position.z}, leaf});
    }
    record.tree.Build(items_, items_.size());
    record.treeAge = 0;
}

// Stretches the bounds of `from` over the step to the next record, and returns the step's drift.
Drift Records::FitStep(Record& from, Record& to) {
    Drift step;
    for (std::uint32_t leaf = 0; leaf < from.entries.size(); ++leaf) {
        const Entry& entry = from.entries[leaf];
        const std::uint32_t later = Follow(entry, leaf, to);
        const Stance start = from.StanceAt(leaf);
        const Stance end = later != NoLeaf ? to.StanceAt(later) : start;
        const Motion motion = MotionOf(start, end);
        bounds_[leaf] = Classed(motion.bounds, *entry.rig, LifeOf(entry).identity);
        step = step.Or(motion.drift);
        if (later != NoLeaf && HasSameSkeleton(start, end)) {
            to.steadyFor[later] =
                static_cast<std::uint8_t>(std::min(from.steadyFor[leaf] + 1, UINT8_MAX));
        }
    }
    from.tree.Refit(bounds_);
    return step;
}

// Works out how far bodies can have come to this record from each earlier one. Steady bodies add
// up step by step; the few that were absent or changed on the way are measured directly.
void Records::Link(std::size_t place, std::size_t maxViewSpan) {
    Record& record = *records_[place];
    record.steadyFor.assign(record.entries.size(), 0);
    record.drifts.assign(maxViewSpan, {});
    if (place == 0) return;
    Record& previous = *records_[place - 1];
    const std::size_t span = std::min(place, maxViewSpan);
    const Drift step = FitStep(previous, record);

    for (std::uint32_t leaf = 0; leaf < record.entries.size(); ++leaf) {
        for (std::size_t back = record.steadyFor[leaf]; back < span; ++back) {
            const Record& earlier = *records_[place - 1 - back];
            const std::uint32_t before = Follow(record.entries[leaf], leaf, earlier);
            if (before == NoLeaf) continue;
            const Motion motion = MotionOf(earlier.StanceAt(before), record.StanceAt(leaf));
            record.drifts[back] = record.drifts[back].Or(motion.drift);
        }
    }
    for (std::size_t back = 0; back < span; ++back) {
        record.drifts[back] =
            record.drifts[back].Or(back == 0 ? step : previous.drifts[back - 1].Then(step));
    }
}

std::size_t Records::MemoryUsage() const {
    std::size_t bytes = sizeof(Records) + BytesOf(records_) + BytesOf(lives_) + BytesOf(items_) +
                        BytesOf(bounds_) + BytesOf(numbers_);
    for (const std::unique_ptr<Record>& record : records_) {
        bytes += sizeof(Record) + BytesOf(record->entries) + record->tree.MemoryUsage() +
                 BytesOf(record->index) + BytesOf(record->bones) + BytesOf(record->firstBones) +
                 BytesOf(record->steadyFor) + BytesOf(record->drifts);
    }
    return bytes;
}

}  // namespace fishmmo::detail
