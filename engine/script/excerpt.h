// The few lines of a script that a lesson's step shows.
#pragma once

#include "base/error.h"
#include "sim/types.h"

enum { MOST_EXCERPT_LINES = 8 };

typedef struct {
    Name heading;   // empty for none
    size_t file;    // as a Place counts them
    char text[960]; // each line ends with \n
    size_t line_count;
} Excerpt;

// Takes the lines from the comment `-- heading` to the next blank one.
bool excerpt_fill(Excerpt *excerpt, const char *source, Error *error);
