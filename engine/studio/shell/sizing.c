// The panel opens beside the game, so the window grows if it lacks the room, and later shrinks
// back.
#include "studio/shell/shell.h"

// A resize within this long of asking for one is the window manager's, and not the user's.
#define ANSWER_SECONDS 1.0
// A small game grows with the height that the panel needs, up to this.
#define MOST_GROWTH 1.5F

static Point size_wanted(const Studio *studio) {
    const Sizing *sizing = &studio->shell->sizing;
    Point plain = sizing->plain;
    float least_height = sizing->sides > 0 ? SHORTEST_PANEL * studio->shell->window.scale : 0;
    float height = fmaxf(plain.y, least_height), growth = fminf(height / plain.y, MOST_GROWTH);
    float game_width = growth * fminf(plain.x, plain.y * sizing->game.x / sizing->game.y);
    return (Point){roundf(fmaxf(plain.x, game_width + sizing->sides)), roundf(height)};
}

static bool is_answer(const Studio *studio, WindowState now) {
    const Sizing *sizing = &studio->shell->sizing;
    return sizing->asked.x > 0 && studio->seconds - sizing->asked_at < ANSWER_SECONDS &&
           now.width <= sizing->asked.x && now.height <= sizing->asked.y;
}

// True if the user has resized it.
static bool follow_window(Studio *studio) {
    Shell *shell = studio->shell;
    Sizing *sizing = &shell->sizing;
    WindowState was = shell->window, now = studio_window(studio);
    bool resized = now.width != was.width || now.height != was.height;
    shell->stale |= resized || now.scale != was.scale || now.full_screen != was.full_screen;
    bool by_user = resized && !now.full_screen && !was.full_screen && !is_answer(studio, now);
    if (by_user) {
        float added = sizing->asked.x > 0 ? size_wanted(studio).x - sizing->plain.x : 0;
        sizing->plain = (Point){fmaxf(now.width - added, now.width / 3), now.height};
    }
    shell->window = now;
    studio->ui.scale = now.scale * studio->ui.theme->zoom;
    studio->ui.bounds = rect_scaled((Rect){0, 0, now.width, now.height}, 1 / studio->ui.scale);
    return by_user;
}

// True if the game is now of another size.
static bool follow_game(Studio *studio) {
    Sizing *sizing = &studio->shell->sizing;
    const Rules *rules = studio_world(studio)->rules;
    Point was = sizing->game, now = {(float)rules->width, (float)rules->height};
    sizing->game = now;
    if (was.x == 0 || (was.x == now.x && was.y == now.y))
        return false;
    float scale = studio->shell->window.scale;
    float zoom = scene_comfortable_zoom(now, studio->shell->window.screen);
    float height = fminf(now.y * scale, fmaxf(sizing->plain.y, SHORTEST_PANEL * scale));
    height = zoom > 1 ? now.y * zoom * scale : height;
    sizing->plain = (Point){height * now.x / now.y, height};
    return true;
}

void sizing_update(Studio *studio) {
    Sizing *sizing = &studio->shell->sizing;
    bool by_user = follow_window(studio);
    // A slider that sets the game's size must not move from under the pointer.
    if (studio->shell->window.full_screen || studio->ui.held)
        return;
    bool first = sizing->game.x == 0, changed = follow_game(studio);
    float sides = first ? 0 : layout_sides(studio) * studio->ui.scale;
    // A strip's size may follow the window's, which must not undo the user's own resizing.
    changed |= sides != sizing->sides && !by_user;
    sizing->sides = sides;
    if (!changed)
        return;
    sizing->asked = size_wanted(studio);
    sizing->asked_at = studio->seconds;
    studio->host->resize(studio->host->context, sizing->asked.x, sizing->asked.y);
    follow_window(studio);
}
