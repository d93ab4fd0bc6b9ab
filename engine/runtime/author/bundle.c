#include "runtime/author/bundle.h"

#include "files/locate.h"
#include "files/manifest.h"
#include "files/pack/pack.h"
#include "files/user/identity.h"

#include <string.h>

// A script can name a file in play, so no run shows which ones it needs.
static void add_folder(Bundle *bundle, const char *folder) {
    StringList names = folder_names(folder);
    for (size_t i = 0; i < names.count && bundle->files.count <= MAX_PACK_FILES; i++) {
        Path path = path_join(folder, names.items[i]), real = path;
        file_real_path(path.text, &real);
        bool linked = !string_equal(path.text, real.text);
        FileKind kind = folder_kind(path.text);
        if (kind == FILE_FOLDER && !linked)
            add_folder(bundle, path.text);
        else if (kind == FILE_REGULAR && locate_is_for_games(names.items[i]) &&
                 (!linked || folder_find(folder, names.items[i], &real,
                                         IGNORE_ERROR("it is listed as left out")) == LOOKUP_FOUND))
            string_list_add(&bundle->files, path.text);
        else
            string_list_add(&bundle->left_out, path.text);
    }
    string_list_free(&names);
}

static void add_sources(Bundle *bundle, const Setup *setup) {
    for (size_t i = 0; i < setup->links.count; i++) {
        const SourceLink *link = &setup->links.items[i];
        const char *path = setup->files.items[link->file]->path.text;
        bool is_main = string_equal(path, bundle->main.text);
        bool mains_data = link->kind == SOURCE_DATA &&
                          setup->files.items[link->asked_by] == setup_main(setup) &&
                          path_is_inside(path, path_folder(bundle->main.text).text);
        if (!is_main && !mains_data && locate_is_shipped(path))
            continue;
        string_list_add(&bundle->files, path);
        Path folder = path_folder(path);
        if (link->kind == SOURCE_GAME && locate_owns_folder(path))
            add_folder(bundle, folder.text);
    }
}

static void add_assets(Bundle *bundle, const Assets *assets) {
    for (size_t i = 0; i < assets->all.count; i++) {
        const char *path = assets->all.items[i].path;
        if (*path && !locate_is_shipped(path))
            string_list_add(&bundle->files, path);
    }
}

static Path common_folder(const Bundle *bundle) {
    Path root = path_folder(bundle->main.text);
    for (size_t i = 0; i < bundle->files.count; i++)
        root = path_common_folder(bundle->files.items[i], root.text);
    return root;
}

// A base that is a pack, or was one, is found through its manifest.
static void add_manifests(Bundle *bundle, const Setup *setup) {
    for (size_t i = 0; i < setup->files.count; i++) {
        Path folder = path_folder(setup->files.items[i]->path.text), manifest;
        for (; path_is_inside(folder.text, bundle->root.text) && *path_name(folder.text);
             folder = path_folder(folder.text))
            if (folder_find(folder.text, MANIFEST_NAME, &manifest,
                            IGNORE_ERROR("most folders have none")) == LOOKUP_FOUND)
                string_list_add(&bundle->files, manifest.text);
    }
}

// Sorts the list, and drops repeats and whatever is among the `others`.
static void tidy(StringList *list, const StringList *others) {
    string_list_sort(list);
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        char *path = list->items[i];
        if (string_list_search(others, path) || (kept && string_equal(list->items[kept - 1], path)))
            memory_free(path);
        else
            list->items[kept++] = path;
    }
    list->count = kept;
}

// The bundle gets a new manifest, at its root.
static void drop_manifest(Bundle *bundle, const char *folder) {
    Path manifest = path_join(folder, MANIFEST_NAME);
    tidy(&bundle->files, &(StringList){&(char *){manifest.text}, 1, 1});
}

// A recording's paths may be forged, so no folder is packed on the strength of them.
static bool check_local(const Setup *setup, Error *error) {
    for (size_t i = 0; i < setup->files.count; i++) {
        const Source *source = setup->files.items[i];
        if (source->foreign && !locate_is_shipped(source->path.text))
            return FAIL(error, "%s is only in the recording, not on this computer",
                        source->label.text);
    }
    return true;
}

