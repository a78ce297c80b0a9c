#include <array>
#include <variant>
#include <vector>

#include <fishmmo/aim/aim_direction_compression.hpp>
#include <fishmmo/core/fingerprint.hpp>
#include <fishmmo/ordering/cone.hpp>
#include <fishmmo/ordering/keys.hpp>
#include <fishmmo/query/ability_object_sweep.hpp>
#include <fishmmo/query/lag_compensated_query.hpp>
#include <fishmmo/scene/reference_scene.hpp>

#include "fingerprint/exact_inputs.hpp"
#include "fingerprint/result_hash.hpp"

namespace fishmmo {
namespace {

using detail::ExactInputs;
using detail::ResultHash;

void HashAimsAndBlends(ExactInputs& inputs, ResultHash& hash) {
    for (int round = 0; round < 64; ++round) {
        const Pose from = inputs.AnyPose(100);
        const Pose to = inputs.AnyPose(100);
        const std::uint32_t code = AimDirectionCompression::Encode(from.position);
        const glm::vec3 aim = AimDirectionCompression::Decode(code);
        hash.AddEach(code, aim, AimDirectionCompression::ToRotation(aim),
                     Blend(from, to, inputs.Fraction()), ToLocal(from, to.position),
                     TargetOrdering::StablePositionKey(to.position),
                     TargetOrdering::IsWithinCone(from.position, aim, to.position, 270));
    }
}

void BuildLevel(ExactInputs& inputs, ReferenceScene& level, ResultHash& hash) {
    const std::array<glm::vec3, 4> corners{inputs.Point(4), inputs.Point(4), inputs.Point(4),
                                           inputs.Point(4)};
    const std::array<std::uint32_t, 12> indices{0, 1, 2, 0, 1, 3, 0, 2, 3, 1, 2, 3};
    const TriangleMesh tetrahedron(corners, indices);
    for (std::uint32_t part = 0; part < 4; ++part) {
        hash.Add(static_cast<bool>(level.Add({.identity = {.object = Entity{part}, .part = part},
                                              .shape = inputs.Solid(part),
                                              .mesh = part == 0 ? &tetrahedron : nullptr,
                                              .pose = inputs.AnyPose(2)})));
    }
}

void RecordCrowd(ExactInputs& inputs, HitboxHistory& history, ResultHash& hash) {
    std::vector<Rig> rigs;
    for (std::uint32_t kind = 0; kind < 3; ++kind) {
        rigs.push_back(Rig({{inputs.Solid(kind), inputs.AnyPose(0.5F)},
                            {inputs.Solid(kind + 1), inputs.AnyPose(0.5F)}}));
    }
    std::array<BodyState, 12> bodies{};
    for (Tick tick = 0; tick < 3; ++tick) {
        for (std::uint32_t index = 0; index < bodies.size(); ++index) {
            bodies[index] = {
                {.character = Entity{100 + index}, .networkId = static_cast<NetworkId>(index)},
                &rigs[index % 3],
                inputs.AnyPose(3)};
        }
        hash.Add(static_cast<bool>(history.Record(tick, bodies)));
    }
}

void HashQueries(ExactInputs& inputs, ResultHash& hash) {
    ReferenceScene level;
    HitboxHistory history;
    BuildLevel(inputs, level, hash);
    RecordCrowd(inputs, history, hash);

    std::vector<Hit> hits;
    for (std::uint32_t round = 0; round < 24; ++round) {
        const RewoundScene view(level, history, RewindTarget{0, 1 + round % 2, inputs.Fraction()});
        const Pose start = inputs.AnyPose(3);
        LagCompensatedQuery::RaycastNearest(view, start.position, inputs.Point(1), 20, {}, hits);
        hash.Add(hits);
        LagCompensatedQuery::OverlapSphereNearest(view, start.position, 1.5F, {}, hits);
        hash.Add(hits);
        const SweepShape shape =
            std::visit([](const auto& solid) { return SweepShape(solid); }, inputs.Solid(round));
        AbilityObjectSweep::Sweep(view, shape, {start.rotation}, start.position, inputs.Point(3),
                                  {}, hits);
        hash.Add(hits);
    }
}

}  // namespace

std::uint64_t NumericsFingerprint() {
    ExactInputs inputs(1);
    ResultHash hash;
    HashAimsAndBlends(inputs, hash);
    HashQueries(inputs, hash);
    return hash.Value();
}

}  // namespace fishmmo
