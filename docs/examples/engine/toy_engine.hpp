// A stand-in for a third engine, with the habits that real ones have: it knows a collider only by
// an index, fills a fixed buffer, measures in fractions, and misses what a cast starts inside.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <fishmmo/scene/reference_scene.hpp>

namespace toy {

struct Result {
    std::uint32_t index = 0;
    float fraction = 0;  // Of a sweep's travel.
    glm::vec3 point{0};
    glm::vec3 normal{0};
};

/// Each query fills `buffer` as far as it goes, and returns how many results it wrote.
class Engine {
public:
    /// Indices count up from 0. False if the collider is refused.
    bool Add(fishmmo::Collider collider) {
        collider.identity = {.part = static_cast<std::uint32_t>(scene_.Size())};
        return static_cast<bool>(scene_.Add(collider));
    }

    /// Each point is the collider's closest to the pose's position.
    std::size_t Overlap(const fishmmo::Shape& shape, const fishmmo::Pose& pose,
                        std::span<Result> buffer) const {
        Filler filler(buffer, 0);
        scene_.Overlap({shape, pose}, filler);
        return filler.count;
    }

    std::size_t Sweep(const fishmmo::Shape& shape, const fishmmo::Pose& pose, glm::vec3 travel,
                      std::span<Result> buffer) const {
        Filler filler(buffer, glm::length(travel));
        scene_.ShapeCast({shape, pose, glm::normalize(travel), filler.length}, filler);
        return filler.count;
    }

private:
    struct Filler final : fishmmo::IContactSink {
        Filler(std::span<Result> results, float travel) : buffer(results), length(travel) {}

        float Report(const fishmmo::Contact& contact) override {
            const bool isSweep = length > 0;
            if (count < buffer.size() && (!isSweep || contact.distance > 0)) {
                buffer[count++] = {contact.identity.part, isSweep ? contact.distance / length : 0,
                                   contact.point, contact.normal};
            }
            return fishmmo::UnlimitedReach;
        }

        std::span<Result> buffer;
        float length;
        std::size_t count = 0;
    };

    fishmmo::ReferenceScene scene_;
};

}  // namespace toy
