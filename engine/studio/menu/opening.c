#include "studio/menu/opening.h"

#include "base/fresh.h"
#include "files/locate.h"
#include "runtime/author/share.h"
#include "runtime/author/variant.h"
#include "runtime/game/level.h"
#include "runtime/game/readings.h"

#include <jansson.h>

static bool switch_to(Studio *studio, Launch launch, Error *error) {
    launch.live = true;
    return session_switch(studio->session, &launch, error);
}

bool opening_game(Studio *studio, const char *name, Error *error) {
    return switch_to(studio, (Launch){.games = {&name, 1}, .seed = fresh_seed()}, error);
}

bool opening_afresh(Studio *studio, Error *error) {
    Setup *present = setup_retain(game_setup(session_game(studio->session)));
    Launch launch = {.games = setup_games(present), .seed = studio_world(studio)->seed};
    bool opened = switch_to(studio, launch, error);
    setup_release(present);
    return opened;
}

// A lesson is copied, since its steps are what there is to change, and set values of their own.
bool opening_variant(Studio *studio) {
    Error error;
    size_t steps = 0;
    Game *game = session_game(studio->session);
    Path folder = variant_free_folder(game);
    bool opened = lesson_count_steps(game, &steps, &error) &&
                  (steps > 0 ? variant_copy : variant_create)(folder.text, game, &error) &&
                  opening_game(studio, folder.text, &error);
    if (opened)
        session_notice(studio->session, "your variant is %s/main.lua, which is now playing",
                       folder.text);
    else
        studio_show_error(studio, &error);
    return opened;
}

bool opening_code(Studio *studio, const char *text, Error *error) {
    Share share;
    bool opened = share_decode(text, &share, error) &&
                  switch_to(studio, share_launch(&share, fresh_seed()), error);
    if (opened)
        session_notice(studio->session, "playing the code for %s",
                       studio_world(studio)->rules->title);
    share_free(&share);
    return opened;
}

bool opening_pasted_code(Studio *studio) {
    Error error;
    Text text = {0};
    studio->host->paste(studio->host->context, &text);
    bool opened = opening_code(studio, text_string(&text), &error);
    if (!opened)
        studio_show_error(studio, &error);
    text_free(&text);
    return opened;
}

// "" if it names none.
static Name game_of_level(const char *json) {
    json_t *level = json_loads(json, 0, NULL);
    const char *game = json_string_value(json_object_get(level, "game"));
    Name name = name_of(game ? game : "");
    json_decref(level);
    return name;
}

static bool is_built_on(const Setup *setup, const char *shipped_name) {
    for (size_t i = 0; i < setup->files.count; i++)
        if (string_equal(locate_shipped_name(setup->files.items[i]->path.text).text, shipped_name))
            return true;
    return false;
}

static bool open_with_data(Studio *studio, const InputLog *data, Error *error) {
    Setup *present = setup_retain(game_setup(session_game(studio->session)));
    Launch launch = {.games = setup_games(present),
                     .settings = &present->settings,
                     .seed = studio_world(studio)->seed,
                     .data = data};
    Name wanted = game_of_level(data->items[0].input.text);
    Path script;
    const char *other = script.text;
    bool elsewhere = *wanted.text && !is_built_on(present, wanted.text);
    if (elsewhere)
        launch = (Launch){.games = {&other, 1}, .seed = fresh_seed(), .data = data};
    bool found = (!elsewhere || locate_shipped_game(wanted.text, &script, error)) &&
                 switch_to(studio, launch, error);
    setup_release(present);
    return found;
}

bool opening_level(Studio *studio, const char *path, Error *error) {
    InputLog data = {0};
    bool opened = level_read(path, &data, error) && open_with_data(studio, &data, error);
    if (opened)
        session_notice(studio->session, "gave the level %s to %s", path_name(path),
                       studio_world(studio)->rules->title);
    input_log_free(&data);
    return opened;
}
