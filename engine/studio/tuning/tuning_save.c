// Saving tuned values: in the script, as a preset, or in a variant.
#include "studio/menu/opening.h"
#include "studio/tuning/tuning.h"

static void leave_recording(Studio *studio, const Settings *changes) {
    Settings values = settings_copy(changes);
    Error error;
    if (opening_afresh(studio, &error)) {
        tuning_flush(studio, tuning_of(studio));
        tuning_keep_changes(studio, &values);
        tuning_apply_by_hand(studio, &values);
        session_notice(studio->session, "this is the game itself; Ctrl+S now saves the values");
    } else {
        studio_show_error(studio, &error);
    }
    ARRAY_FREE(&values);
}

static bool check_writable(Studio *studio, Tuning *tuning) {
    if (session_playback(studio->session)) {
        tuning->unwritable = (Error){.text = "A recording has its own copy of the script"};
    } else if (defaults_writable(session_game(studio->session), &tuning->unwritable)) {
        tuning->unwritable.text[0] = '\0';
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
    session_reload(studio->session, NULL, IGNORE_ERROR("the session shows it as its fault"));
    if (values->count > MOST_LISTED)
        session_notice(studio->session, "saved %zu values", values->count);
    for (const char *line = text_string(summary); *line && values->count <= MOST_LISTED;
         line = strchr(line, '\n') + 1)
        session_notice(studio->session, "saved %.*s", (int)strcspn(line, "\n"), line);
}

// A value that cannot be saved does not hold up the others. `step` is NULL outside a lesson.
static void save_changes(Studio *studio, const Settings *changes, const StepChoice *step) {
    Game *game = session_game(studio->session);
    Settings values = settings_copy(changes);
    Text summary = {0};
    Error error;
    if (!step && !defaults_keep_savable(game, &values, &error))
        studio_show_error(studio, &error);
    if (values.count && (step ? defaults_write_step(game, *step, &values, &summary, &error)
                              : defaults_write(game, &values, &summary, &error)))
        after_saving(studio, &values, &summary);
    else if (values.count)
        studio_show_error(studio, &error);
    text_free(&summary);
    ARRAY_FREE(&values);
}

// The variant of a lesson is a copy, which takes the values into the step that is showing.
static void move_to_variant(Studio *studio, Tuning *tuning) {
    if (!opening_variant(studio))
        return;
    if (tuning->in_lesson) {
        save_changes(studio, &tuning->unsaved.now, &tuning->step);
        Error error;
        if (!studio_open_tool(studio, "lesson", number_text((double)tuning->step.index + 1).text,
                              &error))
            studio_show_error(studio, &error);
    }
    unsaved_forget(studio, &tuning->unsaved);
}

void tuning_move_values(Studio *studio) {
    Tuning *tuning = tuning_of(studio);
    if (session_playback(studio->session))
        leave_recording(studio, &tuning->unsaved.now);
    else
        move_to_variant(studio, tuning);
}

void tuning_save(Studio *studio, void *state) {
    Tuning *tuning = state;
    tuning_flush(studio, tuning_of(studio));
    if (tuning->unsaved.now.count == 0)
        session_notice(studio->session, "nothing to save: the script has these values");
    else if (*tuning->unwritable.text && studio_shows_tab(studio, TUNING_TAB))
        tuning_move_values(studio);
    else if (check_writable(studio, tuning))
        save_changes(studio, &tuning->unsaved.now, tuning->in_lesson ? &tuning->step : NULL);
}

void tuning_save_preset(Studio *studio, const char *name) {
    Tuning *tuning = tuning_of(studio);
    char copy[UI_FIELD_SIZE];
    string_format(copy, sizeof copy, "%s", name);
    name = string_trim(copy);
    if (!*name || !check_writable(studio, tuning))
        return;
    Error error;
    if (!defaults_add_preset(session_game(studio->session), name, &tuning->unsaved.now, &error)) {
        studio_show_error(studio, &error);
        return;
    }
    session_reload(studio->session, NULL, &error);
    session_notice(studio->session, "saved the preset '%s'", name);
}
