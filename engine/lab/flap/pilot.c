#include "lab/flap/pilot.h"

#include <math.h>

void pilot_prepare(Pilot *pilot, const Skill *skill, Flap flap, const Rules *rules) {
    pilot->skill = *skill;
    pilot->flap = flap;
    pilot->recovery = rules_ticks(rules, skill->recovery_ms);
    pilot->error = skill->error_ms * rules->tick_rate / 1000;
    pilot->reaction = skill->reaction_ms * rules->tick_rate / 1000;
    if (skill->searches)
        planner_prepare(&pilot->planner);
    pilot_forget(pilot);
}

void pilot_free(Pilot *pilot) {
    planner_free(&pilot->planner);
}

void pilot_forget(Pilot *pilot) {
    pilot->wake = pilot->rest = pilot->planned_at = pilot->expected_at = NEVER;
    pilot->slip = NAN;
    pilot->surprised = false;
    pilot->presses = pilot->surprises = 0;
}

static Tick ticks_to_wait(const Pilot *pilot, const World *world) {
    Tick rested = world->tick + 1 - world->actions.items[pilot->flap.action].pressed;
    return later(pilot->recovery - rested, flight_wait(&pilot->flight, world));
}

static Tick tracked_press(const Pilot *pilot) {
    const Track *track = &pilot->planner.track;
    return pilot->next_arc < track->arcs.count
               ? pilot->planned_at + (Tick)track->arcs.items[pilot->next_arc].begins
               : INT64_MAX / 2;
}

static void time_press(Pilot *pilot, const World *world, Tick ideal, Random *random) {
    if (isnan(pilot->slip))
        pilot->slip = pilot->error > 0 ? pilot->error * random_normal(random) : 0;
    Tick meant = ideal + (Tick)floor(pilot->slip + 0.5);
    pilot->press_at = later(meant, world->tick + ticks_to_wait(pilot, world));
}

static void plan(Pilot *pilot, const Sight *sight, Motion motion, Random *random) {
    const World *world = sight->world;
    Tick wait = ticks_to_wait(pilot, world), now = world->tick;
    Tick spacing = later(pilot->recovery, pilot->flap.cooldown);
    // A press that is already on its way, late, is not called back or made later still.
    bool overdue = pilot->planned_at != NEVER && pilot->slip >= 0.5 &&
                   (double)(pilot->press_at - now) <= pilot->slip;
    pilot->planned_at = now;
    pilot->watches = true;
    pilot->next_arc =
        pilot->skill.searches && planner_plan(&pilot->planner, sight, motion, wait, spacing);
    pilot->plan_ends = now + (pilot->next_arc ? pilot->planner.holds : SIGHT_HORIZON);
    if (overdue)
        return;
    Tick ideal = pilot->next_arc ? tracked_press(pilot)
                                 : now + sight_ideal_press(sight, motion, wait, &pilot->watches);
    time_press(pilot, world, ideal, random);
}

static void count_press(Pilot *pilot) {
    pilot->presses++;
    pilot->surprises += pilot->surprised;
    pilot->surprised = false;
    pilot->slip = NAN;
    if (pilot->next_arc && pilot->error == 0) {
        pilot->next_arc++;
        pilot->press_at = tracked_press(pilot);
    } else {
        pilot->planned_at = NEVER;
    }
}

// Between presses and points, only these can change what the pilot has foreseen.
static bool script_may_act(const World *world) {
    return world_handles(world, EVENT_TICK) || world->timers.all.count > 0;
}

static void look(Pilot *pilot, const World *world, const Body *player, Random *random) {
    Tick now = world->tick;
    Flight flight = flight_of(player, pilot->flap);
    if (flight.pull <= 0) {
        pilot->planned_at = NEVER;
        return;
    }
    Motion motion = flight_motion(&flight, player);
    Sight sight = sight_of(world, &flight, pilot->reaction);
    double digest = sight_digest(&sight);
    bool changed = !flight_equal(&flight, &pilot->flight);
    bool surprised = pilot->expected_at == now && !changed && !motion_near(motion, pilot->expected);
    pilot->surprised |= surprised;
    pilot->flight = flight;
    if (changed || surprised || pilot->planned_at == NEVER || digest != pilot->digest ||
        now >= pilot->plan_ends)
        plan(pilot, &sight, motion, random);
    pilot->digest = digest;
    pilot->expected = flight_step(&flight, motion);
    pilot->expected_at = now + 1;
    Tick wake = sooner(pilot->press_at, pilot->plan_ends);
    wake = pilot->watches ? sooner(wake, now + sight.next_seen) : wake;
    pilot->wake = pilot->rest = wake > now && !script_may_act(world) ? wake : now + 1;
    if (script_may_act(world) && !player->frozen && player->vx == 0 && player->scrolls == 0)
        pilot->rest = later(sooner(wake, now + sight_lasts(&sight)), now + 1);
}

static bool press_is_due(const Pilot *pilot, const World *world) {
    return pilot->planned_at != NEVER && world->tick >= pilot->press_at;
}

bool pilot_presses(Pilot *pilot, const World *world, Random *random) {
    const Body *player = world_player(world);
    pilot->wake = pilot->rest = world->tick + 1;
    if (player && (!press_is_due(pilot, world) || script_may_act(world)))
        look(pilot, world, player, random);
    if (!player || !press_is_due(pilot, world))
        return false;
    pilot->expected = flight_press(&pilot->flight, flight_motion(&pilot->flight, player));
    pilot->expected_at = world->tick;
    return true;
}

void pilot_follow_through(Pilot *pilot, const World *world, Random *random) {
    const Body *player = world_player(world);
    count_press(pilot);
    if (player)
        look(pilot, world, player, random);
}
