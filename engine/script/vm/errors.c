// Every failure of a script becomes one line of file, line and cause, and then its call stack.
#include "script/vm/core.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>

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
    string_format_list(cause, sizeof(cause), format, arguments);                                   \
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

void errors_warn(lua_State *L, Place place, const char *format, ...) {
    char cause[sizeof(Error)];
    FORMAT_CAUSE(cause, format);
    Error warning;
    set_error_at(core_of(L), place, cause, &warning);
    script_of(L)->host->warn(script_of(L)->host->context, warning.text);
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

// Lua shortens a long name, and a script may be telling of a fault in one of its data files.
static bool names_a_file(const Core *core, const char *message) {
    for (size_t i = 0; i < core->files.count; i++) {
        const char *label = core->files.items[i].label;
        if (label && string_starts_with(message, label) && message[strlen(label)] == ':')
            return true;
    }
    size_t word = strcspn(message, ": ");
    return string_starts_with(message, "...") ||
           (message[word] == ':' && memchr(message, '.', word) &&
            isdigit((uint8_t)message[word + 1]));
}

static void add_hint(Error *error, const char *hint) {
    string_append(error->text, sizeof error->text, "; %s", hint);
}

static void explain_nil_global(lua_State *L, Error *error) {
    const char *start = strstr(error->text, "nil value (global '");
    char name[64];
    if (!start || sscanf(start, "nil value (global '%63[^']'", name) != 1)
        return;
    Suggestion suggestion = names_suggest(L, name);
    if (name_is_withheld(name))
        add_hint(error, "games do without it, so that any game is safe to run and replays exactly");
    else if (*suggestion.closest)
        add_hint(error, lua_pushfstring(L, "did you mean '%s'?", suggestion.closest));
    else
        add_hint(error, "give it a first value at the top of the script");
}

static const char *message_of(lua_State *L) {
    return lua_isstring(L, -1) ? lua_tostring(L, -1) : "an error with no message";
}

// What passes on a coroutine's error adds its own place, which the call stack shows anyway.
static const char *without_outer_places(const Vm *vm, const char *message) {
    const char *inner = *vm->failure.message ? strstr(message, vm->failure.message) : NULL;
    return inner && inner - message > 2 && inner[-2] == ':' && isdigit((uint8_t)inner[-3])
               ? inner
               : message;
}

int errors_handle(lua_State *L) {
    const char *message = without_outer_places(vm_of(L), message_of(L));
    CallStack stack = call_stack_behind(vm_of(L), message);
    Error error;
    if (names_a_file(core_of(L), message))
        error_set(&error, ERROR_FAULT, "%s", message);
    else
        set_error_at(core_of(L), api_place(L), message, &error);
    explain_nil_global(L, &error);
    if (strstr(message, "C stack overflow"))
        add_hint(&error, "do states or events lead to one another without end?");
    call_stack_add_running(&stack, vm_of(L));
    call_stack_show(&stack, core_of(L), &error);
    errors_abandon(L, &error);
}

void luai_uncaught(lua_State *L) {
    lua_pushcfunction(L, errors_handle);
    lua_insert(L, -2);
    lua_call(L, 1, 0);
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
    const Vm *vm = host->vm;
    if (!vm) {
        error_set(&host->error, ERROR_FAULT, "%s", cause);
        return;
    }
    CallStack stack = {0};
    call_stack_add_running(&stack, vm);
    set_error_at(vm->script->core, stack.calls[0].place, cause, &host->error);
    call_stack_show(&stack, vm->script->core, &host->error);
}
