// The plain values that most calls share, from C to C++ and back.
#pragma once

#include <bit>
#include <optional>

#include <fishmmo/core/hit.hpp>
#include <fishmmo/rewind/partial_view.hpp>

#include "c/call.hpp"

namespace fishmmo::c {

template <class Value>
std::optional<Value> OptionalOf(bool isSet, const Value& value) {
    return isSet ? std::optional(value) : std::nullopt;
}

/// By their bits, which no floating-point mode can change. Either sign of zero counts.
template <class... Floats>
bool AreZero(Floats... values) {
    return ((std::bit_cast<std::uint32_t>(values) | ...) << 1U) == 0;
}

inline glm::vec3 FromC(const fishmmo_vec3& vector) { return {vector.x, vector.y, vector.z}; }
inline fishmmo_vec3 ToC(glm::vec3 vector) { return {vector.x, vector.y, vector.z}; }

inline glm::vec3 FromC(const fishmmo_vec3& vector, glm::vec3 ifZero) {
    return AreZero(vector.x, vector.y, vector.z) ? ifZero : FromC(vector);
}

inline float ScaleOf(float scale) { return AreZero(scale) ? 1.0F : scale; }

inline glm::quat FromC(const fishmmo_quat& turn) {
    const bool isZero = AreZero(turn.x, turn.y, turn.z, turn.w);
    return {isZero ? 1.0F : turn.w, glm::vec3(turn.x, turn.y, turn.z)};
}
inline fishmmo_quat ToC(const glm::quat& turn) { return {turn.x, turn.y, turn.z, turn.w}; }

inline Pose FromC(const fishmmo_pose& pose) { return {FromC(pose.position), FromC(pose.rotation)}; }
inline fishmmo_pose ToC(const Pose& pose) { return {ToC(pose.position), ToC(pose.rotation)}; }

// No object is 0 in C, and all ones in C++.
inline Entity EntityOf(fishmmo_entity entity) { return Entity{entity - 1}; }
inline fishmmo_entity ToC(Entity entity) { return entity.Value() + 1; }

inline void CheckNetworkId(const fishmmo_identity& identity) {
    if (!identity.has_network_id && identity.network_id != FISHMMO_NO_NETWORK_ID)
        CheckUnset(identity.network_id);
}

/// For a body to be recorded. One with no id is left out, and must not cost the others their tick.
inline Identity UncheckedIdentityOf(const fishmmo_identity& identity) {
    return {EntityOf(identity.object),
            EntityOf(identity.rigid_body),
            EntityOf(identity.character),
            identity.has_network_id ? NetworkId{identity.network_id} : NetworkId::None,
            identity.name_key,
            identity.part};
}

inline Identity FromC(const fishmmo_identity& identity) {
    CheckNetworkId(identity);
    return UncheckedIdentityOf(identity);
}

inline fishmmo_identity ToC(const Identity& identity) {
    return {ToC(identity.object),
            ToC(identity.rigidBody),
            ToC(identity.character),
            static_cast<std::int32_t>(identity.networkId),
            identity.nameKey,
            identity.part,
            identity.networkId != NetworkId::None};
}

inline Target FromC(const fishmmo_target& target) {
    CheckReserved(target);
    return {FromC(target.identity), FromC(target.pose), target.epoch,
            target.flags,           target.recorded,    ScaleOf(target.scale)};
}

inline fishmmo_target ToC(const Target& target) {
    return {ToC(target.identity),
            ToC(target.pose),
            target.epoch,
            target.flags,
            target.scale,
            target.recorded,
            {}};
}

inline fishmmo_hit ToC(const Hit& hit) {
    return {ToC(static_cast<const Target&>(hit)),
            ToC(hit.origin),
            hit.distance,
            ToC(hit.point),
            ToC(hit.normal),
            ToC(hit.localPoint),
            hit.priority,
            static_cast<std::uint32_t>(hit.triangle),
            static_cast<std::uint16_t>(hit.material),
            hit.triangle != TriangleId::None,
            hit.material != MaterialId::None,
            {}};
}

inline RewindTarget FromC(const fishmmo_rewind_target& target) {
    return {target.from, target.to, target.fraction};
}
inline fishmmo_rewind_target ToC(const RewindTarget& target) {
    return {target.from, target.to, target.fraction};
}

inline TickOffset FromC(const fishmmo_tick_offset& moment) {
    return {moment.tick, moment.fraction_before};
}

inline PartialView FromC(const fishmmo_partial_view& view) {
    CheckReserved(view);
    const fishmmo_receipt& receipt = view.receipt;
    return {FromC(view.moment),
            OptionalOf(view.has_receipt,
                       Receipt{receipt.counter, receipt.newest, std::to_array(receipt.applied)})};
}

inline fishmmo_partial_view ToC(const PartialView& view) {
    const Receipt receipt = view.receipt.value_or(Receipt{});
    fishmmo_partial_view result{{view.moment.tick, view.moment.fractionBefore},
                                {receipt.counter, receipt.newest, {}},
                                view.receipt.has_value(),
                                {}};
    std::copy(receipt.applied.begin(), receipt.applied.end(), result.receipt.applied);
    return result;
}

/// `ToC` as a value, for `Output::Fill`.
inline constexpr auto EachToC = [](const auto& value) { return ToC(value); };

}  // namespace fishmmo::c
