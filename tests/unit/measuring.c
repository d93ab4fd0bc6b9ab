// Graphs, the grid and its ruler, and the spreadsheet.
#include "../support/rig.h"

#include "studio/measure/measuring.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static const char DROP[] =
    "game { size = { 600, 600 }, pixels_per_metre = 100 }\n"
    "local g = tunable('g', 9.8)\n"
    "body('stone', { x = 300, y = 10, floor = 510, step = 'exact', gravity = g * 100 / 3600 })\n"
    "body('=1+1', { x = 100, y = 510, floor = 510 })\n"
    "readout('тики, \"doubled\"', function() return 2 * game.tick end)\n";

static void open_drop(void) {
    rig_write("./game.lua", DROP);
    rig_open("game.lua");
}

static void run_to(Tick tick) {
    while (studio_world(rig.studio)->tick < tick)
        rig_frame();
    session_pause(rig.session);
    rig_frame();
}

static const Sampler *sampler(void) {
    return &measuring_of(rig.studio)->sampler;
}

static void graphs_opened_late_show_the_whole_fall_and_leave_the_game_alone(void **state) {
    (void)state;
    open_drop();
    run_to(30);
    Hash before = game_hash(session_game(rig.session));
    rig_key("f3");
    assert_true(game_hash(session_game(rig.session)) == before);
    assert_true(rig_shows("^Height") && rig_shows("^-4.90"));
    session_resume(rig.session);
    run_to(60);
    for (Tick tick = 1; tick <= 60; tick++) {
        const double *values = sampler_sample(sampler(), tick)->bodies[0].values;
        double time = (double)tick / 60;
        assert_true(fabs(values[QUANTITY_HEIGHT] - (5 - 4.9 * time * time)) < 1e-9);
        assert_true(fabs(values[QUANTITY_ACCELERATION] + 9.8) < 1e-9);
        assert_true(fabs(values[QUANTITY_ENERGY] - 49) < 1e-9);
    }
}

static void the_cursor_follows_a_rewind_and_a_click_on_a_graph_rewinds(void **state) {
    (void)state;
    open_drop();
    rig_key("f3");
    run_to(200);
    session_seek(rig.session, 15);
    rig_frame();
    assert_true(rig_shows("^-2.45") && sampler_sample(sampler(), 200));
    Point label = rig_find("^time 0.25 s");
    rig_click((Point){label.x - 60, label.y - 60});
    assert_in_range(studio_world(rig.studio)->tick, 40, 80);
    session_resume(rig.session);
    rig_frames(2);
    assert_null(sampler_sample(sampler(), 200));
}

static void a_run_with_other_values_stays_to_compare_with(void **state) {
    (void)state;
    open_drop();
    rig_key("f3");
    run_to(60);
    rig_key("r");
    assert_false(rig_shows("^before"));
    run_to(120);
    Settings moon = {&(Setting){{"g"}, {"1.6"}}, 1, 1};
    assert_true(session_set(rig.session, &moon, &(Error){0}));
    rig_key("r");
    assert_true(rig_shows("^before"));
}

static void the_ruler_snaps_to_the_path_and_gives_distance_and_time(void **state) {
    (void)state;
    open_drop();
    rig_key("f4");
    run_to(70);
    assert_true(rig_shows("squares of 0.5 m") || rig_shows("squares of 1 m"));
    Point top = studio_from_world(rig.studio, (Vector){303, 17});
    Point later = studio_from_world(rig.studio, (Vector){296, 10 + 313.6 + 8});
    rig_mouse(UI_MOVE, top);
    rig_mouse(UI_DOWN, top);
    rig_mouse(UI_MOVE, later);
    rig_mouse(UI_UP, later);
    assert_true(rig_shows("^3.136 m down") && rig_shows("^in 0.800 s"));
}

static const char *exported(int number) {
    rig_key("ctrl+e");
    return rig_read(path_format("%s/captures/game-%d.csv", folder_for_user().text, number).text);
}

