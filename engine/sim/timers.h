// A timer names an event or a state. For one that runs a function, the script keeps the function.
#pragma once

#include "sim/rules.h"

typedef struct {
    int64_t id;
    const char *event; // or a state to go to; the rules' own text, or NULL if they have lost it
    Tick due;
    Tick period;          // 0 fires once
    const void *function; // the script's note of which function it runs, or NULL for none yet
} Timer;

// In the order in which they fire: by tick, then as they were set. While a tick's timers are
// firing, the first `fired` are spent and the last `added` are not yet in order. One pass then
// tidies both.
typedef struct {
    ARRAY(Timer) all;
    size_t fired, added;
    int64_t last_id, last_id_for_show;
} Timers;

// The `event` of a timer that runs a function. It is known by its address.
extern const char TIMER_FUNCTION[];

enum { MAX_TIMERS = 10000 };

// The hash leaves these out. Their ids count down, so that they do not disturb the others.
static inline bool timer_is_for_show(int64_t id) {
    return id < 0;
}

// The rules' own text for the name of an event or state, or NULL.
const char *timers_destination(const Rules *rules, const char *name);
// Call it when the world has new rules, while the old ones still last.
void timers_adopt(World *world);
// `event` comes from timers_destination. Gives the timer's id.
int64_t timers_start(World *world, const char *event, Tick delay, bool repeats, bool for_show);
// Gives the next timer that is due now, having removed it or wound it again. Call it until it
// fails.
bool timers_take_due(World *world, Timer *due);
void timers_remove(Timers *timers, size_t index);

static inline void timers_clear(Timers *timers) {
    timers->all.count = timers->fired = timers->added = 0;
}

Hash timers_hash(Hash hash, const World *world);
