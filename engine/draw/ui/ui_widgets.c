// Buttons, switches, choices, sliders and headings.
#include "draw/ui/ui.h"

#include "base/maths.h"

#include <stdlib.h>

enum { ICON_SIZE = 16, PADDING = 10, KNOB = 6, SMOOTH_STEPS = 100 };

// With Shift, a knob follows this share of the pointer's movement.
#define FINE_DRAG 0.2F

static TextStyle centred(TextStyle style, Color color) {
    style.align = ALIGN_CENTRE;
    style.color = color;
    return style;
}

void ui_card(Ui *ui, Rect area) {
    draw_rect(ui->list, area, UI_RADIUS + 3, ui->theme->surface);
    draw_outline(ui->list, area, UI_RADIUS + 3, 1, ui->theme->hover);
}

Rect ui_dialog(Ui *ui, Rect room, float width, float height) {
    room = rect_inset(room, UI_MARGIN, UI_MARGIN);
    Rect card = rect_centred(room, fminf(width, room.width), fminf(height, room.height));
    draw_rect(ui->list, ui->bounds, 0, color_faded(ui->theme->background, 0.7F));
    ui_card(ui, card);
    return card;
}

static float content_width(const Ui *ui, ButtonLook look) {
    const char *words = ui_phrase(ui, look.label);
    float label = words ? ceilf(ui_text_width(ui, words, ui_style(ui, TEXT_BODY))) : 0;
    return label + (look.icon ? ICON_SIZE : 0) + (look.icon && look.label ? UI_GAP : 0);
}

float ui_button_width(const Ui *ui, ButtonLook look) {
    return look.label ? content_width(ui, look) + 2 * PADDING : UI_ROW;
}

static void draw_button(Ui *ui, Rect area, ButtonLook look) {
    const Theme *theme = ui->theme;
    bool hovered = !look.disabled && ui_hovered(ui, area);
    Color ink = look.disabled ? color_faded(theme->muted, 0.5F) : theme->text;
    if (look.lit && !look.disabled) {
        draw_rect(ui->list, area, UI_RADIUS, color_faded(theme->accent, hovered ? 0.85F : 1));
        ink = theme->on_accent;
    } else if (hovered || !look.flat) {
        draw_rect(ui->list, area, UI_RADIUS, hovered && !ui->held ? theme->hover : theme->control);
    }
    Rect content = rect_centred(area, fminf(content_width(ui, look), area.width - 4), area.height);
    if (look.icon) {
        draw_icon(ui->list, look.icon, rect_centre(cut_left(&content, ICON_SIZE)), ICON_SIZE, ink);
        cut_left(&content, UI_GAP);
    }
    if (look.label)
        ui_label(ui, content, ui_phrase(ui, look.label), centred(ui_style(ui, TEXT_BODY), ink));
    ui_tip(ui, area, look.tip);
}

bool ui_button(Ui *ui, Rect area, ButtonLook look) {
    if (ui->drawing && ui_visible(ui, area))
        draw_button(ui, area, look);
    bool chosen = ui_focused(ui, area, look.tip ? look.tip : look.label) && ui_focus_chosen(ui);
    return (chosen || ui_clicked(ui, area)) && !look.disabled;
}

bool ui_button_left(Ui *ui, Rect *row, ButtonLook look) {
    return ui_button(ui, cut_left(row, ui_button_width(ui, look)), look);
}

bool ui_button_right(Ui *ui, Rect *row, ButtonLook look) {
    return ui_button(ui, cut_right(row, ui_button_width(ui, look)), look);
}

bool ui_chip(Ui *ui, Rect *row, ButtonLook look) {
    float width = ui_button_width(ui, look);
    if (row->width < width)
        *row = ui_row(ui, UI_ROW);
    bool clicked = ui_button(ui, cut_left(row, width), look);
    cut_left(row, 4);
    return clicked;
}

