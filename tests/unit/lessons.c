// Lessons in the studio: moving through them, and whether the shipped ones show what they say.
#include "../support/rig.h"

#include "platform/capture/picture.h"
#include "studio/lesson/lesson_state.h"
#include "studio/measure/measuring.h"

#include <setjmp.h>
#include <stdarg.h>
#include <sys/stat.h>

#include <cmocka.h>

enum { WIDTH = 1024, HEIGHT = 768, LONGEST_RUN = 80 };

static const char LESSON[] =
    "extends 'ball'\n"
    "lesson { seconds = 1, sliders = { 'gravity' },\n"
    "  { title = 'One', values = { gravity = 0.5 } },\n"
    "  { title = 'Two', question = { ask = 'Well?', answer = 'So.' }, graphs = { 'height' } },\n"
    "  { title = 'Three', question = { ask = 'And?', values = { gravity = 2 } } } }\n";

static const Teaching *teaching(void) {
    return studio_state(rig.studio, &tool_lesson);
}

static bool is_paused(void) {
    return session_status(rig.session)->paused;
}

static Tick ticks_run(void) {
    return studio_world(rig.studio)->tick - teaching()->began;
}

static void open_lesson(const char *text) {
    rig_write("./lesson.lua", text);
    rig_open("lesson.lua");
    rig_frames(2);
}

static void finish_run(void) {
    for (int i = 0; i < LONGEST_RUN && !is_paused(); i++)
        studio_advance(rig.studio, 0.25);
    rig_frame();
}

static void going_back_restores_a_steps_values(void **state) {
    (void)state;
    open_lesson(LESSON);
    assert_true(rig_shows("^One") && rig_value("gravity") == 0.5);
    finish_run();
    assert_int_equal(ticks_run(), 60);
    rig_click(rig_find("^0.5"));
    rig_type("3");
    rig_key("enter");
    assert_true(rig_value("gravity") == 3 && !is_paused() && ticks_run() < 5);
    rig_key("page_down");
    assert_true(rig_shows("^Two") && rig_shows("^Height") && rig_value("gravity") == 0.98);
    rig_key("page_up");
    assert_true(rig_shows("^One") && !rig_shows("^Height") && rig_value("gravity") == 0.5);
}

static void an_answer_runs_only_when_it_is_revealed(void **state) {
    (void)state;
    open_lesson(LESSON);
    rig_key("page_down");
    rig_key("space");
    rig_frames(20);
    assert_true(rig_shows("^Well?") && !rig_shows("^So.") && ticks_run() == 0);
    rig_key("page_down");
    rig_frames(20);
    assert_true(rig_shows("^So.") && ticks_run() > 15);
    rig_key("page_down");
    assert_true(rig_value("gravity") == 0.98 && !is_paused());
    rig_click(rig_find("^Show the answer"));
    assert_true(rig_value("gravity") == 2);
    rig_key("page_down");
    rig_key("page_up");
    assert_true(rig_shows("^Three") && rig_value("gravity") == 0.98);
}

static void an_edit_shows_at_once_and_keeps_the_place(void **state) {
    (void)state;
    open_lesson(LESSON);
    rig_key("page_down");
    rig_write("./lesson.lua",
              "extends 'ball' lesson { {}, { title = 'Два', values = { bounce = 1 } } }");
    rig_key("f5");
    assert_true(rig_shows("^Два") && rig_shows("^2 / 2") && rig_value("bounce") == 1);
    rig_write("./lesson.lua", "extends 'ball'");
    rig_key("f5");
    assert_false(rig_shows("^Два"));
}

static void switching_games_opens_and_closes_the_lesson(void **state) {
    (void)state;
    rig_open("flappy");
    assert_true(session_switch(
        rig.session, &(Launch){.games = {(const char *[]){"lessons/gravity"}, 1}, .live = true},
        &(Error){0}));
    rig_frames(3);
    assert_true(rig_shows("^Measure g") && rig_shows("^Height") && rig_shows("squares of"));
    assert_true(session_switch(
        rig.session, &(Launch){.games = {(const char *[]){"ball"}, 1}, .live = true}, &(Error){0}));
    rig_frames(3);
    assert_false(rig_shows("^Measure g") || rig_shows("^Height") || rig_shows("squares of"));
    assert_true(session_status(rig.session)->speed == 1);
}

