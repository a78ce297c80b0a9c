#include <climits>
#include <cmath>
#include <string>
#include <vector>

#include "support/contacts.hpp"
#include "support/random.hpp"
#include "support/world.hpp"

namespace fishmmo::test::target_ordering {
namespace {

using namespace TargetOrdering;

std::vector<int> IndicesOf(const std::vector<TargetRank>& ranks) {
    std::vector<int> indices;
    indices.reserve(ranks.size());
    for (const TargetRank& rank : ranks) indices.push_back(rank.index);
    return indices;
}

// A character with a hand and a ragdoll limb, a crate with a lid, and a wall with a brick.
enum Object : std::uint8_t { Hero, Hand, Limb, Toe, Crate, Lid, Wall, Brick, Unknown };

ObjectDirectory Hierarchy() {
    ObjectDirectory directory;
    REQUIRE(directory.Set(Entity{Hero}, {.networkId = NetworkId{7}, .isCharacter = true}));
    REQUIRE(directory.Set(
        Entity{Hand}, {.parent = Entity{Hero}, .name = "Hand", .pose = {{1, 2, 3}}, .part = 4}));
    REQUIRE(directory.Set(Entity{Limb}, {.parent = Entity{Hero}, .hasRigidBody = true}));
    REQUIRE(directory.Set(Entity{Toe}, {.parent = Entity{Limb}}));
    REQUIRE(directory.Set(Entity{Crate}, {.hasRigidBody = true}));
    REQUIRE(directory.Set(Entity{Lid}, {.parent = Entity{Crate}}));
    REQUIRE(directory.Set(Entity{Wall}, {}));
    REQUIRE(directory.Set(Entity{Brick}, {.parent = Entity{Wall}}));
    return directory;
}

}  // namespace

TEST_CASE("Identity order is id, name, position and index, all signed", "[ordering]") {
    const std::vector<TargetRank> ordered{{9, INT32_MIN, 9, 9}, {8, 1, -5, 9},
                                          {7, 1, 5, INT32_MIN}, {5, 1, 5, INT32_MAX},
                                          {6, 1, 5, INT32_MAX}, {0, UnnetworkedObjectId, -9, -9}};
    for (std::size_t first = 0; first < ordered.size(); ++first) {
        for (std::size_t second = 0; second < ordered.size(); ++second) {
            CHECK((CompareStable(ordered[first], ordered[second]) < 0) == (first < second));
            CHECK((CompareByDistance(ordered[first], ordered[second]) == 0) == (first == second));
        }
    }
    std::vector<TargetRank> ranks = ordered;
    Random random(1);
    for (TargetRank& rank : ranks) rank.distance = random.Between(0, 9);
    random.Shuffle(ranks);
    SortStable(ranks);
    CHECK(IndicesOf(ranks) == IndicesOf(ordered));
    CHECK(UnnetworkedObjectId == 2147483647);
}

TEST_CASE("Distances have no epsilon, -0 equals 0, and NaN is last", "[ordering]") {
    std::vector<TargetRank> ranks{
        {0, 9, 0, 0, -1},       {1, 1, 0, 0, 0.0F},       {2, 2, 0, 0, -0.0F},
        {3, 0, 0, 0, 1.0e-44F}, {4, 9, 0, 0, 1},          {5, 1, 0, 0, std::nextafter(1.0F, 2.0F)},
        {6, 9, 0, 0, Infinity}, {7, 1, 0, 0, NotANumber}, {8, 2, 0, 0, -NotANumber}};
    const std::vector<int> expected = IndicesOf(ranks);
    Random random(2);
    for (int round = 0; round < 20; ++round) {
        random.Shuffle(ranks);
        SortByDistance(ranks);
        CHECK(IndicesOf(ranks) == expected);
    }
}

TEST_CASE("Nearest and furthest both break a tie toward the lowest identity", "[ordering]") {
    const std::vector<TargetRank> ranks{
        {10, 5, 0, 0, 9}, {11, 4, 0, 0, 1}, {12, 3, 0, 0, 9}, {13, 2, 0, 0, 1}, {14, 8, 0, 0, 9}};
    CHECK(NearestIndex(ranks) == 3);
    CHECK(FurthestIndex(ranks) == 2);
    CHECK(NearestIndex({}) == -1);
    CHECK(FurthestIndex({}) == -1);
}

TEST_CASE("A cap of zero or less is no cap", "[ordering]") {
    for (const int cap : {0, -1, INT_MIN, 5, 6, INT_MAX}) CHECK(CappedCount(5, cap) == 5);
    CHECK(CappedCount(5, 2) == 2);
    std::vector<TargetRank> ranks{{4}, {2}, {3}};
    ApplyMaxHits(ranks, 0);
    ApplyMaxHits(ranks, 2);
    CHECK(IndicesOf(ranks) == std::vector{4, 2});
}

TEST_CASE("Dedupe keeps each body's first entry, and every entry without a key", "[ordering]") {
    Random random(3);
    for (int round = 0; round < 200; ++round) {
        std::vector<Entity> keys(random.Index(40));
        for (Entity& key : keys) key = random.OneIn(4) ? Entity{} : Entity{random.Index(8)};
        std::vector<TargetRank> ranks(random.Index(60));
        std::vector<Entity> kept;
        std::vector<int> expected;
        for (TargetRank& rank : ranks) {
            rank.index = random.Below(44) - 2;
            const auto index = static_cast<std::size_t>(rank.index);
            const Entity key = index < keys.size() ? keys[index] : Entity{};
            const bool seen = key && std::count(kept.begin(), kept.end(), key) > 0;
            REQUIRE(ContainsBody(kept, key) == seen);
            if (!seen) expected.push_back(rank.index);
            kept.push_back(key);
        }
        DedupeByBody(ranks, keys);
        REQUIRE(IndicesOf(ranks) == expected);
    }
}

TEST_CASE("A hit's root is its rigid body, and its key is its character", "[ordering]") {
    const ObjectDirectory directory = Hierarchy();
    struct Expected {
        Object object, root, key;
    };
    for (const auto& [object, root, key] : {Expected{Hero, Hero, Hero},
                                            {Hand, Hero, Hero},
                                            {Toe, Limb, Hero},
                                            {Lid, Crate, Crate},
                                            {Brick, Brick, Brick}}) {
        const Identity identity = ResolveTarget(directory, Entity{object})->identity;
        CHECK(ResolveHitRoot(identity) == Entity{root});
        CHECK(ResolveHitKey(identity) == Entity{key});
        CHECK(ResolveObjectKey(directory, Entity{object}) == Entity{key});
        CHECK(identity.character == (key == Hero ? Entity{Hero} : Entity{}));
    }
    CHECK(!ResolveHitKey({}));
    CHECK(!ResolveObjectKey(directory, {}));
    CHECK(!ResolveObjectKey(directory, Entity{Unknown}));
}

TEST_CASE("A rank takes its body's network id and its own name and position", "[ordering]") {
    const ObjectDirectory directory = Hierarchy();
    CHECK(CompareByDistance(Rank(3, directory, Entity{Hand}, 2),
                            {3, 7, StableNameKey("Hand"), StablePositionKey({1, 2, 3}), 2}) == 0);
    CHECK(ResolveTarget(directory, Entity{Hand})->identity.part == 4);
    CHECK(Rank(0, directory, Entity{Lid}, 0).objectId == UnnetworkedObjectId);
    for (const Entity missing : {Entity{}, Entity{Unknown}}) {
        CHECK(CompareByDistance(Rank(3, directory, missing, 2),
                                {3, UnnetworkedObjectId, 0, 0, 2}) == 0);
    }
}

TEST_CASE("Recorded bodies are told apart by id, and live ones by handle", "[ordering]") {
    Identity heir = Character(1);
    heir.networkId = NetworkId{2};
    CHECK(IsSameBody({Character(1)}, {heir}));
    CHECK(!IsSameBody({.identity = Character(1), .recorded = true}, {heir}));
    CHECK(IsSameBody({.identity = Character(2), .recorded = true}, {heir}));
    CHECK(!IsSameBody({Prop(1)}, {Prop(2)}));
    CHECK(!IsSameBody({}, {}));
}

TEST_CASE("Hits sort by distance, id, name, position and part, never by handle", "[ordering]") {
    const glm::vec3 early{0, 0, 0};
    const glm::vec3 late{0, 0, 0.001F};
    const bool swap = StablePositionKey(late) < StablePositionKey(early);
    std::vector<Hit> hits(7);
    for (std::size_t place = 0; place < hits.size(); ++place) {
        // Each hit is after the one before in one key, and before it in the next.
        const auto key = [&](int level) { return static_cast<int>(place) + level == 6 ? 1 : 0; };
        Hit& hit = hits[place];
        hit.identity = {Entity{9 - place}, {},         {},
                        NetworkId{key(1)}, key(2) - 1, static_cast<std::uint32_t>(key(4))};
        hit.distance = static_cast<float>(key(0));
        hit.origin = (key(3) == 1) != swap ? late : early;
        hit.point.x = static_cast<float>(key(5));
    }
    Random random(4);
    for (int round = 0; round < 20; ++round) {
        random.Shuffle(hits);
        SortRaycastHits(hits);
        for (std::size_t place = 0; place < hits.size(); ++place)
            CHECK(hits[place].identity.object.Value() == 9 - place);
    }
}

TEST_CASE("A cone includes its edge and never its apex", "[ordering]") {
    const glm::vec3 apex{1, 2, 3};
    const auto within = [&](glm::vec3 offset, float angle, glm::vec3 forward = {0, 0, 5}) {
        return IsWithinCone(apex, forward, apex + offset, angle);
    };
    for (const float scale : {1.0F, 3.0F, 7.0F, 1000.0F}) {
        CHECK(within(glm::vec3(1, 0, 1) * scale, 90));
        CHECK(within(glm::vec3(1, 0, 0) * scale, 180));
        CHECK(within(glm::vec3(0, 1, -1) * scale, 270));
        CHECK(within(glm::vec3(1, 1, 0) * scale, 120, {0, 1, 1}));
        CHECK(!within(glm::vec3(1.001F, 0, 1) * scale, 90));
    }
    for (const float angle : {45.0F, 180.0F, 360.0F, 720.0F})
        CHECK(!within({0, 0, 5.0e-5F}, angle));
    for (const float angle : {0.0F, -10.0F, NotANumber}) CHECK(!within(Ahead, angle));
    CHECK(within(Ahead, 0.001F));
    CHECK(!within(-Ahead, 359));
    CHECK(within(-Ahead, 360));
    CHECK(within(-Ahead, Infinity, {0, 0, 0}));
    CHECK(!within(Ahead, 359, {0, 0, 5.0e-5F}));
    CHECK(!within({NotANumber, 0, 1}, 360));
    CHECK(!within(Ahead, 90, {NotANumber, 0, 1}));
}

TEST_CASE("Each invalid byte of a name counts as U+FFFD", "[ordering]") {
    const auto replaced = [](std::size_t count) {
        std::string text;
        for (; count > 0; --count) text += "\xEF\xBF\xBD";
        return text;
    };
    for (const std::string bad :
         {"\x80", "\xFF", "\xC3", "\xC0\xAF", "\xE0\x80\xAF", "\xE2\x82", "\xED\xA0\x80",
          "\xF0\x8F\xBF\xBF", "\xF0\x9F\x90", "\xF4\x90\x80\x80", "\xF8\x88\x80\x80\x80"}) {
        CHECK(StableNameKey(bad) == StableNameKey(replaced(bad.size())));
        CHECK(StableNameKey("a" + bad + "z") == StableNameKey("a" + replaced(bad.size()) + "z"));
    }
    CHECK(StableNameKey("") == 0);
    CHECK(StableNameKey(std::string("a\0b", 3)) != StableNameKey("a"));
}

TEST_CASE("A position key has millimetre resolution and takes any float", "[ordering]") {
    CHECK(StablePositionKey({1.0004F, 0, 0}) == StablePositionKey({0.9996F, -0.0F, 1.0e-42F}));
    CHECK(StablePositionKey({1.001F, 0, 0}) != StablePositionKey({1, 0, 0}));
    for (const float wild : {Infinity, -Infinity, 3.0e38F, 2.2e6F}) {
        CHECK(StablePositionKey({wild, 0, 0}) == StablePositionKey({NotANumber, 0, 0}));
    }
}

TEST_CASE("A query buffer starts at four times the cap and doubles up to 256", "[ordering]") {
    for (const int cap : {INT_MIN, 0, 1, 8}) CHECK(QueryBufferSize(cap) == 32);
    CHECK(QueryBufferSize(9) == 36);
    for (const int cap : {64, 65, INT_MAX}) CHECK(QueryBufferSize(cap) == MaximumQueryBufferSize);

    std::vector<int> buffer;
    std::vector<std::size_t> sizes;
    while (TryGrowQueryBuffer(buffer, buffer.size())) sizes.push_back(buffer.size());
    CHECK(sizes == std::vector<std::size_t>{32, 64, 128, 256});
    buffer.resize(200);
    CHECK(!TryGrowQueryBuffer(buffer, 199));
    CHECK(TryGrowQueryBuffer(buffer, 200));
    CHECK(buffer.size() == 256);
}

}  // namespace fishmmo::test::target_ordering
