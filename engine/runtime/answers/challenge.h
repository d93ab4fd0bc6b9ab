// Decides whether a challenge was won. The pupil's window and the teacher's table both use this, so
// they cannot disagree.
#pragma once

#include "runtime/answers/hand_in.h"
#include "runtime/game/game.h"

// Plays the step in a fresh copy of the game, and sets `answer->won`. Only the step's sliders are
// taken from the answer, and a value that its slider cannot reach is an error.
bool challenge_judge(const Game *lesson, const LessonStep *step, Answer *answer, Error *error);
