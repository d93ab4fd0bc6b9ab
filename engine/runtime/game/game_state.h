// The inside of a Game, for game.c and the files that it is split into.
#pragma once

#include "runtime/game/game.h"

// What the engine may take while it loads a change or works out a hash.
#define GAME_WORKING_MEMORY (3 * GAME_MEMORY_LIMIT)

// All that a snapshot must hold is reached from here.
typedef struct {
    World world;
    Script *script;
} Play;

struct Game {
    Arena *arena;
    Play *play; // in the arena
    Setup *setup;
    ScriptHost host;
    Loader loader;
    Assets own_assets;
    Listener listener;

    double start_score;
    Snapshot opening; // loaded, but not begun
    Snapshot undo;
    ArenaCopy *before_change; // the game as it was, while `just_changed`
    bool just_changed;        // and not played since
    StringList warnings;
    DrawList backdrop, on_top;
    size_t prints; // since the last tick, load or frame began
    bool copied;   // saved or restored since the script last ran
    bool guarded, broken, drawing_fails;
};

// Runs `work` under a guard, or within the one that is already there.
bool game_guard(Game *game, GuardFunction *work, void *context, Error *error);
// Connects the script's host to this game's loader, assets and listener.
void game_open_host(Game *game);
// The first load, which leaves the world as it is.
bool game_load(Game *game, const GameStart *start, Error *error);
