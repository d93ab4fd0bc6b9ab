#include "platform/text/text_layout.h"

enum { LONGEST_WORD = 96, LARGEST_SIZE = 1024 };
#define OUTLINE_EMS 0.08F

// Which way a word runs. A space or a sign takes its way from its neighbours.
enum { FLOW_NEUTRAL, FLOW_DIGIT, FLOW_RIGHTWARD, FLOW_LEFTWARD };

// The scripts whose letters change with their neighbours, or run from right to left. For the rest,
// the rules of Latin are enough.
typedef struct {
    uint32_t first, last;
    char code[5];
    bool right_to_left;
} Writing;

static const Writing LATIN = {0, 0, "Latn", false};
static const Writing WRITINGS[] = {
    {0x0590, 0x05FF, "Hebr", true},  {0x0600, 0x065F, "Arab", true},
    {0x066A, 0x06EF, "Arab", true},  {0x06FA, 0x06FF, "Arab", true},
    {0x0700, 0x074F, "Syrc", true},  {0x0750, 0x077F, "Arab", true},
    {0x0780, 0x07BF, "Thaa", true},  {0x07C0, 0x07FF, "Nkoo", true},
    {0x08A0, 0x08FF, "Arab", true},  {0x0900, 0x097F, "Deva", false},
    {0x0980, 0x09FF, "Beng", false}, {0x0A00, 0x0A7F, "Guru", false},
    {0x0A80, 0x0AFF, "Gujr", false}, {0x0B00, 0x0B7F, "Orya", false},
    {0x0B80, 0x0BFF, "Taml", false}, {0x0C00, 0x0C7F, "Telu", false},
    {0x0C80, 0x0CFF, "Knda", false}, {0x0D00, 0x0D7F, "Mlym", false},
    {0x0D80, 0x0DFF, "Sinh", false}, {0x0E00, 0x0E7F, "Thai", false},
    {0x0E80, 0x0EFF, "Laoo", false}, {0x0F00, 0x0FFF, "Tibt", false},
    {0x1000, 0x109F, "Mymr", false}, {0x1100, 0x11FF, "Hang", false},
    {0x1780, 0x17FF, "Khmr", false}, {0xFB1D, 0xFB4F, "Hebr", true},
    {0xFB50, 0xFDFF, "Arab", true},  {0xFE70, 0xFEFC, "Arab", true},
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

static uint8_t flow_of(uint32_t character) {
    if (is_digit(character))
        return FLOW_DIGIT;
    if (character < 0x80 && !between(character | 0x20U, 'a', 'z'))
        return FLOW_NEUTRAL;
    return writing_of(character)->right_to_left ? FLOW_LEFTWARD : FLOW_RIGHTWARD;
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

static Word next_word(Family family, const char *text, const char *end) {
    const char *cursor = text;
    uint32_t first = utf8_next(&cursor);
    const Writing *writing = writing_of(first);
    Font *font = font_for(family, first);
    uint8_t flow = flow_of(first);
    while (!stands_alone(first) && cursor < end && cursor - text < LONGEST_WORD) {
        const char *after = cursor;
        uint32_t next = utf8_next(&after);
        if (!clings(next) &&
            (stands_alone(next) || writing_of(next) != writing || font_for(family, next) != font))
            break;
        flow = flow == FLOW_NEUTRAL ? flow_of(next) : flow;
        cursor = after;
    }
    size_t length = cursor > text ? (size_t)(cursor - text) : 1;
    Piece piece = {font, writing->code, writing->right_to_left, first < ' ' ? " " : text, length};
    return (Word){piece, hash_bytes(font ? font_identity(font) : 0, piece.text, length), 0, flow};
}

static float advance_of(BitmapCache *cache, const Word *word) {
    BitmapId id = bitmap_cache_find(cache, word->key);
    if (!id) {
        id = bitmap_cache_add(cache, word->key, NULL);
        bitmap_cache_get(cache, id)->advance = piece_advance(&word->piece);
    }
    return bitmap_cache_get(cache, id)->advance;
}

// Cuts the line into words, and gives its width in ems.
static float set_line(TextLayout *text_layout, BitmapCache *cache, const char *text, size_t length,
                      Family family) {
    ARRAY_RESERVE(&text_layout->words, 256);
    text_layout->words.count = 0;
    float width = 0;
    for (const char *end = text + length; text < end;) {
        Word word = next_word(family, text, end);
        if (!word.piece.font)
            break;
        width += word.advance = advance_of(cache, &word);
        text += word.piece.length;
        *ARRAY_PUSH(&text_layout->words) = word;
    }
    return width;
}

float text_layout_width(TextLayout *text_layout, BitmapCache *cache, const char *text,
                        size_t length, TextStyle style, Font *own) {
    Family family = {fonts_of(text_layout), style.face, own};
    return set_line(text_layout, cache, text, length, family) * style.size;
}

static void reverse(Word *words, size_t from, size_t to) {
    for (; from + 1 < to; from++, to--) {
        Word word = words[from];
        words[from] = words[to - 1];
        words[to - 1] = word;
    }
}

// Such as the point of 0.5.
static bool inside_number(const Word *words, size_t i, size_t count) {
    return words[i].flow == FLOW_NEUTRAL && *words[i].piece.text != ' ' && i + 1 < count &&
           words[i + 1].flow == FLOW_DIGIT;
}

// Turns round the stretch that begins at `from`, but not the numbers in it, and gives its end.
static size_t order_stretch(Word *words, size_t from, size_t count) {
    size_t to = from + 1;
    for (size_t i = to; i < count && words[i].flow != FLOW_RIGHTWARD; i++)
        if (words[i].flow != FLOW_NEUTRAL || (i + 1 == count && from == 0))
            to = i + 1;
    for (size_t i = from; i < to; i++) {
        size_t number = i;
        while (i < to &&
               (words[i].flow == FLOW_DIGIT || (i > number && inside_number(words, i, to))))
            i++;
        reverse(words, number, i);
    }
    reverse(words, from, to);
    return to;
}

static void order_for_reading(TextLayout *text_layout) {
    Word *words = text_layout->words.items;
    for (size_t i = 0, count = text_layout->words.count; i < count;)
        i = words[i].flow == FLOW_LEFTWARD ? order_stretch(words, i, count) : i + 1;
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
    order_for_reading(text_layout);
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
}
