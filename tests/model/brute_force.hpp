// The query pipelines, written the plain way: ask each collider alone, then filter, sort, dedupe
// and cap.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>
#include <tuple>
#include <vector>

#include "model/stage.hpp"

namespace fishmmo::test::model {

/// Passes queries on. A view takes a shortcut into a `ReferenceScene`, and behind this it cannot.
class Relay final : public IPhysicsScene {
public:
    explicit Relay(const IPhysicsScene& scene) : scene_(scene) {}

    void Overlap(const OverlapQuery& query, IContactSink& sink) const override {
        scene_.Overlap(query, sink);
    }
    void Raycast(const RayQuery& query, IContactSink& sink) const override {
        scene_.Raycast(query, sink);
    }
    void ShapeCast(const ShapeCastQuery& query, IContactSink& sink) const override {
        scene_.ShapeCast(query, sink);
    }

private:
    const IPhysicsScene& scene_;
};

/// One collider of a view, in a scene of its own.
struct Piece {
    Collider collider{};
    std::int64_t body = 0;  ///< Equal for the colliders of one body, and not negative if recorded.
    std::uint32_t epoch = 0;
    Identity now{};  ///< If recorded, its body in the newest record; no handles if it is gone.
    std::shared_ptr<ReferenceScene> alone = std::make_shared<ReferenceScene>();
};

enum class Kind : std::uint8_t { Ray, Blast, Sweep };

/// A ray, a blast or a sweep. A sweep reads those of the options that it has.
struct Question {
    Kind kind = Kind::Ray;
    glm::vec3 from{0};
    glm::vec3 toward{0};  ///< A ray's direction, or a sweep's end.
    float size = 0;       ///< A ray's length, or a blast's radius.
    SweepShape shape{};
    ShapeTransform transform{};
    QueryOptions options{};
    std::optional<RewindTarget> targetsMoveFrom{};

    [[nodiscard]] SweepOptions ForSweep() const {
        return {options.mask,  options.ignoreRoot, options.caster,
                options.flags, options.filter,     targetsMoveFrom};
    }

    [[nodiscard]] std::vector<Hit> Ask(const RewoundScene& view) const {
        std::vector<Hit> hits;
        if (kind == Kind::Ray) {
            LagCompensatedQuery::RaycastNearest(view, from, toward, size, options, hits);
        } else if (kind == Kind::Blast) {
            LagCompensatedQuery::OverlapSphereNearest(view, from, size, options, hits);
        } else {
            AbilityObjectSweep::Sweep(view, shape, transform, from, toward, ForSweep(), hits);
        }
        return hits;
    }
};

class BruteForce {
public:
    struct Found {
        Hit hit;
        const Piece* piece;
    };

    BruteForce(const std::vector<Piece>& pieces, NetworkId caster, const Question& question)
        : pieces_(pieces), caster_(caster), question_(question), options_(question.options) {}

    /// The question's hit on one piece, whatever the options say.
    static std::optional<Hit> Meet(const Question& question, const Piece& piece) {
        const Question bare{question.kind, question.from,  question.toward,
                            question.size, question.shape, question.transform};
        const Relay relay(*piece.alone);
        const std::vector<Hit> hits = bare.Ask(RewoundScene(relay));
        if (hits.empty()) return std::nullopt;
        Hit hit = hits.front();
        hit.epoch = piece.epoch;
        hit.recorded = piece.body >= 0;
        return hit;
    }

    /// Whether the options let the piece be listed, the caller's filter aside.
    [[nodiscard]] bool Admits(const Piece& piece) const {
        const Collider& collider = piece.collider;
        return !IsSkipped(piece, question_.kind) &&
               (options_.mask.bits >> collider.layer & 1U) != 0 &&
               (!collider.isTrigger || options_.triggers == Triggers::Hit) &&
               (collider.identity.character || !options_.charactersOnly) &&
               (~collider.flags & options_.flags.required) == 0 &&
               (collider.flags & options_.flags.excluded) == 0;
    }

