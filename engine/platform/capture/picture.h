// Drawing and decoding with no display or sound device. The pixels are those that a window shows.
#pragma once

#include "draw/list.h"
#include "runtime/game/game.h"

typedef struct Picture Picture;

// `assets` may be NULL if no image will be drawn.
Picture *picture_open(const Assets *assets);
void picture_close(Picture *picture);
// For building a list; it lasts as long as the picture.
const Metrics *picture_metrics(const Picture *picture);
// Draws the list on black, and writes it as a PNG. Before any View, positions are pixels.
bool picture_save(Picture *picture, const DrawList *list, int width, int height, const char *path,
                  Error *error);

// The game's present frame at its own size, as a PNG.
bool picture_save_game(Game *game, const char *path, Error *error);
// Decodes every image and sound that the game has named, and fails at the first broken one.
bool picture_check_assets(Game *game, Error *error);
