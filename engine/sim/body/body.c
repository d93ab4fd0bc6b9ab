#include "sim/body/body.h"

#include "sim/world.h"

static const char *const STEP_ORDERS[] = {"speed_first", "position_first", "exact", NULL};
static const char *const SHAPES[] = {"box", "circle", NULL};
static const char *const RIGIDITIES[] = {"no", "moving", "fixed", "sensor", NULL};

#define CONTACT(member) FIELD(Body, member, .type = FIELD_FLAG, .flags = FIELD_READ_ONLY)
#define NUMBER(member) FIELD(Body, member, .type = FIELD_NUMBER)
#define SIZE(member) FIELD(Body, member, .max = WORLD_LIMIT)
#define SIZES(both, first)                                                                         \
    {                                                                                              \
        .name = (both), .type = FIELD_PAIR, .offset = offsetof(Body, first), .flags = FIELD_ALIAS, \
        .max = WORLD_LIMIT                                                                         \
    }

static const Field FIELDS[] = {
    NUMBER(x),
    NUMBER(y),
    NUMBER(vx),
    NUMBER(vy),
    NUMBER(ax),
    NUMBER(gravity),
    NUMBER(gravity_scale),
    NUMBER(max_fall),
    NUMBER(left_wall),
    NUMBER(right_wall),
    NUMBER(ceiling),
    NUMBER(floor),
    NUMBER(scrolls),
    SIZE(bounce),
    SIZE(friction),
    SIZE(rest_speed),
    SIZE(width),
    SIZE(height),
    SIZE(hit_scale),
    SIZE(hit_width),
    SIZE(hit_height),
    SIZES("size", width),
    SIZES("hit_size", hit_width),
    FIELD(Body, step, FIELD_CHOICE_OF(STEP_ORDERS)),
    FIELD(Body, shape, FIELD_CHOICE_OF(SHAPES)),
    FIELD(Body, frozen, .type = FIELD_FLAG),
    FIELD(Body, player, .type = FIELD_FLAG),
    FIELD(Body, hits_pipes, .type = FIELD_FLAG),
    FIELD(Body, collides, .type = FIELD_FLAG),
    FIELD(Body, blocked, .type = FIELD_FLAG),
    CONTACT(on_floor),
    CONTACT(on_ceiling),
    CONTACT(on_left_wall),
    CONTACT(on_right_wall),
    FIELD(Body, rigid, FIELD_CHOICE_OF(RIGIDITIES)),
    FIELD(Body, upright, .type = FIELD_FLAG),
    FIELD(Body, mass, .min = 0.001, .max = 1e6),
    NUMBER(turn),
    FIELD(Body, thickness, .min = 1, .max = 1000),
    FIELD(Body, sprite, .type = FIELD_IMAGE, .flags = FIELD_LOOK),
    FIELD(Body, color, .type = FIELD_COLOR, .flags = FIELD_LOOK),
    FIELD(Body, angle, .flags = FIELD_LOOK),
    FIELD(Body, z, .flags = FIELD_LOOK),
    FIELD(Body, spin, .flags = FIELD_LOOK),
    FIELD(Body, scale, .flags = FIELD_LOOK, .max = 1000),
    FIELD(Body, scale_x, .flags = FIELD_LOOK | FIELD_YIELDS, .min = -1000, .max = 1000),
    FIELD(Body, scale_y, .flags = FIELD_LOOK | FIELD_YIELDS, .min = -1000, .max = 1000),
    FIELD(Body, opacity, .flags = FIELD_LOOK | FIELD_YIELDS),
    FIELD(Body, additive, .type = FIELD_FLAG, .flags = FIELD_LOOK | FIELD_YIELDS),
    FIELD(Body, animation, .type = FIELD_ANIMATION, .flags = FIELD_LOOK | FIELD_YIELDS),
    {"animation_done", FIELD_ANIMATION, FIELD_READ_ONLY | FIELD_YIELDS,
     .offset = offsetof(Body, animation)},
    FIELD(Body, frame, .flags = FIELD_LOOK | FIELD_WHOLE, .max = 1e6),
    FIELD(Body, visible, .type = FIELD_FLAG, .flags = FIELD_LOOK),
    FIELD(Body, flip_x, .type = FIELD_FLAG, .flags = FIELD_LOOK),
    FIELD(Body, flip_y, .type = FIELD_FLAG, .flags = FIELD_LOOK),
};

const FieldTable BODY_FIELDS = FIELD_TABLE("a body", FIELDS);

const Body BODY_DEFAULTS = {
    .gravity_scale = 1,
    .max_fall = WORLD_LIMIT,
    .left_wall = -WORLD_LIMIT,
    .right_wall = WORLD_LIMIT,
    .ceiling = -WORLD_LIMIT,
    .floor = WORLD_LIMIT,
    .width = 16,
    .height = 16,
    .hit_scale = 1,
    .collides = true,
    .blocked = true,
    .friction = 1,
    .mass = 1,
    .thickness = 8,
    .color = COLOR_WHITE,
    .scale = 1,
    .scale_x = 1,
    .scale_y = 1,
    .opacity = 1,
    .visible = true,
};

Body *bodies_add(World *world, size_t kind, const Body *fields) {
    if (world->bodies.all.count > MAX_BODIES / 4) // doubling on would leave too much unused
        ARENA_RESERVE(world->arena, &world->bodies.all, MAX_BODIES);
    Body *body = ARENA_PUSH(world->arena, &world->bodies.all);
    *body = *fields;
    body->id = ++world->bodies.last_id;
    body->kind = kind;
    body->born = body->animation_since = world->now;
    body->fat_box = 0;
    body->was = body->shown_from = body->shown_to = (Vector){body->x, body->y};
    body->passed = pipes_last_behind(world, body);
    return body;
}

