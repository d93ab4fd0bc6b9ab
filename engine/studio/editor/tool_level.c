// Opens and saves files for a script that edits levels. The script may be a stranger's, so it is
// never told a path and cannot give one. It may write only JSON, only to the file that the user
// named, and only once for each thing that the user does.
#include "files/overwrite.h"
#include "runtime/game/level_offer.h"
#include "studio/editor/file_card.h"
#include "studio/editor/level_picture.h"
#include "studio/shell/reply.h"

#include <jansson.h>

// How long after a key or a click a request still counts as the user's.
#define PROMPT_SECONDS 5.0

typedef struct {
    uint64_t game; // SessionStatus.games, for all that follows
    Path path;     // "" until the user names one
    uint64_t stamp;
    bool editing; // the script wants the editing keys
    bool prompted;
    double prompted_at;
    Text pending; // what to write once the card has a name
    FileCard card;
} LevelTool;

// What one game was allowed does not pass to the next.
static LevelTool *current(Studio *studio, void *state) {
    LevelTool *tool = state;
    uint64_t game = session_status(studio->session)->games;
    if (tool->game != game) {
        tool->game = game;
        tool->path = (Path){""};
        tool->editing = tool->prompted = false;
    }
    return tool;
}

static void choose(LevelTool *tool, const char *path) {
    tool->path = path_format("%s", path);
    tool->stamp = file_info(path).stamp;
}

static bool adopt_file(Studio *studio, void *state, const char *path, Error *error) {
    (void)error;
    choose(current(studio, state), path ? path : "");
    return true;
}

static bool offer(Studio *studio, LevelTool *tool, const char *path, bool written, Error *error) {
    InputLog data = {0};
    if (!level_offer(path, written, &data, error))
        return false;
    reply(studio, data.items[0].input.name, data.items[0].input.text);
    input_log_free(&data);
    choose(tool, path);
    return true;
}

static bool open_file(Studio *studio, LevelTool *tool, const char *path, Error *error) {
    if (*path && file_info(path).kind == FILE_MISSING)
        return FAIL(error, "%s: no such file", path_name(path));
    return offer(studio, tool, path, false, error);
}

static bool write_file(Studio *studio, LevelTool *tool, const char *path, uint64_t stamp,
                       Error *error) {
    return folder_create(path_folder(path).text, error) &&
           overwrite_if_unchanged(path, stamp, tool->pending.bytes, tool->pending.length, error) &&
           offer(studio, tool, path, true, error);
}

// The user has agreed to replace whatever is there. Of the game's own files, only the one that
// they opened may be.
static bool write_file_as(Studio *studio, LevelTool *tool, const char *path, Error *error) {
    const Game *game = session_game(studio->session);
    return (overwrite_is_same_file(path, tool->path.text) ||
            overwrite_check(game_setup(game), game_assets(game), path, error)) &&
           write_file(studio, tool, path, file_info(path).stamp, error);
}

static void ask(Studio *studio, LevelTool *tool, FileQuestion question, const char *suggestion) {
    Path folder = *tool->path.text ? path_folder(tool->path.text)
                                   : path_join(folder_for_user().text, "levels");
    Path real;
    file_card_show(&tool->card, studio, question,
                   file_real_path(folder.text, &real) ? real.text : folder.text, suggestion);
}

// Requests.

static const char *text_at(const json_t *request, const char *key) {
    const char *text = json_string_value(json_object_get(request, key));
    return text ? text : "";
}

static bool is_json_object(const char *text) {
    json_t *tree = json_loads(text, 0, NULL);
    bool object = json_is_object(tree);
    json_decref(tree);
    return object;
}

// The name that is offered is free, so that Enter keeps both versions.
static void ask_about_conflict(Studio *studio, LevelTool *tool) {
    Path stem = path_join(path_folder(tool->path.text).text, path_stem(tool->path.text).text);
    ask(studio, tool, ASK_TO_SAVE, path_name(file_unused_path(stem.text, 2, ".json").text));
    error_set(&tool->card.error, ERROR_FAULT,
              "%s has changed since this work was begun. Another name keeps both.",
              path_name(tool->path.text));
}

static void request_save(Studio *studio, LevelTool *tool, const json_t *request) {
    if (!is_json_object(text_at(request, "text")))
        return;
    text_clear(&tool->pending);
    text_add_string(&tool->pending, text_at(request, "text"));
    Path path = tool->path;
    Error error;
    if (!*path.text || !string_equal(level_file_id(path.text).text, text_at(request, "id"))) {
        // A script's suggestion must not lead into another folder.
        ask(studio, tool, ASK_TO_SAVE,
            path_plain_name(name_of(text_at(request, "name")).text).text);
        return;
    }
    FileInfo file = file_info(path.text);
    bool outdated = json_is_true(json_object_get(request, "outdated")) && file.kind != FILE_MISSING;
    if (outdated || file.stamp != tool->stamp) {
        ask_about_conflict(studio, tool);
    } else if (!write_file(studio, tool, path.text, tool->stamp, &error)) {
        ask(studio, tool, ASK_TO_SAVE, path_name(path.text));
        tool->card.error = error;
    }
}

