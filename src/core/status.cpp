#include <fishmmo/core/status.hpp>

#include "core/error_text.hpp"

namespace fishmmo {

const char* detail::ErrorText(Error error) {
    switch (error) {
        case Error::None: return "ok";
        case Error::BadPosition: return "a position is not finite or is beyond MaxCoordinate";
        case Error::BadRotation: return "a rotation is zero or not finite";
        case Error::BadShape: return "a shape has a negative size, or is not finite or too large";
        case Error::BadLayer: return "a layer is outside 0 to 31";
        case Error::BadVertex: return "a vertex is not finite or is beyond MaxCoordinate";
        case Error::BadIndex: return "mesh indices must come in threes and each name a vertex";
        case Error::BadSettings:
            return "a setting is out of range, or partialUpdates is needed and not set";
        case Error::BadHandle: return "the handle is empty, or what it named has been removed";
        case Error::BadParent: return "the parent is unknown, too deep, or below the object";
        case Error::MissingRig: return "the body has no rig";
        case Error::WrongBoneCount: return "bones must be empty or hold one pose for each hitbox";
        case Error::MissingNetworkId: return "a recorded body needs a network id";
        case Error::RepeatedNetworkId: return "the network id occurs twice";
        case Error::RepeatedTick: return "the tick is already recorded; the first record was kept";
        case Error::TickTooOld: return "the tick is older than the window";
        case Error::TickTooFarAhead: return "the tick is too far ahead of the newest";
        case Error::OverLimit: return "there are more of something than fishmmo::Limits allows";
        case Error::BadPacketNumber:
            return "the packet number was used or is behind the newest, its tick has gone back, or "
                   "it "
                   "has risen by over MaxPacketsPerTick a tick";
        case Error::RepeatedPacket: return "the packet was already applied";
        case Error::PacketTooLate:
            return "the packet is too far behind the newest, and counts as lost";
        case Error::NotRecorded:
            return "the packet's tick, or a body that it carries, is not recorded";
        case Error::BadDelay: return "the delay is over maxDelayTicks";
        case Error::BadReceipt:
            return "the receipt admits a packet never sent, or contradicts another";
        case Error::WrongMaterialCount:
            return "materials must be empty or hold one for each triangle or cell";
        case Error::BadHeightField:
            return "a height field or patch has a bad size or spacing, or a list of the wrong "
                   "length";
        case Error::BadScale:
            return "a scale is not from MinScale to MaxScale, or takes a shape beyond MaxSize";
        case Error::EmptyConvexHull: return "a convex hull needs at least one point";
        case Error::TwoShapes: return "more than one kind of geometry is set in place of the shape";
    }
    return "unknown error";
}

std::string Status::Message() const {
    if (body == NetworkId::None) return detail::ErrorText(error);
    return "body " + std::to_string(static_cast<std::int32_t>(body)) + ": " +
           detail::ErrorText(error);
}

}  // namespace fishmmo
