// The fingers that no tool has claimed act as one pointer. The first to land moves it, each that
// lands is a press of BUTTON_TOUCH, and the last to lift is the release.
#pragma once

#include "draw/ui/event.h"

// Zeroed, none is down.
typedef struct {
    int64_t down[MAX_FINGERS], first;
    size_t count;
    Point pointer;
} Fingers;

typedef struct {
    UiEvent items[3];
    size_t count;
} PointerEvents;

// What a finger's event means for the pointer.
PointerEvents fingers_follow(Fingers *fingers, const UiEvent *event);
