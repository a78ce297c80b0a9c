#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <variant>
#include <vector>

#include <fishmmo/detail/core/pose_math.hpp>
#include <fishmmo/detail/query/victims.hpp>
#include <fishmmo/query/ability_object_sweep.hpp>

namespace fishmmo {

/// A projectile's shape, and what it may hit. It never hits a trigger.
struct ProjectileSettings {
    SweepShape shape{};          ///< What flies. By default nothing, which flies as a ray.
    ShapeTransform transform{};  ///< How the shape is turned and scaled.
    int pierce = 0;              ///< How many bodies it passes through; the next one stops it.
    /// Whether scenery stops it. If so, any collider in `mask` that belongs to no character is hit
    /// and ends the flight, whatever `pierce`, `flags` and `filter` say. If the projectile has hit
    /// that body before, it stops without a second hit. If false, scenery is a body like any other.
    bool stopsAtWalls = true;
    /// Whether recorded bodies move during each step, from the last step's view to this one's. Set
    /// it to hit a body that crosses the path between two ticks.
    bool targetsMove = false;
    LayerMask mask = LayerMask::All();  ///< The layers that it can hit.
    /// An object whose colliders are skipped; see `QueryOptions::ignoreRoot`.
    Entity ignoreRoot{};
    CasterRule caster = CasterRule::Default;  ///< Whether it can hit the view's caster.
    FlagFilter flags{};        ///< Which `Target::flags` a body must have, or lack, to be hit.
    HitFilter filter{};        ///< The game's own test of each hit. An empty one keeps all.
    bool targetsTurn = false;  ///< With `targetsMove`, bodies also turn and animate.
};

/// A projectile's hit. Its `distance` counts from the start of the step. If the step before ended
/// just touching a wall, the hit is at distance 0 and still has that wall's own normal.
struct ProjectileHit : Hit {
    std::uint32_t step = 0;    ///< The step that hit. The first after the launch is 1.
    glm::vec3 position{0.0F};  ///< Where the projectile was as it touched.
};

/// A projectile that flies over several ticks, along a path that the game decides. It hits each
/// body once, in order, until its pierce is spent or it meets a wall. A recorded body with a new
/// epoch counts as a new body.
///
/// Keep projectiles in a pool: one that is launched again reuses its memory, and then allocates
/// nothing.
class Projectile {
public:
    /// A projectile that does not fly until `Launch` is called.
    explicit Projectile(ProjectileSettings initial = {}) : settings(std::move(initial)) {}

    /// Starts a flight at `position`, at the moment that `view` shows, and forgets the last one.
    /// From an invalid position it does not fly.
    void Launch(const RewoundScene& view, glm::vec3 position) {
        flying_ = detail::IsValid({position});
        position_ = flying_ ? position : glm::vec3(0.0F);
        moment_ = detail::MomentOf(view);
        clear_ = position_;
        clearMoment_ = moment_;
        lastSweep_.reset();
        stop_.reset();
        step_ = 0;
        pierced_ = 0;
        victims_.Clear();
    }

    /// Flies one step, straight to `to`, in `view`. Replaces `hits` and returns their number. An
    /// invalid `to` ends the flight where it is.
    std::size_t Advance(const RewoundScene& view, glm::vec3 to, std::vector<ProjectileHit>& hits) {
        hits.clear();
        if (flying_) Step(view, detail::MomentOf(view), to, hits);
        return hits.size();
    }

    /// Brings a projectile that was launched in the past up to the present. It flies one step for
    /// each whole tick from its last moment to the newest record. Each step sees the world one tick
    /// later than the last, whatever moment `view` names.
    ///
    /// `path(step)` must return the `glm::vec3` at which that step ends. Replaces `hits` and
    /// returns their number. It takes no step without a history, and at most
    /// `Limits::MaxWindowTicks` in one call.
    template <class Path>
    std::size_t CatchUp(const RewoundScene& view, const Path& path,
                        std::vector<ProjectileHit>& hits) {
        hits.clear();
        const std::optional<RewindTarget> present = detail::MomentOf(view.At(std::nullopt));
        if (!present) return 0;
        // A moment after the present dates from before the tick counter restarted.
        if (!moment_ || detail::TimeOf(*moment_, present->from) > 0) moment_ = present;
        std::int64_t time = detail::TimeOf(*moment_, present->from);
        for (std::uint32_t steps = 0; flying_ && steps < Limits::MaxWindowTicks; ++steps) {
            time += detail::WholeTick;
            if (time > 0) break;
            const RewindTarget moment = detail::TargetAt(time, present->from);
            Step(view.At(moment), moment, path(step_ + 1), hits);
        }
        return hits.size();
    }

