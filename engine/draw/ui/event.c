#include "draw/ui/event.h"

static unsigned take_modifier(const char **key, const char *prefix, unsigned modifier) {
    if (!string_starts_with(*key, prefix))
        return 0;
    *key += strlen(prefix);
    return modifier;
}

bool event_is_key(const UiEvent *event, const char *key) {
    if (event->kind != UI_DOWN)
        return false;
    unsigned modifiers = take_modifier(&key, "ctrl+", MOD_CTRL);
    modifiers |= take_modifier(&key, "alt+", MOD_ALT);
    modifiers |= take_modifier(&key, "shift+", MOD_SHIFT);
    if (modifiers != event->modifiers)
        return false;
    if (strlen(key) == 1 && event->character > ' ' && event->character <= '~')
        return event->character == (uint32_t)*key;
    Name name = button_name(event->button);
    return string_equal(string_equal(name.text, "keypad_enter") ? "enter" : name.text, key);
}

bool event_has_pointer(const UiEvent *event) {
    if (event->kind == UI_DOWN || event->kind == UI_UP)
        return event->button >= BUTTON_MOUSE_LEFT && event->button <= BUTTON_TOUCH;
    return event->kind == UI_MOVE || event->kind == UI_WHEEL;
}

bool event_is_pointer_press(const UiEvent *event) {
    return event->kind == UI_DOWN && event_has_pointer(event);
}

bool event_is_pad(const UiEvent *event, PadControl control) {
    return event->kind == UI_DOWN && button_matches(button_on_pad(0, control), event->button);
}

bool event_is_finger(const UiEvent *event) {
    return event->kind >= UI_FINGER_DOWN && event->kind <= UI_FINGER_UP;
}

bool event_is_primary(const UiEvent *event) {
    return event->button == BUTTON_MOUSE_LEFT || event->button == BUTTON_TOUCH;
}
