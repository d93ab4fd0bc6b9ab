// Notices saved files by looking at them, which works alike for every editor, system and drive.
#pragma once

#include "base/memory.h"

typedef struct {
    char *path;
    uint64_t stamp;
} WatchedFile;

typedef struct {
    ARRAY(WatchedFile) files;
    size_t next;
    unsigned looks_to_wait; // for a change to settle; 0 if there is none
} Watch;

#define WATCH_SECONDS 0.025

// Call it just before reading the file, which need not exist.
void watch_file(Watch *watch, const char *path);
// Call it every WATCH_SECONDS. True once a change has been followed by calm: an editor may empty a
// file, or take it away, before it writes the new one.
bool watch_look(Watch *watch);
void watch_free(Watch *watch);
