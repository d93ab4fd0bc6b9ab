#include "files/loader.h"

#include "files/locate.h"
#include "files/user/pictures.h"

static Path shipped(const char *folder) {
    return path_join(locate_shipped(), folder);
}

static bool reads_disk(const Loader *loader) {
    return loader->change->files == FILES_FROM_DISK;
}

void loader_begin(Loader *loader, const Change *change) {
    const Setup *given = change->setup;
    loader->change = change;
    loader->knows_folders = false;
    loader->built = reads_disk(loader) ? setup_create(setup_games(given), &given->settings)
                                       : setup_with(given, &given->settings);
}

// Finding a file.

static size_t index_of_path(const Setup *setup, const char *path) {
    for (size_t i = 0; i < setup->files.count; i++)
        if (string_equal(setup->files.items[i]->path.text, path))
            return i;
    return NOT_FOUND;
}

// The file that answered the same request in the last load, or NULL.
static const Source *last_answer(const Loader *loader, SourceRequest request, const char *asker) {
    const Setup *given = loader->change->setup;
    request.asked_by = asker ? index_of_path(given, asker) : NOT_FOUND;
    size_t file = asker && request.asked_by == NOT_FOUND ? NOT_FOUND : setup_answer(given, request);
    return file == NOT_FOUND ? NULL : given->files.items[file];
}

// Whether the last load's file can be used without a new search. That is so for a shipped file that
// nothing can override, and for a game that the user named: an editor may remove that for a moment
// while saving, and a search would then find a shipped game of the same name.
static bool still_answers(const Source *source, SourceRequest request, const char *asker) {
    return !asker || (locate_is_shipped(source->path.text) &&
                      (request.kind == SOURCE_GAME || locate_is_shipped(asker)));
}

// Dots stand for folders. One at the start comes from a library that put "" before ".part".
static Path dots_as_slashes(const char *name) {
    Path file = path_format("%.900s", name + (name[0] == '.' && !strchr("./\\", name[1])));
    string_replace(file.text, ".", '/');
    return file;
}

static Lookup find_module_file(Loader *loader, const char *folder, const char *file, Path *path,
                               Error *error) {
    Lookup lookup = folder_find(folder, file, path, error);
    if (lookup == LOOKUP_ABSENT && string_starts_with(file, "lib/"))
        lookup = folder_find(shipped("scripts").text, file, path, error);
    if (lookup == LOOKUP_ABSENT)
        watch_file(&loader->watch, path_join(folder, file).text);
    return lookup;
}

// A name with a slash or with .lua is first tried as a path, with its dots left alone.
static bool find_module(Loader *loader, const char *folder, const char *name, Path *path,
                        Error *error) {
    bool has_ending = locate_is_script(name);
    Path plain = dots_as_slashes(name);
    const Path files[] = {
        path_format("%.900s%s", has_ending || strpbrk(name, "/\\") ? name : plain.text,
                    has_ending ? "" : ".lua"),
        path_format("%s.lua", plain.text),
        path_format("%s/init.lua", plain.text),
    };
    Lookup lookup = LOOKUP_ABSENT;
    for (size_t i = 0; i < COUNT_OF(files) && lookup == LOOKUP_ABSENT; i++)
        lookup = find_module_file(loader, folder, files[i].text, path, error);
    if (lookup != LOOKUP_ABSENT)
        return lookup == LOOKUP_FOUND;
    return FAIL(error, "no module is named '%s': there is no %s or %s beside the game", name,
                files[0].text, files[2].text);
}

static bool find_data(Loader *loader, const char *script, const char *name, Path *path,
                      Error *error) {
    Lookup lookup = locate_data(script, name, path, error);
    if (lookup == LOOKUP_FOUND ||
        folder_find(shipped("assets").text, name, path,
                    IGNORE_ERROR("the game's own folder gives the message")) == LOOKUP_FOUND)
        return true;
    if (lookup == LOOKUP_REFUSED)
        return false;
    watch_file(&loader->watch, path_join(path_folder(script).text, name).text);
    return FAIL(error, "there is no file '%s' beside the game", name);
}

