#include "loads.hpp"

#include <cstdio>
#include <string>
#include <thread>

#include "library_world.hpp"
#include "timing.hpp"

namespace fishmmo::bench {
namespace {

void PrintRow(const std::string& name, const Samples& samples) {
    std::printf("%-58s %10.0f %10.0f\n", name.c_str(), samples.Mean(), samples.Quantile(0.99));
}

double TimeRecord(LibraryWorld& world, int tick) {
    return Nanoseconds([&] {
        world.Record(tick);
        return world.History().Ticks().size();
    });
}

// Each query is timed alone, so each figure includes one reading of the clock.
void MeasureKinds(const Scene& scene, int ticks, int span, const std::string& name) {
    const Workload workload(scene, HistoryTicks + ticks);
    LibraryWorld world(workload);
    std::array<Samples, Kinds.size()> times;
    Samples records;
    std::vector<Hit> hits;
    for (int tick = 0; tick < workload.Ticks(); ++tick) {
        world.Prepare(tick);
        const double record = TimeRecord(world, tick);
        if (tick < HistoryTicks) continue;
        records.Add(record / scene.characters);
        for (const Kind kind : Kinds) {
            for (const Query& query : workload.Queries(kind, tick)) {
                times[IndexOf(kind)].Add(Nanoseconds(
                    [&] { return world.Run(kind, query, ViewOf(query, tick, span), hits); }));
            }
        }
    }
    for (const Kind kind : Kinds)
        PrintRow(name + ": " + KindNames[IndexOf(kind)], times[IndexOf(kind)]);
    if (scene.characters > Scenes[2].characters)
        PrintRow(name + ": Record, for each character", records);
}

// Nineteen capsules that swing about a standing figure, which turns as it runs.
class Skeletons {
public:
    static constexpr std::size_t Bones = 19;

