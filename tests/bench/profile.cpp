#include "profile.hpp"

#include <cstdio>
#include <stdexcept>
#include <string>

#include "library_world.hpp"
#include "meshes.hpp"
#include "skeletons.hpp"

namespace fishmmo::bench {
namespace {

// `cap` replaces a blast's own.
void ProfileCrowd(const Scene& scene, Kind kind, int ticks, int cap = BlastCap) {
    const Workload workload(scene, HistoryTicks + ticks);
    LibraryWorld world(workload);
    Skeletons skeletons;
    std::vector<Hit> hits;
    Samples times;
    for (int tick = 0; tick < workload.Ticks(); ++tick) {
        std::vector<BodyState>& bodies = world.Prepare(tick);
        if (scene.hasBones) skeletons.Animate(bodies, tick);
        world.Record(tick);
        if (tick < HistoryTicks) continue;
        const std::vector<Query> queries = workload.Queries(kind, tick);
        const auto run = [&](const Query& query) {
            if (kind != Kind::Blast) return world.Run(kind, query, ViewOf(query, tick), hits);
            return LagCompensatedQuery::OverlapSphereNearest(world.View(query, ViewOf(query, tick)),
                                                             query.origin, BlastRadius,
                                                             {.mask = LayerMask::Of(CharacterLayer),
                                                              .maxHits = cap,
                                                              .ignoreRoot = HandleOf(query.caster)},
                                                             hits);
        };
        const double time = Nanoseconds([&] {
            std::size_t count = 0;
            for (const Query& query : queries) count += run(query);
            return count;
        });
        times.Add(time / static_cast<double>(queries.size()));
    }
    std::printf("%.0f ns a query\n", times.Mean());
}

void ProfileMesh(const MeshScene& scene) {
    const Triangles triangles = scene.make();
    const TriangleMesh mesh(triangles.vertices, triangles.indices);
    ReferenceScene level;
    Require(level.Add({.mesh = &mesh}));
    const std::vector<Shot> shots = ShotsOn(scene, 1'000'000);
    std::vector<Hit> hits;
    const double time = Nanoseconds([&] {
        std::size_t count = 0;
        for (const Shot& shot : shots) {
            count += LagCompensatedQuery::RaycastNearest(RewoundScene(level), shot.origin,
                                                         shot.direction, LevelRayLength,
                                                         {.maxHits = 1}, hits);
        }
        return count;
    });
    std::printf("%.0f ns a query\n", time / static_cast<double>(shots.size()));
}

}  // namespace

void RunForProfiler(std::string_view name) {
    if (name == "hitscan") return ProfileCrowd(Scenes[0], Kind::Hitscan, 60'000);
    if (name == "blast") return ProfileCrowd(Scenes[0], Kind::Blast, 30'000);
    if (name == "bone-pierce") return ProfileCrowd(BoneScenes[1], Kind::Pierce, 3000);
    if (name == "bone-blast") return ProfileCrowd(BoneScenes[1], Kind::Blast, 400, 0);
    for (const MeshScene& scene : MeshScenes) {
        if (name == scene.name) return ProfileMesh(scene);
    }
    throw std::invalid_argument("there is no profile '" + std::string(name) + "'");
}

}  // namespace fishmmo::bench
