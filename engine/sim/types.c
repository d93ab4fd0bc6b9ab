#include "sim/types.h"

#include "base/text.h"

size_t name_find(const void *items, size_t count, size_t item_size, const char *name) {
    for (size_t i = 0; i < count; i++)
        if (string_equal((const char *)items + i * item_size, name))
            return i;
    return NOT_FOUND;
}
