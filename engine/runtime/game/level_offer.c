#include "runtime/game/level_offer.h"

#include "base/format/json_writer.h"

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
    json_put_string(json, "id", level_file_id(path).text);
    json_put_bool(json, "saved", written);
    json_put_string(json, "name", path_name(path));
    json_put_string(json, "stem", path_stem(path).text);
    if (exists) {
        json_put_bool(json, "exists", true);
        json_put_encoded(json, "level", read.items[0].input.text);
    }
    input_log_free(&read);
    return true;
}

bool level_offer(const char *path, bool written, InputLog *data, Error *error) {
    Text json = {0};
    json_begin_object(&json, NULL);
    bool described = !*path || describe(&json, path, written, error);
    json_end_object(&json);
    if (described)
        input_log_add(data, 0, &(Input){.kind = INPUT_DATA, .name = "@file", .text = json.bytes});
    text_free(&json);
    return described;
}
