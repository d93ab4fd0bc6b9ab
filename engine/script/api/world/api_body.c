// body, kind, spawn and bodies. A kind's handle goes by its name, and stands for its one body if it
// is single; a spawned body's handle goes by its id. While loading, a handle is the declaration.
//
// A script's own fields have their defaults in a table for each kind, and whatever play has written
// in the handle's data, so that a reload changes the one and keeps the other.
#include "script/api/world/maps.h"
#include "script/bind/animations.h"
#include "script/vm/stack.h"
#include "sim/rigid/physics.h"

enum { MAX_KINDS = 4096 };

static const HandleType BODY;
static const char DEFAULTS; // of the script's own fields, by the kind's handle

static const char *const DECLARED_ONLY[] = {"fields", "layer", "hits", "solid", NULL};
static const char *const BUILT_IN[] = {"kind", "removed", "remove", "touching", NULL};

static BodyKind *kind_held(Script *script, int64_t handle) {
    size_t index = hash_index_find(&script->rules.kinds.index, handle_key(handle));
    return index == NOT_FOUND ? NULL : &script->rules.kinds.items[index];
}

static Body *live_body(World *world, BodyId id) {
    if (world->bodies.physics)
        physics_note_body(world->bodies.physics, id);
    return bodies_find(world, id);
}

// NULL once it has been removed.
static inline Body *body_held(Script *script, int64_t handle) {
    if (handle > 0)
        return live_body(script->world, handle);
    BodyKind *kind = kind_held(script, handle);
    if (!kind)
        return NULL;
    return script->loading || !kind->single ? &kind->declared : live_body(script->world, kind->id);
}

static BodyKind *kind_of(lua_State *L, const Body *body) {
    return &script_of(L)->rules.kinds.items[body->kind];
}

static bool is_declaration(const Body *body) {
    return body->id == 0;
}

void api_push_body(lua_State *L, const Body *body) {
    const BodyKind *kind = kind_of(L, body);
    handle_push(L, &BODY, kind->single || is_declaration(body) ? kind->handle : body->id);
}

Body *api_check_body(lua_State *L, int index) {
    Body *body = body_held(script_of(L), handle_check(L, index, &BODY));
    if (!body)
        api_error(L, "this body has been removed; check its 'removed' field before using it");
    return body;
}

BodyKind *api_check_kind(lua_State *L, int index, const char *noun) {
    if (handle_at(L, index))
        return kind_of(L, api_check_body(L, index));
    Rules *rules = &script_of(L)->rules;
    const char *name = api_string(L, index, "the name of a body or kind");
    size_t kind = FIND_INDEXED(&rules->kinds, name);
    if (kind == NOT_FOUND)
        api_unknown(L, noun, SUGGEST_NAMED(&rules->kinds, name));
    return &rules->kinds.items[kind];
}

// Own fields.

static void push_defaults(lua_State *L, const Body *body) {
    api_push_table(L, &DEFAULTS);
    lua_rawgeti(L, -1, kind_of(L, body)->handle);
    lua_remove(L, -2);
}

void api_unknown_body_field(lua_State *L, const Body *body, int key) {
    Suggestion suggestion = suggest_for(api_string(L, key, "the name of a field"));
    for (size_t i = 0; i < BODY_FIELDS.count; i++)
        suggest_offer(&suggestion, BODY_FIELDS.items[i].name);
    for (const char *const *name = BUILT_IN; *name; name++)
        suggest_offer(&suggestion, *name);
    push_defaults(L, body);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1))
        suggest_offer(&suggestion, lua_tostring(L, -2));
    if (api_is_listed(DECLARED_ONLY, suggestion.wanted))
        api_error(L, "'%s' belongs in the declaration of '%s'; in play, set its 'collides'",
                  suggestion.wanted, kind_of(L, body)->name.text);
    const char *hint = suggest_hint(&suggestion);
    api_error(L, "'%s' has no field '%s'%s", kind_of(L, body)->name.text, suggestion.wanted,
              *hint ? hint : "; declare your own with fields = { name = value }");
}

// Replaces the value on top of the stack, if the object has that property.
static void take_objects_default(lua_State *L, const MapObject *object, int key) {
    int value = lua_gettop(L);
    api_push_map_details(L, layout_map(script_of(L)->world), "objects");
    lua_rawgeti(L, -1, (lua_Integer)object->index + 1);
    if (api_push_option(L, -1, "properties") && api_push_option(L, -1, lua_tostring(L, key)))
        lua_replace(L, value);
    lua_settop(L, value);
}

