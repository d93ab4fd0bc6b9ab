#include "lab/explore/explorer.h"

#include "lab/explore/finding_log.h"
#include "lab/explore/rollout.h"

#include <math.h>

enum { SMALLEST_GENERATION = 32, LARGEST_GENERATION = 256, CELLS_PER_ROLLOUT = 32 };
enum { PATIENCE_DIVISOR = 10, NEWS_SHARE = 50, ROLLOUTS_PER_MENU = 16, STREAM_SEARCH = 1004 };

typedef struct {
    Explorer *explorer;
    Assets assets;
    RolloutRunner runner; // its game is opened when it is first needed
} SearchJob;

struct Explorer {
    GameStart start;
    Search search;
    GameTraits traits;
    Archive archive;
    FindingLog log;
    Random random;
    SearchStatus status;
    Tick ticks, news_at;
    size_t places, places_at_news; // in play

    SearchJob *jobs;
    Rollout rollouts[LARGEST_GENERATION];
    size_t rollout_count;
    atomic_size_t next_rollout;
    atomic_bool runaway;
    double deadline;
};

static Game *open_game(const Explorer *explorer, Assets *assets, Error *error) {
    GameStart start = explorer->start;
    start.assets = assets;
    return game_open(&start, error);
}

bool explorer_observer(const Explorer *explorer, Assets *assets, Observer *observer, Error *error) {
    Game *game = open_game(explorer, assets, error);
    if (game)
        observer_open(observer, game, &explorer->traits);
    return game;
}

// Generations.

static void plan_generation(Explorer *explorer) {
    static const Tier TIERS[] = {TIER_CELLS, TIER_VARIANTS, TIER_CELLS, TIER_LEADERS};
    Archive *archive = &explorer->archive;
    explorer->rollout_count = (size_t)clamp((double)archive->cells.count / CELLS_PER_ROLLOUT,
                                            SMALLEST_GENERATION, LARGEST_GENERATION);
    explorer->next_rollout = 0;
    for (size_t i = 0; i < explorer->rollout_count; i++) {
        Rollout *rollout = &explorer->rollouts[i];
        rollout->cell = archive_choose(archive, TIERS[i % COUNT_OF(TIERS)], &rollout->node);
        rollout->seed = random_bits(&explorer->random);
        rollout->uses_menus = explorer->traits.menu_actions &&
                              (!archive->cells.items[rollout->cell].in_play ||
                               random_below(&explorer->random, ROLLOUTS_PER_MENU) == 0);
        rollout->observations.count = 0;
        rollout->ticks = 0;
    }
}

// New cells in the air never stop turning up, so they count as news only in numbers.
static bool add_cell(Explorer *explorer, ArchiveCursor *cursor, const Observation *cell,
                     bool drifts) {
    if (!archive_add(&explorer->archive, cursor, cell, drifts) || !cell->in_play)
        return false;
    explorer->places++;
    return cell->at_rest ||
           explorer->places > explorer->places_at_news + explorer->places_at_news / NEWS_SHARE;
}

static void add_rollout(Explorer *explorer, const Rollout *rollout) {
    ArchiveCursor cursor = {&rollout->trajectory, rollout->node, rollout->cell, UINT32_MAX,
                            !rollout->uses_menus};
    explorer->ticks += rollout->ticks;
    for (size_t i = 0; i < rollout->observations.count; i++) {
        const Observation *observation = &rollout->observations.items[i];
        bool drifts = i + 1 == rollout->observations.count && rollout->seed % 2;
        if (observation->kind == OBSERVED_CELL
                ? add_cell(explorer, &cursor, observation, drifts)
                : finding_log_add(&explorer->log, &explorer->archive, &cursor, observation,
                                  &rollout->error)) {
            explorer->news_at = explorer->ticks;
            explorer->places_at_news = explorer->places;
        }
    }
}

static bool generation_failed(const Explorer *explorer) {
    for (size_t i = 0; i < explorer->rollout_count; i++)
        if (!explorer->rollouts[i].failed)
            return false;
    return true;
}

static SearchStatus status_of(const Explorer *explorer) {
    const FindingLog *log = &explorer->log;
    if (explorer->search.stops_at_goal && log->goal != NOT_FOUND &&
        log->findings.items[log->goal].reached)
        return SEARCH_AT_GOAL;
    if (explorer->runaway)
        return SEARCH_RUNAWAY;
    if (generation_failed(explorer))
        return SEARCH_BROKEN;
    // With a larger budget, it goes on for longer without news.
    if (explorer->ticks > 2 * explorer->news_at + explorer->search.budget / PATIENCE_DIVISOR)
        return SEARCH_SETTLED;
    if (archive_is_full(&explorer->archive))
        return SEARCH_FULL;
    return explorer->ticks >= explorer->search.budget ? SEARCH_SPENT : SEARCH_GOING;
}

static void open_runner(SearchJob *job) {
    Explorer *explorer = job->explorer;
    runner_open(&job->runner, &explorer->archive, explorer->search.memory / explorer->search.jobs);
}

static bool take_rollout(SearchJob *job) {
    Explorer *explorer = job->explorer;
    RolloutRunner *runner = &job->runner;
    if (explorer->runaway || explorer->next_rollout >= explorer->rollout_count)
        return false;
    if (!runner->observer.game) {
        if (!explorer_observer(explorer, &job->assets, &runner->observer,
                               IGNORE_ERROR("the first rover has opened it, and can do the work")))
            return false;
        open_runner(job);
    }
    size_t next = explorer->next_rollout++;
    if (next < explorer->rollout_count)
        runner_begin(runner, &explorer->rollouts[next]);
    return runner->rollout;
}

