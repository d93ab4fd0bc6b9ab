// What the parts of the studio's shell share. Tools need none of it.
#pragma once

#include "draw/ui/fingers.h"
#include "studio/shell/tool.h"

enum { NARROWEST_PANEL = 340, PANEL_WIDTH = 400, WIDEST_PANEL = 540, SHORTEST_PANEL = 680 };

typedef struct {
    const char *name;
    const Tool *tool;
    void *state;
} Slot;

typedef struct {
    const char *title;
    Scroll scroll;
} Tab;

// A tool's key, with the state that it runs on.
typedef struct {
    const ToolKey *key;
    void *state;
} Shortcut;

// How the window grows for the panel and the strips, and shrinks back. Sizes are pixels.
typedef struct {
    Point game;  // its own size
    Point plain; // of the window, with nothing beside the game
    Point asked;
    double asked_at;
    float sides;
} Sizing;

// All that a picture depends on, apart from events and the tools' own state.
typedef struct {
    uint64_t visits, loads, games, assets;
    double between, speed;
    bool paused, away, has_fault;
} Moment;

struct Shell {
    ARRAY(Slot) slots;         // in the tools' order
    ARRAY(Slot) absent;        // whose zeroed state other tools may still read
    ARRAY(Shortcut) shortcuts; // in the order of the toolbar
    ARRAY(Tab) tabs;
    size_t tab;
    DrawList frame, scratch;
    size_t picture_length;
    WindowState window;
    Sizing sizing;
    Moment moment;
    uint64_t games; // SessionStatus.games, as the tools last heard
    bool uncapped, stale, typing;
    bool front_has_pointer;
    Fingers fingers;
    bool given[BUTTON_COUNT]; // the game got its press, and is owed the release
    Vector pointer;           // where the game was last told it is
};

#define EACH_SLOT(slot, studio)                                                                    \
    for (const Slot *(slot) = (studio)->shell->slots.items;                                        \
         (slot) < (studio)->shell->slots.items + (studio)->shell->slots.count; (slot)++)

static inline bool slot_is_modal(Studio *studio, const Slot *slot) {
    return slot->tool->modal && slot->tool->modal(studio, slot->state);
}

// Lays out the window and runs every widget, for one event or, with NULL, to draw. True if the
// event was used.
bool layout_pass(Studio *studio, const UiEvent *event);
// Follows the window's size, and asks for another when the panel or a strip has come or gone.
void sizing_update(Studio *studio);
float layout_sides(Studio *studio);
void panel_widgets(Studio *studio, Rect area);
// As a person writes it: "Ctrl+Shift+Z".
Name key_title(const char *key);
// The shortcut that the event is a press of, unless the game has taken that key. Otherwise NULL.
const Shortcut *shortcut_pressed(Studio *studio, const UiEvent *event);
// Whether the game may bind this key for itself.
bool key_gives_way(const char *key);

size_t shell_find_tab(const Shell *shell, const char *title);
// Each runs that hook of every tool: `effect`, and `flush`.
void studio_announce(Studio *studio, const Effect *effect);
void studio_flush(Studio *studio);
