// extends and require, and the order in which a game's files run.
//
// Every override must be known before the base runs, so the strongest file starts first, and its
// `extends` runs all the weaker ones before it returns. Mods stack on the game's own base.
#include "script/vm/core.h"

#include "base/path.h"

enum { MAX_LAYERS = 32 };

typedef struct {
    ARRAY(SourceText) waiting; // the next to start is last
    SourceText root;           // the base that extends nothing; it has no text until it is known
    size_t layers;
} Loader;

// Holds each module's value under its file's index, and under "GAME NAME" for each name that
// has led to it. Under -1 - index is the start of its neighbours' names, such as "lib.".
static const char MODULES;

static Loader *loader_of(lua_State *L) {
    return api_state(script_of(L), files);
}

static ScriptFile *file_at(lua_State *L, size_t index) {
    return &core_of(L)->files.items[index];
}

static bool is_named_look(const char *label) {
    return string_equal_any_case(path_name(label), "look.lua") ||
           string_ends_with_any_case(label, "_look.lua");
}

static Hash hash_request(lua_State *L, SourceRequest request, size_t index) {
    if (request.asked_by == NOT_FOUND)
        return index;
    return hash_string(file_at(L, request.asked_by)->request + request.kind, request.name);
}

static size_t find_in_last_load(const Script *last, const char *label, Hash request) {
    size_t found = NOT_FOUND;
    for (size_t i = 0; last && i < last->core->files.count; i++) {
        const ScriptFile *file = &last->core->files.items[i];
        if (file->label && string_equal(file->label, label))
            return i;
        if (file->label && file->request == request)
            found = i;
    }
    return found;
}

static void note_file(lua_State *L, const SourceText *source, SourceRequest request) {
    Core *core = core_of(L);
    while (core->files.count <= source->index)
        *API_PUSH(L, &core->files) = (ScriptFile){0};
    if (file_at(L, source->index)->label)
        return;
    Hash asked = hash_request(L, request, source->index);
    lua_pushstring(L, source->label);
    *file_at(L, source->index) = (ScriptFile){
        .label = api_keep_string(L, -1),
        .text = source->text,
        .text_hash = source->hash,
        .request = asked,
        .before = find_in_last_load(core->order->last, source->label, asked),
        .kind = request.kind,
        .game = request.kind == SOURCE_GAME ? source->index : request.asked_by,
        .base = NOT_FOUND,
        .is_look = request.kind == SOURCE_MODULE && is_named_look(source->label),
    };
    lua_pop(L, 1);
}

// A recording does not hold why a file could not be read, so a pcall is not told either.
static bool try_fetch(lua_State *L, SourceRequest request, SourceText *source, Error *error) {
    const ScriptHost *host = script_of(L)->host;
    bool found = host->source(host->context, request, source, error);
    if (found)
        note_file(L, source, request);
    else if (call_stack_is_protected(vm_of(L)))
        error_set(error, ERROR_FAULT, "'%s' is missing or cannot be read", request.name);
    return found;
}

SourceText api_source_at(lua_State *L, SourceKind kind, const char *name, Place place) {
    SourceText source;
    Error error;
    SourceRequest request = {kind, name, file_at(L, api_place(L).file)->game};
    if (!try_fetch(L, request, &source, &error))
        api_error_at(L, place, "%s", error.text);
    return source;
}

SourceText api_source(lua_State *L, SourceKind kind, const char *name) {
    return api_source_at(L, kind, name, api_place(L));
}

const char *api_source_text(lua_State *L, size_t file) {
    return file_at(L, file)->text;
}

static void compile(lua_State *L, const SourceText *source) {
    const char *start = string_skip_bom(source->text);
    if (*start == '#')
        start += strcspn(start, "\r\n");
    size_t length = source->length - (size_t)(start - source->text);
    lua_pushfstring(L, "@%s", source->label);
    if (luaL_loadbufferx(L, start, length, lua_tostring(L, -1), "t") != LUA_OK)
        errors_bad_syntax(L, source);
    lua_remove(L, -2);
}

