// Reads the input as the JSON of a sprite sheet, and draws a body that plays it.
#include "../support/quick_file.h"
#include "runtime/session/session.h"

static const char GAME[] = "game { assets = 'flappy', tick_rate = 3 }\n"
                           "sprite('bird.png', { file = 'sheet.json' })\n"
                           "local hero = body('hero', { sprite = 'bird.png', spin = 1 })\n"
                           "on('tick', function()\n"
                           "  if game.tick == 2 then hero.animation = 'run' end\n"
                           "  hero.flip_x = hero.animation_done\n"
                           "end)\n";

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const Metrics UNUSED = {0}; // packed frames need no measuring
    const char *game = "main.lua";
    write_file(game, GAME, strlen(GAME));
    write_file("sheet.json", data, size);
    Error error;
    Session *session = session_open(&(Launch){.games = {&game, 1}}, &error);
    if (!session)
        return 0;
    Shot shot = {.view = {{0, 0, 64, 64}, .scale = 1, .opacity = 1}, .metrics = &UNUSED};
    DrawList list = {0};
    for (int tick = 0; tick < 4 && session_step(session, &error); tick++)
        game_draw(session_game(session), &list, &shot, &error);
    draw_list_free(&list);
    session_close(session);
    return 0;
}