    /// Lets a stopped projectile fly on, as for a bounce. Pass the view of the step in which a hit
    /// stopped it. The game chooses the new path, such as by mirroring the velocity in the hit's
    /// normal. The projectile keeps its victims, its step count and its spent pierce, and can hit
    /// the same wall again later.
    ///
    /// `Position` moves just clear of the wall: by 0.02 mm near the world's origin. In a corner it
    /// may move further back along its path, and it moves along with a moving wall. Returns false
    /// and changes nothing if no hit stopped it, or if there is no room, as after a launch inside a
    /// wall.
    bool Deflect(const RewoundScene& view) {
        if (!stop_) return false;
        const RewoundScene then = detail::MomentOf(view) == moment_ ? view : view.At(moment_);
        detail::Impact impact{clear_, position_, stop_->normal};
        const std::optional<Target> body = then.Find(stop_->identity.networkId);
        if (body && stop_->recorded && settings.stopsAtWalls && detail::IsWall(*stop_)) {
            impact.surfaceThen = stop_->pose.position;
            impact.surfaceNow = body->pose.position;
            if (settings.targetsTurn) {
                impact.surfaceThen = stop_->point;
                impact.surfaceNow = ToWorld(
                    body->pose, detail::Rescaled(stop_->localPoint, stop_->scale, body->scale));
            }
        }
        for (int attempt = 0; attempt < detail::BackOffAttempts; ++attempt) {
            const glm::vec3 place = detail::BackOff(impact, attempt);
            const std::optional<detail::SweepQuery> sweep = SweepBetween(clear_, place);
            if (!sweep || MeetsWall(then, *sweep)) continue;
            position_ = clear_ = place;
            clearMoment_ = moment_;
            lastSweep_ = sweep;
            stop_.reset();
            flying_ = true;
            break;
        }
        return flying_;
    }

    /// Whether it is in flight. False before the launch and once it has stopped.
    [[nodiscard]] bool IsFlying() const { return flying_; }
    /// Where its last step ended, or where it stopped.
    [[nodiscard]] glm::vec3 Position() const { return position_; }

    /// Its shape and filters. They may change between steps, as when it turns.
    ProjectileSettings settings;

private:
    // A wall stops it whatever the flags and the filter say, so `Strike` applies those.
    [[nodiscard]] detail::QueryRules Rules() const {
        detail::QueryRules rules = detail::SweepRulesOf(settings);
        rules.flags = {};
        rules.filter = nullptr;
        return rules;
    }

    [[nodiscard]] std::optional<detail::SweepQuery> SweepBetween(glm::vec3 from,
                                                                 glm::vec3 to) const {
        detail::SweepQuery sweep;
        if (!detail::PrepareSweep(settings.shape, settings.transform, from, to, sweep))
            return std::nullopt;
        return sweep;
    }

    // A client's clock may step back, and the server cannot show its updates after the claimed
    // moment. Bodies then stand still, so the step starts in its own view.
    [[nodiscard]] RewoundScene StartOfStep(const RewoundScene& view) const {
        if (!settings.targetsMove) return view;
        const detail::ResolvedView end = detail::Resolve(view);
        const bool stepsBack = end.ShowsUpdates() && moment_ &&
                               detail::TimeOf(*moment_, end.partial.moment.tick) >
                                   -std::int64_t{end.partial.moment.fractionBefore};
        return stepsBack ? view : view.At(moment_);
    }

    void Step(const RewoundScene& view, const std::optional<RewindTarget>& moment, glm::vec3 to,
              std::vector<ProjectileHit>& hits) {
        flying_ = detail::IsValid({to});
        if (!flying_) return;
        ++step_;
        victims_.Follow(view, moment_);
        const std::optional<detail::SweepQuery> sweep = SweepBetween(position_, to);
        const Hit* stop = sweep ? Turn(StartOfStep(view), *sweep, hits) : nullptr;
        if (stop == nullptr) stop = Fly(view, to, hits);
        moment_ = moment;
        lastSweep_ = sweep;
        flying_ = stop == nullptr;
        position_ = flying_ ? to : detail::PointAlong(position_, to, stop->distance);
        if (stop != nullptr) stop_ = *stop;
    }

