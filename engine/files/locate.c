#include "files/locate.h"

#include "base/suggest.h"
#include "build_info.h"
#include "files/asset_format.h"
#include "files/manifest.h"
#include "files/pack/pack.h"
#include "files/source/scan.h"

#include <string.h>

static Path attached; // set before there are other threads

void locate_ship_from(const char *pack) {
    attached = path_format("%s", pack);
}

// Beside the program, as on Windows; where it is installed; or in the checkout that built it.
static Path find_shipped(void) {
    const Path places[] = {folder_of_program(),
                           path_join(folder_of_program().text, "../share/pipit")};
    Path found = {""};
    for (size_t i = 0; i < COUNT_OF(places); i++)
        if (file_info(path_join(places[i].text, "scripts").text).kind == FILE_FOLDER &&
            file_real_path(places[i].text, &found))
            return found;
    file_real_path(PIPIT_SOURCE_DIR, &found);
    return found;
}

const char *locate_shipped(void) {
    static _Thread_local Path shipped;
    if (!*attached.text && !*shipped.text)
        shipped = find_shipped();
    return *attached.text ? attached.text : shipped.text;
}

static Path shipped_scripts(void) {
    return path_join(locate_shipped(), "scripts");
}

bool locate_is_shipped(const char *path) {
    return path_is_inside(path, shipped_scripts().text) ||
           path_is_inside(path, path_join(locate_shipped(), "assets").text);
}

Path locate_users_games(void) {
    return path_join(folder_for_user().text, "games");
}

bool locate_is_script(const char *path) {
    return string_ends_with_any_case(path, ".lua");
}

bool locate_is_main(const char *script) {
    return string_equal_any_case(path_name(script), "main.lua");
}

Path locate_plain_name(const char *script) {
    return path_stem(locate_is_main(script) ? path_folder(script).text : script);
}

static Lookup found_if(bool found) {
    return found ? LOOKUP_FOUND : LOOKUP_REFUSED;
}

// Folders and packs.

static Lookup script_of_folder(const char *folder, Path *script, Error *error) {
    if (!manifest_exists(folder))
        return folder_find(folder, "main.lua", script, error);
    Manifest manifest = {0};
    bool read = manifest_read(folder, &manifest, error);
    *script = manifest.script;
    return found_if(read);
}

// The folder or script that is the only one of its kind in `folder`, or "".
static Path sole_entry(const char *folder, FileKind kind) {
    StringList names = folder_names(folder);
    Path sole = {""};
    size_t count = 0;
    for (size_t i = 0; i < names.count; i++) {
        Path path = path_join(folder, names.items[i]);
        if (folder_kind(path.text) == kind && (kind == FILE_FOLDER || locate_is_script(path.text)))
            sole = count++ ? (Path){""} : path;
    }
    string_list_free(&names);
    return sole;
}

// A zip made by hand may wrap the game in folders, or hold one script under any name.
static Lookup script_in_wrappers(const char *path, Path *script, Error *error) {
    Path folder = path_format("%s", path);
    for (; *folder.text; folder = sole_entry(folder.text, FILE_FOLDER)) {
        Lookup lookup = script_of_folder(folder.text, script, error);
        if (lookup != LOOKUP_ABSENT)
            return lookup;
        *script = sole_entry(folder.text, FILE_REGULAR);
        if (*script->text)
            return LOOKUP_FOUND;
    }
    return found_if(FAIL(error, "%s: the pack has no main.lua", path));
}

static Lookup script_of_pack(const char *path, Path *script, Error *error) {
    Pack *pack = pack_borrow(path, error);
    if (!pack)
        return LOOKUP_REFUSED;
    pack_give_back(pack);
    return script_in_wrappers(path, script, error);
}

