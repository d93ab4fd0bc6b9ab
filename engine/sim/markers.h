// How a map puts bodies in place: a marker in its text, or an object from Tiled.
#pragma once

#include "sim/world.h"

// A body stands in the middle of `room`, or on the bottom of it if it is taller.
void markers_place(Body *body, Box room);
// Takes away the bodies that the last map put in place, and puts in this one's.
void markers_enter_map(World *world, size_t map);
// Follows the author's changes to the map in play, which was `before`. If any marker has changed,
// all their bodies start again. Objects have ids, so each is followed by itself.
void markers_adopt(World *world, const Rules *old, const Map *before);
