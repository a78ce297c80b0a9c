#pragma once

#include <cstddef>

#include <fishmmo/detail/rewind/resolved_view.hpp>

#include "history/body_walk.hpp"
#include "history/near_parts.hpp"
#include "history/placed_part.hpp"
#include "scene/broad_phase.hpp"
#include "scene/narrow_phase.hpp"

namespace fishmmo::detail {

/// Tests one body's hitboxes and reports those that the query touches.
class BodySearch {
public:
    BodySearch(const PreparedQuery& query, bool useHulls, const SearchOptions& search,
               float earlyOut, IContactSink& sink)
        : query_(query),
          sink_(sink),
          search_(search),
          rounding_(Tolerance::BoundsPadding +
                    Tolerance::BoundsPaddingRatio *
                        (Largest(Abs(query.center)) + query.travel.length)),
          earlyOut_(UsableEarlyOut(earlyOut)),
          useHulls_(useHulls),
          ranksByOrigin_(query.isOverlap && query.isCenteredSphere) {}

    [[nodiscard]] float EarlyOut() const { return earlyOut_; }

    void Test(const SeenBody& body) {
        if (body.IsUpright(useHulls_) && !body.IsScaled() &&
            body.Parts(useHulls_).size() <= FewParts) {
            TestUpright(body);
        } else if (!MissesBones(body)) {
            TestTurned(body);
        }
    }

    /// After this, `TestOrVisit` hands each body to `visitor`.
    void HandBodiesTo(IBodyVisitor& visitor) { visitor_ = &visitor; }
    void TestOrVisit(const SeenBody& body) {
        if (visitor_ == nullptr) return Test(body);
        earlyOut_ = UsableEarlyOut(visitor_->Visit(body));
    }

    /// For a shape cast during which the body travels from where it is in `start` to where it is in
    /// `body`.
    void TestMoving(const SeenBody& start, const SeenBody& body);

    /// The same as `Test`, for the paths that need not be inlined.
    void TestOutOfLine(const SeenBody& body);

    /// Tests the view's caster and the bodies that it keeps live.
    void TestLiveBodies(const ResolvedView& view, const SearchOptions& search);

private:
    // Culling more than this many upright parts, four at a time, is faster than placing each.
    static constexpr std::size_t FewParts = 4;

    void TestTravelling(const SeenBody& start, const SeenBody& body);

    // No yaw moves an upright body's parts, so adding its position gives the same bits as a full
    // transform.
    void TestUpright(const SeenBody& body) {
        const Vector position = Widen(body.GetPose().position);
        const Vector center = query_.center - position;
        if (PassesBeside(center, body.GetRig().uprightRadius)) return;
        const auto test = [&](const RigPart& part) {
            CapsuleShape placed = *std::get_if<CapsuleShape>(&part.shapeInBody);
            placed.start = position + placed.start;
            CastResult result;
            return Collide(query_, earlyOut_, placed, result) &&
                   Report(body, part, position + part.originInBody, result);
        };
        if (ranksByOrigin_) {
            TestUprightByOrigin(body.Parts(useHulls_), center, test);
            return;
        }
        for (const RigPart& part : body.Parts(useHulls_)) {
            if (Admits(part)) test(part);
        }
    }

    FISHMMO_OUT_OF_LINE FISHMMO_FLATTEN void TestTurned(const SeenBody& body) {
        body.Balls(useHulls_).PrefetchBones();
        const Frame frame = FrameOf(body.GetPose());
        const Vector center = frame.ToLocal(query_.center);
        const double perMetre = body.IsScaled() ? 1 / Widen(body.GetScale()) : 1;
        PathInBody path{center * perMetre, QueryRadius() * perMetre, RoundingOf(center) * perMetre};
        const auto test = [&](const RigPart& part) {
            if (search_.offersMeshes && part.hitbox.mesh != nullptr)
                return Report(body, part, {}, {});
            return body.IsScaled() ? TestScaled(body, frame, part) : TestPlaced(body, frame, part);
        };
        if (ranksByOrigin_) {
            TestPartsByOrigin(body, path, perMetre, test);
            return;
        }
        // Most parts are far from the path, which spares them being blended and placed.
        path.direction = frame.basis.ToLocal(query_.travel.direction);
        path.length =
            Min(query_.travel.length, Widen(earlyOut_) * Tolerance::CullingFactor) * perMetre;
        const NearParts nearby(body.Balls(useHulls_), path);
        if (nearby.HasWithin(NearParts::Any)) TestEachWithin(body, nearby, NearParts::Any, test);
    }

