// A seed that differs each time, for a game that a person starts.
#pragma once

#include "base/hash.h"
#include "base/os/system.h"

#include <time.h>

// Short enough to read out to someone.
static inline uint64_t fresh_seed(void) {
    return hash_number((Hash)time(NULL), system_seconds()) % 1000000000U;
}
