// physics.force: adds one of sim/body/force.h's forces to a declaration.
#include "script/api/world/bodies.h"
#include "sim/body/force.h"

#define ANY(member) FIELD(Force, member, .type = FIELD_NUMBER)
#define POSITIVE(member) FIELD(Force, member, .max = WORLD_LIMIT)

static const Field SPRING[] = {ANY(x), ANY(y), POSITIVE(stiffness), POSITIVE(length)};
static const Field DRAG[] = {POSITIVE(linear), POSITIVE(quadratic), ANY(vx), ANY(vy)};
static const Field ROD[] = {ANY(x), ANY(y), POSITIVE(length)};
static const Field ATTRACTION[] = {ANY(x), ANY(y), ANY(strength), POSITIVE(radius)};
static const Field PUSH[] = {ANY(x), ANY(y)};

static const struct {
    Name name;
    FieldTable fields;
} TYPES[FORCE_TYPE_COUNT] = {
    [FORCE_SPRING] = {{"spring"}, FIELD_TABLE("a spring", SPRING)},
    [FORCE_DRAG] = {{"drag"}, FIELD_TABLE("drag", DRAG)},
    [FORCE_ROD] = {{"rod"}, FIELD_TABLE("a rod", ROD)},
    [FORCE_ATTRACTION] = {{"attraction"}, FIELD_TABLE("an attraction", ATTRACTION)},
    [FORCE_PUSH] = {{"push"}, FIELD_TABLE("a push", PUSH)},
};

static Force read_force(lua_State *L) {
    const char *name = api_string(L, 2, "the type of force");
    size_t type = api_find(L, TYPES, FORCE_TYPE_COUNT, sizeof *TYPES, name, "type of force");
    Force force = {TYPES[type].name, .type = (ForceType)type};
    api_check_type(L, 3, LUA_TTABLE, "the force's options");
    api_read_fields(L, 3, &TYPES[type].fields, &force, (const char *[]){"name", NULL});
    if (api_push_option(L, 3, "name"))
        force.name = api_name(L, -1, "name");
    if (type == FORCE_ROD && force.length == 0)
        api_error(L, "a rod needs a length above 0");
    if (type == FORCE_ATTRACTION && force.radius == 0)
        api_error(L, "an attraction needs a radius above 0: that of the thing that attracts");
    return force;
}

static void check_room(lua_State *L, const BodyKind *kind, const Force *force) {
    if (kind->declared.rigid)
        api_error(L, "'%s' is rigid, and forces act only on other bodies", kind->name.text);
    if (kind->forces.count == MAX_FORCES)
        api_error(L, "'%s' can have %d forces", kind->name.text, MAX_FORCES);
    for (size_t i = 0; i < kind->forces.count; i++)
        if (force->type == FORCE_ROD && kind->forces.items[i].type == FORCE_ROD)
            api_error(L, "'%s' already has a rod, and could not move on two", kind->name.text);
}

int api_declare_force(lua_State *L) {
    api_at_most(L, 3);
    api_declaring(L, "physics.force");
    BodyKind *kind = api_check_kind(L, 1, "body or kind");
    Force force = read_force(L);
    check_room(L, kind, &force);
    *API_PUSH(L, &kind->forces) = force;
    kind->declared.forced = true;
    kind->declared.step = STEP_EXACT;
    return 0;
}
