#include "lab/trial_worker.h"

#include "lab/start.h"

#include <math.h>

// A game that is slow to play gets fewer rounds, so that each stage takes about that long at most.
static const struct { double runs, seconds; } STAGES[] = {{80, 0.05}, {600, 1}, {4000, 8}};

#define FIRST_GUESS 0.004 // of the time that a round by every bot takes
// Among pipes, the perfect bot's rounds are long, and nearly all alike.
enum { PERFECT_SHARE = 40, LEAST_RUNS = 4, SERIES = 1 };

struct TrialWorker {
    Background background;
    TrialResults *results; // these four belong to the slice that is running
    Batch *batch;
    bool done;
    double worked; // seconds

    bool abandoned;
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

TrialWorker *trial_worker_create(unsigned threads) {
    TrialWorker *worker = NEW(TrialWorker);
    worker->background.threads = threads;
    worker->seconds_a_run = FIRST_GUESS;
    return worker;
}

static TrialResults *collect(TrialWorker *worker) {
    TrialResults *results = worker->results;
    batch_free(worker->batch);
    worker->batch = NULL;
    worker->results = NULL;
    if (worker->abandoned) {
        trial_results_free(results);
        return NULL;
    }
    worker->seconds_a_run = worker->worked / (double)results->trials->runs;
    return results;
}

void trial_worker_free(TrialWorker *worker) {
    background_wait(&worker->background);
    worker->abandoned = true;
    collect(worker);
    memory_free(worker);
}

static void work(void *context, double deadline) {
    TrialWorker *worker = context;
    double began = system_seconds();
    worker->done = batch_work(worker->batch, deadline);
    worker->worked += system_seconds() - began;
}

static void begin(TrialWorker *worker, const Game *game, const Metric *metric) {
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
        results->trials[i].tally.metric = *metric;
    }
    worker->done = worker->abandoned = false;
    worker->worked = 0;
    worker->batch =
        batch_create(results->trials, SKILL_COUNT, background_jobs(&worker->background));
}

TrialResults *trial_worker_poll(TrialWorker *worker, const Game *game, const Metric *metric,
                                uint64_t version) {
    if (version != worker->version) {
        // A first stage is left to finish, or a slider that kept moving would show nothing.
        worker->abandoned = worker->results && worker->results->stage > 0;
        worker->version = version;
        worker->next_stage = 0;
    }
    if (!background_is_idle(&worker->background))
        return NULL;
    bool ended = worker->results && (worker->done || worker->abandoned);
    TrialResults *ready = ended ? collect(worker) : NULL;
    if (!worker->results && worker->next_stage < COUNT_OF(STAGES))
        begin(worker, game, metric);
    if (worker->results)
        background_run(&worker->background, work, worker);
    return ready;
}

bool trial_worker_is_busy(const TrialWorker *worker) {
    return worker->results != NULL;
}
