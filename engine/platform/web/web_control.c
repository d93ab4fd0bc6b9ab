// What the page's own buttons, a screen reader and an embedding page can do to the game.
#include "base/suggest.h"
#include "platform/web/web.h"
#include "studio/shell/shell.h"

void web_command(const char *key) {
    const Shell *shell = web.studio->shell;
    for (size_t i = 0; i < shell->shortcuts.count; i++)
        if (string_equal(shell->shortcuts.items[i].key->key, key))
            shell->shortcuts.items[i].key->run(web.studio, shell->shortcuts.items[i].state);
    studio_redraw(web.studio);
}

// Player mode has no panel to do it.
static bool set_unaided(Setting setting, Error *error) {
    Settings settings = settings_copy(session_settings(web.session));
    settings_put(&settings, setting);
    bool set = session_set(web.session, &settings, error);
    ARRAY_FREE(&settings);
    return set;
}

const char *web_set(const char *name, const char *value) {
    Error error;
    const Tunable *tunable = tunables_find(studio_tunables(web.studio), name, &error);
    if (!tunable || !tunable_parse(tunable, value, &(double){0}, &error))
        return web_outcome(false, &error);
    Setting setting = {tunable->name, tunable_respelt(tunable, value)};
    if (web.studio->player)
        return web_outcome(set_unaided(setting, &error), &error);
    tuning_set_text(web.studio, tunable, setting.value.text, false);
    studio_flush(web.studio);
    return NULL;
}

static bool press(const char *action, Error *error) {
    const Rules *rules = studio_world(web.studio)->rules;
    Suggestion suggestion = suggest_for(action);
    if (FIND_NAMED(&rules->actions, action) == NOT_FOUND) {
        for (size_t i = 0; i < rules->actions.count; i++)
            suggest_offer(&suggestion, rules->actions.items[i].name.text);
        return FAIL(error, "no action is named '%s'%s", action, suggest_hint(&suggestion));
    }
    if (session_status(web.session)->away)
        session_resume(web.session);
    session_queue(web.session, &(Input){.kind = INPUT_PRESS, .name = action});
    return true;
}

const char *web_press(const char *action) {
    Error error;
    return web_outcome(press(action, &error), &error);
}

const char *web_record(bool on) {
    Error error;
    Path path = path_join(folder_for_captures().text, "recording.json");
    Setup *present = setup_retain(game_setup(session_game(web.session)));
    Launch launch = {.games = setup_games(present),
                     .settings = &present->settings,
                     .seed = studio_world(web.studio)->seed,
                     .record_to = on ? path.text : NULL,
                     .live = true};
    bool done = folder_create(path_folder(path.text).text, &error) &&
                session_switch(web.session, &launch, &error);
    setup_release(present);
    return web_outcome(done, &error);
}

bool web_offer_to_editor(const char *path) {
    UiEvent drop = {UI_DROP_FILE, .text = path};
    studio_redraw(web.studio);
    return tool_level.event(web.studio, studio_state(web.studio, &tool_level), &drop);
}
