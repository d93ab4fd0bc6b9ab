// Doodle's editor and what the window does for it, through the events that a window would send.
#include "../support/rig.h"
#include "build_info.h"
#include "runtime/game/level_offer.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define SAMPLE PIPIT_SOURCE_DIR "/tests/samples/level-1.json"
#define PIECE(kind, cells) "\"" kind "\", " cells

enum { CHICK = 1, HOLE, GROUND, WALL, RAMP, PEG };
enum { MOVE = 1, ERASE, FLIP_X, FLIP_Y, HINT };

static void choose(int slot, float y) {
    rig_click((Point){(float)slot * 81 - 30, y});
}

static void place(int piece, Point at) {
    choose(piece, 1200);
    rig_click(at);
}

static void drag(const Point *path, size_t count) {
    rig_mouse(UI_MOVE, path[0]);
    rig_mouse(UI_DOWN, path[0]);
    for (size_t i = 1; i < count; i++)
        rig_mouse(UI_MOVE, path[i]);
    rig_mouse(UI_UP, path[count - 1]);
}

static void drop(const char *path) {
    rig_event((UiEvent){UI_DROP_FILE, .text = path});
    rig_frames(3);
}

static void copy_file(const char *from, const char *to) {
    rig_write(to, rig_read(from));
}

static void edit(const char *path) {
    rig_open("doodle");
    rig_click((Point){375, 1220});
    rig_frames(2);
    copy_file(SAMPLE, path);
    drop(path);
}

static void press(const char *key) {
    rig_key(key);
    rig_frames(2);
}

static bool saves(const char *path, const char *text) {
    press("ctrl+s");
    return strstr(rig_read(path), text);
}

static void finish(void) {
    assert_true(session_finish(rig.session, &(Error){0}));
}

static void saving_an_unchanged_level_changes_nothing(void **state) {
    (void)state;
    edit("same.json");
    uint64_t stamp = file_info("same.json").stamp;
    press("ctrl+s");
    assert_true(file_info("same.json").stamp != stamp);
    char *saved = memory_copy_string(rig_read("same.json"));
    assert_string_equal(saved, rig_read(SAMPLE));
    memory_free(saved);
}

static void pieces_of_odd_and_even_size_snap_to_whole_cells(void **state) {
    (void)state;
    edit("snap.json");
    place(CHICK, (Point){310, 540});
    assert_true(saves("snap.json", PIECE("chick", "\"first\": [6, 8], \"last\": [7, 9]")));
    place(HOLE, (Point){745, 155});
    assert_true(saves("snap.json", PIECE("hole", "\"first\": [13, 1], \"last\": [15, 3]")));
    choose(WALL, 1200);
    drag((Point[]){{540, 460}, {420, 410}}, 2);
    assert_true(saves("snap.json", PIECE("wall", "\"first\": [9, 6], \"last\": [11, 7]")));
    place(PEG, (Point){310, 540});
    assert_true(rig_shows("in the way"));
    assert_false(saves("snap.json", PIECE("peg", "\"first\": [7, 8]")));
}

static void each_tool_is_one_step_to_undo_and_redo(void **state) {
    (void)state;
    edit("tools.json");
    choose(FLIP_Y, 1280);
    rig_click((Point){50, 850});
    assert_true(saves("tools.json", "[3, 15], \"flip_x\": true, \"flip_y\": true"));
    choose(MOVE, 1280);
    drag((Point[]){{625, 575}, {675, 475}}, 2);
    assert_true(saves("tools.json", PIECE("peg", "\"first\": [14, 7]")));
    choose(ERASE, 1280);
    rig_click((Point){700, 850});
    assert_false(saves("tools.json", "crate"));
    choose(HINT, 1280);
    drag((Point[]){{200, 400}, {700, 400}, {100, 400}}, 3);
    assert_true(saves("tools.json", "\"hint\": [200,400, 700,400, 301,400]"));
    for (int i = 0; i < 4; i++)
        press("ctrl+z");
    press("ctrl+s");
    assert_int_equal(file_info("tools.json").size, file_info(SAMPLE).size);
    press("ctrl+shift+z");
    assert_true(saves("tools.json", "[3, 15], \"flip_x\": true, \"flip_y\": true"));
}

