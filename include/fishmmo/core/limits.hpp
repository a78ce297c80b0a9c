#pragma once

#include <cstddef>
#include <cstdint>

/// Beyond these a mutation is refused with a `Status` and a query finds nothing.
namespace fishmmo::Limits {

/// Metres from the origin along any axis, for positions, offsets and vertices.
inline constexpr float MaxCoordinate = 1.0e6F;
/// Metres, for a radius or a half extent. A longer ray, infinity included, is cut to this length.
inline constexpr float MaxSize = 4.0e6F;
/// Bodies in one record.
inline constexpr std::size_t MaxBodies = 1U << 20U;
/// Colliders in one `ReferenceScene`.
inline constexpr std::size_t MaxColliders = 1U << 22U;
/// Hitboxes in one rig.
inline constexpr std::size_t MaxHitboxes = 256;
/// Triangles in one mesh.
inline constexpr std::size_t MaxTriangles = 1U << 24U;
/// Ticks in a history's window.
inline constexpr std::uint32_t MaxWindowTicks = 4096;
/// Ticks a second.
inline constexpr std::uint32_t MaxTickRate = 10'000;
/// The most that `HistorySettings::maxViewSpan` may be.
inline constexpr std::uint32_t MaxViewSpan = 64;
/// Objects visited on a walk toward the root, the first included. This also ends a cycle.
inline constexpr int MaxHierarchyDepth = 256;

}  // namespace fishmmo::Limits
