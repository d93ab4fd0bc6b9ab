#include "sim/markers.h"

#include "base/text.h"
#include "sim/body/motion.h"
#include "sim/map/map_edits.h"
#include "sim/rigid/physics.h"

#include <stdlib.h>

static void put_at(Body *body, Vector at) {
    body->x = at.x;
    body->y = at.y;
    body->was = body->shown_from = body->shown_to = at;
}

void markers_place(Body *body, Box room) {
    put_at(body, (Vector){(room.left + room.right) / 2,
                          lesser((room.top + room.bottom) / 2, room.bottom - body_reach(body).y)});
}

static Body *add(World *world, const Body *fields) {
    guard_spend(30);
    if (world->bodies.all.count >= 2 * MAX_BODIES) // the last map's stay until the tick ends
        world_fail(world, "the map puts in more than the limit of 200000 bodies");
    Body *body = bodies_add(world, fields->kind, fields);
    body->from_map = true;
    return body;
}

// Markers.

static MapEdit declared_marker(const Map *map, size_t marker) {
    size_t column = map->markers.items[marker] % map->columns;
    size_t row = map->markers.items[marker] / map->columns;
    return (MapEdit){column, row, map_declared(map, map->layers.items, column, row)};
}

static void follow_marker(World *world, const Map *map, MapEdit marker, bool singles_too) {
    const BodyKind *kind = &world->rules->kinds.items[map_tile(map, marker.cell)->kind];
    Box room = map_cell(map, marker.column, marker.row);
    Body *single = kind->single && singles_too ? bodies_find(world, kind->id) : NULL;
    if (single) {
        markers_place(single, room);
    } else if (!kind->single) {
        Body fields = kind->declared;
        markers_place(&fields, room);
        add(world, &fields);
    }
}

// Play may have erased some, and added others.
static void follow_markers(World *world, const Map *map, bool singles_too) {
    for (size_t i = 0; i < map->markers.count; i++) {
        MapEdit marker = declared_marker(map, i);
        if (map_get(map, map->layers.items, marker.column, marker.row) == marker.cell)
            follow_marker(world, map, marker, singles_too);
    }
    size_t cursor = 0;
    for (MapEdit edit; map_next_edit(map, map->layers.items, &cursor, &edit);)
        if (map_tile(map, edit.cell)->kind != NOT_FOUND)
            follow_marker(world, map, edit, singles_too);
}

static Hash markers_hash(const Rules *rules, const Map *map) {
    Hash hash = HASH_START;
    for (size_t i = 0; map && i < map->markers.count; i++) {
        MapEdit marker = declared_marker(map, i);
        const BodyKind *kind = &rules->kinds.items[map_tile(map, marker.cell)->kind];
        Box cell = map_cell(map, marker.column, marker.row);
        if (!kind->single)
            hash =
                hash_number(hash_number(hash_string(hash, kind->name.text), cell.left), cell.top);
    }
    return hash;
}

// Objects.

// A single body goes from map to map, and keeps what the object does not set.
static void follow_object(World *world, const MapObject *object) {
    const BodyKind *kind = body_kind(world, object->body);
    Body *body = kind->single ? bodies_find(world, kind->id) : add(world, object->body);
    if (!body)
        return;
    body->object = object;
    if (kind->single) {
        fields_apply(&BODY_FIELDS, body, &kind->declared, object->body);
        put_at(body, body_position(object->body));
    }
}

static int compare_ids(const void *id, const void *object) {
    uint32_t wanted = *(const uint32_t *)id, found = ((const MapObject *)object)->id;
    return (wanted > found) - (wanted < found);
}

// The object of `map` that has the id and the kind of `object`, or NULL.
static const MapObject *counterpart(const Rules *rules, const Map *map, const Rules *its_rules,
                                    const MapObject *object) {
    if (!map || map->bodies.count == 0)
        return NULL;
    const MapObject *found =
        bsearch(&object->id, map->bodies.items, map->bodies.count, sizeof *found, compare_ids);
    const BodyKind *wanted = &its_rules->kinds.items[object->body->kind];
    const BodyKind *kind = found ? &rules->kinds.items[found->body->kind] : NULL;
    bool same =
        kind && kind->single == wanted->single && string_equal(kind->name.text, wanted->name.text);
    return same ? found : NULL;
}

// `map` is NULL if it is not the one that the bodies came from.
static void adopt_objects(World *world, const Rules *old, const Map *map) {
    for (size_t i = 0; i < world->bodies.all.count; i++) {
        Body *body = &world->bodies.all.items[i];
        const MapObject *was = body->object;
        body->object = was && !body->removed ? counterpart(world->rules, map, old, was) : NULL;
        if (!was || body->removed)
            continue;
        fields_merge(&BODY_FIELDS, body, was->body,
                     body->object ? body->object->body : &body_kind(world, body)->declared);
        if (!body->object && body->from_map)
            bodies_remove(world, body);
    }
}

// Both.

static void fill(World *world, bool singles_too) {
    const Map *map = layout_map(world);
    for (size_t i = 0; i < world->bodies.all.count; i++) {
        Body *body = &world->bodies.all.items[i];
        body->object = NULL;
        if (body->from_map)
            bodies_remove(world, body);
    }
    if (map && !map->from_tiled)
        follow_markers(world, map, singles_too);
    for (size_t i = 0; map && i < map->bodies.count; i++)
        follow_object(world, &map->bodies.items[i]);
}

void markers_enter_map(World *world, size_t map) {
    physics_note_all(world);
    world->map = map;
    if (layout_map(world))
        fill(world, true);
    for (size_t i = 0; i < world->bodies.all.count; i++)
        body_find_floor(world, &world->bodies.all.items[i]);
    camera_settle(world);
}

void markers_adopt(World *world, const Rules *old, const Map *before) {
    const Map *map = layout_map(world);
    bool same = map && before && string_equal(map->name.text, before->name.text);
    adopt_objects(world, old, same ? map : NULL);
    if (markers_hash(old, before) != markers_hash(world->rules, map) ||
        (!same && map && map->from_tiled)) {
        fill(world, !same);
        return;
    }
    for (size_t i = 0; map && i < map->bodies.count; i++)
        if (!counterpart(old, before, world->rules, &map->bodies.items[i]))
            follow_object(world, &map->bodies.items[i]);
}
