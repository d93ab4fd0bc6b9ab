// What a script tells the lab about progress: `game { goal = ..., place = ... }`, and the player's
// own fields. The two functions may write anything, so call them inside game_inspect.
#pragma once

#include "script/script.h"

typedef struct {
    size_t state;  // that wins the game, or NOT_FOUND
    bool has_test; // a function says so instead
    bool has_place;
} Goal;

Goal script_goal(const Script *script);
bool script_goal_is_met(Script *script);
// A hash of what the `place` function returns.
Hash script_place(Script *script);

typedef struct {
    Hash name, value;
} OwnField;

// The plain values that play has written to a body's own fields, in no order. It runs none of the
// script. Gives how many it filled in.
size_t script_own_fields(Script *script, const Body *body, OwnField *fields, size_t most);
