// The pause menu's page for choosing keys and gamepad buttons.
#pragma once

#include "studio/player/menu_items.h"
#include "studio/shell/tool.h"

typedef struct {
    Name waiting; // the action whose new button is about to be pressed, or ""
    Device device;
} ControlsPage;

// Gives the session what the player chose the last time that this game was played.
void controls_recall(Studio *studio);
// Whether the game has anything to choose for.
bool controls_exist(const Studio *studio);
void controls_rows(Studio *studio, ControlsPage *page, MenuFocus *focus);
// While the page waits, it takes every press.
bool controls_take_press(Studio *studio, ControlsPage *page, const UiEvent *event);
