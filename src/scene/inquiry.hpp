// A ray, overlap or shape cast in the one form that the live and the recorded side both test, so
// that they give the same bits.
#pragma once

#include <cstdint>

#include <fishmmo/scene/prepared_query.hpp>

#include "bvh/tree.hpp"
#include "geometry/cast.hpp"

namespace fishmmo::detail {

struct Inquiry {
    /// Each takes a query that `Prepare` has passed.
    explicit Inquiry(const OverlapQuery& query)
        : shape(ConvexOf(query.shape)),
          center(Widen(query.pose.position)),
          filter(query.filter),
          isOverlap(true) {
        PlaceShape(query.pose.rotation);
    }
    explicit Inquiry(const ShapeCastQuery& query)
        : shape(ConvexOf(query.shape)),
          center(Widen(query.pose.position)),
          travel(TravelOf(query.direction, query.length)),
          heading(query.direction),
          filter(query.filter) {
        PlaceShape(query.pose.rotation);
    }
    explicit Inquiry(const RayQuery& query)
        : shape(Round{Widen(query.origin), {}, 0}),
          center(Widen(query.origin)),
          travel(TravelOf(query.direction, query.length)),
          heading(query.direction),
          filter(query.filter),
          isCenteredBall(true) {}

    Convex shape;   ///< Placed in the world. A ray's is a point.
    Vector center;  ///< The query's own position.
    Travel travel{{0, 0, 1}, 0};
    glm::vec3 heading{0.0F, 0.0F, 1.0F};  ///< The direction in float, which a probe has sooner.
    SceneFilter filter;
    bool isOverlap = false;
    bool isCenteredBall = false;         ///< The shape is a sphere about `center`.
    std::uint32_t classes = UINT32_MAX;  ///< Those worth testing; see `ClassesOf`.

    /// The shape, if it is a sphere that stands still at `center`.
    [[nodiscard]] const Round* StillBall() const {
        return isCenteredBall && travel.length == 0 ? std::get_if<Round>(&shape) : nullptr;
    }

private:
    static Travel TravelOf(const glm::vec3& direction, float length) {
        // So near unit length, one Newton step is as good as a square root.
        const Vector wide = Widen(direction);
        return {wide * (1.5 - 0.5 * LengthSquared(wide)), Widen(length)};
    }

