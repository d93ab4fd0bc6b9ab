// The Lab tab's reach, through a studio with no window.
#include "../support/rig.h"
#include "studio/lab/reach_tab.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static const char LEDGE[] =
    "game { size = { 200, 140 }, goal = 'won' }\n"
    "local jump = tunable('jump', -8, { min = -12, max = 0 })\n"
    "action('left', { 'left' }); action('right', { 'right' }); action('jump', { 'space' })\n"
    "local hero = body('hero', { size = 10, gravity = 0.5, player = true, hits = 'flag' })\n"
    "kind('flag', { size = 8 })\n"
    "map('level', { legend = { ['#'] = { color = '#888' }, ['@'] = 'hero', F = 'flag' },\n"
    "  rows = '#.......#\\n#.......#\\n#.....F.#\\n#....####\\n#.@..####\\n#########' })\n"
    "state('playing', { round = true,\n"
    "  jump = function() if hero.on_floor then hero.vy = jump end end,\n"
    "  tick = function() hero.vx = (held 'right' and 2 or 0) - (held 'left' and 2 or 0) end,\n"
    "  hit = function(_, what) if what == 'flag' then go 'won' end end })\n"
    "state('won', {})\n";

static void wait_for(const char *text) {
    for (double deadline = system_seconds() + 120; !rig_shows(text); system_sleep(0.002)) {
        assert_true(system_seconds() < deadline);
        studio_advance(rig.studio, 0);
    }
}

static void the_reach_follows_a_value_and_a_click_watches_the_trajectory(void **state) {
    (void)state;
    rig_open_script(LEDGE);
    rig_key("tab");
    rig_frames(2);
    rig_click(rig_find("^Lab"));
    wait_for("The goal can be reached");
    wait_for("Hardest jump");
    ReachTab *tab = reach_tab_of(rig.studio);
    while (reach_tab_is_searching(tab))
        rig_frame();

    rig_click(studio_from_world(rig.studio, (Vector){130, 50}));
    wait_for("Watching");
    while (game_world(tab->viewer.game)->tick < tab->viewer.trajectory.end)
        rig_frame();
    assert_string_equal(world_state(game_world(tab->viewer.game))->name.text, "won");
    assert_string_equal(rig_state(), "playing");
    rig_key("escape");
    assert_false(rig_shows("Watching") || session_status(rig.session)->paused);

    Setting weaker = {{"jump"}, {"-5"}};
    assert_true(session_set(rig.session, &(Settings){&weaker, 1, 1}, &(Error){0}));
    wait_for("No way to the goal was found");
    assert_true(rig_shows("0 of 1 things reached"));
    assert_true(reach_worker_view(tab->worker)->lost.patches.count > 0);
}

static double slack_shown(void) {
    rig_frames(2);
    const ReachTab *tab = reach_tab_of(rig.studio);
    const ReachView *view = reach_worker_view(tab->worker);
    while (view->version != tab->version || !view->to_goal)
        rig_frame();
    assert_true(rig_shows("ms of slack"));
    return jumps_hardest(route_jumps(view->to_goal))->slack_ms;
}

static void the_feel_lesson_shows_what_coyote_time_buys(void **state) {
    (void)state;
    rig_open("lessons/feel");
    while (!rig_shows("How forgiving"))
        rig_key("page_down");
    double strict = slack_shown();
    rig_key("page_down");
    double kind = slack_shown();
    assert_in_range(strict, 80, 135);
    assert_in_range(kind - strict, 80, 120);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(the_reach_follows_a_value_and_a_click_watches_the_trajectory,
                                  rig_tear_down),
        cmocka_unit_test_teardown(the_feel_lesson_shows_what_coyote_time_buys, rig_tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
