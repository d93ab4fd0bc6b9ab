// A pack is a zip. It is read in place: nothing is ever unpacked onto the disk.
#pragma once

#include "base/file.h"

enum { MAX_PACK_FILES = 30000 };
#define MAX_PACK_BYTES (512 * MEBIBYTE) // once unpacked

typedef struct Pack Pack;

// Whether the file is meant as a pack, by its name or by how it begins.
bool pack_recognise(const char *path);

// Whether the file is something else, such as a program, with a pack after its end.
bool pack_is_attached(const char *path);

// The pack is the caller's alone until it is given back. The last one used is kept open.
Pack *pack_borrow(const char *path, Error *error);
void pack_give_back(Pack *pack);
// Closes the one that is kept open.
void pack_forget(void);

// Names have forward slashes whatever made the zip, and "" is its top. Hidden files are left out.
FileKind pack_kind(const Pack *pack, const char *name);
StringList pack_list(const Pack *pack, const char *folder);
bool pack_read(Pack *pack, const char *name, size_t limit, Text *bytes, Error *error);

// Writing, in memory.

typedef struct PackWriter PackWriter;

PackWriter *pack_begin(void);
// Takes over the bytes, and leaves the Text empty.
bool pack_add(PackWriter *writer, const char *name, Text *bytes, Error *error);
bool pack_add_program(PackWriter *writer, const char *name, Text *bytes, Error *error);
// Ends the pack, and appends it to `zip`.
bool pack_finish(PackWriter *writer, Text *zip, Error *error);
void pack_writer_free(PackWriter *writer);
