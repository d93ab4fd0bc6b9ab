// Where the bodies will go from the tick that a session shows, under the presses that followed it.
#pragma once

#include "runtime/preview/course.h"
#include "runtime/preview/preview.h"

enum { PREVIEW_SECONDS = 5, PREVIEW_BODIES = 24 };

// Its x has the scrolling taken out, so that it lies over the pipes as they stand.
typedef struct {
    BodyId body; // 0 for the table that the script follows
    bool player;
    Tick from; // the tick of the first point; there is one for each after it
    ARRAY(Vector) points;
} FuturePath;

typedef struct {
    FuturePath tracks[PREVIEW_BODIES];
    size_t track_count;
    bool crashes; // the round ends at the last point

    Preview preview;
    bool begun, ended;
    Tick last;
    double first_scroll;
} Future;

// Zeroed, it is empty. Previewing again reuses its memory.
typedef struct {
    Future present; // under the present values
    Future played;  // under those that it was played with; empty if they are the same
    Course course;
} PathPreview;

// Starts afresh from the tick that the session shows.
void path_preview_clear(PathPreview *paths);
// Makes the paths longer for about `seconds`. True once they are whole.
bool path_preview_extend(PathPreview *paths, Session *session, double seconds);
void path_preview_free(PathPreview *paths);
