// pipes: called, it declares the pool; indexed, it gives the pool's options and the pipes. The pool
// asks the script's `curve` what each score is like, and its `place` where each gap goes.
#include "script/vm/stack.h"

#include <math.h>

typedef struct {
    int curve, place; // in the registry; 0 for none
    Place declared_at;
} Declared;

static const HandleType PIPE;

static const char *const FUNCTION_NAMES[] = {"curve", "place", NULL};
static const char *const POOL_OTHERS[] = {"curve", "place", "speed", "gap", "spacing", NULL};

static Declared *declared_by(lua_State *L) {
    return api_state(script_of(L), pipes);
}

// One pipe.

void api_push_pipe(lua_State *L, int64_t id) {
    handle_push(L, &PIPE, id);
}

static Pipe *check_pipe(lua_State *L) {
    Pipe *pipe = pipes_find(script_of(L)->world, handle_check(L, 1, &PIPE));
    if (!pipe)
        api_error(L, "this pipe has left the screen; check its 'removed' field before using it");
    return pipe;
}

// Any name may be a script's own field, unless it looks like a misspelling of the engine's.
static void push_own_fields(lua_State *L) {
    const char *name = api_string(L, 2, "the name of a field");
    handle_push_data(L, 1);
    if (api_push_option(L, -1, name)) {
        lua_pop(L, 1);
        return;
    }
    Suggestion suggestion = suggest_for(name);
    for (size_t i = 0; i < PIPE_FIELDS.count; i++)
        suggest_offer(&suggestion, PIPE_FIELDS.items[i].name);
    if (suggestion.distance <= 1 || string_equal(name, "y"))
        api_error(L, "a pipe has no field '%s'; did you mean '%s'?", name,
                  string_equal(name, "y") ? "gap_y" : suggestion.closest);
}

static int pipe_index(lua_State *L) {
    const Field *field = api_find_field(L, &PIPE_FIELDS, 2);
    if (field) {
        api_push_field(L, field, check_pipe(L));
        handle_allow(L, field, HANDLE_READ);
    } else if (string_equal(api_string(L, 2, "the name of a field"), "removed")) {
        lua_pushboolean(L, !pipes_find(script_of(L)->world, handle_check(L, 1, &PIPE)));
    } else {
        check_pipe(L);
        push_own_fields(L);
        lua_pushvalue(L, 2);
        lua_rawget(L, -2);
    }
    return 1;
}

static int pipe_newindex(lua_State *L) {
    const Field *field = api_find_field(L, &PIPE_FIELDS, 2);
    Pipe *pipe = check_pipe(L);
    if (field) {
        api_set_field(L, field, pipe, 3);
        handle_allow(L, field, HANDLE_WRITE);
        return 0;
    }
    push_own_fields(L);
    lua_insert(L, 2);
    lua_rawset(L, 2);
    return 0;
}

static const luaL_Reg PIPE_METAMETHODS[] = {
    {"__index", pipe_index}, {"__newindex", pipe_newindex}, {NULL, NULL}};

static void *find_pipe(Script *script, int64_t id, const Field *field) {
    (void)field;
    return pipes_find(script->world, id);
}

static const HandleType PIPE = {"pipe", PIPE_METAMETHODS, find_pipe};

// Asking the script.

static void call_with_stream(lua_State *L, Random *stream, int arguments, int results) {
    Script *script = script_of(L);
    Random *outer = script->random;
    script->random = stream;
    api_call(L, arguments, results);
    script->random = outer;
}

// A curve that calls random gets the same numbers whenever it is asked about the same score.
static Difficulty ask_curve(lua_State *L, double score) {
    Random *stream = &script_of(L)->load_random;
    *stream = random_seeded(script_of(L)->world->seed, hash_number(HASH_START, score));
    lua_rawgeti(L, LUA_REGISTRYINDEX, declared_by(L)->curve);
    lua_pushvalue(L, -1); // stays, to take the blame for a bad result
    api_push_whole(L, score);
    call_with_stream(L, stream, 1, 1);
    Difficulty difficulty = {NAN, NAN, NAN};
    if (lua_istable(L, -1))
        api_read_fields(L, -1, &DIFFICULTY_FIELDS, &difficulty, NULL);
    if (isnan(difficulty.gap + difficulty.speed + difficulty.spacing))
        api_error(L, "the curve must return { gap = ..., speed = ..., spacing = ... }");
    lua_pop(L, 2);
    return difficulty;
}

