#include "c/casts.hpp"

using namespace fishmmo;
using namespace fishmmo::c;

struct fishmmo_swing {
    Swing swing;
    std::vector<SwingHit> hits;
};

namespace {

SwingSettings SettingsOf(const fishmmo_swing_settings& given) {
    CheckReserved(given);
    CheckUnset(given.options.blockers, given.options.has_targets_move_from);
    SwingSettings settings{ShapeOf(given.shape)};
    ReadOptions(given.options, settings);
    settings.blockers = {given.blockers};
    settings.targetsMove = given.targets_move;
    return settings;
}

}  // namespace

fishmmo_status fishmmo_default_swing_settings(fishmmo_swing_settings* settings) {
    return Call([&] {
        const SwingSettings usual;
        Need(settings) = {};
        settings->blockers = usual.blockers.bits;
        settings->targets_move = usual.targetsMove;
    });
}

fishmmo_status fishmmo_swing_create(fishmmo_swing** swing) {
    return Create(swing, [] { return new fishmmo_swing; });
}

void fishmmo_swing_destroy(fishmmo_swing* swing) { delete swing; }

fishmmo_status fishmmo_swing_begin(fishmmo_swing* swing, const fishmmo_view* view,
                                   const fishmmo_pose* pose) {
    return Call([&] {
        Need(swing).swing.Begin(SeenIn(view), FromC(Need(pose)));
        swing->hits.clear();
    });
}

fishmmo_status fishmmo_swing_advance(fishmmo_swing* swing, const fishmmo_view* view,
                                     const fishmmo_swing_settings* settings,
                                     const fishmmo_pose* to) {
    return Call([&] {
        Need(swing).swing.settings = SettingsOf(Need(settings));
        swing->swing.Advance(SeenIn(view), FromC(Need(to)), swing->hits);
    });
}

fishmmo_status fishmmo_swing_hits(const fishmmo_swing* swing, fishmmo_step_hit* hits,
                                  size_t capacity, size_t* count) {
    return Call([&] {
        return Output(hits, capacity, count).Fill(Need(swing).hits, [](const SwingHit& hit) {
            return fishmmo_step_hit{ToC(hit), ToC(hit.weapon), hit.step, {}};
        });
    });
}

fishmmo_status fishmmo_swing_state(const fishmmo_swing* swing, fishmmo_pose* pose, bool* swinging) {
    return Call([&] {
        Need(pose) = ToC(Need(swing).swing.WeaponPose());
        Need(swinging) = swing->swing.IsSwinging();
    });
}
