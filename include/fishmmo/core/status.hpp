#pragma once

#include <cstdint>
#include <string>

#include <fishmmo/core/identity.hpp>

namespace fishmmo {

/// Why a call was refused. `Status::Message` says each in words. Later versions may add values at
/// the end.
enum class Error : std::uint8_t {
    None,                ///< The call succeeded.
    BadPosition,         ///< A position is not finite, or is beyond `Limits::MaxCoordinate`.
    BadRotation,         ///< A rotation is zero or not finite.
    BadShape,            ///< A shape has a negative size, or is not finite or too large.
    BadLayer,            ///< A layer is outside 0 to 31.
    BadVertex,           ///< A vertex is not finite, or is beyond `Limits::MaxCoordinate`.
    BadIndex,            ///< A mesh's indices do not come in threes, or one names no vertex.
    BadSettings,         ///< A setting is out of range, or `partialUpdates` is needed and not set.
    BadHandle,           ///< A handle is empty, or what it named has been removed.
    BadParent,           ///< The parent is unknown, too deep, or below the object itself.
    MissingRig,          ///< A body has no rig.
    WrongBoneCount,      ///< A body has bones, but not exactly one for each hitbox.
    MissingNetworkId,    ///< A body to be recorded has no network id.
    RepeatedNetworkId,   ///< A network id occurs twice.
    RepeatedTick,        ///< The tick is already recorded. The first record is kept.
    TickTooOld,          ///< The tick is older than the history's window.
    TickTooFarAhead,     ///< The tick is too far ahead of the newest.
    OverLimit,           ///< There is more of something than `Limits` allows.
    BadPacketNumber,     ///< Packet numbers do not rise with ticks, or rise too fast.
    RepeatedPacket,      ///< The packet was already applied.
    PacketTooLate,       ///< The packet is too far behind the newest, and counts as lost.
    NotRecorded,         ///< The packet's tick, or a body that it carries, is not recorded.
    BadDelay,            ///< A delay is over `PartialUpdateSettings::maxDelayTicks`.
    BadReceipt,          ///< A receipt lists a packet that was never sent, or contradicts another.
    WrongMaterialCount,  ///< There are materials, but not one for each triangle or cell.
    BadHeightField,      ///< A height field or patch has a bad size, spacing or length of list.
    BadScale,            ///< A scale is out of range, or takes a shape beyond `Limits::MaxSize`.
    EmptyConvexHull,     ///< A convex hull was given no points.
    TwoShapes,           ///< More than one of `mesh`, `convexHull` and `heightField` is set.
};

/// The result of a call that can be refused. It converts to true on success.
struct [[nodiscard]] Status {
    Error error = Error::None;         ///< Why the call was refused, if it was.
    NetworkId body = NetworkId::None;  ///< The body at fault, where there is one with an id.

    /// True if the call succeeded.
    constexpr explicit operator bool() const { return error == Error::None; }

    /// A sentence for a log, such as "body 7: a rotation is zero or not finite". Allocates.
    [[nodiscard]] std::string Message() const;
};

}  // namespace fishmmo
