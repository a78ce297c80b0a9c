#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <fishmmo/detail/core/pose_math.hpp>
#include <fishmmo/detail/rewind/resolved_view.hpp>
#include <fishmmo/detail/rewind/view_search.hpp>
#include <fishmmo/detail/scene/query_validation.hpp>
#include <fishmmo/rewind/hitbox_history.hpp>
#include <fishmmo/rewind/replica.hpp>
#include <fishmmo/rewind/update_log.hpp>
#include <fishmmo/rewind/view_options.hpp>
#include <fishmmo/rewind/view_resolution.hpp>
#include <fishmmo/scene/collider.hpp>
#include <fishmmo/scene/physics_scene.hpp>
#include <fishmmo/scene/reference_scene.hpp>

namespace fishmmo {

class RewoundScene;

namespace detail {
inline ResolvedView Resolve(const RewoundScene& view);
inline ResolvedView Resolve(const RewoundScene& view, const std::optional<RewindTarget>& target);
inline Timeline TimelineOf(const RewoundScene& view);
}  // namespace detail

/// The world as one caster saw it: recorded bodies at a past moment, and the rest of a live scene.
///
/// A cheap value that changes nothing. It refers to the scene and the history, which must outlive
/// it, and reads them afresh on each call. Any number of threads may use it between writes.
class RewoundScene final : public IPhysicsScene {
public:
    /// The view at `target`, or the present for `std::nullopt`. A target that cannot be shown is
    /// clamped, and `Result` says why. The caster is never rewound.
    RewoundScene(const IPhysicsScene& live, const HitboxHistory& history,
                 const std::optional<RewindTarget>& target, const LiveBody& caster = {},
                 const ViewOptions& options = {})
        : live_(&live), history_(&history), caster_(caster.networkId), options_(options) {
        // Copying a whole optional just after its parts were written stalls the processor.
        if (target) target_ = RewindTarget{target->from, target->to, target->fraction};
        if (caster.state) caster_.state = *caster.state;
    }

    /// The server's view under partial updates: what the client of `log` drew. Each body stands
    /// between the updates that the client had. Live colliders with a network id are hidden, except
    /// those of the caster and of `ViewOptions::keepLive`.
    RewoundScene(const IPhysicsScene& live, const UpdateLog& log, const PartialView& view,
                 const LiveBody& caster = {}, const ViewOptions& options = {})
        : live_(&live),
          history_(log.store_ ? log.history_ : nullptr),
          updates_(detail::SourceOf(log.store_.get())),
          target_(ToRewindTarget(view.moment)),
          caster_(caster),
          options_(options),
          claim_(view) {}

    /// The client's view under partial updates, for drawing and predicting. It is the view that the
    /// server rebuilds from its `UpdateLog`.
    RewoundScene(const IPhysicsScene& live, const Replica& replica, const PartialView& view,
                 const LiveBody& caster = {}, const ViewOptions& options = {})
        : live_(&live),
          updates_(detail::SourceOf(replica.store_.get())),
          target_(ToRewindTarget(view.moment)),
          caster_(caster),
          options_(options),
          claim_(view) {}

    /// The present, on a peer that keeps no history.
    explicit RewoundScene(const IPhysicsScene& live, const LiveBody& caster = {},
                          const ViewOptions& options = {})
        : live_(&live), caster_(caster), options_(options) {}

    /// A view cannot be made from a temporary, which it would outlive.
    RewoundScene(const IPhysicsScene&&, const HitboxHistory&, const std::optional<RewindTarget>&,
                 const LiveBody& = {}, const ViewOptions& = {}) = delete;
    RewoundScene(const IPhysicsScene&, const HitboxHistory&&, const std::optional<RewindTarget>&,
                 const LiveBody& = {}, const ViewOptions& = {}) = delete;
    RewoundScene(const IPhysicsScene&&, const UpdateLog&, const PartialView&, const LiveBody& = {},
                 const ViewOptions& = {}) = delete;
    RewoundScene(const IPhysicsScene&&, const Replica&, const PartialView&, const LiveBody& = {},
                 const ViewOptions& = {}) = delete;
    explicit RewoundScene(const IPhysicsScene&&, const LiveBody& = {},
                          const ViewOptions& = {}) = delete;
    /// A view cannot be laid over another to change its caster.
    RewoundScene(const RewoundScene&, const LiveBody&, const ViewOptions& = {}) = delete;

