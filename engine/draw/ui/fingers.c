#include "draw/ui/fingers.h"

static size_t find(const Fingers *fingers, int64_t finger) {
    for (size_t i = 0; i < fingers->count; i++)
        if (fingers->down[i] == finger)
            return i;
    return NOT_FOUND;
}

static void add(PointerEvents *events, const Fingers *fingers, UiEventKind kind) {
    events->items[events->count++] =
        (UiEvent){kind, kind == UI_MOVE ? BUTTON_NONE : BUTTON_TOUCH, .at = fingers->pointer};
}

PointerEvents fingers_follow(Fingers *fingers, const UiEvent *event) {
    PointerEvents events = {0};
    if (event->kind == UI_FINGER_DOWN && fingers->count < MAX_FINGERS) {
        fingers->first = fingers->count ? fingers->first : event->finger;
        fingers->down[fingers->count++] = event->finger;
    }
    size_t index = find(fingers, event->finger);
    if (index == NOT_FOUND)
        return events;
    if (event->finger == fingers->first) {
        fingers->pointer = event->at;
        add(&events, fingers, UI_MOVE);
    }
    if (event->kind == UI_FINGER_UP)
        fingers->down[index] = fingers->down[--fingers->count];
    if (fingers->count == 0 || (event->kind == UI_FINGER_DOWN && fingers->count > 1))
        add(&events, fingers, UI_UP);
    if (event->kind == UI_FINGER_DOWN)
        add(&events, fingers, UI_DOWN);
    return events;
}
