#include <chrono>
#include <climits>
#include <deque>
#include <vector>

#include "support/contacts.hpp"
#include "support/world.hpp"

namespace fishmmo::test::lag_compensated_query {
namespace {

using Ids = std::vector<int>;
constexpr int Scenery = TargetOrdering::UnnetworkedObjectId;
constexpr int WallLayer = 4;
const glm::vec3 Muzzle{0, 0, 0};

// Characters that are either recorded or only in the level, since each rule holds for both.
struct Crowd : World {
    bool recorded = GENERATE(false, true);
    std::vector<BodyState> bodies;
    std::deque<Rig> rigs;

    void Spawn(int id, glm::vec3 position, const std::vector<Hitbox>& hitboxes = {{Sphere{0.5F}}},
               std::uint32_t flags = 0) {
        if (recorded) {
            bodies.push_back({Character(id), &rigs.emplace_back(hitboxes), {position}, 0, flags});
            history.Clear();
            Record(1, bodies);
            return;
        }
        Identity identity = Character(id);
        for (const Hitbox& hitbox : hitboxes) {
            Add({identity,
                 hitbox.shape,
                 nullptr,
                 {position},
                 hitbox.offset,
                 hitbox.layer,
                 hitbox.isTrigger,
                 hitbox.priority,
                 flags});
            ++identity.part;
        }
    }
    void BuildWall(float z, bool isTrigger = false) {
        Add({.identity = Prop(++walls_),
             .shape = Box{{5, 5, 0.05F}},
             .pose = {{0, 0, z}},
             .layer = WallLayer,
             .isTrigger = isTrigger});
    }
    [[nodiscard]] Ids Shot(const QueryOptions& options, const LiveBody& caster = {}) const {
        return IdsOf(Shoot(View(At(1), caster), Muzzle, Ahead, options));
    }
    [[nodiscard]] Ids Blasted(const QueryOptions& options, const LiveBody& caster = {}) const {
        return IdsOf(Blast(View(At(1), caster), Muzzle, 50, options));
    }
    [[nodiscard]] bool BothFind(const QueryOptions& options, const Ids& ids) const {
        return Shot(options) == ids && Blasted(options) == ids;
    }

private:
    std::uint32_t walls_ = 0;
};

Hitbox BallAt(float z, std::int32_t priority = 0) {
    return {.shape = Sphere{0.25F}, .offset = {{0, 0, z}}, .priority = priority};
}

}  // namespace

TEST_CASE("Hits come nearest first, and identity only breaks ties", "[query]") {
    Crowd crowd;
    for (const int id : {9, 3, -2, 5}) crowd.Spawn(id, {0, 0, 8});
    crowd.Spawn(1, {0, 0, 12});
    crowd.Spawn(20, {0, 0, 4});
    for (const int cap : {0, -1, INT_MIN, 6, INT_MAX})
        CHECK(crowd.BothFind({.maxHits = cap}, {20, -2, 3, 5, 9, 1}));
    CHECK(crowd.BothFind({.maxHits = 3}, {20, -2, 3}));
}

TEST_CASE("A cap counts characters, and keeps the nearest hitbox of each", "[query]") {
    Crowd crowd;
    crowd.Spawn(1, {0, 0, 5}, {BallAt(1), BallAt(-1), BallAt(0)});
    crowd.Spawn(2, {0, 0, 9});
    crowd.Spawn(3, {0, 0, 12});
    CHECK(crowd.BothFind({.maxHits = 2}, {1, 2}));
    CHECK(Shoot(crowd.Present(), Muzzle).at(0).distance == Near(3.75));
    CHECK(Blast(crowd.Present(), Muzzle, 50).at(0).identity.part == 1);
}

TEST_CASE("Scenery counts by rigid body, or else by collider", "[query]") {
    World world;
    for (std::uint32_t number = 0; number < 6; ++number) {
        Identity identity = number < 4 ? Prop(number) : Identity{};
        if (number < 2) identity.rigidBody = Entity{1};
        world.Add({.identity = identity, .shape = Sphere{0.25F}, .pose = {{0, 0, 1 + number}}});
    }
    CHECK(Shoot(world.Present(), Muzzle).size() == 5);
    CHECK(Blast(world.Present(), Muzzle, 50).size() == 5);
}

TEST_CASE("An overlap admits by touch and ranks by origin, in the view", "[query]") {
    const Rig giant = BallRig(9);
    const Rig small = BallRig(0.5F);
    World world;
    world.Record(1, {{Character(1), &giant, {{10, 0, 0}}},
                     {Character(2), &small, {{0, 0, 3}, Yaw(90)}},
                     {Character(3), &small, {{0, 3.6F, 0}}}});
    world.Record(2, {{Character(1), &giant}, {Character(2), &small, {{0, 0, 30}}}});
    const std::vector<Hit> hits = Blast(world.View(At(1)), Muzzle, 3);
    REQUIRE(IdsOf(hits) == Ids{2, 1});
    CHECK(hits[1].distance == Near(10));
    CHECK(IsNear(hits[0].point, {0, 0, 2.5F}));
    CHECK(IsNear(hits[0].normal, Ahead));
    CHECK(IsNear(hits[0].localPoint, {0.5F, 0, 0}));
    CHECK(hits[0].identity.character == HandleOf(2));
}

TEST_CASE("An overlap centred inside a collider points up", "[query]") {
    Crowd crowd;
    crowd.Spawn(1, {0.2F, 0, 0});
    const std::vector<Hit> hits = Blast(crowd.Present(), Muzzle, GENERATE(0.0F, 1.0F));
    REQUIRE(SoleDistance(hits) == Near(0.2));
    CHECK(IsNear(hits[0].point, Muzzle));
    CHECK(hits[0].normal == glm::vec3(0, 1, 0));
}

TEST_CASE("A capped overlap finds a near origin whose shape lies far off", "[query]") {
    Crowd crowd;
    for (int id = 1; id <= 40; ++id) crowd.Spawn(id, {0, 0, 2 + id % 3});
    crowd.Spawn(99, {0, 0, 1}, {{Sphere{0.5F, {30, 0, 0}}}});
    CHECK(crowd.Blasted({.maxHits = 1}) == Ids{99});
}

TEST_CASE("A ray normalises its direction, and a degenerate one clears the results", "[query]") {
    Crowd crowd;
    crowd.Spawn(1, {0, 0, 10});
    std::vector<Hit> hits;
    const auto cast = [&](glm::vec3 origin, float speed, float length) {
        hits.resize(3);
        const std::size_t count = LagCompensatedQuery::RaycastNearest(
            crowd.Present(), origin, Ahead * speed, length, {}, hits);
        CHECK(count == hits.size());
        return SoleDistance(hits);
    };
    for (const float speed : {2.0e-4F, 7.0F, 3.0e38F})
        CHECK(cast(Muzzle, speed, 9.6F) == Near(9.5));
    CHECK(IsNear(hits.at(0).localPoint, {0, 0, -0.5F}));
    CHECK(cast(Muzzle, 7, 9.4F) == -1);
    const glm::vec3 inside{0, 0, 10};
    CHECK(cast(inside, 1, 1) == 0);
    for (const float length : {0.0F, -1.0F}) CHECK(cast(inside, 1, length) == -1);
    for (const float speed : {0.0F, 9.0e-5F}) CHECK(cast(inside, speed, 1) == -1);
}

TEST_CASE("Rays skip the caster and overlaps include it, unless asked otherwise", "[query]") {
    Crowd crowd;
    crowd.Spawn(1, Muzzle);
    crowd.Spawn(2, {0, 0, 5});
    const NetworkId caster{1};
    CHECK(crowd.Shot({.maxHits = 1}, caster) == Ids{2});
    CHECK(crowd.Shot({.caster = CasterRule::Hit}, caster) == Ids{1, 2});
    CHECK(crowd.Blasted({}, caster) == Ids{1, 2});
    CHECK(crowd.Blasted({.maxHits = 1, .caster = CasterRule::Skip}, caster) == Ids{2});
}

TEST_CASE("Every filter runs before the dedupe and the cap", "[query]") {
    Crowd crowd;
    crowd.Spawn(1, {0, 0, 2}, {{.shape = Sphere{0.5F}, .layer = 3, .isTrigger = true}}, 0b01);
    crowd.Spawn(2, {0, 0, 6}, {BallAt(0), BallAt(1)}, 0b11);
    CHECK(crowd.BothFind({.maxHits = 1}, {1}));
    CHECK(crowd.BothFind({.mask = {}}, {}));
    CHECK(crowd.BothFind({.mask = ~LayerMask::Of(3), .maxHits = 1}, {2}));
    CHECK(crowd.BothFind({.maxHits = 1, .triggers = Triggers::Skip}, {2}));
    CHECK(crowd.BothFind({.maxHits = 1, .ignoreRoot = HandleOf(1)}, {2}));
    CHECK(crowd.BothFind({.maxHits = 1, .flags = {.required = 0b11}}, {2}));
    CHECK(crowd.BothFind({.flags = {.excluded = 0b10}}, {1}));
    CHECK(crowd.BothFind(
        {.maxHits = 1, .filter = [](const Hit& hit) { return hit.identity.part == 1; }}, {2}));
    crowd.BuildWall(1);
    CHECK(crowd.BothFind({.maxHits = 1}, {Scenery}));
    CHECK(crowd.BothFind({.maxHits = 1, .charactersOnly = true}, {1}));
}

TEST_CASE("Flags filter as they stood in the view", "[query]") {
    constexpr std::uint32_t Invulnerable = 4;
    const Rig rig = BallRig(0.5F);
    World world;
    world.Record(1, {{Character(1), &rig, {{0, 0, 5}}}});
    world.Record(2, {{Character(1), &rig, {{0, 0, 5}}, 0, Invulnerable}});
    const QueryOptions options{.flags = {.excluded = Invulnerable}};
    CHECK(Shoot(world.View(At(1, 0.9)), Muzzle, Ahead, options).size() == 1);
    CHECK(Shoot(world.View(At(2)), Muzzle, Ahead, options).empty());
}

TEST_CASE("A caller's filter may run queries of its own", "[query]") {
    Crowd crowd;
    for (const int id : {2, 10, 11}) crowd.Spawn(id, {0, 0, id});
    const auto hasCompany = [&](const Hit& hit) {
        return Blast(crowd.Present(), hit.origin, 1).size() > 1;
    };
    CHECK(crowd.BothFind({.maxHits = 1, .filter = hasCompany}, {10}));
}

TEST_CASE("With a directory, ignoreRoot skips a whole subtree", "[query]") {
    ObjectDirectory directory;
    World world;
    for (std::uint64_t number = 0; number < 3; ++number) {
        REQUIRE(
            directory.Set(Entity{number}, {.parent = number == 0 ? Entity{} : Entity{number - 1}}));
        world.Add(
            {.identity = {Entity{number}}, .shape = Sphere{0.25F}, .pose = {{0, 0, 9 - number}}});
    }
    const RewoundScene view = world.View(std::nullopt, {}, {.directory = &directory});
    CHECK(SoleDistance(Shoot(view, Muzzle, Ahead, {.maxHits = 1, .ignoreRoot = Entity{1}})) ==
          Near(8.75));
    CHECK(SoleDistance(Blast(view, Muzzle, 50, {.ignoreRoot = Entity{1}})) == Near(9));
    CHECK(Sweep(view, {}, Muzzle, {0, 0, 20}, {.ignoreRoot = Entity{0}}).empty());
}

TEST_CASE("Blockers stop a ray and hide from a blast, while taking no slot", "[query]") {
    Crowd crowd;
    crowd.BuildWall(1, true);
    crowd.Spawn(1, {0, 0, 3});
    crowd.Spawn(2, {0, 0, 5});
    crowd.BuildWall(7);
    crowd.Spawn(3, {0, 0, 9});
    crowd.BuildWall(11);
    const LayerMask walls = LayerMask::Of(WallLayer);
    CHECK(crowd.BothFind({.charactersOnly = true}, {1, 2, 3}));
    CHECK(crowd.BothFind({.charactersOnly = true, .blockers = LayerMask::All()}, {1, 2}));
    CHECK(crowd.BothFind({.mask = ~walls, .blockers = walls}, {1, 2}));
    CHECK(crowd.BothFind({.blockers = walls, .triggers = Triggers::Skip}, {1, 2, Scenery}));
    CHECK(crowd.BothFind({.charactersOnly = true, .blockers = walls, .ignoreRoot = Prop(2).object},
                         {1, 2, 3}));
    crowd.Spawn(4, {0, 0, -20});
    CHECK(crowd.Blasted({.maxHits = 3, .charactersOnly = true, .blockers = walls}) == Ids{1, 2, 4});
}

TEST_CASE("A muzzle inside both a wall and a body hits the wall, under any cap", "[query]") {
    Crowd crowd;
    crowd.Spawn(1, Muzzle);
    crowd.BuildWall(0);
    for (const int cap : {0, 1, 2})
        CHECK(crowd.Shot({.maxHits = cap, .blockers = LayerMask::All()}) == Ids{Scenery});
}

TEST_CASE("A body ranks by its nearest hitbox and reports its best before a wall", "[query]") {
    Crowd crowd;
    crowd.Spawn(1, {0, 0, 5}, {BallAt(-2, 0), BallAt(0, 1), BallAt(1, 1), BallAt(3, 2)});
    crowd.Spawn(2, {0, 0, 4}, {BallAt(0)});
    const auto reported = [&](QueryOptions options) {
        options.byPriority = true;
        options.maxHits = 1;
        return SoleDistance(Shoot(crowd.Present(), Muzzle, Ahead, options));
    };
    CHECK(crowd.Shot({.byPriority = true}) == Ids{1, 2});
    CHECK(reported({}) == Near(7.75));
    crowd.BuildWall(7);
    CHECK(reported({}) == Near(4.75));
    CHECK(reported({.charactersOnly = true}) == Near(7.75));
    CHECK(reported({.charactersOnly = true, .blockers = LayerMask::Of(WallLayer)}) == Near(4.75));
}

TEST_CASE("FishMMO's estimate is the tick less the claim and the queue", "[query]") {
    using LagCompensatedQuery::EstimateViewLag;
    using LagCompensatedQuery::TryResolveRewind;
    using std::chrono::milliseconds;
    CHECK(EstimateViewLag(milliseconds(150), 30) == ViewLag{6, 128});
    CHECK(EstimateViewLag(milliseconds::min(), 30) == ViewLag{2, 0});
    CHECK(EstimateViewLag(milliseconds::max(), UINT32_MAX) == ViewLag{30, 0});
    CHECK(TryResolveRewind({.serverTick = 100, .lag = {6, 64}, .queuedInputs = 2}) ==
          RewindTarget{91, 92, 49152});
    CHECK(TryResolveRewind({.serverTick = 100, .lag = {255, 255}}) == RewindTarget{70, 70, 0});
    CHECK(TryResolveRewind({.serverTick = 1, .lag = {2, 0}}) ==
          RewindTarget{UINT32_MAX, UINT32_MAX, 0});

    CHECK(!TryResolveRewind({.onServer = false, .serverTick = 100}));
    CHECK(!TryResolveRewind({.controller = CasterController::Ai, .serverTick = 100}));
    CHECK(!TryResolveRewind({.controller = CasterController::Nobody, .serverTick = 100}));
    CHECK(!TryResolveRewind({.lag = {6, 0}}));
}

TEST_CASE("A blast where a shot struck a wall reaches its own side only", "[query]") {
    Crowd crowd;
    crowd.BuildWall(6);
    crowd.Spawn(1, {4, 0, 4});
    crowd.Spawn(2, {4, 0, 8});
    const RewoundScene view = crowd.View(At(1));
    for (int shot = 0; shot < 50; ++shot) {
        const glm::vec3 aim{-0.0071F * static_cast<float>(shot), 0.003F, 1};
        const std::vector<Hit> impact = Shoot(view, Muzzle, aim, {.maxHits = 1});
        REQUIRE(IdsOf(impact) == Ids{Scenery});
        CHECK(IdsOf(Blast(view, impact[0].point, 10,
                          {.charactersOnly = true, .blockers = LayerMask::All()})) == Ids{1});
    }
}

TEST_CASE("A search for walls or characters tells layers 16 apart", "[query]") {
    Crowd crowd;
    crowd.BuildWall(3);
    crowd.Spawn(1, {0, 0, 6}, {{.shape = Sphere{0.5F}, .layer = 1}});
    crowd.Spawn(2, {0, 0, 8}, {{.shape = Sphere{0.5F}, .layer = 17}});
    CHECK(crowd.BothFind({.mask = LayerMask::Of(17)}, {2}));
    CHECK(
        crowd.BothFind({.mask = LayerMask::Of(1), .blockers = LayerMask::Of(WallLayer + 16)}, {1}));
    CHECK(crowd.BothFind({.mask = LayerMask::Of(WallLayer + 16)}, {}));
}

}  // namespace fishmmo::test::lag_compensated_query
