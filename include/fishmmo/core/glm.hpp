// GLM's types cross from the game into the compiled library, so both must lay them out alike.
#pragma once

#include <cstddef>
#include <type_traits>

#include <glm/gtc/quaternion.hpp>
#include <glm/vec3.hpp>

namespace fishmmo::detail {

static_assert(std::is_same_v<glm::vec3, glm::vec<3, float, glm::packed_highp>>,
              "fishmmo_targeting needs GLM's default vec3: do not define "
              "GLM_FORCE_DEFAULT_ALIGNED_GENTYPES or a GLM_PRECISION macro");

struct GlmQuatDataXyzw {};
struct GlmQuatDataWxyz {};
using GlmQuatData =
    std::conditional_t<offsetof(glm::quat, w) == 0, GlmQuatDataWxyz, GlmQuatDataXyzw>;

// The library defines this for its own layout alone, so a mismatch is a link error with this name.
bool BuildLibraryAndGameWithTheSame_GLM_FORCE_QUAT_DATA_WXYZ(GlmQuatData layout) noexcept;
inline const bool GlmLayoutMatches =
    BuildLibraryAndGameWithTheSame_GLM_FORCE_QUAT_DATA_WXYZ(GlmQuatData{});

}  // namespace fishmmo::detail
