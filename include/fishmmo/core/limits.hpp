#pragma once

#include <cstddef>
#include <cstdint>

/// The largest inputs that the library takes. Past one of these, a call that changes something is
/// refused with a `Status`, and a query finds nothing.
namespace fishmmo::Limits {

/// How far a position, offset or vertex may be from the origin along any axis, in metres.
inline constexpr float MaxCoordinate = 1.0e6F;
/// The largest radius or half extent, in metres. A longer ray, even an infinite one, is cut to
/// this.
inline constexpr float MaxSize = 4.0e6F;
/// `Exposure` leaves out any part of a body that is further than this from the body's position
/// along any axis, in metres.
inline constexpr float MaxExposureExtent = 1024.0F;
/// Bodies in one record.
inline constexpr std::size_t MaxBodies = 1U << 20U;
/// Colliders in one `ReferenceScene`.
inline constexpr std::size_t MaxColliders = 1U << 22U;
/// Hitboxes in one rig.
inline constexpr std::size_t MaxHitboxes = 256;
/// Triangles in one mesh.
inline constexpr std::size_t MaxTriangles = 1U << 24U;
/// Points that one convex hull is built from.
inline constexpr std::size_t MaxConvexHullPoints = 1U << 16U;
/// Corners of one convex hull.
inline constexpr std::size_t MaxConvexHullVertices = 1024;
/// The smallest `scale` of a collider, a hitbox or a recorded body.
inline constexpr float MinScale = 1.0e-4F;
/// The largest `scale` of a collider, a hitbox or a recorded body.
inline constexpr float MaxScale = 1.0e4F;
/// Samples along each side of a height field.
inline constexpr std::uint32_t MaxHeightFieldSide = 16'385;
/// Different materials in one height field, with those that its patches brought.
inline constexpr std::size_t MaxHeightFieldMaterials = 127;
/// Ticks in a history's window.
inline constexpr std::uint32_t MaxWindowTicks = 4096;
/// Ticks a second.
inline constexpr std::uint32_t MaxTickRate = 10'000;
/// The most that `HistorySettings::maxViewSpan` may be.
inline constexpr std::uint32_t MaxViewSpan = 64;
/// The most ticks by which a body may be delayed, or extrapolated, under partial updates.
inline constexpr std::uint32_t MaxDelayTicks = 255;
/// Packets that one receipt covers.
inline constexpr std::uint32_t MaxReceiptPackets = 512;
/// Bodies in one packet, carried and removed together.
inline constexpr std::size_t MaxPacketBodies = 1U << 16U;
/// How far a connection's packet numbers may rise in one tick.
inline constexpr std::uint32_t MaxPacketsPerTick = 256;
/// Packet numbers that one `UpdateLog` spans, over all the ticks that its history stores.
inline constexpr std::size_t MaxLoggedPackets = 1U << 15U;
/// Hits that one cast may claim.
inline constexpr std::size_t MaxClaims = 64;
/// The largest distance in `ClaimTolerance` or `MuzzleOptions`, in metres.
inline constexpr float MaxClaimDistance = 16.0F;
/// Ticks on each side of a view in which a claimed hitbox is looked for.
inline constexpr float MaxClaimTicks = 16.0F;
/// Directions in one call of `RaycastMany`.
inline constexpr std::size_t MaxRays = 1U << 16U;
/// How many overlap tests an area may ask of a physics engine about one collider. If they have not
/// settled it by then, the area counts as touching that collider.
inline constexpr int MaxAreaOverlaps = 4096;
/// Objects visited on a walk toward the root, the first included. This also ends a cycle.
inline constexpr int MaxHierarchyDepth = 256;

}  // namespace fishmmo::Limits
