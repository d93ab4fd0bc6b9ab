// The tuning panel, through the events that a window would send.
#include "../support/rig.h"
#include "base/random.h"
#include "build_info.h"
#include "draw/color.h"
#include "runtime/game/readings.h"

#include <setjmp.h>
#include <stdarg.h>
#include <sys/stat.h>

#include <cmocka.h>

#define SCRIPT(gravity)                                                                            \
    "game { size = { 480, 720 } }\n"                                                               \
    "tunable('gravity', " gravity ", { min = 0, max = 1.5, step = 0.03, help = 'How heavy' })\n"   \
    "tunable('lift', 2 * 3, { step = 1 })\n"                                                       \
    "tunable('mode', 'set', { choices = { 'set', 'add' } })\n"                                     \
    "tunable('fair', true)\n"                                                                      \
    "preset('moon', { gravity = 0.07 })\n"
#define PLAY "body('ball', {})\n"

static Path game;

// Each game has a name of its own, and so no memo yet.
static void open_script(const char *text) {
    static int count;
    game = path_format("./game-%d.lua", ++count);
    rig_write(game.text, text);
    rig_open(game.text);
    rig_key("tab");
}

static Path memo_path(void) {
    return path_format("%s/unsaved/%s.json", folder_for_user().text,
                       session_slot(rig.session).text);
}

// The first row, which has the same name as the footer's heading.
static Point on_first_row(float from_name) {
    Point second = rig_find("^lift");
    return (Point){second.x + from_name, second.y - 28};
}

static void arrows_move_by_steps_and_undo_takes_each_back(void **state) {
    (void)state;
    open_script(SCRIPT("0.42") PLAY);
    rig_key("right");
    rig_key("shift+right");
    assert_true(rig_value("gravity") == 0.75 && rig_shows("0.42 in game-") &&
                rig_shows("How heavy"));
    rig_key("ctrl+z");
    assert_true(rig_value("gravity") == 0.45);
    rig_key("ctrl+shift+z");
    rig_key("delete");
    assert_true(rig_value("gravity") == 0.42 && session_settings(rig.session)->count == 0);
    rig_key("down");
    rig_key("down");
    rig_key("right");
    rig_key("down");
    rig_key("enter");
    assert_true(rig_value("mode") == 1 && rig_value("fair") == 0);
}

static void a_drag_shows_at_once_and_is_one_step(void **state) {
    (void)state;
    open_script(SCRIPT("0.42") PLAY);
    rig_mouse(UI_DOWN, on_first_row(190));
    double pressed = rig_value("gravity");
    rig_mouse(UI_MOVE, on_first_row(210));
    assert_true(pressed > 0.42 && rig_value("gravity") > pressed);
    rig_mouse(UI_MOVE, (Point){2000, 0});
    rig_mouse(UI_UP, (Point){2000, 0});
    assert_true(rig_value("gravity") == 1.5);
    rig_key("ctrl+z");
    assert_true(rig_value("gravity") == 0.42);
    rig_event((UiEvent){UI_WHEEL, .at = on_first_row(190), .wheel = -2});
    rig_frame();
    assert_true(rig_value("gravity") == 0.36);
}

static void shift_makes_a_drag_finer(void **state) {
    (void)state;
    open_script(SCRIPT("0.42") PLAY);
    rig_mouse(UI_DOWN, on_first_row(190));
    double pressed = rig_value("gravity");
    rig_event((UiEvent){UI_MOVE, .at = on_first_row(202), .modifiers = MOD_SHIFT});
    rig_mouse(UI_UP, on_first_row(202));
    assert_true(fabs(rig_value("gravity") - pressed - 0.03) < 1e-9);
}

static void a_typed_value_may_pass_the_sliders_end(void **state) {
    (void)state;
    open_script(SCRIPT("0.42") PLAY);
    rig_click(rig_find("^0.42"));
    rig_type("4é");
    rig_key("backspace");
    rig_key("home");
    rig_type("-");
    rig_click(rig_find("^moon")); // the typing counts, and then the preset replaces it
    rig_key("ctrl+z");
    assert_true(rig_value("gravity") == -4);
    rig_key("enter");
    rig_type("1,500");
    rig_key("enter");
    assert_true(rig_value("gravity") == -4 && rig_shows("point"));
    rig_key("enter");
    rig_key("ctrl+v");
    rig_key("ctrl+s");
    assert_string_equal(rig_read(game.text), SCRIPT("0.75") PLAY);
}

