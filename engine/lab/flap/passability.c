// The perfect bot flies most courses at the first try. If it does not, the course is surveyed and
// searched as a whole. Whatever that concludes is tried in the game before it is believed.
#include "lab/flap/passability.h"

#include "lab/flap/envelope.h"
#include "lab/flap/survey.h"
#include "lab/flap/track.h"

#include <inttypes.h>
#include <math.h>

enum { DEAD_ENDS = 1 << 20, EFFORT = 1000000 };
#define WAITING_MS 4000
#define TRIAL_FALL_MS 20000

typedef struct {
    Game *game;
    Bot *bot;
    uint64_t seed;
    int64_t pipes;
    Survey survey;
    Track track;
    Passage *passage;
    Error *error;
} Search;

void passage_free(Passage *passage) {
    input_log_free(&passage->presses);
}

#define CONCLUDE(search, found, at, ...)                                                           \
    ((search)->passage->verdict = (found), (search)->passage->pipe = (at),                         \
     string_format((search)->passage->text, sizeof((search)->passage->text), __VA_ARGS__), true)

static bool conclude_passable(Search *search) {
    return CONCLUDE(search, COURSE_PASSABLE, search->pipes,
                    "the first %" PRId64 " pipes can be flown", search->pipes);
}

typedef struct {
    int64_t wanted, last_id, cleared;
} Progress;

static bool has_further_to_go(void *context, const World *world) {
    Progress *progress = context;
    const Body *player = world_player(world);
    for (size_t i = 0; player && i < world->pipes.all.count; i++) {
        const Pipe *pipe = &world->pipes.all.items[i];
        if (pipe->id > progress->last_id &&
            pipe->x + pipe->width <= player->x - body_reach(player).x) {
            progress->last_id = pipe->id;
            progress->cleared++;
        }
    }
    return progress->cleared < progress->wanted;
}

static bool let_bot_fly(Search *search, Progress *progress) {
    RoundPlan plan = {search->seed, INFINITY, has_further_to_go, .context = progress,
                      .log = &search->passage->presses};
    Round round;
    return round_play(search->bot, search->game, &plan, &round, search->error);
}

// How far waiting before the first press can move the start. Infinite if the pipes do not wait.
static bool measure_waiting(Search *search, double *doubt) {
    const World *world = game_world(search->game);
    if (!game_begin(search->game, search->seed, search->error))
        return false;
    double scroll = world->pipes.scroll, highest = INFINITY, lowest = -INFINITY;
    while (!world_state(world)->round && world->tick < rules_ticks(world->rules, WAITING_MS)) {
        const Body *player = world_player(world);
        highest = lesser(highest, player ? player->y : INFINITY);
        lowest = greater(lowest, player ? player->y : -INFINITY);
        if (!game_step(search->game, search->error))
            return false;
    }
    *doubt = world->pipes.scroll != scroll ? INFINITY : greater(lowest - highest, 0);
    return true;
}

static void make_harmless(void *context, Pipe *pipe) {
    (void)context;
    pipe->solid = false;
}

static bool fall_to_floor(Search *search) {
    const World *world = game_world(search->game);
    bool played = game_begin(search->game, search->seed, search->error) &&
                  probe_start_round(bot_probe(search->bot), search->game, NULL, search->error);
    Tick end = rules_ticks(world->rules, TRIAL_FALL_MS);
    while (played && world_state(world)->round && world->tick < end && world_player(world) &&
           !world_player(world)->on_floor)
        played = game_step(search->game, search->error);
    return played;
}

// Whether the search, which keeps off the ceiling and the floor, leaves out no play by that.
static bool limits_are_deadly(Search *search, bool *deadly) {
    Listener before = game_listen(search->game, (Listener){.placed = make_harmless});
    bool fell = fall_to_floor(search);
    game_listen(search->game, before);
    if (!fell)
        return false;
    const World *world = game_world(search->game);
    const Body *player = world_player(world);
    const Flight *flight = &search->survey.flight;
    bool floor_kills = !world_state(world)->round && player && player->on_floor;
    *deadly = flight->ceiling <= -WORLD_LIMIT && (floor_kills || flight->floor >= WORLD_LIMIT);
    return true;
}

static TrackResult find_track(Search *search, size_t length, double margin, double grain) {
    const Survey *survey = &search->survey;
    TrackQuery query = {&survey->flight,
                        survey->corridor.items,
                        length,
                        survey->start,
                        (size_t)survey->wait,
                        (size_t)survey->flight.flap.cooldown,
                        margin,
                        grain,
                        EFFORT};
    return track_find(&search->track, &query);
}

