// The window's frames in games whose ticks are dear. It prints milliseconds of CPU time.
// Playing those ticks takes most of its half minute.
#include "../support/rig.h"
#include "base/os/system.h"

#define HEAVY                                                                                      \
    "local ball = body('ball', { x = 0, y = 100, vx = 1 })\n"                                      \
    "on('tick', function() local sum = 0; for i = 1, %.0f do sum = sum + i %% 7 end end)\n"

static const char PILE[] =
    "game { size = { 2800, 900 } }\n"
    "body('floor', { x = 1400, y = 890, width = 2800, height = 20, rigid = 'fixed' })\n"
    "body('left', { x = 43, y = 450, width = 100, height = 900, rigid = 'fixed' })\n"
    "body('right', { x = 2744, y = 450, width = 100, height = 900, rigid = 'fixed' })\n"
    "kind('pebble', { size = 12, shape = 'circle', rigid = 'moving', gravity = 0.3 })\n"
    "state('play', { enter = function()\n"
    "  for i = 0, 1999 do spawn('pebble', { x = 100 + i % 200 * 13, y = 870 - i // 200 * 12 }) "
    "end\n"
    "end })";

static Path game;

static void open_script(const char *text) {
    rig_write(game.text, text);
    rig_open(game.text);
}

static double timed_frame(const char *key, double seconds) {
    double began = system_thread_seconds();
    if (key)
        rig_key_edge(key, UI_DOWN);
    studio_advance(rig.studio, seconds);
    studio_draw(rig.studio);
    return (system_thread_seconds() - began) * 1000;
}

// The key is pressed in every so many of the frames.
static double worst_frame(const char *key, int every, int frames) {
    double worst = 0;
    for (int i = 0; i < frames; i++)
        worst = fmax(worst, timed_frame(i % every == 0 ? key : NULL, RIG_FRAME));
    return worst;
}

static void open_with_tick_of(double milliseconds) {
    open_script(path_format(HEAVY, 2e6).text);
    double turns = 2e6 * milliseconds / timed_frame(NULL, RIG_FRAME);
    open_script(path_format(HEAVY, turns).text);
}

static void step_back(double tick_ms, int ticks) {
    open_with_tick_of(tick_ms);
    rig_frames(ticks);
    printf("a tick of %4.1f ms: the worst of 300 steps back    %7.1f\n", tick_ms,
           worst_frame(",", 2, 600));
}

static void slow_motion(void) {
    open_with_tick_of(28);
    double frame = 1000 * RIG_FRAME;
    for (int i = 0; i < 20; i++)
        frame = timed_frame(NULL, frame / 1000);
    printf("a tick of 28.0 ms: a frame                        %7.1f\n", frame);
}

int main(void) {
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ); // so that each row shows at once, even in a pipe
    game = path_join(folder_for_user().text, "bench-heavy.lua");
    step_back(2.4, 1500);
    step_back(15, 700);
    slow_motion();
    open_script("on('tick', function() send 'foresee' end)");
    printf("an endless preview in each tick: the worst frame  %7.1f\n", worst_frame(NULL, 1, 60));
    open_script(PILE);
    rig_frames(480);
    printf("2,000 bodies: a frame                             %7.1f\n", worst_frame(NULL, 1, 5));
    printf("  the worst while the graphs open                 %7.1f\n",
           worst_frame("f3", 300, 300));
    rig_close();
    return remove(game.text);
}