Body *bodies_find(const World *world, BodyId id) {
    Body *all = world->bodies.all.items;
    size_t count = world->bodies.all.count;
    if (count > 0 && id == all[0].id) // as the player usually is
        return all[0].removed ? NULL : all;
    if (count == 0 || id < all[0].id || id > all[count - 1].id)
        return NULL;
    // Ids rise by at least one a body, which leaves little to search unless many have gone.
    size_t after_first = (size_t)(id - all[0].id), before_last = (size_t)(all[count - 1].id - id);
    size_t low = before_last < count ? count - 1 - before_last : 0;
    size_t high = after_first < count ? after_first + 1 : count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (all[middle].id == id)
            return all[middle].removed ? NULL : &all[middle];
        if (all[middle].id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

void bodies_remove(World *world, Body *body) {
    body->removed = world->bodies.any_removed = true;
}

static size_t polygon_size(size_t count) {
    return sizeof(Polygon) + count * sizeof(Vector);
}

Polygon *body_replace_polygon(World *world, Body *body, size_t count) {
    if (body->polygon)
        arena_free(world->arena, body->polygon, polygon_size(body->polygon->count));
    body->polygon = count ? arena_zeroed(world->arena, polygon_size(count)) : NULL;
    if (body->polygon)
        body->polygon->count = count;
    return body->polygon;
}

void bodies_tidy(World *world) {
    Bodies *bodies = &world->bodies;
    if (!bodies->any_removed)
        return;
    size_t kept = 0;
    for (size_t i = 0; i < bodies->all.count; i++) {
        Body *body = &bodies->all.items[i];
        if (body->removed) {
            body_replace_polygon(world, body, 0);
            *ARENA_PUSH(world->arena, &bodies->gone) = body->id;
        } else if (kept++ != i) {
            bodies->all.items[kept - 1] = *body;
        }
    }
    bodies->all.count = kept;
    bodies->any_removed = false;
}

static void add_if_single(World *world, size_t index) {
    BodyKind *kind = &world->rules->kinds.items[index];
    if (kind->single)
        kind->id = bodies_add(world, index, &kind->declared)->id;
}

void bodies_reset(World *world) {
    for (size_t i = 0; i < world->bodies.all.count; i++)
        body_replace_polygon(world, &world->bodies.all.items[i], 0);
    fat_boxes_drop(&world->bodies.fat_boxes);
    world->bodies.all.count = world->bodies.gone.count = world->bodies.hits.count = 0;
    for (size_t i = 0; i < world->rules->kinds.count; i++)
        add_if_single(world, i);
}

static void adopt_kind(World *world, const Rules *old, size_t *new_kinds, size_t index) {
    BodyKind *kind = &world->rules->kinds.items[index];
    size_t before = FIND_INDEXED(&old->kinds, kind->name.text);
    if (before != NOT_FOUND && old->kinds.items[before].single == kind->single) {
        kind->id = old->kinds.items[before].id;
        new_kinds[before] = index + 1;
    } else {
        add_if_single(world, index);
    }
}

static void adopt_hits(Bodies *bodies, const size_t *new_kinds) {
    size_t kept = 0;
    for (size_t i = 0; i < bodies->hits.count; i++) {
        Hit hit = bodies->hits.items[i];
        size_t first = new_kinds[hit.kinds[0]], second = new_kinds[hit.kinds[1]];
        hit.kinds[0] = (uint32_t)first - 1;
        hit.kinds[1] = (uint32_t)second - 1;
        if (first && second)
            bodies->hits.items[kept++] = hit;
    }
    bodies->hits.count = kept;
}

void bodies_adopt(World *world, const Rules *old) {
    size_t survivors = world->bodies.all.count, map_size = old->kinds.count * sizeof(size_t);
    size_t *new_kinds = arena_zeroed(world->arena, map_size); // counting from 1; 0 is deleted
    for (size_t i = 0; i < world->rules->kinds.count; i++)
        adopt_kind(world, old, new_kinds, i);
    for (size_t i = 0; i < survivors; i++) {
        Body *body = &world->bodies.all.items[i];
        const Body *was_declared = &old->kinds.items[body->kind].declared;
        if (new_kinds[body->kind] == 0) {
            bodies_remove(world, body);
            continue;
        }
        body->kind = new_kinds[body->kind] - 1;
        body->forced = world->rules->kinds.items[body->kind].declared.forced;
        if (!body->object) // which has declared it in its kind's place
            fields_merge(&BODY_FIELDS, body, was_declared,
                         &world->rules->kinds.items[body->kind].declared);
    }
    adopt_hits(&world->bodies, new_kinds);
    fat_boxes_drop(&world->bodies.fat_boxes);
    arena_free(world->arena, new_kinds, map_size);
}

Hash bodies_hash(Hash hash, const World *world) {
    for (size_t i = 0; i < world->bodies.all.count; i++) {
        const Body *body = &world->bodies.all.items[i];
        const BodyKind *kind = &world->rules->kinds.items[body->kind];
        if (body->removed)
            continue;
        hash = hash_string(hash, kind->name.text);
        hash = hash_number(hash_number(hash, body->x), body->y);
        hash = hash_number(hash_number(hash, body->vx), body->vy);
        hash = fields_hash_changes(hash, &BODY_FIELDS, body, &kind->declared);
    }
    return hash;
}
