// A query's arguments as a value, so that one shot can be kept, run, explained and drawn.
#pragma once

#include <cstddef>
#include <variant>
#include <vector>

#include <fishmmo/query/ability_object_sweep.hpp>
#include <fishmmo/query/lag_compensated_query.hpp>

namespace fishmmo {

/// The arguments of `LagCompensatedQuery::RaycastNearest`.
struct HitscanCast {
    glm::vec3 origin{0.0F};
    glm::vec3 direction{0.0F, 0.0F, 1.0F};
    float length = 0.0F;  ///< Metres.
    QueryOptions options{};
};

/// The arguments of `LagCompensatedQuery::OverlapSphereNearest`.
struct BlastCast {
    glm::vec3 center{0.0F};
    float radius = 0.0F;  ///< Metres.
    QueryOptions options{};
};

/// The arguments of `AbilityObjectSweep::Sweep`.
struct SweepCast {
    SweepShape shape{};
    ShapeTransform transform{};
    glm::vec3 from{0.0F};
    glm::vec3 to{0.0F};
    SweepOptions options{};
};

/// Any of the three queries.
using Cast = std::variant<HitscanCast, BlastCast, SweepCast>;

namespace detail {

inline std::size_t RunWith(const RewoundScene& view, const HitscanCast& ray,
                           const QueryOptions& options, std::vector<Hit>& results) {
    return LagCompensatedQuery::RaycastNearest(view, ray.origin, ray.direction, ray.length, options,
                                               results);
}

inline std::size_t RunWith(const RewoundScene& view, const BlastCast& overlap,
                           const QueryOptions& options, std::vector<Hit>& results) {
    return LagCompensatedQuery::OverlapSphereNearest(view, overlap.center, overlap.radius, options,
                                                     results);
}

inline std::size_t RunWith(const RewoundScene& view, const SweepCast& sweep,
                           const SweepOptions& options, std::vector<Hit>& results) {
    return AbilityObjectSweep::Sweep(view, sweep.shape, sweep.transform, sweep.from, sweep.to,
                                     options, results);
}

// Each gives the space that a cast covers, as a shape that travels; false if it is degenerate.

inline bool PrepareVolume(const HitscanCast& ray, ShapeCastQuery& volume) {
    RayQuery query{ray.origin, ray.direction, ray.length};
    if (!Prepare(query)) return false;
    volume = {Sphere{}, {query.origin}, query.direction, query.length};
    return true;
}

inline bool PrepareVolume(const BlastCast& overlap, ShapeCastQuery& volume) {
    OverlapQuery query{Sphere{overlap.radius}, {overlap.center}};
    if (!Prepare(query)) return false;
    volume = {query.shape, query.pose};
    return true;
}

inline bool PrepareVolume(const SweepCast& sweep, ShapeCastQuery& volume) {
    volume = {};
    return PrepareSweep(sweep.shape, sweep.transform, sweep.from, sweep.to, volume);
}

}  // namespace detail

/// Calls the query that `cast` describes: replaces `results` and returns their number.
inline std::size_t RunCast(const RewoundScene& view, const Cast& cast, std::vector<Hit>& results) {
    return std::visit(
        [&](const auto& kind) { return detail::RunWith(view, kind, kind.options, results); }, cast);
}

}  // namespace fishmmo
