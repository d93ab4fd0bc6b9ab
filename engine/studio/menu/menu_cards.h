// The game menu's shelves: a scrolling grid with a card for each game.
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
} Shelves;

// Reads the catalogue again, and chooses the game that is being played.
void shelves_stock(Shelves *shelves, Studio *studio);
void shelves_free(Shelves *shelves);
// One that is out of range changes nothing.
void shelves_choose(Shelves *shelves, size_t index);
// By -1, 0 or 1 each way.
void shelves_move(Shelves *shelves, int across, int down);
// True when a card has been clicked, which is then the chosen one.
bool shelves_draw(Shelves *shelves, Studio *studio, Rect area);
