#include <fishmmo/query/muzzle.hpp>

#include "c/geometry.hpp"
#include "c/handles.hpp"

using namespace fishmmo;
using namespace fishmmo::c;

static_assert(FISHMMO_OUTCOME_UNCOMPENSATED == static_cast<int>(RewindOutcome::Uncompensated));
static_assert(FISHMMO_REWIND_TOO_MUCH_LOSS == static_cast<int>(RewindReason::TooMuchLoss));

namespace {

LiveBody LiveBodyOf(const BodyState& state) {
    if (state.rig == nullptr) return state.identity.networkId;
    Require(state.identity.networkId != NetworkId::None, FISHMMO_ERROR_MISSING_NETWORK_ID);
    return state;
}

/// The state, pointing to the view's own share of its rig.
BodyState Keep(fishmmo_view& view, const fishmmo_body_state& given) {
    CheckNetworkId(given.identity);
    BodyState state = view.reader.Read(given);
    if (state.rig != nullptr) state.rig = &view.rigs.emplace_back(*state.rig);
    return state;
}

/// Makes the view from its scene, `source` and the options.
template <class... Source>
void Show(fishmmo_view& view, NetworkId casterId, const fishmmo_view_options* given,
          const Source&... source) {
    if (given == nullptr) {
        view.seen.emplace(*view.scene, source..., casterId);
        return;
    }
    CheckReserved(*given);
    const auto keepLive = Array(given->keep_live, given->keep_live_count, Limits::MaxBodies);
    view.reader.Start(given->bones, given->bone_count);
    view.rigs.clear();
    view.rigs.reserve(keepLive.size() + 2);  // States point into it, so it must not move.
    view.keepLive.clear();
    for (const auto& body : keepLive) view.keepLive.push_back(LiveBodyOf(Keep(view, body)));

    BodyState caster =
        given->caster != nullptr ? Keep(view, *given->caster) : BodyState{{.networkId = casterId}};
    if (given->next_caster != nullptr) {
        Require(caster.rig != nullptr, FISHMMO_ERROR_MISSING_RIG);
        caster = BlendStates(caster, Keep(view, *given->next_caster), given->caster_fraction,
                             view.blendedBones);
    }
    ViewOptions options{.keepLive = view.keepLive, .useHulls = given->use_hulls};
    if (given->has_max_rewind_ticks) {
        options.maxRewindTicks = given->max_rewind_ticks;
    } else {
        CheckUnset(given->max_rewind_ticks);
    }
    view.seen.emplace(*view.scene, source..., LiveBodyOf(caster), options);
}

std::optional<RewindTarget> MomentOf(const fishmmo_rewind_target* target) {
    return target != nullptr ? std::optional(FromC(*target)) : std::nullopt;
}

fishmmo_collider ColliderToC(const Collider& collider) {
    fishmmo_collider result{};
    result.identity = ToC(collider.identity);
    result.shape = ShapeToC(collider.shape);
    result.pose = ToC(collider.pose);
    result.offset = ToC(collider.offset);
    result.scale = collider.scale;
    result.layer = collider.layer;
    result.priority = collider.priority;
    result.flags = collider.flags;
    result.material = static_cast<uint16_t>(collider.material);
    result.has_material = collider.material != MaterialId::None;
    result.is_trigger = collider.isTrigger;
    return result;
}

}  // namespace

fishmmo_status fishmmo_view_create(const fishmmo_scene* scene, fishmmo_view** view) {
    return Create(view, [&] {
        auto made = std::make_unique<fishmmo_view>();
        made->scene = Need(scene).scene;
        Show(*made, NetworkId::None, nullptr);
        return made.release();
    });
}

void fishmmo_view_destroy(fishmmo_view* view) { delete view; }

fishmmo_status fishmmo_view_show_history(fishmmo_view* view, const fishmmo_history* history,
                                         const fishmmo_rewind_target* target, int32_t caster,
                                         const fishmmo_view_options* options) {
    return Call([&] {
        Need(view).seen.reset();
        if (history == nullptr) return Show(*view, NetworkId{caster}, options);
        view->history = history->history;
        Show(*view, NetworkId{caster}, options, *history->history, MomentOf(target));
    });
}

fishmmo_status fishmmo_view_show_log(fishmmo_view* view, const fishmmo_log* log,
                                     const fishmmo_partial_view* seen, int32_t caster,
                                     const fishmmo_view_options* options) {
    return Call([&] {
        Need(view).seen.reset();
        view->updates = Need(log).log;
        view->history = log->history;
        Show(*view, NetworkId{caster}, options, *log->log, FromC(Need(seen)));
    });
}

fishmmo_status fishmmo_view_show_replica(fishmmo_view* view, const fishmmo_replica* replica,
                                         const fishmmo_partial_view* seen, int32_t caster,
                                         const fishmmo_view_options* options) {
    return Call([&] {
        Need(view).seen.reset();
        view->updates = Need(replica).replica;
        Show(*view, NetworkId{caster}, options, *replica->replica, FromC(Need(seen)));
    });
}

fishmmo_status fishmmo_view_show_moment(fishmmo_view* view, const fishmmo_rewind_target* target) {
    return Call([&] { Need(view).seen = SeenIn(view).At(MomentOf(target)); });
}

fishmmo_status fishmmo_view_result(const fishmmo_view* view, fishmmo_rewind_result* result) {
    return Call([&] {
        const RewindResult own = SeenIn(view).Result();
        Need(result) = {static_cast<fishmmo_rewind_outcome>(own.outcome),
                        static_cast<fishmmo_rewind_reason>(own.reason),
                        ToC(own.shown),
                        {}};
    });
}

fishmmo_status fishmmo_view_find(const fishmmo_view* view, int32_t id, fishmmo_target* body) {
    return Call([&] {
        const std::optional<Target> found = SeenIn(view).Find(NetworkId{id});
        Need(body) = found ? ToC(*found) : fishmmo_target{};
        return found ? FISHMMO_OK : FISHMMO_ERROR_NOT_FOUND;
    });
}

fishmmo_status fishmmo_view_bodies(fishmmo_view* view, fishmmo_target* bodies, size_t capacity,
                                   size_t* count) {
    return Call([&] {
        Output output(bodies, capacity, count);
        SeenIn(view).Bodies(view->bodies);
        return output.Fill(view->bodies, EachToC);
    });
}

fishmmo_status fishmmo_view_colliders(fishmmo_view* view, int32_t id, fishmmo_collider* colliders,
                                      size_t capacity, size_t* count) {
    return Call([&] {
        Output output(colliders, capacity, count);
        SeenIn(view).Colliders(NetworkId{id}, view->colliders);
        return output.Fill(view->colliders, ColliderToC);
    });
}

fishmmo_status fishmmo_view_still_exists(const fishmmo_view* view, const fishmmo_target* target,
                                         bool* exists) {
    return Call([&] { Need(exists) = SeenIn(view).StillExists(FromC(Need(target))); });
}

fishmmo_status fishmmo_view_carry_back(const fishmmo_view* view, const fishmmo_body_state* platform,
                                       const fishmmo_pose* pose, fishmmo_pose* carried) {
    return Call([&] {
        CheckNetworkId(Need(platform).identity);
        const LiveBody body = LiveBodyOf(WithoutBones(*platform));
        Need(carried) = ToC(SeenIn(view).CarryBack(body, FromC(Need(pose))));
    });
}
