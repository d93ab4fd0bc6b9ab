#include "runtime/export/contents.h"

#include "files/asset_format.h"
#include "files/locate.h"
#include "files/manifest.h"
#include "files/user/pictures.h"
#include "runtime/author/bundle.h"
#include "runtime/export/mentions.h"
#include "runtime/record/recording_format.h"

#include <stdlib.h>

typedef struct {
    Contents *contents;
    Game *game;
    Bundle bundle;
    Mentions mentions;
} Collector;

static Path name_in_attachment(const Collector *collector, const char *path) {
    if (locate_is_shipped(path))
        return path_format("%s", path_relative(path, locate_shipped()));
    return path_format("game/%s", bundle_name(&collector->bundle, path));
}

static void add_file(Collector *collector, const char *path) {
    *ARRAY_PUSH(&collector->contents->files) = (ExportFile){
        memory_copy_string(name_in_attachment(collector, path).text), memory_copy_string(path)};
}

static void read_mentions(Collector *collector) {
    const Setup *setup = game_setup(collector->game);
    for (size_t i = 0; i < setup->files.count; i++)
        mentions_add_script(&collector->mentions, text_string(&setup->files.items[i]->text));
    for (size_t i = 0; i < collector->bundle.files.count; i++) {
        const char *path = collector->bundle.files.items[i];
        Text text = {0};
        if (locate_is_script(path) &&
            folder_read(path, MAX_SOURCE_BYTES, &text, IGNORE_ERROR("packing it reports that")))
            mentions_add_script(&collector->mentions, text_string(&text));
        text_free(&text);
    }
}

// What the game has used.

static bool add_used(Collector *collector, const char *path, Error *error) {
    if (path_is_inside(path, pictures_folder().text))
        return FAIL(error,
                    "%s is not in the game's folder, so an export would lack it; copy it there",
                    path);
    add_file(collector, path);
    return true;
}

static bool add_all_used(Collector *collector, Error *error) {
    const Setup *setup = game_setup(collector->game);
    const Assets *assets = game_assets(collector->game);
    bool added = true;
    for (size_t i = 0; added && i < setup->files.count; i++)
        added = add_used(collector, setup->files.items[i]->path.text, error);
    for (size_t i = 0; added && i < assets->all.count; i++)
        added =
            !*assets->all.items[i].path || add_used(collector, assets->all.items[i].path, error);
    return added;
}

// What lies in its own folder.

static bool is_notice(const char *path) {
    static const char *const NOTICES[] = {"LICENSE", "LICENCE", "COPYING", "CREDITS", NULL};
    return string_is_one_of(path_stem(path).text, NOTICES);
}

// As the script that it lies beside would call it.
static const char *name_for_script(const Collector *collector, const char *path) {
    const StringList *folders = &game_assets(collector->game)->folders;
    for (size_t i = 0; i < folders->count; i++)
        if (path_is_inside(path, folders->items[i]))
            return path_relative(path, folders->items[i]);
    return bundle_name(&collector->bundle, path);
}

// Whether the game may need the file. What it does not name may be notes, recordings or saves.
static bool belongs(Collector *collector, const char *path) {
    if (path_is_inside(path, path_join(folder_for_user().text, "saves").text))
        return false;
    return locate_is_script(path) || asset_kind_of_name(path, &(AssetKind){0}) || is_notice(path) ||
           string_equal(path_name(path), MANIFEST_NAME) ||
           (mentions_reach(&collector->mentions, name_for_script(collector, path)) &&
            !recording_recognise(path));
}

static void leave_out(Collector *collector, const char *path) {
    string_list_add(&collector->contents->left_out, bundle_name(&collector->bundle, path));
}

// For a file that a pack leaves out, because of its kind or because it is a link. It goes in if a
// script names it.
static bool add_if_named(Collector *collector, const char *path, Error *error) {
    Path found;
    if (folder_kind(path) != FILE_REGULAR ||
        !mentions_have(&collector->mentions, name_for_script(collector, path)))
        leave_out(collector, path);
    else if (folder_find(collector->bundle.root.text, bundle_name(&collector->bundle, path), &found,
                         error) == LOOKUP_REFUSED)
        return FAIL_AT(error, "an export would lack a file that the game names");
    else
        add_file(collector, path);
    return true;
}

