// Takes the input as pasted text, and again as a code's fields, which the check would otherwise
// keep out of reach. Whatever decodes must encode to a code that means the same.
#include "runtime/author/share_code.c" // NOLINT(bugprone-suspicious-include)

static void try_code(const char *text) {
    Error error;
    Share share = {0}, again = {0};
    Text code = {0};
    share_is_code(text);
    if (share_decode(text, &share, &error) && share_encode(&share, &code, &error) &&
        !(share_decode(code.bytes, &again, &error) && again.seed == share.seed &&
          again.start_score == share.start_score && again.step == share.step &&
          again.files.count == share.files.count && again.data.count == share.data.count &&
          settings_equal(&again.settings, &share.settings)))
        abort();
    text_free(&code);
    share_free(&share);
    share_free(&again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Text input = {0}, code = {0};
    text_add(&input, data, size);
    try_code(input.bytes);
    if (add_code(&code, SHARE_VERSION, &input))
        try_code(code.bytes);
    text_free(&input);
    text_free(&code);
    return 0;
}
