#include "platform/capture/captures.h"

#include "base/file.h"
#include "base/os/system.h"
#include "platform/capture/gif.h"
#include "platform/render/offscreen.h"

#include <SDL_thread.h>
#include <stdatomic.h>
#include <time.h>

enum { MOST_AT_ONCE = 8 };

struct Capture {
    bool is_gif;
    FrameHistory history; // for a GIF
    DrawList list;        // for a screenshot, with its `area`
    Rect area;
    Assets assets;
    Path path;
    Thread *thread;
    atomic_bool done;
    Error outcome; // what to tell the user, good or bad
};

static const Pixel *draw_past_frame(void *context, const PastFrame *frame, PixelPoint size) {
    Offscreen *offscreen = context;
    bool drawn = offscreen_draw(offscreen, &frame->list, frame->area, size,
                                IGNORE_ERROR("the encoder reports that no GIF was made"));
    return drawn ? offscreen->surface->pixels : NULL;
}

static bool save_gif(const Capture *capture, Offscreen *offscreen, Error *error) {
    FrameRenderer renderer = {offscreen, draw_past_frame};
    GifEncoder *encoder = gif_begin(&capture->history, renderer, capture->path.text, error);
    return encoder && gif_finish(encoder, error);
}

static bool save(Capture *capture, Offscreen *offscreen, Error *error) {
    const char *path = capture->path.text;
    if (!folder_create(path_folder(path).text, error))
        return false;
    if (capture->is_gif)
        return save_gif(capture, offscreen, error);
    PixelBox box = pixel_box_nearest(capture->area);
    PixelPoint size = {pixel_box_width(box), pixel_box_height(box)};
    Rect part = {(float)box.left, (float)box.top, (float)size.x, (float)size.y};
    return offscreen_draw(offscreen, &capture->list, part, size, error) &&
           offscreen_save_png(offscreen, path, error);
}

static void work(void *context) {
    Capture *capture = context;
    Offscreen offscreen = {.painter.images.assets = &capture->assets};
    if (save(capture, &offscreen, &capture->outcome))
        error_set(&capture->outcome, ERROR_FAULT, "Saved %s", capture->path.text);
    offscreen_free(&offscreen);
    SDL_TLSCleanup();
    atomic_store(&capture->done, true);
}

static Assets copy_of(const Assets *assets) {
    Assets copy = {0};
    for (size_t i = 0; i < assets->all.count; i++) {
        Asset asset = assets->all.items[i];
        asset.name = memory_copy_string(asset.name);
        asset.path = memory_copy_string(asset.path);
        *ARRAY_PUSH(&copy.all) = asset;
    }
    return copy;
}

static bool is_taken(const Captures *captures, const char *path) {
    for (size_t i = 0; i < captures->under_way.count; i++)
        if (string_equal(captures->under_way.items[i]->path.text, path))
            return true;
    return file_info(path).kind != FILE_MISSING;
}

static Path new_path(const Captures *captures, const Session *session, const char *extension) {
    char moment[32] = "";
    time_t now = time(NULL);
    strftime(moment, sizeof moment, "%Y%m%d-%H%M%S", localtime(&now));
    Path folder = folder_for_captures();
    Name game = session_slot(session);
    game.text[strcspn(game.text, "-")] = '\0'; // without its hash
    Path stem = path_format("%s/%s-%s", folder.text, game.text, moment);
    Path path = path_format("%s.%s", stem.text, extension);
    for (int number = 2; *path.text && is_taken(captures, path.text); number++)
        path = path_format("%s-%d.%s", stem.text, number, extension);
    return path;
}

static void start(Captures *captures, Session *session, Capture *capture) {
    capture->assets = copy_of(game_assets(session_game(session)));
    capture->path = new_path(captures, session, capture->is_gif ? "gif" : "png");
    *ARRAY_PUSH(&captures->under_way) = capture;
    capture->thread = thread_start(work, capture);
    if (!capture->thread)
        work(capture);
}

void captures_save_screenshot(Captures *captures, Session *session, const DrawList *list,
                              Rect area) {
    if (captures->under_way.count >= MOST_AT_ONCE) {
        session_notice(session, "Still saving the last screenshots");
        return;
    }
    Capture *capture = NEW(Capture);
    draw_list_append(&capture->list, list);
    capture->area = area;
    start(captures, session, capture);
}

void captures_save_gif(Captures *captures, Session *session, const FrameHistory *history) {
    for (size_t i = 0; i < captures->under_way.count; i++) {
        if (captures->under_way.items[i]->is_gif) {
            session_notice(session, "Still saving the last GIF");
            return;
        }
    }
    Capture *capture = NEW(Capture);
    capture->is_gif = true;
    capture->history = frame_history_copy(history);
    start(captures, session, capture);
    session_notice(session, "Saving a GIF of the last seconds…");
}

static Error end(Capture *capture) {
    if (capture->thread)
        thread_join(capture->thread);
    Error outcome = capture->outcome;
    frame_history_free(&capture->history);
    draw_list_free(&capture->list);
    assets_free(&capture->assets);
    memory_free(capture);
    return outcome;
}

void captures_poll(Captures *captures, Session *session) {
    size_t kept = 0;
    for (size_t i = 0; i < captures->under_way.count; i++) {
        Capture *capture = captures->under_way.items[i];
        if (atomic_load(&capture->done))
            session_notice(session, "%s", end(capture).text);
        else
            captures->under_way.items[kept++] = capture;
    }
    captures->under_way.count = kept;
}

void captures_finish(Captures *captures) {
    for (size_t i = 0; i < captures->under_way.count; i++)
        report("%s", end(captures->under_way.items[i]).text);
    ARRAY_FREE(&captures->under_way);
}
