// Where the bodies will go from the tick that a session shows, under the presses that followed it.
#pragma once

#include "runtime/preview/course.h"
#include "runtime/session/session.h"

enum { PREDICTED_SECONDS = 5, PREDICTED_BODIES = 24 };

// Its x has the scrolling taken out, so that it lies over the pipes as they stand.
typedef struct {
    BodyId body;
    bool player;
    Tick from; // the tick of the first point; there is one for each after it
    ARRAY(Vector) points;
} PredictedPath;

typedef struct {
    PredictedPath tracks[PREDICTED_BODIES];
    size_t track_count;
    bool crashes;   // the round ends at the last point
    bool cut_short; // the time allowed ran out
} Future;

// Zeroed, it is empty. Predicting again reuses its memory.
typedef struct {
    Future present; // under the present values
    Future played;  // under those that it was played with; empty if they are the same
    Course course;
} Prediction;

// Takes no more than about `seconds` of CPU time.
void predict(Prediction *prediction, Session *session, double seconds);
void prediction_free(Prediction *prediction);