    void Animate(std::vector<BodyState>& bodies, int tick) {
        poses_.resize(bodies.size() * Bones);
        for (std::size_t body = 0; body < bodies.size(); ++body) {
            const float phase = 0.2F * static_cast<float>(tick) + static_cast<float>(body);
            for (std::size_t bone = 0; bone < Bones; ++bone) {
                const auto number = static_cast<float>(bone);
                const float swing = std::sin(phase + number);
                poses_[body * Bones + bone] = {
                    {0.25F * std::cos(2.4F * number), 0.15F + 0.085F * number, 0.15F * swing},
                    glm::angleAxis(0.6F * swing, glm::vec3(1, 0, 0))};
            }
            bodies[body].rig = &rig_;
            bodies[body].bones = std::span(poses_).subspan(body * Bones, Bones);
            bodies[body].pose.rotation = glm::angleAxis(0.25F * phase, glm::vec3(0, 1, 0));
        }
    }

private:
    Rig rig_{std::vector<Hitbox>(Bones, {.shape = Capsule{{0, -0.1F, 0}, {0, 0.1F, 0}, 0.08F}}),
             Hitbox{.shape = Capsule{{0, -0.5F, 0}, {0, 0.5F, 0}, 0.4F}, .offset = {{0, 0.9F, 0}}}};
    std::vector<Pose> poses_;
};

void MeasureShooter() {
    constexpr int WindowTicks = 65;
    const Workload workload({"shooter", 64, 32, 40}, WindowTicks + 1000);
    LibraryWorld world(workload, {.tickRate = 128});
    Skeletons skeletons;
    Samples records;
    Samples shots;
    std::vector<Hit> hits;
    for (int tick = 0; tick < workload.Ticks(); ++tick) {
        skeletons.Animate(world.Prepare(tick), tick);
        const double record = TimeRecord(world, tick);
        if (tick < WindowTicks) continue;
        records.Add(record);
        for (const Query& query : workload.Queries(Kind::Hitscan, tick)) {
            // As far back in time as at 30 Hz.
            const int back = 4 * query.viewOffset;
            const RewindTarget view =
                ToRewindTarget({static_cast<Tick>(tick - back / 256),
                                static_cast<std::uint16_t>(back % 256 * 256)});
            shots.Add(Nanoseconds([&] { return world.Run(Kind::Hitscan, query, view, hits); }));
        }
    }
    PrintRow("64 players, 19 bones, 128 Hz: Record, a tick", records);
    PrintRow("64 players, 19 bones, 128 Hz: hitscan", shots);
}

void MeasureSiege(const std::string& name, int cap, const ViewOptions& options) {
    const Workload workload(Scenes[3], HistoryTicks + 200);
    LibraryWorld world(workload);
    Skeletons skeletons;
    Samples ticks;
    std::vector<Hit> hits;
    for (int tick = 0; tick < workload.Ticks(); ++tick) {
        skeletons.Animate(world.Prepare(tick), tick);
        const double record = TimeRecord(world, tick);
        if (tick < HistoryTicks) continue;
        std::vector<Query> blasts = workload.Queries(Kind::Blast, tick);
        const std::vector<Query> more = workload.Queries(Kind::Blast, tick - 1);
        blasts.insert(blasts.end(), more.begin(), more.begin() + (200 - std::ssize(blasts)));
        ticks.Add(record + Nanoseconds([&] {
                      std::size_t count = 0;
                      for (const Query& blast : blasts) {
                          count += LagCompensatedQuery::OverlapSphereNearest(
                              world.View(blast, ViewOf(blast, tick), options), blast.origin,
                              BlastRadius, {.mask = LayerMask::Of(CharacterLayer), .maxHits = cap},
                              hits);
                      }
                      return count;
                  }));
    }
    PrintRow("500 with 19 bones, Record and 200 blasts: " + name, ticks);
}

void MeasureAim() {
    constexpr std::size_t Batch = 100;
    test::Random random(1);
    Samples encodes;
    Samples decodes;
    std::array<glm::vec3, Batch> directions{};
    std::array<std::uint32_t, Batch> codes{};
    for (int batch = 0; batch < 5000; ++batch) {
        for (glm::vec3& direction : directions) direction = random.Point(1);
        encodes.Add(Nanoseconds([&] {
                        std::transform(directions.begin(), directions.end(), codes.begin(),
                                       AimDirectionCompression::Encode);
                        return codes.size();
                    }) /
                    Batch);
        decodes.Add(Nanoseconds([&] {
                        std::transform(codes.begin(), codes.end(), directions.begin(),
                                       AimDirectionCompression::Decode);
                        return codes.size();
                    }) /
                    Batch);
    }
    PrintRow("Aim: encode (in batches of 100)", encodes);
    PrintRow("Aim: decode (in batches of 100)", decodes);
}

float Altitude(float x, float z) {
    return 8 * std::sin(x * 0.03F) * std::cos(z * 0.025F) + 0.5F * std::sin(x * 0.4F + z * 0.3F);
}

void MeasureTerrain() {
    constexpr std::uint32_t Side = 709;  // Vertices, a metre apart: 1,002,528 triangles.
    std::vector<glm::vec3> vertices;
    std::vector<std::uint32_t> indices;
    for (std::uint32_t index = 0; index < Side * Side; ++index) {
        const std::uint32_t row = index / Side;
        const glm::vec3 flat(index % Side, 0, row);
        vertices.emplace_back(flat.x, Altitude(flat.x, flat.z), flat.z);
        if (index % Side + 1 == Side || row + 1 == Side) continue;
        indices.insert(indices.end(),
                       {index, index + 1, index + Side, index + 1, index + Side + 1, index + Side});
    }
    std::optional<TriangleMesh> mesh;
    const double build = Nanoseconds([&] { return mesh.emplace(vertices, indices).MemoryUsage(); });
    if (!mesh) return;
    ReferenceScene level;
    Require(level.Add({.mesh = &*mesh}));
    const RewoundScene view(level);

    test::Random random(1);
    std::vector<Hit> hits;
    const auto measure = [&](const std::string& name, auto run) {
        Samples times;
        for (int count = 0; count < 20'000; ++count) {
            glm::vec3 from{random.Between(50, 650), 0, random.Between(50, 650)};
            from.y = Altitude(from.x, from.z) + 1.4F;
            const glm::vec3 direction =
                glm::normalize(random.Point(1) * glm::vec3(1, 0.1F, 1) - glm::vec3(0, 0.1F, 0));
            times.Add(Nanoseconds([&] { return run(from, direction); }));
        }
        PrintRow("Terrain: " + name, times);
    };
    const auto sweep = [&](const SweepShape& shape) {
        return [&view, &hits, shape](glm::vec3 from, glm::vec3 direction) {
            return AbilityObjectSweep::Sweep(view, shape, {}, from, from + 5.0F * direction, {},
                                             hits);
        };
    };
    measure("ray of 200 m", [&](glm::vec3 from, glm::vec3 direction) {
        return LagCompensatedQuery::RaycastNearest(view, from, direction, 200, {}, hits);
    });
    measure("overlap of 8 m", [&](glm::vec3 from, glm::vec3 /*direction*/) {
        return LagCompensatedQuery::OverlapSphereNearest(view, from, BlastRadius, {}, hits);
    });
    measure("sphere swept 5 m", sweep(Sphere{BoltRadius}));
    measure("capsule swept 5 m", sweep(AxisCapsule{CapsuleRadius, 1.5F}));
    measure("box swept 5 m", sweep(Box{BladeHalfExtents}));
    std::printf("\nTerrain: %zu triangles, built in %.0f ms, %.1f MB\n", indices.size() / 3,
                build / 1.0e6, static_cast<double>(mesh->MemoryUsage()) / 1.0e6);
}

void MeasureThreads() {
    const Workload workload(Scenes[1], HistoryTicks);
    LibraryWorld world(workload);
    const int now = HistoryTicks - 1;
    for (int tick = 0; tick <= now; ++tick) world.Advance(tick);
    std::vector<std::pair<Kind, Query>> queries;
    for (int tick = 0; tick <= now; ++tick) {
        for (const Kind kind : Kinds) {
            for (const Query& query : workload.Queries(kind, tick))
                queries.emplace_back(kind, query);
        }
    }
    const auto read = [&] {
        std::vector<Hit> hits;
        std::size_t count = 0;
        for (int pass = 0; pass < 25; ++pass) {
            for (const auto& [kind, query] : queries)
                count += world.Run(kind, query, ViewOf(query, now), hits);
        }
        return count;
    };
    Samples gains;
    for (int round = 0; round < Rounds; ++round) {
        const double alone = Nanoseconds(read);
        gains.Add(2 * alone / Nanoseconds([&] {
                      std::thread second(read);
                      const std::size_t count = read();
                      second.join();
                      return count;
                  }));
    }
    std::printf("Two reader threads: %.2f times the throughput of one\n", gains.Median());
}

}  // namespace

void MeasureLoads() {
    std::fprintf(stderr, "timing the other loads\n");
    std::printf("\n%-58s %10s %10s\n", "Other loads", "mean ns", "p99 ns");
    for (const int span : {1, 3, 8}) {
        MeasureKinds(Scenes[1], 80, span, "field-1000, views that span " + std::to_string(span));
    }
    MeasureKinds({"field-100000", 100'000, 50'000, 1581.1388F}, 8, 1, "100,000 characters");
    MeasureShooter();
    MeasureSiege("cap 5", BlastCap, {});
    MeasureSiege("no cap", 0, {});
    MeasureSiege("no cap, hulls", 0, {.useHulls = true});
    MeasureAim();
    MeasureTerrain();
    MeasureThreads();
}

}  // namespace fishmmo::bench
