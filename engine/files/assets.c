#include "files/assets.h"

#include "files/asset_format.h"
#include "files/lookup.h"
#include "files/source/lexer.h"
#include "files/user/pictures.h"

enum { MAX_NAME_BYTES = 400 };

static const char *const NOUNS[] = {
    [ASSET_IMAGE] = "image", [ASSET_SOUND] = "sound", [ASSET_FONT] = "font"};

const Asset *assets_get(const Assets *assets, AssetId id) {
    return id > 0 && id <= assets->all.count ? &assets->all.items[id - 1] : NULL;
}

bool assets_read(const Asset *asset, Text *bytes, Error *error) {
    if (!*asset->path)
        return FAIL(error, "%s: no such file", asset->name);
    return folder_read(asset->path, MAX_ASSET_BYTES, bytes, error) &&
           asset_check_bytes(asset->name, asset->kind, bytes, error);
}

// Names.

static AssetId *slot_for(const Assets *assets, const char *name) {
    size_t slot = hash_string(HASH_START, name) % assets->by_name.count;
    for (AssetId id; (id = assets->by_name.items[slot]); slot = (slot + 1) % assets->by_name.count)
        if (string_equal(assets_get(assets, id)->name, name))
            break;
    return &assets->by_name.items[slot];
}

AssetId assets_known(const Assets *assets, const char *name) {
    return assets->by_name.count ? *slot_for(assets, name) : 0;
}

static void make_room_for_name(Assets *assets) {
    if (2 * assets->all.count < assets->by_name.count)
        return;
    size_t slots = 4 * assets->all.count + 64;
    memset(ARRAY_RESERVE(&assets->by_name, slots), 0, slots * sizeof(AssetId));
    assets->by_name.count = slots;
    for (size_t i = 0; i < assets->all.count; i++)
        *slot_for(assets, assets->all.items[i].name) = (AssetId)i + 1;
}

// Files.

static Lookup look_for(const Assets *assets, const char *name, Path *found, Error *error) {
    Lookup lookup = LOOKUP_ABSENT;
    for (size_t i = 0; i < assets->folders.count && lookup == LOOKUP_ABSENT; i++)
        lookup = folder_find(assets->folders.items[i], name, found, error);
    return lookup == LOOKUP_ABSENT && pictures_find(name, found) ? LOOKUP_FOUND : lookup;
}

// True if the file has changed, or the name now leads to another.
static bool find_again(Assets *assets, Asset *asset) {
    Path path;
    if (look_for(assets, asset->name, &path,
                 IGNORE_ERROR("drawing or playing it reports that it is gone")) != LOOKUP_FOUND)
        *path.text = '\0';
    uint64_t stamp = *path.text ? folder_stamp(path.text) : 0;
    if (stamp == asset->stamp && string_equal(path.text, asset->path))
        return false;
    memory_free(asset->path);
    asset->path = memory_copy_string(path.text);
    asset->stamp = stamp;
    asset->checked = false;
    asset->version++;
    assets->version++;
    return true;
}

static bool explain_absence(const Assets *assets, const Asset *asset, Error *error) {
    if (look_for(assets, asset->name, &(Path){""}, error) == LOOKUP_REFUSED)
        return false;
    Suggestion suggestion = suggest_for(asset->name);
    for (size_t i = 0; i < assets->folders.count; i++) {
        StringList names = folder_names(assets->folders.items[i]);
        AssetKind kind;
        for (size_t j = 0; j < names.count; j++)
            if (asset_kind_of_name(names.items[j], &kind) && kind == asset->kind)
                suggest_offer(&suggestion, names.items[j]);
        string_list_free(&names);
    }
    return FAIL(error, "no %s file is named '%s'%s", NOUNS[asset->kind], asset->name,
                *suggestion.closest ? suggest_hint(&suggestion) : "");
}

bool assets_check(Assets *assets, AssetId id, Error *error) {
    Asset *asset = &assets->all.items[id - 1];
    if (asset->checked)
        return true;
    if (!*asset->path && !find_again(assets, asset))
        return explain_absence(assets, asset, error);
    Text bytes = {0};
    asset->checked = assets_read(asset, &bytes, error);
    if (asset->checked && asset->kind == ASSET_IMAGE)
        asset->size = asset_image_size(&bytes);
    text_free(&bytes);
    return asset->checked;
}

static AssetId add_name(Assets *assets, const char *name, AssetKind kind, Error *error) {
    if (strlen(name) > MAX_NAME_BYTES)
        return FAIL(error, "'%.40s...' is too long for a file's name", name);
    if (assets->all.count == MAX_ASSETS)
        return FAIL(error, "more than the limit of %d images and sounds", MAX_ASSETS);
    make_room_for_name(assets);
    Asset *asset = ARRAY_PUSH(&assets->all);
    *asset = (Asset){memory_copy_string(name), kind, memory_copy_string(""), .version = 1};
    assets->version++;
    find_again(assets, asset);
    return *slot_for(assets, name) = (AssetId)assets->all.count;
}

