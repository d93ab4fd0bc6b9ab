// A tunable is declared once, and its slider, its help and the checks on --set all come from that.
#pragma once

#include "base/error.h"
#include "base/hash.h"
#include "base/memory.h"
#include "draw/polyline.h"

// A line of one of the game's files. `file` counts them in the order in which they were loaded.
typedef struct {
    size_t file;
    int line;
} Place;

typedef enum {
    TUNABLE_NUMBER,
    TUNABLE_FLAG,
    TUNABLE_CHOICE,
    TUNABLE_COLOR,
    TUNABLE_CURVE
} TunableType;

// Whatever the type, a value is a number: 0 or 1 for a flag, an index for a choice, a Color, or
// for a curve a hash of its points, which serves only to tell two apart.
typedef struct {
    Name name;
    TunableType type;
    double value;
    double file_value; // what the game's files alone give it
    bool has_setting;
    const char *text, *file_text; // those two values, for a colour or a curve
    const Polyline *curve;        // `text`, for a curve
    double min, max, step;
    ARRAY(Name) choices;
    const char *label, *unit, *help, *group; // "" if not given
    bool folded;                             // its group starts closed
    bool narrows; // a switch that keeps each gap within reach of the last
    Place declared_at;
    Place set_at; // the same, or the `extends` that gave `file_value`
} Tunable;

// A value given from outside, as it was typed. Only the script knows what type it should be.
typedef struct {
    Name name;
    Name value;
} Setting;

typedef ARRAY(Setting) Settings;

typedef struct {
    Name name;
    Settings settings;
    Place declared_at;
} Preset;

// Lives in the game's arena: a pointer into it lasts until the game is next changed or restored.
typedef struct {
    INDEXED_ARRAY(Tunable) all;
    ARRAY(Preset) presets;
} Tunables;

// NULL, with a suggestion, if there is no such name.
const Tunable *tunables_find(const Tunables *tunables, const char *name, Error *error);
const Preset *tunables_find_preset(const Tunables *tunables, const char *name, Error *error);
bool tunable_parse(const Tunable *tunable, const char *text, double *value, Error *error);
// As tunable_parse reads it. For a curve it must be `value` or `file_value`.
Name tunable_text(const Tunable *tunable, double value);
// The one spelling of something that tunable_parse has accepted.
Name tunable_respelt(const Tunable *tunable, const char *text);

// What its slider is called.
static inline const char *tunable_label(const Tunable *tunable) {
    return *tunable->label ? tunable->label : tunable->name.text;
}

// Whether a script writes its values as strings.
static inline bool tunable_is_string(const Tunable *tunable) {
    return tunable->type == TUNABLE_CHOICE || tunable->type == TUNABLE_COLOR;
}

// Reads NAME=VALUE, with or without spaces.
bool setting_parse(const char *text, Setting *setting, Error *error);
// Replaces any setting of the same name.
void settings_put(Settings *settings, Setting setting);
void settings_put_all(Settings *settings, const Setting *more, size_t count);
// NULL if there is no setting of that name.
const char *settings_value(const Settings *settings, const char *name);
void settings_drop(Settings *settings, const char *name);
Settings settings_copy(const Settings *settings);
bool settings_equal(const Settings *a, const Settings *b);
// The same for settings that are equal.
Hash settings_hash(const Settings *settings);