bool bundle_collect(Bundle *bundle, Game *game, Error *error) {
    *bundle = (Bundle){.main = setup_main(game_setup(game))->path};
    if (!check_local(game_setup(game), error))
        return false;
    add_sources(bundle, game_setup(game));
    assets_add_mentioned(game_assets(game), game_setup(game));
    add_assets(bundle, game_assets(game));
    bundle->root = common_folder(bundle);
    add_manifests(bundle, game_setup(game));
    drop_manifest(bundle, bundle->root.text);
    drop_manifest(bundle, manifest_find(bundle->main.text, &(Manifest){0}).text);
    tidy(&bundle->left_out, &bundle->files);
    return bundle->files.count < MAX_PACK_FILES ||
           FAIL(error, "%s: holds more than the limit of %d files", bundle->root.text,
                MAX_PACK_FILES);
}

bool bundle_release(Bundle *bundle, Game *game, Error *error) {
    Name id = {""};
    *bundle = (Bundle){0};
    bool collected = check_local(game_setup(game), error) &&
                     identity_publish(setup_main(game_setup(game))->path.text, &id, error) &&
                     bundle_collect(bundle, game, error);
    bundle->id = id;
    return collected;
}

void bundle_free(Bundle *bundle) {
    string_list_free(&bundle->files);
    string_list_free(&bundle->left_out);
}

const char *bundle_name(const Bundle *bundle, const char *path) {
    return path_relative(path, bundle->root.text);
}

static Text manifest_for(const Bundle *bundle) {
    return manifest_text(bundle_name(bundle, bundle->main.text), bundle->id.text);
}

// Packing.

bool bundle_game_loads(const char *game, const Settings *values, Error *error) {
    Setup *setup = setup_create((GameNames){&game, 1}, values);
    Game *opened = game_open(&(GameStart){.setup = setup, .seed = 1}, error);
    bool loads = opened;
    setup_release(setup);
    game_close(opened);
    return loads;
}

static bool make_zip(const Bundle *bundle, Text *zip, Error *error) {
    PackWriter *writer = pack_begin();
    Text manifest = manifest_for(bundle);
    bool added = pack_add(writer, MANIFEST_NAME, &manifest, error);
    for (size_t i = 0; added && i < bundle->files.count; i++) {
        const char *path = bundle->files.items[i];
        Text bytes = {0};
        added = folder_read(path, MAX_ASSET_BYTES, &bytes, error) &&
                pack_add(writer, bundle_name(bundle, path), &bytes, error);
        text_free(&bytes);
    }
    added = added && pack_finish(writer, zip, error);
    pack_writer_free(writer);
    return added;
}

bool bundle_pack(const Bundle *bundle, const char *path, Error *error) {
    Path real;
    if (file_real_path(path, &real) && string_list_search(&bundle->files, real.text))
        return FAIL_VALUE(error, "%s is one of the game's own files; name another", path);
    FileWriter file;
    if (!file_begin(&file, path, error))
        return false;
    Text zip = {0};
    bool written = make_zip(bundle, &zip, error);
    fwrite(text_string(&zip), 1, zip.length, file.stream);
    text_free(&zip);
    // A write that failed is for file_commit to report.
    bool checkable =
        written && *file.draft.text && fflush(file.stream) == 0 && !ferror(file.stream);
    if (written && (!checkable || bundle_game_loads(file.draft.text, NULL, error) ||
                    FAIL_AT(error, "the game would not play from a pack")))
        return file_commit(&file, error);
    file_discard(&file);
    return false;
}

// Copying.

static bool write_under(const char *folder, const char *name, const Text *bytes, Error *error) {
    Path path = path_join(folder, name);
    return folder_create(path_folder(path.text).text, error) &&
           file_write(path.text, bytes->bytes, bytes->length, error);
}

bool bundle_copy(const Bundle *bundle, const char *folder, Error *error) {
    Path usual = path_join(bundle->root.text, "main.lua");
    bool becomes_main = string_equal(bundle->main.text, usual.text) ||
                        (!strchr(bundle_name(bundle, bundle->main.text), '/') &&
                         !string_list_search(&bundle->files, usual.text));
    Text bytes = manifest_for(bundle);
    bool copied = becomes_main || write_under(folder, MANIFEST_NAME, &bytes, error);
    for (size_t i = 0; copied && i < bundle->files.count; i++) {
        const char *path = bundle->files.items[i];
        bool renamed = becomes_main && string_equal(path, bundle->main.text);
        text_clear(&bytes);
        copied =
            folder_read(path, MAX_ASSET_BYTES, &bytes, error) &&
            write_under(folder, renamed ? "main.lua" : bundle_name(bundle, path), &bytes, error);
    }
    text_free(&bytes);
    return copied;
}
