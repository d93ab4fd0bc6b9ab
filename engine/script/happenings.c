// Turns what happens in a tick into the script's events.
#include "script/vm/stack.h"

bool script_press(Script *script, const Action *action) {
    return api_dispatch(script->L, action->event, 0);
}

void script_emit(Script *script, EventId event, const char *argument) {
    lua_State *L = script->L;
    if (argument)
        lua_pushstring(L, argument);
    api_dispatch(L, event, argument ? 1 : 0);
}

void script_pointer_moved(Script *script) {
    lua_State *L = script->L;
    lua_pushnumber(L, script->world->pointer.x);
    lua_pushnumber(L, script->world->pointer.y);
    api_dispatch(L, EVENT_POINTER, 2);
}

// Pushes the thing that was hit, or nil, and gives its name. NULL if it has gone.
static const char *push_other(lua_State *L, const World *world, const Contact *contact) {
    static const char *const LIMITS[] = {
        [CONTACT_FLOOR] = "floor", [CONTACT_CEILING] = "ceiling", [CONTACT_WALL] = "wall"};
    if (contact->kind == CONTACT_PIPE || contact->kind == CONTACT_PASS) {
        api_push_pipe(L, contact->other);
        return "pipe";
    }
    const Body *other = contact->other ? bodies_find(world, contact->other) : NULL;
    if (other)
        api_push_body(L, other);
    else
        lua_pushnil(L);
    if (contact->kind != CONTACT_BODY)
        return LIMITS[contact->kind];
    return other ? world->rules->kinds.items[other->kind].name.text : NULL;
}

// A body that lies on its floor hits it in every tick. Handlers that stored nothing, made nothing,
// called no C and read only fields that stay as they are would do just the same the next time.
static void watch_floor_hit(Script *script, const Body *body) {
    ThreadExtra *thread = luai_extra(script->L);
    script->core->floor_hit =
        (FloorHit){body->id, script->world->state, thread->stores, thread->vm->next_serial};
    thread->used_engine = false;
}

BodyId script_ignored_body(const Script *script) {
    const ThreadExtra *thread = luai_extra(script->L);
    const FloorHit *hit = &script->core->floor_hit;
    return !thread->used_engine && hit->state == script->world->state &&
                   hit->stores == thread->stores && hit->serial == thread->vm->next_serial
               ? hit->body
               : 0;
}

void script_contact(Script *script, const Contact *contact) {
    const World *world = script->world;
    const Body *body = bodies_find(world, contact->body);
    bool passed = contact->kind == CONTACT_PASS;
    if (!body || !world_handles(world, passed ? EVENT_PASS : EVENT_HIT))
        return;
    lua_State *L = script->L;
    api_push_body(L, body);
    const char *what = push_other(L, world, contact);
    if (passed) {
        api_dispatch(L, EVENT_PASS, 2);
    } else if (what) {
        if (body->player) {
            script->core->last_hit = what;
            script->core->last_hit_at = world->now;
        } else if (contact->kind == CONTACT_FLOOR && !contact->other) {
            watch_floor_hit(script, body);
        }
        lua_pushstring(L, what);
        lua_insert(L, -2);
        api_dispatch(L, EVENT_HIT, 3);
    } else {
        lua_pop(L, 2);
    }
}
