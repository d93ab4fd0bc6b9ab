// Plays the events of a text file, one to a line: `1 flap`, `40 right down`, `120 set gravity=0.6`.
#pragma once

#include "runtime/session/session.h"

#define MAX_INPUT_FILE_BYTES (64 * MEBIBYTE)

typedef struct InputFile InputFile;

// Checks every line, and as many of the names as can be known before the game changes.
InputFile *input_file_read(const char *path, const Game *game, Error *error);
// The same for a file that is already read. It takes over the text.
InputFile *input_file_parse(const char *path, Text text, const Game *game, Error *error);
// NULL is allowed. Close the session first.
void input_file_free(InputFile *file);
Driver input_file_driver(InputFile *file);
