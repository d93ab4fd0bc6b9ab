#include "files/pack/attachment.h"

#include "base/format/json_writer.h"
#include "files/locate.h"
#include "files/manifest.h"

#include <jansson.h>

Text attachment_manifest(const Attachment *attachment) {
    Text json = {0};
    json_begin_object(&json, NULL);
    json_put_integer(&json, "version", ATTACHMENT_VERSION);
    json_put_string(&json, "main", attachment->script.text);
    json_put_string(&json, "saves", attachment->slot.text);
    json_put_bool(&json, "studio", attachment->studio);
    json_begin_object(&json, "values");
    for (size_t i = 0; i < attachment->values.count; i++)
        json_put_string(&json, attachment->values.items[i].name.text,
                        attachment->values.items[i].value.text);
    json_end_object(&json);
    json_end_object(&json);
    return json;
}

static void read_values(json_t *values, Settings *settings) {
    const char *name;
    json_t *value;
    json_object_foreach(values, name, value) {
        if (json_is_string(value))
            settings_put(settings, (Setting){name_of(name), name_of(json_string_value(value))});
    }
}

static bool read_manifest(const char *pack, json_t *manifest, Attachment *attachment) {
    const char *script, *slot;
    int studio;
    json_t *values;
    if (json_unpack(manifest, "{ss ss sb so}", "main", &script, "saves", &slot, "studio", &studio,
                    "values", &values) != 0 ||
        strpbrk(slot, "./\\"))
        return false;
    *attachment = (Attachment){path_format("%s/%s", pack, script), name_of(slot), .studio = studio};
    read_values(values, &attachment->values);
    return true;
}

bool attachment_open(const char *path, Attachment *attachment, Error *error) {
    *attachment = (Attachment){0};
    Path pack = path_format("%s", path);
    file_real_path(path, &pack);
    Text text = {0};
    bool read = folder_read(path_join(pack.text, MANIFEST_NAME).text, MEBIBYTE, &text, error);
    json_t *manifest = json_loads(text_string(&text), 0, NULL);
    read = read && (read_manifest(pack.text, manifest, attachment) ||
                    FAIL(error, "%s: the game in it is damaged; download it again", path));
    if (read)
        locate_ship_from(pack.text);
    json_decref(manifest);
    text_free(&text);
    return read;
}
