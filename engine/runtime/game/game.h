// One running game: an arena with a world and a script in it. Live play, replays, bots and previews
// all go through game_input and game_step. Games share nothing, so each may have its own thread.
//
// When a call fails because the script did, the game is in mid-tick: restore a snapshot or close
// it. A failed change is the exception, and leaves the game as it was.
#pragma once

#include "files/loader.h"
#include "runtime/game/input.h"

#define GAME_MEMORY_LIMIT (256 * MEBIBYTE)

typedef struct Game Game;

typedef struct {
    void *context;
    void (*effect)(void *context, const Effect *effect); // either may be NULL
    void (*placed)(void *context, Pipe *pipe);
} Listener;

typedef struct {
    Setup *setup;
    uint64_t seed;
    double start_score;
    const InputLog *data; // INPUT_DATA and INPUT_BEST that it knows from the start; may be NULL
    Assets *assets;       // shared with other games on this thread; NULL for its own
    bool from_recording;  // reads no script from disk, and does without missing assets
    Listener listener;
    bool tolerant; // as in ScriptHost
} GameStart;

Game *game_open(const GameStart *start, Error *error);
void game_close(Game *game);
// Goes back to tick 0 of the setup that it was opened with. It costs one copy of the arena.
bool game_begin(Game *game, uint64_t seed, Error *error);
// Gives the listener that it replaces.
Listener game_listen(Game *game, Listener listener);

// The world's address never changes. What it points to lasts until the next call that runs the
// game.
const World *game_world(const Game *game);
const Tunables *game_tunables(const Game *game);
Setup *game_setup(const Game *game);
Assets *game_assets(const Game *game);

bool game_input(Game *game, const Input *input, Error *error);
bool game_step(Game *game, Error *error);
// Steps for as long as `before_tick`, which may call game_input, returns true. Faster than a loop.
// If the script fails, `before_tick` is abandoned where it stands, so it should own no memory.
bool game_run(Game *game, bool (*before_tick)(void *context, Game *game), void *context,
              Error *error);
// Makes any quiet ticks that come next, up to the tick `until`, much faster than stepping would.
void game_coast(Game *game, Tick until);
// Quick, and nearly always different once two runs of the same script have gone different ways.
Hash game_checksum(const Game *game);
// Of the game's state, however it came about. It can run out of memory.
bool game_take_hash(Game *game, Hash *hash, Error *error);
// If that fails, this gives 0 and the next call fails.
Hash game_hash(Game *game);

// The one path for F5, a saved file, a slider, --set and a preset: run the script again, and adopt
// the result only if it ran. `done` is the input that repeats it. If part of the change could not
// be applied to play, `error` says so.
bool game_change(Game *game, const Change *change, Input *done, Error *error);

// What looks like a mistake in the script, though it may not be.
const StringList *game_warnings(const Game *game);

// Every file that a load has read or tried to read, even one that failed.
Watch *game_watch(Game *game);

typedef struct {
    ArenaCopy *arena, *before_change;
    Setup *setup;
} Snapshot;

// A zeroed Snapshot is empty. It restores only into the game that it was saved from.
void game_save(Game *game, Snapshot *snapshot);
void game_restore(Game *game, const Snapshot *snapshot);
void snapshot_free(Snapshot *snapshot);
// Snapshots share what is the same in them. This is what all of the game's take beyond the latest.
size_t game_history_bytes(const Game *game);

// Lets `look` run the game, heard only by `listener`, and then puts everything back. `keep` is
// working room, which saves asking for memory each time.
void game_preview(Game *game, Snapshot *keep, Listener listener,
                  void (*look)(void *context, Game *game), void *context);

// Whether the script has failed since the last restore.
bool game_is_broken(const Game *game);

// Lets `call` call into the script, outside any tick. A recording knows nothing of it.
bool game_call(Game *game, void (*call)(void *context, Script *script), void *context,
               Error *error);
// Lets `look` call into the script, then puts everything back, so that looking cannot disturb play.
bool game_inspect(Game *game, void (*look)(void *context, Script *script), void *context,
                  Error *error);
// Draws the scene. If the script's own drawing fails, the rest is still drawn, and it is left out
// until the next change.
bool game_draw(Game *game, DrawList *list, const Shot *shot, Error *error);
