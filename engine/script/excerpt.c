#include "script/excerpt.h"

#include "base/text.h"

#define BLANKS " \t"

static size_t length_of(const char *line) {
    return strcspn(line, "\r\n");
}

// Lua takes LF, CR LF and CR alike.
static const char *line_after(const char *line) {
    line += length_of(line);
    line += *line == '\r';
    return line + (*line == '\n');
}

static bool is_blank(const char *line) {
    return strspn(line, BLANKS) == length_of(line);
}

// What follows `word` and the blanks before it, or NULL if that is not what comes next.
static const char *past(const char *text, const char *word) {
    text = text ? text + strspn(text, BLANKS) : NULL;
    return text && strncmp(text, word, strlen(word)) == 0 ? text + strlen(word) : NULL;
}

static bool is_heading(const char *line, const char *heading) {
    const char *rest = past(past(line, "--"), heading);
    return rest && is_blank(rest);
}

static bool copy_lines(Excerpt *excerpt, const char *line, Error *error) {
    size_t used = 0;
    for (; !is_blank(line); line = line_after(line), excerpt->line_count++) {
        if (excerpt->line_count == MOST_EXCERPT_LINES ||
            used + length_of(line) + 2 > sizeof excerpt->text)
            return FAIL(error, "its code can have %d lines and %zu bytes; end it with a blank line",
                        MOST_EXCERPT_LINES, sizeof excerpt->text - 1);
        for (size_t i = 0; i < length_of(line); i++)
            excerpt->text[used++] = (char)(line[i] == '\t' ? ' ' : line[i]);
        excerpt->text[used++] = '\n';
    }
    return used > 0 || FAIL(error, "no code follows the comment '-- %s'", excerpt->heading.text);
}

bool excerpt_fill(Excerpt *excerpt, const char *source, Error *error) {
    const char *line = string_skip_bom(source);
    while (*line && !is_heading(line, excerpt->heading.text))
        line = line_after(line);
    if (!*line)
        return FAIL(error, "its code needs a line '-- %s' above the lines to show",
                    excerpt->heading.text);
    return copy_lines(excerpt, line_after(line), error);
}
