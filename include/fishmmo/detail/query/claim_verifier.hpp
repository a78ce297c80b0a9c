// Judges the claims of one cast. It reads only each claimed body, and the walls.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <fishmmo/detail/query/claim_geometry.hpp>
#include <fishmmo/detail/query/pipeline.hpp>
#include <fishmmo/ordering/target_rank.hpp>

namespace fishmmo::detail {

/// For how long before the view a sweep among moving targets began, in 65536ths of a tick.
inline std::int64_t DurationOf(const RewoundScene& scene, const QueryRules& rules) {
    if (rules.targetsMoveFrom == nullptr) return 0;
    const RewindTarget end = scene.Result().shown;
    constexpr auto Longest = static_cast<std::int64_t>(Limits::MaxClaimTicks) * WholeTick;
    const RewindTarget start = scene.At(*rules.targetsMoveFrom).Result().shown;
    return std::clamp<std::int64_t>(TimeOf(end, end.from) - TimeOf(start, end.from), 0, Longest);
}

/// `Kind` is from query_kinds.hpp.
template <class Kind>
class ClaimVerifier {
public:
    using Query = typename Kind::Query;

    /// Refers to all but the tolerance. The query and the tolerance must be valid.
    ClaimVerifier(const RewoundScene& scene, const ResolvedView& view, const Query& query,
                  const QueryRules& rules, const ClaimTolerance& tolerance)
        : view_(view),
          query_(query),
          rules_(rules),
          range_{view, TimelineOf(scene), tolerance, DurationOf(scene, rules)} {}

    void Verify(const HitClaim& claim, ClaimResult& result) const {
        Approach approach = FindApproach(range_, query_, claim, Effort::FirstWithin);
        result.verdict = Screen(claim, approach);
        if (result.verdict == ClaimVerdict::Missed) result.shortfall = approach.shortfall;
        if (result.verdict != ClaimVerdict::Accepted) return;

        if (const std::optional<Contact> wall = FindWallBefore(approach)) {
            if (!FindWayRound(claim, approach)) {
                result.verdict = ClaimVerdict::Blocked;
                result.shortfall = ShortfallAt(*wall, approach.contact);
                return;
            }
        }
        Hit& hit = result.hit.emplace(Hit{approach.contact});
        Kind::Finish(query_, {&hit, 1});
        if (rules_.FilterKeeps(hit)) return;
        result = {ClaimVerdict::Filtered};
    }

private:
    // The approach's verdict, or a better reason.
    [[nodiscard]] ClaimVerdict Screen(const HitClaim& claim, const Approach& approach) const {
        const ClaimVerdict verdict = approach.verdict;
        if (verdict == ClaimVerdict::NotInView &&
            view_.KnowledgeOf(claim.body) == Knowledge::NeverSent)
            return ClaimVerdict::NeverSent;
        if (verdict != ClaimVerdict::Accepted && verdict != ClaimVerdict::Missed) return verdict;
        const Contact& body = approach.contact;
        const bool skipsCaster =
            IsOverlap<Query> ? rules_.caster == CasterRule::Skip : rules_.caster != CasterRule::Hit;
        const bool isFiltered = (skipsCaster && claim.body == view_.caster->networkId) ||
                                (rules_.charactersOnly && !body.identity.character) ||
                                !rules_.flags.Admits(body.flags) ||
                                view_.IsUnder(body, rules_.ignoreRoot);
        return isFiltered ? ClaimVerdict::Filtered : verdict;
    }

    // An engine's wall may have any point.
    static float ShortfallAt(const Contact& wall, const Contact& contact) {
        const float distance = Distance(wall.point, contact.point);
        return IsFinite(distance) ? distance : 0.0F;
    }

    // The first wall on the way of a ray or sweep. The claimed body is none.
    template <class Path>
    [[nodiscard]] std::optional<Contact> FindWallOn(const Path& path, const Contact& body) const {
        return FindWall(view_, path, rules_.blockers, rules_, {.exempt = &body});
    }

    // A shot that passes a hitbox must not reach it through a wall either.
    [[nodiscard]] std::optional<Contact> FindWallOnLink(const Approach& approach) const {
        RayQuery link;
        if (!approach.passingPoint ||
            !PrepareLink(*approach.passingPoint, approach.contact.point, link))
            return std::nullopt;
        return FindWallOn(link, approach.contact);
    }

