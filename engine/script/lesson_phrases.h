// The table of phrases that a lesson has chosen.
#pragma once

#include "base/phrases.h"
#include "script/script.h"

// They last as long as the script. There are none unless it is a lesson that names some.
Phrases script_phrases(const Script *script);
