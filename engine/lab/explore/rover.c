#include "lab/explore/rover.h"

#include "base/os/system.h"

enum { SHORTEST_MS = 700, LONGEST_MS = 1700, TICKS_BETWEEN_CAMPS = 48, STREAM_SORTIE = 1003 };

void rover_open(Rover *rover, const Archive *archive, size_t memory) {
    rover->archive = archive;
    rover->memory = memory;
    scout_save(&rover->scout, &rover->start);
}

void rover_close(Rover *rover) {
    for (size_t i = 0; i < rover->camps.count; i++)
        bookmark_free(&rover->camps.items[i].bookmark);
    bookmark_free(&rover->start);
    scout_close(&rover->scout);
    ARRAY_FREE(&rover->camps);
    ARRAY_FREE(&rover->camp_of);
    ARRAY_FREE(&rover->route);
}

// Camps. When memory runs out, the first that has not been used lately goes.

static Camp *unused_camp(Rover *rover) {
    for (;; rover->hand++) {
        Camp *camp = &rover->camps.items[rover->hand % rover->camps.count];
        if (!camp->used)
            return camp;
        camp->used = false;
    }
}

static void drop_camp(Rover *rover) {
    Camp *camp = unused_camp(rover), *last = &rover->camps.items[rover->camps.count - 1];
    rover->bytes -= bookmark_bytes(&camp->bookmark);
    rover->camp_of.items[camp->node] = 0;
    rover->hand++;
    bookmark_free(&camp->bookmark);
    *camp = *last;
    if (camp != last)
        rover->camp_of.items[camp->node] = (uint32_t)(camp - rover->camps.items) + 1;
    rover->camps.count--;
}

static void pitch_camp(Rover *rover, NodeId node) {
    Camp camp = {node, .used = true};
    scout_save(&rover->scout, &camp.bookmark);
    *ARRAY_PUSH(&rover->camps) = camp;
    rover->bytes += bookmark_bytes(&camp.bookmark);
    rover->camp_of.items[node] = (uint32_t)rover->camps.count;
    rover->camped_at = rover->scout.world->tick;
    while (rover->camps.count > 0 &&
           rover->bytes + game_history_bytes(rover->scout.game) > rover->memory)
        drop_camp(rover);
}

// Sorties.

void rover_set_out(Rover *rover, Sortie *sortie) {
    while (rover->camp_of.count < rover->archive->nodes.count)
        *ARRAY_PUSH(&rover->camp_of) = 0;
    NodeId node = sortie->node;
    for (; node != 0 && !rover->camp_of.items[node];
         node = rover->archive->nodes.items[node].parent)
        *ARRAY_PUSH(&rover->route) = node;
    Camp *camp = node != 0 ? &rover->camps.items[rover->camp_of.items[node] - 1] : NULL;
    if (camp)
        camp->used = true;
    scout_restore(&rover->scout, camp ? &camp->bookmark : &rover->start);
    rover->camped_at = rover->scout.world->tick;
    rover->sortie = sortie;
    rover->roaming = false;
}

static WalkStatus go_back(Rover *rover, double deadline) {
    const Archive *archive = rover->archive;
    for (; rover->route.count > 0; rover->route.count--) {
        NodeId id = rover->route.items[rover->route.count - 1];
        const WayNode *node = &archive->nodes.items[id];
        Walk walk = {&archive->moves.items[node->first_move], node->move_count, .until = node->end};
        WalkStatus status = scout_walk(&rover->scout, &walk, deadline);
        if (status != WALK_ENDED)
            return status;
        if (node->end - rover->camped_at >= TICKS_BETWEEN_CAMPS)
            pitch_camp(rover, id);
    }
    return WALK_ENDED;
}

static void improvise(Rover *rover) {
    Sortie *sortie = rover->sortie;
    const World *world = rover->scout.world;
    const Habits *habits = rover->scout.habits;
    Random random = random_seeded(sortie->seed, STREAM_SORTIE);
    Improvisation plan = {sortie->uses_menus ? UINT64_MAX : ~habits->menu_actions,
                          .points = habits->points, .from = world->tick};
    for (size_t i = 0; i < world->actions.count && i < MAX_WAY_ACTIONS; i++)
        plan.held |= (uint64_t)world->actions.items[i].held << i;
    plan.to =
        world->tick + rules_ticks(world->rules, random_between(&random, SHORTEST_MS, LONGEST_MS));
    way_improvise(&sortie->way, &plan, world->rules, &random);
    rover->scout.observations.count = 0;
    rover->roaming = true;
}

static WalkStatus roam(Rover *rover, double deadline) {
    const Way *way = &rover->sortie->way;
    Walk walk = walk_along(way, way->end);
    walk.at_most = way->end + rules_ticks(rover->scout.world->rules, LEAK_MS);
    walk.sights_cells = true;
    return scout_walk(&rover->scout, &walk, deadline);
}

static void hand_in(Rover *rover) {
    Sortie *sortie = rover->sortie;
    Observations spare = sortie->observations;
    sortie->observations = rover->scout.observations;
    rover->scout.observations = spare;
    sortie->observations.count *= rover->roaming;
    sortie->ticks = rover->scout.world->tick - rover->archive->nodes.items[sortie->node].end;
    rover->route.count = 0;
    rover->sortie = NULL;
}

void rover_work(Rover *rover, double deadline) {
    double began = system_seconds();
    WalkStatus status = rover->roaming ? WALK_ENDED : go_back(rover, deadline);
    if (status == WALK_ENDED && !rover->roaming)
        improvise(rover);
    if (status == WALK_ENDED)
        status = roam(rover, deadline);
    if (status == WALK_GOING)
        return;
    rover->sortie->runaway = status == WALK_FAILED && system_seconds() - began > GUARD_SECONDS;
    if (status == WALK_FAILED)
        rover->sortie->error = rover->scout.error;
    hand_in(rover);
}
