#include "files/source/scan.h"

#include "files/folder.h"
#include "files/setup.h"
#include "files/source/lexer.h"

#include <string.h>

static void read_summary(const char *source, char *summary, size_t size) {
    Text comment = {0};
    for (const char *line = source + strspn(source, " \t\r\n");
         string_starts_with(line, "--") && line[2] != '[' && comment.length < size;
         line += strspn(line, " \t\r\n")) {
        line += strspn(line, "- \t");
        size_t length = strcspn(line, "\r\n");
        if (!length && comment.length)
            break;
        text_add(&comment, line, length);
        text_add_string(&comment, " ");
        line += length;
    }
    // A first sentence of one word is only the game's name.
    char *stop = strstr(text_string(&comment) + strcspn(text_string(&comment), " "), ". ");
    if (stop)
        stop[1] = '\0';
    string_format(summary, size, "%s", comment.length ? string_trim(comment.bytes) : "");
    text_free(&comment);
}

static void keep_string(Token token, char *buffer, size_t size) {
    if (!*buffer && token.kind == TOKEN_STRING && *token.start != '[' && token.length >= 2)
        string_format(buffer, size, "%.*s", (int)token.length - 2, token.start + 1);
}

typedef struct {
    Token before, token, next, after_next;
    Token call; // the last word outside any table
    int depth;  // of tables
} Reader;

static bool is_call(const Reader *at, const char *function) {
    return token_is_call(at->before, at->token, at->next, function);
}

static bool is_data(const Reader *at) {
    bool in_game = token_is(at->call, "game");
    if (at->token.kind == TOKEN_SYMBOL)
        return strchr(in_game ? "(){},;=" : "(){},;=[]+-*/", *at->token.start);
    if (at->token.kind != TOKEN_WORD)
        return true;
    if (at->depth == 0)
        return is_call(at, "extends") || is_call(at, "game") || is_call(at, "preset");
    if (token_is(at->next, "="))
        return !in_game || token_is(at->token, "title");
    return token_is(at->token, "true") || token_is(at->token, "false");
}

static void read_token(Reader *at, Scan *scan) {
    at->depth += token_is(at->token, "{") - token_is(at->token, "}");
    if (at->depth == 0 && at->token.kind == TOKEN_WORD)
        at->call = at->token;
    scan->only_values = scan->only_values && is_data(at);
    scan->is_game = scan->is_game || is_call(at, "game");
    if (token_is(at->call, "game") && token_is(at->token, "title") && token_is(at->next, "="))
        keep_string(at->after_next, scan->title, sizeof scan->title);
}

const char *scan_find_extends(const char *source) {
    if (!strstr(source, "extends"))
        return NULL;
    source = lexer_start(source);
    for (Token before = {0}, token = lexer_next(&source), next; token.kind != TOKEN_END;
         before = token, token = next) {
        next = lexer_next(&source);
        if (token_is_call(before, token, next, "extends"))
            return token.start;
    }
    return NULL;
}

static void read_base(const char *call, Path *base) {
    lexer_next(&call);
    Token next = lexer_next(&call);
    keep_string(token_is(next, "(") ? lexer_next(&call) : next, base->text, sizeof base->text);
}

Scan scan_script(const char *source) {
    const char *extends = scan_find_extends(source);
    Scan scan = {.is_game = extends, .only_values = true};
    if (extends)
        read_base(extends, &scan.base);
    source = lexer_start(source);
    read_summary(source, scan.summary, sizeof scan.summary);
    Reader at = {0};
    at.token = lexer_next(&source);
    at.next = lexer_next(&source);
    while (at.token.kind != TOKEN_END) {
        at.after_next = lexer_next(&source);
        read_token(&at, &scan);
        at.before = at.token;
        at.token = at.next;
        at.next = at.after_next;
    }
    scan.only_values = scan.only_values && *scan.base.text;
    return scan;
}

Scan scan_file(const char *path) {
    Text text = {0};
    bool read =
        folder_read(path, MAX_SOURCE_BYTES, &text, IGNORE_ERROR("loading it reports the cause"));
    Scan scan = scan_script(read ? text_string(&text) : "");
    text_free(&text);
    return scan;
}

// After these, `name =` is a field, a loop's counter or the last of several.
static bool can_precede_assignment(Token token) {
    return token.kind == TOKEN_SYMBOL ? !strchr("{,.", *token.start) : !token_is(token, "for");
}

bool scan_assigns_global(const char *source, const char *name) {
    bool assigns = false, in_parameters = false, after_function = false;
    if (!strstr(source, name))
        return false;
    source = lexer_start(source);
    for (Token before = {0}, token = lexer_next(&source), next; token.kind != TOKEN_END;
         before = token, token = next) {
        next = lexer_next(&source);
        after_function = token_is(token, "function") || (after_function && !token_is(token, ")"));
        in_parameters = after_function && (in_parameters || token_is(token, "("));
        if (!token_is(token, name))
            continue;
        if (in_parameters || token_is(before, "local"))
            return false;
        assigns |= can_precede_assignment(before) && token_is(next, "=") && *source != '=';
    }
    return assigns;
}
