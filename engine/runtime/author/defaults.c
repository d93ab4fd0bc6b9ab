#include "runtime/author/defaults.h"

#include "build_info.h"
#include "files/locate.h"
#include "files/overwrite.h"
#include "files/source/rewrite.h"
#include "script/lesson.h"

// A Rewrite for each of the game's files, begun when it is first needed.
typedef struct {
    const Game *game;
    Setup *setup;
    Rewrite *rewrites;
    size_t main;
} Draft;

static Draft draft_of(const Game *game, Setup *setup) {
    return (Draft){game, setup_retain(setup), memory_zeroed(setup->files.count * sizeof(Rewrite)),
                   setup_file_of_game(setup, setup->games.items[0])};
}

static Draft draft_begin(const Game *game) {
    return draft_of(game, game_setup(game));
}

static Rewrite *rewrite_of(Draft *draft, size_t file) {
    if (!draft->rewrites[file].source)
        draft->rewrites[file] = rewrite_begin(text_string(&draft->setup->files.items[file]->text));
    return &draft->rewrites[file];
}

static bool is_edited(const Draft *draft, size_t file) {
    return draft->rewrites[file].splices.count || draft->rewrites[file].additions.count;
}

static void draft_free(Draft *draft) {
    for (size_t i = 0; i < draft->setup->files.count; i++)
        rewrite_free(&draft->rewrites[i]);
    memory_free(draft->rewrites);
    setup_release(draft->setup);
}

// Which files may change.

static bool is_installed(const char *path) {
    Path sources;
    return locate_is_shipped(path) && !(file_real_path(PIPIT_SOURCE_DIR, &sources) &&
                                        string_equal(sources.text, locate_shipped()));
}

static bool check_writable(const Source *source, Error *error) {
    const char *path = source->path.text, *label = source->label.text;
    Path folder = path_folder(path);
    if (folder_is_packed(folder.text))
        return FAIL(error, "%s is in a pack", label);
    if (is_installed(path))
        return FAIL(error, "%s is installed with Pipit", label);
    if (file_info(path).kind != FILE_REGULAR)
        return FAIL(error, "%s is no longer there", label);
    return (file_writable(path) && file_writable(folder.text)) ||
           FAIL(error, "%s is read-only", label);
}

bool defaults_writable(const Game *game, Error *error) {
    return check_writable(setup_main(game_setup(game)), error);
}

static const SourceLink *first_link_to(const Setup *setup, size_t file) {
    const SourceLink *link = setup->links.items;
    while (link->file != file)
        link++;
    return link;
}

// The user's own files are the game that they named, its modules, and the mods that they named. A
// base is never theirs, and nor is a shipped file that their own game only uses.
static bool is_own(Draft *draft, size_t file) {
    const Setup *setup = draft->setup;
    const SourceLink *link = first_link_to(setup, file);
    if (link->kind == SOURCE_MODULE)
        link = first_link_to(setup, link->asked_by);
    if (file == draft->main || link->asked_by != NOT_FOUND)
        return file == draft->main;
    if (!locate_is_shipped(setup->files.items[file]->path.text))
        return true;
    return link->file == draft->main && locate_is_shipped(setup_main(setup)->path.text) &&
           !rewrite_has_extends(rewrite_of(draft, draft->main));
}

// Editing.

void defaults_add_literal(Text *source, const Tunable *tunable, const char *value) {
    Name text = tunable_respelt(tunable, value);
    Polyline line;
    if (tunable_is_string(tunable))
        token_add_string(source, text.text);
    else if (tunable->type == TUNABLE_CURVE &&
             polyline_parse(value, &line, IGNORE_ERROR("it has been accepted")))
        polyline_add_table(source, &line);
    else
        text_add_string(source, text.text);
}

static const Tunable *resolve(const Game *game, const Setting *setting, double *value,
                              Error *error) {
    const Tunable *tunable = tunables_find(game_tunables(game), setting->name.text, error);
    return tunable && tunable_parse(tunable, setting->value.text, value, error) ? tunable : NULL;
}

static bool edit_value(Draft *draft, const Tunable *tunable, const char *value, Text *summary,
                       Error *error) {
    const char *name = tunable->name.text;
    Place set = tunable->set_at;
    size_t file = is_own(draft, set.file) ? set.file : draft->main;
    Text literal = {0};
    defaults_add_literal(&literal, tunable, value);
    Rewritten result = file == tunable->declared_at.file && file == set.file
                           ? rewrite_default(rewrite_of(draft, file), name, set.line, literal.bytes)
                           : rewrite_override(rewrite_of(draft, file), name, literal.bytes);
    text_free(&literal);
    const char *label = draft->setup->files.items[file]->label.text;
    Name text = tunable_respelt(tunable, value);
    if (result.outcome == REWRITE_EXPRESSION)
        return FAIL(error, "%s:%d: the default of %s is an expression; change it by hand", label,
                    result.line, name);
    if (result.outcome == REWRITE_ABSENT)
        return FAIL(error, "%s:%d: %s has no literal default in the game's own script",
                    draft->setup->files.items[set.file]->label.text, set.line, name);
    if (summary)
        text_add_format(summary, "%s:%d: %s %s → %s\n", label, result.line, name,
                        tunable_text(tunable, tunable->file_value).text, text.text);
    return true;
}

