#include "runtime/game/game_state.h"
#include "runtime/game/tick.h"
#include "sim/coast.h"

// The guard.

typedef struct {
    Game *game;
    GuardFunction *work;
    void *context;
} Guarded;

static void do_work(void *guarded) {
    ((Guarded *)guarded)->work(((Guarded *)guarded)->context);
}

static void explain(void *guarded, GuardResult result) {
    Game *game = ((Guarded *)guarded)->game;
    script_explain(&game->host, result, GAME_MEMORY_LIMIT);
    if (result == GUARD_FAILED && game->play->world.fault)
        error_set(&game->host.error, ERROR_FAULT, "%s", game->play->world.fault);
    arena_set_limit(game->arena, GAME_MEMORY_LIMIT); // which the work may have raised
    game->broken = true;
}

bool game_guard(Game *game, GuardFunction *work, void *context, Error *error) {
    if (game->guarded) {
        work(context);
        return true;
    }
    if (!game->broken) {
        if (game->copied)
            script_expect_writes(game->play->script);
        game->copied = false;
        game->prints = 0;
        game->guarded = true;
        guard_run(do_work, explain, &(Guarded){game, work, context});
        game->guarded = false;
    }
    if (game->broken)
        *error = game->host.error;
    return !game->broken;
}

bool game_is_broken(const Game *game) {
    return game->broken;
}

// Opening and closing.

typedef struct {
    Game *game;
    uint64_t seed;
} Beginning;

static void begin(void *context) {
    const Beginning *beginning = context;
    Play *play = beginning->game->play;
    world_begin(&play->world, script_rules(play->script), beginning->seed,
                beginning->game->start_score);
    script_start(play->script);
}

bool game_begin(Game *game, uint64_t seed, Error *error) {
    game_restore(game, &game->opening);
    return game_guard(game, begin, &(Beginning){game, seed}, error);
}

Game *game_open(const GameStart *start, Error *error) {
    Arena *arena = arena_create(GAME_MEMORY_LIMIT);
    Game *game = NEW(Game);
    *game = (Game){.arena = arena, .listener = start->listener, .start_score = start->start_score};
    game->loader.assets = start->assets ? start->assets : &game->own_assets;
    game->loader.from_recording = start->from_recording;
    game_open_host(game);
    game->host.tolerant = start->tolerant;
    if (game_load(game, start, error)) {
        game_save(game, &game->opening);
        if (game_guard(game, begin, &(Beginning){game, start->seed}, error))
            return game;
    }
    game_close(game);
    return NULL;
}

void game_close(Game *game) {
    if (!game)
        return;
    arena_destroy(game->arena);
    setup_release(game->setup);
    loader_free(&game->loader);
    assets_free(&game->own_assets);
    snapshot_free(&game->opening);
    snapshot_free(&game->undo);
    arena_copy_free(&game->before_change);
    string_list_free(&game->warnings);
    draw_list_free(&game->backdrop);
    draw_list_free(&game->on_top);
    memory_free(game);
}

Listener game_listen(Game *game, Listener listener) {
    Listener before = game->listener;
    game->listener = listener;
    return before;
}

const World *game_world(const Game *game) {
    return &game->play->world;
}

const Tunables *game_tunables(const Game *game) {
    return script_tunables(game->play->script);
}

Setup *game_setup(const Game *game) {
    return game->setup;
}

Assets *game_assets(const Game *game) {
    return game->loader.assets;
}

const StringList *game_warnings(const Game *game) {
    return &game->warnings;
}

Watch *game_watch(Game *game) {
    return &game->loader.watch;
}

// Playing.

typedef struct {
    Play *play;
    const Input *input;
} Giving;

static void give_input(void *context) {
    const Giving *giving = context;
    tick_input(&giving->play->world, giving->play->script, giving->input);
}

bool game_input(Game *game, const Input *input, Error *error) {
    game->just_changed &= input->kind == INPUT_BEST || input->kind == INPUT_CHANGE;
    if (input->kind != INPUT_CHANGE && input->kind != INPUT_RESTART)
        return game_guard(game, give_input, &(Giving){game->play, input}, error);
    Change change = {input->setup, FILES_AS_GIVEN, NULL, input->kind == INPUT_RESTART, input->x};
    return game_change(game, &change, &(Input){0}, error);
}

static void step(void *context) {
    Game *game = context;
    game->just_changed = false;
    tick_finish(&game->play->world, game->play->script, &game->host);
}

bool game_step(Game *game, Error *error) {
    return game_guard(game, step, game, error);
}

typedef struct {
    Game *game;
    bool (*before_tick)(void *context, Game *game);
    void *context;
} Running;

static void keep_stepping(void *context) {
    const Running running = *(Running *)context;
    for (; running.before_tick(running.context, running.game); guard_renew())
        step(running.game);
}

bool game_run(Game *game, bool (*before_tick)(void *context, Game *game), void *context,
              Error *error) {
    return game_guard(game, keep_stepping, &(Running){game, before_tick, context}, error);
}

void game_coast(Game *game, Tick until) {
    game->just_changed = false;
    if (!game->broken)
        world_coast(&game->play->world, until, script_ignored_body(game->play->script));
    guard_renew();
}

