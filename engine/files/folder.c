#include "files/folder.h"

#include "files/pack/pack.h"

#include <string.h>

// The part of a path that is in a pack, which is "" for the pack itself, or NULL if there is none.
static const char *split_at_pack(const char *path, Path *pack) {
    *pack = path_format("%s", path);
    FileKind kind;
    while ((kind = file_info(pack->text).kind) == FILE_MISSING) {
        char *slash = strrchr(pack->text, '/');
        if (!slash)
            return NULL;
        *slash = '\0';
    }
    return kind == FILE_REGULAR ? path_relative(path, pack->text) : NULL;
}

bool folder_is_packed(const char *folder) {
    Path pack;
    return split_at_pack(folder, &pack);
}

Path folder_outermost_file(const char *path) {
    Path file;
    return split_at_pack(path, &file) ? file : path_format("%s", path);
}

FileKind folder_kind(const char *path) {
    Path file;
    const char *name = split_at_pack(path, &file);
    if (!name || !*name)
        return name ? FILE_REGULAR : file_info(path).kind;
    Pack *pack = pack_borrow(file.text, IGNORE_ERROR("locating the pack has reported it"));
    if (!pack)
        return FILE_MISSING;
    FileKind kind = pack_kind(pack, name);
    pack_give_back(pack);
    return kind;
}

StringList folder_names(const char *path) {
    Path file;
    const char *name = split_at_pack(path, &file);
    if (!name)
        return folder_list(path);
    Pack *pack = pack_borrow(file.text, IGNORE_ERROR("locating the pack has reported it"));
    if (!pack)
        return (StringList){0};
    StringList names = pack_list(pack, name);
    pack_give_back(pack);
    return names;
}

bool folder_read(const char *path, size_t limit, Text *bytes, Error *error) {
    Path file;
    const char *name = split_at_pack(path, &file);
    if (!name || !*name)
        return file_read(path, limit, bytes, error);
    Pack *pack = pack_borrow(file.text, error);
    if (!pack)
        return false;
    bool read = pack_read(pack, name, limit, bytes, error);
    pack_give_back(pack);
    return read;
}

bool folder_has_copy(const char *path, const Text *bytes) {
    Text stored = {0};
    bool same = folder_kind(path) == FILE_REGULAR &&
                folder_read(path, bytes->length, &stored, IGNORE_ERROR("it is then no copy")) &&
                text_equal(&stored, bytes);
    text_free(&stored);
    return same;
}

uint64_t folder_stamp(const char *path) {
    Path pack;
    uint64_t stamp = file_info(path).stamp;
    return stamp || !split_at_pack(path, &pack) ? stamp : file_info(pack.text).stamp;
}
