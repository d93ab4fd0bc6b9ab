// A tick of each of doodle's levels while its solution plays, and turning a long stroke into a
// body. Run it in a scratch folder.
#include "base/maths.h"
#include "base/os/system.h"
#include "build_info.h"
#include "runtime/game/game.h"
#include "runtime/game/level.h"
#include "sim/rigid/physics.h"

#include <math.h>
#include <stdlib.h>

enum { REPEATS = 9, MOST_TICKS = 1000, POINTS = 1000 };
#define LEVELS PIPIT_SOURCE_DIR "/assets/levels"

static Error error;

static void need(bool done) {
    if (done)
        return;
    report("%s", error.text);
    exit(EXIT_FAILURE);
}

static Game *open_level(const char *name) {
    InputLog data = {0};
    need(level_read(path_join(LEVELS, name).text, &data, &error));
    Setup *setup = setup_create((GameNames){(const char *[]){"doodle"}, 1}, NULL);
    Game *game = game_open(&(GameStart){.setup = setup, .seed = 1, .data = &data}, &error);
    need(game);
    setup_release(setup);
    input_log_free(&data);
    return game;
}

// Each tick's cost is the least of its repeats, which leaves out what else the machine was doing.
static void measure_level(const char *name) {
    Game *game = open_level(name);
    double costs[MOST_TICKS] = {0}, sum = 0, worst = 0;
    size_t ticks = 0;
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        Input watch = {.kind = INPUT_DATA, .name = "@foresee", .text = "true"};
        need(game_begin(game, 1, &error) && game_input(game, &watch, &error));
        for (ticks = 0; ticks < MOST_TICKS && world_state(game_world(game))->round; ticks++) {
            double began = system_thread_seconds();
            need(game_step(game, &error));
            costs[ticks] =
                lesser(system_thread_seconds() - began, repeat ? costs[ticks] : INFINITY);
        }
    }
    for (size_t i = 0; i < ticks; i++) {
        sum += costs[i];
        worst = greater(worst, costs[i]);
    }
    printf("%-14s a tick: %6.1f µs on average, %6.1f µs at worst\n", name,
           sum / (double)ticks * 1e6, worst * 1e6);
    game_close(game);
}

// The script's work is all in the press: merging, the polygon, and Chipmunk's shapes, which the
// query calls for.
static void measure_stroke(const char *what, const char *point, double tolerance) {
    Text script = {0};
    text_add_format(
        &script,
        "local points = {}\n"
        "for i = 1, %d do points[2 * i - 1], points[2 * i] = %s end\n"
        "kind('line', { rigid = 'moving', thickness = 12 }) action('go', {})\n"
        "on('go', function()\n"
        "  physics.stroke(spawn 'line', physics.simplify(points, %g)) physics.at(0, 0)\n"
        "end)\n",
        POINTS, point, tolerance);
    need(file_write("stroke.lua", script.bytes, script.length, &error));
    text_free(&script);
    Setup *setup = setup_create((GameNames){(const char *[]){"stroke.lua"}, 1}, NULL);
    Game *game = game_open(&(GameStart){.setup = setup}, &error);
    need(game);
    double least = INFINITY;
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        need(game_begin(game, 1, &error));
        double began = system_thread_seconds();
        need(game_input(game, &(Input){.kind = INPUT_PRESS, .name = "go"}, &error));
        least = lesser(least, system_thread_seconds() - began);
    }
    printf("%d points, %-24s %4zu kept: %6.1f µs\n", POINTS, what,
           game_world(game)->bodies.all.items[0].polygon->count, least * 1e6);
    game_close(game);
    setup_release(setup);
    remove("stroke.lua");
}

int main(void) {
    StringList levels = folder_list(LEVELS);
    for (size_t i = 0; i < levels.count; i++)
        measure_level(levels.items[i]);
    string_list_free(&levels);
    measure_stroke("a shaky spiral",
                   "i / 3 * math.cos(i / 40) + random(3), i / 3 * math.sin(i / 40)", 3.6);
    measure_stroke("a scribble", "300 * math.sin(i / 7), 400 * math.sin(i / 11)", 3.6);
    measure_stroke("a zigzag of corners", "i * 5, i % 2 * 20", 3.6);
    return 0;
}
