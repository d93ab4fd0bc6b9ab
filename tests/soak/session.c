// Long use of a live session, such as a window has. Each case does one thing thousands of times,
// and its second half must leave memory and descriptors as its first half did.
#include "../support/quick_file.h"
#include "build_info.h"
#include "runtime/answers/results.h"
#include "runtime/author/share.h"

#include <malloc.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

enum { SLACK_KB = 3072 };

static Error error;

typedef struct {
    long resident_kb, heap_kb;
    size_t descriptors;
} Usage;

static long resident_kb(void) {
    Text status = {0};
    assert_true(file_read("/proc/self/status", MEBIBYTE, &status, &error));
    long kb = strtol(strstr(status.bytes, "VmRSS:") + strlen("VmRSS:"), NULL, 10);
    text_free(&status);
    return kb;
}

// The history's size follows the time that ticks take, so it is only held to its own limit.
static Usage usage_now(const Session *session) {
    size_t history = game_history_bytes(session_game(session));
    assert_in_range(history, 0, TIMELINE_MEMORY_LIMIT);
    malloc_trim(0);
    struct mallinfo2 heap = mallinfo2();
    StringList open = folder_list("/proc/self/fd");
    Usage usage = {resident_kb() - (long)(history / 1024),
                   (long)((heap.uordblks + heap.hblkhd - history) / 1024), open.count};
    string_list_free(&open);
    print_message("resident %ld KB, heap %ld KB, %zu descriptors\n", usage.resident_kb,
                  usage.heap_kb, usage.descriptors);
    return usage;
}

static void write_text(const char *path, const char *text) {
    write_file(path, text, strlen(text));
}

static void expect_flat(const char *game, void (*round)(Session *, int number), int rounds) {
    Session *session =
        session_open(&(Launch){.games = {&game, 1}, .seed = 1, .live = true}, &error);
    if (!session)
        fail_msg("%s", error.text);
    Usage half = {0};
    for (int number = 0; number < rounds; number++) {
        if (number == rounds / 2)
            half = usage_now(session);
        round(session, number);
    }
    Usage end = usage_now(session);
    session_close(session);
    assert_in_range(end.resident_kb, 0, half.resident_kb + SLACK_KB);
    assert_in_range(end.heap_kb, 0, half.heap_kb + SLACK_KB);
    assert_int_equal(end.descriptors, half.descriptors);
}

static void play(Session *session, int ticks) {
    enum { FLAP_TICKS = 37 };
    for (int tick = 0; tick < ticks; tick++) {
        const World *world = game_world(session_game(session));
        if (tick % FLAP_TICKS == 0 && world->rules->actions.count > 0)
            session_queue(session, &(Input){.kind = INPUT_PRESS, .name = "flap"});
        Tick before = world->tick;
        session_step(session, &error);
        assert_int_equal(game_world(session_game(session))->tick, before + 1);
        session_effects(session);
    }
}

// Reloads, good and bad.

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

// Each edit differs from every other, as a person's do.
static void edit_flappy(Session *session, int number) {
    Text text = {0};
    size_t edit = (size_t)number % COUNT_OF(EDITS);
    text_add_format(&text, "%s\n-- %d\n", EDITS[edit].text, number);
    assert_int_equal(session_reload(session, &text, &error), EDITS[edit].loads);
    text_free(&text);
    play(session, 1000);
}

static void ten_million_ticks_and_ten_thousand_reloads(void **unused) {
    (void)unused;
    write_text("main.lua", EDITS[0].text);
    expect_flat("main.lua", edit_flappy, 10000);
}

// Changes to ordinary Lua. The score counts ticks in a table that every change must keep.

#define ORDINARY_LUA                                                                               \
    "local speed = tunable('speed', 1)\n"                                                          \
    "local Foe = { edit = %d }\n"                                                                  \
    "Foe.__index = Foe\n"                                                                          \
    "function Foe:step() self.x = self.x + speed + %d end\n"                                       \
    "local foes, calls, tally = { %s }, {}, { ticks = 0 }\n"                                       \
    "for i = 1, 50 do foes[#foes + 1] = setmetatable({ name = 'foe' .. i, x = i }, Foe) end\n"     \
    "local scene = coroutine.wrap(function()\n"                                                    \
    "  while true do foes[#foes]:step() coroutine.yield() end\n"                                   \
    "end)\n"                                                                                       \
    "on('tick', function()\n"                                                                      \
    "  calls[game.tick %% 20] = function() return speed + %d end\n"                                \
    "  scene()\n"                                                                                  \
    "  tally.ticks = tally.ticks + 1\n"                                                            \
    "  game.score = tally.ticks\n"                                                                 \
    "end)\n"

