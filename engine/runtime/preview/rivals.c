#include "runtime/preview/rivals.h"

enum { PIPES_AHEAD = 24 };

void rivals_add(Rivals *rivals, const char *name, const Settings *settings) {
    rivals->all[rivals->count++] = (Rival){name_of(name), settings_copy(settings), .out = false};
    setup_replace(&rivals->files, NULL);
}

void rivals_remove(Rivals *rivals, size_t index) {
    Rival *rival = &rivals->all[index];
    ARRAY_FREE(&rival->settings);
    snapshot_free(&rival->now);
    memmove(rival, rival + 1, (--rivals->count - index) * sizeof *rival);
}

void rivals_free(Rivals *rivals) {
    while (rivals->count > 0)
        rivals_remove(rivals, 0);
    snapshot_free(&rivals->fork);
    setup_replace(&rivals->files, NULL);
}

typedef struct {
    Rivals *rivals;
    const Timeline *timeline;
    Tick tick;      // to reach
    bool from_fork; // rather than from where they are
} Catching;

// A tunable may have been deleted since the rival was made.
static bool take_values(Rival *rival, Game *game, const Setup *files) {
    Setup *setup = setup_with(files, &rival->settings);
    bool changed = game_change(game, &(Change){.setup = setup}, &(Input){0}, &rival->error);
    setup_release(setup);
    return changed;
}

static bool step(Rival *rival, Game *game, const Timeline *timeline) {
    const World *world = game_world(game);
    bool was_in_round = world->in_round;
    bool stepped = rival->out ? game_step(game, &rival->error)
                              : timeline_replay_presses(timeline, game, &rival->error);
    rival->out |= was_in_round && !world->in_round;
    return stepped;
}

static void catch_up(void *context, Game *game) {
    const Catching *catching = context;
    Rivals *rivals = catching->rivals;
    game_listen(game, course_listener(&rivals->course));
    for (Rival *rival = rivals->all; rival < rivals->all + rivals->count; rival++) {
        if (catching->from_fork) {
            game_restore(game, &rivals->fork);
            rival->out = false;
            rival->failed = !take_values(rival, game, rivals->files);
        } else if (!rival->failed) {
            game_restore(game, &rival->now);
        }
        while (!rival->failed && game_world(game)->tick < catching->tick)
            rival->failed = !step(rival, game, catching->timeline);
        game_save(game, &rival->now);
    }
}

static void fork_here(Rivals *rivals, Game *game) {
    game_save(game, &rivals->fork);
    rivals->forked_at = game_world(game)->tick;
    rivals->round = game_world(game)->round;
    rivals->surveyed = 0;
}

void rivals_follow(Rivals *rivals, Session *session) {
    Game *game = session_game(session);
    const World *world = game_world(game);
    if (rivals->game != session_status(session)->games)
        rivals_free(rivals);
    rivals->game = session_status(session)->games;
    if (rivals->count == 0)
        return;
    bool forks_again =
        !rivals->files || world->round != rivals->round || world->tick < rivals->forked_at;
    bool from_fork = forks_again || world->tick < rivals->tick ||
                     !setup_same_files(rivals->files, game_setup(game));
    if (!from_fork && world->tick == rivals->tick)
        return;
    if (forks_again)
        fork_here(rivals, game);
    if (rivals->surveyed != world->pipes.last_id)
        course_survey(&rivals->course, game, PIPES_AHEAD);
    rivals->surveyed = world->pipes.last_id;
    rivals->tick = world->tick;
    setup_replace(&rivals->files, game_setup(game));
    session_preview(session, catch_up,
                    &(Catching){rivals, session_timeline(session), world->tick, from_fork});
}

typedef struct {
    const Snapshot *snapshot;
    void (*look)(void *context, Game *game);
    void *context;
} Looking;

static void look_at_snapshot(void *context, Game *game) {
    const Looking *looking = context;
    game_restore(game, looking->snapshot);
    looking->look(looking->context, game);
}

void rivals_look(const Rivals *rivals, size_t index, Session *session,
                 void (*look)(void *context, Game *game), void *context) {
    const Rival *rival = &rivals->all[index];
    if (!rival->failed && rival->now.setup && rivals->game == session_status(session)->games)
        session_preview(session, look_at_snapshot, &(Looking){&rival->now, look, context});
}
