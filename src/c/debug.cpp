#include <string>

#include <fishmmo/debug/draw.hpp>
#include <fishmmo/debug/explain.hpp>

#include "c/casts.hpp"

using namespace fishmmo;
using namespace fishmmo::c;

static_assert(FISHMMO_VERDICT_NEVER_SENT == static_cast<int>(Verdict::NeverSent));
static_assert(FISHMMO_FILTER_FLAGS == static_cast<int>(FilterReason::Flags));
static_assert(FISHMMO_LINE_HIT == static_cast<int>(LineKind::Hit));

namespace {

fishmmo_hit ContactToC(const std::optional<Contact>& contact) {
    return contact ? ToC(Hit{*contact}) : fishmmo_hit{};
}

/// As much of a contact as a message reads.
std::optional<Contact> ContactOf(bool isSet, const fishmmo_hit& hit) {
    CheckReserved(hit);
    return OptionalOf(isSet, Contact{FromC(hit.target), FromC(hit.origin), hit.distance});
}

}  // namespace

fishmmo_status fishmmo_explain(fishmmo_view* view, const fishmmo_cast* cast,
                               const fishmmo_identity* body, fishmmo_explanation* explanation) {
    return Call([&] {
        const RewoundScene& seen = SeenIn(view);
        const Identity who = FromC(Need(body));
        Explanation why;
        if (const auto ray = PenetrationOf(Need(cast))) {
            why = Explain(seen, *ray, who);
        } else {
            VisitCast(*cast, [&](const auto& one) {
                why = Explain(seen, one, who, view->selection.hits);
            });
        }
        Need(explanation) = {ToC(why.body),
                             ContactToC(why.contact),
                             ContactToC(why.obstacle),
                             static_cast<fishmmo_verdict>(why.verdict),
                             static_cast<fishmmo_filter_reason>(why.filterReason),
                             static_cast<fishmmo_rewind_outcome>(why.rewind),
                             static_cast<uint32_t>(why.rank),
                             why.missDistance,
                             why.exposure.value_or(0.0F),
                             why.contact.has_value(),
                             why.obstacle.has_value(),
                             why.exposure.has_value(),
                             why.isSwing,
                             {}};
    });
}

fishmmo_status fishmmo_explanation_message(const fishmmo_explanation* explanation, char* text,
                                           size_t capacity, size_t* count) {
    return Call([&] {
        Output output(text, capacity, count);
        const fishmmo_explanation& given = Need(explanation);
        CheckReserved(given);
        const Explanation why{EnumOf(given.verdict, Verdict::NeverSent),
                              EnumOf(given.filter_reason, FilterReason::Flags),
                              FromC(given.body),
                              ContactOf(given.has_contact, given.contact),
                              ContactOf(given.has_obstacle, given.obstacle),
                              given.rank,
                              given.miss_distance,
                              EnumOf(given.rewind, RewindOutcome::Uncompensated),
                              OptionalOf(given.has_exposure, given.exposure),
                              given.is_swing};
        const fishmmo_status status = output.Fill(why.Message() + '\0');
        if (status != FISHMMO_OK && capacity > 0) text[capacity - 1] = '\0';
        return status;
    });
}

fishmmo_status fishmmo_draw(fishmmo_view* view, const fishmmo_cast* cast, fishmmo_debug_line* lines,
                            size_t capacity, size_t* count) {
    return Call([&] {
        Output output(lines, capacity, count);
        const RewoundScene& seen = SeenIn(view);
        const LineCallback draw = [&output](const DebugLine& line) {
            output.Add({ToC(line.identity),
                        ToC(line.from),
                        ToC(line.to),
                        static_cast<fishmmo_line_kind>(line.kind),
                        {}});
        };
        if (cast == nullptr) {
            DrawView(seen, draw);
        } else if (const auto ray = PenetrationOf(*cast)) {
            RunCast(seen, *ray, view->solids);
            DrawCast(*ray, view->solids, draw);
        } else {
            VisitCast(*cast, [&](const auto& one) {
                RunCast(seen, one, view->selection.hits);
                DrawCast(one, view->selection.hits, draw);
            });
        }
        return output.Result();
    });
}
