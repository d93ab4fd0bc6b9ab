#include "lab/explore/explorer.h"

#include "lab/explore/logbook.h"
#include "lab/explore/rover.h"

#include <math.h>

enum { SMALLEST_GENERATION = 32, LARGEST_GENERATION = 256, CELLS_A_SORTIE = 32 };
enum { BUDGET_A_PATIENCE = 10, NEWS_SHARE = 50, SORTIES_A_MENU = 16, STREAM_SEARCH = 1004 };

typedef struct {
    Explorer *explorer;
    Assets assets;
    Rover rover; // its game is opened when it is first needed
} Member;

struct Explorer {
    GameStart start;
    Search search;
    Habits habits;
    Archive archive;
    Logbook logbook;
    Random random;
    SearchStatus status;
    Tick ticks, news_at;
    size_t places, places_at_news; // in play

    Member *members;
    Sortie sorties[LARGEST_GENERATION];
    size_t sortie_count;
    atomic_size_t next_sortie;
    atomic_bool runaway;
    double deadline;
};

static Game *open_game(const Explorer *explorer, Assets *assets, Error *error) {
    GameStart start = explorer->start;
    start.assets = assets;
    return game_open(&start, error);
}

bool explorer_scout(const Explorer *explorer, Assets *assets, Scout *scout, Error *error) {
    Game *game = open_game(explorer, assets, error);
    if (game)
        scout_open(scout, game, &explorer->habits);
    return game;
}

// Generations.

static void plan_generation(Explorer *explorer) {
    static const Tier TIERS[] = {TIER_CELLS, TIER_VARIANTS, TIER_CELLS, TIER_LEADERS};
    Archive *archive = &explorer->archive;
    explorer->sortie_count = (size_t)clamp((double)archive->cells.count / CELLS_A_SORTIE,
                                           SMALLEST_GENERATION, LARGEST_GENERATION);
    explorer->next_sortie = 0;
    for (size_t i = 0; i < explorer->sortie_count; i++) {
        Sortie *sortie = &explorer->sorties[i];
        sortie->cell = archive_choose(archive, TIERS[i % COUNT_OF(TIERS)], &sortie->node);
        sortie->seed = random_bits(&explorer->random);
        sortie->uses_menus =
            explorer->habits.menu_actions && (!archive->cells.items[sortie->cell].in_play ||
                                              random_below(&explorer->random, SORTIES_A_MENU) == 0);
        sortie->observations.count = 0;
        sortie->ticks = 0;
    }
}

// Stray cells in the air trickle in for ever, so those are news only when they add up.
static bool file_cell(Explorer *explorer, Filing *filing, const Observation *cell, bool drifts) {
    if (!archive_file(&explorer->archive, filing, cell, drifts) || !cell->in_play)
        return false;
    explorer->places++;
    return cell->at_rest ||
           explorer->places > explorer->places_at_news + explorer->places_at_news / NEWS_SHARE;
}

static void file_sortie(Explorer *explorer, const Sortie *sortie) {
    Filing filing = {&sortie->way, sortie->node, sortie->cell, UINT32_MAX, !sortie->uses_menus};
    explorer->ticks += sortie->ticks;
    for (size_t i = 0; i < sortie->observations.count; i++) {
        const Observation *observation = &sortie->observations.items[i];
        bool drifts = i + 1 == sortie->observations.count && sortie->seed % 2;
        if (observation->kind == SIGHTED_CELL
                ? file_cell(explorer, &filing, observation, drifts)
                : logbook_file(&explorer->logbook, &explorer->archive, &filing, observation,
                               &sortie->error)) {
            explorer->news_at = explorer->ticks;
            explorer->places_at_news = explorer->places;
        }
    }
}

static SearchStatus status_of(const Explorer *explorer) {
    const Logbook *logbook = &explorer->logbook;
    if (explorer->search.stops_at_goal && logbook->goal != NOT_FOUND &&
        logbook->findings.items[logbook->goal].reached)
        return SEARCH_AT_GOAL;
    if (explorer->runaway)
        return SEARCH_RUNAWAY;
    // A larger budget asks for more patience.
    if (explorer->ticks > 2 * explorer->news_at + explorer->search.budget / BUDGET_A_PATIENCE)
        return SEARCH_SETTLED;
    if (archive_is_full(&explorer->archive))
        return SEARCH_FULL;
    return explorer->ticks >= explorer->search.budget ? SEARCH_SPENT : SEARCH_GOING;
}

static void open_rover(Member *member) {
    Explorer *explorer = member->explorer;
    rover_open(&member->rover, &explorer->archive, explorer->search.memory / explorer->search.jobs);
}

