// Answers a script's requests for files while it loads, and builds the Setup that repeats that
// load.
#pragma once

#include "files/assets.h"
#include "files/watch.h"

// Where a change gets its files from.
typedef enum {
    FILES_AS_GIVEN,  // the setup's own; a setting that does not fit is an error
    FILES_FROM_DISK, // a setting that no longer fits, or whose default was edited, is dropped
} ChangeFiles;

typedef struct {
    Setup *setup;
    ChangeFiles files;
    const Text *main_text; // stands in for the game's script on disk; may be NULL
    bool restart;
    double start_score;
} Change;

typedef struct {
    Assets *assets;
    Watch watch;
    bool from_recording;

    const Change *change; // the rest is for the load in progress
    Setup *built;
    StringList shipped_folders; // of assets, as the files named them
    StringList folders_before;
    bool knows_folders;
} Loader;

void loader_begin(Loader *loader, const Change *change);
bool loader_source(Loader *loader, SourceRequest request, SourceText *found, Error *error);
bool loader_asset_folder(Loader *loader, const char *name, Error *error);
// Points the assets at this game's folders.
void loader_settle_folders(Loader *loader);
// Gives the Setup, which keeps only the settings that the tunables took. The caller releases it.
Setup *loader_finish(Loader *loader, const Tunables *tunables);
void loader_abandon(Loader *loader);
void loader_free(Loader *loader);
