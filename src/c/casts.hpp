// From the one set of options and the one cast of C to those of each query.
#pragma once

#include <fishmmo/query/area.hpp>
#include <fishmmo/query/cast.hpp>
#include <fishmmo/query/penetration.hpp>
#include <fishmmo/query/swing.hpp>

#include "c/geometry.hpp"
#include "c/handles.hpp"

namespace fishmmo::c {

/// Sets each field of `options` that C has too. The C++ structs give them the same names.
template <class Options>
void ReadOptions(const fishmmo_query_options& given, Options& options) {
    CheckReserved(given);
    options.mask = {~given.skip_layers};
    options.flags = {given.required_flags, given.excluded_flags};
    if constexpr (requires { options.caster; }) {
        options.caster = EnumOf(given.caster, CasterRule::Skip);
        options.ignoreRoot = EntityOf(given.ignore_root);
    }
    if constexpr (requires { options.blockers; }) {
        options.blockers = {given.blockers};
        options.charactersOnly = given.characters_only;
    }
    if constexpr (requires { options.triggers; }) {
        options.triggers = given.skip_triggers ? Triggers::Skip : Triggers::Hit;
        options.up = FromC(given.up, options.up);
        if (given.has_min_exposure) options.minExposure = given.min_exposure;
    }
    if constexpr (requires { options.byPriority; }) {
        options.byPriority = given.by_priority;
        options.surfaceNormal = FromC(given.surface_normal);
    }
    if constexpr (requires { options.maxHits; }) options.maxHits = given.max_hits;
    if constexpr (requires { options.targetsTurn; }) options.targetsTurn = given.targets_turn;
    if constexpr (requires { options.targetsMoveFrom; }) {
        if (given.has_targets_move_from) options.targetsMoveFrom = FromC(given.targets_move_from);
    }
    if (!given.has_targets_move_from) CheckUnset(FromC(given.targets_move_from));
    if (!given.has_min_exposure) Require(AreZero(given.min_exposure), FISHMMO_ERROR_BAD_ARGUMENT);
}

/// Nothing for another kind of cast.
inline std::optional<PenetrationCast> PenetrationOf(const fishmmo_cast& given) {
    if (given.kind != FISHMMO_CAST_PENETRATION) return std::nullopt;
    CheckReserved(given);
    PenetrationCast cast{FromC(given.from.position), FromC(given.direction), given.length};
    ReadOptions(given.options, cast.options);
    return cast;
}

/// A blast is a sphere about its position, and any other shape is an area. `kind` may be left zero.
inline float BlastRadiusOf(const fishmmo_shape& shape) {
    CheckReserved(shape);
    Require((shape.kind == FISHMMO_SHAPE_POINT || shape.kind == FISHMMO_SHAPE_SPHERE) &&
                AreZero(shape.center.x, shape.center.y, shape.center.z),
            FISHMMO_ERROR_BAD_ARGUMENT);
    return shape.radius;
}

/// Calls `use` with the C++ cast that `given` describes, which must be one that gives hits.
template <class Use>
void VisitCast(const fishmmo_cast& given, const Use& use) {
    CheckReserved(given);
    const auto visit = [&](auto cast) {
        ReadOptions(given.options, cast.options);
        use(cast);
    };
    const glm::vec3 from = FromC(given.from.position);
    switch (given.kind) {
        case FISHMMO_CAST_HITSCAN:
            return visit(HitscanCast{from, FromC(given.direction), given.length});
        case FISHMMO_CAST_BLAST: return visit(BlastCast{from, BlastRadiusOf(given.shape)});
        case FISHMMO_CAST_SWEEP:
            return visit(SweepCast{SweepShapeOf(given.shape),
                                   FromC(fishmmo_shape_transform{given.from.rotation, given.scale}),
                                   from, FromC(given.to.position)});
        case FISHMMO_CAST_SWING:
            return visit(SwingCast{ShapeOf(given.shape), FromC(given.from), FromC(given.to)});
        case FISHMMO_CAST_AREA: return visit(AreaCast{AreaShapeOf(given.shape), FromC(given.from)});
        default: throw Refusal{FISHMMO_ERROR_BAD_ARGUMENT};
    }
}

}  // namespace fishmmo::c