static void presenting_ignores_a_clickers_stray_keys(void **state) {
    (void)state;
    open_lesson(LESSON);
    rig_key("f6");
    finish_run();
    assert_true(rig.window.full_screen && rig.studio->ui.theme->zoom > 1.3F);
    SessionStatus before = *session_status(rig.session);
    rig_write("./lesson.lua", "this is not Lua");
    const char *const strays[] = {"f5", "shift+f5", "escape", "."};
    for (size_t i = 0; i < COUNT_OF(strays); i++)
        rig_key(strays[i]);
    const SessionStatus *after = session_status(rig.session);
    assert_true(after->visits == before.visits && !after->has_fault && !rig_shows("Lessons"));
    rig_key("f6");
    rig_key("f5");
    assert_true(!rig.window.full_screen && after->has_fault);
}

static void a_persons_press_takes_over_from_the_lessons(void **state) {
    (void)state;
    rig_open("lessons/feel");
    rig_frames(40);
    assert_true(world_player(studio_world(rig.studio))->vx == 3);
    rig_key("space");
    rig_frames(300);
    assert_true(!is_paused() && world_player(studio_world(rig.studio))->x < 100);
    rig_key("r");
    finish_run();
    assert_true(is_paused() && world_player(studio_world(rig.studio))->x == 122);
}

// With real fonts, so that it is known whether the words fit.
static void every_shipped_step_is_drawn_whole_on_a_projector(void **state) {
    (void)state;
    static const char *const LESSONS[] = {"bouncing", "gravity",    "timestep", "hitboxes", "jump",
                                          "feel",     "projectile", "spring",   "drag"};
    for (size_t i = 0; i < COUNT_OF(LESSONS); i++) {
        rig_open(path_format("lessons/%s", LESSONS[i]).text);
        Picture *picture = picture_open(game_assets(session_game(rig.session)));
        Host host = *rig.studio->host;
        host.metrics = picture_metrics(picture);
        studio_close(rig.studio);
        assert_true(
            session_set(rig.session, &(Settings){0}, &(Error){0})); // or step 1's would stay
        rig.studio = studio_open(rig.session, &host, false);
        rig_key("f6");
        rig_resize(NULL, WIDTH, HEIGHT);
        rig_frames(2);
        for (size_t step = 0; step < teaching()->count; step++) {
            if (*teaching()->step.question)
                rig_key("page_down");
            finish_run();
            assert_true(teaching()->index == step && !session_status(rig.session)->has_fault);
            assert_true(teaching()->scroll.offset == 0 && !rig_shows("…"));
            Path path = path_format("%s-%zu.png", LESSONS[i], step + 1);
            assert_true(picture_save(picture, studio_draw(rig.studio), WIDTH, HEIGHT, path.text,
                                     &(Error){0}));
            rig_key("page_down");
        }
        rig_close();
        picture_close(picture);
    }
}

// The greatest value in the run that so many presses of Page Down lead to, from `since` seconds on.
typedef struct {
    const char *lesson;
    int presses;
    unsigned body;
    Quantity quantity;
    double since, least, most;
} Claim;

