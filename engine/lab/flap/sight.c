#include "lab/flap/sight.h"

#include <math.h>

Sight sight_of(const World *world, const Flight *flight, double reaction) {
    const Pipe *pipe = world->pipes.all.items, *last = pipe + world->pipes.all.count;
    Sight sight = {world, flight, .speed = pipes_speed(world)};
    double noticed = world->rules->width - sight.speed * reaction;
    while (pipe < last && distance_to_clear(pipe, flight) <= 0)
        pipe++;
    for (sight.first = pipe; pipe < last && pipe->x < noticed;)
        pipe++;
    sight.end = pipe;
    sight.next_seen = pipe < last ? ticks_to_cover(pipe->x - noticed, sight.speed) : 0;
    return sight;
}

double sight_digest(const Sight *sight) {
    double digest = sight->speed;
    for (const Pipe *pipe = sight->first; pipe < sight->end; pipe++)
        digest += pipe->solid ? pipe->gap + (pipe->vy == 0 ? pipe->gap_y : fabs(pipe->vy)) : 0;
    return digest;
}

// A tick is taken off, in case the pipes' many steps round differently.
Tick sight_lasts(const Sight *sight) {
    const Pipes *pipes = &sight->world->pipes;
    if (sight->first == pipes->all.items + pipes->all.count)
        return 0;
    Tick cleared = ticks_to_cover(distance_to_clear(sight->first, sight->flight), sight->speed);
    return (sight->next_seen > 0 ? sooner(sight->next_seen, cleared) : cleared) - 1;
}

double sight_middle(const Sight *sight) {
    double height = sight->world->rules->height * sight->flight->down;
    double top = greater(sight->flight->ceiling, lesser(height, 0));
    return (top + lesser(sight->flight->floor, greater(height, 0))) / 2;
}

// Where the gap will be, if it sways, when the player's next arc is due.
static double aim_for(const Sight *sight, const Pipe *pipe) {
    const Flight *flight = sight->flight;
    if (pipe->vy == 0)
        return pipe->gap_y * flight->down;
    Tick enters = ticks_to_cover(distance_to_enter(pipe, flight), sight->speed);
    Tick leaves = ticks_to_cover(distance_to_clear(pipe, flight), sight->speed);
    Pipe ahead = *pipe;
    for (Tick ticks = (Tick)clamp(flight_arc_ticks(flight), (double)enters, (double)leaves);
         ticks > 0; ticks--)
        pipe_advance(&ahead, sight->speed, sight->world->pipes.options.moving);
    return ahead.gap_y * flight->down;
}

Tick sight_ideal_press(const Sight *sight, Motion motion, Tick wait, bool *guessed) {
    const Flight flight = *sight->flight;
    Fall fall = fall_from(motion);
    Tick tick = 0;
    for (const Pipe *pipe = sight->first; tick < SIGHT_HORIZON; pipe++) {
        bool known = pipe < sight->end;
        *guessed = !known;
        if (known && !pipe->solid)
            continue;
        double aim = known ? aim_for(sight, pipe) : sight_middle(sight);
        Tick until =
            known ? ticks_to_cover(distance_to_clear(pipe, &flight), sight->speed) : SIGHT_HORIZON;
        for (; tick < until; tick++, fall = fall_on(flight_gravity(&flight), fall))
            if (flight_wants_press(&flight, fall.now, aim) && tick >= wait)
                return tick;
    }
    return tick;
}
