// Maps in play, and the camera.
#include "sim/body/motion.h"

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

void layout_release(Layout *layout, Arena *arena) {
    for (size_t i = 0; i < layout->maps.count; i++)
        map_release(&layout->maps.items[i], arena);
}

const Map *layout_map(const World *world) {
    const Layout *layout = &world->rules->layout;
    return layout->maps.count > 0 ? &layout->maps.items[world->whereabouts.map] : NULL;
}

static size_t marker_kind(const Map *map, size_t marker) {
    return map->legend.items[map->cells.items[map->markers.items[marker]]].kind;
}

static Box marker_cell(const Map *map, size_t marker) {
    size_t cell = map->markers.items[marker];
    return map_cell(map, cell % map->columns, cell / map->columns);
}

// A body stands in the middle of its tile, or on the bottom of it if it is taller.
static void place(Body *body, Box cell) {
    body->x = (cell.left + cell.right) / 2;
    body->y = lesser((cell.top + cell.bottom) / 2, cell.bottom - body_reach(body).y);
    body->was = body->shown_from = body->shown_to = body_position(body);
}

static void follow_markers(World *world, bool singles_too) {
    const Map *map = layout_map(world);
    for (size_t i = 0; i < world->bodies.all.count; i++)
        if (world->bodies.all.items[i].from_map)
            bodies_remove(world, &world->bodies.all.items[i]);
    for (size_t i = 0; map && i < map->markers.count; i++) {
        const BodyKind *kind = &world->rules->kinds.items[marker_kind(map, i)];
        Body *single = kind->single && singles_too ? bodies_find(world, kind->id) : NULL;
        if (single) {
            place(single, marker_cell(map, i));
        } else if (!kind->single) {
            Body fields = kind->declared;
            fields.from_map = true;
            place(&fields, marker_cell(map, i));
            bodies_add(world, fields.kind, &fields);
        }
    }
}

void layout_enter(World *world, size_t map) {
    world->whereabouts.map = map;
    if (layout_map(world))
        follow_markers(world, true);
    for (size_t i = 0; i < world->bodies.all.count; i++)
        body_find_floor(world, &world->bodies.all.items[i]);
    camera_settle(world);
}

static Hash markers_hash(const Rules *rules, const Map *map) {
    Hash hash = HASH_START;
    for (size_t i = 0; map && i < map->markers.count; i++) {
        const BodyKind *kind = &rules->kinds.items[marker_kind(map, i)];
        Box cell = marker_cell(map, i);
        if (!kind->single)
            hash =
                hash_number(hash_number(hash_string(hash, kind->name.text), cell.left), cell.top);
    }
    return hash;
}

void layout_adopt(World *world, const Rules *old) {
    const Layout *layout = &world->rules->layout;
    const Map *before =
        old->layout.maps.count ? &old->layout.maps.items[world->whereabouts.map] : NULL;
    size_t same = before ? FIND_NAMED(&layout->maps, before->name.text) : NOT_FOUND;
    world->whereabouts.map = same == NOT_FOUND ? 0 : same;
    if (markers_hash(old, before) != markers_hash(world->rules, layout_map(world)))
        follow_markers(world, same == NOT_FOUND);
    if (layout->camera.follows != old->layout.camera.follows)
        camera_settle(world);
}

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
