#include "runtime/export/mentions.h"

#include "files/source/lexer.h"

#include <stdlib.h>
#include <string.h>

// Of a format such as "level%d.txt", the part before the number.
static void add_string(Mentions *mentions, Token token) {
    Path string = path_format("%.*s", (int)token.length - 2, token.start + 1);
    string.text[strcspn(string.text, "%")] = '\0';
    for (char *slash = string.text; (slash = strchr(slash, '\\'));)
        *slash = '/';
    if (*string.text)
        *ARRAY_PUSH(&mentions->strings) = memory_copy_string(string.text);
}

void mentions_add_script(Mentions *mentions, const char *text) {
    mentions->sorted = false;
    text = lexer_start(text);
    for (Token token; (token = lexer_next(&text)).kind != TOKEN_END;)
        if (token.kind == TOKEN_STRING && token.length > 2)
            add_string(mentions, token);
}

static int compare_strings(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

bool mentions_have(Mentions *mentions, const char *string) {
    NameList *strings = &mentions->strings;
    if (strings->count == 0)
        return false;
    if (!mentions->sorted)
        qsort(strings->items, strings->count, sizeof(char *), compare_strings);
    mentions->sorted = true;
    return bsearch(&string, strings->items, strings->count, sizeof(char *), compare_strings);
}

// Whether `rest` is what a script would add to the start of a name: a number, or a whole part.
static bool is_a_joint(const char *name, const char *rest) {
    return rest[strspn(rest, "0123456789")] == '.' || (rest > name && strchr("/_-", rest[-1]));
}

bool mentions_reach(Mentions *mentions, const char *name) {
    Path stem = path_stem(name);
    if (mentions_have(mentions, name) || mentions_have(mentions, stem.text) ||
        stem.text[strspn(stem.text, "0123456789")] == '\0')
        return true;
    for (const char *rest = name + 1; *rest; rest++)
        if (is_a_joint(name, rest) &&
            mentions_have(mentions, path_format("%.*s", (int)(rest - name), name).text))
            return true;
    return false;
}

void mentions_free(Mentions *mentions) {
    name_list_free(&mentions->strings);
}
