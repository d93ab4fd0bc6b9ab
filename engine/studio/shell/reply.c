#include "studio/shell/reply.h"

void reply(Studio *studio, const char *key, const char *json) {
    // A recording holds the answers that were given when it was made.
    if (!session_status(studio->session)->replaying)
        session_queue(studio->session, &(Input){.kind = INPUT_DATA, .name = key, .text = json});
}

void reply_with_text(Studio *studio, const char *key, const char *text) {
    Text json = {0};
    text_add_json_string(&json, text);
    reply(studio, key, json.bytes);
    text_free(&json);
}
