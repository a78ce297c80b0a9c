// Rays, areas, sweeps and swings. Each is a cast, which can be run, verified and explained.
#pragma once

#include <fishmmo/c/view.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Whether a query can hit its view's caster. By default only an overlap can.
typedef int32_t fishmmo_caster_rule;
enum {
    /// Overlaps hit the caster. Rays and sweeps, which start inside it, do not.
    FISHMMO_CASTER_DEFAULT,
    FISHMMO_CASTER_HIT,  ///< Every query can hit the caster.
    FISHMMO_CASTER_SKIP  ///< No query hits the caster.
};

/// `fishmmo::QueryOptions` and `SweepOptions` as one. Filters come first, then one entry for each
/// body, then the cap. Layers are bits, so layer 3 is `1U << 3`.
typedef struct fishmmo_query_options {
    fishmmo_entity ignore_root;  ///< Skips this object, rigid body or character.
    uint32_t skip_layers;        ///< The complement of the mask.
    uint32_t blockers;        ///< The layers of walls, which end a cast and shelter from a blast.
    int32_t max_hits;         ///< The most bodies to keep; zero or less keeps all.
    uint32_t required_flags;  ///< Bits that a target must all have.
    uint32_t excluded_flags;  ///< Bits that a target must all lack.
    fishmmo_caster_rule caster;   ///< Whether it can hit the view's caster.
    fishmmo_vec3 surface_normal;  ///< Of the surface on which a ray or an overlap starts, if any.
    fishmmo_vec3 up;              ///< For an overlap's blockers. All zeros is +Y.
    float min_exposure;           ///< The least share of a body that an overlap must see.
    /// When a sweep or a swing began. Recorded bodies then travel while it does.
    fishmmo_rewind_target targets_move_from;
    bool has_min_exposure;       ///< Whether `min_exposure` is set.
    bool characters_only;        ///< Leaves scenery out of the results. The `blockers` still block.
    bool skip_triggers;          ///< Sweeps and swings always do.
    bool by_priority;            ///< A ray reports each body's best hitbox, and not its first.
    bool has_targets_move_from;  ///< Whether `targets_move_from` is set.
    bool targets_turn;     ///< In a sweep they turn and animate too, as they always do in a swing.
    uint32_t reserved[8];  ///< Leave it zero.
} fishmmo_query_options;

/// Which query a cast is, and which of its fields count.
typedef int32_t fishmmo_cast_kind;
enum {
    /// A ray from `from.position`, with `direction` and `length`.
    FISHMMO_CAST_HITSCAN,
    /// A sphere of `shape.radius` about `from.position`. For another shape or centre, use an area.
    FISHMMO_CAST_BLAST,
    /// `shape`, with `scale`, travels from `from` to `to.position` without turning. With no cap it
    /// lists each collider, and not each body.
    FISHMMO_CAST_SWEEP,
    /// `shape` moves and turns from `from` to `to`.
    FISHMMO_CAST_SWING,
    /// An overlap of `shape`, which stands at `from`. Bodies rank from `from.position`.
    FISHMMO_CAST_AREA,
    /// A ray as for a hitscan, which `fishmmo_run_penetration` runs. Its cap counts solids.
    FISHMMO_CAST_PENETRATION
};

/// A query's arguments.
typedef struct fishmmo_cast {
    fishmmo_query_options options;  ///< What it may hit, and how many.
    fishmmo_cast_kind kind;         ///< Which query it is, and so which other fields count.
    fishmmo_pose from;              ///< Where it starts, or stands.
    fishmmo_pose to;                ///< Where a sweep or a swing ends.
    fishmmo_vec3 direction;         ///< Which way a ray points. Any length from 1e-4 up.
    float length;                   ///< How far a ray reaches, in metres.
    fishmmo_shape shape;   ///< What is swept or swung, or the volume of a blast or an area.
    fishmmo_vec3 scale;    ///< All zeros is a scale of 1.
    uint32_t reserved[8];  ///< Leave it zero.
} fishmmo_cast;

/// What the cast hits, in the same order on every peer. A degenerate cast hits nothing.
fishmmo_status fishmmo_run_cast(fishmmo_view* view, const fishmmo_cast* cast, fishmmo_hit* hits,
                                size_t capacity, size_t* count);

/// A hit of one of many rays.
typedef struct fishmmo_ray_hit {
    fishmmo_hit hit;       ///< What the ray met.
    uint32_t ray;          ///< The index of its direction.
    uint32_t reserved[2];  ///< Leave it zero.
} fishmmo_ray_hit;

/// What a hitscan gives for each direction in turn, as for a shotgun, in less time.
fishmmo_status fishmmo_raycast_many(fishmmo_view* view, const fishmmo_vec3* origin,
                                    const fishmmo_vec3* directions, size_t direction_count,
                                    float length, const fishmmo_query_options* options,
                                    fishmmo_ray_hit* hits, size_t capacity, size_t* count);

/// One solid on a ray's path.
typedef struct fishmmo_penetration {
    fishmmo_hit entry;     ///< Where the ray goes in. The normal points out of the solid.
    fishmmo_hit exit;      ///< Where it comes out. The normal points out of the solid.
    float thickness;       ///< Metres along the ray; 0 for a sheet.
    bool starts_inside;    ///< `entry` is then the ray's origin.
    bool ends_inside;      ///< `exit` is then where its length or a wall ended it.
    uint32_t reserved[4];  ///< Leave it zero.
} fishmmo_penetration;

/// Each solid that a cast of that kind passes through, in the order that it enters them.
fishmmo_status fishmmo_run_penetration(fishmmo_view* view, const fishmmo_cast* cast,
                                       fishmmo_penetration* solids, size_t capacity, size_t* count);

/// How much of `body` is in sight of `point`, from 0 to 1. Pass the blast's options.
fishmmo_status fishmmo_exposure(const fishmmo_view* view, const fishmmo_vec3* point,
                                const fishmmo_target* body, const fishmmo_query_options* options,
                                float* share);

/// A hit of a projectile or of a swing.
typedef struct fishmmo_step_hit {
    fishmmo_hit hit;       ///< Its `distance` counts from the start of the step.
    fishmmo_pose pose;     ///< Where the weapon was as it touched. A projectile has no rotation.
    uint32_t step;         ///< The first is 1.
    uint32_t reserved[4];  ///< Leave it zero.
} fishmmo_step_hit;

#ifdef __cplusplus
}
#endif
