// Opening a game, and its events and frames.
#include "base/fresh.h"
#include "files/pack/attachment.h"
#include "platform/web/page.h"
#include "platform/web/web.h"
#include "runtime/author/share.h"

Web web;

void web_close(void) {
    if (!web.session)
        return;
    Error error;
    web_capture_reset();
    studio_close(web.studio);
    if (!session_finish(web.session, &error))
        report("%s", error.text);
    session_close(web.session);
    page_forget_assets();
    web.session = NULL;
    web.game = 0;
}

static bool start(Launch launch, bool with_studio, Error *error) {
    launch.live = true;
    web.session = session_open(&launch, error);
    if (!web.session)
        return false;
    web.studio = (with_studio ? studio_open : studio_open_player)(web.session, &WEB_HOST, false);
    web_follow_assets();
    return true;
}

static bool open_link(const char *link, Error *error) {
    Share share;
    bool opened =
        share_decode(link, &share, error) && start(share_launch(&share, fresh_seed()), true, error);
    share_free(&share);
    return opened;
}

const char *web_open(const char *game) {
    Error error;
    web_close();
    Launch launch = {.games = {&game, 1}, .seed = fresh_seed()};
    bool is_link = *game != '/' && share_is_code(game);
    return web_outcome(is_link ? open_link(game, &error) : start(launch, true, &error), &error);
}

const char *web_open_export(const char *attachment) {
    Error error;
    Attachment game;
    const char *script = game.script.text;
    Launch launch = {.games = {&script, 1},
                     .settings = &game.values,
                     .slot = game.slot.text,
                     .seed = fresh_seed()};
    bool opened = attachment_open(attachment, &game, &error) && start(launch, game.studio, &error);
    ARRAY_FREE(&game.values);
    return web_outcome(opened, &error);
}

void web_set_window(float width, float height, float scale, bool full_screen, bool touch_screen) {
    web.window = (WindowState){.width = width,
                               .height = height,
                               .scale = scale,
                               .full_screen = full_screen,
                               .touch_screen = touch_screen,
                               .fixed = true,
                               .frame_seconds = web.window.frame_seconds};
    web.stale = true;
}

static UiEventKind kind_named(const char *name) {
    static const char *const NAMES[] = {[UI_DOWN] = "down",
                                        [UI_UP] = "up",
                                        [UI_MOVE] = "move",
                                        [UI_LEAVE] = "leave",
                                        [UI_WHEEL] = "wheel",
                                        [UI_TEXT] = "text",
                                        [UI_COMPOSE] = "compose",
                                        [UI_FOCUS] = "focus",
                                        [UI_BLUR] = "blur",
                                        [UI_DROP_FILE] = "drop_file",
                                        [UI_DROP_TEXT] = "drop_text",
                                        [UI_FINGER_DOWN] = "finger_down",
                                        [UI_FINGER_MOVE] = "finger_move",
                                        [UI_FINGER_UP] = "finger_up"};
    for (size_t kind = 0; kind < COUNT_OF(NAMES); kind++)
        if (NAMES[kind] && string_equal(NAMES[kind], name))
            return (UiEventKind)kind;
    return UI_NOTHING;
}

// NOLINTNEXTLINE(readability-function-size): JavaScript can pass no struct
void web_event(const char *kind, const char *button, uint32_t character, unsigned modifiers,
               bool repeat, float x, float y, float wheel, int finger, const char *text) {
    UiEvent event = {.kind = kind_named(kind),
                     .button = button_named(button),
                     .character = character,
                     .modifiers = modifiers,
                     .repeat = repeat,
                     .at = {x, y},
                     .wheel = wheel,
                     .finger = finger,
                     .text = text};
    if (event.button != BUTTON_NONE || (event.kind != UI_DOWN && event.kind != UI_UP))
        studio_event(web.studio, &event);
}

void web_set_clipboard(const char *text) {
    text_clear(&web.clipboard);
    text_add_string(&web.clipboard, text);
}

void web_redraw(void) {
    web.stale = true;
}

void web_fault(const char *message) {
    Error error;
    error_set(&error, ERROR_FAULT, "%s", message);
    session_fault(web.session, &error);
}

static void draw(void) {
    const DrawList *list = studio_draw(web.studio);
    web_follow_assets();
    web.picture = *list;
    web.picture.commands.count = studio_picture_length(web.studio);
    PixelPoint size = {nearest_pixel(web.window.width), nearest_pixel(web.window.height)};
    Rect whole = {0, 0, web.window.width, web.window.height};
    if (!web_paint(list, web.picture.commands.count, whole, size, true) &&
        !session_status(web.session)->has_fault)
        web_fault("one frame draws more than the limit of a billion pixels");
    frame_history_add(&web.history, &web.picture, studio_game_area(web.studio),
                      web.undrawn_seconds);
    web.undrawn_seconds = 0;
    web.stale = false;
}

uint32_t web_frame(double seconds) {
    double began = system_seconds();
    web.undrawn_seconds += seconds;
    web.stale |= studio_advance(web.studio, seconds) || web.wants_screenshot;
    web_follow_assets();
    if (web.stale) {
        draw();
        web.window.frame_seconds = system_seconds() - began;
    }
    const World *world = studio_world(web.studio);
    Tune music = scenery_music(&world->scenery, world->tick);
    page_follow_music(music.sound, music.volume, session_status(web.session)->paused);
    web_capture();
    return (uint32_t)web_description_version();
}
