#include "lab/explore/observer.h"

#include "base/os/system.h"

#include <math.h>

enum { TICKS_BETWEEN_CLOCKS = 8, TICKS_BETWEEN_LOOKS = 16, COARSENESS = 4, LONGEST_WAIT_S = 16 };

double observer_cell_size(const Observer *observer, size_t map) {
    const Layout *layout = &observer->world->rules->layout;
    double tile = map < layout->maps.count ? layout->maps.items[map].tile_size : 0;
    double wanted = observer->traits->cell;
    return tile > 0 ? tile * exp2(round(log2(wanted / tile) - 0.25)) : wanted;
}

static void observe(Observer *observer, ObservationKind kind, size_t index, Location location) {
    *ARRAY_PUSH(&observer->observations) = (Observation){kind,     observation_key(kind, index),
                                                         index,    observer->world->tick,
                                                         location, .reached = true};
}

// Leaving the world.

static bool holds(Box box, Vector at) {
    return at.x >= box.left && at.x <= box.right && at.y >= box.top && at.y <= box.bottom;
}

static bool has_gravity(const Body *player) {
    return player->gravity * player->gravity_scale != 0;
}

// The map and the screen, with room above for a jump. With a camera and no map, only falling far
// counts as leaving.
static Box world_bounds(const World *world, const Body *player) {
    const Map *map = layout_map(world);
    Box box = {0, 0, world->rules->width, world->rules->height};
    if (map)
        box = box_union(box, map_bounds(map));
    if (!map && world->camera.options.in_use)
        box = (Box){-INFINITY, -INFINITY, INFINITY,
                    has_gravity(player) && player->vy > 0 ? 8 * box.bottom : INFINITY};
    Vector reach = body_reach(player);
    return (Box){box.left - reach.x,
                 box.top - (has_gravity(player) ? 2 * world->rules->height : reach.y),
                 box.right + reach.x, box.bottom + reach.y};
}

static void note_inside(Tracking *tracking, const World *world, const Body *player) {
    const Map *map = layout_map(world);
    Box box = map ? map_bounds(map) : (Box){0, 0, world->rules->width, world->rules->height};
    bool over = has_gravity(player) && player->y < box.top && player->x >= box.left &&
                player->x <= box.right;
    if ((!map && world->camera.options.in_use) || tracking->inside.map != tracking->map ||
        holds(box, body_position(player)))
        tracking->strayed = false;
    else
        tracking->strayed |= !over;
    if (!tracking->strayed)
        tracking->inside = location_of(world, player);
}

static void follow_bounds(Observer *observer, const Body *player) {
    const World *world = observer->world;
    Tracking *tracking = &observer->tracking;
    if (!player || !traits_in_play(observer->traits, world) ||
        holds(world_bounds(world, player), body_position(player))) {
        tracking->left_at = NEVER;
        if (player)
            note_inside(tracking, world, player);
    } else if (tracking->left_at == NEVER) {
        tracking->left_at = world->tick;
    } else if (world->tick - tracking->left_at == rules_ticks(world->rules, LEAK_MS)) {
        observe(observer, OBSERVED_LEAK, tracking->map, tracking->inside);
    }
}

// Cells. Outside play they are coarse, and count the wait, so that a timer can run out.

static Hash cell_key(const Observer *observer, const Body *player, const Observation *cell) {
    const World *world = observer->world;
    Hash key = hash_integer(observation_key(OBSERVED_CELL, world->state), cell->location.map);
    double size = observer_cell_size(observer, cell->location.map);
    const Map *map = layout_map(world);
    Vector at = vector_minus(cell->location.at, map ? (Vector){map->x, map->y} : (Vector){0, 0});
    if (!cell->in_play) {
        double waited = (double)(world->tick - world->state_since) / world->rules->tick_rate;
        key = hash_number(key, floor(lesser(waited, LONGEST_WAIT_S)));
        at = (Vector){clamp(player ? player->x : 0, 0, world->rules->width),
                      clamp(at.y, 0, world->rules->height)};
        size *= traits_is_menu(observer->traits, world->state) ? INFINITY : COARSENESS;
    }
    return hash_integer(hash_number(hash_number(key, floor(at.x / size)), floor(at.y / size)),
                        cell->at_rest && cell->in_play);
}

