#include "runtime/preview/path_preview.h"

#include "base/os/system.h"

enum { PIPES_AHEAD = 8, TICKS_BETWEEN_CLOCKS = 16 };

typedef struct {
    PathPreview *preview;
    Future *future;
    const Timeline *timeline;
    double seconds;
    const Snapshot *as_played;
} Flight;

static bool is_followed(const Future *future, BodyId body) {
    for (size_t i = 0; i < future->track_count; i++)
        if (future->tracks[i].body == body)
            return true;
    return false;
}

static void follow_bodies(Future *future, const World *world, bool players) {
    for (size_t i = 0; i < world->bodies.all.count && future->track_count < PREVIEW_BODIES; i++) {
        const Body *body = &world->bodies.all.items[i];
        bool moves = body->vx != 0 || body->vy != 0 || (body->gravity != 0 && !body->frozen);
        if ((players ? !body->player : !moves || !body->visible) || is_followed(future, body->id))
            continue;
        FuturePath *track = &future->tracks[future->track_count++];
        track->body = body->id;
        track->player = body->player;
        track->from = world->tick;
        track->points.count = 0;
    }
}

static void note_positions(Future *future, const World *world, double first_scroll) {
    follow_bodies(future, world, true);
    follow_bodies(future, world, false);
    for (size_t i = 0; i < future->track_count; i++) {
        const Body *body = bodies_find(world, future->tracks[i].body);
        if (body)
            *ARRAY_PUSH(&future->tracks[i].points) =
                (Vector){body->x + world->pipes.scroll - first_scroll, body->y};
    }
}

static void fly(const Flight *flight, Game *game) {
    const World *world = game_world(game);
    Future *future = flight->future;
    Tick last = world->tick + rules_ticks(world->rules, PREVIEW_SECONDS * 1000);
    double scroll = world->pipes.scroll, deadline = system_seconds() + flight->seconds;
    int64_t round = world->round;
    Error error;
    note_positions(future, world, scroll);
    while (world->tick < last && !future->crashes && !future->cut_short) {
        bool was_in_round = world->in_round;
        if (!timeline_give_presses(flight->timeline, world->tick + 1, game, &error) ||
            !game_step(game, &error) || (world->round != round && was_in_round))
            return;
        round = world->round;
        note_positions(future, world, scroll);
        future->crashes = was_in_round && !world->in_round;
        future->cut_short = world->tick % TICKS_BETWEEN_CLOCKS == 0 && system_seconds() > deadline;
    }
}

static void fly_as_played(void *context, Game *game) {
    const Flight *flight = context;
    game_restore(game, flight->as_played);
    course_survey(&flight->preview->course, game, PIPES_AHEAD);
    fly(flight, game);
}

static void fly_at_present(void *context, Game *game) {
    const Flight *flight = context;
    game_listen(game, course_listener(&flight->preview->course));
    fly(flight, game);
}

static Future *emptied(Future *future) {
    future->track_count = 0;
    future->crashes = future->cut_short = false;
    return future;
}

void preview_paths(PathPreview *preview, Session *session, double seconds) {
    Flight flight = {preview, emptied(&preview->played), session_timeline(session), seconds / 2,
                     session_as_played(session)};
    preview->course = (Course){0};
    if (flight.as_played)
        session_preview(session, fly_as_played, &flight);
    flight.future = emptied(&preview->present);
    session_preview(session, fly_at_present, &flight);
}

void path_preview_free(PathPreview *preview) {
    for (size_t i = 0; i < PREVIEW_BODIES; i++) {
        ARRAY_FREE(&preview->present.tracks[i].points);
        ARRAY_FREE(&preview->played.tracks[i].points);
    }
}
