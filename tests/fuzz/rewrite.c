// Edits any text as saving values would. Whatever it is, an edit that found nothing changes
// nothing, and one that replaced a literal leaves a literal there.
#include "files/source/rewrite.h"

#include <stdlib.h>
#include <string.h>

typedef Rewritten Edit(Rewrite *rewrite);

static Rewritten set_default(Rewrite *rewrite) {
    return rewrite_default(rewrite, "gravity", 1, "-0.5");
}

static Rewritten set_override(Rewrite *rewrite) {
    return rewrite_override(rewrite, "mode", "\"add\"");
}

static Rewritten add_preset(Rewrite *rewrite) {
    rewrite_add_lines(rewrite, "preset", "preset(\"new\", {\n  gravity = 1,\n})");
    return (Rewritten){REWRITE_DONE, 0};
}

static bool apply(Edit *edit, const char *source, Text *edited) {
    Rewrite rewrite = rewrite_begin(source);
    bool done = edit(&rewrite).outcome == REWRITE_DONE;
    rewrite_finish(&rewrite, edited);
    rewrite_free(&rewrite);
    if (!done && !string_equal(text_string(edited), source))
        abort();
    return done;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Text source = {0}, once = {0}, twice = {0};
    text_add(&source, data, size);
    if (apply(set_default, source.bytes, &once) && !apply(set_default, once.bytes, &twice))
        abort();
    text_clear(&once);
    if (apply(set_override, source.bytes, &once) && !strstr(once.bytes, "add"))
        abort();
    text_clear(&once);
    apply(add_preset, source.bytes, &once);
    if (once.length <= strlen(source.bytes))
        abort();
    text_free(&source);
    text_free(&once);
    text_free(&twice);
    return 0;
}