// Coarsely first. A last pass that tries everything and finds nothing is a proof.
static TrackResult find_any_track(Search *search, size_t length) {
    static const struct { double margin, grain; } PASSES[] = {{1e-6, 2}, {1e-6, 0.25}, {-1e-9, 0}};
    TrackResult result = TRACK_NONE;
    size_t furthest = 0;
    for (size_t i = 0; i < COUNT_OF(PASSES) && result != TRACK_FOUND; i++) {
        result = find_track(search, length, PASSES[i].margin, PASSES[i].grain);
        furthest = search->track.furthest > furthest ? search->track.furthest : furthest;
    }
    search->track.furthest = furthest;
    return result;
}

static size_t pipes_within(const Survey *survey, size_t slices) {
    size_t pipes = 0;
    while (pipes < survey->cleared.count && survey->cleared.items[pipes] <= slices)
        pipes++;
    return pipes;
}

static size_t slices_for(const Survey *survey, size_t pipes) {
    return pipes == 0 ? 0 : survey->cleared.items[pipes - 1];
}

// Plays the track and then lets the player fall, for `slices` ticks in all or until the round ends.
static bool fly_track(Search *search, size_t slices, size_t *survived) {
    const World *world = game_world(search->game);
    const Probe *probe = bot_probe(search->bot);
    InputLog *log = &search->passage->presses;
    input_log_remove(log, 0, log->count);
    if (!game_begin(search->game, search->seed, search->error) ||
        !probe_start_round(probe, search->game, log, search->error))
        return false;
    size_t next = 1;
    for (*survived = 0; *survived < slices; ++*survived) {
        bool due =
            next < search->track.arcs.count && search->track.arcs.items[next].begins == *survived;
        next += due;
        if ((due && !probe_press(search->game, probe->flap.action, log, search->error)) ||
            !game_step(search->game, search->error))
            return false;
        if (!world_state(world)->round)
            break;
    }
    return true;
}

static void describe_pipe(const Survey *survey, size_t index, char *text, size_t size) {
    const Slice *slices = survey->corridor.items,
                *leaving = &slices[slices_for(survey, index + 1) - 1];
    const Slice *inside = leaving > slices ? leaving - 1 : leaving;
    double room = leaving->edge_count > 0 ? leaving->edges[0].bottom - leaving->edges[0].top
                                          : inside->bottom - inside->top;
    double from = index > 0 ? slices[slices_for(survey, index) - 1].aim : survey->start.y;
    double shift = (leaving->aim - from) * survey->flight.down;
    if (room < 0)
        string_format(text, size, "its gap is %.0f px too small for the player", ceil(-room));
    else if (room < survey->flight.arc)
        string_format(text, size,
                      "its gap leaves %.0f px to move in, and a press lifts the player %.0f px",
                      room, survey->flight.arc);
    else
        string_format(text, size, "its gap is %.0f px %s %s", fabs(shift),
                      shift < 0 ? "above" : "below", index > 0 ? "the one before" : "the start");
}

static bool conclude_blocked(Search *search, size_t flown, size_t bound) {
    char cause[120];
    size_t blocked = bound < search->survey.cleared.count ? bound : flown;
    describe_pipe(&search->survey, blocked, cause, sizeof cause);
    int64_t pipe = (int64_t)blocked + 1;
    if (bound == flown)
        return CONCLUDE(search, COURSE_IMPOSSIBLE, pipe, "no play can pass pipe %" PRId64 ": %s",
                        pipe, cause);
    if (blocked == bound)
        return CONCLUDE(search, COURSE_IMPOSSIBLE, pipe,
                        "no play can pass pipe %" PRId64 ": %s (and none was found for pipe %zu)",
                        pipe, cause, flown + 1);
    return CONCLUDE(search, COURSE_NONE_FOUND, pipe,
                    "no way past pipe %" PRId64 " was found, though one may exist: %s", pipe,
                    cause);
}

