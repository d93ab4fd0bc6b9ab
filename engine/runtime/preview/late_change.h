// Whether a change came too late for this round, as a ball's speed does once it has been served.
// That is so if the next moment plays the same under the old values and the new, while the round
// from its start does not. Finding out takes up to four previews.
#pragma once

#include "runtime/preview/preview.h"

typedef enum {
    NEXT_WITH_OLD,
    NEXT_WITH_NEW,
    ROUND_WITH_OLD,
    ROUND_WITH_NEW,
    LATE_TRIALS
} LateTrial;

// Zeroed, it is idle.
typedef struct {
    bool testing;
    bool too_late; // the answer

    Setup *old, *new;
    Tick now;
    RoundStart round;
    LateTrial trial;
    enum { TRIAL_UNBEGUN, TRIAL_SEEKING, TRIAL_PLAYING } phase;
    Snapshot start; // of a pair of trials
    Hash hashes[LATE_TRIALS];
    Preview preview;
} LateChange;

// The session has just been changed from the values `before`.
void late_change_begin(LateChange *late, Session *session, const Settings *before);
// Call it each frame while it is testing. If the test takes too long, `too_late` is false.
void late_change_continue(LateChange *late, Session *session, double seconds);
void late_change_clear(LateChange *late);