static bool take_prompt(const Studio *studio, LevelTool *tool) {
    bool prompted = tool->prompted && studio->seconds - tool->prompted_at < PROMPT_SECONDS;
    tool->prompted = false;
    return prompted && !session_status(studio->session)->replaying;
}

// An editor has its own undo, so time cannot be wound back over its work.
static void set_editing(Studio *studio, LevelTool *tool, bool editing) {
    if (tool->editing || editing)
        session_fix_past(studio->session);
    tool->editing = editing;
}

static void keep_work(Studio *studio, void *state, double seconds) {
    (void)seconds;
    if (current(studio, state)->editing)
        session_fix_past(studio->session);
}

static void share_level(Studio *studio, const char *level) {
    Error error;
    if (!studio_open_tool(studio, "share", level, &error))
        studio_show_error(studio, &error);
}

static void hear(Studio *studio, void *state, const Effect *effect) {
    if (effect->kind != EFFECT_MESSAGE)
        return;
    LevelTool *tool = current(studio, state);
    json_t *request = json_loads(effect->text, JSON_DECODE_ANY, NULL);
    if (string_equal(effect->name, "editing"))
        set_editing(studio, tool, json_is_true(request));
    else if (string_equal(effect->name, "picture"))
        level_picture_describe(studio, text_at(request, "name"));
    else if (string_equal(effect->name, "save") && take_prompt(studio, tool))
        request_save(studio, tool, request);
    else if (string_equal(effect->name, "open") && take_prompt(studio, tool))
        ask(studio, tool, ASK_TO_OPEN, "");
    else if (string_equal(effect->name, "rename") && take_prompt(studio, tool))
        ask(studio, tool, ASK_FOR_TEXT, text_at(request, "name"));
    else if (string_equal(effect->name, "share") && take_prompt(studio, tool))
        share_level(studio, effect->text);
    json_decref(request);
}

// The user.

static bool press_shortcut(Studio *studio, const UiEvent *event) {
    static const struct {
        const char *key, *action;
    } SHORTCUTS[] = {{"ctrl+z", "undo"},
                     {"ctrl+shift+z", "redo"},
                     {"ctrl+y", "redo"},
                     {"ctrl+s", "save"},
                     {"ctrl+o", "open"}};
    for (size_t i = 0; i < COUNT_OF(SHORTCUTS); i++) {
        const char *action = SHORTCUTS[i].action;
        if (event_is_key(event, SHORTCUTS[i].key) &&
            FIND_NAMED(&studio_world(studio)->rules->actions, action) != NOT_FOUND) {
            session_queue(studio->session, &(Input){.kind = INPUT_PRESS, .name = action});
            return true;
        }
    }
    return false;
}

static bool take_drop(Studio *studio, LevelTool *tool, const char *path) {
    bool picture = level_picture_recognise(path);
    if (!picture && !string_ends_with_any_case(path, ".json"))
        return false;
    Error error;
    if (!(picture ? level_picture_take(studio, path, &error)
                  : open_file(studio, tool, path, &error)))
        studio_show_error(studio, &error);
    return true;
}

static bool is_asking(Studio *studio, void *state) {
    return hold_is_on(&((LevelTool *)state)->card.hold, studio);
}

static bool watch_user(Studio *studio, void *state, const UiEvent *event) {
    LevelTool *tool = current(studio, state);
    if (is_asking(studio, tool))
        return false;
    if (event->kind == UI_DOWN || (event->kind == UI_UP && event_is_primary(event))) {
        tool->prompted = true;
        tool->prompted_at = studio->seconds;
    }
    if (!tool->editing)
        return false;
    if (event->kind == UI_DROP_FILE)
        return take_drop(studio, tool, event->text);
    return !studio->panel_open && press_shortcut(studio, event);
}

static bool dismiss(Studio *studio, void *state) {
    return file_card_close(&((LevelTool *)state)->card, studio);
}

static void run_card(Studio *studio, void *state, Rect window) {
    LevelTool *tool = state;
    FileCard *card = &tool->card;
    Path answer;
    if (!file_card_run(card, studio, window, &answer))
        return;
    if (card->question == ASK_FOR_TEXT)
        reply_with_text(studio, "@name", answer.text);
    else if (!(card->question == ASK_TO_OPEN ? open_file : write_file_as)(studio, tool, answer.text,
                                                                          &card->error))
        return;
    dismiss(studio, tool);
}

static void stop(Studio *studio, void *state) {
    dismiss(studio, state);
    text_free(&((LevelTool *)state)->pending);
}

const Tool tool_level = {
    .order = -10,
    .state_size = sizeof(LevelTool),
    .stop = stop,
    .open = adopt_file,
    .close = dismiss,
    .event = watch_user,
    .effect = hear,
    .update = keep_work,
    .front = run_card,
    .modal = is_asking,
};
