#include "runtime/preview/late_change.h"

enum { NEXT_MS = 500, TICKS_BETWEEN_HASHES = 15 };
#define MOST_SECONDS 3.0

typedef struct {
    LateChange *late;
    const Timeline *timeline;
} Testing;

static bool is_of_round(const LateChange *late) {
    return late->trial >= ROUND_WITH_OLD;
}

static bool take_values(LateChange *late, Game *game, Error *error) {
    bool old = late->trial == NEXT_WITH_OLD || late->trial == ROUND_WITH_OLD;
    Change change = {.setup = old ? late->old : late->new,
                     .restart = is_of_round(late) && late->round.restarts,
                     .start_score = game_world(game)->start_score};
    game_restore(game, &late->start);
    late->phase = TRIAL_PLAYING;
    return game_change(game, &change, &(Input){0}, error);
}

static bool seek_round(LateChange *late, const Timeline *timeline, Game *game, Error *error) {
    if (late->phase == TRIAL_UNBEGUN)
        timeline_restore(timeline, game, late->round.tick);
    late->phase = TRIAL_SEEKING;
    if (game_world(game)->tick < late->round.tick)
        return timeline_replay_changes(timeline, game, error) &&
               timeline_replay_rest(timeline, game, error);
    game_save(game, &late->start);
    return take_values(late, game, error);
}

// False once the answer is known.
static bool end_trial(LateChange *late) {
    const Hash *hashes = late->hashes;
    LateTrial ended = late->trial++;
    late->phase = TRIAL_UNBEGUN;
    late->too_late = ended == ROUND_WITH_NEW && hashes[ROUND_WITH_OLD] != hashes[ROUND_WITH_NEW];
    return ended == NEXT_WITH_NEW ? hashes[NEXT_WITH_OLD] == hashes[NEXT_WITH_NEW]
                                  : ended != ROUND_WITH_NEW;
}

static bool play(LateChange *late, const Timeline *timeline, Game *game, Error *error) {
    const World *world = game_world(game);
    Tick last = late->now + (is_of_round(late) ? 0 : rules_ticks(world->rules, NEXT_MS));
    // No press counts in the next moment, since a person may yet be making them.
    if (world->tick < last && !(is_of_round(late) ? timeline_replay_presses(timeline, game, error)
                                                  : game_step(game, error)))
        return false;
    Hash hash = 0;
    if ((world->tick >= last || world->tick % TICKS_BETWEEN_HASHES == 0) &&
        !game_take_hash(game, &hash, error))
        return false;
    late->hashes[late->trial] = hash_bytes(late->hashes[late->trial], &hash, sizeof hash);
    return world->tick < last || end_trial(late);
}

static bool step(void *context, Game *game) {
    LateChange *late = ((Testing *)context)->late;
    const Timeline *timeline = ((Testing *)context)->timeline;
    Error *error = IGNORE_ERROR("play reports it, should it come to that");
    if (late->phase == TRIAL_PLAYING)
        return play(late, timeline, game, error);
    return late->trial == ROUND_WITH_OLD ? seek_round(late, timeline, game, error)
                                         : take_values(late, game, error);
}

void late_change_begin(LateChange *late, Session *session, const Settings *before) {
    Game *game = session_game(session);
    late_change_clear(late);
    late->testing = true;
    late->old = setup_with(game_setup(game), before);
    late->new = setup_retain(game_setup(game));
    late->now = game_world(game)->tick;
    late->round = timeline_round_start(session_timeline(session), game_world(game));
    game_save(game, &late->start);
}

void late_change_continue(LateChange *late, Session *session, double seconds) {
    Testing testing = {late, session_timeline(session)};
    if (!preview_run(&late->preview, session, seconds, step, &testing) &&
        late->preview.spent < MOST_SECONDS)
        return;
    bool too_late = late->too_late;
    late_change_clear(late);
    late->too_late = too_late;
}

void late_change_clear(LateChange *late) {
    setup_release(late->old);
    setup_release(late->new);
    snapshot_free(&late->start);
    preview_stop(&late->preview);
    *late = (LateChange){.testing = false};
}
