#include "lab/explore/trajectory.h"

#include <math.h>

#define NO_POINTER ((Point){NAN, NAN})
#define POINTER_MOVES_PER_SECOND 6.0

bool move_make(const Move *move, const World *world, InputSink sink, Error *error) {
    Input point = {INPUT_POINTER, .x = move->pointer.x, .y = move->pointer.y};
    if (!isnan(point.x) && !sink.enter(sink.context, &point, error))
        return false;
    for (size_t i = 0; i < world->actions.count && i < MAX_MOVE_ACTIONS; i++) {
        bool held = move->held >> i & 1U;
        Input input = {held ? INPUT_DOWN : INPUT_UP,
                       .name = world->rules->actions.items[i].name.text};
        if (held != world->actions.items[i].held && !sink.enter(sink.context, &input, error))
            return false;
    }
    return true;
}

size_t trajectory_find(const Trajectory *trajectory, Tick tick) {
    size_t low = 0, high = trajectory->moves.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (trajectory->moves.items[middle].after < tick)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool trajectory_make_move(const Trajectory *trajectory, const World *world, InputSink sink,
                          Error *error) {
    size_t next = trajectory_find(trajectory, world->tick);
    return next == trajectory->moves.count || trajectory->moves.items[next].after != world->tick ||
           move_make(&trajectory->moves.items[next], world, sink, error);
}

uint64_t trajectory_held(const Trajectory *trajectory, Tick tick) {
    size_t next = trajectory_find(trajectory, tick + 1);
    return next > 0 ? trajectory->moves.items[next - 1].held : 0;
}

void trajectory_add(Trajectory *trajectory, Move move) {
    Moves *moves = &trajectory->moves;
    moves->count -= moves->count > 0 && moves->items[moves->count - 1].after == move.after;
    uint64_t held = moves->count > 0 ? moves->items[moves->count - 1].held : 0;
    if (move.held != held || !isnan(move.pointer.x))
        *ARRAY_PUSH(moves) = move;
}

void trajectory_cut(Trajectory *copy, const Trajectory *trajectory, Tick from, Tick to) {
    copy->moves.count = 0;
    copy->end = trajectory->end - (to - from);
    for (size_t i = 0; i < trajectory->moves.count; i++) {
        Move move = trajectory->moves.items[i];
        move.after = move.after >= to    ? move.after - (to - from)
                     : move.after > from ? from
                                         : move.after;
        trajectory_add(copy, move);
    }
}

void trajectory_copy(Trajectory *copy, const Trajectory *trajectory) {
    trajectory_cut(copy, trajectory, 0, 0);
}

void trajectory_free(Trajectory *trajectory) {
    ARRAY_FREE(&trajectory->moves);
    trajectory->end = 0;
}

static Point random_point(const Rules *rules, Random *random) {
    float x = (float)floor(random_unit(random) * rules->width);
    return (Point){x, (float)floor(random_unit(random) * rules->height)};
}

void trajectory_randomise(Trajectory *trajectory, const RandomPlay *plan, const Rules *rules,
                          Random *random) {
    static const double CHANGES_PER_SECOND[] = {0, 0, 1.2, 1.2, 4, 12};
    size_t count =
        rules->actions.count < MAX_MOVE_ACTIONS ? rules->actions.count : MAX_MOVE_ACTIONS;
    double paces[MAX_MOVE_ACTIONS], eagerness = lesser(4 / (double)count, 1);
    bool goes_on = random_below(random, 2);
    uint64_t held = goes_on ? plan->held : 0;
    for (size_t i = 0; i < count; i++) {
        paces[i] = CHANGES_PER_SECOND[random_below(random, COUNT_OF(CHANGES_PER_SECOND))] /
                   rules->tick_rate;
        held |= (uint64_t)(!goes_on && random_unit(random) < eagerness / 2) << i;
    }
    trajectory->moves.count = 0;
    trajectory->end = plan->to;
    uint64_t last = ~held;
    for (Tick tick = plan->from; tick < plan->to; tick++, last = held) {
        for (size_t i = 0; i < count; i++)
            if (paces[i] > 0 && random_unit(random) < paces[i] * (held >> i & 1U ? 1 : eagerness))
                held ^= (uint64_t)1 << i;
        held &= plan->actions;
        bool points =
            plan->points && random_unit(random) * rules->tick_rate < POINTER_MOVES_PER_SECOND;
        if (held != last || points || tick == plan->from)
            *ARRAY_PUSH(&trajectory->moves) =
                (Move){tick, held, points ? random_point(rules, random) : NO_POINTER};
    }
}