// Snapshots.

// Outside a guard the VM may be one that was abandoned, so it is left alone until it next runs.
static void after_copying(Game *game) {
    game->copied = !game->guarded;
    if (game->guarded)
        script_expect_writes(game->play->script);
}

void game_save(Game *game, Snapshot *snapshot) {
    arena_save(game->arena, &snapshot->arena);
    if (!game->just_changed)
        arena_copy_free(&game->before_change);
    arena_copy_assign(&snapshot->before_change, game->before_change);
    after_copying(game);
    setup_replace(&snapshot->setup, game->setup);
}

void game_restore(Game *game, const Snapshot *snapshot) {
    arena_restore(game->arena, snapshot->arena);
    game->just_changed = snapshot->before_change;
    if (game->just_changed)
        arena_copy_assign(&game->before_change, snapshot->before_change);
    after_copying(game);
    if (game->setup != snapshot->setup)
        setup_replace(&game->setup, snapshot->setup);
    game->broken = false;
}

void snapshot_free(Snapshot *snapshot) {
    arena_copy_free(&snapshot->arena);
    arena_copy_free(&snapshot->before_change);
    setup_replace(&snapshot->setup, NULL);
}

size_t game_history_bytes(const Game *game) {
    return arena_history_bytes(game->arena);
}

// Looking.

void game_preview(Game *game, Snapshot *keep, Listener listener,
                  void (*look)(void *context, Game *game), void *context) {
    bool was_broken = game->broken;
    Listener usual = game_listen(game, listener);
    game_save(game, keep);
    look(context, game);
    game_restore(game, keep);
    game_listen(game, usual);
    game->broken = was_broken;
}

typedef struct {
    Script *script;
    void (*call)(void *context, Script *script);
    void *context;
} Calling;

static void make_call(void *context) {
    const Calling *calling = context;
    calling->call(calling->context, calling->script);
}

bool game_call(Game *game, void (*call)(void *context, Script *script), void *context,
               Error *error) {
    return game_guard(game, make_call, &(Calling){game->play->script, call, context}, error);
}

static void only_print(void *context, const Effect *effect) {
    const Listener *listener = context;
    if (effect->kind == EFFECT_PRINT && listener->effect)
        listener->effect(listener->context, effect);
}

typedef struct {
    void (*look)(void *context, Script *script);
    void *context;
    Error *error;
    bool looked;
} Inspection;

static void look_without_collecting(void *context, Script *script) {
    const Inspection *inspection = context;
    script_pause_collector(script);
    inspection->look(inspection->context, script);
}

static void inspect(void *context, Game *game) {
    Inspection *inspection = context;
    inspection->looked = game_call(game, look_without_collecting, inspection, inspection->error);
}

bool game_inspect(Game *game, void (*look)(void *context, Script *script), void *context,
                  Error *error) {
    Listener usual = game->listener;
    Inspection inspection = {look, context, error, false};
    game_preview(game, &game->undo, (Listener){&usual, only_print, NULL}, inspect, &inspection);
    return inspection.looked;
}

typedef struct {
    const World *world;
    Hash hash;
} Hashing;

static void take_hash(void *context, Script *script) {
    Hashing *hashing = context;
    hashing->hash = script_hash(script, world_hash(hashing->world));
}

bool game_take_hash(Game *game, Hash *hash, Error *error) {
    Hashing hashing = {game_world(game), 0};
    arena_set_limit(game->arena, GAME_WORKING_MEMORY);
    bool taken = game_call(game, take_hash, &hashing, error);
    arena_set_limit(game->arena, GAME_MEMORY_LIMIT);
    *hash = hashing.hash;
    return taken;
}

Hash game_checksum(const Game *game) {
    return hash_integer(world_hash(game_world(game)), script_stores(game->play->script));
}

Hash game_hash(Game *game) {
    Hash hash = 0;
    game_take_hash(game, &hash, IGNORE_ERROR("the next call gives it"));
    return hash;
}

typedef struct {
    Game *game;
    DrawList *list;
    const Shot *shot;
} Drawing;

// The scene is drawn before the arena is put back, so that what the handlers wrote shows.
static void draw_with_script(void *context, Script *script) {
    const Drawing *drawing = context;
    Game *game = drawing->game;
    draw_list_clear(&game->backdrop);
    draw_list_clear(&game->on_top);
    script_draw(script, EVENT_BACKDROP, &game->backdrop, drawing->shot);
    script_draw(script, EVENT_DRAW, &game->on_top, drawing->shot);
    scene_draw(drawing->list, game_world(game), drawing->shot, &game->backdrop, &game->on_top);
}

bool game_draw(Game *game, DrawList *list, const Shot *shot, Error *error) {
    const World *world = game_world(game);
    bool scripted = !game->drawing_fails &&
                    (world_handles(world, EVENT_DRAW) || world_handles(world, EVENT_BACKDROP));
    if (scripted && game_inspect(game, draw_with_script, &(Drawing){game, list, shot}, error))
        return true;
    game->drawing_fails |= scripted;
    scene_draw(list, world, shot, NULL, NULL);
    return !scripted;
}
