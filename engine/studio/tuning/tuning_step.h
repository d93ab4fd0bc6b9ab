// How a lesson tells the tuning panel which values are its own, and not the user's.
#pragma once

#include "runtime/author/defaults.h"
#include "studio/shell/tool.h"

// `step` is NULL once the game is no longer a lesson.
void tuning_enter_step(Studio *studio, const StepChoice *step, const Settings *values);