static bool edit_setting(Draft *draft, const Setting *setting, Text *summary, Error *error) {
    double value;
    const Tunable *tunable = resolve(draft->game, setting, &value, error);
    return tunable && (value == tunable->file_value ||
                       edit_value(draft, tunable, setting->value.text, summary, error));
}

static bool edit_settings(Draft *draft, const Settings *values, Text *summary, Error *error) {
    for (size_t i = 0; i < values->count; i++)
        if (!edit_setting(draft, &values->items[i], summary, error))
            return false;
    return true;
}

bool defaults_keep_savable(const Game *game, Settings *values, Error *error) {
    Draft draft = draft_begin(game);
    size_t kept = 0, count = values->count;
    for (size_t i = 0; i < count; i++)
        if (edit_setting(&draft, &values->items[i], NULL,
                         kept == i ? error : IGNORE_ERROR("the first one stands")))
            values->items[kept++] = values->items[i];
    values->count = kept;
    draft_free(&draft);
    return kept == count;
}

// Checking and writing.

static Setup *edited_setup(Draft *draft) {
    Setup *edited = setup_with(draft->setup, &(Settings){0});
    for (size_t i = 0; i < edited->files.count; i++) {
        if (!is_edited(draft, i))
            continue;
        Source *old = edited->files.items[i];
        Text text = {0};
        rewrite_finish(&draft->rewrites[i], &text);
        edited->files.items[i] = source_create(old->path.text, old->label.text, text);
        source_release(old);
    }
    return edited;
}

// Whether the edited game, which has loaded, is what was `wanted`.
typedef bool TrialCheck(Game *trial, const void *wanted, Error *error);

static bool check_values(Game *trial, const void *wanted, Error *error) {
    const Settings *values = wanted;
    for (size_t i = 0; i < values->count; i++) {
        double value;
        const Tunable *tunable = resolve(trial, &values->items[i], &value, error);
        if (!tunable)
            return false;
        if (tunable->value != value)
            return FAIL(error, "%s:%d: this would still make %s %s, so nothing was saved",
                        game_setup(trial)->files.items[tunable->set_at.file]->label.text,
                        tunable->set_at.line, tunable->name.text,
                        tunable_text(tunable, tunable->value).text);
    }
    return true;
}

static bool check_loads(const Draft *draft, Setup *edited, TrialCheck *check, const void *wanted,
                        Error *error) {
    Game *trial =
        game_open(&(GameStart){.setup = edited, .seed = game_world(draft->game)->seed}, error);
    if (!trial)
        return FAIL_AT(error, "nothing was saved, because the script would fail");
    bool right = check(trial, wanted, error);
    game_close(trial);
    return right;
}

static bool check_untouched(const Source *source, Error *error) {
    Text now = {0};
    bool read = file_read(source->path.text, MAX_SOURCE_BYTES, &now, error);
    bool same = text_equal(&now, &source->text);
    text_free(&now);
    return read &&
           (same ||
            FAIL(error, "%s has changed since it was loaded, so nothing was saved; reload it first",
                 source->label.text));
}

static bool write_files(const Draft *draft, const Setup *edited, Error *error) {
    FolderLock lock = folder_lock(path_folder(setup_main(edited)->path.text).text);
    uint64_t *stamps = memory_zeroed(edited->files.count * sizeof *stamps);
    bool written = true;
    for (size_t i = 0; written && i < edited->files.count; i++) {
        const Source *old = draft->setup->files.items[i];
        stamps[i] = file_info(old->path.text).stamp;
        written =
            !is_edited(draft, i) || (check_writable(old, error) && check_untouched(old, error));
    }
    for (size_t i = 0; written && i < edited->files.count; i++) {
        const Source *new = edited->files.items[i];
        written = !is_edited(draft, i) ||
                  overwrite_if_unchanged(new->path.text, stamps[i], new->text.bytes,
                                         new->text.length, error);
    }
    memory_free(stamps);
    folder_unlock(lock);
    return written;
}

// Leaves a draft of the edited files. An edit can move the lines of others, so a summary comes from
// making the same edits in that.
static bool commit(Draft *draft, TrialCheck *check, const void *wanted, Error *error) {
    Setup *edited = edited_setup(draft);
    bool done =
        check_loads(draft, edited, check, wanted, error) && write_files(draft, edited, error);
    draft_free(draft);
    *draft = draft_of(draft->game, edited);
    setup_release(edited);
    return done;
}

bool defaults_write(const Game *game, const Settings *values, Text *summary, Error *error) {
    Draft draft = draft_begin(game);
    bool done = edit_settings(&draft, values, NULL, error) &&
                commit(&draft, check_values, values, error) &&
                edit_settings(&draft, values, summary, error);
    draft_free(&draft);
    return done;
}

// A lesson's step.

typedef struct {
    StepChoice choice;
    const Settings *values;
    Place place; // of the lesson
    LessonStep step;
} StepEdit;

