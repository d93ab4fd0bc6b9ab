#include "files/user/stored.h"

#define MAX_STORED_BYTES (64 * MEBIBYTE)

bool stored_set_aside(const char *path, Error *error) {
    Path aside;
    if (!file_set_aside(path, &aside))
        return FAIL(error, "%s: damaged, and cannot be set aside", path);
    report("%s: damaged; it is kept as %s", path, path_name(aside.text));
    return true;
}

bool stored_read(const char *path, StoredFormat format, json_t **root, Error *error) {
    *root = NULL;
    if (file_info(path).kind == FILE_MISSING)
        return true;
    Text text = {0};
    bool read = file_read(path, MAX_STORED_BYTES, &text, error);
    json_t *json = read ? json_loads(string_skip_bom(text_string(&text)), 0, NULL) : NULL;
    double version = json_number_value(json_object_get(json, "version"));
    text_free(&text);
    if (version == format.version && format.is_whole(json)) {
        *root = json;
        return true;
    }
    json_decref(json);
    if (version > format.version)
        return FAIL(error, "%s: saved by a newer Pipit, so it is left as it is", path);
    return read && stored_set_aside(path, error);
}

bool stored_write(const char *path, StoredFormat format, json_t *root, Error *error) {
    FileWriter writer;
    if (!folder_create(path_folder(path).text, error) || !file_begin(&writer, path, error))
        return false;
    json_object_set_new(root, "version", json_integer(format.version));
    json_dumpf(root, writer.stream, JSON_INDENT(2) | JSON_SORT_KEYS | JSON_REAL_PRECISION(15));
    fputc('\n', writer.stream);
    return file_commit(&writer, error);
}
