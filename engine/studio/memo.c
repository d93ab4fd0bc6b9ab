#include "studio/memo.h"

#include "base/file.h"
#include "base/file_system.h"

#include <jansson.h>

enum { MEMO_VERSION = 1 };
#define MAX_MEMO_BYTES (4 * MEBIBYTE)

static Path path_of(const char *name) {
    return path_format("%s/%s.json", folder_for_user().text, name);
}

static json_t *parse(const char *path) {
    Text text = {0};
    Error ignored;
    json_t *root = NULL;
    if (file_read(path, MAX_MEMO_BYTES, &text, &ignored))
        root = json_loads(string_skip_bom(text_string(&text)), 0, NULL);
    text_free(&text);
    return root;
}

static bool check_version(const json_t *root, const char *path, Error *error) {
    return json_integer_value(json_object_get(root, "version")) <= MEMO_VERSION ||
           FAIL(error, "%s: written by a newer Pipit, and left as it is", path);
}

static bool take_values(json_t *root, Settings *values) {
    json_t *object = json_object_get(root, "values"), *value;
    const char *name;
    json_object_foreach(object, name, value) {
        if (!json_is_string(value))
            return false;
        *ARRAY_PUSH(values) = (Setting){name_of(name), name_of(json_string_value(value))};
    }
    return json_is_object(object);
}

bool memo_read(const char *name, Settings *values, Error *error) {
    Path path = path_of(name), aside;
    values->count = 0;
    if (file_info(path.text).kind == FILE_MISSING)
        return true;
    json_t *root = parse(path.text);
    bool read = check_version(root, path.text, error);
    if (read && !take_values(root, values)) {
        values->count = 0;
        read = FAIL(error, "%s: damaged; it is kept as %s", path.text,
                    path_name(file_set_aside(path.text, &aside) ? aside.text : path.text));
    }
    json_decref(root);
    return read;
}

static void format(const Settings *values, Text *text) {
    text_add_format(text, "{\n  \"version\": %d,\n  \"values\": {", MEMO_VERSION);
    for (size_t i = 0; i < values->count; i++) {
        text_add_string(text, i ? ",\n    " : "\n    ");
        text_add_json_string(text, values->items[i].name.text);
        text_add_string(text, ": ");
        text_add_json_string(text, values->items[i].value.text);
    }
    text_add_string(text, "\n  }\n}\n");
}

bool memo_write(const char *name, const Settings *values, Error *error) {
    Path path = path_of(name);
    json_t *old = parse(path.text);
    bool written = check_version(old, path.text, error);
    json_decref(old);
    if (written && values->count == 0) {
        file_system_remove(path.text);
    } else if (written) {
        Text text = {0};
        format(values, &text);
        written = folder_create(path_folder(path.text).text, error) &&
                  file_write(path.text, text.bytes, text.length, error);
        text_free(&text);
    }
    return written;
}
