#include "lab/pilot.h"

#include <math.h>

enum { HORIZON = 4096, DEAD_ENDS = 1 << 15 };
#define LONG_ARC 0.42 // of the view ahead

// The pipes that the pilot knows of and has not left behind.
typedef struct {
    const Pipe *first, *end;
    double speed;
    bool moving;
    Tick next_seen; // in how many ticks it will know of another
} Sight;

void pilot_prepare(Pilot *pilot, const Skill *skill, Flap flap, const Rules *rules) {
    pilot->skill = *skill;
    pilot->flap = flap;
    pilot->recovery = rules_ticks(rules, skill->recovery_ms);
    pilot->error = skill->error_ms * rules->tick_rate / 1000;
    pilot->reaction = skill->reaction_ms * rules->tick_rate / 1000;
    if (skill->searches && !pilot->track.tried.items) {
        track_prepare(&pilot->track, DEAD_ENDS, HORIZON + 1);
        ARRAY_RESERVE(&pilot->corridor, HORIZON);
    }
    pilot_forget(pilot);
}

void pilot_free(Pilot *pilot) {
    track_free(&pilot->track);
    ARRAY_FREE(&pilot->corridor);
}

void pilot_forget(Pilot *pilot) {
    pilot->wake = pilot->planned_at = pilot->expected_at = NEVER;
    pilot->slip = NAN;
    pilot->surprised = false;
    pilot->presses = pilot->surprises = 0;
}

static Tick sooner(Tick a, Tick b) {
    return a < b ? a : b;
}

static Tick ticks_to_cover(double distance, double speed) {
    return distance <= 0 ? 0 : distance >= speed * HORIZON ? HORIZON : (Tick)(distance / speed) + 1;
}

static double ahead(const Pipe *pipe, const Flight *flight) {
    return pipe->x - flight->x - flight->reach.x;
}

static double to_clear(const Pipe *pipe, const Flight *flight) {
    return pipe->x + pipe->width - flight->x + flight->reach.x;
}

static Sight see(const Pilot *pilot, const World *world, const Flight *flight) {
    const Pipe *pipe = world->pipes.all.items, *last = pipe + world->pipes.all.count;
    Sight sight = {.speed = pipes_speed(world), .moving = world->pipes.options.moving};
    double noticed = world->rules->width - sight.speed * pilot->reaction;
    while (pipe < last && to_clear(pipe, flight) <= 0)
        pipe++;
    for (sight.first = pipe; pipe < last && pipe->x < noticed;)
        pipe++;
    sight.end = pipe;
    sight.next_seen = pipe < last ? ticks_to_cover(pipe->x - noticed, sight.speed) : 0;
    return sight;
}

static double view_of(const Sight *sight) {
    double view = sight->speed;
    for (const Pipe *pipe = sight->first; pipe < sight->end; pipe++)
        view += pipe->solid ? pipe->gap + (pipe->vy == 0 ? pipe->gap_y : fabs(pipe->vy)) : 0;
    return view;
}

static double middle_of_screen(const World *world, const Flight *flight) {
    double height = world->rules->height * flight->down;
    return (greater(flight->ceiling, lesser(height, 0)) +
            lesser(flight->floor, greater(height, 0))) /
           2;
}

// Where a gap that sways will be halfway through the player's next arc.
static double aim_for(const Pipe *pipe, const Sight *sight, const Flight *flight) {
    if (pipe->vy == 0)
        return pipe->gap_y * flight->down;
    Pipe later = *pipe;
    double ticks =
        clamp(flight_arc_ticks(flight), (double)ticks_to_cover(ahead(pipe, flight), sight->speed),
              (double)ticks_to_cover(to_clear(pipe, flight), sight->speed));
    for (Tick tick = 0; tick < (Tick)ticks; tick++)
        pipe_advance(&later, sight->speed, sight->moving);
    return later.gap_y * flight->down;
}

// As a person plays: fall until a press would centre the arc in the gap that is next by then.
static Tick ticks_to_ideal_press(Pilot *pilot, const World *world, const Sight *sight,
                                 Motion motion, Tick wait) {
    const Flight *flight = &pilot->flight;
    Tick tick = 0;
    for (const Pipe *pipe = sight->first; tick < HORIZON; pipe++) {
        bool known = pipe < sight->end;
        pilot->watches = !known;
        if (known && !pipe->solid)
            continue;
        double aim = known ? aim_for(pipe, sight, flight) : middle_of_screen(world, flight);
        Tick until = known ? ticks_to_cover(to_clear(pipe, flight), sight->speed) : HORIZON;
        for (; tick < until; tick++, motion = flight_step(flight, motion))
            if (tick >= wait && flight_wants_press(flight, motion, aim))
                return tick;
    }
    return tick;
}

