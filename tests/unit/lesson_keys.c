// A lesson's page, worked by keyboard alone.
#include "../support/rig.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static void open_lesson(const char *more) {
    rig_open_script(
        path_format("game {} %s\n"
                    "tunable('pull', 5, { min = 0, max = 10, step = 1 })\n"
                    "lesson { sliders = { 'pull' }, { title = 'One' }, { title = 'Two' } }",
                    more)
            .text);
    rig_frames(2);
}

static void press(const char *key, int times) {
    while (times-- > 0)
        rig_key(key);
    rig_frame();
}

static void arrows_and_enter_work_the_field_the_slider_and_the_buttons(void **state) {
    (void)state;
    open_lesson("");
    press("down", 2);
    press("enter", 1);
    rig_type("7");
    press("enter", 1);
    assert_true(rig_value("pull") == 7);
    press("down", 1);
    press("left", 3); // past the saved value, where the reset button goes and comes back
    assert_true(rig_value("pull") == 4);
    press("up", 2);
    press("enter", 1);
    assert_true(rig_value("pull") == 5);
    press("escape", 1);
    press("up", 1);
    press("enter", 1);
    assert_true(rig_shows("^Two"));
}

static void a_game_keeps_its_arrows_unless_ctrl_is_held(void **state) {
    (void)state;
    open_lesson("action('jump', { 'up' })");
    press("up", 1);
    press("enter", 1);
    assert_true(rig_shows("^One"));
    press("ctrl+up", 1);
    press("enter", 1);
    assert_true(rig_shows("^Two"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arrows_and_enter_work_the_field_the_slider_and_the_buttons),
        cmocka_unit_test(a_game_keeps_its_arrows_unless_ctrl_is_held),
    };
    return cmocka_run_group_tests(tests, NULL, rig_tear_down);
}