static void a_play_test_that_wins_becomes_the_solution(void **state) {
    (void)state;
    edit("test.json");
    press("space");
    drag((Point[]){{260, 890}, {300, 750}, {500, 750}, {540, 890}}, 4);
    for (int frame = 0; frame < 600 && !string_equal(rig_state(), "won"); frame++)
        studio_advance(rig.studio, RIG_FRAME);
    press("space");
    assert_true(saves("test.json", "\"solution\": [260,890, 300,750, 500,750, 540,890]"));
    rig_frames(20);
    assert_true(rig_shows("its solution wins"));
    place(PEG, (Point){275, 825});
    rig_frames(20);
    assert_true(rig_shows("no longer wins"));
}

static void a_shared_level_says_whether_its_solution_wins_with_these_values(void **state) {
    (void)state;
    rig_open("doodle");
    drop(SAMPLE);
    rig_frames(20);
    assert_true(rig_shows("solution still wins"));
    assert_string_equal(rig_state(), "drawing");
    Settings settings = {0};
    Setting setting;
    assert_true(setting_parse("ink=200", &setting, &(Error){0}));
    settings_put(&settings, setting);
    assert_true(session_set(rig.session, &settings, &(Error){0}));
    ARRAY_FREE(&settings);
    rig_frames(20);
    assert_true(rig_shows("no longer wins"));
}

static void each_file_keeps_its_own_unsaved_work(void **state) {
    (void)state;
    edit("first.json");
    place(PEG, (Point){25, 175});
    finish();
    edit("second.json");
    assert_false(rig_shows("unsaved"));
    drop("first.json");
    assert_true(saves("first.json", PIECE("peg", "\"first\": [1, 1]")));
    press("f5");
    assert_false(rig_shows("(unsaved)"));
}

static void changes_to_a_shipped_level_are_found_again(void **state) {
    (void)state;
    rig_open("doodle");
    rig_click((Point){280, 400});
    rig_click((Point){696, 1278});
    place(PEG, (Point){25, 175});
    finish();
    rig_open("doodle");
    rig_click((Point){375, 1220});
    rig_mouse(UI_MOVE, (Point){375, 600});
    assert_true(rig_shows("The lid (unsaved)"));
    press("ctrl+o");
    rig_click(rig_find("New level"));
    rig_mouse(UI_MOVE, (Point){375, 600});
    assert_true(rig_shows("Untitled: needs a chick"));
    rig_click((Point){415, 50});
    rig_type("Mine");
    press("enter");
    rig_mouse(UI_MOVE, (Point){375, 600});
    assert_true(rig_shows("Mine (unsaved)"));
}

static void a_file_that_changed_is_replaced_only_when_the_user_says_so(void **state) {
    (void)state;
    edit("shared.json");
    rig_write("shared.json", "{ \"theirs\": 1 }");
    assert_true(saves("shared.json", "theirs"));
    assert_true(rig_shows("has changed"));
    rig_type("shared");
    press("enter");
    assert_non_null(strstr(rig_read("shared.json"), "theirs"));
    rig_click(rig_find("^Replace"));
    assert_non_null(strstr(rig_read("shared.json"), "chick"));
}

static void a_level_is_not_saved_over_a_file_that_the_game_reads(void **state) {
    (void)state;
    rig_write("mine/data.json", "{}");
    rig_write("mine/main.lua", "action('x', { 'x' })\n"
                               "on('x', function() send('save', { text = '{\"a\":1}' }) end)");
    rig_open("./mine");
    assert_true(studio_open_tool(rig.studio, "level", "mine/level.json", &(Error){0}));
    press("x");
    rig_type("data");
    press("enter");
    press("enter");
    assert_true(rig_shows("another"));
    assert_string_equal(rig_read("mine/data.json"), "{}");
}

