// One tunable's row: its name, a slider and a field or else a switch or its choices, and reset.
#include "base/maths.h"
#include "studio/tuning/tuning.h"

enum {
    FIELD_WIDTH = 56,
    UNIT_WIDTH = 52,
    RESET_WIDTH = 20,
    SWITCH_WIDTH = 38,
    NARROW = 340,
    NARROWEST_NAMES = 104
};

static SliderRange range_of(const Studio *studio, const Tunable *tunable) {
    return (SliderRange){tunable->min, tunable->max, tunable->step,
                         tuning_saved_value(studio, tunable)};
}

static Name shown_value(const Tunable *tunable, double value) {
    Name text = tunable_text(tunable, value);
    if (tunable->type == TUNABLE_NUMBER && strlen(text.text) > 7)
        string_format(text.text, sizeof text.text, "%.4g", value);
    return text;
}

static Name shown_saved_value(const Studio *studio, const Tunable *tunable) {
    return tunable->type == TUNABLE_CURVE
               ? name_of("the dashed line")
               : shown_value(tunable, tuning_saved_value(studio, tunable));
}

static bool has_editor(const Tunable *tunable) {
    return tunable->type == TUNABLE_COLOR || tunable->type == TUNABLE_CURVE;
}

void tuning_describe(const Studio *studio, const Tunable *tunable, char *text, size_t size) {
    const Setup *setup = game_setup(session_game(studio->session));
    Place place = tunable->set_at;
    const char *file =
        place.file < setup->files.count ? setup->files.items[place.file]->label.text : "";
    const Tuning *tuning = tuning_of(studio);
    if (FIND_NAMED(&tuning->step_values, tunable->name.text) != NOT_FOUND)
        string_format(text, size, "%s in step %zu", shown_saved_value(studio, tunable).text,
                      tuning->step.index + 1);
    else if (tuning_is_changed(studio, tunable))
        string_format(text, size, "%s in %s:%d", shown_saved_value(studio, tunable).text, file,
                      place.line);
    else
        string_format(text, size, "set in %s:%d", file, place.line);
}

void tuning_type_value(Studio *studio, const Tunable *tunable) {
    if (tunable->type == TUNABLE_NUMBER)
        ui_field_focus(&studio->ui, widget_id("value", tunable).text,
                       number_text(tunable->value).text);
    else if (has_editor(tunable))
        tuning_editor_type(studio, tunable);
    else
        tuning_step(studio, tunable, 1, false);
}

void tuning_step(Studio *studio, const Tunable *tunable, double steps, bool joins) {
    if (has_editor(tunable))
        return;
    double count = tunable->type == TUNABLE_FLAG ? 2 : (double)tunable->choices.count;
    double value = tunable->type == TUNABLE_NUMBER
                       ? slider_stepped(range_of(studio, tunable), tunable->value, steps)
                       : fmod(tunable->value + count + (steps > 0 ? 1 : -1), count);
    tuning_set(studio, tunable, value, joins);
}

static void value_field(Studio *studio, const Tunable *tunable, Rect area) {
    Ui *ui = &studio->ui;
    Name shown = shown_value(tunable, tunable->value);
    const char *typed =
        ui_field(ui, area, widget_id("value", tunable).text, shown.text, ALIGN_RIGHT);
    if (!typed)
        return;
    Name text = name_of(typed);
    char *trimmed = string_trim(text.text);
    number_normalise(trimmed);
    if (*trimmed && !string_equal(trimmed, shown.text))
        tuning_set_text(studio, tunable, trimmed, false);
}

static void value_slider(Studio *studio, const Tunable *tunable, Rect area) {
    Ui *ui = &studio->ui;
    TunableList *list = &tuning_of(studio)->list;
    WidgetId id = widget_id("slider", tunable);
    if (ui_pressed(ui, area) || (ui->event.kind == UI_WHEEL && !ui->held))
        list->dragging = false;
    double value = tunable->value;
    if (ui_slider(ui, area, id.text, range_of(studio, tunable), &value)) {
        tuning_set(studio, tunable, value, list->dragging);
        list->dragging = true;
    }
}