static void work(void *context) {
    SearchJob *job = context;
    Explorer *explorer = job->explorer;
    RolloutRunner *runner = &job->runner;
    while (runner->rollout || take_rollout(job)) {
        const Rollout *rollout = runner->rollout;
        runner_work(runner, explorer->deadline);
        if (!runner->rollout && rollout->runaway)
            explorer->runaway = true;
        if (system_seconds() > explorer->deadline)
            return;
    }
}

static bool generation_is_over(const Explorer *explorer) {
    bool over = explorer->runaway || explorer->next_rollout >= explorer->rollout_count;
    for (size_t i = 0; i < explorer->search.jobs; i++)
        over &= !explorer->jobs[i].runner.rollout;
    return over;
}

SearchStatus explorer_work(Explorer *explorer, double deadline) {
    explorer->deadline = deadline;
    while (explorer->status == SEARCH_GOING) {
        size_t jobs = explorer->search.jobs;
        run_in_parallel(work, explorer->jobs, jobs, sizeof(SearchJob));
        if (generation_is_over(explorer)) {
            for (size_t i = 0; i < explorer->rollout_count; i++)
                add_rollout(explorer, &explorer->rollouts[i]);
            explorer->status = status_of(explorer);
            plan_generation(explorer);
        }
        if (system_seconds() > deadline)
            break;
    }
    return explorer->status;
}

void explorer_run(Explorer *explorer, const Crew *crew) {
    while (explorer_work(explorer, crew_deadline()) == SEARCH_GOING &&
           crew_carries_on(crew, (double)explorer->ticks / (double)explorer->search.budget))
        continue;
}

// Opening and closing.

static bool begin(Explorer *explorer, Error *error) {
    SearchJob *first = explorer->jobs;
    Game *game = open_game(explorer, &first->assets, error);
    if (!game || !traits_learn(&explorer->traits, game, explorer->start.seed, error)) {
        game_close(game);
        return false;
    }
    Observer *observer = &first->runner.observer;
    observer_open(observer, game, &explorer->traits);
    open_runner(first);
    if (!finding_log_open(&explorer->log, observer, explorer->search.goal, error))
        return false;
    add_rollout(explorer, &(Rollout){.observations = observer->observations});
    plan_generation(explorer);
    return true;
}

Explorer *explorer_open(const GameStart *start, const Search *search, Error *error) {
    Explorer *explorer = NEW(Explorer);
    explorer->start = *start;
    explorer->search = *search;
    explorer->search.jobs = (unsigned)clamp(search->jobs, 1, LARGEST_GENERATION);
    explorer->random = random_seeded(start->seed, STREAM_SEARCH);
    explorer->jobs = memory_zeroed(explorer->search.jobs * sizeof(SearchJob));
    for (size_t i = 0; i < explorer->search.jobs; i++)
        explorer->jobs[i].explorer = explorer;
    archive_open(&explorer->archive);
    if (begin(explorer, error))
        return explorer;
    explorer_close(explorer);
    return NULL;
}

void explorer_close(Explorer *explorer) {
    if (!explorer)
        return;
    for (size_t i = 0; i < explorer->search.jobs; i++) {
        runner_close(&explorer->jobs[i].runner);
        assets_free(&explorer->jobs[i].assets);
    }
    for (size_t i = 0; i < LARGEST_GENERATION; i++) {
        trajectory_free(&explorer->rollouts[i].trajectory);
        ARRAY_FREE(&explorer->rollouts[i].observations);
    }
    finding_log_free(&explorer->log);
    archive_free(&explorer->archive);
    memory_free(explorer->jobs);
    memory_free(explorer);
}

// Results.

void explorer_report(const Explorer *explorer, Reach *reach) {
    reach->status = explorer->status;
    reach->ticks = explorer->ticks;
    reach->places = explorer->places;
    finding_log_report(&explorer->log, &explorer->archive, reach);
}

Finding explorer_nearest(const Explorer *explorer, Location wanted) {
    const Archive *archive = &explorer->archive;
    Finding nearest = {OBSERVED_CELL, .name = {"the nearest place"}};
    double least = INFINITY;
    for (const ArchiveCell *cell = archive->cells.items;
         cell < archive->cells.items + archive->cells.count; cell++) {
        Vector apart = vector_minus(cell->location.at, wanted.at);
        if (!cell->in_play || cell->location.map != wanted.map || vector_dot(apart, apart) >= least)
            continue;
        least = vector_dot(apart, apart);
        nearest = (Finding){OBSERVED_CELL, cell->key,         0, nearest.name, cell->location,
                            true,          .node = cell->node};
    }
    return nearest;
}

void explorer_trajectory(const Explorer *explorer, const Finding *finding, Trajectory *trajectory) {
    archive_trajectory(&explorer->archive, finding->node, trajectory);
}

bool explore(const GameStart *start, const Search *search, const Crew *crew, Reach *reach,
             Error *error) {
    Explorer *explorer = explorer_open(start, search, error);
    if (!explorer)
        return false;
    explorer_run(explorer, crew);
    explorer_report(explorer, reach);
    explorer_close(explorer);
    return true;
}
