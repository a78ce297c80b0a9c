// Shapes, which are plain values, and geometry that colliders share.
#pragma once

#include <fishmmo/c/core.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Which fields of a shape count.
typedef int32_t fishmmo_shape_kind;
enum {
    FISHMMO_SHAPE_POINT,         ///< None, and a size is refused. It is swept as a ray.
    FISHMMO_SHAPE_SPHERE,        ///< `radius` and `center`.
    FISHMMO_SHAPE_CAPSULE,       ///< `radius`, `point0` and `point1`.
    FISHMMO_SHAPE_AXIS_CAPSULE,  ///< Unity's: `radius`, `height`, `axis` and `center`.
    FISHMMO_SHAPE_BOX,           ///< `half_extents` and `center`.
    // The rest serve only as areas. All but the cone stand upright.
    FISHMMO_SHAPE_CYLINDER,  ///< `radius`, `height` and `center`.
    FISHMMO_SHAPE_CONE,      ///< Within `radius` of the origin, and half of `angle` of +Z.
    FISHMMO_SHAPE_RING,      ///< A cylinder with a hole of `inner_radius`.
    FISHMMO_SHAPE_SECTOR     ///< A slice of a ring, of `angle`, which opens along +Z.
};

/// A solid, in the frame of whatever holds it.
typedef struct fishmmo_shape {
    fishmmo_shape_kind kind;    ///< Which shape it is, and so which other fields count.
    float radius;               ///< In metres. For a cone, how far it reaches.
    float inner_radius;         ///< The radius of the hole in a ring or a sector.
    float height;               ///< From end to end.
    float angle;                ///< Degrees from edge to edge.
    int32_t axis;               ///< 0, 1 or 2 for X, Y or Z. An upright capsule needs 1.
    fishmmo_vec3 center;        ///< Its middle. For a sector, that of the whole ring.
    fishmmo_vec3 half_extents;  ///< Half a box's size along each axis.
    fishmmo_vec3 point0;        ///< The centre of one end of a capsule.
    fishmmo_vec3 point1;        ///< The centre of the other end.
    uint32_t reserved[4];       ///< Leave it zero.
} fishmmo_shape;

/// How a shape is turned and scaled, by Unity's rules.
typedef struct fishmmo_shape_transform {
    fishmmo_quat rotation;  ///< The object's rotation in the world.
    fishmmo_vec3 scale;     ///< All zeros is a scale of 1.
} fishmmo_shape_transform;

/// A sphere, axis capsule or box at its size under `transform`, with a box's axes left unturned.
/// It is centred on `center` or, if that is null, on its own centre, scaled and turned. An axis
/// capsule comes back as a capsule, with `center` set too. Any other shape is a `BAD_SHAPE`.
fishmmo_status fishmmo_shape_resolve(const fishmmo_shape* shape,
                                     const fishmmo_shape_transform* transform,
                                     const fishmmo_vec3* center, fishmmo_shape* resolved);

/// A grid of heights, with columns along +X and rows along +Z. Each list goes row by row. A cell is
/// the square between four samples.
typedef struct fishmmo_height_samples {
    const float* heights;       ///< One for each sample.
    size_t height_count;        ///< The length of `heights`.
    const uint16_t* materials;  ///< None, or one for each cell.
    size_t material_count;      ///< The length of `materials`.
    const uint8_t* holes;       ///< None, or one for each cell, where any value but 0 is a hole.
    size_t hole_count;          ///< The length of `holes`.
    uint32_t columns;           ///< Samples along X.
    uint32_t rows;              ///< Samples along Z.
    uint32_t reserved[8];       ///< Leave it zero.
} fishmmo_height_samples;

/// Immutable geometry, which any number of colliders and threads may share.
typedef struct fishmmo_geometry fishmmo_geometry;

/// A surface of two-sided triangles, with three indices for each. It has no materials, or one for
/// each triangle, where 65,535 is none.
fishmmo_status fishmmo_geometry_create_mesh(const fishmmo_vec3* vertices, size_t vertex_count,
                                            const uint32_t* indices, size_t index_count,
                                            const uint16_t* materials, size_t material_count,
                                            fishmmo_geometry** geometry);
/// The smallest convex solid that holds the points, which may repeat or lie in one plane.
fishmmo_status fishmmo_geometry_create_convex_hull(const fishmmo_vec3* points, size_t count,
                                                   fishmmo_geometry** geometry);
/// Terrain, for a scene and not for a rig. A sample stands at (column, height, row) times `scale`.
/// A cell is cut from its corner of least X and Z, or with `flip_diagonals` the other way.
fishmmo_status fishmmo_geometry_create_height_field(const fishmmo_height_samples* samples,
                                                    const fishmmo_vec3* scale, bool flip_diagonals,
                                                    fishmmo_geometry** geometry);
/// Releases the handle, which may be null. Other handles that use it stay valid.
void fishmmo_geometry_destroy(fishmmo_geometry* geometry);

#ifdef __cplusplus
}
#endif
