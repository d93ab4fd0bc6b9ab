// Where a gap goes may depend on the values. So that runs under different values can be compared,
// the gaps of one are surveyed and then imposed on the others.
#pragma once

#include "runtime/game/game.h"

enum { COURSE_PIPES = 64 };

typedef struct {
    struct {
        int64_t id;
        double gap_y;
    } pipes[COURSE_PIPES]; // each at its id, modulo the count
} Course;

// Notes the game's pipes and the next `ahead` to come, without disturbing it.
void course_survey(Course *course, Game *game, size_t ahead);
// A silent listener that puts each pipe that is known where it was surveyed.
Listener course_listener(Course *course);