AssetId assets_add(Assets *assets, const char *name, AssetKind kind, Error *error) {
    AssetId id = assets_known(assets, name);
    AssetKind by_name = id ? assets_get(assets, id)->kind : kind;
    if ((id || asset_kind_of_name(name, &by_name)) && by_name != kind)
        return FAIL(error, "'%s' is %s %s, not %s %s", name, by_name == ASSET_IMAGE ? "an" : "a",
                    NOUNS[by_name], kind == ASSET_IMAGE ? "an" : "a", NOUNS[kind]);
    return id ? id : add_name(assets, name, kind, error);
}

static void add_if_present(Assets *assets, Token string) {
    Path name = path_format("%.*s", (int)string.length - 2, string.start + 1);
    AssetKind kind;
    if (asset_kind_of_name(name.text, &kind) && !assets_known(assets, name.text) &&
        look_for(assets, name.text, &(Path){""}, IGNORE_ERROR("a string need not name a file")) ==
            LOOKUP_FOUND)
        add_name(assets, name.text, kind, IGNORE_ERROR("it is reported if the game uses it"));
}

void assets_add_mentioned_in(Assets *assets, const Source *source) {
    const char *cursor = lexer_start(text_string(&source->text));
    for (Token token; (token = lexer_next(&cursor)).kind != TOKEN_END;)
        if (token.kind == TOKEN_STRING && token.length > 6 && token.length < MAX_NAME_BYTES &&
            memchr(token.start + token.length - 6, '.', 2))
            add_if_present(assets, token);
}

void assets_add_mentioned(Assets *assets, const Setup *setup) {
    for (size_t i = 0; i < setup->files.count; i++)
        assets_add_mentioned_in(assets, setup->files.items[i]);
}

// Changes.

// A folder's stamp changes when a file is added to it, and that file may take another's place.
static Hash stamp_of_folders(const StringList *folders) {
    Hash stamp = HASH_START;
    for (size_t i = 0; i < folders->count; i++)
        stamp =
            hash_integer(hash_string(stamp, folders->items[i]), folder_stamp(folders->items[i]));
    return stamp;
}

static uint64_t stamp_of_file(const Asset *asset) {
    return *asset->path ? folder_stamp(asset->path) : 0;
}

const Asset *assets_refresh(Assets *assets) {
    const Asset *changed = NULL;
    Hash before = assets->folders_stamp;
    assets->folders_stamp = stamp_of_folders(&assets->folders);
    bool moved = assets->folders_stamp != before;
    for (size_t i = 0; i < assets->all.count; i++) {
        Asset *asset = &assets->all.items[i];
        bool doubtful = moved || !*asset->path || strpbrk(asset->name, "/\\") ||
                        stamp_of_file(asset) != asset->stamp;
        if (doubtful && find_again(assets, asset))
            changed = asset;
    }
    return changed;
}

void assets_search_in(Assets *assets, StringList folders) {
    bool same = folders.count == assets->folders.count;
    for (size_t i = 0; i < folders.count && same; i++)
        same = string_equal(folders.items[i], assets->folders.items[i]);
    string_list_free(&assets->folders);
    assets->folders = folders;
    if (!same)
        assets_refresh(assets);
}

// An image that is still being written would show as broken, so polling stays on a changed file
// until its stamp is the same twice. After the last file come the folders.
const Asset *assets_poll(Assets *assets) {
    for (size_t count = 4 + assets->all.count / 16; count > 0; count--) {
        size_t index = assets->next_to_poll % (assets->all.count + 1);
        bool is_file = index < assets->all.count;
        uint64_t stamp =
            is_file ? stamp_of_file(&assets->all.items[index]) : stamp_of_folders(&assets->folders);
        if (stamp != (is_file ? assets->all.items[index].stamp : assets->folders_stamp)) {
            bool settled = stamp == assets->unsettled_stamp;
            assets->unsettled_stamp = stamp;
            return settled ? assets_refresh(assets) : NULL;
        }
        assets->next_to_poll++;
    }
    return NULL;
}

void assets_free(Assets *assets) {
    for (size_t i = 0; i < assets->all.count; i++) {
        memory_free(assets->all.items[i].name);
        memory_free(assets->all.items[i].path);
    }
    ARRAY_FREE(&assets->all);
    ARRAY_FREE(&assets->by_name);
    string_list_free(&assets->folders);
}
