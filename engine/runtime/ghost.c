#include "runtime/ghost.h"

#include "runtime/timeline.h"

#include <inttypes.h>
#include <jansson.h>
#include <math.h>
#include <stdlib.h>

enum { GHOST_VERSION = 1 };
#define MAX_GHOST_BYTES (16 * MEBIBYTE)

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

void ghost_follow(Ghost *ghost, const World *world) {
    const Body *body = ghost_body(world);
    bool under_way = ghost->round == world->round && world->tick > ghost->started;
    bool just_ended = under_way && world->tick == world->state_since &&
                      world->tick - ghost->started <= (Tick)ghost->points.count;
    if (!body || !(world->in_round || just_ended || !has_rounds(world->rules)))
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
    *ARRAY_PUSH(&ghost->points) =
        (Vector){body->x + world->pipes.scroll - ghost->first_scroll, body->y};
    ghost->score = world->score;
}

void ghost_copy(Ghost *to, const Ghost *from) {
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
    GameStart start = {recording->setup, recording->seed, recording->start_score, &recording->data,
                       .from_recording = true};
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
        if (played)
            ghost_follow(&flying, game_world(game));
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

bool ghost_write(const Ghost *ghost, const char *path, Error *error) {
    Text text = {0};
    text_add_format(&text, "{\"version\":%d,\"score\":%s,\"course\":\"%" PRIu64 "\",\"points\":[",
                    GHOST_VERSION, number_text(ghost->score).text, ghost->course.state);
    for (size_t i = 0; i < ghost->points.count; i++)
        text_add_format(&text, "%s%.1f,%.1f", i ? "," : "", ghost->points.items[i].x,
                        ghost->points.items[i].y);
    text_add_string(&text, "]}\n");
    bool written = folder_create(path_folder(path).text, error) &&
                   file_write(path, text.bytes, text.length, error);
    text_free(&text);
    return written;
}

static bool take_from_json(Ghost *ghost, json_t *json) {
    const char *course = NULL;
    json_t *points = NULL;
    if (json_unpack(json, "{s:F,s:s,s:o}", "score", &ghost->score, "course", &course, "points",
                    &points) != 0)
        return false;
    ghost->course.state = strtoull(course, NULL, 10);
    ghost->points.count = 0;
    for (size_t i = 0; i + 1 < json_array_size(points); i += 2)
        *ARRAY_PUSH(&ghost->points) = (Vector){json_number_value(json_array_get(points, i)),
                                               json_number_value(json_array_get(points, i + 1))};
    return ghost->points.count > 0;
}

bool ghost_read(Ghost *ghost, const char *path, Error *error) {
    Text text = {0};
    bool read = file_read(path, MAX_GHOST_BYTES, &text, error);
    json_t *json = read ? json_loads(string_skip_bom(text_string(&text)), 0, NULL) : NULL;
    if (json_integer_value(json_object_get(json, "version")) > GHOST_VERSION)
        read = FAIL(error, "%s: saved by a newer Pipit", path);
    else if (read && !take_from_json(ghost, json))
        read = FAIL(error, "%s: damaged", path);
    json_decref(json);
    text_free(&text);
    return read;
}
