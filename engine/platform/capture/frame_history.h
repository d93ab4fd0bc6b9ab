// The last seconds of what was drawn, kept as draw lists rather than pixels, so that keeping them
// costs almost nothing. Time in which nothing was drawn hardly counts, so a pause does not wipe it.
#pragma once

#include "draw/list.h"

enum { HISTORY_CHUNKS = 7 }; // a second each

// In memory it is followed by what its list points to.
typedef struct {
    size_t size; // with all that
    double time;
    Rect area; // the game's
    DrawList list;
} PastFrame;

typedef struct {
    char *bytes;
    size_t used;
    double began;
} FrameChunk;

// Zeroed, it is empty.
typedef struct {
    FrameChunk chunks[HISTORY_CHUNKS];
    size_t newest;
    double time, last_kept;
} FrameHistory;

typedef ARRAY(const PastFrame *) PastFrames;

// `seconds` have passed since the last call. Frames that come too fast for a GIF are dropped.
void frame_history_add(FrameHistory *history, const DrawList *list, Rect area, double seconds);
// A history of its own, which another thread may read.
FrameHistory frame_history_copy(const FrameHistory *history);
// From the oldest. They last as long as the history is left alone.
PastFrames frame_history_frames(const FrameHistory *history);
void frame_history_free(FrameHistory *history);
