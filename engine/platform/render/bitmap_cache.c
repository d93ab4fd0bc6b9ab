#include "platform/render/bitmap_cache.h"

// What may be added between two sweeps, however little the last one kept.
#define SPARE_BYTES MEBIBYTE
// Past this, a sweep keeps only what the last frame used.
#define PLENTY_OF_BYTES (32 * MEBIBYTE)

enum { FRAMES_KEPT = 120, BYTES_OF_BOOKKEEPING = 400 };

static StampId *slot_for(const Stamps *stamps, Hash key) {
    size_t last = stamps->by_key.count - 1;
    for (size_t i = key & last;; i = (i + 1) & last) {
        StampId *slot = &stamps->by_key.items[i];
        if (!*slot || stamps_get(stamps, *slot)->key == key)
            return slot;
    }
}

static void index_all(Stamps *stamps) {
    size_t slots = 1024;
    while (slots < 4 * stamps->all.count)
        slots *= 2;
    ARRAY_RESERVE(&stamps->by_key, slots);
    ARRAY_RESERVE(&stamps->all, slots / 2 + 1);
    stamps->by_key.count = slots;
    memset(stamps->by_key.items, 0, slots * sizeof(StampId));
    for (StampId id = 1; id <= stamps->all.count; id++)
        *slot_for(stamps, stamps_get(stamps, id)->key) = id;
}

StampId stamps_find(Stamps *stamps, Hash key) {
    StampId id = stamps->by_key.count ? *slot_for(stamps, key) : 0;
    if (id)
        stamps_get(stamps, id)->last_used = stamps->frame;
    return id;
}

static bool is_clear(const Stamp *stamp, const void *row, int x) {
    return stamp->is_mask ? !((const uint8_t *)row)[x] : !((const Pixel *)row)[x];
}

static PixelBox find_ink(const Stamp *stamp) {
    int width = pixman_image_get_width(stamp->image),
        height = pixman_image_get_height(stamp->image);
    PixelBox inked = {width, height, 0, 0};
    for (int y = 0; y < height; y++) {
        const void *row = bitmap_row(stamp->image, y);
        int left = 0, right = width;
        while (left < right && is_clear(stamp, row, left))
            left++;
        while (left < right && is_clear(stamp, row, right - 1))
            right--;
        if (left < right)
            inked = (PixelBox){int_min(inked.left, left), int_min(inked.top, y),
                               int_max(inked.right, right), y + 1};
    }
    return inked;
}

// Finds the longest run of them.
static void find_opaque_rows(Stamp *stamp) {
    for (int y = stamp->inked.top, run_top = y; y < stamp->inked.bottom; y++) {
        const Pixel *row = bitmap_row(stamp->image, y);
        Pixel all = UINT32_MAX;
        for (int x = stamp->inked.left; x < stamp->inked.right; x++)
            all &= row[x];
        if (!pixel_opaque(all)) {
            run_top = y + 1;
        } else if (y + 1 - run_top > stamp->opaque_bottom - stamp->opaque_top) {
            stamp->opaque_top = run_top;
            stamp->opaque_bottom = y + 1;
        }
    }
}

static size_t bytes_of(const Stamp *stamp) {
    if (!stamp->image)
        return BYTES_OF_BOOKKEEPING;
    return BYTES_OF_BOOKKEEPING + (size_t)pixman_image_get_stride(stamp->image) *
                                      (size_t)pixman_image_get_height(stamp->image);
}

StampId stamps_add(Stamps *stamps, Hash key, pixman_image_t *image) {
    Stamp stamp = {.key = key, .image = image, .last_used = stamps->frame};
    if (image) {
        stamp.is_mask = pixman_image_get_format(image) == PIXMAN_a8;
        stamp.inked = find_ink(&stamp);
        if (!stamp.is_mask)
            find_opaque_rows(&stamp);
    }
    if (2 * stamps->all.count >= stamps->by_key.count)
        index_all(stamps);
    stamps->bytes += bytes_of(&stamp);
    stamps->bytes_added += bytes_of(&stamp);
    *ARRAY_PUSH(&stamps->all) = stamp;
    return *slot_for(stamps, key) = (StampId)stamps->all.count;
}

static void keep_used_since(Stamps *stamps, uint64_t frame) {
    size_t kept = 0;
    for (size_t i = 0; i < stamps->all.count; i++) {
        Stamp *stamp = &stamps->all.items[i];
        if (stamp->last_used >= frame) {
            stamps->all.items[kept++] = *stamp;
            continue;
        }
        stamps->bytes -= bytes_of(stamp);
        if (stamp->image)
            pixman_image_unref(stamp->image);
    }
    stamps->all.count = kept;
}

void stamps_end_frame(Stamps *stamps) {
    if (stamps->bytes > stamps->bytes_kept + stamps->bytes_kept / 4 + SPARE_BYTES) {
        if (stamps->bytes > PLENTY_OF_BYTES)
            keep_used_since(stamps, stamps->frame);
        else if (stamps->frame > FRAMES_KEPT)
            keep_used_since(stamps, stamps->frame - FRAMES_KEPT);
        stamps->bytes_kept = stamps->bytes;
        index_all(stamps);
    }
    stamps->bytes_added = 0;
    stamps->frame++;
}

void stamps_free(Stamps *stamps) {
    keep_used_since(stamps, UINT64_MAX);
    ARRAY_FREE(&stamps->all);
    ARRAY_FREE(&stamps->by_key);
    *stamps = (Stamps){0};
}
