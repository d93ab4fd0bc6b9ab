// A recording's paths are stored from one of a few folders where they can be, so that they hold on
// another machine and do not give away whose machine this is.
#pragma once

#include "base/path.h"

typedef struct {
    struct {
        const char *mark;
        Path folder;
    } items[4];
} Landmarks;

Landmarks landmarks_for(const char *recording_path);
Path landmarks_shorten(const Landmarks *landmarks, const char *path);
Path landmarks_expand(const Landmarks *landmarks, const char *stored);