static bool find(Loader *loader, SourceRequest request, Path *path, Error *error) {
    const char *asker = request.asked_by == NOT_FOUND
                            ? NULL
                            : loader->built->files.items[request.asked_by]->path.text;
    const Source *known = last_answer(loader, request, asker);
    if (known && still_answers(known, request, asker)) {
        *path = known->path;
        return true;
    }
    if (!asker)
        return locate_game(request.name, NULL, path, error);
    if (request.kind == SOURCE_GAME)
        return locate_game(request.name, path_folder(asker).text, path, error);
    if (request.kind == SOURCE_MODULE)
        return find_module(loader, path_folder(asker).text, request.name, path, error);
    return find_data(loader, asker, request.name, path, error);
}

// Labels.

// The last `count` parts of a path.
static const char *tail(const char *path, size_t count) {
    const char *start = path + strlen(path);
    while (start > path && (start[-1] != '/' || --count > 0))
        start--;
    return start;
}

static size_t count_parts(const char *path) {
    size_t count = 1;
    while ((path = strchr(path + 1, '/')))
        count++;
    return count;
}

static bool label_is_taken(const Setup *setup, const char *label) {
    for (size_t i = 0; i < setup->files.count; i++)
        if (string_equal(setup->files.items[i]->label.text, label))
            return true;
    return false;
}

// The part of a module's path after the folder that it was looked for in.
static const char *module_path(const Source *game, const char *path) {
    bool is_library = path_is_inside(path, shipped("scripts/lib").text);
    Path folder = is_library ? shipped("scripts") : path_folder(game->path.text);
    return path_is_inside(path, folder.text) ? path + strlen(folder.text) : path_name(path);
}

// As short as it can be and still say which file is meant.
static const char *label_for(const Setup *setup, SourceRequest request, const char *path) {
    size_t parts = locate_is_main(path) ? 2 : 1;
    if (request.kind == SOURCE_MODULE)
        parts = count_parts(module_path(setup->files.items[request.asked_by], path));
    if (request.kind == SOURCE_DATA && *request.name)
        parts = count_parts(request.name);
    while (label_is_taken(setup, tail(path, parts)) && tail(path, parts) != path)
        parts++;
    return tail(path, parts);
}

// Reading it.

// Shares the text of a file that has not changed.
static Source *source_of(const Loader *loader, const char *path, const char *label, Text text) {
    const Setup *given = loader->change->setup;
    size_t index = index_of_path(given, path);
    Source *known = index == NOT_FOUND ? NULL : given->files.items[index];
    if (!known || !text_equal(&known->text, &text) || !string_equal(known->label.text, label))
        return source_create(path, label, text);
    text_free(&text);
    return source_retain(known);
}

static bool check_source(const char *label, const Text *text, Error *error) {
    if (*text_string(text) == '\x1B')
        return FAIL(error, "%s: bytecode is never run; a game needs its Lua source", label);
    return file_check_text(label, text, error);
}

static bool read_file(Loader *loader, SourceRequest request, const char *path, Error *error) {
    Setup *built = loader->built;
    const Text *stand_in = built->files.count == 0 ? loader->change->main_text : NULL;
    const char *label = label_for(built, request, path);
    Text text = {0};
    if (built->files.count == MAX_SOURCES)
        return FAIL(error, "more than the limit of %d files", MAX_SOURCES);
    watch_file(&loader->watch, path);
    if (stand_in)
        text_add(&text, text_string(stand_in), stand_in->length);
    bool read = (stand_in || folder_read(path, MAX_SOURCE_BYTES, &text, error)) &&
                check_source(label, &text, error);
    if (read)
        *ARRAY_PUSH(&built->files) = source_of(loader, path, label, text);
    else
        text_free(&text);
    return read;
}

static size_t answer_from_disk(Loader *loader, SourceRequest request, Error *error) {
    Path path;
    if (loader->from_recording) {
        error_set(error, ERROR_FAULT, "the recording does not hold '%s'", request.name);
        return NOT_FOUND;
    }
    if (!find(loader, request, &path, error))
        return NOT_FOUND;
    if (index_of_path(loader->built, path.text) == NOT_FOUND &&
        !read_file(loader, request, path.text, error))
        return NOT_FOUND;
    size_t index = index_of_path(loader->built, path.text);
    setup_link(loader->built, request, index);
    return index;
}

