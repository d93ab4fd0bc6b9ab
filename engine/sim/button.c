#include "sim/button.h"

#include "base/text.h"

// clang-format off
static const char *const NAMES[BUTTON_FIRST_PAD] = {
    [4] = "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m",
    "n", "o", "p", "q", "r", "s", "t", "u", "v", "w", "x", "y", "z",
    "1", "2", "3", "4", "5", "6", "7", "8", "9", "0",
    "enter", "escape", "backspace", "tab", "space", "-", "=", "[", "]", "\\",
    [51] = ";", "'", "`", ",", ".", "/",
    [58] = "f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8", "f9", "f10", "f11", "f12",
    [73] = "insert", "home", "page_up", "delete", "end", "page_down", "right", "left", "down", "up",
    [88] = "keypad_enter", "keypad_1", "keypad_2", "keypad_3", "keypad_4", "keypad_5", "keypad_6",
    "keypad_7", "keypad_8", "keypad_9", "keypad_0",
    [224] = "left_ctrl", "left_shift", "left_alt",
    [228] = "right_ctrl", "right_shift", "right_alt",
    [BUTTON_MOUSE_LEFT] = "mouse_left", "mouse_middle", "mouse_right", "touch",
};

static const char *const CONTROLS[PAD_STRIDE] = {
    "a", "b", "x", "y", "back", "guide", "start", "left_stick", "right_stick",
    "left_shoulder", "right_shoulder", "up", "down", "left", "right",
};
// clang-format on

Button button_on_pad(unsigned pad, PadControl control) {
    return (Button)(BUTTON_FIRST_PAD + pad * PAD_STRIDE + control);
}

unsigned button_pad(Button button) {
    return button < BUTTON_FIRST_PAD ? 0 : (unsigned)(button - BUTTON_FIRST_PAD) / PAD_STRIDE;
}

PadControl button_control(Button button) {
    return (PadControl)((button - BUTTON_FIRST_PAD) % PAD_STRIDE);
}

bool button_matches(Button bound, Button pressed) {
    return bound == pressed || (pressed == BUTTON_TOUCH && bound == BUTTON_MOUSE_LEFT) ||
           (pressed >= BUTTON_FIRST_PAD && bound == button_on_pad(0, button_control(pressed)));
}

Name button_name(Button button) {
    Name name = {""};
    if (button < BUTTON_FIRST_PAD)
        string_format(name.text, sizeof name.text, "%s", NAMES[button] ? NAMES[button] : "");
    else if (CONTROLS[button_control(button)]) // a precision of 0 prints nothing for pad 0
        string_format(name.text, sizeof name.text, "pad%.0u_%s", button_pad(button),
                      CONTROLS[button_control(button)]);
    return name;
}

Button button_named(const char *name) {
    for (unsigned button = 0; button < BUTTON_FIRST_PAD; button++)
        if (NAMES[button] && string_equal(NAMES[button], name))
            return (Button)button;
    for (unsigned button = BUTTON_FIRST_PAD; *name && button < BUTTON_COUNT; button++)
        if (string_equal(button_name((Button)button).text, name))
            return (Button)button;
    return BUTTON_NONE;
}

void button_suggest(Suggestion *suggestion) {
    for (unsigned button = 0; button < BUTTON_COUNT; button++) {
        Name name = button_name((Button)button);
        if (*name.text)
            suggest_offer(suggestion, name.text);
    }
}
