#include "files/source/rewrite.h"

#include "files/source/scan.h"

#include <stdlib.h>
#include <string.h>

#define LINE_ENDS "\r\n"

// Reading.

static const Lexeme *lexeme_at(const Rewrite *rewrite, size_t index) {
    size_t last = rewrite->lexemes.count - 1;
    return &rewrite->lexemes.items[index < last ? index : last];
}

static Token token_at(const Rewrite *rewrite, size_t index) {
    return lexeme_at(rewrite, index)->token;
}

static const char *end_of(Token token) {
    return token.start + token.length;
}

static bool is_symbol(const Rewrite *rewrite, size_t index, const char *symbols) {
    Token token = token_at(rewrite, index);
    return token.kind == TOKEN_SYMBOL && strchr(symbols, *token.start);
}

static bool is_quoted(Token token, const char *name) {
    return token.kind == TOKEN_STRING && token.length == strlen(name) + 2 &&
           memcmp(token.start + 1, name, token.length - 2) == 0;
}

static bool is_call_of(const Rewrite *rewrite, size_t index, const char *function) {
    Token before = index > 0 ? token_at(rewrite, index - 1) : (Token){0};
    return token_is_call(before, token_at(rewrite, index), token_at(rewrite, index + 1), function);
}

// The index of the first of `symbols` from `index` on that is not inside further brackets.
static size_t find_symbol(const Rewrite *rewrite, size_t index, const char *symbols) {
    for (int depth = 0; token_at(rewrite, index).kind != TOKEN_END; index++) {
        if (depth == 0 && is_symbol(rewrite, index, symbols))
            break;
        depth += is_symbol(rewrite, index, "({[") - is_symbol(rewrite, index, ")}]");
    }
    return index;
}

Rewrite rewrite_begin(const char *source) {
    Rewrite rewrite = {.source = source};
    const char *cursor = lexer_start(source), *counted = cursor;
    Lexeme lexeme = {.line = 1};
    do {
        lexeme.token = lexer_next(&cursor);
        for (; counted < lexeme.token.start; counted++)
            lexeme.line += *counted == '\n' || (*counted == '\r' && counted[1] != '\n');
        *ARRAY_PUSH(&rewrite.lexemes) = lexeme;
    } while (lexeme.token.kind != TOKEN_END);
    const char *extends = scan_find_extends(source);
    while (rewrite.extends + 1 < rewrite.lexemes.count &&
           token_at(&rewrite, rewrite.extends).start != extends)
        rewrite.extends++;
    return rewrite;
}

bool rewrite_has_extends(const Rewrite *rewrite) {
    return token_at(rewrite, rewrite->extends).kind != TOKEN_END;
}

// Splicing.

// It goes after any others that start at the same place.
static void splice(Rewrite *rewrite, const char *start, size_t length, const char *text) {
    Splice *place = ARRAY_PUSH(&rewrite->splices);
    for (; place > rewrite->splices.items && place[-1].start > start; place--)
        *place = place[-1];
    *place = (Splice){start, length, memory_copy_string(text)};
}

// Each "\n" becomes the line end that the file uses.
static void insert_lines(Rewrite *rewrite, const char *at, const char *lines) {
    const char *first_end = rewrite->source + strcspn(rewrite->source, LINE_ENDS);
    const char *line_end = *first_end != '\r' ? "\n" : first_end[1] == '\n' ? "\r\n" : "\r";
    Text text = {0};
    for (; *lines; lines++)
        text_add(&text, *lines == '\n' ? line_end : lines, *lines == '\n' ? strlen(line_end) : 1);
    splice(rewrite, at, 0, text_string(&text));
    text_free(&text);
}

// Where the line ends, if only a plain comment follows the token on it; otherwise NULL.
static const char *end_of_line_after(Token token) {
    const char *rest = end_of(token) + strspn(end_of(token), " \t");
    size_t length = strcspn(rest, LINE_ENDS);
    bool comment = string_starts_with(rest, "--") && rest[2] != '[';
    return length == 0 || comment ? rest + length : NULL;
}

// Literals.

// A number stays a float if it was one, and a string keeps its kind of quotes.
static void add_in_style(Text *text, Token old, const char *literal) {
    text_add_string(text, literal);
    if (old.kind == TOKEN_NUMBER && memchr(old.start, '.', old.length) &&
        !literal[strspn(literal, "-0123456789")])
        text_add_string(text, ".0");
    if (*old.start == '\'' && *literal == '"' && !strchr(literal, '\''))
        text->bytes[0] = text->bytes[text->length - 1] = '\'';
}

