#include "studio/measure/samples.h"

#include <math.h>

// A shorter round was cut off by a slider that was still moving, so it is not kept to compare with.
#define WORTH_COMPARING_SECONDS 0.5
// Long enough that most games have their whole graphs at once.
#define FIRST_SLICE_SECONDS 0.03

size_t selection_body_count(const Selection *selection) {
    return selection->bodies.count > 0 ? selection->bodies.count : 1;
}

const Body *selection_body(const Selection *selection, const World *world, size_t index) {
    const Subject *subject = &selection->bodies.items[index];
    if (selection->bodies.count == 0)
        return world_player(world) ? world_player(world) : measure_oldest(world, NOT_FOUND);
    if (subject->id)
        return bodies_find(world, subject->id);
    size_t kind = FIND_INDEXED(&world->rules->kinds, subject->kind.text);
    return kind == NOT_FOUND ? NULL : measure_oldest(world, kind);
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
    if (sampler->resampling.last >= world->tick) // that future has been played over
        sampler->resampling.last = world->tick - 1;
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

// The ticks of the present round that lie within `reach` of the present one.
static Resampling resampling_around(const Session *session, Tick reach) {
    const Timeline *timeline = session_timeline(session);
    const World *world = game_world(session_game(session));
    Tick first = latest(latest(world->tick - reach, world->round_since), timeline_start(timeline));
    Tick last = timeline->head - world->tick < reach ? timeline->head : world->tick + reach;
    return (Resampling){.first = first, .last = last, .round = world->round};
}

typedef struct {
    Sampler *sampler;
    Resampling *job;
    const Timeline *timeline;
    SampleVisitor *visit;
    void *context;
} Visiting;

static bool resample(void *context, Game *game) {
    const Visiting *visiting = context;
    Resampling *job = visiting->job;
    const World *world = game_world(game);
    Error *error = IGNORE_ERROR("the samples end where the past fails to play");
    if (!job->begun)
        timeline_restore(visiting->timeline, game, job->first);
    job->begun = true;
    if (world->tick > job->last || !timeline_replay_changes(visiting->timeline, game, error) ||
        world->round > job->round)
        return false;
    if (world->tick >= job->first && world->round == job->round) {
        Sample before = job->sample;
        job->sample = sample_of(visiting->sampler, game, job->has_sample ? &before : NULL);
        job->has_sample = true;
        visiting->visit(visiting->context, game, &job->sample);
    }
    return world->tick < job->last && timeline_replay_rest(visiting->timeline, game, error);
}

void sampler_replay(Sampler *sampler, Session *session, SampleVisitor *visit, void *context) {
    Resampling job = resampling_around(session, session_timeline(session)->head + 1);
    preview_run(&job.preview, session, INFINITY, resample,
                &(Visiting){sampler, &job, session_timeline(session), visit, context});
}

static void keep(void *samples, Game *game, const Sample *sample) {
    (void)game;
    *ARRAY_PUSH((Samples *)samples) = *sample;
}

// Puts what was missed before what has been measured since, unless the two no longer meet.
static void adopt_missed(Sampler *sampler) {
    Samples *missed = &sampler->missed, since = sampler->samples;
    while (missed->count > 0 && missed->items[missed->count - 1].tick > sampler->resampling.last)
        missed->count--;
    if (missed->count == 0 || since.count == 0 ||
        missed->items[missed->count - 1].tick + 1 < since.items[0].tick)
        return;
    for (size_t i = 0; i < since.count; i++)
        if (since.items[i].tick > missed->items[missed->count - 1].tick)
            *ARRAY_PUSH(missed) = since.items[i];
    sampler->samples = *missed;
    *missed = since;
}

static bool resample_for(Sampler *sampler, Session *session, double seconds) {
    Visiting visiting = {sampler, &sampler->resampling, session_timeline(session), keep,
                         &sampler->missed};
    bool ended = preview_run(&sampler->resampling.preview, session, seconds, resample, &visiting);
    if (ended)
        adopt_missed(sampler);
    return ended;
}

bool sampler_catch_up(Sampler *sampler, Session *session) {
    Game *game = session_game(session);
    const World *world = game_world(game);
    follow_round(sampler, session);
    if (sampler_sample(sampler, world->tick))
        return sampler->resampling.preview.under_way &&
               resample_for(sampler, session, PREVIEW_SLICE_SECONDS);
    Sample only = sample_of(sampler, game, NULL);
    sampler->samples.count = sampler->missed.count = 0;
    keep(&sampler->samples, game, &only);
    preview_stop(&sampler->resampling.preview);
    sampler->resampling = resampling_around(session, ticks_kept(world));
    if (sampler->resampling.first < sampler->resampling.last)
        resample_for(sampler, session, FIRST_SLICE_SECONDS);
    return true;
}

void sampler_clear(Sampler *sampler) {
    sampler->samples.count = sampler->earlier.count = 0;
}

void sampler_free(Sampler *sampler) {
    ARRAY_FREE(&sampler->samples);
    ARRAY_FREE(&sampler->earlier);
    ARRAY_FREE(&sampler->missed);
    preview_stop(&sampler->resampling.preview);
    ARRAY_FREE(&sampler->readings);
}