    // A shape that is off centre jumps when the game turns it, so it is swept over that jump too.
    const Hit* Turn(const RewoundScene& view, const detail::SweepQuery& next,
                    std::vector<ProjectileHit>& hits) {
        const glm::vec3 center = next.pose.position;
        if (!lastSweep_ || detail::OrderKeys(lastSweep_->end) == detail::OrderKeys(center))
            return nullptr;
        const SweepShape centered =
            std::visit([](const auto& shape) { return SweepShape(shape); }, next.shape);
        const ShapeTransform turned{next.pose.rotation};
        detail::RunQuery(view, detail::SweepKind{centered, turned, lastSweep_->end, center},
                         Rules(), touched_);
        const std::size_t known = hits.size();
        Hit* stop = Strike(position_, hits);
        for (ProjectileHit& hit : std::span(hits).subspan(known)) hit.distance = 0.0F;
        if (stop != nullptr) stop->distance = 0.0F;
        return stop;
    }

    const Hit* Fly(const RewoundScene& view, glm::vec3 to, std::vector<ProjectileHit>& hits) {
        detail::QueryRules rules = Rules();
        if (settings.targetsMove && moment_) rules.targetsMoveFrom = &*moment_;
        detail::RunQuery(view, detail::SweepKind{settings.shape, settings.transform, position_, to},
                         rules, touched_);
        Hit* wall = FirstWall();
        if (wall == nullptr || detail::OrderKey(wall->distance) != 0 ||
            RanIntoIt(view, to, rules, *wall)) {
            clear_ = position_;
            clearMoment_ = moment_;
        } else if (lastSweep_) {
            const RewoundScene then = StartOfStep(view);
            detail::RecoverNormal(detail::Resolve(then), *lastSweep_, rules, *wall);
        }
        return Strike(to, hits);
    }

    // Whether the wall moved onto a projectile at rest. If so, it gets its own normal.
    bool RanIntoIt(const RewoundScene& view, glm::vec3 to, const detail::QueryRules& rules,
                   Hit& wall) const {
        const std::optional<detail::SweepQuery> sweep = SweepBetween(position_, to);
        return sweep && rules.targetsMoveFrom != nullptr &&
               detail::RecoverNormalAtRest(detail::Resolve(view), detail::Resolve(view, moment_),
                                           *sweep, rules, wall);
    }

    // Whether a sweep from `clear_`, in the time since it was there, meets or ends on a wall.
    [[nodiscard]] bool MeetsWall(const RewoundScene& view, detail::SweepQuery sweep) const {
        if (!settings.stopsAtWalls) return false;
        sweep.isThin = true;
        const detail::ResolvedView start = detail::Resolve(view, clearMoment_);
        const bool moves = settings.targetsMove && clearMoment_;
        return detail::FindWall(detail::Resolve(view), sweep, settings.mask, Rules(),
                                {.motionStart = moves ? &start : nullptr})
            .has_value();
    }

    Hit* FirstWall() { return settings.stopsAtWalls ? detail::FirstWallIn(touched_) : nullptr; }

    // Returns what stopped it, if anything did.
    Hit* Strike(glm::vec3 to, std::vector<ProjectileHit>& hits) {
        const auto report = [&](const Hit& hit) {
            hits.push_back({hit, step_, detail::PointAlong(position_, to, hit.distance)});
        };
        Hit* wall = FirstWall();
        for (Hit& hit : touched_) {
            if (wall != nullptr && !detail::IsBefore(hit, *wall)) break;
            if (victims_.Contains(hit) || !Admits(hit)) continue;
            victims_.Insert(hit);
            report(hit);
            if (pierced_++ >= settings.pierce) return &hit;
        }
        if (wall != nullptr && !victims_.Contains(*wall)) report(*wall);
        return wall;
    }

    [[nodiscard]] bool Admits(const Hit& hit) const {
        return settings.flags.Admits(hit.flags) && (!settings.filter || settings.filter(hit));
    }

    glm::vec3 position_{0.0F};
    std::optional<RewindTarget> moment_;
    glm::vec3 clear_{0.0F};  // Where the last step began that did not begin in a wall, and when.
    std::optional<RewindTarget> clearMoment_;
    std::optional<detail::SweepQuery> lastSweep_;
    std::optional<Hit> stop_;
    std::uint32_t step_ = 0;
    std::int64_t pierced_ = 0;
    bool flying_ = false;
    detail::Victims victims_;
    std::vector<Hit> touched_;
};

}  // namespace fishmmo
