#include "files/user/identity.h"

#include "base/fresh.h"
#include "base/os/file_system.h"
#include "files/locate.h"
#include "files/manifest.h"
#include "files/user/sighting.h"
#include "files/user/stored.h"

#include <ctype.h>

// Names.

static Name word_for(const char *script) {
    Path stem = locate_plain_name(script);
    for (char *letter = stem.text; *letter; letter++)
        *letter = isalnum((unsigned char)*letter) ? *letter : '_';
    stem.text[ID_WORD_BYTES] = '\0';
    return name_of(stem.text);
}

static Name with_hash(const char *start, Hash hash) {
    return name_of(path_format("%s-%s", start, hash_text(hash).text).text);
}

static Name make_id(const char *script, uint64_t salt) {
    Hash file = file_identity(path_folder(script).text);
    Hash first = hash_string(hash_integer(file, salt), script);
    Name id = with_hash(word_for(script).text, first);
    return name_of(path_format("%s%s", id.text, hash_text(hash_integer(first, file)).text).text);
}

// Files that are kept under a slot.

static void move_files_in(const char *kind, const char *from, const char *to) {
    Path folder = path_join(folder_for_user().text, kind);
    StringList names = folder_list(folder.text);
    size_t length = strlen(from);
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        if (!string_starts_with(name, from) || (name[length] != '.' && name[length] != '-'))
            continue;
        Path target = path_format("%s/%s%s", folder.text, to, name + length);
        if (file_info(target.text).kind == FILE_MISSING)
            file_system_replace(path_join(folder.text, name).text, target.text);
    }
    string_list_free(&names);
}

static void move_files(const char *from, const char *to) {
    static const char *const kinds[] = {"saves", "unsaved", "ghosts", "controls"};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        move_files_in(kinds[i], from, to);
}

// The register: a list of sightings, each with its game's "id" and the id that it "declared".

typedef struct {
    json_t *root, *games;
    FolderLock lock;
    bool writable, changed;
} Register;

static bool is_whole(const json_t *root) {
    const json_t *games = json_object_get(root, "games");
    for (size_t i = 0; i < json_array_size(games); i++)
        if (!manifest_is_id(sighting_text(json_array_get(games, i), "id")))
            return false;
    return json_is_array(games);
}

static const StoredFormat FORMAT = {1, is_whole};

static Path register_path(void) {
    return path_join(folder_for_user().text, "identities.json");
}

// Without the file, a game that has not moved is still given the id that it had.
static Register register_open(void) {
    Register known = {0};
    Error error;
    folder_create(folder_for_user().text, IGNORE_ERROR("saving reports it"));
    known.lock = folder_lock(folder_for_user().text);
    known.writable = stored_read(register_path().text, FORMAT, &known.root, &error);
    if (!known.writable)
        report("%s", error.text);
    if (!known.root)
        known.root = json_pack("{s:[]}", "games");
    known.games = json_object_get(known.root, "games");
    return known;
}

static void register_close(Register *known) {
    if (known->writable && known->changed)
        stored_write(register_path().text, FORMAT, known->root, IGNORE_ERROR("saving reports it"));
    json_decref(known->root);
    folder_unlock(known->lock);
}

static json_t *entry_with_id(const Register *known, const char *id) {
    for (size_t i = 0; i < json_array_size(known->games); i++)
        if (string_equal(sighting_text(json_array_get(known->games, i), "id"), id))
            return json_array_get(known->games, i);
    return NULL;
}

// The entry that is most like it, of those that had or declared that id, or that declared none.
static json_t *closest_entry(const Register *known, const json_t *now, const char *declared,
                             Likeness least) {
    json_t *closest = NULL;
    for (size_t i = 0; i < json_array_size(known->games); i++) {
        json_t *entry = json_array_get(known->games, i);
        if (!string_equal(sighting_text(entry, "declared"), declared) &&
            !string_equal(sighting_text(entry, "id"), declared))
            continue;
        Likeness likeness = sighting_compare(entry, now);
        if (likeness >= least && (!closest || likeness > least)) {
            closest = entry;
            least = likeness;
        }
    }
    return closest;
}

// Replaces the entry, or adds one if it is NULL.
static Name note(Register *known, json_t *entry, json_t *now, const char *id) {
    Name kept = name_of(id);
    json_object_set_new(now, "id", json_string(id));
    known->changed |= !json_equal(entry, now);
    if (entry)
        json_object_update(entry, now);
    else
        json_array_append(known->games, now);
    return kept;
}

