#include "history/body_pose.hpp"

#include <array>

namespace fishmmo::detail {
namespace {

// Each bone counts as a ball about its position, which holds its shape however it turns.
Aabb<Vector> BoundsOfBones(const RigData& rig, const Pose* from, const Pose* to) {
    Quad low = Quad::Splat(Tolerance::MaximumDistance);
    Quad high = Quad::Splat(-Tolerance::MaximumDistance);
    for (const RigPart& part : rig.parts) {
        const Quad start = Quad::LoadPosition(*from++);
        const Quad end = Quad::LoadPosition(*to++);
        const Quad radius = Quad::Splat(static_cast<float>(part.boundingRadius));
        low = Quad::Min(low, Quad::Subtract(Quad::Min(start, end), radius));
        high = Quad::Max(high, Quad::Add(Quad::Max(start, end), radius));
    }
    const auto point = [](Quad quad) {
        std::array<float, 4> lanes{};
        Quad::Store(lanes.data(), quad);
        return Widen(glm::vec3(lanes[0], lanes[1], lanes[2]));
    };
    const Aabb<Vector> extent{point(low), point(high)};
    if (!rig.hull) return extent;
    return Union(extent, Union(AabbOf(rig.hull->shapeInBody), AabbOf(rig.hull->originInBody)));
}

Aabb<Vector> Turned(const Aabb<Vector>& extent, const glm::quat& rotation) {
    return AabbOf(Transformed(OrientedBoxOf(extent), {{}, BasisOf(rotation)}));
}

}  // namespace

float BoneRadiusOf(const RigData& rig, const Pose* bones) {
    Quad radius = Quad::Splat(0);
    Quad furthestSquared = Quad::Splat(0);
    for (std::size_t first = 0; first < rig.parts.size(); first += 4) {
        const QuadVector positions = Transposed(FourPositions(bones, first, rig.parts.size()));
        const Quad aside = Quad::SquareRoot(Quad::Add(Quad::Multiply(positions.x, positions.x),
                                                      Quad::Multiply(positions.z, positions.z)));
        radius = Quad::Max(radius, Quad::Add(aside, rig.partBalls[first / 4].radii));
        furthestSquared = Quad::Max(furthestSquared, Dot(positions, positions));
    }
    if (Quad::Greatest(furthestSquared) > UsualBoneDistance * UsualBoneDistance)
        return UnknownRadius;
    return Quad::Greatest(radius) * static_cast<float>(Tolerance::CullingFactor);
}

FISHMMO_FLATTEN Aabb<glm::vec3> BoundsOfTurn(BodyPose from, BodyPose to) {
    Aabb<Vector> local = from.rig->restExtent;
    if (from.bones != nullptr) {
        const Pose* later = LaterBones(from, to);
        local = BoundsOfBones(*from.rig, from.bones, later != nullptr ? later : from.bones);
    }
    if (!IsOne(from.scale) || !IsOne(to.scale))
        local = Union({local.low * Widen(from.scale), local.high * Widen(from.scale)},
                      Aabb<Vector>{local.low * Widen(to.scale), local.high * Widen(to.scale)});
    const glm::quat& start = from.pose->rotation;
    const glm::quat& end = to.pose->rotation;
    const Vector corner = FarCorner(local);
    // Blended rotations, bones and their balls are rounded to float.
    const double rounding = Tolerance::BlendPaddingRatio * Largest(corner);
    const Aabb<Vector> atStart = Grown(Turned(local, start), Splat(rounding));
    if (IsSameRotation(start, end)) return Enclose(atStart);

    // A point swings along an arc, which leaves its chord by at most the sagitta.
    const Vector swung = IsYawOnly(start) && IsYawOnly(end) ? Vector{1, 0, 1} : Splat(1);
    const double radius = Length(corner * swung);
    const double cosineOfHalf =
        Min(Abs(Dot(Widen(start), Widen(end))) - Tolerance::RotationDotPadding, 1);
    const Vector bulge = swung * (radius * (1 - cosineOfHalf)) + Splat(rounding);
    return Enclose(Grown(Union(atStart, Turned(local, end)), bulge));
}

}  // namespace fishmmo::detail