static void write_ordinary_lua(int edit) {
    Text text = {0};
    text_add_format(&text, ORDINARY_LUA, edit, edit, edit % 3 ? "{ name = 'elf' }" : "", edit);
    write_text("main.lua", text.bytes);
    text_free(&text);
}

static void edit_or_slide(Session *session, int number) {
    Setting speed = {name_of("speed"), name_of(number_text(number).text)};
    if (number % 2 == 0)
        write_ordinary_lua(number);
    assert_true(number % 2 ? session_set(session, &(Settings){&speed, 1, 1}, &error)
                           : session_reload(session, NULL, &error));
    play(session, 200);
    const World *world = game_world(session_game(session));
    assert_int_equal((Tick)world->score, world->tick);
}

static void edits_and_sliders_among_classes_closures_and_coroutines(void **unused) {
    (void)unused;
    write_ordinary_lua(0);
    expect_flat("main.lua", edit_or_slide, 6000);
}

// A map from Tiled that is saved again and again, while play sets tiles in it.

static void write_map(int edit) {
    enum { SIDE = 64 };
    Text map = {0};
    text_add_format(
        &map,
        "<map orientation='orthogonal' width='%d' height='%d' tilewidth='8' tileheight='8'>"
        "<tileset firstgid='1' name='a' tilewidth='8' tileheight='8' tilecount='4'>"
        "<image source='flappy/bird.png'/></tileset>"
        "<objectgroup><object id='%d' type='coin' x='4' y='8'/></objectgroup>"
        "<layer name='ground'><data encoding='csv'>",
        SIDE, SIDE, edit + 1);
    for (int i = 0; i < SIDE * SIDE; i++)
        text_add_format(&map, "%s%d", i ? "," : "", (i + edit) % 5);
    text_add_string(&map, "</data></layer></map>");
    write_text("level.tmx", map.bytes);
    text_free(&map);
}

static void save_map(Session *session, int number) {
    write_map(number);
    if (!session_reload(session, NULL, &error))
        fail_msg("%s", error.text);
    play(session, 200);
}

static void a_map_that_is_saved_and_played_on(void **unused) {
    (void)unused;
    write_map(0);
    write_text("main.lua", "kind('coin', {})\n"
                           "local level = map { file = 'level.tmx' }\n"
                           "on('tick', function()\n"
                           "  level:set(random(64), random(64), random(4), 'ground')\n"
                           "  if game.tick % 1000 == 0 then level:enter() end\n"
                           "end)\n");
    expect_flat("main.lua", save_map, 6000);
}

// Links, each with a script of its own.

static void open_link(Session *session, int number) {
    Share sent = {0}, received = {0};
    Text link = {0};
    Path script = path_format("extends('flappy', { gravity = 0.%d })", number);
    *ARRAY_PUSH(&sent.games) = memory_copy_string("./main.lua");
    *ARRAY_PUSH(&sent.files) =
        (SharedFile){memory_copy_string("main.lua"), memory_copy_string(script.text)};
    text_add_string(&link, "index.html#");
    assert_true(share_encode(&sent, &link, &error) && share_decode(link.bytes, &received, &error));
    Launch launch = share_launch(&received, 1);
    assert_true(session_switch(session, &launch, &error));
    play(session, 100);
    share_free(&sent);
    share_free(&received);
    text_free(&link);
}

static void one_link_after_another(void **unused) {
    (void)unused;
    expect_flat("flappy", open_link, 1000);
}

// Hand-ins, whose challenge is replayed each time.

static void tabulate(Session *session, int number) {
    (void)number;
    Results results;
    assert_true(results_begin(&results, session_game(session), &error));
    results_add(&results, session_game(session), PIPIT_SOURCE_DIR "/tests/fuzz/answers");
    assert_int_equal(results.pupils.count, 1);
    assert_int_equal(results.notes.count, 0);
    results_free(&results);
}

static void a_class_is_tabulated_again_and_again(void **unused) {
    (void)unused;
    expect_flat("lessons/projectile", tabulate, 2000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ten_million_ticks_and_ten_thousand_reloads),
        cmocka_unit_test(edits_and_sliders_among_classes_closures_and_coroutines),
        cmocka_unit_test(a_map_that_is_saved_and_played_on),
        cmocka_unit_test(one_link_after_another),
        cmocka_unit_test(a_class_is_tabulated_again_and_again),
    };
    cmocka_set_message_output(CM_OUTPUT_TAP); // to stdout, since the game's messages take stderr
    if (!freopen("messages.txt", "w", stderr))
        return 1;
    return cmocka_run_group_tests(tests, NULL, NULL);
}
