// A lesson in another language, as its pupils see it.
#include "../support/rig.h"

#include "studio/measure/measuring.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static void open_with(const char *phrases) {
    rig_open_script(path_format("extends 'lessons/spring'\n"
                                "lesson { phrases = %s, overlays = { 'grid', 'arrows' },\n"
                                "  graphs = { 'height', 'energy' }, { title = 'Next' }, {} }\n",
                                phrases)
                        .text);
    rig_frames(10);
}

static void the_page_graphs_grid_arrows_and_spreadsheet_are_translated(void **state) {
    (void)state;
    open_with("require 'lib.phrases.de'");
    const char *const words[] = {"^Weiter", "^Nochmal",      "^Höhe",          "^kinetisch",
                                 "Zeit 0.", "Kästchen von ", "Gewichtskraft ", "Federkraft "};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (!rig_shows(words[i]))
            fail_msg("%s is not shown", words[i]);
    assert_true(rig_shows("^Next")); // the title, which is the teacher's own
    assert_true(spreadsheet_write(rig.studio, "run.csv", &(Error){0}));
    assert_non_null(strstr(rig_read("run.csv"), "Zeit (s)"));
    assert_non_null(strstr(rig_read("run.csv"), " Höhe (m)"));
}

static void a_missing_phrase_stays_english_and_an_edit_shows(void **state) {
    (void)state;
    open_with("{ Again = 'Eto' }");
    assert_true(rig_shows("^Eto") && rig_shows("^Height"));
    rig_write("./script.lua", "extends 'ball' lesson { phrases = { Again = 'Igen' }, {} }");
    rig_key("f5");
    assert_true(rig_shows("^Igen"));
    rig_write("./script.lua", "extends 'ball' lesson { {} }");
    rig_key("f5");
    assert_true(rig_shows("^Again"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_page_graphs_grid_arrows_and_spreadsheet_are_translated),
        cmocka_unit_test(a_missing_phrase_stays_english_and_an_edit_shows),
    };
    return cmocka_run_group_tests(tests, NULL, rig_tear_down);
}
