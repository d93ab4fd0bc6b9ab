// How every bot would fare in a game as it stands, worked out on another thread. A few rounds come
// first, so that the answer keeps up with a slider, and many more while the game is left alone.
#pragma once

#include "lab/trial.h"

enum { FORECAST_MAX_SCORE = 100 };

typedef struct {
    Trial trials[SKILL_COUNT];
    InputLog data;
    uint64_t version; // of the game that it is about
    size_t stage;
} Outlook;

void outlook_free(Outlook *outlook);

typedef struct Forecast Forecast;

Forecast *forecast_create(void);
void forecast_free(Forecast *forecast);
// Call it every frame; it never waits. `version` must change whenever the game does, and is not 0.
// Gives a newer Outlook if one is ready, which the caller frees, or NULL.
Outlook *forecast_poll(Forecast *forecast, const Game *game, uint64_t version);
bool forecast_is_busy(const Forecast *forecast);
