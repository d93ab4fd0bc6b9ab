// What the VM's own files share. Bindings need only api.h.
#pragma once

#include "script/bind/api.h"
#include "script/bind/known.h"

typedef struct {
    const char *label;
    const char *text; // only while loading
    Hash text_hash;
    Hash request;       // of how it was asked for, which holds when the game moves
    size_t before;      // the same file in the last load, or NOT_FOUND
    struct Proto *code; // once it has started
    SourceKind kind;
    size_t game;  // the game's file that it belongs to, which may be itself
    size_t base;  // the file that it extends, or NOT_FOUND
    bool is_look; // a module that is only for show, which the hash leaves out
} ScriptFile;

#define EVERY_STATE (NOT_FOUND - 1)

typedef struct {
    size_t state; // or EVERY_STATE
    int function; // in the registry
} Handler;

// There is one for each of Rules.events.
typedef struct {
    ARRAY(Handler) handlers; // those of single states come first
    Place first_named_at;
    size_t named_by_on; // how many times
    bool has_sender;    // the engine or an action
} Event;

typedef struct {
    AssetId asset;
    Place named_at;
} AssetUse;

// A local at the top level of a file.
typedef struct {
    struct TString *name;
    struct UpVal *cell; // only while loading
    size_t file;
    int line;
    int slot;       // its register, or -1 for _ENV
    size_t ordinal; // among the file's variables of that name
} FileVariable;

enum { MOST_CALLS_SHOWN = 10 };

typedef struct {
    Place place;
    size_t times; // in a row
    char function[48];
} Call;

// From the innermost. Zeroed, it is empty.
typedef struct {
    Call calls[MOST_CALLS_SHOWN];
    size_t count, left_out;
} CallStack;

// A thread that is waiting for a coroutine.
typedef struct Resumer {
    lua_State *thread;
    const struct Resumer *outer;
} Resumer;

// One Lua VM, in a game's arena. Each load of the script has a registry and globals of its own in
// it.
typedef struct Vm {
    Script *script; // as in VmHead
    Arena *arena;
    lua_State *L, *running;
    const Resumer *resumers;
    uint64_t next_serial;
    struct Table *lasting; // the engine's tables that outlive a load
    struct Table *held;    // those of them that hold play's data, by name
    struct Table *function_numbers;
    struct Table *anchors; // what the present load keeps from the collector
    lua_Integer anchor_count;
    lua_CFunction type_function, pcall_function, xpcall_function;
    struct {
        char message[160];
        CallStack calls;
    } failure; // of the last coroutine that failed
} Vm;

// How things stood before the handlers of a body's hit on its floor.
typedef struct {
    BodyId body;
    size_t state;
    uint64_t stores, serial;
} FloorHit;

typedef struct Allocation Allocation;
typedef struct Baseline Baseline;

struct Core {
    Allocation *allocations;
    const ScriptOrder *order; // only while loading
    ARRAY(ScriptFile) files;
    ARRAY(Event) events;
    ARRAY(AssetUse) assets_to_check;
    ARRAY(FileVariable) variables;
    Baseline *baseline;
    bool declares_game, declares_states;
    const char *last_hit; // what the player hit in the tick `last_hit_at`
    Tick last_hit_at;
    FloorHit floor_hit;
    KnownNames known;
    size_t unknown_fields; // how many names the indexes of fields hold in order to say no
};

static inline Vm *vm_of(lua_State *L) {
    return luai_extra(L)->vm;
}

static inline Core *core_of(lua_State *L) {
    return script_of(L)->core;
}

// heap.c

Vm *vm_create(Arena *arena);
void vm_close(Vm *vm);
// Puts the registry, the globals and the strings' metatable aside, and starts with empty ones.
void vm_begin_load(Vm *vm);
// Lets go of those that were put aside.
void vm_forget_last_load(Vm *vm);
// Keeps an object from the collector for as long as this load's script lasts.
void vm_anchor(lua_State *L, const void *object);
// As api_push_table, for a table of play's data by id, which outlives the load.
struct Table *vm_held(lua_State *L, const void *key, const char *name);
void vm_push_held(lua_State *L, const void *key, const char *name);
// Notes the parts of the VM that any call writes to.
void vm_expect_writes(Vm *vm);
void heap_free_allocations(Arena *arena, Allocation *first);
// Tables, closures and coroutines are numbered as they are made, which gives them an order that
// does not depend on their addresses. NULL for any other value.
uint64_t *heap_serial(lua_State *L, int index);
// A new table that no script will see. It uses up no number, so it may be made at any time.
void heap_push_own_table(lua_State *L, int items, int entries);
// A new value for the handle, with room for play's data.
void heap_push_handle(lua_State *L, Handle handle);

// bind/calls.c

// Gives each module its globals and its state.
void api_open_modules(lua_State *L);

// code.c

