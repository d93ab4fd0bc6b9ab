#include "sim/coast.h"

#include "base/maths.h"

#include <math.h>

enum { LANES = 6 }; // the pipes, and then the scroll

// More than rounding can build up in one run, so that a tick that is in doubt is left alone.
#define SAFETY 1e-3

// As a share of the way from entering a pipe to leaving it.
static const double SCORED_AT[] = {
    [SCORE_ON_ENTERING] = 0, [SCORE_AT_CENTRE] = 0.5, [SCORE_WHEN_CLEARED] = 1};

// The stretch of a course in which only one pipe matters.
typedef struct {
    double length;      // how far the pipes can slide
    double open;        // how far, before that pipe is level with the body
    double top, bottom; // for the body's centre, from then on
} Reach;

static bool script_is_idle(const World *world) {
    for (size_t i = 0; i < world->actions.count; i++)
        if (world->actions.items[i].held)
            return false;
    return !world_handles(world, EVENT_TICK) && world->in_round == world_state(world)->round &&
           world->pipes.difficulty_score == world->score && world->contacts.count == 0;
}

static bool falls_alone(const World *world) {
    const Layout *layout = &world->rules->layout;
    const Body *body = world->bodies.all.items;
    return world->bodies.all.count == 1 && layout->layers.count == 0 && layout->maps.count == 0 &&
           !layout->has_solid_kinds && !world->camera.options.in_use && !world->bodies.physics &&
           !body->frozen && !body->removed && !body->rigid && !body->forced && body->vx == 0 &&
           body->ax == 0 && body->scrolls == 0 && body->x > body->left_wall &&
           body->x < body->right_wall;
}

static Reach reach_of(const World *world, const Body *body, double speed) {
    const Pipes *pipes = &world->pipes;
    const Pipe *pipe = pipes->all.items, *last = pipe + pipes->all.count - 1;
    Vector half = body_reach(body);
    Reach reach = {lesser(pipe->x + pipe->width,
                          last->x + pipes->difficulty.spacing - speed - world->rules->width),
                   INFINITY, 0, 0};
    for (; pipe <= last; pipe++) {
        double ahead = pipe->x - body->x - half.x, behind = ahead + pipe->width + 2 * half.x;
        if (pipe->vy != 0)
            return (Reach){0};
        if (pipe->id > body->passed)
            reach.length =
                lesser(reach.length, ahead + (behind - ahead) * SCORED_AT[pipes->options.score_at]);
        if (behind < -SAFETY)
            continue;
        if (reach.open < INFINITY) {
            reach.length = lesser(reach.length, ahead);
            continue;
        }
        double room = pipe->gap / 2 - half.y - SAFETY;
        reach = (Reach){lesser(reach.length, behind), ahead - SAFETY, pipe->gap_y - room,
                        pipe->gap_y + room};
    }
    reach.length -= SAFETY;
    return reach;
}

typedef struct {
    Motion now;
    double was;
    Tick ticks;
} Fall;

// Goes on until `ticks` are made in all, or the next would leave the space between the heights.
static Fall fall_between(const Body *body, Fall fall, double top, double bottom, Tick ticks) {
    Gravity gravity = body_gravity(body);
    for (; fall.ticks < ticks && fall.now.y > top && fall.now.y < bottom; fall.ticks++) {
        Motion next = step_fall(gravity, fall.now);
        if (next.y <= top || next.y >= bottom)
            break;
        fall = (Fall){next, fall.now.y, fall.ticks};
    }
    return fall;
}

static Tick ticks_within(double distance, double speed, Tick most) {
    return (Tick)clamp(distance / speed, 0, (double)most);
}

// Leaves the body as the ticks would, and gives how many they were.
static Tick let_fall(Body *body, Reach reach, double speed, Tick most) {
    Tick all = ticks_within(reach.length, speed, most), open = ticks_within(reach.open, speed, all);
    Fall fall =
        fall_between(body, (Fall){.now = {body->y, body->vy}}, body->ceiling, body->floor, open);
    if (fall.ticks == open)
        fall = fall_between(body, fall, greater(reach.top, body->ceiling),
                            lesser(reach.bottom, body->floor), all);
    if (fall.ticks == 0)
        return 0;
    body->y = fall.now.y;
    body->vy = fall.now.vy;
    body->was = (Vector){body->x, fall.was};
    body->shown_from = fall.ticks > 1 ? body->was : body->shown_to;
    body->shown_to = body_position(body);
    body->on_floor = body->on_ceiling = body->on_left_wall = body->on_right_wall = false;
    return fall.ticks;
}

// A tick at a time, because one long step would round differently.
static void slide(Pipes *pipes, double speed, Tick ticks) {
    double lanes[LANES] = {[LANES - 1] = -pipes->scroll};
    for (size_t i = 0; i < LANES - 1; i++)
        lanes[i] = i < pipes->all.count ? pipes->all.items[i].x : 0;
    for (Tick tick = 1; tick < ticks; tick++)
        for (size_t i = 0; i < LANES; i++)
            lanes[i] -= speed;
    pipes->was_scroll = -lanes[LANES - 1];
    pipes->scroll = pipes->was_scroll + speed;
    for (size_t i = 0; i < pipes->all.count; i++) {
        pipes->all.items[i].x = lanes[i];
        pipe_advance(&pipes->all.items[i], speed, true);
    }
}

void world_coast(World *world, Tick until) {
    if (world->stop_ticks > 0 || world->stopped)
        return;
    Pipes *pipes = &world->pipes;
    double speed = pipes_speed(world);
    if (until <= world->tick || speed <= 0 || pipes->all.count >= LANES ||
        (double)pipes->all.count < pipes->options.count || !script_is_idle(world) ||
        !falls_alone(world))
        return;
    if (world->timers.all.count > 0 && world->timers.all.items[0].due <= until)
        until = world->timers.all.items[0].due - 1;
    Body *body = world->bodies.all.items;
    Tick ticks = let_fall(body, reach_of(world, body, speed), speed, until - world->tick);
    if (ticks == 0)
        return;
    slide(pipes, speed, ticks);
    world->now = world->tick += ticks;
}
