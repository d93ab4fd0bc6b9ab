// Where the game's screen lies in the window, and where the world lies on that screen.
#include "base/maths.h"
#include "draw/rect.h"
#include "draw/scene/scene.h"

// Radians a second. They have no common beat, so that the shake does not look like a swing.
#define SHAKE_RATE_ACROSS 83.0
#define SHAKE_RATE_DOWN 59.0

View scene_fit(const Rules *rules, Rect area) {
    float width = (float)rules->width, height = (float)rules->height;
    float scale = fmaxf(fminf(area.width / width, area.height / height), 1e-6F);
    if (rules->pixelated && scale > 1)
        scale = floorf(scale);
    Rect clip = rect_centred(area, roundf(width * scale), roundf(height * scale));
    return (View){clip, {clip.x, clip.y}, scale, 1, .pixelated = rules->pixelated};
}

// The world never moves up, which would show what is under the ground.
static Vector shake_offset(const World *world, const Shot *shot) {
    const Scenery *scenery = &world->scenery;
    double length = (double)(scenery->shake_until - scenery->shake_from);
    double age = scene_time(world, shot) + 1 - (double)scenery->shake_from;
    if (age >= length || age < 0)
        return (Vector){0, 0};
    double left = 1 - age / length, reach = scenery->shake_pixels * left * left;
    double seconds = age / world->rules->tick_rate;
    return (Vector){reach * sin(seconds * SHAKE_RATE_ACROSS),
                    fabs(reach * sin(seconds * SHAKE_RATE_DOWN))};
}

View scene_world_view(const World *world, const Shot *shot) {
    View view = shot->view;
    Vector shake = shake_offset(world, shot);
    Framing camera = camera_framing(world, shot->between);
    view.scale *= (float)camera.zoom;
    view.origin.x += (float)(shake.x - camera.corner.x) * view.scale;
    view.origin.y += (float)(shake.y - camera.corner.y) * view.scale;
    return view;
}

Box scene_part_in_view(View view) {
    double left = (view.clip.x - view.origin.x) / view.scale;
    double top = (view.clip.y - view.origin.y) / view.scale;
    return (Box){left, top, left + view.clip.width / view.scale,
                 top + view.clip.height / view.scale};
}

double scene_scroll(const World *world, const Shot *shot) {
    return lerp(world->pipes.was_scroll, world->pipes.scroll, shot->between);
}

// A whole number keeps pixel art even.
float scene_comfortable_zoom(Point game, Point screen) {
    Point room = {fminf(screen.x * 0.8F, 1400), fminf(screen.y * 0.8F, 900)};
    return fmaxf(floorf(fminf(room.x / game.x, room.y / game.y)), 1);
}
