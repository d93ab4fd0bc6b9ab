// A session as a window drives it: by real time, through rewinds, faults and reloads.
#include "base/random.h"
#include "runtime/preview/path_preview.h"
#include "runtime/preview/rivals.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static Error error;

static void write_text(const char *path, const char *text) {
    assert_true(file_write(path, text, strlen(text), &error));
}

static Session *open_game(const char *game, Launch launch) {
    launch.games = (GameNames){&game, 1};
    launch.live = true;
    Session *session = session_open(&launch, &error);
    if (!session)
        fail_msg("%s", error.text);
    return session;
}

static const World *world_of(const Session *session) {
    return game_world(session_game(session));
}

static Hash hash_of(const Session *session) {
    return game_hash(session_game(session));
}

static void tap(Session *session) {
    session_button(session, button_named("space"), true);
    session_button(session, button_named("space"), false);
}

static void step(Session *session, int ticks) {
    for (int i = 0; i < ticks; i++)
        assert_true(session_step(session, &error));
    session_effects(session);
}

static void set(Session *session, const char *assignment) {
    Settings settings = settings_copy(session_settings(session));
    Setting setting;
    assert_true(setting_parse(assignment, &setting, &error));
    settings_put(&settings, setting);
    assert_true(session_set(session, &settings, &error));
    ARRAY_FREE(&settings);
}

// Flaps whenever the bird is low in the next gap, which is good for a few pipes.
static void fly(Session *session, int ticks) {
    for (int i = 0; i < ticks; i++) {
        const World *world = world_of(session);
        const Pipe *next = world->pipes.all.items;
        next += next->x + next->width < 100;
        if (!world->in_round || world_player(world)->y > next->gap_y + 45)
            tap(session);
        step(session, 1);
    }
}

static void fall(Session *session) {
    while (world_of(session)->in_round)
        step(session, 1);
    step(session, 40);
}

// The clock.

enum { TIMED_TICKS = 600 };

static bool flap_on_schedule(void *unused, Session *session, Error *failure) {
    (void)unused;
    return world_of(session)->tick % 37 != 0 ||
           session_apply(session, &(Input){.kind = INPUT_PRESS, .name = "flap"}, failure);
}

static void note_hash(void *hash, Session *session) {
    if (world_of(session)->tick == TIMED_TICKS)
        *(Hash *)hash = hash_of(session);
}

static Hash hash_at_frame_rate(double rate, double stall) {
    Hash hash = 0;
    Session *session = open_game("flappy", (Launch){.seed = 3});
    session_add_driver(session, (Driver){&hash, flap_on_schedule, note_hash, true});
    int frames = 0;
    for (; world_of(session)->tick < TIMED_TICKS; frames++)
        session_advance(session, frames == 50 && stall > 0 ? stall : 1 / rate);
    // A stall is made up by a quarter of a second and no more.
    assert_int_equal(frames, stall > 0 ? TIMED_TICKS - 15 + 1 : (int)(rate * TIMED_TICKS / 60));
    session_close(session);
    return hash;
}

static void frame_rates_and_stalls_give_one_game(void **unused) {
    (void)unused;
    Hash at_60 = hash_at_frame_rate(60, 0);
    assert_int_not_equal(at_60, 0);
    assert_int_equal(hash_at_frame_rate(30, 0), at_60);
    assert_int_equal(hash_at_frame_rate(144, 0), at_60);
    assert_int_equal(hash_at_frame_rate(60, 3), at_60);
}

static void speed_scales_the_clock(void **unused) {
    (void)unused;
    Session *session = open_game("flappy", (Launch){0});
    session_set_speed(session, 0.125);
    session_advance(session, 0.2);
    assert_int_equal(world_of(session)->tick, 1);
    assert_float_equal(session_status(session)->between, 0.5, 1e-6);
    session_set_speed(session, 4);
    session_advance(session, 0.1);
    assert_int_equal(world_of(session)->tick, 25);
    session_close(session);
}

