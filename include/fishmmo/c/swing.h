// A swing over several ticks, which hits each body once until it meets a wall or its cap.
#pragma once

#include <fishmmo/c/query.h>

#ifdef __cplusplus
extern "C" {
#endif

/// What a weapon is and what it may hit. It may differ from step to step.
typedef struct fishmmo_swing_settings {
    /// Its filters and cap. It refuses `blockers` and `targets_move_from`: use the fields below.
    fishmmo_query_options options;
    fishmmo_shape shape;   ///< In the weapon's frame, whose origin is the pivot.
    uint32_t blockers;     ///< The layers of walls, which end it. By default every layer is one.
    bool targets_move;     ///< Bodies move from the last step's view to this one's, as by default.
    uint32_t reserved[8];  ///< Leave it zero.
} fishmmo_swing_settings;

/// Fills `settings` with the defaults. Call it before you set any field.
fishmmo_status fishmmo_default_swing_settings(fishmmo_swing_settings* settings);

/// A `fishmmo::Swing`. Keep it: one that begins again allocates nothing.
typedef struct fishmmo_swing fishmmo_swing;

/// Makes a swing, which hits nothing until it begins.
fishmmo_status fishmmo_swing_create(fishmmo_swing** swing);
/// Frees the swing, which may be null.
void fishmmo_swing_destroy(fishmmo_swing* swing);

/// Starts at the view's moment, and forgets the last swing.
fishmmo_status fishmmo_swing_begin(fishmmo_swing* swing, const fishmmo_view* view,
                                   const fishmmo_pose* pose);
/// Swings one step, of under 180 degrees.
fishmmo_status fishmmo_swing_advance(fishmmo_swing* swing, const fishmmo_view* view,
                                     const fishmmo_swing_settings* settings,
                                     const fishmmo_pose* to);
/// What the last step hit, in order of time.
fishmmo_status fishmmo_swing_hits(const fishmmo_swing* swing, fishmmo_step_hit* hits,
                                  size_t capacity, size_t* count);
/// Where the weapon is, and whether it still swings.
fishmmo_status fishmmo_swing_state(const fishmmo_swing* swing, fishmmo_pose* pose, bool* swinging);

#ifdef __cplusplus
}
#endif
