// What the engine tells the page, as JSON.
#include "base/format/json_writer.h"
#include "files/user/catalogue.h"
#include "platform/web/web.h"
#include "runtime/author/qr.h"
#include "studio/lesson/teaching.h"
#include "studio/menu/sharing.h"

const char *web_outcome(bool done, const Error *error) {
    static Error last;
    if (!done)
        last = *error;
    return done ? NULL : last.text;
}

static Text *begin_answer(void) {
    static Text json;
    text_clear(&json);
    json_begin_object(&json, NULL);
    return &json;
}

static const char *end_answer(Text *json) {
    json_end_object(json);
    return json->bytes;
}

static void put_names(Text *json, const char *key, const Name *names, size_t count) {
    json_begin_array(json, key);
    for (size_t i = 0; i < count; i++)
        json_put_string(json, NULL, names[i].text);
    json_end_array(json);
}

const char *web_status(void) {
    const World *world = studio_world(web.studio);
    Text *json = begin_answer();
    json_put_integer(json, "tick", world->tick);
    json_put_string(json, "state", world_state(world)->name.text);
    json_put_number(json, "score", world->score);
    return end_answer(json);
}

static void put_tunable(Text *json, const Tunable *tunable) {
    static const char *const TYPES[] = {
        [TUNABLE_NUMBER] = "number", [TUNABLE_FLAG] = "flag", [TUNABLE_CHOICE] = "choice"};
    json_begin_object(json, NULL);
    json_put_string(json, "name", tunable->name.text);
    json_put_string(json, "label", tunable_label(tunable));
    json_put_string(json, "type", tunable->type < COUNT_OF(TYPES) ? TYPES[tunable->type] : "text");
    json_put_string(json, "value", tunable_text(tunable, tunable->value).text);
    json_put_number(json, "min", tunable->min);
    json_put_number(json, "max", tunable->max);
    json_put_number(json, "step", tunable->step);
    json_put_string(json, "unit", tunable->unit);
    json_put_string(json, "help", tunable->help);
    put_names(json, "choices", tunable->choices.items, tunable->choices.count);
    json_end_object(json);
}

static void put_tunables(Text *json, const Tunables *tunables) {
    json_begin_array(json, "tunables");
    for (size_t i = 0; i < tunables->all.count; i++)
        put_tunable(json, &tunables->all.items[i]);
    json_end_array(json);
}

static void put_sources(Text *json, const Setup *setup) {
    json_put_string(json, "script", setup_main(setup)->path.text);
    json_begin_array(json, "sources");
    for (size_t i = 0; i < setup->files.count; i++)
        json_put_string(json, NULL, setup->files.items[i]->path.text);
    json_end_array(json);
}

static void put_lesson(Text *json, LessonProgress lesson) {
    const LessonStep *step = lesson.step;
    json_begin_object(json, "lesson");
    json_put_integer(json, "step", (int64_t)lesson.index + 1);
    json_put_integer(json, "steps", (int64_t)lesson.count);
    json_put_string(json, "title", step->title);
    json_put_string(json, "text", step->text);
    json_put_string(json, "question", step->question);
    if (lesson.revealed)
        json_put_string(json, "answer", step->answer);
    json_put_string(json, "code", step->code.heading.text);
    put_names(json, "sliders", step->sliders.items, step->sliders.count);
    json_end_object(json);
}

static bool menu_is_open(void) {
    return tool_menu.has_stage(web.studio, studio_state(web.studio, &tool_menu));
}

Hash web_description_version(void) {
    const SessionStatus *status = session_status(web.session);
    LessonProgress lesson = teaching_progress(web.studio);
    uint64_t parts[] = {status->loads, status->games,   status->by_user, lesson.index,
                        lesson.count,  lesson.revealed, menu_is_open(),  web.studio->panel_open};
    Hash version = hash_string(HASH_START, status->has_fault ? status->fault.text : "");
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        version = hash_integer(version, parts[i]);
    return version;
}

const char *web_describe(void) {
    const SessionStatus *status = session_status(web.session);
    const Game *game = session_game(web.session);
    Text *json = begin_answer();
    json_put_string(json, "title", game_world(game)->rules->title);
    json_put_integer(json, "games", (int64_t)status->games);
    json_put_bool(json, "hasStudio", !web.studio->player);
    json_put_bool(json, "paused", status->by_user);
    json_put_bool(json, "panel", web.studio->panel_open);
    json_put_bool(json, "menu", menu_is_open());
    json_put_bool(json, "isPlayback", session_playback(web.session));
    if (status->has_fault)
        json_put_string(json, "fault", status->fault.text);
    put_sources(json, game_setup(game));
    put_tunables(json, game_tunables(game));
    LessonProgress lesson = teaching_progress(web.studio);
    if (lesson.count > 0)
        put_lesson(json, lesson);
    return end_answer(json);
}

static void put_listing(Text *json, const Listing *game) {
    static const char *const SHELVES[SHELF_COUNT] = {"games", "variants", "lessons", "own"};
    json_begin_object(json, NULL);
    json_put_string(json, "shelf", SHELVES[game->shelf]);
    json_put_string(json, "name", game->name.text);
    json_put_string(json, "script", game->script.text);
    json_put_string(json, "title", game->scan.title);
    json_put_string(json, "summary", game->scan.summary);
    json_put_string(json, "base", game->scan.base.text);
    json_end_object(json);
}

const char *web_catalogue(void) {
    Catalogue catalogue = catalogue_read();
    Text *json = begin_answer();
    json_begin_array(json, "games");
    for (size_t i = 0; i < catalogue.count; i++)
        put_listing(json, &catalogue.items[i]);
    json_end_array(json);
    ARRAY_FREE(&catalogue);
    return end_answer(json);
}

// Its squares as 0 and 1, row after row.
static void put_qr(Text *json, const char *link) {
    Qr qr = {0};
    if (!qr_make(&qr, link, IGNORE_ERROR("the page says that the link is too long")))
        return;
    for (size_t i = 0; i < qr.squares.length; i++)
        qr.squares.bytes[i] = qr.squares.bytes[i] ? '1' : '0';
    json_put_string(json, "qr", qr.squares.bytes);
    qr_free(&qr);
}

const char *web_link(bool with_qr) {
    Error error;
    Text link = {0}, *json = begin_answer();
    bool made = sharing_link(web.studio, &link, &error);
    json_put_string(json, made ? "link" : "refusal", made ? link.bytes : error.text);
    if (made && with_qr)
        put_qr(json, link.bytes);
    text_free(&link);
    return end_answer(json);
}
