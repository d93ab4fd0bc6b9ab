#include "lab/trial_worker.h"

#include "base/os/system.h"
#include "lab/start.h"

#include <math.h>

// A game that is slow to play gets fewer rounds, so that each stage takes about that long at most.
static const struct { double runs, seconds; } STAGES[] = {{80, 0.05}, {600, 1}, {4000, 8}};

#define FIRST_GUESS 0.004 // of the time that a round by every bot takes
// Among pipes, the perfect bot's rounds are long, and nearly all alike.
enum { PERFECT_SHARE = 40, LEAST_RUNS = 4, SERIES = 1 };

struct Forecast {
    Thread *thread;
    Outlook *outlook; // the thread's until it is `done`
    atomic_bool done, abandoned;
    uint64_t version;
    size_t next_stage;
    double seconds_a_run;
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
    Forecast *forecast = NEW(Forecast);
    forecast->seconds_a_run = FIRST_GUESS;
    return forecast;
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
    Trial *trials = forecast->outlook->trials;
    unsigned cores = system_core_count(); // one is left to the window
    double began = system_seconds();
    if (trials_run(trials, SKILL_COUNT, &(Crew){cores > 1 ? cores - 1 : 1, is_wanted, forecast}))
        forecast->seconds_a_run = (system_seconds() - began) / (double)trials->runs;
    forecast->done = true;
}

static void begin(Forecast *forecast, const Game *game) {
    Outlook *outlook = forecast->outlook = NEW(Outlook);
    outlook->version = forecast->version;
    outlook->stage = forecast->next_stage++;
    GameStart start = start_like(game, &outlook->data);
    start.seed = SERIES;
    start.start_score = lesser(start.start_score, HIGHEST_MAX_SCORE - FORECAST_MAX_SCORE);
    bool has_pipes = game_world(game)->rules->has_pipes;
    double each = clamp(STAGES[outlook->stage].seconds / forecast->seconds_a_run, LEAST_RUNS,
                        STAGES[outlook->stage].runs);
    for (size_t i = 0; i < SKILL_COUNT; i++) {
        int64_t runs = (int64_t)ceil(each / (SKILLS[i].searches && has_pipes ? PERFECT_SHARE : 1));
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
    if (!forecast->outlook && forecast->next_stage < COUNT_OF(STAGES))
        begin(forecast, game);
    return ready;
}

bool forecast_is_busy(const Forecast *forecast) {
    return forecast->outlook != NULL;
}
