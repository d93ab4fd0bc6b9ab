// The search against brute force: every sequence of presses, tried in the game itself.
#include "lab/flap/passability.h"
#include "lab/bot/probe.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { PIPES = 3, COURSES = 150, LONGEST = 64 };

// Its physics and pipes are drawn from `variant`. About half of its courses cannot be flown.
static const char SMALL_GAME[] =
    "game { size = { 60, 70 }, tick_rate = 100 }\n"
    "local rolled = tunable('variant', 1)\n"
    "local function dice(low, high)\n"
    "  rolled = (math.floor(rolled) * 48271 + 987654321) % 2147483647\n"
    "  return low + (high - low) * (rolled % 1009) / 1009\n"
    "end\n"
    "action('flap', { 'space', cooldown_ms = dice(25, 50) })\n"
    "local bird = body('bird', { x = 10, y = 35, size = { 3, 3 }, player = true, floor = 68,\n"
    "  gravity = dice(0.5, 1.1), max_fall = dice(3, 7),\n"
    "  step = dice(0, 1) < 0.5 and 'speed_first' or 'position_first' })\n"
    "local jump, adds = dice(-4.5, -2.5), dice(0, 1) < 0.2\n"
    "local course = { gap = dice(10, 22), speed = dice(2.3, 3.5), spacing = dice(18, 26) }\n"
    "local sway = dice(0, 1) < 0.3 and 0.4 or 0\n"
    "pipes { width = dice(1, 8), first_x = 30, swept = dice(0, 1) < 0.7,\n"
    "  curve = function() return course end,\n"
    "  place = function(pipe) pipe.gap_y, pipe.vy = 20 + 30 * random(), sway end }\n"
    "state('playing', { round = true, hit = 'over',\n"
    "  flap = function() bird.vy = adds and bird.vy + 1.5 * jump or jump end,\n"
    "  pass = function() game.score = game.score + 1 end })\n"
    "state('over', {})\n";

static Snapshot snapshots[LONGEST];

// The most pipes that any play passes from here.
static int64_t brute_force(Game *game) {
    const World *world = game_world(game);
    int64_t best = (int64_t)world->score;
    if (!world_state(world)->round || best >= PIPES)
        return best;
    Error error;
    assert_in_range(world->tick, 0, LONGEST - 1);
    Snapshot *here = &snapshots[world->tick];
    Tick cooldown = rules_ticks(world->rules, world->rules->actions.items[0].cooldown_ms);
    bool may_press = world->tick + 1 - world->actions.items[0].fired >= cooldown;
    if (may_press)
        game_save(game, here);
    assert_true(game_step(game, &error));
    best = brute_force(game);
    if (!may_press || best >= PIPES)
        return best;
    game_restore(game, here);
    assert_true(probe_press(game, 0, NULL, &error) && game_step(game, &error));
    int64_t pressing = brute_force(game);
    return pressing > best ? pressing : best;
}

static int64_t score_of(Game *game, uint64_t seed, const InputLog *presses) {
    const World *world = game_world(game);
    Error error;
    assert_true(game_begin(game, seed, &error));
    for (size_t next = 0; world_state(world)->round && world->score < PIPES;) {
        for (; next < presses->count && presses->items[next].tick == world->tick + 1; next++)
            assert_true(game_input(game, &presses->items[next].input, &error));
        assert_true(game_step(game, &error));
    }
    return (int64_t)world->score;
}

static CourseVerdict compare_on(uint64_t variant) {
    Setting setting = {name_of("variant"), name_of(number_text((double)variant).text)};
    GameNames games = {(const char *const[]){"small.lua"}, 1};
    GameStart start = {.setup = setup_create(games, &(Settings){&setting, 1, 1}), .seed = variant};
    Error error;
    Game *game = game_open(&start, &error);
    Passage passage;
    if (!game || !passability_search(&start, PIPES, &passage, &error)) {
        fail_msg("%s", error.text);
        return COURSE_UNKNOWN;
    }
    int64_t most = brute_force(game);
    CourseVerdict verdict = passage.verdict;
    if (verdict != (most >= PIPES ? COURSE_PASSABLE : COURSE_IMPOSSIBLE))
        fail_msg("variant %d: brute force passes %d, but %s", (int)variant, (int)most,
                 passage.text);
    assert_int_equal(passage.pipe, most >= PIPES ? PIPES : most + 1);
    assert_int_equal(score_of(game, variant, &passage.presses), most);
    for (size_t i = 0; i < LONGEST; i++) {
        snapshot_free(&snapshots[i]);
        snapshots[i] = (Snapshot){0};
    }
    passage_free(&passage);
    game_close(game);
    setup_release(start.setup);
    return verdict;
}

static void agrees_with_brute_force(void **state) {
    (void)state;
    Error error;
    assert_true(file_write("small.lua", SMALL_GAME, strlen(SMALL_GAME), &error));
    size_t passable = 0;
    for (uint64_t variant = 1; variant <= COURSES; variant++)
        passable += compare_on(variant) == COURSE_PASSABLE;
    assert_in_range(passable, COURSES / 5, COURSES * 4 / 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(agrees_with_brute_force)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
