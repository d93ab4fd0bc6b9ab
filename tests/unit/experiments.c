// A lesson's experiments and slopes, held to their closed forms, and its code and spreadsheets.
#include "../support/rig.h"

#include "sim/body/measure.h"
#include "studio/experiment/experiment.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static const char THROW[] =
    "local si = require 'lib.si'\n"
    "local up = tunable('up', 4, { min = 0, max = 20, unit = 'm/s' })\n"
    "si.scene { left = -1, right = 7, bottom = -1, top = 6 }\n"
    "local ball = si.body('ball', { vx = 1 })\n"
    "action('kick', { 'space' })\n"
    "on('kick', function() if up == 7 then error 'no' end ball.vy = up end)\n"
    "lesson { seconds = 1, presses = { { 0, 'kick' } }, overlays = { 'grid' },\n"
    "  { experiment = { slider = 'up', measure = 'height' } }, { graphs = { 'speed' } } }\n";

static const Experiment *experiment(void) {
    return studio_state(rig.studio, &tool_experiment);
}

static void settle(void) {
    for (int i = 0; i < 80 && !session_status(rig.session)->paused; i++)
        studio_advance(rig.studio, 0.25);
    do
        rig_frame();
    while (experiment()->wanted.count > 0);
}

static void open_step(const char *lesson, const char *step) {
    rig_open(lesson);
    assert_true(studio_open_tool(rig.studio, "lesson", step, &(Error){0}));
    rig_frames(3);
    settle();
}

static void fill(void) {
    rig_click(rig_find("^Fill in the curve"));
    settle();
}

static void each_run_adds_a_point_and_a_button_adds_the_rest(void **state) {
    (void)state;
    open_step("lessons/projectile", "3");
    fill(); // not before the answer
    assert_true(experiment()->trials.count == 1 && rig_shows("^35.35"));
    rig_key("page_down");
    settle();
    assert_int_equal(experiment()->trials.count, 2);
    Hash before = game_hash(session_game(rig.session));
    fill();
    assert_true(game_hash(session_game(rig.session)) == before && rig_value("angle") == 60);
    assert_int_equal(experiment()->trials.count, 19);
    for (size_t i = 0; i < 19; i++) {
        const StepTrial *trial = &experiment()->trials.items[i];
        assert_true(trial->value == 5 * (double)i && trial->path.count > 50);
        assert_true(fabs(trial->result - 400 / 9.8 * sin(trial->value * acos(0) / 45)) < 1e-4);
    }
    rig_key("page_down");
    assert_true(experiment()->trials.count == 0 && !rig_shows("Fill in"));
}

static void another_slider_starts_another_curve(void **state) {
    (void)state;
    open_step("lessons/spring", "4");
    rig_key("page_down");
    rig_key("ctrl+g");
    settle();
    assert_int_equal(experiment()->trials.count, 20);
    for (size_t i = 0; i < 20; i++) {
        const StepTrial *trial = &experiment()->trials.items[i];
        assert_true(fabs(trial->result / (4 * acos(0) * sqrt(trial->value / 20)) - 1) < 1e-3);
    }
    tuning_set_text(rig.studio,
                    tunables_find(studio_tunables(rig.studio), "stiffness", &(Error){0}), "80",
                    false);
    rig_frames(3);
    settle();
    assert_true(experiment()->trials.count == 1 && experiment()->earlier.count == 20);
    assert_true(rig_shows("^0.993"));
}

static void runs_have_the_steps_presses_and_the_view_fits_them(void **state) {
    (void)state;
    rig_write("./throw.lua", THROW);
    open_step("./throw.lua", "1");
    fill();
    assert_false(session_status(rig.session)->has_fault);
    assert_int_equal(experiment()->trials.count, 21);
    for (size_t i = 0; i < 21; i++) {
        double result = experiment()->trials.items[i].result;
        assert_true(i == 7 ? isnan(result) : fabs(result - ((double)i - 4.9)) < 1e-6);
    }
    const Rules *rules = studio_world(rig.studio)->rules;
    Vector top = {0, measure_origin(rules, NULL).y - 15.1 * measure_scale(rules)};
    assert_true(top.y < 0 && studio_from_world(rig.studio, top).y >= rig.studio->stage.y);
}

