#include "lab/explore/things.h"

#include <math.h>

enum { MOST_SCARCE = 4 };

bool kind_is_thing(const Rules *rules, size_t kind) {
    return !rules->kinds.items[kind].declared.player && rules->kinds.items[kind].solid == SOLID_NOT;
}

size_t map_placing_count(const Map *map) {
    return map->markers.count + map->bodies.count;
}

Placing map_placing(const Map *map, size_t index) {
    if (index >= map->markers.count) {
        const Body *body = map->bodies.items[index - map->markers.count].body;
        return (Placing){body->kind, body_position(body)};
    }
    size_t column = map->markers.items[index] % map->columns,
           row = map->markers.items[index] / map->columns;
    Box box = map_cell(map, column, row);
    return (Placing){map_tile(map, map_declared(map, map->layers.items, column, row))->kind,
                     {(box.left + box.right) / 2, (box.top + box.bottom) / 2}};
}

static Box widened(Box box, double across, double down) {
    return (Box){box.left - across, box.top - down, box.right + across, box.bottom + down};
}

// A script may take a thing by its own test of distance, and not by a hit.
static bool is_near(const Things *things, const Thing *thing, bool at_it) {
    Box player = things->player;
    double side = at_it ? 0 : greater(player.right - player.left, player.bottom - player.top);
    return box_overlaps(widened(player, side, side), thing->box);
}

static bool is_player(const World *world, uint32_t kind) {
    return world->rules->kinds.items[kind].declared.player;
}

static bool was_hit(const World *world, BodyId id) {
    for (size_t i = 0; i < world->bodies.hits.count; i++) {
        const Hit *hit = &world->bodies.hits.items[i];
        if ((hit->ids[0] == id && is_player(world, hit->kinds[1])) ||
            (hit->ids[1] == id && is_player(world, hit->kinds[0])))
            return true;
    }
    return false;
}

static bool is_touched(const World *world, const Body *player, const Body *body) {
    if (!player || !kind_is_thing(world->rules, body->kind) ||
        !box_overlaps(box_along(player->was, body_position(player), body_reach(player)),
                      box_along(body->was, body_position(body), body_reach(body))))
        return false;
    return !kinds_can_hit(world->rules, player->kind, body->kind) || was_hit(world, body->id);
}

static bool is_home(const Thing *thing, const Body *body) {
    return body->x == thing->home.x && body->y == thing->home.y;
}

// A script may push a thing that lay still by setting its position, as on a grid.
static bool is_pushed(const Things *things, const Thing *thing, const Body *body) {
    return thing->at_home && !is_home(thing, body) && body->vx == 0 && body->vy == 0 &&
           is_near(things, thing, false);
}

static void observe(const Things *things, const Thing *thing, bool reached, Tick tick,
                    Observations *out) {
    if (thing->listed)
        *ARRAY_PUSH(out) = (Observation){
            OBSERVED_THING,    thing->key, thing->kind, tick, {things->map, thing->home},
            .reached = reached};
}

static void take(Things *things, const Thing *thing) {
    for (size_t i = 0; i < things->taken.count; i++)
        if (things->taken.items[i] == thing->key)
            return;
    *ARRAY_PUSH(&things->taken) = thing->key;
    things->progress += things->plenty >> thing->kind % 64 & 1U ? 0 : thing->key;
}

// When the level has been replaced, only a thing that the player overlapped can have been the exit.
static void look_at_waiting(Things *things, const World *world, bool replaced, Observations *out) {
    const Body *player = world_player(world), *body = world->bodies.all.items;
    const Body *end = world->bodies.all.count ? body + world->bodies.all.count : body;
    size_t kept = 0;
    for (size_t i = 0; i < things->waiting.count; i++) {
        Thing *thing = &things->waiting.items[i];
        while (body != end && body->id < thing->id)
            body++;
        bool gone = replaced || body == end || body->id != thing->id || body->removed;
        bool reached = gone ? was_hit(world, thing->id) || is_near(things, thing, replaced)
                            : is_touched(world, player, body) || is_pushed(things, thing, body);
        if (reached)
            observe(things, thing, true, world->tick, out);
        if (reached || (gone && !replaced))
            take(things, thing);
        if (gone || reached)
            continue;
        thing->at_home =
            is_home(thing, body) && (thing->at_home || world->tick == thing->admitted + 1);
        thing->box = body_box(body);
        things->waiting.items[kept++] = *thing;
    }
    things->waiting.count = kept;
}

