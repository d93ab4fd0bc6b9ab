// How a body moves in one tick.
#include "base/maths.h"
#include "sim/world.h"

#include <math.h>

static void accelerate(Body *body) {
    double pull = body->gravity * body->gravity_scale;
    body->vx += body->ax;
    body->vy = body->gravity_scale < 0 ? greater(body->vy + pull, -body->max_fall)
                                       : lesser(body->vy + pull, body->max_fall);
}

static void integrate(Body *body) {
    Vector before = {body->vx, body->vy};
    accelerate(body);
    Vector step = {body->vx, body->vy};
    if (body->step == STEP_POSITION_FIRST)
        step = before;
    else if (body->step == STEP_EXACT)
        step = (Vector){(before.x + step.x) / 2, (before.y + step.y) / 2};
    body->x += step.x;
    body->y += step.y;
}

// `inward` is 1 or -1: the way that the limit pushes.
static void rebound(const Body *body, double inward, double *speed, double *along) {
    if (*speed * inward >= 0)
        return;
    *speed = clamp(*speed * -body->bounce, -WORLD_LIMIT, WORLD_LIMIT);
    *along = clamp(*along * body->friction, -WORLD_LIMIT, WORLD_LIMIT);
    if (fabs(*speed) < body->rest_speed || *speed == 0)
        *speed = 0;
}

static void keep_within_limits(World *world, Body *body) {
    body->on_floor = body->y > body->floor;
    if (body->on_floor || body->y < body->ceiling) {
        body->y = body->on_floor ? body->floor : body->ceiling;
        rebound(body, body->on_floor ? -1 : 1, &body->vy, &body->vx);
        world_contact(world, body->on_floor ? CONTACT_FLOOR : CONTACT_CEILING, body->id, 0);
    }
    bool past_right = body->x > body->right_wall;
    if (past_right || body->x < body->left_wall) {
        body->x = past_right ? body->right_wall : body->left_wall;
        rebound(body, past_right ? -1 : 1, &body->vx, &body->vy);
        world_contact(world, CONTACT_WALL, body->id, 0);
    }
}

void bodies_move(World *world) {
    double scrolled = pipes_speed(world);
    for (size_t i = 0; i < world->bodies.all.count; i++) {
        Body *body = &world->bodies.all.items[i];
        body->was = (Vector){body->x, body->y};
        if (!body->frozen && !body->removed) {
            integrate(body);
            body->x -= body->scrolls * scrolled;
            keep_within_limits(world, body);
        }
        body->shown_from = body->shown_to;
        body->shown_to = (Vector){body->x, body->y};
    }
}
