// Colours and curves in the panel: the value as text in the row, and a picker or a plot under it.
#include "draw/ui/color_picker.h"
#include "studio/tuning/tuning.h"

enum { SWATCH_WIDTH = 44, PICKER_HEIGHT = 120, CURVE_HEIGHT = 140, UNIT_WIDTH = 52 };

#define CURVE_TIP "Drag a point below. Click to add one, and right-click to remove one."

// A curve may be too long for a field, and is then only dragged.
static bool can_be_typed(const Tunable *tunable) {
    return strlen(tunable->text) < UI_FIELD_SIZE;
}

void tuning_editor_type(Studio *studio, const Tunable *tunable) {
    if (can_be_typed(tunable))
        ui_field_focus(&studio->ui, widget_id("value", tunable).text, tunable->text);
}

static void swatch(Ui *ui, TunableList *list, const Tunable *tunable, Rect area) {
    bool open = string_equal(list->picking.text, tunable->name.text);
    draw_rect(ui->list, area, UI_RADIUS, (Color)tunable->value);
    draw_outline(ui->list, area, UI_RADIUS, open ? 2 : 1,
                 open || ui_hovered(ui, area) ? ui->theme->text : ui->theme->muted);
    if (ui_clicked(ui, area))
        list->picking = open ? (Name){""} : tunable->name;
}

void tuning_editor_control(Studio *studio, const Tunable *tunable, Rect area) {
    Ui *ui = &studio->ui;
    cut_left(&area, UI_GAP);
    Rect unit = cut_right(&area, UNIT_WIDTH);
    cut_left(&unit, 5);
    ui_label(ui, unit, tunable->unit, ui_style(ui, TEXT_SMALL));
    if (tunable->type == TUNABLE_COLOR) {
        swatch(ui, &tuning_of(studio)->list, tunable, cut_left(&area, SWATCH_WIDTH));
        cut_left(&area, UI_GAP);
    } else {
        ui_tip(ui, area, CURVE_TIP);
    }
    if (!can_be_typed(tunable))
        return;
    const char *typed =
        ui_field(ui, area, widget_id("value", tunable).text, tunable->text, ALIGN_LEFT);
    Name text = name_of(typed ? typed : "");
    const char *trimmed = string_trim(text.text);
    if (*trimmed)
        tuning_set_text(studio, tunable, trimmed, false);
}

static bool pick_color(Studio *studio, const Tunable *tunable, Rect area, Name *text) {
    Color color = (Color)tunable->value;
    bool changed =
        ui_color_picker(&studio->ui, rect_inset(area, UI_GAP, UI_GAP),
                        widget_id("picker", tunable).text, &tuning_of(studio)->list.hsv, &color);
    *text = color_text(color);
    return changed;
}

static bool drag_curve(Studio *studio, const Tunable *tunable, Rect area, Name *text) {
    Polyline line = *tunable->curve, saved;
    polyline_parse(tuning_saved_text(studio, tunable).text, &saved, IGNORE_ERROR("it has loaded"));
    CurveLook look = {{tunable->min, tunable->max, tunable->step, 0}, &saved};
    return ui_curve_editor(&studio->ui, area, widget_id("curve", tunable).text, look,
                           &tuning_of(studio)->list.curve_drag, &line) &&
           polyline_text(&line, text);
}

void tuning_editor(Studio *studio, const Tunable *tunable) {
    Ui *ui = &studio->ui;
    TunableList *list = &tuning_of(studio)->list;
    bool is_curve = tunable->type == TUNABLE_CURVE;
    if (!is_curve &&
        !(tunable->type == TUNABLE_COLOR && string_equal(list->picking.text, tunable->name.text)))
        return;
    Rect area = ui_row(ui, is_curve ? CURVE_HEIGHT : PICKER_HEIGHT);
    if (!ui_visible(ui, area))
        return;
    if (ui_hovered(ui, area))
        list->hovered = tunable->name;
    if (ui->event.kind == UI_DOWN && ui_hovered(ui, area))
        list->dragging = false;
    Name text;
    if ((is_curve ? drag_curve : pick_color)(studio, tunable, area, &text)) {
        tuning_set_text(studio, tunable, text.text, list->dragging);
        list->dragging = true;
    }
}
