// The main loop. All of one turn is in frame(), and all the waiting is outside it.
#include "platform/app.h"

#include "base/maths.h"
#include "base/os/system.h"
#include "draw/rect.h"
#include "draw/scene/scene.h"
#include "files/locate.h"
#include "platform/capture/captures.h"
#include "platform/capture/game_icon.h"
#include "platform/devices.h"
#include "platform/host.h"
#include "platform/render/offscreen.h"

#include <SDL_image.h>

// Once nothing has happened for a while, frames come only often enough to notice a key or a file.
#define SECONDS_UNTIL_IDLE 0.5
#define IDLE_FRAME_SECONDS 0.033
#define MINIMISED_FRAME_SECONDS 0.1
// Decoding ahead of need gets this much of each frame.
#define PREPARING_SECONDS 0.002
// With vsync the clock runs a little fast, so that the display sets the pace if it really waits.
#define VSYNC_HASTE 0.95

// What the first frame can do without is started over the frames after it.
enum { FRAME_FOR_PADS = 1, FRAME_FOR_AUDIO, FRAME_FOR_ICON, FRAME_FOR_ASSETS };
enum { ICON_SIDE = 128, ROOM_FOR_PANEL = 400 };
#define ROOM_FOR_LESSON ((Point){1024, 768})

typedef struct {
    Platform platform;
    Host host;
    Studio *studio;
    Devices devices;
    Captures captures;
    DrawList picture; // borrowed: the last list, without the notices on top
    bool stale;       // the window must be drawn even if the studio has not changed
    bool player;
    Retry *retry;
    bool asked_to_retry;
    SDL_Rect typing; // where an input method was last told to show its choices
    int64_t frames;
    Hash assets_version;
    AssetId prepared; // the assets up to this one are decoded
    double last_frame, last_drawn, last_busy, next_frame;
} App;

static void deliver(void *context, const UiEvent *event) {
    App *app = context;
    app->last_busy = app->last_frame;
    if (app->retry && app->retry->wanted && event_is_key(event, "f5"))
        app->asked_to_retry = true;
    else
        studio_event(app->studio, event);
}

static bool spoils_the_picture(const SDL_Event *event) {
    if (event->type != SDL_WINDOWEVENT)
        return event->type == SDL_RENDER_DEVICE_RESET;
    Uint8 what = event->window.event;
    return what == SDL_WINDOWEVENT_EXPOSED || what == SDL_WINDOWEVENT_SIZE_CHANGED ||
           what == SDL_WINDOWEVENT_RESTORED;
}

static void take_events(App *app) {
    Display *display = &app->platform.display;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        PixelPoint size = display_size(display);
        app->devices.window = (Point){(float)size.x, (float)size.y};
        app->devices.density = display_density(display);
        devices_handle(&app->devices, &event);
        app->platform.wants_to_quit |= event.type == SDL_QUIT;
        if (spoils_the_picture(&event)) {
            display_forget(display, event.type == SDL_RENDER_DEVICE_RESET);
            app->stale = true;
        }
    }
    devices_poll(&app->devices, app->last_frame);
}

static Rect whole_of(PixelPoint size) {
    return (Rect){0, 0, (float)size.x, (float)size.y};
}

static void draw(App *app) {
    Platform *platform = &app->platform;
    const DrawList *list = studio_draw(app->studio);
    app->picture = *list;
    app->picture.commands.count = studio_picture_length(app->studio);
    platform_follow_game(platform);
    display_show(&platform->display, &platform->painter, list);
    if (!app->player) // who cannot ask for a GIF
        frame_history_add(&platform->history, &app->picture, studio_game_area(app->studio),
                          app->last_frame - app->last_drawn);
    app->last_drawn = app->last_busy = app->last_frame;
    app->stale = false;
}

