#include "rewind/body_search.hpp"
#include "scene/collider_set.hpp"

namespace fishmmo::detail {
namespace {

Drift DriftBetween(const Records& records, std::uint32_t first, std::uint32_t second) {
    return first == second ? Drift{} : records[second].drifts[second - first - 1];
}

// A drift is a float sum of up to `Limits::MaxViewSpan` steps.
constexpr double DriftRounding = 1.00001;

// How far outside the first record's bounds the blend can put a hitbox. Those bounds already cover
// the step to the next record, so only a view across a gap pays.
Vector MarginOf(const Records& records, const RecordBlend& blend) {
    if (blend.second - blend.first <= 1) return {};
    const Drift drift = DriftBetween(records, blend.first, blend.second);
    return (Widen(drift.travel) * WeightOf(blend.fraction) + Splat(Widen(drift.sway))) *
           DriftRounding;
}

// Turns contacts found in the frame of a moving body back into the world's.
class MovingBodySink final : public IContactSink {
public:
    MovingBodySink(const Inquiry& sweep, const Inquiry& relative, const Vector& travel,
                   IContactSink& sink)
        : sweep_(sweep), relative_(relative), travel_(travel), sink_(sink) {}

    float Report(const Contact& found) override {
        const double elapsed =
            found.distance > 0 ? Min(Widen(found.distance) / relative_.travel.length, 1) : 0;
        const auto atContact = [&](const glm::vec3& point) {
            return Narrow(Widen(point) - travel_ * (1 - elapsed));
        };
        Contact contact = found;
        contact.distance = Narrow(sweep_.travel.length * elapsed);
        contact.point = atContact(found.point);
        contact.origin = atContact(found.origin);
        contact.pose.position = atContact(found.pose.position);
        sink_.Report(contact);
        return UnlimitedReach;
    }

private:
    const Inquiry& sweep_;
    const Inquiry& relative_;
    Vector travel_;
    IContactSink& sink_;
};

// A body that travels during the sweep stands still if the sweep is shifted by that travel.
FISHMMO_OUT_OF_LINE void TestMoving(const Inquiry& sweep, const SeenBody& body,
                                    const Vector& travel, bool useHulls, IContactSink& sink) {
    const Vector path = sweep.travel.direction * sweep.travel.length - travel;
    Inquiry relative = sweep;
    relative.shape = Placed(sweep.shape, {travel, {}});
    relative.center = travel + sweep.center;
    relative.travel = {Normalized(path, sweep.travel.direction), Length(path)};
    MovingBodySink movingSink(sweep, relative, travel, sink);
    BodySearch(relative, useHulls, {}, movingSink).Test(body);
}

FISHMMO_OUT_OF_LINE void SearchMoving(const RecordedView& view, const Inquiry& sweep,
                                      const RecordBlend& start, BodySearch& stillSearch,
                                      IContactSink& sink) {
    const Records& records = *view.records;
    const RecordBlend& end = view.blend;
    const Record& first = records[end.first];
    const glm::vec3 furthest = DriftBetween(records, start.first, start.second).travel +
                               DriftBetween(records, start.first, end.first).travel +
                               DriftBetween(records, end.first, end.second).travel;
    auto visit = [&](std::uint32_t place, float /*reach*/) {
        const Entry& entry = first.entries[place];
        if (view.FindLive(entry.id) != nullptr) return UnlimitedReach;
        const SeenBody body({records, end}, place);
        const std::uint32_t before = records.Follow(entry, place, records[start.first]);
        const Vector travel =
            before == NoLeaf ? Vector{}
                             : Widen(body.GetPose().position) -
                                   Widen(SeenBody({records, start}, before).GetPose().position);
        if (travel == Vector{}) {
            stillSearch.Test(body);
        } else {
            TestMoving(sweep, body, travel, view.useHulls, sink);
        }
        return UnlimitedReach;
    };
    first.tree.Walk(ProbeOf(sweep, MarginOf(records, end) + Widen(furthest) * DriftRounding),
                    UnlimitedReach, visit, BlendedRecords(records, end).Arrays());
}

FISHMMO_OUT_OF_LINE FISHMMO_FLATTEN void TestApart(BodySearch& bodySearch, const SeenBody& body) {
    bodySearch.Test(body);
}

FISHMMO_OUT_OF_LINE FISHMMO_FLATTEN void TestLiveBodies(const RecordedView& view,
                                                        const RecordedSearch& search,
                                                        BodySearch& bodySearch) {
    ForEachLiveBody(view, search.skipCaster, [&](const SeenBody& body) {
        if (!search.ignored || body.GetIdentity().object != search.ignored)
            TestApart(bodySearch, body);
    });
}

FISHMMO_OUT_OF_LINE Probe WidenedProbe(const RecordedView& view, const Inquiry& inquiry) {
    return ProbeOf(inquiry, MarginOf(*view.records, view.blend));
}

template <class Query>
FISHMMO_FLATTEN void SearchAll(const RecordedView& view, const Query& query,
                               const RecordedSearch& search, IContactSink& sink) {
    Inquiry inquiry(query);
    if (search.wanted != Wanted::All)
        inquiry.classes =
            search.wanted == Wanted::Characters ? CharacterClasses : ~CharacterClasses;
    Probe probe = ProbeOf(inquiry);
    const RecordBlend& blend = view.blend;
    const bool hasLevel = search.level != nullptr && search.level->MayMeet(probe);
    // Both trees share one walk, unless each needs its own probe or its own idea of reach.
    const bool together = hasLevel && view.records != nullptr && !inquiry.isOverlap &&
                          !search.motionStart && blend.second - blend.first <= 1;
    if (hasLevel && !together) search.level->Search(inquiry, probe, *search.levelSink);

    BodySearch bodySearch(inquiry, view.useHulls, search, sink);
    if (!search.skipCaster || !view.keepLive.empty()) TestLiveBodies(view, search, bodySearch);
    if (view.records == nullptr) return;
    const BlendedRecords blended(*view.records, blend);
    const Record& first = blended.first;
    if (const auto& start = search.motionStart;
        start && start->first <= blend.first && blend.first - start->first <= first.drifts.size()) {
        SearchMoving(view, inquiry, *start, bodySearch, sink);
        return;
    }
    auto visit = [&](std::uint32_t place, float reach) {
        if (view.FindLive(first.entries[place].id) == nullptr) bodySearch.Test({blended, place});
        return Lesser(reach, bodySearch.Reach());
    };
    const LeafArrays arrays = blended.Arrays();
    if (together) {
        std::array routes{Route{}, first.tree.RouteTo(visit, arrays)};
        search.level->Search(inquiry, probe, *search.levelSink, bodySearch.Reach(), routes);
        return;
    }
    if (blend.second - blend.first > 1) probe = WidenedProbe(view, inquiry);
    first.tree.Walk(probe, bodySearch.Reach(), visit, arrays);
}

}  // namespace

void Search(const RecordedView& view, const OverlapQuery& query, const RecordedSearch& search,
            IContactSink& sink) {
    SearchAll(view, query, search, sink);
}

void Search(const RecordedView& view, const RayQuery& query, const RecordedSearch& search,
            IContactSink& sink) {
    SearchAll(view, query, search, sink);
}

void Search(const RecordedView& view, const ShapeCastQuery& query, const RecordedSearch& search,
            IContactSink& sink) {
    SearchAll(view, query, search, sink);
}

}  // namespace fishmmo::detail