static bool is_table_of_numbers(const Rewrite *rewrite, size_t brace, size_t end) {
    for (size_t i = brace; i <= end; i++)
        if (token_at(rewrite, i).kind != TOKEN_NUMBER && !is_symbol(rewrite, i, "{},;") &&
            !(is_symbol(rewrite, i, "-") && is_symbol(rewrite, i - 1, "{,;") &&
              token_at(rewrite, i + 1).kind == TOKEN_NUMBER))
            return false;
    return is_symbol(rewrite, end + 1, ",;)}");
}

static size_t count_numbers(const Rewrite *rewrite, size_t from, size_t end) {
    size_t count = 0;
    for (size_t i = from; i <= end; i++)
        count += token_at(rewrite, i).kind == TOKEN_NUMBER;
    return count;
}

// The index of the next number, or of its sign.
static size_t next_number(const Rewrite *rewrite, size_t index) {
    while (token_at(rewrite, index).kind != TOKEN_NUMBER)
        index++;
    return index - is_symbol(rewrite, index - 1, "-");
}

static void replace_numbers(Rewrite *rewrite, size_t index, const Rewrite *table, size_t count) {
    for (size_t from = 0; count-- > 0; index++, from++) {
        const char *old = token_at(rewrite, index = next_number(rewrite, index)).start;
        const char *new = token_at(table, from = next_number(table, from)).start;
        index += *old == '-';
        from += *new == '-';
        Path number = path_format("%.*s", (int)(end_of(token_at(table, from)) - new), new);
        Text text = {0};
        add_in_style(&text, token_at(rewrite, index), number.text);
        splice(rewrite, old, (size_t)(end_of(token_at(rewrite, index)) - old), text.bytes);
        text_free(&text);
    }
}

static void replace_keeping_comments(Rewrite *rewrite, size_t first, size_t last,
                                     const char *literal) {
    const char *start = token_at(rewrite, first).start;
    Text text = {0};
    text_add_string(&text, literal);
    for (size_t i = first; i < last; i++) {
        const char *gap = end_of(token_at(rewrite, i));
        size_t length = (size_t)(token_at(rewrite, i + 1).start - gap);
        if (memchr(gap, '-', length))
            text_add(&text, gap, length);
    }
    splice(rewrite, start, (size_t)(end_of(token_at(rewrite, last)) - start), text.bytes);
    text_free(&text);
}

// With as many numbers as before, only they change. Otherwise the table is written anew, and any
// comments in it follow it.
static Rewritten replace_table(Rewrite *rewrite, size_t brace, const char *literal) {
    size_t end = find_symbol(rewrite, brace + 1, "}");
    int line = lexeme_at(rewrite, brace)->line;
    if (!is_table_of_numbers(rewrite, brace, end))
        return (Rewritten){REWRITE_EXPRESSION, line};
    Rewrite table = rewrite_begin(literal);
    size_t count = count_numbers(&table, 0, table.lexemes.count - 1);
    if (count == count_numbers(rewrite, brace, end))
        replace_numbers(rewrite, brace, &table, count);
    else
        replace_keeping_comments(rewrite, brace, end, literal);
    rewrite_free(&table);
    return (Rewritten){REWRITE_DONE, line};
}

static Rewritten replace_literal(Rewrite *rewrite, size_t index, const char *literal) {
    if (*literal == '{' && is_symbol(rewrite, index, "{"))
        return replace_table(rewrite, index, literal);
    const char *start = token_at(rewrite, index).start;
    bool negative = is_symbol(rewrite, index, "-");
    Token old = token_at(rewrite, index + negative);
    bool plain = negative
                     ? old.kind == TOKEN_NUMBER && start + 1 + strspn(start + 1, " ") == old.start
                     : old.kind == TOKEN_NUMBER || old.kind == TOKEN_STRING ||
                           token_is(old, "true") || token_is(old, "false");
    Rewritten result = {REWRITE_EXPRESSION, lexeme_at(rewrite, index)->line};
    if (!plain || !is_symbol(rewrite, index + negative + 1, ",;)}"))
        return result;
    Text text = {0};
    add_in_style(&text, old, literal);
    splice(rewrite, start, (size_t)(end_of(old) - start), text_string(&text));
    text_free(&text);
    result.outcome = REWRITE_DONE;
    return result;
}

// A call of `tunable` itself beats any call of a helper.
static int64_t remoteness(const Rewrite *rewrite, size_t name, int line) {
    const Lexeme *function = lexeme_at(rewrite, name - 2);
    return llabs((int64_t)function->line - line) +
           (token_is(function->token, "tunable") ? 0 : INT32_MAX);
}

Rewritten rewrite_default(Rewrite *rewrite, const char *name, int line, const char *literal) {
    size_t best = 0, length = strlen(name) + 2;
    for (size_t i = 2; i < rewrite->lexemes.count; i++) {
        Token token = rewrite->lexemes.items[i].token;
        if (token.length == length && is_quoted(token, name) && is_symbol(rewrite, i - 1, "(") &&
            is_symbol(rewrite, i + 1, ",") &&
            (!best || remoteness(rewrite, i, line) < remoteness(rewrite, best, line)))
            best = i;
    }
    return best ? replace_literal(rewrite, best + 2, literal) : (Rewritten){REWRITE_ABSENT, 0};
}

