#include "files/pack/pack.h"

#include "base/format/bytes.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <zip.h>

typedef struct {
    char *name;
    uint64_t index, size;
} Entry;

struct Pack {
    Path path;
    uint64_t stamp;
    zip_t *zip;
    ARRAY(Entry) entries; // sorted by name
};

// Opening costs as much as the list of files is long, and a game asks for them one at a time.
static _Atomic(Pack *) last_used;

static void pack_close(Pack *pack) {
    if (!pack)
        return;
    for (size_t i = 0; i < pack->entries.count; i++)
        memory_free(pack->entries.items[i].name);
    ARRAY_FREE(&pack->entries);
    if (pack->zip)
        zip_discard(pack->zip);
    memory_free(pack);
}

static bool starts_with(const char *path, const char *mark) {
    Text start = file_peek(path, 0, strlen(mark));
    bool marked = bytes_match(&start, 0, mark);
    text_free(&start);
    return marked;
}

// A zip ends with a record of the size and place of its directory, which comes just before. From
// those follows its length. 0 for a file that does not end in a zip, or that starts as one.
static uint64_t attached_length(const char *path) {
    enum { RECORD_BYTES = 22 };
    Text end = file_peek(path, -RECORD_BYTES, RECORD_BYTES);
    uint64_t length =
        bytes_little_endian(&end, 12, 4) + bytes_little_endian(&end, 16, 4) + RECORD_BYTES;
    bool attached = bytes_match(&end, 0, "PK\5\6") && !starts_with(path, "PK");
    text_free(&end);
    return attached && length < file_info(path).size ? length : 0;
}

bool pack_is_attached(const char *path) {
    return attached_length(path) > 0;
}

static bool open_zip(Pack *pack, Error *error) {
    uint64_t length = attached_length(pack->path.text);
    uint64_t start = length ? file_info(pack->path.text).size - length : 0;
    zip_error_t cause;
    zip_error_init(&cause);
    zip_source_t *file =
        zip_source_file_create(pack->path.text, start, (zip_int64_t)length, &cause);
    pack->zip = file ? zip_open_from_source(file, ZIP_RDONLY, &cause) : NULL;
    if (!pack->zip) {
        zip_source_free(file);
        if (zip_error_code_zip(&cause) == ZIP_ER_NOZIP ||
            zip_error_code_zip(&cause) == ZIP_ER_TRUNCATED_ZIP)
            error_set(error, ERROR_FAULT, "not a zip, or one that was cut off");
        else
            error_set(error, ERROR_FAULT, "cannot read: %s", zip_error_strerror(&cause));
    }
    zip_error_fini(&cause);
    return pack->zip;
}

static bool add_entry(Pack *pack, const zip_stat_t *status, Error *error) {
    Path spelt = path_format("/%s", status->name);
    string_replace(spelt.text, "\\", '/');
    if (!*spelt.text || path_is_absolute(spelt.text + 1) || strstr(spelt.text, "/../"))
        return FAIL(error, "the name '%.200s' leads out of the pack", status->name);
    const char *name = spelt.text + (string_starts_with(spelt.text, "/./") ? 2 : 0);
    if (*path_name(name) && !strstr(name, "/.") && !strstr(name, "//") &&
        !strstr(name, "/__MACOSX/"))
        *ARRAY_PUSH(&pack->entries) =
            (Entry){memory_copy_string(name + 1), status->index, status->size};
    return true;
}

static int compare_entries(const void *a, const void *b) {
    const Entry *first = a, *second = b;
    int order = strcmp(first->name, second->name);
    return order ? order : (first->index > second->index) - (first->index < second->index);
}

static bool list_entries(Pack *pack, Error *error) {
    uint64_t count = (uint64_t)zip_get_num_entries(pack->zip, 0), room = MAX_PACK_BYTES;
    if (count > MAX_PACK_FILES)
        return FAIL(error, "holds more than the limit of %d files", MAX_PACK_FILES);
    for (uint64_t i = 0; i < count; i++) {
        zip_stat_t status;
        const char *raw = zip_get_name(pack->zip, i, ZIP_FL_ENC_RAW);
        if (zip_stat_index(pack->zip, i, raw && utf8_is_text(raw, strlen(raw)) ? ZIP_FL_ENC_RAW : 0,
                           &status) != 0)
            return FAIL(error, "cannot read: %s", zip_strerror(pack->zip));
        if (status.size > room)
            return FAIL(error, "unpacks to more than the limit of %zu MB",
                        MAX_PACK_BYTES / MEBIBYTE);
        room -= status.size;
        if (!add_entry(pack, &status, error))
            return false;
    }
    if (pack->entries.count)
        qsort(pack->entries.items, pack->entries.count, sizeof(Entry), compare_entries);
    return true;
}

