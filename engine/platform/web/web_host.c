// The Host through which the studio reaches the page.
#include "platform/web/page.h"
#include "platform/web/web.h"

#include <ctype.h>

static void give_asset(AssetId id, const Asset *asset) {
    Text bytes = {0};
    Error error;
    if (assets_read(asset, &bytes, &error))
        page_take_asset(id, (int)asset->kind, asset->name, bytes.bytes, bytes.length);
    else
        session_fault(web.session, &error);
    text_free(&bytes);
}

static void forget_last_game(void) {
    web.game = session_status(web.session)->games + 1;
    web.versions.count = web.assets_version = 0;
    web_capture_reset();
    page_forget_assets();
}

void web_follow_assets(void) {
    const Assets *assets = game_assets(session_game(web.session));
    if (web.game != session_status(web.session)->games + 1)
        forget_last_game();
    if (web.assets_version == assets->version)
        return;
    web.assets_version = assets->version;
    for (size_t i = 0; i < assets->all.count; i++) {
        const Asset *asset = &assets->all.items[i];
        if (i == web.versions.count)
            *ARRAY_PUSH(&web.versions) = 0;
        if (web.versions.items[i] != asset->version && *asset->path)
            give_asset((AssetId)i + 1, asset);
        web.versions.items[i] = asset->version;
    }
}

static Point image_size(void *context, AssetId image) {
    (void)context;
    Point size = {0, 0};
    page_image_size(image, &size);
    return size;
}

static float text_width(void *context, const char *text, size_t length, TextStyle style) {
    (void)context;
    return page_text_width(text, length, style.face, style.font) * style.size;
}

static WindowState window(void *context) {
    (void)context;
    return web.window;
}

// The page decides the canvas's size, and reads the title for itself.

static void resize(void *context, float width, float height) {
    (void)context, (void)width, (void)height;
}

static void set_title(void *context, const char *title) {
    (void)context, (void)title;
}

static void set_full_screen(void *context, bool on) {
    (void)context;
    page_set_full_screen(on);
}

static void set_text_input(void *context, bool on) {
    (void)context;
    page_set_text_input(on);
}

static void copy(void *context, const char *text) {
    (void)context;
    page_copy(text);
}

static void paste(void *context, Text *text) {
    (void)context;
    text_add_string(text, text_string(&web.clipboard));
}

// Few browsers tell a page the user's layout.
static Name key_name(void *context, Button button) {
    (void)context;
    Name name = button_name(button);
    if (button < BUTTON_MOUSE_LEFT)
        name.text[0] = (char)toupper((unsigned char)name.text[0]);
    return name;
}

static void play_sound(void *context, AssetId sound, Voicing voicing) {
    (void)context;
    web_follow_assets();
    page_play_sound(sound, voicing.volume, voicing.pitch, voicing.pan);
}

static void rumble(void *context, Rumble rumble) {
    (void)context;
    page_rumble(rumble.strength, rumble.ms);
}

static void set_volume(void *context, double volume) {
    (void)context;
    page_set_volume(volume);
}

static void save_screenshot(void *context) {
    (void)context;
    web.wants_screenshot = true;
}

static void save_gif(void *context) {
    (void)context;
    web.wants_gif = true;
}

const Host WEB_HOST = {
    .metrics = &(const Metrics){NULL, image_size, text_width},
    .window = window,
    .resize = resize,
    .set_title = set_title,
    .set_full_screen = set_full_screen,
    .set_text_input = set_text_input,
    .copy = copy,
    .paste = paste,
    .key_name = key_name,
    .play_sound = play_sound,
    .rumble = rumble,
    .set_volume = set_volume,
    .save_screenshot = save_screenshot,
    .save_gif = save_gif,
    .downloads = true,
};
