// The tuning panel's changes to values, with undo. A change waits until the widgets are done,
// because loading the script again ends the life of the tunables that they are walking.
#include "studio/tuning/tuning.h"

enum { MOST_UNDO_STEPS = 500 };

static void stack_clear(SettingsStack *stack) {
    while (stack->count > 0) {
        stack->count--;
        ARRAY_FREE(&stack->items[stack->count]);
    }
}

static void stack_push(SettingsStack *stack, Settings settings) {
    if (stack->count == MOST_UNDO_STEPS) {
        ARRAY_FREE(&stack->items[0]);
        memmove(stack->items, stack->items + 1, --stack->count * sizeof(Settings));
    }
    *ARRAY_PUSH(stack) = settings;
}

const Tunable *tuning_resolve(const Studio *studio, const Setting *setting, double *value) {
    const Tunable *tunable = studio_tunable(studio, setting->name.text);
    bool fits =
        tunable && tunable_parse(tunable, setting->value.text, value, IGNORE_ERROR("NULL says so"));
    return fits ? tunable : NULL;
}

double tuning_saved_value(const Studio *studio, const Tunable *tunable) {
    const Settings *values = &tuning_of(studio)->step_values;
    size_t index = FIND_NAMED(values, tunable->name.text);
    double value;
    return index != NOT_FOUND && tuning_resolve(studio, &values->items[index], &value)
               ? value
               : tunable->file_value;
}

Name tuning_saved_text(const Studio *studio, const Tunable *tunable) {
    const Settings *values = &tuning_of(studio)->step_values;
    double value = tuning_saved_value(studio, tunable);
    return value == tunable->file_value
               ? tunable_text(tunable, value)
               : tunable_respelt(tunable, settings_value(values, tunable->name.text));
}

void tuning_apply(Studio *studio, const Settings *settings) {
    Edits *edits = &tuning_of(studio)->edits;
    Settings copy = settings_copy(settings);
    ARRAY_FREE(&edits->pending);
    edits->pending = copy;
    edits->is_pending = true;
    edits->joins = false;
}

void tuning_apply_by_hand(Studio *studio, const Settings *settings) {
    tuning_apply(studio, settings);
    tuning_of(studio)->unsaved.by_hand = true;
}

void tuning_set_text(Studio *studio, const Tunable *tunable, const char *text, bool joins) {
    Edits *edits = &tuning_of(studio)->edits;
    double value;
    Error error;
    if (!tunable_parse(tunable, text, &value, &error)) {
        studio_show_error(studio, &error);
        return;
    }
    if (!edits->is_pending) {
        tuning_apply_by_hand(studio, session_settings(studio->session));
        edits->joins = joins;
    }
    if (value == tuning_saved_value(studio, tunable))
        settings_drop(&edits->pending, tunable->name.text);
    else
        settings_put(&edits->pending, (Setting){tunable->name, tunable_respelt(tunable, text)});
}

void tuning_set(Studio *studio, const Tunable *tunable, double value, bool joins) {
    tuning_set_text(studio, tunable, tunable_text(tunable, value).text, joins);
}

void tuning_reset(Studio *studio, const Tunable *tunable) {
    tuning_set_text(studio, tunable, tuning_saved_text(studio, tunable).text, false);
}

Settings tuning_merged(const Settings *weaker, const Settings *stronger) {
    Settings all = settings_copy(weaker);
    settings_put_all(&all, stronger->items, stronger->count);
    return all;
}

// Makes `changes` the overrides, and keeps the old ones in `history` unless that is NULL.
static bool adopt(Studio *studio, const Settings *changes, SettingsStack *history) {
    Settings settings = tuning_merged(&tuning_of(studio)->step_values, changes);
    Settings before = settings_copy(session_settings(studio->session));
    Error error;
    bool differs = !settings_equal(&before, &settings);
    bool adopted = differs && session_set(studio->session, &settings, &error);
    if (differs && !adopted && !session_status(studio->session)->has_fault)
        studio_show_error(studio, &error);
    if (adopted && history)
        stack_push(history, before);
    else
        ARRAY_FREE(&before);
    ARRAY_FREE(&settings);
    return adopted;
}

static bool matches_preset(const Studio *studio, const Preset *preset, size_t changed) {
    for (size_t i = 0; i < preset->settings.count; i++) {
        double value;
        const Tunable *tunable = tuning_resolve(studio, &preset->settings.items[i], &value);
        if (!tunable || tunable->value != value)
            return false;
        changed -= tuning_is_changed(studio, tunable);
    }
    return changed == 0;
}

static Name longest_name(const Tunables *tunables) {
    Name longest = {""};
    for (size_t i = 0; i < tunables->all.count; i++)
        if (strlen(tunable_label(&tunables->all.items[i])) > strlen(longest.text))
            longest = name_of(tunable_label(&tunables->all.items[i]));
    return longest;
}

static void forget_history(Tuning *tuning) {
    stack_clear(&tuning->edits.undo);
    stack_clear(&tuning->edits.redo);
}

static void refresh(Studio *studio, Tuning *tuning) {
    unsaved_refresh(studio, &tuning->unsaved);
    const Tunables *tunables = studio_tunables(studio);
    tuning->list.longest = longest_name(tunables);
    tuning->preset = NOT_FOUND;
    for (size_t i = 0; i < tunables->presets.count; i++)
        if (matches_preset(studio, &tunables->presets.items[i], tuning->unsaved.now.count))
            tuning->preset = i;
}

