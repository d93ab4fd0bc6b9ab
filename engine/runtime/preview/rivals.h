// The same round under other values, driven by the same presses and through the same pipes. A
// rival is a snapshot of the session's own game, forked from it and kept in step with it. It forks
// afresh with each round.
#pragma once

#include "runtime/preview/course.h"
#include "runtime/session/session.h"

enum { MAX_RIVALS = 3 };

typedef struct {
    Name name;
    Settings settings;
    Snapshot now;
    bool out; // its round is over, so presses would only start another
    bool failed;
    Error error;
} Rival;

// Zeroed, it is empty.
typedef struct {
    Rival all[MAX_RIVALS];
    size_t count;

    Snapshot fork; // the session's game, when they were forked from it
    Tick forked_at, tick;
    int64_t round;
    uint64_t game; // SessionStatus.games
    Setup *files;  // that they run
    Course course;
    int64_t surveyed; // the session's last pipe at the time
} Rivals;

// Every rival is then forked from the session's game again.
void rivals_add(Rivals *rivals, const char *name, const Settings *settings);
void rivals_remove(Rivals *rivals, size_t index);
// Brings them to the tick that the session shows.
void rivals_follow(Rivals *rivals, Session *session);
// Lets `look` see a rival's game, unless it has failed.
void rivals_look(const Rivals *rivals, size_t index, Session *session,
                 void (*look)(void *context, Game *game), void *context);
void rivals_free(Rivals *rivals);
