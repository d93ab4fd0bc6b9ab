// A script's own way of playing its game, which bots follow when it declares one with `bot`.
#pragma once

#include "script/script.h"

// Who is asking. The script sees these fields under the same names.
typedef struct {
    const char *name;
    double error_ms, reaction_ms, recovery_ms;
} PolicyAsker;

// A bit for each of the rules' actions.
typedef struct {
    uint64_t tapped, held;
} Wish;

enum { MAX_POLICY_ACTIONS = 64 };

bool script_has_policy(const Script *script);
// The policy may write anything: restore the arena afterwards.
Wish script_policy(Script *script, const PolicyAsker *asker);
