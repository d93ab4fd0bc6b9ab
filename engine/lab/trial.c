#include "lab/trial.h"

#include "lab/flap/narrowing.h"
#include "lab/start.h"

#include <math.h>

// Past these shares of presses and of rounds, the bot is out of its depth.
#define MOST_SURPRISES 0.2
#define MOST_UNSEEN_DEATHS 0.1

// A stretch of one trial's rounds.
typedef struct {
    Trial *trial;
    int64_t next, end;
    TrialStatus status;
    Error error;
    Tally tally;
} Job;

typedef struct {
    Batch *batch;
    Assets assets;
    const Trial *trial; // that the game and the bot are for
    Game *game;
    Bot *bot;
    Job job; // if it has a trial
    Match match;
    bool playing; // the match
} Worker;

struct Batch {
    Trial *trials;
    size_t count;
    Worker *workers;
    size_t jobs;
    int64_t total, portion;
    double deadline;
    atomic_llong played;
    Mutex *lock; // for what follows, and for the trials' results
    size_t next_trial;
    int64_t next_round;
};

Trial trial_make(const GameStart *start, const Settings *changes, const Skill *skill, int64_t runs,
                 int64_t max_score) {
    return (Trial){start_with(start, changes), *skill, runs, .stuck_at = INT64_MAX,
                   .tally.max_score = max_score};
}

void trial_free(Trial *trial) {
    setup_release(trial->start.setup);
    memory_free(trial->remark);
    tally_free(&trial->tally);
}

void trial_remark(Trial *trial, TrialStatus status, const char *text) {
    memory_free(trial->remark);
    trial->remark = memory_copy_string(text);
    trial->status = status;
}

static bool take_job(Batch *batch, Job *job) {
    mutex_lock(batch->lock);
    for (; batch->next_trial < batch->count; batch->next_trial++, batch->next_round = 0) {
        const Trial *trial = &batch->trials[batch->next_trial];
        if (batch->next_round < trial->runs && trial->status == TRIAL_UNFINISHED)
            break;
        batch->played += trial->runs - batch->next_round;
    }
    bool taken = batch->next_trial < batch->count;
    if (taken) {
        Trial *trial = &batch->trials[batch->next_trial];
        int64_t end = batch->next_round + batch->portion;
        *job = (Job){trial, batch->next_round, end < trial->runs ? end : trial->runs,
                     .tally = {trial->tally.max_score, .metric = trial->tally.metric}};
        batch->next_round = job->end;
    }
    mutex_unlock(batch->lock);
    return taken;
}

static void hand_in(Batch *batch, Job *job) {
    Trial *trial = job->trial;
    mutex_lock(batch->lock);
    tally_merge(&trial->tally, &job->tally);
    if (job->status != TRIAL_UNFINISHED && job->next < trial->stuck_at) {
        trial->stuck_at = job->next;
        trial_remark(trial, job->status, job->error.text);
    }
    mutex_unlock(batch->lock);
    tally_free(&job->tally);
    job->trial = NULL;
}

static void put_away(Worker *worker) {
    if (worker->game)
        game_close(worker->game);
    bot_free(worker->bot);
    worker->trial = NULL;
    worker->game = NULL;
    worker->bot = NULL;
    worker->playing = false;
}

static bool give_up(Job *job, const char *why_not) {
    job->status = TRIAL_UNABLE;
    return FAIL(&job->error, "the bot '%s' cannot play this game: %s", job->trial->skill.name.text,
                why_not);
}

static bool set_up(Worker *worker, Job *job, const GameStart *start) {
    put_away(worker);
    worker->bot = bot_create(&job->trial->skill);
    worker->game = game_open(start, &job->error);
    if (!worker->game || !bot_learn(worker->bot, worker->game, &job->error))
        return false;
    if (bot_why_not(worker->bot))
        return give_up(job, bot_why_not(worker->bot));
    if (!bot_probe(worker->bot)->has_rounds)
        return give_up(
            job, "no press starts a state that has round = true, so there is no score to count");
    worker->trial = job->trial;
    return true;
}

// Only the job that has a trial's first round writes these.
static bool describe_game(Worker *worker, Job *job, const GameStart *start) {
    Trial *trial = job->trial;
    trial->follows_pipes = bot_probe(worker->bot)->kind == PROBE_FLAP && !trial->skill.every;
    trial->has_other_actions = bot_probe(worker->bot)->has_other_actions;
    return !trial->measures_narrowing ||
           narrowing_measure(worker->game, start, &trial->narrowing, &job->error);
}

static bool begin_round(Worker *worker, Job *job, const GameStart *start) {
    RoundPlan plan = {round_seed(start->seed, job->next), (double)job->tally.max_score,
                      .readout = metric_readout(&job->tally.metric)};
    worker->playing = true;
    return match_begin(&worker->match, worker->bot, worker->game, &plan, &job->error);
}

static bool count_round(Worker *worker, Job *job) {
    const Round *round = &worker->match.referee.round;
    worker->playing = false;
    if (round->end == ROUND_STALLED)
        return give_up(job, "a round went ten minutes without ending or bettering its score");
    tally_add(&job->tally, round, job->next++);
    worker->batch->played++;
    return true;
}

