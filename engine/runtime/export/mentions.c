#include "runtime/export/mentions.h"

#include "files/source/lexer.h"

#include <string.h>

static void add(Mentions *mentions, const char *string) {
    if (*string)
        string_list_add(&mentions->strings, string);
}

// "level%d.txt" counts as "level" and ".txt", and "_idle.png" as ".png" too.
static void add_string(Mentions *mentions, Token token) {
    Path string = path_format("%.*s", (int)token.length - 2, token.start + 1);
    string_replace(string.text, "\\", '/');
    const char *ending = strrchr(string.text, '.');
    if (ending && (strchr(string.text, '%') || strchr("_-", *string.text)))
        add(mentions, ending);
    string.text[strcspn(string.text, "%")] = '\0';
    add(mentions, string.text);
}

void mentions_add_script(Mentions *mentions, const char *text) {
    mentions->sorted = false;
    text = lexer_start(text);
    for (Token token; (token = lexer_next(&text)).kind != TOKEN_END;)
        if (token.kind == TOKEN_STRING && token.length > 2)
            add_string(mentions, token);
}

bool mentions_have(Mentions *mentions, const char *string) {
    if (!mentions->sorted)
        string_list_sort(&mentions->strings);
    mentions->sorted = true;
    return string_list_search(&mentions->strings, string);
}

// A longer number is more likely to be a date, or a camera's count.
static bool is_numbered(const char *rest) {
    size_t digits = strspn(rest, "0123456789");
    return digits <= 3 && rest[digits] == '.';
}

// Whether `rest` is what a script would add to the start of a name: a number, or a whole part.
static bool is_a_joint(const char *name, const char *rest) {
    return is_numbered(rest) || (rest > name && strchr("/_-", rest[-1]));
}

bool mentions_reach(Mentions *mentions, const char *name) {
    Path stem = path_stem(name);
    const char *ending = strrchr(path_name(name), '.');
    if (mentions_have(mentions, name) || mentions_have(mentions, path_name(name)))
        return true;
    if (!ending || !mentions_have(mentions, ending))
        return false;
    if (mentions_have(mentions, stem.text) || is_numbered(name))
        return true;
    for (const char *rest = name + 1; *rest; rest++)
        if (is_a_joint(name, rest) &&
            mentions_have(mentions, path_format("%.*s", (int)(rest - name), name).text))
            return true;
    return false;
}

void mentions_free(Mentions *mentions) {
    string_list_free(&mentions->strings);
}