// One that a map puts in place belongs to that map alone.
static bool belongs_elsewhere(const World *world, size_t kind) {
    const Layout *layout = &world->rules->layout;
    bool anywhere = false, here = false;
    for (const Map *map = layout->maps.items; map && map < layout->maps.items + layout->maps.count;
         map++)
        for (size_t i = 0; i < map_placing_count(map); i++)
            if (map_placing(map, i).kind == kind) {
                anywhere = true;
                here |= map == layout_map(world);
            }
    return anywhere && !here;
}

// What is spawned for a later round may be at random, and would make the list endless.
static bool is_listed(const Things *things, const World *world, const Body *body) {
    const Body *player = world_player(world);
    if (!player || !kind_is_thing(world->rules, body->kind))
        return false;
    if (body->from_map)
        return true;
    bool single = world->rules->kinds.items[body->kind].single;
    return kinds_can_hit(world->rules, player->kind, body->kind) &&
           (single ? !belongs_elsewhere(world, body->kind)
                   : things->first_round == 0 || world->round == things->first_round);
}

static void admit(Things *things, const World *world, const Body *body, Observations *out) {
    Hash key = hash_integer(observation_key(OBSERVED_THING, body->kind), things->map);
    if (!world->rules->kinds.items[body->kind].single)
        key = hash_number(hash_number(key, round(body->was.x)), round(body->was.y));
    Thing thing = {body->id,
                   key,
                   body->kind,
                   body->was,
                   body_box(body),
                   is_listed(things, world, body),
                   .admitted = world->tick};
    *ARRAY_PUSH(&things->waiting) = thing;
    observe(things, &thing, false, world->tick, out);
}

static void admit_since(Things *things, const World *world, BodyId last_id, Observations *out) {
    size_t counts[64] = {0};
    for (size_t i = 0; i < world->bodies.all.count; i++) {
        const Body *body = &world->bodies.all.items[i];
        if (body->id > last_id && !body->removed && !body->player)
            admit(things, world, body, out);
        if (++counts[body->kind % 64] > MOST_SCARCE)
            things->plenty |= (uint64_t)1 << body->kind % 64;
    }
}

static bool has_new_markers(const Things *things, const World *world) {
    for (size_t i = world->bodies.all.count;
         i-- > 0 && world->bodies.all.items[i].id > things->last_id;)
        if (world->bodies.all.items[i].from_map)
            return true;
    return false;
}

void things_follow(Things *things, const World *world, Observations *observations) {
    bool restarted = world->round != things->round;
    bool replaced = restarted || world->map != things->map || has_new_markers(things, world);
    look_at_waiting(things, world, replaced, observations);
    if (restarted)
        things->progress = things->taken.count = 0;
    things->map = world->map;
    if (replaced || world->state != things->state)
        admit_since(things, world, replaced ? 0 : things->last_id, observations);
    const Body *player = world_player(world);
    if (player)
        things->player = widened(body_box(player), fabs(player->vx), fabs(player->vy));
    if (things->first_round == 0 && (world->in_round || (restarted && world->round > 2)))
        things->first_round = world->round;
    things->state = world->state;
    things->round = world->round;
    things->last_id = world->bodies.last_id;
}

void things_copy(Things *copy, const Things *things) {
    Things room = *copy;
    room.waiting.count = room.taken.count = 0;
    for (size_t i = 0; i < things->waiting.count; i++)
        *ARRAY_PUSH(&room.waiting) = things->waiting.items[i];
    for (size_t i = 0; i < things->taken.count; i++)
        *ARRAY_PUSH(&room.taken) = things->taken.items[i];
    *copy = *things;
    copy->waiting = room.waiting;
    copy->taken = room.taken;
}

void things_free(Things *things) {
    ARRAY_FREE(&things->waiting);
    ARRAY_FREE(&things->taken);
}
