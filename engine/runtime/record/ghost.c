#include "runtime/record/ghost.h"

#include "files/user/stored.h"
#include "runtime/game/readings.h"
#include "runtime/game/timeline.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

const Body *ghost_body(const World *world) {
    const Body *player = world_player(world);
    return player || world->bodies.all.count == 0 ? player : world->bodies.all.items;
}

static bool has_rounds(const Rules *rules) {
    for (size_t i = 0; i < rules->states.count; i++)
        if (rules->states.items[i].round)
            return true;
    return false;
}

static void add_point(Ghost *ghost, const World *world, Vector at) {
    bool under_way = ghost->round == world->round && world->tick > ghost->started;
    bool just_ended = under_way && world->tick == world->state_since &&
                      world->tick - ghost->started <= (Tick)ghost->points.count;
    if (!(world->in_round || just_ended || !has_rounds(world->rules)))
        return;
    if (!under_way) {
        ghost->round = world->round;
        ghost->started = world->tick;
        ghost->first_scroll = world->pipes.was_scroll;
        ghost->course = world->round_course;
    }
    size_t index = (size_t)(world->tick - ghost->started);
    if (index > ghost->points.count || index >= MAX_GHOST_TICKS)
        return;
    ghost->points.count = index;
    *ARRAY_PUSH(&ghost->points) = (Vector){at.x + world->pipes.scroll - ghost->first_scroll, at.y};
    ghost->score = world->score;
}

// While a followed table is away, its ghost waits where it was.
bool ghost_follow(Ghost *ghost, Game *game, Error *error) {
    const World *world = game_world(game);
    Followed followed;
    if (!followed_take(game, &followed, error))
        return false;
    const Body *body = followed.declared ? NULL : ghost_body(world);
    if (body || followed.present)
        ghost->last_seen = body ? (Vector){body->x, body->y} : followed.at;
    if (body || followed.present || (followed.declared && ghost->round == world->round))
        add_point(ghost, world, ghost->last_seen);
    return true;
}

static void ghost_copy(Ghost *to, const Ghost *from) {
    ghost_free(to);
    *to = (Ghost){.score = from->score, .course = from->course};
    for (size_t i = 0; i < from->points.count; i++)
        *ARRAY_PUSH(&to->points) = from->points.items[i];
}

void ghost_free(Ghost *ghost) {
    ARRAY_FREE(&ghost->points);
}

// From a recording.

static void keep_if_better(Ghost *best, const Ghost *ghost) {
    if (ghost->score > best->score ||
        (ghost->score == best->score && ghost->points.count > best->points.count))
        ghost_copy(best, ghost);
}

bool ghost_of_recording(Ghost *ghost, const Recording *recording, Error *error) {
    GameStart start = recording_start(recording);
    Game *game = game_open(&start, error);
    Timeline *timeline = NEW(Timeline);
    Ghost flying = {0};
    bool played = game;
    ghost_copy(ghost, &flying);
    input_log_append(&timeline->log, &recording->log);
    for (size_t i = 0; played && i < recording->checks.count; i++) {
        played = timeline_step(timeline, game, error);
        if (played && game_world(game)->round != flying.round)
            keep_if_better(ghost, &flying);
        played = played && ghost_follow(&flying, game, error);
    }
    keep_if_better(ghost, &flying);
    ghost_free(&flying);
    timeline_free(timeline);
    memory_free(timeline);
    game_close(game);
    return played &&
           (ghost->points.count > 0 || FAIL(error, "nobody plays a round in the recording"));
}

// In a file, to a tenth of a pixel.

static bool is_whole(const json_t *json) {
    return json_is_number(json_object_get(json, "score")) &&
           json_is_string(json_object_get(json, "course")) &&
           json_array_size(json_object_get(json, "points")) >= 2;
}

static const StoredFormat FORMAT = {1, is_whole};

static json_t *rounded(double length) {
    return json_real(round(length * 10) / 10);
}

bool ghost_write(const Ghost *ghost, const char *path, Error *error) {
    json_t *points = json_array();
    for (size_t i = 0; i < ghost->points.count; i++) {
        json_array_append_new(points, rounded(ghost->points.items[i].x));
        json_array_append_new(points, rounded(ghost->points.items[i].y));
    }
    json_t *json = json_pack("{s:f,s:o,s:o}", "score", ghost->score, "course",
                             json_sprintf("%" PRIu64, ghost->course.state), "points", points);
    bool written = stored_write(path, FORMAT, json, error);
    json_decref(json);
    return written;
}

bool ghost_read(Ghost *ghost, const char *path, Error *error) {
    json_t *json;
    bool read = stored_read(path, FORMAT, &json, error);
    const json_t *points = json_object_get(json, "points");
    ghost->score = json_number_value(json_object_get(json, "score"));
    if (json)
        ghost->course.state =
            strtoull(json_string_value(json_object_get(json, "course")), NULL, 10);
    ghost->points.count = 0;
    for (size_t i = 0; i + 1 < json_array_size(points); i += 2)
        *ARRAY_PUSH(&ghost->points) = (Vector){json_number_value(json_array_get(points, i)),
                                               json_number_value(json_array_get(points, i + 1))};
    json_decref(json);
    return read;
}
