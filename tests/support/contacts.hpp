// Looking at contacts and hits, with no test framework.
#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <type_traits>
#include <vector>

#include <fishmmo/scene/physics_scene.hpp>

namespace fishmmo::test {

inline constexpr float NotANumber = std::numeric_limits<float>::quiet_NaN();
inline constexpr float Infinity = std::numeric_limits<float>::infinity();

inline std::uint32_t Bits(float value) { return std::bit_cast<std::uint32_t>(value); }
inline std::array<std::uint32_t, 3> Bits(glm::vec3 value) {
    return {Bits(value.x), Bits(value.y), Bits(value.z)};
}

inline bool IsNear(glm::vec3 a, glm::vec3 b, float margin = 1.0e-4F) {
    return glm::length(a - b) <= margin;
}

inline glm::quat Yaw(float degrees) {
    return glm::angleAxis(glm::radians(degrees), glm::vec3(0, 1, 0));
}

/// The distance of the only hit; -1 if there is none, and -n if there are n.
inline double SoleDistance(const std::vector<Hit>& hits) {
    if (hits.size() == 1) return static_cast<double>(hits[0].distance);
    return hits.empty() ? -1 : -static_cast<double>(hits.size());
}

/// Every float of a hit.
inline std::array<float, 20> NumbersOf(const Hit& hit) {
    const glm::vec3& position = hit.pose.position;
    const glm::quat& rotation = hit.pose.rotation;
    return {hit.distance, hit.point.x,  hit.point.y,      hit.point.z,      hit.normal.x,
            hit.normal.y, hit.normal.z, hit.origin.x,     hit.origin.y,     hit.origin.z,
            position.x,   position.y,   position.z,       rotation.x,       rotation.y,
            rotation.z,   rotation.w,   hit.localPoint.x, hit.localPoint.y, hit.localPoint.z};
}

/// What every hit promises: finite fields, no negative distance and a unit normal.
inline bool IsWellFormed(const Hit& hit) {
    for (const float number : NumbersOf(hit)) {
        if (!std::isfinite(number)) return false;
    }
    return hit.distance >= 0 && std::abs(glm::length(hit.normal) - 1) < 1.0e-3F;
}

/// All that a scene reports to a sink that never shrinks its reach.
template <class Query>
std::vector<Contact> ContactsOf(const IPhysicsScene& scene, const Query& query) {
    struct Sink final : IContactSink {
        std::vector<Contact> contacts;
        float Report(const Contact& contact) override {
            contacts.push_back(contact);
            return UnlimitedReach;
        }
    } sink;
    if constexpr (std::is_same_v<Query, OverlapQuery>) {
        scene.Overlap(query, sink);
    } else if constexpr (std::is_same_v<Query, RayQuery>) {
        scene.Raycast(query, sink);
    } else {
        scene.ShapeCast(query, sink);
    }
    return sink.contacts;
}

}  // namespace fishmmo::test
