// A map's markers put bodies in place.
#pragma once

#include "sim/world.h"

// Takes away the bodies that the last map put in place, and puts in this one's.
void markers_enter_map(World *world, size_t map);
// Keeps the map of the same name in play. Its bodies start again only if its markers have changed.
void markers_adopt(World *world, const Rules *old);
