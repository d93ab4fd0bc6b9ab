#include "files/overwrite.h"

#include "files/locate.h"

#include <string.h>

static Path real_path_to_be(const char *path) {
    Path real;
    if (file_real_path(path, &real))
        return real;
    if (file_real_path(path_folder(path).text, &real))
        return path_join(real.text, path_name(path));
    return path_format("%s", path);
}

bool overwrite_is_same_file(const char *a, const char *b) {
    uint64_t identity = file_identity(a);
    return identity ? identity == file_identity(b)
                    : string_equal(real_path_to_be(a).text, real_path_to_be(b).text);
}

static bool is_read(const Setup *setup, const Assets *assets, const char *path) {
    for (size_t i = 0; i < setup->files.count; i++)
        if (overwrite_is_same_file(path,
                                   folder_outermost_file(setup->files.items[i]->path.text).text))
            return true;
    for (size_t i = 0; i < assets->all.count; i++)
        if (*assets->all.items[i].path && overwrite_is_same_file(path, assets->all.items[i].path))
            return true;
    return false;
}

// Whether a file at that path would override an asset, as a new bird.png beside a variant would.
static bool would_stand_in(const Assets *assets, const char *path) {
    for (size_t i = 0; i < assets->folders.count; i++) {
        const char *folder = assets->folders.items[i];
        if (path_is_inside(path, folder) && assets_known(assets, path_relative(path, folder)))
            return true;
    }
    return false;
}

static bool is_in_games_folder(const Setup *setup, const char *path) {
    for (size_t i = 0; i < setup->links.count; i++) {
        const char *script = setup->files.items[setup->links.items[i].file]->path.text;
        if (setup->links.items[i].kind == SOURCE_GAME && locate_owns_folder(script) &&
            path_is_inside(path, path_folder(script).text))
            return true;
    }
    return locate_is_shipped(path);
}

// A recording, a trace, a sweep's table or a picture, by how it begins.
static bool is_earlier_result(const char *path) {
    static const char *const marks[] = {"\"pipit recording\"",      "{\"tick\":0,",
                                        "tick,state,score",         ",runs,median,",
                                        ",reached,things_reached,", "tEXtSoftware Pipit"};
    Text start = file_peek(path, 0, 4096);
    for (size_t i = 0; i < start.length; i++)
        if (!start.bytes[i])
            start.bytes[i] = ' ';
    bool marked = false;
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        marked = marked || strstr(start.bytes, marks[i]);
    text_free(&start);
    return marked;
}

// A script can work out a file's name in play, so no load shows all that it reads.
static bool could_be_read(const Setup *setup, const char *path) {
    return file_info(path).size > 0 && locate_is_for_games(path_name(path)) &&
           is_in_games_folder(setup, path) && !is_earlier_result(path);
}

bool overwrite_check(const Setup *setup, Assets *assets, const char *path, Error *error) {
    Path real = real_path_to_be(path);
    assets_add_mentioned(assets, setup);
    if (is_read(setup, assets, real.text) || could_be_read(setup, real.text))
        return FAIL_VALUE(error, "%s is one of the game's own files; name another", path);
    return !would_stand_in(assets, real.text) ||
           FAIL_VALUE(error, "the game would take %s for one of its own files; name another", path);
}

bool overwrite_if_unchanged(const char *path, uint64_t stamp, const void *bytes, size_t length,
                            Error *error) {
    if (file_info(path).stamp != stamp)
        return FAIL(error, "%s has changed since it was read, so nothing was saved",
                    path_name(path));
    return file_write(path, bytes, length, error);
}
