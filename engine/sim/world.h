// Everything that play has produced. It lives in the game's arena, and knows neither Lua nor SDL:
// what a script must decide is left in `contacts`, or asked for by the caller.
#pragma once

#include "base/guard.h"
#include "base/memory/arena.h"
#include "base/random.h"
#include "sim/timers.h"

#define NEVER (INT64_MIN / 2)

// While this datum is set, every round has the same course: it is the state of a `round_course`,
// in decimal and in quotes.
#define PINNED_COURSE "@course"

typedef struct {
    bool held;
    Tick pressed; // the last press, even one that the cooldown dropped
    Tick fired;   // the last press that took effect
} ActionState;

typedef enum {
    CONTACT_FLOOR,
    CONTACT_CEILING,
    CONTACT_WALL,
    CONTACT_PIPE,
    CONTACT_BODY,
    CONTACT_PASS, // told after every hit, so that a tick that kills does not score
} ContactKind;

typedef struct {
    ContactKind kind;
    BodyId body;
    int64_t other; // the id of a pipe or of another body, or 0
} Contact;

// A piece of JSON from outside or for outside: saved data, the date, a level.
typedef struct {
    Name key;
    ARRAY(char) json; // ends with NUL
} Datum;

typedef ARRAY(Datum) Data;

struct World {
    Arena *arena;
    Rules *rules;
    Tick tick; // how many are complete
    Tick now;  // the one in progress, or the same as `tick` between two
    size_t state;
    Tick state_since;
    double score, start_score;
    int64_t round;        // counts the resets
    int64_t score_clears; // and the times that the script set the score back itself
    Tick round_since;
    bool in_round;   // its start has been announced, and its end has not
    Tick stop_ticks; // how many more are to be hit-stop
    bool stopped;    // the last one was

    Bodies bodies;
    size_t map; // the one in play, if the rules have any
    Camera camera;
    Pipes pipes;
    Timers timers;
    ARRAY(ActionState) actions; // one for each of the rules' actions
    ARRAY(Contact) contacts;
    Vector pointer;
    bool typing; // the script takes typed text
    Name text;   // as it stands

    uint64_t seed;
    Random random;
    Random course;       // used while placing a pipe, so that nothing else disturbs the course
    Random round_course; // as it was when the round was reset

    double best; // these come from outside, and are not hashed
    bool new_best;
    Data data;
    Data saved_over; // what each datum that play has saved was when the game began
    Scenery scenery;
    const char *fault; // why the simulation abandoned its guard with GUARD_FAILED
};

static inline const State *world_state(const World *world) {
    return &world->rules->states.items[world->state];
}

static inline bool world_handles(const World *world, EventId event) {
    return world_state(world)->handles >> event & 1U;
}

// Ends the guarded work, with `cause` as the game's error.
static inline _Noreturn void world_fail(World *world, const char *cause) {
    world->fault = cause;
    guard_abandon(GUARD_FAILED);
}

// Queues a contact, unless the script has no use for it.
static inline void world_contact(World *world, ContactKind kind, BodyId body, int64_t other) {
    if (world_handles(world, kind == CONTACT_PASS ? EVENT_PASS : EVENT_HIT))
        *ARENA_PUSH(world->arena, &world->contacts) = (Contact){kind, body, other};
}

// Starts the game from nothing under `rules`. Only the clock, the best score, the data and the
// keys being held stay.
void world_begin(World *world, Rules *rules, uint64_t seed, double start_score);
void world_seed(World *world, uint64_t seed);
// Starts a round: the score, bodies, pipes, timers and cooldowns are as declared again.
void world_reset(World *world);
// Carries play over to new rules, in one of their states.
void world_adopt(World *world, Rules *rules, size_t state);
// The engine's part of a tick. It leaves `contacts` for the script.
void world_move(World *world);
// A tick of hit-stop, in place of all that: timers and animations wait, and nothing moves.
void world_stand_still(World *world);
// Adds to `text` as much as fits. "\b" takes a character off, and other controls do nothing.
void world_type(World *world, const char *typed);
Hash world_hash(const World *world);

// The first player, or NULL.
const Body *world_player(const World *world);
// NULL if there is none.
const char *world_datum(const World *world, const char *key);
void world_set_datum(World *world, const char *key, const char *json);
// The same for what play saves. Loading must not see that, or a reload would take it for an edit.
void world_save_datum(World *world, const Name *key, const char *json);
const char *world_datum_for_loading(const World *world, const char *key);
// Lets loading see what has been saved. Call it before the load with which a game begins again.
void world_settle_data(World *world);
