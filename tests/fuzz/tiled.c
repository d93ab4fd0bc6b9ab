// Plays and draws the input as a map from Tiled. What follows a form feed is the file `part`, for
// the map to name as a tileset or a template.
#include "../support/quick_file.h"
#include "runtime/session/session.h"

static const char GAME[] =
    "body('hero', { gravity = 2, vx = 13, bounce = 0.9 })\n"
    "kind('coin', { sprite = false, fields = { worth = 1 } })\n"
    "local level = map { file = 'level.tmx' }\n"
    "camera { follow = 'hero' }\n"
    "on('tick', function()\n"
    "  level:objects() level:properties(1, 1) level:tile(9, 9)\n"
    "  for _, coin in ipairs(bodies 'coin') do game.score = coin.worth end\n"
    "  if game.tick == 3 then level:enter() level:set(1, 1, 1, 'ground') end\n"
    "end)\n";

static Point image_size(void *context, AssetId image) {
    (void)context;
    return (Point){(float)(image % 3) * 32, 32};
}

static void play(Session *session) {
    static const Metrics METRICS = {.image_size = image_size};
    Shot shot = {.view = {{0, 0, 64, 64}, .scale = 1, .opacity = 1}, .metrics = &METRICS};
    Error error;
    DrawList list = {0};
    for (int tick = 0; tick < 4 && session_step(session, &error); tick++)
        if (tick == 1 && session_reload(session, NULL, &error))
            game_draw(session_game(session), &list, &shot, &error);
    draw_list_free(&list);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const uint8_t *feed = size ? memchr(data, '\f', size) : NULL;
    size_t map_size = feed ? (size_t)(feed - data) : size, rest = map_size + (feed != NULL);
    const char *game = "main.lua";
    write_file(game, GAME, strlen(GAME));
    write_file("level.tmx", data, map_size);
    write_file("part", data + rest, size - rest);
    Error error;
    Session *session = session_open(&(Launch){.games = {&game, 1}}, &error);
    if (session) {
        play(session);
        session_close(session);
    }
    return 0;
}
