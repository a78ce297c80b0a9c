#include "meshes.hpp"

#include <cstdio>

#include "brute_force.hpp"
#include "table.hpp"
#include "timing.hpp"

namespace fishmmo::bench {
namespace {

constexpr std::size_t ShotsPerRound = 40'000;  // No shot is cast twice on one mesh.
constexpr std::size_t CheckedShots = 200;
// Metres. Jolt stores its vertices rounded, which moves a grazing hit along the ray.
constexpr float PeerTolerance = 0.02F;

class OurMesh final : public PeerMesh {
public:
    explicit OurMesh(const Triangles& triangles) : mesh_(triangles.vertices, triangles.indices) {
        Require(level_.Add({.mesh = &mesh_}));
    }

    [[nodiscard]] std::size_t MemoryUsage() const override { return mesh_.MemoryUsage(); }

    float CastRay(const Shot& shot) override {
        LagCompensatedQuery::RaycastNearest(RewoundScene(level_), shot.origin, shot.direction,
                                            LevelRayLength, {.maxHits = 1}, hits_);
        return hits_.empty() ? Miss : hits_[0].distance;
    }

    float CastSphere(const Shot& shot) override {
        AbilityObjectSweep::Sweep(RewoundScene(level_), Sphere{LevelSphereRadius}, {}, shot.origin,
                                  shot.origin + shot.direction * LevelSweepLength, {}, hits_);
        return hits_.empty() ? Miss : hits_[0].distance;
    }

private:
    TriangleMesh mesh_;
    ReferenceScene level_;
    std::vector<Hit> hits_;
};

// Every triangle is looked at. Each that lies near the path is then tested as a mesh of its own.
class BruteForceMesh final : public PeerMesh {
public:
    explicit BruteForceMesh(const Triangles& triangles) {
        for (auto index = triangles.indices.begin(); index != triangles.indices.end(); index += 3) {
            const Corners corners{triangles.vertices[index[0]], triangles.vertices[index[1]],
                                  triangles.vertices[index[2]]};
            corners_.push_back(corners);
            radii_.push_back(std::max(glm::distance(corners[0], corners[1]),
                                      glm::distance(corners[0], corners[2])));
        }
    }

    [[nodiscard]] std::size_t MemoryUsage() const override { return 0; }
    float CastRay(const Shot& shot) override {
        return Cast(&PeerMesh::CastRay, shot, LevelRayLength);
    }
    float CastSphere(const Shot& shot) override {
        return Cast(&PeerMesh::CastSphere, shot, LevelSweepLength);
    }

private:
    using Corners = std::array<glm::vec3, 3>;

    float Cast(float (PeerMesh::*cast)(const Shot&), const Shot& shot, float length) const {
        float nearest = Miss;
        for (std::size_t index = 0; index < corners_.size(); ++index) {
            const Corners& corners = corners_[index];
            if (DistanceFromPath(corners[0], shot.origin, shot.direction, length) >
                radii_[index] + 2 * LevelSphereRadius)
                continue;
            OurMesh alone({{corners.begin(), corners.end()}, {0, 1, 2}});
            const float distance = (alone.*cast)(shot);
            if (distance != Miss && (nearest == Miss || distance < nearest)) nearest = distance;
        }
        return nearest;
    }

    std::vector<Corners> corners_;
    std::vector<float> radii_;  // About each triangle's first corner.
};

// One kind of cast on one mesh.
struct MeshCell {
    void Run(PeerMesh& mesh, std::span<const Shot> shots) {
        distances.reserve(Rounds * ShotsPerRound);
        const double time = ThreadNanoseconds([&] {
            for (const Shot& shot : shots) distances.push_back((mesh.*cast)(shot));
            return distances.size();
        });
        times.Add(time / static_cast<double>(shots.size()));
    }

    [[nodiscard]] double AgreementWith(const MeshCell& truth, float tolerance) const {
        Samples verdicts;
        for (std::size_t index = 0; index < truth.distances.size(); ++index)
            verdicts.Add(std::fabs(distances[index] - truth.distances[index]) <= tolerance ? 1 : 0);
        return verdicts.Mean();
    }

