// Measurements of a few bodies and read-outs, one sample to a tick, for the round that is showing.
// What was not measured as it happened is played again from the timeline.
#pragma once

#include "runtime/game/readings.h"
#include "runtime/preview/preview.h"
#include "sim/body/measure.h"

enum { SAMPLED_BODIES = 4, SAMPLED_GRAPHS = 3, SAMPLED_SECONDS = 30 };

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

typedef void SampleVisitor(void *context, Game *game, const Sample *sample);

// Ticks of one round that are being played again, to be measured.
typedef struct {
    Preview preview;
    bool begun;
    Tick first, last;
    int64_t round;
    bool has_sample;
    Sample sample; // the latest
} Resampling;

typedef struct {
    Selection selection;
    Samples samples;
    Samples earlier; // the last round that had other values, to compare with
    Resampling resampling;
    Samples missed; // what that has found so far
    Hash values;    // that this round began with
    int64_t round;
    uint64_t game;
    Readings readings; // the latest, if a graph needs them
} Sampler;

size_t selection_body_count(const Selection *selection);
// NULL if it is not in play.
const Body *selection_body(const Selection *selection, const World *world, size_t index);
Name selection_body_name(const Selection *selection, const World *world, size_t index);

// Call it after each tick.
void sampler_record(Sampler *sampler, Session *session);
// Call it each frame. It makes sure that the sampler covers the tick that is showing, and takes as
// many frames as it needs over the ticks around that. True if it has more samples than before.
bool sampler_catch_up(Sampler *sampler, Session *session);
// Forgets what was measured, as it must when the selection changes.
void sampler_clear(Sampler *sampler);
void sampler_free(Sampler *sampler);
// The sample of that tick, or NULL.
const Sample *sampler_sample(const Sampler *sampler, Tick tick);

// Plays all that the timeline has of the present round, in a preview.
void sampler_replay(Sampler *sampler, Session *session, SampleVisitor *visit, void *context);