    bool TestScaled(const SeenBody& body, const Frame& frame, const RigPart& part);

    // It has the bits of a `PlacedPart`, without copying one.
    FISHMMO_OUT_OF_LINE FISHMMO_FLATTEN bool TestPlaced(const SeenBody& body, const Frame& frame,
                                                        const RigPart& part) {
        CastResult result;
        const auto collide = [&](const auto& shapeInBody) {
            return Collide(query_, earlyOut_, Transformed(shapeInBody, frame), result);
        };
        if (!body.HasBone(part)) {
            return Visit(part.shapeInBody, collide) &&
                   Report(body, part, frame.ToWorld(part.originInBody), result);
        }
        const Frame bone = FrameOf(body.OffsetOf(part));
        return Visit(part.shape,
                     [&](const auto& shape) { return collide(Transformed(shape, bone)); }) &&
               Report(body, part, frame.ToWorld(bone.origin), result);
    }

    // `test(part)` reports the part and returns true if it is touched.
    template <class PartTest>
    void TestEachWithin(const SeenBody& body, const NearParts& nearby, float squared,
                        PartTest test) {
        const std::span<const RigPart> parts = body.Parts(useHulls_);
        nearby.ForEachWithin(squared, [&](std::size_t index) {
            if (Admits(parts[index])) test(parts[index]);
        });
    }

    // Tests the part whose origin is nearest. If that counts, only a tie can count as well.
    template <class PartTest>
    void TestUprightByOrigin(std::span<const RigPart> parts, const Vector& center, PartTest test) {
        const double rounding = RoundingOf(center);
        const double toAxis = center.x * center.x + center.z * center.z;
        double limit = SquaredWithTies(Widen(earlyOut_) * Widen(earlyOut_), rounding);
        if (toAxis > limit || parts.empty()) return;
        const auto squaredOf = [&](const RigPart& part) {
            const double height = part.originInBody.y - center.y;
            return toAxis + height * height;
        };
        const RigPart* nearest = parts.data();
        for (const RigPart& part : parts.subspan(1))
            nearest = squaredOf(part) < squaredOf(*nearest) ? &part : nearest;
        if (squaredOf(*nearest) > limit) return;
        if (Admits(*nearest) && test(*nearest) && StandsForBody())
            limit = Min(limit, SquaredWithTies(squaredOf(*nearest), rounding));
        for (const RigPart& part : parts) {
            if (&part != nearest && squaredOf(part) <= limit && Admits(part)) test(part);
        }
    }

    // An overlap ranks a part by its origin, so most parts are ruled out without an exact test.
    // `perMetre` is 1 over the body's scale.
    template <class PartTest>
    void TestPartsByOrigin(const SeenBody& body, const PathInBody& path, double perMetre,
                           PartTest test) {
        NearParts nearby(body.Balls(useHulls_), path);
        float limit = nearby.TieLimitAt(Widen(earlyOut_) * perMetre);
        if (search_.cone != nullptr && nearby.HasWithin(limit))
            RuleOutPartsOutsideCone(body, limit, nearby);
        if (query_.area && nearby.HasWithin(limit))
            RuleOutPartsOutsideArea(body, *query_.area, limit, nearby);
        if (!search_.nearestOfBody) {
            TestEachWithin(body, nearby, limit, test);
            return;
        }
        // Tries the parts nearest first, and stops after one that counts and those that tie with
        // it.
        const std::span<const RigPart> parts = body.Parts(useHulls_);
        for (; nearby.HasWithin(limit); nearby.FindNearest()) {
            const std::size_t index = nearby.Nearest();
            nearby.Remove(index);
            if (Admits(parts[index]) && test(parts[index]) && StandsForBody())
                limit = Lesser(limit, nearby.TieLimitAt(nearby.NearestDistance()));
        }
    }

