// The studio with games that move plain tables and choose their own keys.
#include "../support/rig.h"

#include "runtime/preview/path_preview.h"
#include "runtime/record/ghost.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define BREAKOUT                                                                                   \
    "game { size = { 480, 720 } }\n"                                                               \
    "local speed, wind = tunable('speed', 2, { step = 1 }), tunable('wind', 0, { step = 1 })\n"    \
    "local shade = tunable('shade', 1, { step = 1 })\n"                                            \
    "preset('fast', { speed = 5 })\n"                                                              \
    "local ball\n"                                                                                 \
    "action('serve', { 'space' })\n"                                                               \
    "state('play', { serve = function() ball = { x = 10, y = 300, vx = speed } end,\n"             \
    "  tick = function()\n"                                                                        \
    "    if ball then ball.x = ball.x + ball.vx + wind; game.score = ball.x end\n"                 \
    "  end,\n"                                                                                     \
    "  draw = function() draw.circle(9, 9, shade) end })\n"
#define FOLLOW "game { follow = function() return ball end }\n"

static double score(void) {
    return studio_world(rig.studio)->score;
}

static void serve(const char *script) {
    rig_open_script(script);
    rig_key("tab");
    rig_frames(5);
    rig_key("space");
    rig_frames(20);
}

static void step_slider(int row) {
    while (row-- > 0)
        rig_key("down");
    rig_key("right");
    rig_frames(30);
}

static void a_slider_that_comes_too_late_says_so_and_replays_the_round(void **state) {
    (void)state;
    for (int restarts = 0; restarts < 2; restarts++) {
        serve(BREAKOUT);
        if (restarts) {
            rig_key("r");
            rig_key("space");
            rig_frames(20);
        }
        rig_key("p");
        double flown = score() - 10;
        Tick tick = studio_world(rig.studio)->tick;
        step_slider(0);
        assert_true(rig_shows("speed has no effect"));
        rig_click(rig_find("^Replay the round"));
        rig_frames(60);
        assert_true(session_status(rig.session)->paused && !rig_shows("no effect"));
        assert_int_equal(studio_world(rig.studio)->tick, tick);
        assert_true(score() - 10 == flown * 3 / 2);
    }
}

static void a_slider_that_acts_at_once_or_only_on_looks_says_nothing(void **state) {
    (void)state;
    for (int row = 0; row < 3; row++) {
        serve(BREAKOUT);
        step_slider(row);
        assert_int_equal(rig_shows("no effect"), row == 0);
    }
}

static void the_predicted_path_follows_a_table(void **state) {
    (void)state;
    serve(BREAKOUT FOLLOW);
    rig_key("p");
    assert_false(rig_shows("no predicted path"));
    PathPreview paths = {0};
    assert_true(path_preview_extend(&paths, rig.session, 60));
    assert_int_equal(paths.present.track_count, 1);
    assert_int_equal(paths.present.tracks[0].points.count, 301);
    assert_true(paths.present.tracks[0].points.items[300].x == score() + 600);
    path_preview_free(&paths);
}

static void ghosts_follow_a_table(void **state) {
    (void)state;
    rig_open_script(BREAKOUT FOLLOW);
    assert_true(studio_open_tool(rig.studio, "compare", "fast", &(Error){0}));
    rig_frames(2);
    rig_key("space");
    Ghost ghost = {0};
    for (int i = 0; i < 19; i++) {
        rig_frame();
        assert_true(ghost_follow(&ghost, session_game(rig.session), &(Error){0}));
    }
    assert_true(rig_find("^fast").x == 10 + (score() - 10) * 5 / 2);
    assert_true(ghost.points.items[18].x == score());
    ghost_free(&ghost);
}

static void a_rival_plays_in_a_game_that_holds_a_closure(void **state) {
    (void)state;
    rig_open_script("local speed = tunable('speed', 2)\n"
                    "preset('fast', { speed = 5 })\n"
                    "local ball, move = body('ball', { x = 10, y = 300 })\n"
                    "action('start', { 'space' })\n"
                    "state('title', { start = 'play' })\n"
                    "state('play', { tick = function() move() end, enter = function()\n"
                    "  reset()\n"
                    "  local moves = 0\n"
                    "  move = function() moves = moves + 1; ball.x = 10 + moves * speed end\n"
                    "end })");
    assert_true(studio_open_tool(rig.studio, "compare", "fast", &(Error){0}));
    rig_key("space");
    rig_frames(20);
    rig_key("p");
    double flown = studio_world(rig.studio)->bodies.all.items[0].x - 10;
    assert_true(flown == 42 && rig_find("^fast").x == 10 + flown * 5 / 2);
}