// The table of the `extends`.

// The index of what follows the base's name: a comma, or the end of the call.
static size_t after_base(const Rewrite *rewrite) {
    return is_symbol(rewrite, rewrite->extends + 1, "(")
               ? find_symbol(rewrite, rewrite->extends + 2, ",)")
               : rewrite->extends + 2;
}

// The index of the entry's value, if the entry at `index` is for that name; otherwise 0.
static size_t value_of_entry(const Rewrite *rewrite, size_t index, const char *name) {
    bool bracketed = is_symbol(rewrite, index, "[") && is_symbol(rewrite, index + 2, "]");
    size_t equals = index + (bracketed ? 3 : 1);
    bool named = bracketed ? is_quoted(token_at(rewrite, index + 1), name)
                           : token_is(token_at(rewrite, index), name);
    return named && is_symbol(rewrite, equals, "=") ? equals + 1 : 0;
}

// In Lua the last entry for a name wins.
static size_t find_value(const Rewrite *rewrite, size_t brace, const char *name) {
    size_t value = 0;
    for (size_t i = brace; is_symbol(rewrite, i, "{,;"); i = find_symbol(rewrite, i + 1, ",;}"))
        if (value_of_entry(rewrite, i + 1, name))
            value = value_of_entry(rewrite, i + 1, name);
    return value;
}

static bool has_table(const Rewrite *rewrite) {
    return is_symbol(rewrite, rewrite->extends + 1, "(") &&
           is_symbol(rewrite, after_base(rewrite), ",");
}

// Without a table, which is brace 0, it is added.
static Rewritten put_entry(Rewrite *rewrite, size_t brace, int line, const char *name,
                           const char *literal) {
    if (brace && !is_symbol(rewrite, brace, "{"))
        return (Rewritten){REWRITE_EXPRESSION, line};
    size_t value = brace ? find_value(rewrite, brace, name) : 0;
    if (value)
        return replace_literal(rewrite, value, literal);
    Text entry = {0};
    token_add_key(&entry, name);
    text_add_format(&entry, " = %s", literal);
    *ARRAY_PUSH(&rewrite->additions) = entry.bytes;
    return (Rewritten){REWRITE_DONE, line};
}

Rewritten rewrite_override(Rewrite *rewrite, const char *name, const char *literal) {
    if (!rewrite_has_extends(rewrite))
        return (Rewritten){REWRITE_ABSENT, 0};
    return put_entry(rewrite, has_table(rewrite) ? after_base(rewrite) + 1 : 0,
                     lexeme_at(rewrite, rewrite->extends)->line, name, literal);
}

static void insert_additions(Rewrite *rewrite, const char *at, const char *before,
                             const char *between, const char *after) {
    Text text = {0};
    for (size_t i = 0; i < rewrite->additions.count; i++)
        text_add_format(&text, "%s%s", i ? between : before, rewrite->additions.items[i]);
    text_add_string(&text, after);
    insert_lines(rewrite, at, text_string(&text));
    text_free(&text);
}

// They go first, so that a line which the author later takes out of a comment wins over them.
static void add_as_lines(Rewrite *rewrite, const char *line_end) {
    const char *next = line_end + strspn(line_end, LINE_ENDS);
    int indent = (int)strspn(next, " \t");
    char between[80];
    string_format(between, sizeof between, ",\n%.*s", indent ? indent : 2, indent ? next : "  ");
    insert_additions(rewrite, line_end, between + 1, between, ",");
}

static void add_to_table(Rewrite *rewrite, size_t brace) {
    size_t last = find_symbol(rewrite, brace + 1, "}") - 1;
    const char *line_end = end_of_line_after(token_at(rewrite, brace));
    const char *at = end_of(token_at(rewrite, last));
    if (line_end)
        add_as_lines(rewrite, line_end);
    else
        insert_additions(rewrite, at, is_symbol(rewrite, last, "{,;") ? " " : ", ", ", ",
                         last == brace && *at == '}' ? " " : "");
}

static void add_to_extends(Rewrite *rewrite) {
    const char *word_end = end_of(token_at(rewrite, rewrite->extends));
    const char *base_end = end_of(token_at(rewrite, after_base(rewrite) - 1));
    bool bare = !is_symbol(rewrite, rewrite->extends + 1, "(");
    if (bare)
        splice(rewrite, word_end, *word_end == ' ', "(");
    if (has_table(rewrite))
        add_to_table(rewrite, after_base(rewrite) + 1);
    else
        insert_additions(rewrite, base_end, ", { ", ", ", bare ? " })" : " }");
}

