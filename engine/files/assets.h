// The images, sounds and fonts that a game has named, and the files behind them. Nothing is decoded
// here. An id is an index from 1, and keeps its meaning through reloads and rewinds.
#pragma once

#include "files/setup.h"

typedef struct {
    char *name;
    AssetKind kind;
    char *path;       // "" if a recording's asset is no longer there
    uint64_t stamp;   // of the file
    uint32_t version; // grows when the file changes
    bool checked;     // the file, as it now is, has passed assets_read
    Vector size;      // of an image that has
} Asset;

typedef struct {
    ARRAY(Asset) all;
    ARRAY(AssetId) by_name; // a hash table
    StringList folders;     // searched in order
    uint32_t version;       // grows when any asset is added or changes
    Hash folders_stamp;
    size_t next_to_poll;
    uint64_t unsettled_stamp; // of what is next to poll, at the last look
} Assets;

enum { MAX_ASSETS = 20000, MAX_IMAGE_SIDE = 8192 };
#define MAX_ASSET_BYTES (64 * MEBIBYTE)

const Asset *assets_get(const Assets *assets, AssetId id);
// The file's bytes, once its header shows a known format and a size within the limits.
bool assets_read(const Asset *asset, Text *bytes, Error *error);

// 0 if the name has not been asked for.
AssetId assets_known(const Assets *assets, const char *name);
// A file that is missing or broken gets an id too. 0 if the name cannot be one of that kind.
AssetId assets_add(Assets *assets, const char *name, AssetKind kind, Error *error);
// Whether the file is there and passes assets_read.
bool assets_check(Assets *assets, AssetId id, Error *error);
// Adds what a script mentions in quotes, so that it is ready before it is first used.
void assets_add_mentioned_in(Assets *assets, const Source *source);
void assets_add_mentioned(Assets *assets, const Setup *setup);
// Takes over the list, and looks for every file again if it is not the one in use.
void assets_search_in(Assets *assets, StringList folders);
// Looks for every file again, and gives the last that has changed, or NULL.
const Asset *assets_refresh(Assets *assets);
// Looks at a few files each time, and refreshes once one has changed.
const Asset *assets_poll(Assets *assets);
void assets_free(Assets *assets);
