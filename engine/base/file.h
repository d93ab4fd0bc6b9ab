// Files and folders. Every write goes through FileWriter, so a crash or a full disk leaves the old
// file or the new one, whole.
#pragma once

#include "base/error.h"
#include "base/path.h"
#include "base/string_list.h"
#include "base/text.h"

#include <stdio.h>

typedef enum { FILE_MISSING, FILE_REGULAR, FILE_FOLDER, FILE_SPECIAL } FileKind;

typedef struct {
    FileKind kind;
    uint64_t size;
    uint64_t stamp; // differs after any write or replacement; 0 for a missing file
} FileInfo;

FileInfo file_info(const char *path);
// A number that a file or folder keeps when it is renamed or moved on its drive. 0 if it is
// missing.
uint64_t file_identity(const char *path);
bool file_writable(const char *path);
// Absolute, with links followed. False if there is no such file.
bool file_real_path(const char *path, Path *real);

// Appends the file to `text`, refusing one of more than `limit` bytes.
bool file_read(const char *path, size_t limit, Text *text, Error *error);
// Up to `size` bytes from `offset`, which counts from the end if it is negative. Empty if the file
// cannot be read. The caller frees it.
Text file_peek(const char *path, long offset, size_t size);
// Refuses what a person's editor may save but is no UTF-8 text, such as UTF-16, naming the cause.
bool file_check_text(const char *name, const Text *text, Error *error);
bool file_write(const char *path, const void *bytes, size_t length, Error *error);
// Renames a damaged file so that it is not overwritten, and gives the new name.
bool file_set_aside(const char *path, Path *aside);
// STEM-N and the ending, with the least N from `first` on that names no file.
Path file_unused_path(const char *stem, unsigned first, const char *ending);

typedef struct {
    FILE *stream;
    Path path, draft;
} FileWriter;

// Writes to a draft beside `path`; "-" is stdout. End with one of commit and discard.
bool file_begin(FileWriter *writer, const char *path, Error *error);
// The same with no draft, for a log that others read while it grows.
bool file_begin_log(FileWriter *writer, const char *path, Error *error);
bool file_commit(FileWriter *writer, Error *error);
void file_discard(FileWriter *writer);

// The names in a folder, sorted, without the hidden ones. Empty if it cannot be read.
StringList folder_list(const char *path);
// Makes its parents too.
bool folder_create(const char *path, Error *error);

// Where this user's saves go: the folder that SDL calls the preference path. It may not exist yet.
Path folder_for_user(void);
// Where screenshots and other files that the window makes go. A browser downloads them.
Path folder_for_captures(void);
// The user's home, or "".
Path folder_of_home(void);
// The running program, and its folder.
Path file_of_program(void);
Path folder_of_program(void);

// Keeps other copies of Pipit out of a read-change-write of the files in `folder`.
typedef struct {
    intptr_t handle;
} FolderLock;

FolderLock folder_lock(const char *folder);
void folder_unlock(FolderLock lock);
