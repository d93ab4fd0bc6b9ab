#include "lab/flap/narrowing.h"

#include "lab/flap/survey.h"
#include "lab/start.h"

enum { COURSES = 4, PIPES = 30 };

static bool measure_swing(Game *game, uint64_t series, double *swing, Error *error) {
    Bot *bot = bot_create(&(Skill){.name = SKILLS[SKILL_PERFECT].name});
    Survey survey = {0};
    bool measured = game_begin(game, series, error) && bot_learn(bot, game, error);
    for (int64_t i = 0; measured && bot_probe(bot)->kind == PROBE_FLAP && i < COURSES; i++) {
        measured = survey_take(&survey, bot, game, round_seed(series, i), PIPES, error);
        *swing += survey.swing;
    }
    survey_free(&survey);
    bot_free(bot);
    return measured;
}

const Tunable *narrowing_switch(const Tunables *tunables) {
    for (size_t i = 0; i < tunables->all.count; i++)
        if (tunables->all.items[i].narrows)
            return &tunables->all.items[i];
    return NULL;
}

bool narrowing_measure(Game *game, const GameStart *start, double *share, Error *error) {
    const Tunable *narrower = narrowing_switch(game_tunables(game));
    *share = 0;
    if (!narrower || narrower->value == 0)
        return true;
    Setting off = {narrower->name, tunable_text(narrower, 0)};
    GameStart free_start = start_with(start, &(Settings){&off, 1, 1});
    Game *free_game = game_open(&free_start, error);
    double swing = 0, free_swing = 0;
    bool measured = free_game && measure_swing(game, start->seed, &swing, error) &&
                    measure_swing(free_game, start->seed, &free_swing, error);
    if (free_game)
        game_close(free_game);
    setup_release(free_start.setup);
    *share = free_swing > swing ? 1 - swing / free_swing : 0;
    return measured;
}
