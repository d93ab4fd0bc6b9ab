#include "platform/render/bitmap_cache.h"

#include <stdlib.h>

// What may be added between two sweeps, however little the last one kept.
#define SPARE_BYTES MEBIBYTE
// Past this, a sweep keeps only what the last frame used.
#define PLENTY_OF_BYTES (32 * MEBIBYTE)

enum { FRAMES_KEPT = 120, BYTES_OF_BOOKKEEPING = 400 };

static BitmapId *slot_for(const BitmapCache *cache, Hash key) {
    size_t last = cache->by_key.count - 1;
    for (size_t i = key & last;; i = (i + 1) & last) {
        BitmapId *slot = &cache->by_key.items[i];
        if (!*slot || bitmap_cache_get(cache, *slot)->key == key)
            return slot;
    }
}

static void index_all(BitmapCache *cache) {
    size_t slots = 1024;
    while (slots < 4 * cache->all.count)
        slots *= 2;
    ARRAY_RESERVE(&cache->by_key, slots);
    ARRAY_RESERVE(&cache->all, slots / 2 + 1);
    cache->by_key.count = slots;
    memset(cache->by_key.items, 0, slots * sizeof(BitmapId));
    for (BitmapId id = 1; id <= cache->all.count; id++)
        *slot_for(cache, bitmap_cache_get(cache, id)->key) = id;
}

BitmapId bitmap_cache_find(BitmapCache *cache, Hash key) {
    BitmapId id = cache->by_key.count ? *slot_for(cache, key) : 0;
    if (id)
        bitmap_cache_get(cache, id)->last_used = cache->frame;
    return id;
}

static bool is_clear(const Bitmap *bitmap, const void *row, int x) {
    return bitmap->is_mask ? !((const uint8_t *)row)[x] : !((const Pixel *)row)[x];
}

static PixelBox find_ink(const Bitmap *bitmap) {
    int width = pixman_image_get_width(bitmap->image),
        height = pixman_image_get_height(bitmap->image);
    PixelBox inked = {width, height, 0, 0};
    for (int y = 0; y < height; y++) {
        const void *row = bitmap_row(bitmap->image, y);
        int left = 0, right = width;
        while (left < right && is_clear(bitmap, row, left))
            left++;
        while (left < right && is_clear(bitmap, row, right - 1))
            right--;
        if (left < right)
            inked = (PixelBox){int_min(inked.left, left), int_min(inked.top, y),
                               int_max(inked.right, right), y + 1};
    }
    return inked;
}

// Finds the longest run of them.
static void find_opaque_rows(Bitmap *bitmap) {
    for (int y = bitmap->inked.top, run_top = y; y < bitmap->inked.bottom; y++) {
        const Pixel *row = bitmap_row(bitmap->image, y);
        Pixel all = UINT32_MAX;
        for (int x = bitmap->inked.left; x < bitmap->inked.right; x++)
            all &= row[x];
        if (!pixel_opaque(all)) {
            run_top = y + 1;
        } else if (y + 1 - run_top > bitmap->opaque_bottom - bitmap->opaque_top) {
            bitmap->opaque_top = run_top;
            bitmap->opaque_bottom = y + 1;
        }
    }
}

static void survey_strip_row(BitmapStrip *strip, int *run_top, const Pixel *pixels, int count,
                             int y) {
    Pixel all = UINT32_MAX, any = 0;
    for (int x = 0; x < count; x++) {
        all &= pixels[x];
        any |= pixels[x];
    }
    if (any) {
        strip->ink_top = int_min(strip->ink_top, y);
        strip->ink_bottom = y + 1;
    }
    if (!pixel_opaque(all)) {
        *run_top = y + 1;
    } else if (y + 1 - *run_top > strip->opaque_bottom - strip->opaque_top) {
        strip->opaque_top = *run_top;
        strip->opaque_bottom = y + 1;
    }
}

const BitmapStrip *bitmap_strips(Bitmap *bitmap) {
    if (bitmap->strips)
        return bitmap->strips;
    PixelBox inked = bitmap->inked;
    int count = (inked.right + BITMAP_STRIP_WIDTH - 1) / BITMAP_STRIP_WIDTH;
    ptrdiff_t stride = pixman_image_get_stride(bitmap->image) / (int)sizeof(Pixel);
    const Pixel *pixels = bitmap_row(bitmap->image, 0);
    bitmap->strips = memory_zeroed((size_t)count * sizeof(BitmapStrip));
    for (int i = 0; i < count; i++) {
        BitmapStrip strip = {.ink_top = inked.bottom};
        int left = i * BITMAP_STRIP_WIDTH, width = int_min(BITMAP_STRIP_WIDTH, inked.right - left);
        for (int y = inked.top, run_top = y; y < inked.bottom; y++)
            survey_strip_row(&strip, &run_top, pixels + y * stride + left, width, y);
        bitmap->strips[i] = strip;
    }
    return bitmap->strips;
}