static void ask_place(void *hash, Script *script) {
    *(Hash *)hash = script_place(script);
}

static bool ask_script(Observer *observer, Observation *cell) {
    Goal goal = observer->traits->goal;
    Hash own = 0;
    bool met = false;
    if (!(goal.has_place
              ? game_inspect(observer->game, ask_place, &own, &observer->error)
              : traits_hash_fields(observer->traits, observer->game, &own, &observer->error)) ||
        !goal_is_met(goal, observer->game, &met, &observer->error))
        return false;
    cell->progress = hash_integer(cell->progress, own);
    if (met)
        observe(observer, OBSERVED_GOAL, 0, cell->location);
    return true;
}

static bool follow_cells(Observer *observer, const Body *player, Location location) {
    const World *world = observer->world;
    Tracking *tracking = &observer->tracking;
    Observation cell = {OBSERVED_CELL,
                        .index = world->state,
                        .tick = world->tick,
                        .location = location,
                        .reached = true,
                        .progress = tracking->things.progress +
                                    (layout_map(world) ? layout_map(world)->edits : 0),
                        .gain = world->score + (double)tracking->things.taken.count,
                        .in_play = traits_in_play(observer->traits, world),
                        .at_rest = !player || player->on_floor || !has_gravity(player),
                        .arriving = tracking->arriving};
    cell.key = cell_key(observer, player, &cell);
    Hash whole = hash_number(cell.key + cell.progress, cell.gain);
    Tick patience = player ? TICKS_BETWEEN_LOOKS : 1;
    if (whole == tracking->cell && world->tick - tracking->observed_at < patience)
        return true;
    tracking->cell = whole;
    tracking->observed_at = world->tick;
    if (!ask_script(observer, &cell))
        return false;
    *ARRAY_PUSH(&observer->observations) = cell;
    return true;
}

// Playing a segment.

static void take_sample(const Observer *observer, const Body *player, Location location,
                        PlayerSamples *samples) {
    const World *world = observer->world;
    Hash scene = hash_integer(hash_integer(world->state, location.map), (uint64_t)world->round);
    samples->count = (size_t)world->tick;
    *ARRAY_PUSH(samples) =
        (PlayerSample){location, player ? (Vector){player->vx, player->vy} : (Vector){0, 0}, scene,
                       player && player->on_floor};
}

static bool observe_tick(Observer *observer, const Segment *segment) {
    const World *world = observer->world;
    Tracking *tracking = &observer->tracking;
    const Body *player = world_player(world);
    Location location = player ? location_of(world, player) : (Location){.map = world->map};
    things_follow(&tracking->things, world, &observer->observations);
    if (world->state != tracking->state)
        observe(observer, OBSERVED_STATE, world->state, location);
    if (location.map != tracking->map && layout_map(world))
        observe(observer, OBSERVED_MAP, location.map, location);
    tracking->arriving |=
        location.map != tracking->map ||
        (world->state != tracking->state && !traits_is_menu(observer->traits, tracking->state) &&
         !traits_is_menu(observer->traits, world->state));
    tracking->state = world->state;
    tracking->map = location.map;
    follow_bounds(observer, player);
    if (segment->samples)
        take_sample(observer, player, location, segment->samples);
    bool well = !segment->observes_cells || tracking->left_at != NEVER ||
                follow_cells(observer, player, location);
    tracking->arriving &= player && has_gravity(player) && !player->on_floor;
    return well;
}

typedef struct {
    Observer *observer;
    const Segment *segment;
    size_t next_move, next_observation;
    Tick looked_at;
    double deadline;
    SegmentStatus status;
} Playing;

static bool has_found(Playing *playing) {
    const Observations *observations = &playing->observer->observations;
    for (; playing->segment->wanted && playing->next_observation < observations->count;
         playing->next_observation++) {
        const Observation *observation = &observations->items[playing->next_observation];
        if (observation->key == playing->segment->wanted && observation->reached)
            return true;
    }
    return false;
}

