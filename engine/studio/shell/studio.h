// What a window shows and does: the game, and the tools around it. Events go in and a DrawList
// comes out. Each frame the platform calls studio_event for each event, studio_advance, and then,
// unless that said nothing has changed, studio_draw. Positions here are the window's real pixels.
#pragma once

#include "draw/ui/event.h"
#include "runtime/session/session.h"

typedef struct Studio Studio;

typedef struct {
    float width, height; // in pixels
    float scale;         // pixels to a point: 1 on an ordinary display
    Point screen;        // in points; zero if games keep their own size
    bool full_screen;
    double frame_seconds; // the work that the last frame took, without waiting
    bool touch_screen;    // it is known to be the main way to point
    bool fixed;           // it cannot grow, so if it is upright the panel goes below the game
} WindowState;

// What the studio asks of the platform. Only `quit` may be NULL, where there is nothing to quit to.
typedef struct {
    void *context;
    const Metrics *metrics;
    WindowState (*window)(void *context);
    // In pixels. The platform keeps the window on the screen, and leaves a maximised one alone.
    void (*resize)(void *context, float width, float height);
    void (*set_title)(void *context, const char *title);
    void (*set_full_screen)(void *context, bool on);
    // Whether UI_TEXT is wanted. It starts off.
    void (*set_text_input)(void *context, bool on);
    void (*copy)(void *context, const char *text);
    void (*paste)(void *context, Text *text); // appends the clipboard
    // What is printed on that key in the user's layout.
    Name (*key_name)(void *context, Button button);
    void (*play_sound)(void *context, AssetId sound, Voicing voicing);
    void (*rumble)(void *context, Rumble rumble);     // of every gamepad
    void (*set_volume)(void *context, double volume); // of everything, from 0 to 1
    // Each says where the file went, or why not, through session_notice.
    void (*save_screenshot)(void *context);
    void (*save_gif)(void *context);
    void (*quit)(void *context);
    bool downloads; // a file put among the captures is handed to the user, who has no other folders
} Host;

// Both must outlive the studio. With `uncapped`, each advance is exactly one tick.
Studio *studio_open(Session *session, const Host *host, bool uncapped);
// The same in player mode: the game and a pause menu, with none of the tools.
Studio *studio_open_player(Session *session, const Host *host, bool uncapped);
// Call it before session_finish.
void studio_close(Studio *studio);
// Opens the tool of tool_NAME.c. What `argument` means is up to the tool; it may be NULL.
bool studio_open_tool(Studio *studio, const char *name, const char *argument, Error *error);

void studio_event(Studio *studio, const UiEvent *event);
// Runs the game and the tools. False if the next picture would be the same as the last.
bool studio_advance(Studio *studio, double seconds);
// Covers the whole window. The list lasts until the next call.
const DrawList *studio_draw(Studio *studio);
// Where the field that is being typed in is, in pixels. Empty if there is none.
Rect studio_typing_area(const Studio *studio);
// Where the game was last drawn, in pixels.
Rect studio_game_area(const Studio *studio);
// How many of the last list's commands make the picture, before notices and the like on top of it.
size_t studio_picture_length(const Studio *studio);
