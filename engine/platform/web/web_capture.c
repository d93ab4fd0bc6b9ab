// Screenshots and GIFs. The page downloads whatever turns up among the user's captures.
#include "base/os/system.h"
#include "platform/web/page.h"
#include "platform/web/web.h"

// A GIF gets this much of each frame, and at least one step.
#define GIF_SECONDS 0.004

static void save_screenshot(void) {
    PixelBox box = pixel_box_nearest(studio_game_area(web.studio));
    PixelPoint size = {pixel_box_width(box), pixel_box_height(box)};
    Rect part = {(float)box.left, (float)box.top, (float)size.x, (float)size.y};
    web_paint(&web.picture, web.picture.commands.count, part, size, false);
    page_save_picture();
}

static const Pixel *draw_past_frame(void *context, const PastFrame *frame, PixelPoint size) {
    GifJob *job = context;
    web_paint(&frame->list, frame->list.commands.count, frame->area, size, false);
    page_read_pixels(ARRAY_RESERVE(&job->pixels, (size_t)size.x * (size_t)size.y));
    return job->pixels.items;
}

static Path gif_path(void) {
    return path_join(folder_for_captures().text, "replay.gif");
}

// The job takes the history over, which saves memory. The page then starts another.
static void begin_gif(GifJob *job) {
    Error error;
    job->history = web.history;
    web.history = (FrameHistory){0};
    if (folder_create(path_folder(gif_path().text).text, &error))
        job->encoder = gif_begin(&job->history, (FrameRenderer){job, draw_past_frame},
                                 gif_path().text, &error);
    session_notice(web.session, "%s",
                   job->encoder ? "Making a GIF of the last seconds…" : error.text);
    if (!job->encoder)
        frame_history_free(&job->history);
}

static void finish_gif(GifJob *job) {
    Error error;
    if (!gif_finish(job->encoder, &error))
        studio_show_error(web.studio, &error);
    frame_history_free(&job->history);
    ARRAY_FREE(&job->pixels);
    job->encoder = NULL;
}

static void work_on_gif(GifJob *job) {
    double deadline = system_seconds() + GIF_SECONDS;
    while (gif_step(job->encoder))
        if (system_seconds() > deadline)
            return;
    finish_gif(job);
}

void web_capture(void) {
    if (web.wants_screenshot)
        save_screenshot();
    if (web.wants_gif && !web.gif.encoder)
        begin_gif(&web.gif);
    web.wants_screenshot = web.wants_gif = false;
    if (web.gif.encoder)
        work_on_gif(&web.gif);
}

void web_capture_reset(void) {
    if (web.gif.encoder)
        finish_gif(&web.gif);
    frame_history_free(&web.history);
}
