#pragma once

#include <fishmmo/core/glm.hpp>

namespace fishmmo::TargetOrdering {

/// Whether `targetPosition` lies in the endless cone that opens along `forward` with a full angle
/// of `coneAngleDegrees`, edge included. A target within 0.1 mm of `origin` is in no cone. From
/// 360 up any other target is; below that, none is if `forward` is shorter than 1e-4. False for
/// an angle of 0 or less, and for NaN.
bool IsWithinCone(glm::vec3 origin, glm::vec3 forward, glm::vec3 targetPosition,
                  float coneAngleDegrees);

}  // namespace fishmmo::TargetOrdering
