// Keeps a bounce from making energy. Chipmunk's would in two ways: it pushes a body out of what it
// is already rebounding from, and friction at a corner can give back more than the corner took.
// A contact with no bounce is left exactly as Chipmunk solves it.
#pragma once

#include "sim/rigid/rigid.h"

// For a body that bounces, once its contacts are found. `time` is the length of the step.
void bounce_before_solving(Rigid *rigid, double time);
// Chipmunk's post-solve handler.
void bounce_after_solving(cpArbiter *arbiter, cpSpace *space, void *unused);
