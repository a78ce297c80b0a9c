// Link `fishmmo::bullet` to use this header.
#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <mutex>
#include <optional>
#include <utility>

#include <btBulletCollisionCommon.h>

#include <fishmmo/adapters/bullet_convex.hpp>
#include <fishmmo/adapters/collider_info.hpp>
#include <fishmmo/core/float_bits.hpp>
#include <fishmmo/scene/physics_scene.hpp>

namespace fishmmo::detail::bullet {

/// The first contact of a path with one collider, however many parts and triangles it has.
class FirstContact final : private btTriangleCallback {
public:
    FirstContact(const engine::Path& path, float reach) : path_(path), reach_(reach) {}

    void Meet(const btCollisionShape& shape, const btTransform& frame) {
        const std::optional<engine::Stretch> stretch = Clip(shape, frame);
        if (!stretch) return;
        if (shape.isConvex()) {
            Keep(MeetConvex(path_, *stretch, static_cast<const btConvexShape&>(shape), frame));
        } else if (shape.isCompound()) {
            ForEachChild(shape, frame, [&](int, const auto& child, const btTransform& childFrame) {
                Meet(child, childFrame);
            });
        } else if (shape.isConcave() && !shape.isSoftBody()) {
            MeetTriangles(*stretch, static_cast<const btConcaveShape&>(shape), frame);
        }
    }

    /// Visits the children of a compound that the path may touch.
    template <class Visitor>
    void ForEachChild(const btCollisionShape& shape, const btTransform& frame, Visitor visit) const {
        const auto& compound = static_cast<const btCompoundShape&>(shape);
        const auto visitChild = [&](int index) {
            visit(index, *compound.getChildShape(index), frame * compound.getChildTransform(index));
        };
        struct Leaves final : btDbvt::ICollide {
            explicit Leaves(decltype(visitChild) visitor) : next(visitor) {}
            using btDbvt::ICollide::Process;
            void Process(const btDbvtNode* leaf) override { next(leaf->dataAsInt); }
            decltype(visitChild) next;
        } leaves(visitChild);

        const btDbvt* tree = compound.getDynamicAabbTree();
        if (tree == nullptr) {
            for (int index = 0; index < compound.getNumChildShapes(); ++index) visitChild(index);
        } else if (const std::optional<engine::Stretch> stretch = Clip(shape, frame)) {
            tree->collideTV(tree->m_root, SweptIn(frame, *stretch), leaves);
        }
    }

    std::optional<Contact> contact;

private:
    [[nodiscard]] std::optional<engine::Stretch> Clip(const btCollisionShape& shape,
                                                      const btTransform& frame) const {
        btVector3 low;
        btVector3 high;
        shape.getAabb(frame, low, high);
        return path_.Clip({FromBullet(low), FromBullet(high)}, reach_);
    }

    [[nodiscard]] btDbvtVolume SweptIn(const btTransform& frame, engine::Stretch stretch) const {
        const engine::Region swept = path_.Swept(stretch);
        btVector3 low;
        btVector3 high;
        btTransformAabb(ToBullet(swept.low), ToBullet(swept.high), 0, frame.inverse(), low, high);
        return btDbvtVolume::FromMM(low, high);
    }

    // A box around the whole path could hold a whole terrain, so take it piece by piece.
    void MeetTriangles(engine::Stretch stretch, const btConcaveShape& mesh,
                       const btTransform& frame) {
        meshPose_ = FromBullet(frame);
        const float shortest = 2 + glm::length(path_.extent);
        for (bool more = true; more;) {
            const float end = (std::min)(stretch.to, stretch.from * 1.02F + shortest);
            const btDbvtVolume piece = SweptIn(frame, {stretch.from, end});
            mesh.processAllTriangles(this, piece.Mins(), piece.Maxs());
            more = OrderKey(end) < OrderKey((std::min)(stretch.to, reach_));
            stretch.from = end;
        }
    }

    void processTriangle(btVector3* corners, int /*part*/, int /*index*/) override {
        const std::array triangle{FromBullet(corners[0]), FromBullet(corners[1]),
                                  FromBullet(corners[2])};
        Keep(FindContact(path_.cast, triangle, meshPose_));
    }

    void Keep(const std::optional<Contact>& found) {
        const auto rank = [&](const Contact& candidate) {
            return std::pair(OrderKey(candidate.distance),
                             OrderKey(Distance(path_.cast.pose.position, candidate.point)));
        };
        if (!found || (contact && rank(*contact) <= rank(*found))) return;
        contact = found;
        reach_ = (std::min)(reach_, found->distance);
    }

    const engine::Path& path_;
    float reach_;
    Pose meshPose_;
};

/// The objects whose bounds a path meets. Up to 256 need no allocation.
struct Candidates final : btBroadphaseRayCallback {
    struct Entry {
        float from;
        const btCollisionObject* object;
    };

