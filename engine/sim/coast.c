// A run is found in three steps. Everything moves sideways at a steady speed, which says how long
// it can be at most. Heights are then worked out for each of its ticks. Last, it is cut short where
// two things that are level with each other come too near.
#include "sim/coast.h"

#include "sim/body/motion.h"

enum { LANES = 8 }; // the pipes, and then the scroll
enum { LONGEST_RUN = 64 };

// More than rounding can build up in one run, so that a tick that is in doubt is left alone.
#define SAFETY 1e-3

// As a share of the way from entering a pipe to leaving it.
static const double SCORED_AT[] = {
    [SCORE_ON_ENTERING] = 0, [SCORE_AT_CENTRE] = 0.5, [SCORE_WHEN_CLEARED] = 1};

// The height of a body or a gap, before the run and after each of its ticks.
typedef struct {
    Tick stride; // 0 if it keeps still, and only the first is filled in
    Motion after[LONGEST_RUN + 1];
} Path;

typedef struct {
    Tick ticks;
    double speed;   // of the pipes
    BodyId ignored; // as for world_coast
    Path bodies[FEW_BODIES];
    double xs[FEW_BODIES + 3]; // before the last tick
} Run;

static Motion path_at(const Path *path, Tick tick) {
    return path->after[tick * path->stride];
}

// Whether it can start.

static bool script_is_idle(const World *world) {
    for (size_t i = 0; i < world->actions.count; i++)
        if (world->actions.items[i].held)
            return false;
    return !world_handles(world, EVENT_TICK) && world->in_round == world_state(world)->round &&
           world->pipes.difficulty_score == world->score && world->contacts.count == 0;
}

static bool has_few_things(const World *world) {
    const Layout *layout = &world->rules->layout;
    const Pipes *pipes = &world->pipes;
    return pipes->all.count < LANES && (double)pipes->all.count >= pipes->options.count &&
           world->bodies.all.count <= FEW_BODIES && layout->maps.count == 0 &&
           !layout->has_solid_kinds && !world->camera.options.in_use && !world->bodies.physics;
}

static bool moves_freely(const Body *body) {
    return !body->removed && !body->rigid && !body->forced && body->ax == 0 &&
           body->x > body->left_wall + SAFETY && body->x < body->right_wall - SAFETY;
}

// Sideways.

static double drift(const Run *run, const Body *body) {
    return body->frozen ? 0 : body->vx - body->scrolls * run->speed;
}

// How many ticks of the run surely leave some of the distance.
static Tick ticks_within(const Run *run, double distance, double speed) {
    distance -= SAFETY;
    return distance <= 0                            ? 0
           : distance >= speed * (double)run->ticks ? run->ticks
                                                    : (Tick)(distance / speed);
}

static void stop_before_tending(Run *run, const World *world) {
    const Pipes *pipes = &world->pipes;
    const Pipe *first = pipes->all.items, *last = first + pipes->all.count - 1;
    double next = last->x + pipes->difficulty.spacing - run->speed - world->rules->width;
    run->ticks = ticks_within(run, lesser(first->x + first->width, next), run->speed);
}

static void stop_before_wall(Run *run, const Body *body) {
    double speed = drift(run, body);
    if (speed != 0)
        run->ticks = ticks_within(
            run, speed < 0 ? body->x - body->left_wall : body->right_wall - body->x, fabs(speed));
}

static void stop_before_passing(Run *run, const Pipes *pipes, const Body *body) {
    double half = body_reach(body).x, share = SCORED_AT[pipes->options.score_at], line = INFINITY;
    for (const Pipe *pipe = pipes->all.items; pipe < pipes->all.items + pipes->all.count; pipe++)
        if (pipe->id > body->passed)
            line = lesser(line, pipe->x + (pipe->width + 2 * half) * share);
    run->ticks = ticks_within(run, line - body->x - half, drift(run, body) + run->speed);
}

// Up and down.

// Each tick leaves such a body where it is, and tells the script that it has hit the floor.
static bool rests_unheeded(const Run *run, const Body *body) {
    return body->id == run->ignored && body->y == body->floor && body->y > body->ceiling &&
           body->vx == 0 && body->vy == 0 && body->step != STEP_EXACT && !body->frozen &&
           step_speed(body_gravity(body), 0) > 0;
}

// It stops the run before the body reaches its floor or ceiling.
static void trace_body(Run *run, const Body *body, Path *path) {
    if (rests_unheeded(run, body)) {
        path->stride = 0;
        path->after[0] = (Motion){body->y, 0};
        return;
    }
    Gravity gravity = body_gravity(body);
    Motion now = {body->y, body->vy}, next = step_fall(gravity, now);
    double top = body->ceiling, bottom = body->floor;
    bool floats = next.y == now.y && next.vy == now.vy && now.y > top && now.y < bottom;
    path->after[0] = floats && !body->frozen ? next : now;
    path->stride = !floats && !body->frozen;
    if (!path->stride)
        return;
    Motion *last = path->after, *end = last + run->ticks;
    for (Fall fall = fall_from(next); fall.now.y > top && fall.now.y < bottom;) {
        *++last = fall.now;
        if (last == end)
            break;
        fall = fall_on(gravity, fall);
    }
    run->ticks = last - path->after;
}

