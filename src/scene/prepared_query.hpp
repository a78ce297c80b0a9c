// A ray, overlap or shape cast in one form. Live colliders and recorded hitboxes are both tested
// against it, so they give the same bits.
#pragma once

#include <cstdint>
#include <optional>

#include <fishmmo/detail/core/assert.hpp>
#include <fishmmo/detail/scene/query_validation.hpp>

#include "collision/area.hpp"
#include "collision/cast_result.hpp"

namespace fishmmo::detail {

struct PreparedQuery {
    /// Each takes a query that `Prepare` has passed.
    explicit PreparedQuery(const OverlapQuery& source)
        : shape(CapsuleShape{Widen(source.pose.position), {}, 0}),
          center(Widen(source.pose.position)),
          filter(source.filter),
          isOverlap(true) {
        PlaceShape(source.shape, source.pose);
    }
    explicit PreparedQuery(const ShapeCastQuery& source)
        : shape(CapsuleShape{Widen(source.pose.position), {}, 0}),
          center(Widen(source.pose.position)),
          travel(TravelOf(source.direction, source.length)),
          floatDirection(source.direction),
          filter(source.filter) {
        PlaceShape(source.shape, source.pose);
    }
    explicit PreparedQuery(const RayQuery& source)
        : shape(CapsuleShape{Widen(source.origin), {}, 0}),
          center(Widen(source.origin)),
          travel(TravelOf(source.direction, source.length)),
          floatDirection(source.direction),
          filter(source.filter),
          isCenteredSphere(true) {}
    /// `query` moved by `frame`, with no filter.
    PreparedQuery(const PreparedQuery& query, const Frame& frame)
        : shape(Transformed(query.shape, frame)),
          center(frame.ToWorld(query.center)),
          travel{frame.basis.ToWorld(query.travel.direction), query.travel.length},
          floatDirection(Narrow(travel.direction)),
          isOverlap(query.isOverlap),
          isCenteredSphere(query.isCenteredSphere) {
        if (query.area) area = query.area->Transformed(frame);
    }

    Convex shape;   ///< Placed in the world. A ray's is a point.
    Vector center;  ///< The query's own position.
    Travel travel{{0, 0, 1}, 0};
    /// The direction as it was given. A tree walk starts from this, without waiting for `travel`.
    glm::vec3 floatDirection{0.0F, 0.0F, 1.0F};
    SceneFilter filter;
    bool isOverlap = false;
    bool isCenteredSphere = false;          ///< The shape is a sphere about `center`.
    std::uint32_t categories = UINT32_MAX;  ///< Those wanted; see scene/categories.hpp.
    /// With a `StillSphere`, which then only bounds it: what a target must touch.
    std::optional<PlacedArea> area;

    /// The shape, if it is a sphere that stands still at `center`.
    [[nodiscard]] const CapsuleShape* StillSphere() const {
        return isCenteredSphere && travel.length == 0 ? std::get_if<CapsuleShape>(&shape) : nullptr;
    }

private:
    static Travel TravelOf(const glm::vec3& direction, float length) {
        const Vector wide = Widen(direction);
        FISHMMO_ASSERT(Abs(LengthSquared(wide) - 1) <= Tolerance::UnitLengthSquared && length >= 0);
        // This near to unit length, one Newton step normalises as well as a square root does.
        return {wide * (1.5 - 0.5 * LengthSquared(wide)), Widen(length)};
    }

    // Most shapes are plain spheres, which no rotation changes.
    void PlaceShape(const Shape& given, const Pose& pose) {
        const auto* sphere = std::get_if<Sphere>(&given);
        if (sphere != nullptr &&
            (MagnitudeBits(sphere->center.x) | MagnitudeBits(sphere->center.y) |
             MagnitudeBits(sphere->center.z)) == 0) {
            std::get_if<CapsuleShape>(&shape)->radius = Widen(Flush(sphere->radius));
            isCenteredSphere = true;
            return;
        }
        shape = ConvexOf(given);
        Visit(shape, [&](auto& local) { MoveIntoWorld(local, pose.rotation); });
    }
    void MoveIntoWorld(CapsuleShape& capsule, const glm::quat& rotation) {
        isCenteredSphere = capsule.IsSphere() && capsule.start == Vector{};
        if (isCenteredSphere) {
            capsule.start = center;
        } else {
            capsule = Transformed(capsule, {center, BasisOf(rotation)});
        }
    }
    // A caller's box is not turned within its own frame, which saves a product of two bases.
    void MoveIntoWorld(OrientedBox& box, const glm::quat& rotation) const {
        const Frame frame{center, BasisOf(rotation)};
        box.frame = {frame.ToWorld(box.frame.origin), frame.basis};
    }
};

}  // namespace fishmmo::detail
