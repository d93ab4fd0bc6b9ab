// What a game's script can reach outside its arena.
#include "files/source/scan.h"
#include "runtime/game/game_state.h"

enum { MAX_PRINTS = 10000, MAX_WARNINGS = 100 };

static bool find_source(void *context, SourceRequest request, SourceText *found, Error *error) {
    return loader_source(&((Game *)context)->loader, request, found, error);
}

static bool add_asset_folder(void *context, const char *name, Error *error) {
    return loader_asset_folder(&((Game *)context)->loader, name, error);
}

static void settle_folders(void *context) {
    loader_settle_folders(&((Game *)context)->loader);
}

static AssetId find_asset(void *context, const char *name, AssetKind kind, Error *error) {
    return assets_add(game_assets(context), name, kind, error);
}

static bool check_asset(void *context, AssetId asset, Error *error) {
    const Loader *loader = &((Game *)context)->loader;
    return loader->from_recording || assets_check(loader->assets, asset, error);
}

static const char *name_asset(void *context, AssetId asset) {
    return assets_get(game_assets(context), asset)->name;
}

static Vector measure_image(void *context, AssetId image) {
    const Asset *asset = assets_get(game_assets(context), image);
    return asset->checked && !((Game *)context)->loader.from_recording ? asset->size
                                                                       : (Vector){0, 0};
}

static bool assigns_global(void *context, const char *name) {
    const Game *game = context;
    const Setup *setup = game->loader.built ? game->loader.built : game->setup;
    for (size_t i = 0; i < setup->links.count; i++) {
        const Source *source = setup->files.items[setup->links.items[i].file];
        if (setup->links.items[i].kind != SOURCE_DATA &&
            scan_assigns_global(text_string(&source->text), name))
            return true;
    }
    return false;
}

// A loop that prints would otherwise fill a terminal before it is stopped.
static void pass_effect(void *context, const Effect *effect) {
    static const Effect TOO_MANY = {EFFECT_PRINT, .name = "", .text = "(more lines are left out)"};
    Game *game = context;
    if (effect->kind == EFFECT_PRINT && ++game->prints > MAX_PRINTS) {
        if (game->prints > MAX_PRINTS + 1)
            return;
        effect = &TOO_MANY;
    }
    if (game->listener.effect)
        game->listener.effect(game->listener.context, effect);
}

static void keep_warning(void *context, const char *warning) {
    StringList *warnings = &((Game *)context)->warnings;
    if (warnings->count < MAX_WARNINGS)
        string_list_add_once(warnings, warning);
}

static void pass_pipe(void *context, Pipe *pipe) {
    const Listener *listener = &((Game *)context)->listener;
    if (listener->placed)
        listener->placed(listener->context, pipe);
}

void game_open_host(Game *game) {
    game->host = (ScriptHost){
        .context = game,
        .source = find_source,
        .asset_folder = add_asset_folder,
        .declared = settle_folders,
        .asset = find_asset,
        .check_asset = check_asset,
        .asset_name = name_asset,
        .image_size = measure_image,
        .assigns = assigns_global,
        .effect = pass_effect,
        .warn = keep_warning,
        .placed = pass_pipe,
    };
}
