#include "files/source/lexer.h"

#include <ctype.h>
#include <string.h>

static bool is_word_character(char character) {
    return isalnum((unsigned char)character) || character == '_';
}

// Past [[...]] or [=[...]=], or NULL if none starts here.
static const char *after_long_bracket(const char *at) {
    size_t level = *at == '[' ? strspn(at + 1, "=") : 0;
    if (*at != '[' || at[level + 1] != '[')
        return NULL;
    for (at += level + 2; *at; at++)
        if (*at == ']' && strspn(at + 1, "=") == level && at[level + 1] == ']')
            return at + level + 2;
    return at;
}

static const char *after_blanks(const char *at) {
    for (at += strspn(at, " \t\r\n\v\f"); string_starts_with(at, "--");
         at += strspn(at, " \t\r\n\v\f")) {
        const char *end = after_long_bracket(at + 2);
        at = end ? end : at + strcspn(at, "\r\n");
    }
    return at;
}

static const char *after_quoted(const char *at) {
    char quote = *at++;
    while (*at && *at != quote)
        at += *at == '\\' && at[1] ? 2 : 1;
    return at + (*at == quote);
}

static const char *after_number(const char *at) {
    const char *exponents = at[0] == '0' && tolower((unsigned char)at[1]) == 'x' ? "pP" : "eE";
    while (is_word_character(*at) || *at == '.')
        at += strchr(exponents, *at) && (at[1] == '+' || at[1] == '-') ? 2 : 1;
    return at;
}

static const char *after_word(const char *at) {
    while (is_word_character(*at))
        at++;
    return at;
}

static Token take(const char **cursor, TokenKind kind, const char *end) {
    Token token = {kind, *cursor, (size_t)(end - *cursor)};
    *cursor = end;
    return token;
}

Token lexer_next(const char **cursor) {
    const char *at = *cursor = after_blanks(*cursor);
    const char *long_string = after_long_bracket(at);
    if (!*at)
        return take(cursor, TOKEN_END, at);
    if (long_string || *at == '"' || *at == '\'')
        return take(cursor, TOKEN_STRING, long_string ? long_string : after_quoted(at));
    if (isdigit((unsigned char)at[*at == '.']))
        return take(cursor, TOKEN_NUMBER, after_number(at));
    if (is_word_character(*at))
        return take(cursor, TOKEN_WORD, after_word(at));
    return take(cursor, TOKEN_SYMBOL, at + 1);
}

bool token_is(Token token, const char *spelling) {
    return token.length == strlen(spelling) && memcmp(token.start, spelling, token.length) == 0;
}

void token_add_string(Text *source, const char *string) {
    text_add_string(source, "\"");
    for (; *string; string++) {
        if (iscntrl((unsigned char)*string))
            text_add_format(source, "\\%03d", *string);
        else
            text_add_format(source, "%s%c", strchr("\"\\", *string) ? "\\" : "", *string);
    }
    text_add_string(source, "\"");
}

static bool is_reserved(const char *word) {
    static const char *const reserved[] = {"and",   "break", "do",       "else", "elseif", "end",
                                           "false", "for",   "function", "goto", "if",     "in",
                                           "local", "nil",   "not",      "or",   "repeat", "return",
                                           "then",  "true",  "until",    "while"};
    for (size_t i = 0; i < COUNT_OF(reserved); i++)
        if (string_equal(word, reserved[i]))
            return true;
    return false;
}

void token_add_key(Text *source, const char *name) {
    if (*name && !isdigit((unsigned char)*name) && !*after_word(name) && !is_reserved(name)) {
        text_add_string(source, name);
        return;
    }
    text_add_string(source, "[");
    token_add_string(source, name);
    text_add_string(source, "]");
}

const char *lexer_start(const char *source) {
    const char *start = string_skip_bom(source);
    return *start == '#' ? start + strcspn(start, "\r\n") : start;
}

bool token_is_call(Token before, Token token, Token next, const char *function) {
    return token_is(token, function) && !token_is(before, ".") && !token_is(before, ":") &&
           !token_is(before, "function") &&
           (next.kind == TOKEN_STRING || token_is(next, "(") || token_is(next, "{"));
}
