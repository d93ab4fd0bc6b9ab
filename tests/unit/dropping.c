// Drops things on a studio that has no window, since xdotool cannot drag from another program.
#include "runtime/author/bundle.h"
#include "runtime/author/share.h"
#include "studio/shell/studio.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static Session *session;
static Studio *studio;

static Point image_size(void *context, AssetId image) {
    (void)context, (void)image;
    return (Point){8, 8};
}

static float text_width(void *context, const char *text, size_t length, TextStyle style) {
    (void)context, (void)text;
    return (float)length * style.size / 2;
}

static WindowState window(void *context) {
    (void)context;
    return (WindowState){.width = 480, .height = 720, .scale = 1};
}

static void ignore_size(void *context, float width, float height) {
    (void)context, (void)width, (void)height;
}

static void ignore_text(void *context, const char *text) {
    (void)context, (void)text;
}

static void ignore_flag(void *context, bool on) {
    (void)context, (void)on;
}

static void ignore_volume(void *context, double volume) {
    (void)context, (void)volume;
}

static void ignore_sound(void *context, AssetId sound, Voicing voicing) {
    (void)context, (void)sound, (void)voicing;
}

static Name key_name(void *context, Button button) {
    (void)context;
    return button_name(button);
}

static const Metrics METRICS = {NULL, image_size, text_width};
static const Host HOST = {
    .metrics = &METRICS,
    .window = window,
    .resize = ignore_size,
    .set_title = ignore_text,
    .set_text_input = ignore_flag,
    .key_name = key_name,
    .play_sound = ignore_sound,
    .set_volume = ignore_volume,
};

static int open_studio(void **unused) {
    (void)unused;
    Launch launch = {.games = {(const char *[]){"flappy"}, 1}, .live = true};
    session = session_open(&launch, &(Error){0});
    studio = studio_open(session, &HOST, true);
    return 0;
}

static int close_studio(void **unused) {
    (void)unused;
    studio_close(studio);
    bool finished = session_finish(session, &(Error){0});
    session_close(session);
    return !finished;
}

static const char *written(const char *path, const char *text) {
    assert_true(folder_create(path_folder(path).text, &(Error){0}));
    assert_true(file_write(path, text, strlen(text), &(Error){0}));
    return path;
}

static const World *drop(UiEventKind kind, const char *text) {
    studio_event(studio, &(UiEvent){.kind = kind, .text = text});
    studio_advance(studio, 0);
    studio_draw(studio);
    return game_world(session_game(session));
}

static const char *title_after_dropping(const char *path) {
    return drop(UI_DROP_FILE, path)->rules->title;
}

static void scripts_folders_and_packs_play(void **unused) {
    (void)unused;
    written("in a folder/main.lua", "extends 'flappy' game { title = 'Folder' }");
    assert_string_equal(title_after_dropping("in a folder"), "Folder");
    Bundle bundle;
    assert_true(bundle_collect(&bundle, session_game(session), &(Error){0}));
    assert_true(bundle_pack(&bundle, "pack.zip", &(Error){0}));
    bundle_free(&bundle);
    assert_string_equal(title_after_dropping(written("a.lua", "game { title = 'Lone' }")), "Lone");
    assert_string_equal(title_after_dropping("pack.zip"), "Folder");
}

static void a_recording_is_replayed(void **unused) {
    (void)unused;
    Launch launch = {.games = {(const char *[]){"pocket"}, 1}, .record_to = "run.json"};
    Session *recorded = session_open(&launch, &(Error){0});
    for (int tick = 0; tick < 20; tick++)
        assert_true(session_step(recorded, &(Error){0}));
    assert_true(session_finish(recorded, &(Error){0}));
    session_close(recorded);
    for (int again = 0; again < 2; again++) {
        assert_string_equal(title_after_dropping("run.json"), "Pocket");
        assert_true(session_status(session)->replaying);
    }
}

static void a_level_goes_to_the_game_that_it_names(void **unused) {
    (void)unused;
    const World *world = drop(UI_DROP_FILE, written("level.json", "{\"game\":\"pocket\"}"));
    assert_string_equal(world->rules->title, "Pocket");
    world = drop(UI_DROP_FILE, written("map.txt", "##"));
    assert_string_equal(world->rules->title, "Pocket");
    assert_string_equal(world_datum(world, "@level"), "\"##\"");
}

static void a_code_in_a_message_plays(void **unused) {
    (void)unused;
    Text message = {0};
    text_add_string(&message, "Try pipit-ing this one: ");
    Share share = {.games = {(char *[]){"pocket"}, 1, 1}, .has_seed = true, .seed = 77};
    assert_true(share_encode(&share, &message, &(Error){0}));
    text_add_string(&message, ", and tell me your score");
    assert_int_equal(drop(UI_DROP_TEXT, message.bytes)->seed, 77);
    text_free(&message);
}

static void anything_else_leaves_the_game_playing(void **unused) {
    (void)unused;
    const char *const paths[] = {
        written("broken.lua", "game {"), written("cut.zip", "PK"),
        written("broken.json", "{"),     written("own.json", "{\"game\":\"./a.lua\"}"),
        written("photo.heic", "x"),      "absent.lua",
    };
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        assert_string_equal(title_after_dropping(paths[i]), "Flappy");
    assert_string_equal(drop(UI_DROP_TEXT, "hello")->rules->title, "Flappy");
    assert_false(session_status(session)->paused);
}

#define IN_STUDIO(test) cmocka_unit_test_setup_teardown(test, open_studio, close_studio)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_STUDIO(scripts_folders_and_packs_play),         IN_STUDIO(a_recording_is_replayed),
        IN_STUDIO(a_level_goes_to_the_game_that_it_names), IN_STUDIO(a_code_in_a_message_plays),
        IN_STUDIO(anything_else_leaves_the_game_playing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
