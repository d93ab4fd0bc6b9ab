// What file.c needs from each operating system. Failures set errno.
#pragma once

#include "base/file.h"

FILE *file_system_open(const char *path, const char *mode);
// Creates a file of its own beside `target`, with the target's permissions, and names it in
// `draft`.
FILE *file_system_open_draft(const char *target, Path *draft);
bool file_system_sync(FILE *stream);
bool file_system_replace(const char *from, const char *to);
bool file_system_remove(const char *path);
bool file_system_make_folder(const char *path);
void file_system_list(const char *path, StringList *names);
