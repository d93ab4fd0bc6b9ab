#include "script/bind/animations.h"

// Image 0 stands for every sprite.
static const Animation *find(const Rules *rules, AssetId image, AnimationId id) {
    const Sprite *sprite = rules_sprite(rules, image);
    const Animation *found = sprite ? sprite_animation(sprite, id) : NULL;
    for (size_t i = 0; !image && !found && i < rules->sprites.count; i++)
        found = sprite_animation(&rules->sprites.items[i], id);
    return found;
}

// The body's own sprite is the likeliest, and the quickest to ask.
static const Animation *find_in_any(const Rules *rules, const Body *body, AnimationId id) {
    const Animation *own = find(rules, body->sprite, id);
    return own || !id ? own : find(rules, 0, id);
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
    if (!body->animation || find(rules, body->sprite, body->animation))
        return;
    const Animation *named = find(rules, 0, body->animation);
    if (named)
        refuse(L, body->sprite, named->name.text);
}

void animation_push_name(lua_State *L, const Body *body) {
    const Animation *animation = find_in_any(&script_of(L)->rules, body, body->animation);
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
    AnimationId id = lua_type(L, index) == LUA_TSTRING ? animation_id(lua_tostring(L, index)) : 0;
    if (!id || !find_in_any(&script_of(L)->rules, body, id))
        id = lua_toboolean(L, index) ? animation_check(L, index, body->sprite) : 0;
    if (id != body->animation && body->id)
        body->animation_since = script_of(L)->world->now;
    body->animation = id;
}
