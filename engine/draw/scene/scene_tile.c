// How one tile looks.
#include "draw/scene/scene_map.h"

#include <math.h>

static const Tile *present_frame(const Map *map, const Tile *tile, double ms) {
    if (tile->frame_count == 0)
        return tile;
    const TileFrame *frame = &map->frames.items[tile->first_frame];
    const TileFrame *last = frame + tile->frame_count - 1;
    ms = last->until_ms > 0 ? fmod(greater(ms, 0), last->until_ms) : -1;
    while (frame < last && frame->until_ms <= ms)
        frame++;
    return &map->legend.items[frame->tile];
}

// As in Tiled, it is the picture's own width that says how many tiles are in a row.
static Rect place_in_sheet(const Tileset *set, Point sheet, double number) {
    Vector step = {set->tile_size.x + set->spacing, set->tile_size.y + set->spacing};
    double columns = greater(floor((sheet.x - set->margin + set->spacing) / step.x), 1);
    double row = floor(number / columns), column = number - row * columns;
    return (Rect){(float)(set->margin + column * step.x), (float)(set->margin + row * step.y),
                  (float)set->tile_size.x, (float)set->tile_size.y};
}

static Rect source_of(const Map *map, const Tile *tile, const Metrics *metrics) {
    const Tileset *set = &map->tilesets.items[tile->tileset - 1];
    Point size = metrics->image_size(metrics->context, tile->sprite);
    if (set->sheet)
        return place_in_sheet(set, size, (double)(tile - map->legend.items) - set->first);
    return tile->width ? (Rect){tile->x, tile->y, tile->width, tile->height}
                       : (Rect){0, 0, size.x, size.y};
}

// Tiled swaps x and y first and then flips, where a picture here is flipped first and then turned.
static void flip(ImageShape *shape, Cell cell) {
    bool across = cell & CELL_FLIP_X, down = cell & CELL_FLIP_Y, turned = cell & CELL_FLIP_DIAGONAL;
    shape->flip_x = turned ? down : across;
    shape->flip_y = turned ? !across : down;
    shape->angle = turned ? (float)(PI / 2) : 0;
}

// A tile of another size than the cell stands in the cell's bottom left corner.
static Rect area_of(const Map *map, const Tileset *set, Rect source, Cell cell) {
    Vector size = set->fits_grid ? (Vector){map->tile_size, map->tile_height}
                                 : (Vector){source.width, source.height};
    Vector turned = cell & CELL_FLIP_DIAGONAL ? (Vector){size.y, size.x} : size;
    return (Rect){(float)(set->offset.x + (turned.x - size.x) / 2),
                  (float)(set->offset.y + map->tile_height - (turned.y + size.y) / 2),
                  (float)size.x, (float)size.y};
}

ImageShape scene_tile(const World *world, const Shot *shot, Cell cell) {
    const Map *map = layout_map(world);
    double seconds = scene_time(world, shot) / world->rules->tick_rate;
    const Tile *tile = present_frame(map, map_tile(map, cell), seconds * 1000);
    ImageShape shape = {.image = tile->sprite, .tint = tile->color};
    if (!tile->tileset) {
        Sprite sprite = scene_sprite(world->rules, tile->sprite);
        int frame = scene_sprite_index(&sprite, tile->frame, 0, seconds);
        shape.source = scene_sprite_source(&sprite, shot->metrics, frame);
        shape.area = (Rect){0, 0, (float)map->tile_size, (float)map->tile_height};
        shape = scene_sprite_trim(&sprite, frame, shape);
    } else if (tile->sprite) {
        const Tileset *set = &map->tilesets.items[tile->tileset - 1];
        shape.source = source_of(map, tile, shot->metrics);
        shape.area = area_of(map, set, shape.source, cell);
        shape.clear = set->clear;
        flip(&shape, cell);
    }
    return shape;
}