static SegmentStatus status_of(Playing *playing) {
    const Observer *observer = playing->observer;
    Tick tick = observer->world->tick, left_at = observer->tracking.left_at;
    bool lingers = tick < playing->segment->at_most && left_at != NEVER &&
                   tick - left_at < rules_ticks(observer->world->rules, LEAK_MS);
    if (has_found(playing))
        return SEGMENT_FOUND;
    return tick < playing->segment->until || lingers ? SEGMENT_GOING : SEGMENT_ENDED;
}

static bool before_tick(void *context, Game *game) {
    Playing *playing = context;
    Observer *observer = playing->observer;
    const Segment *segment = playing->segment;
    Tick tick = observer->world->tick;
    bool moved = tick != playing->looked_at;
    playing->looked_at = tick;
    playing->status =
        moved && !observe_tick(observer, segment) ? SEGMENT_FAILED : status_of(playing);
    if (playing->status != SEGMENT_GOING ||
        (moved && tick % TICKS_BETWEEN_CLOCKS == 0 && system_seconds() > playing->deadline))
        return false;
    for (; playing->next_move < segment->count && segment->moves[playing->next_move].after <= tick;
         playing->next_move++)
        if (segment->moves[playing->next_move].after == tick)
            move_make(&segment->moves[playing->next_move], observer->world, game_sink(game),
                      &observer->error);
    return true;
}

// Errors at one line are one error, whatever values their messages show.
static Hash error_key(const Error *error) {
    const char *end = strstr(error->text, ": ");
    size_t length = end ? (size_t)(end - error->text) : strlen(error->text);
    return observation_key(OBSERVED_ERROR, hash_bytes(HASH_START, error->text, length));
}

SegmentStatus observer_play(Observer *observer, const Segment *segment, double deadline) {
    Playing playing = {observer, segment, .next_observation = observer->observations.count,
                       .looked_at = observer->world->tick, .deadline = deadline};
    if (segment->samples && observer->world->tick == 0)
        take_sample(observer, world_player(observer->world), observer->tracking.inside,
                    segment->samples);
    if (game_run(observer->game, before_tick, &playing, &observer->error) &&
        playing.status != SEGMENT_FAILED)
        return playing.status;
    Observation failure = {OBSERVED_ERROR, error_key(&observer->error),
                           .tick = playing.looked_at + 1, .location = observer->tracking.inside,
                           .reached = true};
    *ARRAY_PUSH(&observer->observations) = failure;
    return failure.key == segment->wanted ? SEGMENT_FOUND : SEGMENT_FAILED;
}

Segment segment_until(const Trajectory *trajectory, Tick until) {
    return (Segment){trajectory->moves.items, trajectory->moves.count, .until = until};
}

void observer_open(Observer *observer, Game *game, const GameTraits *traits) {
    *observer = (Observer){game, game_world(game), .traits = traits};
    observer->tracking = (Tracking){.state = NOT_FOUND, .map = NOT_FOUND, .inside.map = NOT_FOUND};
    observe_tick(observer, &(Segment){0});
    observer->tracking.inside.map = observer->tracking.map;
    observer->tracking.arriving = true; // no cell has been observed yet
}

void observer_close(Observer *observer) {
    game_close(observer->game);
    things_free(&observer->tracking.things);
    ARRAY_FREE(&observer->observations);
    observer->game = NULL;
}

// Checkpoints.

static void copy_tracking(Tracking *copy, const Tracking *tracking) {
    Things things = copy->things;
    things_copy(&things, &tracking->things);
    *copy = *tracking;
    copy->things = things;
}

void observer_save(const Observer *observer, Checkpoint *checkpoint) {
    game_save(observer->game, &checkpoint->snapshot);
    copy_tracking(&checkpoint->tracking, &observer->tracking);
}

// What is observed next must be the same whether the observer played to here or was restored.
void observer_restore(Observer *observer, const Checkpoint *checkpoint) {
    game_restore(observer->game, &checkpoint->snapshot);
    copy_tracking(&observer->tracking, &checkpoint->tracking);
    observer->tracking.cell = 0;
}

size_t checkpoint_bytes(const Checkpoint *checkpoint) {
    return sizeof *checkpoint + checkpoint->tracking.things.waiting.capacity * sizeof(Thing);
}

void checkpoint_free(Checkpoint *checkpoint) {
    snapshot_free(&checkpoint->snapshot);
    things_free(&checkpoint->tracking.things);
}
