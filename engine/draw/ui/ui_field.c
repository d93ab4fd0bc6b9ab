// A field of one line of text. The caret does not blink, so a window that waits stays still.
#include "draw/ui/ui.h"

enum { PADDING = 6 };

static Hash id_of(const char *id) {
    return hash_string(HASH_START + 1, id);
}

static size_t next_character(const UiEdit *edit, size_t from) {
    const char *next = edit->text + from;
    if (*next)
        utf8_next(&next);
    return (size_t)(next - edit->text);
}

static size_t previous_character(const UiEdit *edit, size_t from) {
    size_t previous = 0;
    while (from > 0 && next_character(edit, previous) < from)
        previous = next_character(edit, previous);
    return previous;
}

static size_t selection_start(const UiEdit *edit) {
    return edit->caret < edit->anchor ? edit->caret : edit->anchor;
}

static size_t selection_end(const UiEdit *edit) {
    return edit->caret + edit->anchor - selection_start(edit);
}

void ui_field_insert(Ui *ui, const char *text) {
    UiEdit *edit = &ui->edit;
    char tail[sizeof edit->text];
    string_format(tail, sizeof tail, "%s", edit->text + selection_end(edit));
    char *start = edit->text + selection_start(edit);
    size_t room = sizeof edit->text - selection_start(edit) - strlen(tail);
    string_format(start, room, "%.*s", (int)strcspn(text, "\r\n\t"), text);
    edit->caret = edit->anchor = strlen(edit->text);
    memcpy(edit->text + edit->caret, tail, strlen(tail) + 1);
    edit->composing = false;
}

static void compose(Ui *ui, const char *text) {
    size_t start = selection_start(&ui->edit);
    if (!*text && !ui->edit.composing)
        return;
    ui_field_insert(ui, text);
    ui->edit.anchor = start;
    ui->edit.composing = *text;
}

void ui_field_focus(Ui *ui, const char *id, const char *text) {
    ui->edit = (UiEdit){.id = id_of(id), .seen = true};
    ui_field_insert(ui, text);
    ui->edit.anchor = 0;
}

const char *ui_field_draft(const Ui *ui, const char *id) {
    return ui->edit.id && ui->edit.id == id_of(id) ? ui->edit.text : NULL;
}

static void move_caret(UiEdit *edit, UiEvent key) {
    bool extends = key.modifiers & MOD_SHIFT, collapses = !extends && edit->caret != edit->anchor;
    key.modifiers = 0;
    if (event_is_key(&key, "left"))
        edit->caret = collapses ? selection_start(edit) : previous_character(edit, edit->caret);
    else if (event_is_key(&key, "right"))
        edit->caret = collapses ? selection_end(edit) : next_character(edit, edit->caret);
    else if (event_is_key(&key, "home"))
        edit->caret = 0;
    else if (event_is_key(&key, "end"))
        edit->caret = strlen(edit->text);
    else
        return;
    if (!extends)
        edit->anchor = edit->caret;
}

static void erase(Ui *ui, size_t towards) {
    if (ui->edit.caret == ui->edit.anchor)
        ui->edit.caret = towards;
    ui_field_insert(ui, "");
}

// True if the typing is done.
static bool take_key(Ui *ui) {
    UiEdit *edit = &ui->edit;
    const UiEvent *key = &ui->event;
    bool done = event_is_key(key, "enter") || event_is_key(key, "tab");
    if (event_is_key(key, "escape"))
        edit->id = 0;
    else if (event_is_key(key, "backspace"))
        erase(ui, previous_character(edit, edit->caret));
    else if (event_is_key(key, "delete"))
        erase(ui, next_character(edit, edit->caret));
    else if (event_is_key(key, "ctrl+a"))
        edit->anchor = 0, edit->caret = strlen(edit->text);
    else if (event_is_key(key, "ctrl+s") || event_is_key(key, "ctrl+q"))
        return true; // and the command then sees what was typed
    else
        move_caret(edit, *key);
    ui_use_event(ui);
    return done;
}

static float width_up_to(const Ui *ui, size_t end) {
    char start[sizeof ui->edit.text];
    string_format(start, sizeof start, "%.*s", (int)end, ui->edit.text);
    return ui_text_width(ui, start, ui_style(ui, TEXT_BODY));
}

