#include "draw/scene/scene.h"

#include "base/maths.h"

#include <math.h>

// An image is stretched rather than repeated more often than this across the screen.
enum { MAX_TILES = 256 };

static Rect current_frame(const World *world, const Shot *shot, AssetId image) {
    Sprite sprite = scene_sprite(world->rules, image);
    return scene_sprite_frame(&sprite, shot->metrics, 0,
                              scene_time(world, shot) / world->rules->tick_rate);
}

// Layers.

static Rect layer_band(const Rules *rules, const Layer *layer) {
    double height = layer->height > 0 ? layer->height : greater(rules->height - layer->margin, 0);
    double top = layer->from_bottom ? rules->height - layer->margin - height : layer->margin;
    return (Rect){0, (float)top, (float)rules->width, (float)height};
}

static void draw_tiles(DrawList *list, ImageShape tile, double shift) {
    if (tile.source.height <= 0)
        return;
    double across = tile.area.width;
    double width =
        greater(tile.area.height * tile.source.width / tile.source.height, across / MAX_TILES);
    double first = floor(shift / width) * width - shift;
    tile.area.width = (float)width;
    for (int i = 0; i <= MAX_TILES && first + i * width < across; i++) {
        tile.area.x = (float)(first + i * width);
        draw_image(list, tile);
    }
}

// `corner` is the place in the world that is at the top left of the screen.
static void draw_layer(DrawList *list, const World *world, const Shot *shot, const Layer *layer,
                       Vector corner) {
    Rect band = layer_band(world->rules, layer);
    band.y -= (float)(corner.y * layer->parallax);
    if (!layer->image) {
        Color bottom = layer->bottom_color ? layer->bottom_color : layer->color;
        draw_shape(list, (RectShape){band, layer->color, .bottom_color = bottom});
        return;
    }
    double shift = layer->parallax * (scene_scroll(world, shot) + corner.x) +
                   layer->speed * scene_time(world, shot);
    Rect source = current_frame(world, shot, layer->image);
    draw_tiles(list, (ImageShape){layer->image, source, band, .tint = layer->color}, shift);
}

static void draw_plane(DrawList *list, const World *world, const Shot *shot, Plane plane) {
    View screen = shot->view, moved = scene_world_view(world, shot);
    Vector corner = {(screen.origin.x - moved.origin.x) / moved.scale,
                     (screen.origin.y - moved.origin.y) / moved.scale};
    draw_view(list, screen);
    for (size_t i = 0; i < world->rules->layers.count; i++) {
        const Layer *layer = &world->rules->layers.items[i];
        if (layer->plane == plane && layer->visible)
            draw_layer(list, world, shot, layer, corner);
    }
}

static bool hides_background(const Layer *layer) {
    Color alphas = layer->color & (layer->bottom_color ? layer->bottom_color : layer->color);
    return layer->visible && layer->plane == PLANE_BACK && !layer->image && layer->margin == 0 &&
           layer->height == 0 && layer->parallax == 0 && (alphas & 0xFFU) == 0xFF;
}

// Filling the screen is the largest single cost of a frame that is drawn in software.
static void draw_background(DrawList *list, const World *world, View view) {
    const Rules *rules = world->rules;
    const Map *map = layout_map(world);
    for (size_t i = 0; i < rules->layers.count; i++)
        if (hides_background(&rules->layers.items[i]))
            return;
    draw_view(list, view);
    draw_rect(list, (Rect){0, 0, (float)rules->width, (float)rules->height}, 0,
              map && map->background ? map->background : rules->background);
}

// Pipes.

// Fills `shape.area`. The image is the end at the gap, and its last row stretches over the rest.
static void draw_half_pipe(DrawList *list, ImageShape shape) {
    Rect whole = shape.area, source = shape.source;
    if (whole.height <= 0)
        return;
    if (source.width <= 0) {
        draw_rect(list, whole, 0, shape.tint);
        return;
    }
    float cap = whole.width * source.height / source.width;
    float shaft = whole.height - cap + 1; // it starts under the cap, so that no seam shows
    if (shaft > 0) {
        shape.source = (Rect){source.x, source.y + source.height - 1, source.width, 1};
        shape.area =
            (Rect){whole.x, shape.flip_y ? whole.y : whole.y + cap - 1, whole.width, shaft};
        draw_image(list, shape);
    }
    shape.source = source;
    shape.area =
        (Rect){whole.x, shape.flip_y ? whole.y + whole.height - cap : whole.y, whole.width, cap};
    draw_image(list, shape);
}

static Rect down_to_view(Box box, Box in_view) {
    double top = greater(box.top, in_view.top - 1), bottom = lesser(box.bottom, in_view.bottom + 1);
    return (Rect){(float)box.left, (float)top, (float)(box.right - box.left),
                  (float)(bottom - top)};
}

static void draw_pipe(DrawList *list, const World *world, const Shot *shot, Pipe pipe,
                      Box in_view) {
    const PipeOptions *options = &world->pipes.options;
    pipe.x = lerp(pipe.was_x, pipe.x, shot->between);
    pipe.gap_y = lerp(pipe.was_gap_y, pipe.gap_y, shot->between);
    if (pipe.x >= in_view.right || pipe.x + pipe.width <= in_view.left)
        return;
    ImageShape shape = {
        .image = pipe.sprite ? pipe.sprite : options->sprite,
        .area = down_to_view(pipe_lower_box(&pipe), in_view),
        .tint = pipe.color == COLOR_WHITE ? options->color : pipe.color,
    };
    shape.source = current_frame(world, shot, shape.image);
    draw_half_pipe(list, shape);
    shape.area = down_to_view(pipe_upper_box(&pipe), in_view);
    shape.flip_y = true;
    draw_half_pipe(list, shape);
}

static void draw_pipes(DrawList *list, const World *world, const Shot *shot, View view) {
    Box in_view = scene_part_in_view(view);
    draw_view(list, view);
    for (size_t i = 0; i < world->pipes.all.count; i++)
        draw_pipe(list, world, shot, world->pipes.all.items[i], in_view);
}

// The whole.

static void draw_whole(DrawList *list, const World *world, const Shot *shot,
                       const DrawList *backdrop, const DrawList *on_top) {
    View view = scene_world_view(world, shot);
    if (shot->ghost) {
        draw_view(list, view);
        scene_draw_bodies(list, world, shot);
        return;
    }
    draw_background(list, world, shot->view);
    draw_plane(list, world, shot, PLANE_BACK);
    if (backdrop)
        draw_list_append(list, backdrop);
    draw_pipes(list, world, shot, view);
    draw_plane(list, world, shot, PLANE_OVER_PIPES);
    draw_view(list, view);
    scene_draw_bodies(list, world, shot);
    scene_draw_bursts(list, world, shot);
    draw_plane(list, world, shot, PLANE_OVER_BODIES);
    if (on_top)
        draw_list_append(list, on_top);
}

// The grid is not the shot's own, so that what the studio draws over the game stays fine.
void scene_draw(DrawList *list, const World *world, const Shot *shot, const DrawList *backdrop,
                const DrawList *on_top) {
    size_t first = list->commands.count;
    draw_whole(list, world, shot, backdrop, on_top);
    for (size_t i = first; world->rules->pixelated && i < list->commands.count; i++)
        if (list->commands.items[i].kind == DRAW_VIEW)
            list->commands.items[i].view.grid = shot->view.scale;
}
