#include <climits>
#include <limits>
#include <numeric>

#include "support/world.hpp"

namespace fishmmo::test::projectile {

using Ids = std::vector<int>;

glm::vec3 Along(float z) { return {0, 0, z}; }

glm::vec3 TwoMetresATick(std::uint32_t step) { return Along(2 * static_cast<float>(step)); }

/// The hits of a flight from the origin to z = 10 in steps of `stride` metres.
Ids Fly(Projectile& projectile, const RewoundScene& view, int stride) {
    Ids ids;
    std::vector<ProjectileHit> hits;
    projectile.Launch(view, Along(0));
    for (int z = stride; z <= 10; z += stride) {
        projectile.Advance(view, Along(static_cast<float>(z)), hits);
        for (const int id : IdsOf(hits)) ids.push_back(id);
    }
    return ids;
}

TEST_CASE("Case 14: a projectile catches up one tick at a time", "[cases][projectile]") {
    World world;
    const Rig rig = BallRig(0.4F);
    const Tick launch = GENERATE(Tick{100}, Tick{UINT32_MAX - 2});
    for (int since = 0; since <= 6; ++since) {
        world.Record(launch + static_cast<Tick>(since),
                     {{Character(2), &rig, {{0.6F * static_cast<float>(since - 4), 0, 8}}}});
    }
    const RewoundScene view = world.View(At(launch));
    Projectile projectile({.shape = Sphere{0.1F}});
    projectile.Launch(view, Along(0));
    std::vector<ProjectileHit> hits;
    REQUIRE(projectile.CatchUp(view, TwoMetresATick, hits) == 1);
    CHECK(hits[0].step == 4);
    CHECK(hits[0].position.z == Near(7.5));
    CHECK(projectile.Position() == hits[0].position);
    CHECK_FALSE(projectile.IsFlying());
}

TEST_CASE("Catching up goes on from where it left off", "[projectile]") {
    World world;
    Projectile projectile;
    std::vector<ProjectileHit> hits;
    const auto reach = [&] {
        projectile.CatchUp(world.Present(), TwoMetresATick, hits);
        return projectile.Position().z;
    };
    projectile.Launch(world.Present(), Along(0));
    CHECK(reach() == 0);

    for (Tick tick = 100; tick <= 106; ++tick) world.Record(tick, {});
    projectile.Launch(world.View(At(100, 0.5)), Along(0));
    CHECK(reach() == 10);
    CHECK(reach() == 10);
    world.Record(109, {});
    CHECK(reach() == 16);

    projectile.Launch(world.View(At(0), {}, {.maxRewindTicks = 4}), Along(0));
    CHECK(reach() == 8);

    REQUIRE_FALSE(world.history.Record(900'000, {}));
    world.Record(900'001, {});
    CHECK(reach() == 8 + 2 * Limits::MaxWindowTicks);
}

TEST_CASE("A projectile hits each body once and spends its pierce in order", "[projectile]") {
    World world;
    const Rig rig({{.shape = Sphere{0.8F}}, {.shape = Sphere{0.3F}, .offset = {Along(3)}}});
    world.Record(1, {{Character(1), &rig},
                     {Character(9), &rig, {Along(2)}},
                     {Character(4), &rig, {Along(6)}, 0, 1}});
    world.Add({.identity = Character(7), .shape = Sphere{0.8F}, .pose = {Along(4)}});
    const RewoundScene view = world.Present(NetworkId{1});
    const int stride = GENERATE(1, 5, 10);

    Projectile projectile({.shape = Sphere{0.1F}, .pierce = INT_MAX});
    CHECK_FALSE(projectile.IsFlying());
    CHECK(Fly(projectile, view, stride) == Ids{9, 7, 4});
    CHECK(projectile.IsFlying());

    projectile.settings.pierce = 1;
    CHECK(Fly(projectile, view, stride) == Ids{9, 7});
    CHECK(projectile.Position().z == Near(3.1));

    projectile.settings.pierce = -3;
    CHECK(Fly(projectile, view, stride) == Ids{9});

    projectile.settings = {.pierce = 1, .caster = CasterRule::Hit, .flags = {.excluded = 1}};
    projectile.settings.filter = [](const Hit& hit) {
        return hit.identity.networkId != NetworkId{9};
    };
    CHECK(Fly(projectile, view, stride) == Ids{1, 7});
    projectile.settings.ignoreRoot = HandleOf(7);
    CHECK(Fly(projectile, view, stride) == Ids{1});
}

TEST_CASE("A wall stops a projectile whatever its filters say", "[projectile]") {
    World world;
    world.Add({.identity = Character(2), .shape = Sphere{0.5F}, .pose = {Along(2)}, .flags = 1});
    world.Add({.identity = Mover(8), .shape = Box{{2, 2, 0.5F}}, .pose = {Along(5)}, .layer = 3});
    world.Add({.identity = Character(3), .shape = Sphere{0.5F}, .pose = {Along(5.2F)}, .flags = 1});
    const RewoundScene view = world.Present();

    Projectile projectile({.pierce = 9, .flags = {.required = 1}});
    CHECK(Fly(projectile, view, GENERATE(1, 10)) == Ids{2, 8});
    CHECK(projectile.Position().z == Near(4.5));
    CHECK_FALSE(projectile.IsFlying());

    std::vector<ProjectileHit> hits;
    projectile.Launch(view, Along(5));
    projectile.Advance(view, Along(6), hits);
    CHECK(IdsOf(hits) == Ids{8});

    projectile.settings = {.pierce = 9, .mask = ~LayerMask::Of(3)};
    CHECK(Fly(projectile, view, 1) == Ids{2, 3});
    projectile.settings = {.pierce = 9, .stopsAtWalls = false};
    CHECK(Fly(projectile, view, 1) == Ids{2, 8, 3});
}

TEST_CASE("A pierced body that becomes a wall stops a projectile and is not hit again",
          "[projectile]") {
    const bool bySettings = GENERATE(false, true);
    World world;
    const Rig rig({{.shape = Sphere{0.5F}}, {.shape = Sphere{0.5F}, .offset = {Along(4)}}});
    world.Record(1, {{bySettings ? Mover(1) : Character(1), &rig, {Along(2)}}});
    world.Record(2, {{Mover(1), &rig, {Along(2)}}});
    Projectile projectile({.pierce = 5, .stopsAtWalls = !bySettings});
    std::vector<ProjectileHit> hits;
    projectile.Launch(world.View(At(1)), Along(0));
    REQUIRE(projectile.Advance(world.View(At(1)), Along(4), hits) == 1);
    projectile.settings.stopsAtWalls = true;
    CHECK(projectile.Advance(world.View(At(2)), Along(8), hits) == 0);
    CHECK_FALSE(projectile.IsFlying());
    CHECK(projectile.Position().z == Near(5.5));
}

TEST_CASE("A projectile knows bodies by id and epoch, not by handle", "[projectile]") {
    World world;
    const Rig rig = BallRig(20);
    Identity heir = Character(2);
    heir.networkId = NetworkId{3};
    world.Record(0, {});
    world.Record(1, {{Character(2), &rig}});
    world.Record(2, {{Character(2), &rig}});
    world.Record(3, {{Character(2), &rig, {}, 1}});
    world.Record(4, {{heir, &rig, {}, 1}});
    Projectile projectile({.pierce = 9});
    projectile.Launch(world.View(At(0)), Along(0));
    std::vector<ProjectileHit> hits;
    projectile.CatchUp(world.Present(), TwoMetresATick, hits);
    REQUIRE(IdsOf(hits) == Ids{2, 2, 3});
    CHECK(hits[1].step == 3);
}

TEST_CASE("A projectile tells live bodies apart when a handle is recycled", "[projectile]") {
    ReferenceScene level;
    const AddedCollider first =
        level.Add({.identity = Character(1), .shape = Sphere{0.5F}, .pose = {Along(2)}});
    const RewoundScene view(level);
    Projectile projectile({.pierce = 5});
    std::vector<ProjectileHit> hits;
    projectile.Launch(view, Along(0));
    REQUIRE(projectile.Advance(view, Along(4), hits) == 1);
    REQUIRE(level.Remove(first.id));
    Identity heir = Character(1);
    heir.networkId = NetworkId{11};
    REQUIRE(level.Add({.identity = heir, .shape = Sphere{0.5F}, .pose = {Along(6)}}));
    projectile.Advance(view, Along(6), hits);
    CHECK(IdsOf(hits) == Ids{11});
    CHECK(projectile.Advance(view, Along(8), hits) == 0);
}

TEST_CASE("A projectile does not hit a body again as it joins or leaves the history",
          "[projectile]") {
    const bool joins = GENERATE(false, true);
    World world;
    world.Add({.identity = Character(1), .shape = Sphere{0.5F}, .pose = {Along(2)}});
    const Rig rig = BallRig(0.5F);
    const std::vector<BodyState> present{{Character(1), &rig, {Along(2)}, 3}};
    const std::vector<BodyState> absent;
    world.Record(1, joins ? absent : present);
    Projectile projectile({.pierce = 5});
    std::vector<ProjectileHit> hits;
    projectile.Launch(world.Present(), Along(0));
    REQUIRE(projectile.Advance(world.Present(), Along(2), hits) == 1);
    world.Record(2, joins ? present : absent);
    CHECK(projectile.Advance(world.Present(), Along(4), hits) == 0);
}

TEST_CASE("A projectile can meet a target that crosses its path within a step", "[projectile]") {
    World world;
    const Rig rig = BallRig(0.2F);
    world.Record(0, {{Character(2), &rig, {{-3, 0, 3}}}});
    world.Record(1, {{Character(2), &rig, {{-1, 0, 3}}}});
    world.Record(2, {{Character(2), &rig, {{1, 0, 3}}}});
    Projectile projectile({.shape = Sphere{0.1F}});
    std::vector<ProjectileHit> hits;
    projectile.Launch(world.View(At(0)), Along(0));
    CHECK(projectile.CatchUp(world.Present(), TwoMetresATick, hits) == 0);

    projectile.settings.targetsMove = true;
    projectile.Launch(world.View(At(0)), Along(0));
    REQUIRE(projectile.CatchUp(world.Present(), TwoMetresATick, hits) == 1);
    CHECK(hits[0].position.z == Near(2.787868));
}

TEST_CASE("A projectile remembers a whole crowd", "[projectile]") {
    World world;
    const Rig rig = BallRig(20);
    Ids ids(3000);
    std::iota(ids.begin(), ids.end(), 0);
    std::vector<BodyState> bodies;
    for (const int id : ids) bodies.push_back({Character(id), &rig});
    world.Record(1, bodies);
    Projectile projectile({.pierce = INT_MAX});
    CHECK(Fly(projectile, world.Present(), 5) == ids);
    CHECK(Fly(projectile, world.Present(), 5) == ids);
}

TEST_CASE("A broken position ends a flight", "[projectile]") {
    World world;
    world.Add({.identity = Character(2), .shape = Sphere{5}});
    const glm::vec3 broken = Along(GENERATE(std::numeric_limits<float>::quiet_NaN(), 2.0e6F));
    Projectile projectile;
    std::vector<ProjectileHit> hits;
    projectile.Launch(world.Present(), broken);
    CHECK(projectile.Advance(world.Present(), Along(1), hits) == 0);

    projectile.Launch(world.Present(), Along(1));
    CHECK(projectile.Advance(world.Present(), broken, hits) == 0);
    CHECK((!projectile.IsFlying() && projectile.Position() == Along(1)));
}

TEST_CASE("A projectile flies on when the tick counter restarts", "[projectile]") {
    World world;
    world.Record(5000, {});
    Projectile projectile;
    std::vector<ProjectileHit> hits;
    projectile.Launch(world.Present(), Along(0));
    world.history.Clear();
    for (Tick tick = 0; tick < 4; ++tick) {
        world.Record(tick, {});
        projectile.CatchUp(world.Present(), TwoMetresATick, hits);
    }
    CHECK(projectile.Position() == Along(6));
}

}  // namespace fishmmo::test::projectile
