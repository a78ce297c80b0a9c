#include "collision/triangle.hpp"

#include <array>
#include <cstdint>

#include "collision/ray_shear.hpp"

namespace fishmmo::detail {
namespace {

struct Edge {
    Vector start;
    Vector axis;
};

std::array<Edge, 3> EdgesOf(const Triangle& triangle) {
    const auto& [a, b, c] = triangle;
    return {{{a, b - a}, {b, c - b}, {c, a - c}}};
}

// Unit length, or zero where the corners are in line to within rounding.
Vector NormalOf(const Triangle& triangle) {
    const Vector first = triangle.b - triangle.a;
    const Vector second = triangle.c - triangle.a;
    const Vector normal = Cross(first, second);
    const double squared = LengthSquared(normal);
    const bool hasArea = squared > Tolerance::MinimumCornerSineSquared * LengthSquared(first) *
                                           LengthSquared(second) +
                                       Tolerance::MinimumDivisor;
    return hasArea ? normal * (1 / std::sqrt(squared)) : Vector{};
}

// A triangle with its edges and normal, computed once for several distance queries.
class Face {
public:
    explicit Face(const Triangle& triangle)
        : edges_(EdgesOf(triangle)), normal_(NormalOf(triangle)) {}

    [[nodiscard]] const std::array<Edge, 3>& Edges() const { return edges_; }
    [[nodiscard]] const Vector& Normal() const { return normal_; }
    [[nodiscard]] double HeightOf(const Vector& point) const {
        return Dot(point - edges_[0].start, normal_);
    }

    [[nodiscard]] ClosestPair ClosestTo(const Vector& point) const {
        if (IsAbove(point)) return {point, point - normal_ * HeightOf(point)};
        const auto onEdge = [&](const Edge& edge) {
            return ClosestPair{point, ClosestOnSegment(point, edge.start, edge.axis)};
        };
        return Closer(Closer(onEdge(edges_[0]), onEdge(edges_[1])), onEdge(edges_[2]));
    }

    [[nodiscard]] ClosestPair ClosestTo(const Vector& start, const Vector& axis) const {
        if (axis == Vector{}) return ClosestTo(start);
        // Over the face, the segment is closest where it crosses the plane or at its lower end.
        const double rise = Dot(axis, normal_);
        const double along =
            Abs(rise) > Tolerance::MinimumDivisor ? Clamp(-HeightOf(start) / rise, 0, 1) : 0;
        const Vector lowest = start + axis * along;
        if (IsAbove(lowest)) return {lowest, lowest - normal_ * HeightOf(lowest)};
        const auto onEdge = [&](const Edge& edge) {
            return ClosestBetweenSegments(start, axis, edge.start, edge.axis);
        };
        return Closer(Closer(onEdge(edges_[0]), onEdge(edges_[1])), onEdge(edges_[2]));
    }

private:
    // Whether the point projects into the triangle, from either side.
    [[nodiscard]] bool IsAbove(const Vector& point) const {
        const auto within = [&](const Edge& edge) {
            return Dot(Cross(edge.axis, point - edge.start), normal_) > 0;
        };
        return within(edges_[0]) && within(edges_[1]) && within(edges_[2]);
    }

