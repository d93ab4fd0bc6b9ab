#include "studio/editor/level_picture.h"

#include "base/format/json_writer.h"
#include "files/asset_format.h"
#include "files/user/pictures.h"
#include "studio/shell/reply.h"

bool level_picture_recognise(const char *path) {
    AssetKind kind;
    return asset_kind_of_name(path, &kind) && kind == ASSET_IMAGE;
}

bool level_picture_take(Studio *studio, const char *path, Error *error) {
    Text bytes = {0};
    bool read = file_read(path, MAX_ASSET_BYTES, &bytes, error) &&
                asset_check_bytes(path_name(path), ASSET_IMAGE, &bytes, error);
    Path name;
    bool kept = read && pictures_keep(path, &bytes, &name, error);
    text_free(&bytes);
    if (kept)
        reply_with_text(studio, "@dropped", name.text);
    return kept;
}

void level_picture_describe(Studio *studio, const char *name) {
    const Metrics *metrics = studio->host->metrics;
    Assets *assets = game_assets(session_game(studio->session));
    Error *unsaid = IGNORE_ERROR("the notice below tells of it");
    AssetId image = assets_add(assets, name, ASSET_IMAGE, unsaid);
    Point size = image && assets_check(assets, image, unsaid)
                     ? metrics->image_size(metrics->context, image)
                     : (Point){0};
    if (size.x <= 0) {
        session_notice(studio->session, "the level's picture, %s, is not on this computer", name);
        return;
    }
    Text json = {0};
    json_begin_object(&json, NULL);
    json_put_number(&json, "width", size.x);
    json_put_number(&json, "height", size.y);
    json_put_string(&json, "name", name);
    json_end_object(&json);
    reply(studio, "@picture", json.bytes);
    text_free(&json);
}
