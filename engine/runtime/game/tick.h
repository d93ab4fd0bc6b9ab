// The one tick that every kind of play goes through. Call these under a guard.
#pragma once

#include "runtime/game/input.h"

// Any input but a change or a restart. An action that the rules do not have is passed over.
void tick_input(World *world, Script *script, const Input *input);
// The rest of the tick: timers, `tick` handlers, movement, contacts and new pipes.
void tick_finish(World *world, Script *script, const ScriptHost *host);
