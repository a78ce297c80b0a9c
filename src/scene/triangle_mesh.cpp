#include <algorithm>

#include "scene/mesh_data.hpp"

namespace fishmmo {
namespace detail {
namespace {

Error Check(std::span<const glm::vec3> vertices, std::span<const std::uint32_t> indices,
            std::span<const MaterialId> materials) {
    if (indices.size() / 3 > Limits::MaxTriangles) return Error::OverLimit;
    const auto isVertex = [&](std::uint32_t index) { return index < vertices.size(); };
    if (indices.size() % 3 != 0 || !std::all_of(indices.begin(), indices.end(), isVertex)) {
        return Error::BadIndex;
    }
    if (!materials.empty() && materials.size() != indices.size() / 3)
        return Error::WrongMaterialCount;
    return std::all_of(vertices.begin(), vertices.end(), IsPosition) ? Error::None
                                                                     : Error::BadVertex;
}

// Two triangles with one box need 0.5 of the area of their two boxes, and two cubes in a row 0.83.
bool FitTogether(const Aabb<glm::vec3>& a, const Aabb<glm::vec3>& b) {
    return HalfAreaOf(Union(a, b)) <= 0.75F * (HalfAreaOf(a) + HalfAreaOf(b));
}

void BuildTree(MeshData& mesh) {
    std::vector<CompactLeaf> leaves;
    leaves.reserve(mesh.indices.size() / 3);
    bool lastIsAlone = false;
    for (std::uint32_t index = 0; index < mesh.indices.size() / 3; ++index) {
        const Aabb<Vector> exact = AabbOf(TriangleAt(mesh, index));
        mesh.bounds = index == 0 ? exact : Union(mesh.bounds, exact);
        const Aabb<glm::vec3> box = Enclose(exact);
        lastIsAlone = !lastIsAlone || !FitTogether(leaves.back().box, box);
        if (lastIsAlone) {
            leaves.push_back({box, LeafOfTriangles(index, false)});
        } else {
            leaves.back() = {Union(leaves.back().box, box), LeafOfTriangles(index - 1, true)};
        }
    }
    mesh.tree.Build(leaves);
}

}  // namespace

FISHMMO_OUT_OF_LINE bool Collide(const PreparedQuery& query, float earlyOut, const MeshShape& mesh,
                                 CastResult& result) {
    return CollideTriangles(query, earlyOut, mesh, result);
}

}  // namespace detail

TriangleMesh::TriangleMesh(std::span<const glm::vec3> vertices,
                           std::span<const std::uint32_t> indices)
    : TriangleMesh(vertices, indices, {}) {}

TriangleMesh::TriangleMesh(std::span<const glm::vec3> vertices,
                           std::span<const std::uint32_t> indices,
                           std::span<const MaterialId> materials)
    : error_(detail::Check(vertices, indices, materials)) {
    if (error_ != Error::None) return;
    auto mesh = std::make_shared<detail::MeshData>();
    mesh->vertices.reserve(vertices.size());
    for (const glm::vec3& vertex : vertices) mesh->vertices.push_back(detail::Flush(vertex));
    mesh->indices.assign(indices.begin(), indices.end());
    mesh->materials.assign(materials.begin(), materials.end());
    detail::BuildTree(*mesh);
    data_ = std::move(mesh);
}

Status TriangleMesh::Validity() const {
    return {error_ == Error::None && !data_ ? Error::BadHandle : error_};
}

std::span<const glm::vec3> TriangleMesh::Vertices() const {
    if (!data_) return {};
    return data_->vertices;
}

std::span<const std::uint32_t> TriangleMesh::Indices() const {
    if (!data_) return {};
    return data_->indices;
}

std::span<const MaterialId> TriangleMesh::Materials() const {
    if (!data_) return {};
    return data_->materials;
}

std::size_t TriangleMesh::MemoryUsage() const {
    if (!data_) return 0;
    return detail::BytesOf(data_->vertices) + detail::BytesOf(data_->indices) +
           detail::BytesOf(data_->materials) + data_->tree.MemoryUsage();
}

}  // namespace fishmmo