bool ui_toggle(Ui *ui, Rect area, const char *label, bool *on) {
    const Theme *theme = ui->theme;
    bool clicked = (ui_focused(ui, area, label) && ui_focus_chosen(ui)) || ui_clicked(ui, area);
    bool hovered = ui_hovered(ui, area);
    *on = *on != clicked;
    Rect track = rect_centred(cut_right(&area, 32), 32, 18);
    Color off = hovered ? theme->hover : theme->control;
    draw_rect(ui->list, track, 9, *on ? theme->accent : off);
    draw_circle(ui->list, (Point){track.x + (*on ? 23.0F : 9.0F), track.y + 9}, KNOB,
                *on ? theme->on_accent : theme->muted);
    if (label)
        ui_label(ui, area, ui_phrase(ui, label), ui_style(ui, TEXT_BODY));
    return clicked;
}

bool ui_option(Ui *ui, const char *label, const char *help, bool *on) {
    Rect row = ui_row(ui, 38), words = row;
    cut_right(&words, 40);
    ui_label(ui, cut_top(&words, 21), ui_phrase(ui, label), ui_style(ui, TEXT_BODY));
    ui_label(ui, cut_top(&words, 14), ui_phrase(ui, help), ui_style(ui, TEXT_SMALL));
    return ui_toggle(ui, row, NULL, on);
}

static size_t choose_side_by_side(Ui *ui, Rect area, const Name *choices, size_t count,
                                  size_t chosen, float spare) {
    size_t picked = chosen;
    for (size_t i = 0; i < count; i++) {
        ButtonLook look = {.label = choices[i].text, .lit = i == chosen, .flat = true};
        Rect cell = cut_left(&area, roundf(content_width(ui, look) + spare / (float)count));
        if (ui_button(ui, cell, look))
            picked = i;
    }
    return picked;
}

static size_t choose_in_turn(Ui *ui, Rect area, const Name *choices, size_t count, size_t chosen) {
    bool back =
        ui_button(ui, cut_left(&area, UI_ROW), (ButtonLook){.icon = ICON_LEFT, .flat = true});
    bool on =
        ui_button(ui, cut_right(&area, UI_ROW), (ButtonLook){.icon = ICON_RIGHT, .flat = true});
    if (chosen < count)
        ui_label(ui, area, choices[chosen].text, centred(ui_style(ui, TEXT_BODY), ui->theme->text));
    on |= ui_clicked(ui, area);
    return back ? (chosen + count - 1) % count : on ? (chosen + 1) % count : chosen;
}

bool ui_choice(Ui *ui, Rect area, const Name *choices, size_t count, size_t *chosen) {
    if (count == 0)
        return false;
    float spare = area.width;
    for (size_t i = 0; i < count && spare > 0; i++)
        spare -= content_width(ui, (ButtonLook){.label = choices[i].text});
    draw_rect(ui->list, area, UI_RADIUS, ui->theme->well);
    size_t before = *chosen;
    *chosen = spare >= (float)count * PADDING
                  ? choose_side_by_side(ui, area, choices, count, before, spare)
                  : choose_in_turn(ui, area, choices, count, before);
    return *chosen != before;
}

static double step_of(SliderRange range) {
    if (range.step > 0)
        return range.step;
    return range.max > range.min ? pow(10, floor(log10((range.max - range.min) / SMOOTH_STEPS)))
                                 : 1;
}

// Rounds to 12 digits of the largest term, so that 0.3 - 0.1 - 0.2 is 0.
static double rounded_like(double value, double largest) {
    char digits[400];
    int decimals = (int)clamp(11 - floor(log10(largest)), 0, 300);
    string_format(digits, sizeof digits, "%.*f", decimals, value);
    return strtod(digits, NULL) + 0.0;
}

static double stepped(SliderRange range, double value, double steps) {
    double step = step_of(range);
    return rounded_like(value + steps * step, greater(fabs(value), fabs(steps * step) + step));
}

