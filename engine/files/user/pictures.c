#include "files/user/pictures.h"

#include "base/hash.h"
#include "files/lookup.h"
#include "sim/types.h"

enum { DIGEST_DIGITS = 8 };

Path pictures_folder(void) {
    return path_join(folder_for_user().text, "pictures");
}

bool pictures_keep(const char *path, const Text *bytes, Path *name, Error *error) {
    Hash digest = hash_bytes(HASH_START, bytes->bytes, bytes->length);
    *name = path_format("%s-%08x%s", name_of(path_stem(path).text).text, (unsigned)digest,
                        strrchr(path, '.'));
    return folder_create(pictures_folder().text, error) &&
           file_write(path_join(pictures_folder().text, name->text).text, bytes->bytes,
                      bytes->length, error);
}

static bool has_digest(const char *name) {
    Path stem = path_stem(name);
    const char *dash = strrchr(stem.text, '-');
    return dash && strlen(dash + 1) == DIGEST_DIGITS &&
           strspn(dash + 1, "0123456789abcdef") == DIGEST_DIGITS;
}

bool pictures_find(const char *name, Path *found) {
    return has_digest(name) &&
           folder_find(pictures_folder().text, name, found,
                       IGNORE_ERROR("the game's own folders give the message")) == LOOKUP_FOUND;
}