    [[nodiscard]] std::vector<Hit> Answer() const {
        const std::vector<Found> all = MeetAll(question_);
        const bool isRay = question_.kind == Kind::Ray;
        const Found* wall = isRay ? FirstWall(all, options_.blockers) : nullptr;
        const Found* scenery =
            FirstWall(all, options_.charactersOnly ? LayerMask{} : options_.mask);
        const auto isBefore = [](const Found& found, const Found* stop) {
            return stop == nullptr || found.hit.distance < stop->hit.distance;
        };
        std::vector<Hit> hits;
        std::map<std::int64_t, std::size_t> places;
        for (const Found& found : all) {
            if (!Admits(*found.piece) || (!isBefore(found, wall) && &found != wall)) continue;
            if ((options_.filter && !options_.filter(found.hit)) || IsHidden(found)) continue;
            const auto [place, isNew] = places.emplace(found.piece->body, hits.size());
            if (isNew || question_.kind == Kind::Sweep) {
                hits.push_back(found.hit);
            } else if (isRay && options_.byPriority && isBefore(found, scenery) &&
                       found.hit.priority > hits[place->second].priority) {
                hits[place->second] = found.hit;
            }
        }
        if (options_.maxHits > 0)
            hits.resize(std::min(hits.size(), static_cast<std::size_t>(options_.maxHits)));
        return hits;
    }

private:
    [[nodiscard]] std::vector<Found> MeetAll(const Question& question) const {
        std::vector<Found> all;
        for (const Piece& piece : pieces_) {
            if (const std::optional<Hit> hit = Meet(question, piece)) all.push_back({*hit, &piece});
        }
        const auto rank = [](const Hit& hit) {
            return std::tuple(hit.distance, hit.identity.networkId, hit.identity.nameKey,
                              TargetOrdering::StablePositionKey(hit.origin), hit.identity.part);
        };
        std::sort(all.begin(), all.end(),
                  [&](const Found& a, const Found& b) { return rank(a.hit) < rank(b.hit); });
        return all;
    }

    [[nodiscard]] bool IsSkipped(const Piece& piece, Kind kind) const {
        const Identity& identity = piece.collider.identity;
        const Entity root = options_.ignoreRoot;
        const auto hasRoot = [root](const Identity& any) {
            return any.object == root || any.rigidBody == root || any.character == root;
        };
        const bool hitsCaster = options_.caster == CasterRule::Hit ||
                                (options_.caster == CasterRule::Default && kind == Kind::Blast);
        return (!hitsCaster && caster_ != NetworkId::None && identity.networkId == caster_) ||
               (root && hasRoot(identity) && (piece.body < 0 || hasRoot(piece.now)));
    }

    [[nodiscard]] const Found* FirstWall(const std::vector<Found>& all, LayerMask layers,
                                         const Piece* exempt = nullptr) const {
        for (const Found& found : all) {
            const Collider& collider = found.piece->collider;
            if (layers.Contains(collider.layer) && !collider.isTrigger &&
                !collider.identity.character && !IsSkipped(*found.piece, Kind::Ray) &&
                (exempt == nullptr || exempt->body != found.piece->body)) {
                return &found;
            }
        }
        return nullptr;
    }

    [[nodiscard]] bool IsHidden(const Found& found) const {
        if (question_.kind != Kind::Blast || options_.blockers.IsEmpty()) return false;
        const glm::dvec3 path = glm::dvec3(found.hit.point) - glm::dvec3(question_.from);
        const auto clearanceAt = [](glm::vec3 point) {
            const glm::dvec3 size = glm::abs(point);
            return 0.001 + 2.5e-7 * std::max({size.x, size.y, size.z});
        };
        const double clearance = clearanceAt(question_.from);
        if (glm::length(path) <= 2 * clearance) return false;
        const Question sight{
            Kind::Ray, glm::dvec3(question_.from) + glm::normalize(path) * clearance,
            glm::normalize(path), static_cast<float>(glm::length(path) - 2 * clearance)};
        const auto wallAt = [&](const Question& line) {
            const auto met = MeetAll(line);
            const Found* wall = FirstWall(met, options_.blockers, found.piece);
            return wall != nullptr ? wall->hit.distance : -1.0F;
        };
        if (const float distance = wallAt(sight); distance != 0) return distance > 0;
        // From a centre on a wall, the line counts just above, or else just outside a solid.
        const auto beside = [&](int axis, double sign) {
            Question line = sight;
            const double moved =
                static_cast<double>(sight.from[axis]) + sign * clearanceAt(sight.from);
            line.from[axis] = static_cast<float>(moved);
            return wallAt(line);
        };
        if (const float above = beside(1, 1); above != 0) return above > 0;
        for (const int axis : {1, 0, 2}) {
            const float ahead = beside(axis, 1);
            const float behind = beside(axis, -1);
            if ((ahead == 0) != (behind == 0)) return ahead + behind > 0;
        }
        return true;
    }

    const std::vector<Piece>& pieces_;
    NetworkId caster_;
    const Question& question_;
    const QueryOptions& options_;
};

}  // namespace fishmmo::test::model