static void with_nothing_to_follow_the_tools_say_so(void **state) {
    (void)state;
    rig_open_script(BREAKOUT);
    rig_key("p");
    rig_frame();
    assert_true(rig_shows("no predicted path"));
    Error error;
    assert_false(studio_open_tool(rig.studio, "ghost", "best", &error));
    assert_non_null(strstr(error.text, "follow = "));
    assert_true(studio_open_tool(rig.studio, "compare", "fast", &error));
    rig_frames(2);
    assert_true(rig_shows("not as ghosts") && rig_shows("^the sliders"));
}

static void following_what_has_no_position_is_an_error(void **state) {
    (void)state;
    rig_open_script("game {\n  follow = function() return { pos = {} } end }");
    assert_non_null(strstr(session_status(rig.session)->fault.text, "script.lua:2: follow's"));
}

static void the_banner_shows_a_call_stack(void **state) {
    (void)state;
    rig_open_script("game {}");
    Error error = {.text = "a.lua:3: no good\n  in hurt (a.lua:3)\n  in update (b.lua:9)"};
    session_fault(rig.session, &error);
    rig_frame();
    assert_true(rig_shows("^a.lua:3") && rig_shows("^no good"));
    assert_true(rig_find("^in update (b.lua:9)").y > rig_find("^in hurt (a.lua:3)").y);
    Text deep = {0};
    for (int i = 0; i < 30; i++)
        text_add_format(&deep, "\n  f%d: x", i);
    error_set(&error, ERROR_FAULT, "no place%s", deep.bytes);
    text_free(&deep);
    session_fault(rig.session, &error);
    rig_frame();
    assert_true(rig_shows("^no place") && rig_shows("^f10: x") && rig_shows("and 19 more"));
}

static void open_with_key(const char *key) {
    rig_open_script(path_format("action('it', { '%s' })\n"
                                "state('play', { it = function() print 'fired' end })",
                                key)
                        .text);
}

static void every_key_that_can_be_bound_fires(void **state) {
    (void)state;
    size_t tried = 0;
    for (unsigned button = BUTTON_NONE + 1; button < BUTTON_MOUSE_LEFT; button++) {
        Name key = button_name((Button)button);
        if (!*key.text || strchr("'\\+", *key.text))
            continue;
        open_with_key(key.text);
        rig_key(key.text);
        if (!rig_shows("^fired"))
            fail_msg("%s did not fire", key.text);
        tried++;
    }
    assert_true(tried > 70);
}

static void the_studio_stays_within_reach_of_a_game_that_binds_its_keys(void **state) {
    (void)state;
    open_with_key("tab");
    rig_key("tab");
    assert_true(rig.studio->panel_open);
    open_with_key("escape");
    rig_key("tab");
    rig_key("escape");
    assert_true(!rig.studio->panel_open && !rig_shows("^fired"));
    rig_key("escape");
    assert_true(rig_shows("^fired") && !studio_is_modal(rig.studio));
    rig_key("shift+escape");
    assert_true(studio_is_modal(rig.studio));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slider_that_comes_too_late_says_so_and_replays_the_round),
        cmocka_unit_test(a_slider_that_acts_at_once_or_only_on_looks_says_nothing),
        cmocka_unit_test(the_predicted_path_follows_a_table),
        cmocka_unit_test(ghosts_follow_a_table),
        cmocka_unit_test(a_rival_plays_in_a_game_that_holds_a_closure),
        cmocka_unit_test(with_nothing_to_follow_the_tools_say_so),
        cmocka_unit_test(following_what_has_no_position_is_an_error),
        cmocka_unit_test(the_banner_shows_a_call_stack),
        cmocka_unit_test(every_key_that_can_be_bound_fires),
        cmocka_unit_test(the_studio_stays_within_reach_of_a_game_that_binds_its_keys),
    };
    return cmocka_run_group_tests(tests, NULL, rig_tear_down);
}
