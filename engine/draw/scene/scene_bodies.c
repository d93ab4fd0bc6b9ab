// Draws the bodies: in order of `z`, and within that in order of creation. The map is under z = 0.
#include "base/maths.h"
#include "draw/scene/scene_map.h"
#include "draw/scene/scene_polygon.h"

#include <math.h>
#include <stdlib.h>

enum { FEW_LEVELS = 8, BATCH = 2048, RECENT_FRAMES = 16 };

// What is the same for every body in a frame, or for a run of them.
typedef struct {
    DrawList *list;
    const World *world;
    const Shot *shot;
    Box in_view;
    bool has_player, owes_map;
    Sprite sprite; // the last one used
    struct {
        AssetId image;
        int frame;
        Rect source;
    } recent[RECENT_FRAMES];
} Painter;

Point scene_body_position(const Body *body, const Shot *shot) {
    Vector from = body_jumped(body) ? body->was : body->shown_from;
    double to_go = 1 - shot->between;
    return (Point){(float)(body->x - (body->shown_to.x - from.x) * to_go),
                   (float)(body->y - (body->shown_to.y - from.y) * to_go)};
}

static double ticks_since(const Painter *painter, Tick start) {
    return greater((double)(painter->world->tick - start) + painter->shot->between - 1, 0);
}

static void draw_sprite(Painter *painter, const Body *body, ImageShape *shape) {
    const Sprite *sprite = &painter->sprite;
    int frame = 0;
    if (sprite->frames > 1)
        frame = scene_sprite_index(sprite, body->frame, body->animation,
                                   ticks_since(painter, body->animation_since) /
                                       painter->world->rules->tick_rate);
    size_t slot = (body->sprite * 5 + (unsigned)frame) % RECENT_FRAMES;
    if (painter->recent[slot].image != body->sprite || painter->recent[slot].frame != frame) {
        painter->recent[slot].image = body->sprite;
        painter->recent[slot].frame = frame;
        painter->recent[slot].source = scene_sprite_source(sprite, painter->shot->metrics, frame);
    }
    shape->source = painter->recent[slot].source;
    if (sprite->packed.count)
        *shape = scene_sprite_trim(sprite, frame, *shape);
}

static Vector drawn_size(Painter *painter, const Body *body) {
    if (body->sprite && body->sprite != painter->sprite.image)
        painter->sprite = scene_sprite(painter->world->rules, body->sprite);
    Vector scale = {body->scale * fabs(body->scale_x), body->scale * fabs(body->scale_y)};
    if (body->sprite && painter->sprite.width > 0)
        return (Vector){painter->sprite.width * scale.x, painter->sprite.height * scale.y};
    return (Vector){body->width * scale.x, body->height * scale.y};
}

