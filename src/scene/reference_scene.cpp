#include <fishmmo/scene/reference_scene.hpp>

#include "scene/collider_set.hpp"

namespace fishmmo {
namespace {

template <class Query>
FISHMMO_FLATTEN void Search(const detail::ColliderSet* colliders, Query query, IContactSink& sink) {
    if (colliders == nullptr || !detail::Prepare(query)) return;
    const detail::Inquiry inquiry(query);
    const detail::Probe probe = ProbeOf(inquiry);
    if (colliders->MayMeet(probe)) colliders->Search(inquiry, probe, sink);
}

}  // namespace

ReferenceScene::ReferenceScene() { isReferenceScene_ = true; }
ReferenceScene::ReferenceScene(ReferenceScene&& other) noexcept : ReferenceScene() {
    colliders_ = std::move(other.colliders_);
}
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
    Search(colliders_.get(), query, sink);
}

void ReferenceScene::Raycast(const RayQuery& query, IContactSink& sink) const {
    Search(colliders_.get(), query, sink);
}

void ReferenceScene::ShapeCast(const ShapeCastQuery& query, IContactSink& sink) const {
    Search(colliders_.get(), query, sink);
}

}  // namespace fishmmo