static void steady_play_allocates_nothing(void **unused) {
    (void)unused;
    Session *session = open_game("flappy", (Launch){0});
    fly(session, 1500);
    fall(session);
    uint64_t before = memory_allocation_count();
    const Timeline *timeline = session_timeline(session);
    for (int tick = 0; tick < 15 * 60 * 60; tick++) {
        size_t footprint = arena_footprint(world_of(session)->arena);
        fly(session, 1);
        if (timeline->keyframes[timeline->keyframe_count - 1].tick == world_of(session)->tick ||
            arena_footprint(world_of(session)->arena) > footprint)
            before = memory_allocation_count(); // a keyframe may need pages, and the heap a chunk
        assert_int_equal(memory_allocation_count(), before);
    }
    Tick remembered = world_of(session)->tick - timeline_start(session_timeline(session));
    assert_in_range(remembered, TIMELINE_SECONDS * 60, 15 * 60 * 60);
    session_close(session);
}

// Rewinding.

static void a_seek_finds_each_tick_as_it_was(void **unused) {
    (void)unused;
    enum { TICKS = 5000 };
    static Hash hashes[TICKS + 1];
    Session *session = open_game("flappy", (Launch){0});
    for (int tick = 1; tick <= TICKS; tick++) {
        fly(session, 1);
        hashes[tick] = hash_of(session);
    }
    Random random = {1};
    for (int i = 0; i < 200; i++) {
        Tick tick = 1 + (Tick)random_below(&random, TICKS);
        session_seek(session, tick);
        assert_int_equal(hash_of(session), hashes[tick]);
    }
    session_close(session);
}

static void a_drag_to_and_fro_in_a_pause_leaves_no_trace(void **unused) {
    (void)unused;
    Session *session = open_game("flappy", (Launch){0});
    fly(session, 200);
    session_seek(session, 150);
    Hash before = hash_of(session);
    set(session, "spacing_start=100");
    assert_int_not_equal(hash_of(session), before);
    set(session, "spacing_start=250");
    assert_int_equal(hash_of(session), before);
    session_close(session);
}

static void write_variant(Random *random) {
    static const char *const ENDINGS[] = {
        "",
        "local = broken",
        "on('tick', function() assert(game.tick % 97 > 0) end)",
        "local later on('flap', function() later = function() return later end end)",
        "body('extra', { vy = 1 })",
    };
    char text[400];
    string_format(text, sizeof text,
                  "extends('flappy', { gap_start = %d })\n"
                  "local flaps = {}\n"
                  "on('flapped', function() flaps[#flaps %% 5 + 1] = random() end)\n%s",
                  150 + 20 * (int)random_below(random, 4),
                  ENDINGS[random_below(random, 2) * random_below(random, COUNT_OF(ENDINGS))]);
    write_text("variant.lua", text);
}

static void do_anything(Session *session, Random *random) {
    static const char *const VALUES[] = {"gravity=0.3",       "gravity=0.5",   "spacing_start=150",
                                         "hold_to_flap=true", "gap_start=300", "invincible=true"};
    uint64_t choice = random_below(random, 16);
    if (choice < 5)
        session_advance(session, random_between(random, 0, 0.3));
    else if (choice < 8)
        session_button(session, button_named("space"), random_below(random, 3) > 0);
    else if (choice < 10)
        session_resume(session);
    else if (choice == 10)
        session_seek(session, world_of(session)->tick + 20 - (Tick)random_below(random, 60));
    else if (choice == 11)
        set(session, VALUES[random_below(random, COUNT_OF(VALUES))]);
    else if (choice == 12)
        write_variant(random), session_reload(session, NULL, &error);
    else if (choice == 13)
        step(session, 1);
    else if (choice == 14)
        session_leave(session);
    else if (random_below(random, 4) == 0)
        session_restart(session, (double)random_below(random, 3), &error);
}

static Hash replayed(const char *path) {
    Recording recording;
    assert_true(recording_read(path, &recording, &error));
    Session *session = session_open(&(Launch){.playback = &recording}, &error);
    assert_non_null(session);
    for (size_t i = 0; i < recording.checks.count; i++)
        if (!session_step(session, &error))
            fail_msg("%s", error.text);
    Hash hash = hash_of(session);
    session_close(session);
    recording_free(&recording);
    return hash;
}

