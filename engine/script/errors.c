// Every failure of a script becomes one line: file, line, cause.
#include "script/core.h"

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

static void explain_withheld(Error *error) {
    const char *start = strstr(error->text, "nil value (global '");
    char name[32];
    if (start && sscanf(start, "nil value (global '%31[a-z]'", name) == 1 &&
        sandbox_withholds(name))
        add_hint(error, "games do without it, so that any game is safe to run and replays exactly");
}

int errors_handle(lua_State *L) {
    const char *message = lua_isstring(L, -1) ? lua_tostring(L, -1) : "an error with no message";
    Error error;
    if (names_a_file(core_of(L), message))
        error_set(&error, ERROR_FAULT, "%s", message);
    else
        set_error_at(core_of(L), api_place(L), message, &error);
    explain_withheld(&error);
    if (strstr(message, "C stack overflow"))
        add_hint(&error, "do states or events lead to one another without end?");
    errors_abandon(L, &error);
}

// Syntax.

static const struct {
    const char *character, *hint;
} LOOK_ALIKES[] = {
    {"\u201C", "this line has a curly quote (\u201C); type \" instead"},
    {"\u201D", "this line has a curly quote (\u201D); type \" instead"},
    {"\u201E", "this line has a curly quote (\u201E); type \" instead"},
    {"\u2018", "this line has a curly quote (\u2018); type ' instead"},
    {"\u2019", "this line has a curly quote (\u2019); type ' instead"},
    {"\u00A0", "this line has a non-breaking space; type an ordinary one instead"},
    {"\u3000", "this line has a full-width space; type an ordinary one instead"},
    {"\u200B", "this line has an invisible zero-width space; retype it"},
    {"\uFEFF", "this line has an invisible byte-order mark; retype it"},
    {"\u2212", "this line has a typeset minus sign (\u2212); type - instead"},
    {"\u2013", "this line has a dash (\u2013); type - instead"},
    {"\u2014", "this line has a dash (\u2014); type -- instead"},
    {"\uFF0C", "this line has a full-width comma (\uFF0C); type , instead"},
    {"\uFF08", "this line has a full-width bracket (\uFF08); type ( instead"},
    {"\uFF09", "this line has a full-width bracket (\uFF09); type ) instead"},
    {"!=", "Lua writes != as ~="},
    {"+=", "Lua has no +=, so write n = n + 1"},
};

static const char *find_line(const char *text, long line) {
    for (; line > 1 && *text; line--) {
        text += strcspn(text, "\r\n");
        text += string_starts_with(text, "\r\n") ? 2 : *text != '\0';
    }
    return text;
}

static const char *look_alike_in(const char *line) {
    for (; *line && *line != '\r' && *line != '\n' && !string_starts_with(line, "--"); line++)
        for (size_t i = 0; i < COUNT_OF(LOOK_ALIKES); i++)
            if (string_starts_with(line, LOOK_ALIKES[i].character))
                return LOOK_ALIKES[i].hint;
    return NULL;
}

void errors_bad_syntax(lua_State *L, const SourceText *source) {
    const char *message = lua_tostring(L, -1), *colon = strchr(message, ':');
    long line = colon ? strtol(colon + 1, NULL, 10) : 0;
    const char *hint = look_alike_in(find_line(string_skip_bom(source->text), line));
    Error error;
    if (names_a_file(core_of(L), message))
        error_set(&error, ERROR_FAULT, "%s", message);
    else
        error_set(&error, ERROR_FAULT, "%s: %s", source->label, message);
    if (hint)
        add_hint(&error, hint);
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
        set_error_at(core_of(L), running_place(L), cause, &host->error);
    else
        error_set(&host->error, ERROR_FAULT, "%s", cause);
}
