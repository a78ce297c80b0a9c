#include "history/record_builder.hpp"

#include <algorithm>

#include "scene/categories.hpp"

namespace fishmmo::detail {
namespace {

// A layout is refitted for this many records before bodies have mixed enough to build another.
constexpr std::uint32_t RecordsPerLayout = 8;

}  // namespace

FISHMMO_FLATTEN Status RecordBuilder::Build(std::span<const BodyState> bodies) {
    FISHMMO_ASSERT(record_.entries.empty() && record_.entries.capacity() >= bodies.size());
    const auto sameId = [](const BodyState& body, const Entry& entry) {
        return body.identity.networkId == entry.id;
    };
    const bool sameIds = neighbour_ != nullptr &&
                         std::equal(bodies.begin(), bodies.end(), neighbour_->entries.begin(),
                                    neighbour_->entries.end(), sameId);
    const Status status = sameIds ? AppendAllWithSameIds(bodies) : AppendAll(bodies);
    if (!InheritTree()) {
        scratch_.Build(record_.tree, record_.entries.size());
        record_.treeAge = 0;
    }
    record_.tree.Refit(scratch_.bounds);
    return status;
}

Status RecordBuilder::AppendAll(std::span<const BodyState> bodies) {
    record_.idTable.assign(CellsFor(bodies.size()), NoLeaf);
    Status status;
    for (const BodyState& body : bodies) {
        std::uint32_t& cell = record_.idTable[record_.CellOf(body.identity.networkId)];
        const Error error = cell != NoLeaf ? Error::RepeatedNetworkId : Append(body);
        if (error == Error::None) {
            cell = count_ - 1;
        } else if (status) {
            status = {error, body.identity.networkId};
        }
    }
    return status;
}

// The neighbour's ids in the neighbour's order have no repeats, and their table is already made.
Status RecordBuilder::AppendAllWithSameIds(std::span<const BodyState> bodies) {
    Status status;
    for (const BodyState& body : bodies) {
        const Error error = Append(body);
        if (error != Error::None && status) status = {error, body.identity.networkId};
    }
    if (status) {
        record_.idTable = neighbour_->idTable;
        return status;
    }
    record_.idTable.assign(CellsFor(bodies.size()), NoLeaf);
    for (std::uint32_t index = 0; index < record_.entries.size(); ++index)
        record_.idTable[record_.CellOf(record_.entries[index].id)] = index;
    return status;
}

Error RecordBuilder::Append(const BodyState& body) {
    Pose pose = body.pose;
    Error error = CheckBody(body);
    if (error == Error::None) error = Sanitize(pose);
    const bool hasExtras = !body.bones.empty() || !IsOne(body.scale);
    if (error == Error::None && hasExtras) error = AppendExtras(body);
    if (error != Error::None) return error;

    const NetworkId id = body.identity.networkId;
    const std::uint32_t found = neighbour_ != nullptr ? neighbour_->IndexOf(id, guess_) : NoLeaf;
    const Entry* earlier = found != NoLeaf ? &neighbour_->entries[found] : nullptr;
    const RigData* rig = RigData::Of(*body.rig);
    const std::uint32_t instance = instances_.Acquire(body, earlier);
    const std::uint32_t index = count_++;
    const Entry& entry = record_.entries.emplace_back(Entry{pose, id, body.flags, instance, rig});
    if (earlier != nullptr) {
        guess_ = found + 1;
        if (found == index && earlier->instance == instance) ++sameEntries_;
    }
    const BodyPose bodyPose =
        hasExtras ? record_.BodyPoseAt(index) : BodyPose{rig, &entry.pose, nullptr, 1};
    scratch_.bounds[index] = {BoundsOfBlend(bodyPose, bodyPose),
                              CategoriesOf(rig->layers, body.identity)};
    return Error::None;
}

Error RecordBuilder::AppendExtras(const BodyState& body) {
    const std::size_t first = record_.bones.size();
    for (Pose bone : body.bones) {
        if (const Error error = Sanitize(bone); error != Error::None) {
            record_.bones.resize(first);
            return error;
        }
        record_.bones.push_back(bone);
    }
    record_.extras.resize(record_.entries.size());
    if (body.bones.empty()) {
        record_.extras.push_back({.scale = body.scale});
    } else {
        record_.extras.push_back({static_cast<std::uint32_t>(first), body.scale,
                                  BoneRadiusOf(*RigData::Of(*body.rig), &record_.bones[first])});
    }
    return Error::None;
}

// Reuses the neighbour's layout, less the bodies that left and plus those that came.
bool RecordBuilder::InheritTree() {
    if (neighbour_ == nullptr) return false;
    const std::vector<Entry>& earlier = neighbour_->entries;
    record_.treeAge = neighbour_->treeAge + 1;
    if (record_.treeAge == RecordsPerLayout || earlier.size() > record_.entries.capacity())
        return false;
    record_.tree = neighbour_->tree;
    if (sameEntries_ == earlier.size() && sameEntries_ == record_.entries.size()) return true;

    scratch_.numbers.clear();
    std::uint32_t guess = 0;
    for (const Entry& entry : earlier) {
        const std::uint32_t number = instances_.Follow(entry, guess, record_);
        scratch_.numbers.push_back(number);
        if (number != NoLeaf) guess = number + 1;
    }
    record_.tree.Renumber(scratch_.numbers, record_.entries.size());
    return scratch_.InsertMissing(record_.tree, 0, record_.entries.size());
}

FISHMMO_FLATTEN void FitStep(Record& from, const Record& to, const InstancePool& instances,
                             TreeScratch& scratch) {
    FISHMMO_ASSERT(scratch.bounds.size() >= from.entries.size());
    const std::span<const Entry> later = to.entries;
    const auto count = static_cast<std::uint32_t>(from.entries.size());
    const bool hasExtras = !from.extras.empty() || !to.extras.empty();
    TreeBounds* bounds = scratch.bounds.data();
    std::uint32_t guess = 0;
    for (std::uint32_t leaf = 0; leaf < count; ++leaf) {
        const Entry& entry = from.entries[leaf];
        const bool guessed = guess < later.size() && later[guess].instance == entry.instance;
        const std::uint32_t found = guessed ? guess : instances.Follow(entry, guess, to);
        BodyPose start{entry.rig, &entry.pose, nullptr, 1};
        if (hasExtras) start = from.BodyPoseAt(leaf);
        BodyPose end = start;
        if (found != NoLeaf) {
            end = hasExtras ? to.BodyPoseAt(found)
                            : BodyPose{entry.rig, &later[found].pose, nullptr, 1};
            guess = found + 1;
        }
        bounds[leaf] = {BoundsOfBlend(start, end),
                        CategoriesOf(entry.rig->layers, instances[entry].identity)};
    }
    from.tree.Refit(scratch.bounds);
}

}  // namespace fishmmo::detail
