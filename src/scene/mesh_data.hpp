#pragma once

#include <memory>
#include <vector>

#include <fishmmo/scene/triangle_mesh.hpp>

#include "scene/inquiry.hpp"

namespace fishmmo::detail {

struct MeshData {
    std::vector<glm::vec3> vertices;
    std::vector<std::uint32_t> indices;
    Extent extent;
    Tree tree;

    /// Null for an invalid mesh.
    static const std::shared_ptr<const MeshData>& Of(const TriangleMesh& mesh) {
        return mesh.data_;
    }
};

/// As for a convex shape: the mesh's one first contact, with the mesh placed at `frame`.
bool Meet(const Inquiry& inquiry, float reach, const MeshData& mesh, const Frame& frame,
          Touch& touch);

}  // namespace fishmmo::detail
