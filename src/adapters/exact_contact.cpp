#include <fishmmo/adapters/exact_contact.hpp>

#include "geometry/triangle.hpp"
#include "scene/inquiry.hpp"

namespace fishmmo::detail {
namespace {

template <class Solid>
std::optional<Contact> ContactWith(const ShapeCastQuery& cast, const Solid& solid) {
    Inquiry inquiry;
    if (!MakeInquiry(cast, inquiry)) return std::nullopt;
    inquiry.isOverlap = inquiry.travel.length == 0;
    Touch touch;
    if (!Meet(inquiry, UnlimitedReach, solid, touch)) return std::nullopt;
    Contact contact;
    // An overlap's distance is to the origin, which only the adapter knows. This makes it 0.
    contact.origin = Narrow(inquiry.center);
    Describe(inquiry, touch, contact);
    return contact;
}

}  // namespace

std::optional<Contact> FindContact(const ShapeCastQuery& cast, const Shape& shape, Pose pose) {
    Convex convex;
    if (Sanitize(pose) != Error::None || !MakeConvex(shape, convex)) return std::nullopt;
    return ContactWith(cast, Placed(convex, FrameOf(pose)));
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

}  // namespace fishmmo::detail
