#include "lab/trial_worker.h"

#include "base/os/system.h"
#include "lab/start.h"

#include <math.h>

// A game that is slow to play gets fewer rounds, so that each stage takes about that long at most.
static const struct { double runs, seconds; } STAGES[] = {{80, 0.05}, {600, 1}, {4000, 8}};

#define FIRST_GUESS 0.004 // of the time that a round by every bot takes
// Among pipes, the perfect bot's rounds are long, and nearly all alike.
enum { PERFECT_SHARE = 40, LEAST_RUNS = 4, SERIES = 1 };

struct TrialWorker {
    Thread *thread;
    TrialResults *results; // the thread's until it is `done`
    atomic_bool done, abandoned;
    uint64_t version;
    size_t next_stage;
    double seconds_a_run;
};

void trial_results_free(TrialResults *results) {
    if (!results)
        return;
    for (size_t i = 0; i < SKILL_COUNT; i++)
        trial_free(&results->trials[i]);
    input_log_free(&results->data);
    memory_free(results);
}

TrialWorker *trial_worker_create(void) {
    TrialWorker *worker = NEW(TrialWorker);
    worker->seconds_a_run = FIRST_GUESS;
    return worker;
}

static TrialResults *collect(TrialWorker *worker) {
    TrialResults *results = worker->results;
    if (worker->thread)
        thread_join(worker->thread);
    worker->thread = NULL;
    worker->results = NULL;
    if (!worker->abandoned)
        return results;
    trial_results_free(results);
    return NULL;
}

void trial_worker_free(TrialWorker *worker) {
    worker->abandoned = true;
    collect(worker);
    memory_free(worker);
}

static bool is_wanted(void *context, double share) {
    (void)share;
    return !((TrialWorker *)context)->abandoned;
}

static void work(void *context) {
    TrialWorker *worker = context;
    Trial *trials = worker->results->trials;
    unsigned cores = system_core_count(); // one is left to the window
    double began = system_seconds();
    if (trials_run(trials, SKILL_COUNT, &(Crew){cores > 1 ? cores - 1 : 1, is_wanted, worker}))
        worker->seconds_a_run = (system_seconds() - began) / (double)trials->runs;
    worker->done = true;
}

static void begin(TrialWorker *worker, const Game *game) {
    TrialResults *results = worker->results = NEW(TrialResults);
    results->version = worker->version;
    results->stage = worker->next_stage++;
    GameStart start = start_like(game, &results->data);
    start.seed = SERIES;
    start.start_score = lesser(start.start_score, HIGHEST_MAX_SCORE - WORKER_MAX_SCORE);
    bool has_pipes = game_world(game)->rules->has_pipes;
    double each = clamp(STAGES[results->stage].seconds / worker->seconds_a_run, LEAST_RUNS,
                        STAGES[results->stage].runs);
    for (size_t i = 0; i < SKILL_COUNT; i++) {
        int64_t runs = (int64_t)ceil(each / (SKILLS[i].searches && has_pipes ? PERFECT_SHARE : 1));
        results->trials[i] = trial_make(&start, NULL, &SKILLS[i], runs,
                                        (int64_t)start.start_score + WORKER_MAX_SCORE);
    }
    worker->done = worker->abandoned = false;
    worker->thread = thread_start(work, worker);
}

TrialResults *trial_worker_poll(TrialWorker *worker, const Game *game, uint64_t version) {
    if (version != worker->version) {
        // A first stage is left to finish, or a slider that kept moving would show nothing.
        worker->abandoned = worker->results && worker->results->stage > 0;
        worker->version = version;
        worker->next_stage = 0;
    }
    TrialResults *ready = worker->results && worker->done ? collect(worker) : NULL;
    if (!worker->results && worker->next_stage < COUNT_OF(STAGES))
        begin(worker, game);
    return ready;
}

bool trial_worker_is_busy(const TrialWorker *worker) {
    return worker->results != NULL;
}
