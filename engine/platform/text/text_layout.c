#include "platform/text/text_layout.h"

enum { LONGEST_WORD = 96, LARGEST_SIZE = 1024 };
#define OUTLINE_EMS 0.08F

// The scripts whose letters change with their neighbours, or run from right to left. For the rest,
// the rules of Latin are enough.
typedef struct {
    uint32_t first, last;
    char code[5];
} Writing;

static const Writing LATIN = {0, 0, "Latn"};
static const Writing WRITINGS[] = {
    {0x0590, 0x05FF, "Hebr"}, {0x0600, 0x065F, "Arab"}, {0x066A, 0x06EF, "Arab"},
    {0x06FA, 0x06FF, "Arab"}, {0x0700, 0x074F, "Syrc"}, {0x0750, 0x077F, "Arab"},
    {0x0780, 0x07BF, "Thaa"}, {0x07C0, 0x07FF, "Nkoo"}, {0x08A0, 0x08FF, "Arab"},
    {0x0900, 0x097F, "Deva"}, {0x0980, 0x09FF, "Beng"}, {0x0A00, 0x0A7F, "Guru"},
    {0x0A80, 0x0AFF, "Gujr"}, {0x0B00, 0x0B7F, "Orya"}, {0x0B80, 0x0BFF, "Taml"},
    {0x0C00, 0x0C7F, "Telu"}, {0x0C80, 0x0CFF, "Knda"}, {0x0D00, 0x0D7F, "Mlym"},
    {0x0D80, 0x0DFF, "Sinh"}, {0x0E00, 0x0E7F, "Thai"}, {0x0E80, 0x0EFF, "Laoo"},
    {0x0F00, 0x0FFF, "Tibt"}, {0x1000, 0x109F, "Mymr"}, {0x1100, 0x11FF, "Hang"},
    {0x1780, 0x17FF, "Khmr"}, {0xFB1D, 0xFB4F, "Hebr"}, {0xFB50, 0xFDFF, "Arab"},
    {0xFE70, 0xFEFC, "Arab"},
};

static const Writing *writing_of(uint32_t character) {
    for (size_t i = 0; i < COUNT_OF(WRITINGS) && character >= WRITINGS[i].first; i++)
        if (character <= WRITINGS[i].last)
            return &WRITINGS[i];
    return &LATIN;
}

static bool between(uint32_t character, uint32_t first, uint32_t last) {
    return character >= first && character <= last;
}

static bool is_digit(uint32_t character) {
    return between(character, '0', '9') || between(character, 0x0660, 0x0669) ||
           between(character, 0x06F0, 0x06F9);
}

static bool stands_alone(uint32_t character) {
    return character <= ' ' || is_digit(character);
}

// An accent, a joiner or a variation selector.
static bool clings(uint32_t character) {
    return between(character, 0x0300, 0x036F) || between(character, 0x200C, 0x200D) ||
           between(character, 0xFE00, 0xFE0F);
}

typedef struct {
    Fonts *fonts;
    Face face;
    Font *own; // comes before the face; may be NULL
} Family;

static Font *font_for(Family family, uint32_t character) {
    return family.own && (character <= ' ' || font_has(family.own, character))
               ? family.own
               : fonts_for(family.fonts, family.face, character);
}

static Fonts *fonts_of(TextLayout *text_layout) {
    if (!text_layout->fonts)
        text_layout->fonts = fonts_open();
    return text_layout->fonts;
}

Font *text_layout_font(TextLayout *text_layout, const Asset *asset, Fault *fault) {
    return fonts_own(fonts_of(text_layout), asset, fault);
}

static Word next_word(Family family, TextRun run) {
    const char *text = run.text, *cursor = text;
    uint32_t first = utf8_next(&cursor);
    const Writing *writing = writing_of(first);
    Font *font = font_for(family, first);
    while (!stands_alone(first) && cursor < run.end && cursor - text < LONGEST_WORD) {
        const char *after = cursor;
        uint32_t next = utf8_next(&after);
        if (!clings(next) &&
            (stands_alone(next) || writing_of(next) != writing || font_for(family, next) != font))
            break;
        cursor = after;
    }
    size_t length = cursor > text ? (size_t)(cursor - text) : 1;
    Piece piece = {font, writing->code, run.leftward, first < ' ' ? " " : text, length};
    Hash shaping = hash_integer(font ? font_identity(font) : 0, run.leftward);
    return (Word){piece, hash_bytes(shaping, piece.text, length), 0};
}

static float advance_of(BitmapCache *cache, const Word *word) {
    BitmapId id = bitmap_cache_find(cache, word->key);
    if (!id) {
        id = bitmap_cache_add(cache, word->key, NULL);
        bitmap_cache_get(cache, id)->advance = piece_advance(&word->piece);
    }
    return bitmap_cache_get(cache, id)->advance;
}

static void reverse(Word *words, size_t from, size_t to) {
    for (; from + 1 < to; from++, to--) {
        Word word = words[from];
        words[from] = words[to - 1];
        words[to - 1] = word;
    }
}

