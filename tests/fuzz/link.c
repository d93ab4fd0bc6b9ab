// Makes a link that carries scripts, opens it and plays it. Form feeds part the input into files,
// each with its name on its first line. The first of them is the game.
#include "play.h"
#include "runtime/author/share.h"

#include <stdlib.h>

// This takes any name, as the maker of a link could.
static void add_file(Share *share, char *part) {
    char *text = part + strcspn(part, "\n");
    if (*text)
        *text++ = '\0';
    *ARRAY_PUSH(&share->files) = (SharedFile){memory_copy_string(part), memory_copy_string(text)};
    if (share->games.count == 0)
        *ARRAY_PUSH(&share->games) = memory_copy_string(path_format("./%s", part).text);
}

static void open_link(const char *link) {
    Share share = {0};
    if (share_decode(link, &share, &(Error){0})) {
        Launch launch = share_launch(&share, 1);
        play_briefly(&launch);
    }
    remove(path_format("%s/links/%s.zip", folder_for_user().text, share.slot.text).text);
    share_free(&share);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Text input = {0}, link = {0};
    Share share = {0};
    text_add(&input, data, size);
    for (char *part = strtok(input.bytes, "\f"); part; part = strtok(NULL, "\f"))
        add_file(&share, part);
    text_add_string(&link, "index.html#");
    if (share_encode(&share, &link, &(Error){0}))
        open_link(link.bytes);
    share_free(&share);
    text_free(&input);
    text_free(&link);
    return 0;
}