double slider_stepped(SliderRange range, double value, double steps) {
    return clamp(stepped(range, value, steps), lesser(range.min, value), greater(range.max, value));
}

static float slider_x(Rect track, SliderRange range, double value) {
    double share = range.max > range.min ? (value - range.min) / (range.max - range.min) : 0;
    return track.x + roundf(track.width * (float)clamp(share, 0, 1));
}

static double slider_value(Rect track, SliderRange range, float x) {
    double share = (x - track.x) / fmaxf(track.width, 1);
    if (share <= 0 || share >= 1)
        return share <= 0 ? range.min : range.max;
    double steps = round((lerp(range.min, range.max, share) - range.origin) / step_of(range));
    return clamp(stepped(range, range.origin, steps), range.min, range.max);
}

static void draw_slider(Ui *ui, Rect track, float knob, float origin, bool active) {
    const Theme *theme = ui->theme;
    draw_rect(ui->list, track, 2, active ? theme->hover : theme->control);
    draw_rect(ui->list, (Rect){track.x, track.y, knob - track.x, track.height}, 2, theme->accent);
    if (knob != origin) {
        Rect change = {fminf(knob, origin), track.y, fabsf(knob - origin), track.height};
        draw_rect(ui->list, change, 0, color_faded(theme->changed, knob > origin ? 1 : 0.4F));
        draw_rect(ui->list, (Rect){origin - 1, track.y - 3, 2, 10}, 0, theme->changed);
    }
    draw_circle(ui->list, (Point){knob, track.y + 2}, active ? KNOB + 1 : KNOB, theme->text);
}

bool ui_slider(Ui *ui, Rect area, const char *id, SliderRange range, double *value) {
    Rect track = rect_centred(area, area.width - 2 * (KNOB + 1), 4);
    double before = *value;
    float knob = slider_x(track, range, before);
    // Taking hold of the knob does not move it.
    if (ui_pressed(ui, area))
        ui->grip = fabsf(ui->pointer.x - knob) <= KNOB ? ui->pointer.x - knob : 0;
    if (ui_holding(ui, id) && ui->event.modifiers & MOD_SHIFT)
        ui->grip += (ui->pointer.x - ui->pointer_was.x) * (1 - FINE_DRAG);
    // A finger may yet turn out to be scrolling.
    if (ui_dragged(ui, area, id) && ui->swipe != SWIPE_UNSURE && ui->pointer.x - ui->grip != knob)
        *value = slider_value(track, range, ui->pointer.x - ui->grip);
    float notches = 0;
    ui->wheel = modff(ui->wheel + (ui->scrolling ? 0 : ui_wheel(ui, area)), &notches);
    if (ui_focused(ui, rect_inset(area, 0, 3), id))
        notches += ui_focus_steps(ui);
    if (notches != 0)
        *value = slider_stepped(range, before, notches);
    if (ui->drawing)
        draw_slider(ui, track, knob, slider_x(track, range, range.origin),
                    ui_holding(ui, id) || ui_hovered(ui, area));
    return *value != before;
}

bool ui_section(Ui *ui, const char *title, bool *open) {
    Rect row = ui_row(ui, UI_ROW);
    if (open && ui_clicked(ui, row))
        *open = !*open;
    if (ui->drawing && ui_visible(ui, row)) {
        TextStyle style = ui_style(ui, TEXT_STRONG);
        title = ui_phrase(ui, title);
        Color mark = ui_hovered(ui, row) ? ui->theme->text : ui->theme->muted;
        if (open)
            draw_icon(ui->list, *open ? ICON_DOWN : ICON_RIGHT, rect_centre(cut_left(&row, 16)), 12,
                      mark);
        ui_label_left(ui, &row, title, style, PADDING);
        draw_rect(ui->list, rect_centred(row, row.width, 1), 0, ui->theme->line);
    }
    return !open || *open;
}