static void push_default(lua_State *L, const Body *body, int key) {
    push_defaults(L, body);
    lua_pushvalue(L, key);
    if (lua_rawget(L, -2) == LUA_TNIL)
        api_unknown_body_field(L, body, key);
    if (body->object)
        take_objects_default(L, body->object, key);
}

// NULL for a name that is not the engine's. A kind's own field, such as `colour`, stays its own.
static const Field *engine_field(lua_State *L, int handle, int key) {
    const Field *field = api_find_field(L, &BODY_FIELDS, key);
    if (!field || !api_field_yields(L, field, key))
        return field;
    push_defaults(L, api_check_body(L, handle));
    bool is_own = api_push_option(L, -1, lua_tostring(L, key));
    lua_pop(L, 1 + is_own);
    return is_own ? NULL : field;
}

static void set_own_field(lua_State *L, const Body *body, int handle, int key, int value) {
    int top = lua_gettop(L);
    push_default(L, body, key);
    if (is_declaration(body))
        lua_pop(L, 1);
    else
        handle_push_data(L, handle);
    lua_pushvalue(L, key);
    lua_pushvalue(L, value);
    lua_rawset(L, -3);
    lua_settop(L, top);
}

static void push_own_field(lua_State *L, const Body *body, int handle, int key) {
    if (is_declaration(body)) {
        push_default(L, body, key);
        return;
    }
    handle_push_data(L, handle);
    lua_pushvalue(L, key);
    if (lua_rawget(L, -2) != LUA_TNIL)
        return;
    push_default(L, body, key);
    if (lua_istable(L, -1)) { // each body changes a table of its own
        api_copy_table(L);
        set_own_field(L, body, handle, key, lua_gettop(L));
    }
}

void api_declare_own_fields(lua_State *L, const Body *declared, int table) {
    api_check_type(L, table, LUA_TTABLE, "fields");
    push_defaults(L, declared);
    for (lua_pushnil(L); api_next(L, table); lua_rawset(L, -4)) {
        int key = lua_gettop(L) - 1;
        if (lua_type(L, key) != LUA_TSTRING)
            api_error(L, "fields needs a default for each name, as in fields = { lives = 3 }");
        const char *name = lua_tostring(L, key);
        const Field *field = api_find_field(L, &BODY_FIELDS, key);
        if ((field && !api_field_yields(L, field, key)) || api_is_listed(BUILT_IN, name))
            api_error(L, "every body already has a field '%s'; choose another name", name);
        lua_pushvalue(L, key);
        lua_insert(L, -2);
    }
    lua_pop(L, 1);
}

bool api_set_starting_field(lua_State *L, Body *body, int key, int value) {
    push_defaults(L, body);
    bool is_own = api_push_option(L, -1, lua_tostring(L, key));
    const Field *field = is_own ? NULL : api_find_field(L, &BODY_FIELDS, key);
    if (field)
        api_set_field(L, field, body, value);
    return is_own || field;
}

// Handles.

static int body_remove(lua_State *L) {
    api_at_most(L, 1);
    World *world = api_playing(L, "remove");
    Body *body = body_held(script_of(L), handle_check(L, 1, &BODY));
    if (body && is_declaration(body))
        api_error(L, "'%s' is a kind; remove one of its bodies", kind_of(L, body)->name.text);
    if (body)
        bodies_remove(world, body);
    return 0;
}

static int body_touching(lua_State *L) {
    api_at_most(L, 2);
    World *world = api_playing(L, "touching");
    const Body *body = api_check_body(L, 1);
    const BodyKind *other = api_check_kind(L, 2, "body or kind");
    if (!kinds_can_hit(world->rules, body->kind, other->declared.kind))
        api_error(L, "touching: neither of '%s' and '%s' has the other in its hits",
                  kind_of(L, body)->name.text, other->name.text);
    size_t count = bodies_touching(world, body, other->declared.kind);
    if (count > 0)
        lua_pushinteger(L, (lua_Integer)count);
    else
        lua_pushboolean(L, false);
    return 1;
}