    std::array<Edge, 3> edges_;
    Vector normal_;
};

// Exactly what rounding takes off a product, by Dekker's split into halves of 26 bits.
double RoundingOfProduct(double first, double second) {
    const auto upperHalf = [](double value) {
        const double scaled = value * (0x1p27 + 1);
        return scaled - (scaled - value);
    };
    const double firstHigh = upperHalf(first);
    const double secondHigh = upperHalf(second);
    const double firstLow = first - firstHigh;
    const double secondLow = second - secondHigh;
    return firstHigh * secondHigh - first * second + firstHigh * secondLow + firstLow * secondHigh +
           firstLow * secondLow;
}

// Which side of a projected edge the ray is on: 1 or -1, or 0 if the edge is a point. A ray exactly
// on it is moved a vanishing step along X, and a far smaller one along Y.
int SideOfEdge(double weight, const Vector& from, const Vector& to) {
    if (weight == 0) weight = RoundingOfProduct(from.x, to.y) - RoundingOfProduct(from.y, to.x);
    if (weight == 0) weight = from.y - to.y;
    if (weight == 0) weight = to.x - from.x;
    return static_cast<int>(weight > 0) - static_cast<int>(weight < 0);
}

enum class RayTriangle : std::uint8_t { Miss, Hit, EdgeOn };

RayTriangle IntersectRay(const Vector& origin, const Vector& direction, const Triangle& triangle,
                         double& distance) {
    const Triangle projected = RayShear(origin, direction).Project(triangle);
    const auto& [a, b, c] = projected;
    const Vector weights = CornerWeights(projected);
    if (AreOutside(weights)) return RayTriangle::Miss;
    const double total = weights.x + weights.y + weights.z;
    const double spread = LengthSquared(b - a) + LengthSquared(c - a);
    if (Abs(total) <= Tolerance::EdgeOnArea * spread) return RayTriangle::EdgeOn;
    distance = Dot(weights, {a.z, b.z, c.z}) / total;
    return RayTriangle::Hit;
}

bool OverlapOnAllAxes(const Vector& half, const Vector& direction, const Face& face,
                      OverlapInterval& interval) {
    const std::array<Edge, 3>& edges = face.Edges();
    const auto overlapOn = [&](const Vector& axis) {
        const Vector corners{Dot(axis, edges[0].start), Dot(axis, edges[1].start),
                             Dot(axis, edges[2].start)};
        const double extent = Dot(Abs(axis), half);
        return interval.Narrow(axis, Dot(axis, direction), -Largest(-corners) - extent,
                               Largest(corners) + extent);
    };
    if (!overlapOn(face.Normal())) return false;
    for (int axis = 0; axis < 3; ++axis) {
        if (!overlapOn(UnitAxis(axis))) return false;
        for (const Edge& edge : edges) {
            if (!overlapOn(Cross(UnitAxis(axis), edge.axis))) return false;
        }
    }
    return true;
}

Vector ContactPoint(const OrientedBox& box, const Face& face, const Vector& normal) {
    ContactSearch search;
    const auto boxEdge = [&](const Vector& start, const Vector& axis) {
        const ClosestPair pair = face.ClosestTo(start, axis);
        return search.Offer(pair, pair.onSecond);
    };
    if (AnyLeadingEdge(box, -normal, boxEdge)) return search.Point();
    const Vector& center = box.frame.origin;
    for (const Edge& edge : face.Edges()) {
        const ClosestPair pair =
            ClosestBetweenSegmentAndBox(edge.start - center, edge.axis, box.half);
        if (search.Offer(pair, pair.onFirst + center)) break;
    }
    return search.Point();
}

}  // namespace

Vector ClosestIn(const Triangle& triangle, const Vector& point) {
    return Face(triangle).ClosestTo(point).onSecond;
}

bool CastCapsuleVsTriangle(const CapsuleShape& mover, const Travel& travel, const Triangle& target,
                           CastResult& result) {
    if (IsRayCast(mover, travel)) {
        const RayTriangle outcome =
            IntersectRay(mover.start, travel.direction, target, result.distance);
        if (outcome == RayTriangle::Miss) return false;
        if (outcome == RayTriangle::Hit) {
            if (result.distance < -Tolerance::TouchingGap || result.distance > travel.length)
                return false;
            if (result.distance <= Tolerance::TouchingGap) result.distance = 0;
            const Vector normal = NormalOf(target);
            result.normal = Dot(normal, travel.direction) > 0 ? -normal : normal;
            result.point = mover.start + travel.direction * result.distance;
            return true;
        }
    }
    // Any other round shape, or a ray in the triangle's plane.
    const Face face({{}, target.b - target.a, target.c - target.a});
    const Vector start = mover.start - target.a;
    const auto closestAt = [&](double distance) {
        return face.ClosestTo(start + travel.direction * distance, mover.axis);
    };
    result = {0, {}, -travel.direction};
    if (!ConservativeAdvancement(closestAt, mover.radius, 0, travel, result)) return false;
    result.point = result.point + target.a;
    return true;
}

bool CastBoxVsTriangle(const OrientedBox& mover, const Travel& travel, const Triangle& target,
                       CastResult& result) {
    const Frame& frame = mover.frame;
    const Face face({frame.ToLocal(target.a), frame.ToLocal(target.b), frame.ToLocal(target.c)});
    const Vector direction = frame.basis.ToLocal(travel.direction);
    OverlapInterval interval({direction, travel.length});
    if (!OverlapOnAllAxes(mover.half, direction, face, interval)) return false;
    result.distance = interval.Entry();
    if (result.distance == 0) return true;
    const Vector normal = interval.Normal();
    const OrientedBox arrived{{direction * result.distance, {}}, mover.half};
    result.point = frame.ToWorld(ContactPoint(arrived, face, normal));
    result.normal = frame.basis.ToWorld(normal);
    return true;
}

bool CrossTriangle(const Vector& origin, const Vector& direction, const Triangle& triangle,
                   LineCrossing& crossing) {
    const RayShear shear(origin, direction);
    const Triangle projected = shear.Project(triangle);
    const auto& [a, b, c] = projected;
    const Vector weights = CornerWeights(projected);
    const int side = SideOfEdge(weights.x, b, c);
    if (side == 0 || SideOfEdge(weights.y, c, a) != side || SideOfEdge(weights.z, a, b) != side)
        return false;
    const double total = weights.x + weights.y + weights.z;
    // With no weight at all, the line runs along the triangle, and any corner will do.
    const double distance = total != 0 ? Dot(weights, {a.z, b.z, c.z}) / total : a.z;
    crossing.distance = Abs(distance) <= Tolerance::TouchingGap ? 0 : distance;
    crossing.point = origin + direction * crossing.distance;
    crossing.isExit = (side > 0) != shear.Mirrors();
    crossing.normal = NormalOf(triangle);
    if (crossing.normal == Vector{}) crossing.normal = crossing.isExit ? direction : -direction;
    return true;
}

}  // namespace fishmmo::detail
