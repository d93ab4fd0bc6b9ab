#include "platform/render/gpu/atlas.h"

// An atlas of more than a few pages is emptied if it holds this many times what is in use.
enum { FEW_PAGES = 3, MOST_WASTE = 8, FRAMES_IN_USE = 120 };

void atlas_empty(Atlas *atlas) {
    atlas->pages.count = 0;
    atlas->packing++;
}

static int64_t pixels_in_use(const Atlas *atlas, const BitmapCache *cache) {
    int64_t pixels = 0;
    for (size_t i = 0; i < cache->all.count; i++) {
        const Bitmap *bitmap = &cache->all.items[i];
        PixelBox cell = atlas_cell(bitmap);
        for (size_t k = 0; k < COUNT_OF(bitmap->in_atlas); k++)
            if (bitmap->in_atlas[k].packing == atlas->packing &&
                bitmap->last_used + FRAMES_IN_USE >= cache->frame)
                pixels += (int64_t)pixel_box_width(cell) * pixel_box_height(cell);
    }
    return pixels;
}

void atlas_begin_frame(Atlas *atlas, const BitmapCache *cache) {
    int64_t pages = (int64_t)atlas->pages.count;
    if (atlas->overflowed && pages > FEW_PAGES &&
        (pages == MOST_ATLAS_PAGES ||
         MOST_WASTE * pixels_in_use(atlas, cache) < pages * ATLAS_SIDE * ATLAS_SIDE))
        atlas_empty(atlas);
    atlas->overflowed = false;
    atlas->arrivals.count = 0;
}

static AtlasShelf *shelf_with_room(AtlasPage *page, int width, int height) {
    for (size_t i = 0; i < page->shelf_count; i++) {
        AtlasShelf *shelf = &page->shelves[i];
        if (height <= shelf->height && shelf->height <= 2 * height + 8 &&
            shelf->used + width <= ATLAS_SIDE)
            return shelf;
    }
    const AtlasShelf *last = &page->shelves[page->shelf_count - 1];
    AtlasShelf shelf = {last->top + last->height, (height + 7) / 8 * 8, 0};
    if (page->shelf_count == MOST_SHELVES || shelf.top + height > ATLAS_SIDE)
        return NULL;
    shelf.height = int_min(shelf.height, ATLAS_SIDE - shelf.top);
    page->shelves[page->shelf_count] = shelf;
    return &page->shelves[page->shelf_count++];
}

static bool add_page(Atlas *atlas, bool smooth) {
    atlas->overflowed = true;
    if (atlas->pages.count == MOST_ATLAS_PAGES)
        return false;
    *ARRAY_PUSH(&atlas->pages) = (AtlasPage){smooth, {{0, WHITE_SIDE, WHITE_SIDE}}, 1};
    return true;
}

const AtlasPlace *atlas_place(Atlas *atlas, BitmapCache *cache, BitmapId id, bool smooth) {
    Bitmap *bitmap = bitmap_cache_get(cache, id);
    AtlasPlace *place = &bitmap->in_atlas[smooth];
    if (place->packing == atlas->packing)
        return place;
    PixelBox cell = atlas_cell(bitmap);
    int width = pixel_box_width(cell), height = pixel_box_height(cell);
    for (size_t i = 0; i < atlas->pages.count || add_page(atlas, smooth); i++) {
        AtlasPage *page = &atlas->pages.items[i];
        AtlasShelf *shelf = page->smooth == smooth ? shelf_with_room(page, width, height) : NULL;
        if (!shelf)
            continue;
        *place =
            (AtlasPlace){atlas->packing, (int)i, shelf->used - cell.left, shelf->top - cell.top};
        shelf->used += width;
        *ARRAY_PUSH(&atlas->arrivals) = (Arrival){id, smooth};
        return place;
    }
    return NULL;
}

int atlas_any_page(Atlas *atlas, bool smooth) {
    for (size_t i = 0; i < atlas->pages.count || add_page(atlas, smooth); i++)
        if (atlas->pages.items[i].smooth == smooth)
            return (int)i;
    return 0;
}

void atlas_free(Atlas *atlas) {
    ARRAY_FREE(&atlas->pages);
    ARRAY_FREE(&atlas->arrivals);
}
