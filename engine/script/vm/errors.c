// Every failure of a script becomes one line: file, line, cause.
#include "script/vm/core.h"

#include <stdarg.h>
#include <stdlib.h>

enum { MAX_LEVELS_SEARCHED = 200 };

static const Place NOWHERE = {0, 0};

static size_t file_of(const Core *core, const char *chunk_name) {
    for (size_t i = 0; i < core->files.count && *chunk_name == '@'; i++)
        if (core->files.items[i].label && string_equal(core->files.items[i].label, chunk_name + 1))
            return i;
    return NOT_FOUND;
}

static Place running_place(lua_State *L) {
    lua_Debug frame;
    for (int level = 0; level < MAX_LEVELS_SEARCHED && lua_getstack(L, level, &frame); level++) {
        lua_getinfo(L, "Sl", &frame);
        size_t file = file_of(core_of(L), frame.source);
        if (file != NOT_FOUND && frame.currentline > 0)
            return (Place){file, frame.currentline};
    }
    return NOWHERE;
}

Place api_place_of(lua_State *L, int index) {
    lua_Debug function;
    lua_pushvalue(L, index);
    lua_getinfo(L, ">S", &function);
    size_t file = file_of(core_of(L), function.source);
    return file == NOT_FOUND ? NOWHERE : (Place){file, function.linedefined};
}

// When C is checking what a function returned, that function is still on the stack.
Place api_place(lua_State *L) {
    Place place = running_place(L);
    for (int index = lua_gettop(L); index > 0 && place.line == 0; index--)
        if (lua_isfunction(L, index))
            place = api_place_of(L, index);
    return place;
}

static void set_error_at(const Core *core, Place place, const char *cause, Error *error) {
    const char *label = place.file < core->files.count ? core->files.items[place.file].label : NULL;
    error_set(error, ERROR_FAULT, "%s", cause);
    if (label && place.line > 0)
        error_prefix(error, "%s:%d", label, place.line);
    else if (label)
        error_prefix(error, "%s", label);
}

static _Noreturn void raise_at(lua_State *L, Place place, const char *cause) {
    Error error;
    set_error_at(core_of(L), place, cause, &error);
    lua_pushstring(L, error.text);
    lua_error(L);
    abort(); // lua_error is not marked as never returning
}

#define FORMAT_CAUSE(cause, format)                                                                \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    vsnprintf(cause, sizeof(cause), format, arguments);                                            \
    va_end(arguments)

void api_error(lua_State *L, const char *format, ...) {
    char cause[sizeof(Error)];
    FORMAT_CAUSE(cause, format);
    raise_at(L, api_place(L), cause);
}

void api_error_at(lua_State *L, Place place, const char *format, ...) {
    char cause[sizeof(Error)];
    FORMAT_CAUSE(cause, format);
    raise_at(L, place, cause);
}

void api_unknown(lua_State *L, const char *noun, Suggestion suggestion) {
    api_error(L, "no %s is named '%s'%s", noun, suggestion.wanted, suggest_hint(&suggestion));
}

size_t api_find(lua_State *L, const void *items, size_t count, size_t item_size, const char *name,
                const char *noun) {
    size_t index = name_find(items, count, item_size, name);
    if (index == NOT_FOUND)
        api_unknown(L, noun, name_suggest(items, count, item_size, name));
    return index;
}

void errors_check_named(lua_State *L, int key, const char *what) {
    if (lua_type(L, key) == LUA_TSTRING)
        return;
    bool split_number = lua_type(L, key + 1) == LUA_TNUMBER;
    api_error(L, "%s needs a name for each value, as in { name = 1 }%s", what,
              split_number ? "; write decimals with a point, not a comma" : "");
}

void errors_abandon(lua_State *L, const Error *error) {
    script_of(L)->host->error = *error;
    guard_abandon(GUARD_FAILED);
}

static bool names_a_file(const Core *core, const char *message) {
    for (size_t i = 0; i < core->files.count; i++) {
        const char *label = core->files.items[i].label;
        if (label && string_starts_with(message, label) && message[strlen(label)] == ':')
            return true;
    }
    // Lua shortens a long name, and a script may be telling of a fault in a level.
    const char *level = strstr(message, ".json:");
    return string_starts_with(message, "...") || (level && level + 5 == strchr(message, ':'));
}

