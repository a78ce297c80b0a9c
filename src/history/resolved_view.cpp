#include <algorithm>

#include "history/live_bodies.hpp"
#include "history/one_body_search.hpp"
#include "history/snapshot_pair.hpp"
#include "replication/update_source.hpp"

namespace fishmmo::detail {
namespace {

std::optional<SeenBody> SeeRecorded(const ResolvedView& view, NetworkId id) {
    if (view.ShowsUpdates()) return view.partial.source->See(id, view.partial);
    if (view.records == nullptr || view.KnowledgeOf(id) != Knowledge::Known) return std::nullopt;
    return SnapshotPair(*view.records, view.blend).Find(id);
}

Target WholeBody(const SeenBody& body) {
    Target target;
    body.Describe(target);
    target.identity.part = 0;
    return target;
}

void AppendKnownBodies(const ResolvedView& view, std::vector<Target>& bodies) {
    std::size_t kept = bodies.size();
    view.partial.source->AppendIds(bodies);
    for (std::size_t next = kept; next < bodies.size(); ++next) {
        const NetworkId id = bodies[next].identity.networkId;
        if (view.FindLive(id) != nullptr) continue;
        if (const std::optional<SeenBody> body = SeeRecorded(view, id))
            bodies[kept++] = WholeBody(*body);
    }
    bodies.resize(kept);
}

}  // namespace

FISHMMO_FLATTEN std::optional<SeenBody> SeeLive(const ResolvedView& view, const LiveBody& body) {
    if (body.state) return SeenBody::FromState(*body.state);
    if (body.networkId == NetworkId::None) return std::nullopt;
    return SeeRecorded(view.Present(), body.networkId);
}

std::optional<SeenBody> See(const ResolvedView& view, NetworkId id) {
    const LiveBody* live = view.FindLive(id);
    return live != nullptr ? SeeLive(view, *live) : SeeRecorded(view, id);
}

ResolvedView ResolvedView::Present() const {
    ResolvedView present = *this;
    present.partial.mode = PartialSelection::Mode::NewestUpdates;
    if (records != nullptr) {
        present.blend = {records->NewestIndex(), records->NewestIndex(), 0};
        present.partial = {};
    }
    return present;
}

Knowledge ResolvedView::KnowledgeOf(NetworkId id) const {
    return partial.source != nullptr ? partial.source->KnowledgeOf(id, partial) : Knowledge::Known;
}

bool ResolvedView::StillExists(const Target& target) const {
    if (!target.recorded) return true;
    const NetworkId id = target.identity.networkId;
    // The records come first: a state that the game gave may date from before the body left.
    if (const std::optional<SeenBody> now = SeeRecorded(Present(), id))
        return HaveSameHandles(now->GetIdentity(), target.identity);
    const std::optional<Target> given = Present().Find(id);
    if (!given || !HaveSameHandles(given->identity, target.identity)) return false;
    for (std::uint32_t index = 0; records != nullptr && index < records->NewestIndex(); ++index) {
        if ((*records)[index].IndexOf(id) != NoLeaf) return false;
    }
    return true;
}

bool ResolvedView::WasUnder(const Identity& then, Entity root) const {
    if (HasHandle(then, root)) return !partial.source->IsHandleInUse(root, partial);
    return IsAtOrBelow(*options->directory, then.object, root) &&
           !partial.source->IsHandleInUse(then.object, partial);
}

bool ResolvedView::HidesLive(NetworkId id) const {
    const LiveBody* live = FindLive(id);
    if (live != nullptr && live->state) return true;
    // A client has no collider of a body that it was not sent, so neither peer may use one.
    if (partial.source != nullptr) return live == nullptr || SeeLive(*this, *live).has_value();
    if (records == nullptr) return false;
    if (records->Newest().IndexOf(id) != NoLeaf) return true;
    if (live != nullptr) return false;
    // A body that only a later record has is hidden too: in this view it has not spawned yet.
    for (std::uint32_t index = blend.first; index < records->NewestIndex(); ++index) {
        if ((*records)[index].IndexOf(id) != NoLeaf) return true;
    }
    return false;
}

std::optional<Target> ResolvedView::Find(NetworkId id) const {
    const std::optional<SeenBody> body = See(*this, id);
    if (!body) return std::nullopt;
    return WholeBody(*body);
}

void ResolvedView::AppendBodies(std::vector<Target>& bodies) const {
    ForEachLiveBody(*this, false, [&](const SeenBody& body) { bodies.push_back(WholeBody(body)); });
    if (partial.source != nullptr) {
        AppendKnownBodies(*this, bodies);
    } else if (records != nullptr) {
        const SnapshotPair pair(*records, blend);
        const std::vector<Entry>& entries = pair.first.entries;
        for (std::uint32_t index = 0; index < entries.size(); ++index) {
            if (FindLive(entries[index].id) == nullptr) bodies.push_back(WholeBody(pair.At(index)));
        }
    }
    std::sort(bodies.begin(), bodies.end(), [](const Target& a, const Target& b) {
        return a.identity.networkId < b.identity.networkId;
    });
}

void ResolvedView::AppendColliders(NetworkId id, std::vector<Collider>& colliders) const {
    const std::optional<SeenBody> body = See(*this, id);
    if (!body) return;
    Target target = WholeBody(*body);
    for (const RigPart& part : body->Parts(options->useHulls)) {
        target.identity.part = part.number;
        colliders.push_back({.identity = target.identity,
                             .shape = part.hitbox.shape,
                             .mesh = part.hitbox.mesh,
                             .pose = target.pose,
                             .offset = body->ScaledOffsetOf(part),
                             .layer = part.hitbox.layer,
                             .isTrigger = part.hitbox.isTrigger,
                             .priority = part.hitbox.priority,
                             .flags = target.flags,
                             .material = part.hitbox.material,
                             .convexHull = part.hitbox.convexHull,
                             .scale = body->ScaleOf(part)});
    }
}

}  // namespace fishmmo::detail