static void a_bad_file_is_refused_and_never_written(void **state) {
    (void)state;
    edit("good.json");
    rig_write("newer.json", "{ \"version\": 9 }");
    drop("newer.json");
    assert_true(rig_shows("newer.json"));
    assert_true(saves("newer.json", "9"));
    assert_string_equal(rig_read("newer.json"), "{ \"version\": 9 }");
}

static void a_dropped_picture_becomes_the_paper(void **state) {
    (void)state;
    edit("picture.json");
    drop(PIPIT_SOURCE_DIR "/assets/icon.png");
    assert_true(saves("picture.json", "\"background\": \"icon-"));
    assert_non_null(strstr(world_datum(studio_world(rig.studio), "@picture"), "icon-"));
    rig_click((Point){330, 50});
    rig_frames(2);
    assert_true(rig_shows("does not hold your picture"));
    assert_false(session_status(rig.session)->has_fault);
}

static void a_script_cannot_choose_where_or_when_it_writes(void **state) {
    (void)state;
    rig_write("victim.json", "{}");
    rig_write("./pushy.lua",
              path_format("on('tick', function() send('save', { id = '%s', name = '../../x',\n"
                          "  path = 'victim.json', text = '{\"evil\":1}' }) end)",
                          level_file_id("victim.json").text)
                  .text);
    rig_open("./pushy.lua");
    rig_frames(5);
    assert_false(rig_shows("Save the level"));
    press("x");
    assert_true(rig_shows("^------x"));
    press("escape");
    assert_string_equal(rig_read("victim.json"), "{}");
    assert_true(studio_open_tool(rig.studio, "level", "victim.json", &(Error){0}));
    rig_frames(5);
    assert_string_equal(rig_read("victim.json"), "{}");
    drop("./pushy.lua");
    press("x");
    assert_string_equal(rig_read("victim.json"), "{}");
}

static void a_script_cannot_replace_the_clipboard_unasked(void **state) {
    (void)state;
    rig_write("./pushy.lua", "on('tick', function() send('share', { name = 'x' }) end)");
    rig_open("./pushy.lua");
    rig_frames(5);
    assert_false(rig_shows("Code copied"));
    press("x");
    assert_true(rig_shows("Code copied"));
}

static void a_rewind_restores_the_rigid_bodies_exactly(void **state) {
    (void)state;
    rig_open("doodle");
    drop(SAMPLE);
    drag((Point[]){{260, 800}, {300, 650}, {500, 650}, {540, 800}}, 4);
    rig_frames(40);
    Tick earlier = studio_world(rig.studio)->tick;
    rig_frames(100);
    Tick later = studio_world(rig.studio)->tick;
    Hash first_time = game_hash(session_game(rig.session));
    session_seek(rig.session, earlier);
    assert_true(game_hash(session_game(rig.session)) != first_time);
    session_resume(rig.session);
    while (studio_world(rig.studio)->tick < later)
        assert_true(session_step(rig.session, &(Error){0}));
    assert_string_equal(rig_state(), "defending");
    assert_true(game_hash(session_game(rig.session)) == first_time);
}

static void stars_are_kept_for_the_next_time(void **state) {
    (void)state;
    rig_open("doodle");
    press("space");
    drag((Point[]){{280, 890}, {310, 760}, {490, 760}, {520, 890}}, 4);
    for (int frame = 0; frame < 600; frame++)
        studio_advance(rig.studio, RIG_FRAME);
    finish();
    rig_open("doodle");
    press("space");
    assert_true(rig_shows("The lid"));
}

static int close_rig(void **state) {
    (void)state;
    rig_close();
    return 0;
}

