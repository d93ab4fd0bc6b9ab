// What the files of the tuning panel share.
#pragma once

#include "draw/color.h"
#include "draw/ui/curve_editor.h"
#include "studio/tuning/tuning_step.h"

typedef ARRAY(Settings) SettingsStack;

// The change that is waiting to be applied, and the history for undo and redo.
typedef struct {
    Settings pending;
    bool is_pending;
    bool joins; // the pending change and the last one are a single step, such as a drag
    SettingsStack undo, redo;
} Edits;

typedef struct {
    Name name;
    bool open;
} Fold;

typedef struct {
    ARRAY(Fold) folds;
    Name selected, hovered, filter, longest;
    bool has_arrows; // even those that the game binds
    bool reveal;     // scroll to the selected row
    bool dragging;
    Name picking; // the colour whose picker is open
    Hsv hsv;
    CurveDrag curve_drag;
} TunableList;

// Values that were tuned and are not in the file.
typedef struct {
    Name slot;
    Settings now;
    Settings offered; // from the last launch, until they are taken or turned down
    bool by_hand;     // not just what the command line or a lesson asked for
    double write_at;  // 0 if the memo is up to date
} Unsaved;

typedef struct {
    uint64_t loads, games;
    Edits edits;
    bool in_lesson;
    StepChoice step;      // which is where values are saved
    Settings step_values; // the step's own, which do not count as the user's changes
    TunableList list;
    Unsaved unsaved;
    size_t preset;    // the one that the values match, or NOT_FOUND
    bool naming;      // a new preset
    Error unwritable; // why, while a move is being offered
} Tuning;

static inline Tuning *tuning_of(const Studio *studio) {
    return studio_state(studio, &tool_tuning);
}

// What the files give it: the value of the lesson's step that is showing, or else its default.
double tuning_saved_value(const Studio *studio, const Tunable *tunable);

Name tuning_saved_text(const Studio *studio, const Tunable *tunable);

static inline bool tuning_is_changed(const Studio *studio, const Tunable *tunable) {
    return tunable->value != tuning_saved_value(studio, tunable);
}

typedef struct {
    char text[sizeof(Name) + 8];
} WidgetId;

static inline WidgetId widget_id(const char *widget, const Tunable *tunable) {
    WidgetId id;
    string_format(id.text, sizeof id.text, "%s %s", widget, tunable->name.text);
    return id;
}

// tool_tuning.c

// Applies what tuning_apply was given.
void tuning_flush(Studio *studio, void *state);
void tuning_apply_by_hand(Studio *studio, const Settings *settings);
void tuning_set(Studio *studio, const Tunable *tunable, double value, bool joins);
void tuning_reset(Studio *studio, const Tunable *tunable);
// The tunable that a setting is for, and its value. NULL if it does not fit the game.
const Tunable *tuning_resolve(const Studio *studio, const Setting *setting, double *value);
Settings tuning_merged(const Settings *weaker, const Settings *stronger);
// Drops the settings that do not fit the game as it is now, or that only repeat its files.
void tuning_keep_changes(const Studio *studio, Settings *settings);
// Call it when a tunable's default has been replaced, so that undo can still reach the old one.
void tuning_remember_default(Studio *studio, const Tunable *tunable);

// tuning_list.c and tuning_row.c

void tuning_list(Studio *studio, Tuning *tuning);
float tuning_name_width(const Studio *studio, Rect row);
void tuning_row(Studio *studio, const Tunable *tunable, Rect row);
void tuning_type_value(Studio *studio, const Tunable *tunable);
void tuning_step(Studio *studio, const Tunable *tunable, double steps, bool joins);
// Which file gave the value, and what it says if that differs.
void tuning_describe(const Studio *studio, const Tunable *tunable, char *text, size_t size);

// tuning_editors.c

// What stands in the row of a colour or a curve.
void tuning_editor_control(Studio *studio, const Tunable *tunable, Rect area);
// And what it has under its row, if anything.
void tuning_editor(Studio *studio, const Tunable *tunable);
void tuning_editor_type(Studio *studio, const Tunable *tunable);

// tuning_frame.c

void tuning_header(Studio *studio, void *state);
void tuning_presets(Studio *studio, Tuning *tuning, bool in_header);
float tuning_footer_height(Studio *studio, void *state);
void tuning_footer(Studio *studio, void *state, Rect area);
void tuning_find(Studio *studio, void *state);

// tuning_save.c

void tuning_save(Studio *studio, void *state);
void tuning_save_preset(Studio *studio, const char *name);
// Takes the values to where they can be saved: a new variant or, from a recording, the game itself.
void tuning_move_values(Studio *studio);

// tuning_unsaved.c

// Changes to the present game's memo, and offers what is in it.
void unsaved_open(Studio *studio, Unsaved *unsaved);
void unsaved_refresh(Studio *studio, Unsaved *unsaved);
void unsaved_answer(Studio *studio, Unsaved *unsaved, bool take);
void unsaved_write(Studio *studio, Unsaved *unsaved);
// The present values are safe elsewhere.
void unsaved_forget(Studio *studio, Unsaved *unsaved);

// tool_readouts.c

// The plots that name this group; for NULL, those that name none of the game's groups.
void readouts_plots(Studio *studio, const char *group);