static void saving_skips_an_expression_and_can_be_undone(void **state) {
    (void)state;
    open_script(SCRIPT("0.42") PLAY);
    rig_key("right");
    rig_key("down");
    rig_key("right");
    rig_click(rig_find("^Save 2"));
    assert_string_equal(rig_read(game.text), SCRIPT("0.45") PLAY);
    assert_true(rig_shows("expression") && rig_shows("^Save 1") && rig_value("lift") == 7);
    rig_key("ctrl+z");
    rig_key("ctrl+z");
    assert_true(rig_value("gravity") == 0.42 && rig_value("lift") == 6);
}

static void an_edit_to_the_file_is_kept_and_wins(void **state) {
    (void)state;
    open_script(SCRIPT("0.42") PLAY);
    rig_key("right");
    rig_write(game.text, SCRIPT("0.9") PLAY);
    rig_key("ctrl+s");
    assert_string_equal(rig_read(game.text), SCRIPT("0.9") PLAY);
    assert_true(rig_shows("has changed"));
    rig_key("f5");
    assert_true(rig_value("gravity") == 0.9 && rig_shows("^Saved"));
}

static void a_read_only_game_offers_a_variant(void **state) {
    (void)state;
    open_script(SCRIPT("0.42") PLAY);
    chmod(game.text, 0444);
    Path memo = memo_path();
    rig_key("right");
    rig_key("ctrl+s");
    assert_true(rig_shows("read-only"));
    rig_click(rig_find("Make a variant"));
    const char *script = setup_main(game_setup(session_game(rig.session)))->path.text;
    assert_non_null(strstr(script, "/games/my-game-"));
    assert_non_null(strstr(rig_read(script), "\n  gravity = 0.45,"));
    assert_string_equal(rig_read(game.text), SCRIPT("0.42") PLAY);
    assert_true(rig_value("gravity") == 0.45 && file_info(memo.text).kind == FILE_MISSING);
}

static void presets_switch_with_a_click_and_new_ones_are_declared(void **state) {
    (void)state;
    open_script(SCRIPT("0.42") PLAY);
    rig_click(rig_find("^moon"));
    rig_click(rig_find("^add"));
    assert_true(rig_value("gravity") == 0.07);
    Point last_chip = rig_find("^moon");
    rig_click((Point){last_chip.x + 40, last_chip.y});
    rig_type("a \"b\")");
    rig_key("enter");
    assert_string_equal(
        rig_read(game.text),
        SCRIPT("0.42") "preset(\"a \\\"b\\\")\", { gravity = 0.07, mode = \"add\" })\n" PLAY);
    rig_click(rig_find("^default"));
    assert_true(rig_value("gravity") == 0.42 && rig_value("mode") == 0);
    rig_click(rig_find("^a \"b\")"));
    assert_true(rig_value("gravity") == 0.07 && rig_value("mode") == 1);
    rig_open(game.text);
    assert_false(rig_shows("not saved"));
}

static void unsaved_values_are_offered_until_they_are_answered(void **state) {
    (void)state;
    open_script(SCRIPT("0.42") PLAY);
    rig_key("right");
    rig_open(game.text);
    assert_true(rig_value("gravity") == 0.42 && rig_shows("not saved last time"));
    rig_open(game.text);
    rig_key("tab");
    rig_click(rig_find("^Restore"));
    assert_true(rig_value("gravity") == 0.45);
    rig_open(game.text);
    rig_key("tab");
    rig_click(rig_find("^Discard"));
    rig_open(game.text);
    assert_false(rig_shows("not saved"));
}

static void memos_of_other_versions(void **state) {
    (void)state;
    rig_open("flappy");
    Path memo = memo_path();
    rig_write(memo.text, rig_read(PIPIT_SOURCE_DIR "/tests/samples/memo-1.json"));
    rig_open("flappy");
    rig_key("tab");
    assert_true(rig_shows("gravity 0.6, flap_mode add"));

    rig_write(memo.text, "{\"version\": 2}");
    rig_open("flappy");
    rig_key("tab");
    rig_key("right");
    rig_close();
    assert_string_equal(rig_read(memo.text), "{\"version\": 2}");

    rig_write(memo.text, "{\"version\": 1, \"val");
    rig_open("flappy");
    assert_string_equal(rig_read(path_format("%s.damaged-1", memo.text).text),
                        "{\"version\": 1, \"val");
}

