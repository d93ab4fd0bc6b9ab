#include "sim/field.h"

#include <string.h>

static size_t size_of(const Field *field) {
    static const size_t sizes[] = {
        [FIELD_NUMBER] = sizeof(double),  [FIELD_FLAG] = sizeof(bool),
        [FIELD_CHOICE] = sizeof(uint8_t), [FIELD_COLOR] = sizeof(Color),
        [FIELD_IMAGE] = sizeof(AssetId),  [FIELD_PAIR] = 2 * sizeof(double),
    };
    return sizes[field->type];
}

Hash fields_hash(Hash hash, const FieldTable *fields, const void *object) {
    for (const Field *field = fields->items; field < fields->items + fields->count; field++) {
        const void *place = (const char *)object + field->offset;
        if (field->flags & (FIELD_LOOK | FIELD_ALIAS))
            continue;
        if (field->type == FIELD_NUMBER || field->type == FIELD_PAIR)
            for (size_t i = 0; i < size_of(field) / sizeof(double); i++)
                hash = hash_number(hash, ((const double *)place)[i]);
        else
            hash = hash_integer(hash, *(const uint8_t *)place);
    }
    return hash;
}

void fields_merge(const FieldTable *fields, void *live, const void *was_declared,
                  const void *now_declared) {
    for (const Field *field = fields->items; field < fields->items + fields->count; field++) {
        size_t at = field->offset, size = size_of(field);
        if (!(field->flags & (FIELD_ALIAS | FIELD_READ_ONLY)) &&
            memcmp((char *)live + at, (const char *)was_declared + at, size) == 0)
            memcpy((char *)live + at, (const char *)now_declared + at, size);
    }
}