// A new or changed file is decoded before it is needed, so that a broken one shows at once.
static void prepare_assets(App *app) {
    Platform *platform = &app->platform;
    const Assets *assets = platform->audio.assets;
    double deadline = system_seconds() + PREPARING_SECONDS;
    while (app->prepared < assets->all.count && system_seconds() < deadline) {
        images_get(&platform->painter.images, ++app->prepared);
        images_end_frame(&platform->painter.images);
        audio_prepare(&platform->audio, app->prepared);
    }
}

static void watch_assets(App *app) {
    Platform *platform = &app->platform;
    Hash version = hash_integer(platform->game, platform->audio.assets->version);
    if (app->assets_version == version)
        return;
    app->assets_version = version;
    app->prepared = 0;
    app->stale = true;
}

static void play_music(App *app) {
    const Session *session = app->platform.session;
    const World *world = game_world(session_game(session));
    Tune music = scenery_music(&world->scenery, world->tick);
    audio_follow_music(&app->platform.audio, music.sound, music.volume,
                       session_status(session)->paused ||
                           display_minimised(&app->platform.display));
}

static void set_icon(App *app) {
    Path pipits = path_join(locate_shipped(), "assets/" GAME_ICON_NAME);
    Game *game = session_game(app->platform.session);
    // An export has no icon of Pipit's, even when it keeps the studio.
    SDL_Surface *icon = app->player ? NULL : IMG_Load(pipits.text);
    icon = icon ? icon : game_icon(game, ICON_SIDE, IGNORE_ERROR("the window can do without"));
    if (icon)
        SDL_SetWindowIcon(app->platform.display.window, icon);
    SDL_FreeSurface(icon);
}

static void follow_typing(App *app) {
    Rect field = rect_scaled(studio_typing_area(app->studio), 1 / app->devices.density);
    SDL_Rect place = {(int)field.x, (int)field.y, (int)field.width, (int)field.height};
    if (place.w > 0 && !SDL_RectEquals(&place, &app->typing))
        SDL_SetTextInputRect(&place);
    app->typing = place;
}

static void do_chores(App *app) {
    Platform *platform = &app->platform;
    follow_typing(app);
    if (app->frames >= FRAME_FOR_AUDIO)
        play_music(app);
    if (app->frames == FRAME_FOR_PADS)
        devices_start_pads();
    if (app->frames == FRAME_FOR_ICON)
        set_icon(app);
    if (app->frames >= FRAME_FOR_ASSETS)
        prepare_assets(app);
    Error error;
    if (painter_collect_fault(&platform->painter, &error) ||
        fault_collect(&platform->audio.fault, &error))
        session_fault(platform->session, &error);
}

static void capture(App *app) {
    Platform *platform = &app->platform;
    if (platform->wants_screenshot)
        captures_save_screenshot(&app->captures, platform->session, &app->picture,
                                 studio_game_area(app->studio));
    if (platform->wants_gif)
        captures_save_gif(&app->captures, platform->session, &platform->history);
    platform->wants_screenshot = platform->wants_gif = false;
    captures_poll(&app->captures, platform->session);
}

static void frame(App *app) {
    Platform *platform = &app->platform;
    double now = system_seconds(), seconds = app->frames ? now - app->last_frame : 0;
    double work_began = system_thread_seconds();
    app->last_frame = now;
    take_events(app);
    if (app->retry)
        retry_poll(app->retry, platform->session, app->asked_to_retry);
    app->asked_to_retry = false;
    app->stale |= studio_advance(app->studio, seconds);
    platform_follow_game(platform);
    watch_assets(app);
    if (app->stale && !display_minimised(&platform->display)) {
        draw(app);
        platform->frame_seconds = system_thread_seconds() - work_began;
    }
    capture(app);
    do_chores(app);
    app->frames++;
}

// A driver may claim vsync and not wait, so the clock always has a say.
static void wait_for_next_frame(App *app) {
    const Display *display = &app->platform.display;
    double period = display_refresh_seconds(display) * (display->gpu ? VSYNC_HASTE : 1);
    if (app->last_frame - app->last_busy > SECONDS_UNTIL_IDLE)
        period = display_minimised(display) ? MINIMISED_FRAME_SECONDS : IDLE_FRAME_SECONDS;
    double now = system_seconds();
    app->next_frame = greater(app->next_frame + period, now);
    system_sleep(app->next_frame - now);
}