// `path` is a real one. A base that was a pack becomes a folder of the same name when it is packed.
static Lookup script_at(const char *path, Path *script, Error *error) {
    FileKind kind = folder_kind(path);
    if (kind == FILE_FOLDER && string_ends_with_any_case(path, ".zip"))
        return script_in_wrappers(path, script, error);
    if (kind == FILE_FOLDER)
        return script_of_folder(path, script, error);
    if (kind == FILE_REGULAR && locate_is_script(path)) {
        *script = path_format("%s", path);
        return LOOKUP_FOUND;
    }
    return pack_recognise(path) ? script_of_pack(path, script, error) : LOOKUP_ABSENT;
}

// NAME may leave out its .lua.
static Lookup game_in(const char *folder, const char *name, Path *script, Error *error) {
    Path path;
    Lookup lookup = folder_find_any(folder, name, &path, error);
    if (lookup == LOOKUP_FOUND)
        lookup = script_at(path.text, script, error);
    if (lookup == LOOKUP_ABSENT && *name)
        lookup = folder_find(folder, path_format("%.900s.lua", name).text, script, error);
    return lookup;
}

// Shipped games.

static void add_names_in(StringList *games, const char *prefix) {
    Path folder = path_join(shipped_scripts().text, prefix);
    StringList names = folder_list(folder.text);
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        Path inner = path_format("%s/%s/main.lua", folder.text, name);
        if (locate_is_script(name) || file_info(inner.text).kind == FILE_REGULAR)
            string_list_add(games, path_format("%s%s", prefix, path_stem(name).text).text);
    }
    string_list_free(&names);
}

StringList locate_shipped_names(void) {
    StringList games = {0};
    add_names_in(&games, "");
    add_names_in(&games, "lessons/");
    return games;
}

static bool could_be_shipped(const char *name) {
    const char *bare = string_starts_with(name, "lessons/") ? strchr(name, '/') + 1 : name;
    return *bare && !strpbrk(bare, "./\\:");
}

static Lookup shipped_game(const char *name, Path *script, Error *error) {
    return could_be_shipped(name) ? game_in(shipped_scripts().text, name, script, error)
                                  : LOOKUP_ABSENT;
}

Path locate_shipped_name(const char *script) {
    Path scripts = shipped_scripts();
    if (!path_is_inside(script, scripts.text) || !locate_is_script(script))
        return (Path){""};
    const char *rest = path_relative(script, scripts.text);
    const char *ending = string_ends_with_any_case(rest, "/main.lua") ? "/main.lua" : ".lua";
    Path name = path_format("%.*s", (int)(strlen(rest) - strlen(ending)), rest);
    return could_be_shipped(name.text) ? name : (Path){""};
}

static bool unknown_game(const char *name, Error *error) {
    if (!*name)
        return FAIL(error, "the game's name is empty");
    if (!could_be_shipped(name) && !string_starts_with(name, "lessons/"))
        return FAIL(error, "%s: no such game", name);
    StringList names = locate_shipped_names();
    Suggestion suggestion = suggest_for(name);
    for (size_t i = 0; i < names.count; i++)
        suggest_offer(&suggestion, names.items[i]);
    string_list_free(&names);
    const char *hint = suggest_hint(&suggestion);
    return FAIL(error, "no game is named '%s'%s", name, *hint ? hint : "; see `pipit list`");
}

static bool conclude(Lookup lookup, const char *name, Error *error) {
    return lookup == LOOKUP_ABSENT ? unknown_game(name, error) : lookup == LOOKUP_FOUND;
}

bool locate_shipped_game(const char *name, Path *script, Error *error) {
    return conclude(shipped_game(name, script, error), name, error);
}

// What a user names.

static Lookup game_on_disk(const char *name, Path *script, Error *error) {
    Path real;
    if (file_real_path(name, &real))
        return script_at(real.text, script, error);
    bool packed = path_is_absolute(name) && folder_is_packed(name);
    return packed ? script_at(name, script, error) : LOOKUP_ABSENT;
}

