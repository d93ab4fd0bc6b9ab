// What reading and writing a recording share. docs/formats.md describes the file.
#pragma once

#include "runtime/record/recording.h"

#define RECORDING_FORMAT "pipit recording"
enum { RECORDING_VERSION = 1, INPUT_KIND_COUNT = INPUT_DATA + 1 };
#define MAX_RECORDING_BYTES (1024 * MEBIBYTE)

extern const char *const INPUT_KIND_NAMES[INPUT_KIND_COUNT];
extern const char *const SOURCE_KIND_NAMES[SOURCE_DATA + 1];

// Paths are stored from one of these folders where they can be, so that they hold on another
// machine and do not give away whose machine this is.
typedef struct {
    struct {
        const char *mark;
        Path folder;
    } items[4];
} Landmarks;

Landmarks landmarks_for(const char *recording_path);
Path landmarks_shorten(const Landmarks *landmarks, const char *path);
Path landmarks_expand(const Landmarks *landmarks, const char *stored);

// Whether the file says that it is a recording, be it whole or not.
bool recording_recognise(const char *path);
bool recording_parse(const Text *text, const Landmarks *landmarks, Recording *recording,
                     Error *error);
