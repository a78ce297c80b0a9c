#include <limits>

#include "select/stage.hpp"

namespace fishmmo::test::object_selectors {

using Handles = std::vector<std::uint64_t>;

TEST_CASE("The initiator and event selectors take whom the event names", "[selectors]") {
    const Stage stage(GENERATE(false, true),
                      {{1, {{0, 0, 0}, {0, 1, 0}}}, {2, {{0, 0, 3}, {0, 1, 3}}}});
    CHECK(IdsOf(stage.Select(InitiatorTargetSelector(), 2)) == Ids{1});
    CHECK(stage.Select(InitiatorTargetSelector({Not(1)})).empty());
    CHECK(IdsOf(stage.Select(EventTargetSelector())) == Ids{1});
    CHECK(stage.Select(EventTargetSelector({.fallBackToInitiator = false})).empty());
    CHECK(stage.Select(EventTargetSelector({}, {Not(2)}), 2).empty());

    const Selection target = stage.Select(EventTargetSelector(), 2);
    REQUIRE(IdsOf(target) == Ids{2});
    CHECK(target[0].point == glm::vec3(0, 0, 3));

    const RewoundScene view = stage.world.Present();
    CHECK(Selected(InitiatorTargetSelector(), {.view = view}).empty());
    CHECK(Selected(EventTargetSelector(), {.view = view}).empty());
    CHECK(EventTargetSelector().GetTooltipContribution().empty());
}

TEST_CASE("A selected target with a broken pose is still finite", "[selectors]") {
    Selection selection;
    selection.Add({Character(1), {glm::vec3(std::numeric_limits<float>::quiet_NaN())}});
    CHECK((selection[0].point == glm::vec3(0) && selection[0].pose.position == glm::vec3(0)));
}

TEST_CASE("The targeted entity must be in range and in sight now", "[selectors]") {
    World world;
    const Rig rig({{.shape = Sphere{0.3F}}, {.shape = Sphere{0.5F}, .offset = {{0, 1.45F, 0}}}});
    world.Record(1,
                 {{Character(1), &rig}, {Character(2), &rig, {{0, 0, 90}}}, {Character(3), &rig}});
    world.Record(2, {{Character(1), &rig}, {Character(2), &rig, {{0, 0, 30}}}});
    const RewoundScene view = world.View(At(1), NetworkId{1});
    EventData event{
        .view = view, .initiator = Target{Character(1)}, .currentTarget = view.Find(NetworkId{2})};
    const TargetedEntitySelector sighted(
        {.requireLineOfSight = true, .blockers = ~LayerMask::Of(7)});
    const Box slab{{2, 0.2F, 0.1F}};

    SECTION("range") {
        Selection selection;
        TargetedEntitySelector().SelectTargets(event, selection);
        REQUIRE(IdsOf(selection) == Ids{2});
        CHECK(selection[0].distance == 30);
        CHECK(Selected(TargetedEntitySelector({29.999F}), event).empty());
        CHECK(Selected(TargetedEntitySelector({std::numeric_limits<float>::quiet_NaN()}), event)
                  .empty());
        CHECK(Selected(TargetedEntitySelector({}, {Not(2)}), event).empty());
    }
    SECTION("not itself, a child of itself, or one who has gone") {
        Identity child = Character(1);
        child.object = Entity{5};
        for (const std::optional<Target>& target :
             std::vector<std::optional<Target>>{{},
                                                event.initiator,
                                                Target{child},
                                                view.Find(NetworkId{3}),
                                                Target{Character(3)}}) {
            event.currentTarget = target;
            CHECK(Selected(TargetedEntitySelector(), event).empty());
        }
    }
    SECTION("the two bodies, triggers, low walls and other layers do not block") {
        world.Add({.identity = Prop(1), .shape = slab, .pose = {{0, 1.45F, 5}}, .isTrigger = true});
        world.Add({.identity = Prop(2), .shape = slab, .pose = {{0, 1.45F, 6}}, .layer = 7});
        world.Add({.identity = Prop(3), .shape = slab, .pose = {{0, 1, 7}}});
        CHECK(Selected(sighted, event) == Ids{2});
        for (const float eyeHeight : {1.0F, std::numeric_limits<float>::infinity()}) {
            CHECK(Selected(TargetedEntitySelector({30, true, LayerMask::All(), eyeHeight}), event)
                      .empty());
        }
    }
    SECTION("a wall or a third character blocks, if sight is asked for") {
        world.Add(
            {.identity = GENERATE(Prop(1), Character(9)), .shape = slab, .pose = {{0, 1.45F, 5}}});
        CHECK(Selected(sighted, event).empty());
        CHECK(Selected(TargetedEntitySelector({.blockers = LayerMask::All()}), event) == Ids{2});
        CHECK(Selected(TargetedEntitySelector({.requireLineOfSight = true}), event) == Ids{2});
    }
}

TEST_CASE("All characters are found without a directory, each once", "[selectors]") {
    Stage stage(GENERATE(false, true), {{8, {{0, 0, 1}, {0, 1, 1}}},
                                        {1, {{0, 0, 0}, {0, 1, 0}}},
                                        {3, {{9.0e5F, -9.0e5F, 9.0e5F}}},
                                        {5, {{0, 0, 2}}, 0, true}});
    stage.world.Add({.identity = Character(4), .shape = Sphere{1}});
    stage.world.Add({.identity = Mover(2), .shape = Sphere{1}});
    CHECK(IdsOf(stage.Select(AllCharactersTargetSelector())) == Ids{1, 3, 4, 5, 8});
    CHECK(IdsOf(stage.Select(AllCharactersTargetSelector({}, {Not(3)}))) == Ids{1, 4, 5, 8});
    CHECK(stage.Select(ChildrenTargetSelector()).empty());
    CHECK(stage.Select(NamedSceneObjectTargetSelector({"Altar"})).empty());
    CHECK(stage.Select(TaggedSceneObjectTargetSelector({"Shrine"})).empty());
}

TEST_CASE("All characters are those that exist now, with hitboxes or without", "[selectors]") {
    World world;
    const Rig ghost(std::vector<Hitbox>{});
    world.Record(1, {{Character(1), &ghost}, {Character(2), &ghost}});
    world.Record(2, {{Character(3), &ghost}, {Character(2), &ghost}, {Mover(4), &ghost}});
    const RewoundScene view = world.View(At(1));
    CHECK(Selected(AllCharactersTargetSelector(), {.view = view}) == Ids{2, 3});
}

TEST_CASE("Selectors over a directory", "[selectors]") {
    // Handles run against identity order, so that they cannot be what decides.
    ObjectDirectory directory;
    const auto set = [&](std::uint64_t handle, const ObjectInfo& info) {
        REQUIRE(directory.Set(Entity{handle}, info));
    };
    set(1, {.name = "Knight", .networkId = NetworkId{9}, .isCharacter = true});
    set(4, {.parent = Entity{1}, .name = "Hitbox", .pose = {{0, 2, 0}}});
    set(2, {.parent = Entity{1}, .name = "Cape", .active = false});
    set(3, {.parent = Entity{1}, .name = "Hitbox", .pose = {{0, 1, 0}}});
    set(5, {.parent = Entity{2},
            .name = "Moth",
            .tag = "Shrine",
            .networkId = NetworkId{2},
            .isCharacter = true});
    set(6, {.name = "Archer", .networkId = NetworkId{4}, .isCharacter = true});
    set(7, {.name = "Altar", .tag = "Shrine", .part = 2});
    set(8, {.name = "Altar", .tag = "Shrine", .part = 1});
    set(9, {.name = "Altar", .tag = "Shrine", .networkId = NetworkId{30}});
    set(10, {.name = "Altar", .networkId = NetworkId{20}, .active = false});

    World world;
    const Rig rig = BallRig(0.2F);
    const Target knight = *TargetOrdering::ResolveTarget(directory, Entity{1});
    const Target archer = *TargetOrdering::ResolveTarget(directory, Entity{6});
    world.Record(1, {{knight.identity, &rig}, {archer.identity, &rig, {{7, 0, 0}}}});
    const RewoundScene view = world.View(At(1), {}, {.directory = &directory});
    EventData event{.view = view, .initiator = knight};
    const auto handles = [&](const TargetSelector& selector) {
        Selection selection;
        selector.SelectTargets(event, selection);
        Handles found;
        for (const Hit& hit : selection) found.push_back(hit.identity.object.Value());
        return found;
    };

    SECTION("all characters") {
        CHECK(handles(AllCharactersTargetSelector()) == Handles{6, 1});
        CHECK(handles(AllCharactersTargetSelector({.includeInactive = true})) == Handles{5, 6, 1});
        const auto seenAside = [](const EventData& fork) {
            return fork.target->pose.position.x == 7;
        };
        CHECK(handles(AllCharactersTargetSelector({}, {{seenAside}})) == Handles{6});
    }
    SECTION("children") {
        CHECK(handles(ChildrenTargetSelector()) == Handles{4, 2, 3});
        const auto isRaised = [](const EventData& fork) {
            return fork.target->pose.position.y > 0;
        };
        CHECK(handles(ChildrenTargetSelector({{isRaised}})) == Handles{4, 3});
        event.target = TargetOrdering::ResolveTarget(directory, Entity{2});
        CHECK(handles(ChildrenTargetSelector()) == Handles{5});
    }
    SECTION("no children of whatever took over a despawned body's handle") {
        event.initiator = archer;
        event.target = GENERATE(true, false) ? knight : view.Find(NetworkId{9});
        world.Record(2, {{archer.identity, &rig}});
        CHECK(handles(ChildrenTargetSelector()).empty());
    }
    SECTION("named") {
        CHECK(handles(NamedSceneObjectTargetSelector({"Altar"})) == Handles{9});
        CHECK(handles(NamedSceneObjectTargetSelector({"Altar", true})) == Handles{10});
        CHECK(handles(NamedSceneObjectTargetSelector({"Altar"}, {Not(30)})) == Handles{8});
        CHECK(handles(NamedSceneObjectTargetSelector({"Hitbox"})).size() == 1);
        for (const char* name : {"altar", "Alta", "Moth", ""}) {
            CHECK(handles(NamedSceneObjectTargetSelector({name})).empty());
        }
    }
    SECTION("tagged") {
        CHECK(handles(TaggedSceneObjectTargetSelector({"Shrine"})) == Handles{9, 8, 7});
        CHECK(handles(TaggedSceneObjectTargetSelector({"Shrine", true})) == Handles{9});
        CHECK(handles(TaggedSceneObjectTargetSelector({"Shrine", true}, {Not(30)})) == Handles{8});
        CHECK(handles(TaggedSceneObjectTargetSelector()).empty());
    }
    SECTION("a caster named by its child hitbox is still its whole body") {
        event.initiator = TargetOrdering::ResolveTarget(directory, Entity{4});
        CHECK(handles(InitiatorTargetSelector()) == Handles{4});
        CHECK(handles(NearestTargetSelector()) == Handles{6});
    }
}

}  // namespace fishmmo::test::object_selectors
