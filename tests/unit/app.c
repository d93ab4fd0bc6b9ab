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
    uint64_t when_warm, at_last;
} Counts;

static void count(void *context, Session *session) {
    Counts *counts = context;
    counts->at_last = memory_allocation_count();
    if (game_world(session_game(session))->tick == WARM_FRAMES)
        counts->when_warm = counts->at_last;
}

static void steady_play_allocates_nothing(void **state) {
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
    assert_int_equal(counts.at_last, counts.when_warm);
    session_close(session);
    bot_free(bot);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(steady_play_allocates_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
