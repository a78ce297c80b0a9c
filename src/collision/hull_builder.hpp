#pragma once

#include <span>

#include "collision/hull.hpp"

namespace fishmmo::detail {

/// Fills an empty `hull` from one or more valid positions. False if it has more corners than
/// `Limits::MaxConvexHullVertices`.
bool BuildHull(std::span<const glm::vec3> points, HullData& hull);

}  // namespace fishmmo::detail
