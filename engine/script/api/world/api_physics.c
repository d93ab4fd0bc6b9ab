// physics.*: the shapes of rigid bodies, queries about them, and finding a way across a grid.
#include "script/api/world/bodies.h"
#include "sim/map/astar.h"
#include "sim/rigid/physics.h"

#include <math.h>

enum { MAX_POINTS = 100000, MAX_CELLS = 1000000 };

// Kept between calls, so that they leave no garbage.
typedef struct {
    Points points;
    ARRAY(double) costs;
} Scratch;

static Scratch *scratch_of(lua_State *L) {
    return api_state(script_of(L), physics);
}

static double check_range(lua_State *L, double number, const char *what) {
    if (fabs(number) > PHYSICS_LIMIT)
        api_error(L, "%s must be within %.0f of 0", what, PHYSICS_LIMIT);
    return number;
}

static double check_length(lua_State *L, int index, const char *what) {
    double length = check_range(L, api_number(L, index, what), what);
    if (length < 0)
        api_error(L, "%s cannot be negative", what);
    return length;
}

static Vector within_reach(lua_State *L, Vector point) {
    return (Vector){check_range(L, point.x, "x"), check_range(L, point.y, "y")};
}

// Shapes.

static Scratch *check_points(lua_State *L, int table) {
    Scratch *scratch = scratch_of(L);
    api_read_points(L, table, &scratch->points, MAX_POINTS);
    for (size_t i = 0; i < scratch->points.count; i++)
        within_reach(L, scratch->points.items[i]);
    return scratch;
}

static void append_pair(lua_State *L, size_t index, double first, double second) {
    api_push_whole(L, first);
    lua_rawseti(L, -2, 2 * (lua_Integer)index + 1);
    api_push_whole(L, second);
    lua_rawseti(L, -2, 2 * (lua_Integer)index + 2);
}

static int push_points(lua_State *L, const Vector *points, size_t count) {
    lua_createtable(L, 2 * (int)count, 0);
    for (size_t i = 0; i < count; i++)
        append_pair(L, i, points[i].x, points[i].y);
    return 1;
}

static Body *check_live_body(lua_State *L) {
    Body *body = api_check_body(L, 1);
    if (body->id == 0)
        api_error(L, "a kind has no shape of this sort; give one to each body that you spawn");
    return body;
}

static int l_stroke(lua_State *L) {
    api_at_most(L, 2);
    World *world = api_playing(L, "physics.stroke");
    Scratch *scratch = check_points(L, 2);
    if (scratch->points.count == 0)
        api_error(L, "a stroke needs at least one point");
    polygon_set_stroke(world, check_live_body(L), scratch->points.items, scratch->points.count);
    return 0;
}

static int l_polygon(lua_State *L) {
    api_at_most(L, 2);
    World *world = api_playing(L, "physics.polygon");
    Scratch *scratch = check_points(L, 2);
    if (!polygon_set_hull(world, check_live_body(L), scratch->points.items, scratch->points.count))
        api_error(L, "a polygon needs 3 to %d corners that are not all in a line", MAX_CORNERS);
    return 0;
}

static int l_points(lua_State *L) {
    api_at_most(L, 1);
    const Body *body = api_check_body(L, 1);
    if (!body->polygon)
        return push_points(L, NULL, 0);
    Scratch *scratch = scratch_of(L);
    scratch->points.items = api_grow(L, scratch->points.items, &scratch->points.capacity,
                                     body->polygon->count, sizeof(Vector));
    polygon_place(body, scratch->points.items);
    return push_points(L, scratch->points.items, body->polygon->count);
}

static int l_simplify(lua_State *L) {
    api_at_most(L, 2);
    double tolerance = check_length(L, 2, "the tolerance");
    Scratch *scratch = check_points(L, 1);
    size_t count = stroke_simplify(script_of(L)->world->arena, scratch->points.items,
                                   scratch->points.count, tolerance);
    return push_points(L, scratch->points.items, count);
}

// Queries.

// Reads the two optional arguments that end each query.
static QueryShape check_probe(lua_State *L, Vector from, Vector to, int index) {
    static const char *const SORTS[] = {"any", "moving", "fixed", "sensor", NULL};
    double radius = lua_isnoneornil(L, index) ? 0 : check_length(L, index, "the radius");
    const char *sort = lua_isnoneornil(L, index + 1) ? "any" : api_string(L, index + 1, "the sort");
    Suggestion suggestion = suggest_for(sort);
    for (Rigidity among = RIGID_NO; SORTS[among]; among++) {
        if (string_equal(SORTS[among], sort))
            return (QueryShape){from, to, radius, among};
        suggest_offer(&suggestion, SORTS[among]);
    }
    api_unknown(L, "sort of rigid body", suggestion);
}

