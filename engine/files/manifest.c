#include "files/manifest.h"

#include "base/format/json_writer.h"
#include "files/lookup.h"
#include "script/json_fault.h"

#include <ctype.h>
#include <jansson.h>
#include <string.h>

enum { MANIFEST_VERSION = 1, ID_DIGITS = 32, MOST_FOLDERS_UP = 8 };

bool manifest_is_id(const char *text) {
    size_t word = 0;
    while (isalnum((unsigned char)text[word]) || text[word] == '_')
        word++;
    const char *digits = text + word + 1;
    return word <= ID_WORD_BYTES && text[word] == '-' && strlen(digits) == ID_DIGITS &&
           strspn(digits, "0123456789abcdef") == ID_DIGITS;
}

static json_t *read_json(const char *path, Error *error) {
    Text text = {0};
    json_t *json = NULL;
    json_error_t fault;
    if (folder_read(path, MEBIBYTE, &text, error) && file_check_text(path, &text, error) &&
        !(json = json_loads(string_skip_bom(text_string(&text)), 0, &fault)))
        error_set(error, ERROR_FAULT, "%s:%d: %s", path, fault.line, json_fault_cause(fault.text));
    text_free(&text);
    return json;
}

static bool read_fields(const json_t *json, const char *folder, const char *path,
                        Manifest *manifest, Error *error) {
    const char *main = json_string_value(json_object_get(json, "main"));
    const json_t *id = json_object_get(json, "id");
    if (json_number_value(json_object_get(json, "version")) > MANIFEST_VERSION)
        return FAIL(error, "%s: packed by a newer Pipit; update Pipit to play it", folder);
    if (!main || !string_ends_with_any_case(main, ".lua") ||
        folder_find(folder, main, &manifest->script, error) != LOOKUP_FOUND)
        return FAIL(error, "%s: \"main\" does not name a script of the game", path);
    if (id && !(json_is_string(id) && manifest_is_id(json_string_value(id))))
        return FAIL(error, "%s: \"id\" is not one that Pipit made; restore it or remove it", path);
    manifest->id = name_of(id ? json_string_value(id) : "");
    return true;
}

static bool find_in(const char *folder, Path *path) {
    return folder_find(folder, MANIFEST_NAME, path, IGNORE_ERROR("most folders have none")) ==
           LOOKUP_FOUND;
}

bool manifest_exists(const char *folder) {
    return find_in(folder, &(Path){""});
}

bool manifest_read(const char *folder, Manifest *manifest, Error *error) {
    Path path;
    if (!find_in(folder, &path))
        return FAIL(error, "%s: has no " MANIFEST_NAME, folder);
    json_t *json = read_json(path.text, error);
    bool read = json && read_fields(json, folder, path.text, manifest, error);
    json_decref(json);
    return read;
}

static bool names(const char *folder, const char *script, Manifest *manifest) {
    return folder_stamp(path_join(folder, MANIFEST_NAME).text) &&
           manifest_read(folder, manifest,
                         IGNORE_ERROR("it is reported when its game is opened")) &&
           string_equal(manifest->script.text, script);
}

Path manifest_find(const char *script, Manifest *manifest) {
    Path folder = path_folder(script);
    for (int up = 0; up < MOST_FOLDERS_UP; up++, folder = path_folder(folder.text))
        if (names(folder.text, script, manifest))
            return folder;
    *manifest = (Manifest){0};
    return (Path){""};
}

Text manifest_text(const char *main, const char *id) {
    Text json = {0};
    json_begin_object(&json, NULL);
    json_put_integer(&json, "version", MANIFEST_VERSION);
    json_put_string(&json, "main", main);
    if (*id)
        json_put_string(&json, "id", id);
    json_end_object(&json);
    text_add_string(&json, "\n");
    return json;
}

bool manifest_write(const char *folder, const char *script, const char *id, Error *error) {
    Text json = manifest_text(path_relative(script, folder), id);
    bool written =
        file_write(path_join(folder, MANIFEST_NAME).text, json.bytes, json.length, error);
    text_free(&json);
    return written;
}
