// The keyboard's way round the widgets, which are counted afresh in each pass.
#include "draw/ui/ui.h"

static bool takes_key(Ui *ui, const char *key) {
    UiEvent event = ui->event;
    event.modifiers &= ~(unsigned)MOD_CTRL;
    if (!ui->focus.has_keys || ui->edit.id || !event_is_key(&event, key))
        return false;
    ui_use_event(ui);
    return true;
}

void ui_focus_begin(Ui *ui, bool has_keys) {
    UiFocus *focus = &ui->focus;
    focus->counting = true;
    focus->has_keys = has_keys;
    focus->count = focus->found = 0;
    if (event_is_pointer_press(&ui->event))
        focus->place = 0;
}

static void move_to(UiFocus *focus, size_t place) {
    *focus = (UiFocus){.place = place, .moved = true};
}

bool ui_focus_end(Ui *ui) {
    UiFocus *focus = &ui->focus;
    size_t count = focus->count, before = focus->place;
    bool scrolled = focus->moved && ui->drawing;
    focus->counting = false;
    focus->moved &= !ui->drawing;
    if (focus->found)
        focus->place = focus->found;
    else if (focus->place) // it has gone, and its neighbour takes over
        move_to(focus, before < count ? before : count);
    if (count > 0 && takes_key(ui, "down"))
        move_to(focus, focus->place % count + 1);
    else if (count > 0 && takes_key(ui, "up"))
        move_to(focus, focus->place > 1 ? focus->place - 1 : count);
    else if (focus->place && takes_key(ui, "escape"))
        focus->place = 0;
    return ui->drawing && (scrolled || focus->moved || focus->place != before);
}

bool ui_focused(Ui *ui, Rect area, const char *name) {
    UiFocus *focus = &ui->focus;
    if (!focus->counting)
        return false;
    bool is_in_place = ++focus->count == focus->place;
    Hash id = hash_string(HASH_START, name ? name : "");
    if (is_in_place && !focus->id)
        focus->id = id;
    if (!focus->place || focus->id != id || (focus->found && !is_in_place))
        return false;
    focus->found = focus->count;
    if (!is_in_place)
        return false;
    focus->area = area;
    draw_outline(ui->list, area, UI_RADIUS, 2, ui->theme->text);
    return true;
}

bool ui_focus_chosen(Ui *ui) {
    return !ui->event.repeat && takes_key(ui, "enter");
}

float ui_focus_steps(Ui *ui) {
    return takes_key(ui, "right") ? 1.0F : takes_key(ui, "left") ? -1.0F : 0.0F;
}
