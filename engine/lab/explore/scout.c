#include "lab/explore/scout.h"

#include "base/os/system.h"

#include <math.h>

enum { TICKS_BETWEEN_CLOCKS = 8, TICKS_BETWEEN_LOOKS = 16, COARSENESS = 4, LONGEST_WAIT_S = 16 };

double scout_cell_size(const Scout *scout, size_t map) {
    const Layout *layout = &scout->world->rules->layout;
    double tile = map < layout->maps.count ? layout->maps.items[map].tile_size : 0;
    double wanted = scout->habits->cell;
    return tile > 0 ? tile * exp2(round(log2(wanted / tile) - 0.25)) : wanted;
}

static void sight(Scout *scout, ObservationKind kind, size_t index, Location location) {
    *ARRAY_PUSH(&scout->observations) = (Observation){
        kind, observation_key(kind, index), index, scout->world->tick, location, .reached = true};
}

// Leaving the world.

static bool holds(Box box, Vector at) {
    return at.x >= box.left && at.x <= box.right && at.y >= box.top && at.y <= box.bottom;
}

static bool has_gravity(const Body *player) {
    return player->gravity * player->gravity_scale != 0;
}

// The map and the screen. What goes up comes down, and a camera with no map may go anywhere.
static Box world_bounds(const World *world, const Body *player) {
    const Map *map = layout_map(world);
    Box box = {0, 0, world->rules->width, world->rules->height}, more = map ? map_bounds(map) : box;
    box = (Box){lesser(box.left, more.left), lesser(box.top, more.top),
                greater(box.right, more.right), greater(box.bottom, more.bottom)};
    if (!map && world->camera.options.in_use)
        box = (Box){-INFINITY, -INFINITY, INFINITY,
                    has_gravity(player) && player->vy > 0 ? 8 * box.bottom : INFINITY};
    Vector reach = body_reach(player);
    return (Box){box.left - reach.x,
                 box.top - (has_gravity(player) ? 2 * world->rules->height : reach.y),
                 box.right + reach.x, box.bottom + reach.y};
}

static void note_inside(Trail *trail, const World *world, const Body *player) {
    const Map *map = layout_map(world);
    Box box = map ? map_bounds(map) : (Box){0, 0, world->rules->width, world->rules->height};
    bool over = has_gravity(player) && player->y < box.top && player->x >= box.left &&
                player->x <= box.right;
    if ((!map && world->camera.options.in_use) || trail->inside.map != trail->map ||
        holds(box, body_position(player)))
        trail->strayed = false;
    else
        trail->strayed |= !over;
    if (!trail->strayed)
        trail->inside = location_of(world, player);
}

static void follow_bounds(Scout *scout, const Body *player) {
    const World *world = scout->world;
    Trail *trail = &scout->trail;
    if (!player || !habits_in_play(scout->habits, world) ||
        holds(world_bounds(world, player), body_position(player))) {
        trail->left_at = NEVER;
        if (player)
            note_inside(trail, world, player);
    } else if (trail->left_at == NEVER) {
        trail->left_at = world->tick;
    } else if (world->tick - trail->left_at == rules_ticks(world->rules, LEAK_MS)) {
        sight(scout, SIGHTED_LEAK, trail->map, trail->inside);
    }
}

// Cells. Outside play they are coarse, and count the wait, so that a timer can run out.

static Hash cell_key(const Scout *scout, const Body *player, const Observation *cell) {
    const World *world = scout->world;
    Hash key = hash_integer(observation_key(SIGHTED_CELL, world->state), cell->location.map);
    double size = scout_cell_size(scout, cell->location.map);
    const Map *map = layout_map(world);
    Vector at = vector_minus(cell->location.at, map ? (Vector){map->x, map->y} : (Vector){0, 0});
    if (!cell->in_play) {
        double waited = (double)(world->tick - world->state_since) / world->rules->tick_rate;
        key = hash_number(key, floor(lesser(waited, LONGEST_WAIT_S)));
        at = (Vector){clamp(player ? player->x : 0, 0, world->rules->width),
                      clamp(at.y, 0, world->rules->height)};
        size *= habits_is_menu(scout->habits, world->state) ? INFINITY : COARSENESS;
    }
    return hash_integer(hash_number(hash_number(key, floor(at.x / size)), floor(at.y / size)),
                        cell->at_rest && cell->in_play);
}

