#include "lab/start.h"

GameStart start_like(const Game *game, InputLog *data) {
    const World *world = game_world(game);
    for (size_t i = 0; i < world->data.count; i++) {
        const Datum *datum = &world->data.items[i];
        input_log_add(data, 0,
                      &(Input){INPUT_DATA, .name = datum->key.text, .text = datum->json.items});
    }
    return (GameStart){game_setup(game), world->seed, world->start_score, data,
                       .from_recording = true};
}

GameStart start_with(const GameStart *start, const Settings *changes) {
    Settings settings = settings_copy(&start->setup->settings);
    if (changes)
        settings_put_all(&settings, changes->items, changes->count);
    GameStart changed = *start;
    changed.setup = setup_with(start->setup, &settings);
    ARRAY_FREE(&settings);
    return changed;
}
