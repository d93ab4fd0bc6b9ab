// Ctrl+S in the window when the disk is full, which a limit on the size of files stands in for.
// tests/cli/interrupted_saves.lua has the commands.
#include "../support/rig.h"
#include "build_info.h"

#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <sys/resource.h>

#include <cmocka.h>

#define LEVEL PIPIT_SOURCE_DIR "/tests/samples/level-1.json"

static void save_with_room_for(rlim_t bytes) {
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){bytes, usual.rlim_max});
    rig_key("ctrl+s");
    rig_frames(2);
    setrlimit(RLIMIT_FSIZE, &usual);
}

static void a_level_stays_whole_and_the_editor_says_why(void **state) {
    (void)state;
    char *level = memory_copy_string(rig_read(LEVEL));
    rig_write("level.json", level);
    rig_open("doodle");
    rig_click((Point){375, 1220});
    rig_frames(2);
    rig_event((UiEvent){UI_DROP_FILE, .text = "level.json"});
    rig_frames(3);
    save_with_room_for(strlen(level) / 2);
    assert_true(rig_shows("cannot write"));
    assert_string_equal(rig_read("level.json"), level);
    memory_free(level);
    rig_close();
}

static void a_script_stays_whole_and_the_values_can_be_saved_later(void **state) {
    (void)state;
    static const char script[] = "extends('flappy', { gravity = 0.5 })\n";
    rig_write("mine.lua", script);
    rig_open("mine.lua");
    Setting heavier = {{"gravity"}, {"0.7"}};
    assert_true(session_set(rig.session, &(Settings){&heavier, 1, 1}, &(Error){0}));
    save_with_room_for(sizeof script / 2);
    assert_true(rig_shows("cannot write"));
    assert_string_equal(rig_read("mine.lua"), script);
    save_with_room_for(MEBIBYTE);
    assert_string_equal(rig_read("mine.lua"), "extends('flappy', { gravity = 0.7 })\n");
    rig_close();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_level_stays_whole_and_the_editor_says_why),
        cmocka_unit_test(a_script_stays_whole_and_the_values_can_be_saved_later),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
