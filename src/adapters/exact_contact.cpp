#include <type_traits>

#include <fishmmo/adapters/exact_contact.hpp>

#include "adapters/support_distance.hpp"
#include "geometry/triangle.hpp"
#include "scene/inquiry.hpp"

namespace fishmmo::detail {
namespace {

// `Meet` finds the functions below by their argument's type.
struct PlacedCore {
    const IConvexCore& core;
    Frame frame;
    double margin = 0;

    [[nodiscard]] Vector Furthest(const Vector& direction) const {
        return frame.ToWorld(Widen(Flush(core.Furthest(Narrow(frame.basis.ToLocal(direction))))));
    }
};

Vector Furthest(const Round& round, const Vector& direction) {
    return Dot(round.axis, direction) > 0 ? round.start + round.axis : round.start;
}

Vector Furthest(const Cuboid& box, const Vector& direction) {
    const Vector local = box.frame.basis.ToLocal(direction);
    const auto side = [](double along, double half) { return along > 0 ? half : -half; };
    return box.frame.ToWorld(
        {side(local.x, box.half.x), side(local.y, box.half.y), side(local.z, box.half.z)});
}

Vector ClosestIn(const PlacedCore& target, const Vector& point) {
    const ClosestPair pair = ClosestBySupport([&](const Vector& toward) {
        return ClosestPair{point, target.Furthest(-toward)};
    });
    return detail::ClosestIn(Round{pair.onSecond, {}, target.margin}, point);
}

template <class Mover>
bool Cast(const Mover& mover, const Travel& travel, const PlacedCore& target, Touch& touch) {
    const auto closestAt = [&](double distance) {
        return ClosestBySupport([&](const Vector& toward) {
            return ClosestPair{Furthest(mover, toward) + travel.direction * distance,
                               target.Furthest(-toward)};
        });
    };
    double radius = 0;
    if constexpr (std::is_same_v<Mover, Round>) radius = mover.radius;
    touch = {};
    return Advance(closestAt, radius, target.margin, travel, touch);
}

template <class Solid>
std::optional<Contact> ContactWith(ShapeCastQuery cast, const Solid& solid) {
    if (!Prepare(cast)) return std::nullopt;
    Inquiry inquiry(cast);
    inquiry.isOverlap = inquiry.travel.length == 0;
    Touch touch;
    if (!Meet(inquiry, UnlimitedReach, solid, touch)) return std::nullopt;
    // An overlap's distance is to the origin, which only the adapter knows. This makes it 0.
    Contact contact;
    contact.origin = Narrow(inquiry.center);
    Describe(inquiry, touch, contact);
    return contact;
}

}  // namespace

std::optional<Contact> FindContact(const ShapeCastQuery& cast, const Shape& shape, Pose pose) {
    if (Sanitize(pose) != Error::None || !IsValid(shape)) return std::nullopt;
    return ContactWith(cast, Placed(ConvexOf(shape), FrameOf(pose)));
}

std::optional<Contact> FindContact(const ShapeCastQuery& cast,
                                   const std::array<glm::vec3, 3>& triangle, Pose pose) {
    const auto& [a, b, c] = triangle;
    if (Sanitize(pose) != Error::None || !IsFinite(a) || !IsFinite(b) || !IsFinite(c)) {
        return std::nullopt;
    }
    const Frame frame = FrameOf(pose);
    const auto place = [&](const glm::vec3& corner) { return frame.ToWorld(Widen(Flush(corner))); };
    return ContactWith(cast, Triangle{place(a), place(b), place(c)});
}

std::optional<Contact> FindContact(const ShapeCastQuery& cast, const IConvexCore& core,
                                   float margin, Pose pose) {
    if (Sanitize(pose) != Error::None || !IsSize(margin)) return std::nullopt;
    return ContactWith(cast, PlacedCore{core, FrameOf(pose), Widen(Flush(margin))});
}

}  // namespace fishmmo::detail
