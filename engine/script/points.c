#include "script/points.h"

Vector api_point(lua_State *L, int index) {
    double x = api_number(L, index, "x");
    return (Vector){x, api_number(L, index + 1, "y")};
}

void api_read_points(lua_State *L, int table, Points *points, size_t limit) {
    if (!lua_istable(L, table) || lua_rawlen(L, table) % 2 != 0)
        api_error(L, "the points must be a list of numbers in pairs: { x1, y1, x2, y2 }");
    if (lua_rawlen(L, table) / 2 > limit)
        api_error(L, "more than the limit of %zu points", limit);
    points->count = 0;
    for (lua_Integer i = 1, numbers = (lua_Integer)lua_rawlen(L, table); i < numbers; i += 2) {
        lua_rawgeti(L, table, i);
        lua_rawgeti(L, table, i + 1);
        Vector point = api_point(L, lua_gettop(L) - 1);
        *API_PUSH(L, points) = point;
        lua_pop(L, 2);
    }
}
