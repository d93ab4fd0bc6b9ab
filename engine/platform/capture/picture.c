#include "platform/capture/picture.h"

#include "draw/scene/scene.h"
#include "platform/audio/audio.h"
#include "platform/render/offscreen.h"

#include <math.h>

struct Picture {
    Offscreen offscreen;
    Metrics metrics;
};

Picture *picture_open(const Assets *assets) {
    Picture *picture = NEW(Picture);
    images_reset(&picture->offscreen.painter.images, assets);
    picture->metrics = painter_metrics(&picture->offscreen.painter);
    return picture;
}

void picture_close(Picture *picture) {
    if (picture)
        offscreen_free(&picture->offscreen);
    memory_free(picture);
}

const Metrics *picture_metrics(const Picture *picture) {
    return &picture->metrics;
}

bool picture_save(Picture *picture, const DrawList *list, int width, int height, const char *path,
                  Error *error) {
    Rect whole = {0, 0, (float)width, (float)height};
    return offscreen_draw(&picture->offscreen, list, whole, (PixelPoint){width, height}, error) &&
           !painter_collect_fault(&picture->offscreen.painter, error) &&
           offscreen_save_png(&picture->offscreen, path, error);
}

bool picture_save_game(Game *game, const char *path, Error *error) {
    const Rules *rules = game_world(game)->rules;
    int width = (int)ceil(rules->width), height = (int)ceil(rules->height);
    Picture *picture = picture_open(game_assets(game));
    Shot shot = {.view = scene_fit(rules, (Rect){0, 0, (float)width, (float)height}),
                 .between = 1,
                 .metrics = &picture->metrics};
    DrawList list = {0};
    bool saved = game_draw(game, &list, &shot, error) &&
                 picture_save(picture, &list, width, height, path, error);
    draw_list_free(&list);
    picture_close(picture);
    return saved;
}

static bool check_sound(Audio *audio, AssetId id, Error *error) {
    if (!audio_prepare(audio, id) && !audio->fault.raised)
        audio_follow_music(audio, id, 0, true);
    return !fault_collect(&audio->fault, error);
}

static bool check_font(const Asset *asset, Error *error) {
    if (asset->kind != ASSET_FONT)
        return true;
    Fonts *fonts = fonts_open();
    Fault fault = {0};
    fonts_own(fonts, asset, &fault);
    fonts_close(fonts);
    return !fault_collect(&fault, error);
}

bool picture_check_assets(Game *game, Error *error) {
    Images images = {.assets = game_assets(game)};
    Audio audio = {.assets = images.assets, .silent = true};
    bool whole = true;
    for (AssetId id = 1; whole && id <= images.assets->all.count; id++) {
        images_get(&images, id);
        images_end_frame(&images);
        audio_follow_music(&audio, id == game_world(game)->scenery.music.sound ? id : 0, 0, true);
        whole = !fault_collect(&images.fault, error) && check_sound(&audio, id, error) &&
                check_font(assets_get(images.assets, id), error);
    }
    images_reset(&images, NULL);
    audio_close(&audio);
    return whole;
}