static size_t bytes_of(const Bitmap *bitmap) {
    if (!bitmap->image)
        return BYTES_OF_BOOKKEEPING;
    return BYTES_OF_BOOKKEEPING + (size_t)pixman_image_get_stride(bitmap->image) *
                                      (size_t)pixman_image_get_height(bitmap->image);
}

BitmapId bitmap_cache_add(BitmapCache *cache, Hash key, pixman_image_t *image) {
    Bitmap bitmap = {.key = key, .image = image, .added = cache->frame, .last_used = cache->frame};
    if (image) {
        bitmap.is_mask = pixman_image_get_format(image) == PIXMAN_a8;
        bitmap.inked = find_ink(&bitmap);
        if (!bitmap.is_mask)
            find_opaque_rows(&bitmap);
    }
    if (2 * cache->all.count >= cache->by_key.count)
        index_all(cache);
    cache->bytes += bytes_of(&bitmap);
    cache->bytes_added += bytes_of(&bitmap);
    *ARRAY_PUSH(&cache->all) = bitmap;
    return *slot_for(cache, key) = (BitmapId)cache->all.count;
}

static pixman_image_t *magnified(const Bitmap *small, int zoom) {
    int width = small->inked.right * zoom, height = small->inked.bottom * zoom;
    pixman_image_t *large = pixman_image_create_bits_no_clear(pixman_image_get_format(small->image),
                                                              width, height, NULL, 0);
    for (int y = 0; large && y < height; y++) {
        const void *from = bitmap_row(small->image, y / zoom);
        void *to = bitmap_row(large, y);
        if (y % zoom)
            memcpy(to, bitmap_row(large, y - 1), (size_t)pixman_image_get_stride(large));
        else if (small->is_mask)
            for (int x = 0; x < width; x++)
                ((uint8_t *)to)[x] = ((const uint8_t *)from)[x / zoom];
        else
            for (int x = 0; x < width; x++)
                ((Pixel *)to)[x] = ((const Pixel *)from)[x / zoom];
    }
    return large;
}

BitmapId bitmap_cache_magnified(BitmapCache *cache, BitmapId id, int zoom) {
    const Bitmap *small = bitmap_cache_get(cache, id);
    Hash key = hash_integer(~small->key, (uint64_t)zoom);
    BitmapId large = bitmap_cache_find(cache, key);
    return large ? large : bitmap_cache_add(cache, key, magnified(small, zoom));
}

BitmapId bitmap_cache_part(BitmapCache *cache, BitmapId id, PixelBox part) {
    const Bitmap *whole = bitmap_cache_get(cache, id);
    Hash key = hash_bytes(whole->key, &part, sizeof part);
    BitmapId found = bitmap_cache_find(cache, key);
    if (found)
        return found;
    int width = pixel_box_width(part), height = pixel_box_height(part);
    pixman_image_t *copy =
        pixman_image_create_bits(pixman_image_get_format(whole->image), width, height, NULL, 0);
    if (copy)
        pixman_image_composite32(PIXMAN_OP_SRC, whole->image, NULL, copy, part.left, part.top, 0, 0,
                                 0, 0, width, height);
    return bitmap_cache_add(cache, key, copy);
}

void bitmap_cache_drop_pixels(BitmapCache *cache, Bitmap *bitmap) {
    cache->bytes -= bytes_of(bitmap) - BYTES_OF_BOOKKEEPING;
    if (bitmap->image)
        pixman_image_unref(bitmap->image);
    free(bitmap->strips);
    bitmap->image = NULL;
    bitmap->strips = NULL;
}

static void keep_used_since(BitmapCache *cache, uint64_t frame) {
    size_t kept = 0;
    for (size_t i = 0; i < cache->all.count; i++) {
        Bitmap *bitmap = &cache->all.items[i];
        if (bitmap->last_used >= frame) {
            cache->all.items[kept++] = *bitmap;
            continue;
        }
        bitmap_cache_drop_pixels(cache, bitmap);
        cache->bytes -= BYTES_OF_BOOKKEEPING;
    }
    cache->all.count = kept;
}

void bitmap_cache_end_frame(BitmapCache *cache) {
    if (cache->bytes > cache->bytes_kept + cache->bytes_kept / 4 + SPARE_BYTES) {
        if (cache->bytes > PLENTY_OF_BYTES)
            keep_used_since(cache, cache->frame);
        else if (cache->frame > FRAMES_KEPT)
            keep_used_since(cache, cache->frame - FRAMES_KEPT);
        cache->bytes_kept = cache->bytes;
        index_all(cache);
    }
    cache->bytes_added = 0;
    cache->frame++;
}

void bitmap_cache_free(BitmapCache *cache) {
    keep_used_since(cache, UINT64_MAX);
    ARRAY_FREE(&cache->all);
    ARRAY_FREE(&cache->by_key);
    *cache = (BitmapCache){0};
}
