#include "platform/picture.h"

#include "draw/scene.h"
#include "platform/audio.h"
#include "platform/easel.h"

#include <math.h>

struct Picture {
    Easel easel;
    Metrics metrics;
};

Picture *picture_open(const Assets *assets) {
    Picture *picture = NEW(Picture);
    images_reset(&picture->easel.painter.images, assets);
    picture->metrics = painter_metrics(&picture->easel.painter);
    return picture;
}

void picture_close(Picture *picture) {
    if (picture)
        easel_free(&picture->easel);
    memory_free(picture);
}

const Metrics *picture_metrics(const Picture *picture) {
    return &picture->metrics;
}

static bool passes(bool has_fault, const Error *fault, Error *error) {
    if (has_fault)
        *error = *fault;
    return !has_fault;
}

bool picture_save(Picture *picture, const DrawList *list, int width, int height, const char *path,
                  Error *error) {
    const Images *images = &picture->easel.painter.images;
    Rect whole = {0, 0, (float)width, (float)height};
    return easel_draw(&picture->easel, list, whole, (PixelPoint){width, height}, error) &&
           passes(images->has_fault, &images->fault, error) &&
           easel_save_png(&picture->easel, path, error);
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

// One at a time, so that a large game needs no more memory than its largest file.
static bool check_asset(const Assets *assets, AssetId id, Audio *audio, Error *error) {
    Images images = {.assets = assets};
    images_get(&images, id);
    audio_reset(audio, assets);
    audio_play(audio, id, 0);
    bool whole = passes(images.has_fault, &images.fault, error) &&
                 passes(audio->has_fault, &audio->fault, error);
    images_reset(&images, NULL);
    return whole;
}

bool picture_check_assets(Game *game, Error *error) {
    const Assets *assets = game_assets(game);
    Audio audio = {.silent = true};
    bool whole = true;
    for (AssetId id = 1; whole && id <= assets->all.count; id++)
        whole = check_asset(assets, id, &audio, error);
    audio_close(&audio);
    return whole;
}