// Sets `bound` to the most pipes that any play could pass, and finds a track past `flown` of them.
static bool bracket(Search *search, size_t *flown, size_t *bound) {
    const Survey *survey = &search->survey;
    double doubt = 0;
    bool deadly = false;
    if (!measure_waiting(search, &doubt) || !limits_are_deadly(search, &deadly))
        return false;
    bool provable = isfinite(doubt) && game_world(search->game)->rules->actions.count == 1;
    *flown = *bound =
        pipes_within(survey, envelope_reach(&survey->flight, &survey->corridor, survey->start,
                                            provable ? doubt : 0, survey->wait));
    TrackResult result = find_any_track(search, slices_for(survey, *bound));
    if (result != TRACK_FOUND) {
        *flown = pipes_within(survey, search->track.furthest);
        *bound = result == TRACK_NONE && doubt == 0 && deadly ? *flown : *bound;
        find_any_track(search, slices_for(survey, *flown));
    }
    *bound = provable ? *bound : survey->cleared.count;
    return true;
}

// The survey ended early. No play stays higher than one that presses all the time.
static bool conclude_unreached(Search *search, int64_t pipe) {
    Bot *masher = bot_create(&(Skill){.every = 1});
    Progress progress = {.wanted = search->pipes};
    RoundPlan plan = {search->seed, INFINITY, has_further_to_go, make_harmless,
                      .context = &progress};
    Round round;
    bool played = round_play(masher, search->game, &plan, &round, search->error);
    bot_free(masher);
    if (!played)
        return false;
    const char *ground = search->survey.flight.down > 0 ? "floor" : "ceiling";
    if (string_equal(round.cause.text, ground) &&
        game_world(search->game)->rules->actions.count == 1)
        return CONCLUDE(search, COURSE_IMPOSSIBLE, progress.cleared + 1,
                        "no play can pass pipe %" PRId64
                        ": the player sinks however fast one presses",
                        progress.cleared + 1);
    return CONCLUDE(search, COURSE_NONE_FOUND, pipe,
                    "no way to reach pipe %" PRId64 " was found, even with harmless pipes", pipe);
}

static bool search_course(Search *search, int64_t bot_cleared) {
    Survey *survey = &search->survey;
    if (bot_probe(search->bot)->kind == PROBE_POLICY)
        return CONCLUDE(search, COURSE_UNKNOWN, bot_cleared + 1,
                        "the game's own bot got no further than pipe %" PRId64, bot_cleared + 1);
    if (!survey_take(survey, search->bot, search->game, search->seed, search->pipes, search->error))
        return false;
    if (!survey->steady)
        return CONCLUDE(search, COURSE_UNKNOWN, bot_cleared + 1,
                        "the player's flight changes in play, so the course cannot be searched");
    size_t flown = 0, bound = 0, survived = 0, mapped = survey->cleared.count;
    track_prepare(&search->track, DEAD_ENDS, 1);
    if (!bracket(search, &flown, &bound) ||
        !fly_track(search, slices_for(survey, flown < mapped ? flown + 1 : flown), &survived))
        return false;
    if (pipes_within(survey, survived) != flown || (int64_t)flown < bot_cleared)
        return CONCLUDE(
            search, COURSE_UNKNOWN, bot_cleared + 1,
            "more than pipes and gravity decide a round, so the course cannot be searched");
    if (flown < mapped)
        return conclude_blocked(search, flown, bound);
    if ((int64_t)flown >= search->pipes)
        return conclude_passable(search);
    return conclude_unreached(search, (int64_t)flown + 1);
}

static bool run_search(Search *search) {
    if (!game_world(search->game)->rules->has_pipes)
        return CONCLUDE(search, COURSE_UNKNOWN, 0, "it has no pipes");
    if (!bot_learn(search->bot, search->game, search->error))
        return false;
    if (bot_why_not(search->bot))
        return CONCLUDE(search, COURSE_UNKNOWN, 0, "%s", bot_why_not(search->bot));
    Progress progress = {.wanted = search->pipes};
    if (!let_bot_fly(search, &progress))
        return false;
    return progress.cleared >= search->pipes ? conclude_passable(search)
                                             : search_course(search, progress.cleared);
}

bool passability_search(const GameStart *start, int64_t pipes, Passage *passage, Error *error) {
    *passage = (Passage){.verdict = COURSE_UNKNOWN};
    Search search = {game_open(start, error), .seed = start->seed, .pipes = pipes,
                     .passage = passage, .error = error};
    if (!search.game)
        return false;
    search.bot = bot_create(&SKILLS[SKILL_PERFECT]);
    bool searched = run_search(&search);
    track_free(&search.track);
    survey_free(&search.survey);
    bot_free(search.bot);
    game_close(search.game);
    return searched;
}
