// Player mode: its pause menu, the player's own keys, and the buttons on a touch screen.
#include "../support/rig.h"
#include "studio/lesson/lesson_state.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static void open_player(const char *game) {
    rig_open(game);
    const Host *host = rig.studio->host;
    studio_close(rig.studio);
    rig.studio = studio_open_player(rig.session, host, false);
    rig_frame();
}

static bool paused(void) {
    return session_status(rig.session)->paused;
}

static bool held(const char *action) {
    rig_frames(2);
    const World *world = studio_world(rig.studio);
    return world->actions.items[FIND_NAMED(&world->rules->actions, action)].held;
}

static bool key_holds(const char *key, const char *action) {
    rig_key_edge(key, UI_DOWN);
    bool holds = held(action);
    rig_key_edge(key, UI_UP);
    rig_frames(2);
    return holds;
}

static void keys(const char *names) {
    for (Name name; argument_next(&names, " ", &name);)
        rig_key(name.text);
}

static void finger(UiEventKind kind, int64_t id, Point at) {
    rig_event((UiEvent){kind, .at = at, .finger = id});
    rig_frame();
}

static void tap(Point at) {
    finger(UI_FINGER_DOWN, 1, at);
    finger(UI_FINGER_UP, 1, at);
}

static void the_studios_keys_do_nothing(void **state) {
    (void)state;
    open_player("flappy");
    keys("tab f1 f2 f3 f4 f5 f6 f8 f9 p r m , . [ ] backspace ctrl+s ctrl+c ctrl+v ctrl+z");
    assert_false(paused() || rig.studio->panel_open || studio_is_modal(rig.studio));
    assert_true(session_status(rig.session)->loads == 1 && rig.screenshots == 0);
    assert_true(rig.volume == 1 && session_status(rig.session)->speed == 1);
}

static void a_lesson_keeps_its_page_and_has_no_panel(void **state) {
    (void)state;
    open_player("lessons/bouncing");
    rig_frames(2);
    keys("page_down page_down tab");
    assert_true(((const Teaching *)studio_state(rig.studio, &tool_lesson))->index > 0);
    assert_false(rig.studio->panel_open);
}

static void the_menu_works_by_keys_gamepad_pointer_and_finger(void **state) {
    (void)state;
    open_player("flappy");
    keys("space escape down down left left");
    assert_true(paused() && rig_shows("^Paused") && rig.volume == 0.8);
    keys("pad1_right pad1_down pad1_a pad1_b");
    assert_true(rig.volume == 0.9 && rig.window.full_screen && !rig_shows("^Paused"));
    keys("pad2_start");
    rig_click(rig_find("^Restart"));
    assert_false(paused());
    assert_string_equal(rig_state(), "ready");
    tap((Point){rig.window.width - 26, 26});
    assert_string_equal(rig_state(), "ready");
    tap(rig_find("^Quit"));
    assert_true(rig.quit);
    open_player("flappy");
    assert_true(rig.volume == 0.9);
}

static void chosen_buttons_replace_the_games_and_are_remembered(void **state) {
    (void)state;
    open_player("platformer");
    keys("escape up up enter down down enter k right enter pad1_y escape escape");
    for (int launch = 0; launch < 2; launch++, open_player("platformer")) {
        assert_true(key_holds("k", "jump") && key_holds("pad3_y", "jump"));
        assert_false(key_holds("space", "jump") || key_holds("pad1_a", "jump"));
    }
    keys("escape up up enter enter k escape escape");
    assert_true(key_holds("k", "left") && key_holds("space", "jump"));
    assert_false(key_holds("k", "jump") || key_holds("left", "left"));
    keys("escape up up enter up up enter escape escape");
    assert_true(key_holds("space", "jump") && key_holds("left", "left"));
}

static void no_choice_of_keys_leaves_an_action_without_one(void **state) {
    (void)state;
    static const char *const KEYS[] = {"a", "d", "w", "space", "left", "right", "up", "k"};
    rig_open("volley");
    const Rules *rules = studio_world(rig.studio)->rules;
    Bindings bindings = {0};
    for (uint64_t turn = 0; turn < 2000; turn++) {
        Hash dice = hash_integer(HASH_START, turn) >> 20U;
        const Action *action = &rules->actions.items[dice % rules->actions.count];
        Button key = button_named(KEYS[dice / 64 % COUNT_OF(KEYS)]);
        bindings_choose(&bindings, rules, action, key);
        for (size_t i = 0; i < rules->actions.count; i++) {
            Action applied = bindings_apply(&bindings, &rules->actions.items[i]);
            assert_true(action_first_button(&applied, DEVICE_KEYBOARD));
            assert_int_equal(action_bound_to(&applied, key), &rules->actions.items[i] == action);
        }
    }
    ARRAY_FREE(&bindings);
}

static void two_thumbs_play_a_game_of_keys(void **state) {
    (void)state;
    for (int player = 0; player < 2; player++) {
        (player ? open_player : rig_open)("platformer");
        assert_false(rig_shows("^Jump"));
        tap((Point){200, 100});
        Point jump = rig_find("^Jump"), left = {50, jump.y}, right = {140, jump.y};
        finger(UI_FINGER_DOWN, 7, left);
        finger(UI_FINGER_DOWN, 8, jump);
        assert_true(held("left") && held("jump"));
        finger(UI_FINGER_MOVE, 7, right);
        finger(UI_FINGER_UP, 8, jump);
        assert_true(held("right") && !held("left") && !held("jump"));
        finger(UI_FINGER_UP, 7, right);
        assert_false(held("right"));
        rig_key("space");
        assert_false(rig_shows("^Jump"));
    }
}

static void a_thumb_takes_over_from_a_lesson(void **state) {
    (void)state;
    open_player("lessons/jump");
    keys("page_down");
    rig_frames(600);
    assert_true(paused());
    tap((Point){1, 1});
    tap(rig_find("^Jump"));
    assert_false(paused());
}

static void only_what_a_tap_cannot_do_gets_a_button(void **state) {
    (void)state;
    open_player("shooter");
    Point sky = {100, 100};
    finger(UI_FINGER_DOWN, 1, sky);
    finger(UI_FINGER_DOWN, 2, rig_find("^Shoot"));
    assert_true(held("flap") && held("shoot") && !rig_shows("^Flap"));
    finger(UI_FINGER_UP, 1, sky);
    assert_true(!held("flap") && held("shoot"));
    open_player("doodle");
    tap((Point){1, 1});
    assert_false(rig_shows("^Confirm"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_studios_keys_do_nothing),
        cmocka_unit_test(a_lesson_keeps_its_page_and_has_no_panel),
        cmocka_unit_test(the_menu_works_by_keys_gamepad_pointer_and_finger),
        cmocka_unit_test(chosen_buttons_replace_the_games_and_are_remembered),
        cmocka_unit_test(no_choice_of_keys_leaves_an_action_without_one),
        cmocka_unit_test(two_thumbs_play_a_game_of_keys),
        cmocka_unit_test(a_thumb_takes_over_from_a_lesson),
        cmocka_unit_test(only_what_a_tap_cannot_do_gets_a_button),
    };
    return cmocka_run_group_tests(tests, NULL, rig_tear_down);
}
