#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include <fishmmo/rewind/body_state.hpp>

#include "bvh/tree.hpp"
#include "history/body_pose.hpp"
#include "history/hash_table.hpp"
#include "math/prefetch.hpp"

namespace fishmmo::detail {

/// What rarely changes about a body, shared by the consecutive records in which it does not.
struct alignas(64) BodyInstance {
    Identity identity;
    std::uint32_t epoch = 0;
    std::uint32_t users = 0;  ///< Entries that name it. In a free instance, the next free one.
    std::shared_ptr<const RigData> rig;
};

/// One body at one tick.
struct Entry {
    Pose pose;
    NetworkId id = NetworkId::None;
    std::uint32_t flags = 0;
    std::uint32_t instance = 0;
    const RigData* rig = nullptr;
};

inline constexpr std::uint32_t NoBones = UINT32_MAX;

/// What most bodies lack, kept apart so that their entries stay small.
struct EntryExtras {
    std::uint32_t firstBone = NoBones;  ///< Into `Record::bones`.
    float scale = 1;
    float boneRadius = UnknownRadius;
};

/// Every body at one tick. A body's index in `entries` is its leaf. What queries read is first.
struct alignas(64) Record {
    std::vector<Entry> entries;
    std::vector<EntryExtras> extras;  ///< Entries past its end have no bones, and a scale of 1.
    /// Bounds each body here and, once there is a next record, on its way there.
    Tree tree;
    std::vector<std::uint32_t> idTable;  ///< A hash table of indices by id, at most half full.
    std::vector<Pose> bones;

    std::uint32_t treeAge = 0;  ///< Records since the tree's layout was built.
    std::uint32_t block = 0;    ///< Its number in `RecordBlocks`.

    /// Sizes a record that has no entries for its next use.
    void Reset(std::size_t bodyCapacity, std::size_t boneCapacity, bool hasExtras);
    [[nodiscard]] std::size_t MemoryUsage() const;

    /// The cell of `idTable` that holds this id's index, or that would.
    [[nodiscard]] std::size_t CellOf(NetworkId id) const {
        return FindCell(idTable, static_cast<std::uint32_t>(id),
                        [&](std::uint32_t index) { return entries[index].id == id; });
    }

    /// `NoLeaf` if the body is not here. Most bodies keep their index, so `guess` is tried first.
    [[nodiscard]] std::uint32_t IndexOf(NetworkId id, std::uint32_t guess = NoLeaf) const {
        return guess < entries.size() && entries[guess].id == id ? guess : idTable[CellOf(id)];
    }

    /// The index may be out of range.
    FISHMMO_ALWAYS_INLINE void PrefetchEntry(std::uint32_t index) const {
        const std::uintptr_t entry = AddressOf(entries.data(), index);
        Prefetch(entry);
        Prefetch(entry + sizeof(Entry) - 1);
    }

    [[nodiscard]] BodyPose BodyPoseAt(std::uint32_t index) const {
        const Entry& entry = entries[index];
        if (index >= extras.size()) return {entry.rig, &entry.pose, nullptr, 1};
        const auto [firstBone, scale, boneRadius] = extras[index];
        return {entry.rig, &entry.pose, firstBone != NoBones ? &bones[firstBone] : nullptr, scale,
                boneRadius};
    }
};

/// Checks all of a body but its pose and its bones' poses.
inline Error CheckBody(const BodyState& body) {
    if (body.identity.networkId == NetworkId::None) return Error::MissingNetworkId;
    if (body.rig == nullptr) return Error::MissingRig;
    const RigData* rig = RigData::Of(*body.rig);
    if (rig == nullptr) return body.rig->Validity().error;
    if (!IsScale(body.scale)) return Error::BadScale;
    const bool fits = body.bones.empty() || body.bones.size() == rig->parts.size();
    return fits ? Error::None : Error::WrongBoneCount;
}

}  // namespace fishmmo::detail
