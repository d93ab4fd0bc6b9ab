#include "lab/explore/way.h"

#include <math.h>

#define NO_POINTER ((Point){NAN, NAN})
#define POINTER_MOVES_A_SECOND 6.0

bool move_make(const Move *move, const World *world, Door door, Error *error) {
    Input point = {INPUT_POINTER, .x = move->pointer.x, .y = move->pointer.y};
    if (!isnan(point.x) && !door.enter(door.context, &point, error))
        return false;
    for (size_t i = 0; i < world->actions.count && i < MAX_WAY_ACTIONS; i++) {
        bool held = move->held >> i & 1U;
        Input input = {held ? INPUT_DOWN : INPUT_UP,
                       .name = world->rules->actions.items[i].name.text};
        if (held != world->actions.items[i].held && !door.enter(door.context, &input, error))
            return false;
    }
    return true;
}

size_t way_find(const Way *way, Tick tick) {
    size_t low = 0, high = way->moves.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (way->moves.items[middle].after < tick)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool way_make_move(const Way *way, const World *world, Door door, Error *error) {
    size_t next = way_find(way, world->tick);
    return next == way->moves.count || way->moves.items[next].after != world->tick ||
           move_make(&way->moves.items[next], world, door, error);
}

uint64_t way_held(const Way *way, Tick tick) {
    size_t next = way_find(way, tick + 1);
    return next > 0 ? way->moves.items[next - 1].held : 0;
}

void way_add(Way *way, Move move) {
    Moves *moves = &way->moves;
    moves->count -= moves->count > 0 && moves->items[moves->count - 1].after == move.after;
    uint64_t held = moves->count > 0 ? moves->items[moves->count - 1].held : 0;
    if (move.held != held || !isnan(move.pointer.x))
        *ARRAY_PUSH(moves) = move;
}

void way_cut(Way *copy, const Way *way, Tick from, Tick to) {
    copy->moves.count = 0;
    copy->end = way->end - (to - from);
    for (size_t i = 0; i < way->moves.count; i++) {
        Move move = way->moves.items[i];
        move.after = move.after >= to    ? move.after - (to - from)
                     : move.after > from ? from
                                         : move.after;
        way_add(copy, move);
    }
}

void way_copy(Way *copy, const Way *way) {
    way_cut(copy, way, 0, 0);
}

void way_free(Way *way) {
    ARRAY_FREE(&way->moves);
    way->end = 0;
}

static Point random_point(const Rules *rules, Random *random) {
    float x = (float)floor(random_unit(random) * rules->width);
    return (Point){x, (float)floor(random_unit(random) * rules->height)};
}

void way_improvise(Way *way, const Improvisation *plan, const Rules *rules, Random *random) {
    static const double CHANGES_A_SECOND[] = {0, 0, 1.2, 1.2, 4, 12};
    size_t count = rules->actions.count < MAX_WAY_ACTIONS ? rules->actions.count : MAX_WAY_ACTIONS;
    double paces[MAX_WAY_ACTIONS], eagerness = lesser(4 / (double)count, 1);
    bool goes_on = random_below(random, 2);
    uint64_t held = goes_on ? plan->held : 0;
    for (size_t i = 0; i < count; i++) {
        paces[i] =
            CHANGES_A_SECOND[random_below(random, COUNT_OF(CHANGES_A_SECOND))] / rules->tick_rate;
        held |= (uint64_t)(!goes_on && random_unit(random) < eagerness / 2) << i;
    }
    way->moves.count = 0;
    way->end = plan->to;
    uint64_t last = ~held;
    for (Tick tick = plan->from; tick < plan->to; tick++, last = held) {
        for (size_t i = 0; i < count; i++)
            if (paces[i] > 0 && random_unit(random) < paces[i] * (held >> i & 1U ? 1 : eagerness))
                held ^= (uint64_t)1 << i;
        held &= plan->actions;
        bool points =
            plan->points && random_unit(random) * rules->tick_rate < POINTER_MOVES_A_SECOND;
        if (held != last || points || tick == plan->from)
            *ARRAY_PUSH(&way->moves) =
                (Move){tick, held, points ? random_point(rules, random) : NO_POINTER};
    }
}
