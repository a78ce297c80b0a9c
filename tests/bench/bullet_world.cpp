#include "bullet_world.hpp"

#include <algorithm>
#include <btBulletCollisionCommon.h>
#include <deque>

namespace fishmmo::bench {
namespace {

constexpr float BoxMargin = 0.004F;
constexpr int CharacterGroup = 1;
constexpr int SceneryGroup = 2;

btVector3 ToBullet(const glm::vec3& value) { return {value.x, value.y, value.z}; }

btTransform ToBullet(const Pose& pose) {
    const glm::quat& turn = pose.rotation;
    return btTransform({turn.x, turn.y, turn.z, turn.w}, ToBullet(pose.position));
}

const btCollisionObject& ObjectOf(const btBroadphaseProxy* proxy) {
    return *static_cast<const btCollisionObject*>(proxy->m_clientObject);
}

// The ordered list of bodies, cut to its cap as it grows.
class Gatherer {
public:
    Gatherer(Kind kind, const Query& query, Answer& answer)
        : answer_(answer),
          cap_(static_cast<std::size_t>(CapOf(kind))),
          groups_(HitsScenery(kind) ? CharacterGroup | SceneryGroup : CharacterGroup),
          caster_(query.caster) {
        answer.clear();
    }

    [[nodiscard]] bool Wants(const btBroadphaseProxy* proxy) const {
        return (proxy->m_collisionFilterGroup & groups_) != 0 &&
               ObjectOf(proxy).getUserIndex() != caster_;
    }
    [[nodiscard]] bool Has(int body) const {
        return std::any_of(answer_.begin(), answer_.end(),
                           [body](const auto& entry) { return entry.second == body; });
    }
    [[nodiscard]] float Reach(float otherwise) const {
        return cap_ > 0 && answer_.size() == cap_ ? answer_.back().first : otherwise;
    }

    void Add(float distance, int body) {
        const std::pair entry(distance, body);
        const auto known = std::find_if(answer_.begin(), answer_.end(),
                                        [body](const auto& other) { return other.second == body; });
        if (known != answer_.end()) {
            if (*known <= entry) return;
            answer_.erase(known);
        }
        answer_.insert(std::upper_bound(answer_.begin(), answer_.end(), entry), entry);
        if (cap_ > 0 && answer_.size() > cap_) answer_.pop_back();
    }

private:
    Answer& answer_;
    std::size_t cap_;
    int groups_;
    int caster_;
};

struct RayCallback final : btCollisionWorld::RayResultCallback {
    RayCallback(Gatherer& into, const Query& query)
        : gatherer(into), origin(ToBullet(query.origin)), direction(ToBullet(query.direction)) {}

    // The broad phase does not shorten its ray, so whatever lies beyond the cap is dropped here.
    bool needsCollision(btBroadphaseProxy* proxy) const override {
        if (!gatherer.Wants(proxy)) return false;
        const btVector3 center = (proxy->m_aabbMin + proxy->m_aabbMax) / 2;
        const btScalar depth = (proxy->m_aabbMax - center).dot(direction.absolute());
        return (center - origin).dot(direction) - depth <= m_closestHitFraction * RayLength;
    }
    btScalar addSingleResult(btCollisionWorld::LocalRayResult& result, bool /*inWorld*/) override {
        gatherer.Add(result.m_hitFraction * RayLength, result.m_collisionObject->getUserIndex());
        return m_closestHitFraction = gatherer.Reach(RayLength) / RayLength;
    }

    Gatherer& gatherer;
    btVector3 origin;
    btVector3 direction;
};

struct SweepCallback final : btCollisionWorld::ConvexResultCallback {
    explicit SweepCallback(Gatherer& into) : gatherer(into) {}

    bool needsCollision(btBroadphaseProxy* proxy) const override { return gatherer.Wants(proxy); }
    btScalar addSingleResult(btCollisionWorld::LocalConvexResult& result,
                             bool /*inWorld*/) override {
        gatherer.Add(result.m_hitFraction * SweepLength,
                     result.m_hitCollisionObject->getUserIndex());
        return 1;
    }

    Gatherer& gatherer;
};

// A blast ranks by the distance between centres. What a sweep starts in is at distance 0.
struct OverlapCallback final : btCollisionWorld::ContactResultCallback {
    OverlapCallback(Gatherer& into, const btCollisionObject& shape, bool isBlast)
        : gatherer(into), probe(shape), ranks(isBlast) {}

    [[nodiscard]] float Rank(const btCollisionObject& object) const {
        return ranks ? object.getWorldTransform().getOrigin().distance(
                           probe.getWorldTransform().getOrigin())
                     : 0;
    }
    bool needsCollision(btBroadphaseProxy* proxy) const override {
        if (!gatherer.Wants(proxy)) return false;
        return ranks ? Rank(ObjectOf(proxy)) <= gatherer.Reach(BlastRadius + CapsuleCenterY)
                     : !gatherer.Has(ObjectOf(proxy).getUserIndex());
    }
    btScalar addSingleResult(btManifoldPoint& point, const btCollisionObjectWrapper* first,
                             int /*part*/, int /*index*/, const btCollisionObjectWrapper* second,
                             int /*part*/, int /*index*/) override {
        const btCollisionObject& other =
            *(first->getCollisionObject() == &probe ? second : first)->getCollisionObject();
        if (point.getDistance() <= 0) gatherer.Add(Rank(other), other.getUserIndex());
        return 0;
    }

