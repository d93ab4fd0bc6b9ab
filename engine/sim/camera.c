#include "sim/camera.h"

#include "sim/world.h"

// Slack is for jumps. A body that has landed should see what is above and below it.
#define STANDING_SLACK 0.4

#define BOUND(side)                                                                                \
    { .name = #side, .offset = offsetof(CameraOptions, bounds.side), .flags = FIELD_OR_NONE }

static const Field CAMERA_ITEMS[] = {
    {.name = "slack",
     .type = FIELD_PAIR,
     .offset = offsetof(CameraOptions, slack_x),
     .max = WORLD_LIMIT},
    FIELD(CameraOptions, ease, .min = 0.001, .max = 1),
    FIELD(CameraOptions, zoom, .min = 0.05, .max = 100),
    FIELD(CameraOptions, x, .flags = FIELD_OR_NONE),
    FIELD(CameraOptions, y, .flags = FIELD_OR_NONE),
    BOUND(left),
    BOUND(top),
    BOUND(right),
    BOUND(bottom),
};

const FieldTable CAMERA_FIELDS = FIELD_TABLE("the camera", CAMERA_ITEMS);
const CameraOptions CAMERA_DEFAULTS = {
    .kind = NOT_FOUND,
    .x = NO_PLACE,
    .y = NO_PLACE,
    .ease = 0.15,
    .zoom = 1,
    .bounds = {NO_PLACE, NO_PLACE, NO_PLACE, NO_PLACE},
};

static double given_or(double place, double otherwise) {
    return place == NO_PLACE ? otherwise : place;
}

static const Body *followed(const World *world) {
    const CameraOptions *options = &world->camera.options;
    if (options->body || options->kind == NOT_FOUND)
        return bodies_find(world, options->body);
    for (size_t i = 0; i < world->bodies.all.count; i++) {
        const Body *body = &world->bodies.all.items[i];
        if (body->kind == options->kind && !body->removed)
            return body;
    }
    return NULL;
}

// The top of a map in text is no bound, so that a high jump stays in view.
static Box bounds_of(const World *world) {
    const Map *map = layout_map(world);
    Box given = world->camera.options.bounds;
    Box usual = map ? map_bounds(map) : (Box){-WORLD_LIMIT, 0, WORLD_LIMIT, WORLD_LIMIT};
    return (Box){given_or(given.left, usual.left),
                 given_or(given.top, map && map->from_tiled ? usual.top : -WORLD_LIMIT),
                 given_or(given.right, usual.right), given_or(given.bottom, usual.bottom)};
}

// However fast the target goes, the view does not lose it.
static double chase(double edge, double target, double size, double slack, double ease) {
    double wanted = clamp(edge, target - size / 2 - slack, target - size / 2 + slack);
    return clamp(lerp(edge, wanted, ease), target - size * 0.95, target - size * 0.05);
}

// Where the view's corner goes next, were there no bounds. `size` is the view's.
static Vector head_for_target(const World *world, Vector corner, Vector size, double ease) {
    const CameraOptions *options = &world->camera.options;
    const Body *body = followed(world);
    if (options->x != NO_PLACE)
        corner.x = lerp(corner.x, options->x - size.x / 2, ease);
    else if (body)
        corner.x = chase(corner.x, body->x, size.x, options->slack_x, ease);
    if (options->y != NO_PLACE)
        corner.y = lerp(corner.y, options->y - size.y / 2, ease);
    else if (body)
        corner.y = chase(corner.y, body->y, size.y,
                         options->slack_y * (body->on_floor ? STANDING_SLACK : 1), ease);
    return corner;
}

// A change of zoom keeps the middle of the view where it is.
static void move_camera(World *world, double ease) {
    Framing *now = &world->camera.now;
    Vector screen = {world->rules->width, world->rules->height};
    double zoom = world->camera.options.zoom;
    Vector size = {screen.x / zoom, screen.y / zoom};
    Vector corner = vector_along(now->corner, screen, (1 / now->zoom - 1 / zoom) / 2);
    corner = head_for_target(world, corner, size, ease);
    Box bounds = bounds_of(world);
    *now = (Framing){{greater(lesser(corner.x, bounds.right - size.x), bounds.left),
                      clamp(corner.y, bounds.top, bounds.bottom - size.y)},
                     zoom};
}

void camera_follow(World *world) {
    world->camera.was = world->camera.now;
    move_camera(world, world->camera.options.ease);
}

void camera_settle(World *world) {
    world->camera.now = (Framing){.zoom = 1};
    if (world->camera.options.in_use)
        move_camera(world, 1);
    world->camera.was = world->camera.now;
}

void camera_reset(World *world) {
    world->camera.options = world->rules->camera;
}

// The same kind's index in the world's rules.
static size_t kind_now(const World *world, const Rules *old, size_t kind) {
    return kind == NOT_FOUND ? kind
                             : FIND_INDEXED(&world->rules->kinds, old->kinds.items[kind].name.text);
}

void camera_adopt(World *world, const Rules *old) {
    CameraOptions *options = &world->camera.options;
    const CameraOptions *declared = &world->rules->camera;
    bool as_declared = options->kind == old->camera.kind && !options->body;
    bool was_in_use = options->in_use;
    options->kind = as_declared ? declared->kind : kind_now(world, old, options->kind);
    options->in_use = declared->in_use || (was_in_use && !old->camera.in_use);
    double zoom = options->zoom;
    fields_merge(&CAMERA_FIELDS, options, &old->camera, declared);
    if (options->in_use != was_in_use) {
        camera_settle(world);
    } else if (options->zoom != zoom) { // so that a slider shows during a pause
        move_camera(world, 0);
        world->camera.was = world->camera.now;
    }
}

// It is the size of the view that changes steadily, so that each edge of it does.
Framing camera_framing(const World *world, double between) {
    Framing was = world->camera.was, now = world->camera.now;
    return (Framing){
        {lerp(was.corner.x, now.corner.x, between), lerp(was.corner.y, now.corner.y, between)},
        was.zoom == now.zoom ? now.zoom : 1 / lerp(1 / was.zoom, 1 / now.zoom, between)};
}
