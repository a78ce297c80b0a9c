#include <algorithm>
#include <limits>

#include "support/random.hpp"
#include "support/world.hpp"

namespace fishmmo::test::draw {

struct Canvas {
    std::vector<DebugLine> lines;
    LineCallback pen = [this](const DebugLine& line) { lines.push_back(line); };

    /// The lowest and highest coordinate along `axis` of the lines of one kind.
    [[nodiscard]] std::pair<float, float> Span(LineKind kind, int axis) const {
        std::pair span(1.0e9F, -1.0e9F);
        for (const DebugLine& line : lines) {
            if (line.kind != kind) continue;
            span.first = std::min({span.first, line.from[axis], line.to[axis]});
            span.second = std::max({span.second, line.from[axis], line.to[axis]});
        }
        return span;
    }
};

TEST_CASE("A drawn collider lies on the surface that queries meet", "[debug]") {
    Random random(3);
    for (int round = 0; round < 20; ++round) {
        const Collider collider{.identity = Prop(2),
                                .shape = random.AnyShape(2),
                                .pose = {random.Point(5), random.Rotation()},
                                .offset = {random.Point(1), random.Rotation()}};
        World world;
        world.Add(collider);
        Canvas canvas;
        DrawCollider(collider, canvas.pen);
        REQUIRE(canvas.lines.size() >= 12);
        glm::vec3 middle(0);
        for (const DebugLine& line : canvas.lines) middle += line.from + line.to;
        middle /= static_cast<float>(2 * canvas.lines.size());
        const auto onSurface = [&](const DebugLine& line) {
            return line.kind == LineKind::Scenery && line.identity == Prop(2) &&
                   Blast(world.Present(), line.to, 1.0e-4F).size() == 1 &&
                   Blast(world.Present(), line.to + (line.to - middle) * 0.01F, 0).empty();
        };
        CHECK(std::all_of(canvas.lines.begin(), canvas.lines.end(), onSurface));
    }
}

TEST_CASE("A mesh is drawn by its edges", "[debug]") {
    const std::vector<glm::vec3> corners{{0, 0, 0}, {3, 0, 0}, {0, 4, 0}};
    const TriangleMesh mesh(corners, std::vector<std::uint32_t>{0, 1, 2});
    const TriangleMesh invalid(corners, std::vector<std::uint32_t>{0, 1, 3});
    Canvas canvas;
    DrawCollider({.mesh = &mesh, .pose = {{10, 0, 0}}}, canvas.pen);
    DrawCollider({.mesh = &invalid}, canvas.pen);
    float perimeter = 0;
    for (const DebugLine& line : canvas.lines) perimeter += Distance(line.from, line.to);
    CHECK(perimeter == Near(12));
    CHECK(canvas.Span(LineKind::Scenery, 0).second == Near(13));
}

TEST_CASE("A view is drawn at its own moment", "[debug]") {
    World world;
    const Rig rig({{.shape = Sphere{0.5F}}, {.shape = Box{{2, 2, 2}}, .isTrigger = true}});
    world.Record(1, {{Character(7), &rig, {{0, 0, 0}}}});
    world.Record(2, {{Character(7), &rig, {{4, 0, 0}}}});
    Canvas canvas;
    DrawView(world.View(At(1, 0.25)), canvas.pen);
    CHECK(canvas.Span(LineKind::Character, 0).first == Near(0.5));
    CHECK(canvas.Span(LineKind::Character, 0).second == Near(1.5));
    CHECK(canvas.Span(LineKind::Trigger, 0).second == Near(3));
    CHECK(canvas.lines.back().identity.networkId == NetworkId{7});
    CHECK(canvas.lines.back().identity.part == 1);
}

TEST_CASE("A cast is drawn over the space that it covers", "[debug]") {
    Canvas canvas;
    SECTION("a ray is one line") {
        DrawCast(HitscanCast{{1, 0, 0}, {0, 0, 5}, 8}, {}, canvas.pen);
        REQUIRE(canvas.lines.size() == 1);
        CHECK(canvas.lines[0].from == glm::vec3(1, 0, 0));
        CHECK(canvas.lines[0].to == glm::vec3(1, 0, 8));
    }
    SECTION("a blast and its hit") {
        Hit hit;
        hit.identity = Character(3);
        hit.point = {0, 1, 0};
        DrawCast(BlastCast{{0, 0, 4}, 2}, {&hit, 1}, canvas.pen);
        CHECK(canvas.Span(LineKind::Shot, 2).first == Near(2));
        CHECK(canvas.Span(LineKind::Shot, 2).second == Near(6));
        CHECK(canvas.Span(LineKind::Hit, 1).first == Near(0.95));
        CHECK(canvas.Span(LineKind::Hit, 1).second == Near(1.25));
        CHECK(canvas.lines.back().identity == Character(3));
    }
    SECTION("a scaled shape at both ends") {
        const SweepShape shape =
            GENERATE(SweepShape(Sphere{0.5F}), Box{{0.5F, 1, 0.5F}}, AxisCapsule{0.5F, 3});
        DrawCast(SweepCast{shape, {.scale = {2, 2, 2}}, {0, 0, 0}, {0, 0, 5}}, {}, canvas.pen);
        CHECK(canvas.Span(LineKind::Shot, 0).second == Near(1));
        CHECK(canvas.Span(LineKind::Shot, 2).first == Near(-1));
        CHECK(canvas.Span(LineKind::Shot, 2).second == Near(6));
    }
}

TEST_CASE("What is invalid draws nothing", "[debug]") {
    const float notANumber = std::numeric_limits<float>::quiet_NaN();
    Canvas canvas;
    Hit hit;
    hit.point.x = notANumber;
    DrawCollider({.shape = Sphere{-1}}, canvas.pen);
    DrawCollider({.shape = Sphere{1}, .offset = {{notANumber, 0, 0}}}, canvas.pen);
    DrawCast(BlastCast{.radius = notANumber}, {&hit, 1}, canvas.pen);
    DrawCast(HitscanCast{}, {}, canvas.pen);
    DrawCast(BlastCast{.radius = 1}, {}, nullptr);
    CHECK(canvas.lines.empty());
}

}  // namespace fishmmo::test::draw
