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
    return rules_ticks(gauge->observer->world->rules, milliseconds);
}

// Finding the jumps.

static bool takes_off(const PlayerSample *samples, Tick tick) {
    return samples[tick + 1].scene == samples[tick].scene && samples[tick + 1].speed.y < 0 &&
           samples[tick + 1].speed.y < samples[tick].speed.y - 1 && !samples[tick + 1].standing;
}

static uint64_t pressed_at(const Trajectory *trajectory, Tick tick) {
    return trajectory_held(trajectory, tick) & ~trajectory_held(trajectory, tick - 1);
}

// The action that is most often pressed as the player takes off, or NOT_FOUND.
static size_t find_jump_action(const SlackGauge *gauge) {
    int votes[MAX_MOVE_ACTIONS] = {0};
    size_t best = 0;
    for (Tick tick = 0; tick + 1 < (Tick)gauge->samples->count; tick++) {
        uint64_t pressed = pressed_at(gauge->trajectory, tick);
        for (size_t i = 0; pressed && i < MAX_MOVE_ACTIONS; i++)
            votes[i] += !(pressed >> i & 1U) ? 0 : takes_off(gauge->samples->items, tick) ? 16 : -1;
    }
    for (size_t i = 1; i < MAX_MOVE_ACTIONS; i++)
        best = votes[i] > votes[best] ? i : best;
    return votes[best] > 0 ? best : NOT_FOUND;
}

static Tick find_landing(const SlackGauge *gauge, Tick take_off) {
    const PlayerSample *samples = gauge->samples->items;
    Tick tick = take_off + 1, last = take_off + ticks_in(gauge, LONGEST_FLIGHT_MS);
    while (tick < last && tick + 1 < (Tick)gauge->samples->count && !samples[tick].standing &&
           samples[tick].scene == samples[take_off].scene)
        tick++;
    return tick;
}

// A game that buffers presses takes off a little after one.
static void find_jumps(SlackGauge *gauge, size_t action) {
    Tick press = NEVER;
    for (Tick tick = 0; tick + 1 < (Tick)gauge->samples->count; tick++) {
        press = pressed_at(gauge->trajectory, tick) >> action & 1U ? tick : press;
        if (tick - press > ticks_in(gauge, LONGEST_BUFFER_MS) ||
            !takes_off(gauge->samples->items, tick))
            continue;
        Location from = gauge->samples->items[press].location;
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
    const Trajectory *trajectory = gauge->trajectory;
    uint64_t action = (uint64_t)1 << jump->action;
    Tick press = jump->press + gauge->slip;
    gauge->attempt.moves.count = 0;
    gauge->attempt.end =
        jump->landing + (gauge->slip > 0 ? gauge->slip : 0) + ticks_in(gauge, GRACE_MS);
    for (Tick tick = base_tick(gauge, jump); tick < gauge->attempt.end; tick++) {
        Tick own = tick >= press ? tick - gauge->slip : tick;
        uint64_t held =
            trajectory_held(trajectory, tick < jump->landing ? tick : jump->landing - 1) & ~action;
        if (tick >= press || (tick < jump->press && tick + 1 < press))
            held |=
                trajectory_held(trajectory, own < jump->landing ? own : jump->landing - 1) & action;
        size_t index = trajectory_find(trajectory, tick);
        bool moves =
            index < trajectory->moves.count && trajectory->moves.items[index].after == tick;
        *ARRAY_PUSH(&gauge->attempt.moves) =
            (Move){tick, held, moves ? trajectory->moves.items[index].pointer : (Point){NAN, NAN}};
    }
}

static bool stands_at(const PlayerSample *sample, const PlayerSample *wanted, double leeway) {
    return sample->standing && sample->scene == wanted->scene &&
           fabs(sample->location.at.y - wanted->location.at.y) < 1 &&
           fabs(sample->location.at.x - wanted->location.at.x) <= leeway;
}

// A jump that never comes down, as in flight, need only leave the player where it would be.
static bool lands(const SlackGauge *gauge, const Jump *jump) {
    const PlayerSample *wanted = &gauge->samples->items[jump->landing],
                       *samples = gauge->attempt_samples.items;
    bool leaves = wanted->scene != gauge->samples->items[jump->press].scene;
    double cell = observer_cell_size(gauge->observer, jump->from.map);
    double leeway = cell + fabs(wanted[-1].speed.x * (double)gauge->slip);
    Tick first = jump->landing + (gauge->slip < 0 ? gauge->slip : 0) - 1;
    for (Tick tick = leaves ? jump->press : first; tick < (Tick)gauge->attempt_samples.count;
         tick++) {
        Vector apart = vector_minus(samples[tick].location.at, wanted->location.at);
        if (leaves ? samples[tick].scene == wanted->scene
            : wanted->standing
                ? stands_at(&samples[tick], wanted, leeway)
                : samples[tick].scene == wanted->scene && vector_dot(apart, apart) < cell * cell)
            return true;
    }
    return false;
}

static bool try_slip(SlackGauge *gauge, Jump *jump) {
    Tick press = jump->press + gauge->slip;
    if (press < 0)
        return false;
    make_attempt(gauge, jump);
    observer_restore(gauge->observer, &gauge->base);
    Segment segment = segment_until(&gauge->attempt, gauge->attempt.end);
    segment.samples = &gauge->attempt_samples;
    ARRAY_RESERVE(segment.samples, (size_t)gauge->attempt.end + 2);
    segment.samples->items[base_tick(gauge, jump)] = gauge->samples->items[base_tick(gauge, jump)];
    observer_play(gauge->observer, &segment, INFINITY);
    gauge->observer->observations.count = 0;
    if (!lands(gauge, jump))
        return false;
    *(gauge->slip > 0 ? &jump->late : &jump->early) += 1;
    if (segment.samples->items[press].scene == gauge->samples->items[jump->press].scene)
        *(gauge->slip > 0 ? &jump->last : &jump->first) = segment.samples->items[press].location.at;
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
        jump->slack_ms = (double)(jump->early + jump->late + 1) * 1000 /
                         gauge->observer->world->rules->tick_rate;
        observer_restore(gauge->observer, &gauge->base);
        gauge->ready = false;
        gauge->next++;
    }
}

static void approach(SlackGauge *gauge, const Jump *jump, double deadline) {
    Segment segment = segment_until(gauge->trajectory, base_tick(gauge, jump));
    if (observer_play(gauge->observer, &segment, deadline) == SEGMENT_GOING)
        return;
    observer_save(gauge->observer, &gauge->base);
    gauge->ready = true;
    gauge->slip = 1;
}

void slack_begin(SlackGauge *gauge, Observer *observer, const Checkpoint *start,
                 const Trajectory *trajectory, const PlayerSamples *samples) {
    *gauge = (SlackGauge){observer, trajectory, .samples = samples};
    size_t action = find_jump_action(gauge);
    if (action != NOT_FOUND)
        find_jumps(gauge, action);
    observer_restore(observer, start);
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
    ARRAY_FREE(&gauge->attempt_samples);
    trajectory_free(&gauge->attempt);
    checkpoint_free(&gauge->base);
}
