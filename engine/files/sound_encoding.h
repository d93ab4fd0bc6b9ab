// A WAV or an Ogg file may hold any of many encodings, and not every build of Pipit decodes the
// rarer ones.
#pragma once

#include "base/text.h"

#define SOUND_ENCODING_ADVICE "save it as a 16-bit WAV, Ogg Vorbis or MP3"

// Such as "FLAC in an Ogg file". NULL for one that every build plays, or that is not recognised.
const char *sound_rare_encoding(const Text *bytes);
