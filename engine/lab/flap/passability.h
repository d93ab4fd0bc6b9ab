// Whether the course of one seed can be flown at all, by anyone.
#pragma once

#include "runtime/game/game.h"

typedef enum {
    COURSE_PASSABLE,   // `presses` fly it, which was confirmed in the game itself
    COURSE_IMPOSSIBLE, // proved: no play passes the pipe `pipe`
    COURSE_NONE_FOUND, // the search found no way past `pipe`, but has not ruled one out
    COURSE_UNKNOWN,    // not a game of one button and pipes that the search can model
} CourseVerdict;

typedef struct {
    CourseVerdict verdict;
    int64_t pipe;     // counting from 1; for a passable course, how many were flown
    InputLog presses; // from tick 1, as far as any play was found to get
    char text[320];   // the verdict as a phrase for the user, with its cause
} Passage;

// Searches the first `pipes` pipes of the course that `start` gives, in a Game of its own. False
// only if the game fails. Free the Passage either way.
bool passability_search(const GameStart *start, int64_t pipes, Passage *passage, Error *error);
void passage_free(Passage *passage);
