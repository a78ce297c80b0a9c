#include <vector>

#include <fishmmo/scene/reference_scene.hpp>

#include "scene/inquiry.hpp"
#include "scene/mesh_data.hpp"

namespace fishmmo {
namespace detail {

// What a query reads of each candidate. A mesh is placed as a box whose frame is the mesh's.
struct alignas(64) Placement {
    Convex shape;
};

// What a query reads of each hit.
struct alignas(64) Label {
    Identity identity;
    Pose pose;
    glm::vec3 origin{0.0F};
    std::int32_t priority = 0;
    std::uint32_t flags = 0;
};

struct Traits {
    bool isTrigger = false;
    bool isMesh = false;
};

// What only edits read.
struct Source {
    Convex shapeInBody;
    Vector originInBody;
    std::shared_ptr<const MeshData> mesh;
    std::uint32_t layers = 0;  // None while the slot is free.
    std::uint32_t generation = 1;
};

inline Error MakeSource(const Collider& collider, Source& source) {
    Pose offset = collider.offset;
    if (const Error error = Sanitize(offset); error != Error::None) return error;
    source.layers = LayerMask::Of(collider.layer).bits;
    if (source.layers == 0) return Error::BadLayer;
    Convex shape = Cuboid{};
    if (collider.mesh != nullptr) {
        if (const Status validity = collider.mesh->Validity(); !validity) return validity.error;
        source.mesh = MeshData::Of(*collider.mesh);
    } else if (!MakeConvex(collider.shape, shape)) {
        return Error::BadShape;
    }
    source.shapeInBody = Placed(shape, FrameOf(offset));
    source.originInBody = Widen(offset.position);
    return Error::None;
}

// Slots hold colliders and are the tree's leaves.
class ColliderSet {
public:
    AddedCollider Add(const Collider& collider) {
        Source source;
        Pose pose = collider.pose;
        Error error = Size() < Limits::MaxColliders ? Sanitize(pose) : Error::OverLimit;
        if (error == Error::None) error = MakeSource(collider, source);
        if (error != Error::None) return {{error, collider.identity.networkId}};

        const std::uint32_t slot = TakeSlot();
        source.generation = sources_[slot].generation;
        sources_[slot] = std::move(source);
        labels_[slot] = {.identity = collider.identity,
                         .pose = pose,
                         .priority = collider.priority,
                         .flags = collider.flags};
        traits_[slot] = {collider.isTrigger, collider.mesh != nullptr};
        Place(slot, pose);
        tree_.Insert(slot, Enclosure(slot));
        Wear(EditWear);
        return {{}, ColliderId{std::uint64_t{sources_[slot].generation} << 32U | slot}};
    }

    Status Move(ColliderId id, Pose pose) {
        const std::uint32_t slot = SlotOf(id);
        if (slot == NoLeaf) return {Error::BadHandle};
        if (const Error error = Sanitize(pose); error != Error::None) {
            return {error, labels_[slot].identity.networkId};
        }
        Place(slot, pose);
        tree_.Move(slot, Enclosure(slot));
        Wear(1);
        return {};
    }

