#include "runtime/author/share_scripts.h"

#include "files/locate.h"
#include "files/manifest.h"
#include "files/pack/pack.h"

enum { LONGEST_NAME = 200 };

// In the pack they lie in a folder of this name, which is what messages then call the game.
#define FOLDER "shared"

bool share_add_file(Share *share, const char *name, const char *text) {
    Path rooted = path_format("/%s", name);
    if (strlen(name) > LONGEST_NAME || !*path_name(rooted.text) || strstr(rooted.text, "/.") ||
        strstr(rooted.text, "//") || strpbrk(name, "\\:\n") || !utf8_is_text(name, strlen(name)) ||
        string_equal_any_case(path_name(name), MANIFEST_NAME))
        return false;
    *ARRAY_PUSH(&share->files) = (SharedFile){memory_copy_string(name), memory_copy_string(text)};
    return true;
}

// Sharing.

static Path folder_of_own_files(const Setup *setup) {
    Path root = {""};
    for (size_t i = 0; i < setup->files.count; i++) {
        const char *path = setup->files.items[i]->path.text;
        if (!locate_is_shipped(path))
            root = *root.text ? path_common_folder(path, root.text) : path_folder(path);
    }
    return root;
}

// More folders than one above a game's script would spell out where its author keeps it.
static bool add_game(Share *share, const char *root, const Source *source, Error *error) {
    const char *path = source->path.text, *name = path_relative(path, root);
    if (!locate_is_shipped(path) && strchr(name, '/') != strrchr(name, '/'))
        return FAIL(error,
                    "%s lies too far from the game's other scripts for a link; put them in "
                    "one folder",
                    source->label.text);
    Path game = locate_is_shipped(path) ? locate_shipped_name(path)
                                        : path_format(OWN_GAME_PREFIX "%s", name);
    string_list_add(&share->games, game.text);
    return true;
}

bool share_add_own_files(Share *share, const Setup *setup, Error *error) {
    Path root = folder_of_own_files(setup);
    for (size_t i = 0; i < setup->games.count; i++) {
        size_t file = setup_file_of_game(setup, setup->games.items[i]);
        if (!add_game(share, root.text, setup->files.items[file], error))
            return false;
    }
    for (size_t i = 0; i < setup->files.count; i++) {
        const Source *source = setup->files.items[i];
        if (!locate_is_shipped(source->path.text) &&
            !share_add_file(share, path_relative(source->path.text, root.text),
                            text_string(&source->text)))
            return FAIL(error, "a link cannot carry a file named %s", source->label.text);
    }
    return true;
}

// Opening.

static Name slot_of_files(const Share *share) {
    Hash hash = HASH_START;
    for (size_t i = 0; i < share->files.count; i++)
        hash =
            hash_string(hash_string(hash, share->files.items[i].name), share->files.items[i].text);
    return name_of(path_format("link-%s", hash_text(hash).text).text);
}

static bool make_pack(const Share *share, Text *zip, Error *error) {
    PackWriter *writer = pack_begin();
    bool made = true;
    for (size_t i = 0; made && i < share->files.count; i++) {
        Text text = {0};
        text_add_string(&text, share->files.items[i].text);
        made = pack_add(writer, path_join(FOLDER, share->files.items[i].name).text, &text, error);
    }
    made = made && pack_finish(writer, zip, error);
    pack_writer_free(writer);
    return made;
}

static bool store_files(Share *share, Path *pack, Error *error) {
    share->slot = slot_of_files(share);
    Path links = path_join(folder_for_user().text, "links");
    Path path = path_format("%s/%s.zip", links.text, share->slot.text);
    Text zip = {0};
    bool stored =
        make_pack(share, &zip, error) && folder_create(links.text, error) &&
        (folder_has_copy(path.text, &zip) || file_write(path.text, zip.bytes, zip.length, error));
    text_free(&zip);
    return stored && (file_real_path(path.text, pack) || FAIL(error, "%s has gone", path.text));
}

// A code means the shipped game, even where a script of the same name lies in the working folder.
static bool locate_shipped_one(const char *name, Path *game, Error *error) {
    Path nearby;
    if (!locate_shipped_game(name, game, error))
        return FAIL(error, "the share code is for '%.80s', which this Pipit does not ship", name);
    if (locate_game(name, NULL, &nearby, error) && string_equal(nearby.text, game->text))
        *game = path_format("%s", name);
    return true;
}

static bool locate_own_one(const char *pack, const char *name, Path *game, Error *error) {
    Path folder = path_join(pack, FOLDER);
    return (*pack && folder_find(folder.text, name, game, error) == LOOKUP_FOUND) ||
           FAIL(error, "the share code lacks its script, '%.80s'", name);
}

bool share_locate(Share *share, Error *error) {
    Path pack = {""}, game;
    if (share->files.count > 0 && !store_files(share, &pack, error))
        return false;
    for (size_t i = 0; i < share->games.count; i++) {
        const char *name = share->games.items[i];
        bool found = string_starts_with(name, OWN_GAME_PREFIX)
                         ? locate_own_one(pack.text, name, &game, error)
                         : locate_shipped_one(name, &game, error);
        if (!found)
            return false;
        string_list_add(&share->located, game.text);
    }
    return true;
}
