#include <algorithm>
#include <utility>

#include <fishmmo/scene/convex_hull.hpp>

#include "bvh/tree.hpp"
#include "collision/hull_builder.hpp"

namespace fishmmo {
namespace {

Error CheckHullPoints(std::span<const glm::vec3> points) {
    if (points.empty()) return Error::EmptyConvexHull;
    if (points.size() > Limits::MaxConvexHullPoints) return Error::OverLimit;
    return std::all_of(points.begin(), points.end(), detail::IsPosition) ? Error::None
                                                                         : Error::BadVertex;
}

}  // namespace

ConvexHull::ConvexHull(std::span<const glm::vec3> points) : error_(CheckHullPoints(points)) {
    if (error_ != Error::None) return;
    auto hull = std::make_shared<detail::HullData>();
    if (detail::BuildHull(points, *hull)) {
        data_ = std::move(hull);
    } else {
        error_ = Error::OverLimit;
    }
}

Status ConvexHull::Validity() const {
    return {error_ == Error::None && !data_ ? Error::BadHandle : error_};
}

std::span<const glm::vec3> ConvexHull::Vertices() const {
    if (!data_) return {};
    return data_->vertices;
}

std::span<const std::uint32_t> ConvexHull::Indices() const {
    if (!data_) return {};
    return data_->indices;
}

std::span<const std::uint32_t> ConvexHull::Edges() const {
    if (!data_) return {};
    return data_->edges;
}

std::size_t ConvexHull::MemoryUsage() const {
    using detail::BytesOf;
    if (!data_) return 0;
    return BytesOf(data_->corners) + BytesOf(data_->planes) + BytesOf(data_->vertices) +
           BytesOf(data_->indices) + BytesOf(data_->edges);
}

}  // namespace fishmmo
