#include "files/user/saves.h"

#include "files/locate.h"
#include "files/user/stored.h"

#include <ctype.h>
#include <inttypes.h>

enum { SLOT_STEM_BYTES = 24 };

// Each object has "bests", by values, and "data", whose entries are JSON in strings.
struct Saves {
    Path path; // "" if they are not kept
    json_t *known, *pending;
};

// Slots.

// A shipped game goes by its name, so its saves outlast a new version or a moved folder.
static Path identity_of(const char *game) {
    Path script;
    if (!locate_game(game, NULL, &script, IGNORE_ERROR("loading it reports the cause")))
        return path_format("%s", game);
    Path shipped = locate_shipped_name(script.text);
    return *shipped.text ? shipped : script;
}

Name saves_slot(GameNames games) {
    Path first = identity_of(games.names[0]);
    Hash hash = hash_string(HASH_START, first.text);
    for (size_t i = 1; i < games.count; i++)
        hash = hash_string(hash, identity_of(games.names[i]).text);
    bool in_folder = string_equal_any_case(path_name(first.text), "main.lua");
    Path stem = path_stem(in_folder ? path_folder(first.text).text : first.text);
    for (char *letter = stem.text; *letter; letter++)
        *letter = isalnum((unsigned char)*letter) ? *letter : '_';
    Name slot;
    string_format(slot.text, sizeof slot.text, "%.*s-%016" PRIx64, SLOT_STEM_BYTES, stem.text,
                  hash);
    return slot;
}

// The file.

static json_t *empty_saves(void) {
    return json_pack("{s:{},s:{}}", "bests", "data");
}

static json_t *part(const json_t *saves, const char *name) {
    return json_object_get(saves, name);
}

static bool is_whole(const json_t *saves) {
    return json_is_object(part(saves, "bests")) && json_is_object(part(saves, "data"));
}

static const StoredFormat FORMAT = {1, is_whole};

// NULL if the file is there but must be left alone.
static json_t *read_saves(const char *path, Error *error) {
    json_t *saves;
    return !stored_read(path, FORMAT, &saves, error) ? NULL : saves ? saves : empty_saves();
}

static void merge(json_t *saves, const json_t *pending) {
    const char *values;
    json_t *score;
    json_object_foreach(part(pending, "bests"), values, score) {
        if (json_number_value(score) > json_number_value(part(part(saves, "bests"), values)))
            json_object_set(part(saves, "bests"), values, score);
    }
    const char *key;
    json_t *datum;
    json_object_foreach(part(pending, "data"), key, datum) {
        if (string_equal(json_string_value(datum), "null"))
            json_object_del(part(saves, "data"), key);
        else
            json_object_set(part(saves, "data"), key, datum);
    }
}

static bool merge_into_file(Saves *saves, Error *error) {
    json_t *stored = read_saves(saves->path.text, error);
    if (!stored)
        return false;
    merge(stored, saves->pending);
    bool written = stored_write(saves->path.text, FORMAT, stored, error);
    json_decref(stored);
    return written;
}

bool saves_are_pending(const Saves *saves) {
    return *saves->path.text && (json_object_size(part(saves->pending, "bests")) > 0 ||
                                 json_object_size(part(saves->pending, "data")) > 0);
}

bool saves_write(Saves *saves, Error *error) {
    if (!saves_are_pending(saves))
        return true;
    Path folder = path_folder(saves->path.text);
    if (!folder_create(folder.text, error))
        return false;
    FolderLock lock = folder_lock(folder.text);
    bool written = merge_into_file(saves, error);
    folder_unlock(lock);
    if (written) {
        json_decref(saves->pending);
        saves->pending = empty_saves();
    }
    return written;
}

Saves *saves_open(const char *slot) {
    Saves *saves = NEW(Saves);
    saves->pending = empty_saves();
    if (slot) {
        Error error;
        saves->path = path_format("%s/saves/%s.json", folder_for_user().text, slot);
        saves->known = read_saves(saves->path.text, &error);
        if (!saves->known) {
            report("%s", error.text);
            *saves->path.text = '\0';
        }
    }
    if (!saves->known)
        saves->known = empty_saves();
    return saves;
}

void saves_close(Saves *saves) {
    if (!saves)
        return;
    json_decref(saves->known);
    json_decref(saves->pending);
    memory_free(saves);
}

// What they hold.

void saves_each_datum(const Saves *saves, DatumVisitor *visit, void *context) {
    const char *key;
    json_t *datum;
    json_object_foreach(part(saves->known, "data"), key, datum) {
        if (json_is_string(datum) && *key != '@')
            visit(context, key, json_string_value(datum));
    }
}

void saves_put_datum(Saves *saves, const char *key, const char *json) {
    if (*saves->path.text)
        json_object_set_new(part(saves->pending, "data"), key, json_string(json));
}

Name saves_values_key(const Tunables *tunables) {
    uint64_t sum = 0;
    for (size_t i = 0; i < tunables->all.count; i++) {
        const Tunable *tunable = &tunables->all.items[i];
        Hash name = hash_string(HASH_START, tunable->name.text);
        sum += tunable->type == TUNABLE_CHOICE
                   ? hash_string(name, tunable_text(tunable, tunable->value).text)
                   : hash_number(name, tunable->value);
    }
    Name key;
    string_format(key.text, sizeof key.text, "%016" PRIx64, sum);
    return key;
}

double saves_best(const Saves *saves, const Name *values) {
    return json_number_value(part(part(saves->known, "bests"), values->text));
}

void saves_put_best(Saves *saves, const Name *values, double score) {
    json_object_set_new(part(saves->known, "bests"), values->text, json_real(score));
    json_object_set_new(part(saves->pending, "bests"), values->text, json_real(score));
}
