// A list that owns its strings, such as the names in a folder. Zeroed, it is empty.
#pragma once

#include "base/memory.h"

typedef ARRAY(char *) NameList;

// Each adds a copy.
void name_list_add(NameList *names, const char *name);
void name_list_add_once(NameList *names, const char *name);
bool name_list_has(const NameList *names, const char *name);
void name_list_sort(NameList *names);
// As name_list_has, but quicker, for a list that is sorted.
bool name_list_search(const NameList *sorted, const char *name);
void name_list_free(NameList *names);