// The file that it was written in, or NOT_FOUND.
size_t code_file(lua_State *L, const struct Proto *code);
// Gives the code of a function that has just been compiled, and works out for each definition in it
// a `label` from the words before it and a `body` from its instructions.
struct Proto *code_describe(lua_State *L, int function, const char *text);
// Pushes a function that runs a file's code again.
void code_push(lua_State *L, struct Proto *code);
typedef enum { WORD_AS_KEY, WORD_AS_VALUE, WORD_COMPARED, WORD_USES } WordUse;

// The constant, a short string, that the instruction uses in that way, or -1.
int code_constant(const struct Proto *code, int pc, WordUse use);
// Where a global or a local of that name is first set. Its line is 0 if there is no such place.
Place code_find_name(lua_State *L, const struct TString *name);
// From a metamethod: whether the script is reading a global by its name, and not just to test it.
bool code_uses_global(lua_State *L);

// live/change.c

// Applies the new load to the objects of the `old` one, which may be NULL. What it cannot apply it
// tells of in `notice`.
void live_adopt(lua_State *L, const Core *old, Error *notice);

// call_stack.c

// Whether an error now would be caught by a pcall or xpcall of the script's.
bool call_stack_is_protected(const Vm *vm);
// Adds the running thread's calls, and those of the threads that are waiting for it.
void call_stack_add_running(CallStack *stack, const Vm *vm);
// Keeps the calls of a coroutine that has just failed, in case its error is passed on.
void call_stack_note_failure(lua_State *coroutine);
// The calls of the coroutine that last failed, if this message passes its error on.
CallStack call_stack_behind(const Vm *vm, const char *message);
// Appends it to the error's text.
void call_stack_show(const CallStack *stack, const Core *core, Error *error);

// errors.c

// Ends the guarded work, past any pcall.
_Noreturn void errors_abandon(lua_State *L, const Error *error);
// Does the same for the Lua error on top of the stack.
int errors_handle(lua_State *L);
// Tells `pipit check` of something that is probably a mistake.
PRINTF_LIKE(3, 4) void errors_warn(lua_State *L, Place place, const char *format, ...);
// For a file that does not compile. Lua's message is on top of the stack.
_Noreturn void errors_bad_syntax(lua_State *L, const SourceText *source);
// Refuses the entry of a table of names whose key is at `key`, if it has no name.
void errors_check_named(lua_State *L, int key, const char *what);

// syntax.c

// What is likely to be wrong with that line of a file that does not compile, or NULL.
const char *syntax_hint(const char *source, long line);

// values.c

// Finds the assets that the files named, now that it is known where to look.
void values_check_assets(lua_State *L);

// sandbox.c

void sandbox_open(lua_State *L);
// Gives the library's functions an order, for use as keys.
void sandbox_number_functions(lua_State *L);

// globals.c

void globals_make_strict(lua_State *L);
// Call it before a file runs. If the game has a global named as one of Pipit's newer functions,
// that name starts as nil, like any other of its own.
void globals_give_way(lua_State *L, const char *text);

// visible_names.c

// Lua's standard globals that games do without, and then NULL.
extern const char *const WITHHELD_NAMES[];
bool name_is_withheld(const char *name);
// Offers every name that the calling function can see. It leaves values on the stack.
Suggestion names_suggest(lua_State *L, const char *name);

// table_walk.c and table_sort.c

int table_pairs(lua_State *L);
int table_next(lua_State *L);
int table_sort(lua_State *L);

// api_files.c

void files_run(lua_State *L);
// How many times the files have the name in quotes.
size_t files_count_mentions(lua_State *L, const char *name);

// api_tunable.c

// Notes the other defaults that an `extends` gives in the table at `index`.
void tunable_note_overrides(lua_State *L, int index);

// handlers.c

void event_declare_built_in(lua_State *L);
// Once every handler is known: checks their names, and marks the states that have them.
void event_settle(lua_State *L);
// NOT_FOUND if the string at `index` names no event.
EventId event_find(lua_State *L, int index);
// Finds it, or else adds it.
EventId event_named(lua_State *L, int index);
// Pops a function or nil, and makes that the state's only handler of the event.
void event_set_handler(lua_State *L, size_t state, EventId id);
void event_push_handler(lua_State *L, size_t state, EventId id);

// api_states.c

// Once the files have run: checks the names of states, and adds one if there is none.
void states_settle(lua_State *L);
// Whether it declares any handler or body.
bool states_have_play(const Script *script);
void states_go(lua_State *L, size_t state);
// If a state's name is on top of the stack, replaces it with a function that goes there.
void states_make_going(lua_State *L);

// api_goal.c

// Reads the `goal` and `place` of the table that follows `game`.
void goal_read_options(lua_State *L, int table);

// api_pipes.c

// Places the pipes that a round starts with.
void pipes_fill(lua_State *L);