#define MY_PEG PIECE("peg", "\"first\": [1, 1]")

// Leaves a draft with a peg in it, and opens the editor again after the level has been renamed.
static void outdate_a_draft(const char *path) {
    edit(path);
    place(PEG, (Point){25, 175});
    finish();
    char *newer = memory_copy_string(rig_read(SAMPLE));
    strstr(newer, "\"name\": \"")[strlen("\"name\": \"")] = 'Z';
    rig_write(path, newer);
    memory_free(newer);
    rig_open("doodle");
    rig_click((Point){375, 1220});
    rig_frames(2);
    drop(path);
}

static void an_old_draft_and_a_newer_file_are_both_kept(void **state) {
    (void)state;
    outdate_a_draft("both.json");
    assert_true(rig_shows("changed since"));
    place(PEG, (Point){125, 175});
    finish();
    drop("both.json");
    assert_false(saves("both.json", MY_PEG));
    assert_true(rig_shows("has changed"));
    press("enter");
    assert_non_null(strstr(rig_read("both.json"), "\"Z"));
    assert_non_null(strstr(rig_read("both-2.json"), MY_PEG));
    place(PEG, (Point){225, 175});
    assert_true(saves("both-2.json", PIECE("peg", "\"first\": [5, 1]")));
}

static void work_that_goes_on_from_the_newer_file_is_saved_into_it(void **state) {
    (void)state;
    outdate_a_draft("newest.json");
    press("ctrl+z");
    place(PEG, (Point){225, 175});
    assert_true(saves("newest.json", PIECE("peg", "\"first\": [5, 1]")));
    assert_non_null(strstr(rig_read("newest.json"), "\"Z"));
}

static void time_does_not_rewind_over_the_editors_work(void **state) {
    (void)state;
    edit("time.json");
    rig_frames(70);
    place(PEG, (Point){25, 175});
    press("backspace");
    press(",");
    assert_true(rig_shows("does not rewind") && !session_status(rig.session)->paused);
    press("space");
    rig_frames(30);
    Tick tested_until = studio_world(rig.studio)->tick;
    session_seek(rig.session, 0);
    assert_in_range(studio_world(rig.studio)->tick, tested_until - 34, tested_until - 28);
    press("l");
    press("space");
    rig_frames(5);
    assert_true(saves("time.json", MY_PEG));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(saving_an_unchanged_level_changes_nothing),
        cmocka_unit_test(pieces_of_odd_and_even_size_snap_to_whole_cells),
        cmocka_unit_test(each_tool_is_one_step_to_undo_and_redo),
        cmocka_unit_test(a_play_test_that_wins_becomes_the_solution),
        cmocka_unit_test(a_shared_level_says_whether_its_solution_wins_with_these_values),
        cmocka_unit_test(each_file_keeps_its_own_unsaved_work),
        cmocka_unit_test(changes_to_a_shipped_level_are_found_again),
        cmocka_unit_test(a_file_that_changed_is_replaced_only_when_the_user_says_so),
        cmocka_unit_test(a_level_is_not_saved_over_a_file_that_the_game_reads),
        cmocka_unit_test(a_bad_file_is_refused_and_never_written),
        cmocka_unit_test(a_dropped_picture_becomes_the_paper),
        cmocka_unit_test(a_script_cannot_choose_where_or_when_it_writes),
        cmocka_unit_test(a_script_cannot_replace_the_clipboard_unasked),
        cmocka_unit_test(a_rewind_restores_the_rigid_bodies_exactly),
        cmocka_unit_test(stars_are_kept_for_the_next_time),
        cmocka_unit_test(an_old_draft_and_a_newer_file_are_both_kept),
        cmocka_unit_test(work_that_goes_on_from_the_newer_file_is_saved_into_it),
        cmocka_unit_test(time_does_not_rewind_over_the_editors_work),
    };
    return cmocka_run_group_tests(tests, NULL, close_rig);
}