static void a_long_list_draws_what_is_in_view_and_can_be_searched(void **state) {
    (void)state;
    open_script("for i = 1, 500 do group('g' .. i // 50) tunable('t' .. i, i) end\n" PLAY);
    assert_in_range(studio_draw(rig.studio)->commands.count, 100, 600);
    Point name = rig_find("^t3");
    rig_event((UiEvent){UI_WHEEL, .at = name, .wheel = -1000});
    assert_true(rig_shows("^t500") && !rig_shows("^t3"));
    rig_key("ctrl+f");
    rig_type("T25");
    rig_key("enter");
    rig_key("down");
    assert_true(rig_shows("^t25") && rig_shows("^t259") && !rig_shows("^t260"));
    rig_key("right");
    assert_true(rig_value("t250") > 250);
}

static void flappys_read_outs_follow_the_sliders(void **state) {
    (void)state;
    rig_open("flappy");
    Readings readings = {0};
    Curves curves = {0};
    Error error;
    assert_true(readings_take(session_game(rig.session), &readings, &error));
    assert_float_equal(readings.items[0].value, 64.98, 1e-4);
    assert_float_equal(readings.items[1].value, 18.0 / 60, 1e-4);
    assert_string_equal(readings.items[2].text.text, "2.73");
    assert_true(curves_take(session_game(rig.session), &curves, &error));
    const Vector *gap = curves.items[0].lines[0].points;
    assert_true(gap[0].y == 190 && gap[CURVE_POINTS - 1].y == 140 && curves.items[0].mark == 0);
    ARRAY_FREE(&readings);
    ARRAY_FREE(&curves);
    rig_key("tab");
    rig_key("right");
    assert_true(rig_shows("^60.4"));
}

static void a_read_out_cannot_disturb_or_stop_play(void **state) {
    (void)state;
    open_script("readout('cheat', function() game.score = 9; return 'caught' end)\n"
                "readout('gone', 1) readout('gone', false)\n"
                "plot('broken', function(x) return x .. nil end)\n" PLAY);
    rig_frames(3);
    assert_true(rig_shows("^caught") && !rig_shows("^gone") && rig_shows(".lua:3:"));
    assert_true(studio_world(rig.studio)->score == 0 && !session_status(rig.session)->paused);
}

static void random_event(Random *random) {
    static const char *const KEYS[] = {"up",     "down",      "left",   "shift+right", "enter",
                                       "space",  "backspace", "ctrl+z", "ctrl+y",      "ctrl+f",
                                       "ctrl+v", "home",      "delete", "r",           "f2"};
    static const char *const TEXTS[] = {"1", "-", ".5", "e9", "gap", "é中", "\xFF"};
    static const UiEventKind POINTING[] = {UI_MOVE, UI_DOWN, UI_UP, UI_WHEEL};
    Point at = {480 + (float)random_below(random, 400), 140 + (float)random_below(random, 540)};
    uint64_t choice = random_below(random, 8);
    if (choice < COUNT_OF(POINTING))
        rig_event((UiEvent){POINTING[choice], BUTTON_MOUSE_LEFT, .at = at,
                            .wheel = (float)random_below(random, 7) - 3});
    else if (choice == COUNT_OF(POINTING))
        rig_type(TEXTS[random_below(random, COUNT_OF(TEXTS))]);
    else
        rig_key(KEYS[random_below(random, COUNT_OF(KEYS))]);
}

static void undo_takes_back_any_use_of_the_panel(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 5; seed++) {
        open_script("extends 'flappy'");
        Random random = random_seeded(seed, 0);
        uint64_t loads = session_status(rig.session)->loads;
        for (int i = 0; i < 400; i++)
            random_event(&random);
        rig_click((Point){1, 400});
        assert_true(session_status(rig.session)->loads > loads + 10);
        for (int i = 0; i < 400; i++)
            rig_key("ctrl+z");
        assert_int_equal(session_settings(rig.session)->count, 0);
    }
}

static const Tunable *tunable_named(const char *name) {
    return tunables_find(game_tunables(session_game(rig.session)), name, &(Error){0});
}

// The middle of the nth of a curve's handles, which are the only circles of their size.
static Point handle_at(int nth) {
    const DrawList *list = studio_draw(rig.studio);
    for (size_t i = 0; i < list->commands.count; i++) {
        const DrawCommand *command = &list->commands.items[i];
        if (command->kind == DRAW_RECT && command->rect.area.width == 8 &&
            command->rect.area.height == 8 && nth-- == 0)
            return rect_centre(command->rect.area);
    }
    fail();
    return (Point){0};
}

