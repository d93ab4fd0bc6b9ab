// Collision layers. A kind may name a layer that is declared further down, so the names are kept
// until the whole script has run, and only then turned into sets.
#include "script/api/world/bodies.h"

// `kind` is in the layer `name`, or hits it.
typedef struct {
    size_t kind;
    Name name;
    Place place;
} Mention;

typedef ARRAY(Mention) Mentions;

typedef struct {
    Mentions members; // one for each kind, in their order
    Mentions hits;
} Collisions;

Solidity api_solidity(lua_State *L, int index) {
    if (lua_isboolean(L, index))
        return lua_toboolean(L, index) ? SOLID_ALL_ROUND : SOLID_NOT;
    if (lua_type(L, index) != LUA_TSTRING || !string_equal(lua_tostring(L, index), "top"))
        api_error(L, "solid must be true, false, or \"top\" for a ledge to jump up through");
    return SOLID_ON_TOP;
}

static void add_hit(lua_State *L, Mentions *hits, size_t kind, int name) {
    Mention mention = {kind, api_name(L, name, "each name in hits"), api_place(L)};
    *API_PUSH(L, hits) = mention;
}

static void forget_hits(Mentions *hits, size_t kind) {
    size_t kept = 0;
    for (size_t i = 0; i < hits->count; i++)
        if (hits->items[i].kind != kind)
            hits->items[kept++] = hits->items[i];
    hits->count = kept;
}

static void declare_hits(lua_State *L, Mentions *hits, size_t kind, int value) {
    if (!lua_istable(L, value)) {
        add_hit(L, hits, kind, value);
        return;
    }
    for (lua_pushnil(L); api_next(L, value); lua_pop(L, 1))
        add_hit(L, hits, kind, lua_gettop(L));
}

void api_declare_collisions(lua_State *L, BodyKind *kind, int table) {
    Collisions *collisions = api_state(script_of(L), collision);
    size_t index = kind->declared.kind;
    int top = lua_gettop(L);
    bool is_new = index == collisions->members.count;
    if (is_new)
        *API_PUSH(L, &collisions->members) = (Mention){.kind = index, .name = kind->name};
    if (lua_getfield(L, table, "layer") != LUA_TNIL)
        collisions->members.items[index].name = api_name(L, lua_gettop(L), "layer");
    if (lua_getfield(L, table, "hits") != LUA_TNIL) {
        if (!is_new)
            forget_hits(&collisions->hits, index);
        declare_hits(L, &collisions->hits, index, lua_gettop(L));
    }
    if (lua_getfield(L, table, "solid") != LUA_TNIL)
        kind->solid = api_solidity(L, lua_gettop(L));
    lua_settop(L, top);
}

static void check_layer_has_members(lua_State *L, const Mentions *members, const Mention *hit) {
    Suggestion suggestion = suggest_for(hit->name.text);
    for (size_t i = 0; i < members->count; i++) {
        if (string_equal(members->items[i].name.text, hit->name.text))
            return;
        suggest_offer(&suggestion, members->items[i].name.text);
    }
    size_t kind = FIND_INDEXED(&script_of(L)->rules.kinds, hit->name.text);
    if (kind != NOT_FOUND)
        api_error_at(L, hit->place, "hits: '%s' is in the layer '%s', so name that instead",
                     hit->name.text, members->items[kind].name.text);
    api_error_at(L, hit->place, "hits: no body, kind or layer is named '%s'%s", hit->name.text,
                 suggest_hint(&suggestion));
}

static size_t layer_for(lua_State *L, const Mentions *members, const Mention *hit) {
    Layout *layout = &script_of(L)->rules.layout;
    if (layout->layers.count == 0)
        *API_PUSH(L, &layout->layers) = (CollisionLayer){0};
    size_t layer = FIND_NAMED(&layout->layers, hit->name.text);
    if (layer != NOT_FOUND)
        return layer;
    check_layer_has_members(L, members, hit);
    if (layout->layers.count == MAX_COLLISION_LAYERS)
        api_error_at(L, hit->place, "hits: a game can hit %d layers; let kinds share a layer",
                     MAX_COLLISION_LAYERS - 1);
    *API_PUSH(L, &layout->layers) = (CollisionLayer){.name = hit->name};
    return layout->layers.count - 1;
}

static void finish(lua_State *L) {
    const Collisions *collisions = api_state(script_of(L), collision);
    Rules *rules = &script_of(L)->rules;
    Layout *layout = &rules->layout;
    for (size_t i = 0; i < collisions->hits.count; i++) {
        const Mention *hit = &collisions->hits.items[i];
        size_t layer = layer_for(L, &collisions->members, hit);
        rules->kinds.items[hit->kind].hits |= (LayerSet)1 << layer;
    }
    for (size_t i = 0; i < collisions->members.count; i++) {
        BodyKind *kind = &rules->kinds.items[i];
        size_t layer = FIND_NAMED(&layout->layers, collisions->members.items[i].name.text);
        kind->layered = layer != NOT_FOUND || kind->hits != 0;
        kind->layer = layer == NOT_FOUND ? 0 : layer;
        if (kind->layered)
            layout->layers.items[kind->layer].hits |= kind->hits;
        layout->has_solid_kinds |= kind->solid != SOLID_NOT;
    }
}

const ApiModule api_collision = {.state_size = sizeof(Collisions), .finish = finish};