static void ask_place(void *hash, Script *script) {
    *(Hash *)hash = script_place(script);
}

static bool ask_script(Scout *scout, Observation *cell) {
    Goal goal = scout->habits->goal;
    Hash own = 0;
    bool met = false;
    if (!(goal.has_place ? game_inspect(scout->game, ask_place, &own, &scout->error)
                         : habits_hash_fields(scout->habits, scout->game, &own, &scout->error)) ||
        !goal_is_met(goal, scout->game, &met, &scout->error))
        return false;
    cell->progress = hash_integer(cell->progress, own);
    if (met)
        sight(scout, SIGHTED_GOAL, 0, cell->location);
    return true;
}

static bool follow_cells(Scout *scout, const Body *player, Location location) {
    const World *world = scout->world;
    Trail *trail = &scout->trail;
    Observation cell = {SIGHTED_CELL,
                        .index = world->state,
                        .tick = world->tick,
                        .location = location,
                        .reached = true,
                        .progress = trail->things.progress +
                                    (layout_map(world) ? layout_map(world)->edits : 0),
                        .gain = world->score + (double)trail->things.taken.count,
                        .in_play = habits_in_play(scout->habits, world),
                        .at_rest = !player || player->on_floor || !has_gravity(player),
                        .arriving = trail->arriving};
    cell.key = cell_key(scout, player, &cell);
    Hash whole = hash_number(cell.key + cell.progress, cell.gain);
    Tick patience = player ? TICKS_BETWEEN_LOOKS : 1;
    if (whole == trail->cell && world->tick - trail->sighted_at < patience)
        return true;
    trail->cell = whole;
    trail->sighted_at = world->tick;
    if (!ask_script(scout, &cell))
        return false;
    *ARRAY_PUSH(&scout->observations) = cell;
    return true;
}

// Walking.

static void note_footstep(const Scout *scout, const Body *player, Location location,
                          Footsteps *steps) {
    const World *world = scout->world;
    Hash scene = hash_integer(hash_integer(world->state, location.map), (uint64_t)world->round);
    steps->count = (size_t)world->tick;
    *ARRAY_PUSH(steps) =
        (Footstep){location, player ? (Vector){player->vx, player->vy} : (Vector){0, 0}, scene,
                   player && player->on_floor};
}

static bool look_around(Scout *scout, const Walk *walk) {
    const World *world = scout->world;
    Trail *trail = &scout->trail;
    const Body *player = world_player(world);
    Location location = player ? location_of(world, player) : (Location){.map = world->map};
    things_follow(&trail->things, world, &scout->observations);
    if (world->state != trail->state)
        sight(scout, SIGHTED_STATE, world->state, location);
    if (location.map != trail->map && layout_map(world))
        sight(scout, SIGHTED_MAP, location.map, location);
    trail->arriving |=
        location.map != trail->map ||
        (world->state != trail->state && !habits_is_menu(scout->habits, trail->state) &&
         !habits_is_menu(scout->habits, world->state));
    trail->state = world->state;
    trail->map = location.map;
    follow_bounds(scout, player);
    if (walk->footsteps)
        note_footstep(scout, player, location, walk->footsteps);
    bool well =
        !walk->sights_cells || trail->left_at != NEVER || follow_cells(scout, player, location);
    trail->arriving &= player && has_gravity(player) && !player->on_floor;
    return well;
}

typedef struct {
    Scout *scout;
    const Walk *walk;
    size_t next_move, next_observation;
    Tick looked_at;
    double deadline;
    WalkStatus status;
} Stride;

static bool enter_game(void *game, const Input *input, Error *error) {
    return game_input(game, input, error);
}

static bool has_found(Stride *stride) {
    const Observations *observations = &stride->scout->observations;
    for (; stride->walk->wanted && stride->next_observation < observations->count;
         stride->next_observation++) {
        const Observation *observation = &observations->items[stride->next_observation];
        if (observation->key == stride->walk->wanted && observation->reached)
            return true;
    }
    return false;
}

