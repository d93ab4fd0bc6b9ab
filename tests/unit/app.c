// The whole loop, from the tick to the pixels and the mixer, on SDL's dummy display.
#include "platform/app.h"
#include "files/locate.h"
#include "lab/bot/bot.h"

#include <SDL_stdinc.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { WARM_FRAMES = 900, STEADY_FRAMES = 1200 };

typedef struct {
    int64_t when_warm, at_last;
} Counts;

// The allocations that the game's snapshots do not account for. Each of their pages takes one, and
// each keyframe a few more.
static void count(void *context, Session *session) {
    enum { FOR_A_KEYFRAME = 12 };
    Counts *counts = context;
    const Game *game = session_game(session);
    size_t pages =
        (game_history_bytes(game) + arena_footprint(game_world(game)->arena)) / PAGE_BYTES;
    counts->at_last = (int64_t)memory_allocation_count() -
                      (int64_t)(pages + FOR_A_KEYFRAME * session_timeline(session)->keyframe_count);
    if (game_world(game)->tick == WARM_FRAMES)
        counts->when_warm = counts->at_last;
}

static void steady_play_allocates_only_for_snapshots(void **state) {
    (void)state;
    Error error;
    Path script;
    assert_true(locate_shipped_game("flappy", &script, &error));
    Launch launch = {.games = {(const char *[]){script.text}, 1}, .live = true, .watch = true};
    Session *session = session_open(&launch, &error);
    assert_non_null(session);
    Bot *bot = bot_create(&SKILLS[SKILL_PERFECT]);
    Counts counts = {0};
    session_add_driver(session, bot_driver(bot));
    session_add_driver(session, (Driver){&counts, .after_tick = count});

    SDL_setenv("SDL_VIDEODRIVER", "dummy", true);
    AppOptions options = {.frames = WARM_FRAMES + STEADY_FRAMES, .uncapped = true};
    assert_true(app_run(session, &options, &error));
    assert_true(game_world(session_game(session))->score > 10);
    assert_true(counts.at_last - counts.when_warm <
                STEADY_FRAMES / 20); // pages used for the first time
    session_close(session);
    bot_free(bot);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(steady_play_allocates_only_for_snapshots)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
