#include "scene/collider_set.hpp"

namespace fishmmo::detail {
namespace {

// The tree is rebuilt once wear reaches a multiple of its size: after it grows by an eighth, or
// after everything in it has moved eight times.
constexpr std::size_t WearPerCollider = 8;
constexpr std::size_t EditWear = 64;

}  // namespace

Error ColliderSet::MakeSource(const Collider& collider, Source& source) {
    Pose offset = collider.offset;
    if (const Error error = Sanitize(offset); error != Error::None) return error;
    source.layers = LayerMask::Of(collider.layer).bits;
    if (source.layers == 0) return Error::BadLayer;
    Convex shape = Cuboid{};
    if (collider.mesh != nullptr) {
        if (const Status validity = collider.mesh->Validity(); !validity) return validity.error;
        source.mesh = MeshData::Of(*collider.mesh);
    } else {
        if (!IsValid(collider.shape)) return Error::BadShape;
        shape = ConvexOf(collider.shape);
    }
    source.shapeInBody = Placed(shape, FrameOf(offset));
    source.originInBody = Widen(offset.position);
    return Error::None;
}

AddedCollider ColliderSet::Add(const Collider& collider) {
    Source source;
    Pose pose = collider.pose;
    Error error = size_ < Limits::MaxColliders ? Sanitize(pose) : Error::OverLimit;
    if (error == Error::None) error = MakeSource(collider, source);
    if (error != Error::None) return {{error, collider.identity.networkId}};

    const std::uint32_t slot = TakeSlot();
    source.generation = sources_[slot].generation;
    sources_[slot] = std::move(source);
    labels_[slot] = {.identity = collider.identity,
                     .pose = pose,
                     .priority = collider.priority,
                     .flags = collider.flags};
    traits_[slot] = {static_cast<std::uint8_t>(collider.layer), collider.isTrigger,
                     collider.mesh != nullptr};
    Place(slot, pose);
    tree_.Insert(slot, Enclosure(slot));
    Wear(EditWear);
    return {{}, ColliderId{std::uint64_t{sources_[slot].generation} << 32U | slot}};
}

Status ColliderSet::Move(ColliderId id, Pose pose) {
    const std::uint32_t slot = SlotOf(id);
    if (slot == NoLeaf) return {Error::BadHandle};
    if (const Error error = Sanitize(pose); error != Error::None)
        return {error, labels_[slot].identity.networkId};
    Place(slot, pose);
    tree_.Move(slot, Enclosure(slot));
    Wear(1);
    return {};
}

Status ColliderSet::Remove(ColliderId id) {
    const std::uint32_t slot = SlotOf(id);
    if (slot == NoLeaf) return {Error::BadHandle};
    tree_.Remove(slot);
    Source& source = sources_[slot];
    source.mesh.reset();
    source.layers = 0;
    // A slot that has run out of generations is retired, so that no stale id comes back.
    if (++source.generation != 0) freeSlots_.push_back(slot);
    --size_;
    Wear(EditWear);
    return {};
}

void ColliderSet::Search(const Inquiry& inquiry, const Probe& probe, IContactSink& sink,
                         float startReach, std::span<Route> routes) const {
    // An overlap ranks by origins, and the walk by bounds.
    const float slack = inquiry.isOverlap ? originSlack_ : 0;
    auto visit = [&](std::uint32_t slot, float reach) {
        const Traits traits = traits_[slot];
        if (!inquiry.filter.Admits(traits.layer, traits.isTrigger)) return reach;
        Touch touch;
        const bool touches =
            traits.isMesh ? Meet(inquiry, reach, *sources_[slot].mesh, MeshFrame(slot), touch)
                          : Meet(inquiry, reach, placements_[slot].shape, touch);
        if (!touches) return reach;
        const Label& label = labels_[slot];
        Contact contact;
        contact.identity = label.identity;
        contact.pose = label.pose;
        contact.flags = label.flags;
        contact.origin = label.origin;
        contact.priority = label.priority;
        Describe(inquiry, touch, contact);
        return Lesser(reach, UsableReach(sink.Report(contact)) + slack);
    };
    const LeafArrays arrays{{{placements_.data(), sizeof(Placement)},
                             {labels_.data(), sizeof(Label)},
                             {traits_.data(), sizeof(Traits)}}};
    routes.front() = tree_.RouteTo(visit, arrays);
    tree_.Walk(routes, probe, startReach);
}

std::uint32_t ColliderSet::SlotOf(ColliderId id) const {
    const auto value = static_cast<std::uint64_t>(id);
    const auto slot = static_cast<std::uint32_t>(value);
    const bool inUse = slot < sources_.size() && sources_[slot].layers != 0;
    return inUse && sources_[slot].generation == value >> 32U ? slot : NoLeaf;
}

std::uint32_t ColliderSet::TakeSlot() {
    ++size_;
    if (freeSlots_.empty()) {
        placements_.emplace_back();
        labels_.emplace_back();
        traits_.emplace_back();
        sources_.emplace_back();
        return static_cast<std::uint32_t>(sources_.size() - 1);
    }
    const std::uint32_t slot = freeSlots_.back();
    freeSlots_.pop_back();
    return slot;
}

void ColliderSet::Place(std::uint32_t slot, const Pose& pose) {
    const Frame frame = FrameOf(pose);
    placements_[slot].shape = Placed(sources_[slot].shapeInBody, frame);
    labels_[slot].pose = pose;
    labels_[slot].origin = Narrow(frame.ToWorld(sources_[slot].originInBody));
}

// The collider's bounds, which also widen the scene's classes and slack.
Bounds ColliderSet::Enclosure(std::uint32_t slot) {
    const Source& source = sources_[slot];
    const Extent extent = source.mesh
                              ? ExtentOf(Placed(source.mesh->extent.AsCuboid(), MeshFrame(slot)))
                              : ExtentOf(placements_[slot].shape);
    const Vector origin = Widen(labels_[slot].origin);
    const double outside = Length(origin - Min(Max(origin, extent.low), extent.high));
    originSlack_ = Greater(originSlack_, static_cast<float>(outside * 1.00001));
    const std::uint32_t classes = ClassesOf(source.layers, labels_[slot].identity);
    classes_ |= classes;
    return Enclose(extent, classes);
}

void ColliderSet::Wear(std::size_t amount) {
    wear_ += amount;
    if (wear_ < WearPerCollider * sources_.size()) return;
    wear_ = 0;
    classes_ = 0;
    originSlack_ = 0;
    items_.clear();
    bounds_.resize(sources_.size());
    for (std::uint32_t slot = 0; slot < sources_.size(); ++slot) {
        if (sources_[slot].layers == 0) continue;
        bounds_[slot] = Enclosure(slot);
        items_.push_back(ItemOf(slot, bounds_[slot]));
    }
    tree_.Build(items_, sources_.size());
    tree_.Refit(bounds_);
}

}  // namespace fishmmo::detail
