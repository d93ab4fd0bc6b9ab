#include "sim/map/layout.h"

#include "sim/world.h"

void layout_release(Layout *layout, Arena *arena) {
    for (size_t i = 0; i < layout->maps.count; i++)
        map_release(&layout->maps.items[i], arena);
}

const Map *layout_map(const World *world) {
    const Layout *layout = &world->rules->layout;
    return layout->maps.count > 0 ? &layout->maps.items[world->whereabouts.map] : NULL;
}
