// Plays a sound at a pitch and a pan, which the mixer cannot do by itself.
#pragma once

#include "sim/scenery.h"

#include <SDL_mixer.h>

enum { SAMPLES_A_SECOND = 44100, VOICES = 32 };

// The chunk is 16-bit stereo. The volume is left to the mixer.
void voice_play(int channel, Mix_Chunk *chunk, Voicing voicing);
