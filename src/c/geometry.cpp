#include "c/geometry.hpp"

using namespace fishmmo;
using namespace fishmmo::c;

namespace {

template <class Data>
fishmmo_geometry* NewGeometry(const Data& data) {
    Require(data.Validity());
    return new fishmmo_geometry{data};
}

}  // namespace

SweepShape c::SweepShapeOf(const fishmmo_shape& shape) {
    CheckReserved(shape);
    const glm::vec3 center = FromC(shape.center);
    switch (shape.kind) {
        case FISHMMO_SHAPE_POINT: {
            // A shape with a size was meant to have a kind.
            const fishmmo_vec3& half = shape.half_extents;
            Require(AreZero(shape.radius, shape.height, half.x, half.y, half.z),
                    FISHMMO_ERROR_BAD_ARGUMENT);
            return {};
        }
        case FISHMMO_SHAPE_SPHERE: return Sphere{shape.radius, center};
        case FISHMMO_SHAPE_CAPSULE:
            return Capsule{FromC(shape.point0), FromC(shape.point1), shape.radius};
        case FISHMMO_SHAPE_AXIS_CAPSULE:
            return AxisCapsule{shape.radius, shape.height, EnumOf(shape.axis, CapsuleAxis::Z),
                               center};
        case FISHMMO_SHAPE_BOX: return Box{FromC(shape.half_extents), center};
        default: throw Refusal{FISHMMO_ERROR_BAD_ARGUMENT};
    }
}

Shape c::ShapeOf(const fishmmo_shape& shape) {
    const SweepShape given = SweepShapeOf(shape);
    if (const auto* sphere = std::get_if<Sphere>(&given)) return *sphere;
    if (const auto* capsule = std::get_if<Capsule>(&given)) return *capsule;
    if (const auto* box = std::get_if<Box>(&given)) return *box;
    const auto* capsule = std::get_if<AxisCapsule>(&given);
    if (capsule == nullptr) return {};
    return AbilityObjectSweep::ResolveCapsule(*capsule, {}, capsule->center);
}

AreaShape c::AreaShapeOf(const fishmmo_shape& shape) {
    CheckReserved(shape);
    const glm::vec3 center = FromC(shape.center);
    switch (shape.kind) {
        case FISHMMO_SHAPE_CYLINDER: return Cylinder{shape.radius, shape.height, center};
        case FISHMMO_SHAPE_CONE: return Cone{shape.radius, shape.angle};
        case FISHMMO_SHAPE_RING:
            return Ring{shape.inner_radius, shape.radius, shape.height, center};
        case FISHMMO_SHAPE_SECTOR:
            return Sector{shape.radius, shape.angle, shape.height, shape.inner_radius, center};
        default: return std::visit([](const auto& one) { return AreaShape(one); }, ShapeOf(shape));
    }
}

fishmmo_shape c::ShapeToC(const Shape& shape) {
    fishmmo_shape result{};
    if (const auto* sphere = std::get_if<Sphere>(&shape)) {
        result.kind = FISHMMO_SHAPE_SPHERE;
        result.radius = sphere->radius;
        result.center = ToC(sphere->center);
    } else if (const auto* capsule = std::get_if<Capsule>(&shape)) {
        result.kind = FISHMMO_SHAPE_CAPSULE;
        result.radius = capsule->radius;
        result.point0 = ToC(capsule->point0);
        result.point1 = ToC(capsule->point1);
    } else if (const auto* box = std::get_if<Box>(&shape)) {
        result.kind = FISHMMO_SHAPE_BOX;
        result.half_extents = ToC(box->halfExtents);
        result.center = ToC(box->center);
    }
    return result;
}

fishmmo_status fishmmo_shape_resolve(const fishmmo_shape* shape,
                                     const fishmmo_shape_transform* transform,
                                     const fishmmo_vec3* center, fishmmo_shape* resolved) {
    return Call([&] {
        using namespace AbilityObjectSweep;
        const SweepShape given = SweepShapeOf(Need(shape));
        const ShapeTransform placed = FromC(Need(transform));
        const glm::vec3 middle = center != nullptr ? FromC(*center) : CenterOffset(given, placed);
        if (const auto* sphere = std::get_if<Sphere>(&given)) {
            Need(resolved) = ShapeToC(Sphere{WorldRadius(*sphere, placed)});
        } else if (const auto* capsule = std::get_if<AxisCapsule>(&given)) {
            Need(resolved) = ShapeToC(ResolveCapsule(*capsule, placed, middle));
        } else if (const auto* box = std::get_if<Box>(&given)) {
            Need(resolved) = ShapeToC(Box{WorldHalfExtents(*box, placed)});
        } else {
            throw Refusal{FISHMMO_ERROR_BAD_SHAPE};
        }
        resolved->center = ToC(middle);
    });
}

fishmmo_status fishmmo_geometry_create_mesh(const fishmmo_vec3* vertices, size_t vertex_count,
                                            const uint32_t* indices, size_t index_count,
                                            const uint16_t* materials, size_t material_count,
                                            fishmmo_geometry** geometry) {
    return Create(geometry, [&] {
        return NewGeometry(TriangleMesh(ArrayOf<glm::vec3>(vertices, vertex_count),
                                        Array(indices, index_count),
                                        ArrayOf<MaterialId>(materials, material_count)));
    });
}

fishmmo_status fishmmo_geometry_create_convex_hull(const fishmmo_vec3* points, size_t count,
                                                   fishmmo_geometry** geometry) {
    return Create(geometry,
                  [&] { return NewGeometry(ConvexHull(ArrayOf<glm::vec3>(points, count))); });
}

fishmmo_status fishmmo_geometry_create_height_field(const fishmmo_height_samples* samples,
                                                    const fishmmo_vec3* scale, bool flip_diagonals,
                                                    fishmmo_geometry** geometry) {
    return Create(geometry, [&] {
        HeightFieldSettings settings{.scale = FromC(Need(scale)), .flipDiagonals = flip_diagonals};
        ReadSamples(Need(samples), settings);
        return NewGeometry(HeightField(settings));
    });
}

void fishmmo_geometry_destroy(fishmmo_geometry* geometry) { delete geometry; }
