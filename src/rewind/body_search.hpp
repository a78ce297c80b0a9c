#pragma once

#include <array>
#include <cstddef>

#include "rewind/seen_body.hpp"
#include "scene/inquiry.hpp"

namespace fishmmo::detail {

/// Stands in for the frame of a body whose rotation moves nothing, and gives the same bits.
struct Shift {
    Vector origin;

    [[nodiscard]] Vector ToWorld(const Vector& local) const { return origin + local; }
};

inline Round Placed(const Round& round, const Shift& shift) {
    return {shift.ToWorld(round.start), round.axis, round.radius};
}
inline Cuboid Placed(const Cuboid& box, const Shift& shift) {
    return {{shift.ToWorld(box.frame.origin), box.frame.basis}, box.half};
}

/// Tests one body's hitboxes and reports those that the inquiry touches.
class BodySearch {
public:
    BodySearch(const Inquiry& inquiry, bool useHulls, const RecordedSearch& search,
               IContactSink& sink)
        : inquiry_(inquiry),
          sink_(sink),
          reach_(UsableReach(search.reach)),
          useHulls_(useHulls),
          nearestOnly_(search.nearestOfBody && inquiry.isOverlap) {}

    [[nodiscard]] float Reach() const { return reach_; }

    void Test(const SeenBody& body) {
        if (body.IgnoresRotation()) {
            Test(body, Shift{Widen(body.GetPose().position)});
        } else {
            Test(body, FrameOf(body.GetPose()));
        }
    }

private:
    template <class Placement>
    void Test(const SeenBody& body, const Placement& placement) {
        if (nearestOnly_) {
            ReportNearest(body, placement);
            return;
        }
        for (const RigPart& part : body.Parts(useHulls_)) {
            if (Admits(part)) Report(body, placement, part);
        }
    }

    // Tries hitboxes by the distance of their origins, and stops after one touches and its ties.
    template <class Placement>
    void ReportNearest(const SeenBody& body, const Placement& placement) {
        const std::span<const RigPart> parts = body.Parts(useHulls_);
        std::array<double, Limits::MaxHitboxes> squared;
        for (std::size_t index = 0; index < parts.size(); ++index) {
            const Vector origin = Widen(Narrow(placement.ToWorld(body.OriginOf(parts[index]))));
            squared[index] = Admits(parts[index]) ? LengthSquared(origin - inquiry_.center) : Huge;
        }
        constexpr double Tie = 1.000001;
        double limit = Widen(reach_) * Widen(reach_) * Tie;
        for (std::size_t tried = 0; tried < parts.size(); ++tried) {
            std::size_t nearest = 0;
            for (std::size_t index = 1; index < parts.size(); ++index) {
                nearest = squared[index] < squared[nearest] ? index : nearest;
            }
            if (squared[nearest] > limit) return;
            if (Report(body, placement, parts[nearest])) limit = Min(limit, squared[nearest] * Tie);
            squared[nearest] = Huge;
        }
    }

    [[nodiscard]] bool Admits(const RigPart& part) const {
        return inquiry_.filter.Admits(part.hitbox.layer, part.hitbox.isTrigger);
    }

    // Most bones are far from the path, and this spares them the blend of their rotation.
    bool MayTouch(const Vector& origin, double radius) {
        if (inquiryRadius_ < 0) inquiryRadius_ = ReachFrom(inquiry_.center, inquiry_.shape);
        const Travel& travel = inquiry_.travel;
        const Vector offset = origin - inquiry_.center;
        const Vector aside =
            offset - travel.direction * Clamp(Dot(offset, travel.direction), 0, travel.length);
        const double limit = (radius + inquiryRadius_) * 1.00001 + 1.0e-4;
        return LengthSquared(aside) <= limit * limit;
    }

    template <class Placement>
    bool Report(const SeenBody& body, const Placement& placement, const RigPart& part) {
        Touch touch;
        const auto meet = [&](const auto& shapeInBody) {
            return Meet(inquiry_, reach_, Placed(shapeInBody, placement), touch);
        };
        const Vector origin = placement.ToWorld(body.OriginOf(part));
        const bool touches = body.HasBone(part)
                                 ? MayTouch(origin, part.reach) &&
                                       Visit(Placed(part.shape, FrameOf(body.OffsetOf(part))), meet)
                                 : Visit(part.shapeInBody, meet);
        if (!touches) return false;
        Contact contact{body.AsTarget(), Narrow(origin)};
        contact.identity.part = part.number;
        contact.priority = part.hitbox.priority;
        Describe(inquiry_, touch, contact);
        reach_ = UsableReach(sink_.Report(contact));
        return true;
    }

    const Inquiry& inquiry_;
    IContactSink& sink_;
    double inquiryRadius_ = -1;  // Measured when first needed.
    float reach_;
    bool useHulls_;
    bool nearestOnly_;
};

}  // namespace fishmmo::detail
