#include "files/asset_format.h"

#include "base/format/bytes.h"

typedef struct {
    uint32_t width, height;
} Size;

// Two numbers of `size` bytes.
static Size size_at(const Text *bytes, uint64_t width_at, uint64_t height_at, size_t size) {
    return (Size){(uint32_t)bytes_big_endian(bytes, width_at, size),
                  (uint32_t)bytes_big_endian(bytes, height_at, size)};
}

bool asset_kind_of_name(const char *name, AssetKind *kind) {
    static const char *const ENDINGS[][4] = {[ASSET_IMAGE] = {".png", ".jpg", ".jpeg"},
                                             [ASSET_SOUND] = {".wav", ".ogg", ".mp3"},
                                             [ASSET_FONT] = {".ttf", ".otf"}};
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++) {
        *kind = (AssetKind)i;
        if (string_ends_with_one_of(name, ENDINGS[i]))
            return true;
    }
    return false;
}

// Zero unless the chunks run whole to the last one.
static Size png_size(const Text *bytes) {
    for (uint64_t chunk = 8; chunk < bytes->length; chunk += 12 + bytes_big_endian(bytes, chunk, 4))
        if (bytes_match(bytes, chunk + 4, "IEND") && bytes_match(bytes, 12, "IHDR"))
            return size_at(bytes, 16, 20, 4);
    return (Size){0};
}

// The size is in the first start-of-frame segment: any of C0 to CF but C4, C8 and CC.
static Size jpeg_size(const Text *bytes) {
    for (uint64_t at = 2; bytes_match(bytes, at, "\xFF");) {
        uint64_t marker = bytes_big_endian(bytes, at + 1, 1);
        if (marker >> 4U == 0xC && marker != 0xC4 && marker != 0xC8 && marker != 0xCC)
            return size_at(bytes, at + 7, at + 5, 2);
        at += marker == 0xFF ? 1 : 2 + bytes_big_endian(bytes, at + 2, 2);
    }
    return (Size){0};
}

static bool is_png(const Text *bytes) {
    return bytes_match(bytes, 0, "\x89PNG\r\n\x1A\n");
}

static Size image_size(const Text *bytes) {
    return is_png(bytes) ? png_size(bytes) : jpeg_size(bytes);
}

static bool check_image(const char *name, const Text *bytes, Error *error) {
    if (!is_png(bytes) && !bytes_match(bytes, 0, "\xFF\xD8"))
        return FAIL(error, "%s: not a PNG or JPEG image", name);
    Size size = image_size(bytes);
    if (size.width == 0 || size.height == 0)
        return FAIL(error, "%s: the image is damaged or cut off", name);
    if (size.width > MAX_IMAGE_SIDE || size.height > MAX_IMAGE_SIDE)
        return FAIL(error, "%s: %u x %u is past the limit of %d pixels a side", name, size.width,
                    size.height, MAX_IMAGE_SIDE);
    return true;
}

Vector asset_image_size(const Text *bytes) {
    Size size = image_size(bytes);
    return (Vector){size.width, size.height};
}

static bool is_sound(const Text *bytes) {
    bool has_mp3_frame = bytes_big_endian(bytes, 0, 2) >> 5U == 0x7FF;
    return (bytes_match(bytes, 0, "RIFF") && bytes_match(bytes, 8, "WAVE")) ||
           bytes_match(bytes, 0, "OggS") || bytes_match(bytes, 0, "ID3") || has_mp3_frame;
}

// A font starts with a list of its tables: a tag, a checksum, an offset and a length for each.
static bool check_font(const char *name, const Text *bytes, Error *error) {
    static const char *const NEEDED[] = {"cmap", "head", "hhea", "hmtx", "maxp"};
    if (bytes_big_endian(bytes, 0, 4) != 0x10000 && !bytes_match(bytes, 0, "OTTO") &&
        !bytes_match(bytes, 0, "true"))
        return FAIL(error, "%s: not a TrueType or OpenType font", name);
    unsigned found = 0;
    bool whole = true;
    for (size_t table = 0, at = 12; whole && table < bytes_big_endian(bytes, 4, 2);
         table++, at += 16) {
        whole = at + 16 <= bytes->length &&
                bytes_big_endian(bytes, at + 8, 4) + bytes_big_endian(bytes, at + 12, 4) <=
                    bytes->length;
        for (unsigned i = 0; i < COUNT_OF(NEEDED); i++)
            found |= (unsigned)bytes_match(bytes, at, NEEDED[i]) << i;
    }
    return (whole && found + 1 == 1U << COUNT_OF(NEEDED)) ||
           FAIL(error, "%s: the font is damaged or cut off", name);
}

bool asset_check_bytes(const char *name, AssetKind kind, const Text *bytes, Error *error) {
    if (kind == ASSET_IMAGE)
        return check_image(name, bytes, error);
    if (kind == ASSET_FONT)
        return check_font(name, bytes, error);
    return is_sound(bytes) || FAIL(error, "%s: not a WAV, Ogg or MP3 sound", name);
}
