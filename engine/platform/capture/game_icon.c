#include "platform/capture/game_icon.h"

#include "draw/rect.h"
#include "draw/scene/scene.h"
#include "draw/theme.h"
#include "files/locate.h"
#include "platform/render/offscreen.h"

#include <SDL_image.h>

// Shares of the icon's side.
#define CORNER 0.22F
#define PICTURE_MARGIN 0.1F
#define LETTER_SIZE 0.72F

// 0 if the only icon.png in reach is Pipit's.
static AssetId own_icon(Assets *assets) {
    Path pipits = path_join(locate_shipped(), "assets"), found;
    Error *unsaid = IGNORE_ERROR("a game need not have one");
    for (size_t i = 0; i < assets->folders.count; i++) {
        const char *folder = assets->folders.items[i];
        if (string_equal(folder, pipits.text))
            break;
        if (folder_find(folder, GAME_ICON_NAME, &found, unsaid) == LOOKUP_FOUND)
            return assets_add(assets, GAME_ICON_NAME, ASSET_IMAGE, unsaid);
    }
    return 0;
}

static AssetId players_picture(const World *world) {
    const Body *player = world_player(world);
    AssetId picture = player ? player->sprite : 0;
    for (size_t i = 0; !picture && i < world->rules->kinds.count; i++)
        picture = world->rules->kinds.items[i].declared.sprite;
    return picture;
}

static void draw_fitted(DrawList *list, const Sprite *sprite, const Metrics *metrics, Rect room) {
    Rect source = scene_sprite_frame(sprite, metrics, 1, 0);
    float scale = room.width / fmaxf(fmaxf(source.width, source.height), 1);
    Rect area = rect_centred(room, source.width * scale, source.height * scale);
    draw_image(list, (ImageShape){sprite->image, source, area, .tint = COLOR_WHITE});
}

static void draw_letter(DrawList *list, const char *title, Rect tile) {
    const char *end = title;
    utf8_next(&end);
    draw_rect(list, tile, tile.width * CORNER, THEME_DARK.accent);
    draw_text(list, title, (size_t)(end - title), rect_centre(tile),
              (TextStyle){tile.width * LETTER_SIZE, FACE_DISPLAY, ALIGN_CENTRE,
                          .color = THEME_DARK.on_accent});
}

static void draw_game_icon(DrawList *list, Game *game, const Metrics *metrics, Rect tile) {
    const World *world = game_world(game);
    AssetId own = own_icon(game_assets(game)), picture = own ? own : players_picture(world);
    if (!picture) {
        draw_letter(list, world->rules->title, tile);
        return;
    }
    Sprite sprite = scene_sprite(world->rules, picture);
    float margin = own ? 0 : tile.width * PICTURE_MARGIN;
    if (!own)
        draw_rect(list, tile, tile.width * CORNER, world->rules->background);
    draw_fitted(list, &sprite, metrics, rect_inset(tile, margin, margin));
}

static SDL_Surface *paint_over(Offscreen *offscreen, Game *game, int side, Color ground,
                               Error *error) {
    Rect tile = {0, 0, (float)side, (float)side};
    Metrics metrics = painter_metrics(&offscreen->painter);
    DrawList list = {0};
    draw_view(&list, (View){tile, .scale = 1, .opacity = 1, game_world(game)->rules->pixelated});
    draw_rect(&list, tile, 0, ground);
    draw_game_icon(&list, game, &metrics, tile);
    bool drawn = offscreen_draw(offscreen, &list, tile, (PixelPoint){side, side}, error) &&
                 !painter_collect_fault(&offscreen->painter, error);
    draw_list_free(&list);
    return drawn ? SDL_ConvertSurfaceFormat(offscreen->surface, SDL_PIXELFORMAT_RGBA32, 0) : NULL;
}

// The painter has no transparency, so that is how much the ground showed through.
static void recover_alpha(SDL_Surface *on_black, const SDL_Surface *on_white) {
    uint8_t *pixel = on_black->pixels;
    const uint8_t *lighter = on_white->pixels;
    for (int i = 0; i < on_black->w * on_black->h; i++, pixel += 4, lighter += 4) {
        int alpha = UINT8_MAX - int_max(lighter[1] - pixel[1], 0);
        for (int channel = 0; channel < 3; channel++)
            pixel[channel] =
                (uint8_t)int_min(pixel[channel] * UINT8_MAX / int_max(alpha, 1), UINT8_MAX);
        pixel[3] = (uint8_t)alpha;
    }
}

SDL_Surface *game_icon(Game *game, int side, Error *error) {
    Offscreen offscreen = {0};
    images_reset(&offscreen.painter.images, game_assets(game));
    SDL_Surface *on_white = paint_over(&offscreen, game, side, COLOR_WHITE, error);
    SDL_Surface *icon = on_white ? paint_over(&offscreen, game, side, 0x000000FF, error) : NULL;
    if (icon)
        recover_alpha(icon, on_white);
    SDL_FreeSurface(on_white);
    offscreen_free(&offscreen);
    return icon;
}

static size_t write_to_text(SDL_RWops *file, const void *bytes, size_t size, size_t count) {
    text_add(file->hidden.unknown.data1, bytes, size * count);
    return count;
}

bool game_icon_png(Game *game, int side, Text *png, Error *error) {
    SDL_Surface *icon = game_icon(game, side, error);
    SDL_RWops file = {.write = write_to_text, .hidden.unknown.data1 = png};
    bool made = icon && (IMG_SavePNG_RW(icon, &file, false) == 0 ||
                         FAIL(error, "cannot make the icon: %s", IMG_GetError()));
    SDL_FreeSurface(icon);
    return made;
}
