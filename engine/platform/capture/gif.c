// One palette serves every frame, so nothing flickers, and a pixel that has not changed is left
// clear, which compresses well.
#include "platform/capture/gif.h"

#include "base/file.h"
#include "platform/capture/palette.h"

#include <gif_lib.h>
#include <math.h>

enum { WIDEST = 960, TALLEST = 720 };
enum { CLEAR = PALETTE_COLORS, SAMPLED_FRAMES = 12, LAST_DELAY = 50 };

struct GifEncoder {
    FrameRenderer renderer;
    PastFrames frames;
    PixelPoint size;
    Palette palette;
    uint8_t *shown, *changes; // an index for each pixel
    FileWriter writer;
    GifFileType *gif;
    size_t steps; // taken: first one for each sampled frame, then one for each frame
    bool failed;
};

static const Pixel *draw_frame(const GifEncoder *encoder, size_t index) {
    return encoder->renderer.draw(encoder->renderer.context, encoder->frames.items[index],
                                  encoder->size);
}

static size_t pixel_count(const GifEncoder *encoder) {
    return (size_t)encoder->size.x * (size_t)encoder->size.y;
}

static bool sample_frame(GifEncoder *encoder, size_t sample) {
    const Pixel *pixels =
        draw_frame(encoder, sample * (encoder->frames.count - 1) / (SAMPLED_FRAMES - 1));
    if (pixels)
        palette_sample(&encoder->palette, pixels, pixel_count(encoder));
    return pixels;
}

static void find_changes(GifEncoder *encoder, const Pixel *pixels) {
    uint8_t *shown = encoder->shown, *changes = encoder->changes;
    size_t count = pixel_count(encoder);
    palette_map(&encoder->palette, pixels, count, changes);
    for (size_t i = 0; i < count; i++) {
        uint8_t index = changes[i];
        changes[i] = index == shown[i] ? CLEAR : index;
        shown[i] = index;
    }
}

// In hundredths of a second, rounded so that the errors do not add up.
static int delay_after(const PastFrames *frames, size_t index) {
    if (index + 1 == frames->count)
        return LAST_DELAY;
    return (int)(llround(frames->items[index + 1]->time * 100) -
                 llround(frames->items[index]->time * 100));
}

static bool put_frame(GifEncoder *encoder, GifFileType *gif, size_t index) {
    const Pixel *pixels = draw_frame(encoder, index);
    if (!pixels)
        return false;
    find_changes(encoder, pixels);
    GraphicsControlBlock control = {.DisposalMode = DISPOSE_DO_NOT,
                                    .DelayTime = delay_after(&encoder->frames, index),
                                    .TransparentColor = CLEAR};
    GifByteType extension[4];
    int length = (int)EGifGCBToExtension(&control, extension);
    return EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, length, extension) &&
           EGifPutImageDesc(gif, 0, 0, encoder->size.x, encoder->size.y, false, NULL) &&
           EGifPutLine(gif, encoder->changes, (int)pixel_count(encoder));
}

static bool put_header(GifEncoder *encoder, GifFileType *gif) {
    static const char APPLICATION[] = "NETSCAPE2.0", LOOP_FOR_EVER[] = {1, 0, 0};
    GifColorType colors[PALETTE_COLORS + 1] = {0};
    palette_choose(&encoder->palette);
    for (size_t i = 0; i < PALETTE_COLORS; i++) {
        Pixel color = encoder->palette.colors[i];
        colors[i] = (GifColorType){(uint8_t)(color >> 16U), (uint8_t)(color >> 8U), (uint8_t)color};
    }
    ColorMapObject map = {.ColorCount = COUNT_OF(colors), .BitsPerPixel = 8, .Colors = colors};
    EGifSetGifVersion(gif, true);
    return EGifPutScreenDesc(gif, encoder->size.x, encoder->size.y, 8, 0, &map) &&
           EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE) &&
           EGifPutExtensionBlock(gif, sizeof APPLICATION - 1, APPLICATION) &&
           EGifPutExtensionBlock(gif, sizeof LOOP_FOR_EVER, LOOP_FOR_EVER) &&
           EGifPutExtensionTrailer(gif);
}

static int write_to_stream(GifFileType *gif, const GifByteType *bytes, int length) {
    fwrite(bytes, 1, (size_t)length, gif->UserData);
    return length; // file_commit reports a failure, with its cause
}

static PixelPoint size_for(Rect area) {
    float scale = fminf(1, fminf(WIDEST / area.width, TALLEST / area.height));
    return (PixelPoint){int_max(nearest_pixel(area.width * scale), 1),
                        int_max(nearest_pixel(area.height * scale), 1)};
}

GifEncoder *gif_begin(const FrameHistory *history, FrameRenderer renderer, const char *path,
                      Error *error) {
    PastFrames frames = frame_history_frames(history);
    FileWriter writer;
    if (!(frames.count ? file_begin(&writer, path, error)
                       : FAIL(error, "there is nothing to make a GIF of yet"))) {
        ARRAY_FREE(&frames);
        return NULL;
    }
    GifEncoder *encoder = NEW(GifEncoder);
    encoder->renderer = renderer;
    encoder->frames = frames;
    encoder->size = size_for(frames.items[frames.count - 1]->area);
    encoder->shown = memset(memory_zeroed(pixel_count(encoder)), CLEAR, pixel_count(encoder));
    encoder->changes = memory_zeroed(pixel_count(encoder));
    encoder->writer = writer;
    encoder->gif = EGifOpen(writer.stream, write_to_stream, NULL);
    encoder->failed = !encoder->gif;
    return encoder;
}

bool gif_step(GifEncoder *encoder) {
    size_t step = encoder->steps++;
    if (encoder->failed || step >= SAMPLED_FRAMES + encoder->frames.count)
        return false;
    if (step < SAMPLED_FRAMES)
        encoder->failed = !sample_frame(encoder, step);
    else
        encoder->failed = (step == SAMPLED_FRAMES && !put_header(encoder, encoder->gif)) ||
                          !put_frame(encoder, encoder->gif, step - SAMPLED_FRAMES);
    return true;
}

bool gif_finish(GifEncoder *encoder, Error *error) {
    while (gif_step(encoder))
        continue;
    bool encoded = encoder->gif && EGifCloseFile(encoder->gif, NULL) && !encoder->failed;
    bool saved = encoded ? file_commit(&encoder->writer, error)
                         : FAIL(error, "%s: cannot make a GIF", encoder->writer.path.text);
    if (!encoded)
        file_discard(&encoder->writer);
    memory_free(encoder->shown);
    memory_free(encoder->changes);
    ARRAY_FREE(&encoder->frames);
    memory_free(encoder);
    return saved;
}