// The slider, the switch or the choices.
static void control(Studio *studio, const Tunable *tunable, Rect area) {
    Ui *ui = &studio->ui;
    bool on = tunable->value != 0;
    size_t chosen = tunable->type == TUNABLE_CHOICE ? (size_t)tunable->value : 0;
    if (tunable->type == TUNABLE_NUMBER)
        value_slider(studio, tunable, rect_inset(area, 0, -UI_GAP / 2.0F));
    else if (has_editor(tunable))
        tuning_editor_control(studio, tunable, area);
    else if (tunable->type == TUNABLE_FLAG &&
             ui_toggle(ui, cut_left(&area, SWITCH_WIDTH), NULL, &on))
        tuning_set(studio, tunable, on, false);
    else if (tunable->type == TUNABLE_CHOICE &&
             ui_choice(ui, rect_inset(area, UI_GAP, 0), tunable->choices.items,
                       tunable->choices.count, &chosen))
        tuning_set(studio, tunable, (double)chosen, false);
}

static void reset_button(Studio *studio, const Tunable *tunable, Rect area) {
    if (!tuning_is_changed(studio, tunable))
        return;
    char tip[2 * sizeof(Name)];
    string_format(tip, sizeof tip, ui_phrase(&studio->ui, "Back to %s"),
                  shown_saved_value(studio, tunable).text);
    if (ui_button(&studio->ui, area, (ButtonLook){.icon = ICON_UNDO, .tip = tip, .flat = true}))
        tuning_reset(studio, tunable);
}

static void name_label(Studio *studio, const Tunable *tunable, Rect area) {
    Ui *ui = &studio->ui;
    TextStyle style = ui_style(ui, TEXT_BODY);
    if (tuning_is_changed(studio, tunable)) {
        style.color = ui->theme->changed;
        draw_circle(ui->list, (Point){area.x - 6, rect_centre(area).y}, 2.5F, style.color);
    }
    ui_label(ui, area, ui_phrase(ui, tunable_label(tunable)), style);
}

// Takes reset, and a number's field and unit, from the right of the row.
static void row_end(Studio *studio, const Tunable *tunable, Rect *row) {
    reset_button(studio, tunable, cut_right(row, RESET_WIDTH));
    if (tunable->type != TUNABLE_NUMBER)
        return;
    Rect unit = cut_right(row, UNIT_WIDTH);
    cut_left(&unit, 5);
    ui_label(&studio->ui, unit, tunable->unit, ui_style(&studio->ui, TEXT_SMALL));
    value_field(studio, tunable, cut_right(row, FIELD_WIDTH));
    cut_right(row, 4);
}

float tuning_name_width(const Studio *studio, Rect row) {
    const Ui *ui = &studio->ui;
    float longest =
        ui_text_width(ui, tuning_of(studio)->list.longest.text, ui_style(ui, TEXT_BODY));
    return floorf((float)clamp(longest + UI_MARGIN, NARROWEST_NAMES, row.width * 0.42));
}

void tuning_row(Studio *studio, const Tunable *tunable, Rect row) {
    name_label(studio, tunable, cut_left(&row, tuning_name_width(studio, row)));
    row_end(studio, tunable, &row);
    control(studio, tunable, row);
}

static void narrow_rows(Studio *studio, const Tunable *tunable, Rect row) {
    row_end(studio, tunable, &row);
    bool is_flag = tunable->type == TUNABLE_FLAG;
    control(studio, tunable,
            is_flag ? cut_right(&row, SWITCH_WIDTH) : ui_row(&studio->ui, UI_ROW - 4));
    name_label(studio, tunable, row);
}

void tuning_rows(Studio *studio, const char *name) {
    Ui *ui = &studio->ui;
    const Tunable *tunable = studio_tunable(studio, name);
    if (!tunable)
        return;
    Rect row = ui_row(ui, UI_ROW - 2);
    ui_tip(ui, (Rect){row.x, row.y, tuning_name_width(studio, row), row.height}, tunable->help);
    (row.width >= NARROW ? tuning_row : narrow_rows)(studio, tunable, row);
    tuning_editor(studio, tunable);
}
