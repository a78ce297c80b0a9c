#include <array>
#include <thread>
#include <vector>

#include "robustness/skirmish.hpp"

namespace fishmmo::test::threads {

TEST_CASE("Between writes, any number of readers get the answers of a lone one", "[threads]") {
    Skirmish world(60);
    const Selectors selectors = EverySelector();
    const auto read = [&](Reader& reader) {
        for (std::uint64_t seed = 0; seed < 3; ++seed) reader.Read(world, selectors, seed);
    };
    for (int phase = 0; phase < 3; ++phase) {
        for (int step = 0; step < 11; ++step) REQUIRE(world.Step());
        // The threads read first, so that they would race to build anything that is built lazily.
        std::array<Reader, 4> readers;
        std::vector<std::thread> threads;
        threads.reserve(readers.size());
        for (Reader& reader : readers) threads.emplace_back(read, std::ref(reader));
        for (std::thread& thread : threads) thread.join();

        Reader alone;
        read(alone);
        CHECK(alone.found > 500);
        for (const Reader& reader : readers) CHECK(reader.digest == alone.digest);
    }
}

TEST_CASE("Threads may share a rig and a mesh between worlds of their own", "[threads]") {
    const Rig rig = BallRig(1);
    const TriangleMesh mesh(std::array<glm::vec3, 3>{{{-1, -1, 5}, {1, -1, 5}, {0, 1, 5}}},
                            std::array<std::uint32_t, 3>{0, 1, 2});
    const auto play = [&](std::size_t& found) {
        for (Tick tick = 0; tick < 50; ++tick) {
            ReferenceScene level;
            HitboxHistory history;
            if (level.Add({.mesh = &mesh}) &&
                history.Record(tick, std::array{BodyState{Character(1), &rig}})) {
                found += Shoot(RewoundScene(level, history, At(tick)), {0, 0, 0}).size();
            }
        }
    };
    std::array<std::size_t, 2> found{};
    std::thread other(play, std::ref(found[0]));
    play(found[1]);
    other.join();
    CHECK(found == std::array<std::size_t, 2>{100, 100});
}

}  // namespace fishmmo::test::threads
