#include "runtime/game/readings.h"

#include "script/lesson.h"

static void look_at_readings(void *readings, Script *script) {
    script_take_readings(script, readings);
}

static void look_at_curves(void *curves, Script *script) {
    script_take_curves(script, curves);
}

bool readings_take(Game *game, Readings *readings, Error *error) {
    readings->count = 0;
    return game_inspect(game, look_at_readings, readings, error);
}

bool curves_take(Game *game, Curves *curves, Error *error) {
    curves->count = 0;
    return game_inspect(game, look_at_curves, curves, error);
}

static void count_steps(void *count, Script *script) {
    *(size_t *)count = script_step_count(script);
}

bool lesson_count_steps(Game *game, size_t *count, Error *error) {
    *count = 0;
    return game_inspect(game, count_steps, count, error);
}

static void ask_if_follows(void *followed, Script *script) {
    *(Followed *)followed = (Followed){.declared = script_follows(script)};
}

static void look_at_followed(void *followed, Script *script) {
    *(Followed *)followed = script_followed(script);
}

bool followed_take(Game *game, Followed *followed, Error *error) {
    *followed = (Followed){.declared = false};
    return game_call(game, ask_if_follows, followed, error) &&
           (!followed->declared || game_inspect(game, look_at_followed, followed, error));
}