static void follow_session(Studio *studio, Tuning *tuning, bool anyway) {
    const SessionStatus *status = session_status(studio->session);
    bool switched = anyway || tuning->games != status->games;
    if (!switched && tuning->loads == status->loads)
        return;
    tuning->loads = status->loads;
    tuning->games = status->games;
    if (switched) {
        forget_history(tuning);
        tuning->in_lesson = false;
        tuning->list.folds.count = tuning->step_values.count = 0;
        tuning->list.filter.text[0] = tuning->unwritable.text[0] = '\0';
        unsaved_open(studio, &tuning->unsaved);
    }
    refresh(studio, tuning);
}

// Undo stays within a step, since it would otherwise bring another step's values to this one.
void tuning_enter_step(Studio *studio, const StepChoice *step, const Settings *values) {
    Tuning *tuning = tuning_of(studio);
    follow_session(studio, tuning, false);
    if (!step || step->index != tuning->step.index || step->answered != tuning->step.answered)
        forget_history(tuning);
    tuning->in_lesson = step;
    tuning->step = step ? *step : (StepChoice){0};
    ARRAY_FREE(&tuning->step_values);
    tuning->step_values = settings_copy(values);
    refresh(studio, tuning);
}

void tuning_flush(Studio *studio, void *state) {
    Tuning *tuning = state;
    Edits *edits = &tuning->edits;
    if (edits->is_pending && adopt(studio, &edits->pending, edits->joins ? NULL : &edits->undo))
        stack_clear(&edits->redo);
    edits->is_pending = false;
    follow_session(studio, tuning, false);
}

static void remember_in(SettingsStack *stack, Setting old) {
    for (size_t i = 0; i < stack->count; i++)
        if (FIND_NAMED(&stack->items[i], old.name.text) == NOT_FOUND)
            *ARRAY_PUSH(&stack->items[i]) = old;
}

void tuning_remember_default(Studio *studio, const Tunable *tunable) {
    Edits *edits = &tuning_of(studio)->edits;
    Setting old = {tunable->name, tuning_saved_text(studio, tunable)};
    remember_in(&edits->undo, old);
    remember_in(&edits->redo, old);
}

void tuning_keep_changes(const Studio *studio, Settings *settings) {
    size_t kept = 0;
    for (size_t i = 0; i < settings->count; i++) {
        double value;
        const Tunable *tunable = tuning_resolve(studio, &settings->items[i], &value);
        if (tunable && value != tuning_saved_value(studio, tunable))
            settings->items[kept++] = settings->items[i];
    }
    settings->count = kept;
}

static void step_through_history(Studio *studio, SettingsStack *from, SettingsStack *to,
                                 const char *verb) {
    tuning_flush(studio, tuning_of(studio));
    bool moved = false;
    while (!moved && from->count > 0) {
        Settings step = from->items[--from->count];
        tuning_keep_changes(studio, &step);
        moved = adopt(studio, &step, to);
        ARRAY_FREE(&step);
    }
    if (!moved)
        session_notice(studio->session, "nothing to %s", verb);
}

static void undo(Studio *studio, void *state) {
    Edits *edits = &((Tuning *)state)->edits;
    step_through_history(studio, &edits->undo, &edits->redo, "undo");
}

static void redo(Studio *studio, void *state) {
    Edits *edits = &((Tuning *)state)->edits;
    step_through_history(studio, &edits->redo, &edits->undo, "redo");
}

static void start(Studio *studio, void *state) {
    follow_session(studio, state, true);
}

static void stop(Studio *studio, void *state) {
    Tuning *tuning = state;
    tuning_flush(studio, tuning_of(studio));
    unsaved_write(studio, &tuning->unsaved);
    forget_history(tuning);
    ARRAY_FREE(&tuning->step_values);
    ARRAY_FREE(&tuning->edits.undo);
    ARRAY_FREE(&tuning->edits.redo);
    ARRAY_FREE(&tuning->edits.pending);
    ARRAY_FREE(&tuning->list.folds);
    ARRAY_FREE(&tuning->unsaved.now);
    ARRAY_FREE(&tuning->unsaved.offered);
}

static void update(Studio *studio, void *state, double seconds) {
    (void)seconds;
    Tuning *tuning = state;
    if (tuning->unsaved.write_at < studio->seconds && !studio->ui.held)
        unsaved_write(studio, &tuning->unsaved);
}

static bool close_offer(Studio *studio, void *state) {
    Tuning *tuning = state;
    bool offering = *tuning->unwritable.text && studio_shows_tab(studio, TUNING_TAB);
    tuning->unwritable.text[0] = '\0';
    return offering;
}

static void panel(Studio *studio, void *state) {
    tuning_presets(studio, state, false);
    tuning_list(studio, state);
}

static const ToolKey KEYS[] = {
    {.key = "ctrl+s", .help = "Save the values to the script", .run = tuning_save},
    {"ctrl+z", "Undo", undo, ICON_UNDO, .repeats = true},
    {"ctrl+shift+z", "Redo", redo, ICON_REDO, .repeats = true},
    {.key = "ctrl+y", .run = redo, .repeats = true},
    {.key = "ctrl+f", .help = "Find a tunable", .run = tuning_find},
    {0},
};

const Tool tool_tuning = {
    .order = 10,
    .state_size = sizeof(Tuning),
    .start = start,
    .stop = stop,
    .close = close_offer,
    .keys = KEYS,
    .update = update,
    .flush = tuning_flush,
    .tab = TUNING_TAB,
    .panel = panel,
    .header = tuning_header,
    .footer = {tuning_footer_height, tuning_footer},
};
