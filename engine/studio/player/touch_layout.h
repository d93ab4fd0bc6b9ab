// Which actions need a button on a touch screen, and where each goes: directions under the left
// thumb, and the rest under the right.
#pragma once

#include "draw/ui/icon.h"
#include "sim/rules.h"

enum { MAX_TOUCH_BUTTONS = 12 };

typedef struct {
    const Action *action;
    Icon arrow; // ICON_NONE for a button that shows its action's name
    Rect area;
} TouchButton;

typedef struct {
    TouchButton items[MAX_TOUCH_BUTTONS];
    size_t count;
} TouchLayout;

// It points into the rules.
TouchLayout touch_layout(const Rules *rules, Rect stage);
// The nearest button that is within a thumb's slip of the point, or NULL.
const TouchButton *touch_button_at(const TouchLayout *layout, Point point);
