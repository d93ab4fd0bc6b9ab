// Screenshots and GIFs of the game. Each is drawn again and written on a thread of its own, from
// copies of the draw lists, so play goes on. The session is told where each one went.
#pragma once

#include "platform/capture/frame_history.h"
#include "runtime/session/session.h"

typedef struct Capture Capture;

// Zeroed, it is empty.
typedef struct {
    ARRAY(Capture *) under_way;
} Captures;

void captures_save_screenshot(Captures *captures, Session *session, const DrawList *list,
                              Rect area);
void captures_save_gif(Captures *captures, Session *session, const FrameHistory *history);
// Announces those that are done.
void captures_poll(Captures *captures, Session *session);
// Waits for the rest, and reports them on stderr.
void captures_finish(Captures *captures);
