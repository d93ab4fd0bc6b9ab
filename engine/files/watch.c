#include "files/watch.h"

#include "files/folder.h"

enum { FILES_A_LOOK = 32, LOOKS_AFTER_WRITING = 1, LOOKS_WHILE_ABSENT = 20 };

void watch_file(Watch *watch, const char *path) {
    size_t index = 0;
    while (index < watch->files.count && !string_equal(watch->files.items[index].path, path))
        index++;
    if (index == watch->files.count)
        ARRAY_PUSH(&watch->files)->path = memory_copy_string(path);
    watch->files.items[index].stamp = folder_stamp(path);
}

static bool is_absent_or_empty(const WatchedFile *file) {
    FileInfo info = file_info(file->path);
    return file->stamp == 0 || (info.kind == FILE_REGULAR && info.size == 0);
}

bool watch_look(Watch *watch) {
    bool settled = watch->looks_to_wait > 0 && --watch->looks_to_wait == 0;
    for (size_t i = 0; i < FILES_A_LOOK && i < watch->files.count; i++) {
        WatchedFile *file = &watch->files.items[watch->next++ % watch->files.count];
        uint64_t stamp = folder_stamp(file->path);
        if (stamp == file->stamp)
            continue;
        file->stamp = stamp;
        watch->looks_to_wait = is_absent_or_empty(file) ? LOOKS_WHILE_ABSENT : LOOKS_AFTER_WRITING;
        settled = false;
    }
    return settled;
}

void watch_free(Watch *watch) {
    for (size_t i = 0; i < watch->files.count; i++)
        memory_free(watch->files.items[i].path);
    ARRAY_FREE(&watch->files);
}