    /// The same scene, caster and options at another moment, or in the present for `std::nullopt`.
    ///
    /// With partial updates, client and server agree up to the claimed moment. At a later one, the
    /// server shows its own records, without the bodies that the client does not know. The server's
    /// present is the whole world; a client's present is each body's newest update.
    [[nodiscard]] RewoundScene At(const std::optional<RewindTarget>& target) const {
        RewoundScene other = *this;
        other.target_ = target;
        return other;
    }

    /// Whether the view is exact, clamped or uncompensated, why, and the blend that it shows.
    [[nodiscard]] RewindResult Result() const;

    /// The caster's id, or `NetworkId::None`.
    [[nodiscard]] NetworkId Caster() const { return caster_.networkId; }
    /// The options that were given to the constructor.
    [[nodiscard]] const ViewOptions& Options() const { return options_; }

    /// A recorded or kept-live body as it stands in this view; nothing if it is not there.
    [[nodiscard]] std::optional<Target> Find(NetworkId id) const {
        return detail::Resolve(*this).Find(id);
    }

    /// Replaces `bodies` with every recorded or kept-live body in this view, in order of network
    /// id. Draw these, and the player sees exactly what can be hit.
    void Bodies(std::vector<Target>& bodies) const {
        bodies.clear();
        detail::Resolve(*this).AppendBodies(bodies);
    }

    /// Replaces `colliders` with the hitboxes of that body as they stand in this view, bones
    /// blended and the body's scale applied to each `scale` and `offset`. A `ReferenceScene` built
    /// from them answers as this view does, bit for bit, but for a hit's `recorded`, `epoch` and
    /// `scale`. A mesh or hull that one points to lasts as long as the rig does, and so at least as
    /// long as this view may be used.
    void Colliders(NetworkId id, std::vector<Collider>& colliders) const {
        colliders.clear();
        detail::Resolve(*this).AppendColliders(id, colliders);
    }

    /// Whether a target's handles still name it, and so are safe to use. False for a recorded body
    /// whose id has left the newest record, or now has other handles. A teleported body still
    /// exists, although its epoch is newer than the hit's. So does a live body that the history has
    /// never held.
    [[nodiscard]] bool StillExists(const Target& target) const {
        return detail::Resolve(*this).StillExists(target);
    }

    /// Moves a pose that rides on `platform`, such as a muzzle, from the present back into this
    /// view. It keeps its place on the platform, and follows any change in the platform's scale.
    /// The pose is returned unchanged if the platform is missing at either moment.
    [[nodiscard]] Pose CarryBack(const LiveBody& platform, const Pose& pose) const {
        RewoundScene present = At(std::nullopt);
        if (platform.state) present.caster_ = platform;
        const std::optional<Target> now = present.Find(platform.networkId);
        const std::optional<Target> seen = Find(platform.networkId);
        return now && seen ? detail::Carry(pose, now->pose, seen->pose, now->scale, seen->scale)
                           : pose;
    }

