// Ids and handles that name one body in the view and another now, and bodies that have neither.
#include "select/stage.hpp"

namespace fishmmo::test::identity {

TEST_CASE("A caster that has left is gone, though its state is given", "[selectors]") {
    World world;
    const Rig rig = BallRig(0.5F);
    const BodyState caster{Character(1), &rig};
    BodyState heir{Character(1), &rig, {{50, 0, 0}}};
    heir.identity.networkId = NetworkId{9};
    world.Record(1, {caster});
    world.Record(2, {heir});
    ObjectDirectory directory;
    REQUIRE(directory.Set(HandleOf(1), {.networkId = NetworkId{9}, .isCharacter = true}));
    REQUIRE(directory.Set(HandleOf(2), {.parent = HandleOf(1)}));

    const RewoundScene flat = world.View(At(1), caster);
    const RewoundScene nested = world.View(At(1), caster, {.directory = &directory});
    const Target initiator = flat.Find(NetworkId{1}).value();
    CHECK_FALSE(flat.StillExists(initiator));
    CHECK(Selected(AllCharactersTargetSelector(), {flat, initiator}) == Ids{9});
    CHECK(Selected(ChildrenTargetSelector(), {nested, initiator}).empty());

    const RewoundScene unrecorded = world.View(At(1), BodyState{Character(5), &rig});
    CHECK(unrecorded.StillExists(unrecorded.Find(NetworkId{5}).value()));
}

TEST_CASE("Two bodies that had one network id in turn are not confused", "[selectors]") {
    const bool withObjects = GENERATE(false, true);
    World world;
    const Rig rig = BallRig(0.5F);
    const auto body = [&](int handle, int id, glm::vec3 position) {
        const Identity identity{.object = withObjects ? HandleOf(handle) : Entity{},
                                .character = HandleOf(handle),
                                .networkId = NetworkId{id}};
        return BodyState{identity, &rig, {position}, static_cast<std::uint32_t>(handle)};
    };
    for (const BodyState& seventh : {body(70, 7, {0, 0, 5}), body(71, 7, {20, 0, 0})}) {
        world.Record(seventh.epoch, {body(1, 1, {0, 0, 0}), body(3, 3, {0, 0, 6}),
                                     body(4, 4, {20, 0, 1}), seventh});
    }
    const RewoundScene view = world.View(At(70), NetworkId{1});
    EventData event{.view = view,
                    .initiator = view.Find(NetworkId{1}),
                    .currentTarget = view.Find(NetworkId{7})};
    const auto lastCharacter = [&](const TargetSelector& selector) {
        Selection selection;
        selector.SelectTargets(event, selection);
        return selection.empty() ? Entity{} : selection.hits.back().identity.character;
    };
    CHECK(Selected(TargetedEntitySelector(), event).empty());
    CHECK(lastCharacter(AllCharactersTargetSelector()) == HandleOf(71));

    event.target = world.Present().Find(NetworkId{7});
    event.target->recorded = GENERATE(false, true);
    CHECK(lastCharacter(EventTargetSelector()) == HandleOf(71));
    CHECK(Selected(ChainTargetSelector({.length = 2, .radius = 2}), event) == Ids{7, 4});
}

TEST_CASE("A context with only a name or a part does not select itself", "[selectors]") {
    World world;
    world.Add({.identity = GENERATE(Identity{.nameKey = 42}, Identity{.part = 3}),
               .shape = Sphere{0.5F},
               .pose = {{0, 0, 5}}});
    world.Add({.identity = Character(1), .shape = Sphere{0.5F}, .pose = {{2, 0, 5}}});
    const RewoundScene view = world.Present();
    const EventData event{.view = view, .target = Shoot(view, {0, 0, 0}).at(0)};
    CHECK(Selected(NearestTargetSelector(), event) == Ids{1});
    CHECK(Selected(ChainTargetSelector(), event) == Ids{TargetOrdering::UnnetworkedObjectId, 1});
    CHECK(Selected(LineTargetSelector(), event).empty());
}

}  // namespace fishmmo::test::identity
