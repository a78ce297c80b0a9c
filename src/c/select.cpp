#include <array>

#include <fishmmo/select/chain_selector.hpp>
#include <fishmmo/select/pick_selectors.hpp>
#include <fishmmo/select/volume_selectors.hpp>

#include "c/casts.hpp"

using namespace fishmmo;
using namespace fishmmo::c;

namespace {

/// Calls `use` with a selector of that kind, which has its default settings.
template <class Use>
void VisitSelector(fishmmo_selector_kind kind, const Use& use) {
    switch (kind) {
        case FISHMMO_SELECTOR_AREA: return use(AreaTargetSelector());
        case FISHMMO_SELECTOR_CONE: return use(ConeTargetSelector());
        case FISHMMO_SELECTOR_LINE: return use(LineTargetSelector());
        case FISHMMO_SELECTOR_NEAREST: return use(NearestTargetSelector());
        case FISHMMO_SELECTOR_FURTHEST: return use(FurthestTargetSelector());
        case FISHMMO_SELECTOR_RANDOM: return use(RandomTargetSelector());
        case FISHMMO_SELECTOR_CHAIN: return use(ChainTargetSelector());
        default: throw Refusal{FISHMMO_ERROR_BAD_ARGUMENT};
    }
}

/// Calls `pair` with each number or flag of a selector's settings, and the field of C that holds
/// it.
template <class Own, class Given, class Pair>
void PairSettings(Own& own, Given& given, const Pair& pair) {
    if constexpr (std::is_same_v<Own, LineSettings>) {
        pair(own.length, given.range);
        pair(own.radius, given.line_radius);
    } else {
        pair(own.radius, given.range);
    }
    if constexpr (requires { own.byShape; }) pair(own.byShape, given.by_shape);
    if constexpr (requires { own.angle; }) pair(own.angle, given.angle);
    if constexpr (requires { own.maxHits; }) pair(own.maxHits, given.max_hits);
    if constexpr (requires { own.pool; }) pair(own.pool, given.max_hits);
    if constexpr (requires { own.byFurthestHitbox; }) pair(own.byFurthestHitbox, given.by_hitbox);
    if constexpr (std::is_same_v<Own, ChainSettings>) {
        pair(own.length, given.max_hits);
        pair(own.hopFromHitbox, given.by_hitbox);
    }
}

template <class Own>
void ReadSelector(const fishmmo_selector_settings& given, Own& own) {
    CheckUnset(given.filter.max_hits, given.filter.ignore_root, given.filter.caster);
    PairSettings(own, given, [](auto& field, auto value) { field = value; });
    ReadOptions(given.filter, own.filter);
    if constexpr (requires { own.offset; }) own.offset = FromC(given.offset);
    if constexpr (requires { own.shape; }) {
        if (given.by_shape) own.shape = AreaShapeOf(given.shape);
    }
}

/// What `fishmmo_event::random_state` holds.
struct SavedStream {
    RandomStream stream;
    std::uint32_t firstDraw;  // Never 0. It tells when the event has been reused with another seed.
};
using SavedWords = std::array<std::uint32_t, 5>;

}  // namespace

fishmmo_status fishmmo_default_selector_settings(fishmmo_selector_kind kind,
                                                 fishmmo_selector_settings* settings) {
    return Call([&] {
        Need(settings) = {};
        settings->kind = kind;
        VisitSelector(kind, [&](auto selector) {
            PairSettings(selector.settings, *settings, [](auto own, auto& given) { given = own; });
        });
    });
}

fishmmo_status fishmmo_select(fishmmo_view* view, const fishmmo_selector_settings* selector,
                              fishmmo_event* event, fishmmo_hit* hits, size_t capacity,
                              size_t* count) {
    return Call([&]() -> fishmmo_status {
        Output output(hits, capacity, count);
        CheckReserved(Need(selector));
        CheckReserved(Need(event));
        const EventData data{.view = SeenIn(view),
                             .initiator = OptionalOf(event->has_initiator, FromC(event->initiator)),
                             .target = OptionalOf(event->has_target, FromC(event->target)),
                             .tick = event->tick,
                             .peer = EnumOf(event->peer, Peer::Observer),
                             .abilityObject = EntityOf(event->ability_object)};
        RandomStream& stream = data.Random(RandomTargetSelector::Salt);
        const std::uint32_t firstDraw = RandomStream(stream).Next() | 1U;
        const auto saved = std::bit_cast<SavedStream>(std::to_array(event->random_state));
        if (saved.firstDraw == firstDraw) stream = saved.stream;

        SelectionOutcome outcome{};
        VisitSelector(selector->kind, [&](auto own) {
            ReadSelector(*selector, own.settings);
            outcome = own.SelectTargets(data, view->selection);
        });
        if (outcome == SelectionOutcome::Declined) return FISHMMO_ERROR_DECLINED;
        if (output.Fill(view->selection, EachToC) == FISHMMO_OK) {
            const auto words = std::bit_cast<SavedWords>(SavedStream{stream, firstDraw});
            std::copy(words.begin(), words.end(), event->random_state);
        }
        return output.Result();
    });
}
