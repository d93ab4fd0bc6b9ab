// Gives doodle the input as a level, and plays its solution. A level that is JSON may be turned
// down, but must never make the script fail.
#include "runtime/game/game.h"

#include <jansson.h>
#include <stdlib.h>

enum { TICKS = 40 };

static Game *doodle(void) {
    static Game *game;
    if (!game) {
        Setup *setup = setup_create((GameNames){(const char *[]){"doodle"}, 1}, NULL);
        game = game_open(&(GameStart){.setup = setup, .seed = 1}, &(Error){0});
        setup_release(setup);
    }
    return game;
}

static bool give(Game *game, const char *key, const char *json, Error *error) {
    return game_input(game, &(Input){.kind = INPUT_DATA, .name = key, .text = json}, error);
}

static bool play(Game *game, const char *json, Error *error) {
    if (!game_begin(game, 1, error) || !give(game, "@level", json, error))
        return false;
    if (!string_equal(world_state(game_world(game))->name.text, "drawing"))
        return true;
    bool played = give(game, "@foresee", "true", error);
    for (int tick = 0; played && tick < TICKS; tick++)
        played = game_step(game, error);
    return played;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Text text = {0};
    text_add(&text, data, size);
    json_t *tree = json_loads(text.bytes, JSON_DECODE_ANY, NULL);
    Error error;
    if (tree && !play(doodle(), text.bytes, &error) && !strstr(error.text, "the limit of")) {
        report("%s", error.text);
        abort();
    }
    json_decref(tree);
    text_free(&text);
    return 0;
}