// Loads the game, or plays a round, or as much of one as there is time for.
static bool advance(Worker *worker, Job *job) {
    GameStart start = job->trial->start;
    start.assets = &worker->assets;
    if (worker->trial != job->trial)
        return set_up(worker, job, &start);
    if (!worker->playing && job->next == 0 && !describe_game(worker, job, &start))
        return false;
    if ((!worker->playing && !begin_round(worker, job, &start)) ||
        !match_play(&worker->match, worker->batch->deadline, &job->error))
        return FAIL_AT(&job->error, "with --seed %llu",
                       (unsigned long long)worker->match.plan.seed);
    return !worker->match.referee.over || count_round(worker, job);
}

static void work(void *context) {
    Worker *worker = context;
    Job *job = &worker->job;
    while (job->trial || take_job(worker->batch, job)) {
        bool well = advance(worker, job);
        if (!well) {
            job->status = job->status == TRIAL_UNABLE ? TRIAL_UNABLE : TRIAL_FAILED;
            put_away(worker);
        }
        if (!well || job->next == job->end)
            hand_in(worker->batch, job);
        if (system_seconds() > worker->batch->deadline)
            return;
    }
}

static const Cause *commonest_unseen_cause(const Tally *tally) {
    static const Name SEEN[] = {{CAUSE_UPPER_PIPE}, {CAUSE_LOWER_PIPE}, {"floor"}, {"ceiling"}};
    for (const Cause *cause = tally->causes.items;
         cause && cause < tally->causes.items + tally->causes.count; cause++)
        if (name_find(SEEN, COUNT_OF(SEEN), sizeof *SEEN, cause->name.text) == NOT_FOUND)
            return cause;
    return NULL;
}

// Whether the figures are a fair measure of the game.
static void judge(Trial *trial) {
    const Tally *tally = &trial->tally;
    const Cause *unseen = commonest_unseen_cause(tally);
    bool surprised = (double)tally->surprises > MOST_SURPRISES * (double)tally->presses;
    char why[200] = "";
    if (surprised)
        string_format(why, sizeof why,
                      "the script moves the player in ways that it cannot foresee");
    else if (unseen && (double)unseen->deaths > MOST_UNSEEN_DEATHS * (double)tally->runs)
        string_format(why, sizeof why,
                      "it looks only at pipes, and %.0f%% of rounds were ended by %s",
                      100 * (double)unseen->deaths / (double)tally->runs, unseen->name.text);
    else if (trial->has_other_actions)
        string_format(why, sizeof why, "it uses only one of the game's actions");
    trial->status = TRIAL_DONE;
    if (!trial->follows_pipes || !*why)
        return;
    bool hopeless = tally_median(tally).value <= trial->start.start_score && (surprised || unseen);
    char text[400];
    string_format(text, sizeof text,
                  "the bot '%s' %s: %s; a bot(...) policy in the script would help",
                  trial->skill.name.text,
                  hopeless ? "cannot play this game" : "may be a poor judge of this game", why);
    trial_remark(trial, hopeless ? TRIAL_UNABLE : TRIAL_DOUBTFUL, text);
}

static void conclude(Trial *trial) {
    tally_settle(&trial->tally);
    judge(trial);
    if (!trial_has_figures(trial) || !isnan(tally_figure(&trial->tally, STATISTIC_MEAN).value))
        return;
    char text[200];
    string_format(text, sizeof text, "the read-out '%s' gave no number at the end of any round",
                  trial->tally.metric.readout.text);
    trial_remark(trial, TRIAL_UNABLE, text);
}

Batch *batch_create(Trial *trials, size_t count, unsigned jobs) {
    Batch *batch = NEW(Batch);
    *batch = (Batch){trials, count, .lock = mutex_create()};
    for (size_t i = 0; i < count; i++)
        batch->total += trials[i].runs;
    // Small enough to keep every thread busy to the end; large enough to outweigh loading a game.
    batch->portion = (int64_t)clamp((double)batch->total / (16.0 * jobs), 1, 256);
    batch->jobs = (size_t)clamp((double)batch->total, 1, jobs);
    batch->workers = memory_zeroed(batch->jobs * sizeof(Worker));
    for (size_t i = 0; i < batch->jobs; i++)
        batch->workers[i].batch = batch;
    return batch;
}

bool batch_work(Batch *batch, double deadline) {
    batch->deadline = deadline;
    run_in_parallel(work, batch->workers, batch->jobs, sizeof(Worker));
    bool finished = batch->next_trial == batch->count;
    for (size_t i = 0; i < batch->jobs; i++)
        finished &= !batch->workers[i].job.trial;
    for (Trial *trial = batch->trials; trial < batch->trials + batch->count; trial++)
        if (trial->status == TRIAL_UNFINISHED && trial->tally.runs == trial->runs)
            conclude(trial);
    return finished;
}

void batch_free(Batch *batch) {
    if (!batch)
        return;
    for (Worker *worker = batch->workers; worker < batch->workers + batch->jobs; worker++) {
        put_away(worker);
        tally_free(&worker->job.tally);
        assets_free(&worker->assets);
    }
    memory_free(batch->workers);
    mutex_destroy(batch->lock);
    memory_free(batch);
}

bool trials_run(Trial *trials, size_t count, const Crew *crew) {
    Batch *batch = batch_create(trials, count, crew->jobs);
    bool finished = false;
    do
        finished = batch_work(batch, crew_deadline());
    while (!finished && crew_carries_on(crew, (double)batch->played / (double)batch->total));
    batch_free(batch);
    return finished;
}