static void trace_gap(const Pipe *pipe, Tick ticks, Path *path) {
    Motion now = path->after[0] = (Motion){pipe->gap_y, pipe->vy};
    path->stride = pipe->vy != 0;
    for (Tick tick = 1; path->stride && tick <= ticks; tick++)
        path->after[tick] = now = pipe_sway(pipe, now);
}

// Meetings.

// The moments at which two things may be level, and those just before and after.
typedef struct {
    Tick first, last;
} Overlap;

// They are level while their centres are less than `reach` apart. `first` is the end of the run if
// they never are.
static inline Overlap overlap_of(const Run *run, double apart, double closing, double reach) {
    double ahead = apart < 0 ? -apart : apart, speed = apart < 0 ? -closing : closing;
    Tick first = ticks_within(run, ahead - reach, speed);
    if (first == run->ticks)
        return (Overlap){first, first};
    Tick last = ticks_within(run, reach + (speed < 0 ? -ahead : ahead) + 3 * SAFETY, fabs(speed));
    return (Overlap){first, last < run->ticks ? last + 1 : last};
}

// While they overlap, the height of `a` less that of `b` must stay between `low` and `high`.
static inline void keep_apart(Run *run, Overlap overlap, const Path *a, const Path *b, double low,
                              double high) {
    const Motion *upper = &b->after[overlap.first * b->stride],
                 *lower = &a->after[overlap.first * a->stride];
    Tick tick = overlap.first;
    for (; tick <= overlap.last; tick++, lower += a->stride, upper += b->stride)
        if (lower->y - upper->y <= low + SAFETY || lower->y - upper->y >= high - SAFETY)
            break;
    if (tick <= overlap.last)
        run->ticks = tick > overlap.first ? tick - 1 : tick;
}

static void stop_before_pipe(Run *run, const Pipe *pipe, const Body *body, const Path *path) {
    Vector half = body_reach(body);
    Overlap overlap = overlap_of(run, pipe->x + pipe->width / 2 - body->x,
                                 drift(run, body) + run->speed, pipe->width / 2 + half.x);
    if (overlap.first == run->ticks)
        return;
    Path gap;
    trace_gap(pipe, overlap.last, &gap);
    double room = pipe->gap / 2 - half.y;
    keep_apart(run, overlap, path, &gap, -room, room);
}

static void stop_before_pipes(Run *run, const Pipes *pipes, const Body *body, const Path *path) {
    double half = body_reach(body).x + SAFETY;
    double way = (drift(run, body) + run->speed) * (double)run->ticks;
    double left = body->x - half + lesser(way, 0), right = body->x + half + greater(way, 0);
    for (const Pipe *pipe = pipes->all.items, *end = pipe + pipes->all.count; pipe < end; pipe++)
        if (pipe->x < right && pipe->x + pipe->width > left && pipe->solid)
            stop_before_pipe(run, pipe, body, path);
}

static void stop_before_hit(Run *run, const World *world, size_t first, size_t second) {
    const Body *a = &world->bodies.all.items[first], *b = &world->bodies.all.items[second];
    if (!body_takes_part_in_hits(world, a) || !body_takes_part_in_hits(world, b))
        return;
    Vector reach = lanes_vector(body_half(a) + body_half(b));
    Overlap overlap = overlap_of(run, b->x - a->x, drift(run, a) - drift(run, b), reach.x);
    if (overlap.first == run->ticks)
        return;
    const Path *paths[] = {&run->bodies[first], &run->bodies[second]};
    bool first_is_higher = path_at(paths[0], overlap.first).y < path_at(paths[1], overlap.first).y;
    keep_apart(run, overlap, paths[first_is_higher], paths[!first_is_higher], reach.y, INFINITY);
}

// Shortens the run to the ticks in which nothing happens, and fills in its paths.
static void find_run(Run *run, const World *world) {
    const Pipes *pipes = &world->pipes;
    const Body *bodies = world->bodies.all.items;
    size_t count = world->bodies.all.count;
    stop_before_tending(run, world);
    for (size_t i = 0; i < count && run->ticks > 0; i++) {
        run->ticks *= moves_freely(&bodies[i]);
        stop_before_wall(run, &bodies[i]);
        if (bodies[i].player)
            stop_before_passing(run, pipes, &bodies[i]);
    }
    for (size_t i = count; i > 0 && run->ticks > 0; i--)
        trace_body(run, &bodies[i - 1], &run->bodies[i - 1]);
    for (size_t i = 0; i < count && run->ticks > 0; i++) {
        if (bodies[i].player || bodies[i].hits_pipes)
            stop_before_pipes(run, pipes, &bodies[i], &run->bodies[i]);
        for (size_t other = 0; other < i; other++)
            if (kinds_can_hit(world->rules, bodies[other].kind, bodies[i].kind))
                stop_before_hit(run, world, other, i);
    }
}

