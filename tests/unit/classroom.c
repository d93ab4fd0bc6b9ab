// What a class sees and takes home: arrows, energies, the ruler, sliders and the spreadsheet.
#include "../support/rig.h"

#include "studio/lesson/lesson_state.h"
#include "studio/measure/measuring.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define SCENE(top)                                                                                 \
    "local si = require 'lib.si' si.scene { left = -" #top ", right = " #top ", bottom = -" #top   \
    ", top = " #top " }\n"

#define assert_near(got, expected, within) assert_true(fabs((got) - (expected)) <= (within))

static const Samples *samples(void) {
    return &measuring_of(rig.studio)->sampler.samples;
}

static const double *latest(size_t body) {
    return samples()->items[samples()->count - 1].bodies[body].values;
}

static void finish_run(void) {
    rig_frames(2);
    for (int i = 0; i < 80 && !session_status(rig.session)->paused; i++)
        studio_advance(rig.studio, 0.25);
    rig_resize(NULL, 1400, 900);
    rig_frames(2);
}

static void run_lesson(const char *name, int pages) {
    rig_open(name);
    for (int i = 0; i < pages; i++)
        rig_key("page_down");
    finish_run();
}

static void run_script(const char *text) {
    rig_write("./game.lua", text);
    run_lesson("game.lua", 0);
}

static void assert_steady(Quantity quantity, double joules) {
    assert_true(samples()->count > 60);
    for (size_t i = 0; i < samples()->count; i++)
        assert_near(samples()->items[i].bodies[0].values[quantity], joules, joules * 1e-5);
}

static void a_springs_energy_is_steady(void **state) {
    (void)state;
    run_script(SCENE(1) "si.spring(si.body('it', { x = 0.3, mass = 0.5, gravity = 0 }), "
                        "{ stiffness = 20 }) lesson { { seconds = 6, graphs = { 'energy' } } }");
    assert_steady(QUANTITY_ENERGY, 0.9);
    assert_true(rig_shows("^elastic") && rig_shows("^0.90") && !rig_shows("^heat"));
    assert_true(rig_shows("^time 6.00 s"));
}

static void drag_leaves_potential_energy_alone_and_makes_heat(void **state) {
    (void)state;
    run_script(SCENE(200) "si.drag(si.body('it', { y = 200, mass = 80 }), { quadratic = 2 })\n"
                          "lesson { { seconds = 7, graphs = { 'energy' } } }");
    assert_near(latest(0)[QUANTITY_POTENTIAL], 80 * 9.8 * latest(0)[QUANTITY_HEIGHT], 0.1);
    assert_steady(QUANTITY_TOTAL, 80 * 9.8 * 200);
    assert_true(latest(0)[QUANTITY_HEAT] > 70000 && rig_shows("^heat"));
}

static void potential_energy_survives_drag_through_gravity_and_follows_a_new_planet(void **state) {
    (void)state;
#define FALL(rule)                                                                                 \
    SCENE(200)                                                                                     \
    "local it = si.body('it', { y = 200, mass = 80 }) on('tick', function() it.gravity = " rule    \
    " end) lesson { { seconds = 7, graphs = { 'energy' } } }"
    run_script(FALL("9.8 - it.vy ^ 2 / 40"));
    assert_near(latest(0)[QUANTITY_POTENTIAL], 80 * 9.8 * latest(0)[QUANTITY_HEIGHT], 0.1);
    run_script(FALL("game.tick < 60 and 9.8 or 1.62"));
    assert_near(latest(0)[QUANTITY_POTENTIAL], 80 * 1.62 * latest(0)[QUANTITY_HEIGHT], 0.1);
}

static void bounces_friction_and_drag_turn_all_the_energy_into_heat(void **state) {
    (void)state;
    run_script(SCENE(9) "si.drag(si.body('it', { y = 2, vx = 3, floor = 0, bounce = 0.6, "
                        "friction = 0.9 }), { linear = 0.5, quadratic = 0.1 })\n"
                        "lesson { { seconds = 6, graphs = { 'energy' } } }");
    assert_steady(QUANTITY_TOTAL, 9.8 * 2 + 4.5);
    assert_near(latest(0)[QUANTITY_ENERGY], 0, 1e-9);
}

