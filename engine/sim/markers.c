#include "sim/markers.h"

#include "sim/body/motion.h"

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

void markers_enter_map(World *world, size_t map) {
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

void markers_adopt(World *world, const Rules *old) {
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