static void any_mix_ends_where_its_recording_does(void **unused) {
    (void)unused;
    for (uint64_t seed = 1; seed <= 12; seed++) {
        Random random = {seed};
        write_text("variant.lua", "extends 'flappy'");
        Session *session =
            open_game("variant.lua", (Launch){.seed = seed, .record_to = "run.json"});
        for (int i = 0; i < 300; i++)
            do_anything(session, &random);
        write_text("variant.lua", "extends 'flappy'");
        assert_true(session_reload(session, NULL, &error));
        step(session, 1);
        assert_true(session_finish(session, &error));
        assert_int_equal(hash_of(session), replayed("run.json"));
        session_close(session);
    }
}

// Faults and leaving.

static void a_failing_handler_rolls_back_and_a_good_save_resumes(void **unused) {
    (void)unused;
    write_text("faulty.lua", "local n = 0\n"
                             "on('tick', function() n = n + 1 game.score = n assert(n < 9) end)");
    Session *session = open_game("faulty.lua", (Launch){0});
    session_advance(session, 0.25);
    assert_true(session_status(session)->paused);
    assert_string_equal(session_status(session)->fault.text, "faulty.lua:2: assertion failed!");
    assert_int_equal(world_of(session)->score, 8);
    write_text("faulty.lua", "local n = 0\non('tick', function() n = n + 1 game.score = n end)");
    assert_true(session_reload(session, NULL, &error));
    assert_false(session_status(session)->has_fault);
    session_advance(session, 0.1);
    assert_int_equal(world_of(session)->score, world_of(session)->tick);
    assert_true(world_of(session)->tick > 9);
    session_close(session);
}

static void leaving_pauses_only_a_round_and_a_press_resumes(void **unused) {
    (void)unused;
    Session *session = open_game("flappy", (Launch){0});
    session_leave(session);
    assert_false(session_status(session)->paused);
    fly(session, 20);
    session_leave(session);
    set(session, "gravity=0.5");
    session_advance(session, 0.25);
    assert_int_equal(world_of(session)->tick, 20);
    tap(session);
    session_advance(session, 0);
    assert_float_equal(world_player(world_of(session))->vy, -7.1, 1e-6);
    session_close(session);
}

// Best scores.

static double best_after(const char *values, void (*meddle)(Session *)) {
    Session *session = open_game("flappy", (Launch){.seed = 1});
    set(session, values);
    fly(session, 100);
    if (meddle)
        meddle(session);
    fly(session, 300);
    assert_true(world_of(session)->score > 0);
    fall(session);
    assert_true(session_finish(session, &error));
    session_close(session);
    session = open_game("flappy", (Launch){0});
    set(session, values);
    step(session, 1);
    double best = world_of(session)->best;
    session_close(session);
    return best;
}

static void change_and_change_back(Session *session) {
    Settings before = settings_copy(session_settings(session));
    set(session, "gravity=0.43");
    assert_true(session_set(session, &before, &error));
    ARRAY_FREE(&before);
}

static void slow_down(Session *session) {
    session_set_speed(session, 0.5);
    session_set_speed(session, 1);
}

static void rewind_a_tick(Session *session) {
    session_seek(session, 99);
    session_resume(session);
}

static void let_a_bot_play(Session *session) {
    session_add_driver(session, (Driver){&error, NULL, NULL, true});
    session_remove_driver(session, &error);
}

static void pause_and_reload_unchanged(Session *session) {
    session_pause(session);
    assert_true(session_reload(session, NULL, &error));
    session_resume(session);
}

static void only_an_honest_round_sets_a_best_and_only_for_its_values(void **unused) {
    (void)unused;
    assert_true(best_after("gap_start=301", NULL) > 0);
    assert_true(best_after("gap_start=302", pause_and_reload_unchanged) > 0);
    assert_int_equal(best_after("gap_start=303", change_and_change_back), 0);
    assert_int_equal(best_after("gap_start=303", slow_down), 0);
    assert_int_equal(best_after("gap_start=303", rewind_a_tick), 0);
    assert_int_equal(best_after("gap_start=303", let_a_bot_play), 0);
}