    float (PeerMesh::*cast)(const Shot&);
    std::vector<float> distances{};
    Samples times{};
};

struct MeshSide {
    MeshSide(const Engine& maker, const Triangles& triangles)
        : engine(maker), buildTime(ThreadNanoseconds([&] {
              mesh = maker.makeMesh(triangles);
              return std::size_t{1};
          })) {
        if (!engine.hasOnlyRays) cells.push_back({&PeerMesh::CastSphere});
    }

    void Run(std::span<const Shot> shots) {
        for (MeshCell& cell : cells) cell.Run(*mesh, shots);
    }

    [[nodiscard]] double AgreementWith(const MeshSide& truth, float tolerance) const {
        Samples shares;
        for (std::size_t cell = 0; cell < cells.size(); ++cell)
            shares.Add(cells[cell].AgreementWith(truth.cells[cell], tolerance));
        return shares.Mean();
    }

    Engine engine;
    std::unique_ptr<PeerMesh> mesh;
    double buildTime;
    std::vector<MeshCell> cells{{&PeerMesh::CastRay}};
};

Table::Row MeshRow(const MeshScene& scene, const MeshSide& side, const MeshSide& ours,
                   double agreement) {
    Table::Row row{scene.name, side.engine.name, Figure(side.buildTime / 1.0e6),
                   Figure(static_cast<double>(side.mesh->MemoryUsage()) / 1.0e6, 1)};
    for (std::size_t cell = 0; cell < ours.cells.size(); ++cell) {
        if (cell >= side.cells.size()) {
            row.resize(row.size() + 2);
            continue;
        }
        const double time = side.cells[cell].times.Median();
        row.push_back(Figure(time));
        row.push_back(&side == &ours ? "" : Figure(ours.cells[cell].times.Median() / time, 2));
    }
    row.push_back(Percent(agreement));
    return row;
}

}  // namespace

std::vector<Shot> ShotsOn(const MeshScene& scene, std::size_t count) {
    test::Random random(5);
    std::vector<Shot> shots(count);
    for (Shot& shot : shots) {
        shot.origin = {random.Between(50, 650), 1.4F, random.Between(50, 650)};
        shot.origin.y += scene.groundHeight(shot.origin.x, shot.origin.z);
        const glm::vec3 heading = Workload::Heading(random);
        shot.direction = glm::normalize(heading + glm::vec3(0, random.Between(-0.2F, 0.02F), 0));
    }
    return shots;
}

bool MeasureMeshes(std::span<const MeshScene> scenes, std::span<const Engine> engines) {
    Table table({"Level", "Engine", "Build, ms", "MB", "Ray, ns", "Ours over it", "Sphere, ns",
                 "Ours over it", "As brute force"},
                2);
    for (const MeshScene& scene : scenes) {
        std::fprintf(stderr, "%s: building, timing and checking\n", scene.name);
        const Triangles triangles = scene.make();
        const std::vector<Shot> shots = ShotsOn(scene, Rounds * ShotsPerRound);
        std::vector<MeshSide> sides;
        sides.emplace_back(Engine{.name = "Ours", .makeMesh = MakeMesh<OurMesh>}, triangles);
        for (const Engine& engine : engines) {
            if (engine.makeMesh != nullptr) sides.emplace_back(engine, triangles);
        }
        for (std::size_t first = 0; first < shots.size(); first += ShotsPerRound) {
            for (MeshSide& side : sides) side.Run(std::span(shots).subspan(first, ShotsPerRound));
        }
        MeshSide truth({.makeMesh = MakeMesh<BruteForceMesh>}, triangles);
        truth.Run(std::span(shots).first(CheckedShots));
        if (sides[0].AgreementWith(truth, 0) != 1) return false;
        for (const MeshSide& side : sides)
            table.Add(MeshRow(scene, side, sides[0], side.AgreementWith(truth, PeerTolerance)));
    }
    std::printf("\nA million static triangles: one build, and each cast's median of %d.\n", Rounds);
    table.Print();
    return true;
}

}  // namespace fishmmo::bench
