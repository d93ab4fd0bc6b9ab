// Lets a script find out how something would end, without the player seeing. On send("foresee") the
// game gets the datum "@foresee" and runs ahead until it sends "foreseen". Then it is put back as
// it was, and gets what it sent as "@foreseen".
#include "base/os/system.h"
#include "studio/shell/reply.h"

#define MOST_SECONDS 5.0 // of CPU time

typedef struct {
    bool wanted;
    Text answer;
    double deadline;
} Foresight;

static void hear_request(Studio *studio, void *state, const Effect *effect) {
    if (effect->kind == EFFECT_MESSAGE && string_equal(effect->name, "foresee"))
        ((Foresight *)state)->wanted = !session_status(studio->session)->replaying;
}

static void hear_answer(void *state, const Effect *effect) {
    Text *answer = &((Foresight *)state)->answer;
    if (effect->kind == EFFECT_MESSAGE && string_equal(effect->name, "foreseen") && !answer->length)
        text_add_string(answer, effect->text);
}

static bool is_undecided(void *state, Game *game) {
    (void)game;
    Foresight *foresight = state;
    return !foresight->answer.length && system_thread_seconds() < foresight->deadline;
}

static void run_ahead(Studio *studio, void *state, double seconds) {
    (void)seconds;
    Foresight *foresight = state;
    if (!foresight->wanted)
        return;
    *foresight = (Foresight){.deadline = system_thread_seconds() + MOST_SECONDS};
    Game *game = session_game(studio->session);
    Snapshot present = {0};
    game_save(game, &present);
    Listener usual = game_listen(game, (Listener){.context = foresight, .effect = hear_answer});
    Input start = {.kind = INPUT_DATA, .name = name_of("@foresee"), .text = "true"};
    Error error;
    if (!game_input(game, &start, &error) || !game_run(game, is_undecided, foresight, &error))
        studio_complain(studio, &error);
    game_listen(game, usual);
    game_restore(game, &present);
    snapshot_free(&present);
    reply(studio, "@foreseen", foresight->answer.length ? foresight->answer.bytes : "null");
    text_free(&foresight->answer);
}

const Tool tool_foresee = {
    .state_size = sizeof(Foresight),
    .effect = hear_request,
    .update = run_ahead,
};
