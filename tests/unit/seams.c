// Where the studio's tools meet: dialogs over other tools, crowded windows, and recordings.
#include "../support/rig.h"

#include "draw/ui/wrap.h"
#include "studio/menu/opening.h"
#include "studio/time/time.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static const SessionStatus *status(void) {
    return session_status(rig.session);
}

static void open_at(const char *game, float width, float height) {
    rig_open(game);
    rig_frames(90);
    rig.window = (WindowState){width, height, .scale = 1, .full_screen = true};
    rig_frame();
}

static void the_menu_has_the_whole_window(void **state) {
    (void)state;
    open_at("lessons/gravity", 1024, 768);
    rig_key("f2");
    rig_key("escape");
    assert_true(rig_shows("^Lessons") && rig.studio->stage.width == 1024);
    assert_false(rig_shows("^Height") || rig_shows("^Measure g") || rig_shows("ms a frame"));
}

static void the_ruler_leaves_the_menus_clicks_alone(void **state) {
    (void)state;
    rig_open("flappy");
    rig_key("f4");
    rig_key("escape");
    rig_click(rig_find("^Ball"));
    assert_string_equal(studio_world(rig.studio)->rules->title, "Ball");
}

static void nothing_happens_behind_a_dialog(void **state) {
    (void)state;
    static const char *const DIALOGS[] = {"escape", "ctrl+c"};
    static const char *const KEYS[] = {"p", "l", "r", ".", "backspace", "page_down", "right"};
    for (size_t i = 0; i < 2 * COUNT_OF(DIALOGS); i++) {
        open_at(i % 2 ? "lessons/gravity" : "flappy", 1366, 768);
        if (i / 2)
            rig_key("tab");
        rig_key(DIALOGS[i / 2]);
        assert_true(studio_is_modal(rig.studio));
        uint64_t visits = status()->visits;
        for (size_t key = 0; key < COUNT_OF(KEYS); key++)
            rig_key(KEYS[key]);
        assert_int_equal(status()->visits, visits);
        rig_key("ctrl+q");
        assert_true(rig.quit);
    }
}

// As in a browser.
static void with_nothing_to_quit_to_there_is_no_quitting(void **state) {
    (void)state;
    static Host page;
    open_at("flappy", 1366, 768);
    page = *rig.studio->host;
    page.quit = NULL;
    rig.studio->host = &page;
    rig_key("ctrl+q");
    rig_key("f1");
    assert_true(rig_shows("^Full screen") && !rig_shows("^Quit"));
    rig_key("f1");
    rig_key("escape");
    assert_true(rig_shows("^Share") && !rig_shows("^Quit"));
}

static void the_list_of_keys_is_whole_and_makes_way_for_them(void **state) {
    (void)state;
    open_at("flappy", 1024, 768);
    rig_key("tab");
    rig_key("f3");
    rig_key("f1");
    Point last = rig_find("^Ctrl+Q");
    assert_true(last.x > 400 && last.y < 768);
    rig_key("tab");
    assert_false(rig_shows("^Ctrl+Q") || rig.studio->panel_open);
}

static void the_game_keeps_room_in_a_crowded_window(void **state) {
    (void)state;
    open_at("lessons/gravity", 1024, 768);
    rig_key("f6");
    rig_key("tab");
    assert_true(studio_game_area(rig.studio).width > 350);
    rig_key("tab");
    assert_true(rig_shows("^Measure g"));

    open_at("flappy", 600, 400);
    rig_key("tab");
    assert_true(rig.studio->stage.width >= 260 && rig_shows("^gravity"));
}

static void a_lessons_window_stays_at_the_size_that_it_is_dragged_to(void **state) {
    (void)state;
    rig_open("lessons/gravity");
    rig_frames(90);
    for (int width = 1000; width > 600; width -= 50) {
        rig_resize(NULL, (float)width, 500);
        rig_frames(2);
        assert_true(rig.window.width == (float)width && rig.window.height == 500);
    }
}

static void backspace_rewinds_unless_the_game_binds_it(void **state) {
    (void)state;
    rig_write("./game.lua", "action('erase', { 'backspace' })\n"
                            "on('erase', function() game.score = 1 end)");
    rig_open("game.lua");
    rig_key("backspace");
    assert_true(studio_world(rig.studio)->score == 1 && !status()->paused);

    rig_open("doodle");
    rig_key("space");
    rig_key("b");
    assert_string_equal(rig_state(), "menu");
    rig_key("backspace");
    assert_true(status()->paused);
}

