// What the studio adds to a frame, and how the panel grows with the number of tunables. It stops at
// the draw list, so rendering is left out. Run it in a scratch folder.
#include "../support/rig.h"
#include "base/os/system.h"

static DrawList list;

static void bare_frame(void) {
    session_advance(rig.session, RIG_FRAME);
    session_effects(rig.session);
    draw_list_clear(&list);
    game_draw(session_game(rig.session), &list, &rig.studio->shot, &(Error){0});
}

static void studio_frame(void) {
    rig_frame();
}

static void nudge(void) {
    static unsigned turn;
    rig_key(turn++ % 2 ? "left" : "right");
}

static void nudge_and_save(void) {
    nudge();
    rig_key("ctrl+s");
}

static void measure(const char *what, void (*work)(void)) {
    double began = system_thread_seconds(), spent;
    int runs = 0;
    do {
        for (int i = 0; i < 10; i++, runs++)
            work();
        spent = system_thread_seconds() - began;
    } while (spent < 0.2);
    printf("%-48s %10.1f µs\n", what, spent / runs * 1e6);
}

static void measure_tunables(int count) {
    Text script = {0};
    for (int i = 0; i < count; i++)
        text_add_format(&script,
                        "group('g%d') tunable('t%d', 5, { max = 10, step = 1, help = 'Help' })\n",
                        i / 20, i);
    text_add_string(&script, "body('ball', {})\n");
    Path path = path_format("./tunables-%d.lua", count);
    rig_write(path.text, script.bytes);
    text_free(&script);
    rig_open(path.text);
    rig_key("tab");
    measure(path_format("%d tunables: a frame", count).text, studio_frame);
    measure(path_format("%d tunables: a change and its frame", count).text, nudge);
    measure(path_format("%d tunables: a change, and saving it", count).text, nudge_and_save);
    remove(path.text);
}

int main(void) {
    rig_open("flappy");
    measure("Flappy: a frame with no studio", bare_frame);
    measure("Flappy: a frame with the panel closed", studio_frame);
    rig_key("tab");
    measure("Flappy: a frame with the panel open", studio_frame);
    measure("Flappy: a change and its frame", nudge);
    session_pause(rig.session);
    measure("Flappy: a paused frame", studio_frame);
    for (int count = 50; count <= 5000; count *= 10)
        measure_tunables(count);
    rig_close();
    draw_list_free(&list);
    return 0;
}