static void each_force_has_an_arrow_with_its_name_and_size(void **state) {
    (void)state;
    run_lesson("lessons/drag", 2);
    assert_true(rig_shows("^weight 784 N") && rig_shows("^drag 781 N") &&
                rig_shows("^velocity 55.9 m/s"));
    run_script(SCENE(9) "si.push(si.body('it', { floor = 0, mass = 2 }), { x = 4, name = 'Zug' })\n"
                        "lesson { { seconds = 1, overlays = { 'arrows' } } }");
    assert_true(rig_shows("^Zug 4.0 N") && rig_shows("^ground 19.6 N") &&
                rig_shows("^velocity 2.0 m/s"));
    run_script(SCENE(9) "si.push(si.body('it', {}), { x = 0.05 })\n"
                        "lesson { { seconds = 1, overlays = { 'arrows' } } }");
    assert_true(rig_shows("^push 0.050 N"));
}

static void the_ruler_times_a_fall_to_its_landing_and_g_is_not_given_away(void **state) {
    (void)state;
    run_lesson("lessons/gravity", 0);
    assert_false(rig_shows("^9.8") || rig_shows("^Gravity"));
    Point top = studio_from_world(rig.studio, (Vector){220, 60});
    Point landed = studio_from_world(rig.studio, (Vector){221, 361});
    rig_mouse(UI_MOVE, top);
    rig_mouse(UI_DOWN, top);
    rig_mouse(UI_MOVE, landed);
    rig_mouse(UI_UP, landed);
    assert_true(rig_shows("^5.000 m down") && rig_shows("^in 1.010 s"));
}

static void the_ruler_finds_the_first_dot_of_a_long_throw(void **state) {
    (void)state;
    run_script(SCENE(100) "si.body('it', { vx = 10, vy = 40 })\n"
                          "lesson { { seconds = 9, overlays = { 'grid' } } }");
    Point start = studio_from_world(rig.studio, samples()->items[0].bodies[0].at);
    Point end = studio_from_world(rig.studio, samples()->items[540].bodies[0].at);
    rig_mouse(UI_MOVE, start);
    rig_mouse(UI_DOWN, start);
    rig_mouse(UI_MOVE, end);
    rig_mouse(UI_UP, end);
    assert_true(rig_shows("^90.000 m across") && rig_shows("^in 9.000 s"));
}

// How far across the screen that series' lines have ink.
static double ink_of(size_t series) {
    const DrawList *list = studio_draw(rig.studio);
    double ink = 0;
    for (size_t i = 0; i < list->commands.count; i++) {
        const DrawCommand *line = &list->commands.items[i];
        if (line->kind == DRAW_LINE &&
            line->path.color == theme_series(rig.studio->ui.theme, series))
            ink += list->points.items[line->path.first + line->path.count - 1].x -
                   list->points.items[line->path.first].x;
    }
    return ink;
}

static size_t white_dots(void) {
    const DrawList *list = studio_draw(rig.studio);
    size_t count = 0;
    for (size_t i = 0; i < list->commands.count; i++) {
        const DrawCommand *command = &list->commands.items[i];
        count += command->kind == DRAW_RECT && command->rect.area.width == 8 &&
                 command->rect.color == COLOR_WHITE;
    }
    return count;
}

static void level_lines_differ_by_their_dashes_and_every_dot_is_white(void **state) {
    (void)state;
    run_script(SCENE(9) "si.body('it', { x = -8, y = 1, vx = 4, gravity = 1e-4 })\n"
                        "lesson { { seconds = 4, graphs = { 'energy' }, overlays = { 'grid' } } }");
    assert_true(ink_of(0) > 2 * ink_of(1) && ink_of(1) > 2 * ink_of(2) && ink_of(2) > 50);
    assert_in_range(white_dots(), 39, 40);
}

