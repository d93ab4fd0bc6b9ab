// Turns what SDL says of the keyboard, mouse, touch screen and gamepads into UiEvents.
#pragma once

#include "draw/ui/event.h"

#include <SDL.h>

typedef struct {
    SDL_GameController *controller; // NULL for a free place
    uint16_t by_button, by_stick;   // a bit for each PadControl that is held
} Pad;

// Zeroed apart from the first two, it is ready.
typedef struct {
    void *context;
    void (*deliver)(void *context, const UiEvent *event);
    Point window;  // its size in pixels
    float density; // pixels to a unit of the mouse's position
    Point pointer;
    SDL_TouchFingerEvent fingers[MAX_FINGERS]; // the last event of each that is down
    size_t finger_count;
    Pad pads[MAX_PADS];
    bool pad_moved;     // since the last poll
    double pad_used_at; // in seconds
} Devices;

// Looking for gamepads is slow, so it waits for this. From then on they come and go as they please.
void devices_start_pads(void);
// Call it after each frame's events. It lifts any finger that SDL has dropped without a word, as it
// may when a touch is cancelled, and keeps the screensaver off while a gamepad is in use.
void devices_poll(Devices *devices, double seconds);
// Delivers none, one or several events.
void devices_handle(Devices *devices, const SDL_Event *event);
