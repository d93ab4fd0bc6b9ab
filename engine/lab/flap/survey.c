#include "lab/flap/survey.h"

#include "base/guard.h"

#include <math.h>

enum { MOST_TICKS = 2000000 };

static void disarm(void *context, Pipe *pipe) {
    Survey *survey = context;
    if (survey->solid.count == 0)
        survey->first_id = pipe->id;
    *ARRAY_PUSH(&survey->solid) = pipe->solid;
    pipe->solid = false;
}

static void begin(Survey *survey, const World *world, const Body *player) {
    survey->flight = flight_of(player, survey->flight.flap);
    survey->start = flight_motion(&survey->flight, player);
    survey->began = world->tick;
    survey->wait = flight_wait(&survey->flight, world);
}

static void note_cleared(Survey *survey, const Pipe *pipe) {
    if (survey->cleared.count > 0)
        survey->swing += fabs(pipe->gap_y - survey->last_gap_y);
    survey->last_gap_y = pipe->gap_y;
    *ARRAY_PUSH(&survey->cleared) = survey->corridor.count;
}

static void add_tick(Survey *survey, const World *world, const Body *player) {
    Flight flight = flight_of(player, survey->flight.flap);
    survey->steady &= flight_equal(&flight, &survey->flight);
    corridor_extend(&survey->corridor, 1);
    Slice *slice = &survey->corridor.items[survey->corridor.count - 1];
    double behind = flight.x - flight.reach.x;
    for (size_t i = 0; i < world->pipes.all.count; i++) {
        const Pipe *pipe = &world->pipes.all.items[i];
        if (pipe->id > survey->last_id) // placed after this tick's move
            break;
        if (survey->solid.items[pipe->id - survey->first_id])
            slice_add_pipe(slice, pipe, &flight, world->pipes.options.swept);
        if (pipe->x + pipe->width <= behind && pipe->was_x + pipe->width > behind)
            note_cleared(survey, pipe);
    }
}

static bool watch(void *context, const World *world) {
    Survey *survey = context;
    const Body *player = world_player(world);
    if (!player || !world_state(world)->round)
        return survey->began == NEVER;
    if (survey->began == NEVER)
        begin(survey, world, player);
    else
        add_tick(survey, world, player);
    survey->last_id = world->pipes.last_id;
    return (int64_t)survey->cleared.count < survey->wanted && survey->corridor.count < MOST_TICKS;
}

bool survey_take(Survey *survey, Bot *bot, Game *game, uint64_t seed, int64_t pipes, Error *error) {
    survey->corridor.count = survey->cleared.count = survey->solid.count = 0;
    survey->flight.flap = bot_probe(bot)->flap;
    survey->began = NEVER;
    survey->swing = 0;
    survey->steady = true;
    survey->wanted = pipes;
    Round round;
    if (!round_play(bot, game, &(RoundPlan){seed, INFINITY, watch, disarm, .context = survey},
                    &round, error))
        return false;
    corridor_aim(&survey->corridor, survey->last_gap_y * survey->flight.down);
    return true;
}

void survey_free(Survey *survey) {
    ARRAY_FREE(&survey->corridor);
    ARRAY_FREE(&survey->cleared);
    ARRAY_FREE(&survey->solid);
}
