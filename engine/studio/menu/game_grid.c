#include "studio/menu/game_grid.h"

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

void game_grid_free(GameGrid *grid) {
    ARRAY_FREE(&grid->catalogue);
    ARRAY_FREE(&grid->cards);
}

void game_grid_read(GameGrid *grid, Studio *studio) {
    game_grid_free(grid);
    *grid = (GameGrid){.catalogue = catalogue_read(), .reveal = true};
    const Source *present = setup_main(game_setup(session_game(studio->session)));
    for (size_t i = 0; i < grid->catalogue.count; i++) {
        bool playing = string_equal(grid->catalogue.items[i].script.text, present->path.text);
        *ARRAY_PUSH(&grid->cards) = (Card){.playing = playing};
        if (playing)
            grid->chosen = i;
    }
}

void game_grid_choose(GameGrid *grid, size_t index) {
    if (index < grid->cards.count)
        grid->chosen = index;
    grid->reveal = true;
}

void game_grid_move(GameGrid *grid, int across, int down) {
    size_t next = grid->chosen + (size_t)across;
    Rect from = grid->cards.items[grid->chosen].area;
    float nearest = INFINITY;
    for (size_t i = 0; down && i < grid->cards.count; i++) {
        Rect to = grid->cards.items[i].area;
        float rows = (to.y - from.y) * (float)down, distance = rows * 100 + fabsf(to.x - from.x);
        if (rows > 0 && distance < nearest) {
            nearest = distance;
            next = i;
        }
    }
    game_grid_choose(grid, next);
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

static bool run_card(GameGrid *grid, Studio *studio, size_t index) {
    Ui *ui = &studio->ui;
    Card *card = &grid->cards.items[index];
    if (ui->event.kind == UI_MOVE && ui_hovered(ui, card->area))
        grid->chosen = index;
    if (ui->drawing && ui_visible(ui, card->area))
        draw_card(studio, &grid->catalogue.items[index], card, index == grid->chosen);
    if (!ui_clicked(ui, card->area))
        return false;
    grid->chosen = index;
    return true;
}

static void reveal_chosen(GameGrid *grid, Studio *studio) {
    Rect wanted = grid->cards.items[grid->chosen].area;
    wanted.y -= HEADING + UI_GAP;
    wanted.height += HEADING + UI_GAP + CARD_GAP;
    float before = grid->scroll.offset;
    ui_scroll_to(&studio->ui, &grid->scroll, wanted);
    if (grid->scroll.offset != before)
        studio_redraw(studio);
    grid->reveal = false;
}

bool game_grid_draw(GameGrid *grid, Studio *studio, Rect area) {
    Ui *ui = &studio->ui;
    ui_scroll_begin(ui, area, &grid->scroll);
    float columns =
        fmaxf(floorf((ui_width(ui) + CARD_GAP) / (LEAST_CARD_WIDTH + CARD_GAP)), LEAST_COLUMNS);
    float width = floorf((ui_width(ui) + CARD_GAP) / columns) - CARD_GAP;
    float height = floorf((width - 2 * FRAME) * COVER_SHAPE) + FRAME + CAPTION;
    bool clicked = false;
    Rect row = {0};
    for (size_t i = 0; i < grid->cards.count; i++) {
        const Listing *listing = &grid->catalogue.items[i];
        bool new_shelf = i == 0 || listing->shelf != listing[-1].shelf;
        if (new_shelf) {
            Rect heading = ui_row(ui, HEADING);
            ui_label(ui, cut_bottom(&heading, 20), SHELF_NAMES[listing->shelf],
                     ui_style(ui, TEXT_STRONG));
        }
        if (new_shelf || row.width < width)
            row = ui_row(ui, height + CARD_GAP - UI_GAP);
        grid->cards.items[i].area =
            (Rect){cut_left(&row, width + CARD_GAP).x, row.y, width, height};
        clicked = run_card(grid, studio, i) || clicked;
    }
    if (grid->reveal && grid->cards.count)
        reveal_chosen(grid, studio);
    ui_scroll_end(ui, &grid->scroll);
    return clicked;
}
