// What reading and writing a recording share. docs/formats.md describes the file.
#pragma once

#include "runtime/record/landmarks.h"
#include "runtime/record/recording.h"

#define RECORDING_FORMAT "pipit recording"
enum { RECORDING_VERSION = 2, INPUT_KIND_COUNT = INPUT_DATA + 1 };
#define MAX_RECORDING_BYTES (1024 * MEBIBYTE)

extern const char *const INPUT_KIND_NAMES[INPUT_KIND_COUNT];
extern const char *const SOURCE_KIND_NAMES[SOURCE_DATA + 1];

// Whether the file says that it is a recording, be it whole or not.
bool recording_recognise(const char *path);
bool recording_parse(const Text *text, const Landmarks *landmarks, Recording *recording,
                     Error *error);
