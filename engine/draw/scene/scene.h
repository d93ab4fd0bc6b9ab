// Draws a world: layers, the script's backdrop, pipes, bodies, particles, and last what the script
// draws on top. A layer may also stand over the pipes, or over the particles.
#pragma once

#include "draw/list.h"
#include "sim/world.h"

typedef struct {
    View view;      // from the game's screen to the window
    double between; // how far the picture is from the tick before (0) to the last tick (1)
    bool ghost;     // only the players, or with no player the named bodies
    const Metrics *metrics;
} Shot;

// The moment that the picture shows, in ticks.
static inline double scene_time(const World *world, const Shot *shot) {
    return (double)world->tick + shot->between - 1;
}

// The largest view of the whole game that fits in `area`, in its middle. A pixelated game grows
// only by whole numbers.
View scene_fit(const Rules *rules, Rect area);
// How many times its own size a game of that size is first shown, on a screen of that size.
float scene_comfortable_zoom(Point game, Point screen);
// The view in which positions are the world's: `shot->view` moved by the camera and the shake.
View scene_world_view(const World *world, const Shot *shot);
// The part of the world, or of the game's screen, that a view shows.
Box scene_part_in_view(View view);
// Either list may be NULL. Their positions are the screen's, until they say otherwise.
void scene_draw(DrawList *list, const World *world, const Shot *shot, const DrawList *backdrop,
                const DrawList *on_top);

// Where the body is drawn at this moment.
Point scene_body_position(const Body *body, const Shot *shot);
void scene_draw_bodies(DrawList *list, const World *world, const Shot *shot);
void scene_draw_bursts(DrawList *list, const World *world, const Shot *shot);
// How far the world has scrolled at this moment.
double scene_scroll(const World *world, const Shot *shot);

// How the image was declared, or as one still frame.
Sprite scene_sprite(const Rules *rules, AssetId image);
// The index of `frame`, which counts from 1; for frame 0, of the one that plays after `seconds`.
int scene_sprite_index(const Sprite *sprite, double frame, AnimationId animation, double seconds);
// Which pixels show that frame.
Rect scene_sprite_source(const Sprite *sprite, const Metrics *metrics, int index);
// Both of those, with no animation named.
Rect scene_sprite_frame(const Sprite *sprite, const Metrics *metrics, double frame, double seconds);
// Takes a shape whose area is the whole frame's, and leaves the part that trimming kept.
ImageShape scene_sprite_trim(const Sprite *sprite, int index, ImageShape shape);