static void ask_place(lua_State *L, int64_t id) {
    World *world = script_of(L)->world;
    bool has_previous = pipes_find(world, id - 1);
    lua_rawgeti(L, LUA_REGISTRYINDEX, declared_by(L)->place);
    api_push_pipe(L, id);
    if (has_previous)
        api_push_pipe(L, id - 1);
    call_with_stream(L, &world->course, has_previous ? 2 : 1, 0);
}

static void place(lua_State *L, Pipe *pipe) {
    World *world = script_of(L)->world;
    const ScriptHost *host = script_of(L)->host;
    int64_t id = pipe->id;
    if (declared_by(L)->place)
        ask_place(L, id);
    else
        pipe->gap_y = random_between(&world->course, pipe->min_y, pipe->max_y);
    pipe = pipes_find(world, id);
    if (!pipe) // `place` has reset the round
        return;
    if (host->placed)
        host->placed(host->context, pipe);
    pipe->was_x = pipe->x;
    pipe->was_gap_y = pipe->gap_y;
}

static void follow_score(lua_State *L, World *world) {
    double score = world->score;
    if (world->pipes.difficulty_score == score)
        return;
    world->pipes.difficulty = ask_curve(L, score);
    world->pipes.difficulty_score = score;
}

static void tend(lua_State *L, bool starting) {
    World *world = script_of(L)->world;
    if (!world->rules->has_pipes)
        return;
    follow_score(L, world);
    for (int64_t gone; (gone = pipes_retire(world));)
        handle_forget(L, &PIPE, gone);
    for (Pipe *pipe; (pipe = pipes_add(world, starting));)
        place(L, pipe);
}

void pipes_fill(lua_State *L) {
    tend(L, true);
}

void script_tend_pipes(Script *script) {
    tend(script->L, false);
}

void script_skip_pipe(Script *script) {
    World *world = script->world;
    Pipes *pipes = &world->pipes;
    if (pipes->all.count == 0)
        return;
    double distance = pipes->all.items[0].x + pipes->all.items[0].width + 1;
    for (size_t i = 0; i < pipes->all.count; i++)
        pipes->all.items[i].x -= distance;
    if (world->score < pipes->all.items[0].number)
        world->score = pipes->all.items[0].number;
    script_tend_pipes(script);
}

static void forget_pipes(lua_State *L) {
    handle_forget_numbered(L, &PIPE);
}

// Asking is no part of play, so the tables that the curve makes do not count.
static Difficulty peek_at_curve(lua_State *L, double score) {
    uint64_t serial = vm_of(L)->next_serial;
    Difficulty difficulty = ask_curve(L, score);
    vm_of(L)->next_serial = serial;
    return difficulty;
}

static int review(lua_State *L) {
    Pipes *pipes = &script_of(L)->world->pipes;
    for (size_t i = 0; i < pipes->all.count; i++) {
        Difficulty difficulty = peek_at_curve(L, pipes->all.items[i].score);
        if (i < pipes->all.count)
            pipes->all.items[i].declared = difficulty;
    }
    pipes->before_edit = peek_at_curve(L, script_of(L)->world->score);
    return 0;
}

// An error in the old curve may be just what the new script mends.
void script_review_pipes(Script *old) {
    if (!old->rules.has_pipes)
        return;
    lua_State *L = old->L;
    old->world->pipes.before_edit = (Difficulty){0};
    lua_pushcfunction(L, review);
    lua_pcall(L, 0, 0, 0);
}

static bool curve_was_edited(lua_State *L, const World *world) {
    Difficulty was = world->pipes.before_edit, is = peek_at_curve(L, world->score);
    return is.gap != was.gap || is.speed != was.speed || is.spacing != was.spacing;
}

static void refit(lua_State *L) {
    World *world = script_of(L)->world;
    Pipes *pipes = &world->pipes;
    for (size_t i = 0; i < pipes->all.count; i++) {
        Difficulty difficulty = peek_at_curve(L, pipes->all.items[i].score);
        if (i < pipes->all.count)
            pipes_refit(world, i, difficulty);
    }
    if (world->rules->has_pipes && curve_was_edited(L, world))
        pipes->difficulty_score = NAN;
    tend(L, pipes->all.count == 0);
}

// The pool.

static PipeOptions *options_of(lua_State *L) {
    Script *script = script_of(L);
    if (!script->rules.has_pipes)
        api_error(L, "this game has no pipes yet; declare them with pipes { ... }");
    return script->loading ? &script->rules.pipes : &script->world->pipes.options;
}