// Adds the run's words from left to right, and gives their width in ems.
static float set_run(TextLayout *text_layout, BitmapCache *cache, TextRun run, Family family) {
    size_t first = text_layout->words.count;
    float width = 0;
    while (run.text < run.end) {
        Word word = next_word(family, run);
        if (!word.piece.font)
            break;
        width += word.advance = advance_of(cache, &word);
        run.text += word.piece.length;
        *ARRAY_PUSH(&text_layout->words) = word;
    }
    if (run.leftward)
        reverse(text_layout->words.items, first, text_layout->words.count);
    return width;
}

static float set_line(TextLayout *text_layout, BitmapCache *cache, const char *text, size_t length,
                      Family family) {
    ARRAY_RESERVE(&text_layout->words, 256);
    text_layout->words.count = 0;
    text_order_line(&text_layout->order, text, length);
    float width = 0;
    for (size_t i = 0; i < text_layout->order.runs.count; i++)
        width += set_run(text_layout, cache, text_layout->order.runs.items[i], family);
    return width;
}

float text_layout_width(TextLayout *text_layout, BitmapCache *cache, const char *text,
                        size_t length, TextStyle style, Font *own) {
    Family family = {fonts_of(text_layout), style.face, own};
    return set_line(text_layout, cache, text, length, family) * style.size;
}

// How one layer of a line is drawn, in the screen's pixels.
typedef struct {
    float left, size;
    int baseline, outline;
    Pixel color;
    bool crisp;
} Pen;

// A pixel that is half covered is wholly inked, and any other is clear.
static pixman_image_t *hardened(pixman_image_t *mask) {
    for (int y = 0; mask && y < pixman_image_get_height(mask); y++) {
        uint8_t *row = bitmap_row(mask, y);
        for (int x = pixman_image_get_width(mask); x-- > 0;)
            row[x] = row[x] < 128 ? 0 : 255;
    }
    return mask;
}

static BitmapId bitmap_for(BitmapCache *cache, const Word *word, const Pen *pen) {
    uint64_t quarters = (uint64_t)nearest_pixel(pen->size * 4);
    Hash key = hash_integer(word->key + pen->crisp, quarters << 16U | (uint64_t)pen->outline);
    BitmapId id = bitmap_cache_find(cache, key);
    if (!id) {
        PixelPoint origin;
        pixman_image_t *mask = piece_draw(&word->piece, pen->size, pen->outline, &origin);
        id = bitmap_cache_add(cache, key, pen->crisp ? hardened(mask) : mask);
        bitmap_cache_get(cache, id)->origin = origin;
    }
    return id;
}

static void paint_words(const TextLayout *text_layout, BlitList *blits, Pen pen) {
    for (size_t i = 0; i < text_layout->words.count && !blit_list_full(blits); i++) {
        const Word *word = &text_layout->words.items[i];
        float left = pen.left;
        pen.left += word->advance * pen.size;
        if (*word->piece.text == ' ' || left - pen.size > (float)blits->clip.right ||
            pen.left + pen.size < (float)blits->clip.left)
            continue;
        BitmapId id = bitmap_for(&blits->cache, word, &pen);
        PixelPoint origin = bitmap_cache_get(&blits->cache, id)->origin;
        blit_bitmap(blits, id, nearest_pixel(left) - origin.x, pen.baseline - origin.y, pen.color);
    }
}

void text_layout_paint(TextLayout *text_layout, BlitList *blits, const char *text, Point at,
                       TextStyle style, Font *own) {
    Family family = {fonts_of(text_layout), style.face, own};
    float size = fminf(style.size * blits->view.scale, LARGEST_SIZE / (float)blits->grid.zoom);
    at = blit_list_point(blits, at);
    if (!(size >= 1 && at.y + size > (float)blits->clip.top &&
          at.y - size < (float)blits->clip.bottom))
        return;
    float width = set_line(text_layout, &blits->cache, text, strlen(text), family) * size;
    if (text_layout->words.count == 0)
        return;
    float cap_height = font_cap_height(own ? own : font_for(family, 'H')) * size;
    Pen pen = {.left = (float)nearest_pixel(at.x - width * (float)style.align / 2),
               .size = size,
               .baseline = nearest_pixel(at.y + cap_height / 2),
               .crisp = own && blits->view.pixelated,
               .color = blit_list_pixel(blits, style.color)};
    if (style.outline) {
        Pen edge = pen;
        edge.outline = int_max(nearest_pixel(size * OUTLINE_EMS), 1);
        edge.color = blit_list_pixel(blits, style.outline);
        paint_words(text_layout, blits, edge);
    }
    paint_words(text_layout, blits, pen);
}

void text_layout_free(TextLayout *text_layout) {
    if (text_layout->fonts)
        fonts_close(text_layout->fonts);
    ARRAY_FREE(&text_layout->words);
    text_order_free(&text_layout->order);
}