static const Claim CLAIMS[] = {
    {"bouncing", 6, 0, QUANTITY_HEIGHT, 1.25, 1.836, 1.838},
    {"bouncing", 7, 0, QUANTITY_HEIGHT, 1.25, 1.836 / 4, 1.838 / 4},
    {"gravity", 2, 0, QUANTITY_HEIGHT, 0.7, 0.1, 0.3},
    {"gravity", 2, 0, QUANTITY_HEIGHT, 0.715, 0, 0},
    {"gravity", 4, 1, QUANTITY_HEIGHT, 2.45, 0.1, 0.2},
    {"gravity", 7, 1, QUANTITY_HEIGHT, 0, 5, 5.5},
    {"gravity", 9, 1, QUANTITY_SPEED, 0, 8, 9},
    {"timestep", 4, 0, QUANTITY_HEIGHT, 0, 4.9, 4.99},
    {"timestep", 4, 2, QUANTITY_HEIGHT, 0, 5.01, 5.1},
    {"timestep", 5, 0, QUANTITY_HEIGHT, 0, 5.015, 5.02},
    {"timestep", 5, 2, QUANTITY_HEIGHT, 0, 5.015, 5.02},
    {"jump", 0, 0, QUANTITY_SPEED_ACROSS, 1, 2, 2},
    {"jump", 1, 0, QUANTITY_SPEED_ACROSS, 1, 0, 0},
    {"jump", 2, 0, QUANTITY_HEIGHT, 0, 12, 18},
    {"jump", 4, 0, QUANTITY_HEIGHT, 0, 4.2, 4.8},
    {"jump", 5, 0, QUANTITY_HEIGHT, 0, 1.8, 2.1},
    {"jump", 6, 0, QUANTITY_HEIGHT, 3, 0.66, 0.72},
    {"jump", 7, 0, QUANTITY_HEIGHT, 3, 0, 0},
    {"feel", 6, 0, QUANTITY_SPEED, 0, 0, 0},
    {"feel", 7, 0, QUANTITY_SPEED, 0, 1, 2},
    {"feel", 8, 0, QUANTITY_SPEED, 0.7, 0, 0},
    {"feel", 9, 0, QUANTITY_SPEED, 0.7, 1, 2},
};

static void the_shipped_lessons_show_what_they_say(void **state) {
    (void)state;
    for (const Claim *claim = CLAIMS; claim < CLAIMS + COUNT_OF(CLAIMS); claim++) {
        rig_open(path_format("lessons/%s", claim->lesson).text);
        for (int i = 0; i < claim->presses; i++)
            rig_key("page_down");
        finish_run();
        const Samples *samples = &measuring_of(rig.studio)->sampler.samples;
        double greatest = -INFINITY;
        for (size_t i = 0; i < samples->count; i++)
            if (samples->items[i].seconds >= claim->since)
                greatest = greater(greatest,
                                   samples->items[i].bodies[claim->body].values[claim->quantity]);
        if (greatest < claim->least || greatest > claim->most)
            fail_msg("%s, after %d presses: %g", claim->lesson, claim->presses, greatest);
    }
}

static void the_hit_box_lesson_crashes_when_it_says(void **state) {
    (void)state;
    static const char *const ENDINGS[] = {NULL,     "Crash!",   "Crash!",   "Through!",
                                          "Crash!", "Through!", "Through!", "Crash!"};
    rig_open("lessons/hitboxes");
    for (size_t i = 1; i < COUNT_OF(ENDINGS); i++) {
        rig_key("page_down");
        finish_run();
        assert_true(rig_shows(ENDINGS[i]));
    }
}

static void type_value(const char *shown, const char *typed) {
    rig_click(rig_find(shown));
    rig_type(typed);
    rig_key("enter");
}

static void a_steps_own_values_are_never_saved_as_defaults(void **state) {
    (void)state;
    open_lesson(LESSON);
    type_value("^0.5", "3");
    for (int page = 0; page < 4; page++) {
        rig_key("page_down");
        rig_key("ctrl+z");
        rig_key("ctrl+s");
        assert_string_equal(rig_read("lesson.lua"), LESSON);
    }
    open_lesson(LESSON);
    rig_key("tab");
    rig_click(rig_find("^default"));
    rig_key("ctrl+s");
    assert_true(rig_value("gravity") == 0.5);
    assert_string_equal(rig_read("lesson.lua"), LESSON);
}

