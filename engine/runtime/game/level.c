#include "runtime/game/level.h"

#include "script/json_fault.h"

#include <jansson.h>

static bool check_json(const char *path, const char *text, Error *error) {
    json_error_t fault;
    json_t *tree = json_loads(text, JSON_DECODE_ANY, &fault);
    bool valid = tree;
    json_decref(tree);
    return valid || FAIL(error, "%s:%d: %s", path, fault.line, json_fault_cause(fault.text));
}

static void add_json(InputLog *data, const char *key, const char *json) {
    input_log_add(data, 0, &(Input){.kind = INPUT_DATA, .name = key, .text = json});
}

static void add_string(InputLog *data, const char *key, const char *string) {
    Text json = {0};
    text_add_json_string(&json, string);
    add_json(data, key, json.bytes);
    text_free(&json);
}

bool level_read(const char *path, InputLog *data, Error *error) {
    Text file = {0};
    bool read =
        file_read(path, MAX_LEVEL_BYTES, &file, error) && file_check_text(path, &file, error);
    const char *text = string_skip_bom(text_string(&file));
    bool is_json = string_ends_with_any_case(path, ".json") || string_starts_with(text, "{");
    read = read && (!is_json || check_json(path, text, error));
    if (read) {
        (is_json ? add_json : add_string)(data, "@level", text);
        add_string(data, "@level_file", path_name(path));
    }
    text_free(&file);
    return read;
}