    void PlaceShape(const glm::quat& rotation) {
        if (auto* round = std::get_if<Round>(&shape)) {
            isCenteredBall = round->IsBall() && round->start == Vector{};
            if (isCenteredBall) {
                round->start = center;
            } else {
                *round = Placed(*round, {center, BasisOf(rotation)});
            }
        } else if (auto* box = std::get_if<Cuboid>(&shape)) {
            const Frame frame{center, BasisOf(rotation)};
            box->frame = {frame.ToWorld(box->frame.origin), frame.basis};
        }
    }
};

/// A tree's classes are characters in the low 16 bits and scenery in the high, so that a search for
/// walls passes a crowd by. Layers 16 apart share a bit, and only the exact test tells them apart.
inline constexpr std::uint32_t CharacterClasses = 0xFFFF;

constexpr std::uint32_t ClassesOf(std::uint32_t layers) {
    return layers | layers << 16U | layers >> 16U;
}
constexpr std::uint32_t ClassesOf(std::uint32_t layers, const Identity& identity) {
    return ClassesOf(layers) & (identity.character ? CharacterClasses : ~CharacterClasses);
}

/// Float bounds that hold `extent` with room for every rounding, and for `TouchingGap`.
inline Bounds Enclose(const Extent& extent, std::uint32_t classes) {
    const Extent grown = extent.Grown(Splat(1.0e-5 + 4.0e-7 * Largest(extent.FarCorner())));
    const auto narrow = [](const Vector& corner) {
        return std::array{static_cast<float>(corner.x), static_cast<float>(corner.y),
                          static_cast<float>(corner.z)};
    };
    return {narrow(grown.low), narrow(grown.high), classes};
}

inline BuildItem ItemOf(std::uint32_t leaf, const Bounds& bounds) {
    return {{bounds.low[0] + bounds.high[0], bounds.low[1] + bounds.high[1],
             bounds.low[2] + bounds.high[2]},
            leaf};
}

/// A probe that finds whatever the inquiry may touch, and anything within `margin` of that.
inline Probe ProbeOf(const Inquiry& inquiry, const Vector& margin = {}) {
    const std::uint32_t mask = ClassesOf(inquiry.filter.mask.bits) & inquiry.classes;
    if (!inquiry.isOverlap) {
        const glm::vec3& direction = inquiry.heading;
        // Keeps the pace finite, and bends the path by less than its padding.
        const auto pace = [](float speed) { return 1 / (speed + copysignf(1.0e-20F, speed)); };
        return {Enclose(ExtentOf(inquiry.shape).Grown(margin), mask),
                true,
                {pace(direction.x), pace(direction.y), pace(direction.z)},
                static_cast<float>(inquiry.travel.length)};
    }
    const Round* ball = inquiry.StillBall();
    const Extent center{inquiry.center, inquiry.center};
    const Extent core = ball != nullptr ? center : center.With(ExtentOf(inquiry.shape));
    return {Enclose(core.Grown(margin), mask),
            false,
            {},
            ball != nullptr ? static_cast<float>(ball->radius) : 0.0F};
}

/// A sink's reach, made safe to walk with whatever it is.
inline float UsableReach(float reach) { return reach >= 0 ? reach + 1.0e-30F : UnlimitedReach; }

/// Whether `target` comes within `radius` of `center`, and if so its closest point.
template <class Target>
bool IsNear(const Target& target, const Vector& center, double radius, Vector& closest) {
    closest = ClosestIn(target, center);
    return LengthSquared(closest - center) <= radius * radius;
}
/// The core decides, so that the answer does not wait for the point's root and division.
inline bool IsNear(const Round& round, const Vector& center, double radius, Vector& closest) {
    const double reach = radius + round.radius;
    if (LengthSquared(center - ClosestOnCore(round, center)) > reach * reach) return false;
    closest = ClosestIn(round, center);
    return true;
}

/// Whether the inquiry touches `target` within `reach`. For an overlap, and at distance 0, `touch`
/// holds only the point of `target` closest to the centre.
template <class Target>
bool Meet(const Inquiry& inquiry, float reach, const Target& target, Touch& touch) {
    if (const Round* ball = inquiry.StillBall()) {
        touch.distance = 0;
        return IsNear(target, inquiry.center, ball->radius + TouchingGap, touch.point);
    }
    // A distance is rounded to float only later, and may then come down to the reach.
    const Travel travel{inquiry.travel.direction,
                        Min(inquiry.travel.length, Widen(reach) * 1.000001)};
    if (!Visit(inquiry.shape,
               [&](const auto& mover) { return Cast(mover, travel, target, touch); })) {
        return false;
    }
    if (touch.distance == 0) touch.point = ClosestIn(target, inquiry.center);
    return true;
}

inline bool Meet(const Inquiry& inquiry, float reach, const Convex& target, Touch& touch) {
    return Visit(target, [&](const auto& shape) { return Meet(inquiry, reach, shape, touch); });
}

/// Fills the contact's distance, point and normal. Its origin must be set.
inline void Describe(const Inquiry& inquiry, const Touch& touch, Contact& contact) {
    contact.point = Narrow(touch.point);
    if (inquiry.isOverlap) {
        contact.distance = Narrow(Length(inquiry.center - Widen(contact.origin)));
    } else {
        contact.distance = Narrow(touch.distance);
        contact.normal = Narrow(touch.distance == 0 ? -inquiry.travel.direction : touch.normal);
    }
}

}  // namespace fishmmo::detail