// Where the text starts, which keeps the caret in view.
static float text_left(const Ui *ui, Rect inner, Align align) {
    float spare = fmaxf(inner.width - width_up_to(ui, strlen(ui->edit.text)), 0);
    return inner.x + spare * (float)align / 2 -
           fmaxf(width_up_to(ui, ui->edit.caret) - inner.width, 0);
}

static size_t character_at(const Ui *ui, float x) {
    size_t at = 0;
    for (size_t next; (next = next_character(&ui->edit, at)) > at; at = next)
        if ((width_up_to(ui, at) + width_up_to(ui, next)) / 2 > x)
            break;
    return at;
}

static void draw_draft(Ui *ui, Rect area, Rect inner, float left) {
    const UiEdit *edit = &ui->edit;
    draw_outline(ui->list, area, UI_RADIUS, 1, ui->theme->accent);
    ui_begin(ui, rect_inset(area, 2, 0));
    float from = left + width_up_to(ui, selection_start(edit));
    float to = left + width_up_to(ui, selection_end(edit));
    Rect mark = {from, inner.y, to - from, inner.height};
    if (edit->composing)
        draw_rect(ui->list, cut_bottom(&mark, 1), 0, ui->theme->text);
    else
        draw_rect(ui->list, mark, 0, color_faded(ui->theme->accent, 0.4F));
    draw_text(ui->list, edit->text, strlen(edit->text), (Point){left, rect_centre(area).y},
              ui_style(ui, TEXT_BODY));
    Rect caret = {floorf(left + width_up_to(ui, edit->caret)), inner.y, 1, inner.height};
    draw_rect(ui->list, caret, 0, ui->theme->text);
    ui_end(ui);
}

static const char *edit_field(Ui *ui, Rect area, const char *id, Align align) {
    UiEdit *edit = &ui->edit;
    Rect inner = rect_inset(area, PADDING, 4);
    float left = text_left(ui, inner, align);
    edit->seen = true;
    edit->area = area;
    bool pressed = ui_pressed(ui, area);
    if (ui_dragged(ui, area, id))
        edit->caret = character_at(ui, ui->pointer.x - left);
    if (pressed)
        edit->anchor = edit->caret;
    if (ui->event.kind == UI_TEXT || ui->event.kind == UI_COMPOSE) {
        (ui->event.kind == UI_TEXT ? ui_field_insert : compose)(ui, ui->event.text);
        ui_use_event(ui);
    }
    if (ui->event.kind == UI_DOWN && edit->composing) // the keys are the input method's
        ui_use_event(ui);
    if (ui->event.kind == UI_DOWN && ui->event.button < BUTTON_MOUSE_LEFT && take_key(ui)) {
        edit->id = 0;
        return edit->text;
    }
    if (ui->drawing)
        draw_draft(ui, area, inner, left);
    return NULL;
}

const char *ui_field(Ui *ui, Rect area, const char *id, const char *text, Align align) {
    draw_rect(ui->list, area, UI_RADIUS, ui->theme->well);
    bool chosen = ui_focused(ui, area, id) && ui_focus_chosen(ui);
    if (ui_field_draft(ui, id))
        return edit_field(ui, area, id, align);
    if (ui->ended.id && ui->ended.id == id_of(id))
        return ui->ended.text;
    if (chosen || ui_pressed(ui, area)) {
        ui_field_focus(ui, id, text);
        ui->edit.area = area;
        ui_use_event(ui);
    }
    if (ui_hovered(ui, area))
        draw_outline(ui->list, area, UI_RADIUS, 1, ui->theme->hover);
    TextStyle style = ui_aligned(ui, TEXT_BODY, align);
    ui_label(ui, rect_inset(area, PADDING, 0), text, style);
    return NULL;
}

const char *ui_hinted_field(Ui *ui, Rect area, const char *id, const char *text, const char *hint) {
    const char *typed = ui_field(ui, area, id, text, ALIGN_LEFT);
    if (!typed && !*text && !ui_field_draft(ui, id))
        ui_label(ui, rect_inset(area, PADDING, 0), ui_phrase(ui, hint), ui_style(ui, TEXT_MUTED));
    return typed;
}
