#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "peer.hpp"

namespace fishmmo::bench {

struct MeshScene {
    const char* name;
    Triangles (*make)();
    float (*groundHeight)(float x, float z);
};
inline constexpr std::array MeshScenes{
    MeshScene{"terrain", MakeTerrain, TerrainHeight},
    MeshScene{"town", MakeTown, [](float, float) { return 0.0F; }}};

/// From eye height, between level and 11 degrees down.
std::vector<Shot> ShotsOn(const MeshScene& scene, std::size_t count);

/// Times and prints the build, rays and sphere casts on each level, for the library and for those
/// of `engines` that have a driver for meshes. False if the library disagrees with brute force.
bool MeasureMeshes(std::span<const MeshScene> scenes, std::span<const Engine> engines);

}  // namespace fishmmo::bench