static int push_hit(lua_State *L, const World *world, QueryHit seen) {
    if (!seen.body) {
        lua_pushnil(L);
        return 1;
    }
    api_push_body(L, bodies_find(world, seen.body));
    lua_pushnumber(L, seen.distance);
    lua_pushnumber(L, seen.normal.x);
    lua_pushnumber(L, seen.normal.y);
    return 4;
}

static int l_at(lua_State *L) {
    api_at_most(L, 4);
    World *world = api_playing(L, "physics.at");
    Vector at = within_reach(L, api_point(L, 1));
    return push_hit(L, world, physics_nearest(world, check_probe(L, at, at, 3)));
}

static int l_ray(lua_State *L) {
    api_at_most(L, 6);
    World *world = api_playing(L, "physics.ray");
    Vector from = within_reach(L, api_point(L, 1)), to = within_reach(L, api_point(L, 3));
    return push_hit(L, world, physics_cast(world, check_probe(L, from, to, 5)));
}

// Routes.

// Adds the row on top of the stack, and gives its length.
static size_t read_row(lua_State *L, Scratch *scratch) {
    api_check_type(L, -1, LUA_TTABLE, "each row of the grid");
    size_t length = lua_rawlen(L, -1);
    if (scratch->costs.count + length > MAX_CELLS)
        api_error(L, "the grid has more than the limit of %d cells", MAX_CELLS);
    for (size_t column = 1; column <= length; column++, lua_pop(L, 1)) {
        lua_rawgeti(L, -1, (lua_Integer)column);
        double cost = api_number(L, -1, "a cell's cost");
        if (cost < 1 && cost != 0)
            api_error(L, "a cell's cost must be 1 or more, or 0 for a wall");
        *API_PUSH(L, &scratch->costs) = cost;
    }
    return length;
}

static CostGrid check_grid(lua_State *L) {
    api_check_type(L, 1, LUA_TTABLE, "the grid");
    Scratch *scratch = scratch_of(L);
    CostGrid grid = {.rows = lua_rawlen(L, 1)};
    scratch->costs.count = 0;
    for (size_t row = 1; row <= grid.rows; row++, lua_pop(L, 1)) {
        lua_rawgeti(L, 1, (lua_Integer)row);
        size_t length = read_row(L, scratch);
        if (row > 1 && length != grid.columns)
            api_error(L, "row %zu of the grid has %zu cells, not %zu", row, length, grid.columns);
        grid.columns = length;
    }
    grid.costs = scratch->costs.items;
    return grid;
}

// NOT_FOUND if it is off the grid.
static size_t check_cell(lua_State *L, int index, const CostGrid *grid) {
    double column = floor(api_number(L, index, "the column")) - 1;
    double row = floor(api_number(L, index + 1, "the row")) - 1;
    if (column < 0 || row < 0 || column >= (double)grid->columns || row >= (double)grid->rows)
        return NOT_FOUND;
    return (size_t)row * grid->columns + (size_t)column;
}

static int l_route(lua_State *L) {
    api_at_most(L, 5);
    Arena *arena = script_of(L)->world->arena;
    CostGrid grid = check_grid(L);
    size_t from = check_cell(L, 2, &grid), to = check_cell(L, 4, &grid);
    CellList route = {0};
    if (from != NOT_FOUND && to != NOT_FOUND)
        astar_find_path(arena, &grid, from, to, &route);
    if (route.count == 0)
        lua_pushnil(L);
    else
        lua_createtable(L, 2 * (int)route.count, 0);
    for (size_t i = 0; grid.columns > 0 && i < route.count; i++) {
        size_t column = route.items[i] % grid.columns, row = route.items[i] / grid.columns;
        append_pair(L, i, (double)column + 1, (double)row + 1);
    }
    ARENA_ARRAY_FREE(arena, &route);
    return 1;
}

static const luaL_Reg MEMBERS[] = {
    {"stroke", l_stroke}, {"polygon", l_polygon},
    {"points", l_points}, {"simplify", l_simplify},
    {"at", l_at},         {"ray", l_ray},
    {"route", l_route},   {"force", api_declare_force},
    {NULL, NULL},
};

static void open_physics(lua_State *L) {
    api_open_namespace(L, "physics", MEMBERS);
}

const ApiModule api_physics = {.state_size = sizeof(Scratch), .open = open_physics};