    [[nodiscard]] std::optional<Contact> FindWallBefore(const Approach& approach) const {
        if (rules_.blockers.IsEmpty()) return std::nullopt;
        const Contact& contact = approach.contact;
        if constexpr (IsOverlap<Query>) {
            return FindShelter(Sight(view_, query_.pose.position, rules_), contact);
        } else {
            Query path = query_;
            Shorten(path, PadEarlyOut(contact.distance));
            const std::optional<Contact> wall = FindWallOn(path, contact);
            if (!wall || IsBefore(contact, *wall)) return FindWallOnLink(approach);
            // Of two walls at one distance, the cast lists the first, which may be the claimed one.
            const Contact first = FindWall(view_, path, rules_.blockers, rules_).value_or(*wall);
            const bool isListed = IsSameGroup(first, contact, Grouping::Collider);
            return isListed ? FindWallOnLink(approach) : wall;
        }
    }

    // One moment of the range may be blocked where another is not. So this tries the closest
    // approach to the part of the shot that lies before its first wall.
    bool FindWayRound(const HitClaim& claim, Approach& approach) const {
        if constexpr (IsOverlap<Query>) {
            // One clear line does not show that a share of the body is exposed.
            if (rules_.minExposure != nullptr && OrderKey(*rules_.minExposure) > 0) return false;
            const glm::vec3 center = query_.pose.position;
            const glm::vec3 eye = Sight(view_, center, rules_).Eye();
            RayQuery line;
            if (!claim.point || !PrepareLink(eye, *claim.point, line)) return false;
            line.length = std::get_if<Sphere>(&query_.shape)->radius;
            line.filter = query_.filter;
            if (!Prepare(line) || !TryClearPart(line, claim, approach)) return false;
            approach.contact.distance = Distance(center, approach.contact.origin);
            return true;
        } else {
            return TryClearPart(query_, claim, approach);
        }
    }

    template <class Path>
    bool TryClearPart(Path path, const HitClaim& claim, Approach& approach) const {
        if (const std::optional<Contact> wall = FindWallOn(path, approach.contact)) {
            const float length = LengthBefore(wall->distance, wall->point);
            if (!IsFinite(length) || OrderKey(length) <= 0) return false;
            Shorten(path, length);
        }
        const Approach other = FindApproach(range_, path, claim, Effort::Closest);
        if (other.verdict != ClaimVerdict::Accepted || FindWallOnLink(other)) return false;
        approach = other;
        return true;
    }

    const ResolvedView& view_;
    const Query& query_;
    const QueryRules& rules_;
    ClaimRange range_;
};

/// `VerifyClaims` for one kind of cast.
template <class Kind>
std::size_t VerifyClaimsOf(const RewoundScene& scene, const Kind& kind, const QueryRules& rules,
                           std::span<const HitClaim> claims, const ClaimTolerance& tolerance,
                           std::vector<ClaimResult>& results) {
    results.clear();
    results.resize(claims.size());
    typename Kind::Query query;
    query.filter = rules.scene;
    if (!IsValid(tolerance) || !kind.Validate(query)) return 0;
    const ResolvedView view = Resolve(scene);
    if (rules.UsesSurfaces() && !LeaveSurface(view, query, rules)) return 0;

    const ClaimVerifier<Kind> verifier(scene, view, query, rules, tolerance);
    const std::size_t cap = TargetOrdering::CappedCount(Limits::MaxClaims, rules.maxHits);
    std::size_t accepted = 0;
    for (std::size_t index = 0; index < claims.size(); ++index) {
        const std::span<const HitClaim> earlier = claims.first(index);
        const auto isSame = [&](const HitClaim& other) { return other.body == claims[index].body; };
        ClaimResult& result = results[index];
        if (index >= cap) {
            result.verdict = ClaimVerdict::BeyondCap;
        } else if (std::any_of(earlier.begin(), earlier.end(), isSame)) {
            result.verdict = ClaimVerdict::Repeated;
        } else {
            verifier.Verify(claims[index], result);
        }
        if (result.hit) ++accepted;
    }
    return accepted;
}

}  // namespace fishmmo::detail
