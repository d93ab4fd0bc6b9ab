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
    int fingers;
    SDL_FingerID first_finger; // the one that moves the pointer
    Pad pads[MAX_PADS];
} Devices;

// Looking for gamepads is slow, so it waits for this. From then on they come and go as they please.
void devices_start_pads(void);
// Delivers none, one or several events.
void devices_handle(Devices *devices, const SDL_Event *event);
