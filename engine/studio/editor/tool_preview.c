// Lets a script find out how something would end, without the player seeing. On send("foresee") a
// preview gets the datum "@foresee" and runs until it sends "foreseen". The game itself then gets
// what was sent, as "@foreseen". Requests that are made meanwhile count as one, which comes next.
#include "runtime/preview/preview.h"
#include "studio/shell/reply.h"

#define MOST_SECONDS 5.0 // of CPU time

typedef struct {
    bool wanted, begun;
    Preview preview;
    Text answer;
    Error error; // empty unless it has failed
} Request;

static void hear_request(Studio *studio, void *state, const Effect *effect) {
    if (effect->kind == EFFECT_MESSAGE && string_equal(effect->name, "foresee"))
        ((Request *)state)->wanted = !session_status(studio->session)->replaying;
}

static void hear_answer(void *state, const Effect *effect) {
    Text *answer = &((Request *)state)->answer;
    if (effect->kind == EFFECT_MESSAGE && string_equal(effect->name, "foreseen") && !answer->length)
        text_add_string(answer, effect->text);
}

static bool step(void *state, Game *game) {
    static const Input START = {.kind = INPUT_DATA, .name = "@foresee", .text = "true"};
    Request *request = state;
    game_listen(game, (Listener){.context = request, .effect = hear_answer});
    bool ran = request->begun ? game_step(game, &request->error)
                              : game_input(game, &START, &request->error);
    request->begun = true;
    return ran && !request->answer.length;
}

static void forget(Studio *studio, void *state) {
    (void)studio;
    Request *request = state;
    preview_stop(&request->preview);
    text_free(&request->answer);
    *request = (Request){.wanted = false};
}

static void update(Studio *studio, void *state, double seconds) {
    (void)seconds;
    Request *request = state;
    if (!request->wanted && !request->begun)
        return;
    bool wanted_again = request->wanted = request->wanted && request->begun;
    if (!preview_run(&request->preview, studio->session, PREVIEW_SLICE_SECONDS, step, request) &&
        request->preview.spent < MOST_SECONDS)
        return;
    if (*request->error.text)
        studio_show_error(studio, &request->error);
    reply(studio, "@foreseen", request->answer.length ? request->answer.bytes : "null");
    forget(studio, request);
    request->wanted = wanted_again;
}

const Tool tool_preview = {
    .state_size = sizeof(Request),
    .stop = forget,
    .switched = forget,
    .effect = hear_request,
    .update = update,
};
