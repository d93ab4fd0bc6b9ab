#include "lab/explore/slack.h"

#include "base/os/system.h"

#include <math.h>
#include <stdlib.h>

enum { LONGEST_FLIGHT_MS = 2500, LONGEST_BUFFER_MS = 200, GRACE_MS = 150 };

double jump_risk(const Jump *jump, double error_ms) {
    return error_ms > 0 ? erfc(jump->slack_ms / 2 / (error_ms * sqrt(2))) : 0;
}

const Jump *jumps_hardest(const Jumps *jumps) {
    const Jump *hardest = NULL;
    for (size_t i = 0; i < jumps->count; i++)
        if (!hardest || jumps->items[i].slack_ms < hardest->slack_ms)
            hardest = &jumps->items[i];
    return hardest;
}

static Tick ticks_in(const SlackGauge *gauge, double milliseconds) {
    return rules_ticks(gauge->scout->world->rules, milliseconds);
}

// Finding the jumps.

static bool takes_off(const Footstep *steps, Tick tick) {
    return steps[tick + 1].scene == steps[tick].scene && steps[tick + 1].speed.y < 0 &&
           steps[tick + 1].speed.y < steps[tick].speed.y - 1 && !steps[tick + 1].standing;
}

static uint64_t pressed_at(const Way *way, Tick tick) {
    return way_held(way, tick) & ~way_held(way, tick - 1);
}

// The action that is most often pressed as the player takes off, or NOT_FOUND.
static size_t find_jump_action(const SlackGauge *gauge) {
    int votes[MAX_WAY_ACTIONS] = {0};
    size_t best = 0;
    for (Tick tick = 0; tick + 1 < (Tick)gauge->steps->count; tick++) {
        uint64_t pressed = pressed_at(gauge->way, tick);
        for (size_t i = 0; pressed && i < MAX_WAY_ACTIONS; i++)
            votes[i] += !(pressed >> i & 1U) ? 0 : takes_off(gauge->steps->items, tick) ? 16 : -1;
    }
    for (size_t i = 1; i < MAX_WAY_ACTIONS; i++)
        best = votes[i] > votes[best] ? i : best;
    return votes[best] > 0 ? best : NOT_FOUND;
}

static Tick find_landing(const SlackGauge *gauge, Tick take_off) {
    const Footstep *steps = gauge->steps->items;
    Tick tick = take_off + 1, last = take_off + ticks_in(gauge, LONGEST_FLIGHT_MS);
    while (tick < last && tick + 1 < (Tick)gauge->steps->count && !steps[tick].standing &&
           steps[tick].scene == steps[take_off].scene)
        tick++;
    return tick;
}

// A game that buffers presses takes off a little after one.
static void find_jumps(SlackGauge *gauge, size_t action) {
    Tick press = NEVER;
    for (Tick tick = 0; tick + 1 < (Tick)gauge->steps->count; tick++) {
        press = pressed_at(gauge->way, tick) >> action & 1U ? tick : press;
        if (tick - press > ticks_in(gauge, LONGEST_BUFFER_MS) ||
            !takes_off(gauge->steps->items, tick))
            continue;
        Location from = gauge->steps->items[press].location;
        *ARRAY_PUSH(&gauge->jumps) =
            (Jump){press,        find_landing(gauge, tick), action,
                   .from = from, .first = from.at,          .last = from.at};
        press = NEVER;
    }
}

// Trying them.

static Tick base_tick(const SlackGauge *gauge, const Jump *jump) {
    Tick tick = jump->press - ticks_in(gauge, MOST_SLIP_MS) - 1;
    return tick > 0 ? tick : 0;
}

// The jump's action slips, and the others stay as they were just before the landing.
static void make_attempt(SlackGauge *gauge, const Jump *jump) {
    const Way *way = gauge->way;
    uint64_t action = (uint64_t)1 << jump->action;
    Tick press = jump->press + gauge->slip;
    gauge->attempt.moves.count = 0;
    gauge->attempt.end =
        jump->landing + (gauge->slip > 0 ? gauge->slip : 0) + ticks_in(gauge, GRACE_MS);
    for (Tick tick = base_tick(gauge, jump); tick < gauge->attempt.end; tick++) {
        Tick own = tick >= press ? tick - gauge->slip : tick;
        uint64_t held = way_held(way, tick < jump->landing ? tick : jump->landing - 1) & ~action;
        if (tick >= press || (tick < jump->press && tick + 1 < press))
            held |= way_held(way, own < jump->landing ? own : jump->landing - 1) & action;
        size_t index = way_find(way, tick);
        bool moves = index < way->moves.count && way->moves.items[index].after == tick;
        *ARRAY_PUSH(&gauge->attempt.moves) =
            (Move){tick, held, moves ? way->moves.items[index].pointer : (Point){NAN, NAN}};
    }
}

