// Icons, drawn from shapes so that they are sharp at any scale and need no font.
#pragma once

#include "draw/list.h"

typedef enum {
    ICON_NONE,
    ICON_PLAY,
    ICON_PAUSE,
    ICON_STEP_BACK,
    ICON_STEP_FORWARD,
    ICON_SLOWER,
    ICON_FASTER,
    ICON_RESTART,
    ICON_RELOAD,
    ICON_LOOP,
    ICON_UNDO,
    ICON_REDO,
    ICON_SAVE,
    ICON_CAMERA,
    ICON_FILM,
    ICON_FULL_SCREEN,
    ICON_MUTED,
    ICON_HELP,
    ICON_MENU,
    ICON_SLIDERS,
    ICON_LAYERS,
    ICON_GRAPH,
    ICON_GRID,
    ICON_BOT,
    ICON_SCREEN,
    ICON_COPY,
    ICON_SEARCH,
    ICON_PLUS,
    ICON_CLOSE,
    ICON_CHECK,
    ICON_LEFT,
    ICON_RIGHT,
    ICON_DOWN,
    ICON_UP,
    ICON_SOUND,
    ICON_GAMEPAD,
    ICON_COUNT,
} Icon;

void draw_icon(DrawList *list, Icon icon, Point centre, float size, Color color);
// A line with a head of the size `head` at `to`.
void draw_arrow(DrawList *list, Point from, Point to, float thickness, float head, Color color);
