// An object from Tiled is a body if its class names a kind, and its properties are that body's
// fields. One that is only solid gets a kind of Pipit's own.
#include "script/api/world/maps.h"
#include "script/tiled/tiled.h"
#include "sim/markers.h"

#include <stdlib.h>

static const char *const SOLID_KINDS[] = {
    [SOLID_ALL_ROUND] = SOLID_OBJECT_KIND, [SOLID_ON_TOP] = LEDGE_OBJECT_KIND};

// One object, with its details on the stack.
typedef struct {
    lua_State *L;
    const Map *map;
    const MapLayer *layer;
    MapObject *object;
    int details;
    int classes; // a table of the kind that each class has been found to mean
} Settling;

static void declare_solid_kind(lua_State *L, Solidity solid) {
    if (!solid || FIND_INDEXED(&script_of(L)->rules.kinds, SOLID_KINDS[solid]) != NOT_FOUND)
        return;
    api_declare_plain_kind(L, SOLID_KINDS[solid])->solid = solid;
}

void objects_declare_kinds(lua_State *L, const Map *map) {
    for (size_t i = 0; i < map->layers.count; i++)
        for (size_t j = 0; j < map->layers.items[i].pictures.count; j++)
            declare_solid_kind(L, map->layers.items[i].pictures.items[j].solid);
}

static _Noreturn void refuse(const Settling *settling, const char *cause) {
    api_error_at(settling->L, (Place){settling->map->file, settling->object->line}, "object %u: %s",
                 settling->object->id, cause);
}

// NULL if the script has none for the object's class, and none that it is a misspelling of.
static const BodyKind *match_class(const Settling *settling, const char *class) {
    enum { SHORTEST_DOUBTED = 4 };
    lua_State *L = settling->L;
    const Rules *rules = &script_of(L)->rules;
    size_t index = FIND_INDEXED(&rules->kinds, class);
    if (index != NOT_FOUND)
        return &rules->kinds.items[index];
    Suggestion suggestion = SUGGEST_NAMED(&rules->kinds, class);
    if (suggestion.distance == 0) // but for case
        return &rules->kinds.items[FIND_INDEXED(&rules->kinds, suggestion.closest)];
    if (suggestion.distance == 1 && strlen(class) >= SHORTEST_DOUBTED)
        refuse(settling, lua_pushfstring(L, "no body or kind is named '%s'%s", class,
                                         suggest_hint(&suggestion)));
    return NULL;
}

// Looking for a misspelling is slow, and a map has few classes, so each is matched once.
static const BodyKind *kind_of_class(const Settling *settling) {
    lua_State *L = settling->L;
    if (!api_push_option(L, settling->details, "class"))
        return NULL;
    const char *class = lua_tostring(L, -1);
    if (lua_getfield(L, settling->classes, class) != LUA_TNIL)
        return lua_touserdata(L, -1);
    const BodyKind *kind = match_class(settling, class);
    lua_pushlightuserdata(L, (void *)kind);
    lua_setfield(L, settling->classes, class);
    return kind;
}

static const BodyKind *solid_kind(const Settling *settling) {
    const MapObject *object = settling->object;
    const Rules *rules = &script_of(settling->L)->rules;
    if (api_push_option(settling->L, settling->details, "points") || fmod(object->angle, PI) != 0)
        refuse(settling, "only a rectangle, ellipse or tile that is not rotated can be solid");
    return &rules->kinds.items[FIND_INDEXED(&rules->kinds, SOLID_KINDS[object->solid])];
}

// A kind with a size of its own stands in the object as it would in a tile.
static void take_shape(Body *body, const BodyKind *kind, const MapObject *object) {
    bool is_point = object->size.x == 0 && object->size.y == 0;
    if (!is_point && !kind->has_size) {
        body->width = object->size.x;
        body->height = object->size.y;
        body->shape = object->round ? SHAPE_CIRCLE : body->shape;
    }
    body->x = object->centre.x;
    body->y = object->centre.y;
    if (!is_point && kind->has_size && object->angle == 0)
        markers_place(body,
                      box_around(object->centre, (Vector){object->size.x / 2, object->size.y / 2}));
    body->angle += object->angle;
    body->flip_x ^= (object->tile & CELL_FLIP_X) != 0;
    body->flip_y ^= (object->tile & CELL_FLIP_Y) != 0;
}

