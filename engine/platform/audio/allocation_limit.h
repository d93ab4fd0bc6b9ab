// Limits what SDL's decoders may allocate on this thread, for a file whose header cannot be
// trusted.
#pragma once

#include "base/common.h"

void allocation_limit_begin(size_t bytes);
// False if a request was refused.
bool allocation_limit_end(void);
