// Racing a ghost: the best run under these values, or the best round of a recording. While it is
// on, every round has the ghost's course.
#include "base/maths.h"
#include "files/user/saves.h"
#include "runtime/game/readings.h"
#include "runtime/record/ghost.h"
#include "studio/time/time.h"

#include <inttypes.h>

enum { RESERVED_TICKS = 1 << 15 };

typedef struct {
    Ghost flying; // the round that is being played
    Ghost raced;  // empty while there is no race
    bool must_pin, kept;
} Race;

static Path best_run_file(const Session *session) {
    return path_format("%s/ghosts/%s-%s.json", folder_for_user().text, session_slot(session).text,
                       saves_values_key(game_tunables(session_game(session))).text);
}

// Pinning the course is an input like any other, so it waits for a tick.
static bool before_tick(void *context, Session *session, Error *error) {
    Race *race = context;
    char json[32] = "null";
    if (!race->must_pin)
        return true;
    race->must_pin = false;
    bool racing = race->raced.points.count > 0;
    if (racing)
        string_format(json, sizeof json, "\"%" PRIu64 "\"", race->raced.course.state);
    return session_apply(session, &(Input){INPUT_DATA, PINNED_COURSE, .text = json}, error) &&
           (!racing || session_restart(session, 0, error));
}

// Another copy of Pipit may have done better meanwhile.
static void keep_best_run(Race *race, Session *session) {
    Path path = best_run_file(session);
    Ghost stored = {0};
    Error error;
    if (!ghost_read(&stored, path.text, &error) ||
        (stored.score < race->flying.score && !ghost_write(&race->flying, path.text, &error)))
        session_notice(session, "not saved: %s", error.text);
    ghost_free(&stored);
}

static void after_tick(void *context, Session *session) {
    Race *race = context;
    const World *world = game_world(session_game(session));
    Error error;
    if (!ghost_follow(&race->flying, session_game(session), &error))
        session_fault(session, &error);
    if (world->new_best && !race->kept && race->flying.score == world->best &&
        !session_playback(session))
        keep_best_run(race, session);
    race->kept = world->new_best;
}

static void begin_race(Studio *studio, Race *race) {
    race->must_pin = true;
    session_take_over(studio->session);
    session_resume(studio->session);
}

static void end_race(Race *race) {
    race->raced.points.count = 0;
    race->must_pin = true;
}

static bool read_ghost(Studio *studio, Ghost *ghost, const char *name, Error *error) {
    const Recording *playback = session_playback(studio->session);
    if (!name)
        return ghost_of_recording(ghost, playback, error);
    if (string_equal(name, "best"))
        return ghost_read(ghost, best_run_file(studio->session).text, error) &&
               (ghost->points.count > 0 ||
                FAIL(error, "there is no best run yet with these values"));
    Recording recording;
    bool read =
        recording_read(name, &recording, error) && ghost_of_recording(ghost, &recording, error);
    recording_free(&recording);
    return read;
}

// The argument is "best" or a recording's path; with none, it is the recording being watched.
static bool open_race(Studio *studio, void *state, const char *name, Error *error) {
    Race *race = state;
    if (!has_something_to_follow(studio))
        return FAIL(error, "no ghost: %s", NOTHING_TO_FOLLOW);
    bool read = read_ghost(studio, &race->raced,
                           name || session_playback(studio->session) ? name : "best", error);
    if (read)
        begin_race(studio, race);
    else
        race->raced.points.count = 0;
    return read;
}

static void draw_body_at(Studio *studio, Body body, Vector at) {
    World alone = *studio_world(studio);
    Shot shot = studio->shot;
    View view = scene_world_view(&alone, &shot);
    body.x = at.x;
    body.y = at.y;
    body.was = body.shown_from = body.shown_to = at;
    body.sprite = alone.rules->kinds.items[body.kind].declared.sprite;
    alone.bodies.all.items = &body;
    alone.bodies.all.count = 1;
    shot.ghost = true;
    view.opacity = 0.55F;
    draw_view(studio->ui.list, view);
    scene_draw_bodies(studio->ui.list, &alone, &shot);
    draw_view(studio->ui.list, scene_world_view(&alone, &shot));
}

static Vector ghost_position(const Race *race, const World *world, const Shot *shot) {
    double last = (double)race->raced.points.count - 1;
    double time = clamp(scene_time(world, shot) - (double)race->flying.started, 0, last);
    Vector from = race->raced.points.items[(size_t)time];
    Vector to = race->raced.points.items[(size_t)ceil(time)];
    double scrolled = scene_scroll(world, shot) - race->flying.first_scroll;
    return (Vector){lerp(from.x, to.x, time - floor(time)) - scrolled,
                    lerp(from.y, to.y, time - floor(time))};
}

static void overlay(Studio *studio, void *state, float point) {
    const Race *race = state;
    const World *world = studio_world(studio);
    Followed followed;
    if (race->raced.points.count == 0 || race->flying.round != world->round ||
        !followed_take(session_game(studio->session), &followed, IGNORE_ERROR("play reports it")))
        return;
    const Body *body = followed.declared ? NULL : ghost_body(world);
    if (!body && !followed.declared)
        return;
    Vector at = ghost_position(race, world, &studio->shot);

    if (body)
        draw_body_at(studio, *body, at);

    char name[48];
    string_format(name, sizeof name, "ghost %s", number_text(race->raced.score).text);
    label_ghost(studio, body, (Point){(float)at.x, (float)at.y},
                (GhostLabel){name, COLOR_WHITE, 16}, point);
}

static void panel(Studio *studio, void *state) {
    Race *race = state;
    bool on = race->raced.points.count > 0, of_recording = session_playback(studio->session);
    Error error;
    ui_section(&studio->ui, "Ghost", NULL);
    if (!ui_option(&studio->ui, of_recording ? "Race this recording" : "Race your best run",
                   "Every round has the ghost's course", &on))
        return;
    if (!on)
        end_race(race);
    else if (!open_race(studio, race, NULL, &error))
        studio_show_error(studio, &error);
}

static void forget_race(Studio *studio, void *state) {
    (void)studio;
    Race *race = state;
    race->raced.points.count = 0;
    race->flying.round = 0;
}

static void start(Studio *studio, void *state) {
    Race *race = state;
    ARRAY_RESERVE(&race->flying.points, RESERVED_TICKS);
    session_add_driver(studio->session, (Driver){race, before_tick, after_tick, .plays = false});
}

static void stop(Studio *studio, void *state) {
    Race *race = state;
    session_remove_driver(studio->session, race);
    ghost_free(&race->flying);
    ghost_free(&race->raced);
}

const Tool tool_ghost = {
    .order = 23,
    .state_size = sizeof(Race),
    .start = start,
    .stop = stop,
    .open = open_race,
    .switched = forget_race,
    .overlay = overlay,
    .tab = TEST_TAB,
    .panel = panel,
};