static void add_hint(Error *error, const char *hint) {
    size_t used = strlen(error->text);
    string_format(error->text + used, sizeof error->text - used, "; %s", hint);
}

static void explain_nil_global(lua_State *L, Error *error) {
    const char *start = strstr(error->text, "nil value (global '");
    char name[64];
    if (!start || sscanf(start, "nil value (global '%63[^']'", name) != 1)
        return;
    Suggestion suggestion = globals_suggest(L, name);
    if (sandbox_withholds(name))
        add_hint(error, "games do without it, so that any game is safe to run and replays exactly");
    else if (*suggestion.closest)
        add_hint(error, lua_pushfstring(L, "did you mean '%s'?", suggestion.closest));
    else
        add_hint(error, "give it a first value at the top of the script");
}

int errors_handle(lua_State *L) {
    const char *message = lua_isstring(L, -1) ? lua_tostring(L, -1) : "an error with no message";
    Error error;
    if (names_a_file(core_of(L), message))
        error_set(&error, ERROR_FAULT, "%s", message);
    else
        set_error_at(core_of(L), api_place(L), message, &error);
    explain_nil_global(L, &error);
    if (strstr(message, "C stack overflow"))
        add_hint(&error, "do states or events lead to one another without end?");
    errors_abandon(L, &error);
}

void errors_bad_syntax(lua_State *L, const SourceText *source) {
    const char *message = lua_tostring(L, -1), *colon = strchr(message, ':');
    long line = colon ? strtol(colon + 1, NULL, 10) : 0;
    const char *hint = syntax_hint(source->text, line);
    Error error;
    if (names_a_file(core_of(L), message))
        error_set(&error, ERROR_FAULT, "%s", message);
    else
        error_set(&error, ERROR_FAULT, "%s: %s", source->label, message);
    if (hint)
        add_hint(&error, hint);
    else if (strstr(message, "near '<\\"))
        add_hint(&error, "a name has only a to z, digits and _, and other text goes in quotes");
    errors_abandon(L, &error);
}

// Runaways.

static void stop_if_alarmed(lua_State *L, lua_Debug *unused) {
    (void)unused;
    if (script_of(L)->host->alarmed)
        guard_abandon(GUARD_OUT_OF_TIME);
    lua_sethook(L, NULL, 0, 0); // left over from work that ended just in time
}

void script_alarm(ScriptHost *host) {
    host->alarmed = true;
    lua_State *L = host->running;
    if (L)
        lua_sethook(L, stop_if_alarmed, LUA_MASKCOUNT, 1);
}

// The coroutine that `L` is waiting for, or NULL. `resume` has it as its first argument, and what
// `wrap` makes has it as an upvalue.
static lua_State *resumed_by(lua_State *L) {
    lua_Debug frame;
    if (!lua_getstack(L, 0, &frame) || !lua_getinfo(L, "S", &frame) || *frame.what != 'C')
        return NULL;
    lua_State *wrapped = lua_tothread(L, lua_upvalueindex(1));
    lua_State *coroutine = wrapped ? wrapped : lua_tothread(L, 1);
    return coroutine && lua_status(coroutine) == LUA_OK ? coroutine : NULL;
}

static Place stopped_place(lua_State *L) {
    Place place = NOWHERE;
    for (int depth = 0; L && depth < MAX_LEVELS_SEARCHED; depth++, L = resumed_by(L))
        if (running_place(L).line > 0)
            place = running_place(L);
    return place;
}

void script_explain(ScriptHost *host, GuardResult reason, size_t memory_limit) {
    if (reason == GUARD_FAILED)
        return;
    char cause[120];
    if (reason == GUARD_OUT_OF_TIME)
        string_format(cause, sizeof cause,
                      "stopped at the time limit of %g s; is there an endless loop?",
                      GUARD_SECONDS);
    else
        string_format(cause, sizeof cause, "out of memory: a game's limit is %zu MB",
                      memory_limit / MEBIBYTE);
    lua_State *L = host->running;
    if (L)
        set_error_at(core_of(L), stopped_place(L), cause, &host->error);
    else
        error_set(&host->error, ERROR_FAULT, "%s", cause);
}
