#include "script/bind/animations.h"

// Image 0 stands for every sprite.
static const Animation *find(const Rules *rules, AssetId image, AnimationId id) {
    const Animation *found = NULL;
    for (size_t i = 0; i < rules->sprites.count && !found; i++)
        if (!image || rules->sprites.items[i].image == image)
            found = sprite_animation(&rules->sprites.items[i], id);
    return found;
}

static _Noreturn void refuse(lua_State *L, AssetId image, const char *name) {
    const Script *script = script_of(L);
    Suggestion suggestion = suggest_for(name);
    for (size_t i = 0; i < script->rules.sprites.count; i++) {
        const Sprite *sprite = &script->rules.sprites.items[i];
        for (size_t j = 0; j < sprite->animations.count && (!image || sprite->image == image); j++)
            suggest_offer(&suggestion, sprite->animations.items[j].name.text);
    }
    const char *hint = suggest_hint(&suggestion);
    hint = *hint ? hint : "; name its animations with `sprite`, further up";
    if (!image)
        api_error(L, "no sprite has an animation '%s'%s", name, hint);
    api_error(L, "%s has no animation '%s'%s",
              script->host->asset_name(script->host->context, image), name, hint);
}

AnimationId animation_check(lua_State *L, int index, AssetId image) {
    const char *name = api_string(L, index, "animation");
    if (!find(&script_of(L)->rules, image, animation_id(name)))
        refuse(L, image, name);
    return animation_id(name);
}

void animation_check_body(lua_State *L, const Body *body) {
    const Rules *rules = &script_of(L)->rules;
    const Animation *named = body->animation ? find(rules, 0, body->animation) : NULL;
    if (named && !find(rules, body->sprite, body->animation))
        refuse(L, body->sprite, named->name.text);
}

void animation_push_name(lua_State *L, const Body *body) {
    const Animation *animation = find(&script_of(L)->rules, 0, body->animation);
    if (animation)
        lua_pushstring(L, animation->name.text);
    else
        lua_pushboolean(L, false);
}

void animation_push_done(lua_State *L, const Body *body) {
    const Script *script = script_of(L);
    const Animation *animation = find(&script->rules, body->sprite, body->animation);
    double ticks = body->id ? (double)(script->world->now - body->animation_since) : 0;
    lua_pushboolean(L, !animation || animation_is_done(animation, ticks / script->rules.tick_rate));
}

void animation_set(lua_State *L, Body *body, int index) {
    // A table may give the sprite after the animation, so animation_check_body comes later.
    AssetId image = lua_type(L, index) == LUA_TSTRING &&
                            find(&script_of(L)->rules, 0, animation_id(lua_tostring(L, index)))
                        ? 0
                        : body->sprite;
    AnimationId id = lua_toboolean(L, index) ? animation_check(L, index, image) : 0;
    if (id != body->animation && body->id)
        body->animation_since = script_of(L)->world->now;
    body->animation = id;
}
