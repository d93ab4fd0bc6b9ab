// Games whose ticks are dear: what the window gets done in a frame, and that it is right in the
// end. How long that takes is for tests/bench/heavy.c.
#include "../support/rig.h"

#include "base/random.h"
#include "studio/measure/measuring.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

// A million turns take some milliseconds on any machine.
#define HEAVY(turns)                                                                               \
    "local ball = body('ball', { x = 0, y = 100, vx = 1 })\n"                                      \
    "local function work() local sum = 0; for i = 1, " turns " do sum = sum + i % 7 end end\n"     \
    "action('kick', { 'space' })\n"                                                                \
    "state('play', { kick = function() ball.y = ball.y + math.random(9) end })\n"
#define ALWAYS "on('tick', work)\n"

static Tick now(void) {
    return studio_world(rig.studio)->tick;
}

static void a_game_that_cannot_keep_up_slows_down(void **state) {
    (void)state;
    rig_open_script(HEAVY("5e6") ALWAYS);
    Tick before = now();
    studio_advance(rig.studio, 0.25);
    assert_in_range(now() - before, 1, 7);
    rig_open_script(HEAVY("0") ALWAYS);
    before = now();
    studio_advance(rig.studio, 0.25);
    assert_int_equal(now() - before, 15);
}

static void a_long_preview_answers_after_some_frames_though_asked_in_each(void **state) {
    (void)state;
    rig_open_script(
        HEAVY("1e6") "local left\n"
                     "on('receive', function(key)\n"
                     "  if key == '@foresee' then left = 40 else game.score = saved(key) end\n"
                     "end)\n"
                     "on('tick', function()\n"
                     "  if not left then return send 'foresee' end\n"
                     "  work(); left = left - 1\n"
                     "  if left == 0 then send('foreseen', ball.x) end\n"
                     "end)");
    int frames = 0;
    for (; studio_world(rig.studio)->score == 0 && frames < 100; frames++)
        rig_frame();
    assert_in_range(frames, 4, 45);
    assert_true(studio_world(rig.studio)->score == 40);
}

static void graphs_fill_in_the_past_while_play_goes_on(void **state) {
    (void)state;
    rig_open_script(HEAVY("1e6") ALWAYS);
    rig_frames(60);
    rig_key("f3");
    const Sampler *sampler = &measuring_of(rig.studio)->sampler;
    assert_null(sampler_sample(sampler, 0));
    for (int frame = 0; !sampler_sample(sampler, 0) && frame < 100; frame++)
        rig_frame();
    assert_int_equal(sampler->samples.count, now() + 1);
    for (Tick tick = 0; tick <= now(); tick++)
        assert_int_equal(sampler_sample(sampler, tick)->tick, tick);
}

// The ballast leaves room for few keyframes, so they are dropped and saved again all the time.
static void any_seek_finds_the_tick_as_it_was_played(void **state) {
    (void)state;
    enum { TICKS = 120 };
    rig_open_script(HEAVY("5e5") ALWAYS "ballast = ('x'):rep(4e6)");
    Game *game = session_game(rig.session);
    Hash played[TICKS + 1] = {0};
    Random random = {7};
    for (int cut = 0; cut < 2; cut++) {
        session_resume(rig.session);
        for (played[now()] = game_hash(game); now() < TICKS; played[now()] = game_hash(game)) {
            session_button(rig.session, button_named("space"), random_below(&random, 2));
            assert_true(session_step(rig.session, &(Error){0}));
        }
        for (int i = 0; i < 12; i++) {
            Tick tick = 1 + (Tick)random_below(&random, TICKS);
            session_seek(rig.session, tick);
            for (int frame = 0; frame < TICKS && i % 4 == 0; frame++)
                session_advance(rig.session, RIG_FRAME);
            assert_false(i % 4 == 0 && timeline_has_gap(session_timeline(rig.session), game));
            assert_true(now() == tick && game_hash(game) == played[tick]);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_that_cannot_keep_up_slows_down),
        cmocka_unit_test(a_long_preview_answers_after_some_frames_though_asked_in_each),
        cmocka_unit_test(graphs_fill_in_the_past_while_play_goes_on),
        cmocka_unit_test(any_seek_finds_the_tick_as_it_was_played),
    };
    return cmocka_run_group_tests(tests, NULL, rig_tear_down);
}
