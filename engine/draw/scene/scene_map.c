#include "draw/scene/scene_map.h"

static Rect area_between(Box first, Box last) {
    return (Rect){(float)first.left, (float)first.top, (float)(last.right - first.left),
                  (float)(last.bottom - first.top)};
}

// A run of tiles of one plain colour is one rectangle.
static void draw_row(DrawList *list, const Map *map, const Rect *sources, CellRange columns,
                     size_t row) {
    for (size_t column = columns.first; column < columns.end; column++) {
        const Tile *tile = map_tile(map, column, row);
        if ((tile->color & 0xFFU) == 0)
            continue;
        Box first = map_cell(map, column, row);
        while (!tile->sprite && column + 1 < columns.end && map_tile(map, column + 1, row) == tile)
            column++;
        Rect area = area_between(first, map_cell(map, column, row));
        if (tile->sprite)
            draw_image(list, (ImageShape){tile->sprite, sources[tile - map->legend.items], area,
                                          .tint = tile->color});
        else
            draw_rect(list, area, 0, tile->color);
    }
}

void scene_draw_map(DrawList *list, const World *world, const Shot *shot) {
    const Map *map = layout_map(world);
    if (!map)
        return;
    Rect sources[MAX_LEGEND];
    double seconds = scene_time(world, shot) / world->rules->tick_rate;
    for (size_t i = 0; i < map->legend.count; i++) {
        Sprite sprite = scene_sprite(world->rules, map->legend.items[i].sprite);
        sources[i] =
            scene_sprite_frame(&sprite, shot->metrics, map->legend.items[i].frame, seconds);
    }
    Box in_view = scene_part_in_view(scene_world_view(world, shot));
    CellRange rows = map_rows(map, in_view.top, in_view.bottom);
    for (size_t row = rows.first; row < rows.end; row++)
        draw_row(list, map, sources, map_columns(map, in_view.left, in_view.right), row);
}
