// Maps a whole course by flying it in the game itself, with pipes that do no harm.
#pragma once

#include "lab/bot/round.h"
#include "lab/flap/corridor.h"

typedef struct {
    Flight flight; // as the round began, at the end of the tick `began`
    Motion start;
    Tick began, wait;
    Corridor corridor;
    ARRAY(size_t) cleared; // for each pipe, how many slices it takes to leave it behind
    double swing;          // the heights between one gap and the next, added up
    bool steady;           // the flight stayed the same throughout

    int64_t wanted, first_id, last_id;
    double last_gap_y;
    ARRAY(bool) solid;
} Survey;

// The bot must fly by a Flap. It maps fewer than `pipes` if the round ends or stalls all the same.
// A zeroed Survey is empty, and one that has been used may be used again.
bool survey_take(Survey *survey, Bot *bot, Game *game, uint64_t seed, int64_t pipes, Error *error);
void survey_free(Survey *survey);