static bool add_own_folder(Collector *collector, Error *error) {
    const Bundle *bundle = &collector->bundle;
    for (size_t i = 0; i < bundle->files.count; i++)
        (belongs(collector, bundle->files.items[i]) ? add_file : leave_out)(collector,
                                                                            bundle->files.items[i]);
    for (size_t i = 0; i < bundle->left_out.count; i++)
        if (!add_if_named(collector, bundle->left_out.items[i], error))
            return false;
    return true;
}

// What it may yet use.

// A name that the game has asked for is skipped: its file has been added, from whichever folder
// won.
static void add_assets_in_reach(Collector *collector, const char *folder) {
    StringList names = folder_names(folder);
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        Path found;
        if (asset_kind_of_name(name, &(AssetKind){0}) &&
            !assets_known(game_assets(collector->game), name) &&
            mentions_reach(&collector->mentions, name) &&
            folder_find(folder, name, &found, IGNORE_ERROR("the game could not read it either")) ==
                LOOKUP_FOUND)
            add_file(collector, found.text);
    }
    string_list_free(&names);
}

static void add_modules_in_reach(Collector *collector) {
    Path folder = path_join(locate_shipped(), "scripts/lib");
    StringList names = folder_names(folder.text);
    for (size_t i = 0; i < names.count; i++)
        if (mentions_have(&collector->mentions,
                          path_format("lib.%s", path_stem(names.items[i]).text).text))
            add_file(collector, path_join(folder.text, names.items[i]).text);
    string_list_free(&names);
}

// A pack has no empty folders, and a game that names a shipped one needs it to be there.
static void keep_folder(Collector *collector, const char *folder) {
    Path name = path_join(name_in_attachment(collector, folder).text, "_");
    *ARRAY_PUSH(&collector->contents->files) = (ExportFile){memory_copy_string(name.text), NULL};
}

static void add_in_reach(Collector *collector) {
    const StringList *folders = &game_assets(collector->game)->folders;
    Path shipped = path_join(locate_shipped(), "assets");
    for (size_t i = 0; i < folders->count && !string_equal(folders->items[i], shipped.text); i++) {
        add_assets_in_reach(collector, folders->items[i]);
        if (path_is_inside(folders->items[i], shipped.text))
            keep_folder(collector, folders->items[i]);
    }
    add_modules_in_reach(collector);
}

// The whole.

static int compare_files(const void *a, const void *b) {
    return strcmp(((const ExportFile *)a)->name, ((const ExportFile *)b)->name);
}

static void free_file(ExportFile file) {
    memory_free(file.name);
    memory_free(file.path);
}

static void sort_without_repeats(Contents *contents) {
    ExportFile *files = contents->files.items;
    qsort(files, contents->files.count, sizeof *files, compare_files);
    size_t kept = 1;
    for (size_t i = 1; i < contents->files.count; i++) {
        if (string_equal(files[kept - 1].name, files[i].name))
            free_file(files[i]);
        else
            files[kept++] = files[i];
    }
    contents->files.count = kept;
}

static void unlist_carried(Collector *collector) {
    Contents *contents = collector->contents;
    size_t kept = 0;
    for (size_t i = 0; i < contents->left_out.count; i++) {
        char *name = contents->left_out.items[i];
        Path packed =
            name_in_attachment(collector, path_join(collector->bundle.root.text, name).text);
        if (bsearch(&(ExportFile){packed.text, NULL}, contents->files.items, contents->files.count,
                    sizeof(ExportFile), compare_files))
            memory_free(name);
        else
            contents->left_out.items[kept++] = name;
    }
    contents->left_out.count = kept;
}

static bool collect(Collector *collector, Error *error) {
    read_mentions(collector);
    if (!add_all_used(collector, error) || !add_own_folder(collector, error))
        return false;
    add_in_reach(collector);
    sort_without_repeats(collector->contents);
    unlist_carried(collector);
    collector->contents->main = name_in_attachment(collector, collector->bundle.main.text);
    return true;
}

bool contents_collect(Contents *contents, Game *game, Error *error) {
    *contents = (Contents){0};
    Collector collector = {.contents = contents, .game = game};
    bool collected = bundle_release(&collector.bundle, game, error) && collect(&collector, error);
    bundle_free(&collector.bundle);
    mentions_free(&collector.mentions);
    return collected;
}

void contents_free(Contents *contents) {
    for (size_t i = 0; i < contents->files.count; i++)
        free_file(contents->files.items[i]);
    ARRAY_FREE(&contents->files);
    string_list_free(&contents->left_out);
}
