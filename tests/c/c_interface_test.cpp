// The C interface's own promises. tests/dotnet checks its answers against those of C++.
#include <array>
#include <string>
#include <type_traits>
#include <utility>

#include "c/game.hpp"

namespace fishmmo::test::c_interface {

TEST_CASE("Each C function reports a null pointer or a lack of memory, and then works", "[c]") {
    Game game(GENERATE(Trial::NullPointers, Trial::NoMemory));
    for (int tick = 0; tick < 3; ++tick) game.Tick();
    game.Rest();
    CHECK(game.call.surprises == 0);
    CHECK(game.call.refusals > 50);
    REQUIRE(game.Shoot() == FISHMMO_OK);
    CHECK(game.count == 2);
    CHECK(game.hits[0].distance == Near(4));
    CHECK(game.hits[1].material == 3);
}

TEST_CASE("A warm tick through the C interface allocates nothing", "[c]") {
    Game game;
    for (int tick = 0; tick < 150; ++tick) game.Tick();
    CHECK(MeasureHeap([&] {
              for (int tick = 0; tick < 20; ++tick) game.Tick();
          }).allocations == 0);
    CHECK(game.call.surprises == 0);
}

TEST_CASE("A short array gets the first entries, the full count and a status", "[c]") {
    Game game;
    game.Tick();
    game.hits = {};
    CHECK(game.Shoot(1) == FISHMMO_ERROR_SHORT_BUFFER);
    CHECK(game.count == 2);
    CHECK(game.hits[0].target.identity.network_id == 1);
    CHECK(game.hits[1].distance == 0);

    std::array<char, 7> text{};
    CHECK(fishmmo_explanation_message(&game.why, text.data(), text.size(), &game.count) ==
          FISHMMO_ERROR_SHORT_BUFFER);
    CHECK(std::string(text.data()) == "body 1");
    CHECK(game.count == sizeof "body 1 was hit at 4.000 m");
}

TEST_CASE("The C interface refuses what a later version might mean", "[c]") {
    Game game;
    game.Tick();
    const fishmmo_cast good = game.shot;
    for (std::uint32_t* word : {&game.shot.reserved[7], &game.shot.options.reserved[0]}) {
        *word = 1;
        CHECK(game.Shoot() == FISHMMO_ERROR_BAD_ARGUMENT);
        game.shot = good;
    }
    for (std::int32_t* kind : {&game.shot.kind, &game.shot.options.caster}) {
        *kind = GENERATE(-1, 256);
        CHECK(game.Shoot() == FISHMMO_ERROR_BAD_ARGUMENT);
        game.shot = good;
    }
    CHECK(fishmmo_history_record(game.history, 2, &game.body.state, SIZE_MAX, nullptr, 0,
                                 nullptr) == FISHMMO_ERROR_OVER_LIMIT);

    // A view that could not be shown answers nothing, and not the cast before it.
    CHECK(fishmmo_view_show_log(game.view, nullptr, &game.seen, 0, nullptr) != FISHMMO_OK);
    CHECK(game.Shoot() == FISHMMO_ERROR_BAD_HANDLE);
}

TEST_CASE("The C interface refuses what it would otherwise ignore", "[c]") {
    Game game;
    game.Tick();
    // The call works, and fails once the field is set.
    const auto check = [](auto& field, const auto& call) {
        CHECK(call() == FISHMMO_OK);
        const auto before = std::exchange(field, std::remove_reference_t<decltype(field)>{1});
        CHECK(call() == FISHMMO_ERROR_BAD_ARGUMENT);
        field = before;
    };

    fishmmo_projectile_settings bolt;
    REQUIRE(fishmmo_default_projectile_settings(&bolt) == FISHMMO_OK);
    const auto fly = [&] {
        return fishmmo_projectile_advance(game.projectile, game.view, &bolt, &game.pose.position);
    };
    check(bolt.options.blockers, fly);
    check(bolt.options.max_hits, fly);
    check(bolt.options.characters_only, fly);
    check(bolt.options.has_targets_move_from, fly);

    fishmmo_swing_settings sword;
    REQUIRE(fishmmo_default_swing_settings(&sword) == FISHMMO_OK);
    const auto swing = [&] {
        return fishmmo_swing_advance(game.swing, game.view, &sword, &game.pose);
    };
    check(sword.options.blockers, swing);
    check(sword.options.has_targets_move_from, swing);
    check(sword.shape.radius, swing);
    check(sword.shape.half_extents.z, swing);

    fishmmo_selector_settings selector;
    REQUIRE(fishmmo_default_selector_settings(FISHMMO_SELECTOR_AREA, &selector) == FISHMMO_OK);
    fishmmo_event event{};
    const auto select = [&] {
        return fishmmo_select(game.view, &selector, &event, game.hits.data(), 4, &game.count);
    };
    check(selector.filter.max_hits, select);
    check(selector.filter.ignore_root, select);
    check(selector.filter.caster, select);
    check(event.target.reserved[0], select);
    check(event.target.identity.network_id, select);

    std::array<char, 100> text{};
    const auto say = [&] {
        return fishmmo_explanation_message(&game.why, text.data(), text.size(), &game.count);
    };
    check(game.why.reserved[0], say);
    check(game.why.contact.reserved[0], say);

    game.shot.kind = FISHMMO_CAST_BLAST;
    check(game.shot.options.targets_move_from.from, [&] { return game.Shoot(); });
    check(game.shot.options.min_exposure, [&] { return game.Shoot(); });
    check(game.shot.shape.reserved[0], [&] { return game.Shoot(); });
    check(game.shot.shape.center.y, [&] { return game.Shoot(); });
    game.shot.shape.kind = FISHMMO_SHAPE_BOX;
    CHECK(game.Shoot() == FISHMMO_ERROR_BAD_ARGUMENT);
}

TEST_CASE("C refuses a view whose limit or caster would not count", "[c]") {
    Game game;
    const auto show = [&](const fishmmo_view_options& options) {
        return fishmmo_view_show_history(game.view, game.history, nullptr, 1, &options);
    };
    fishmmo_view_options options{};
    options.max_rewind_ticks = 2;
    CHECK(show(options) == FISHMMO_ERROR_BAD_ARGUMENT);

    fishmmo_body_state caster{};
    caster.rig = game.rig;
    options = {};
    options.next_caster = &caster;
    CHECK(show(options) == FISHMMO_ERROR_MISSING_RIG);
    options.caster = &caster;
    CHECK(show(options) == FISHMMO_ERROR_MISSING_NETWORK_ID);
    caster.identity.network_id = 1;
    CHECK(show(options) == FISHMMO_ERROR_BAD_ARGUMENT);
    caster.identity.has_network_id = true;
    CHECK(show(options) == FISHMMO_OK);
}

TEST_CASE("In C, a body whose id lacks its flag does not cost the others their tick", "[c]") {
    Game game;
    std::array bodies{game.body.state, game.body.state};
    bodies[0].identity = {0, 0, 2, 2, 0, 0, false};
    CHECK(fishmmo_history_record(game.history, 1, bodies.data(), 2, &game.pose, 1, nullptr) ==
          FISHMMO_ERROR_MISSING_NETWORK_ID);
    fishmmo_pose bone;
    CHECK(fishmmo_history_find(game.history, 1, 1, bodies.data(), &bone, 1) == FISHMMO_OK);
}

TEST_CASE("By default, C lets no muzzle and no swing through a wall", "[c]") {
    Game game;
    game.Tick();
    const fishmmo_pose before{{0, 0, 8.9F}, {}};
    const fishmmo_pose behind{{0, 0, 9.1F}, {}};
    fishmmo_muzzle_settings allowed;
    fishmmo_muzzle_result muzzle{};
    CHECK(muzzle.verdict == FISHMMO_CLAIM_INVALID);
    game.call(fishmmo_default_muzzle_settings, &allowed);
    game.call(fishmmo_verify_muzzle, game.view, &before.position, &behind.position, &allowed,
              &muzzle);
    CHECK(muzzle.verdict == FISHMMO_CLAIM_BLOCKED);

    fishmmo_swing_settings sword;
    fishmmo_pose end;
    game.call(fishmmo_default_swing_settings, &sword);
    sword.options = {};
    game.call(fishmmo_swing_begin, game.swing, game.view, &before);
    game.call(fishmmo_swing_advance, game.swing, game.view, &sword, &behind);
    game.call(fishmmo_swing_state, game.swing, &end, &game.answer);
    CHECK(end.position.z == Near(9));
    CHECK(game.call.surprises == 0);
}

TEST_CASE("A C view outlives all that it shows", "[c]") {
    Game game;
    game.Tick();
    const fishmmo_view_options options{
        nullptr, nullptr, &game.body.state, 1, &game.pose, 1, 0, 0, false, false, {}};
    REQUIRE(fishmmo_view_show_log(game.view, game.log, &game.seen, 0, &options) == FISHMMO_OK);
    fishmmo_rig_destroy(std::exchange(game.rig, nullptr));
    fishmmo_scene_destroy(std::exchange(game.scene, nullptr));
    fishmmo_history_destroy(std::exchange(game.history, nullptr));
    fishmmo_log_destroy(std::exchange(game.log, nullptr));
    CHECK(game.Shoot() == FISHMMO_OK);
    CHECK(game.count == 2);
}

TEST_CASE("Every error has a message of its own in C", "[c]") {
    const std::string unknown = fishmmo_status_message(INT32_MIN);
    CHECK(fishmmo_status_message(256) == unknown);
    for (int status = FISHMMO_ERROR_DECLINED; status <= FISHMMO_ERROR_TWO_SHAPES; ++status)
        CHECK(fishmmo_status_message(status) != unknown);
    // An error that is added to C++ must be added to C too.
    CHECK(fishmmo_status_message(FISHMMO_ERROR_TWO_SHAPES + 1) == unknown);
}

}  // namespace fishmmo::test::c_interface