static void add_crossing(Corridor *corridor, const Pipe *pipe, const Sight *sight, Flight flight,
                         double doubt, bool swept) {
    flight.reach.x += doubt * to_clear(pipe, &flight);
    size_t enters = (size_t)ticks_to_cover(ahead(pipe, &flight), sight->speed);
    size_t leaves = (size_t)ticks_to_cover(to_clear(pipe, &flight), sight->speed);
    Pipe later = *pipe;
    size_t tick = pipe->vy == 0 && enters > 0 ? enters - 1 : 0;
    later.x -= (double)tick * sight->speed;
    for (; tick < leaves && tick < corridor->count; tick++) {
        pipe_advance(&later, sight->speed, sight->moving);
        slice_add_pipe(&corridor->items[tick], &later, &flight, swept);
    }
}

typedef struct {
    double drop;  // of the pipe that is imagined after the last, as for imagine_next; or NAN
    double doubt; // the share by which the pipes' speed may change on the way
    double margin, grain;
    size_t effort;
} Caution;

// A pipe after the last, and lower than it by a share of the most that could be asked.
static Pipe imagine_next(const World *world, const Pipe *last, const Sight *sight,
                         const Flight *flight, double share) {
    Pipe next = *last;
    next.x += world->pipes.difficulty.spacing;
    Motion fall = {last->gap - 2 * flight->reach.y - flight->arc, 0};
    for (Tick open = ticks_to_cover(ahead(&next, flight) - to_clear(last, flight), sight->speed);
         open > 0; open--)
        fall = flight_step(flight, fall);
    next.gap_y = clamp(last->gap_y + share * fall.y * flight->down, last->gap / 2,
                       world->rules->height - last->gap / 2);
    return next;
}

static void foresee(Pilot *pilot, const World *world, const Sight *sight, const Caution *caution) {
    const Flight *flight = &pilot->flight;
    bool any = sight->first < sight->end, swept = world->pipes.options.swept;
    Pipe last = any ? sight->end[-1] : (Pipe){.x = -INFINITY};
    Tick beyond = (Tick)clamp(flight_arc_ticks(flight), 2, HORIZON / 4.0);
    Tick clear = sooner(ticks_to_cover(to_clear(&last, flight), sight->speed), HORIZON - beyond);
    pilot->plan_ends = world->tick + (clear > 0 ? clear : beyond / 2);
    Tick length = clear + beyond;
    bool imagines = any && !isnan(caution->drop);
    if (imagines) {
        last = imagine_next(world, &last, sight, flight, caution->drop);
        length = ticks_to_cover(to_clear(&last, flight), sight->speed);
    }
    pilot->corridor.count = 0;
    corridor_extend(&pilot->corridor, (size_t)length);
    for (const Pipe *pipe = sight->first; pipe < sight->end; pipe++)
        if (pipe->solid)
            add_crossing(&pilot->corridor, pipe, sight, *flight, caution->doubt, swept);
    if (imagines)
        add_crossing(&pilot->corridor, &last, sight, *flight, 0, swept);
    corridor_aim(&pilot->corridor, middle_of_screen(world, flight));
}

// Looks for a track with room to spare, and then for any. A climb can be begun at any moment, but
// a flap cannot be taken back. So where few arcs fit on the screen, it first gets ready for the
// pipe that it cannot see yet to be a lower one.
static bool search(Pilot *pilot, const World *world, const Sight *sight, Motion motion, Tick wait) {
    static const Caution PASSES[] = {{0.62, 0.02, 1, 3, 3000},
                                     {0.45, 0.02, 1, 3, 3000},
                                     {0.25, 0.02, 1, 3, 3000},
                                     {NAN, 0.03, 2, 2, 20000},
                                     {NAN, 0, 1e-6, 0.5, 20000}};
    const Flight *flight = &pilot->flight;
    bool cramped =
        flight_arc_ticks(flight) * sight->speed > LONG_ARC * (world->rules->width - flight->x);
    Tick spacing = pilot->recovery > pilot->flap.cooldown ? pilot->recovery : pilot->flap.cooldown;
    for (const Caution *pass = PASSES; pass < PASSES + COUNT_OF(PASSES); pass++) {
        if (!cramped && !isnan(pass->drop))
            continue;
        foresee(pilot, world, sight, pass);
        TrackQuery query = {flight,       pilot->corridor.items, pilot->corridor.count,
                            motion,       (size_t)wait,          (size_t)spacing,
                            pass->margin, pass->grain,           pass->effort};
        if (track_find(&pilot->track, &query) == TRACK_FOUND)
            return true;
    }
    return false;
}

