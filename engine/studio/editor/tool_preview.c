// Lets a script find out how something would end, without the player seeing. On send("foresee") the
// game gets the datum "@foresee" and runs ahead until it sends "foreseen". Then it is put back as
// it was, and gets what it sent as "@foreseen".
#include "base/os/system.h"
#include "studio/shell/reply.h"

#define MOST_SECONDS 5.0 // of CPU time

typedef struct {
    bool wanted, failed;
    Error error;
    Text answer;
    double deadline;
} Preview;

static void hear_request(Studio *studio, void *state, const Effect *effect) {
    if (effect->kind == EFFECT_MESSAGE && string_equal(effect->name, "foresee"))
        ((Preview *)state)->wanted = !session_status(studio->session)->replaying;
}

static void hear_answer(void *state, const Effect *effect) {
    Text *answer = &((Preview *)state)->answer;
    if (effect->kind == EFFECT_MESSAGE && string_equal(effect->name, "foreseen") && !answer->length)
        text_add_string(answer, effect->text);
}

static bool is_undecided(void *state, Game *game) {
    (void)game;
    Preview *preview = state;
    return !preview->answer.length && system_thread_seconds() < preview->deadline;
}

static void run_ahead(void *state, Game *game) {
    Preview *preview = state;
    Input start = {.kind = INPUT_DATA, .name = "@foresee", .text = "true"};
    game_listen(game, (Listener){.context = preview, .effect = hear_answer});
    preview->failed = !game_input(game, &start, &preview->error) ||
                      !game_run(game, is_undecided, preview, &preview->error);
}

static void update(Studio *studio, void *state, double seconds) {
    (void)seconds;
    Preview *preview = state;
    if (!preview->wanted)
        return;
    *preview = (Preview){.deadline = system_thread_seconds() + MOST_SECONDS};
    session_preview(studio->session, run_ahead, preview);
    if (preview->failed)
        studio_complain(studio, &preview->error);
    reply(studio, "@foreseen", preview->answer.length ? preview->answer.bytes : "null");
    text_free(&preview->answer);
}

const Tool tool_preview = {
    .state_size = sizeof(Preview),
    .effect = hear_request,
    .update = update,
};
