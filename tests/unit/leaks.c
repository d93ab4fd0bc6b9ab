// A leak inside a game's arena is one that no sanitizer sees, and it ends at the game's memory
// limit. The same play, over and over, must come to need no more of it.
#include "base/random.h"
#include "files/user/catalogue.h"
#include "runtime/session/session.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { LAPS_TO_SETTLE = 10, TICKS_A_LEG = 100 };
enum { SLACK = 16384 }; // the collector does not run at the same point in every lap

// It makes one of everything that lives outside the Lua heap, and drops it in each way there is.
static const char BUSY_GAME[] =
    "local coin = kind('coin', { hits = 'coin' })\n"
    "local rock = kind('rock', { rigid = 'moving', gravity = 0.3 })\n"
    "body('ground', { rigid = 'fixed', y = 80, size = { 400, 20 } })\n"
    "map('cave', { rows = ('#'):rep(4000) })\n"
    "map('cave', { legend = { ['#'] = {}, c = coin }, rows = 'cc' .. ('#'):rep(4000) })\n"
    "pipes { curve = function() return { gap = 99, speed = 30, spacing = 99 } end }\n"
    "on('later', function(it) if not it.removed then it:remove() end end)\n"
    "on('tick', function()\n"
    "  local it = spawn(rock)\n"
    "  physics.polygon(it, { 0, 0, 20, 0, 0, 20 })\n"
    "  physics.stroke(it, { 0, 50, 30, 60, 60, 50 })\n"
    "  physics.route({ { 1, 1 }, { 0, 1 } }, 1, 1, 2, 2)\n"
    "  after(100, 'later', it)\n"
    "  save('tick', game.tick % 2)\n"
    "  if game.tick % 20 == 10 then map('cave'):enter() end\n"
    "  if game.tick % 40 == 0 then reset() end\n"
    "end)\n";

static Error error;

static void play_at_random(Session *session) {
    Random random = {1};
    for (int tick = 0; tick < TICKS_A_LEG; tick++) {
        const Rules *rules = game_world(session_game(session))->rules;
        if (rules->actions.count > 0 && tick % 10 == 0) {
            Name name = rules->actions.items[random_below(&random, rules->actions.count)].name;
            session_queue(session, &(Input){.kind = INPUT_PRESS, .name = name.text});
        }
        if (!session_step(session, &error))
            fail_msg("%s", error.text);
        session_effects(session);
    }
}

static size_t used_after_laps(Session *session, bool restarting) {
    for (int lap = 0; lap < LAPS_TO_SETTLE; lap++) {
        play_at_random(session);
        assert_true(session_reload(session, NULL, &error));
        play_at_random(session);
        assert_true(!restarting || session_restart(session, 0, &error));
    }
    return arena_used(game_world(session_game(session))->arena);
}

static void expect_to_settle(const char *game, bool restarting) {
    Session *session = session_open(&(Launch){.games = {&game, 1}, .seed = 1}, &error);
    if (!session)
        fail_msg("%s", error.text);
    size_t settled = used_after_laps(session, restarting);
    size_t later = used_after_laps(session, restarting);
    session_close(session);
    if (later > settled + SLACK)
        fail_msg("%s grew from %zu bytes to %zu", game, settled, later);
}

static void no_shipped_game_grows_through_reloads_and_restarts(void **unused) {
    (void)unused;
    Catalogue catalogue = catalogue_read();
    assert_true(catalogue.count > 0);
    for (size_t i = 0; i < catalogue.count; i++)
        expect_to_settle(catalogue.items[i].name.text, true);
    ARRAY_FREE(&catalogue);
}

static void maps_shapes_and_timers_are_given_back(void **unused) {
    (void)unused;
    assert_true(file_write("busy.lua", BUSY_GAME, strlen(BUSY_GAME), &error));
    expect_to_settle("busy.lua", true);
    expect_to_settle("busy.lua", false);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_shipped_game_grows_through_reloads_and_restarts),
        cmocka_unit_test(maps_shapes_and_timers_are_given_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
