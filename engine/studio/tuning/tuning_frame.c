// What stays in view around the list of tunables: offers and presets above it; help, search and
// saving under it.
#include "studio/tuning/tuning.h"

#define FIND_FIELD "find a tunable"
#define NAME_FIELD "name the preset"
enum { MOST_PINNED_PRESETS = 8, HELP_HEIGHT = 51, FOOTER_HEIGHT = 120 };

typedef enum { UNDECIDED, DECIDED_YES, DECIDED_NO } Decision;

static Decision ask(Ui *ui, const char *question, const char *yes, const char *no) {
    TextStyle style = ui_style(ui, TEXT_BODY);
    float height = ui_paragraph_height(ui, question, style, ui_width(ui) - 2 * UI_MARGIN);
    Rect card = ui_row(ui, height + UI_ROW + 20), inner = rect_inset(card, UI_MARGIN, 8);
    draw_rect(ui->list, card, UI_RADIUS, color_faded(ui->theme->changed, 0.12F));
    Rect buttons = cut_bottom(&inner, UI_ROW);
    ui_text_box(ui, inner, question, style);
    if (ui_button_right(ui, &buttons, (ButtonLook){.label = yes, .lit = true}))
        return DECIDED_YES;
    cut_right(&buttons, UI_GAP);
    return ui_button_right(ui, &buttons, (ButtonLook){.label = no}) ? DECIDED_NO : UNDECIDED;
}

static void offer_unsaved(Studio *studio, Unsaved *unsaved) {
    enum { MOST_NAMED = 4 };
    const Settings *offered = &unsaved->offered;
    char question[600] = "Not saved last time:";
    for (size_t i = 0; i < offered->count && i <= MOST_NAMED; i++) {
        char *end = question + strlen(question);
        size_t room = sizeof question - strlen(question);
        if (i == MOST_NAMED)
            string_format(end, room, " and %zu more", offered->count - i);
        else
            string_format(end, room, "%s %s %s", i ? "," : "", offered->items[i].name.text,
                          offered->items[i].value.text);
    }
    Decision decision = ask(&studio->ui, question, "Restore", "Discard");
    if (decision != UNDECIDED)
        unsaved_answer(studio, unsaved, decision == DECIDED_YES);
}

static void offer_move(Studio *studio, Tuning *tuning) {
    bool watching = session_playback(studio->session);
    char question[sizeof(Error) + 80];
    string_format(question, sizeof question, "%s. %s", tuning->unwritable.text,
                  watching ? "Take these values to the game itself?"
                           : "Keep these values in a variant of your own?");
    Decision decision =
        ask(&studio->ui, question, watching ? "Open the game (Ctrl+S)" : "Make a variant (Ctrl+S)",
            "Cancel");
    if (decision == DECIDED_YES)
        tuning_move_values(studio);
    if (decision != UNDECIDED)
        tuning->unwritable.text[0] = '\0';
}

static void name_preset(Studio *studio, Tuning *tuning) {
    Ui *ui = &studio->ui;
    Rect row = ui_row(ui, UI_ROW);
    ui_label(ui, cut_left(&row, 140), "Name, then Enter", ui_style(ui, TEXT_MUTED));
    bool entered = !event_has_pointer(&ui->event);
    const char *typed = ui_field(ui, row, NAME_FIELD, "", ALIGN_LEFT);
    tuning->naming = ui_field_draft(ui, NAME_FIELD);
    if (typed && entered)
        tuning_save_preset(studio, typed);
}

