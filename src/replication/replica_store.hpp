#pragma once

#include <optional>
#include <span>
#include <vector>

#include <fishmmo/rewind/replica.hpp>

#include "replication/packet_check.hpp"
#include "replication/slot_table.hpp"
#include "replication/update_source.hpp"

namespace fishmmo::detail {

/// The contents of a `Replica`.
class ReplicaStore final : public UpdateSource {
public:
    explicit ReplicaStore(const UpdateRules& rules)
        : rules_(rules), kept_(rules.extrapolationTicks) {}

    Status Receive(PacketNumber packet, Tick tick, std::span<const ReceivedBody> carried,
                   std::span<const NetworkId> removed);
    [[nodiscard]] std::optional<Receipt> GetReceipt() const;
    [[nodiscard]] std::size_t MemoryUsage() const;

    [[nodiscard]] std::optional<MomentRange> Range() const override;
    [[nodiscard]] RewindReason Judge(const PartialSelection& selection) const override;
    [[nodiscard]] std::optional<SeenBody> See(NetworkId id,
                                              const PartialSelection& selection) const override;
    [[nodiscard]] PathStep StepFrom(NetworkId id, const PartialSelection& selection,
                                    std::int64_t start, std::int64_t limit) const override;
    [[nodiscard]] Knowledge KnowledgeOf(NetworkId id,
                                        const PartialSelection& selection) const override;
    [[nodiscard]] bool IsHandleInUse(Entity handle,
                                     const PartialSelection& selection) const override;
    void AppendIds(std::vector<Target>& bodies) const override;
    void Search(const UpdateSearch& search) const override;

private:
    struct Body {
        NetworkId id = NetworkId::None;
        std::uint32_t leaf = NoLeaf;  // In `kept_`.

        [[nodiscard]] std::uint64_t Key() const { return KeyOf(id); }
        [[nodiscard]] bool IsFree() const { return id == NetworkId::None; }
    };
    struct Reader;

    Status CheckContents(std::span<const ReceivedBody> carried, std::span<const NetworkId> removed);
    Error Place(PacketNumber packet, Tick tick, UpdateLabel& label);
    void MarkApplied(const UpdateLabel& label);
    void Keep(NetworkId id, const UpdateLabel& label, const std::optional<StoredState>& state);
    void DropOldUpdates(std::uint32_t slot, std::int64_t horizon);

    UpdateRules rules_;
    SlotTable<Body> bodies_;
    KeptUpdates kept_;
    Receipt receipt_;
    std::optional<NewestPacket> newest_;
    std::optional<Tick> strayTick_;  // Of the last packet, if it was too far ahead.
    std::int64_t nextDropTick_ = 0;
    std::uint32_t oldestCounter_ = 0;  // A receipt before this may need an update that is gone.
    std::vector<NetworkId> ids_;       // Of the packet being checked.
};

}  // namespace fishmmo::detail
