// camera: at the top of a script it declares the camera's options, and in play it changes them.
#include "script/api/world/bodies.h"

// The body or kind is on top of the stack.
static void follow(lua_State *L, CameraOptions *camera) {
    int target = lua_gettop(L);
    camera->kind = NOT_FOUND;
    camera->body = 0;
    camera->x = camera->y = NO_PLACE;
    if (!lua_toboolean(L, target))
        return;
    const BodyKind *kind = api_check_kind(L, target, "body above the camera");
    camera->kind = kind->declared.kind;
    if (handle_at(L, target) && !kind->single)
        camera->body = api_check_body(L, target)->id;
}

// A mistake leaves the camera as it was.
static int change_camera(lua_State *L) {
    static const char *const OTHERS[] = {"follow", NULL};
    Script *script = script_of(L);
    CameraOptions *camera =
        script->loading ? &script->rules.camera : &script->world->camera.options;
    CameraOptions changed = *camera;
    api_check_type(L, 1, LUA_TTABLE, "the fields");
    bool retargets = api_push_option(L, 1, "follow");
    if (retargets)
        follow(L, &changed);
    api_read_fields(L, 1, &CAMERA_FIELDS, &changed, OTHERS);
    changed.in_use = !script->loading || !retargets || changed.kind != NOT_FOUND ||
                     changed.x != NO_PLACE || changed.y != NO_PLACE || changed.zoom != 1;
    *camera = changed;
    return 0;
}

static int l_camera(lua_State *L) {
    api_at_most(L, 1);
    if (lua_gettop(L) > 0)
        return change_camera(L);
    const World *world = api_playing(L, "camera()");
    const Shot *shot = script_of(L)->shot;
    Vector corner = camera_framing(world, shot ? shot->between : 1).corner;
    lua_pushnumber(L, corner.x);
    lua_pushnumber(L, corner.y);
    return 2;
}

static void open_camera(lua_State *L) {
    script_of(L)->rules.camera = CAMERA_DEFAULTS;
}

static const luaL_Reg FUNCTIONS[] = {{"camera", l_camera}, {NULL, NULL}};

const ApiModule api_camera = {.functions = FUNCTIONS, .open = open_camera};