static void the_slope_of_a_falls_speed_is_gravity(void **state) {
    (void)state;
    rig_write("./throw.lua", THROW);
    open_step("./throw.lua", "2");
    Point button = rig_find("^Slope");
    rig_click(button);
    assert_true(rig_shows("^-9.80 m/s²") && !rig_shows("÷"));
    Tick tick = studio_world(rig.studio)->tick;
    rig_mouse(UI_MOVE, (Point){button.x - 50, button.y - 80});
    rig_mouse(UI_DOWN, (Point){button.x - 50, button.y - 80});
    rig_mouse(UI_MOVE, (Point){button.x - 250, button.y - 80});
    rig_mouse(UI_UP, (Point){button.x - 250, button.y - 80});
    assert_true(rig_shows(" s = -9.80 m/s²") && rig_shows("m/s ÷"));
    assert_true(studio_world(rig.studio)->tick == tick);
}

static void code_shows_values_where_tunables_are_read(void **state) {
    (void)state;
    rig_open_script(
        "\xEF\xBB\xBFlocal g = tunable('pull', 3.25)\r\n"
        "game {} lesson { { code = 'Idée' }, { code = 'Idée', values = { pull = 7.5 } }, {} }\r\n"
        "--Idée \r\n"
        "local t = { g = g, 'g', pull = 1 } -- g\r\n"
        "\tt.pull = t.g .. g\r\n"
        "\r\n"
        "local hidden = g\r\n");
    rig_frames(2);
    assert_true(rig_shows("^local t = { g = g") && rig_shows("^, 'g', pull = 1 } -- g"));
    assert_true(rig_shows("^ t.pull = t.g .. g") && rig_shows("^3.25") && !rig_shows("hidden"));
    rig_key("page_down");
    assert_true(rig_shows("^7.5") && !rig_shows("^3.25"));
    rig_key("page_down");
    assert_false(rig_shows("local t"));
}

static void save_as(const char *name) {
    rig_key("ctrl+shift+e");
    rig_type(name);
    rig_key("enter");
}

static void a_spreadsheet_goes_where_the_user_chooses(void **state) {
    (void)state;
    Path folder;
    rig_write("./marks/7b/old.csv", "kept");
    assert_true(file_real_path("marks", &folder));
    rig_write("./throw.lua", THROW);
    open_step("./throw.lua", "1");
    fill();
    rig_key("ctrl+shift+e");
    rig_key("escape");
    assert_false(rig_shows("Save the spreadsheet"));
    save_as(path_join(folder.text, "fall").text);
    assert_non_null(strstr(rig_read("marks/fall.csv"), "ball height (m)"));
    Path lengthy = path_format("%0150d.csv", 7);
    save_as(lengthy.text);
    assert_non_null(strstr(rig_read(path_join("marks", lengthy.text).text), "ball height (m)"));
    save_as("7b/old");
    assert_true(rig_shows("exists already") && string_equal(rig_read("marks/7b/old.csv"), "kept"));
    rig_key("escape");
    save_as("nowhere/new");
    assert_true(rig_shows("Save the spreadsheet"));
    rig_key("escape");

    Point row = rig_find("^Fill in the curve");
    rig_click((Point){rig.window.width - 2 * UI_GAP - UI_ROW * 1.5F - UI_GAP, row.y});
    rig_click(rig_find("^7b/"));
    rig_type("table");
    rig_key("enter");
    const char *table = rig_read("marks/7b/table.csv");
    assert_non_null(strstr(table, "run,Height (m),lesson step,up (m/s)\r\n"));
    assert_non_null(strstr(table, "\r\n11,5.1,1. ,10\r\n"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_run_adds_a_point_and_a_button_adds_the_rest),
        cmocka_unit_test(another_slider_starts_another_curve),
        cmocka_unit_test(runs_have_the_steps_presses_and_the_view_fits_them),
        cmocka_unit_test(the_slope_of_a_falls_speed_is_gravity),
        cmocka_unit_test(code_shows_values_where_tunables_are_read),
        cmocka_unit_test(a_spreadsheet_goes_where_the_user_chooses),
    };
    return cmocka_run_group_tests(tests, NULL, rig_tear_down);
}
