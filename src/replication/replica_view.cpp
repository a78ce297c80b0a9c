// How a view reads a client's updates.
#include <utility>

#include "replication/replica_store.hpp"

namespace fishmmo::detail {

struct ReplicaStore::Reader {
    struct Updates {
        const Reader& reader;
        std::uint32_t next;

        bool Next(Update& update) {
            const KeptUpdates& kept = reader.store.kept_;
            while (next != NoLeaf) {
                const std::uint32_t index = std::exchange(next, kept.OlderThan(next));
                const UpdateLabel& label = kept.LabelOf(index);
                if (label.counter > reader.counter) continue;
                update = {label.tick, index, label.delay, true};
                return true;
            }
            return false;
        }
    };

    Reader(const ReplicaStore& source, const PartialSelection& selection)
        : store(source),
          rules(source.rules_),
          now(source.newest_.value_or(NewestPacket{}).tick),
          counter(selection.receipt != nullptr ? selection.receipt->counter
                                               : source.receipt_.counter) {}

    [[nodiscard]] std::uint32_t SlotOf(NetworkId id) const { return store.bodies_.Find(KeyOf(id)); }
    [[nodiscard]] Updates UpdatesOf(std::uint32_t slot) const {
        return {*this, store.kept_.NewestOf(store.bodies_[slot].leaf)};
    }
    [[nodiscard]] std::optional<StoredState> StateOf(std::uint32_t /*slot*/,
                                                     const Update& update) const {
        return store.kept_.StateOf(update.state);
    }

    const ReplicaStore& store;
    const UpdateRules& rules;
    std::int64_t now;
    std::uint32_t counter;  // The client made the receipt, so this alone says what it admits.
};

std::optional<MomentRange> ReplicaStore::Range() const {
    if (!newest_) return std::nullopt;
    return MomentRange{static_cast<Tick>(newest_->tick), rules_.windowTicks};
}

RewindReason ReplicaStore::Judge(const PartialSelection& selection) const {
    return Reader(*this, selection).counter < oldestCounter_ ? RewindReason::Unconfirmed
                                                             : RewindReason::None;
}

std::optional<SeenBody> ReplicaStore::See(NetworkId id, const PartialSelection& selection) const {
    return SeeId(Reader(*this, selection), id, selection);
}

PathStep ReplicaStore::StepFrom(NetworkId id, const PartialSelection& selection, std::int64_t start,
                                std::int64_t limit) const {
    return StepOfId(Reader(*this, selection), id, selection, start, limit);
}

Knowledge ReplicaStore::KnowledgeOf(NetworkId id, const PartialSelection& selection) const {
    return KnowledgeOfId(Reader(*this, selection), id);
}

bool ReplicaStore::IsHandleInUse(Entity handle, const PartialSelection& selection) const {
    const Reader reader(*this, selection);
    for (std::uint32_t slot = 0; slot < bodies_.Size(); ++slot) {
        Update newest;
        if (!bodies_[slot].IsFree() && reader.UpdatesOf(slot).Next(newest) &&
            newest.delay != Removal && HasHandle(*kept_.StateOf(newest.state).identity, handle))
            return true;
    }
    return false;
}

void ReplicaStore::AppendIds(std::vector<Target>& bodies) const { AppendIdsOf(bodies_, bodies); }

void ReplicaStore::Search(const UpdateSearch& search) const {
    SearchKept(Reader(*this, search.view.partial), kept_, search);
}

}  // namespace fishmmo::detail
