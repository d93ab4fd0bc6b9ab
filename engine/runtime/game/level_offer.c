#include "runtime/game/level_offer.h"

#include <inttypes.h>

Name level_file_id(const char *path) {
    Path folder, real;
    if (!file_real_path(path, &real)) // it may not exist yet
        real = file_real_path(path_folder(path).text, &folder)
                   ? path_join(folder.text, path_name(path))
                   : path_format("%s", path);
    Name id;
    string_format(id.text, sizeof id.text, "%016" PRIx64, hash_string(HASH_START, real.text));
    return id;
}

static bool describe(Text *json, const char *path, bool written, Error *error) {
    InputLog read = {0};
    bool exists = file_info(path).kind != FILE_MISSING;
    if (exists && !level_read(path, &read, error))
        return false;
    text_add_format(json, "\"id\":\"%s\",\"saved\":%s,\"name\":", level_file_id(path).text,
                    written ? "true" : "false");
    text_add_json_string(json, path_name(path));
    text_add_string(json, ",\"stem\":");
    text_add_json_string(json, path_stem(path).text);
    if (exists)
        text_add_format(json, ",\"exists\":true,\"level\":%s", read.items[0].input.text);
    input_log_free(&read);
    return true;
}

bool level_offer(const char *path, bool written, InputLog *data, Error *error) {
    Text json = {0};
    text_add_string(&json, "{");
    bool described = !*path || describe(&json, path, written, error);
    text_add_string(&json, "}");
    if (described)
        input_log_add(data, 0, &(Input){.kind = INPUT_DATA, .name = "@file", .text = json.bytes});
    text_free(&json);
    return described;
}
