// The spatial selectors, which choose an ability's victims about a context.
#pragma once

#include <fishmmo/c/query.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Which selector; see the C++ class of that name.
typedef int32_t fishmmo_selector_kind;
enum {
    FISHMMO_SELECTOR_AREA,      ///< The bodies in a sphere or another shape about the context.
    FISHMMO_SELECTOR_CONE,      ///< The bodies in a cone in front of the context.
    FISHMMO_SELECTOR_LINE,      ///< The bodies on a line straight ahead of the context.
    FISHMMO_SELECTOR_NEAREST,   ///< The nearest body in range.
    FISHMMO_SELECTOR_FURTHEST,  ///< The furthest body in range.
    FISHMMO_SELECTOR_RANDOM,    ///< One of the nearest bodies, at random.
    FISHMMO_SELECTOR_CHAIN      ///< The context, then each time the nearest body to the last.
};

/// A selector. A kind ignores the fields that do not name it, and the nearest and the furthest have
/// no cap.
typedef struct fishmmo_selector_settings {
    /// It reads `skip_layers`, `blockers`, the flags, `up`, `min_exposure`, `characters_only` and
    /// `skip_triggers`. It refuses `max_hits`, which is below, `ignore_root` and `caster`.
    fishmmo_query_options filter;
    fishmmo_selector_kind kind;  ///< Which selector it is, and so which other fields count.
    int32_t max_hits;   ///< The cap or a random pick's pool, where 0 is none, or a chain's length.
    float range;        ///< Metres: a radius, a line's length, or a chain's hop.
    float angle;        ///< Degrees from edge to edge of a cone.
    float line_radius;  ///< Above 0, a line sweeps a sphere in place of its ray.
    fishmmo_vec3 offset;  ///< In the context's frame: where an area, a cone or a line starts.
    fishmmo_shape shape;  ///< For an area with `by_shape`.
    /// An area takes what touches `shape` and not its sphere, and a cone what touches it and not
    /// what has an origin within it.
    bool by_shape;
    /// As in FishMMO: the furthest body is the one with the furthest hitbox, and a chain hops from
    /// the hitbox that it hit.
    bool by_hitbox;
    uint32_t reserved[8];  ///< Leave it zero.
} fishmmo_selector_settings;

/// Fills `settings` with the defaults for that kind of selector.
fishmmo_status fishmmo_default_selector_settings(fishmmo_selector_kind kind,
                                                 fishmmo_selector_settings* settings);

/// What this machine is to an event's initiator.
typedef int32_t fishmmo_peer;
enum {
    FISHMMO_PEER_SERVER,   ///< The server, whose result counts.
    FISHMMO_PEER_OWNER,    ///< The client that owns the initiator.
    FISHMMO_PEER_OBSERVER  ///< Any other client.
};

/// What a selector is asked about. The context is the target, or else the initiator.
typedef struct fishmmo_event {
    fishmmo_target initiator;       ///< Who acts; usually the view's caster.
    fishmmo_target target;          ///< Whom the event is about.
    fishmmo_entity ability_object;  ///< The projectile or area that raised it, if any.
    uint32_t tick;                  ///< The cast's own, which seeds the random picks.
    fishmmo_peer peer;              ///< Which machine this is.
    bool has_initiator;             ///< Whether `initiator` is set.
    bool has_target;                ///< Whether `target` is set.
    uint32_t random_state[5];  ///< Leave it alone. It makes each pick for one event a new draw.
    uint32_t reserved[8];      ///< Leave it zero.
} fishmmo_event;

/// The selector's targets, in its order, or `DECLINED` if this peer may not look. Only a call that
/// succeeds uses up a random draw.
fishmmo_status fishmmo_select(fishmmo_view* view, const fishmmo_selector_settings* selector,
                              fishmmo_event* event, fishmmo_hit* hits, size_t capacity,
                              size_t* count);

#ifdef __cplusplus
}
#endif
