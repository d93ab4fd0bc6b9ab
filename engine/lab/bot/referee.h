// Follows play, and says when a round is over and how it went. Leaving the states that have
// `round = true` is not yet the end, since a pause or a "level clear" leads back. It is the end
// once the score starts again, or the game stays away.
#pragma once

#include "runtime/game/game.h"
#include "script/goal.h"

typedef enum {
    ROUND_LOST,
    ROUND_WON,     // it met the script's goal
    ROUND_CAPPED,  // it was stopped while it was still going
    ROUND_STALLED, // for ROUND_STALL_MS it neither ended nor bettered its score
} RoundEnd;

#define ROUND_STALL_MS 600000

// Where something is. Among pipes, x counts from the start of the course.
typedef struct {
    size_t map;
    Vector at;
} Location;

Location location_of(const World *world, const Body *body);

typedef struct {
    RoundEnd end;
    double score;
    double seconds; // in the states that have `round = true`
    double reading; // of the read-out that was asked for, or NAN
    Tick last_tick;
    Tick ticks;        // that it took to find all this out
    Name cause;        // of a loss: what the player hit, or ""
    bool on_point;     // it ended as it scored, in a game that declares no goal
    Location location; // where the player was
    int64_t presses, surprises;
} Round;

#define CAUSE_UPPER_PIPE "upper pipe"
#define CAUSE_LOWER_PIPE "lower pipe"
#define CAUSE_SCRIPT "the script" // it ended the round with nothing hit

typedef struct {
    Goal goal;
    size_t crash_state;  // a hit that leads there is known to be the end; may be NOT_FOUND
    const char *readout; // to take when the round ends; may be NULL
    // A round that ends by starting the next leaves nothing to read. It needs this, which is slow.
    bool reads_every_tick;
} RefereeRules;

typedef struct {
    RefereeRules rules;
    Round round;
    bool begun, away, over;
    bool unread; // the round's reading is not one from its end
    double score;
    size_t state;
    Tick entered_at, scored_at, asked_at, ticks_played;
    int64_t restarts; // as they were when it left
} Referee;

// The game's goal, and nothing else.
RefereeRules referee_rules(Game *game);
Referee referee_make(RefereeRules rules, const World *world);
// Give it each of the game's effects.
void referee_hear(Referee *referee, const World *world, const Effect *effect);
// Call it between ticks: after any that changed the score or the state, and each while
// referee_is_watching. False if the script fails.
bool referee_look(Referee *referee, Game *game, Error *error);
bool referee_is_watching(const Referee *referee);
// Whether a look may find the goal met although the score and the state are the same.
bool referee_asks_for_goal(const Referee *referee);
// Ends the round where it stands, or else where it left off.
bool referee_stop(Referee *referee, Game *game, RoundEnd end, Error *error);

// These two fail only if the script does.
bool goal_is_met(Goal goal, Game *game, bool *met, Error *error);
bool readout_take(Game *game, const char *name, double *value, Error *error);
