#pragma once

#include <array>
#include <cstddef>

#include "rewind/seen_body.hpp"
#include "scene/inquiry.hpp"

namespace fishmmo::detail {

/// Tests one body's hitboxes and reports those that the inquiry touches.
class BodySearch {
public:
    BodySearch(const Inquiry& inquiry, bool useHulls, const RecordedSearch& search,
               IContactSink& sink)
        : inquiry_(inquiry),
          sink_(sink),
          rounding_(1.0e-5 + 4.0e-7 * (Largest(Abs(inquiry.center)) + inquiry.travel.length)),
          reach_(UsableReach(search.reach)),
          useHulls_(useHulls),
          nearestOnly_(search.nearestOfBody && inquiry.isOverlap && inquiry.isCenteredBall) {}

    [[nodiscard]] float Reach() const { return reach_; }

    void Test(const SeenBody& body) {
        if (body.IsUpright()) {
            TestUpright(body);
        } else {
            TestTurned(body);
        }
    }

private:
    // A shift gives the same bits as the whole frame would.
    void TestUpright(const SeenBody& body) {
        const Vector position = Widen(body.GetPose().position);
        TestParts(body, inquiry_.center - position, [&](const RigPart& part) {
            Round placed = *std::get_if<Round>(&part.shapeInBody);
            placed.start = position + placed.start;
            Touch touch;
            return Meet(inquiry_, reach_, placed, touch) &&
                   Report(body, part, position + part.originInBody, touch);
        });
    }

    FISHMMO_OUT_OF_LINE FISHMMO_FLATTEN void TestTurned(const SeenBody& body) {
        const Frame frame = FrameOf(body.GetPose());
        const Vector center = frame.ToLocal(inquiry_.center);
        const Vector direction = frame.basis.ToLocal(inquiry_.travel.direction);
        const double radius = ReachFrom(inquiry_.center, inquiry_.shape) + RoundingOf(center);
        TestParts(body, center, [&](const RigPart& part) {
            // Most parts are far from the path, which spares them being blended and placed.
            const Vector offset = body.RoughOriginOf(part) - center;
            const double along = Clamp(Dot(offset, direction), 0, inquiry_.travel.length);
            const double limit = (part.reach + radius) * 1.00001;
            return LengthSquared(offset - direction * along) <= limit * limit &&
                   TestPlaced(body, frame, part);
        });
    }

    FISHMMO_OUT_OF_LINE FISHMMO_FLATTEN bool TestPlaced(const SeenBody& body, const Frame& frame,
                                                        const RigPart& part) {
        Touch touch;
        const auto meet = [&](const auto& shapeInBody) {
            return Meet(inquiry_, reach_, Placed(shapeInBody, frame), touch);
        };
        if (!body.HasBone(part)) {
            return Visit(part.shapeInBody, meet) &&
                   Report(body, part, frame.ToWorld(part.originInBody), touch);
        }
        const Frame bone = FrameOf(body.OffsetOf(part));
        return Visit(part.shape, [&](const auto& shape) { return meet(Placed(shape, bone)); }) &&
               Report(body, part, frame.ToWorld(bone.origin), touch);
    }

    // `test(part)` reports the part and returns true if it is touched. `center` is the inquiry's,
    // in the frame of the parts' origins.
    template <class PartTest>
    void TestParts(const SeenBody& body, const Vector& center, PartTest test) {
        const std::span<const RigPart> parts = body.Parts(useHulls_);
        if (!nearestOnly_) {
            for (const RigPart& part : parts) {
                if (Admits(part)) test(part);
            }
            return;
        }
        // Tries parts by the distance of their origins, and stops after one touches and its ties.
        std::array<double, Limits::MaxHitboxes> squared;
        const double rounding = RoundingOf(center);
        const double radius = std::get_if<Round>(&inquiry_.shape)->radius + rounding;
        double least = Huge;
        for (std::size_t index = 0; index < parts.size(); ++index) {
            const RigPart& part = parts[index];
            const double distance = LengthSquared(body.RoughOriginOf(part) - center);
            const double furthest = (radius + part.reach) * 1.00001;
            squared[index] = Admits(part) && distance <= furthest * furthest ? distance : Huge;
            least = Min(least, squared[index]);
        }
        const auto limitAt = [rounding](double distance) {
            const double padded = distance * 1.000001 + 2 * rounding;
            return padded * padded;
        };
        for (double limit = limitAt(Widen(reach_)); least <= limit;) {
            std::size_t nearest = 0;
            for (std::size_t index = 1; index < parts.size(); ++index) {
                nearest = squared[index] == least ? index : nearest;
            }
            if (test(parts[nearest])) limit = Min(limit, limitAt(std::sqrt(least)));
            squared[nearest] = least = Huge;
            for (std::size_t index = 0; index < parts.size(); ++index)
                least = Min(least, squared[index]);
        }
    }

    // How far rounding to float, in the body and in the world, can move an origin near the inquiry.
    [[nodiscard]] double RoundingOf(const Vector& centerInBody) const {
        return rounding_ + 4.0e-7 * Largest(Abs(centerInBody));
    }

    [[nodiscard]] bool Admits(const RigPart& part) const {
        const bool skipsTriggers = inquiry_.filter.triggers == Triggers::Skip;
        return ((skipsTriggers ? part.solidLayers : part.layers) & inquiry_.filter.mask.bits) != 0;
    }

    bool Report(const SeenBody& body, const RigPart& part, const Vector& origin,
                const Touch& touch) {
        Contact contact =
            ContactOf(inquiry_, touch, body.AsTarget(), Narrow(origin), part.hitbox.priority);
        contact.identity.part = part.number;
        reach_ = UsableReach(sink_.Report(contact));
        return true;
    }

    const Inquiry& inquiry_;
    IContactSink& sink_;
    double rounding_;
    float reach_;
    bool useHulls_;
    bool nearestOnly_;
};

}  // namespace fishmmo::detail
