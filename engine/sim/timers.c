#include "sim/timers.h"

#include "sim/world.h"

const char TIMER_FUNCTION[] = "(function)";

// Joins two runs that are each in order and lie end to end. `spare` has room for the second.
static void merge(Timer *items, size_t first, size_t second, Timer *spare) {
    memcpy(spare, items + first, second * sizeof *items);
    for (Timer *to = items + first + second; second > 0;)
        *--to = first > 0 && items[first - 1].due > spare[second - 1].due ? items[--first]
                                                                          : spare[--second];
}

static void sort(Timer *items, size_t count, Timer *spare) {
    if (count < 2)
        return;
    sort(items, count / 2, spare);
    sort(items + count / 2, count - count / 2, spare);
    merge(items, count / 2, count - count / 2, spare);
}

static void tidy(World *world) {
    Timers *timers = &world->timers;
    size_t count = timers->all.count - timers->fired, added = timers->added;
    Timer *items = ARENA_RESERVE(world->arena, &timers->all, count + added);
    if (timers->fired > 0)
        memmove(items, items + timers->fired, count * sizeof *items);
    sort(items + count - added, added, items + count);
    merge(items, count - added, added, items + count);
    timers->all.count = count;
    timers->fired = timers->added = 0;
}

static void insert(World *world, Timer timer) {
    *ARENA_PUSH(world->arena, &world->timers.all) = timer;
    world->timers.added++;
    if (world->timers.fired == 0)
        tidy(world);
}

const char *timers_destination(const Rules *rules, const char *name) {
    size_t event = FIND_INDEXED(&rules->events, name);
    if (event != NOT_FOUND)
        return rules->events.items[event].text;
    size_t state = FIND_INDEXED(&rules->states, name);
    return state == NOT_FOUND ? NULL : rules->states.items[state].name.text;
}

void timers_adopt(World *world) {
    for (size_t i = 0; i < world->timers.all.count; i++) {
        Timer *timer = &world->timers.all.items[i];
        timer->function = NULL;
        if (timer->event != TIMER_FUNCTION)
            timer->event = timers_destination(world->rules, timer->event);
    }
}

int64_t timers_start(World *world, const char *event, Tick delay, bool repeats, bool for_show) {
    int64_t id = for_show ? --world->timers.last_id_for_show : ++world->timers.last_id;
    delay = delay > 1 ? delay : 1; // a timer never fires in the tick that set it
    insert(world, (Timer){id, event, world->now + delay, repeats ? delay : 0, NULL});
    return id;
}

bool timers_take_due(World *world, Timer *due) {
    Timers *timers = &world->timers;
    if (timers->fired == timers->all.count || timers->all.items[timers->fired].due > world->now) {
        if (timers->fired > 0)
            tidy(world);
        return false;
    }
    *due = timers->all.items[timers->fired++];
    Timer again = *due;
    again.due = world->now + due->period;
    if (due->period > 0)
        insert(world, again);
    return true;
}

void timers_remove(Timers *timers, size_t index) {
    Timer *timer = &timers->all.items[index];
    timers->added -= index >= timers->all.count - timers->added;
    memmove(timer, timer + 1, (--timers->all.count - index) * sizeof *timer);
}

Hash timers_hash(Hash hash, const World *world) {
    for (size_t i = 0; i < world->timers.all.count; i++) {
        const Timer *timer = &world->timers.all.items[i];
        if (timer_is_for_show(timer->id))
            continue;
        hash = hash_string(hash, timer->event);
        hash = hash_integer(hash, (uint64_t)(timer->due - world->now));
        hash = hash_integer(hash, (uint64_t)timer->period);
    }
    return hash;
}
