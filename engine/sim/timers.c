#include "sim/timers.h"

#include "sim/world.h"

const char TIMER_FUNCTION[] = "(function)";

static void insert(World *world, Timer timer) {
    Timers *timers = &world->timers;
    Timer *place = ARENA_PUSH(world->arena, &timers->all);
    for (; place > timers->all.items && place[-1].due > timer.due; place--)
        place[0] = place[-1];
    *place = timer;
}

const char *timers_destination(const Rules *rules, const char *name) {
    size_t event = FIND_NAMED(&rules->events, name);
    if (event != NOT_FOUND)
        return rules->events.items[event].text;
    size_t state = FIND_NAMED(&rules->states, name);
    return state == NOT_FOUND ? NULL : rules->states.items[state].name.text;
}

void timers_adopt(World *world) {
    for (size_t i = 0; i < world->timers.all.count; i++) {
        Timer *timer = &world->timers.all.items[i];
        if (timer->event != TIMER_FUNCTION)
            timer->event = timers_destination(world->rules, timer->event);
    }
}

int64_t timers_start(World *world, const char *event, Tick delay, bool repeats, bool for_show) {
    int64_t id = for_show ? --world->timers.last_id_for_show : ++world->timers.last_id;
    delay = delay > 1 ? delay : 1; // a timer never fires in the tick that set it
    insert(world, (Timer){id, event, world->now + delay, repeats ? delay : 0});
    return id;
}

bool timers_take_due(World *world, Timer *due) {
    Timers *timers = &world->timers;
    if (timers->all.count == 0 || timers->all.items[0].due > world->now)
        return false;
    *due = timers->all.items[0];
    timers_remove(timers, 0);
    if (due->period > 0)
        insert(world, (Timer){due->id, due->event, world->now + due->period, due->period});
    return true;
}

void timers_remove(Timers *timers, size_t index) {
    Timer *timer = &timers->all.items[index];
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
