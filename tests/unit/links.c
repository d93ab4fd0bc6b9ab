// Links from the window: a lesson's step, and a file name that no honest code holds.
#include "../support/rig.h"
#include "studio/lesson/lesson_state.h"
#include "studio/menu/opening.h"
#include "studio/menu/sharing.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static size_t step_shown(void) {
    return ((const Teaching *)studio_state(rig.studio, &tool_lesson))->index + 1;
}

static void a_link_opens_a_lesson_at_its_step_with_what_was_dragged(void **state) {
    (void)state;
    rig_write("./lesson.lua",
              "game {} tunable('a', 1) tunable('b', 1)\n"
              "lesson { { text = 'one' }, { text = 'two', values = { a = 2, b = 2 } },\n"
              "  { text = 'three' } }");
    rig_open("lesson.lua");
    rig_key("page_down");
    Settings dragged = settings_copy(session_settings(rig.session));
    settings_put(&dragged, (Setting){{"a"}, {"5"}});
    tuning_apply(rig.studio, &dragged);
    rig_frames(2);
    Text link = {0};
    Error error;
    assert_true(sharing_link(rig.studio, &link, &error));
    rig_open("flappy");
    assert_true(opening_code(rig.studio, link.bytes, &error));
    rig_frames(3);
    assert_true(step_shown() == 2 && rig_value("a") == 5 && rig_value("b") == 2);
    rig_key("page_down");
    assert_true(step_shown() == 3 && rig_value("a") == 1 && rig_value("b") == 1);
    ARRAY_FREE(&dragged);
    text_free(&link);
}

static void the_card_gives_a_link_once_a_site_is_typed(void **state) {
    (void)state;
    rig_open("flappy");
    rig_key("ctrl+c");
    rig_click(rig_find("its address"));
    rig_type("example.org/p");
    rig_key("enter");
    assert_true(rig_shows("^Link copied") && rig_shows("https://example.org/p#pipit1-"));
}

static void a_file_that_leads_out_of_the_game_is_refused(void **state) {
    (void)state;
    static char *const NAMES[] = {"../a.lua", "/a.lua", "b/../../a.lua", "c:a.lua", "..\\a.lua",
                                  ".a.lua",   "",       "pipit.json"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        Share forged = {.games = {&(char *){"flappy"}, 1, 1},
                        .files = {&(SharedFile){NAMES[i], "game {}"}, 1, 1}},
              read;
        Text code = {0};
        Error error;
        assert_true(share_encode(&forged, &code, &error));
        assert_false(share_decode(code.bytes, &read, &error));
        assert_non_null(strstr(error.text, "leads out"));
        share_free(&read);
        text_free(&code);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_link_opens_a_lesson_at_its_step_with_what_was_dragged),
        cmocka_unit_test(the_card_gives_a_link_once_a_site_is_typed),
        cmocka_unit_test(a_file_that_leads_out_of_the_game_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, rig_tear_down);
}
