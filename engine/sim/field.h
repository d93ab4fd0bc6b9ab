// A struct that scripts can see is described once, as a table of fields. Declaring, reading,
// writing, checking, hashing and merging at a reload are all derived from that table.
#pragma once

#include "sim/types.h"

#include <math.h>

typedef enum {
    FIELD_NUMBER,    // double
    FIELD_FLAG,      // bool
    FIELD_CHOICE,    // uint8_t, an index into `choices`
    FIELD_COLOR,     // Color
    FIELD_IMAGE,     // AssetId
    FIELD_ANIMATION, // the AnimationId of a Body
    FIELD_PAIR,      // two adjacent doubles, written { a, b } or as one number for both
} FieldType;

enum {
    FIELD_LOOK = 1,      // does not affect play, and is left out of the hash
    FIELD_READ_ONLY = 2, // the engine writes it
    FIELD_ALIAS = 4,     // another name for memory that other fields describe
    FIELD_WHOLE = 8,     // a script reads 3 rather than 3.0
    FIELD_OR_NONE = 16,  // a number for which `false` means none, which is kept as WORLD_LIMIT
    FIELD_YIELDS = 32,   // a script may have a field of its own by this name, which then wins
};

typedef struct {
    const char *name;
    FieldType type;
    unsigned flags;
    size_t offset;
    double min, max;            // both 0 means any number within WORLD_LIMIT
    const char *const *choices; // ends with NULL
} Field;

typedef struct {
    const char *noun; // for messages: "a body"
    const Field *items;
    size_t count;
} FieldTable;

#define FIELD(owner, member, ...)                                                                  \
    { .name = #member, .offset = offsetof(owner, member), __VA_ARGS__ }
#define FIELD_CHOICE_OF(names) .type = FIELD_CHOICE, .choices = (names)
#define FIELD_TABLE(noun, fields)                                                                  \
    { noun, fields, COUNT_OF(fields) }

static inline bool field_allows(const Field *field, double number) {
    return fabs(number) <= WORLD_LIMIT &&
           ((field->min == 0 && field->max == 0) || (number >= field->min && number <= field->max));
}

// Hashes only what play has changed, by name. Tunables therefore stay out of the hash, and a field
// that a later release adds does not break old recordings.
Hash fields_hash_changes(Hash hash, const FieldTable *fields, const void *live,
                         const void *declared);
// A field that play left as it was declared takes its new declared value; the others stay.
void fields_merge(const FieldTable *fields, void *live, const void *was_declared,
                  const void *now_declared);
// Copies only the fields in which `changed` differs from `declared`.
void fields_apply(const FieldTable *fields, void *live, const void *declared, const void *changed);
