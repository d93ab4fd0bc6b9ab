// Outlines the input as a script, and checks that as a string literal it stays one token.
#include "files/source/scan.h"
#include "files/source/lexer.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Text source = {0}, literal = {0};
    text_add(&source, data, size);
    Scan scan = scan_script(source.bytes);
    token_add_string(&literal, source.bytes);
    const char *cursor = literal.bytes;
    if (lexer_next(&cursor).length != literal.length || (scan.only_values && !scan.is_game))
        abort();
    text_free(&source);
    text_free(&literal);
    return 0;
}
