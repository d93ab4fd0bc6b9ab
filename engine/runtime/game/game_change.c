// Loading a game's script, for the first time or in place of the one that is running.
#include "runtime/game/game_state.h"

typedef struct {
    Game *game;
    const Change *change;
    const InputLog *data;
    bool restarted;
    Error why_restarted;
} Job;

static Script *load(const Job *job) {
    Game *game = job->game;
    bool edited = job->change->files == FILES_FROM_DISK;
    ScriptOrder order = {setup_games(job->change->setup), &job->change->setup->settings,
                         edited ? script_tunables(game->play->script) : NULL};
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
    game->play->script = load(job);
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

// False if the game must begin again. The attempt spoils `script`.
static bool carry_over(Job *job, Script *script) {
    Play *play = job->game->play;
    const char *state = world_state(&play->world)->name.text;
    if (job->change->files == FILES_FROM_DISK && script_is_cut_short(script, play->script))
        refuse_cut_short(job->game);
    if (FIND_NAMED(&script_rules(script)->states, state) == NOT_FOUND)
        return FAIL(&job->why_restarted, "the state '%s' is gone", state);
    return script_carry(script, play->script, &job->why_restarted);
}

static void replace_script(Play *play, Script *script) {
    script_close(play->script);
    play->script = script;
}

static bool go_on(Job *job) {
    Play *play = job->game->play;
    Script *script = load(job);
    guard_renew();
    if (!carry_over(job, script)) {
        script_close(script);
        return false;
    }
    script_review_pipes(play->script);
    world_adopt(&play->world, script_rules(script));
    replace_script(play, script);
    script_resume(script);
    return true;
}

static void begin_again(Job *job) {
    Play *play = job->game->play;
    World *world = &play->world;
    world_settle_data(world);
    guard_renew();
    Script *script = load(job);
    guard_renew();
    world_begin(world, script_rules(script), world->seed,
                job->change->restart ? job->change->start_score : world->start_score);
    replace_script(play, script);
    script_start(script);
}

static void load_again(void *context) {
    Job *job = context;
    job->restarted = job->change->restart || !go_on(job);
    if (job->restarted)
        begin_again(job);
}

bool game_change(Game *game, const Change *change, Input *done, Error *error) {
    Job job = {.game = game, .change = change};
    bool was_broken = game->broken;
    game_save(game, &game->undo);
    if (!run_job(&job, load_again, error)) {
        game_restore(game, &game->undo);
        game->broken = was_broken;
        return false;
    }
    *done = (Input){job.restarted ? INPUT_RESTART : INPUT_CHANGE, .setup = game->setup,
                    .x = job.restarted ? game->play->world.start_score : 0};
    *error = job.why_restarted;
    return true;
}
