// Faults that other netcode has shipped. Each test gives one instance and then varies it.
#include <cmath>
#include <numeric>
#include <vector>

#include "support/contacts.hpp"
#include "support/random.hpp"
#include "support/world.hpp"

namespace fishmmo::test::rewind_cases {

TEST_CASE("A view is not one tick off", "[cases]") {
    const Rig rig = BallRig(0.08F);
    World world;
    for (Tick tick = 100; tick <= 110; ++tick) {
        world.Record(tick,
                     {{Character(1), &rig, {{0.2F * static_cast<float>(tick - 100), 0, 10}}}});
    }
    const RewoundScene view = world.View(At(104, 0.75));
    CHECK(SoleDistance(Shoot(view, {0.95F, 0, 0})) == Near(9.92));
    for (const float x : {0.75F, 1.05F, 1.15F}) CHECK(Shoot(view, {x, 0, 0}).empty());

    for (Tick eighths = 0; eighths <= 80; ++eighths) {
        const RewoundScene other = world.View(At(100 + eighths / 8, (eighths % 8) / 8.0));
        CHECK(other.Result().outcome == RewindOutcome::Exact);
        CHECK(SoleDistance(Shoot(other, {0.025F * static_cast<float>(eighths), 0, 0})) ==
              Near(9.92));
    }
}

TEST_CASE("A shot at an old life does not hurt the new one", "[cases]") {
    const Rig rig = BallRig(0.5F);
    const float spawn = GENERATE(40.0F, 3.0F, -9000.0F);
    World world;
    for (Tick tick = 195; tick <= 205; ++tick) {
        const bool reborn = tick > 200;
        world.Record(tick, {{Character(1), &rig, {{reborn ? spawn : 0, 0, 10}}, reborn ? 8U : 7U}});
    }
    for (const RewindTarget& before : {At(199), At(200, 0.5), RewindTarget{198, 203, 60000}}) {
        const std::vector<Hit> hits = Shoot(world.View(before), {0, 0, 0});
        REQUIRE(SoleDistance(hits) == Near(9.5));
        CHECK(hits[0].epoch == 7);
        CHECK(Shoot(world.View(before), {spawn / 2, 0, 0}).empty());
        CHECK(Shoot(world.View(before), {spawn, 0, 0}).empty());
    }
    const std::vector<Hit> hits = Shoot(world.View(At(202)), {spawn, 0, 0});
    REQUIRE(SoleDistance(hits) == Near(9.5));
    CHECK(hits[0].epoch == 8);
}

TEST_CASE("Only the epoch tells running from teleporting", "[cases]") {
    const Rig runner = BallRig(0.5F);
    const Rig blinker = BallRig(0.3F);
    const float stride = GENERATE(2.5F, 100.0F, 5000.0F);
    World world({.tickRate = 10, .window = std::chrono::seconds(1)});
    for (Tick tick = 0; tick <= 8; ++tick) {
        const Tick blinks = tick > 4 ? 1 : 0;
        world.Record(tick,
                     {{Character(1), &runner, {{stride * static_cast<float>(tick), 0, 20}}},
                      {Character(2), &blinker, {{static_cast<float>(blinks), 5, 20}}, blinks}});
    }
    CHECK(SoleDistance(Shoot(world.View(At(4, 0.5)), {stride * 4.5F, 0, 0})) == Near(19.5));
    for (int step = 0; step < 64; ++step) {
        CHECK(Shoot(world.View(At(4, step / 64.0)), {0.5F, 5, 0}).empty());
        CHECK(SoleDistance(Shoot(world.View(At(4, step / 64.0)), {0, 5, 0})) == Near(19.7));
    }
}

TEST_CASE("Nothing changes where the tick counter wraps or changes sign", "[cases]") {
    const Rig rig = BallRig(0.25F);
    const Tick first = GENERATE(4294967294U, 2147483646U, 65534U, 16777215U);
    World world;
    for (const Tick step : GENERATE(std::vector<Tick>{0, 1, 2, 3}, std::vector<Tick>{3, 0, 2, 1})) {
        world.Record(first + step, {{Character(1), &rig, {{static_cast<float>(step), 0, 10}}}});
    }
    for (const RewindTarget& target : {At(first + 1, 0.5), RewindTarget{first, first + 3, 32768}}) {
        CHECK(world.View(target).Result().outcome == RewindOutcome::Exact);
        CHECK(SoleDistance(Shoot(world.View(target), {1.5F, 0, 0})) == Near(9.75));
    }
}

TEST_CASE("Bounds cover the turn between two snapshots", "[cases]") {
    const Rig plank({Hitbox{.shape = Box{{2, 1, 0.02F}}}});
    const float degrees = GENERATE(45.0F, 20.0F, 89.0F);
    const Tick gap = GENERATE(1U, 2U, 6U);
    World world;
    // Within a gap the plank keeps its first yaw, so no record holds the pose that the view shows.
    for (Tick tick = 10; tick <= 10 + gap; ++tick) {
        world.Record(tick,
                     {{Mover(1), &plank, {{0, 0, 0}, Yaw(tick < 10 + gap ? -degrees : degrees)}}});
    }
    const RewoundScene view = world.View(RewindTarget{10, 10 + gap, 32768});
    CHECK(SoleDistance(Shoot(view, {1.9F, 0, -5})) == Near(4.98));
    CHECK(SoleDistance(Shoot(view, {-1.999F, 0, -5})) == Near(4.98));
    CHECK(Blast(view, {2.05F, 0, 0}, 0.06F).size() == 1);
}

TEST_CASE("No crowd is too large for a query", "[cases]") {
    const bool recorded = GENERATE(false, true);
    const int order = GENERATE(0, 1, 2);
    std::vector<int> numbers(3000);
    std::iota(numbers.begin(), numbers.end(), 1);
    if (order == 1) std::reverse(numbers.begin(), numbers.end());
    if (order == 2) Random(6).Shuffle(numbers);

    const Rig masked({Hitbox{.shape = Sphere{0.1F}, .layer = 1}});
    const Rig plain = BallRig(0.1F);
    World world;
    std::vector<BodyState> bodies;
    for (const int number : numbers) {
        const Pose pose{{0.01F * static_cast<float>(number), 0, 0}};
        const int layer = number <= 200 ? 1 : 0;
        if (recorded) {
            bodies.push_back({Character(number), layer == 1 ? &masked : &plain, pose});
        } else {
            world.Add({.identity = Character(number),
                       .shape = Sphere{0.1F},
                       .pose = pose,
                       .layer = layer});
        }
    }
    world.Record(1, bodies);
    world.Record(2, bodies);
    const RewoundScene view = world.View(At(1, 0.5));
    for (const int cap : {0, 5, 256, 257, 2799}) {
        std::vector<int> expected(cap == 0 ? 2800U : static_cast<std::size_t>(cap));
        std::iota(expected.begin(), expected.end(), 201);
        const QueryOptions options{.mask = LayerMask::Of(0), .maxHits = cap};
        CHECK(IdsOf(Blast(view, {0, 0, 0}, 40, options)) == expected);
        CHECK(IdsOf(Shoot(view, {0, 0, 0}, {1, 0, 0}, options)) == expected);
    }
}

TEST_CASE("A stance is rewound", "[cases]") {
    const Rig standing({Hitbox{.shape = Capsule{{0, 0.3F, 0}, {0, 1.5F, 0}, 0.3F}}});
    const Rig crouching({Hitbox{.shape = Capsule{{0, 0.3F, 0}, {0, 0.9F, 0}, 0.3F}}});
    World world;
    for (Tick tick = 48; tick <= 56; ++tick) {
        const bool stands = tick <= 50 || tick >= 54;
        world.Record(tick, {{Character(1), stands ? &standing : &crouching, {{0, 0, 10}}}});
    }
    for (const RewindTarget& target : {At(50), At(50, 0.99), At(54)}) {
        CHECK(SoleDistance(Shoot(world.View(target), {0, 1.4F, 0})) == Near(9.7));
    }
    for (const RewindTarget& target : {At(51), At(53, 0.99)}) {
        CHECK(Shoot(world.View(target), {0, 1.4F, 0}).empty());
    }
}

TEST_CASE("An arm does not shield the chest, and never blends into a head", "[cases]") {
    const Hitbox arm{.shape = Sphere{0.1F}, .offset = {{0, 1.3F, -0.5F}}};
    const Hitbox chest{.shape = Sphere{0.25F}, .offset = {{0, 1.3F, 0}}, .priority = 1};
    const Hitbox head{.shape = Sphere{0.1F}, .offset = {{0, 1.9F, 0}}};
    const bool armFirst = GENERATE(true, false);
    const bool animated = GENERATE(false, true);
    const Rig whole(armFirst ? std::vector{arm, chest} : std::vector{chest, arm});
    const Rig lone({head});
    const std::vector<Pose> wholeBones{(armFirst ? arm : chest).offset,
                                       (armFirst ? chest : arm).offset};
    const std::span<const Pose> none;
    World world;
    world.Record(30, {{Character(1), &whole, {{0, 0, 10}}, 0, 0, animated ? wholeBones : none}});
    world.Record(
        31,
        {{Character(1), &lone, {{0, 0, 10}}, 0, 0, animated ? std::span(&head.offset, 1) : none}});

    for (const RewindTarget& target : {At(30), At(30, 0.5)}) {
        const RewoundScene view = world.View(target);
        const std::vector<Hit> nearest = Shoot(view, {0, 1.3F, 0});
        REQUIRE(SoleDistance(nearest) == Near(9.4));
        CHECK(nearest[0].identity.part == (armFirst ? 0U : 1U));
        const std::vector<Hit> best = Shoot(view, {0, 1.3F, 0}, Ahead, {.byPriority = true});
        REQUIRE(SoleDistance(best) == Near(9.75));
        CHECK(best[0].identity.part == (armFirst ? 1U : 0U));
        for (const float y : {1.6F, 1.9F}) CHECK(Shoot(view, {0, y, 0}).empty());
    }
    CHECK(SoleDistance(Shoot(world.View(At(31)), {0, 1.9F, 0})) == Near(9.9));
}

TEST_CASE("A door is where the caster saw it", "[cases]") {
    const Box leaf{{1, 1.5F, 0.05F}};
    const Rig door({Hitbox{.shape = leaf}});
    const Rig victim = BallRig(0.4F);
    World world;
    for (Tick tick = 55; tick <= 66; ++tick) {
        const float open = std::clamp(63 - static_cast<float>(tick), 0.0F, 3.0F) / 3;
        world.Record(tick, {{Mover(1), &door, {{2 * open, 1.5F, 5}}},
                            {Character(2), &victim, {{0, 1.5F, 10}}}});
    }
    const bool alsoInTheEngine = GENERATE(false, true);
    if (alsoInTheEngine) world.Add({.identity = Mover(1), .shape = leaf, .pose = {{0, 1.5F, 5}}});

    const glm::vec3 muzzle{0, 1.5F, 0};
    CHECK(SoleDistance(Shoot(world.View(At(59)), muzzle, Ahead, {.maxHits = 1})) == Near(9.6));
    CHECK(SoleDistance(Shoot(world.Present(), muzzle, Ahead, {.maxHits = 1})) == Near(4.95));
    const QueryOptions bullet{.charactersOnly = true, .blockers = LayerMask::All()};
    CHECK(SoleDistance(Shoot(world.View(At(59)), muzzle, Ahead, bullet)) == Near(9.6));
    CHECK(Shoot(world.Present(), muzzle, Ahead, bullet).empty());
}

TEST_CASE("A muzzle is carried back with its lift", "[cases]") {
    const Rig floor({Hitbox{.shape = Box{{4, 0.1F, 4}, {0, -0.1F, 0}}}});
    const Rig head = BallRig(0.15F);
    const float spin = GENERATE(0.0F, 4.0F);
    const auto liftAt = [&](Tick tick) {
        return Pose{{0, 0.05F * static_cast<float>(tick), 0}, Yaw(spin * static_cast<float>(tick))};
    };
    World world({.window = std::chrono::seconds(1)});
    for (Tick tick = 20; tick <= 40; ++tick) {
        world.Record(tick, {{Mover(1), &floor, liftAt(tick)},
                            {Character(2), &head, {ToWorld(liftAt(tick), {0, 1.6F, 0})}},
                            {Character(3), &head, {ToWorld(liftAt(tick), {0, 1.6F, 3})}}});
    }
    const RewoundScene view = world.View(At(24), NetworkId{2});
    const Pose eye{ToWorld(liftAt(40), {0, 1.6F, 0}), liftAt(40).rotation};
    CHECK(Shoot(view, eye.position, Forward(eye)).empty());
    const Pose carried = view.CarryBack(NetworkId{1}, eye);
    CHECK(eye.position.y - carried.position.y == Near(0.8));
    CHECK(SoleDistance(Shoot(view, carried.position, Forward(carried))) == Near(2.85));
}

TEST_CASE("A projectile meets a target that crosses its path within a tick", "[cases]") {
    const Rig rig = BallRig(0.2F);
    const float speed = GENERATE(1.0F, 10.0F, 300.0F);
    World world;
    world.Record(7, {{Character(1), &rig, {{-speed, 0, 1}}}});
    world.Record(8, {{Character(1), &rig, {{speed, 0, 1}}}});
    const auto fly = [&](Tick tick, const SweepOptions& options) {
        return Sweep(world.View(At(tick)), Sphere{0.1F}, {0, 0, 0}, {0, 0, 2}, options);
    };
    CHECK(fly(7, {}).empty());
    CHECK(fly(8, {}).empty());
    const double expected = speed == 1 ? 0.787868 : 1 - 0.3 / std::hypot(1.0, double{speed});
    CHECK(SoleDistance(fly(8, {.targetsMoveFrom = At(7)})) == Near(expected));
}

}  // namespace fishmmo::test::rewind_cases