static bool stands_at(const Footstep *step, const Footstep *wanted, double leeway) {
    return step->standing && step->scene == wanted->scene &&
           fabs(step->location.at.y - wanted->location.at.y) < 1 &&
           fabs(step->location.at.x - wanted->location.at.x) <= leeway;
}

// A jump that never comes down, as in flight, need only leave the player where it would be.
static bool lands(const SlackGauge *gauge, const Jump *jump) {
    const Footstep *wanted = &gauge->steps->items[jump->landing],
                   *steps = gauge->attempt_steps.items;
    bool leaves = wanted->scene != gauge->steps->items[jump->press].scene;
    double cell = scout_cell_size(gauge->scout, jump->from.map);
    double leeway = cell + fabs(wanted[-1].speed.x * (double)gauge->slip);
    Tick first = jump->landing + (gauge->slip < 0 ? gauge->slip : 0) - 1;
    for (Tick tick = leaves ? jump->press : first; tick < (Tick)gauge->attempt_steps.count;
         tick++) {
        Vector apart = vector_minus(steps[tick].location.at, wanted->location.at);
        if (leaves ? steps[tick].scene == wanted->scene
            : wanted->standing
                ? stands_at(&steps[tick], wanted, leeway)
                : steps[tick].scene == wanted->scene && vector_dot(apart, apart) < cell * cell)
            return true;
    }
    return false;
}

static bool try_slip(SlackGauge *gauge, Jump *jump) {
    Tick press = jump->press + gauge->slip;
    if (press < 0)
        return false;
    make_attempt(gauge, jump);
    scout_restore(gauge->scout, &gauge->base);
    Walk walk = walk_along(&gauge->attempt, gauge->attempt.end);
    walk.footsteps = &gauge->attempt_steps;
    ARRAY_RESERVE(walk.footsteps, (size_t)gauge->attempt.end + 2);
    walk.footsteps->items[base_tick(gauge, jump)] = gauge->steps->items[base_tick(gauge, jump)];
    scout_walk(gauge->scout, &walk, INFINITY);
    gauge->scout->observations.count = 0;
    if (!lands(gauge, jump))
        return false;
    *(gauge->slip > 0 ? &jump->late : &jump->early) += 1;
    if (walk.footsteps->items[press].scene == gauge->steps->items[jump->press].scene)
        *(gauge->slip > 0 ? &jump->last : &jump->first) = walk.footsteps->items[press].location.at;
    return true;
}

static void measure_further(SlackGauge *gauge, Jump *jump) {
    bool works = try_slip(gauge, jump),
         at_limit = llabs(gauge->slip) >= ticks_in(gauge, MOST_SLIP_MS);
    jump->open_ended |= works && at_limit;
    if (works && !at_limit) {
        gauge->slip += gauge->slip > 0 ? 1 : -1;
    } else if (gauge->slip > 0) {
        gauge->slip = -1;
    } else {
        jump->slack_ms =
            (double)(jump->early + jump->late + 1) * 1000 / gauge->scout->world->rules->tick_rate;
        scout_restore(gauge->scout, &gauge->base);
        gauge->ready = false;
        gauge->next++;
    }
}

static void approach(SlackGauge *gauge, const Jump *jump, double deadline) {
    Walk walk = walk_along(gauge->way, base_tick(gauge, jump));
    if (scout_walk(gauge->scout, &walk, deadline) == WALK_GOING)
        return;
    scout_save(gauge->scout, &gauge->base);
    gauge->ready = true;
    gauge->slip = 1;
}

void slack_begin(SlackGauge *gauge, Scout *scout, const Bookmark *start, const Way *way,
                 const Footsteps *steps) {
    *gauge = (SlackGauge){scout, way, .steps = steps};
    size_t action = find_jump_action(gauge);
    if (action != NOT_FOUND)
        find_jumps(gauge, action);
    scout_restore(scout, start);
}

bool slack_work(SlackGauge *gauge, double deadline) {
    while (gauge->next < gauge->jumps.count) {
        Jump *jump = &gauge->jumps.items[gauge->next];
        if (gauge->ready)
            measure_further(gauge, jump);
        else
            approach(gauge, jump, deadline);
        if (system_seconds() > deadline)
            break;
    }
    return gauge->next == gauge->jumps.count;
}

void slack_free(SlackGauge *gauge) {
    ARRAY_FREE(&gauge->jumps);
    ARRAY_FREE(&gauge->attempt_steps);
    way_free(&gauge->attempt);
    bookmark_free(&gauge->base);
}