// A file that has not been edited keeps its code, and so do the functions that play made from it.
static void push_file(lua_State *L, const SourceText *source) {
    globals_give_way(L, source->text);
    const Script *last = core_of(L)->order->last;
    ScriptFile *file = file_at(L, source->index);
    const ScriptFile *before =
        file->before == NOT_FOUND ? NULL : &last->core->files.items[file->before];
    uint64_t serial = vm_of(L)->next_serial;
    if (before && before->code && before->text_hash == source->hash &&
        string_equal(before->label, source->label)) {
        code_push(L, file->code = before->code);
    } else {
        compile(L, source);
        file->code = code_describe(L, -1, source->text);
    }
    vm_anchor(L, file->code);
    *heap_serial(L, -1) = serial; // the compiler makes tables of its own
    vm_of(L)->next_serial = serial + 1;
}

// Games.

static void run_once(lua_State *L, SourceText source) {
    if (file_at(L, source.index)->code)
        return;
    push_file(L, &source);
    api_call(L, 0, 0);
}

static void run_weaker_files(lua_State *L) {
    Loader *loader = loader_of(L);
    while (loader->waiting.count > 0) {
        SourceText next = loader->waiting.items[--loader->waiting.count];
        if (next.extends) {
            run_once(L, next);
        } else if (next.index == 0) {
            loader->root = next;
        } else { // a mod that only adds
            run_weaker_files(L);
            run_once(L, next);
        }
    }
    if (loader->root.text)
        run_once(L, loader->root);
}

static void add_layer(lua_State *L, SourceText source) {
    Loader *loader = loader_of(L);
    if (++loader->layers > MAX_LAYERS)
        api_error(L, "more than the limit of %d games, variants and mods on one another",
                  MAX_LAYERS);
    *API_PUSH(L, &loader->waiting) = source;
}

void files_run(lua_State *L) {
    GameNames games = core_of(L)->order->games;
    for (size_t i = 0; i < games.count; i++) {
        SourceText source;
        Error error;
        if (!try_fetch(L, (SourceRequest){SOURCE_GAME, games.names[i], NOT_FOUND}, &source, &error))
            errors_abandon(L, &error);
        add_layer(L, source);
    }
    run_weaker_files(L);
}

static void set_base(lua_State *L, size_t variant, size_t base) {
    ScriptFile *file = file_at(L, variant);
    if (file->kind != SOURCE_GAME || file->base != NOT_FOUND)
        api_error(L, "extends comes once, at the top of a game's own file");
    for (size_t link = base; link != NOT_FOUND; link = file_at(L, link)->base)
        if (link == variant)
            api_error(L, "a cycle of extends: %s leads back to %s", file_at(L, base)->label,
                      file->label);
    file->base = base;
}

static int l_extends(lua_State *L) {
    api_at_most(L, 2);
    api_declaring(L, "extends");
    SourceText base = api_source(L, SOURCE_GAME, api_string(L, 1, "the game to extend"));
    set_base(L, api_place(L).file, base.index);
    if (!lua_isnoneornil(L, 2))
        tunable_note_overrides(L, 2);
    if (base.extends)
        add_layer(L, base);
    else
        loader_of(L)->root = base;
    run_weaker_files(L);
    return 0;
}

// Modules.

static bool is_separator(char letter) {
    return letter == '.' || letter == '/' || letter == '\\';
}

// "./x" and "../x" start from the module that asks. Gives the name from the game's folder.
static Path full_name(lua_State *L, int modules, size_t asker, const char *name) {
    lua_rawgeti(L, modules, -(lua_Integer)asker - 1);
    const char *prefix = *name == '.' && lua_isstring(L, -1) ? lua_tostring(L, -1) : "";
    const char *rest = name;
    size_t kept = strlen(prefix);
    while (string_starts_with(rest, "./") || (kept > 0 && string_starts_with(rest, "../"))) {
        if (rest[1] == '.')
            do
                kept--;
            while (kept > 0 && *prefix && !is_separator(prefix[kept - 1]));
        rest = strchr(rest, '/') + 1;
    }
    Path full = path_format("%.*s%.900s", rest == name ? 0 : (int)kept, prefix, rest);
    lua_pop(L, 1);
    return full;
}