static bool take_sortie(Member *member) {
    Explorer *explorer = member->explorer;
    Rover *rover = &member->rover;
    if (explorer->runaway || explorer->next_sortie >= explorer->sortie_count)
        return false;
    if (!rover->scout.game) {
        if (!explorer_scout(explorer, &member->assets, &rover->scout,
                            IGNORE_ERROR("the first rover has opened it, and can do the work")))
            return false;
        open_rover(member);
    }
    size_t next = explorer->next_sortie++;
    if (next < explorer->sortie_count)
        rover_set_out(rover, &explorer->sorties[next]);
    return rover->sortie;
}

static void work(void *context) {
    Member *member = context;
    Explorer *explorer = member->explorer;
    Rover *rover = &member->rover;
    while (rover->sortie || take_sortie(member)) {
        const Sortie *sortie = rover->sortie;
        rover_work(rover, explorer->deadline);
        if (!rover->sortie && sortie->runaway)
            explorer->runaway = true;
        if (system_seconds() > explorer->deadline)
            return;
    }
}

static bool generation_is_over(const Explorer *explorer) {
    bool over = explorer->runaway || explorer->next_sortie >= explorer->sortie_count;
    for (size_t i = 0; i < explorer->search.jobs; i++)
        over &= !explorer->members[i].rover.sortie;
    return over;
}

SearchStatus explorer_work(Explorer *explorer, double deadline) {
    explorer->deadline = deadline;
    while (explorer->status == SEARCH_GOING) {
        size_t jobs = explorer->search.jobs;
        run_in_parallel(work, explorer->members, jobs, sizeof(Member));
        if (generation_is_over(explorer)) {
            for (size_t i = 0; i < explorer->sortie_count; i++)
                file_sortie(explorer, &explorer->sorties[i]);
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
    Member *first = explorer->members;
    Game *game = open_game(explorer, &first->assets, error);
    if (!game || !habits_learn(&explorer->habits, game, explorer->start.seed, error)) {
        game_close(game);
        return false;
    }
    Scout *scout = &first->rover.scout;
    scout_open(scout, game, &explorer->habits);
    open_rover(first);
    if (!logbook_open(&explorer->logbook, scout, explorer->search.goal, error))
        return false;
    file_sortie(explorer, &(Sortie){.observations = scout->observations});
    plan_generation(explorer);
    return true;
}

Explorer *explorer_open(const GameStart *start, const Search *search, Error *error) {
    Explorer *explorer = NEW(Explorer);
    explorer->start = *start;
    explorer->search = *search;
    explorer->search.jobs = (unsigned)clamp(search->jobs, 1, LARGEST_GENERATION);
    explorer->random = random_seeded(start->seed, STREAM_SEARCH);
    explorer->members = memory_zeroed(explorer->search.jobs * sizeof(Member));
    for (size_t i = 0; i < explorer->search.jobs; i++)
        explorer->members[i].explorer = explorer;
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
        rover_close(&explorer->members[i].rover);
        assets_free(&explorer->members[i].assets);
    }
    for (size_t i = 0; i < LARGEST_GENERATION; i++) {
        way_free(&explorer->sorties[i].way);
        ARRAY_FREE(&explorer->sorties[i].observations);
    }
    logbook_free(&explorer->logbook);
    archive_free(&explorer->archive);
    memory_free(explorer->members);
    memory_free(explorer);
}

// Results.

void explorer_report(const Explorer *explorer, Reach *reach) {
    reach->status = explorer->status;
    reach->ticks = explorer->ticks;
    reach->places = explorer->places;
    logbook_report(&explorer->logbook, &explorer->archive, reach);
}

Finding explorer_nearest(const Explorer *explorer, Location wanted) {
    const Archive *archive = &explorer->archive;
    Finding nearest = {SIGHTED_CELL, .name = {"the nearest place"}};
    double least = INFINITY;
    for (const ArchiveCell *cell = archive->cells.items;
         cell < archive->cells.items + archive->cells.count; cell++) {
        Vector apart = vector_minus(cell->location.at, wanted.at);
        if (!cell->in_play || cell->location.map != wanted.map || vector_dot(apart, apart) >= least)
            continue;
        least = vector_dot(apart, apart);
        nearest = (Finding){SIGHTED_CELL, cell->key,         0, nearest.name, cell->location,
                            true,         .node = cell->node};
    }
    return nearest;
}

void explorer_way(const Explorer *explorer, const Finding *finding, Way *way) {
    archive_way(&explorer->archive, finding->node, way);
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