static WalkStatus status_of(Stride *stride) {
    const Scout *scout = stride->scout;
    Tick tick = scout->world->tick, left_at = scout->trail.left_at;
    bool lingers = tick < stride->walk->at_most && left_at != NEVER &&
                   tick - left_at < rules_ticks(scout->world->rules, LEAK_MS);
    if (has_found(stride))
        return WALK_FOUND;
    return tick < stride->walk->until || lingers ? WALK_GOING : WALK_ENDED;
}

static bool before_tick(void *context, Game *game) {
    Stride *stride = context;
    Scout *scout = stride->scout;
    const Walk *walk = stride->walk;
    Tick tick = scout->world->tick;
    bool moved = tick != stride->looked_at;
    stride->looked_at = tick;
    stride->status = moved && !look_around(scout, walk) ? WALK_FAILED : status_of(stride);
    if (stride->status != WALK_GOING ||
        (moved && tick % TICKS_BETWEEN_CLOCKS == 0 && system_seconds() > stride->deadline))
        return false;
    for (; stride->next_move < walk->count && walk->moves[stride->next_move].after <= tick;
         stride->next_move++)
        if (walk->moves[stride->next_move].after == tick)
            move_make(&walk->moves[stride->next_move], scout->world, (Door){game, enter_game},
                      &scout->error);
    return true;
}

// Errors at one line are one error, whatever values their messages show.
static Hash error_key(const Error *error) {
    const char *end = strstr(error->text, ": ");
    size_t length = end ? (size_t)(end - error->text) : strlen(error->text);
    return observation_key(SIGHTED_ERROR, hash_bytes(HASH_START, error->text, length));
}

WalkStatus scout_walk(Scout *scout, const Walk *walk, double deadline) {
    Stride stride = {scout, walk, .next_observation = scout->observations.count,
                     .looked_at = scout->world->tick, .deadline = deadline};
    if (walk->footsteps && scout->world->tick == 0)
        note_footstep(scout, world_player(scout->world), scout->trail.inside, walk->footsteps);
    if (game_run(scout->game, before_tick, &stride, &scout->error) && stride.status != WALK_FAILED)
        return stride.status;
    Observation failure = {SIGHTED_ERROR, error_key(&scout->error), .tick = stride.looked_at + 1,
                           .location = scout->trail.inside, .reached = true};
    *ARRAY_PUSH(&scout->observations) = failure;
    return failure.key == walk->wanted ? WALK_FOUND : WALK_FAILED;
}

Walk walk_along(const Way *way, Tick until) {
    return (Walk){way->moves.items, way->moves.count, .until = until};
}

void scout_open(Scout *scout, Game *game, const Habits *habits) {
    *scout = (Scout){game, game_world(game), .habits = habits};
    scout->trail = (Trail){.state = NOT_FOUND, .map = NOT_FOUND, .inside.map = NOT_FOUND};
    look_around(scout, &(Walk){0});
    scout->trail.inside.map = scout->trail.map;
    scout->trail.arriving = true; // no cell has been sighted yet
}

void scout_close(Scout *scout) {
    game_close(scout->game);
    things_free(&scout->trail.things);
    ARRAY_FREE(&scout->observations);
    scout->game = NULL;
}

// Bookmarks.

static void copy_trail(Trail *copy, const Trail *trail) {
    Things things = copy->things;
    things_copy(&things, &trail->things);
    *copy = *trail;
    copy->things = things;
}

void scout_save(const Scout *scout, Bookmark *bookmark) {
    game_save(scout->game, &bookmark->snapshot);
    copy_trail(&bookmark->trail, &scout->trail);
}

// Whether the scout got here by a walk or by a restore must make no difference to what it sights.
void scout_restore(Scout *scout, const Bookmark *bookmark) {
    game_restore(scout->game, &bookmark->snapshot);
    copy_trail(&scout->trail, &bookmark->trail);
    scout->trail.cell = 0;
}

size_t bookmark_bytes(const Bookmark *bookmark) {
    return sizeof *bookmark + bookmark->trail.things.waiting.capacity * sizeof(Thing);
}

void bookmark_free(Bookmark *bookmark) {
    snapshot_free(&bookmark->snapshot);
    things_free(&bookmark->trail.things);
}