// Pushes the name that the module is told, from which libraries work out their neighbours' names.
static void push_own_name(lua_State *L, int modules, const SourceText *module, const char *name) {
    size_t length = strlen(name) - (string_ends_with_any_case(name, ".lua") ? strlen(".lua") : 0);
    const char *own = lua_pushlstring(L, name, length);
    Path stem = path_stem(module->label);
    if (string_ends_with_any_case(own, stem.text))
        lua_pushlstring(L, own, length - strlen(stem.text));
    else
        lua_pushfstring(L, "%s.", own); // a folder's init.lua
    lua_rawseti(L, modules, -(lua_Integer)module->index - 1);
}

static void push_module(lua_State *L, int modules, const SourceText *module, const char *name) {
    if (lua_rawgeti(L, modules, (lua_Integer)module->index) != LUA_TNIL)
        return;
    if (file_at(L, module->index)->code)
        api_error(L, "a cycle of require: %s is still being loaded", module->label);
    push_file(L, module);
    push_own_name(L, modules, module, name);
    api_call(L, 1, 1);
    if (lua_isnil(L, -1))
        lua_pushboolean(L, true);
    lua_pushvalue(L, -1);
    lua_rawseti(L, modules, (lua_Integer)module->index);
}

static bool push_standard_library(lua_State *L, const char *name) {
    static const char *const names[] = {"coroutine", "math", "string", "table", "utf8", NULL};
    return api_is_listed(names, name) && lua_getglobal(L, name) == LUA_TTABLE;
}

// A relative name that finds nothing beside the module is tried beside the game.
static void load_module(lua_State *L, int modules, size_t game, const char *name,
                        const char *written) {
    SourceText module;
    Error error, second_error;
    if (try_fetch(L, (SourceRequest){SOURCE_MODULE, name, game}, &module, &error))
        push_module(L, modules, &module, name);
    else if (!string_equal(name, written) &&
             try_fetch(L, (SourceRequest){SOURCE_MODULE, written, game}, &module, &second_error))
        push_module(L, modules, &module, written);
    else if (!push_standard_library(L, name))
        api_error(L, "%s", error.text);
}

// Further arguments are allowed, since `require(name:gsub(...))` is common and passes a count.
static int l_require(lua_State *L) {
    const char *written = api_string(L, 1, "the module's name");
    size_t asker = api_place(L).file, game = file_at(L, asker)->game;
    api_push_table(L, &MODULES);
    int modules = lua_gettop(L);
    Path name = full_name(L, modules, asker, written);
    const char *key = lua_pushfstring(L, "%d %s", (int)game, name.text);
    if (lua_getfield(L, modules, key) != LUA_TNIL)
        return 1;
    if (!script_of(L)->loading)
        api_error(L, "'%s' was not loaded with the script; require it at the top as well", written);
    load_module(L, modules, game, name.text, written);
    lua_pushvalue(L, -1);
    lua_setfield(L, modules, key);
    return 1;
}

size_t files_count_mentions(lua_State *L, const char *name) {
    size_t count = 0, length = strlen(name);
    for (size_t i = 0; i < core_of(L)->files.count; i++) {
        const char *text = file_at(L, i)->text;
        for (const char *at = text; at && (at = strstr(at, name)); at += length)
            count += at > text && (at[-1] == '"' || at[-1] == '\'') && at[length] == at[-1];
    }
    return count;
}

static const luaL_Reg FUNCTIONS[] = {{"extends", l_extends}, {"require", l_require}, {NULL, NULL}};

const ApiModule api_files = {.functions = FUNCTIONS, .state_size = sizeof(Loader)};