    explicit Candidates(const engine::Path& given) : path(given) {
        entries.initializeFromBuffer(storage.data(), 0, static_cast<int>(storage.size()));
        const btVector3 direction = ToBullet(path.cast.direction);
        for (int axis = 0; axis < 3; ++axis) {
            const bool moves = btFabs(direction[axis]) > btScalar(1.0e-12);
            m_rayDirectionInverse[axis] = moves ? 1 / direction[axis] : btScalar(BT_LARGE_FLOAT);
            m_signs[axis] = m_rayDirectionInverse[axis] < 0 ? 1 : 0;
        }
        m_lambda_max = path.cast.length;
    }

    bool process(const btBroadphaseProxy* proxy) override {
        const engine::Region bounds{FromBullet(proxy->m_aabbMin), FromBullet(proxy->m_aabbMax)};
        if (const std::optional<engine::Stretch> stretch = path.Clip(bounds, UnlimitedReach)) {
            entries.push_back({stretch->from, static_cast<btCollisionObject*>(proxy->m_clientObject)});
        }
        return true;
    }

    const engine::Path& path;
    std::array<Entry, 256> storage{};
    btAlignedObjectArray<Entry> entries;
};

}  // namespace fishmmo::detail::bullet

namespace fishmmo {

/// A game's Bullet world as the live scene. Bullet finds the candidates and their triangles.
/// Spheres, capsules, boxes and triangles are then tested by this library's geometry, and other
/// convex shapes by Bullet's GJK. Soft bodies are never hit.
///
/// Threads: while nothing else uses the world, any number may query it through one `BulletScene`.
/// Bullet's ray test has one stack for the whole world, so casts take turns for that part; a
/// second `BulletScene` or the game's own `rayTest` would not wait. A GImpact shape changes when
/// it is read, so query a world that has one from one thread.
class BulletScene final : public IPhysicsScene {
public:
    /// Says who an object is. Each child of a compound is a collider, and `child` is its index;
    /// for any other shape it is 0. Called on the querying thread, with no lock held.
    using Describe = std::function<ColliderInfo(const btCollisionObject& object, int child)>;

    /// The world must outlive the scene. As for Bullet's own queries, an object that was moved by
    /// hand needs `updateSingleAabb`. With an empty `describe`, all is nameless scenery on layer 0.
    BulletScene(btCollisionWorld& world, Describe describe)
        : world_(&world), describe_(std::move(describe)) {}

    void Overlap(const OverlapQuery& query, IContactSink& sink) const override {
        Search(detail::engine::Path(query), sink);
    }
    void Raycast(const RayQuery& query, IContactSink& sink) const override {
        Search(detail::engine::Path(query), sink);
    }
    void ShapeCast(const ShapeCastQuery& query, IContactSink& sink) const override {
        Search(detail::engine::Path(query), sink);
    }

private:
    void Search(const detail::engine::Path& path, IContactSink& sink) const {
        using detail::bullet::ToBullet;
        detail::bullet::Candidates candidates(path);
        const btVector3 center = ToBullet(path.CenterAt(0));
        const btVector3 extent = ToBullet(path.extent);
        if (path.IsOverlap()) {
            world_->getBroadphase()->aabbTest(center - extent, center + extent, candidates);
        } else {
            const std::lock_guard lock(rayStack_);
            world_->getBroadphase()->rayTest(center, ToBullet(path.CenterAt(path.cast.length)),
                                             candidates, -extent, extent);
        }
        auto& entries = candidates.entries;
        if (entries.size() == 0) return;
        std::sort(&entries[0], &entries[0] + entries.size(), [](const auto& a, const auto& b) {
            return detail::OrderKey(a.from) < detail::OrderKey(b.from);
        });
        float reach = UnlimitedReach;
        for (int index = 0; index < entries.size() && entries[index].from <= reach; ++index) {
            Visit(path, *entries[index].object, sink, reach);
        }
    }

    void Visit(const detail::engine::Path& path, const btCollisionObject& object,
               IContactSink& sink, float& reach) const {
        using detail::bullet::FromBullet;
        const btTransform& body = object.getWorldTransform();
        const auto report = [&](int child, const btCollisionShape& shape, const btTransform& frame) {
            const ColliderInfo info = describe_ ? describe_(object, child) : ColliderInfo{};
            if (!path.cast.filter.Admits(info.layer, info.isTrigger)) return;
            detail::bullet::FirstContact first(path, reach);
            first.Meet(shape, frame);
            if (!first.contact) return;
            reach = sink.Report(detail::engine::Labelled(*first.contact, info, FromBullet(body),
                                                         FromBullet(frame.getOrigin())));
        };
        const btCollisionShape& shape = *object.getCollisionShape();
        if (shape.isCompound()) {
            detail::bullet::FirstContact(path, reach).ForEachChild(shape, body, report);
        } else {
            report(0, shape, body);
        }
    }

    btCollisionWorld* world_;
    Describe describe_;
    mutable std::mutex rayStack_;
};

}  // namespace fishmmo