static Name note_new(Register *known, json_t *now, const char *script) {
    uint64_t salt = hash_string(HASH_START, sighting_text(now, "title"));
    while (entry_with_id(known, make_id(script, salt).text))
        salt++;
    return note(known, NULL, now, make_id(script, salt).text);
}

// If an earlier version of the game was seen without an id, its saves move to this one.
static Name note_first_declared(Register *known, json_t *now, const char *declared) {
    json_t *earlier = closest_entry(known, now, "", LIKENESS_ELSEWHERE);
    if (earlier)
        move_files(sighting_text(earlier, "id"), declared);
    return note(known, earlier, now, declared);
}

// Where several copies declare one id, the entry describes the first for as long as it exists, so
// that the others can be compared with it.
static Name recognise(Register *known, json_t *now, const char *script) {
    const char *declared = sighting_text(now, "declared");
    json_t *entry =
        closest_entry(known, now, declared, *declared ? LIKENESS_IN_PLACE : LIKENESS_ELSEWHERE);
    if (entry)
        return note(known, entry, now, sighting_text(entry, "id"));
    if (!*declared)
        return note_new(known, now, script);
    entry = entry_with_id(known, declared);
    if (!entry)
        return note_first_declared(known, now, declared);
    if (sighting_is_spin_off(entry, now))
        return note_new(known, now, script);
    return sighting_has_gone(entry) ? note(known, entry, now, declared) : name_of(declared);
}

static Name id_of(const char *script) {
    Manifest manifest;
    manifest_find(script, &manifest);
    json_t *now = sighting_of(script);
    json_object_set_new(now, "declared", json_string(manifest.id.text));
    Register known = register_open();
    Name id = recognise(&known, now, script);
    register_close(&known);
    json_decref(now);
    return id;
}

void identity_follow(const char *script, const char *slot) {
    if (locate_is_shipped(script) || folder_kind(script) != FILE_REGULAR)
        return;
    json_t *now = sighting_of(script);
    Register known = register_open();
    json_t *entry = entry_with_id(&known, slot);
    if (string_equal(sighting_text(entry, "script"), sighting_text(now, "script")))
        note(&known, entry, now, slot);
    register_close(&known);
    json_decref(now);
}

// Slots.

// A shipped game's name, or else its script. "" if there is no such game.
static Path place_of(const char *game) {
    Path script;
    if (!locate_game(game, NULL, &script, IGNORE_ERROR("loading it reports the cause")))
        return (Path){""};
    Path shipped = locate_shipped_name(script.text);
    return *shipped.text ? shipped : script;
}

// The slot that 0.1.0 gave to every game, and that shipped ones still have.
static Name slot_by_place(GameNames games) {
    Hash hash = HASH_START;
    for (size_t i = 0; i < games.count; i++)
        hash = hash_string(hash, place_of(games.names[i]).text);
    return with_hash(word_for(place_of(games.names[0]).text).text, hash);
}

static Name slot_of_one(const char *game, bool *has_id) {
    Path place = place_of(game);
    if (!path_is_absolute(place.text))
        return slot_by_place((GameNames){&game, 1});
    *has_id = true;
    return id_of(place.text);
}

Name identity_slot(GameNames games) {
    bool has_id = false;
    Name slot = slot_of_one(games.names[0], &has_id), old = slot_by_place(games);
    Hash mods = HASH_START;
    for (size_t i = 1; i < games.count; i++)
        mods = hash_string(mods, slot_of_one(games.names[i], &has_id).text);
    if (!has_id)
        return old;
    if (games.count > 1)
        slot = with_hash(slot.text, mods);
    move_files(old.text, slot.text);
    return slot;
}

// Manifests.

bool identity_create(const char *folder, const char *script, Error *error) {
    return manifest_write(folder, script, make_id(script, fresh_seed()).text, error);
}

// Where a game's manifest is or may be put, or "".
static Path manifest_folder(const char *script, Manifest *manifest) {
    Path folder = manifest_find(script, manifest), own = path_folder(script);
    if (!*folder.text && locate_owns_folder(script) && !manifest_exists(own.text))
        folder = own;
    return folder_is_packed(folder.text) || !file_writable(folder.text) ? (Path){""} : folder;
}

bool identity_publish(const char *script, Name *id, Error *error) {
    *id = (Name){""};
    if (locate_is_shipped(script))
        return true;
    *id = identity_slot((GameNames){&script, 1});
    Manifest manifest;
    Path folder = manifest_folder(script, &manifest);
    if (!*folder.text || string_equal(manifest.id.text, id->text))
        return true;
    if (!manifest_write(folder.text, script, id->text, error))
        return false;
    report("The game's id is now in its " MANIFEST_NAME
           "; keep that, and players keep their saves.");
    return true;
}