    /// Reports each collider of the view that the shape touches. Here, and in `Raycast` and
    /// `ShapeCast`, the caster is reported like any other body. An invalid query finds nothing, and
    /// never reaches the live scene.
    void Overlap(const OverlapQuery& query, IContactSink& sink) const override {
        Search(query, sink);
    }
    void Raycast(const RayQuery& query, IContactSink& sink) const override { Search(query, sink); }
    void ShapeCast(const ShapeCastQuery& query, IContactSink& sink) const override {
        Search(query, sink);
    }
    void FindCrossings(const RayQuery& query, ICrossingSink& sink) const override {
        RayQuery ray = query;
        if (detail::Prepare(ray)) detail::SearchCrossings(detail::Resolve(*this), ray, {}, sink);
    }

private:
    friend detail::Timeline detail::TimelineOf(const RewoundScene& view);
    friend detail::ResolvedView detail::Resolve(const RewoundScene& view);
    friend detail::ResolvedView detail::Resolve(const RewoundScene& view,
                                                const std::optional<RewindTarget>& target);

    RewindReason SelectRecords(const std::optional<RewindTarget>& target,
                               detail::RecordBlend& blend) const {
        if (history_ == nullptr) return RewindReason::NoHistory;
        return detail::SelectRecords(history_->Ticks(), target, history_->settings_.maxViewSpan,
                                     MaxRewindTicks(), blend);
    }

    [[nodiscard]] detail::PartialSelection SelectUpdates(
        const std::optional<RewindTarget>& target) const {
        if (updates_ == nullptr || !claim_) return {};
        return detail::SelectUpdates(*updates_, *claim_, target, options_.maxRewindTicks);
    }

    [[nodiscard]] std::uint32_t MaxRewindTicks() const {
        return (std::min)(options_.maxRewindTicks, history_->maxRewindTicks_);
    }

    [[nodiscard]] const detail::Records* Records() const { return history_->store_.Get(); }

    template <class Query>
    void Search(Query query, IContactSink& sink) const {
        if (detail::Prepare(query)) detail::SearchView(detail::Resolve(*this), query, {}, sink);
    }

    const IPhysicsScene* live_;
    const HitboxHistory* history_ = nullptr;
    const detail::UpdateSource* updates_ = nullptr;
    std::optional<RewindTarget> target_;
    LiveBody caster_;
    ViewOptions options_;
    std::optional<PartialView> claim_;  // Set with `updates_`.
};

inline RewindResult RewoundScene::Result() const {
    const detail::PartialSelection partial = SelectUpdates(target_);
    if (partial.source != nullptr && partial.mode != detail::PartialSelection::Mode::KnownRecords) {
        if (partial.clamp == RewindReason::NoHistory) return {};
        const RewindReason reason =
            partial.clamp != RewindReason::None ? partial.clamp : detail::JudgeReceipt(partial);
        return {detail::OutcomeOf(reason), reason, ToRewindTarget(partial.moment)};
    }
    detail::RecordBlend blend;
    RewindReason reason = SelectRecords(target_, blend);
    if (reason == RewindReason::NoHistory) return {};
    if (reason == RewindReason::OverRewindLimit &&
        options_.maxRewindTicks >= history_->maxRewindTicks_)
        reason = RewindReason::OlderThanWindow;
    const std::span<const Tick> ticks = history_->Ticks();
    return {detail::OutcomeOf(reason),
            reason,
            {ticks[blend.first], ticks[blend.second], blend.fraction}};
}

inline detail::Timeline detail::TimelineOf(const RewoundScene& view) {
    if (view.history_ == nullptr) return {{}, view.options_.maxRewindTicks};
    return {view.history_->Ticks(), view.MaxRewindTicks()};
}

inline detail::ResolvedView detail::Resolve(const RewoundScene& view) {
    return Resolve(view, view.target_);
}

inline detail::ResolvedView detail::Resolve(const RewoundScene& view,
                                            const std::optional<RewindTarget>& target) {
    ResolvedView resolved{view.live_, view.live_->AsReferenceScene(), &view.caster_,
                          &view.options_};
    if (view.SelectRecords(target, resolved.blend) != RewindReason::NoHistory)
        resolved.records = view.Records();
    if (view.updates_ != nullptr) resolved.partial = view.SelectUpdates(target);
    return resolved;
}

}  // namespace fishmmo
