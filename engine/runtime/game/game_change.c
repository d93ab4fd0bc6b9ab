// Loading a game's script, for the first time or in place of the one that is running.
#include "runtime/game/game_state.h"

typedef struct {
    Game *game;
    const Change *change;
    const InputLog *data;
    Error notice;
} Job;

static Script *load(const Job *job, Script *last) {
    Game *game = job->game;
    bool edited = job->change->files == FILES_FROM_DISK;
    ScriptOrder order = {setup_games(job->change->setup), &job->change->setup->settings,
                         edited ? script_tunables(game->play->script) : NULL, last};
    return script_load(&game->host, &game->play->world, &order);
}

static bool run_job(Job *job, GuardFunction *work, Error *error) {
    Game *game = job->game;
    loader_begin(&game->loader, job->change);
    if (!game_guard(game, work, job, error)) {
        loader_abandon(&game->loader);
        return false;
    }
    Setup *setup = loader_finish(&game->loader, game_tunables(game));
    setup_replace(&game->setup, setup);
    setup_release(setup);
    game->drawing_fails = false;
    return true;
}

// The first load.

static void load_first(void *context) {
    Job *job = context;
    Game *game = job->game;
    game->play = ARENA_NEW(game->arena, Play);
    World *world = &game->play->world;
    world->arena = game->arena;
    for (size_t i = 0; job->data && i < job->data->count; i++) {
        const Input *input = &job->data->items[i].input;
        if (input->kind == INPUT_DATA)
            world_set_datum(world, input->name, input->text);
        else if (input->kind == INPUT_BEST)
            world->best = input->x;
    }
    game->play->script = load(job, NULL);
}

bool game_load(Game *game, const GameStart *start, Error *error) {
    Job job = {game, &(Change){.setup = start->setup}, .data = start->data};
    return run_job(&job, load_first, error);
}

// Later ones.

static _Noreturn void refuse_cut_short(Game *game) {
    error_set(&game->host.error, ERROR_FAULT,
              "%s: most of the game is missing, as if the file were half written; if that is "
              "meant, restart",
              setup_main(game->setup)->label.text);
    guard_abandon(GUARD_FAILED);
}

static void replace_script(Play *play, Script *script) {
    script_close(play->script);
    play->script = script;
}

static void leave_deleted_state(Job *job, const Name *deleted) {
    World *world = &job->game->play->world;
    world->state_since = world->now;
    world->in_round &= world_state(world)->round;
    error_set(&job->notice, ERROR_FAULT, "the state '%s' is gone, so play goes on in '%s'",
              deleted->text, world_state(world)->name.text);
    script_enter(job->game->play->script);
}

static void go_on(Job *job) {
    Play *play = job->game->play;
    Name present = world_state(&play->world)->name;
    script_review_pipes(play->script);
    Script *script = load(job, play->script);
    if (job->change->files == FILES_FROM_DISK && script_is_cut_short(script, play->script))
        refuse_cut_short(job->game);
    script_adopt(script, play->script, &job->notice);
    size_t state = script_find_state(script, play->script);
    guard_renew();
    world_adopt(&play->world, script_rules(script), state == NOT_FOUND ? 0 : state);
    replace_script(play, script);
    script_resume(script);
    if (state == NOT_FOUND)
        leave_deleted_state(job, &present);
}

static void begin_again(Job *job) {
    Play *play = job->game->play;
    World *world = &play->world;
    world_settle_data(world);
    Script *script = load(job, NULL);
    guard_renew();
    world_begin(world, script_rules(script), world->seed, job->change->start_score);
    replace_script(play, script);
    script_start(script);
}

// For a moment there are two loads, but what is left must be within the limit.
static void load_again(void *context) {
    Job *job = context;
    Arena *arena = job->game->arena;
    arena_set_limit(arena, GAME_WORKING_MEMORY);
    (job->change->restart ? begin_again : go_on)(job);
    if (arena_used(arena) > GAME_MEMORY_LIMIT / 2)
        script_collect(job->game->play->script);
    if (arena_used(arena) > GAME_MEMORY_LIMIT)
        guard_abandon(GUARD_OUT_OF_MEMORY);
}

static bool apply(Game *game, const Change *change, Error *error) {
    Job job = {.game = game, .change = change};
    bool applied = run_job(&job, load_again, error);
    arena_set_limit(game->arena, GAME_MEMORY_LIMIT);
    if (applied)
        *error = job.notice;
    return applied;
}

// Changes with no play between them count as one, so that a value which is changed and changed back
// leaves no trace. An edit is first judged against the script that it replaces.
static bool apply_instead(Game *game, const Change *change, Error *error) {
    if (change->files == FILES_FROM_DISK && !apply(game, change, error))
        return false;
    Setup *setup = setup_retain(change->files == FILES_FROM_DISK ? game->setup : change->setup);
    World *world = &game->play->world;
    double best = world->best;
    bool new_best = world->new_best;
    game_restore(game, &(Snapshot){game->before_change, NULL, game->setup});
    world->best = best;
    world->new_best = new_best;
    Listener listener = game->listener;
    if (change->files == FILES_FROM_DISK) // what this load prints has been shown
        game->listener.effect = NULL;
    bool applied = apply(game, &(Change){.setup = setup}, error);
    game->listener = listener;
    setup_release(setup);
    return applied;
}

bool game_change(Game *game, const Change *change, Input *done, Error *error) {
    bool was_broken = game->broken, follows = game->just_changed && !change->restart;
    game_save(game, &game->undo);
    if (was_broken || !(follows ? apply_instead : apply)(game, change, error)) {
        if (was_broken)
            *error = game->host.error;
        game_restore(game, &game->undo);
        game->broken = was_broken;
        return false;
    }
    if (!follows)
        arena_copy_assign(&game->before_change, game->undo.arena);
    game->just_changed = !change->restart;
    *done = (Input){change->restart ? INPUT_RESTART : INPUT_CHANGE, .setup = game->setup,
                    .x = change->restart ? change->start_score : 0};
    return true;
}