// A lesson's steps.

// The index of the brace of its table, or 0.
static size_t find_lesson(const Rewrite *rewrite, int line) {
    size_t best = 0;
    for (size_t i = 0; i < rewrite->lexemes.count; i++) {
        size_t brace = i + 1 + is_symbol(rewrite, i + 1, "(");
        if (token_is(token_at(rewrite, i), "lesson") && is_symbol(rewrite, brace, "{") &&
            (!best || abs(lexeme_at(rewrite, brace)->line - line) <
                          abs(lexeme_at(rewrite, best)->line - line)))
            best = brace;
    }
    return best;
}

// The index at which the table's item starts, counting only those with no key; or 0.
static size_t find_item(const Rewrite *rewrite, size_t brace, size_t item) {
    for (size_t i = brace; is_symbol(rewrite, i, "{,;"); i = find_symbol(rewrite, i + 1, ",;}")) {
        bool keyed = is_symbol(rewrite, i + 1, "[") || is_symbol(rewrite, i + 2, "=");
        if (!keyed && item-- == 0)
            return i + 1;
    }
    return 0;
}

Rewritten rewrite_step_value(Rewrite *rewrite, int line, size_t step, bool of_question,
                             const char *name, const char *literal) {
    size_t lesson = find_lesson(rewrite, line);
    size_t table = lesson ? find_item(rewrite, lesson, step) : 0;
    if (table && of_question)
        table = find_value(rewrite, table, "question");
    if (!table || !is_symbol(rewrite, table, "{"))
        return (Rewritten){REWRITE_EXPRESSION, line};
    if (!of_question)
        rewrite->step = table;
    return put_entry(rewrite, find_value(rewrite, table, "values"), lexeme_at(rewrite, table)->line,
                     name, literal);
}

// A step that has no values gains them as its last entry.
static void add_to_step(Rewrite *rewrite) {
    size_t values = find_value(rewrite, rewrite->step, "values");
    size_t last = find_symbol(rewrite, rewrite->step + 1, "}") - 1;
    const char *end = end_of(token_at(rewrite, last));
    const char *line_end = end_of_line_after(token_at(rewrite, last));
    if (values) {
        add_to_table(rewrite, values);
    } else if (line_end && is_symbol(rewrite, last, ",;")) {
        const char *next = line_end + strspn(line_end, LINE_ENDS);
        char before[80];
        string_format(before, sizeof before, "\n%.*s  values = { ", (int)(strspn(next, " \t") % 40),
                      next);
        insert_additions(rewrite, line_end, before, ", ", " },");
    } else {
        insert_additions(rewrite, end,
                         is_symbol(rewrite, last, "{,;") ? " values = { " : ", values = { ", ", ",
                         *end == '}' ? " } " : " }");
    }
}

// Whole lines.

void rewrite_add_lines(Rewrite *rewrite, const char *function, const char *lines) {
    const char *at = NULL;
    for (size_t i = 1; i < rewrite->lexemes.count; i++) {
        if (!is_call_of(rewrite, i, function) || !strchr(LINE_ENDS, token_at(rewrite, i).start[-1]))
            continue;
        i = find_symbol(rewrite, i + 2, ")");
        at = end_of_line_after(token_at(rewrite, i));
    }
    const char *end = rewrite->source + strlen(rewrite->source);
    bool unfinished_line = end > rewrite->source && !strchr(LINE_ENDS, end[-1]);
    Text text = {0};
    text_add_format(&text, "%s\n%s%s", !at && unfinished_line ? "\n" : "", lines, at ? "" : "\n");
    insert_lines(rewrite, at ? at : end, text.bytes);
    text_free(&text);
}

void rewrite_finish(Rewrite *rewrite, Text *edited) {
    if (rewrite->additions.count)
        (rewrite->step ? add_to_step : add_to_extends)(rewrite);
    const char *next = rewrite->source;
    for (size_t i = 0; i < rewrite->splices.count; i++) {
        const Splice *edit = &rewrite->splices.items[i];
        if (edit->start < next)
            continue;
        text_add(edited, next, (size_t)(edit->start - next));
        text_add_string(edited, edit->text);
        next = edit->start + edit->length;
    }
    text_add_string(edited, next);
}

void rewrite_free(Rewrite *rewrite) {
    for (size_t i = 0; i < rewrite->splices.count; i++)
        memory_free(rewrite->splices.items[i].text);
    for (size_t i = 0; i < rewrite->additions.count; i++)
        memory_free(rewrite->additions.items[i]);
    ARRAY_FREE(&rewrite->lexemes);
    ARRAY_FREE(&rewrite->splices);
    ARRAY_FREE(&rewrite->additions);
}