static Tick ticks_to_wait(const Pilot *pilot, const World *world) {
    Tick rested = world->tick + 1 - world->actions.items[pilot->flap.action].pressed;
    Tick cooling = flight_wait(&pilot->flight, world);
    return pilot->recovery - rested > cooling ? pilot->recovery - rested : cooling;
}

static Tick tracked_press(const Pilot *pilot) {
    const Track *track = &pilot->track;
    return pilot->next_arc < track->arcs.count
               ? pilot->planned_at + (Tick)track->arcs.items[pilot->next_arc].begins
               : INT64_MAX / 2;
}

static void time_press(Pilot *pilot, const World *world, Tick ideal, Random *random) {
    if (isnan(pilot->slip))
        pilot->slip = pilot->error > 0 ? pilot->error * random_normal(random) : 0;
    Tick meant = ideal + (Tick)floor(pilot->slip + 0.5);
    Tick soonest = world->tick + ticks_to_wait(pilot, world);
    pilot->press_at = meant > soonest ? meant : soonest;
}

static void plan(Pilot *pilot, const World *world, const Sight *sight, Motion motion,
                 Random *random) {
    Tick wait = ticks_to_wait(pilot, world), now = world->tick;
    bool overdue = pilot->planned_at != NEVER && pilot->slip >= 0.5 &&
                   (double)(pilot->press_at - now) <= pilot->slip;
    pilot->planned_at = now;
    pilot->watches = true;
    pilot->next_arc = pilot->skill.searches && search(pilot, world, sight, motion, wait);
    if (pilot->next_arc) {
        time_press(pilot, world, tracked_press(pilot), random);
        return;
    }
    pilot->plan_ends = now + HORIZON;
    // A press that is already on its way, late, is not called back or made later still.
    if (!overdue)
        time_press(pilot, world, now + ticks_to_ideal_press(pilot, world, sight, motion, wait),
                   random);
}

static void count_press(Pilot *pilot) {
    pilot->presses++;
    pilot->surprises += pilot->surprised;
    pilot->surprised = false;
    pilot->slip = NAN;
    if (pilot->next_arc && pilot->error == 0) {
        pilot->next_arc++;
        pilot->press_at = tracked_press(pilot);
    } else {
        pilot->planned_at = NEVER;
    }
}

// Between presses and points, only these can change what the pilot has foreseen.
static bool script_may_act(const World *world) {
    return world_handles(world, EVENT_TICK) || world->timers.all.count > 0;
}

static void look(Pilot *pilot, const World *world, const Body *player, Random *random) {
    Tick now = world->tick;
    Flight flight = flight_of(player, pilot->flap);
    if (flight.pull <= 0) {
        pilot->planned_at = NEVER;
        return;
    }
    Motion motion = flight_motion(&flight, player);
    Sight sight = see(pilot, world, &flight);
    double view = view_of(&sight);
    bool changed = !flight_equal(&flight, &pilot->flight);
    bool surprised = pilot->expected_at == now && !changed && !motion_near(motion, pilot->expected);
    pilot->surprised |= surprised;
    pilot->flight = flight;
    if (changed || surprised || pilot->planned_at == NEVER || view != pilot->view ||
        now >= pilot->plan_ends)
        plan(pilot, world, &sight, motion, random);
    pilot->view = view;
    pilot->expected = flight_step(&flight, motion);
    pilot->expected_at = now + 1;
    Tick wake = sooner(pilot->press_at, pilot->plan_ends);
    wake = pilot->watches ? sooner(wake, now + sight.next_seen) : wake;
    pilot->wake = wake > now && !script_may_act(world) ? wake : now + 1;
}

static bool press_is_due(const Pilot *pilot, const World *world) {
    return pilot->planned_at != NEVER && world->tick >= pilot->press_at;
}

bool pilot_presses(Pilot *pilot, const World *world, Random *random) {
    const Body *player = world_player(world);
    pilot->wake = world->tick + 1;
    if (player && (!press_is_due(pilot, world) || script_may_act(world)))
        look(pilot, world, player, random);
    if (!player || !press_is_due(pilot, world))
        return false;
    pilot->expected = flight_press(&pilot->flight, flight_motion(&pilot->flight, player));
    pilot->expected_at = world->tick;
    return true;
}

void pilot_follow_through(Pilot *pilot, const World *world, Random *random) {
    const Body *player = world_player(world);
    count_press(pilot);
    if (player)
        look(pilot, world, player, random);
}
