// Selectors that take a target which the event already names, if it meets the conditions.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <fishmmo/detail/query/line_of_sight.hpp>
#include <fishmmo/detail/select/selector_with.hpp>
#include <fishmmo/detail/select/tooltip.hpp>
#include <fishmmo/ordering/body_resolution.hpp>
#include <fishmmo/select/target_selector.hpp>

namespace fishmmo {

/// Selects the event's initiator, as for a spell on oneself. It runs on every peer.
class InitiatorTargetSelector final : public TargetSelector {
public:
    using TargetSelector::TargetSelector;

    [[nodiscard]] std::string GetTooltipContribution() const override { return "Self"; }

private:
    [[nodiscard]] bool RunsOn(const EventData& /*event*/) const override { return true; }

    void Gather(const EventData& event, Selection& selection) const override {
        if (!event.initiator) return;
        const Target initiator = detail::AsSeen(event, *event.initiator);
        if (AreConditionsMet(initiator, event, selection)) selection.Add(initiator);
    }
};

/// The settings of `EventTargetSelector`.
struct EventTargetSettings {
    /// Selects the initiator if the event has no target. A target that fails the conditions is not
    /// replaced.
    bool fallBackToInitiator = true;
};

/// Selects the event's target, as it stands in the view. It runs on every peer.
class EventTargetSelector final : public detail::SelectorWith<EventTargetSettings> {
public:
    using SelectorWith::SelectorWith;

private:
    [[nodiscard]] bool RunsOn(const EventData& /*event*/) const override { return true; }

    void Gather(const EventData& event, Selection& selection) const override {
        const std::optional<Target>& given =
            event.target || !settings.fallBackToInitiator ? event.target : event.initiator;
        if (!given) return;
        const Target target = detail::AsSeen(event, *given);
        if (AreConditionsMet(target, event, selection)) selection.Add(target);
    }
};

/// The settings of `TargetedEntitySelector`.
struct TargetedEntitySettings {
    /// The furthest that the target's position may be from the initiator's, in metres.
    float range = 30.0F;
    /// Whether the target must be in sight. Set `blockers` too: by default nothing blocks sight.
    bool requireLineOfSight = false;
    /// The layers that block sight. Anything solid on them does, even a character, except the
    /// initiator and the target.
    LayerMask blockers{};
    float eyeHeight = 1.45F;  ///< Metres above each position, for both ends of the sight line.
    /// The share of the target that must be in sight, from 0 (any part) to 1 (all). If set, sight
    /// lines run from the initiator's eye to all of the target's colliders, and not from eye to
    /// eye. See `QueryOptions::minExposure`.
    std::optional<float> minExposure{};
    glm::vec3 up{0.0F, 1.0F, 0.0F};  ///< The direction of `eyeHeight`. Any length from 1e-4 up.
};

/// Selects the event's `currentTarget`, as in tab targeting. The target must be in range and in
/// sight of the initiator, still exist, and not be the initiator.
///
/// It reads the present and not the view, so peers can disagree about a target at the edge of range
/// or sight. It runs where `ResolvesTargetsLocally` holds.
class TargetedEntitySelector final : public detail::SelectorWith<TargetedEntitySettings> {
public:
    using SelectorWith::SelectorWith;

    [[nodiscard]] std::string GetTooltipContribution() const override {
        return "Current target" + detail::WithinText(settings.range) +
               (settings.requireLineOfSight ? ", in line of sight" : "");
    }

private:
    void Gather(const EventData& event, Selection& selection) const override {
        if (!event.initiator || !event.currentTarget) return;
        const detail::ResolvedView present = detail::Resolve(event.view, std::nullopt);
        const auto now = [&](const Target& given) {
            return detail::Refreshed(given, present.FindBodyOf(given));
        };
        const Target self = now(*event.initiator);
        const Target other = now(*event.currentTarget);
        if (!detail::IsValid(self.pose) || !detail::IsValid(other.pose) ||
            TargetOrdering::IsSameBody(self, other) || HasLeft(event, other)) {
            return;
        }
        const float distance = Distance(self.pose.position, other.pose.position);
        const std::int32_t range = detail::OrderKey(settings.range);
        if (range == INT32_MAX || detail::OrderKey(distance) > range) return;
        if (settings.requireLineOfSight && !CanSee(present, self, other)) return;
        if (!AreConditionsMet(other, event, selection)) return;
        selection.Add(other);
        selection.hits.back().distance = distance;
    }

    [[nodiscard]] bool CanSee(const detail::ResolvedView& present, const Target& self,
                              const Target& other) const {
        detail::QueryRules rules;
        rules.blockers = settings.blockers;
        rules.caster = CasterRule::Hit;
        detail::ReadCover(settings, rules);
        return detail::CanSee(present, self, other, settings.eyeHeight, rules);
    }

    static bool HasLeft(const EventData& event, const Target& target) {
        return !event.view.StillExists(target.recorded ? target : detail::AsSeen(event, target));
    }
};

}  // namespace fishmmo
