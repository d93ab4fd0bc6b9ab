#include "draw/ui/wrap.h"

#include <ctype.h>
#include <graphemebreak.h>
#include <linebreak.h>
#include <linebreakdef.h>
#include <math.h>
#include <string.h>

enum { LONGEST_WORD = 1024 }; // in bytes; it keeps the work for one line small

typedef struct {
    const Metrics *metrics;
    TextStyle style;
    float width;
} Measure;

static bool fits(const Measure *measure, const char *from, const char *to) {
    const Metrics *metrics = measure->metrics;
    return metrics->text_width(metrics->context, from, (size_t)(to - from), measure->style) <=
           measure->width;
}

// Steps over any spaces and then one word, with its punctuation. Unicode would allow a break in
// "m/s" too.
static const char *word_end(const char *at) {
    at += strspn(at, " ");
    if (!*at || *at == '\n')
        return at;
    const char *next = at;
    struct LineBreakContext context;
    lb_init_break_context(&context, utf8_next(&next), NULL);
    const char *end = next;
    while (*next && *next != '\n' && next - at < LONGEST_WORD) {
        bool after_slash = next[-1] == '/';
        uint32_t character = utf8_next(&next);
        if (lb_process_next_char(&context, character) <= LINEBREAK_ALLOWBREAK && !after_slash)
            break;
        end = character == ' ' ? end : next;
    }
    return end;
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

// As many letters as fit, each with its accents, and at least one.
static const char *break_in_word(const Measure *measure, const char *text, const char *end) {
    char breaks[LONGEST_WORD];
    size_t length = (size_t)(end - text), taken = 0;
    length = length < sizeof breaks ? length : sizeof breaks;
    set_graphemebreaks_utf8((const utf8_t *)text, length, NULL, breaks);
    for (size_t i = 0; i < length; i++) {
        if (breaks[i] != GRAPHEMEBREAK_BREAK)
            continue;
        if (taken > 0 && !fits(measure, text, text + i + 1))
            break;
        taken = i + 1;
    }
    return taken > 0 ? text + taken : end;
}

static const char *last_break(const Measure *measure, const char *text) {
    const char *end = phrase_end(text);
    if (end > text && !fits(measure, text, end)) {
        end = word_end(text);
        return fits(measure, text, end) ? end : break_in_word(measure, text, end);
    }
    while (*end && *end != '\n') {
        const char *further = phrase_end(end);
        if (!fits(measure, text, further))
            break;
        end = further;
    }
    return end;
}

TextLine wrap_line(const char **rest, const Metrics *metrics, TextStyle style, float width) {
    const char *text = *rest;
    const char *end = isinf(width) ? text + strcspn(text, "\n")
                                   : last_break(&(Measure){metrics, style, width}, text);
    const char *next = end + strspn(end, " ");
    *rest = *next ? next + (*next == '\n') : NULL;
    return (TextLine){.text = text, .length = (size_t)(end - text)};
}

bool wrap_runs_leftward(TextLine before, const char *next) {
    bool continues = before.text && next[-1] != '\n';
    return continues ? before.leftward : text_runs_leftward(next, strcspn(next, "\n"));
}
