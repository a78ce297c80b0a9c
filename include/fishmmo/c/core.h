// Poses, identities and hits. Lengths are in metres; Y is up and +Z is forward.
#pragma once

#include <fishmmo/c/status.h>

#ifdef __cplusplus
extern "C" {
#endif

/// A point or a direction.
typedef struct fishmmo_vec3 {
    float x, y, z;
} fishmmo_vec3;

/// A rotation, of any length. All zeros is no rotation.
typedef struct fishmmo_quat {
    float x, y, z, w;
} fishmmo_quat;

/// A frame within the world, or within a body.
typedef struct fishmmo_pose {
    fishmmo_vec3 position;  ///< Where its origin is, in metres.
    fishmmo_quat rotation;  ///< How it is turned.
} fishmmo_pose;

/// Your own handle for an object, which never decides an order. 0 is no object.
typedef uint64_t fishmmo_entity;

enum {
    FISHMMO_NO_NETWORK_ID = INT32_MAX  ///< Names no body. Any other number, even 0, is an id.
};

/// Who a collider is. Every field is optional.
typedef struct fishmmo_identity {
    fishmmo_entity object;      ///< The object that holds the collider.
    fishmmo_entity rigid_body;  ///< The nearest rigid body at or above it.
    fishmmo_entity character;   ///< Without one it is scenery.
    int32_t network_id;         ///< The number by which every peer knows it.
    int32_t name_key;           ///< From `fishmmo_name_key`.
    uint32_t part;              ///< A hitbox's index, or a prop's number.
    bool has_network_id;        ///< Whether `network_id` is set.
} fishmmo_identity;

/// A body as it stood in a view.
typedef struct fishmmo_target {
    fishmmo_identity identity;  ///< Who it is.
    fishmmo_pose pose;          ///< The body's own position and rotation.
    uint32_t epoch;             ///< Which life of a recorded body this was.
    uint32_t flags;             ///< The game's own bits.
    float scale;                ///< A recorded body's scale, blended; otherwise 1.
    bool recorded;              ///< It came from a body state, and not from the scene.
    uint32_t reserved[4];       ///< Leave it zero.
} fishmmo_target;

/// One entry of a query's answer, in world space.
typedef struct fishmmo_hit {
    fishmmo_target target;  ///< The body that was hit.
    fishmmo_vec3 origin;    ///< The origin of the hitbox or collider.
    /// A cast's travel; for an overlap, from its centre to `origin`; for a swing, its time.
    float distance;
    fishmmo_vec3 point;  ///< Where the collider was touched; see `fishmmo::Contact::point`.
    /// A unit vector. For a cast it points out of the collider, and for an overlap from the centre
    /// toward `point`.
    fishmmo_vec3 normal;
    fishmmo_vec3 local_point;  ///< `point` in the target's frame, unscaled.
    int32_t priority;          ///< The hitbox's own.
    uint32_t triangle;         ///< Its place in its mesh.
    uint16_t material;         ///< The triangle's, or else the collider's.
    bool has_triangle;         ///< Whether `triangle` is set.
    bool has_material;         ///< Whether `material` is set.
    uint32_t reserved[8];      ///< Leave it zero.
} fishmmo_hit;

/// A hash of this build's arithmetic. Compare it at the handshake: peers whose fingerprints differ
/// will disagree about some hits. It is slow, so call it once, on the thread that resolves hits.
fishmmo_status fishmmo_fingerprint(uint64_t* fingerprint);

// These give the same bits on every peer, so use them for whatever feeds a query.

/// A point of the pose's frame, in the world.
fishmmo_status fishmmo_pose_to_world(const fishmmo_pose* pose, const fishmmo_vec3* local,
                                     fishmmo_vec3* world);
/// A point of the world, in the pose's frame.
fishmmo_status fishmmo_pose_to_local(const fishmmo_pose* pose, const fishmmo_vec3* world,
                                     fishmmo_vec3* local);
/// The pose's +Z axis.
fishmmo_status fishmmo_pose_forward(const fishmmo_pose* pose, fishmmo_vec3* forward);
/// The pose `fraction` 65536ths of the way from one to the other, as a view blends it.
fishmmo_status fishmmo_pose_blend(const fishmmo_pose* from, const fishmmo_pose* to,
                                  uint16_t fraction, fishmmo_pose* blend);
/// Metres between two points.
fishmmo_status fishmmo_distance(const fishmmo_vec3* a, const fishmmo_vec3* b, float* distance);

#ifdef __cplusplus
}
#endif
