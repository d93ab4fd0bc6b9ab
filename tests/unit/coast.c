// Coasting must be no different from stepping, in any game and whatever is pressed.
#include "lab/bot/probe.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { TICKS = 6000 };

static Game *open_game(const char *name, const char *const *texts) {
    Error error;
    Settings settings = {0};
    for (; *texts; texts++)
        assert_true(setting_parse(*texts, ARRAY_PUSH(&settings), &error));
    Setup *setup = setup_create((GameNames){&name, 1}, &settings);
    Game *game = game_open(&(GameStart){.setup = setup, .seed = 7}, &error);
    if (!game)
        fail_msg("%s", error.text);
    setup_release(setup);
    ARRAY_FREE(&settings);
    return game;
}

static void assert_same_vector(Vector a, Vector b) {
    assert_true(a.x == b.x && a.y == b.y);
}

// The checksum leaves out what is only drawn.
static void assert_same(Game *first, Game *second) {
    const World *a = game_world(first), *b = game_world(second);
    assert_int_equal(game_checksum(first), game_checksum(second));
    assert_same_vector((Vector){a->pipes.was_scroll, a->pipes.scroll},
                       (Vector){b->pipes.was_scroll, b->pipes.scroll});
    for (size_t i = 0; i < a->pipes.all.count; i++)
        assert_same_vector((Vector){a->pipes.all.items[i].was_x, a->pipes.all.items[i].was_gap_y},
                           (Vector){b->pipes.all.items[i].was_x, b->pipes.all.items[i].was_gap_y});
    for (size_t i = 0; i < a->bodies.all.count; i++) {
        assert_same_vector(a->bodies.all.items[i].was, b->bodies.all.items[i].was);
        assert_same_vector(a->bodies.all.items[i].shown_from, b->bodies.all.items[i].shown_from);
        assert_same_vector(a->bodies.all.items[i].shown_to, b->bodies.all.items[i].shown_to);
    }
}

// Gives the share of the ticks that were coasted.
static double compare(const char *name, const char *const *settings) {
    Game *coasting = open_game(name, settings), *stepping = open_game(name, settings);
    const World *world = game_world(coasting);
    Random random = random_seeded(1, 0);
    Error error;
    Tick coasted = 0;
    for (Tick press_at = 0; world->tick < TICKS;) {
        if (world->tick == press_at) {
            assert_true(probe_press(coasting, 0, NULL, &error) &&
                        probe_press(stepping, 0, NULL, &error));
            press_at += 1 + (Tick)random_below(&random, (uint64_t)world->rules->tick_rate + 10);
        }
        Tick from = world->tick;
        game_coast(coasting, press_at);
        coasted += world->tick - from;
        if (world->tick == from)
            assert_true(game_step(coasting, &error));
        while (game_world(stepping)->tick < world->tick)
            assert_true(game_step(stepping, &error));
        assert_same(coasting, stepping);
    }
    assert_int_equal(game_hash(coasting), game_hash(stepping));
    game_close(coasting);
    game_close(stepping);
    return (double)coasted / TICKS;
}

#define WITH(...) ((const char *const[]){__VA_ARGS__})

static void is_the_same_as_stepping(void **state) {
    (void)state;
    assert_true(compare("flappy", WITH(NULL)) > 0.4);
    assert_true(compare("flappy", WITH("invincible=true", "gap_end=400", NULL)) > 0.4);
    compare("flappy", WITH("invincible=true", "speed_end=150", "pipe_width=10", NULL));
    compare("flappy", WITH("invincible=true", "spacing_start=600", "spacing_end=90", NULL));
    compare("pocket", WITH("gap=300", NULL));
    compare("pocket", WITH("gap=300", "order=position_first", "ceiling=solid", NULL));
}

static double compare_variant(const char *script) {
    Error error;
    assert_true(file_write("variant.lua", script, strlen(script), &error));
    return compare("variant.lua", WITH("invincible=true", "gap_start=400", "gap_end=400", NULL));
}

static void keeps_timers_and_any_way_of_falling(void **state) {
    (void)state;
    static const char VARIANT[] =
        "extends 'flappy'\n"
        "local bird = body('bird', { step = 'exact', ceiling = 12 })\n"
        "pipes.score_at = 'entering'\n"
        "on('enter', function() every(770, 'flip') end)\n"
        "on('flip', function() bird.gravity_scale = -bird.gravity_scale end)\n";
    assert_true(compare_variant(VARIANT) > 0.2);
}

static void keeps_swaying_gaps_and_other_bodies(void **state) {
    (void)state;
    assert_true(compare("moving", WITH("invincible=true", "gap_end=400", "slide=4", NULL)) > 0.4);
    assert_true(compare("coins", WITH(NULL)) > 0.3);
    assert_true(compare("shooter", WITH("invincible=true", "wasps=1", NULL)) > 0.3);
    static const char CROWD[] =
        "extends 'moving'\n"
        "body('bird', { hits = { 'rock' } })\n"
        "kind('rock', { hits = { 'rock' }, left_wall = -50, right_wall = 600, ceiling = -50, floor "
        "= 800 })\n"
        "local hits = 0\n"
        "on('flapped', function(bird)\n"
        "  if #bodies() > 6 then bodies('rock')[1]:remove() end\n"
        "  spawn('rock', { x = random(0, 500), y = bird.y + random(-90, 90), size = random(2, "
        "70),\n"
        "    vx = random(-6, 6), vy = random(-2, 2), gravity = random(-1, 1) / 20, scrolls = "
        "random(0, 1),\n"
        "    frozen = random(5) == 1, hits_pipes = random(2) == 1, player = random(5) == 1 })\n"
        "end)\n"
        "on('hit', function(who) hits = hits + game.tick; if who.kind == 'rock' then who:remove() "
        "end end)\n";
    assert_true(compare_variant(CROWD) > 0.3);
}

static double compare_resting(const char *handler) {
    char script[800];
    string_format(script, sizeof script,
                  "extends 'flappy'\n"
                  "local log = body('log', { y = 600, floor = 650, gravity = 0.5, scrolls = 1 })\n"
                  "local flaps, hits = 0, 0\n"
                  "on('flapped', function() flaps = flaps + 1; log.collides = flaps %% 3 > 0 end)\n"
                  "on('hit', function(who) if who == log then %s end end)\n",
                  handler);
    return compare_variant(script);
}

static void skips_a_resting_bodys_handler_only_while_it_does_nothing(void **state) {
    (void)state;
    assert_true(compare("duo", WITH(NULL)) > 0.1);
    assert_true(compare_resting("") > 0.3);
    assert_true(compare_resting("if flaps % 3 == 0 then hits = hits + 1 end") > 0.2);
    assert_true(compare_resting("if not log.collides then random() end") > 0.2);
    assert_true(compare_resting("hits = hits + 1") < 0.05);
    assert_true(compare_resting("log.bounce = 0") < 0.05);
    assert_true(compare_resting("if log.x % 50 < 3 then hits = hits + 1 end") < 0.05);
    assert_true(compare_resting("local _ = {}") < 0.05);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(is_the_same_as_stepping),
        cmocka_unit_test(keeps_timers_and_any_way_of_falling),
        cmocka_unit_test(keeps_swaying_gaps_and_other_bodies),
        cmocka_unit_test(skips_a_resting_bodys_handler_only_while_it_does_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