static int body_index(lua_State *L) {
    const Field *field = engine_field(L, 1, 2);
    if (field) {
        api_push_field(L, field, api_check_body(L, 1));
        handle_allow(L, field, HANDLE_READ);
        return 1;
    }
    const char *key = api_string(L, 2, "the name of a field");
    if (string_equal(key, "removed"))
        lua_pushboolean(L, !body_held(script_of(L), handle_check(L, 1, &BODY)));
    else if (string_equal(key, "remove"))
        lua_pushcfunction(L, body_remove);
    else if (string_equal(key, "touching"))
        lua_pushcfunction(L, body_touching);
    else if (string_equal(key, "kind"))
        lua_pushstring(L, kind_of(L, api_check_body(L, 1))->name.text);
    else
        push_own_field(L, api_check_body(L, 1), 1, 2);
    return 1;
}

static int body_newindex(lua_State *L) {
    Body *body = api_check_body(L, 1);
    if (is_declaration(body) && !script_of(L)->loading)
        api_error(L, "the kind '%s' cannot change during play; change its bodies instead",
                  kind_of(L, body)->name.text);
    const Field *field = engine_field(L, 1, 2);
    if (field)
        api_set_field(L, field, body, 3);
    else if (api_is_listed(BUILT_IN, api_string(L, 2, "the name of a field")))
        api_error(L, "a body's '%s' cannot be set", lua_tostring(L, 2));
    else
        set_own_field(L, body, 1, 2, 3);
    if (field && field->type == FIELD_ANIMATION)
        animation_check_body(L, body);
    else if (field)
        handle_allow(L, field, HANDLE_WRITE);
    return 0;
}

static const luaL_Reg METAMETHODS[] = {
    {"__index", body_index},
    {"__newindex", body_newindex},
    {NULL, NULL},
};

static void *find_in_play(Script *script, int64_t handle, const Field *field) {
    (void)field;
    Body *body = body_held(script, handle);
    return body && !is_declaration(body) ? body : NULL;
}

static const HandleType BODY = {"body", METAMETHODS, find_in_play};

// Declaring.

static BodyKind *add_kind(lua_State *L, const Name *name, bool single) {
    Rules *rules = &script_of(L)->rules;
    if (rules->kinds.count == MAX_KINDS)
        api_error(L, "a game can declare %d bodies and kinds; spawn makes many of one", MAX_KINDS);
    BodyKind *kind = API_PUSH_INDEXED(L, &rules->kinds, name_key(name->text));
    *kind = (BodyKind){.name = *name, .declared = BODY_DEFAULTS, .single = single};
    kind->handle = handle_id_for(name->text);
    kind->declared.kind = rules->kinds.count - 1;
    api_push_table(L, &DEFAULTS);
    lua_newtable(L);
    lua_rawseti(L, -2, kind->handle);
    lua_pop(L, 1);
    return kind;
}

static void check_rigid_limits(lua_State *L, const Body *body, int table) {
    static const char *const LIMITS[] = {"floor", "ceiling", "left_wall", "right_wall"};
    for (size_t i = 0; i < COUNT_OF(LIMITS) && body->rigid; i++)
        if (api_push_option(L, table, LIMITS[i]))
            api_refuse_idle(
                L, "a rigid body has no %s; stop it with a body that has rigid = \"fixed\"",
                LIMITS[i]);
}

BodyKind *api_declare_plain_kind(lua_State *L, const char *name) {
    Name kept = name_of(name);
    BodyKind *kind = add_kind(L, &kept, false);
    lua_newtable(L);
    api_declare_collisions(L, kind, lua_gettop(L));
    lua_pop(L, 1);
    return kind;
}

static BodyKind *declare(lua_State *L, const char *function, bool single) {
    Rules *rules = &api_declaring(L, function)->rules;
    Name name = api_name(L, 1, "the name");
    api_check_type(L, 2, LUA_TTABLE, "the fields");
    size_t found = FIND_INDEXED(&rules->kinds, name.text);
    BodyKind *kind = found == NOT_FOUND ? add_kind(L, &name, single) : &rules->kinds.items[found];
    api_read_fields(L, 2, &BODY_FIELDS, &kind->declared, DECLARED_ONLY);
    check_rigid_limits(L, &kind->declared, 2);
    animation_check_body(L, &kind->declared);
    api_declare_collisions(L, kind, 2);
    kind->has_size |= api_push_option(L, 2, "size") || api_push_option(L, 2, "width") ||
                      api_push_option(L, 2, "height");
    lua_pushliteral(L, "fields");
    if (lua_rawget(L, 2) != LUA_TNIL)
        api_declare_own_fields(L, &kind->declared, lua_gettop(L));
    return kind;
}

