// Edits to a script's text that leave every other byte as it was. They are gathered first, and
// made all at once. Nothing here runs the script, so the caller checks the result by loading it.
#pragma once

#include "base/memory.h"
#include "files/source/lexer.h"

typedef struct {
    Token token;
    int line;
} Lexeme;

typedef struct {
    const char *start;
    size_t length;
    char *text; // what takes their place
} Splice;

typedef struct {
    const char *source;
    ARRAY(Lexeme) lexemes;   // the last is TOKEN_END
    size_t extends;          // the word's index, or that of the end
    ARRAY(Splice) splices;   // in the order of the source
    ARRAY(char *) additions; // entries for the table of the `extends`, or else for a step's values
    size_t step;             // the index of that step's brace, or 0
} Rewrite;

typedef enum { REWRITE_DONE, REWRITE_EXPRESSION, REWRITE_ABSENT } RewriteOutcome;

typedef struct {
    RewriteOutcome outcome;
    int line; // 0 if it is absent
} Rewritten;

// The source must outlive it.
Rewrite rewrite_begin(const char *source);
bool rewrite_has_extends(const Rewrite *rewrite);
// Replaces the literal in `tunable("name", literal`. Of several such calls, and calls like it, the
// one nearest to `line` is meant.
Rewritten rewrite_default(Rewrite *rewrite, const char *name, int line, const char *literal);
// Replaces or adds `name = literal` in the table of the `extends`.
Rewritten rewrite_override(Rewrite *rewrite, const char *name, const char *literal);
// Replaces or adds `name = literal` in the values of a step, counted from 0, of the `lesson`
// nearest to `line`; or replaces it in those of the step's question. One rewrite can add to one
// step.
Rewritten rewrite_step_value(Rewrite *rewrite, int line, size_t step, bool of_question,
                             const char *name, const char *literal);
// Adds whole lines after the last top-level call of `function`, or else at the end.
void rewrite_add_lines(Rewrite *rewrite, const char *function, const char *lines);
// Appends the edited source.
void rewrite_finish(Rewrite *rewrite, Text *edited);
void rewrite_free(Rewrite *rewrite);