    // Whether the sink would keep the last contact in place of its body's further ones.
    [[nodiscard]] bool StandsForBody() const {
        return search_.nearestOfBody &&
               (search_.cone == nullptr || search_.cone->Contains(contact_.origin));
    }

    // Removes each part within `limit` whose origin is certainly outside the cone.
    void RuleOutPartsOutsideCone(const SeenBody& body, float limit, NearParts& nearby) const;

    // Likewise for the parts that certainly miss the area. It removes none if the nearest part's
    // origin is in the area, since that part is then likely to be the only one tested.
    void RuleOutPartsOutsideArea(const SeenBody& body, const PlacedArea& area, float limit,
                                 NearParts& nearby) const;

    // Whether, seen from above, a ray or sphere misses an upright body. The tree offers many such
    // bodies, since their bounds cover a whole tick of movement.
    [[nodiscard]] bool PassesBeside(const Vector& center, double uprightRadius) const {
        if (query_.isOverlap || !query_.isCenteredSphere) return false;
        const Vector& direction = query_.travel.direction;
        const double radius = std::get_if<CapsuleShape>(&query_.shape)->radius;
        return Abs(center.x * direction.z - center.z * direction.x) >
               uprightRadius + radius + rounding_;
    }

    // Likewise for a body with bones, and for a sphere that stands still as well.
    [[nodiscard]] bool MissesBones(const SeenBody& body) const {
        const double radius = body.UprightRadiusOfBones(useHulls_) * Tolerance::CullingFactor;
        const Vector center = query_.center - Widen(body.GetPose().position);
        if (!ranksByOrigin_) return PassesBeside(center, radius);
        const double limit = radius + RoundingOf(center) +
                             Min(QueryRadius(), Widen(earlyOut_) * Tolerance::CullingFactor);
        return center.x * center.x + center.z * center.z > limit * limit;
    }

    [[nodiscard]] double QueryRadius() const {
        return query_.isCenteredSphere ? std::get_if<CapsuleShape>(&query_.shape)->radius
                                       : BoundingRadius(query_.center, query_.shape);
    }

    // How far rounding to float, in the body and in the world, can move an origin near the query.
    [[nodiscard]] double RoundingOf(const Vector& centerInBody) const {
        return rounding_ + Tolerance::BoundsPaddingRatio * Largest(Abs(centerInBody));
    }

    [[nodiscard]] bool Admits(const RigPart& part) const {
        const bool skipsTriggers = query_.filter.triggers == Triggers::Skip;
        return ((skipsTriggers ? part.solidLayers : part.layers) & query_.filter.mask.bits) != 0;
    }

    bool Report(const SeenBody& body, const RigPart& part, const Vector& origin,
                const CastResult& result) {
        // Reusing one contact spares each the copies that building it afresh would take.
        body.Describe(contact_);
        contact_.identity.part = part.number;
        contact_.origin = Narrow(origin);
        contact_.priority = part.hitbox.priority;
        SetContactSurface(result, part.hitbox.material, contact_);
        SetContactGeometry(query_, result, contact_);
        earlyOut_ = UsableEarlyOut(sink_.Report(contact_));
        return true;
    }

    const PreparedQuery& query_;
    IContactSink& sink_;
    const SearchOptions& search_;
    IBodyVisitor* visitor_ = nullptr;
    Contact contact_;
    double rounding_;
    float earlyOut_;
    bool useHulls_;
    bool ranksByOrigin_;
};

}  // namespace fishmmo::detail
