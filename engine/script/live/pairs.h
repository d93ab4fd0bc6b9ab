// Which table or function of a new VM stands for which of the old one's. Those that both loads made
// are paired by the way that leads to them, from the globals and from the variables that match by
// file and name.
#pragma once

#include "script/live/baseline.h"

// Stack indexes in one VM.
typedef struct {
    lua_State *L;
    int baseline;
    int objects; // by number: a pair has the same one in both VMs
} Side;

typedef struct {
    Side old, new;
    int numbers; // in the old VM: each of its objects, to its number
    int matches; // in the new VM: each old variable's number, to the new one's
    lua_Integer count;
} Pairs;

// Its tables stay on both stacks until pairs_close.
Pairs pairs_open(lua_State *old, lua_State *new);
void pairs_close(const Pairs *pairs);
// Pairs an old object with the one on top of the new stack.
void pairs_add(Pairs *pairs, int old_value);
// Pushes what an old value is in the new VM. False, with nil, for an object that has no pair.
bool pairs_push_counterpart(const Pairs *pairs, int old_value);
// Pushes the entries that an old table had after loading. False, with nil, if it has none.
bool pairs_push_first_entries(const Pairs *pairs, lua_Integer number);
