// A Setup is everything that a load of the game depends on: the text of each file and the values
// that override them. It never changes once made, so the timeline, recordings and other threads
// share it, and loading it again gives the same game whatever has happened on disk.
#pragma once

#include "base/file.h"
#include "script/script.h"

#include <stdatomic.h>

typedef struct {
    atomic_uint owners;
    Path path;
    Path label;   // short, for messages
    Text text;    // exactly as on disk
    Hash hash;    // of that
    bool extends; // it calls `extends`
    bool foreign; // it came in a recording, and nothing shows that it was ever at that path
} Source;

// A file, and the request that it answered.
typedef struct {
    SourceKind kind;
    char *name;
    size_t asked_by;
    size_t file; // in Setup.files
} SourceLink;

typedef struct {
    atomic_uint owners;
    StringList games;      // as the user named them: the game, then its mods
    ARRAY(Source *) files; // in the order of loading, which Place.file counts
    ARRAY(SourceLink) links;
    Settings settings;
} Setup;

#define MAX_SOURCE_BYTES (16 * MEBIBYTE)
enum { MAX_SOURCES = 2000 };

// With no files yet: loading it reads them from disk.
Setup *setup_create(GameNames games, const Settings *settings);
// The same files with other settings.
Setup *setup_with(const Setup *setup, const Settings *settings);
// These take NULL too.
Setup *setup_retain(Setup *setup);
void setup_release(Setup *setup);
void setup_replace(Setup **held, Setup *setup);
GameNames setup_games(const Setup *setup);
// Which of the files is the script of one of the `games`.
size_t setup_file_of_game(const Setup *setup, const char *game);
// The script of the game itself, as opposed to its mods and bases.
const Source *setup_main(const Setup *setup);
bool setup_same_files(const Setup *a, const Setup *b);
bool setup_equal(const Setup *a, const Setup *b);

// For building a Setup. The source takes over the text.
Source *source_create(const char *path, const char *label, Text text);
Source *source_retain(Source *source);
void source_release(Source *source);
void setup_link(Setup *setup, SourceRequest request, size_t file);
// NOT_FOUND if the request was never made.
size_t setup_answer(const Setup *setup, SourceRequest request);
