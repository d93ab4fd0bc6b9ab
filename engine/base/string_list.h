// A list that owns its strings, such as the names in a folder. Zeroed, it is empty.
#pragma once

#include "base/memory.h"

typedef ARRAY(char *) StringList;

// Each adds a copy.
void string_list_add(StringList *list, const char *string);
void string_list_add_once(StringList *list, const char *string);
bool string_list_has(const StringList *list, const char *string);
void string_list_sort(StringList *list);
// As string_list_has, but quicker, for a list that is sorted.
bool string_list_search(const StringList *sorted, const char *string);
void string_list_free(StringList *list);
