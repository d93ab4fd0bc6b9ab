// Measurements of a few bodies and read-outs, one sample to a tick, for the round that is showing.
// What was not measured as it happened is played again from the timeline.
#pragma once

#include "runtime/game/readings.h"
#include "runtime/session/session.h"
#include "sim/body/measure.h"

enum { SAMPLED_BODIES = 4, SAMPLED_GRAPHS = 3, SAMPLED_SECONDS = 8 };

// A body by its id, or with no id the oldest of its kind.
typedef struct {
    Name kind;
    BodyId id;
} Subject;

typedef struct {
    struct {
        Subject items[SAMPLED_BODIES];
        size_t count; // none means the player, or else the first body
    } bodies;
    struct {
        Name items[SAMPLED_GRAPHS]; // of quantities and read-outs
        size_t count;
    } graphs;
} Selection;

typedef struct {
    Tick tick;
    double seconds; // since the round began
    Measures bodies[SAMPLED_BODIES];
    double readings[SAMPLED_GRAPHS]; // for the graphs that are read-outs
} Sample;

typedef ARRAY(Sample) Samples;

typedef struct {
    Selection selection;
    Samples samples;
    Samples earlier; // the last round that had other values, to compare with
    Hash values;     // that this round began with
    int64_t round;
    uint64_t game;
    Readings readings; // the latest, if a graph needs them
} Sampler;

size_t selection_body_count(const Selection *selection);
// NULL if it is not in play.
const Body *selection_body(const Selection *selection, const World *world, size_t index);
Name selection_body_name(const Selection *selection, const World *world, size_t index);
Hash settings_hash(const Settings *settings);

// Call it after each tick.
void sampler_record(Sampler *sampler, Session *session);
// Makes sure that the sampler covers the tick that is showing.
void sampler_catch_up(Sampler *sampler, Session *session);
// Forgets what was measured, as it must when the selection changes.
void sampler_clear(Sampler *sampler);
void sampler_free(Sampler *sampler);
// The sample of that tick, or NULL.
const Sample *sampler_sample(const Sampler *sampler, Tick tick);

typedef void SampleVisitor(void *context, Game *game, const Sample *sample);

// Plays the ticks of the present round that lie within `reach` of the present one, in silence, and
// then puts the game back.
void sampler_replay(Sampler *sampler, Session *session, Tick reach, SampleVisitor *visit,
                    void *context);