// A tile's properties need not be meant for a body.
static bool is_from_tile(const Settling *settling, const char *name) {
    lua_State *L = settling->L;
    api_push_map_details(L, settling->map, "tiles");
    lua_rawgeti(L, -1, settling->object->tile & CELL_TILE);
    return api_push_option(L, -1, "properties") && api_push_option(L, -1, name);
}

// The settling, the body, and a property's name and value are its arguments.
static int take_property(lua_State *L) {
    const Settling *settling = lua_touserdata(L, 1);
    const char *name = lua_tostring(L, 3);
    Body *body = lua_touserdata(L, 2);
    if (!string_equal_any_case(name, "solid") && !api_set_starting_field(L, body, 3, 4) &&
        !is_from_tile(settling, name))
        api_unknown_body_field(L, body, 3);
    return 0;
}

static const char *without_place(const char *message) {
    const char *colon = strstr(message, ": ");
    return colon ? colon + 2 : message;
}

// A mistake is the map's, and not the line's that the script has reached.
static void take_properties(const Settling *settling, Body *body) {
    lua_State *L = settling->L;
    lua_getfield(L, settling->details, "properties");
    int properties = lua_gettop(L);
    for (lua_pushnil(L); api_next(L, properties); lua_pop(L, 1)) {
        lua_pushcfunction(L, take_property);
        lua_pushlightuserdata(L, (void *)settling);
        lua_pushlightuserdata(L, body);
        lua_pushvalue(L, properties + 1);
        lua_pushvalue(L, properties + 2);
        if (lua_pcall(L, 4, 0, 0) != LUA_OK)
            refuse(settling, without_place(lua_tostring(L, -1)));
    }
}

// Gives whether it is one of the script's own kinds.
static bool make_body(const Settling *settling) {
    MapObject *object = settling->object;
    const BodyKind *own = kind_of_class(settling);
    if (!own && !object->solid)
        return false;
    const BodyKind *kind = own ? own : solid_kind(settling);
    Body *body = map_allocate(api_arena(settling->L), sizeof *body);
    *body = kind->declared;
    take_shape(body, kind, object);
    if (own)
        take_properties(settling, body);
    else
        body->visible = object->tile && object->visible && settling->layer->visible;
    object->body = body;
    return own;
}

// Leaves the layer only the pictures that show. Gives whether the script has a body in it.
// The table of classes is just below `objects`.
static bool settle_layer(lua_State *L, Map *map, MapLayer *layer, int objects) {
    size_t kept = 0;
    bool has_own = false;
    for (size_t i = 0; i < layer->pictures.count; i++, lua_settop(L, objects)) {
        guard_spend(200);
        MapObject object = layer->pictures.items[i];
        lua_rawgeti(L, objects, (lua_Integer)object.index + 1);
        has_own |= make_body(&(Settling){L, map, layer, &object, objects + 1, objects - 1});
        if (object.body)
            *TRACKED_PUSH(api_arena(L), &map->bodies) = object;
        else if (object.tile && object.visible)
            layer->pictures.items[kept++] = object;
    }
    layer->pictures.count = kept;
    return has_own;
}

static int compare_ids(const void *first, const void *second) {
    const MapObject *a = first, *b = second;
    return a->id != b->id ? (a->id > b->id) - (a->id < b->id)
                          : (a->index > b->index) - (a->index < b->index);
}

// Merging two versions of a file can leave two objects with one id.
static void sort_bodies(MapObjects *bodies) {
    if (bodies->count > 0)
        qsort(bodies->items, bodies->count, sizeof(MapObject), compare_ids);
    for (size_t i = 1; i < bodies->count; i++)
        if (bodies->items[i].id <= bodies->items[i - 1].id)
            bodies->items[i].id = bodies->items[i - 1].id + 1;
}

void objects_settle(lua_State *L, Map *map) {
    lua_newtable(L);
    api_push_map_details(L, map, "objects");
    for (size_t i = 0; i < map->layers.count; i++)
        if (settle_layer(L, map, &map->layers.items[i], lua_gettop(L)))
            map->front_layers = map->layers.count - 1 - i;
    sort_bodies(&map->bodies);
    lua_pop(L, 2);
}
