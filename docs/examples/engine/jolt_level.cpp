// The adapter over a Jolt world whose bodies carry an index into the game's identities.
#include <vector>

#include <fishmmo/adapters/jolt_scene.hpp>

using namespace fishmmo;

// [wrap]
JoltScene WrapJolt(const JPH::PhysicsSystem& system, const std::vector<Identity>& identities) {
    return {system, [&identities](const JPH::Body& body, int /*child*/) {
                return ColliderInfo{.identity = identities[body.GetUserData()],
                                    .layer = body.GetObjectLayer(),
                                    .isTrigger = body.IsSensor()};
            }};
}
// [/wrap]