static void the_time_controls_cover_neither_play_nor_notices(void **state) {
    (void)state;
    rig_open("flappy");
    rig_key("[");
    assert_true(rig_shows("^Slow motion") && !rig_shows("^1/2×"));
    rig_mouse(UI_MOVE, rig_find("^Slow motion"));
    assert_true(rig_shows("^1/2×"));
    rig_mouse(UI_MOVE, (Point){10, 10});
    rig_key("p");
    rig_key("ctrl+z");
    float notice = rig_find("nothing to undo").y;
    assert_true(notice > 0 && notice < time_controls_area(rig.studio).y);
}

static void a_bot_stays_with_its_game(void **state) {
    (void)state;
    rig_open("flappy");
    assert_true(studio_open_tool(rig.studio, "lab", NULL, &(Error){0}));
    rig_frame();
    rig_click(rig_find("^Play"));
    assert_true(rig_shows("^Stop"));
    assert_true(opening_game(rig.studio, "night", &(Error){0}));
    rig_frames(120);
    assert_string_equal(rig_state(), "ready");
}

static void values_found_in_a_recording_reach_the_script(void **state) {
    (void)state;
    const char *game = "recorded.lua";
    rig_write("./recorded.lua", "tunable('lift', 2, { step = 1 })\nbody('ball', {})\n");
    Error error;
    Session *maker = session_open(&(Launch){.games = {&game, 1}, .record_to = "run.json"}, &error);
    assert_true(session_step(maker, &error) && session_finish(maker, &error));
    session_close(maker);
    Recording recording;
    assert_true(recording_read("run.json", &recording, &error));
    rig_open("flappy");
    assert_true(session_switch(rig.session, &(Launch){.playback = &recording}, &error));
    rig_key("tab");
    rig_key("right");
    rig_key("ctrl+s");
    assert_true(rig_shows("^Open the game (Ctrl+S)"));
    rig_key("ctrl+s");
    assert_true(!session_playback(rig.session) && rig_value("lift") == 3);
    assert_non_null(strstr(rig_read(game), "'lift', 2"));
    rig_key("ctrl+s");
    assert_non_null(strstr(rig_read(game), "'lift', 3"));
    recording_free(&recording);
}

static void a_value_is_saved_under_a_mod(void **state) {
    (void)state;
    rig_write("./base.lua", "tunable('lift', 2, { step = 1 })\nbody('ball', {})\n");
    rig_write("./tint.lua", "extends 'base.lua'\n");
    rig_open("flappy");
    Launch launch = {.games = {(const char *[]){"base.lua", "tint.lua"}, 2}};
    assert_true(session_switch(rig.session, &launch, &(Error){0}));
    rig_key("tab");
    rig_key("right");
    rig_key("ctrl+s");
    assert_true(rig_value("lift") == 3 && rig_shows("^Saved"));
    assert_non_null(strstr(rig_read("base.lua"), "'lift', 3"));
}

static void a_number_is_not_parted_from_its_unit(void **state) {
    (void)state;
    const Metrics metrics = {.text_width = rig_text_width};
    const char *rest = "It takes 1.01 s.";
    assert_int_equal(wrap_line(&rest, &metrics, (TextStyle){0}, 7 * 14).length, 8);
    assert_string_equal(rest, "1.01 s.");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_menu_has_the_whole_window),
        cmocka_unit_test(the_ruler_leaves_the_menus_clicks_alone),
        cmocka_unit_test(nothing_happens_behind_a_dialog),
        cmocka_unit_test(with_nothing_to_quit_to_there_is_no_quitting),
        cmocka_unit_test(the_list_of_keys_is_whole_and_makes_way_for_them),
        cmocka_unit_test(the_game_keeps_room_in_a_crowded_window),
        cmocka_unit_test(a_lessons_window_stays_at_the_size_that_it_is_dragged_to),
        cmocka_unit_test(backspace_rewinds_unless_the_game_binds_it),
        cmocka_unit_test(the_time_controls_cover_neither_play_nor_notices),
        cmocka_unit_test(a_bot_stays_with_its_game),
        cmocka_unit_test(values_found_in_a_recording_reach_the_script),
        cmocka_unit_test(a_value_is_saved_under_a_mod),
        cmocka_unit_test(a_number_is_not_parted_from_its_unit),
    };
    return cmocka_run_group_tests(tests, NULL, rig_tear_down);
}
