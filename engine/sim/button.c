#include "sim/button.h"

#include "base/text.h"

#include <ctype.h>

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
    "ctrl", "shift", "alt",
};

static const char *const CONTROLS[PAD_STRIDE] = {
    "a", "b", "x", "y", "back", "guide", "start", "left_stick", "right_stick",
    "left_shoulder", "right_shoulder", "up", "down", "left", "right",
};

static const char *const ALIASES[][2] = {
    {"lctrl", "left_ctrl"}, {"lshift", "left_shift"}, {"lalt", "left_alt"},
    {"rctrl", "right_ctrl"}, {"rshift", "right_shift"}, {"ralt", "right_alt"},
    {"control", "ctrl"}, {"return", "enter"}, {"esc", "escape"}, {"spacebar", "space"},
    {"del", "delete"}, {"pgup", "page_up"}, {"pgdn", "page_down"},
    {"arrowleft", "left"}, {"arrowright", "right"}, {"arrowup", "up"}, {"arrowdown", "down"},
    {"minus", "-"}, {"equals", "="}, {"comma", ","}, {"period", "."}, {"slash", "/"},
    {"kpenter", "keypad_enter"}, {"kp0", "keypad_0"}, {"kp1", "keypad_1"}, {"kp2", "keypad_2"},
    {"kp3", "keypad_3"}, {"kp4", "keypad_4"}, {"kp5", "keypad_5"}, {"kp6", "keypad_6"},
    {"kp7", "keypad_7"}, {"kp8", "keypad_8"}, {"kp9", "keypad_9"},
};
// clang-format on

enum { KEY_LEFT_CTRL = 224, KEY_RIGHT_CTRL = 228 };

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
    if (bound >= BUTTON_CTRL && bound <= BUTTON_ALT)
        return pressed == KEY_LEFT_CTRL + bound - BUTTON_CTRL ||
               pressed == KEY_RIGHT_CTRL + bound - BUTTON_CTRL;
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

// Whether they are the same but for case, spaces and underscores.
static bool spells(const char *typed, const char *name) {
    for (;; typed++, name++) {
        typed += strspn(typed, " _");
        name += *name == '_';
        if (tolower((unsigned char)*typed) != *name || !*name)
            return !*typed && !*name;
    }
}

static Button find_button(const char *name) {
    for (unsigned button = 0; button < BUTTON_FIRST_PAD; button++)
        if (NAMES[button] && spells(name, NAMES[button]))
            return (Button)button;
    for (unsigned button = BUTTON_FIRST_PAD; button < BUTTON_COUNT; button++)
        if (CONTROLS[button_control((Button)button)] &&
            spells(name, button_name((Button)button).text))
            return (Button)button;
    return BUTTON_NONE;
}

Button button_named(const char *name) {
    Button button = find_button(name);
    for (size_t i = 0; i < COUNT_OF(ALIASES) && button == BUTTON_NONE; i++)
        if (spells(name, ALIASES[i][0]))
            button = find_button(ALIASES[i][1]);
    return button;
}

void button_suggest(Suggestion *suggestion) {
    for (unsigned button = 0; button < BUTTON_COUNT; button++) {
        Name name = button_name((Button)button);
        if (*name.text)
            suggest_offer(suggestion, name.text);
    }
}