static void draw_turned_box(DrawList *list, Rect area, float angle, Color color) {
    static const Point CORNERS[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    float cosine = cosf(angle), sine = sinf(angle);
    Point half = {area.width / 2, area.height / 2}, corners[COUNT_OF(CORNERS)];
    for (size_t i = 0; i < COUNT_OF(CORNERS); i++) {
        Point arm = {CORNERS[i].x * half.x, CORNERS[i].y * half.y};
        corners[i] = (Point){area.x + half.x + arm.x * cosine - arm.y * sine,
                             area.y + half.y + arm.x * sine + arm.y * cosine};
    }
    draw_polygon(list, corners, COUNT_OF(corners), color);
}

// A body with no sprite looks like the tile that stood for it in Tiled.
static void draw_as_tile(const Painter *painter, const Body *body, ImageShape *shape) {
    ImageShape tile = scene_tile(painter->world, painter->shot, body->object->tile & CELL_TILE);
    shape->image = tile.image;
    shape->source = tile.source;
    shape->clear = tile.clear;
}

static void draw_picture(Painter *painter, const Body *body, Rect area, float angle) {
    ImageShape *shape = draw_image_in_place(painter->list);
    shape->image = body->sprite;
    shape->area = area;
    shape->angle = angle;
    shape->tint = body->color;
    shape->flip_x = body->flip_x != (body->scale_x < 0);
    shape->flip_y = body->flip_y != (body->scale_y < 0);
    shape->clear = 0;
    if (body->sprite)
        draw_sprite(painter, body, shape);
    else
        draw_as_tile(painter, body, shape);
}

// As fmod by a whole turn, which takes as long as all the rest of drawing a body.
static double within_a_turn(double angle) {
    double turns = angle * (1 / (2 * PI));
    return fabs(turns) < INT32_MAX ? angle - (int32_t)turns * (2 * PI) : 0;
}

static void draw_figure(Painter *painter, const Body *body, Point at) {
    if (body->polygon && !body->sprite) {
        scene_draw_outline(painter->list, body, at, painter->shot);
        return;
    }
    Vector size = drawn_size(painter, body);
    double reach = (size.x + size.y) / 2; // however it is turned
    if (!box_overlaps(box_around((Vector){at.x, at.y}, (Vector){reach, reach}), painter->in_view))
        return;
    Rect area = {at.x - (float)size.x / 2, at.y - (float)size.y / 2, (float)size.x, (float)size.y};
    float angle = (float)body->angle;
    if (body->spin != 0)
        angle = (float)within_a_turn(body->angle + body->spin * ticks_since(painter, body->born));
    if (body->sprite || (body->object && body->object->tile))
        draw_picture(painter, body, area, angle);
    else if (body->shape == SHAPE_CIRCLE)
        draw_rect(painter->list, area, fminf(area.width, area.height) / 2, body->color);
    else if (angle != 0)
        draw_turned_box(painter->list, area, angle, body->color);
    else
        draw_rect(painter->list, area, 0, body->color);
}

static void draw_body(Painter *painter, const Body *body, Point at) {
    size_t first = painter->list->commands.count;
    draw_figure(painter, body, at);
    if (body->opacity < 1 || body->additive)
        draw_list_blend(painter->list, first, (float)body->opacity, body->additive);
}

static bool shows(const Painter *painter, const Body *body) {
    if (!body->visible || body->removed)
        return false;
    return !painter->shot->ghost ||
           (painter->has_player ? body->player
                                : painter->world->rules->kinds.items[body->kind].single);
}

static void reach_level(Painter *painter, double z) {
    if (z >= 0 && painter->owes_map)
        scene_draw_map(painter->list, painter->world, painter->shot, MAP_BEHIND);
    painter->owes_map &= z < 0;
}

// Draws the bodies at `z`, and gives the next z up, or infinity.
static double draw_level(Painter *painter, double z) {
    const World *world = painter->world;
    double next = INFINITY;
    reach_level(painter, z);
    for (size_t i = 0; i < world->bodies.all.count; i++) {
        const Body *body = &world->bodies.all.items[i];
        if (body->z > z)
            next = lesser(next, body->z);
        if (body->z == z && shows(painter, body))
            draw_body(painter, body, scene_body_position(body, painter->shot));
    }
    return next;
}

// A body's place in the order of drawing.
typedef struct {
    double z;
    size_t index;
} Turn;

static int compare_turns(const void *first, const void *second) {
    const Turn *a = first, *b = second;
    return a->z != b->z ? (a->z > b->z) - (a->z < b->z)
                        : (a->index > b->index) - (a->index < b->index);
}

// Draws at least a batch of those from `first` on, and gives the turn that is next.
static Turn draw_batch(Painter *painter, Turn first) {
    const Body *all = painter->world->bodies.all.items;
    Turn turns[2 * BATCH], next = {INFINITY, 0};
    size_t count = 0;
    for (size_t i = 0; i < painter->world->bodies.all.count; i++) {
        turns[count] = (Turn){all[i].z, i};
        count += compare_turns(&turns[count], &first) >= 0 &&
                 compare_turns(&turns[count], &next) < 0 && shows(painter, &all[i]);
        if (count == COUNT_OF(turns)) {
            qsort(turns, count, sizeof *turns, compare_turns);
            next = turns[count = BATCH];
        }
    }
    qsort(turns, count, sizeof *turns, compare_turns);
    for (const Turn *turn = turns; turn < turns + count; turn++) {
        reach_level(painter, turn->z);
        draw_body(painter, &all[turn->index],
                  scene_body_position(&all[turn->index], painter->shot));
    }
    return next;
}

// Most games have a few levels, and need no sorting. Some give every body a z of its own.
void scene_draw_bodies(DrawList *list, const World *world, const Shot *shot) {
    Painter painter = {.list = list, .world = world, .shot = shot, .owes_map = !shot->ghost};
    painter.has_player = shot->ghost && world_player(world);
    painter.in_view = scene_part_in_view(scene_world_view(world, shot));
    Turn turn = {-INFINITY, 0};
    for (int level = 0; level < FEW_LEVELS && turn.z < INFINITY; level++)
        turn.z = draw_level(&painter, turn.z);
    while (turn.z < INFINITY)
        turn = draw_batch(&painter, turn);
    reach_level(&painter, 0);
    if (!shot->ghost)
        scene_draw_map(list, world, shot, MAP_IN_FRONT);
}
