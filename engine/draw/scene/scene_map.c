#include "draw/scene/scene_map.h"

#include <math.h>

// More than the renderer accepts, so that it is the one to say that the frame is too much.
enum { MOST_COMMANDS = 2600000 };
enum { REMEMBERED = 512 };

typedef struct {
    DrawList *list;
    const World *world;
    const Shot *shot;
    const Map *map;
    const MapLayer *layer;
    Vector shift; // of that layer, from where it would be with no offset or parallax
    Box in_view;  // with that shift taken off
    Cell known[REMEMBERED];
    ImageShape looks[REMEMBERED]; // of those cells
} MapPainter;

static bool has_room(const MapPainter *painter) {
    return painter->list->commands.count < MOST_COMMANDS;
}

static const ImageShape *look_of(MapPainter *painter, Cell cell) {
    size_t slot = (cell + (cell >> 29U) * 61) % REMEMBERED;
    if (painter->known[slot] != cell) {
        painter->known[slot] = cell;
        painter->looks[slot] = scene_tile(painter->world, painter->shot, cell);
    }
    return &painter->looks[slot];
}

// Counts through a range, from either end.
static size_t nth(CellRange range, size_t n, bool backward) {
    return backward ? range.end - 1 - n : range.first + n;
}

// Tiles.

// A run of tiles of one plain colour is one rectangle. Gives how many they were.
static size_t draw_run(MapPainter *painter, Cell cell, CellRange columns, size_t row) {
    const Map *map = painter->map;
    size_t end = columns.first + 1;
    while (end < columns.end && map_get(map, painter->layer, end, row) == cell)
        end++;
    Box first = map_cell(map, columns.first, row), last = map_cell(map, end - 1, row);
    draw_rect(painter->list,
              (Rect){(float)first.left, (float)first.top, (float)(last.right - first.left),
                     (float)(last.bottom - first.top)},
              0, map_tile(map, cell)->color);
    return end - columns.first;
}

static void draw_tile(const MapPainter *painter, ImageShape shape, Box cell) {
    shape.area.x += (float)(cell.left + painter->shift.x);
    shape.area.y += (float)(cell.top + painter->shift.y);
    if (painter->map->from_tiled)
        shape.tint = painter->layer->tint;
    draw_image(painter->list, shape);
}

static void draw_row(MapPainter *painter, CellRange columns, size_t row) {
    const Map *map = painter->map;
    for (size_t i = 0; columns.first + i < columns.end; i++) {
        size_t column = nth(columns, i, map->leftward);
        Cell cell = map_get(map, painter->layer, column, row);
        const ImageShape *look = cell ? look_of(painter, cell) : NULL;
        if (look && look->image)
            draw_tile(painter, *look, map_cell(map, column, row));
        else if (look && (look->tint & 0xFFU))
            i += draw_run(painter, cell, (CellRange){column, columns.end}, row) - 1;
    }
}

static void draw_tiles(MapPainter *painter) {
    const Map *map = painter->map;
    Box box = painter->in_view;
    CellRange columns = map_columns(map, box.left - map->overhang, box.right + map->overhang);
    CellRange rows = map_rows(map, box.top - map->overhang, box.bottom + map->overhang);
    for (size_t i = 0; rows.first + i < rows.end && has_room(painter); i++)
        draw_row(painter, columns, nth(rows, i, map->upward));
}

// Pictures.

static void draw_object(MapPainter *painter, const MapObject *object) {
    double reach = (object->size.x + object->size.y) / 2; // however it is turned
    if (!box_overlaps(box_around(object->centre, (Vector){reach, reach}), painter->in_view))
        return;
    ImageShape shape = *look_of(painter, object->tile);
    Vector corner = vector_along(object->centre, object->size, -0.5);
    shape.area = (Rect){0, 0, (float)object->size.x, (float)object->size.y};
    shape.angle += (float)object->angle;
    draw_tile(painter, shape, (Box){.left = corner.x, .top = corner.y});
}

// Where along one side a picture's copies start, and how many are in view.
typedef struct {
    double start;
    size_t count;
} Copies;

static Copies copies_along(bool repeats, double length, double from, double to) {
    if (!repeats)
        return (Copies){0, 1};
    double first = floor(from / length);
    return (Copies){first * length, (size_t)clamp(ceil(to / length) - first, 0, MOST_COMMANDS)};
}

static void draw_picture(const MapPainter *painter) {
    const MapLayer *layer = painter->layer;
    const Metrics *metrics = painter->shot->metrics;
    Point size = metrics->image_size(metrics->context, layer->picture);
    if (size.x <= 0)
        return;
    Rect whole = {0, 0, size.x, size.y};
    ImageShape shape = {layer->picture, whole, whole, .clear = layer->clear};
    Box box = painter->in_view;
    Copies across = copies_along(layer->repeats_x, size.x, box.left, box.right);
    Copies down = copies_along(layer->repeats_y, size.y, box.top, box.bottom);
    for (size_t row = 0; row < down.count; row++)
        for (size_t column = 0; column < across.count && has_room(painter); column++)
            draw_tile(painter, shape,
                      (Box){.left = across.start + (double)column * size.x,
                            .top = down.start + (double)row * size.y});
}

// Layers.

// A layer with parallax is in its own place when the middle of the view is on the map's origin.
static void begin_layer(MapPainter *painter, const MapLayer *layer, Box view) {
    Vector middle = {(view.left + view.right) / 2, (view.top + view.bottom) / 2};
    Vector away = vector_minus(middle, painter->map->parallax_origin);
    Vector shift = {layer->offset.x + (1 - layer->parallax.x) * away.x,
                    layer->offset.y + (1 - layer->parallax.y) * away.y};
    painter->layer = layer;
    painter->shift = shift;
    painter->in_view =
        (Box){view.left - shift.x, view.top - shift.y, view.right - shift.x, view.bottom - shift.y};
}

static void draw_layer(MapPainter *painter) {
    const MapLayer *layer = painter->layer;
    if (layer->type == LAYER_OF_TILES)
        draw_tiles(painter);
    else if (layer->type == LAYER_OF_PICTURE)
        draw_picture(painter);
    for (size_t i = 0; i < layer->pictures.count; i++)
        draw_object(painter, &layer->pictures.items[i]);
}

void scene_draw_map(DrawList *list, const World *world, const Shot *shot, MapSide side) {
    const Map *map = layout_map(world);
    if (!map || (side == MAP_IN_FRONT && map->front_layers == 0))
        return;
    MapPainter painter = {list, world, shot, .map = map};
    Box view = scene_part_in_view(scene_world_view(world, shot));
    size_t behind = map->layers.count - map->front_layers;
    size_t end = side == MAP_BEHIND ? behind : map->layers.count;
    for (size_t i = side == MAP_BEHIND ? 0 : behind; i < end; i++) {
        begin_layer(&painter, &map->layers.items[i], view);
        if (painter.layer->visible)
            draw_layer(&painter);
    }
}
