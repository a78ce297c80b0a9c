// Rigs, and the recent past of the bodies that wear them.
#pragma once

#include <fishmmo/c/geometry.h>

#ifdef __cplusplus
extern "C" {
#endif

/// One shape of a recorded body. Its index in the rig is the `part` of its hits.
typedef struct fishmmo_hitbox {
    const fishmmo_geometry*
        geometry;          ///< A mesh or a hull. If it is not null, it replaces `shape`.
    fishmmo_shape shape;   ///< In the frame of `offset`.
    fishmmo_pose offset;   ///< Its frame within the body.
    float scale;           ///< Multiplies the shape or the geometry. 0 is 1.
    int32_t layer;         ///< 0 to 31.
    int32_t priority;      ///< Higher is better; see `by_priority`.
    uint16_t material;     ///< Your own number, below 65,535, for what it is made of.
    bool has_material;     ///< Whether `material` is set.
    bool is_trigger;       ///< A trigger blocks nothing, and a query may skip it.
    uint32_t reserved[8];  ///< Leave it zero.
} fishmmo_hitbox;

/// An immutable set of hitboxes, which any number of bodies and threads may share.
typedef struct fishmmo_rig fishmmo_rig;

/// Makes a rig from a copy of the hitboxes. `hull` may be null. It stands in for all the hitboxes
/// in a view with `use_hulls`, and its `part` is `UINT32_MAX`.
fishmmo_status fishmmo_rig_create(const fishmmo_hitbox* hitboxes, size_t count,
                                  const fishmmo_hitbox* hull, fishmmo_rig** rig);
/// Releases the handle, which may be null. Other handles that use it stay valid.
void fishmmo_rig_destroy(fishmmo_rig* rig);

/// One networked body at one tick. Every peer must fill it with the values that cross the wire.
typedef struct fishmmo_body_state {
    fishmmo_identity identity;  ///< Needs a network id.
    const fishmmo_rig* rig;     ///< Its hitboxes. Required.
    fishmmo_pose pose;          ///< Where it stands in the world.
    float scale;                ///< Multiplies every hitbox, offset and bone position. 0 is 1.
    uint32_t epoch;       ///< Change it on a teleport or a respawn, which is then not blended.
    uint32_t flags;       ///< The game's own bits.
    uint32_t first_bone;  ///< Where its bones start in the call's array of bones.
    /// 0, or one for each hitbox. Each bone is a pose in place of that hitbox's `offset`.
    uint32_t bone_count;
    uint32_t reserved[4];  ///< Leave it zero.
} fishmmo_body_state;

/// The moment that a client drew: `fraction` 65536ths of the way between two snapshots.
typedef struct fishmmo_rewind_target {
    uint32_t from;      ///< The tick of the earlier snapshot.
    uint32_t to;        ///< The tick of the later, at or after `from`.
    uint16_t fraction;  ///< 65536ths of the way from `from` to `to`.
} fishmmo_rewind_target;

/// A moment as FishMMO names it: `fraction_before` 65536ths of a tick before `tick`.
typedef struct fishmmo_tick_offset {
    uint32_t tick;             ///< The tick at or just after the moment.
    uint16_t fraction_before;  ///< 65536ths of a tick before `tick`.
} fishmmo_tick_offset;

/// `fishmmo::HistorySettings`, and its `PartialUpdateSettings`. Peers need equal ones.
typedef struct fishmmo_history_settings {
    uint32_t tick_rate;            ///< Ticks a second.
    int32_t window_milliseconds;   ///< How far behind the newest record a view may be.
    uint32_t max_view_span;        ///< How many records apart a view's two ticks may be.
    bool partial_updates;          ///< Set it to use a log or a replica. The rest then count.
    uint32_t max_delay_ticks;      ///< The longest delay that an update may have.
    uint32_t max_blend_ticks;      ///< The longest blend between two updates.
    uint32_t extrapolation_ticks;  ///< For how long a body with no later update runs on.
    uint32_t receipt_packets;      ///< How many packets a receipt covers; 0 for no receipts.
    uint32_t max_lost_updates;     ///< How many losses in a row of one body are not believed.
    uint32_t reserved[8];          ///< Leave it zero.
} fishmmo_history_settings;

/// Fills `settings` with the defaults. Call it before you set any field.
fishmmo_status fishmmo_default_history_settings(fishmmo_history_settings* settings);

/// A `fishmmo::HitboxHistory`.
typedef struct fishmmo_history fishmmo_history;

/// Makes an empty history.
fishmmo_status fishmmo_history_create(const fishmmo_history_settings* settings,
                                      fishmmo_history** history);
/// Releases the handle, which may be null. Other handles that use it stay valid.
void fishmmo_history_destroy(fishmmo_history* history);

/// Records every body that exists at `tick`. An invalid body is left out while the rest are
/// recorded. `culprit`, which may be null, gets the id of the first, or `FISHMMO_NO_NETWORK_ID`.
/// After `BAD_ARGUMENT`, as for bones outside `bones`, no body is recorded.
fishmmo_status fishmmo_history_record(fishmmo_history* history, uint32_t tick,
                                      const fishmmo_body_state* bodies, size_t body_count,
                                      const fishmmo_pose* bones, size_t bone_count,
                                      int32_t* culprit);
/// Forgets every record. Call it when the tick counter restarts.
fishmmo_status fishmmo_history_clear(fishmmo_history* history);

/// The recorded ticks, oldest first.
fishmmo_status fishmmo_history_ticks(const fishmmo_history* history, uint32_t* ticks,
                                     size_t capacity, size_t* count);
/// The blend of the two records around `moment`: what a client draws, and names in its cast.
fishmmo_status fishmmo_history_target_at(const fishmmo_history* history,
                                         const fishmmo_tick_offset* moment,
                                         fishmmo_rewind_target* target);
/// A body as it was recorded, or `NOT_FOUND`. Its bones go to the start of `bones`. Its `rig` is
/// the history's own: do not destroy it, or use it once that tick has left the window.
fishmmo_status fishmmo_history_find(const fishmmo_history* history, uint32_t tick, int32_t id,
                                    fishmmo_body_state* body, fishmmo_pose* bones, size_t capacity);

#ifdef __cplusplus
}
#endif
