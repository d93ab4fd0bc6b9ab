// A recording holds all that a run depended on: the text of its files, its values and its inputs.
// It therefore plays the same whatever has since happened on disk.
#pragma once

#include "runtime/game/game.h"

// A part of the checksum after one tick, which is enough to tell where a replay goes astray.
typedef uint16_t TickCheck;

typedef struct {
    Setup *setup;
    uint64_t seed;
    double start_score;
    InputLog data; // what the game knew from the start
    InputLog log;
    ARRAY(TickCheck) checks; // one for each tick, from tick 1
    Hash hash;               // after the last
    bool has_hash;           // not if the game had failed or been rewound when it was closed
    bool can_verify;         // its checks and hash mean what they do today
    Name engine;             // the version of Pipit that made it
} Recording;

// Free it whether or not that succeeds.
bool recording_read(const char *path, Recording *recording, Error *error);
bool recording_write(const Recording *recording, const char *path, Error *error);
void recording_free(Recording *recording);
// What opens the game that it was made in. It borrows from the recording.
GameStart recording_start(const Recording *recording);
