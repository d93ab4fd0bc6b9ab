// A studio with no window, for unit tests and benchmarks. Widgets are found by the text that they
// draw, and every character is 7 pixels wide.
#pragma once

#include "studio/shell/tool.h"

#include <stdlib.h>

static struct {
    Session *session;
    Studio *studio;
    Metrics metrics;
    WindowState window;
    double volume;
    Rumble rumble;
    int sounds, screenshots;
    bool quit, typing;
} rig;

#define RIG_FRAME (1.0 / 60)

static inline Point rig_image_size(void *context, AssetId image) {
    (void)context, (void)image;
    return (Point){32, 32};
}

static inline float rig_text_width(void *context, const char *text, size_t length,
                                   TextStyle style) {
    (void)context, (void)text, (void)style;
    return 7 * (float)length;
}

static inline WindowState rig_window(void *context) {
    (void)context;
    return rig.window;
}

static inline void rig_resize(void *context, float width, float height) {
    (void)context;
    rig.window.width = width;
    rig.window.height = height;
}

static inline void rig_ignore_text(void *context, const char *text) {
    (void)context, (void)text;
}

static inline void rig_set_full_screen(void *context, bool on) {
    (void)context;
    rig.window.full_screen = on;
}

static inline void rig_set_text_input(void *context, bool on) {
    (void)context;
    rig.typing = on;
}

static inline void rig_paste(void *context, Text *text) {
    (void)context;
    text_add_string(text, "0.75\n");
}

static inline Name rig_key_name(void *context, Button button) {
    (void)context;
    return button_name(button);
}

static inline void rig_play_sound(void *context, AssetId sound, Voicing voicing) {
    (void)context, (void)sound, (void)voicing;
    rig.sounds++;
}

static inline void rig_rumble(void *context, Rumble rumble) {
    (void)context;
    rig.rumble = rumble;
}

static inline void rig_set_volume(void *context, double volume) {
    (void)context;
    rig.volume = volume;
}

static inline void rig_capture(void *context) {
    (void)context;
    rig.screenshots++;
}

static inline void rig_quit(void *context) {
    (void)context;
    rig.quit = true;
}

// True if it was drawn.
static inline bool rig_frame(void) {
    return studio_advance(rig.studio, RIG_FRAME) && studio_draw(rig.studio);
}

static inline void rig_frames(int count) {
    while (count-- > 0)
        rig_frame();
}

static inline void rig_close(void) {
    if (!rig.session)
        return;
    studio_close(rig.studio);
    session_close(rig.session);
    rig.session = NULL;
}

static inline int rig_tear_down(void **state) {
    (void)state;
    rig_close();
    return 0;
}

static inline void rig_open(const char *game) {
    static const Host HOST = {.metrics = &rig.metrics,
                              .window = rig_window,
                              .resize = rig_resize,
                              .set_title = rig_ignore_text,
                              .set_full_screen = rig_set_full_screen,
                              .set_text_input = rig_set_text_input,
                              .copy = rig_ignore_text,
                              .paste = rig_paste,
                              .key_name = rig_key_name,
                              .play_sound = rig_play_sound,
                              .rumble = rig_rumble,
                              .set_volume = rig_set_volume,
                              .save_screenshot = rig_capture,
                              .save_gif = rig_capture,
                              .quit = rig_quit};
    rig_close();
    memset(&rig, 0, sizeof rig);
    rig.metrics = (Metrics){NULL, rig_image_size, rig_text_width};
    Error error;
    rig.session = session_open(&(Launch){.games = {&game, 1}, .seed = 42, .live = true}, &error);
    if (!rig.session) {
        report("%s", error.text);
        abort();
    }
    const Rules *rules = game_world(session_game(rig.session))->rules;
    rig.window = (WindowState){(float)rules->width, (float)rules->height, .scale = 1};
    rig.studio = studio_open(rig.session, &HOST, false);
    rig_frame();
}

static inline void rig_event(UiEvent event) {
    studio_event(rig.studio, &event);
}

// Such as "ctrl+s".
static inline void rig_key_edge(const char *key, UiEventKind kind) {
    const char *name = strrchr(key, '+') ? strrchr(key, '+') + 1 : key;
    rig_event((UiEvent){kind, button_named(name), name[1] ? 0 : (uint32_t)*name,
                        .modifiers = (strstr(key, "ctrl+") ? MOD_CTRL : 0U) |
                                     (strstr(key, "shift+") ? MOD_SHIFT : 0U)});
}

static inline void rig_key(const char *key) {
    rig_key_edge(key, UI_DOWN);
    rig_key_edge(key, UI_UP);
    rig_frame();
}

static inline void rig_type(const char *text) {
    rig_event((UiEvent){UI_TEXT, .text = text});
    rig_frame();
}

static inline void rig_mouse(UiEventKind kind, Point at) {
    rig_event((UiEvent){kind, kind == UI_MOVE ? BUTTON_NONE : BUTTON_MOUSE_LEFT, .at = at});
    rig_frame();
}

static inline void rig_click(Point at) {
    rig_mouse(UI_MOVE, at);
    rig_mouse(UI_DOWN, at);
    rig_mouse(UI_UP, at);
}

// A point on the last text drawn that holds `part`, or if it starts with ^ that is the rest of it.
// Its x is negative if there is none.
static inline Point rig_find(const char *part) {
    const DrawList *list = studio_draw(rig.studio);
    Point found = {-1, -1};
    for (size_t i = 0; i < list->commands.count; i++) {
        const DrawCommand *command = &list->commands.items[i];
        const char *text =
            command->kind == DRAW_TEXT ? list->strings.bytes + command->text.offset : "";
        if (*part == '^' ? string_equal(text, part + 1) : strstr(text, part) != NULL)
            found = (Point){command->text.at.x + 2 - 2 * (float)command->text.style.align,
                            command->text.at.y};
    }
    return found;
}

static inline bool rig_shows(const char *part) {
    return rig_find(part).x >= 0;
}

static inline double rig_value(const char *name) {
    const Tunable *tunable =
        tunables_find(game_tunables(session_game(rig.session)), name, &(Error){0});
    return tunable ? tunable->value : NAN;
}

static inline const char *rig_state(void) {
    return world_state(studio_world(rig.studio))->name.text;
}

static inline void rig_write(const char *path, const char *text) {
    Error error;
    if (!folder_create(path_folder(path).text, &error) ||
        !file_write(path, text, strlen(text), &error))
        abort();
}

static inline void rig_open_script(const char *text) {
    rig_write("./script.lua", text);
    rig_open("./script.lua");
}

// It lasts until the next call.
static inline const char *rig_read(const char *path) {
    static Text text;
    text_clear(&text);
    file_read(path, MAX_SOURCE_BYTES, &text, &(Error){0});
    return text_string(&text);
}
