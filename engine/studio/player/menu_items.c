#include "studio/player/menu_items.h"

enum { RADIUS = 9, PADDING = 14, ICON_SIZE = 18, TYPE_SIZE = 15, SWITCH_WIDTH = 32 };

static const SliderRange SHARE = {.min = 0, .max = 1, .step = 0.1, .origin = 1};
// How much of a row each cell takes.
#define CELL_SHARE 0.34F

static Nav nav_of(const UiEvent *event) {
    static const struct {
        const char *key;
        PadControl control;
        Nav nav;
    } NAVS[] = {
        {"up", PAD_UP, NAV_UP},         {"shift+tab", PAD_UP, NAV_UP},
        {"down", PAD_DOWN, NAV_DOWN},   {"tab", PAD_DOWN, NAV_DOWN},
        {"left", PAD_LEFT, NAV_LEFT},   {"right", PAD_RIGHT, NAV_RIGHT},
        {"enter", PAD_A, NAV_CHOOSE},   {"space", PAD_A, NAV_CHOOSE},
        {"backspace", PAD_B, NAV_BACK},
    };
    for (size_t i = 0; i < COUNT_OF(NAVS); i++)
        if (event_is_key(event, NAVS[i].key) || event_is_pad(event, NAVS[i].control))
            return event->repeat && NAVS[i].nav >= NAV_CHOOSE ? NAV_NONE : NAVS[i].nav;
    return NAV_NONE;
}

void items_begin(Ui *ui, MenuFocus *focus, Rect area) {
    focus->nav = nav_of(&ui->event);
    focus->rows = 0;
    if (focus->nav)
        ui_use_event(ui);
    ui_scroll_begin(ui, area, &focus->scroll);
}

void items_end(Ui *ui, MenuFocus *focus) {
    ui_scroll_end(ui, &focus->scroll);
    if (focus->nav != NAV_UP && focus->nav != NAV_DOWN)
        return;
    focus->row = (focus->row + (focus->nav == NAV_UP ? focus->rows - 1 : 1)) % focus->rows;
    focus->moved = true;
}

// Gives the next row, and says whether it has the focus.
static bool next_row(Ui *ui, MenuFocus *focus, Rect *row) {
    *row = ui_row(ui, ITEM_HEIGHT);
    size_t index = focus->rows++;
    if (event_has_pointer(&ui->event) && ui_hovered(ui, *row))
        focus->row = index;
    if (focus->row == index && focus->moved) {
        ui_scroll_to(ui, &focus->scroll, *row);
        focus->moved = false;
    }
    return focus->row == index;
}

static TextStyle item_style(const Ui *ui) {
    return (TextStyle){.size = TYPE_SIZE, .face = FACE_BOLD, .color = ui->theme->text};
}

static void draw_plate(Ui *ui, Rect area, bool focused) {
    draw_rect(ui->list, area, RADIUS, focused ? ui->theme->hover : ui->theme->control);
    if (focused)
        draw_outline(ui->list, area, RADIUS, 2, ui->theme->accent);
}

// Gives the room that is left at the right.
static Rect draw_item(Ui *ui, Rect row, bool focused, Icon icon, const char *label) {
    draw_plate(ui, row, focused);
    Rect rest = rect_inset(row, PADDING, 0);
    draw_icon(ui->list, icon, rect_centre(cut_left(&rest, ICON_SIZE)), ICON_SIZE,
              focused ? ui->theme->accent : ui->theme->muted);
    cut_left(&rest, UI_MARGIN);
    TextStyle style = item_style(ui);
    label = ui_phrase(ui, label);
    ui_label_left(ui, &rest, label, style, UI_MARGIN);
    return rest;
}

bool item_button(Ui *ui, MenuFocus *focus, Icon icon, const char *label) {
    Rect row;
    bool focused = next_row(ui, focus, &row);
    draw_item(ui, row, focused, icon, label);
    return ui_clicked(ui, row) || (focused && focus->nav == NAV_CHOOSE);
}

// The tracks of a switch and a slider would have the colour of the plate under them.
static Theme with_sunken_tracks(Theme theme) {
    theme.control = theme.hover = theme.well;
    return theme;
}

bool item_toggle(Ui *ui, MenuFocus *focus, Icon icon, const char *label, bool *on) {
    Rect row;
    bool focused = next_row(ui, focus, &row);
    Rect rest = draw_item(ui, row, focused, icon, label);
    bool chosen = ui_clicked(ui, row) || (focused && focus->nav == NAV_CHOOSE);
    *on = *on != chosen;
    const Theme *usual = ui->theme, sunken = with_sunken_tracks(*usual);
    ui->theme = &sunken;
    ui_toggle(ui, cut_right(&rest, SWITCH_WIDTH), NULL, on);
    ui->theme = usual;
    return chosen;
}

bool item_slider(Ui *ui, MenuFocus *focus, Icon icon, const char *label, double *share) {
    Rect row;
    bool focused = next_row(ui, focus, &row);
    Rect rest = draw_item(ui, row, focused, icon, label);
    double before = *share;
    if (focused && (focus->nav == NAV_LEFT || focus->nav == NAV_RIGHT))
        *share = slider_stepped(SHARE, *share, focus->nav == NAV_LEFT ? -1 : 1);
    SliderRange unmarked = SHARE;
    unmarked.origin = *share;
    const Theme *usual = ui->theme, sunken = with_sunken_tracks(*usual);
    ui->theme = &sunken;
    ui_slider(ui, rest, label, unmarked, share);
    ui->theme = usual;
    return *share != before;
}

Rect item_cell_area(Rect row, size_t column) {
    float width = floorf(row.width * CELL_SHARE);
    cut_right(&row, column == 0 ? width + UI_GAP : 0);
    return cut_right(&row, width);
}

size_t item_cells(Ui *ui, MenuFocus *focus, const char *label, const char *const cells[2]) {
    Rect row;
    bool focused = next_row(ui, focus, &row);
    size_t chosen = NOT_FOUND;
    if (focused && (focus->nav == NAV_LEFT || focus->nav == NAV_RIGHT))
        focus->column = focus->nav == NAV_RIGHT;
    for (size_t column = 0; column < 2; column++) {
        Rect cell = item_cell_area(row, column);
        if (event_has_pointer(&ui->event) && ui_hovered(ui, cell))
            focus->column = column;
        bool here = focused && focus->column == column;
        draw_plate(ui, cell, here);
        ui_label(ui, rect_inset(cell, UI_GAP, 0), cells[column],
                 ui_aligned(ui, TEXT_BODY, ALIGN_CENTRE));
        if (ui_clicked(ui, cell) || (here && focus->nav == NAV_CHOOSE))
            chosen = column;
    }
    row.width = item_cell_area(row, 0).x - row.x - UI_GAP;
    ui_label(ui, row, label, item_style(ui));
    return chosen;
}
