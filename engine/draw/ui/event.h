// What a person does to the window, as data.
#pragma once

#include "draw/list.h"
#include "sim/button.h"

typedef enum {
    UI_NOTHING,
    UI_DOWN,    // `button`: a key, a mouse button, a touch or a gamepad's control
    UI_UP,      // likewise
    UI_MOVE,    // the pointer has moved
    UI_LEAVE,   // the pointer has left the window
    UI_WHEEL,   // `wheel` notches, positive away from the user
    UI_TEXT,    // `text` was typed
    UI_COMPOSE, // an input method shows `text`, which is not yet typed; "" takes it back
    UI_FOCUS,
    UI_BLUR,
    UI_DROP_FILE, // `text` is its path
    UI_DROP_TEXT,
    UI_FINGER_DOWN, // `finger`, `at`. The studio makes a pointer of those that no tool uses
    UI_FINGER_MOVE,
    UI_FINGER_UP,
} UiEventKind;

enum { MAX_FINGERS = 10 };
enum { MOD_CTRL = 1, MOD_SHIFT = 2, MOD_ALT = 4 }; // a Mac's Command key counts as Ctrl

typedef struct {
    UiEventKind kind;
    Button button;
    uint32_t character; // what the key types, unshifted, in the user's layout; 0 if nothing
    unsigned modifiers;
    bool repeat; // the key is being held down
    Point at;    // the pointer, for a move, the wheel, a mouse button or a touch
    float wheel;
    const char *text; // lasts only as long as the event
    int64_t finger;
} UiEvent;

// Whether it is a press of a key such as "f2", "page_down", "." or "ctrl+shift+z". Letters and
// punctuation go by the user's layout, or by their place where that layout is not Latin.
bool event_is_key(const UiEvent *event, const char *key);
// Whether `at` means anything.
bool event_has_pointer(const UiEvent *event);
// Whether it is a press of a mouse button, or a touch.
bool event_is_pointer_press(const UiEvent *event);
// Whether it is a press of that control on any gamepad.
bool event_is_pad(const UiEvent *event, PadControl control);
bool event_is_finger(const UiEvent *event);
// Whether its button is the left mouse button or a touch.
bool event_is_primary(const UiEvent *event);

static inline bool event_is_release(const UiEvent *event) {
    return event->kind == UI_UP && event_is_primary(event);
}