static void a_round_that_is_left_by_restarting_keeps_its_best(void **unused) {
    (void)unused;
    Session *session = open_game("flappy", (Launch){.seed = 1});
    set(session, "gap_start=304");
    fly(session, 400);
    double score = world_of(session)->score;
    assert_true(score > 0 && session_restart(session, 0, &error));
    step(session, 1);
    assert_true(world_of(session)->best == score);
    assert_false(world_of(session)->new_best); // not by the round that has just begun
    session_close(session);
}

// Looking ahead and aside.

static Vector last_point(const Future *future) {
    return future->tracks[0].points.items[future->tracks[0].points.count - 1];
}

static void the_predicted_path_is_the_one_that_is_then_flown(void **unused) {
    (void)unused;
    PathPreview preview = {0};
    Session *session = open_game("flappy", (Launch){0});
    fly(session, 1);
    fall(session);
    session_seek(session, 10);
    set(session, "gravity=0.2");
    Hash before = hash_of(session);
    assert_true(path_preview_extend(&preview, session, 60));
    assert_int_equal(hash_of(session), before);
    assert_true(preview.played.crashes && preview.present.crashes);
    assert_true(last_point(&preview.present).x > last_point(&preview.played).x + 10);
    const FuturePath *track = preview.present.tracks;
    for (size_t i = 1; i < track->points.count; i++) {
        assert_true(world_of(session)->in_round);
        step(session, 1);
        assert_true(world_player(world_of(session))->y == track->points.items[i].y);
    }
    assert_false(world_of(session)->in_round);
    path_preview_free(&preview);
    session_close(session);
}

static void copy_world(void *context, Game *game) {
    const World *world = game_world(game);
    *(Body *)context = *world_player(world);
    ((Body *)context)->x = world->pipes.all.items[3].gap_y;
    ((Body *)context)->id = world->pipes.all.items[3].id;
}

static void rivals_share_the_presses_and_the_course(void **unused) {
    (void)unused;
    Rivals rivals = {0};
    Setting fast[] = {{{"invincible"}, {"true"}}, {{"speed_start"}, {"3"}}, {{"swing"}, {"0.1"}}};
    Session *session = open_game("flappy", (Launch){0});
    set(session, "invincible=true");
    rivals_follow(&rivals, session);
    rivals_add(&rivals, "fast", &(Settings){fast, COUNT_OF(fast), 0});
    Body seen;
    for (int i = 0; i < 900; i++) {
        rivals_follow(&rivals, session);
        rivals_look(&rivals, 0, session, copy_world, &seen);
        assert_true(seen.y == world_player(world_of(session))->y);
        fly(session, 1);
    }
    assert_true(seen.id > world_of(session)->pipes.last_id);
    while (world_of(session)->pipes.last_id < seen.id)
        fly(session, 1);
    assert_float_equal(world_of(session)->pipes.all.items[3].gap_y, seen.x, 1e-3);
    session_seek(session, 400);
    rivals_follow(&rivals, session);
    rivals_look(&rivals, 0, session, copy_world, &seen);
    assert_true(seen.y == world_player(world_of(session))->y);
    rivals_free(&rivals);
    session_close(session);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frame_rates_and_stalls_give_one_game),
        cmocka_unit_test(speed_scales_the_clock),
        cmocka_unit_test(steady_play_allocates_nothing),
        cmocka_unit_test(a_seek_finds_each_tick_as_it_was),
        cmocka_unit_test(a_drag_to_and_fro_in_a_pause_leaves_no_trace),
        cmocka_unit_test(any_mix_ends_where_its_recording_does),
        cmocka_unit_test(a_failing_handler_rolls_back_and_a_good_save_resumes),
        cmocka_unit_test(leaving_pauses_only_a_round_and_a_press_resumes),
        cmocka_unit_test(only_an_honest_round_sets_a_best_and_only_for_its_values),
        cmocka_unit_test(a_round_that_is_left_by_restarting_keeps_its_best),
        cmocka_unit_test(the_predicted_path_is_the_one_that_is_then_flown),
        cmocka_unit_test(rivals_share_the_presses_and_the_course),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
