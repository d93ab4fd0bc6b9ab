// A tool is one feature of the window. Each tool_NAME.c defines `const Tool tool_NAME`, and every
// field of it is optional. Positions here are points, as in draw/ui/ui.h.
//
// The window is laid out like this. The stage holds the game, letterboxed.
//
//     +--------+-----------+---------+
//     |        |   stage   | toolbar |
//     | beside |           | tabs    |
//     |        +-----------+ panel   |
//     |        |   below   |         |
//     +--------+-----------+---------+
//
// Hooks that hold widgets run for each event as well as for each frame: `ui->drawing` tells which.
// Any hook may change the session, which ends the life of pointers into the game.
#pragma once

#include "draw/ui/ui.h"
#include "studio/shell/studio.h"

#define TUNING_TAB "Tune" // the first, which holds the sliders
#define VIEW_TAB "View"

typedef void ToolHook(Studio *studio, void *state);
typedef bool ToolTest(Studio *studio, void *state);
typedef void ToolArea(Studio *studio, void *state, Rect area);

// A command: a key, its line under F1, and a button on the toolbar if it has an icon.
typedef struct { // NOLINT(clang-analyzer-optin.performance.Padding): in the order that reads best
    const char *key; // as for event_is_key
    const char *help;
    ToolHook *run;
    Icon icon;
    ToolTest *lit;    // whether the button shows as on
    bool repeats;     // while the key is held
    bool anytime;     // even while a tool is modal
    ToolTest *listed; // whether F1 shows it at present; by default it does
} ToolKey;

// Room that is taken from the stage. The window widens to make room for a strip beside it.
typedef struct {
    float (*size)(Studio *studio, void *state); // 0 while it is hidden
    ToolArea *draw;                             // on the theme's surface, inside ui_begin(area)
} Strip;

typedef struct {
    int order;         // lower comes first: for events, on the toolbar, in the panel, at the edge
    size_t state_size; // zeroed memory that each hook is given
    ToolHook *start, *stop;
    ToolHook *switched; // another game has been opened, and has yet to tick
    bool (*open)(Studio *studio, void *state, const char *argument, Error *error);
    // Esc asks each tool in turn to close something, until one does. Then come the panel, and
    // last the tools' keys.
    ToolTest *close;

    const ToolKey *keys; // ends with a zeroed one
    // Sees an event before the widgets, the keys and the game do, and swallows it by returning
    // true. While a field is being typed in, keys and text go to that alone.
    bool (*event)(Studio *studio, void *state, const UiEvent *event);
    // Each frame, after the game has advanced. With nothing to do it should cost nothing.
    void (*update)(Studio *studio, void *state, double seconds);
    // After the widgets have had an event, and before and after each frame's ticks: the place for a
    // change that had to wait until nothing points into the game.
    ToolHook *flush;
    void (*effect)(Studio *studio, void *state, const Effect *effect);

    // Over the game, in the world's coordinates, into studio->ui.list. `point` is how long a point
    // is there. Not called while a tool has the stage.
    void (*overlay)(Studio *studio, void *state, float point);
    // Widgets in front of the stage, whoever has it. The area is the stage.
    ToolArea *front;

    // Rows in the panel's scrolling column. Tools that name the same tab share it.
    const char *tab;
    ToolHook *panel;
    ToolHook *header; // rows above that column, which stay in view
    Strip footer;     // and room under it
    Strip below, beside;
    float (*wider_stage)(Studio *studio, void *state); // by how much it would like to be

    // While `has_stage`, `stage` is drawn instead of the game, which still gets its input unless a
    // widget or `event` uses it. While `modal`, its `stage` and `front` have the whole window, and
    // no press reaches the game, the panel, or a tool that comes later.
    ToolTest *has_stage, *modal;
    ToolArea *stage;
} Tool;

#define ENTRY(name) extern const Tool tool_##name;
#include "studio/tool_list.h"
#undef ENTRY

typedef struct Shell Shell;

struct Studio {
    Session *session;
    const Host *host;
    Ui ui; // a tool may set ui.theme
    bool panel_open;
    bool player;   // in player mode, where roles.c says which tools there are
    bool by_touch; // the last press was a finger's
    Rect stage;
    Shot shot;      // of the game on the stage
    double seconds; // of real time since the window opened
    Shell *shell;
};

static inline const World *studio_world(const Studio *studio) {
    return game_world(session_game(studio->session));
}

static inline const Tunables *studio_tunables(const Studio *studio) {
    return game_tunables(session_game(studio->session));
}

// NULL if the game has none of that name.
static inline const Tunable *studio_tunable(const Studio *studio, const char *name) {
    const Tunables *tunables = studio_tunables(studio);
    size_t index = FIND_INDEXED(&tunables->all, name);
    return index == NOT_FOUND ? NULL : &tunables->all.items[index];
}

static inline WindowState studio_window(const Studio *studio) {
    return studio->host->window(studio->host->context);
}

void *studio_state(const Studio *studio, const Tool *tool);
// Asks for another frame. Events and changes to the session do so by themselves.
void studio_redraw(Studio *studio);
// Opens the panel at a tab, or where it was for NULL.
void studio_show_panel(Studio *studio, const char *tab);
void studio_hide_panel(Studio *studio);
bool studio_shows_tab(const Studio *studio, const char *tab);
// Whether some tool keeps everything from the game.
bool studio_is_modal(Studio *studio);
// The scrolling of the tab that is showing.
Scroll *studio_scroll(Studio *studio);
// Shows an error that does not stop the game, such as a file that could not be written.
void studio_show_error(Studio *studio, const Error *error);
// Says that a file was saved or, unless `failure` is NULL, why it was not.
void studio_tell_saved(Studio *studio, const char *path, const Error *failure);

// Commands that both the studio and player mode have. They make no use of `state`.
ToolHook studio_restart, studio_toggle_full_screen, studio_quit;
ToolTest studio_can_quit;

// Where the game was last drawn.
static inline Rect studio_game_points(const Studio *studio) {
    return rect_scaled(studio_game_area(studio), 1 / studio->ui.scale);
}

// A shot that fits a game into `area`. After drawing with it, call ui_restore_view.
Shot studio_shot(const Studio *studio, const Rules *rules, Rect area);
// Draws the session's game with the tools' overlays, and makes that where the pointer plays.
void studio_draw_game(Studio *studio, Rect area);
// Between the window's points and the world of the game on the stage.
Vector studio_to_world(const Studio *studio, Point point);
Point studio_from_world(const Studio *studio, Vector position);

// Takes the next name from a tool's argument, which may be NULL. False when there are no more.
bool argument_next(const char **rest, const char *separators, Name *name);

// Values, from tool_tuning.c.

// Replaces the overrides, as one step that Ctrl+Z undoes. It happens once this pass is over.
void tuning_apply(Studio *studio, const Settings *settings);
// The same for one value, as it would be typed; it shows an error if that does not fit. With
// `joins`, this and the last change are one step.
void tuning_set_text(Studio *studio, const Tunable *tunable, const char *text, bool joins);
// The panel's own rows for one tunable, in any column. Nothing if there is no such tunable.
void tuning_rows(Studio *studio, const char *name);

// Overlays are switched with studio_open_tool(studio, "overlays", "boxes arrows", error). The
// names are boxes, arrows, trail, states and cost; those left out go off.
