#include "lab/people.h"

#include <math.h>

enum { LEAST_ERROR_MS = 16, MOST_ERROR_MS = 256, FITTING_RUNS = 300 };

typedef struct {
    People *people;
    Session *session;
    Game *game;
    size_t file;
    const char *readout;
    Referee referee;
    size_t edition; // of the round, or NOT_FOUND once that has changed
    Setup *seen;    // when the edition was last worked out
    size_t present;
} Viewing;

// Line ends differ with the system that a pupil copied the script to.
static Hash edition_key(const Game *game) {
    const Setup *setup = game_setup(game);
    const Tunables *tunables = game_tunables(game);
    Hash key = hash_number(HASH_START, game_world(game)->start_score);
    for (size_t i = 0; i < setup->files.count; i++)
        for (const char *next = string_skip_bom(text_string(&setup->files.items[i]->text)); *next;
             next++)
            key = *next == '\r' ? key : hash_integer(key, (uint8_t)*next);
    for (size_t i = 0; i < tunables->all.count; i++)
        key = hash_string(key,
                          tunable_text(&tunables->all.items[i], tunables->all.items[i].value).text);
    return key;
}

static size_t present_edition(Viewing *viewing) {
    People *people = viewing->people;
    double start_score = game_world(viewing->game)->start_score;
    if (viewing->seen == game_setup(viewing->game) &&
        people->editions.items[viewing->present].start_score == start_score)
        return viewing->present;
    setup_replace(&viewing->seen, game_setup(viewing->game));
    Hash key = edition_key(viewing->game);
    for (viewing->present = 0; viewing->present < people->editions.count; viewing->present++)
        if (people->editions.items[viewing->present].key == key)
            return viewing->present;
    *ARRAY_PUSH(&people->editions) =
        (Edition){key, setup_retain(viewing->seen), .start_score = start_score};
    return viewing->present;
}

static void hear(void *context, const Effect *effect) {
    Viewing *viewing = context;
    referee_hear(&viewing->referee, game_world(viewing->game), effect);
}

static void count_round(Viewing *viewing) {
    const Referee *referee = &viewing->referee;
    if (referee->begun && referee->away && viewing->edition != NOT_FOUND)
        *ARRAY_PUSH(&viewing->people->rounds) =
            (PlayedRound){referee->round, viewing->file, viewing->edition};
    else
        viewing->people->unfinished += referee->begun;
}

static void await_round(Viewing *viewing) {
    const World *world = game_world(viewing->game);
    RefereeRules rules = referee_rules(viewing->game);
    rules.readout = viewing->readout;
    rules.reads_every_tick = viewing->readout;
    viewing->referee = referee_make(rules, world);
    viewing->edition = present_edition(viewing);
}

// A restart by R ends a round with no effect to hear.
static bool follow_tick(Viewing *viewing, Error *error) {
    const World *world = game_world(viewing->game);
    Referee *referee = &viewing->referee;
    int64_t round = world->round;
    bool begun = referee->begun;
    if (!session_step(viewing->session, error) || !referee_look(referee, viewing->game, error))
        return false;
    bool abandoned =
        begun && world->round != round && referee->round.last_tick < world->tick && !referee->away;
    if (!referee->away && present_edition(viewing) != viewing->edition)
        viewing->edition = begun ? NOT_FOUND : viewing->present;
    if (referee->over || abandoned) {
        count_round(viewing);
        await_round(viewing);
    }
    if (world->in_round && !referee->begun)
        referee_hear(referee, world, &(Effect){.kind = EFFECT_ROUND_START});
    return true;
}

static bool view(Viewing *viewing, const Recording *recording, Error *error) {
    game_listen(viewing->game, (Listener){viewing, .effect = hear});
    await_round(viewing);
    for (size_t tick = 0; tick < recording->checks.count; tick++) {
        if (system_interrupted())
            return FAIL(error, "interrupted");
        if (!follow_tick(viewing, error))
            return false;
    }
    count_round(viewing);
    return !recording->has_hash || game_hash(viewing->game) == recording->hash ||
           FAIL(error, "the replay differs from the recording at its last tick");
}

bool people_add(People *people, const Recording *recording, size_t file, const char *readout,
                Error *error) {
    Session *session = session_open(&(Launch){.playback = recording}, error);
    if (!session)
        return false;
    size_t first = people->rounds.count;
    int64_t unfinished = people->unfinished;
    Viewing viewing = {people, session, session_game(session), file, .readout = readout};
    bool verified = view(&viewing, recording, error);
    people->rounds.count = verified ? people->rounds.count : first;
    people->unfinished = verified ? people->unfinished : unfinished;
    for (size_t i = first; i < people->rounds.count; i++)
        people->editions.items[people->rounds.items[i].edition].rounds++;
    setup_release(viewing.seen);
    session_close(session);
    return verified;
}

size_t people_commonest(const People *people) {
    size_t best = 0;
    for (size_t i = 1; i < people->editions.count; i++)
        best = people->editions.items[i].rounds > people->editions.items[best].rounds ? i : best;
    return best;
}

void people_free(People *people) {
    for (size_t i = 0; i < people->editions.count; i++)
        setup_release(people->editions.items[i].setup);
    ARRAY_FREE(&people->editions);
    ARRAY_FREE(&people->rounds);
}

// Fitting. The mean score is measured at a ladder of errors, and read backward.

enum { RUNGS = 13 };

static double error_at(double rung) {
    return LEAST_ERROR_MS * pow((double)MOST_ERROR_MS / LEAST_ERROR_MS, rung / (RUNGS - 1));
}

// From the clumsiest down, and only as far as it must go, since steady bots play long rounds.
static size_t climb_ladder(const Trial *people, double highest, const Crew *crew,
                           double means[RUNGS]) {
    size_t rung = RUNGS;
    for (bool going = true; going && rung > 0;) {
        Skill skill = SKILLS[SKILL_AVERAGE];
        skill.error_ms = error_at((double)rung - 1);
        skill.searches = skill.error_ms < SEARCH_BELOW_MS;
        Trial trial = trial_make(&people->start, NULL, &skill, FITTING_RUNS,
                                 (int64_t)people->start.start_score + DEFAULT_MAX_SCORE);
        going =
            trials_run(&trial, 1, crew) && trial.follows_pipes && trial.tally.runs == trial.runs;
        if (going)
            means[--rung] = tally_mean(&trial.tally).value;
        going = going && means[rung] <= highest;
        trial_free(&trial);
    }
    return rung;
}

static double error_for(const double means[RUNGS], size_t first, double mean) {
    for (size_t rung = RUNGS - 1; rung > first; rung--)
        if (means[rung] <= mean && mean < means[rung - 1])
            return error_at((double)rung - log((mean + 1) / (means[rung] + 1)) /
                                               log((means[rung - 1] + 1) / (means[rung] + 1)));
    return NAN;
}

Estimate people_fit_error(const Trial *trial, const Crew *crew) {
    Estimate mean = tally_mean(&trial->tally);
    double means[RUNGS] = {0};
    size_t first = climb_ladder(trial, isnan(mean.high) ? mean.value : mean.high, crew, means);
    return (Estimate){error_for(means, first, mean.value), error_for(means, first, mean.high),
                      error_for(means, first, mean.low)};
}
