#include <atomic>
#include <thread>

#include "adapters/bullet_world.hpp"

namespace fishmmo::test::engines {

// Bullet is not built for the thread sanitizer, so this watches the way into its shared stack.
struct WatchedBroadphase final : btDbvtBroadphase {
    void rayTest(const btVector3& from, const btVector3& to, btBroadphaseRayCallback& callback,
                 const btVector3& low, const btVector3& high) override {
        if (++inside > 1) ++clashes;
        ++casts;
        std::this_thread::yield();
        btDbvtBroadphase::rayTest(from, to, callback, low, high);
        --inside;
    }

    std::atomic<int> inside = 0;
    std::atomic<int> clashes = 0;
    std::atomic<int> casts = 0;
};

TEST_CASE("Threads share one BulletScene, and never Bullet's ray stack", "[bullet][threads]") {
    WatchedBroadphase broadphase;
    BulletWorld world(BulletShapes::Primitive, &broadphase);
    world.AddAll(Queue(40));
    CHECK(WrongAnswersUnderThreads(world.Scene()) == 0);
    CHECK(broadphase.casts > 0);
    CHECK(broadphase.clashes == 0);
}

}  // namespace fishmmo::test::engines