static Lookup users_game(const char *name, Path *script, Error *error) {
    Lookup lookup = game_on_disk(name, script, error);
    if (lookup == LOOKUP_ABSENT)
        lookup = shipped_game(name, script, error);
    if (lookup == LOOKUP_ABSENT)
        lookup = game_on_disk(path_format("%s.lua", name).text, script, error);
    if (lookup == LOOKUP_ABSENT && could_be_shipped(name))
        lookup = game_on_disk(path_join(locate_users_games().text, name).text, script, error);
    FileKind kind = file_info(name).kind;
    if (lookup != LOOKUP_ABSENT || kind == FILE_MISSING)
        return lookup;
    if (file_info(path_join(name, "main.lua.txt").text).kind == FILE_REGULAR)
        return found_if(
            FAIL(error, "%s: the script was saved as main.lua.txt; rename it main.lua", name));
    if (kind == FILE_FOLDER)
        return found_if(FAIL(error, "%s: the folder has no main.lua", name));
    return found_if(FAIL(error, "%s: a game is a .lua file, a folder or a .zip", name));
}

// What a script names.

static bool goes_up(const char *name) {
    return string_starts_with(name, "../") || string_starts_with(name, "..\\");
}

// Other programs keep settings, and secrets, in Lua files too. Those get the same answer as what is
// not there, so that a script cannot look around.
static bool game_next_door(const char *name, const char *from, Path *script, Error *error) {
    Path parent = path_folder(from);
    if (folder_is_packed(from) && !folder_is_packed(parent.text))
        return FAIL(error, "'%s' is outside the pack", name);
    if (game_in(parent.text, name + 3, script, error) == LOOKUP_FOUND &&
        scan_file(script->text).is_game)
        return true;
    return FAIL(error, "'%s' is not a Pipit game, which calls `game` or `extends`", name);
}

static Lookup scripts_game(const char *name, const char *from, Path *script, Error *error) {
    if (path_is_absolute(name) || (goes_up(name) && goes_up(name + 3)))
        return found_if(FAIL(error,
                             "'%s' is outside what a script may extend: a shipped game, one in "
                             "its own folder, or one next door such as '../mine'",
                             name));
    if (goes_up(name))
        return found_if(game_next_door(name, from, script, error));
    Lookup lookup = shipped_game(name, script, error);
    return lookup == LOOKUP_ABSENT ? game_in(from, name, script, error) : lookup;
}

bool locate_game(const char *name, const char *from, Path *script, Error *error) {
    Lookup lookup =
        from ? scripts_game(name, from, script, error) : users_game(name, script, error);
    return conclude(lookup, name, error);
}

// Data files.

// A downloaded script may be saved in one of these, even as main.lua, among the user's own files.
static bool is_personal_folder(const char *folder) {
    static const char *const NAMES[] = {"Downloads", "Desktop", "Documents", "tmp",
                                        "Temp",      "root",    NULL};
    Path parent = path_folder(folder);
    return string_is_one_of(path_name(folder), NAMES) || !*path_name(folder) ||
           string_equal(parent.text, "/home") || string_equal(path_name(parent.text), "Users");
}

bool locate_owns_folder(const char *script) {
    Path folder = path_folder(script);
    bool is_main = locate_is_main(script) ||
                   string_equal(path_folder(folder.text).text, locate_users_games().text);
    return folder_is_packed(folder.text) || (is_main && !is_personal_folder(folder.text));
}

bool locate_is_for_games(const char *name) {
    static const char *const ENDINGS[] = {".lua", ".json", ".txt", ".csv", ".map", ".md", ".tmx",
                                          ".tmj", ".tsx",  ".tsj", ".tx",  ".tj",  NULL};
    static const char *const NOTICES[] = {"README",  "LICENSE", "LICENCE",
                                          "COPYING", "CREDITS", NULL};
    return string_ends_with_one_of(name, ENDINGS) || string_is_one_of(name, NOTICES) ||
           asset_kind_of_name(name, &(AssetKind){0});
}

Lookup locate_data(const char *script, const char *name, Path *found, Error *error) {
    if (locate_is_shipped(script) || locate_owns_folder(script))
        return folder_find(path_folder(script).text, name, found, error);
    return found_if(FAIL(error,
                         "'%s' may not be this game's: to read data files, make the script the "
                         "main.lua of a folder of its own",
                         name));
}