static void the_spreadsheet_has_every_tick_and_keeps_names_as_text(void **state) {
    (void)state;
    open_drop();
    run_to(700);
    rig_resize(NULL, 1200, 1000);
    studio_show_panel(rig.studio, MEASURE_TAB);
    rig_frames(2);
    rig_click(rig_find("^=1+1"));
    const char *sheet = exported(1);
    assert_true(string_starts_with(sheet, "\xEF\xBB\xBFtick,time (s),stone height (m),"));
    assert_non_null(strstr(sheet, ",'=1+1 height (m),"));
    assert_non_null(strstr(sheet, ",\"тики, \"\"doubled\"\"\",g\r\n0,0,5,0,,49,"));
    assert_non_null(strstr(sheet, ",60,9.8\r\n31,"));
    assert_non_null(strstr(sheet, "\r\n30,0.5,3.775,-4.9,-9.8,49,"));
    assert_non_null(strstr(sheet, "\r\n700,"));
    rig_click(rig_find("Decimal commas"));
    assert_non_null(strstr(exported(2), "\r\n30;0,5;3,775;-4,9;-9,8;49;"));
}

static void a_read_out_and_a_spawned_body_can_be_graphed(void **state) {
    (void)state;
    rig_write("./game.lua",
              "game { size = { 600, 600 } } body('first', {}) kind('drop', { vy = 1 })\n"
              "state('s', { enter = function() spawn('drop', { x = 200, y = 100 }) end })\n"
              "readout('thrice', function() return 3 * game.tick end)");
    rig_open("game.lua");
    run_to(50);
    studio_show_panel(rig.studio, MEASURE_TAB);
    rig_frames(2);
    rig_click(rig_find("^thrice"));
    assert_true(sampler_sample(sampler(), 20)->readings[0] == 60);
    Point drop = studio_from_world(rig.studio, (Vector){200, 150});
    rig_event((UiEvent){UI_DOWN, BUTTON_MOUSE_LEFT, .modifiers = MOD_SHIFT, .at = drop});
    rig_mouse(UI_UP, drop);
    assert_true(sampler_sample(sampler(), 20)->bodies[1].values[QUANTITY_HEIGHT] == 480);
}

static void the_classrooms_games_can_be_compared_and_rewound_under_the_graphs(void **state) {
    (void)state;
    static const char *const GAMES[][2] = {
        {"ball", "moon"}, {"platformer", "floaty"}, {"volley", "gentle"}};
    for (size_t i = 0; i < COUNT_OF(GAMES); i++) {
        rig_open(GAMES[i][0]);
        rig_key("f3");
        assert_true(studio_open_tool(rig.studio, "compare", GAMES[i][1], &(Error){0}));
        rig_key("space");
        run_to(100);
        Hash then = game_hash(session_game(rig.session));
        session_resume(rig.session);
        run_to(200);
        session_seek(rig.session, 100);
        rig_frames(2);
        assert_true(game_hash(session_game(rig.session)) == then && sampler_sample(sampler(), 200));
        assert_true(rig_shows(GAMES[i][1]) && !session_status(rig.session)->has_fault);
    }
}

static void steady_graphs_allocate_nothing(void **state) {
    (void)state;
    open_drop();
    rig_key("f3");
    rig_key("f4");
    rig_frames(3000);
    const Timeline *timeline = session_timeline(rig.session);
    for (int frame = 0; frame < 1000; frame++) {
        uint64_t before = memory_allocation_count();
        rig_frame();
        if (timeline->keyframes[timeline->keyframe_count - 1].tick < studio_world(rig.studio)->tick)
            assert_int_equal(memory_allocation_count(), before); // a keyframe may need pages
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(graphs_opened_late_show_the_whole_fall_and_leave_the_game_alone),
        cmocka_unit_test(the_cursor_follows_a_rewind_and_a_click_on_a_graph_rewinds),
        cmocka_unit_test(a_run_with_other_values_stays_to_compare_with),
        cmocka_unit_test(the_ruler_snaps_to_the_path_and_gives_distance_and_time),
        cmocka_unit_test(the_spreadsheet_has_every_tick_and_keeps_names_as_text),
        cmocka_unit_test(a_read_out_and_a_spawned_body_can_be_graphed),
        cmocka_unit_test(the_classrooms_games_can_be_compared_and_rewound_under_the_graphs),
        cmocka_unit_test(steady_graphs_allocate_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, rig_tear_down);
}
