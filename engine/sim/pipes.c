#include "sim/pipes.h"

#include "base/maths.h"
#include "sim/world.h"

#include <math.h>

// Further than any body can go, so that no pipe can be flown over.
#define ENDLESS (4 * WORLD_LIMIT)

static const char *const SCORE_POINTS[] = {"cleared", "centre", "entering", NULL};

static const Field ONE_PIPE[] = {
    FIELD(Pipe, number, .flags = FIELD_READ_ONLY | FIELD_WHOLE),
    FIELD(Pipe, x, .type = FIELD_NUMBER),
    FIELD(Pipe, width, .max = WORLD_LIMIT),
    FIELD(Pipe, gap_y, .type = FIELD_NUMBER),
    FIELD(Pipe, gap, .max = WORLD_LIMIT),
    FIELD(Pipe, vy, .type = FIELD_NUMBER),
    FIELD(Pipe, min_y, .type = FIELD_NUMBER),
    FIELD(Pipe, max_y, .type = FIELD_NUMBER),
    FIELD(Pipe, solid, .type = FIELD_FLAG),
    FIELD(Pipe, sprite, .type = FIELD_IMAGE, .flags = FIELD_LOOK),
    FIELD(Pipe, color, .type = FIELD_COLOR, .flags = FIELD_LOOK),
};

static const Field OPTIONS[] = {
    FIELD(PipeOptions, width, .max = WORLD_LIMIT),
    FIELD(PipeOptions, first_x, .type = FIELD_NUMBER),
    FIELD(PipeOptions, count, .flags = FIELD_WHOLE, .min = 1, .max = MAX_PIPES),
    FIELD(PipeOptions, speed_scale, .min = -1000, .max = 1000),
    FIELD(PipeOptions, moving, .type = FIELD_FLAG),
    FIELD(PipeOptions, swept, .type = FIELD_FLAG),
    FIELD(PipeOptions, score_at, FIELD_CHOICE_OF(SCORE_POINTS)),
    FIELD(PipeOptions, sprite, .type = FIELD_IMAGE, .flags = FIELD_LOOK),
    FIELD(PipeOptions, color, .type = FIELD_COLOR, .flags = FIELD_LOOK),
};

static const Field CURVE[] = {
    FIELD(Difficulty, gap, .max = WORLD_LIMIT),
    FIELD(Difficulty, speed, .type = FIELD_NUMBER),
    FIELD(Difficulty, spacing, .min = 1, .max = WORLD_LIMIT),
};

const FieldTable PIPE_FIELDS = FIELD_TABLE("a pipe", ONE_PIPE);
const FieldTable PIPE_OPTION_FIELDS = FIELD_TABLE("pipes", OPTIONS);
const FieldTable DIFFICULTY_FIELDS = FIELD_TABLE("the curve", CURVE);

const PipeOptions PIPE_DEFAULTS = {
    .width = 64, .count = 4, .speed_scale = 1, .moving = true, .swept = true, .color = COLOR_WHITE};

double pipes_speed(const World *world) {
    const Pipes *pipes = &world->pipes;
    return pipes->options.moving ? pipes->difficulty.speed * pipes->options.speed_scale : 0;
}

static Box upper_box(const Pipe *pipe, double x, double gap_y) {
    return (Box){x, -ENDLESS, x + pipe->width, gap_y - pipe->gap / 2};
}

static Box lower_box(const Pipe *pipe, double x, double gap_y) {
    return (Box){x, gap_y + pipe->gap / 2, x + pipe->width, ENDLESS};
}

Box pipe_upper_box(const Pipe *pipe) {
    return upper_box(pipe, pipe->x, pipe->gap_y);
}

Box pipe_lower_box(const Pipe *pipe) {
    return lower_box(pipe, pipe->x, pipe->gap_y);
}

Pipe *pipes_find(const World *world, int64_t id) {
    const Pipes *pipes = &world->pipes;
    uint64_t from_end = (uint64_t)(pipes->last_id - id);
    return from_end < pipes->all.count ? &pipes->all.items[pipes->all.count - 1 - from_end] : NULL;
}

static bool is_behind(const Pipes *pipes, const Pipe *pipe, double x, double reach) {
    switch (pipes->options.score_at) {
    case SCORE_AT_CENTRE:
        return pipe->x + pipe->width / 2 <= x;
    case SCORE_ON_ENTERING:
        return pipe->x <= x + reach;
    default:
        return pipe->x + pipe->width <= x - reach;
    }
}

int64_t pipes_last_behind(const World *world, const Body *body) {
    const Pipes *pipes = &world->pipes;
    size_t behind = 0;
    while (behind < pipes->all.count &&
           is_behind(pipes, &pipes->all.items[behind], body->x, body_reach(body).x))
        behind++;
    return behind ? pipes->all.items[behind - 1].id : 0;
}

void pipes_reset(World *world) {
    Pipes *pipes = &world->pipes;
    pipes->all.count = 0;
    pipes->options = world->rules->pipes;
    pipes->placed = world->score;
    pipes->difficulty = (Difficulty){0};
    pipes->difficulty_score = NAN;
    pipes->was_scroll = pipes->scroll;
}

static bool strikes(const Pipe *pipe, Box was, Box is, bool swept) {
    if (!swept)
        return box_overlaps(is, pipe_upper_box(pipe)) || box_overlaps(is, pipe_lower_box(pipe));
    return box_swept_overlaps(was, is, upper_box(pipe, pipe->was_x, pipe->was_gap_y),
                              pipe_upper_box(pipe)) ||
           box_swept_overlaps(was, is, lower_box(pipe, pipe->was_x, pipe->was_gap_y),
                              pipe_lower_box(pipe));
}

