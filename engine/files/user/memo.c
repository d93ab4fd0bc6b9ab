#include "files/user/memo.h"

#include "base/os/file_system.h"
#include "files/user/stored.h"

static bool is_whole(const json_t *root) {
    json_t *values = json_object_get(root, "values"), *value;
    const char *name;
    json_object_foreach(values, name, value) {
        if (!json_is_string(value))
            return false;
    }
    return json_is_object(values);
}

static const StoredFormat MEMO = {1, is_whole};

static Path path_of(const char *name) {
    return path_format("%s/%s.json", folder_for_user().text, name);
}

bool memo_read(const char *name, Settings *values, Error *error) {
    json_t *root, *value;
    const char *key;
    values->count = 0;
    if (!stored_read(path_of(name).text, MEMO, &root, error))
        return false;
    json_object_foreach(json_object_get(root, "values"), key, value) {
        *ARRAY_PUSH(values) = (Setting){name_of(key), name_of(json_string_value(value))};
    }
    json_decref(root);
    return true;
}

bool memo_write(const char *name, const Settings *values, Error *error) {
    Path path = path_of(name);
    json_t *root;
    if (!stored_read(path.text, MEMO, &root, error))
        return false;
    json_decref(root);
    if (values->count == 0) {
        file_system_remove(path.text);
        return true;
    }
    json_t *object = json_object();
    for (const Setting *at = values->items; at < values->items + values->count; at++)
        json_object_set_new(object, at->name.text, json_string(at->value.text));
    root = json_pack("{so}", "values", object);
    bool written = stored_write(path.text, MEMO, root, error);
    json_decref(root);
    return written;
}
