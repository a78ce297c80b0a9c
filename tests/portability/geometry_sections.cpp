#include <array>
#include <bit>
#include <string>

#include "section.hpp"

namespace fishmmo::portability {
namespace {

// Any sign and mantissa, with one of the lowest `exponents` exponents. 1 gives only denormals,
// and 256 every float, NaN included.
float AnyFloat(Section& section, std::uint32_t exponents) {
    const std::uint32_t exponent = section.Below(exponents);
    return std::bit_cast<float>((section.Word() & 0x807F'FFFFU) | exponent << 23U);
}

glm::vec3 AnyVector(Section& section, std::uint32_t exponents) {
    return {AnyFloat(section, exponents), AnyFloat(section, exponents),
            AnyFloat(section, exponents)};
}

float Whole(std::uint32_t number, int less) {
    return static_cast<float>(static_cast<int>(number) - less);
}

glm::vec3 GridPoint(Section& section) {
    return {Whole(section.Below(7), 3), Whole(section.Below(7), 3), Whole(section.Below(7), 3)};
}

TriangleMesh Terrain(Section& section) {
    constexpr std::uint32_t Side = 13;
    std::vector<glm::vec3> vertices;
    std::vector<std::uint32_t> indices;
    for (std::uint32_t at = 0; at < Side * Side; ++at) {
        vertices.emplace_back(Whole(at % Side, 6), section.Between(-1, 1), Whole(at / Side, 6));
        if (at % Side == 0 || at < Side) continue;
        indices.insert(indices.end(), {at, at - 1, at - Side, at - 1, at - Side - 1, at - Side});
    }
    return {vertices, indices};
}

}  // namespace

void Aims(Section& section) {
    using namespace AimDirectionCompression;
    for (int round = 0; round < 4000; ++round) {
        const glm::vec3 direction = round % 4 == 0 ? AnyVector(section, 256) : section.Point(2);
        const glm::vec3 decoded = Decode(section.Word());
        section.Note(Encode(direction), ToRotation(direction), decoded, Encode(decoded));
    }
    section.Note(Quantize(FallbackDirection), QuantizedFallbackDirection);
}

void Keys(Section& section) {
    std::string name;
    for (int round = 0; round < 2000; ++round) {
        // Whether char is signed differs between platforms.
        name.resize(section.Below(6));
        for (char& byte : name) byte = static_cast<char>(section.Word());
        const glm::vec3 position = round % 4 == 0 ? AnyVector(section, 256) : section.Point(100);
        section.Note(TargetOrdering::StableNameKey(name),
                     TargetOrdering::StablePositionKey(position));
    }
}

void Cones(Section& section) {
    for (int round = 0; round < 4000; ++round) {
        // On the grid, many targets lie exactly on the edge.
        const bool onGrid = round % 2 == 0;
        std::array<glm::vec3, 3> points{};
        for (glm::vec3& point : points) point = onGrid ? GridPoint(section) : section.Point(4);
        const std::uint32_t degrees = onGrid ? 30 * section.Below(13) : section.Below(400);
        section.Note(
            TargetOrdering::IsWithinCone(points[0], points[1], points[2], Whole(degrees, 0)));
    }
}

void Poses(Section& section) {
    using namespace AbilityObjectSweep;
    for (std::uint32_t round = 0; round < 1000; ++round) {
        const Pose from = section.AnyPose(100);
        const Pose to = section.AnyPose(100);
        section.Note(Blend(from, to, section.Fraction()), ToWorld(from, to.position),
                     ToLocal(from, to.position), Forward(from),
                     Distance(from.position, to.position));

        const ShapeTransform transform{to.rotation, section.Point(3)};
        const Capsule capsule =
            ResolveCapsule(std::get<AxisCapsule>(section.Swept(4)), transform, to.position);
        section.Note(CenterOffset(section.Swept(round), transform), capsule.point0, capsule.point1,
                     capsule.radius, WorldRadius({capsule.radius}, transform),
                     WorldHalfExtents({{1.1F, 2.2F, 3.3F}}, transform));
    }
}

void ShapePairs(Section& section) {
    for (std::uint32_t round = 0; round < 900; ++round) {
        ReferenceScene scene;
        section.NoteStatus(scene.Add({.identity = Prop(0),
                                      .shape = section.Solid(round),
                                      .pose = section.AnyPose(0.5F),
                                      .offset = section.AnyPose(0.25F)}));
        section.AskEverything(RewoundScene(scene), {0, 0, 0}, 2);
    }
}

void Meshes(Section& section) {
    const TriangleMesh terrain = Terrain(section);
    ReferenceScene scene;
    section.NoteStatus(scene.Add({.identity = Prop(0), .mesh = &terrain}));
    section.NoteStatus(
        scene.Add({.identity = Prop(1), .mesh = &terrain, .pose = section.AnyPose(2)}));
    const RewoundScene view(scene);
    for (std::uint32_t round = 0; round < 300; ++round) {
        section.AskEverything(view, {0, 0, 0}, 4);
        // Straight down onto a vertex, which six triangles share.
        const float x = Whole(round % 13, 6);
        const float z = Whole(round / 13 % 13, 6);
        section.Ray(view, {x, 5, z}, {0, -1, 0});
        section.Sweep(view, section.Swept(round), {}, {x, 5, z}, {x, -5, z});
    }
}

// Equal shapes square on a grid, several to a point: equal distances, parallel edges, flush faces.
void Ties(Section& section) {
    const std::array<Shape, 3> shapes{Sphere{0.5F}, Capsule{{0, -0.5F, 0}, {0, 0.5F, 0}, 0.5F},
                                      Box{{0.5F, 0.5F, 0.5F}}};
    const std::array<SweepShape, 3> swept{Sphere{0.5F}, AxisCapsule{0.5F, 2},
                                          Box{{0.5F, 0.5F, 0.5F}}};
    const Rig rig({{shapes[0]}, {shapes[0]}, {shapes[2]}});
    ReferenceScene scene;
    std::vector<BodyState> bodies;
    for (std::uint32_t number = 0; number < 90; ++number) {
        const Identity identity{.object = Entity{1000 + number}, .nameKey = number < 45 ? -1 : 1};
        const Pose pose{GridPoint(section)};
        section.NoteStatus(scene.Add({identity, shapes[number % 3], nullptr, pose}));
        bodies.push_back({Character(number), &rig, {GridPoint(section)}});
    }
    HitboxHistory history;
    section.NoteStatus(history.Record(0, bodies));
    section.NoteStatus(history.Record(1, bodies));

    const RewoundScene view(scene, history, RewindTarget{0, 1, 32768});
    for (std::uint32_t round = 0; round < 300; ++round) {
        const QueryOptions options{.maxHits = static_cast<int>(section.Below(4))};
        const glm::vec3 from = GridPoint(section);
        glm::vec3 to = from;
        to[static_cast<int>(section.Below(3))] = 4;
        section.Ray(view, from, GridPoint(section), options);
        section.Blast(view, from, 1.5F, options);
        section.Sweep(view, swept[round % 3], {}, from, to);
    }
}

// Numbers that are denormal, or whose products are, in every place that takes one.
void Denormals(Section& section) {
    for (std::uint32_t round = 0; round < 600; ++round) {
        const std::uint32_t exponents = round % 2 == 0 ? 1 : 80;
        const auto tiny = [&] { return AnyVector(section, exponents); };
        const auto size = [&] {
            return std::bit_cast<float>(detail::BitsOf(tiny().x) & ~detail::SignBit);
        };
        const auto pose = [&] { return Pose{tiny(), {round % 7 == 0 ? size() : 1.0F, tiny()}}; };
        const std::array<Shape, 4> shapes{Sphere{size(), tiny()}, Capsule{tiny(), tiny(), 1},
                                          Box{{1, size(), 1}, tiny()}, Sphere{1, tiny()}};
        const Rig rig({{shapes[round / 2 % 4], pose()}});
        const std::array<glm::vec3, 4> vertices{tiny(), {1, size(), 0}, {0, size(), 1}, tiny()};
        const std::array<std::uint32_t, 6> indices{0, 1, 2, 0, 3, 1};
        const TriangleMesh mesh(vertices, indices);

        ReferenceScene scene;
        section.NoteStatus(scene.Add({Prop(0), shapes[round / 8 % 4], nullptr, pose(), pose()}));
        section.NoteStatus(scene.Add({Prop(1), {}, &mesh, pose()}));
        HitboxHistory history;
        for (Tick tick = 0; tick < 2; ++tick) {
            const std::array<BodyState, 2> bodies{
                {{Character(1), &rig, pose()}, {Character(2), &rig, pose()}}};
            section.NoteStatus(history.Record(tick, bodies));
        }

        const RewoundScene view(scene, history, RewindTarget{0, 1, section.Fraction()});
        const Pose first = pose();
        const Pose second = pose();
        const glm::vec3 above{size(), 2, size()};
        section.Ray(view, above, {size(), -1, first.position.z});
        section.Ray(view, first.position, second.position);
        section.Blast(view, first.position, size());
        section.Sweep(view, section.Swept(round), {second.rotation}, above, first.position);
        section.Sweep(view, Box{{size(), 1, size()}}, {second.rotation, second.position}, above,
                      first.position);
        section.Sweep(view, Sphere{size()}, {}, first.position, second.position);
        LagCompensatedQuery::RaycastNearest(view, first.position, above, size(), {}, section.hits);
        section.NoteList(section.hits);
        section.Note(Blend(first, second, section.Fraction()), ToWorld(first, second.position),
                     ToLocal(first, second.position), Distance(first.position, second.position),
                     AimDirectionCompression::Encode({first.position.x, 1, first.position.z}),
                     AimDirectionCompression::ToRotation(above),
                     TargetOrdering::StablePositionKey(first.position),
                     TargetOrdering::IsWithinCone(first.position, above, above, first.position.y));
    }
}

}  // namespace fishmmo::portability
