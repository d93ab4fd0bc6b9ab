// A pupil answers a lesson and hands it in, and the teacher drops the file on the window.
#include "../support/rig.h"

#include "runtime/answers/results.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static void open_at(int pages) {
    rig_open("lessons/projectile");
    rig_frames(2);
    while (pages-- > 0)
        rig_key("page_down");
}

static void enter(const char *text) {
    rig_key("enter");
    rig_type(text);
    rig_key("enter");
}

static void turn_twice(void) {
    rig_key("page_down");
    rig_key("page_down");
}

static void throw_at(const char *speed) {
    tuning_set_text(rig.studio, tunables_find(studio_tunables(rig.studio), "speed", &(Error){0}),
                    speed, false);
    rig_frames(3);
    for (int i = 0; i < 80 && !session_status(rig.session)->paused; i++)
        studio_advance(rig.studio, 0.25);
    rig_frames(2);
}

static Path capture(const char *name) {
    return path_format("%s/captures/%s", folder_for_user().text, name);
}

static void drop(const char *path) {
    rig_event((UiEvent){UI_DROP_FILE, .text = path});
    rig_frames(2);
}

static void answers_go_from_the_keyboard_to_the_class(void **state) {
    (void)state;
    open_at(1);
    enter("It is level");
    turn_twice();
    rig_key("2");
    turn_twice();
    enter("lots");
    assert_true(rig_shows("Type a number"));
    enter(" 48,5 m");
    rig_key("page_down");
    rig_key("page_up");
    enter("58.8"); // too late: the answer has been seen
    assert_true(rig_shows("Your answer: 48.5 m"));
    turn_twice();
    turn_twice();
    throw_at("22");
    assert_true(rig_shows("^You did it!"));
    throw_at("18");
    assert_true(rig_shows("^Not yet") && rig_shows("^Won earlier"));
    enter("../Pupil É");
    Path file = capture("Projectiles-1.---Pupil-É.answers.json");
    assert_string_equal(rig_read(file.text),
                        "{\"format\":\"pipit answers\",\"version\":1,\"lesson\":\"Projectiles\","
                        "\"name\":\"../Pupil É\",\"answers\":[\n"
                        "{\"step\":2,\"ask\":\"What is its velocity at the very top? What is the "
                        "force there?\",\"guess\":\"It is level\","
                        "\"values\":{\"angle\":\"45\",\"speed\":\"20\"}},\n"
                        "{\"step\":3,\"ask\":\"Does it go further at 60°?\",\"guess\":\"Just as "
                        "far\",\"values\":{\"angle\":\"30\",\"speed\":\"20\"}},\n"
                        "{\"step\":4,\"ask\":\"How far at twice the speed?\",\"guess\":\"48.5\","
                        "\"values\":{\"angle\":\"45\",\"speed\":\"12\"}},\n"
                        "{\"step\":6,\"ask\":\"Land in the basket.\",\"won\":true,"
                        "\"seed\":\"000000000000002a\","
                        "\"values\":{\"angle\":\"45\",\"speed\":\"22\",\"drag\":\"0\"}}]}\n");

    throw_at("22");
    assert_true(rig_shows("^Saved"));

    open_at(1);
    assert_false(rig_shows("It is level"));
    drop(file.text);
    drop(capture("").text);
    assert_true(rig_shows("“It is level”") && rig_shows("^Handed in: 1") && rig_shows("duplicate"));
    turn_twice();
    turn_twice();
    assert_true(rig_shows("^48.5 m"));
    rig_click(rig_find("Save the table"));
    assert_non_null(strstr(rig_read(capture("Projectiles-1.class.csv").text), ",48.5,45,12,won,"));

    rig_open("flappy");
    drop(file.text);
    assert_true(rig_shows("open the lesson"));
}

static void a_comma_that_may_mark_thousands_is_refused(void **state) {
    (void)state;
    open_at(5);
    enter("−0,125 m");
    assert_true(rig_shows("^-0.125"));
    enter("1,200");
    assert_true(rig_shows("Type a number") && rig_shows("^-0.125"));
}

static void closing_the_window_loses_no_answer(void **state) {
    (void)state;
    open_at(1);
    enter("Half done");
    open_at(1);
    assert_true(rig_shows("^Half done"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(answers_go_from_the_keyboard_to_the_class),
        cmocka_unit_test(closing_the_window_loses_no_answer),
        cmocka_unit_test(a_comma_that_may_mark_thousands_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, rig_tear_down);
}
