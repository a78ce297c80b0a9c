// The world as one caster saw it. Every query asks a view.
#pragma once

#include <fishmmo/c/replication.h>
#include <fishmmo/c/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The optional parts of a view. They are copied.
typedef struct fishmmo_view_options {
    /// May be null. If not, this body is the caster, and stands in this state. Both peers pass the
    /// one at the cast's own tick. With a null `rig`, it is as in `keep_live`.
    const fishmmo_body_state* caster;
    /// May be null. If not, the caster stands `caster_fraction` 65536ths of the way to this state.
    const fishmmo_body_state* next_caster;
    /// A few more bodies that are not rewound, such as its vehicle, as states. Of one with a null
    /// `rig`, only the id is read, and it stands as in the newest record.
    const fishmmo_body_state* keep_live;
    size_t keep_live_count;     ///< The length of `keep_live`.
    const fishmmo_pose* bones;  ///< The bones of the caster's states, and of `keep_live`.
    size_t bone_count;          ///< The length of `bones`.
    uint32_t max_rewind_ticks;  ///< A tighter limit than the window.
    uint16_t caster_fraction;   ///< 65536ths of the way from `caster` to `next_caster`.
    bool has_max_rewind_ticks;  ///< Whether `max_rewind_ticks` is set.
    bool use_hulls;             ///< Test each rig's hull in place of its hitboxes.
    uint32_t reserved[8];       ///< Leave it zero.
} fishmmo_view_options;

/// A `fishmmo::RewoundScene`, and the memory that its queries work in. Keep one for each thread,
/// and show it each cast's moment: it then allocates nothing. It reads the scene and the history
/// afresh on each call, so do not use it while they are written.
typedef struct fishmmo_view fishmmo_view;

/// Makes a view, which at first shows the scene alone.
fishmmo_status fishmmo_view_create(const fishmmo_scene* scene, fishmmo_view** view);
/// Frees the view, which may be null.
void fishmmo_view_destroy(fishmmo_view* view);

/// Shows the records at `target`, or the newest if it is null. A null `history` has no records.
///
/// `caster` is the id of the body that is looking, which is never rewound, or
/// `FISHMMO_NO_NETWORK_ID`. `options` may be null. If the call fails, the view shows nothing, and
/// its queries give `BAD_HANDLE`.
fishmmo_status fishmmo_view_show_history(fishmmo_view* view, const fishmmo_history* history,
                                         const fishmmo_rewind_target* target, int32_t caster,
                                         const fishmmo_view_options* options);
/// On the server, shows what the log's client drew. `caster`, `options` and failure are as for
/// `fishmmo_view_show_history`.
fishmmo_status fishmmo_view_show_log(fishmmo_view* view, const fishmmo_log* log,
                                     const fishmmo_partial_view* seen, int32_t caster,
                                     const fishmmo_view_options* options);
/// On a client, shows the bodies that it has been sent. `caster`, `options` and failure are as for
/// `fishmmo_view_show_history`.
fishmmo_status fishmmo_view_show_replica(fishmmo_view* view, const fishmmo_replica* replica,
                                         const fishmmo_partial_view* seen, int32_t caster,
                                         const fishmmo_view_options* options);
/// Changes only the moment; null is the present.
fishmmo_status fishmmo_view_show_moment(fishmmo_view* view, const fishmmo_rewind_target* target);

/// How faithfully a view shows what was asked for.
typedef int32_t fishmmo_rewind_outcome;
enum {
    FISHMMO_OUTCOME_EXACT,    ///< The very blend that was named.
    FISHMMO_OUTCOME_CLAMPED,  ///< The nearest allowed moment, as a blend of neighbouring records.
    FISHMMO_OUTCOME_UNCOMPENSATED  ///< The present: the live scene and the newest record.
};

/// Why it is not exact; see `fishmmo::RewindReason`. Later versions may add values.
typedef int32_t fishmmo_rewind_reason;
enum {
    FISHMMO_REWIND_NONE,               ///< The view is exact.
    FISHMMO_REWIND_NO_TARGET,          ///< Uncompensated: no moment was named.
    FISHMMO_REWIND_NO_HISTORY,         ///< Uncompensated: nothing is recorded.
    FISHMMO_REWIND_OLDER_THAN_WINDOW,  ///< The first tick is before the oldest record.
    FISHMMO_REWIND_OVER_REWIND_LIMIT,  ///< The first tick is beyond `max_rewind_ticks`.
    FISHMMO_REWIND_IN_THE_FUTURE,      ///< A tick is after the newest record.
    FISHMMO_REWIND_UNRECORDED_TICK,    ///< A tick falls between records.
    FISHMMO_REWIND_SPAN_TOO_WIDE,      ///< The ticks are over `max_view_span` records apart.
    FISHMMO_REWIND_REVERSED,           ///< The second tick is before the first.
    /// With partial updates, it is not known which updates the client had, as after a long silence.
    FISHMMO_REWIND_UNCONFIRMED,
    /// With partial updates, the client says that it lost `max_lost_updates` of one body's updates
    /// in a row.
    FISHMMO_REWIND_TOO_MUCH_LOSS
};

/// What became of the moment that was asked for.
typedef struct fishmmo_rewind_result {
    fishmmo_rewind_outcome outcome;  ///< Whether it is shown as asked.
    fishmmo_rewind_reason reason;    ///< Why not, if it is not.
    fishmmo_rewind_target shown;     ///< The blend that is shown.
    uint32_t reserved[4];            ///< Leave it zero.
} fishmmo_rewind_result;

/// Whether the view shows the moment that was asked for, and if not, what it shows and why.
fishmmo_status fishmmo_view_result(const fishmmo_view* view, fishmmo_rewind_result* result);

/// A recorded or kept-live body as it stands in the view, or `NOT_FOUND`.
fishmmo_status fishmmo_view_find(const fishmmo_view* view, int32_t id, fishmmo_target* body);
/// Every recorded or kept-live body in the view, by id. Draw these, and the player sees exactly
/// what can be hit.
fishmmo_status fishmmo_view_bodies(fishmmo_view* view, fishmmo_target* bodies, size_t capacity,
                                   size_t* count);
/// The hitboxes of one body in the view, bones blended. Their `geometry` is left null.
fishmmo_status fishmmo_view_colliders(fishmmo_view* view, int32_t id, fishmmo_collider* colliders,
                                      size_t capacity, size_t* count);
/// Whether a target's entities still name it. Ask before you use them.
fishmmo_status fishmmo_view_still_exists(const fishmmo_view* view, const fishmmo_target* target,
                                         bool* exists);
/// Carries a pose that stands on `platform` now back to where that is in the view. The platform
/// is given as in `keep_live`, and its bones are not read.
fishmmo_status fishmmo_view_carry_back(const fishmmo_view* view, const fishmmo_body_state* platform,
                                       const fishmmo_pose* pose, fishmmo_pose* carried);

#ifdef __cplusplus
}
#endif