static void a_dragged_value_is_saved_into_its_step(void **state) {
    (void)state;
    static const struct {
        int pages;
        const char *shown, *written;
    } CASES[] = {{0, "^0.5", "'One', values = { gravity = 3.0 } }"},
                 {1, "^0.98", "graphs = { 'height' }, values = { gravity = 3 } }"},
                 {4, "^2", "'And?', values = { gravity = 3 } } }"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        open_lesson(LESSON);
        for (int page = 0; page < CASES[i].pages; page++)
            rig_key("page_down");
        size_t step = teaching()->index;
        type_value(CASES[i].shown, "3");
        rig_key("ctrl+s");
        assert_non_null(strstr(rig_read("lesson.lua"), CASES[i].written));
        assert_non_null(strstr(rig_read("lesson.lua"), "extends 'ball'\n"));
        assert_true(teaching()->index == step && rig_shows("in step"));
    }
}

static void a_steps_values_are_found_however_it_is_written(void **state) {
    (void)state;
#define START "extends 'ball'\nlocal low = { gravity = 0.5 }\nlesson({ sliders = { 'gravity' },"
    static const char *const CASES[][2] = {
        {START " values = low, {} })", START " values = low, { values = { gravity = 3 } } })"},
        {START " values = low,\r\n  {\r\n    title = '{', -- }\r\n  },\r\n})",
         START " values = low,\r\n  {\r\n    title = '{', -- }\n    values = { gravity = 3 },\r\n  "
               "},\r\n})"},
        {START " values = low, { values = { bounce = 1 } } })",
         START " values = low, { values = { bounce = 1, gravity = 3 } } })"},
        {START " { values = low } })", START " { values = low } })"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        open_lesson(CASES[i][0]);
        type_value("^0.5", "3");
        rig_key("ctrl+s");
        assert_string_equal(rig_read("lesson.lua"), CASES[i][1]);
    }
    assert_true(rig_shows("is an expression"));
}

static void an_edited_default_does_not_pass_for_a_dragged_value(void **state) {
    (void)state;
#define STEPS " lesson { { values = { gravity = 0.5 } } }"
    open_lesson("extends('ball', { gravity = 1 })" STEPS);
    rig_write("./lesson.lua", "extends('ball', { gravity = 2 })" STEPS);
    rig_key("f5");
    rig_key("ctrl+s");
    assert_true(rig_value("gravity") == 0.5 && rig_shows("nothing to save"));
}

static void a_read_only_lesson_is_copied_with_the_value_in_its_step(void **state) {
    (void)state;
    open_lesson(LESSON);
    rig_key("page_down");
    type_value("^0.98", "3");
    assert_int_equal(chmod("lesson.lua", 0444), 0);
    rig_key("ctrl+s");
    rig_key("ctrl+s");
    rig_frames(2);
    assert_int_equal(remove("lesson.lua"), 0);
    const char *copy = rig_read(setup_main(game_setup(session_game(rig.session)))->path.text);
    assert_non_null(strstr(copy, "'One', values = { gravity = 0.5 } }"));
    assert_non_null(strstr(copy, "{ 'height' }, values = { gravity = 3 } }"));
    assert_true(rig_shows("^Two") && rig_value("gravity") == 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(going_back_restores_a_steps_values),
        cmocka_unit_test(an_answer_runs_only_when_it_is_revealed),
        cmocka_unit_test(an_edit_shows_at_once_and_keeps_the_place),
        cmocka_unit_test(switching_games_opens_and_closes_the_lesson),
        cmocka_unit_test(presenting_ignores_a_clickers_stray_keys),
        cmocka_unit_test(a_persons_press_takes_over_from_the_lessons),
        cmocka_unit_test(every_shipped_step_is_drawn_whole_on_a_projector),
        cmocka_unit_test(the_shipped_lessons_show_what_they_say),
        cmocka_unit_test(the_hit_box_lesson_crashes_when_it_says),
        cmocka_unit_test(a_steps_own_values_are_never_saved_as_defaults),
        cmocka_unit_test(a_dragged_value_is_saved_into_its_step),
        cmocka_unit_test(a_steps_values_are_found_however_it_is_written),
        cmocka_unit_test(an_edited_default_does_not_pass_for_a_dragged_value),
        cmocka_unit_test(a_read_only_lesson_is_copied_with_the_value_in_its_step),
    };
    return cmocka_run_group_tests(tests, NULL, rig_tear_down);
}
