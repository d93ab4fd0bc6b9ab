#include "studio/player/controls.h"

#include "studio/shell/shell.h"

void controls_recall(Studio *studio) {
    Session *session = studio->session;
    Error error;
    if (!bindings_read(session_bindings(session), session_slot(session).text, &error))
        studio_show_error(studio, &error);
}

static void remember(Studio *studio) {
    Session *session = studio->session;
    Error error;
    if (!bindings_write(session_bindings(session), session_slot(session).text, &error))
        studio_show_error(studio, &error);
}

static bool is_listed(const Action *action) {
    return action_first_button(action, DEVICE_KEYBOARD) || action_first_button(action, DEVICE_PAD);
}

bool controls_exist(const Studio *studio) {
    const Rules *rules = studio_world(studio)->rules;
    for (size_t i = 0; i < rules->actions.count; i++)
        if (is_listed(&rules->actions.items[i]))
            return true;
    return false;
}

// Such as "Space", "A", or "2: Left" for the second gamepad.
static Name button_title(const Studio *studio, Button button) {
    Name name = studio->host->key_name(studio->host->context, button);
    if (device_of(button) != DEVICE_PAD)
        return key_title(name.text);
    Name control = key_title(strchr(name.text, '_') + 1);
    unsigned pad = button_pad(button);
    return pad ? name_of(path_format("%u: %s", pad, control.text).text) : control;
}

static Path cell_text(const Studio *studio, const ControlsPage *page, const Action *action,
                      Device device) {
    if (page->device == device && string_equal(page->waiting.text, action->name.text))
        return path_format("%s", device == DEVICE_PAD ? ui_phrase(&studio->ui, "Press a button")
                                                      : ui_phrase(&studio->ui, "Press a key"));
    Action applied = bindings_apply(session_bindings(studio->session), action);
    Path text = {""};
    for (size_t i = 0; i < applied.button_count; i++)
        if (device_of(applied.buttons[i]) == device)
            text = path_format("%s%s%s", text.text, *text.text ? ", " : "",
                               button_title(studio, applied.buttons[i]).text);
    return *text.text ? text : path_format("–");
}

static void action_row(Studio *studio, ControlsPage *page, MenuFocus *focus, const Action *action) {
    Path key = cell_text(studio, page, action, DEVICE_KEYBOARD);
    Path pad = cell_text(studio, page, action, DEVICE_PAD);
    size_t chosen = item_cells(&studio->ui, focus, key_title(action->name.text).text,
                               (const char *const[]){key.text, pad.text});
    if (chosen != NOT_FOUND)
        *page = (ControlsPage){action->name, (Device)chosen};
}

void controls_rows(Studio *studio, ControlsPage *page, MenuFocus *focus) {
    Ui *ui = &studio->ui;
    Rect heading = ui_row(ui, UI_MARGIN);
    TextStyle style = ui_aligned(ui, TEXT_SMALL, ALIGN_CENTRE);
    ui_label(ui, item_cell_area(heading, DEVICE_KEYBOARD), ui_phrase(ui, "Keyboard"), style);
    ui_label(ui, item_cell_area(heading, DEVICE_PAD), ui_phrase(ui, "Gamepad"), style);
    const Rules *rules = studio_world(studio)->rules;
    for (size_t i = 0; i < rules->actions.count; i++)
        if (is_listed(&rules->actions.items[i]))
            action_row(studio, page, focus, &rules->actions.items[i]);
    if (item_button(ui, focus, ICON_UNDO, "Reset")) {
        session_bindings(studio->session)->count = 0;
        remember(studio);
    }
}

// These open the menu or leave full screen, so no action may take them.
static bool is_reserved(const UiEvent *event) {
    return event->button == button_named("escape") || event->button == button_named("f11") ||
           event_is_pad(event, PAD_START);
}

// The first gamepad stands for any, unless the game tells its gamepads apart.
static Button as_bound(const Action *action, Button pressed) {
    bool for_any = device_of(pressed) == DEVICE_PAD && button_pad(pressed) == 1 &&
                   button_pad(action_first_button(action, DEVICE_PAD)) == 0;
    return for_any ? button_on_pad(0, button_control(pressed)) : pressed;
}

bool controls_take_press(Studio *studio, ControlsPage *page, const UiEvent *event) {
    if (!*page->waiting.text || event->kind != UI_DOWN)
        return false;
    if (event->repeat)
        return true;
    const Rules *rules = studio_world(studio)->rules;
    size_t index = FIND_NAMED(&rules->actions, page->waiting.text);
    if (index != NOT_FOUND && device_of(event->button) == page->device && !is_reserved(event)) {
        const Action *action = &rules->actions.items[index];
        bindings_choose(session_bindings(studio->session), rules, action,
                        as_bound(action, event->button));
        remember(studio);
    }
    *page = (ControlsPage){0};
    return true;
}
