#include "runtime/preview/path_preview.h"

#include "runtime/game/readings.h"

enum { PIPES_AHEAD = 8 };

typedef struct {
    Future *future;
    Course *course;
    const Timeline *timeline;
    const Snapshot *as_played; // NULL for the present values
} FutureRun;

static FuturePath *find_track(Future *future, BodyId body) {
    for (size_t i = 0; i < future->track_count; i++)
        if (future->tracks[i].body == body)
            return &future->tracks[i];
    return NULL;
}

static void add_track(Future *future, BodyId body, bool player, Tick now) {
    if (future->track_count == PREVIEW_BODIES || find_track(future, body))
        return;
    FuturePath *track = &future->tracks[future->track_count++];
    track->body = body;
    track->player = player;
    track->from = now;
    track->points.count = 0;
}

static void add_bodies(Future *future, const World *world, bool players) {
    for (size_t i = 0; i < world->bodies.all.count && future->track_count < PREVIEW_BODIES; i++) {
        const Body *body = &world->bodies.all.items[i];
        bool moves = body->vx != 0 || body->vy != 0 || (body->gravity != 0 && !body->frozen);
        if (players ? body->player : moves && body->visible)
            add_track(future, body->id, body->player, world->tick);
    }
}

// A path ends for good at the first tick that its owner is gone.
static void note_positions(Future *future, Game *game) {
    const World *world = game_world(game);
    Followed followed;
    followed_take(game, &followed, IGNORE_ERROR("play reports it"));
    if (followed.present)
        add_track(future, 0, true, world->tick);
    add_bodies(future, world, true);
    add_bodies(future, world, false);
    for (FuturePath *track = future->tracks; track < future->tracks + future->track_count;
         track++) {
        const Body *body = track->body ? bodies_find(world, track->body) : NULL;
        Vector at = body ? (Vector){body->x, body->y} : followed.at;
        if ((track->body ? body != NULL : followed.present) &&
            track->from + (Tick)track->points.count == world->tick)
            *ARRAY_PUSH(&track->points) =
                (Vector){at.x + world->pipes.scroll - future->first_scroll, at.y};
    }
}

static void begin(const FutureRun *run, Game *game) {
    const World *world = game_world(game);
    Future *future = run->future;
    if (run->as_played) {
        game_restore(game, run->as_played);
        course_survey(run->course, game, PIPES_AHEAD);
    }
    future->begun = true;
    future->last = world->tick + rules_ticks(world->rules, PREVIEW_SECONDS * 1000);
    future->first_scroll = world->pipes.scroll;
    note_positions(future, game);
}

static bool step(void *context, Game *game) {
    const FutureRun *run = context;
    const World *world = game_world(game);
    Future *future = run->future;
    if (!future->begun)
        begin(run, game);
    if (!run->as_played)
        game_listen(game, course_listener(run->course));
    bool was_in_round = world->in_round;
    int64_t round = world->round;
    if (!timeline_replay_presses(run->timeline, game, IGNORE_ERROR("play reports it")) ||
        (world->round != round && was_in_round))
        return false;
    note_positions(future, game);
    future->crashes = was_in_round && !world->in_round;
    return world->tick < future->last && !future->crashes;
}

static bool extend(FutureRun run, Session *session, double seconds) {
    Future *future = run.future;
    future->ended = future->ended || preview_run(&future->preview, session, seconds, step, &run);
    return future->ended;
}

bool path_preview_extend(PathPreview *paths, Session *session, double seconds) {
    FutureRun played = {&paths->played, &paths->course, session_timeline(session),
                        session_as_played(session)};
    FutureRun present = {&paths->present, &paths->course, played.timeline, NULL};
    bool played_ended = !played.as_played || extend(played, session, seconds / 2);
    return extend(present, session, played_ended ? seconds : seconds / 2) && played_ended;
}

static void clear_future(Future *future) {
    preview_stop(&future->preview);
    future->track_count = 0;
    future->crashes = future->begun = future->ended = false;
}

void path_preview_clear(PathPreview *paths) {
    clear_future(&paths->played);
    clear_future(&paths->present);
    paths->course = (Course){0};
}

void path_preview_free(PathPreview *paths) {
    path_preview_clear(paths);
    for (size_t i = 0; i < PREVIEW_BODIES; i++) {
        ARRAY_FREE(&paths->present.tracks[i].points);
        ARRAY_FREE(&paths->played.tracks[i].points);
    }
}
