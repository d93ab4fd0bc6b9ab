// Finds presses that fly a corridor, depth first. From each press the player falls until something
// is in the way; the next press is tried first where it centres the arc in the gap, and then
// further and further from there. On a fair course the first try nearly always holds.
#pragma once

#include "lab/flap/corridor.h"

typedef struct {
    const Flight *flight;
    const Slice *slices;
    size_t length;
    Motion start;
    size_t wait;    // the first tick at which a press is possible
    size_t spacing; // the least time between presses
    double margin;  // to keep from the pipes; if negative, how far they may be grazed
    double grain;   // presses at heights this close count as the same; 0 tries them all
    size_t effort;  // the most presses to try
} TrackQuery;

typedef enum { TRACK_FOUND, TRACK_NONE, TRACK_GAVE_UP } TrackResult;

// The fall after one press.
typedef struct {
    Motion from;
    size_t begins;
    size_t first, ideal, end; // the ticks at which the next press could come
    size_t tries;
    bool finishes; // with no more presses
} Arc;

// It keeps its memory from one search to the next.
typedef struct {
    ARRAY(Arc) arcs; // once found, each arc after the first begins with a press
    size_t furthest; // the most ticks that any try survived
    ARRAY(Hash) tried;
    uint64_t searches;
} Track;

// `memory` is a power of two: how many dead ends it can remember.
void track_prepare(Track *track, size_t memory, size_t presses);
void track_free(Track *track);
TrackResult track_find(Track *track, const TrackQuery *query);
