#include "studio/menu/menu_cards.h"

#include "files/locate.h"

#include <string.h>

enum {
    LEAST_CARD_WIDTH = 132,
    LEAST_COLUMNS = 2,
    CARD_GAP = 10,
    FRAME = 5,
    CAPTION = 26,
    HEADING = 30
};
enum { MAX_BASES = 8 };
#define COVER_SHAPE 0.75F // height over width

void shelves_free(Shelves *shelves) {
    ARRAY_FREE(&shelves->catalogue);
    ARRAY_FREE(&shelves->cards);
}

void shelves_stock(Shelves *shelves, Studio *studio) {
    shelves_free(shelves);
    *shelves = (Shelves){.catalogue = catalogue_read(), .reveal = true};
    const Source *present = setup_main(game_setup(session_game(studio->session)));
    for (size_t i = 0; i < shelves->catalogue.count; i++) {
        bool playing = string_equal(shelves->catalogue.items[i].script.text, present->path.text);
        *ARRAY_PUSH(&shelves->cards) = (Card){.playing = playing};
        if (playing)
            shelves->chosen = i;
    }
}

void shelves_choose(Shelves *shelves, size_t index) {
    if (index < shelves->cards.count)
        shelves->chosen = index;
    shelves->reveal = true;
}

void shelves_move(Shelves *shelves, int across, int down) {
    size_t next = shelves->chosen + (size_t)across;
    Rect from = shelves->cards.items[shelves->chosen].area;
    float nearest = INFINITY;
    for (size_t i = 0; down && i < shelves->cards.count; i++) {
        Rect to = shelves->cards.items[i].area;
        float rows = (to.y - from.y) * (float)down, distance = rows * 100 + fabsf(to.x - from.x);
        if (rows > 0 && distance < nearest) {
            nearest = distance;
            next = i;
        }
    }
    shelves_choose(shelves, next);
}

// Covers.

static AssetId shipped_cover(Studio *studio, const char *script) {
    Path game = locate_shipped_name(script);
    Path name = path_format("covers/%s.jpg", game.text);
    if (!*game.text ||
        !file_info(path_format("%s/assets/%s", locate_shipped(), name.text).text).size)
        return 0;
    Assets *assets = game_assets(session_game(studio->session));
    return assets_add(assets, name.text, ASSET_IMAGE, IGNORE_ERROR("a card does without a cover"));
}

// A game without one borrows that of its base.
static AssetId find_cover(Studio *studio, const Listing *listing) {
    Path script = listing->script;
    AssetId cover = shipped_cover(studio, script.text);
    for (int depth = 0; !cover && depth < MAX_BASES; depth++) {
        if (!locate_game(scan_file(script.text).base.text, path_folder(script.text).text, &script,
                         IGNORE_ERROR("a card does without a cover")))
            break;
        cover = shipped_cover(studio, script.text);
    }
    return cover;
}

static void draw_initial(Ui *ui, const char *title, Rect area) {
    Color color = theme_series(ui->theme, (size_t)hash_string(HASH_START, title));
    draw_rect(ui->list, area, 0, ui->theme->well);
    draw_rect(ui->list, area, 0, color_faded(color, 0.3F));
    const char *end = title;
    utf8_next(&end);
    TextStyle style = {area.height / 2, FACE_BOLD, ALIGN_CENTRE, .color = color};
    draw_text(ui->list, title, *title ? (size_t)(end - title) : 0, rect_centre(area), style);
}

static void draw_cover(Studio *studio, const Listing *listing, Card *card, Rect area) {
    Ui *ui = &studio->ui;
    if (!card->looked_for_cover)
        card->cover = find_cover(studio, listing);
    card->looked_for_cover = true;
    Point size =
        card->cover ? ui->metrics->image_size(ui->metrics->context, card->cover) : (Point){0};
    if (size.x > 0)
        draw_image(ui->list,
                   (ImageShape){card->cover, {0, 0, size.x, size.y}, area, .tint = COLOR_WHITE});
    else
        draw_initial(ui, listing->scan.title, area);
}

// The grid.

static void draw_card(Studio *studio, const Listing *listing, Card *card, bool chosen) {
    Ui *ui = &studio->ui;
    draw_rect(ui->list, card->area, UI_RADIUS + 2, chosen ? ui->theme->accent : ui->theme->control);
    Rect area = rect_inset(card->area, FRAME, FRAME);
    Rect caption = rect_inset(cut_bottom(&area, CAPTION - FRAME), 3, 0);
    caption.y += FRAME / 2.0F;
    draw_cover(studio, listing, card, area);
    TextStyle style = ui_style(ui, TEXT_STRONG);
    if (chosen)
        style.color = ui->theme->on_accent;
    if (card->playing)
        draw_icon(ui->list, ICON_PLAY, rect_centre(cut_right(&caption, 14)), 13, style.color);
    ui_label(ui, caption, listing->scan.title, style);
}

static bool run_card(Shelves *shelves, Studio *studio, size_t index) {
    Ui *ui = &studio->ui;
    Card *card = &shelves->cards.items[index];
    if (ui->event.kind == UI_MOVE && ui_hovered(ui, card->area))
        shelves->chosen = index;
    if (ui->drawing && ui_visible(ui, card->area))
        draw_card(studio, &shelves->catalogue.items[index], card, index == shelves->chosen);
    if (!ui_clicked(ui, card->area))
        return false;
    shelves->chosen = index;
    return true;
}

static void reveal_chosen(Shelves *shelves, Studio *studio) {
    Rect wanted = shelves->cards.items[shelves->chosen].area;
    wanted.y -= HEADING + UI_GAP;
    wanted.height += HEADING + UI_GAP + CARD_GAP;
    float before = shelves->scroll.offset;
    ui_scroll_to(&studio->ui, &shelves->scroll, wanted);
    if (shelves->scroll.offset != before)
        studio_redraw(studio);
    shelves->reveal = false;
}

bool shelves_draw(Shelves *shelves, Studio *studio, Rect area) {
    Ui *ui = &studio->ui;
    ui_scroll_begin(ui, area, &shelves->scroll);
    float columns =
        fmaxf(floorf((ui_width(ui) + CARD_GAP) / (LEAST_CARD_WIDTH + CARD_GAP)), LEAST_COLUMNS);
    float width = floorf((ui_width(ui) + CARD_GAP) / columns) - CARD_GAP;
    float height = floorf((width - 2 * FRAME) * COVER_SHAPE) + FRAME + CAPTION;
    bool clicked = false;
    Rect row = {0};
    for (size_t i = 0; i < shelves->cards.count; i++) {
        const Listing *listing = &shelves->catalogue.items[i];
        bool new_shelf = i == 0 || listing->shelf != listing[-1].shelf;
        if (new_shelf) {
            Rect heading = ui_row(ui, HEADING);
            ui_label(ui, cut_bottom(&heading, 20), SHELF_NAMES[listing->shelf],
                     ui_style(ui, TEXT_STRONG));
        }
        if (new_shelf || row.width < width)
            row = ui_row(ui, height + CARD_GAP - UI_GAP);
        shelves->cards.items[i].area =
            (Rect){cut_left(&row, width + CARD_GAP).x, row.y, width, height};
        clicked = run_card(shelves, studio, i) || clicked;
    }
    if (shelves->reveal && shelves->cards.count)
        reveal_chosen(shelves, studio);
    ui_scroll_end(ui, &shelves->scroll);
    return clicked;
}
