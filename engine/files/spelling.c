#include "files/spelling.h"

#include "base/hash.h"
#include "files/folder.h"

#include <stdatomic.h>
#include <utf8proc.h>

enum { INDEXES_KEPT = 32 };

typedef struct {
    Path folder;
    uint64_t stamp;
    StringList names;
    ARRAY(Hash) spellings; // one for each name
} Index;

// Every file that a variant leaves to its base is first looked for, in vain, beside the variant.
static _Atomic(Index *) kept[INDEXES_KEPT];

static Hash spelling_of(const char *name) {
    utf8proc_int32_t characters[sizeof(Path)];
    utf8proc_ssize_t count =
        utf8proc_decompose((const utf8proc_uint8_t *)name, 0, characters, COUNT_OF(characters),
                           UTF8PROC_NULLTERM | UTF8PROC_DECOMPOSE | UTF8PROC_CASEFOLD);
    if ((size_t)count > COUNT_OF(characters)) // not UTF-8
        return hash_string(HASH_START, name);
    return hash_bytes(HASH_START, characters, (size_t)count * sizeof *characters);
}

static void index_free(Index *index) {
    if (!index)
        return;
    string_list_free(&index->names);
    ARRAY_FREE(&index->spellings);
    memory_free(index);
}

static Index *index_renew(Index *index, const char *folder) {
    uint64_t stamp = folder_stamp(folder);
    if (index && index->stamp == stamp && string_equal(index->folder.text, folder))
        return index;
    index_free(index);
    index = NEW(Index);
    *index =
        (Index){.folder = path_format("%s", folder), .stamp = stamp, .names = folder_names(folder)};
    for (size_t i = 0; i < index->names.count; i++)
        *ARRAY_PUSH(&index->spellings) = spelling_of(index->names.items[i]);
    return index;
}

bool spelling_find(const char *folder, const char *name, Path *found) {
    _Atomic(Index *) *slot = &kept[hash_string(HASH_START, folder) % INDEXES_KEPT];
    Index *index = index_renew(atomic_exchange(slot, NULL), folder);
    Hash wanted = spelling_of(name);
    size_t at = 0;
    while (at < index->names.count && index->spellings.items[at] != wanted)
        at++;
    bool present = at < index->names.count;
    if (present)
        *found = path_format("%s/%s", folder, index->names.items[at]);
    index_free(atomic_exchange(slot, index));
    return present;
}
