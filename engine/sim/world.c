#include "sim/world.h"

#include "base/text.h"
#include "sim/markers.h"
#include "sim/rigid/physics.h"

#include <stdlib.h>

enum { STREAM_PLAY, STREAM_COURSE };

static void adopt_actions(World *world, const Rules *old) {
    ActionState *before = world->actions.items;
    size_t before_size = world->actions.capacity * sizeof *before;
    memset(&world->actions, 0, sizeof world->actions);
    for (size_t i = 0; i < world->rules->actions.count; i++) {
        const char *name = world->rules->actions.items[i].name.text;
        size_t index = old ? FIND_NAMED(&old->actions, name) : NOT_FOUND;
        *ARENA_PUSH(world->arena, &world->actions) =
            index == NOT_FOUND ? (ActionState){false, NEVER, NEVER} : before[index];
    }
    arena_free(world->arena, before, before_size);
}

void world_seed(World *world, uint64_t seed) {
    world->random = random_seeded(seed, STREAM_PLAY);
    world->course = random_seeded(seed, STREAM_COURSE);
}

void world_begin(World *world, Rules *rules, uint64_t seed, double start_score) {
    const Rules *old = world->rules;
    world->rules = rules;
    adopt_actions(world, old);
    world->state = 0;
    world->state_since = world->now;
    world->in_round = false;
    world->start_score = start_score;
    world->seed = seed;
    world->pipes.scroll = 0;
    world->scenery = (Scenery){0};
    world->map = 0;
    world->typing = false;
    world_seed(world, rules->has_seed ? rules->seed : seed);
    world_reset(world);
}

static void choose_course(World *world) {
    const char *pinned = world_datum(world, PINNED_COURSE);
    if (pinned && *pinned == '"')
        world->course.state = strtoull(pinned + 1, NULL, 10);
    world->round_course = world->course;
}

void world_reset(World *world) {
    choose_course(world);
    world->new_best = false;
    world->score = world->start_score;
    world->round++;
    world->round_since = world->now;
    timers_clear(&world->timers);
    world->contacts.count = 0;
    world->stop_ticks = 0;
    world->scenery.burst_count = 0;
    for (size_t i = 0; i < world->actions.count; i++)
        world->actions.items[i].fired = NEVER;
    pipes_reset(world);
    physics_reset(world);
    layout_reset(world);
    camera_reset(world);
    bodies_reset(world);
    markers_enter_map(world, world->map);
}

void world_adopt(World *world, Rules *rules, size_t state) {
    const Rules *old = world->rules;
    const Map *old_map = layout_map(world);
    world->state = state;
    world->rules = rules;
    adopt_actions(world, old);
    if (rules->has_pipes == old->has_pipes)
        fields_merge(&PIPE_OPTION_FIELDS, &world->pipes.options, &old->pipes, &rules->pipes);
    else
        pipes_reset(world);
    timers_adopt(world);
    physics_note_all(world);
    bodies_adopt(world, old);
    layout_adopt(world, old);
    markers_adopt(world, old, old_map);
    camera_adopt(world, old);
    bodies_tidy(world);
}

void world_move(World *world) {
    if (world->bodies.physics)
        physics_note_all(world);
    bodies_move(world);
    if (world->bodies.any_rigid)
        physics_move(world);
    if (world->camera.options.in_use)
        camera_follow(world);
    pipes_move(world);
}

void world_stand_still(World *world) {
    world->stop_ticks--;
    for (size_t i = 0; i < world->timers.all.count; i++)
        world->timers.all.items[i].due++;
    for (size_t i = 0; i < world->bodies.all.count; i++)
        world->bodies.all.items[i].animation_since +=
            world->bodies.all.items[i].animation_since < world->now;
}

static size_t without_last_character(const char *text, size_t length) {
    while (length > 0 && ((uint8_t)text[--length] & 0xC0U) == 0x80)
        continue;
    return length;
}

void world_type(World *world, const char *typed) {
    char *text = world->text.text;
    for (size_t length = strlen(text); world->typing && *typed; text[length] = '\0') {
        const char *start = typed;
        uint32_t character = utf8_next(&typed);
        size_t size = (size_t)(typed - start);
        if (character == '\b') {
            length = without_last_character(text, length);
        } else if (character >= ' ' && character != 0x7F && character != 0xFFFD &&
                   length + size < sizeof world->text.text) {
            memcpy(text + length, start, size);
            length += size;
        }
    }
}

static Hash actions_hash(Hash hash, const World *world) {
    uint64_t sum = 0; // the order of the declarations does not matter
    for (size_t i = 0; i < world->actions.count; i++) {
        const ActionState *state = &world->actions.items[i];
        Hash name = hash_string(HASH_START, world->rules->actions.items[i].name.text);
        if (state->held || state->fired != NEVER)
            sum += hash_integer(hash_integer(name, state->held), (uint64_t)state->fired);
    }
    return hash_integer(hash, sum);
}

Hash world_hash(const World *world) {
    Hash hash = hash_string(HASH_START, world_state(world)->name.text);
    hash = hash_integer(hash, (uint64_t)(world->now - world->state_since));
    hash = hash_number(hash, world->score);
    if (world->typing)
        hash = hash_string(hash, world->text.text);
    if (world->stop_ticks > 0)
        hash = hash_integer(hash, (uint64_t)world->stop_ticks);
    hash = hash_integer(hash_integer(hash, world->random.state), world->course.state);
    hash = pipes_hash(layout_hash(bodies_hash(hash, world), world), world);
    return actions_hash(timers_hash(hash, world), world);
}

const Body *world_player(const World *world) {
    for (size_t i = 0; i < world->bodies.all.count; i++)
        if (world->bodies.all.items[i].player && !world->bodies.all.items[i].removed)
            return &world->bodies.all.items[i];
    return NULL;
}

static const char *find_datum(const Data *data, const char *key) {
    size_t index = FIND_NAMED(data, key);
    return index == NOT_FOUND ? NULL : data->items[index].json.items;
}

static void put_datum(Arena *arena, Data *data, const char *key, const char *json) {
    size_t index = FIND_NAMED(data, key), size = strlen(json) + 1;
    if (index == NOT_FOUND) {
        index = data->count;
        *ARENA_PUSH(arena, data) = (Datum){.key = name_of(key)};
    }
    memcpy(ARENA_RESERVE(arena, &data->items[index].json, size), json, size);
}

const char *world_datum(const World *world, const char *key) {
    return find_datum(&world->data, key);
}

void world_set_datum(World *world, const char *key, const char *json) {
    put_datum(world->arena, &world->data, key, json);
}

void world_save_datum(World *world, const Name *key, const char *json) {
    const char *before = world_datum(world, key->text);
    if (!find_datum(&world->saved_over, key->text))
        put_datum(world->arena, &world->saved_over, key->text, before ? before : "null");
    world_set_datum(world, key->text, json);
}

const char *world_datum_for_loading(const World *world, const char *key) {
    const char *first = find_datum(&world->saved_over, key);
    return first ? first : world_datum(world, key);
}

void world_settle_data(World *world) {
    for (size_t i = 0; i < world->saved_over.count; i++)
        ARENA_ARRAY_FREE(world->arena, &world->saved_over.items[i].json);
    world->saved_over.count = 0;
}
