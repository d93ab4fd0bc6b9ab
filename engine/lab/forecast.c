#include "lab/forecast.h"

#include "base/system.h"
#include "lab/start.h"

static const int64_t STAGE_RUNS[] = {80, 600, 4000};
// The perfect bot's rounds are long, and nearly all alike.
enum { PERFECT_SHARE = 40, SERIES = 1 };

struct Forecast {
    Thread *thread;
    Outlook *outlook; // the thread's until it is `done`
    atomic_bool done, abandoned;
    uint64_t version;
    size_t next_stage;
};

void outlook_free(Outlook *outlook) {
    if (!outlook)
        return;
    for (size_t i = 0; i < SKILL_COUNT; i++)
        trial_free(&outlook->trials[i]);
    input_log_free(&outlook->data);
    memory_free(outlook);
}

Forecast *forecast_create(void) {
    return NEW(Forecast);
}

static Outlook *collect(Forecast *forecast) {
    Outlook *outlook = forecast->outlook;
    if (forecast->thread)
        thread_join(forecast->thread);
    forecast->thread = NULL;
    forecast->outlook = NULL;
    if (!forecast->abandoned)
        return outlook;
    outlook_free(outlook);
    return NULL;
}

void forecast_free(Forecast *forecast) {
    forecast->abandoned = true;
    collect(forecast);
    memory_free(forecast);
}

static bool is_wanted(void *context, double share) {
    (void)share;
    return !((Forecast *)context)->abandoned;
}

static void work(void *context) {
    Forecast *forecast = context;
    unsigned cores = system_core_count(); // one is left to the window
    trials_run(forecast->outlook->trials, SKILL_COUNT,
               &(Crew){cores > 1 ? cores - 1 : 1, is_wanted, forecast});
    forecast->done = true;
}

static void begin(Forecast *forecast, const Game *game) {
    Outlook *outlook = forecast->outlook = NEW(Outlook);
    outlook->version = forecast->version;
    outlook->stage = forecast->next_stage++;
    GameStart start = start_like(game, &outlook->data);
    start.seed = SERIES;
    start.start_score = lesser(start.start_score, HIGHEST_MAX_SCORE - FORECAST_MAX_SCORE);
    for (size_t i = 0; i < SKILL_COUNT; i++) {
        int64_t runs = STAGE_RUNS[outlook->stage] / (SKILLS[i].searches ? PERFECT_SHARE : 1);
        outlook->trials[i] = trial_make(&start, NULL, &SKILLS[i], runs,
                                        (int64_t)start.start_score + FORECAST_MAX_SCORE);
    }
    forecast->done = forecast->abandoned = false;
    forecast->thread = thread_start(work, forecast);
}

Outlook *forecast_poll(Forecast *forecast, const Game *game, uint64_t version) {
    if (version != forecast->version) {
        // A first stage is left to finish, or a slider that kept moving would show nothing.
        forecast->abandoned = forecast->outlook && forecast->outlook->stage > 0;
        forecast->version = version;
        forecast->next_stage = 0;
    }
    Outlook *ready = forecast->outlook && forecast->done ? collect(forecast) : NULL;
    if (!forecast->outlook && forecast->next_stage < COUNT_OF(STAGE_RUNS))
        begin(forecast, game);
    return ready;
}

bool forecast_is_busy(const Forecast *forecast) {
    return forecast->outlook != NULL;
}
