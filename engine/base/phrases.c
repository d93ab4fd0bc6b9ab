#include "base/phrases.h"

#include <string.h>

const char *phrase_in(Phrases phrases, const char *english) {
    for (size_t at = 0; english && at < phrases.size;) {
        const char *key = phrases.pairs + at, *translation = key + strlen(key) + 1;
        if (strcmp(key, english) == 0)
            return translation;
        at = (size_t)(translation - phrases.pairs) + strlen(translation) + 1;
    }
    return english;
}

static size_t conversion_length(const char *percent) {
    size_t length = 1 + strspn(percent + 1, "-+#0123456789.*lzh");
    return length + (percent[length] != '\0');
}

bool phrase_fits(const char *english, const char *translation) {
    for (;;) {
        english = strchr(english, '%');
        translation = strchr(translation, '%');
        if (!english || !translation)
            return !english && !translation;
        size_t length = conversion_length(english);
        if (length != conversion_length(translation) || strncmp(english, translation, length) != 0)
            return false;
        english += length;
        translation += length;
    }
}