bool loader_source(Loader *loader, SourceRequest request, SourceText *found, Error *error) {
    size_t index = setup_answer(loader->built, request);
    if (index == NOT_FOUND && (index = answer_from_disk(loader, request, error)) == NOT_FOUND)
        return false;
    Source *source = loader->built->files.items[index];
    *found = (SourceText){
        index,           source->label.text, text_string(&source->text), source->text.length,
        source->extends, source->hash};
    return true;
}

// Where assets are looked for.

bool loader_asset_folder(Loader *loader, const char *name, Error *error) {
    Path folder = path_format("%s/%.200s", shipped("assets").text, name);
    Lookup lookup = string_list_has(&loader->assets->folders, folder.text)
                        ? LOOKUP_FOUND
                        : folder_find_any(shipped("assets").text, name, &folder, error);
    if (lookup == LOOKUP_FOUND)
        string_list_add_once(&loader->shipped_folders, folder.text);
    return lookup == LOOKUP_FOUND || loader->from_recording ||
           FAIL(error,
                "assets names a folder of Pipit's own art, and there is none called '%s'; "
                "a game's own files are found beside it",
                name);
}

static bool has_foreign_file(const Setup *setup) {
    for (size_t i = 0; i < setup->files.count; i++)
        if (setup->files.items[i]->foreign)
            return true;
    return false;
}

static bool is_all_shipped(const Setup *setup) {
    for (size_t i = 0; i < setup->files.count; i++)
        if (!locate_is_shipped(setup->files.items[i]->path.text))
            return false;
    return true;
}

// What lies beside a lone script may be personal, so no foreign script gets to name any of it.
static bool may_look_beside(const Setup *setup, const Source *script) {
    const char *path = script->path.text;
    return locate_is_shipped(path) || (!script->foreign && locate_is_script(path) &&
                                       (!has_foreign_file(setup) || locate_owns_folder(path)));
}

static void add_folder_of(StringList *folders, const Setup *setup, size_t file) {
    const Source *script = setup->files.items[file];
    Path folder = path_folder(script->path.text);
    if (!string_equal(folder.text, shipped("scripts").text) && may_look_beside(setup, script))
        string_list_add_once(folders, folder.text);
}

// Beside the strongest file first, so that a variant's picture takes the place of its base's.
void loader_settle_folders(Loader *loader) {
    const Setup *setup = loader->built;
    StringList folders = {0};
    for (size_t i = setup->links.count; i-- > 0;)
        if (setup->links.items[i].asked_by == NOT_FOUND)
            add_folder_of(&folders, setup, setup->links.items[i].file);
    for (size_t i = 0; i < setup->links.count; i++)
        if (setup->links.items[i].kind == SOURCE_GAME)
            add_folder_of(&folders, setup, setup->links.items[i].file);
    for (size_t i = loader->shipped_folders.count; i-- > 0;)
        string_list_add_once(&folders, loader->shipped_folders.items[i]);
    string_list_add_once(&folders, shipped("assets").text);
    if (!loader->from_recording && is_all_shipped(setup))
        string_list_add_once(&folders,
                             pictures_folder().text); // where a user may have put some by hand
    for (size_t i = 0; i < loader->assets->folders.count && !loader->knows_folders; i++)
        string_list_add_once(&loader->folders_before, loader->assets->folders.items[i]);
    loader->knows_folders = true;
    assets_search_in(loader->assets, folders);
}

// Ending.

static void end(Loader *loader) {
    string_list_free(&loader->shipped_folders);
    string_list_free(&loader->folders_before);
    loader->built = NULL;
    loader->change = NULL;
}

Setup *loader_finish(Loader *loader, const Tunables *tunables) {
    Setup *setup = loader->built;
    for (size_t i = setup->settings.count; reads_disk(loader) && i-- > 0;) {
        Name name = setup->settings.items[i].name;
        size_t index = FIND_INDEXED(&tunables->all, name.text);
        if (index == NOT_FOUND || !tunables->all.items[index].has_setting)
            settings_drop(&setup->settings, name.text);
    }
    end(loader);
    return setup;
}

void loader_abandon(Loader *loader) {
    if (loader->knows_folders) {
        assets_search_in(loader->assets, loader->folders_before);
        loader->folders_before = (StringList){0};
    }
    setup_release(loader->built);
    end(loader);
}

void loader_free(Loader *loader) {
    watch_free(&loader->watch);
}