// The quick test that settles nearly every tick: all along, beside the pipe or inside its gap.
static bool stays_clear(const Pipe *pipe, Box was, Box is) {
    double half = pipe->gap / 2;
    return (is.right <= pipe->x && was.right <= pipe->was_x) ||
           (is.left >= pipe->x + pipe->width && was.left >= pipe->was_x + pipe->width) ||
           (is.top >= pipe->gap_y - half && is.bottom <= pipe->gap_y + half &&
            was.top >= pipe->was_gap_y - half && was.bottom <= pipe->was_gap_y + half);
}

static void meet_pipes(World *world, Body *body) {
    const Pipes *pipes = &world->pipes;
    Vector reach = body_reach(body);
    Box was = box_around(body->was, reach), is = box_around((Vector){body->x, body->y}, reach);
    for (const Pipe *pipe = pipes->all.items; pipe < pipes->all.items + pipes->all.count; pipe++) {
        if (pipe->x > is.right && pipe->was_x >= was.right) // as most are
            continue;
        if (!stays_clear(pipe, was, is) && pipe->solid &&
            strikes(pipe, was, is, pipes->options.swept))
            world_contact(world, CONTACT_PIPE, body->id, pipe->id);
        if (is_behind(pipes, pipe, body->x, reach.x) && pipe->id > body->passed && body->player) {
            body->passed = pipe->id;
            world_contact(world, CONTACT_PASS, body->id, pipe->id);
        }
    }
}

void pipes_move(World *world) {
    Pipes *pipes = &world->pipes;
    if (pipes->all.count == 0)
        return;
    double speed = pipes_speed(world);
    pipes->was_scroll = pipes->scroll;
    pipes->scroll += speed;
    for (Pipe *pipe = pipes->all.items; pipe < pipes->all.items + pipes->all.count; pipe++)
        pipe_advance(pipe, speed, pipes->options.moving);
    for (size_t i = 0; i < world->bodies.all.count; i++) {
        Body *body = &world->bodies.all.items[i];
        if ((body->player || body->hits_pipes) && !body->removed)
            meet_pipes(world, body);
    }
}

static bool first_has_left(const Pipes *pipes) {
    return pipes->all.count > 0 && pipes->all.items[0].x + pipes->all.items[0].width < 0;
}

static double next_x(const Pipes *pipes) {
    return pipes->all.items[pipes->all.count - 1].x + pipes->difficulty.spacing;
}

// Looks a tick ahead, so that a new pipe is always placed out of view.
static bool needs_another(const World *world) {
    const Pipes *pipes = &world->pipes;
    return (double)pipes->all.count < pipes->options.count ||
           (next_x(pipes) - pipes_speed(world) < world->rules->width &&
            pipes->all.count < MAX_PIPES);
}

bool pipes_need_tending(const World *world) {
    return world->rules->has_pipes && (world->pipes.difficulty_score != world->score ||
                                       first_has_left(&world->pipes) || needs_another(world));
}

int64_t pipes_retire(World *world) {
    Pipes *pipes = &world->pipes;
    if (!first_has_left(pipes))
        return 0;
    int64_t id = pipes->all.items[0].id;
    memmove(pipes->all.items, pipes->all.items + 1, --pipes->all.count * sizeof(Pipe));
    return id;
}

static double place_for_next(const World *world, bool starting) {
    const Pipes *pipes = &world->pipes;
    double x = pipes->all.count > 0 ? next_x(pipes) : starting ? pipes->options.first_x : 0;
    return starting ? x : greater(x, world->rules->width);
}

Pipe *pipes_add(World *world, bool starting) {
    Pipes *pipes = &world->pipes;
    if (!needs_another(world))
        return NULL;
    double x = place_for_next(world, starting), height = world->rules->height;
    Pipe *pipe = ARENA_PUSH(world->arena, &pipes->all);
    *pipe = (Pipe){
        .id = ++pipes->last_id,
        .number = ++pipes->placed,
        .score = world->score,
        .x = x,
        .width = pipes->options.width,
        .gap_y = height / 2,
        .gap = pipes->difficulty.gap,
        .min_y = pipes->difficulty.gap / 2,
        .max_y = height - pipes->difficulty.gap / 2,
        .solid = true,
        .color = COLOR_WHITE,
        .declared = pipes->difficulty,
        .declared_width = pipes->options.width,
    };
    return pipe;
}

// Keeps whatever play added to the declared size.
static double resized(double size, double was_declared, double declared) {
    if (declared == was_declared)
        return size;
    return size == was_declared ? declared : greater(size - was_declared + declared, 0);
}

void pipes_refit(World *world, size_t index, Difficulty difficulty) {
    Pipes *pipes = &world->pipes;
    Pipe *pipe = &pipes->all.items[index];
    pipe->gap = resized(pipe->gap, pipe->declared.gap, difficulty.gap);
    pipe->width = resized(pipe->width, pipe->declared_width, pipes->options.width);
    if (index > 0 && pipe->x >= world->rules->width) {
        double shift =
            greater(difficulty.spacing - pipe->declared.spacing, world->rules->width - pipe->x);
        for (size_t i = index; i < pipes->all.count; i++) {
            pipes->all.items[i].x += shift;
            pipes->all.items[i].was_x += shift;
        }
    }
    pipe->declared = difficulty;
    pipe->declared_width = pipes->options.width;
}

Hash pipes_hash(Hash hash, const World *world) {
    const Pipes *pipes = &world->pipes;
    const Pipe blank = {0};
    for (size_t i = 0; i < pipes->all.count; i++)
        hash = fields_hash_changes(hash, &PIPE_FIELDS, &pipes->all.items[i], &blank);
    return fields_hash_changes(hash, &PIPE_OPTION_FIELDS, &pipes->options, &world->rules->pipes);
}
