#include "runtime/author/share.h"

#include "files/locate.h"
#include "files/source/scan.h"
#include "runtime/author/share_scripts.h"

static bool is_own(const Setup *setup, size_t file) {
    return !locate_is_shipped(setup->files.items[file]->path.text);
}

static bool has_own_code(const Setup *setup) {
    for (size_t i = 0; i < setup->files.count; i++)
        if (is_own(setup, i) && !scan_script(text_string(&setup->files.items[i]->text)).only_values)
            return true;
    return false;
}

static bool check_assets(Game *game, Error *error) {
    Assets *assets = game_assets(game);
    assets_add_mentioned(assets, game_setup(game));
    for (size_t i = 0; i < assets->all.count; i++) {
        const Asset *asset = &assets->all.items[i];
        if (*asset->path && !locate_is_shipped(asset->path))
            return FAIL(
                error,
                "the game has its own %s, which a code or link cannot carry; " SHARE_AS_A_FILE,
                asset->name);
    }
    return true;
}

static size_t base_of(const Setup *setup, size_t file) {
    for (size_t i = 0; i < setup->links.count; i++)
        if (setup->links.items[i].kind == SOURCE_GAME && setup->links.items[i].asked_by == file)
            return setup->links.items[i].file;
    return NOT_FOUND;
}

// The user's own variant is no more than values, so the shipped game under it stands in for it.
static bool add_game(Share *share, const Setup *setup, const char *game, Error *error) {
    size_t file = setup_file_of_game(setup, game);
    bool is_own_mod = share->games.count && is_own(setup, file);
    while (file != NOT_FOUND && is_own(setup, file))
        file = base_of(setup, file);
    if (is_own_mod && file != NOT_FOUND && base_of(setup, file) == NOT_FOUND)
        return true; // a mod goes on the game's own base, whichever it names
    Path name = locate_shipped_name(file == NOT_FOUND ? "" : setup->files.items[file]->path.text);
    if (!*name.text)
        return FAIL(error, "%s is built on no shipped game; " SHARE_AS_A_FILE, game);
    string_list_add_once(&share->games, name.text);
    return true;
}

static bool add_shipped_games(Share *share, const Setup *setup, Error *error) {
    for (size_t i = 0; i < setup->games.count; i++)
        if (!add_game(share, setup, setup->games.items[i], error))
            return false;
    return true;
}

static void add_values(Share *share, const Game *game) {
    const Tunables *tunables = game_tunables(game);
    for (size_t i = 0; i < tunables->all.count; i++) {
        const Tunable *tunable = &tunables->all.items[i];
        bool file_goes = share->files.count > 0 || !is_own(game_setup(game), tunable->set_at.file);
        if (tunable->value != tunable->file_value || !file_goes)
            *ARRAY_PUSH(&share->settings) =
                (Setting){tunable->name, tunable_text(tunable, tunable->value)};
    }
}

bool share_of_game(Share *share, Game *game, Error *error) {
    const Setup *setup = game_setup(game);
    const World *world = game_world(game);
    *share = (Share){.has_seed = true, .seed = world->seed, .start_score = world->start_score};
    if (!check_assets(game, error) ||
        !(has_own_code(setup) ? share_add_own_files : add_shipped_games)(share, setup, error))
        return false;
    add_values(share, game);
    if (world_datum(world, "@level"))
        share_set_level(share, world_datum(world, "@level"));
    return true;
}

void share_set_level(Share *share, const char *json) {
    input_log_remove(&share->data, 0, share->data.count);
    input_log_add(&share->data, 0, &(Input){.kind = INPUT_DATA, .name = "@level", .text = json});
}

Launch share_launch(const Share *share, uint64_t seed) {
    return (Launch){.games = {(const char *const *)share->located.items, share->located.count},
                    .slot = *share->slot.text ? share->slot.text : NULL,
                    .step = share->step,
                    .settings = &share->settings,
                    .seed = share->has_seed ? share->seed : seed,
                    .start_score = share->start_score,
                    .data = &share->data};
}

void share_free(Share *share) {
    for (size_t i = 0; i < share->files.count; i++) {
        memory_free(share->files.items[i].name);
        memory_free(share->files.items[i].text);
    }
    ARRAY_FREE(&share->files);
    string_list_free(&share->games);
    string_list_free(&share->located);
    ARRAY_FREE(&share->settings);
    input_log_free(&share->data);
    *share = (Share){0};
}
