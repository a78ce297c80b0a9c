// Contacts with one convex shape of Bullet's. Its own ray and sweep tests miss a start inside, and
// stop up to a centimetre from the surface, so neither is used.
#pragma once

#include <algorithm>
#include <optional>

#include <BulletCollision/NarrowPhaseCollision/btGjkEpa2.h>
#include <btBulletCollisionCommon.h>

#include <fishmmo/adapters/engine_query.hpp>
#include <fishmmo/adapters/exact_contact.hpp>

namespace fishmmo::detail::bullet {

inline btVector3 ToBullet(glm::vec3 vector) { return {vector.x, vector.y, vector.z}; }
inline btTransform ToBullet(const Pose& pose) {
    const glm::quat& turn = pose.rotation;
    return btTransform(btQuaternion(turn.x, turn.y, turn.z, turn.w), ToBullet(pose.position));
}
inline glm::vec3 FromBullet(const btVector3& vector) { return {vector.x(), vector.y(), vector.z()}; }
inline Pose FromBullet(const btTransform& frame) {
    const btQuaternion turn = frame.getRotation();
    return {FromBullet(frame.getOrigin()),
            {static_cast<float>(turn.w()), glm::vec3(turn.x(), turn.y(), turn.z())}};
}

/// The shape, if the library has its like.
inline std::optional<Shape> ExactShape(const btConvexShape& shape) {
    if (shape.getShapeType() == SPHERE_SHAPE_PROXYTYPE) {
        return Sphere{static_cast<float>(static_cast<const btSphereShape&>(shape).getRadius())};
    }
    if (shape.getShapeType() == BOX_SHAPE_PROXYTYPE) {
        const btVector3 half = static_cast<const btBoxShape&>(shape).getHalfExtentsWithMargin();
        return Box{FromBullet(half.absolute())};
    }
    if (shape.getShapeType() != CAPSULE_SHAPE_PROXYTYPE) return std::nullopt;
    const auto& capsule = static_cast<const btCapsuleShape&>(shape);
    glm::vec3 end(0);
    end[capsule.getUpAxis()] = static_cast<float>(capsule.getHalfHeight());
    return Capsule{-end, end, static_cast<float>(capsule.getRadius())};
}

/// How a box stands to a convex shape, in that shape's frame.
struct Separation {
    btScalar gap = -1;  ///< Not above 0 if they touch, and the rest is then unset.
    btVector3 point{0, 0, 0};
    btVector3 normal{0, 1, 0};
};

inline Separation Separate(const btConvexShape& shape, glm::vec3 core, const btTransform& place) {
    btBoxShape box(btVector3(1, 1, 1));
    box.setImplicitShapeDimensions(ToBullet(core));
    btGjkEpaSolver2::sResults closest{};  // Between the two without their margins.
    if (!btGjkEpaSolver2::Distance(&shape, btTransform::getIdentity(), &box, place,
                                   -place.getOrigin(), closest) ||
        closest.distance < SIMD_EPSILON) {
        return {};
    }
    const btVector3 normal = (closest.witnesses[1] - closest.witnesses[0]).normalized();
    // Measured between supporting planes, the gap is never too large, however rough the normal.
    const btVector3 corner =
        place(box.localGetSupportingVertexWithoutMargin(-normal * place.getBasis()));
    const btScalar gap = normal.dot(corner - shape.localGetSupportingVertexWithoutMargin(normal));
    return {gap - shape.getMargin(), closest.witnesses[0] + normal * shape.getMargin(), normal};
}

/// For a hull, a cylinder and the like: steps up to the plane that Bullet's GJK finds between the
/// two, until they touch or draw apart.
inline std::optional<Contact> Approach(const engine::Path& path, engine::Stretch stretch,
                                       const btConvexShape& shape, const btTransform& frame) {
    // Each step stops this far short, since GJK gives no point or normal for shapes that touch.
    constexpr btScalar Skin = 2.5e-4F;
    constexpr int MaxSteps = 64;
    const btTransform start = frame.inverseTimes(ToBullet(path.shape.frame));
    const btVector3 direction = ToBullet(path.cast.direction) * frame.getBasis();
    Contact contact;
    btScalar distance = stretch.from;
    for (int step = 0; step < MaxSteps && distance <= stretch.to; ++step) {
        const btTransform place(start.getBasis(), start.getOrigin() + direction * distance);
        const Separation apart = Separate(shape, path.shape.core, place);
        const btScalar gap = apart.gap - path.shape.radius;
        if (gap <= 0 && distance <= 0) {
            const btVector3 center = frame.invXform(ToBullet(path.cast.pose.position));
            const Separation closest = Separate(shape, {}, btTransform(place.getBasis(), center));
            contact.point = FromBullet(frame(closest.gap > 0 ? closest.point : center));
            return contact;
        }
        contact.distance = static_cast<float>(distance);
        if (gap <= 0 && step > 0) return contact;
        const btScalar closing = -apart.normal.dot(direction);
        if (path.IsOverlap() || closing < SIMD_EPSILON) break;
        contact.point = FromBullet(frame(apart.point));
        contact.normal = FromBullet(frame.getBasis() * apart.normal);
        if (gap <= 2 * Skin) return contact;
        distance += (gap - Skin) / closing;
    }
    return std::nullopt;
}

inline std::optional<Contact> MeetConvex(const engine::Path& path, engine::Stretch stretch,
                                         const btConvexShape& shape, const btTransform& frame) {
    const std::optional<Shape> exact = ExactShape(shape);
    return exact ? FindContact(path.cast, *exact, FromBullet(frame))
                 : Approach(path, stretch, shape, frame);
}

}  // namespace fishmmo::detail::bullet
