// Lua source as tokens, for what reads or edits a script without running it.
#pragma once

#include "base/text.h"

typedef enum { TOKEN_END, TOKEN_WORD, TOKEN_NUMBER, TOKEN_STRING, TOKEN_SYMBOL } TokenKind;

// A span of the source. A string includes its quotes, and a symbol is one character.
typedef struct {
    TokenKind kind;
    const char *start;
    size_t length;
} Token;

// Where the Lua begins: after a byte-order mark, and a first line such as #!/usr/bin/env pipit.
const char *lexer_start(const char *source);
// Steps past white space, comments and one token. Any text will do: what is unfinished runs to the
// end.
Token lexer_next(const char **cursor);
bool token_is(Token token, const char *spelling);
// Whether the middle one of three tokens calls that global function.
bool token_is_call(Token before, Token token, Token next, const char *function);

// Appends a string as a Lua literal, in which it stays text.
void token_add_string(Text *source, const char *string);
// Appends a table's key: `name`, or ["name"] where Lua needs that.
void token_add_key(Text *source, const char *name);
