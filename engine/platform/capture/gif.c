// One palette serves every frame, so nothing flickers, and a pixel that has not changed is left
// clear, which compresses well.
#include "platform/capture/gif.h"

#include "base/file.h"
#include "platform/capture/palette.h"

#include <gif_lib.h>
#include <math.h>

enum { WIDEST = 960, TALLEST = 720 };
enum { CLEAR = PALETTE_COLORS, SAMPLED_FRAMES = 12, LAST_DELAY = 50 };

typedef struct {
    Offscreen *offscreen;
    PastFrames frames;
    PixelPoint size;
    Palette palette;
    uint8_t *shown, *changes; // an index for each pixel
} Encoder;

// The pixels of a frame, row after row, or NULL.
static const Pixel *draw_frame(Encoder *encoder, size_t index, Error *error) {
    const PastFrame *frame = encoder->frames.items[index];
    if (!offscreen_draw(encoder->offscreen, &frame->list, frame->area, encoder->size, error))
        return NULL;
    return encoder->offscreen->surface->pixels;
}

static size_t pixel_count(const Encoder *encoder) {
    return (size_t)encoder->size.x * (size_t)encoder->size.y;
}

static bool make_palette(Encoder *encoder, Error *error) {
    for (size_t i = 0; i < SAMPLED_FRAMES; i++) {
        size_t index = i * (encoder->frames.count - 1) / (SAMPLED_FRAMES - 1);
        const Pixel *pixels = draw_frame(encoder, index, error);
        if (!pixels)
            return false;
        palette_sample(&encoder->palette, pixels, pixel_count(encoder));
    }
    palette_choose(&encoder->palette);
    return true;
}

static void find_changes(Encoder *encoder, const Pixel *pixels) {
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

static bool put_frame(Encoder *encoder, GifFileType *gif, size_t index) {
    const Pixel *pixels = draw_frame(encoder, index, &(Error){0});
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

static bool put_header(Encoder *encoder, GifFileType *gif) {
    static const char APPLICATION[] = "NETSCAPE2.0", LOOP_FOR_EVER[] = {1, 0, 0};
    GifColorType colors[PALETTE_COLORS + 1] = {0};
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

static bool write_file(Encoder *encoder, const char *path, Error *error) {
    FileWriter writer;
    if (!file_begin(&writer, path, error))
        return false;
    GifFileType *gif = EGifOpen(writer.stream, write_to_stream, NULL);
    bool encoded = gif && put_header(encoder, gif);
    for (size_t i = 0; encoded && i < encoder->frames.count; i++)
        encoded = put_frame(encoder, gif, i);
    if (gif && EGifCloseFile(gif, NULL) && encoded)
        return file_commit(&writer, error);
    file_discard(&writer);
    return FAIL(error, "%s: cannot make a GIF", path);
}

static PixelPoint size_for(Rect area) {
    float scale = fminf(1, fminf(WIDEST / area.width, TALLEST / area.height));
    return (PixelPoint){int_max(nearest_pixel(area.width * scale), 1),
                        int_max(nearest_pixel(area.height * scale), 1)};
}

bool gif_save(Offscreen *offscreen, const FrameHistory *history, const char *path, Error *error) {
    PastFrames frames = frame_history_frames(history);
    if (frames.count == 0)
        return FAIL(error, "there is nothing to make a GIF of yet");
    Encoder *encoder = NEW(Encoder);
    encoder->offscreen = offscreen;
    encoder->frames = frames;
    encoder->size = size_for(frames.items[frames.count - 1]->area);
    encoder->shown = memset(memory_zeroed(pixel_count(encoder)), CLEAR, pixel_count(encoder));
    encoder->changes = memory_zeroed(pixel_count(encoder));
    bool saved = make_palette(encoder, error) && write_file(encoder, path, error);
    memory_free(encoder->shown);
    memory_free(encoder->changes);
    memory_free(encoder);
    ARRAY_FREE(&frames);
    return saved;
}
