// Characters that arrive by pasting, and habits from other languages, which Lua reports poorly.
#include "script/vm/core.h"

static const struct {
    const char *character, *hint;
} LOOK_ALIKES[] = {
    {"\u201C", "this line has a curly quote (\u201C); type \" instead"},
    {"\u201D", "this line has a curly quote (\u201D); type \" instead"},
    {"\u201E", "this line has a curly quote (\u201E); type \" instead"},
    {"\u2018", "this line has a curly quote (\u2018); type ' instead"},
    {"\u2019", "this line has a curly quote (\u2019); type ' instead"},
    {"\u00A0", "this line has a non-breaking space; type an ordinary one instead"},
    {"\u3000", "this line has a full-width space; type an ordinary one instead"},
    {"\u200B", "this line has an invisible zero-width space; retype it"},
    {"\uFEFF", "this line has an invisible byte-order mark; retype it"},
    {"\u2212", "this line has a typeset minus sign (\u2212); type - instead"},
    {"\u2013", "this line has a dash (\u2013); type - instead"},
    {"\u2014", "this line has a dash (\u2014); type -- instead"},
    {"\uFF0C", "this line has a full-width comma (\uFF0C); type , instead"},
    {"\uFF08", "this line has a full-width bracket (\uFF08); type ( instead"},
    {"\uFF09", "this line has a full-width bracket (\uFF09); type ) instead"},
    {"!=", "Lua writes != as ~="},
    {"+=", "Lua has no +=, so write n = n + 1"},
};

static const char *find_line(const char *text, long line) {
    for (; line > 1 && *text; line--) {
        text += strcspn(text, "\r\n");
        text += string_starts_with(text, "\r\n") ? 2 : *text != '\0';
    }
    return text;
}

static const char *look_alike_in(const char *line) {
    for (; *line && *line != '\r' && *line != '\n' && !string_starts_with(line, "--"); line++)
        for (size_t i = 0; i < COUNT_OF(LOOK_ALIKES); i++)
            if (string_starts_with(line, LOOK_ALIKES[i].character))
                return LOOK_ALIKES[i].hint;
    return NULL;
}

const char *syntax_hint(const char *source, long line) {
    return look_alike_in(find_line(string_skip_bom(source), line));
}