static int *function_named(lua_State *L, const char *name) {
    Declared *declared = declared_by(L);
    return string_equal(name, "curve")   ? &declared->curve
           : string_equal(name, "place") ? &declared->place
                                         : NULL;
}

// Pops the function, or nil.
static void set_function(lua_State *L, const char *name) {
    int *function = function_named(L, name);
    if (!lua_isnil(L, -1))
        api_check_type(L, -1, LUA_TFUNCTION, name);
    if (*function)
        luaL_unref(L, LUA_REGISTRYINDEX, *function);
    *function = lua_isnil(L, -1) ? 0 : luaL_ref(L, LUA_REGISTRYINDEX);
}

static int pool_call(lua_State *L) {
    api_at_most(L, 2);
    Rules *rules = &api_declaring(L, "pipes")->rules;
    api_check_type(L, 2, LUA_TTABLE, "what follows pipes");
    if (!rules->has_pipes) {
        rules->has_pipes = true;
        rules->pipes = PIPE_DEFAULTS;
        rules->pipes.first_x = rules->width;
        declared_by(L)->declared_at = api_place(L);
    }
    api_read_fields(L, 2, &PIPE_OPTION_FIELDS, &rules->pipes, FUNCTION_NAMES);
    for (const char *const *name = FUNCTION_NAMES; *name; name++)
        if (api_push_option(L, 2, *name))
            set_function(L, *name);
    return 0;
}

static void push_numbered(lua_State *L, lua_Integer number) {
    const Pipes *pipes = &api_playing(L, "a pipe")->pipes;
    if (number >= 1 && number <= (lua_Integer)pipes->all.count)
        api_push_pipe(L, pipes->all.items[number - 1].id);
    else
        lua_pushnil(L);
}

static void push_other(lua_State *L, const char *name) {
    const int *function = function_named(L, name);
    const Field *field = function ? NULL : api_find_field(L, &DIFFICULTY_FIELDS, 2);
    if (function)
        lua_rawgeti(L, LUA_REGISTRYINDEX, *function ? *function : LUA_REFNIL);
    else if (string_equal(name, "speed"))
        lua_pushnumber(L, pipes_speed(api_playing(L, "pipes.speed")));
    else if (field)
        api_push_field(L, field, &api_playing(L, "the present difficulty")->pipes.difficulty);
    else
        api_unknown_field(L, &PIPE_OPTION_FIELDS, 2, POOL_OTHERS);
}

static int pool_index(lua_State *L) {
    const Field *field = api_find_field(L, &PIPE_OPTION_FIELDS, 2);
    if (field)
        api_push_field(L, field, options_of(L));
    else if (lua_type(L, 2) == LUA_TNUMBER)
        push_numbered(L, lua_tointeger(L, 2));
    else
        push_other(L, api_string(L, 2, "the name of a field"));
    return 1;
}

static int pool_newindex(lua_State *L) {
    PipeOptions *options = options_of(L);
    const Field *field = api_find_field(L, &PIPE_OPTION_FIELDS, 2);
    const char *name = api_string(L, 2, "the name of a field");
    if (field) {
        api_set_field(L, field, options, 3);
    } else if (function_named(L, name)) {
        api_declaring(L, name);
        set_function(L, name);
    } else if (api_find_field(L, &DIFFICULTY_FIELDS, 2)) {
        api_error(L, "pipes.%s comes from the curve; wrap pipes.curve, or set pipes.speed_scale",
                  name);
    } else {
        api_unknown_field(L, &PIPE_OPTION_FIELDS, 2, FUNCTION_NAMES);
    }
    return 0;
}

static int pool_length(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)api_playing(L, "#pipes")->pipes.all.count);
    return 1;
}

static const luaL_Reg POOL_METAMETHODS[] = {{"__call", pool_call},
                                            {"__index", pool_index},
                                            {"__newindex", pool_newindex},
                                            {"__len", pool_length},
                                            {NULL, NULL}};

static const HandleType POOL = {.name = "pool of pipes", .metamethods = POOL_METAMETHODS};

static void open_pool(lua_State *L) {
    handle_push(L, &POOL, handle_id_for("pipes"));
    lua_setglobal(L, "pipes");
}

static void require_curve(lua_State *L) {
    const Declared *declared = declared_by(L);
    if (script_of(L)->rules.has_pipes && !declared->curve)
        api_error_at(L, declared->declared_at,
                     "pipes need a curve: a function from the score to { gap, speed, spacing }");
}

const ApiModule api_pipes = {.state_size = sizeof(Declared),
                             .open = open_pool,
                             .finish = require_curve,
                             .reset = forget_pipes,
                             .resume = refit};