static int declare_or_fetch(lua_State *L, const char *function, bool single) {
    BodyKind *kind =
        lua_isnoneornil(L, 2) ? api_check_kind(L, 1, function) : declare(L, function, single);
    if (kind->single != single)
        api_error(L, "'%s' was declared with %s, not %s", kind->name.text, single ? "kind" : "body",
                  function);
    handle_push(L, &BODY, kind->handle);
    return 1;
}

static int l_body(lua_State *L) {
    api_at_most(L, 2);
    return declare_or_fetch(L, "body", true);
}

static int l_kind(lua_State *L) {
    api_at_most(L, 2);
    return declare_or_fetch(L, "kind", false);
}

// Playing.

static void forget_gone(lua_State *L, Bodies *bodies) {
    for (size_t i = 0; i < bodies->gone.count; i++)
        handle_forget(L, &BODY, bodies->gone.items[i]);
    bodies->gone.count = 0;
}

// Those that depend on the kind, which api_read_fields has passed over.
static void set_own_fields(lua_State *L, Body *body, int table, int handle) {
    int key = handle + 1, value = handle + 2;
    for (lua_pushnil(L); api_next(L, table); lua_pop(L, 1)) {
        const Field *field = engine_field(L, handle, key);
        if (!field)
            set_own_field(L, body, handle, key, value);
        else if (api_field_yields(L, field, key))
            api_set_field(L, field, body, value);
    }
}

static int l_spawn(lua_State *L) {
    api_at_most(L, 2);
    World *world = api_playing(L, "spawn");
    const BodyKind *kind = api_check_kind(L, 1, "kind");
    if (kind->single)
        api_error(L, "'%s' is one body; declare it with kind to spawn many", kind->name.text);
    if (world->bodies.all.count >= MAX_BODIES)
        api_error(L, "there can be %d bodies at once; remove those that are done", MAX_BODIES);
    Body fields = kind->declared;
    bool has_own = api_read_fields(L, 2, &BODY_FIELDS, &fields, API_ANY_OTHERS);
    check_rigid_limits(L, &fields, 2);
    forget_gone(L, &world->bodies);
    Body *body = bodies_add(world, fields.kind, &fields);
    api_push_body(L, body);
    if (has_own)
        set_own_fields(L, body, 2, lua_gettop(L));
    if (body->animation != kind->declared.animation)
        animation_check_body(L, body);
    return 1;
}

static int l_bodies(lua_State *L) {
    api_at_most(L, 1);
    const World *world = api_playing(L, "bodies");
    size_t kind = lua_isnoneornil(L, 1) ? NOT_FOUND : api_check_kind(L, 1, "kind")->declared.kind;
    lua_Integer count = 0;
    lua_newtable(L);
    for (size_t i = 0; i < world->bodies.all.count; i++) {
        const Body *body = &world->bodies.all.items[i];
        if (body->removed || (kind != NOT_FOUND && body->kind != kind))
            continue;
        api_push_body(L, body);
        lua_rawseti(L, -2, ++count);
    }
    return 1;
}

static void clear_own_fields(lua_State *L, const BodyKind *kind) {
    handle_push(L, &BODY, kind->handle);
    handle_push_data(L, lua_gettop(L));
    for (lua_pushnil(L); lua_next(L, -2); lua_rawset(L, -4)) {
        lua_copy(L, -2, -1);
        lua_pushnil(L);
    }
    lua_pop(L, 2);
}

static void reset(lua_State *L) {
    const Rules *rules = &script_of(L)->rules;
    handle_forget_numbered(L, &BODY);
    for (size_t i = 0; i < rules->kinds.count; i++)
        if (rules->kinds.items[i].single)
            clear_own_fields(L, &rules->kinds.items[i]);
}

static const luaL_Reg FUNCTIONS[] = {
    {"body", l_body}, {"kind", l_kind}, {"spawn", l_spawn}, {"bodies", l_bodies}, {NULL, NULL},
};

const ApiModule api_body = {.functions = FUNCTIONS, .reset = reset};
