// A projectile, which hits each body once until its pierce is spent or it meets a wall.
#pragma once

#include <fishmmo/c/query.h>

#ifdef __cplusplus
extern "C" {
#endif

/// What a projectile is and what it may hit. It may differ from step to step.
typedef struct fishmmo_projectile_settings {
    /// It reads `ignore_root`, `skip_layers`, the flags, `caster` and `targets_turn`. It refuses
    /// `blockers`, `max_hits`, `characters_only` and `targets_move_from`: use the fields below.
    fishmmo_query_options options;
    fishmmo_shape shape;                ///< What flies. A point flies as a ray.
    fishmmo_shape_transform transform;  ///< How the shape is turned and scaled.
    int32_t pierce;                     ///< How many bodies it passes through.
    bool stops_at_walls;                ///< If false, scenery is a body like any other.
    bool targets_move;                  ///< Bodies move from the last step's view to this one's.
    uint32_t reserved[8];               ///< Leave it zero.
} fishmmo_projectile_settings;

/// Fills `settings` with the defaults. Call it before you set any field.
fishmmo_status fishmmo_default_projectile_settings(fishmmo_projectile_settings* settings);

/// A `fishmmo::Projectile`. Keep them in a pool: one that is launched again allocates nothing.
typedef struct fishmmo_projectile fishmmo_projectile;

/// Makes a projectile, which does not fly until it is launched.
fishmmo_status fishmmo_projectile_create(fishmmo_projectile** projectile);
/// Frees the projectile, which may be null.
void fishmmo_projectile_destroy(fishmmo_projectile* projectile);

/// Starts a flight at the view's moment, and forgets the last one.
fishmmo_status fishmmo_projectile_launch(fishmmo_projectile* projectile, const fishmmo_view* view,
                                         const fishmmo_vec3* position);
/// Flies one step, straight to `to`.
fishmmo_status fishmmo_projectile_advance(fishmmo_projectile* projectile, const fishmmo_view* view,
                                          const fishmmo_projectile_settings* settings,
                                          const fishmmo_vec3* to);
/// Flies one step for each tick from its last moment to the newest record. Step 1 of the flight
/// ends at `path[0]`, and so on. If the path runs out, the flight ends.
fishmmo_status fishmmo_projectile_catch_up(fishmmo_projectile* projectile, const fishmmo_view* view,
                                           const fishmmo_projectile_settings* settings,
                                           const fishmmo_vec3* path, size_t count);
/// What the last `fishmmo_projectile_advance` or `fishmmo_projectile_catch_up` hit, in order.
fishmmo_status fishmmo_projectile_hits(const fishmmo_projectile* projectile, fishmmo_step_hit* hits,
                                       size_t capacity, size_t* count);
/// Lets it fly on from where a hit stopped it. `deflected` is false if none did, or if there is no
/// room.
fishmmo_status fishmmo_projectile_deflect(fishmmo_projectile* projectile, const fishmmo_view* view,
                                          bool* deflected);
/// Where it is, and whether it still flies.
fishmmo_status fishmmo_projectile_state(const fishmmo_projectile* projectile,
                                        fishmmo_vec3* position, bool* flying);

#ifdef __cplusplus
}
#endif
