// One command of `pipit`. Each cmd_NAME.c defines `const Command command_NAME`; its options, their
// parsing and its --help all come from that.
#pragma once

#include "runtime/author/share.h"

typedef enum { STATUS_DONE = 0, STATUS_FAULT = 1, STATUS_USAGE = 2 } Status;

typedef struct {
    const char *name;     // without the dashes
    const char *argument; // such as "N"; NULL if it takes none
    const char *help;
    char letter; // a short form, or 0
} Option;

// Those that several commands share.
extern const Option OPTION_SEED, OPTION_SET, OPTION_PRESET, OPTION_MOD, OPTION_LEVEL,
    OPTION_START_SCORE, OPTION_STEP, OPTION_INPUT, OPTION_RECORD, OPTION_TRACE, OPTION_SCREENSHOT,
    OPTION_JSON;

// What chooses a game and its values. launch_read understands these.
#define GAME_OPTIONS                                                                               \
    &OPTION_SEED, &OPTION_SET, &OPTION_PRESET, &OPTION_MOD, &OPTION_LEVEL, &OPTION_START_SCORE

typedef struct {
    const Option *option;
    const char *value; // "" if it takes none
} GivenOption;

typedef struct {
    ARRAY(const char *) operands;
    ARRAY(GivenOption) options; // in the order given
} Arguments;

typedef struct {
    const char *name;
    const char *operands; // for the usage line: "GAME NAME=VALUE..."
    size_t least_operands, most_operands;
    const char *summary;
    const Option *const *options; // ends with NULL
    // On false, the error is printed, and its kind decides between STATUS_FAULT and STATUS_USAGE.
    bool (*run)(const Arguments *arguments, Error *error);
} Command;

static inline bool option_names_a_file(const Option *option) {
    return option->argument && string_starts_with(option->argument, "FILE");
}

// The last value given, or NULL.
const char *option_text(const Arguments *arguments, const Option *option);
// Each leaves the value alone if the option was not given.
bool option_integer(const Arguments *arguments, const Option *option, int64_t least, int64_t most,
                    int64_t *value, Error *error);
bool option_number(const Arguments *arguments, const Option *option, double least, double most,
                   double *value, Error *error);

// Refuses an output that is also an input, one of the game's files or another output, or that
// cannot be written, before any work is done. `outputs` ends with NULL.
bool outputs_check(const Arguments *arguments, const Option *const *outputs, Error *error);

// These write a command's result to stdout, before anything more goes to stderr, and free it.
void print_text(Text *text);
void print_json(Text *json);
// Names the file that a command made.
void print_path(const char *path);

// A Launch, and the memory behind it.
typedef struct {
    Launch launch;
    ARRAY(const char *) games;
    Share share; // the settings and the level, whether or not the game was given as a code
} LaunchOptions;

// Reads GAME_OPTIONS and --record. Free it whether or not that succeeds.
bool launch_read(LaunchOptions *options, const char *game, const Arguments *arguments,
                 Error *error);
// The same for a window, where the seed is fresh unless one is given.
bool launch_read_live(LaunchOptions *options, const char *game, const Arguments *arguments,
                      Error *error);
// The same for a game that is only looked at or passed on, so it need not read its --level.
bool launch_read_unplayed(LaunchOptions *options, const char *game, const Arguments *arguments,
                          Error *error);
// Loads the game in silence, to look at it before the command starts. NULL if it does not load.
Game *launch_try(const Launch *launch);
void launch_free(LaunchOptions *options);