static void copy_step(void *context, Script *script) {
    StepEdit *edit = context;
    edit->place = script_lesson_place(script);
    if (edit->choice.index < script_step_count(script))
        edit->step = *script_step(script, edit->choice.index);
}

// The values that decide that tunable: the answer's if they have it, or else the step's.
static const StepValues *values_for(const StepEdit *edit, const char *name) {
    bool in_answer =
        edit->choice.answered && FIND_NAMED(&edit->step.answer_values, name) != NOT_FOUND;
    return in_answer ? &edit->step.answer_values : &edit->step.values;
}

static bool check_step(Game *trial, const void *wanted, Error *error) {
    StepEdit edit = *(const StepEdit *)wanted;
    if (!game_inspect(trial, copy_step, &edit, error))
        return false;
    for (size_t i = 0; i < edit.values->count; i++) {
        const Setting *setting = &edit.values->items[i];
        const StepValues *now = values_for(&edit, setting->name.text);
        size_t index = FIND_NAMED(now, setting->name.text);
        if (index == NOT_FOUND || !string_equal(now->items[index].value.text, setting->value.text))
            return FAIL(error, "step %zu would not take %s as written, so nothing was saved",
                        edit.choice.index + 1, setting->name.text);
    }
    return true;
}

static bool edit_step_value(Draft *draft, const StepEdit *edit, const Setting *setting,
                            Text *summary, Error *error) {
    const char *name = setting->name.text;
    const char *label = draft->setup->files.items[edit->place.file]->label.text;
    size_t number = edit->choice.index + 1;
    double value;
    const Tunable *tunable = resolve(draft->game, setting, &value, error);
    if (!tunable)
        return false;
    if (!is_own(draft, edit->place.file))
        return FAIL(error,
                    "step %zu is in %s, which this game only extends; to edit it, copy it "
                    "with `pipit new NAME --from LESSON --copy`",
                    number, label);
    Text literal = {0};
    defaults_add_literal(&literal, tunable, setting->value.text);
    Rewritten result = rewrite_step_value(
        rewrite_of(draft, edit->place.file), edit->place.line, edit->choice.index,
        values_for(edit, name) != &edit->step.values, name, literal.bytes);
    text_free(&literal);
    if (result.outcome != REWRITE_DONE)
        return FAIL(error, "%s:%d: step %zu's %s is an expression; change it by hand", label,
                    result.line, number, name);
    if (summary)
        text_add_format(summary, "%s:%d: %s %s in step %zu\n", label, result.line, name,
                        setting->value.text, number);
    return true;
}

static bool edit_step(Draft *draft, const StepEdit *edit, Text *summary, Error *error) {
    for (size_t i = 0; i < edit->values->count; i++)
        if (!edit_step_value(draft, edit, &edit->values->items[i], summary, error))
            return false;
    return true;
}

bool defaults_write_step(Game *game, StepChoice step, const Settings *values, Text *summary,
                         Error *error) {
    StepEdit edit = {.choice = step, .values = values};
    Draft draft = draft_begin(game);
    bool done = game_inspect(game, copy_step, &edit, error) &&
                edit_step(&draft, &edit, NULL, error) && commit(&draft, check_step, &edit, error) &&
                edit_step(&draft, &edit, summary, error);
    draft_free(&draft);
    return done;
}

// Presets.

static bool check_preset(Game *trial, const void *name, Error *error) {
    return tunables_find_preset(game_tunables(trial), name, error);
}

static bool add_preset_call(Text *call, const Game *game, const char *name, const Settings *values,
                            Error *error) {
    enum { MOST_ON_ONE_LINE = 4 };
    const char *gap = values->count > MOST_ON_ONE_LINE ? "\n  " : " ";
    text_add_string(call, "preset(");
    token_add_string(call, name);
    text_add_string(call, ", {");
    for (size_t i = 0; i < values->count; i++) {
        double value;
        const Tunable *tunable = resolve(game, &values->items[i], &value, error);
        if (!tunable)
            return false;
        text_add_format(call, "%s%s", i ? "," : "", gap);
        token_add_key(call, tunable->name.text);
        text_add_string(call, " = ");
        defaults_add_literal(call, tunable, values->items[i].value.text);
    }
    text_add_string(call, *gap == ' ' ? " })" : ",\n})");
    return true;
}

bool defaults_add_preset(const Game *game, const char *name, const Settings *values, Error *error) {
    if (strlen(name) >= sizeof(Name))
        return FAIL_VALUE(error, "a preset's name has at most %zu bytes", sizeof(Name) - 1);
    if (FIND_NAMED(&game_tunables(game)->presets, name) != NOT_FOUND)
        return FAIL_VALUE(error, "there is already a preset named '%s'", name);
    Draft draft = draft_begin(game);
    Text call = {0};
    bool done = add_preset_call(&call, game, name, values, error);
    rewrite_add_lines(rewrite_of(&draft, draft.main), "preset", call.bytes);
    done = done && commit(&draft, check_preset, name, error);
    text_free(&call);
    draft_free(&draft);
    return done;
}
