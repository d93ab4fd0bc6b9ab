#include "base/name_list.h"

#include <stdlib.h>
#include <string.h>

void name_list_add(NameList *names, const char *name) {
    *ARRAY_PUSH(names) = memory_copy_string(name);
}

void name_list_add_once(NameList *names, const char *name) {
    if (!name_list_has(names, name))
        name_list_add(names, name);
}

bool name_list_has(const NameList *names, const char *name) {
    for (size_t i = 0; i < names->count; i++)
        if (strcmp(names->items[i], name) == 0)
            return true;
    return false;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void name_list_sort(NameList *names) {
    if (names->count > 0)
        qsort(names->items, names->count, sizeof *names->items, compare_names);
}

bool name_list_search(const NameList *sorted, const char *name) {
    return sorted->count > 0 &&
           bsearch(&name, sorted->items, sorted->count, sizeof *sorted->items, compare_names);
}

void name_list_free(NameList *names) {
    for (size_t i = 0; i < names->count; i++)
        memory_free(names->items[i]);
    ARRAY_FREE(names);
}
