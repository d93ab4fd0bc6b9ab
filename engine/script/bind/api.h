// What the bindings share. A binding checks its arguments, calls C and pushes the result.
#pragma once

#include "script/script.h"

#include <lauxlib.h>
#include <lua.h>

// One noun of the API. Each api_NAME.c defines `const ApiModule api_NAME`.
typedef struct {
    const luaL_Reg *functions;    // become globals; may be NULL, as may each hook
    size_t state_size;            // zeroed C memory that lives as long as the script
    void (*open)(lua_State *L);   // before any file runs
    void (*finish)(lua_State *L); // after they all have: check what they declared
    void (*check)(lua_State *L);  // after that, once their images and sounds have been found
    void (*reset)(lua_State *L);  // a round has been reset
    void (*resume)(lua_State *L); // the world has adopted this script in mid-play
} ApiModule;

#define ENTRY(name) extern const ApiModule api_##name;
#include "script/api_list.h"
#undef ENTRY

#define ENTRY(name) MODULE_##name,
enum {
#include "script/api_list.h"
    MODULE_COUNT
};
#undef ENTRY

typedef struct Core Core;

// What the VM's bindings need of it. The rest follows, in script/vm/core.h.
typedef struct {
    Script *script;
} VmHead;

struct Script {
    ScriptHost *host;
    World *world;
    lua_State *L;
    Rules rules;
    Tunables tunables;
    bool loading;
    Random load_random; // loading never draws on the world's stream
    Random *random;     // the stream in use
    DrawList *canvas;   // set only while drawing
    const Shot *shot;   // likewise
    Core *core;
    void *module_states[MODULE_COUNT];
};

static inline Script *script_of(lua_State *L) {
    return ((const VmHead *)luai_extra(L)->vm)->script;
}

static inline Arena *api_arena(lua_State *L) {
    return script_of(L)->world->arena;
}

// The memory of one module: api_state(script, pipes).
#define api_state(script, name) ((script)->module_states[MODULE_##name])
// Calls one hook of every module: API_EACH(L, reset).
#define API_EACH(L, hook) api_each(L, offsetof(ApiModule, hook))
void api_each(lua_State *L, size_t hook_offset);

// Errors. The message gains the file and line of the script's call.

PRINTF_LIKE(2, 3) _Noreturn void api_error(lua_State *L, const char *format, ...);
PRINTF_LIKE(3, 4) _Noreturn void api_error_at(lua_State *L, Place place, const char *format, ...);
// For an argument or option that does nothing. It returns if the host is `tolerant`.
#define api_refuse_idle(L, ...) (script_of(L)->host->tolerant ? (void)0 : api_error(L, __VA_ARGS__))
// "no NOUN is named 'x'; did you mean 'y'?"
_Noreturn void api_unknown(lua_State *L, const char *noun, Suggestion suggestion);
// As FIND_NAMED, but a name that is not there is that error.
#define API_FIND(L, array, name, noun)                                                             \
    api_find(L, (array)->items, (array)->count, sizeof(*(array)->items), name, noun)
size_t api_find(lua_State *L, const void *items, size_t count, size_t item_size, const char *name,
                const char *noun);
// Where the script is calling from, and where the function at `index` was written.
Place api_place(lua_State *L);
Place api_place_of(lua_State *L, int index);
// Each declaration starts with this, and each call that acts on the world with api_playing.
Script *api_declaring(lua_State *L, const char *function);
World *api_playing(lua_State *L, const char *function);

// Calls the function under `arguments` values, as lua_call does. Use it to enter Lua from C.
void api_call(lua_State *L, int arguments, int results);
// The same for a coroutine, as lua_resume does. False once it has returned.
bool api_resume(lua_State *L, lua_State *thread, int arguments, int *results);
void api_effect(lua_State *L, Effect effect);
// Declares an event that C will send, or finds it again. Only while loading.
EventId api_own_event(lua_State *L, const char *name);
// Pops a function and adds it to the event's handlers, as `on` does.
void api_on(lua_State *L, EventId event);
// Runs the handlers of `event` with the top `arguments` values, and pops those. False if one of
// them returned false.
bool api_dispatch(lua_State *L, EventId event, int arguments);

// Values. `what` names the value in the message.

// Refuses arguments after the first `most`, unless they are nil. Each function starts with this.
void api_at_most(lua_State *L, int most);
// The length of the list at `index`, which must have no other entries.
size_t api_list_length(lua_State *L, int index, const char *what);
// Pipit's spelling of a word that has two, such as "centre" for "center"; or else the word.
const char *api_respelt(const char *word);
double api_number(lua_State *L, int index, const char *what); // finite, within WORLD_LIMIT
const char *api_string(lua_State *L, int index, const char *what);
Name api_name(lua_State *L, int index, const char *what);
Color api_color(lua_State *L, int index, const char *what);
AssetId api_asset(lua_State *L, int index, AssetKind kind, const char *what);
// The same for a name that a file of data has, at `place`.
AssetId api_asset_at(lua_State *L, const char *name, AssetKind kind, Place place);
// Replaces the table on top of the stack with a copy, and the tables in it too.
void api_copy_table(lua_State *L);
void api_check_type(lua_State *L, int index, int type, const char *what);
// "WHAT must be WANTED, not a table"
_Noreturn void api_wrong_type(lua_State *L, int index, const char *what, const char *wanted);
// Pushes that entry of a table of options, unless it or the table is absent.
bool api_push_option(lua_State *L, int table, const char *name);
bool api_has_option(lua_State *L, int table, const char *name);
// That entry as a string that lasts as long as the script, or "". It may leave it on the stack.
const char *api_text_option(lua_State *L, int table, const char *name);
// As lua_next, but in the order of `pairs`, which is the same in every run.
bool api_next(lua_State *L, int table);
// Pushes 3 rather than 3.0.
void api_push_whole(lua_State *L, double number);
// Sets such a number in the table on top of the stack.
void api_set_whole(lua_State *L, const char *key, double number);

