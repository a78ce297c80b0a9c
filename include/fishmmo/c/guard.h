// How a client's view reaches the server: its wire form, the guard, and FishMMO's estimate.
#pragma once

#include <fishmmo/c/replication.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    FISHMMO_REWIND_TARGET_MAX_SIZE = 8,  ///< The most bytes in an encoded rewind target.
    FISHMMO_PARTIAL_VIEW_MAX_SIZE = 77   ///< The most bytes in an encoded partial view.
};

/// Writes the wire form of a target, for the client to send with its cast.
fishmmo_status fishmmo_rewind_target_encode(const fishmmo_rewind_target* target, uint8_t* bytes,
                                            size_t capacity, size_t* count);
/// Reads a target. It is safe on any bytes, and returns `BAD_ENCODING` for those that are no
/// message. A client can lie, so pass the result to a guard.
fishmmo_status fishmmo_rewind_target_decode(const uint8_t* bytes, size_t count,
                                            fishmmo_rewind_target* target);
/// Writes the wire form of a partial view. Its length varies, so send that too.
fishmmo_status fishmmo_partial_view_encode(const fishmmo_partial_view* view, uint8_t* bytes,
                                           size_t capacity, size_t* count);
/// Reads a partial view. It is safe on any bytes, and returns `BAD_ENCODING` for those that are no
/// message. A client can lie, so pass the result to a guard.
fishmmo_status fishmmo_partial_view_decode(const uint8_t* bytes, size_t count,
                                           fishmmo_partial_view* view);

/// What an honest client's view looks like. Whatever is allowed here, a cheat may use too.
typedef struct fishmmo_guard_settings {
    uint32_t tick_rate;            ///< Ticks a second.
    uint32_t interpolation_ticks;  ///< How far behind its newest snapshot a client draws.
    int32_t jitter_milliseconds;   ///< How far one packet's delay may stray, either way.
    uint32_t loss_ticks;           ///< How much older lost snapshots may make a view.
    uint32_t reserved[8];          ///< Leave it zero.
} fishmmo_guard_settings;

/// Fills `settings` with the defaults. Call it before you set any field.
fishmmo_status fishmmo_default_guard_settings(fishmmo_guard_settings* settings);

/// Why a guard altered a view; see `fishmmo::GuardReason`. Later versions may add values.
typedef int32_t fishmmo_guard_reason;
enum {
    FISHMMO_GUARD_NONE,     ///< The claim was believed.
    FISHMMO_GUARD_TOO_OLD,  ///< Further back than the round trip explains.
    FISHMMO_GUARD_TOO_NEW,  ///< Newer than the client can have drawn.
    /// Over a tick before an earlier claim, and reordering cannot explain it.
    FISHMMO_GUARD_BACKWARDS,
    /// The moment is allowed, but the two ticks are reversed or out of bounds.
    FISHMMO_GUARD_BAD_SPAN,
    FISHMMO_GUARD_BAD_RECEIPT,  ///< The receipt is missing, or `fishmmo_log_confirm` refuses it.
    /// The receipt ends further before the moment than loss and jitter explain.
    FISHMMO_GUARD_OLD_RECEIPT
};

/// A `fishmmo::ViewGuard`, which holds one connection's views near its round trip.
typedef struct fishmmo_guard fishmmo_guard;

/// Makes a guard that has seen no view. Each connection needs its own.
fishmmo_status fishmmo_guard_create(const fishmmo_guard_settings* settings, fishmmo_guard** guard);
/// Frees the guard, which may be null.
void fishmmo_guard_destroy(fishmmo_guard* guard);

/// Judges a view as it arrives, and replaces it with the nearest that is allowed. `now` is the
/// newest recorded tick, and the round trip is the server's own measurement.
fishmmo_status fishmmo_guard_check(fishmmo_guard* guard, fishmmo_rewind_target* view,
                                   uint32_t cast_tick, uint32_t now,
                                   int32_t round_trip_milliseconds, fishmmo_guard_reason* reason);
/// Judges a partial view as it arrives, and replaces it with the nearest that is allowed. It also
/// judges the receipt, and passes it to the log. It takes the tick rate from the log's history.
fishmmo_status fishmmo_guard_check_partial(fishmmo_guard* guard, fishmmo_partial_view* view,
                                           uint32_t cast_tick, fishmmo_log* log,
                                           int32_t round_trip_milliseconds,
                                           fishmmo_guard_reason* reason);

/// What a FishMMO client says of its view: how far behind it is, in 256ths of a tick.
fishmmo_status fishmmo_estimate_view_lag(int32_t round_trip_milliseconds, uint32_t tick_rate,
                                         uint16_t* lag);
/// The server's tick, less that lag and the ticks for which the input was queued. It is only an
/// estimate: the same bits need a view from the client.
fishmmo_status fishmmo_resolve_rewind(uint32_t server_tick, uint16_t lag, uint32_t queued_inputs,
                                      fishmmo_rewind_target* target);

#ifdef __cplusplus
}
#endif
