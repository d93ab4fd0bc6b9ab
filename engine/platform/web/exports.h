// What the page asks of the engine. page/engine.ts has the other side of each function.
//
// One that can fail gives NULL, or else the message. A string lasts until the next is given.
#pragma once

#include "base/common.h"

#define EXPORTED __attribute__((used))

// web_play.c. Those from web_event on, and most in the other files, need an open game.

// `game` is a script, folder, pack or link. Any game that was open is closed first.
EXPORTED const char *web_open(const char *game);
EXPORTED const char *web_open_export(const char *attachment);
EXPORTED void web_close(void);
EXPORTED void web_set_window(float width, float height, float scale, bool full_screen,
                             bool touch_screen);
// `kind` is such as "down" for UI_DOWN. `button` is such as "space", or "" for none.
EXPORTED void web_event(const char *kind, const char *button, uint32_t character,
                        unsigned modifiers, bool repeat, float x, float y, float wheel, int finger,
                        const char *text);
EXPORTED void web_set_clipboard(const char *text);
// Draws the next frame even if nothing has moved, as when an image has been decoded.
EXPORTED void web_redraw(void);
// Gives a number that changes whenever web_describe would.
EXPORTED uint32_t web_frame(double seconds);
EXPORTED void web_fault(const char *message);

// web_control.c

// Runs the studio's command for a key such as "ctrl+z", even if the game has taken that key.
EXPORTED void web_command(const char *key);
EXPORTED const char *web_set(const char *name, const char *value);
EXPORTED const char *web_press(const char *action);
// Starts the game afresh, and records it or not. A recording goes to the captures when it ends.
EXPORTED const char *web_record(bool on);
// True if the level editor was open, and wanted the file.
EXPORTED bool web_offer_to_editor(const char *path);

// web_files.c

// Copies a file or a folder that may be in a pack, or all that a pack holds.
EXPORTED const char *web_copy(const char *from, const char *to);
// Makes a folder of the game in a pack, even of one that does not run.
EXPORTED const char *web_import(const char *pack, const char *folder);
// As `pipit new --blank` does.
EXPORTED const char *web_create(const char *folder);
// Goes on playing from a copy of the game, in a folder that must be new.
EXPORTED const char *web_fork(const char *folder);
EXPORTED const char *web_pack(const char *path);
// Plays a recording unseen, and fails at the first tick that differs.
EXPORTED const char *web_verify(const char *path);

// web_answer.c, in JSON. page/engine.ts has the types.

EXPORTED const char *web_status(void);
EXPORTED const char *web_describe(void);
EXPORTED const char *web_catalogue(void);
EXPORTED const char *web_link(bool with_qr);