bool pack_recognise(const char *path) {
    return file_info(path).kind == FILE_REGULAR &&
           (string_ends_with_any_case(path, ".zip") || starts_with(path, "PK\3\4"));
}

Pack *pack_borrow(const char *path, Error *error) {
    uint64_t stamp = file_info(path).stamp;
    Pack *pack = atomic_exchange(&last_used, NULL);
    if (pack && pack->stamp == stamp && string_equal(pack->path.text, path))
        return pack;
    pack_close(pack);
    pack = NEW(Pack);
    *pack = (Pack){.path = path_format("%s", path), .stamp = stamp};
    if (open_zip(pack, error) && list_entries(pack, error))
        return pack;
    pack_close(pack);
    error_prefix(error, "%s", path);
    return NULL;
}

void pack_give_back(Pack *pack) {
    pack_close(atomic_exchange(&last_used, pack));
}

void pack_forget(void) {
    pack_give_back(NULL);
}

// The index of the first entry that does not sort before `name`.
static size_t first_from(const Pack *pack, const char *name) {
    size_t low = 0, high = pack->entries.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (strcmp(pack->entries.items[middle].name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static const Entry *find_entry(const Pack *pack, const char *name) {
    size_t index = first_from(pack, name);
    bool found = index < pack->entries.count && string_equal(pack->entries.items[index].name, name);
    return found ? &pack->entries.items[index] : NULL;
}

static bool is_under(const Pack *pack, size_t index, const char *prefix) {
    return index < pack->entries.count &&
           string_starts_with(pack->entries.items[index].name, prefix);
}

static Path prefix_of(const char *folder) {
    return path_format("%s%s", folder, *folder ? "/" : "");
}

FileKind pack_kind(const Pack *pack, const char *name) {
    if (find_entry(pack, name))
        return FILE_REGULAR;
    Path prefix = prefix_of(name);
    return is_under(pack, first_from(pack, prefix.text), prefix.text) ? FILE_FOLDER : FILE_MISSING;
}

StringList pack_list(const Pack *pack, const char *folder) {
    StringList names = {0};
    Path prefix = prefix_of(folder);
    for (size_t i = first_from(pack, prefix.text); is_under(pack, i, prefix.text); i++) {
        const char *rest = pack->entries.items[i].name + strlen(prefix.text);
        Path name = path_format("%.*s", (int)strcspn(rest, "/"), rest);
        if (!names.count || !string_equal(names.items[names.count - 1], name.text))
            string_list_add(&names, name.text);
    }
    return names;
}

// Stops at the size that the zip stated, since that is the one that was held to the limits.
static bool unpack(Pack *pack, const Entry *entry, Text *bytes, Error *error) {
    zip_file_t *file = zip_fopen_index(pack->zip, entry->index, 0);
    if (!file)
        return FAIL(error, "cannot read: %s", zip_strerror(pack->zip));
    char chunk[16384];
    uint64_t total = 0;
    zip_int64_t length = 0;
    while (total <= entry->size && (length = zip_fread(file, chunk, sizeof chunk)) > 0) {
        text_add(bytes, chunk, (size_t)length);
        total += (uint64_t)length;
    }
    zip_fclose(file);
    return (length == 0 && total == entry->size) || FAIL(error, "the pack is damaged");
}

bool pack_read(Pack *pack, const char *name, size_t limit, Text *bytes, Error *error) {
    const Entry *entry = find_entry(pack, name);
    if (!entry)
        error_set(error, ERROR_FAULT, "the pack has no such file");
    else if (entry->size > limit)
        error_set(error, ERROR_FAULT, "larger than the limit of %g MB", (double)limit / MEBIBYTE);
    else if (unpack(pack, entry, bytes, error))
        return true;
    return FAIL_AT(error, "%s/%s", pack->path.text, name);
}
