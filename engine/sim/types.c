#include "sim/types.h"

#include "base/text.h"

#define ELLIPSIS "…"

Name name_of(const char *string) {
    Name name = {""};
    size_t length = strlen(string);
    if (length < sizeof name.text) {
        memcpy(name.text, string, length + 1);
    } else {
        string_format(name.text, sizeof name.text - strlen(ELLIPSIS), "%s", string);
        memcpy(name.text + strlen(name.text), ELLIPSIS, sizeof ELLIPSIS);
    }
    return name;
}

size_t name_find(const void *items, size_t count, size_t item_size, const char *name) {
    for (size_t i = 0; i < count; i++)
        if ((const char *)items + i * item_size == name ||
            string_equal((const char *)items + i * item_size, name))
            return i;
    return NOT_FOUND;
}

Suggestion name_suggest(const void *items, size_t count, size_t item_size, const char *name) {
    Suggestion suggestion = suggest_for(name);
    for (size_t i = 0; i < count; i++)
        suggest_offer(&suggestion, (const char *)items + i * item_size);
    return suggestion;
}
