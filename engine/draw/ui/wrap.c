#include "draw/ui/wrap.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

// The scripts that are written without spaces: kana, and the ideographs.
static bool stands_alone(uint32_t character) {
    return (character >= 0x3040 && character <= 0x9FFF) ||
           (character >= 0x20000 && character <= 0x3FFFF);
}

// Steps over any spaces and then one word, with the punctuation that follows it.
static const char *word_end(const char *at) {
    at += strspn(at, " ");
    for (const char *start = at, *next = at; *at && *at != ' ' && *at != '\n'; at = next)
        if (stands_alone(utf8_next(&next)) && at > start)
            break;
    return at;
}

// A number keeps a short word after it, which is likely to be its unit: "9.8 m/s²".
static const char *phrase_end(const char *at) {
    enum { LONGEST_UNIT = 7 }; // in bytes, with its space and a full stop
    const char *end = word_end(at);
    if (end == at || !isdigit((unsigned char)end[-1]) || *end != ' ' ||
        !isalpha((unsigned char)end[1]))
        return end;
    const char *further = word_end(end);
    return further - end <= LONGEST_UNIT ? further : end;
}

static const char *last_break(const char *text, const Metrics *metrics, TextStyle style,
                              float width) {
    const char *end = phrase_end(text);
    while (*end && *end != '\n') {
        const char *further = phrase_end(end);
        if (metrics->text_width(metrics->context, text, (size_t)(further - text), style) > width)
            break;
        end = further;
    }
    return end;
}

TextLine wrap_line(const char **rest, const Metrics *metrics, TextStyle style, float width) {
    const char *text = *rest;
    const char *end =
        isinf(width) ? text + strcspn(text, "\n") : last_break(text, metrics, style, width);
    const char *next = end + strspn(end, " ");
    *rest = *next ? next + (*next == '\n') : NULL;
    return (TextLine){text, (size_t)(end - text)};
}
