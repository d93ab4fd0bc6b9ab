// The panel's frame: the toolbar, the tabs, and the tools' rows under them.
#include "studio/shell.h"

#include <ctype.h>

enum { BUTTON_SIDE = 28, TAB_HEIGHT = 34, TAB_PADDING = 20 };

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

static void command_button(Studio *studio, const Slot *slot, const ToolKey *key, Rect area) {
    char tip[160] = "";
    if (key->help && ui_hovered(&studio->ui, area))
        string_format(tip, sizeof tip, key->key ? "%s (%s)" : "%s%s", key->help,
                      key_title(key->key ? key->key : "").text);
    ButtonLook look = {.icon = key->icon, .tip = tip, .flat = true};
    look.lit = key->lit && key->lit(studio, slot->state);
    if (ui_button(&studio->ui, rect_centred(area, BUTTON_SIDE - 2, BUTTON_SIDE - 2), look))
        key->run(studio, slot->state);
}

// The buttons are shared evenly between as few rows as will hold them.
static void toolbar(Studio *studio, Rect *area) {
    float count = 0;
    EACH_SLOT (slot, studio)
        EACH_KEY (key, slot->tool)
            count += key->icon ? 1 : 0;
    Rect row = {0}, inner = rect_inset(*area, UI_GAP, UI_GAP);
    float rows = ceilf(count / fmaxf(floorf(inner.width / BUTTON_SIDE), 1));
    float cell = floorf(inner.width / ceilf(count / rows));
    draw_rect(studio->ui.list, cut_top(area, rows * BUTTON_SIDE + 2 * UI_GAP), 0,
              studio->ui.theme->well);
    EACH_SLOT (slot, studio) {
        EACH_KEY (key, slot->tool) {
            if (key->icon && row.width < cell)
                row = cut_top(&inner, BUTTON_SIDE);
            if (key->icon)
                command_button(studio, slot, key, cut_left(&row, cell));
        }
    }
}

static void tab_button(Studio *studio, size_t index, Rect area) {
    Ui *ui = &studio->ui;
    bool chosen = index == studio->shell->tab;
    TextStyle style = ui_style(ui, chosen || ui_hovered(ui, area) ? TEXT_BODY : TEXT_MUTED);
    style.align = ALIGN_CENTRE;
    ui_label(ui, area, studio->shell->tabs.items[index].title, style);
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
        spare -= ceilf(ui_text_width(ui, shell->tabs.items[i].title, style));
    float padding = fminf(floorf(spare / (float)shell->tabs.count), TAB_PADDING);
    for (size_t i = 0; i < shell->tabs.count; i++) {
        float width = ceilf(ui_text_width(ui, shell->tabs.items[i].title, style));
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
    cut_top(area, used > 0 ? used + UI_GAP + 4 : 0);
}

static void footers(Studio *studio, Rect *area) {
    Ui *ui = &studio->ui;
    EACH_SLOT (slot, studio) {
        const Strip *footer = &slot->tool->footer;
        if (!footer->size || !studio_shows_tab(studio, slot->tool->tab))
            continue;
        Rect room = cut_bottom(area, footer->size(studio, slot->state));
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
