// The panel's frame: the toolbar, the tabs, and the tools' rows under them.
#include "studio/shell/shell.h"

#include <ctype.h>

enum { BUTTON_SIDE = 28, NARROWEST_CELL = 24, TAB_HEIGHT = 34, TAB_PADDING = 20 };

Name key_title(const char *key) {
    Name title = name_of(string_equal(key, "escape") ? "esc" : key);
    for (char *at = title.text; *at; at++) {
        if (*at == '_')
            *at = ' ';
        else if (at == title.text || at[-1] == '+' || at[-1] == ' ')
            *at = (char)toupper((unsigned char)*at);
    }
    return title;
}

static void shortcut_button(Studio *studio, Shortcut shortcut, Rect area) {
    const ToolKey *key = shortcut.key;
    char tip[200] = "";
    if (ui_hovered(&studio->ui, area))
        string_format(tip, sizeof tip, "%s (%s)", ui_phrase(&studio->ui, key->help),
                      key_title(key->key).text);
    ButtonLook look = {.icon = key->icon, .tip = tip, .flat = true};
    look.lit = key->lit && key->lit(studio, shortcut.state);
    if (ui_button(&studio->ui, area, look))
        key->run(studio, shortcut.state);
}

// The buttons are shared evenly between as few rows as will hold them.
static void toolbar(Studio *studio, Rect *area) {
    const Shell *shell = studio->shell;
    float count = 0;
    for (size_t i = 0; i < shell->shortcuts.count; i++)
        count += shell->shortcuts.items[i].key->icon ? 1 : 0;
    Rect row = {0}, inner = rect_inset(*area, UI_GAP, UI_GAP);
    float rows = ceilf(count / fmaxf(floorf(inner.width / NARROWEST_CELL), 1));
    float across = ceilf(count / rows), cell = floorf(inner.width / across);
    inner = rect_centred(inner, across * cell, inner.height);
    draw_rect(studio->ui.list, cut_top(area, rows * BUTTON_SIDE + 2 * UI_GAP), 0,
              studio->ui.theme->well);
    for (size_t i = 0; i < shell->shortcuts.count; i++) {
        if (!shell->shortcuts.items[i].key->icon)
            continue;
        if (row.width < cell)
            row = cut_top(&inner, BUTTON_SIDE);
        shortcut_button(studio, shell->shortcuts.items[i],
                        rect_centred(cut_left(&row, cell), fminf(cell, UI_ROW), UI_ROW));
    }
}

static void tab_button(Studio *studio, size_t index, Rect area) {
    Ui *ui = &studio->ui;
    bool chosen = index == studio->shell->tab;
    TextStyle style =
        ui_aligned(ui, chosen || ui_hovered(ui, area) ? TEXT_BODY : TEXT_MUTED, ALIGN_CENTRE);
    ui_label(ui, area, ui_phrase(ui, studio->shell->tabs.items[index].title), style);
    if (ui_clicked(ui, area))
        studio->shell->tab = index;
    if (chosen)
        draw_rect(ui->list, rect_inset(cut_bottom(&area, 2), 2, 0), 0, ui->theme->accent);
}

static void tabs(Studio *studio, Rect area) {
    Ui *ui = &studio->ui;
    const Shell *shell = studio->shell;
    TextStyle style = ui_style(ui, TEXT_BODY);
    draw_rect(ui->list, (Rect){area.x, area.y + area.height - 1, area.width, 1}, 0,
              ui->theme->line);
    area = rect_inset(area, UI_GAP, 0);
    ButtonLook close = {.icon = ICON_CLOSE, .tip = "Close the panel (Tab)", .flat = true};
    if (ui_button(ui, rect_centred(cut_right(&area, BUTTON_SIDE), UI_ROW, UI_ROW), close))
        studio_hide_panel(studio);
    float spare = area.width;
    for (size_t i = 0; i < shell->tabs.count; i++)
        spare -= ceilf(ui_text_width(ui, ui_phrase(ui, shell->tabs.items[i].title), style));
    float padding = fminf(floorf(spare / (float)shell->tabs.count), TAB_PADDING);
    for (size_t i = 0; i < shell->tabs.count; i++) {
        float width = ceilf(ui_text_width(ui, ui_phrase(ui, shell->tabs.items[i].title), style));
        tab_button(studio, i, cut_left(&area, width + padding));
    }
}

static void headers(Studio *studio, Rect *area) {
    Ui *ui = &studio->ui;
    ui_begin(ui, rect_inset(*area, UI_MARGIN, UI_GAP + 2));
    EACH_SLOT (slot, studio)
        if (slot->tool->header && studio_shows_tab(studio, slot->tool->tab))
            slot->tool->header(studio, slot->state);
    float used = ui_end(ui);
    Rect room = cut_top(area, used > 0 ? used + 2 * UI_GAP + 4 : 0);
    if (studio_scroll(studio)->offset > 0)
        draw_rect(ui->list, cut_bottom(&room, 1), 0, ui->theme->line);
}

static void footers(Studio *studio, Rect *area) {
    Ui *ui = &studio->ui;
    EACH_SLOT (slot, studio) {
        const Strip *footer = &slot->tool->footer;
        if (!footer->size || !studio_shows_tab(studio, slot->tool->tab))
            continue;
        Rect room = cut_bottom(area, footer->size(studio, slot->state));
        if (room.height <= 0)
            continue;
        draw_rect(ui->list, cut_top(&room, 1), 0, ui->theme->line);
        draw_rect(ui->list, room, 0, ui->theme->well);
        ui_begin(ui, room);
        footer->draw(studio, slot->state, room);
        ui_end(ui);
    }
}

void panel_widgets(Studio *studio, Rect area) {
    Ui *ui = &studio->ui;
    Rect rest = area;
    draw_rect(ui->list, cut_left(&rest, 1), 0, ui->theme->line);
    draw_rect(ui->list, rest, 0, ui->theme->surface);
    toolbar(studio, &rest);
    tabs(studio, cut_top(&rest, TAB_HEIGHT));
    headers(studio, &rest);
    footers(studio, &rest);
    Scroll *scroll = studio_scroll(studio);
    ui_scroll_begin(ui, rest, scroll);
    EACH_SLOT (slot, studio)
        if (slot->tool->panel && studio_shows_tab(studio, slot->tool->tab))
            slot->tool->panel(studio, slot->state);
    ui_scroll_end(ui, scroll);
    ui_block(ui, area);
}