static void a_curve_is_drawn_by_hand_and_saved(void **state) {
    (void)state;
    open_script("tunable('gap', { { 0, 0 }, { 100, 100 } }, { max = 100, step = 10 })\n" PLAY);
    Point low = handle_at(0), high = handle_at(1), middle = {(low.x + high.x) / 2, high.y};
    rig_click(low);
    assert_true(rig_shows("^Saved"));
    rig_mouse(UI_DOWN, middle);
    rig_mouse(UI_MOVE, (Point){low.x + (high.x - low.x) / 4, (low.y + high.y) / 2});
    rig_mouse(UI_UP, middle);
    assert_string_equal(tunable_named("gap")->text, "0:0,25:50,100:100");
    rig_key("ctrl+z");
    assert_string_equal(tunable_named("gap")->text, "0:0,100:100");
    rig_key("ctrl+shift+z");
    rig_mouse(UI_DOWN, high);
    rig_mouse(UI_MOVE, (Point){low.x, low.y + 500});
    rig_mouse(UI_UP, (Point){0, 0});
    rig_key("ctrl+s");
    assert_non_null(strstr(rig_read(game.text), "{ { 0, 0 }, { 25, 50 }, { 100, 0 } }, { max"));
    rig_event((UiEvent){UI_DOWN, button_named("mouse_right"), .at = handle_at(1)});
    rig_frame();
    assert_string_equal(tunable_named("gap")->text, "0:0,100:0");
    rig_key("delete");
    assert_true(rig_shows("^Saved"));
}

static void a_colour_is_picked_or_typed_and_keeps_its_alpha(void **state) {
    (void)state;
    open_script("tunable('sky', '#0000ff80')\n" PLAY);
    Point field = rig_find("^#0000ff80");
    rig_click((Point){field.x - 35, field.y});
    rig_mouse(UI_DOWN, (Point){field.x - 35, field.y + 60});
    rig_mouse(UI_MOVE, (Point){0, 0});
    assert_string_equal(tunable_named("sky")->text, "#ffffff80");
    rig_mouse(UI_MOVE, (Point){5000, 0});
    rig_mouse(UI_UP, (Point){5000, 0});
    assert_true(rig_shows("^Saved"));
    rig_key("enter");
    rig_type("F80");
    rig_key("enter");
    rig_key("ctrl+s");
    assert_non_null(strstr(rig_read(game.text), "'sky', '#ff8800')"));
}

static void any_colour_survives_the_picker(void **state) {
    (void)state;
    Random random = {3};
    for (int i = 0; i < 20000; i++) {
        Color color = (Color)random_below(&random, 1U << 24U) << 8U | 0xFFU;
        assert_int_equal(color_from_hsv(color_to_hsv(color)), color);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arrows_move_by_steps_and_undo_takes_each_back),
        cmocka_unit_test(a_drag_shows_at_once_and_is_one_step),
        cmocka_unit_test(shift_makes_a_drag_finer),
        cmocka_unit_test(a_typed_value_may_pass_the_sliders_end),
        cmocka_unit_test(saving_skips_an_expression_and_can_be_undone),
        cmocka_unit_test(an_edit_to_the_file_is_kept_and_wins),
        cmocka_unit_test(a_read_only_game_offers_a_variant),
        cmocka_unit_test(presets_switch_with_a_click_and_new_ones_are_declared),
        cmocka_unit_test(unsaved_values_are_offered_until_they_are_answered),
        cmocka_unit_test(memos_of_other_versions),
        cmocka_unit_test(a_long_list_draws_what_is_in_view_and_can_be_searched),
        cmocka_unit_test(flappys_read_outs_follow_the_sliders),
        cmocka_unit_test(a_read_out_cannot_disturb_or_stop_play),
        cmocka_unit_test(undo_takes_back_any_use_of_the_panel),
        cmocka_unit_test(a_curve_is_drawn_by_hand_and_saved),
        cmocka_unit_test(a_colour_is_picked_or_typed_and_keeps_its_alpha),
        cmocka_unit_test(any_colour_survives_the_picker),
    };
    return cmocka_run_group_tests(tests, NULL, rig_tear_down);
}
