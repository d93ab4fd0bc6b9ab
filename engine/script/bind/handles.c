#include "script/vm/stack.h"

static int handle_tostring(lua_State *L) {
    lua_pushstring(L, handle_at(L, 1)->type->name);
    return 1;
}

// Pushes the table of that type's handles, by id. Their metatable is kept at 0, which no id is.
static void handles_push_all(lua_State *L, const HandleType *type) {
    vm_push_held(L, type, type->name);
}

static void push_metatable(lua_State *L, int all, const HandleType *type) {
    if (lua_rawgeti(L, all, 0) != LUA_TNIL)
        return;
    lua_pop(L, 1);
    heap_push_own_table(L, 0, 0);
    lua_pushcfunction(L, handle_tostring);
    lua_setfield(L, -2, "__tostring");
    luaL_setfuncs(L, type->metamethods, 0);
    lua_pushstring(L, type->name);
    lua_setfield(L, -2, "__name");
    lua_pushstring(L, type->name);
    lua_setfield(L, -2, "__metatable");
    lua_pushvalue(L, -1);
    lua_rawseti(L, all, 0);
}

__attribute__((noinline)) static void push_new(lua_State *L, const HandleType *type, int64_t id) {
    handles_push_all(L, type);
    heap_push_handle(L, (Handle){type, id});
    push_metatable(L, lua_gettop(L) - 1, type);
    lua_setmetatable(L, -2);
    lua_pushvalue(L, -1);
    lua_rawseti(L, -3, id);
    lua_replace(L, -2);
}

void handle_push(lua_State *L, const HandleType *type, int64_t id) {
    const TValue *handle = luaH_getint(vm_held(L, type, type->name), id);
    if (isempty(handle))
        push_new(L, type, id);
    else
        value_push(L, handle);
}

COLD static _Noreturn void refuse(lua_State *L, int index, const HandleType *type) {
    char wanted[64];
    string_format(wanted, sizeof wanted, "a %s", type->name);
    api_wrong_type(L, index, "this", wanted);
}

int64_t handle_check(lua_State *L, int index, const HandleType *type) {
    const Handle *handle = handle_at(L, index);
    if (!handle || handle->type != type)
        refuse(L, index, type);
    return handle->id;
}

void handle_push_data(lua_State *L, int index) {
    index = lua_absindex(L, index);
    if (lua_getiuservalue(L, index, 1) == LUA_TTABLE)
        return;
    lua_pop(L, 1);
    heap_push_own_table(L, 0, 0);
    lua_pushvalue(L, -1);
    lua_setiuservalue(L, index, 1);
}

static void forget(lua_State *L, TValue *handle) {
    setempty(handle);
    luai_note(L, handle);
}

void handle_forget(lua_State *L, const HandleType *type, int64_t id) {
    const TValue *handle = luaH_getint(vm_held(L, type, type->name), id);
    if (!isempty(handle))
        forget(L, (TValue *)handle);
}

int64_t handle_id_for(const char *name) {
    return -1 - (int64_t)name_key(name);
}

void handle_forget_numbered(lua_State *L, const HandleType *type) {
    const Table *all = vm_held(L, type, type->name);
    size_t slot = 0;
    for (TValue id, *handle; (handle = table_step(all, &slot, &id));)
        if (ivalue(&id) > 0)
            forget(L, handle);
}

// Fields that the interpreter reads and writes itself. A type's metatable remembers them by name.

static const void *asker_for(const Udata *handle, HandleAccess access) {
    return (const char *)handle->metatable + access;
}

void handle_allow(lua_State *L, const Field *field, HandleAccess access) {
    const void *asker = asker_for(uvalue(value_at(L, 1)), access);
    bool plain = (field->type == FIELD_NUMBER || field->type == FIELD_FLAG) &&
                 !(field->flags & FIELD_YIELDS);
    // Only a field's own spelling is sure to be kept from the collector.
    if (plain && !stack_recall(L, 2, asker) && string_equal(lua_tostring(L, 2), field->name))
        stack_remember(L, 2, asker, (uintptr_t)field);
}

// NULL if it is not allowed.
STACK_INLINE void *find_place(lua_State *L, const Udata *object, const TString *name,
                              HandleAccess access, const Field **field) {
    Script *script = script_of(L);
    const size_t *known = known_recall(&script->core->known, name, asker_for(object, access));
    if (!known)
        return NULL;
    const Handle *handle = (const void *)((const char *)object + udatamemoffset(1));
    *field = (const Field *)*known; // NOLINT(performance-no-int-to-ptr)
    char *found = handle->type->find(script, handle->id, *field);
    return found ? found + (*field)->offset : NULL;
}

bool luai_get_field(lua_State *L, const Udata *object, const TString *name, TValue *result) {
    const Field *field = NULL;
    const void *place = find_place(L, object, name, HANDLE_READ, &field);
    if (!place)
        return false;
    if (field->type != FIELD_FLAG || field->flags & FIELD_READ_ONLY)
        luai_extra(L)->used_engine = true;
    if (field->type == FIELD_FLAG)
        settt_(result, *(const bool *)place ? LUA_VTRUE : LUA_VFALSE);
    else if (field->flags & FIELD_WHOLE)
        value_set_whole(result, *(const double *)place);
    else
        setfltvalue(result, *(const double *)place);
    return true;
}

bool luai_set_field(lua_State *L, const Udata *object, const TString *name, const TValue *value) {
    const Field *field = NULL;
    void *place = find_place(L, object, name, HANDLE_WRITE, &field);
    if (!place)
        return false;
    luai_extra(L)->used_engine = true;
    return value_store(value, field, place);
}
