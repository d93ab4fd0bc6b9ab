// Puts a line that runs both ways, such as Arabic with numbers in it, in the order that is seen.
#pragma once

#include "base/memory.h"

// A stretch that runs one way.
typedef struct {
    const char *text, *end;
    bool leftward;
} TextRun;

// Zeroed, it is ready.
typedef struct {
    ARRAY(TextRun) runs; // of the last line, from left to right
    struct UBiDi *bidi;
    ARRAY(uint16_t) units;      // the line as UTF-16
    ARRAY(const char *) starts; // of each unit's character, and then the line's end
} TextOrder;

// The line as a whole runs from left to right, unless it starts with TEXT_LEFTWARD_MARK.
void text_order_line(TextOrder *order, const char *text, size_t length);
void text_order_free(TextOrder *order);
