#include "base/string_list.h"

#include <stdlib.h>
#include <string.h>

void string_list_add(StringList *list, const char *string) {
    *ARRAY_PUSH(list) = memory_copy_string(string);
}

void string_list_add_once(StringList *list, const char *string) {
    if (!string_list_has(list, string))
        string_list_add(list, string);
}

bool string_list_has(const StringList *list, const char *string) {
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i], string) == 0)
            return true;
    return false;
}

static int compare_strings(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void string_list_sort(StringList *list) {
    if (list->count > 0)
        qsort(list->items, list->count, sizeof *list->items, compare_strings);
}

bool string_list_search(const StringList *sorted, const char *string) {
    return sorted->count > 0 &&
           bsearch(&string, sorted->items, sorted->count, sizeof *sorted->items, compare_strings);
}

void string_list_free(StringList *list) {
    for (size_t i = 0; i < list->count; i++)
        memory_free(list->items[i]);
    ARRAY_FREE(list);
}
