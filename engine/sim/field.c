#include "sim/field.h"

#include <string.h>

static size_t size_of(const Field *field) {
    static const size_t sizes[] = {
        [FIELD_NUMBER] = sizeof(double),  [FIELD_FLAG] = sizeof(bool),
        [FIELD_CHOICE] = sizeof(uint8_t), [FIELD_COLOR] = sizeof(Color),
        [FIELD_IMAGE] = sizeof(AssetId),  [FIELD_PAIR] = 2 * sizeof(double),
        [FIELD_ANIMATION] = sizeof(Hash),
    };
    return sizes[field->type];
}

static bool same(const Field *field, const void *a, const void *b) {
    const char *left = (const char *)a + field->offset, *right = (const char *)b + field->offset;
    if (field->type == FIELD_NUMBER)
        return *(const double *)left == *(const double *)right;
    return memcmp(left, right, size_of(field)) == 0;
}

static Hash hash_field(const Field *field, const void *object) {
    const void *place = (const char *)object + field->offset;
    Hash hash = hash_string(HASH_START, field->name);
    if (field->type != FIELD_NUMBER && field->type != FIELD_PAIR)
        return hash_integer(hash, *(const uint8_t *)place);
    for (size_t i = 0; i < size_of(field) / sizeof(double); i++)
        hash = hash_number(hash, ((const double *)place)[i]);
    return hash;
}

Hash fields_hash_changes(Hash hash, const FieldTable *fields, const void *live,
                         const void *declared) {
    uint64_t sum = 0;
    for (const Field *field = fields->items; field < fields->items + fields->count; field++)
        if (!(field->flags & (FIELD_LOOK | FIELD_ALIAS | FIELD_READ_ONLY)) &&
            !same(field, live, declared))
            sum += hash_field(field, live);
    return hash_integer(hash, sum);
}

static void copy(const Field *field, void *to, const void *from) {
    memcpy((char *)to + field->offset, (const char *)from + field->offset, size_of(field));
}

void fields_merge(const FieldTable *fields, void *live, const void *was_declared,
                  const void *now_declared) {
    for (const Field *field = fields->items; field < fields->items + fields->count; field++)
        if (!(field->flags & (FIELD_ALIAS | FIELD_READ_ONLY)) && same(field, live, was_declared))
            copy(field, live, now_declared);
}

void fields_apply(const FieldTable *fields, void *live, const void *declared, const void *changed) {
    for (const Field *field = fields->items; field < fields->items + fields->count; field++)
        if (!(field->flags & (FIELD_ALIAS | FIELD_READ_ONLY)) && !same(field, changed, declared))
            copy(field, live, changed);
}
