// Columns, and the input that widgets are made of.
#include "draw/ui/ui.h"

#include "base/maths.h"

enum { WHEEL_POINTS = 64, SHORTEST_THUMB = 28 };

static const UiColumn *column_of(const Ui *ui) {
    return &ui->columns[ui->depth];
}

void ui_restore_view(Ui *ui) {
    Rect clip = rect_scaled(column_of(ui)->clip, ui->scale);
    draw_view(ui->list, (View){.clip = clip, .scale = ui->scale, .opacity = 1});
}

void ui_begin(Ui *ui, Rect area) {
    Rect clip = rect_common(area, column_of(ui)->clip);
    if (ui->depth + 1 < UI_MAX_DEPTH)
        ui->depth++;
    ui->columns[ui->depth] = (UiColumn){area, clip, area.y};
    ui_restore_view(ui);
}

float ui_end(Ui *ui) {
    float used = fmaxf(column_of(ui)->next_y - column_of(ui)->area.y - UI_GAP, 0);
    if (ui->depth > 0)
        ui->depth--;
    ui_restore_view(ui);
    return used;
}

Rect ui_row(Ui *ui, float height) {
    UiColumn *column = &ui->columns[ui->depth];
    Rect row = {column->area.x, column->next_y, column->area.width, height};
    column->next_y += height + UI_GAP;
    return row;
}

float ui_width(const Ui *ui) {
    return column_of(ui)->area.width;
}

bool ui_visible(const Ui *ui, Rect area) {
    Rect seen = rect_common(area, column_of(ui)->clip);
    return seen.width > 0 && seen.height > 0;
}

static void scroll_within(Scroll *scroll, double offset, Rect window) {
    scroll->offset = roundf((float)clamp(offset, 0, fmaxf(scroll->height - window.height, 0)));
}

// A finger that goes up or down drags the column, whatever widget it landed on.
static void scroll_by_finger(Ui *ui, Rect area, Scroll *scroll) {
    if (ui->swipe != SWIPE_UP_OR_DOWN || ui->event.kind != UI_MOVE || ui->covered ||
        scroll->height <= area.height || !rect_holds(area, ui->swipe_from))
        return;
    Hash id = hash_integer(HASH_START, (uintptr_t)scroll);
    if (ui->held != id)
        ui->grip = scroll->offset + ui->pointer_was.y;
    ui->held = id;
    scroll->offset = ui->grip - ui->pointer.y;
    ui_use_event(ui);
}

void ui_scroll_begin(Ui *ui, Rect area, Scroll *scroll) {
    ui->focus.area = (Rect){0};
    scroll_by_finger(ui, area, scroll);
    scroll_within(scroll, scroll->offset, area);
    ui_begin(ui, area);
    UiColumn *column = &ui->columns[ui->depth];
    column->area = rect_inset(area, UI_MARGIN, 0);
    column->next_y += UI_GAP - scroll->offset;
}

static void scroll_bar(Ui *ui, Rect window, Scroll *scroll) {
    Rect rest = rect_inset(window, 0, 2), track = cut_right(&rest, UI_MARGIN - 1);
    float length = fmaxf(track.height * window.height / scroll->height, SHORTEST_THUMB);
    float travel = fmaxf(track.height - length, 1), range = scroll->height - window.height;
    Rect thumb = {track.x, track.y + travel * scroll->offset / range, track.width, length};
    char id[32];
    string_format(id, sizeof id, "scroll %p", (void *)scroll);
    if (ui_pressed(ui, track))
        ui->grip = rect_holds(thumb, ui->pointer) ? ui->pointer.y - thumb.y : length / 2;
    if (ui_dragged(ui, track, id))
        scroll_within(scroll, (ui->pointer.y - ui->grip - track.y) / travel * range, window);
    bool active = ui_holding(ui, id) || ui_hovered(ui, track);
    draw_rect(ui->list, rect_inset(thumb, 3, 0), 2.5F,
              active ? ui->theme->muted : ui->theme->hover);
}

void ui_scroll_end(Ui *ui, Scroll *scroll) {
    Rect window = rect_inset(column_of(ui)->area, -UI_MARGIN, 0);
    scroll->height = column_of(ui)->next_y + scroll->offset - window.y + UI_GAP;
    if (ui->focus.moved && ui->focus.area.height > 0)
        ui_scroll_to(ui, scroll, ui->focus.area);
    ui_end(ui);
    if (scroll->height <= window.height)
        return;
    float notches = ui_wheel(ui, window);
    ui->scrolling |= notches != 0;
    scroll_within(scroll, scroll->offset - notches * WHEEL_POINTS, window);
    scroll_bar(ui, window, scroll);
}

void ui_scroll_to(const Ui *ui, Scroll *scroll, Rect row) {
    Rect window = rect_inset(column_of(ui)->area, 0, UI_GAP);
    float above = window.y - row.y, below = row.y + row.height - window.y - window.height;
    scroll->offset += above > 0 ? -above : fmaxf(below, 0);
}

static bool is_under_pointer(const Ui *ui, Rect area) {
    return !ui->covered && rect_holds(area, ui->pointer) &&
           rect_holds(column_of(ui)->clip, ui->pointer);
}

static Hash id_of_area(Rect area) {
    return hash_bytes(HASH_START, &area, sizeof area);
}

bool ui_hovered(const Ui *ui, Rect area) {
    return is_under_pointer(ui, area) && (!ui->held || ui->held == id_of_area(area));
}

bool ui_pressed(const Ui *ui, Rect area) {
    return ui->event.kind == UI_DOWN && event_is_primary(&ui->event) && is_under_pointer(ui, area);
}

void ui_use_event(Ui *ui) {
    ui->event = (UiEvent){.kind = UI_NOTHING};
}

static bool follow(Ui *ui, Rect area, Hash id) {
    if (ui_pressed(ui, area))
        ui->held = id;
    else if (ui->held == id && event_is_release(&ui->event))
        ui->held = 0;
    else if (ui->held != id || ui->event.kind != UI_MOVE)
        return false;
    ui_use_event(ui);
    return true;
}

bool ui_clicked(Ui *ui, Rect area) {
    return !ui->drawing && follow(ui, area, id_of_area(area)) && !ui->held &&
           is_under_pointer(ui, area);
}

bool ui_dragged(Ui *ui, Rect area, const char *id) {
    return follow(ui, area, hash_string(HASH_START, id));
}

bool ui_holding(const Ui *ui, const char *id) {
    return ui->held && ui->held == hash_string(HASH_START, id);
}

float ui_wheel(Ui *ui, Rect area) {
    if (ui->event.kind != UI_WHEEL || !is_under_pointer(ui, area))
        return 0;
    float notches = ui->event.wheel;
    ui_use_event(ui);
    return notches;
}

bool ui_key(Ui *ui, const char *key) {
    if (ui->edit.id || !event_is_key(&ui->event, key))
        return false;
    ui_use_event(ui);
    return true;
}

void ui_block(Ui *ui, Rect area) {
    if (!is_under_pointer(ui, area))
        return;
    ui->covered = true;
    if (ui->event.kind == UI_WHEEL || event_is_pointer_press(&ui->event))
        ui_use_event(ui);
}

const char *ui_phrase(const Ui *ui, const char *english) {
    return phrase_in(ui->phrases, english);
}

void ui_tip(Ui *ui, Rect area, const char *text) {
    if (!ui->drawing || !text || !ui_hovered(ui, area))
        return;
    string_format(ui->tip, sizeof ui->tip, "%s", ui_phrase(ui, text));
    ui->tip_area = area;
}
