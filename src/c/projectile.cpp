#include <limits>

#include <fishmmo/query/projectile.hpp>

#include "c/casts.hpp"

using namespace fishmmo;
using namespace fishmmo::c;

struct fishmmo_projectile {
    Projectile projectile;
    std::vector<ProjectileHit> hits;
};

namespace {

ProjectileSettings SettingsOf(const fishmmo_projectile_settings& given) {
    CheckReserved(given);
    CheckUnset(given.options.blockers, given.options.max_hits, given.options.characters_only,
               given.options.has_targets_move_from);
    ProjectileSettings settings{SweepShapeOf(given.shape), FromC(given.transform), given.pierce,
                                given.stops_at_walls, given.targets_move};
    ReadOptions(given.options, settings);
    return settings;
}

}  // namespace

fishmmo_status fishmmo_default_projectile_settings(fishmmo_projectile_settings* settings) {
    return Call([&] {
        Need(settings) = {};
        settings->stops_at_walls = ProjectileSettings{}.stopsAtWalls;
    });
}

fishmmo_status fishmmo_projectile_create(fishmmo_projectile** projectile) {
    return Create(projectile, [] { return new fishmmo_projectile; });
}

void fishmmo_projectile_destroy(fishmmo_projectile* projectile) { delete projectile; }

fishmmo_status fishmmo_projectile_launch(fishmmo_projectile* projectile, const fishmmo_view* view,
                                         const fishmmo_vec3* position) {
    return Call([&] {
        Need(projectile).projectile.Launch(SeenIn(view), FromC(Need(position)));
        projectile->hits.clear();
    });
}

fishmmo_status fishmmo_projectile_advance(fishmmo_projectile* projectile, const fishmmo_view* view,
                                          const fishmmo_projectile_settings* settings,
                                          const fishmmo_vec3* to) {
    return Call([&] {
        Need(projectile).projectile.settings = SettingsOf(Need(settings));
        projectile->projectile.Advance(SeenIn(view), FromC(Need(to)), projectile->hits);
    });
}

fishmmo_status fishmmo_projectile_catch_up(fishmmo_projectile* projectile, const fishmmo_view* view,
                                           const fishmmo_projectile_settings* settings,
                                           const fishmmo_vec3* path, size_t count) {
    return Call([&] {
        const auto endOf = [ends = Array(path, count)](std::uint32_t step) {
            // A point that is out of bounds ends the flight.
            return step - 1 < ends.size() ? FromC(ends[step - 1])
                                          : glm::vec3(std::numeric_limits<float>::max());
        };
        Need(projectile).projectile.settings = SettingsOf(Need(settings));
        projectile->projectile.CatchUp(SeenIn(view), endOf, projectile->hits);
    });
}

fishmmo_status fishmmo_projectile_hits(const fishmmo_projectile* projectile, fishmmo_step_hit* hits,
                                       size_t capacity, size_t* count) {
    return Call([&] {
        return Output(hits, capacity, count).Fill(Need(projectile).hits, [](const auto& hit) {
            return fishmmo_step_hit{ToC(hit), ToC(Pose{hit.position}), hit.step, {}};
        });
    });
}

fishmmo_status fishmmo_projectile_deflect(fishmmo_projectile* projectile, const fishmmo_view* view,
                                          bool* deflected) {
    return Call([&] {
        Need(deflected) = false;
        *deflected = Need(projectile).projectile.Deflect(SeenIn(view));
    });
}

fishmmo_status fishmmo_projectile_state(const fishmmo_projectile* projectile,
                                        fishmmo_vec3* position, bool* flying) {
    return Call([&] {
        Need(position) = ToC(Need(projectile).projectile.Position());
        Need(flying) = projectile->projectile.IsFlying();
    });
}
