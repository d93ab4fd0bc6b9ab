// A script, loaded into a Lua VM in the game's arena, and everything that it declared. Nothing here
// names Lua, so the rest of the engine need not.
//
// Whatever runs the script must be called under a guard, whose witness calls script_explain. A
// script's error does not return: it fills the host's Error and abandons the guard, and the caller
// restores the arena.
#pragma once

#include "base/guard.h"
#include "draw/scene/scene.h"
#include "script/tunables.h"

typedef struct Script Script;

typedef enum { SOURCE_GAME, SOURCE_MODULE, SOURCE_DATA } SourceKind;

typedef struct {
    SourceKind kind;
    const char *name;
    size_t asked_by; // the index of a game's file; NOT_FOUND for what the user named
} SourceRequest;

typedef struct {
    size_t index;      // the same file always has the same one
    const char *label; // short, for messages
    const char *text;
    size_t length;
    bool extends; // it calls `extends`
    Hash hash;    // of the text
} SourceText;

typedef enum { ASSET_IMAGE, ASSET_SOUND, ASSET_FONT } AssetKind;

typedef enum {
    EFFECT_SOUND,   // `asset`, with `voicing`
    EFFECT_RUMBLE,  // `rumble`
    EFFECT_PRINT,   // `text`
    EFFECT_SAVE,    // the world's datum `name` should be kept
    EFFECT_MESSAGE, // `name` and `text`, for one of the studio's tools
    EFFECT_ROUND_START,
    EFFECT_ROUND_END, // `name` is what the player hit in this tick, or ""
} EffectKind;

// Something that the game does to the outside. The strings last only for the call.
typedef struct {
    EffectKind kind;
    AssetId asset;
    Voicing voicing;
    Rumble rumble;
    const char *name, *text;
} Effect;

// What a script can reach beyond its arena. It outlives every script and every snapshot.
typedef struct {
    void *context;
    bool (*source)(void *context, SourceRequest request, SourceText *found, Error *error);
    // Adds a folder of shipped assets to those that are searched.
    bool (*asset_folder)(void *context, const char *name, Error *error);
    // Every file has run, so it is now known where assets are looked for.
    void (*declared)(void *context);
    AssetId (*asset)(void *context, const char *name, AssetKind kind, Error *error);
    // False if its file is missing or broken, unless the game is a recording's.
    bool (*check_asset)(void *context, AssetId asset, Error *error);
    const char *(*asset_name)(void *context, AssetId asset);
    // Zero if the file has not been read, as a recording's need not be.
    Vector (*image_size)(void *context, AssetId image);
    // Whether one of the game's files has an assignment to that global.
    bool (*assigns)(void *context, const char *name);
    void (*effect)(void *context, const Effect *effect);
    void (*warn)(void *context, const char *warning);
    // Sees each pipe once the script has placed it. May be NULL.
    void (*placed)(void *context, Pipe *pipe);

    bool tolerant; // the script is in a recording of 0.1.0, where what did nothing was no error
    Error error;
    struct Vm *vm; // for explaining a runaway
} ScriptHost;

// The game first, then its mods from the weakest to the strongest.
typedef struct {
    const char *const *names;
    size_t count;
} GameNames;

typedef struct {
    GameNames games;
    const Settings *settings;
    // If the files may have been edited: the tunables as they were. A setting whose default has
    // changed since, or that no longer fits, is then passed over rather than refused.
    const Tunables *before_edit;
    Script *last; // the script whose VM and data this one is to go on with; may be NULL
} ScriptOrder;

// Runs the files, which only declares: the world is not touched until it adopts the rules. From
// here on `order->last` cannot run.
Script *script_load(ScriptHost *host, World *world, const ScriptOrder *order);
// Its VM goes too, unless a later script has it.
void script_close(Script *script);
Rules *script_rules(Script *script);
const Tunables *script_tunables(const Script *script);

// Call it after the arena has been saved or restored, before the script runs again.
void script_expect_writes(Script *script);
void script_collect(Script *script);
// For work that will be undone, which also undoes this.
void script_pause_collector(Script *script);
// Fills the host's Error with the place and cause, as a guard is about to end for `reason`.
void script_explain(ScriptHost *host, GuardResult reason, size_t memory_limit);

// Whether it looks like the start of `old`, as a file that is still being written does.
bool script_is_cut_short(const Script *script, const Script *old);
// Enters the first state of a world that has just begun.
void script_start(Script *script);
// Applies what differs between the two loads to play's data. What it had to leave is in `notice`.
void script_adopt(Script *script, Script *last, Error *notice);
// The state that play goes on in, which is NOT_FOUND if the present one was deleted.
size_t script_find_state(const Script *script, const Script *last);
// Runs the present state's `enter` handlers.
void script_enter(Script *script);
// Call it on the old script before a new one loads. A curve may read play's data, so
// only what it says now tells which differences are the author's.
void script_review_pipes(Script *old);
// Brings the timers and pipes into line, once the world has adopted the script's rules.
void script_resume(Script *script);
// Covers all that play has done to the script's data, and takes as long as a walk through it.
Hash script_hash(Script *script, Hash hash);
// A running hash of every value that play has stored, which costs nothing to read.
Hash script_stores(const Script *script);

// False if the handler turned the press down.
bool script_press(Script *script, const Action *action);
// An event with no arguments, or with one string.
void script_emit(Script *script, EventId event, const char *argument);
void script_pointer_moved(Script *script);
void script_fire_timer(Script *script, const Timer *timer);
void script_contact(Script *script, const Contact *contact);
// The body whose last hit on its floor did nothing in the script, if another would do nothing too.
// It is 0 once a handler has changed or read anything that could make a difference.
BodyId script_ignored_body(const Script *script);
void script_tend_pipes(Script *script);
// Goes on as if the first pipe had been passed and had left the screen. For looking ahead.
void script_skip_pipe(Script *script);
// Runs the `draw` or `backdrop` handlers, which may write anything: restore the arena afterwards.
void script_draw(Script *script, EventId event, DrawList *list, const Shot *shot);
