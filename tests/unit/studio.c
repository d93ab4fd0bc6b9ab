// The studio's shell: who gets each event, what shows, and what a frame may cost.
#include "../support/rig.h"

#include "files/locate.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static const SessionStatus *status(void) {
    return session_status(rig.session);
}

static void open_script(const char *text) {
    rig_write("./game.lua", text);
    rig_open("game.lua");
}

static void closed_it_draws_the_game_and_nothing_else(void **state) {
    (void)state;
    rig_open("flappy");
    rig_key("space");
    DrawList alone = {0};
    assert_true(game_draw(session_game(rig.session), &alone, &rig.studio->shot, &(Error){0}));
    const DrawList *frame = studio_draw(rig.studio);
    size_t more = 0;
    for (size_t i = 0; i < frame->commands.count; i++)
        more += frame->commands.items[i].kind != DRAW_VIEW;
    for (size_t i = 0; i < alone.commands.count; i++)
        more -= alone.commands.items[i].kind != DRAW_VIEW;
    assert_int_equal(more, 0);
    draw_list_free(&alone);
}

static void the_panel_opens_beside_the_game_and_the_window_shrinks_back(void **state) {
    (void)state;
    rig_open("flappy");
    rig_key("tab");
    Rect game = studio_game_area(rig.studio);
    assert_true(rig.window.width == 880 && rig_find("^gravity").x > game.x + game.width);
    rig_key("escape");
    game = studio_game_area(rig.studio);
    assert_true(rig.window.width == 480 && game.width == 480 && game.height == 720);

    rig_frames(90);
    rig_resize(NULL, 1366, 768);
    rig_frame();
    rig_key("tab");
    rig_key("tab");
    assert_true(rig.window.width == 1366 && rig.window.height == 768);
}

static void a_paused_window_does_not_redraw(void **state) {
    (void)state;
    rig_open("flappy");
    rig_key("tab");
    rig_key("f2");
    session_pause(rig.session);
    rig_frames(10);
    for (int i = 0; i < 200; i++)
        assert_false(rig_frame());
    rig_event((UiEvent){UI_MOVE, .at = {700, 300}});
    assert_true(rig_frame());
    assert_false(rig_frame());
}

static void steady_frames_allocate_nothing(void **state) {
    (void)state;
    rig_open("flappy");
    rig_key("tab");
    rig_key("f2");
    rig_frames(5);
    uint64_t before = memory_allocation_count();
    for (int i = 0; i < 50; i++)
        studio_draw(rig.studio);
    assert_int_equal(memory_allocation_count(), before);
}

static void what_the_panel_uses_never_reaches_the_game(void **state) {
    (void)state;
    rig_open("flappy");
    rig_key("tab");
    rig_click(rig_find("^jump"));
    rig_key("up");
    rig_key("enter");
    assert_true(rig.typing);
    rig_key("space");
    rig_key("escape");
    assert_false(rig.typing);
    assert_string_equal(rig_state(), "ready");
    rig_click((Point){200, 200});
    assert_string_equal(rig_state(), "playing");
}

static void a_games_own_letter_wins(void **state) {
    (void)state;
    open_script("game { size = { 1000, 1000 } }\n"
                "action('fire', { 'r', 'm' })\n"
                "on('fire', function() game.score = game.score + 1 end)");
    rig_key("r");
    rig_key("m");
    assert_true(studio_world(rig.studio)->score == 2 && rig.volume == 1);
    rig_key("f1");
    assert_true(rig_shows("^R, M") && rig_shows("^Ctrl+Shift+Z") && !rig_shows("^Mute"));

    rig_open("flappy");
    rig_key("space");
    rig_key("r");
    assert_string_equal(rig_state(), "ready");
}

static void the_game_gets_every_release(void **state) {
    (void)state;
    open_script("action('run', { 'd', 'mouse_left' })\ntunable('speed', 1)\nbody('ball', {})");
    rig_key("tab");
    const World *world = studio_world(rig.studio);
    rig_mouse(UI_DOWN, rect_centre(studio_game_area(rig.studio)));
    assert_true(world->actions.items[0].held);
    assert_true(fabs(world->pointer.x - world->rules->width / 2) < 1);
    rig_mouse(UI_UP, rig_find("^speed"));
    assert_false(world->actions.items[0].held);

    rig_key_edge("d", UI_DOWN);
    rig_key("enter");
    assert_true(world->actions.items[0].held && rig.typing);
    rig_key_edge("d", UI_UP);
    rig_frame();
    assert_false(world->actions.items[0].held);
}

