// A climb can be begun at any moment, but a flap cannot be taken back. So where an arc is long, the
// plan first tries to be ready for the pipe that is not in sight yet to be a lower one.
#include "lab/flap/planner.h"

enum { DEAD_ENDS = 1 << 13 };
#define LONG_ARC 0.42 // of the view ahead

typedef struct {
    double drop;  // to the imagined pipe, as a share of the most that could be asked; 0 for none
    double doubt; // the share by which the pipes' speed may change on the way
    double margin, grain;
    size_t effort;
} Caution;

// The first that finds a track is taken.
static const Caution CAUTIONS[] = {
    {0.62, 0.02, 1, 3, 3000}, {0.45, 0.02, 1, 3, 3000},    {0.25, 0.02, 1, 3, 3000},
    {0, 0.03, 2, 2, 20000},   {0, 0.012, 0.1, 0.5, 20000}, {0, 0, 1e-6, 0.5, 20000},
};

void planner_prepare(Planner *planner) {
    if (planner->corridor.items)
        return;
    ARRAY_RESERVE(&planner->corridor, SIGHT_HORIZON);
    track_prepare(&planner->track, DEAD_ENDS, SIGHT_HORIZON + 1);
}

void planner_free(Planner *planner) {
    ARRAY_FREE(&planner->corridor);
    track_free(&planner->track);
}

static void add_crossing(Corridor *corridor, const Sight *sight, Pipe pipe, double doubt) {
    const PipeOptions *options = &sight->world->pipes.options;
    Flight flight = *sight->flight;
    flight.reach.x += doubt * distance_to_clear(&pipe, &flight);
    size_t enters = (size_t)ticks_to_cover(distance_to_enter(&pipe, &flight), sight->speed);
    size_t leaves = (size_t)ticks_to_cover(distance_to_clear(&pipe, &flight), sight->speed);
    size_t tick = pipe.vy == 0 && enters > 0 ? enters - 1 : 0;
    pipe.x -= (double)tick * sight->speed;
    for (; tick < leaves && tick < corridor->count; tick++) {
        pipe_advance(&pipe, sight->speed, options->moving);
        slice_add_pipe(&corridor->items[tick], &pipe, &flight, options->swept);
    }
}

static Pipe imagine_next(const Sight *sight, double drop) {
    const Flight *flight = sight->flight;
    const Pipe *last = sight->end - 1;
    Pipe next = *last;
    next.x += sight->world->pipes.difficulty.spacing;
    double open = distance_to_enter(&next, flight) - distance_to_clear(last, flight);
    Motion fall = {last->gap - 2 * flight->reach.y - flight->arc, 0};
    for (Tick ticks = ticks_to_cover(open, sight->speed); ticks > 0; ticks--)
        fall = flight_step(flight, fall);
    next.gap_y = clamp(last->gap_y + drop * fall.y * flight->down, last->gap / 2,
                       sight->world->rules->height - last->gap / 2);
    return next;
}

static Tick ticks_to_clear(const Sight *sight, const Pipe *pipe) {
    return ticks_to_cover(distance_to_clear(pipe, sight->flight), sight->speed);
}

// It runs an arc past the last pipe, so that the plan does not end in a dive.
static void lay_corridor(Planner *planner, const Sight *sight, const Caution *caution) {
    Corridor *corridor = &planner->corridor;
    Tick beyond = (Tick)clamp(flight_arc_ticks(sight->flight), 2, SIGHT_HORIZON / 4.0);
    Tick clear = sight->first < sight->end ? ticks_to_clear(sight, sight->end - 1) : 0;
    clear = sooner(clear, SIGHT_HORIZON - beyond);
    planner->holds = clear > 0 ? clear : beyond / 2;
    corridor->count = 0;
    if (caution->drop > 0) {
        Pipe next = imagine_next(sight, caution->drop);
        corridor_extend(corridor, (size_t)ticks_to_clear(sight, &next));
        add_crossing(corridor, sight, next, 0);
    } else {
        corridor_extend(corridor, (size_t)(clear + beyond));
    }
    for (const Pipe *pipe = sight->first; pipe < sight->end; pipe++)
        if (pipe->solid)
            add_crossing(corridor, sight, *pipe, caution->doubt);
    corridor_aim(corridor, sight_middle(sight));
}

bool planner_plan(Planner *planner, const Sight *sight, Motion motion, Tick wait, Tick spacing) {
    const Flight *flight = sight->flight;
    const Corridor *corridor = &planner->corridor;
    double view = sight->world->rules->width - flight->x;
    bool cramped =
        sight->first < sight->end && flight_arc_ticks(flight) * sight->speed > LONG_ARC * view;
    for (const Caution *caution = CAUTIONS; caution < CAUTIONS + COUNT_OF(CAUTIONS); caution++) {
        if (caution->drop > 0 && !cramped)
            continue;
        lay_corridor(planner, sight, caution);
        TrackQuery query = {flight,          corridor->items, corridor->count,
                            motion,          (size_t)wait,    (size_t)spacing,
                            caution->margin, caution->grain,  caution->effort};
        if (track_find(&planner->track, &query) == TRACK_FOUND)
            return true;
    }
    return false;
}
