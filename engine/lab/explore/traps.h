// Finds where the player gets stuck: cells from which no step that was seen leads back to where
// play arrives, or on to another state or map.
#pragma once

#include "lab/explore/archive.h"

typedef ARRAY(uint32_t) CellIndices;

// A cell to rest in for each trap. One that has not been tried enough is left out.
CellIndices traps_find(const Archive *archive);