static void losing_the_focus_pauses_until_the_next_press(void **state) {
    (void)state;
    rig_open("flappy");
    rig_key("space");
    rig_event((UiEvent){.kind = UI_BLUR});
    rig_frames(120);
    assert_true(status()->paused && rig_shows("Paused"));
    rig_key("space");
    assert_true(!status()->paused && !rig_shows("Paused"));
    assert_string_equal(rig_state(), "playing");
}

static void a_fault_shows_its_file_line_and_cause(void **state) {
    (void)state;
    open_script("body('ball', {})");
    rig_write("./game.lua", "body('ball', {})\n  prnt('hello')\n");
    rig_key("f5");
    assert_true(rig_shows("^game.lua:2") && rig_shows("'print'") && rig_shows("^prnt('hello')"));
    rig_write("./game.lua", "body('ball', {})\n  print('hello')\n");
    rig_key("f5");
    assert_true(rig_shows("^hello") && !rig_shows("game.lua:2"));
    rig_frames(300);
    assert_false(rig_shows("hello"));
}

static void sound_is_played_muted_and_remembered(void **state) {
    (void)state;
    rig_open("flappy");
    rig_frames(2);
    rig.sounds = 0;
    rig_key("space");
    assert_int_equal(rig.sounds, 1);
    rig_key("-");
    rig_key("m");
    rig_frames(10);
    rig_key("space");
    assert_true(rig.sounds == 1 && rig.volume == 0);
    rig_open("flappy");
    assert_true(rig.volume == 0);
    rig_key("m");
    assert_true(rig.volume == 0.9);
}

static void the_windows_keys_reach_the_host(void **state) {
    (void)state;
    rig_open("flappy");
    rig_key("f8");
    rig_key("f9");
    rig_key("f11");
    rig_key("ctrl+q");
    assert_true(rig.screenshots == 2 && rig.window.full_screen && rig.quit);
}

static bool draws_outline(float width) {
    const DrawList *list = studio_draw(rig.studio);
    for (size_t i = 0; i < list->commands.count; i++) {
        const DrawCommand *command = &list->commands.items[i];
        if (command->kind == DRAW_RECT && command->rect.thickness > 0 &&
            command->rect.area.width == width)
            return true;
    }
    return false;
}

static size_t bright_arrows(void) {
    const DrawList *list = studio_draw(rig.studio);
    size_t count = 0;
    for (size_t i = 0; i < list->commands.count; i++)
        count += list->commands.items[i].kind == DRAW_POLYGON &&
                 list->commands.items[i].path.color == rig.studio->ui.theme->text;
    return count;
}

static void the_state_graph_shows_only_this_games_play(void **state) {
    (void)state;
    Error error;
    rig_open("flappy");
    for (int game = 0; game < 2; game++) {
        rig_key("space");
        rig_frames(2);
        rig_event((UiEvent){UI_DROP_FILE,
                            .text = path_join(locate_shipped(), "scripts/flappy.lua").text});
        rig_frame();
        assert_true(studio_open_tool(rig.studio, "overlays", "states", &error));
        assert_int_equal(bright_arrows(), 0);
    }
    rig_key("space");
    rig_frames(2);
    assert_int_equal(bright_arrows(), 1);
}

static void overlays_show_what_the_engine_sees(void **state) {
    (void)state;
    rig_open("flappy");
    assert_false(draws_outline(18) || rig_shows("^game_over"));
    rig_key("f2");
    assert_true(draws_outline(18) && rig_shows("^game_over") && rig_shows("ms a frame"));
    Error error;
    assert_true(studio_open_tool(rig.studio, "overlays", "states, trail", &error));
    assert_true(!draws_outline(18) && rig_shows("^game_over") && !rig_shows("ms a frame"));
    assert_false(studio_open_tool(rig.studio, "overlays", "boxs", &error));
    assert_non_null(strstr(error.text, "did you mean 'boxes'"));
}

