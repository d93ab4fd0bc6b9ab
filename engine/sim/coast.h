// In most ticks of a game of pipes, a few bodies move, the pipes slide, and nothing meets anything.
// Coasting makes a run of such ticks at once. It ends in exactly the state that the same ticks
// would, one by one, and it stops short of any that it is unsure of.
#pragma once

#include "sim/world.h"

// Completes ticks until `until` of them are, or one would need more than moving. It may make none.
// `ignored` is a body whose hitting its floor is known to do nothing in the script, or 0.
void world_coast(World *world, Tick until, BodyId ignored);
