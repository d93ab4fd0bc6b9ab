// A program that has a game attached plays that game, and has no commands.
#pragma once

#include "base/error.h"

bool exported_play(int count, char **words, Error *error);
