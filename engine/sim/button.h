// Every key, mouse button and gamepad control has one number and one name. A key's number is its
// USB usage code, which is its place on the keyboard whatever the layout, and SDL's scancode too.
#pragma once

#include "base/suggest.h"
#include "sim/types.h"

typedef uint16_t Button;

enum {
    BUTTON_NONE = 0,
    BUTTON_MOUSE_LEFT = 512,
    BUTTON_MOUSE_MIDDLE,
    BUTTON_MOUSE_RIGHT,
    BUTTON_TOUCH,
    BUTTON_CTRL, // these three stand for the key on either side
    BUTTON_SHIFT,
    BUTTON_ALT,
    BUTTON_FIRST_PAD = 544,
    PAD_STRIDE = 16,
    MAX_PADS = 4,
    BUTTON_COUNT = BUTTON_FIRST_PAD + (MAX_PADS + 1) * PAD_STRIDE,
};

// In the order of SDL's gamepad buttons.
typedef enum {
    PAD_A,
    PAD_B,
    PAD_X,
    PAD_Y,
    PAD_BACK,
    PAD_GUIDE,
    PAD_START,
    PAD_LEFT_STICK,
    PAD_RIGHT_STICK,
    PAD_LEFT_SHOULDER,
    PAD_RIGHT_SHOULDER,
    PAD_UP,
    PAD_DOWN,
    PAD_LEFT,
    PAD_RIGHT,
    PAD_CONTROL_COUNT,
} PadControl;

// Pads count from 1; pad 0 stands for any of them.
Button button_on_pad(unsigned pad, PadControl control);
// The pad that a button is on: 0 for any pad, and for what is on none.
unsigned button_pad(Button button);
PadControl button_control(Button button);
// Whether pressing `pressed` sets off a binding to `bound`.
bool button_matches(Button bound, Button pressed);
// Empty if it has no name.
Name button_name(Button button);
// BUTTON_NONE for an unknown name. It also knows the names that LÖVE, SDL and browsers give keys.
Button button_named(const char *name);
void button_suggest(Suggestion *suggestion);
