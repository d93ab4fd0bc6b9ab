#include "studio/measure/samples.h"

#include <math.h>

// A round that was cut shorter than this was only a slider on its way.
#define WORTH_COMPARING_SECONDS 0.5

size_t selection_body_count(const Selection *selection) {
    return selection->bodies.count > 0 ? selection->bodies.count : 1;
}

static const Body *oldest_of(const World *world, size_t kind) {
    for (size_t i = 0; i < world->bodies.all.count; i++) {
        const Body *body = &world->bodies.all.items[i];
        if (!body->removed && (kind == NOT_FOUND || body->kind == kind))
            return body;
    }
    return NULL;
}

const Body *selection_body(const Selection *selection, const World *world, size_t index) {
    const Subject *subject = &selection->bodies.items[index];
    if (selection->bodies.count == 0)
        return world_player(world) ? world_player(world) : oldest_of(world, NOT_FOUND);
    if (subject->id)
        return bodies_find(world, subject->id);
    size_t kind = FIND_NAMED(&world->rules->kinds, subject->kind.text);
    return kind == NOT_FOUND ? NULL : oldest_of(world, kind);
}

Name selection_body_name(const Selection *selection, const World *world, size_t index) {
    const Subject *subject = &selection->bodies.items[index];
    const Body *body = selection_body(selection, world, index);
    if (selection->bodies.count == 0)
        return body ? world->rules->kinds.items[body->kind].name : name_of("body");
    Name name = subject->kind;
    if (subject->id)
        string_format(name.text, sizeof name.text, "%s %lld", subject->kind.text,
                      (long long)subject->id);
    return name;
}

Hash settings_hash(const Settings *settings) {
    Hash sum = 0;
    for (size_t i = 0; i < settings->count; i++)
        sum += hash_string(hash_string(HASH_START, settings->items[i].name.text),
                           settings->items[i].value.text);
    return sum;
}

static void take_readings(Sampler *sampler, Game *game, Sample *sample) {
    bool taken = false;
    for (size_t i = 0; i < sampler->selection.graphs.count; i++) {
        const char *name = sampler->selection.graphs.items[i].text;
        if (quantity_named(name) != NOT_FOUND)
            continue;
        taken =
            taken || readings_take(game, &sampler->readings,
                                   IGNORE_ERROR("the read-outs report it; the graph has a gap"));
        size_t index = taken ? FIND_NAMED(&sampler->readings, name) : NOT_FOUND;
        sample->readings[i] = index == NOT_FOUND ? NAN : sampler->readings.items[index].value;
    }
}

static Sample sample_of(Sampler *sampler, Game *game, const Sample *before) {
    const World *world = game_world(game);
    Sample sample = {.tick = world->tick};
    sample.seconds = (double)(world->tick - world->round_since) / world->rules->tick_rate;
    for (size_t i = 0; i < selection_body_count(&sampler->selection); i++)
        sample.bodies[i] = measure_body(world, selection_body(&sampler->selection, world, i),
                                        before ? &before->bodies[i] : NULL);
    take_readings(sampler, game, &sample);
    return sample;
}

static Tick ticks_kept(const World *world) {
    return rules_ticks(world->rules, SAMPLED_SECONDS * 1000);
}

const Sample *sampler_sample(const Sampler *sampler, Tick tick) {
    const Samples *samples = &sampler->samples;
    if (samples->count == 0 || tick < samples->items[0].tick)
        return NULL;
    size_t index = (size_t)(tick - samples->items[0].tick);
    return index < samples->count ? &samples->items[index] : NULL;
}

static void follow_round(Sampler *sampler, Session *session) {
    const World *world = game_world(session_game(session));
    if (sampler->game != session_status(session)->games)
        sampler_clear(sampler);
    if (sampler->samples.count > 0 && sampler->round == world->round)
        return;
    Samples ended = sampler->samples;
    Hash values = settings_hash(session_settings(session));
    if (values != sampler->values && ended.count > 0 &&
        ended.items[ended.count - 1].seconds >= WORTH_COMPARING_SECONDS) {
        sampler->samples = sampler->earlier;
        sampler->earlier = ended;
    }
    sampler->samples.count = 0;
    sampler->values = values;
    sampler->round = world->round;
    sampler->game = session_status(session)->games;
}

void sampler_record(Sampler *sampler, Session *session) {
    const World *world = game_world(session_game(session));
    Samples *samples = &sampler->samples;
    follow_round(sampler, session);
    const Sample *before = sampler_sample(sampler, world->tick - 1);
    samples->count = before ? (size_t)(before - samples->items) + 1 : 0;
    if (!before)
        return; // sampler_catch_up will find the ticks that were missed
    Sample sample = sample_of(sampler, session_game(session), before);
    size_t kept = (size_t)ticks_kept(world);
    if (samples->count >= 2 * kept) {
        memmove(samples->items, samples->items + samples->count - kept, kept * sizeof sample);
        samples->count = kept;
    }
    ARRAY_RESERVE(samples, 2 * kept);
    *ARRAY_PUSH(samples) = sample;
}

static Tick latest(Tick a, Tick b) {
    return a > b ? a : b;
}

typedef struct {
    Sampler *sampler;
    Timeline timeline; // a copy, whose cursor is free to move
    Tick reach;
    SampleVisitor *visit;
    void *context;
} Resampling;

static void resample(void *context, Game *game) {
    Resampling *job = context;
    Timeline *timeline = &job->timeline;
    const World *world = game_world(game);
    Tick now = world->tick;
    Tick first = latest(latest(now - job->reach, world->round_since), timeline_start(timeline));
    int64_t round = world->round;
    Error error;
    Sample sample = {0};
    bool playing = timeline_seek(timeline, game, first, &error);
    for (bool any = false; playing && world->round <= round; any = world->round == round) {
        Sample before = sample;
        sample = sample_of(job->sampler, game, any ? &before : NULL);
        if (world->round == round)
            job->visit(job->context, game, &sample);
        if (world->tick >= timeline->head || world->tick - now >= job->reach)
            break;
        playing = timeline_step(timeline, game, &error);
    }
}

void sampler_replay(Sampler *sampler, Session *session, Tick reach, SampleVisitor *visit,
                    void *context) {
    Resampling job = {sampler, *session_timeline(session), reach, visit, context};
    job.timeline.rewinds = false;
    session_preview(session, resample, &job);
}

static void keep(void *samples, Game *game, const Sample *sample) {
    (void)game;
    *ARRAY_PUSH((Samples *)samples) = *sample;
}

void sampler_catch_up(Sampler *sampler, Session *session) {
    Game *game = session_game(session);
    const World *world = game_world(game);
    follow_round(sampler, session);
    if (sampler_sample(sampler, world->tick))
        return;
    sampler->samples.count = 0;
    if (world->tick > world->round_since || world->tick < session_timeline(session)->head)
        sampler_replay(sampler, session, ticks_kept(world), keep, &sampler->samples);
    if (sampler_sample(sampler, world->tick))
        return;
    Sample only = sample_of(sampler, game, NULL);
    sampler->samples.count = 0;
    keep(&sampler->samples, game, &only);
}

void sampler_clear(Sampler *sampler) {
    sampler->samples.count = sampler->earlier.count = 0;
}

void sampler_free(Sampler *sampler) {
    ARRAY_FREE(&sampler->samples);
    ARRAY_FREE(&sampler->earlier);
    ARRAY_FREE(&sampler->readings);
}