static void balls_that_a_script_steps_have_their_real_speeds(void **state) {
    (void)state;
    run_lesson("lessons/timestep", 2);
    const Measures *fast = &samples()->items[72].bodies[2];
    assert_near(fast->values[QUANTITY_SPEED], -4.9, 1e-6);
    assert_near(fast->values[QUANTITY_ACCELERATION], -9.8, 1e-6);
    assert_near(fast->values[QUANTITY_ENERGY], 49, 0.2);
    rig_key("ctrl+e");
    const char *sheet =
        rig_read(path_format("%s/captures/timestep-1.csv", folder_for_user().text).text);
    assert_non_null(strstr(sheet, ",lesson step,Stepping,Slowest computer (frames/s),"));
    assert_non_null(strstr(sheet, ",2. Scale the step,scaled,30,9.8,0\r\n"));
    assert_non_null(strstr(sheet, ",-4.9,-9.8,"));
}

static void type_value(const char *shown, const char *typed) {
    rig_click(rig_find(shown));
    rig_type(typed);
    rig_key("enter");
}

static void a_slider_has_a_label_takes_a_comma_and_goes_back_to_its_steps_value(void **state) {
    (void)state;
    run_script("game {} tunable('g', 1.25, { label = 'Pull of the planet' })\n"
               "lesson { { sliders = { 'g' }, values = { g = 3.75 }, seconds = 1 } }");
    type_value("^3.75", "9,5");
    assert_true(rig_shows("^Pull of the planet") && rig_value("g") == 9.5);
    type_value("^9.5", "0,125");
    type_value("^0.125", "1,000");
    assert_true(rig_value("g") == 0.125 && rig_shows("with a point"));
    Point field = rig_find("^0.125");
    for (int x = 60; x < 140 && rig_value("g") == 0.125; x += 10)
        rig_click((Point){field.x + (float)x, field.y});
    assert_true(rig_value("g") == 3.75);
}

static void the_frog_that_cannot_stop_is_still_running_at_the_end(void **state) {
    (void)state;
    run_lesson("lessons/jump", 0);
    assert_near(latest(0)[QUANTITY_SPEED_ACROSS], 2, 1e-9);
}

static void a_swept_crash_shows_the_path_that_hit(void **state) {
    (void)state;
    run_lesson("lessons/hitboxes", 7);
    assert_true(rig_shows("Crash!") && rig_shows("^its path"));
}

static void the_keys_of_two_players_are_listed_in_two_columns(void **state) {
    (void)state;
    rig_open("volley");
    rig_resize(NULL, 1400, 900);
    rig_key("f1");
    assert_true(rig_shows("^Left 2"));
    assert_true(rig_find("^Left 2").x == rig_find("^Jump 2").x);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_springs_energy_is_steady),
        cmocka_unit_test(drag_leaves_potential_energy_alone_and_makes_heat),
        cmocka_unit_test(potential_energy_survives_drag_through_gravity_and_follows_a_new_planet),
        cmocka_unit_test(bounces_friction_and_drag_turn_all_the_energy_into_heat),
        cmocka_unit_test(each_force_has_an_arrow_with_its_name_and_size),
        cmocka_unit_test(the_ruler_times_a_fall_to_its_landing_and_g_is_not_given_away),
        cmocka_unit_test(the_ruler_finds_the_first_dot_of_a_long_throw),
        cmocka_unit_test(level_lines_differ_by_their_dashes_and_every_dot_is_white),
        cmocka_unit_test(balls_that_a_script_steps_have_their_real_speeds),
        cmocka_unit_test(a_slider_has_a_label_takes_a_comma_and_goes_back_to_its_steps_value),
        cmocka_unit_test(the_frog_that_cannot_stop_is_still_running_at_the_end),
        cmocka_unit_test(a_swept_crash_shows_the_path_that_hit),
        cmocka_unit_test(the_keys_of_two_players_are_listed_in_two_columns),
    };
    return cmocka_run_group_tests(tests, NULL, rig_tear_down);
}
