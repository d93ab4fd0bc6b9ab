#include "files/user/saves.h"

#include "files/user/stored.h"
#include "script/json_fault.h"

#include <math.h>

// Each object has "bests", by values, and "data", whose entries are JSON in strings.
struct Saves {
    Path path; // "" if they are not kept
    json_t *known, *pending;
    Error trouble;
};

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

// The limit is the one that scripts are held to.
static bool is_shallow(const json_t *value, int depth) {
    if (!json_is_array(value) && !json_is_object(value))
        return true;
    bool shallow = depth < MAX_JSON_DEPTH;
    for (size_t i = 0; shallow && i < json_array_size(value); i++)
        shallow = is_shallow(json_array_get(value, i), depth + 1);
    json_t *object = (json_t *)value;
    for (void *at = json_object_iter(object); shallow && at; at = json_object_iter_next(object, at))
        shallow = is_shallow(json_object_iter_value(at), depth + 1);
    return shallow;
}

static bool is_datum(const json_t *text) {
    json_t *value = json_loads(json_string_value(text), JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL);
    bool readable = value && is_shallow(value, 0) && json_string_length(text) <= MAX_JSON_BYTES;
    json_decref(value);
    return readable;
}

static bool is_score(const json_t *score) {
    return json_is_number(score) && fabs(json_number_value(score)) <= WORLD_LIMIT;
}

static size_t drop_damaged(json_t *entries, bool (*is_sound)(const json_t *value)) {
    size_t before = json_object_size(entries);
    const char *key;
    json_t *value;
    void *next;
    json_object_foreach_safe(entries, next, key, value) {
        if (strlen(key) >= sizeof(Name) || !is_sound(value))
            json_object_del(entries, key);
    }
    return before - json_object_size(entries);
}

// NULL if the file is there but must be left alone. One damaged entry does not cost the others.
static json_t *read_saves(const char *path, Error *error) {
    json_t *saves;
    if (!stored_read(path, FORMAT, &saves, error))
        return NULL;
    if (!saves)
        return empty_saves();
    size_t damaged =
        drop_damaged(part(saves, "data"), is_datum) + drop_damaged(part(saves, "bests"), is_score);
    if (!damaged || (stored_set_aside(path, error) && stored_write(path, FORMAT, saves, error)))
        return saves;
    json_decref(saves);
    return NULL;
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

static void read_known(Saves *saves) {
    const char *path = saves->path.text;
    FolderLock lock = folder_lock(path_folder(path).text);
    uint64_t stamp = file_info(path).stamp;
    saves->known = read_saves(path, &saves->trouble);
    if (!saves->known)
        *saves->path.text = '\0';
    else if (stamp && file_info(path).stamp != stamp)
        error_set(&saves->trouble, ERROR_FAULT,
                  "some saved data could not be read; the old file is kept in %s",
                  path_folder(path).text);
    folder_unlock(lock);
}

Saves *saves_open(const char *slot) {
    Saves *saves = NEW(Saves);
    saves->pending = empty_saves();
    if (slot) {
        saves->path = path_format("%s/saves/%s.json", folder_for_user().text, slot);
        read_known(saves);
    }
    if (!saves->known)
        saves->known = empty_saves();
    return saves;
}

const char *saves_trouble(const Saves *saves) {
    return saves->trouble.text;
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
        sum += tunable_is_string(tunable)
                   ? hash_string(name, tunable_text(tunable, tunable->value).text)
                   : hash_number(name, tunable->value);
    }
    return name_of(hash_text(sum).text);
}

double saves_best(const Saves *saves, const Name *values) {
    return json_number_value(part(part(saves->known, "bests"), values->text));
}

void saves_put_best(Saves *saves, const Name *values, double score) {
    json_object_set_new(part(saves->known, "bests"), values->text, json_real(score));
    json_object_set_new(part(saves->pending, "bests"), values->text, json_real(score));
}
