#include "script/vm/stack.h"

const Handle *handle_at(lua_State *L, int index) {
    return value_handle(stack_value(L, index));
}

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

static void push_new(lua_State *L, const HandleType *type, int64_t id) {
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

int64_t handle_check(lua_State *L, int index, const HandleType *type) {
    const Handle *handle = handle_at(L, index);
    if (handle && handle->type == type)
        return handle->id;
    char wanted[64];
    string_format(wanted, sizeof wanted, "a %s", type->name);
    api_wrong_type(L, index, "this", wanted);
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

// Plain fields.

typedef struct {
    const Field *field; // NULL if it is not a plain one, or __index has yet to look its name up
    char *object;
} Plain;

STACK_INLINE Plain find_plain(lua_State *L, const TValue *value, const TString *name, bool to_set) {
    const Handle *handle = value_handle(value);
    if (!handle)
        return (Plain){0};
    Script *script = script_of(L);
    const HandlePart *part = handle->type->parts;
    const size_t *number =
        part->fields ? known_recall(&script->core->known, name, part->fields) : NULL;
    if (number && *number == 0 && (++part)->fields)
        number = known_recall(&script->core->known, name, part->fields);
    if (!number || *number == 0 || (to_set && !part->settable))
        return (Plain){0};
    const Field *field = &part->fields->items[*number - 1];
    if (field->type > FIELD_FLAG || field->flags & (FIELD_YIELDS | (to_set ? FIELD_READ_ONLY : 0)))
        return (Plain){0};
    char *object = part->find(script, handle->id);
    return (Plain){object ? field : NULL, object};
}

bool luai_get_field(lua_State *L, const TValue *object, const TString *name, TValue *result) {
    Plain plain = find_plain(L, object, name, false);
    if (!plain.field)
        return false;
    const void *place = plain.object + plain.field->offset;
    if (plain.field->type == FIELD_FLAG)
        settt_(result, *(const bool *)place ? LUA_VTRUE : LUA_VFALSE);
    else if (plain.field->flags & FIELD_WHOLE)
        value_set_whole(result, *(const double *)place);
    else
        setfltvalue(result, *(const double *)place);
    return true;
}

bool luai_set_field(lua_State *L, const TValue *object, const TString *name, const TValue *value) {
    Plain plain = find_plain(L, object, name, true);
    if (!plain.field)
        return false;
    void *place = plain.object + plain.field->offset;
    if (plain.field->type == FIELD_FLAG && ttisboolean(value))
        *(bool *)place = ttistrue(value);
    else if (plain.field->type == FIELD_NUMBER && ttisnumber(value) &&
             field_allows(plain.field, nvalue(value)))
        *(double *)place = nvalue(value);
    else
        return false;
    return true;
}