static void keys_go_by_layout_unless_it_is_not_latin(void **state) {
    (void)state;
    UiEvent azerty = {UI_DOWN, button_named("w"), 'z', .modifiers = MOD_CTRL};
    UiEvent cyrillic = {UI_DOWN, button_named("z"), 0x44F, .modifiers = MOD_CTRL};
    assert_true(event_is_key(&azerty, "ctrl+z") && event_is_key(&cyrillic, "ctrl+z"));
    assert_false(event_is_key(&azerty, "ctrl+w") || event_is_key(&azerty, "z"));
}

static void an_input_methods_text_shows_until_it_is_typed_or_dropped(void **state) {
    (void)state;
    rig_open("flappy");
    rig_key("ctrl+f");
    rig_type("a");
    rig_event((UiEvent){UI_COMPOSE, .text = "ni"});
    rig_event((UiEvent){UI_COMPOSE, .text = "niao"});
    rig_key("enter");
    assert_true(rig_shows("^aniao") && studio_typing_area(rig.studio).width > 0);
    rig_type("鸟");
    rig_event((UiEvent){UI_COMPOSE, .text = "x"});
    rig_event((UiEvent){UI_COMPOSE, .text = ""});
    assert_string_equal(rig.studio->ui.edit.text, "a鸟");
}

static void a_game_takes_an_input_methods_text_except_in_a_pause(void **state) {
    (void)state;
    rig_open_script("game {}\non('enter', function() game.text = '' end)");
    rig_frames(2);
    rig_event((UiEvent){UI_COMPOSE, .text = "niao"});
    rig_key("backspace");
    assert_true(rig_shows("^niao") && studio_typing_area(rig.studio).width > 0);
    rig_type("鸟");
    rig_key("p");
    rig_frames(2);
    assert_false(rig_shows("^niao") || session_status(rig.session)->paused);
    assert_string_equal(studio_world(rig.studio)->text.text, "鸟");
    session_pause(rig.session);
    rig_key("p");
    assert_false(session_status(rig.session)->paused);
}

static void a_rumble_reaches_the_host_within_its_limits(void **state) {
    (void)state;
    rig_open_script("on('tick', function() rumble(0.5, 60000) end)");
    rig_frames(3);
    assert_true(rig.rumble.strength == 0.5 && rig.rumble.ms == 5000);
}

static void a_conflicts_notice_goes_with_the_restart_that_applies_the_edit(void **state) {
    (void)state;
    rig_open_script("local foes = { {}, {} } on('tick', function() foes[2] = nil end)");
    rig_frames(3);
    rig_write("./script.lua",
              "local foes = { {}, {}, {} } on('tick', function() foes[2] = nil end)");
    rig_key("f5");
    rig_frames(3);
    assert_true(rig_shows("R applies"));
    rig_key("r");
    assert_false(rig_shows("R applies"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(closed_it_draws_the_game_and_nothing_else),
        cmocka_unit_test(the_panel_opens_beside_the_game_and_the_window_shrinks_back),
        cmocka_unit_test(a_paused_window_does_not_redraw),
        cmocka_unit_test(steady_frames_allocate_nothing),
        cmocka_unit_test(what_the_panel_uses_never_reaches_the_game),
        cmocka_unit_test(a_games_own_letter_wins),
        cmocka_unit_test(the_game_gets_every_release),
        cmocka_unit_test(losing_the_focus_pauses_until_the_next_press),
        cmocka_unit_test(a_fault_shows_its_file_line_and_cause),
        cmocka_unit_test(sound_is_played_muted_and_remembered),
        cmocka_unit_test(the_windows_keys_reach_the_host),
        cmocka_unit_test(overlays_show_what_the_engine_sees),
        cmocka_unit_test(the_state_graph_shows_only_this_games_play),
        cmocka_unit_test(an_input_methods_text_shows_until_it_is_typed_or_dropped),
        cmocka_unit_test(a_game_takes_an_input_methods_text_except_in_a_pause),
        cmocka_unit_test(a_rumble_reaches_the_host_within_its_limits),
        cmocka_unit_test(a_conflicts_notice_goes_with_the_restart_that_applies_the_edit),
        cmocka_unit_test(keys_go_by_layout_unless_it_is_not_latin),
    };
    return cmocka_run_group_tests(tests, NULL, rig_tear_down);
}