static bool save_last_frame(App *app, const char *path, Error *error) {
    const DrawList *list = studio_draw(app->studio);
    platform_follow_game(&app->platform);
    PixelPoint size = display_size(&app->platform.display);
    Offscreen offscreen = {
        .painter = app->platform.painter}; // borrowed, for its images may be gone from disk
    bool saved = offscreen_draw(&offscreen, list, whole_of(size), size, error) &&
                 offscreen_save_png(&offscreen, path, error);
    app->platform.painter = offscreen.painter;
    offscreen.painter = (Painter){0};
    offscreen_free(&offscreen);
    return saved;
}

static void loop(App *app, const AppOptions *options) {
    app->next_frame = app->last_drawn = system_seconds();
    for (;;) {
        frame(app);
        if (app->platform.wants_to_quit || system_interrupted() || app->frames == options->frames)
            return;
        if (!options->uncapped)
            wait_for_next_frame(app);
    }
}

static bool play(App *app, const AppOptions *options, Error *error) {
    app->devices = (Devices){.context = app, .deliver = deliver, .density = 1};
    if (!app->player)
        display_make_room(&app->platform.display, ROOM_FOR_PANEL, ROOM_FOR_LESSON);
    app->studio = (app->player ? studio_open_player : studio_open)(app->platform.session,
                                                                   &app->host, options->uncapped);
    bool played = !options->tool ||
                  studio_open_tool(app->studio, options->tool, options->tool_argument, error);
    if (played) {
        loop(app, options);
        played = !options->screenshot || save_last_frame(app, options->screenshot, error);
    }
    studio_close(app->studio);
    return played;
}

// Paints the scenery at its own size and shows it to nobody, so that its images are ready.
static void rehearse(void *context) {
    Platform *platform = context;
    const World *world = game_world(session_game(platform->session));
    PixelPoint size = {nearest_pixel((float)world->rules->width),
                       nearest_pixel((float)world->rules->height)};
    Shot shot = {scene_fit(world->rules, whole_of(size)), 1, .metrics = &platform->metrics};
    DrawList list = {0};
    scene_draw(&list, world, &shot, NULL, NULL);
    painter_paint(&platform->painter, &list, whole_of(size), size.x, size.y);
    draw_list_free(&list);
    SDL_TLSCleanup();
}

static bool is_as_rehearsed(const Platform *platform) {
    PixelPoint size = display_size(&platform->display);
    const BlitList *rehearsal = &platform->painter.blits;
    return !platform->display.gpu && size.x == rehearsal->width && size.y == rehearsal->height;
}

// The system takes long enough over a window for another core to decode the first frame's images.
static bool open_display(Platform *platform, bool vsync, Error *error) {
    const Rules *rules = game_world(session_game(platform->session))->rules;
    // SDL learns the processor's features when first asked, with no lock. If two threads ask at
    // once it may keep none, and then it cannot convert sound.
    SDL_HasSSE2();
    Thread *helper = thread_start(rehearse, platform);
    bool opened = display_open(&platform->display,
                               (Point){(float)rules->width, (float)rules->height}, vsync, error);
    if (helper)
        thread_join(helper);
    if (opened && is_as_rehearsed(platform)) // so the decoded images are not needed again
        images_end_frame(&platform->painter.images);
    return opened;
}

bool app_run(Session *session, const AppOptions *options, Error *error) {
    App app = {.platform.session = session,
               .stale = true,
               .player = options->player,
               .retry = options->retry};
    Platform *platform = &app.platform;
    system_catch_interrupts();
    app.host = platform_host(platform);
    bool played = open_display(platform, !options->uncapped, error) && play(&app, options, error);
    audio_close(&platform->audio);
    captures_finish(&app.captures);
    frame_history_free(&platform->history);
    painter_free(&platform->painter);
    display_close(&platform->display);
    return played;
}
