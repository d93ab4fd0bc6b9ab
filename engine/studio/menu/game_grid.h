// The game menu's list: a scrolling grid with a card for each game.
#pragma once

#include "files/user/catalogue.h"
#include "studio/shell/tool.h"

typedef struct {
    AssetId cover; // 0 if it has none
    bool looked_for_cover;
    bool playing;
    Rect area; // where it was last laid out
} Card;

typedef struct {
    Catalogue catalogue;
    ARRAY(Card) cards; // one for each listing
    size_t chosen;
    bool reveal; // scroll to the chosen one
    Scroll scroll;
} GameGrid;

// Reads the catalogue again, and chooses the game that is being played.
void game_grid_read(GameGrid *grid, Studio *studio);
void game_grid_free(GameGrid *grid);
// One that is out of range changes nothing.
void game_grid_choose(GameGrid *grid, size_t index);
// By -1, 0 or 1 each way.
void game_grid_move(GameGrid *grid, int across, int down);
// True when a card has been clicked, which is then the chosen one.
bool game_grid_draw(GameGrid *grid, Studio *studio, Rect area);
