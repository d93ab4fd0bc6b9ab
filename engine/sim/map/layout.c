#include "sim/map/layout.h"

#include "sim/map/map_edits.h"
#include "sim/world.h"

void layout_release(Layout *layout, Arena *arena) {
    for (size_t i = 0; i < layout->maps.count; i++) {
        Map *map = &layout->maps.items[i];
        for (size_t object = 0; object < map->bodies.count; object++)
            map_free(arena, (Body *)map->bodies.items[object].body, sizeof(Body));
        map_drop_edits(map, arena);
        map_release(map, arena);
    }
}

const Map *layout_map(const World *world) {
    const Layout *layout = &world->rules->layout;
    return layout->maps.count > 0 ? &layout->maps.items[world->map] : NULL;
}

void layout_reset(World *world) {
    for (size_t i = 0; i < world->rules->layout.maps.count; i++)
        map_drop_edits(&world->rules->layout.maps.items[i], world->arena);
}

void layout_adopt(World *world, const Rules *old) {
    Layout *layout = &world->rules->layout;
    size_t in_play = world->map;
    world->map = 0;
    for (size_t i = 0; i < old->layout.maps.count; i++) {
        const Map *before = &old->layout.maps.items[i];
        size_t same = FIND_NAMED(&layout->maps, before->name.text);
        if (same != NOT_FOUND && i == in_play)
            world->map = same;
        if (same != NOT_FOUND && before->edits)
            map_carry_edits(&layout->maps.items[same], before, world->arena);
    }
}

Hash layout_hash(Hash hash, const World *world) {
    const Layout *layout = &world->rules->layout;
    Hash edits = 0; // the order of the declarations does not matter
    for (size_t i = 0; i < layout->maps.count; i++) {
        const Map *map = &layout->maps.items[i];
        edits += map->edits ? hash_string(map->edits, map->name.text) : 0;
    }
    hash = layout_map(world) ? hash_string(hash, layout_map(world)->name.text) : hash;
    return edits ? hash_integer(hash, edits) : hash;
}
