// "Did you mean": offer each valid name in turn, then append the hint to the message.
#pragma once

#include "base/common.h"

typedef struct {
    const char *wanted;
    size_t distance, offered;
    char closest[128], choices[200], hint[240];
} Suggestion;

Suggestion suggest_for(const char *wanted);
void suggest_offer(Suggestion *suggestion, const char *name);
// "; did you mean 'gravity'?", or else the choices if they are few, or else "".
const char *suggest_hint(Suggestion *suggestion);