    Gatherer& gatherer;
    const btCollisionObject& probe;
    bool ranks;
};

}  // namespace

struct BulletWorld::Parts {
    btCapsuleShape capsule{CapsuleRadius, 2 * CapsuleHalfSegment};
    btSphereShape head{HeadRadius};
    btSphereShape blast{BlastRadius};
    btSphereShape bolt{BoltRadius};
    btBoxShape blade{ToBullet(BladeHalfExtents)};
    std::deque<btBoxShape> boxes;
    std::deque<btCollisionObject> objects;  // Each character's capsule and head, then the boxes.
    btCollisionObject probe;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btNullPairCache pairs;
    btDbvtBroadphase broadphase{&pairs};
    btCollisionWorld world{&dispatcher, &broadphase, &configuration};

    void Add(btCollisionShape& shape, const Pose& pose, int body) {
        btCollisionObject& object = objects.emplace_back();
        object.setCollisionShape(&shape);
        object.setWorldTransform(ToBullet(pose));
        object.setUserIndex(body);
        world.addCollisionObject(
            &object, &shape == &capsule || &shape == &head ? CharacterGroup : SceneryGroup);
    }

    void Place(int character, const glm::vec3& feet) {
        std::size_t index = 2 * static_cast<std::size_t>(character);
        for (const float height : {CapsuleCenterY, HeadCenterY}) {
            btCollisionObject& object = objects[index++];
            object.getWorldTransform().setOrigin({feet.x, feet.y + height, feet.z});
            world.updateSingleAabb(&object);
        }
    }
};

BulletWorld::BulletWorld(const Workload& workload)
    : workload_(workload), parts_(std::make_unique<Parts>()) {
    Parts& parts = *parts_;
    parts.broadphase.m_deferedcollide = true;
    parts.blade.setMargin(BoxMargin);
    int body = 0;
    for (; body < workload.GetScene().characters; ++body) {
        parts.Add(parts.capsule, {workload.Position(body, 0)}, body);
        parts.Add(parts.head, {workload.Position(body, 0)}, body);
    }
    for (const Obstacle& box : workload.Boxes()) {
        btBoxShape& shape = parts.boxes.emplace_back(ToBullet(box.halfExtents));
        shape.setMargin(BoxMargin);
        parts.Add(shape, box.pose, body++);
    }
    // Whatever rests for a few steps migrates to the fixed tree. Then the characters move out
    // again.
    for (int step = 0; step <= btDbvtBroadphase::STAGECOUNT; ++step)
        parts.broadphase.collide(&parts.dispatcher);
    Advance(0);
    parts.broadphase.optimize();
}

BulletWorld::~BulletWorld() = default;

void BulletWorld::Advance(int tick) {
    for (int body = 0; body < workload_.GetScene().characters; ++body)
        parts_->Place(body, workload_.Position(body, tick));
    btDbvt& moving = parts_->broadphase.m_sets[btDbvtBroadphase::DYNAMIC_SET];
    moving.optimizeIncremental(1 + moving.m_leaves / 100);
}

std::size_t BulletWorld::Run(Kind kind, const Query& query, Answer& answer) {
    Parts& parts = *parts_;
    Gatherer gatherer(kind, query, answer);
    if (kind == Kind::Hitscan || kind == Kind::Pierce) {
        RayCallback callback(gatherer, query);
        parts.world.rayTest(ToBullet(query.origin),
                            ToBullet(query.origin + query.direction * RayLength), callback);
        return answer.size();
    }
    btConvexShape* shape = &parts.blade;
    if (kind != Kind::Blade) shape = kind == Kind::Blast ? &parts.blast : &parts.bolt;
    parts.probe.setCollisionShape(shape);
    parts.probe.setWorldTransform(ToBullet(Pose{query.origin, query.rotation}));
    OverlapCallback overlap(gatherer, parts.probe, kind == Kind::Blast);
    parts.world.contactTest(&parts.probe, overlap);
    if (kind == Kind::Blast) return answer.size();

    btTransform end = parts.probe.getWorldTransform();
    end.setOrigin(ToBullet(query.origin + query.direction * SweepLength));
    SweepCallback sweep(gatherer);
    parts.world.convexSweepTest(shape, parts.probe.getWorldTransform(), end, sweep);
    return answer.size();
}

std::size_t BulletWorld::RunMovedBack(Kind kind, const Query& query, int tick, Answer& answer) {
    const int characters = workload_.GetScene().characters;
    const int newer = tick - query.viewOffset / 256;
    const float back = static_cast<float>(query.viewOffset % 256) / 256;
    for (int body = 0; body < characters; ++body) {
        if (body == query.caster) continue;
        parts_->Place(body, glm::mix(workload_.Position(body, newer),
                                     workload_.Position(body, newer - 1), back));
    }
    Run(kind, query, answer);
    for (int body = 0; body < characters; ++body)
        parts_->Place(body, workload_.Position(body, tick));
    return answer.size();
}

}  // namespace fishmmo::bench
