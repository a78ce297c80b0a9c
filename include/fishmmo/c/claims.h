// For a client that draws with its own engine: it names its hits, and the server checks them.
#pragma once

#include <fishmmo/c/query.h>

#ifdef __cplusplus
extern "C" {
#endif

/// One hit on a client's screen.
typedef struct fishmmo_hit_claim {
    int32_t body;          ///< Its network id.
    uint32_t epoch;        ///< The life in which the client drew it.
    uint32_t part;         ///< The hitbox's index.
    fishmmo_vec3 point;    ///< Where it was hit. Only a blast reads it.
    bool has_point;        ///< Whether `point` is set.
    uint32_t reserved[4];  ///< Leave it zero.
} fishmmo_hit_claim;

enum {
    FISHMMO_MAX_CLAIMS = 64,        ///< The most claims of one cast.
    FISHMMO_CLAIMS_MAX_SIZE = 1538  ///< The most bytes that they take on the wire.
};

/// Writes the wire form of a cast's claims. Returns `BAD_ENCODING` for too many claims, a part that
/// no rig can have, or a point that is not finite.
fishmmo_status fishmmo_claims_encode(const fishmmo_hit_claim* claims, size_t claim_count,
                                     uint8_t* bytes, size_t capacity, size_t* count);
/// Reads a cast's claims. It is safe on any bytes, and returns `BAD_ENCODING` for those that are no
/// message.
fishmmo_status fishmmo_claims_decode(const uint8_t* bytes, size_t byte_count,
                                     fishmmo_hit_claim* claims, size_t capacity, size_t* count);

/// `fishmmo::ClaimTolerance`: how far a client's screen may be from the view.
typedef struct fishmmo_claim_settings {
    float distance;        ///< By how many metres the shot may miss the hitbox.
    float ticks;           ///< How many ticks before or after the view the hitbox is also tried.
    float max_distance;    ///< Metres by which it may pass the hitbox as the view shows it.
    uint32_t reserved[8];  ///< Leave it zero.
} fishmmo_claim_settings;

/// Fills `settings` with the defaults. Call it before you set any field.
fishmmo_status fishmmo_default_claim_settings(fishmmo_claim_settings* settings);

/// See `fishmmo::ClaimVerdict`. Later versions may add values.
typedef int32_t fishmmo_claim_verdict;
enum {
    FISHMMO_CLAIM_INVALID,         ///< The cast is degenerate, or a tolerance is out of range.
    FISHMMO_CLAIM_ACCEPTED,        ///< The claim could be true.
    FISHMMO_CLAIM_MISSED,          ///< The shot did not come within the tolerance.
    FISHMMO_CLAIM_BLOCKED,         ///< A wall among the `blockers` lies before the hitbox.
    FISHMMO_CLAIM_FILTERED,        ///< An option of the cast rules the hitbox out.
    FISHMMO_CLAIM_NO_SUCH_HITBOX,  ///< The body has no such `part`.
    FISHMMO_CLAIM_WRONG_EPOCH,  ///< The view shows the body with another epoch, as after a respawn.
    FISHMMO_CLAIM_NOT_IN_VIEW,  ///< The view has no recorded or kept-live body of that id.
    /// The body is not in the view, because this client has had no update of it.
    FISHMMO_CLAIM_NEVER_SENT,
    FISHMMO_CLAIM_REPEATED,   ///< An earlier claim of the cast names the same body.
    FISHMMO_CLAIM_BEYOND_CAP  ///< `max_hits` or `FISHMMO_MAX_CLAIMS` claims came before it.
};

/// The answer to one claim.
typedef struct fishmmo_claim_result {
    fishmmo_hit hit;                ///< Zeros unless it is accepted.
    fishmmo_claim_verdict verdict;  ///< Accepted, or why not.
    float shortfall;                ///< Metres beyond the tolerance, or beyond the wall.
    uint32_t reserved[4];           ///< Leave it zero.
} fishmmo_claim_result;

/// One result for each claim, in their order. The cast is a hitscan, a blast or a sweep.
fishmmo_status fishmmo_verify_claims(fishmmo_view* view, const fishmmo_cast* cast,
                                     const fishmmo_hit_claim* claims, size_t claim_count,
                                     const fishmmo_claim_settings* settings,
                                     fishmmo_claim_result* results, size_t capacity, size_t* count);

/// `fishmmo::MuzzleOptions`: what a claimed muzzle is allowed.
typedef struct fishmmo_muzzle_settings {
    fishmmo_entity ignore_root;  ///< An object whose colliders do not block.
    float tolerance;             ///< How far it may be from the server's own, in metres.
    uint32_t blockers;           ///< The layers of walls. By default every layer is one.
    uint32_t reserved[8];        ///< Leave it zero.
} fishmmo_muzzle_settings;

/// Fills `settings` with the defaults. Call it before you set any field.
fishmmo_status fishmmo_default_muzzle_settings(fishmmo_muzzle_settings* settings);

/// The answer to a claimed muzzle.
typedef struct fishmmo_muzzle_result {
    fishmmo_claim_verdict verdict;  ///< Accepted, or why not.
    fishmmo_vec3 muzzle;   ///< Fire from here: the client's if it is accepted, or else your own.
    float shortfall;       ///< Metres beyond the tolerance, or beyond the wall.
    uint32_t reserved[4];  ///< Leave it zero.
} fishmmo_muzzle_result;

/// Checks that a client's muzzle is near the server's own, with no wall between.
fishmmo_status fishmmo_verify_muzzle(const fishmmo_view* view, const fishmmo_vec3* own,
                                     const fishmmo_vec3* claimed,
                                     const fishmmo_muzzle_settings* settings,
                                     fishmmo_muzzle_result* result);

#ifdef __cplusplus
}
#endif
