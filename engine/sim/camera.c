#include "sim/camera.h"

#include "sim/world.h"

// Slack is for jumps. A body that has landed should see what is above and below it.
#define STANDING_SLACK 0.4

#define BOUND(side)                                                                                \
    { .name = #side, .offset = offsetof(CameraOptions, bounds.side) }

static const Field CAMERA_ITEMS[] = {
    {.name = "slack",
     .type = FIELD_PAIR,
     .offset = offsetof(CameraOptions, slack_x),
     .max = WORLD_LIMIT},
    FIELD(CameraOptions, ease, .min = 0.001, .max = 1),
    BOUND(left),
    BOUND(top),
    BOUND(right),
    BOUND(bottom),
};

const FieldTable CAMERA_FIELDS = FIELD_TABLE("the camera", CAMERA_ITEMS);
const CameraOptions CAMERA_DEFAULTS = {
    .ease = 0.15,
    .bounds = {-WORLD_LIMIT, -WORLD_LIMIT, WORLD_LIMIT, WORLD_LIMIT},
};

static const Body *camera_target(const World *world) {
    for (size_t i = 0; i < world->bodies.all.count; i++) {
        const Body *body = &world->bodies.all.items[i];
        if (body->kind == world->rules->layout.camera.kind && !body->removed)
            return body;
    }
    return NULL;
}

// The map's top is no bound, so that a high jump stays in view.
static Box camera_bounds(const World *world) {
    Box bounds = world->rules->layout.camera.bounds;
    if (!layout_map(world))
        return bounds;
    Box map = map_bounds(layout_map(world));
    bounds.left = bounds.left == -WORLD_LIMIT ? map.left : bounds.left;
    bounds.right = bounds.right == WORLD_LIMIT ? map.right : bounds.right;
    bounds.bottom = bounds.bottom == WORLD_LIMIT ? map.bottom : bounds.bottom;
    return bounds;
}

// However fast the target goes, the view does not lose it.
static double chase(double edge, double target, double size, double slack, double ease) {
    double wanted = clamp(edge, target - size / 2 - slack, target - size / 2 + slack);
    return clamp(lerp(edge, wanted, ease), target - size * 0.95, target - size * 0.05);
}

static void move_camera(World *world, double ease) {
    const Rules *rules = world->rules;
    const CameraOptions *options = &rules->layout.camera;
    const Body *target = camera_target(world);
    Vector *camera = &world->whereabouts.camera;
    if (!target)
        return;
    Box bounds = camera_bounds(world);
    double x = chase(camera->x, target->x, rules->width, options->slack_x, ease);
    double slack_y = options->slack_y * (target->on_floor ? STANDING_SLACK : 1);
    double y = chase(camera->y, target->y, rules->height, slack_y, ease);
    camera->x = greater(lesser(x, bounds.right - rules->width), bounds.left);
    camera->y = clamp(y, bounds.top, bounds.bottom - rules->height);
}

void camera_follow(World *world) {
    world->whereabouts.camera_was = world->whereabouts.camera;
    move_camera(world, world->rules->layout.camera.ease);
}

void camera_settle(World *world) {
    world->whereabouts.camera = (Vector){0, 0};
    if (world->rules->layout.camera.follows)
        move_camera(world, 1);
    world->whereabouts.camera_was = world->whereabouts.camera;
}

Vector camera_position(const World *world, double between) {
    const Whereabouts *at = &world->whereabouts;
    return (Vector){lerp(at->camera_was.x, at->camera.x, between),
                    lerp(at->camera_was.y, at->camera.y, between)};
}
