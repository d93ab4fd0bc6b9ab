#include "lab/flap/flight.h"

#include <math.h>

Flight flight_of(const Body *player, Flap flap) {
    bool upright = player->gravity_scale >= 0;
    Flight flight = {
        .flap = flap,
        .down = upright ? 1 : -1,
        .pull = player->gravity * fabs(player->gravity_scale),
        .max_fall = player->max_fall,
        .step = player->step,
        .ceiling = upright ? player->ceiling : -player->floor,
        .floor = upright ? player->floor : -player->ceiling,
        .x = player->x,
        .reach = body_reach(player),
    };
    flight.arc = flight_rise(&flight, flap.kick / (1 + flap.keep));
    return flight;
}

bool flight_equal(const Flight *a, const Flight *b) {
    return a->down == b->down && a->pull == b->pull && a->max_fall == b->max_fall &&
           a->step == b->step && a->ceiling == b->ceiling && a->floor == b->floor && a->x == b->x &&
           a->reach.x == b->reach.x && a->reach.y == b->reach.y;
}

Tick flight_wait(const Flight *flight, const World *world) {
    Tick since = world->tick + 1 - world->actions.items[flight->flap.action].fired;
    return since < flight->flap.cooldown ? flight->flap.cooldown - since : 0;
}

bool motion_near(Motion a, Motion b) {
    return fabs(a.y - b.y) < 1e-6 && fabs(a.vy - b.vy) < 1e-6;
}
