#include "files/user/catalogue.h"

#include "files/locate.h"
#include "files/pack/pack.h"
#include "files/user/stored.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_RECENT = 12 };

const char *const SHELF_NAMES[SHELF_COUNT] = {"Games", "Variants", "Lessons", "Yours"};

// Games played lately.

static Path recent_path(void) {
    return path_join(folder_for_user().text, "recent.json");
}

static bool is_whole(const json_t *recent) {
    return json_is_array(json_object_get(recent, "scripts"));
}

static const StoredFormat RECENT = {1, is_whole};

static bool write_recent(const char *script, const json_t *older, Error *error) {
    json_t *scripts = json_array(), *recent = json_pack("{s:o}", "scripts", scripts);
    json_array_append_new(scripts, json_string(script));
    for (size_t i = 0; i < json_array_size(older) && json_array_size(scripts) < MAX_RECENT; i++) {
        const char *other = json_string_value(json_array_get(older, i));
        if (other && !string_equal(other, script))
            json_array_append_new(scripts, json_string(other));
    }
    bool written = stored_write(recent_path().text, RECENT, recent, error);
    json_decref(recent);
    return written;
}

bool catalogue_remember(const char *script, Error *error) {
    if (locate_is_shipped(script))
        return true;
    if (!folder_create(folder_for_user().text, error))
        return false;
    FolderLock lock = folder_lock(folder_for_user().text);
    json_t *recent;
    bool done = stored_read(recent_path().text, RECENT, &recent, error);
    const json_t *scripts = json_object_get(recent, "scripts");
    const char *latest = json_string_value(json_array_get(scripts, 0));
    if (done && !(latest && string_equal(latest, script)))
        done = write_recent(script, scripts, error);
    json_decref(recent);
    folder_unlock(lock);
    return done;
}

// Listing.

static void add(Catalogue *catalogue, Listing listing) {
    if (!*listing.scan.title)
        string_format(listing.scan.title, sizeof listing.scan.title, "%s",
                      locate_plain_name(listing.script.text).text);
    *ARRAY_PUSH(catalogue) = listing;
}

static void add_shipped(Catalogue *catalogue) {
    StringList names = locate_shipped_names();
    for (size_t i = 0; i < names.count; i++) {
        Listing listing = {.name = path_format("%s", names.items[i])};
        if (!locate_shipped_game(listing.name.text, &listing.script,
                                 IGNORE_ERROR("only games are listed")))
            continue;
        listing.scan = scan_file(listing.script.text);
        listing.shelf = string_starts_with(listing.name.text, "lessons/") ? SHELF_LESSONS
                        : *listing.scan.base.text                         ? SHELF_VARIANTS
                                                                          : SHELF_GAMES;
        add(catalogue, listing);
    }
    string_list_free(&names);
}

static bool is_listed(const Catalogue *catalogue, const char *script) {
    for (size_t i = 0; i < catalogue->count; i++)
        if (string_equal(catalogue->items[i].script.text, script))
            return true;
    return false;
}

// Unless it is `known` to be a game, the script must plainly be one.
static void add_own(Catalogue *catalogue, const char *path, bool known) {
    Listing listing = {.shelf = SHELF_OWN, .name = path_format("%s", path)};
    if (!locate_game(path, NULL, &listing.script, IGNORE_ERROR("only games are listed")) ||
        locate_is_shipped(listing.script.text) || is_listed(catalogue, listing.script.text))
        return;
    listing.scan = scan_file(listing.script.text);
    if (known || listing.scan.is_game)
        add(catalogue, listing);
}

static void add_folder(Catalogue *catalogue, const char *folder, bool known) {
    StringList names = folder_list(folder);
    for (size_t i = 0; i < names.count; i++) {
        Path path = path_join(folder, names.items[i]);
        if (file_info(path.text).kind == FILE_FOLDER || locate_is_script(path.text) ||
            string_ends_with_any_case(path.text, ".zip"))
            add_own(catalogue, path.text, known);
    }
    string_list_free(&names);
}

static void add_recent(Catalogue *catalogue) {
    json_t *recent;
    stored_read(recent_path().text, RECENT, &recent, IGNORE_ERROR("the list does without them"));
    const json_t *scripts = json_object_get(recent, "scripts");
    for (size_t i = 0; i < json_array_size(scripts) && i < MAX_RECENT; i++) {
        const char *script = json_string_value(json_array_get(scripts, i));
        if (script)
            add_own(catalogue, script, true);
    }
    json_decref(recent);
}

static int compare_listings(const void *a, const void *b) {
    const Listing *first = a, *second = b;
    return first->shelf != second->shelf ? (int)first->shelf - (int)second->shelf
                                         : strcmp(first->name.text, second->name.text);
}

Catalogue catalogue_read(void) {
    Catalogue catalogue = {0};
    add_shipped(&catalogue);
    add_folder(&catalogue, ".", false);
    add_folder(&catalogue, locate_users_games().text, true);
    add_recent(&catalogue);
    if (catalogue.count)
        qsort(catalogue.items, catalogue.count, sizeof(Listing), compare_listings);
    return catalogue;
}
