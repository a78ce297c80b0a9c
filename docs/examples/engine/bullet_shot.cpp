// A shot that is stopped by a wall in a game's own Bullet world.
#include <cstdio>
#include <vector>

#include <fishmmo/adapters/bullet_scene.hpp>
#include <fishmmo/targeting.hpp>

using namespace fishmmo;

int main() {
    btBoxShape slab({5, 5, 0.5F});
    btCollisionObject wall;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher(&configuration);
    btDbvtBroadphase broadphase;
    btCollisionWorld world(&dispatcher, &broadphase, &configuration);

    wall.setCollisionShape(&slab);
    wall.getWorldTransform().setOrigin({0, 0, 10});
    wall.setUserIndex(0);
    world.addCollisionObject(&wall);
    const std::vector<ColliderInfo> props{{.identity = {.object = Entity{1}, .part = 1}}};

    // [wrap]
    const BulletScene level(world, [&](const btCollisionObject& object, int /*child*/) {
        return props[static_cast<std::size_t>(object.getUserIndex())];
    });
    // [/wrap]

    std::vector<Hit> hits;
    LagCompensatedQuery::RaycastNearest(RewoundScene(level), {}, {0, 0, 1}, 100, {}, hits);
    if (hits.size() != 1) return 1;
    std::printf("The shot stops after %.2f m.\n", static_cast<double>(hits[0].distance));
    return 0;
}