typedef ARRAY(Vector) Points;

// Reads x at `index`, and y after it.
Vector api_point(lua_State *L, int index);
// Reads { x1, y1, x2, y2, ... } in place of what is in `points`, whose memory is the script's.
void api_read_points(lua_State *L, int table, Points *points, size_t limit);

// Memory that is freed with the script.

void *api_allocate(lua_State *L, size_t size);
const char *api_keep_string(lua_State *L, int index);
void *api_grow(lua_State *L, void *items, size_t *capacity, size_t needed, size_t item_size);
#define API_PUSH(L, array)                                                                         \
    ((array)->items = api_grow(L, (array)->items, &(array)->capacity, (array)->count + 1,          \
                               sizeof(*(array)->items)),                                           \
     &(array)->items[(array)->count++])
// For an INDEXED_ARRAY that does not have the key yet.
#define API_PUSH_INDEXED(L, array, key) (api_index(L, &(array)->index, key), API_PUSH(L, array))

static inline void api_index(lua_State *L, HashIndex *index, Hash key) {
    size_t bytes = hash_index_wants(index);
    hash_index_add(index, key, bytes ? api_allocate(L, bytes) : NULL);
}

// Pushes the table that belongs to the address `key`, making it on first use.
void api_push_table(lua_State *L, const void *key);

// Fields: see sim/field.h. `others` lists further names that the caller handles, and ends with
// NULL.

bool api_is_listed(const char *const *others, const char *name);
// It knows each name by its other spelling too.
const Field *api_find_field(lua_State *L, const FieldTable *fields, int key);
// Whether a script may have the key that found that field, such as `colour`, as a name of its own.
bool api_field_yields(lua_State *L, const Field *field, int key);
_Noreturn void api_unknown_field(lua_State *L, const FieldTable *fields, int key,
                                 const char *const *others);
void api_push_field(lua_State *L, const Field *field, const void *object);
void api_set_field(lua_State *L, const Field *field, void *object, int value);
// As `others`, it passes over every name that is no field, and those that yield.
extern const char *const API_ANY_OTHERS[];
// Reads a table of options, which may be absent. Of two that overlap, `width` wins over `size`.
// True if it has any entry that is no field.
bool api_read_fields(lua_State *L, int table, const FieldTable *fields, void *object,
                     const char *const *others);
// A global table of functions, such as `physics`, in which a misspelt name gets "did you mean".
// `members` must last as long as the script.
void api_open_namespace(lua_State *L, const char *name, const luaL_Reg *members);

// Handles: a script's way to hold a body, a pipe or a state. A handle is a type and an id, so it
// means the same after a reload, and there is one Lua value for each, so it works as a key.

typedef struct {
    const char *name;
    const luaL_Reg *metamethods;
    // For handle_allow: the struct that has the field, or NULL to leave it to the metamethods.
    void *(*find)(Script *script, int64_t id, const Field *field);
} HandleType;

typedef struct {
    const HandleType *type;
    int64_t id;
} Handle;

void handle_push(lua_State *L, const HandleType *type, int64_t id);
// NULL if the value is not a handle.
const Handle *handle_at(lua_State *L, int index);
int64_t handle_check(lua_State *L, int index, const HandleType *type);
typedef enum { HANDLE_READ, HANDLE_WRITE } HandleAccess;
// From __index or __newindex, if it does no more with this field than api_push_field or
// api_set_field does: lets the interpreter do that itself from now on, for a number or a flag.
void handle_allow(lua_State *L, const Field *field, HandleAccess access);
// Pushes the table of what play has stored on the handle, making it on first use.
void handle_push_data(lua_State *L, int index);
// Call these when the things are gone, so that their handles can be collected.
void handle_forget(lua_State *L, const HandleType *type, int64_t id);
// An id for a thing that is known by name. It is negative, so it never meets one that counts up.
int64_t handle_id_for(const char *name);
// The name_key of the name that such an id was made for.
static inline Hash handle_key(int64_t id) {
    return (Hash)(-1 - id);
}
// Forgets every handle whose id counts up.
void handle_forget_numbered(lua_State *L, const HandleType *type);

// Between modules.

void api_push_body(lua_State *L, const Body *body);
// The body behind a handle; while loading, its declaration.
Body *api_check_body(lua_State *L, int index);
// Reads a table of tunables' values. Check them once every tunable has been declared.
Settings api_read_settings(lua_State *L, int table, const char *what);
// Reads a lesson's `phrases`, and takes that entry out of the table.
void api_take_phrases(lua_State *L, int table);
void api_push_pipe(lua_State *L, int64_t id);
// The text of a Place's file. Only while loading.
const char *api_source_text(lua_State *L, size_t file);
// Reads one of the game's own files, which is then watched and recorded. Only while loading.
SourceText api_source(lua_State *L, SourceKind kind, const char *name);
// The same for a name that another file has, at `place`.
SourceText api_source_at(lua_State *L, SourceKind kind, const char *name, Place place);
