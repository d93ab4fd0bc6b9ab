// Keeping tuned values: in the script, in a preset or a variant, or failing those in a memo that is
// offered at the next launch.
#include "runtime/defaults.h"
#include "runtime/variant.h"
#include "studio/memo.h"
#include "studio/opening.h"
#include "studio/shell.h"
#include "studio/tuning.h"

// The memo follows a change by this much, so that a crash loses next to nothing.
#define MEMO_DELAY_SECONDS 1.0

static Path memo_name(const Unsaved *unsaved) {
    return path_format("unsaved/%s", unsaved->slot.text);
}

static Settings merged(const Settings *weaker, const Settings *stronger) {
    Settings all = settings_copy(weaker);
    for (size_t i = 0; i < stronger->count; i++)
        settings_put(&all, stronger->items[i]);
    return all;
}

void unsaved_write(Studio *studio, Unsaved *unsaved) {
    if (unsaved->write_at == 0)
        return;
    unsaved->write_at = 0;
    bool at_risk = unsaved->by_hand && tuning_of(studio)->preset == NOT_FOUND;
    Settings all = merged(&unsaved->offered, at_risk ? &unsaved->now : &(Settings){0});
    Error error;
    if (!memo_write(memo_name(unsaved).text, &all, &error))
        studio_complain(studio, &error);
    ARRAY_FREE(&all);
}

void unsaved_open(Studio *studio, Unsaved *unsaved) {
    unsaved_write(studio, unsaved);
    unsaved->slot = session_slot(studio->session);
    unsaved->by_hand = false;
    Error error;
    if (!memo_read(memo_name(unsaved).text, &unsaved->offered, &error))
        studio_complain(studio, &error);
    tuning_keep_changes(studio, &unsaved->offered);
    size_t count = unsaved->offered.count;
    if (count)
        session_notice(studio->session,
                       "%zu %s not saved last time; the panel (Tab) can restore %s", count,
                       count == 1 ? "value was" : "values were", count == 1 ? "it" : "them");
}

void unsaved_refresh(Studio *studio, Unsaved *unsaved) {
    const Tunables *tunables = studio_tunables(studio);
    unsaved->now.count = 0;
    for (size_t i = 0; i < tunables->all.count; i++) {
        const Tunable *tunable = &tunables->all.items[i];
        if (tunable_is_changed(tunable))
            *ARRAY_PUSH(&unsaved->now) =
                (Setting){tunable->name, tunable_text(tunable, tunable->value)};
    }
    if (unsaved->by_hand && !session_playback(studio->session))
        unsaved->write_at = studio->seconds + MEMO_DELAY_SECONDS;
}

void unsaved_answer(Studio *studio, Unsaved *unsaved, bool take) {
    tuning_keep_changes(studio, &unsaved->offered);
    if (take) {
        Settings all = merged(session_settings(studio->session), &unsaved->offered);
        tuning_apply_by_hand(studio, &all);
        ARRAY_FREE(&all);
    }
    unsaved->offered.count = 0;
    unsaved->write_at = studio->seconds + MEMO_DELAY_SECONDS;
}

void tuning_make_variant(Studio *studio) {
    Unsaved *unsaved = &tuning_of(studio)->unsaved;
    Game *game = session_game(studio->session);
    Path folder = variant_free_folder(game);
    const char *name = folder.text;
    Error error;
    if (!variant_create(name, game, &error) || !opening_game(studio, name, &error)) {
        studio_complain(studio, &error);
        return;
    }
    unsaved->now.count = 0; // they are safe now
    unsaved->write_at = studio->seconds + MEMO_DELAY_SECONDS;
    session_notice(studio->session, "saved the values in %s/main.lua, which is now playing", name);
}

static bool check_writable(Studio *studio, Tuning *tuning) {
    if (session_playback(studio->session)) {
        studio_complain(studio, &(Error){.text = "a recording has its own copy of the script; open "
                                                 "the game itself to save values"});
        return false;
    }
    if (defaults_writable(session_game(studio->session), &tuning->needs_variant)) {
        tuning->needs_variant.text[0] = '\0';
        return true;
    }
    studio_show_panel(studio, TUNING_TAB);
    return false;
}

static void after_saving(Studio *studio, const Settings *values, const Text *summary) {
    enum { MOST_LISTED = 4 };
    Unsaved *unsaved = &tuning_of(studio)->unsaved;
    for (size_t i = 0; i < values->count; i++) {
        double value;
        tuning_remember_default(studio, tuning_resolve(studio, &values->items[i], &value));
        settings_drop(&unsaved->offered, values->items[i].name.text);
    }
    Error shown_as_the_fault;
    session_reload(studio->session, NULL, &shown_as_the_fault);
    if (values->count > MOST_LISTED)
        session_notice(studio->session, "saved %zu values", values->count);
    for (const char *line = text_string(summary); *line && values->count <= MOST_LISTED;
         line = strchr(line, '\n') + 1)
        session_notice(studio->session, "saved %.*s", (int)strcspn(line, "\n"), line);
}

// A value that cannot be saved does not hold up the others.
static void save_changes(Studio *studio, const Settings *changes) {
    const Game *game = session_game(studio->session);
    Settings values = settings_copy(changes);
    Text summary = {0};
    Error error;
    if (!defaults_keep_savable(game, &values, &error))
        studio_complain(studio, &error);
    if (values.count && defaults_write(game, &values, &summary, &error))
        after_saving(studio, &values, &summary);
    else if (values.count)
        studio_complain(studio, &error);
    text_free(&summary);
    ARRAY_FREE(&values);
}

void tuning_save(Studio *studio, void *state) {
    Tuning *tuning = state;
    tuning_flush(studio);
    if (tuning->unsaved.now.count == 0)
        session_notice(studio->session, "nothing to save: the script has these values");
    else if (*tuning->needs_variant.text && studio_shows_tab(studio, TUNING_TAB))
        tuning_make_variant(studio);
    else if (check_writable(studio, tuning))
        save_changes(studio, &tuning->unsaved.now);
}

void tuning_save_preset(Studio *studio, const char *name) {
    Tuning *tuning = tuning_of(studio);
    char copy[sizeof studio->ui.edit.text];
    string_format(copy, sizeof copy, "%s", name);
    name = string_trim(copy);
    if (!*name || !check_writable(studio, tuning))
        return;
    Error error;
    if (!defaults_add_preset(session_game(studio->session), name, &tuning->unsaved.now, &error)) {
        studio_complain(studio, &error);
        return;
    }
    session_reload(studio->session, NULL, &error);
    session_notice(studio->session, "saved the preset '%s'", name);
}
