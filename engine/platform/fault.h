// An error that waits to be collected, because what met it has to carry on.
#pragma once

#include "base/error.h"

typedef struct {
    bool raised;
    Error error;
} Fault;

// For FAIL and its like to fill.
static inline Error *fault_raise(Fault *fault) {
    fault->raised = true;
    return &fault->error;
}

// False if there was none.
static inline bool fault_collect(Fault *fault, Error *error) {
    bool raised = fault->raised;
    if (raised)
        *error = fault->error;
    fault->raised = false;
    return raised;
}