// Making the run. Sideways moves go a tick at a time, because one long step would round otherwise.

// Fills in `xs` for the bodies from `first` on, four at a time.
static void slide_bodies(Run *run, const Bodies *bodies, size_t first) {
    double xs[4] = {0}, speeds[4] = {0}, scrolls[4] = {0};
    for (size_t i = 0; i < 4 && first + i < bodies->all.count; i++) {
        const Body *body = &bodies->all.items[first + i];
        xs[i] = body->x;
        speeds[i] = body->vx;
        scrolls[i] = body->scrolls * run->speed;
    }
    Lanes a = {xs[0], xs[1]}, b = {xs[2], xs[3]};
    for (Tick tick = run->ticks; tick > 1; tick--) {
        a = a + (Lanes){speeds[0], speeds[1]} - (Lanes){scrolls[0], scrolls[1]};
        b = b + (Lanes){speeds[2], speeds[3]} - (Lanes){scrolls[2], scrolls[3]};
    }
    memcpy(&run->xs[first], (Lanes[]){a, b}, sizeof xs);
}

static void advance_body(const Run *run, Body *body, const Path *path, double was_x) {
    if (!body->frozen)
        body->x = was_x + body->vx - body->scrolls * run->speed;
    body->y = path_at(path, run->ticks).y;
    body->vy = path_at(path, run->ticks).vy;
    body->was = (Vector){was_x, path_at(path, run->ticks - 1).y};
    body->shown_from = run->ticks > 1 ? body->was : body->shown_to;
    body->shown_to = body_position(body);
    if (body->frozen)
        return;
    body->vx += body->ax; // which turns -0 into 0
    body->on_ceiling = body->on_left_wall = body->on_right_wall = false;
    body->on_floor = body->y == body->floor;
}

static void advance_bodies(Run *run, Bodies *bodies) {
    for (size_t i = 0, slid = 0; i < bodies->all.count; i++) {
        Body *body = &bodies->all.items[i];
        bool slides = !body->frozen && (body->vx != 0 || body->scrolls != 0);
        if (slides && i >= slid) {
            slide_bodies(run, bodies, i);
            slid = i + 4;
        }
        advance_body(run, body, &run->bodies[i], slides ? run->xs[i] : body->x);
    }
    bodies->hits.count = 0;
    fat_boxes_drop(&bodies->fat_boxes);
}

static void sway_gap(Pipe *pipe, Tick ticks) {
    Motion gap = {pipe->gap_y, pipe->vy};
    for (; ticks > 0; ticks--)
        gap = pipe_sway(pipe, gap);
    pipe->gap_y = gap.y;
    pipe->vy = gap.vy;
}

// All but the last tick are made for the pipes and the scroll at once.
static void advance_pipes(const Run *run, Pipes *pipes) {
    Pipe *all = pipes->all.items;
    size_t count = pipes->all.count;
    double xs[LANES], speed = run->speed;
    for (size_t i = 0; i < LANES - 1; i++)
        xs[i] = i < count ? all[i].x : 0;
    Lanes a = {xs[0], xs[1]}, b = {xs[2], xs[3]}, c = {xs[4], xs[5]}, d = {xs[6], -pipes->scroll};
    for (Tick tick = run->ticks; tick > 1; tick--)
        a -= speed, b -= speed, c -= speed, d -= speed;
    memcpy(xs, (Lanes[]){a, b, c, d}, sizeof xs);
    pipes->was_scroll = -xs[LANES - 1];
    pipes->scroll = pipes->was_scroll + speed;
    for (size_t i = 0; i < count; i++) {
        all[i].x = xs[i];
        if (all[i].vy != 0)
            sway_gap(&all[i], run->ticks - 1);
        pipe_advance(&all[i], speed, true);
    }
}

static Tick make_run(World *world, double speed, BodyId ignored, Tick most) {
    Run run; // its paths are large, and are filled in as far as they are needed
    run.ticks = most < LONGEST_RUN ? most : LONGEST_RUN;
    run.speed = speed;
    run.ignored = ignored;
    find_run(&run, world);
    if (run.ticks <= 0)
        return 0;
    advance_bodies(&run, &world->bodies);
    advance_pipes(&run, &world->pipes);
    world->now = world->tick += run.ticks;
    return run.ticks;
}

void world_coast(World *world, Tick until, BodyId ignored) {
    double speed = pipes_speed(world);
    if (speed <= 0 || world->stop_ticks > 0 || world->stopped || !script_is_idle(world) ||
        !has_few_things(world))
        return;
    if (world->timers.all.count > 0 && world->timers.all.items[0].due <= until)
        until = world->timers.all.items[0].due - 1;
    while (world->tick < until &&
           make_run(world, speed, ignored, until - world->tick) == LONGEST_RUN)
        continue;
}
