// Ten million ticks and ten thousand reloads, good and bad, in a live session such as a window has.
#include "runtime/session/session.h"

#include <malloc.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/resource.h>

#include <cmocka.h>

enum { RELOADS = 10000, TICKS_BETWEEN = 1000, FLAP_TICKS = 37, SLACK_KB = 2048 };

static const struct {
    const char *text;
    bool loads;
} EDITS[] = {
    {"extends('flappy', { gravity = 0.45 })", true},
    {"extends('flappy', { gravity = ", false},
    {"extends 'flappy' local n = 0 on('pass', function() n = n + 1 print(n) end)", true},
    {"extends 'flappy' error 'half way'", false},
    {"extends('flappy', { invincible = true }) layer('sky', { image = 'stars.png' })", false},
    {"extends('flappy', { invincible = true }) local bee = kind('bee', { vx = 1 })\n"
     "on('pass', function() for _, b in ipairs(bodies(bee)) do b:remove() end spawn(bee) end)",
     true},
    {"extends 'flappy' require 'missing'", false},
};

typedef struct {
    long peak_kb, heap_kb;
    size_t descriptors;
} Usage;

static Usage usage_now(void) {
    struct rusage resources;
    getrusage(RUSAGE_SELF, &resources);
    struct mallinfo2 heap = mallinfo2();
    NameList open = folder_list("/proc/self/fd");
    Usage usage = {resources.ru_maxrss, (long)((heap.uordblks + heap.hblkhd) / 1024), open.count};
    name_list_free(&open);
    print_message("peak %ld KB, heap %ld KB, %zu descriptors\n", usage.peak_kb, usage.heap_kb,
                  usage.descriptors);
    return usage;
}

// Each edit differs from every other, as a person's do.
static void edit_and_reload(Session *session, int number) {
    Error error;
    Text text = {0};
    size_t edit = (size_t)number % COUNT_OF(EDITS);
    text_add_format(&text, "%s\n-- %d\n", EDITS[edit].text, number);
    assert_int_equal(session_reload(session, &text, &error), EDITS[edit].loads);
    text_free(&text);
}

static void play(Session *session, int first_reload, int last_reload) {
    Error error;
    for (int reload = first_reload; reload < last_reload; reload++) {
        edit_and_reload(session, reload);
        for (int tick = 0; tick < TICKS_BETWEEN; tick++) {
            if (tick % FLAP_TICKS == 0)
                session_queue(session, &(Input){.kind = INPUT_PRESS, .name = "flap"});
            Tick before = game_world(session_game(session))->tick;
            session_step(session, &error);
            assert_int_equal(game_world(session_game(session))->tick, before + 1);
            session_effects(session);
        }
    }
}

static void memory_and_descriptors_stay_flat(void **unused) {
    (void)unused;
    Error error;
    assert_true(file_write("game.lua", EDITS[0].text, strlen(EDITS[0].text), &error));
    assert_non_null(freopen("messages.txt", "w", stderr));
    Launch launch = {.games = {(const char *[]){"game.lua"}, 1}, .seed = 1, .live = true};
    Session *session = session_open(&launch, &error);
    assert_non_null(session);
    play(session, 0, RELOADS / 2);
    Usage half = usage_now();
    play(session, RELOADS / 2, RELOADS);
    Usage end = usage_now();
    assert_in_range(end.peak_kb, 0, half.peak_kb + SLACK_KB);
    assert_in_range(end.heap_kb, 0, half.heap_kb + SLACK_KB);
    assert_int_equal(end.descriptors, half.descriptors);
    session_close(session);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(memory_and_descriptors_stay_flat)};
    cmocka_set_message_output(CM_OUTPUT_TAP); // to stdout, since the game's messages take stderr
    return cmocka_run_group_tests(tests, NULL, NULL);
}
