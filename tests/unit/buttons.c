// The names of keys and buttons.
#include "sim/button.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static void each_name_finds_its_own_button(void **state) {
    (void)state;
    for (unsigned button = 0; button < BUTTON_COUNT; button++) {
        Name name = button_name((Button)button);
        assert_int_equal(button_named(name.text), *name.text ? button : BUTTON_NONE);
    }
}

static void usual_names_find_the_same_keys(void **state) {
    static const char *const SAME[][2] = {
        {"lshift", "left_shift"}, {"Right Ctrl", "right_ctrl"}, {"Return", "enter"}, {"A", "a"},
        {"pageup", "page_up"},    {"ArrowLeft", "left"},        {"kp7", "keypad_7"}};
    (void)state;
    for (size_t i = 0; i < COUNT_OF(SAME); i++)
        assert_string_equal(button_name(button_named(SAME[i][0])).text, SAME[i][1]);
    assert_int_equal(button_named("lshif"), BUTTON_NONE);
}

static void shift_is_on_either_side(void **state) {
    (void)state;
    assert_true(button_matches(button_named("shift"), button_named("left_shift")));
    assert_true(button_matches(button_named("shift"), button_named("right_shift")));
    assert_false(button_matches(button_named("shift"), button_named("left_ctrl")));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_name_finds_its_own_button),
        cmocka_unit_test(usual_names_find_the_same_keys),
        cmocka_unit_test(shift_is_on_either_side),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