void tuning_presets(Studio *studio, Tuning *tuning, bool in_header) {
    Ui *ui = &studio->ui;
    const Tunables *tunables = studio_tunables(studio);
    if (!tunables->all.count || in_header != (tunables->presets.count <= MOST_PINNED_PRESETS))
        return;
    bool changed = tuning->unsaved.now.count > 0;
    Rect row = {0};
    ButtonLook own = {.label = "default", .tip = "The values in the script", .lit = !changed};
    if (ui_chip(ui, &row, own))
        tuning_apply_by_hand(studio, &(Settings){0});
    for (size_t i = 0; i < tunables->presets.count; i++) {
        const Preset *preset = &tunables->presets.items[i];
        if (ui_chip(ui, &row, (ButtonLook){.label = preset->name.text, .lit = i == tuning->preset}))
            tuning_apply_by_hand(studio, &preset->settings);
    }
    ButtonLook add = {.icon = ICON_PLUS, .tip = "Save these values as a preset", .flat = true};
    add.disabled = !changed;
    if (ui_chip(ui, &row, add)) {
        tuning->naming = true;
        ui_field_focus(ui, NAME_FIELD, "");
    }
    if (tuning->naming)
        name_preset(studio, tuning);
}

void tuning_header(Studio *studio, void *state) {
    Tuning *tuning = state;
    if (*tuning->unwritable.text)
        offer_move(studio, tuning);
    else if (tuning->unsaved.offered.count)
        offer_unsaved(studio, &tuning->unsaved);
    tuning_presets(studio, tuning, true);
}

static void help_text(Studio *studio, const TunableList *list, Rect area) {
    Ui *ui = &studio->ui;
    const Tunable *tunable =
        studio_tunable(studio, *list->hovered.text ? list->hovered.text : list->selected.text);
    if (!tunable)
        return;
    Rect heading = cut_top(&area, 18);
    TextStyle name = ui_style(ui, TEXT_STRONG), place = ui_style(ui, TEXT_SMALL);
    ui_label_left(ui, &heading, tunable->name.text, name, UI_MARGIN);
    char source[200];
    tuning_describe(studio, tunable, source, sizeof source);
    place.align = ALIGN_RIGHT;
    place.color = tuning_is_changed(studio, tunable) ? ui->theme->changed : place.color;
    ui_label(ui, heading, source, place);
    TextStyle help = ui_style(ui, TEXT_MUTED);
    help.size = 12;
    ui_text_box(ui, cut_bottom(&area, HELP_HEIGHT), tunable->help, help);
}

void tuning_find(Studio *studio, void *state) {
    studio_show_panel(studio, TUNING_TAB);
    ui_field_focus(&studio->ui, FIND_FIELD, ((Tuning *)state)->list.filter.text);
}

static void find_field(Ui *ui, TunableList *list, Rect area) {
    if (ui_field_draft(ui, FIND_FIELD) && event_is_key(&ui->event, "escape"))
        list->filter.text[0] = '\0';
    draw_outline(ui->list, rect_inset(area, -1, -1), UI_RADIUS + 1, 1, ui->theme->line);
    draw_icon(ui->list, ICON_SEARCH, (Point){cut_left(&area, 22).x + 13, rect_centre(area).y}, 13,
              *list->filter.text ? ui->theme->accent : ui->theme->muted);
    const char *typed = ui_hinted_field(ui, area, FIND_FIELD, list->filter.text, "Find");
    const char *text = typed ? typed : ui_field_draft(ui, FIND_FIELD);
    if (text)
        list->filter = name_of(text);
}

float tuning_footer_height(Studio *studio, void *state) {
    (void)state;
    return studio_tunables(studio)->all.count ? FOOTER_HEIGHT : 0;
}

void tuning_footer(Studio *studio, void *state, Rect area) {
    Tuning *tuning = state;
    Ui *ui = &studio->ui;
    area = rect_inset(area, UI_MARGIN, 9);
    Rect row = cut_bottom(&area, UI_ROW);
    cut_bottom(&area, UI_GAP);
    if (ui->drawing)
        help_text(studio, &tuning->list, area);
    size_t changed = tuning->unsaved.now.count;
    char label[40];
    string_format(label, sizeof label, changed ? "Save %zu" : "Saved", changed);
    ButtonLook save = {label, "Write the changed values into the script (Ctrl+S)",
                       changed ? ICON_SAVE : ICON_CHECK, .lit = true, .disabled = !changed};
    bool saving = ui_button(ui, cut_right(&row, 116), save);
    cut_right(&row, UI_MARGIN);
    find_field(ui, &tuning->list, row);
    if (saving)
        tuning_save(studio, tuning);
}
