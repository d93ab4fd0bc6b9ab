// One palette serves every frame, so nothing flickers, and a pixel that has not changed is left
// clear, which compresses well.
#include "platform/gif.h"

#include "base/file.h"

#include <gif_lib.h>
#include <math.h>

enum { WIDEST = 960, TALLEST = 720 };
enum { COLORS = 255, CLEAR = 255, SAMPLED_FRAMES = 12, SAMPLE_STEP = 7, LAST_DELAY = 50 };
enum { RED, GREEN, BLUE, CHANNELS };

typedef struct {
    Easel *easel;
    FilmFrames frames;
    PixelPoint size;
    GifColorType palette[COLORS + 1];
    uint8_t nearest[1 << 18]; // 1 more than the palette's index, by six bits of each channel
    uint8_t *shown, *changes; // an index for each pixel
} Encoder;

static uint8_t channel_of(Pixel pixel, int channel) {
    return (uint8_t)(pixel >> (unsigned)(16 - 8 * channel));
}

// The pixels of a frame, row after row, or NULL.
static const Pixel *draw_frame(Encoder *encoder, size_t index, Error *error) {
    const FilmFrame *frame = encoder->frames.items[index];
    if (!easel_draw(encoder->easel, &frame->list, frame->area, encoder->size, error))
        return NULL;
    return encoder->easel->surface->pixels;
}

static size_t pixel_count(const Encoder *encoder) {
    return (size_t)encoder->size.x * (size_t)encoder->size.y;
}

// giflib's colours have five bits a channel, so each is replaced by the mean of its own samples.
static void choose_colors(Encoder *encoder, uint8_t *samples[CHANNELS], size_t count) {
    uint8_t *chosen = memory_zeroed(count);
    int colors = COLORS;
    GifQuantizeBuffer((unsigned)count, 1, &colors, samples[RED], samples[GREEN], samples[BLUE],
                      chosen, encoder->palette);
    struct {
        uint64_t sums[CHANNELS], count;
    } means[COLORS + 1] = {0};
    for (size_t i = 0; i < count; i++) {
        means[chosen[i]].count++;
        for (int channel = 0; channel < CHANNELS; channel++)
            means[chosen[i]].sums[channel] += samples[channel][i];
    }
    for (size_t i = 0; i < COLORS; i++)
        if (means[i].count)
            encoder->palette[i] = (GifColorType){(uint8_t)(means[i].sums[RED] / means[i].count),
                                                 (uint8_t)(means[i].sums[GREEN] / means[i].count),
                                                 (uint8_t)(means[i].sums[BLUE] / means[i].count)};
    memory_free(chosen);
}

static bool make_palette(Encoder *encoder, Error *error) {
    size_t room = SAMPLED_FRAMES * (pixel_count(encoder) / SAMPLE_STEP + 1), count = 0;
    uint8_t *all = memory_zeroed(CHANNELS * room), *samples[] = {all, all + room, all + 2 * room};
    const Pixel *pixels = NULL;
    for (size_t i = 0; i < SAMPLED_FRAMES; i++) {
        pixels = draw_frame(encoder, i * (encoder->frames.count - 1) / (SAMPLED_FRAMES - 1), error);
        for (size_t at = i % SAMPLE_STEP; pixels && at < pixel_count(encoder); at += SAMPLE_STEP) {
            for (int channel = 0; channel < CHANNELS; channel++)
                samples[channel][count] = channel_of(pixels[at], channel);
            count++;
        }
    }
    if (pixels)
        choose_colors(encoder, samples, count);
    memory_free(all);
    return pixels;
}

static uint8_t search_palette(const Encoder *encoder, Pixel pixel) {
    int best = 0, least = INT32_MAX;
    for (int i = 0; i < COLORS; i++) {
        int red = encoder->palette[i].Red - channel_of(pixel, RED);
        int green = encoder->palette[i].Green - channel_of(pixel, GREEN);
        int blue = encoder->palette[i].Blue - channel_of(pixel, BLUE);
        int distance = 3 * red * red + 4 * green * green + 2 * blue * blue;
        best = distance < least ? i : best;
        least = int_min(distance, least);
    }
    return (uint8_t)best;
}

static void find_changes(Encoder *encoder, const Pixel *pixels) {
    for (size_t i = 0, count = pixel_count(encoder); i < count; i++) {
        Pixel pixel = pixels[i];
        uint8_t *nearest = &encoder->nearest[(pixel >> 6U & 0x3F000U) | (pixel >> 4U & 0xFC0U) |
                                             (pixel >> 2U & 0x3FU)];
        if (!*nearest)
            *nearest = (uint8_t)(search_palette(encoder, pixel) + 1);
        uint8_t index = (uint8_t)(*nearest - 1);
        encoder->changes[i] = index == encoder->shown[i] ? CLEAR : index;
        encoder->shown[i] = index;
    }
}

// In hundredths of a second, rounded so that the errors do not add up.
static int delay_after(const FilmFrames *frames, size_t index) {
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
    ColorMapObject map = {.ColorCount = COLORS + 1, .BitsPerPixel = 8, .Colors = encoder->palette};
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

bool gif_save(Easel *easel, const Film *film, const char *path, Error *error) {
    FilmFrames frames = film_frames(film);
    if (frames.count == 0)
        return FAIL(error, "there is nothing to make a GIF of yet");
    Encoder *encoder = NEW(Encoder);
    encoder->easel = easel;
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
