#include <algorithm>
#include <array>
#include <bit>
#include <span>

#include <fishmmo/core/layers.hpp>

#include "history/rig_data.hpp"

namespace fishmmo {
namespace detail {
namespace {

// A copy of a mesh or hull, which lives as long as the rig.
template <class Handle>
const Handle* KeepShare(const Handle* handle, RigData& rig) {
    if (handle == nullptr) return nullptr;
    const auto copy = std::make_shared<Handle>(*handle);
    rig.shares.push_back(copy);
    return copy.get();
}

Error MakePart(const Hitbox& hitbox, std::uint32_t number, RigData& rig, RigPart& part) {
    part.hitbox = hitbox;
    if (const Error error = Sanitize(part.hitbox.offset); error != Error::None) return error;
    if (const Error error = SourceOf(hitbox).Check(); error != Error::None) return error;
    part.shape = SourceOf(hitbox).Make();
    part.hitbox.mesh = KeepShare(hitbox.mesh, rig);
    part.hitbox.convexHull = KeepShare(hitbox.convexHull, rig);
    part.layers = LayerMask::Of(hitbox.layer).bits;
    if (part.layers == 0) return Error::BadLayer;
    part.solidLayers = hitbox.isTrigger ? 0 : part.layers;
    part.shapeInBody = Transformed(part.shape, FrameOf(part.hitbox.offset));
    part.originInBody = Widen(part.hitbox.offset.position);
    part.boundingRadius = BoundingRadius({}, part.shape);
    part.number = number;
    return Error::None;
}

bool IsUpright(const RigPart& part) {
    const auto onAxis = [](const Vector& point) { return point.x == 0 && point.z == 0; };
    const auto* capsule = std::get_if<CapsuleShape>(&part.shapeInBody);
    return capsule != nullptr && onAxis(capsule->start) && onAxis(capsule->axis) &&
           onAxis(part.originInBody);
}

void Mix(std::uint64_t& hash, const Vector& values) {
    for (int axis = 0; axis < 3; ++axis) {
        hash = (hash ^ std::bit_cast<std::uint64_t>(values[axis])) * 0x9E37'79B9'7F4A'7C15U;
        hash ^= hash >> 29U;
    }
}

void Include(RigData& rig, const RigPart& part) {
    const Aabb<Vector> extent = Union(AabbOf(part.shapeInBody), AabbOf(part.originInBody));
    rig.restExtent = rig.layers == 0 ? extent : Union(rig.restExtent, extent);
    rig.layers |= part.layers;
    rig.restBounds = Enclose(rig.restExtent);
    rig.uprightRadius = rig.restExtent.high.x;
    rig.upright = rig.upright && IsUpright(part);
    const Aabb<Vector> own = AabbOf(part.shape);
    Mix(rig.hash, own.low);
    Mix(rig.hash, own.high);
    Mix(rig.hash, part.originInBody);
    Mix(rig.hash, {part.boundingRadius, static_cast<double>(part.number),
                   static_cast<double>(part.shape.index())});
    if (const auto* hull = std::get_if<HullShape>(&part.shape)) {
        for (const Vector& corner : hull->data->corners) Mix(rig.hash, corner);
    } else if (const auto* mesh = std::get_if<MeshShape>(&part.shape)) {
        for (std::size_t index = 0; index < mesh->data->indices.size() / 3; ++index) {
            const auto [a, b, c] = TriangleAt(*mesh->data, index);
            for (const Vector& corner : {a, b, c}) Mix(rig.hash, corner);
        }
    }
}

// Of the first four.
FourBalls BallsOf(std::span<const RigPart> parts) {
    alignas(16) std::array<float, 4> radii{};
    std::array<Quad, 4> centers{};
    for (std::size_t lane = 0; lane < 4; ++lane) {
        const RigPart& part = parts[std::min(lane, parts.size() - 1)];
        centers[lane] = Quad::LoadPosition(part.hitbox.offset);
        radii[lane] = static_cast<float>(part.boundingRadius * Tolerance::CullingFactor);
    }
    return {Transposed(centers), Quad::Load(radii.data())};
}

Error MakeRig(const std::vector<Hitbox>& hitboxes, const std::optional<Hitbox>& hull,
              RigData& rig) {
    if (hitboxes.size() > Limits::MaxHitboxes) return Error::OverLimit;
    rig.parts.resize(hitboxes.size());
    for (std::uint32_t number = 0; number < hitboxes.size(); ++number) {
        const Error error = MakePart(hitboxes[number], number, rig, rig.parts[number]);
        if (error != Error::None) return error;
        Include(rig, rig.parts[number]);
    }
    for (std::size_t first = 0; first < rig.parts.size(); first += 4)
        rig.partBalls.push_back(BallsOf(std::span(rig.parts).subspan(first)));
    if (!hull) return Error::None;
    const Error error = MakePart(*hull, HullPart, rig, rig.hull.emplace());
    if (error != Error::None) return error;
    Include(rig, *rig.hull);
    rig.hullBall = BallsOf({&*rig.hull, 1});
    rig.uprightHull = IsUpright(*rig.hull);
    return Error::None;
}

}  // namespace
}  // namespace detail

Rig::Rig(const std::vector<Hitbox>& hitboxes, const std::optional<Hitbox>& hull) {
    auto rig = std::make_shared<detail::RigData>();
    error_ = detail::MakeRig(hitboxes, hull, *rig);
    if (error_ == Error::None) data_ = std::move(rig);
}

Rig::Rig(Unowned /*tag*/, const detail::RigData* data) : data_(std::shared_ptr<void>(), data) {}

Rig::Rig(const Rig& other) { *this = other; }

// `RigData::handle` does not own its data, but a copy of it must, to outlive the record.
Rig& Rig::operator=(const Rig& other) {
    if (this == &other) return *this;
    data_ = other.data_ ? other.data_->shared_from_this() : nullptr;
    error_ = other.error_;
    return *this;
}

Status Rig::Validity() const { return {error_}; }

}  // namespace fishmmo
