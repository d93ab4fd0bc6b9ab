// A recording says where its scripts were, and pictures are looked for there. A stranger could name
// any folder, so that needs proof: the same script is there now, or the recording has a seal that
// could only be made there.
#pragma once

#include "files/setup.h"

// "" for a script that has no folder on this computer, or that Pipit ships.
NumberText provenance_seal(const Source *source);
// `seal` may be NULL.
bool provenance_is_proven(const Source *source, const char *seal);
