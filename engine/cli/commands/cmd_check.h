#pragma once

#include "cli/command.h"

// All that `pipit check` does to the game of this launch, without the report. The error is its
// first failure.
bool check_quietly(const Launch *launch, Game *game, Error *error);