    Status Remove(ColliderId id) {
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

    [[nodiscard]] std::size_t Size() const { return size_; }

    template <class Query>
    void Search(const Query& query, IContactSink& sink) const {
        Inquiry inquiry;
        if ((query.filter.mask.bits & layers_) == 0 || !MakeInquiry(query, inquiry)) return;
        Probe probe = ProbeOf(inquiry);
        if (inquiry.isOverlap) probe.slack = originSlack_;
        float reach = UnlimitedReach;
        auto visit = [&](std::uint32_t slot) {
            Touch touch;
            if (Touches(inquiry, reach, slot, touch)) reach = Report(inquiry, slot, touch, sink);
            return reach;
        };
        tree_.Walk(probe, reach, visit);
    }

private:
    // The tree is rebuilt once wear reaches a multiple of its size: after it grows by an eighth, or
    // after everything in it has moved eight times.
    static constexpr std::size_t WearPerCollider = 8;
    static constexpr std::size_t EditWear = 64;

    bool Touches(const Inquiry& inquiry, float reach, std::uint32_t slot, Touch& touch) const {
        const Traits traits = traits_[slot];
        if (traits.isTrigger && inquiry.filter.triggers == Triggers::Skip) return false;
        if (traits.isMesh)
            return Meet(inquiry, reach, *sources_[slot].mesh, MeshFrame(slot), touch);
        return Meet(inquiry, reach, placements_[slot].shape, touch);
    }

    float Report(const Inquiry& inquiry, std::uint32_t slot, const Touch& touch,
                 IContactSink& sink) const {
        const Label& label = labels_[slot];
        Contact contact{{.identity = label.identity, .pose = label.pose, .flags = label.flags},
                        label.origin};
        contact.priority = label.priority;
        Describe(inquiry, touch, contact);
        return UsableReach(sink.Report(contact));
    }

    [[nodiscard]] const Frame& MeshFrame(std::uint32_t slot) const {
        return std::get_if<Cuboid>(&placements_[slot].shape)->frame;
    }

    [[nodiscard]] std::uint32_t SlotOf(ColliderId id) const {
        const auto value = static_cast<std::uint64_t>(id);
        const auto slot = static_cast<std::uint32_t>(value);
        const bool inUse = slot < sources_.size() && sources_[slot].layers != 0;
        return inUse && sources_[slot].generation == value >> 32U ? slot : NoLeaf;
    }

    std::uint32_t TakeSlot() {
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

    void Place(std::uint32_t slot, const Pose& pose) {
        const Frame frame = FrameOf(pose);
        placements_[slot].shape = Placed(sources_[slot].shapeInBody, frame);
        labels_[slot].pose = pose;
        labels_[slot].origin = Narrow(frame.ToWorld(sources_[slot].originInBody));
    }

    // The collider's bounds, which also widen the scene's layers and slack.
    Bounds Enclosure(std::uint32_t slot) {
        const Source& source = sources_[slot];
        const Extent extent =
            source.mesh ? ExtentOf(Placed(source.mesh->extent.AsCuboid(), MeshFrame(slot)))
                        : ExtentOf(placements_[slot].shape);
        const Vector origin = Widen(labels_[slot].origin);
        const double outside = Length(origin - Min(Max(origin, extent.low), extent.high));
        originSlack_ = static_cast<float>(Max(Widen(originSlack_), outside * 1.00001));
        layers_ |= source.layers;
        return Enclose(extent, source.layers);
    }

    void Wear(std::size_t amount) {
        wear_ += amount;
        if (wear_ < WearPerCollider * sources_.size()) return;
        wear_ = 0;
        layers_ = 0;
        originSlack_ = 0;
        items_.clear();
        for (std::uint32_t slot = 0; slot < sources_.size(); ++slot) {
            if (sources_[slot].layers != 0) items_.push_back(ItemOf(slot, Enclosure(slot)));
        }
        tree_.Build(items_, sources_.size());
        for (const BuildItem& item : items_) tree_.SetBounds(item.leaf, Enclosure(item.leaf));
        tree_.Refit();
    }

    Tree tree_;
    std::uint32_t layers_ = 0;  // Every layer in use, and perhaps some that were.
    float originSlack_ = 0;     // No origin lies further outside its collider's bounds.
    std::vector<Placement> placements_;
    std::vector<Label> labels_;
    std::vector<Traits> traits_;
    std::vector<Source> sources_;
    std::vector<std::uint32_t> freeSlots_;
    std::vector<BuildItem> items_;
    std::size_t size_ = 0;
    std::size_t wear_ = 0;
};

}  // namespace detail

ReferenceScene::ReferenceScene() = default;
ReferenceScene::ReferenceScene(ReferenceScene&& other) noexcept = default;
ReferenceScene& ReferenceScene::operator=(ReferenceScene&& other) noexcept = default;
ReferenceScene::~ReferenceScene() = default;

AddedCollider ReferenceScene::Add(const Collider& collider) {
    if (!colliders_) colliders_ = std::make_unique<detail::ColliderSet>();
    return colliders_->Add(collider);
}

Status ReferenceScene::Move(ColliderId id, const Pose& pose) {
    return colliders_ ? colliders_->Move(id, pose) : Status{Error::BadHandle};
}

Status ReferenceScene::Remove(ColliderId id) {
    return colliders_ ? colliders_->Remove(id) : Status{Error::BadHandle};
}

std::size_t ReferenceScene::Size() const { return colliders_ ? colliders_->Size() : 0; }

void ReferenceScene::Overlap(const OverlapQuery& query, IContactSink& sink) const {
    if (colliders_) colliders_->Search(query, sink);
}

void ReferenceScene::Raycast(const RayQuery& query, IContactSink& sink) const {
    if (colliders_) colliders_->Search(query, sink);
}

void ReferenceScene::ShapeCast(const ShapeCastQuery& query, IContactSink& sink) const {
    if (colliders_) colliders_->Search(query, sink);
}

}  // namespace fishmmo
