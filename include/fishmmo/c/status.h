// What a call returns.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/// 0 for success. Later versions may add values at either end.
typedef int32_t fishmmo_status;
enum {
    FISHMMO_ERROR_DECLINED = -7,       ///< This peer may not run that selector.
    FISHMMO_ERROR_NOT_FOUND = -6,      ///< What was asked for is not there.
    FISHMMO_ERROR_BAD_ENCODING = -5,   ///< The bytes are no message, or the value has no wire form.
    FISHMMO_ERROR_SHORT_BUFFER = -4,   ///< The list did not fit. `*count` is its full length.
    FISHMMO_ERROR_OUT_OF_MEMORY = -3,  ///< An allocation failed.
    /// A kind or an option that the call does not take, a value without its `has_...` flag or its
    /// kind, bones outside their array, or a `reserved` that is not zero.
    FISHMMO_ERROR_BAD_ARGUMENT = -2,
    FISHMMO_ERROR_NULL_POINTER = -1,  ///< A pointer that is required is null.
    FISHMMO_OK = 0,                   ///< The call succeeded.
    // The rest are `fishmmo::Error`.
    /// A position is not finite, or is beyond `fishmmo::Limits::MaxCoordinate`.
    FISHMMO_ERROR_BAD_POSITION,
    FISHMMO_ERROR_BAD_ROTATION,  ///< A rotation is zero or not finite.
    FISHMMO_ERROR_BAD_SHAPE,     ///< A shape has a negative size, or is not finite or too large.
    FISHMMO_ERROR_BAD_LAYER,     ///< A layer is outside 0 to 31.
    /// A vertex is not finite, or is beyond `fishmmo::Limits::MaxCoordinate`.
    FISHMMO_ERROR_BAD_VERTEX,
    FISHMMO_ERROR_BAD_INDEX,  ///< A mesh's indices do not come in threes, or one names no vertex.
    /// A setting is out of range, or `partial_updates` is needed and not set.
    FISHMMO_ERROR_BAD_SETTINGS,
    FISHMMO_ERROR_BAD_HANDLE,   ///< A handle is empty, or what it named has been removed.
    FISHMMO_ERROR_BAD_PARENT,   ///< The parent is unknown, too deep, or below the object itself.
    FISHMMO_ERROR_MISSING_RIG,  ///< A body has no rig.
    FISHMMO_ERROR_WRONG_BONE_COUNT,     ///< A body has bones, but not exactly one for each hitbox.
    FISHMMO_ERROR_MISSING_NETWORK_ID,   ///< A body to be recorded has no network id.
    FISHMMO_ERROR_REPEATED_NETWORK_ID,  ///< A network id occurs twice.
    FISHMMO_ERROR_REPEATED_TICK,        ///< The tick is already recorded. The first record is kept.
    FISHMMO_ERROR_TICK_TOO_OLD,         ///< The tick is older than the history's window.
    FISHMMO_ERROR_TICK_TOO_FAR_AHEAD,   ///< The tick is too far ahead of the newest.
    FISHMMO_ERROR_OVER_LIMIT,         ///< There is more of something than `fishmmo::Limits` allows.
    FISHMMO_ERROR_BAD_PACKET_NUMBER,  ///< Packet numbers do not rise with ticks, or rise too fast.
    FISHMMO_ERROR_REPEATED_PACKET,    ///< The packet was already applied.
    /// The packet is too far behind the newest, and counts as lost.
    FISHMMO_ERROR_PACKET_TOO_LATE,
    FISHMMO_ERROR_NOT_RECORDED,  ///< The packet's tick, or a body that it carries, is not recorded.
    FISHMMO_ERROR_BAD_DELAY,     ///< A delay is over `max_delay_ticks`.
    /// A receipt lists a packet that was never sent, or contradicts another.
    FISHMMO_ERROR_BAD_RECEIPT,
    /// There are materials, but not one for each triangle or cell.
    FISHMMO_ERROR_WRONG_MATERIAL_COUNT,
    /// A height field or patch has a bad size, spacing or length of list.
    FISHMMO_ERROR_BAD_HEIGHT_FIELD,
    /// A scale is out of range, or takes a shape beyond `fishmmo::Limits::MaxSize`.
    FISHMMO_ERROR_BAD_SCALE,
    FISHMMO_ERROR_EMPTY_CONVEX_HULL,  ///< A convex hull was given no points.
    FISHMMO_ERROR_TWO_SHAPES          ///< More than one kind of geometry is set.
};

/// A sentence for a log. It is never null, and lasts as long as the library.
const char* fishmmo_status_message(fishmmo_status status);

#ifdef __cplusplus
}
#endif
