#include "runtime/answers/results.h"

#include "runtime/answers/challenge.h"

enum { DEEPEST = 2 }; // a school's site often gives each pupil a folder

static void copy_tasks(void *context, Script *script) {
    Results *results = context;
    for (size_t i = 0; i < script_step_count(script); i++)
        if (script_step(script, i)->form.kind != FORM_NONE)
            *ARRAY_PUSH(&results->tasks) = (Task){i + 1, *script_step(script, i)};
}

bool results_begin(Results *results, Game *lesson, Error *error) {
    *results = (Results){.title = name_of(game_world(lesson)->rules->title)};
    return game_inspect(lesson, copy_tasks, results, error) &&
           (results->tasks.count > 0 ||
            FAIL(error, "'%s' is not a lesson with a guess or a challenge", results->title.text));
}

void results_free(Results *results) {
    for (size_t i = 0; i < results->pupils.count; i++)
        hand_in_free(&results->pupils.items[i].work);
    ARRAY_FREE(&results->pupils);
    ARRAY_FREE(&results->tasks);
    string_list_free(&results->notes);
}

static void add_note(Results *results, const char *file, const Error *note) {
    Text line = {0};
    text_add_format(&line, "%s%s%s", file, *file ? ": " : "", note->text);
    string_replace(line.bytes, "\n", ' ');
    *ARRAY_PUSH(&results->notes) = line.bytes;
}

// A task is found by its question, so that adding a step to the lesson loses nobody's answers.
static const Task *task_of(const Results *results, const Answer *answer) {
    const Task *found = NULL;
    for (size_t i = 0; i < results->tasks.count; i++) {
        const Task *task = &results->tasks.items[i];
        if (string_equal(step_ask(&task->step), answer->ask) &&
            (!found || task->number == answer->step))
            found = task;
    }
    return found;
}

static bool guess_fits(const AnswerForm *form, const char *guess) {
    double number = 0;
    if (form->kind == FORM_NUMBER)
        return number_parse(guess, &number) && fabs(number) <= WORLD_LIMIT;
    if (form->kind == FORM_CHOICE)
        return name_find(form->choices, form->choice_count, sizeof(Name), guess) != NOT_FOUND;
    return *guess;
}

static bool replay_agrees(const Game *lesson, const Task *task, Answer *answer, Error *note) {
    bool claimed = answer->won;
    answer->text[0] = '\0';
    return challenge_judge(lesson, &task->step, answer, note) &&
           (answer->won || !claimed || FAIL(note, "it says that it won, but the replay does not"));
}

static bool take_answer(Results *results, const Game *lesson, Pupil *pupil, Answer answer,
                        Error *note) {
    const Task *task = task_of(results, &answer);
    if (!task)
        return FAIL(note, "the lesson does not ask '%s'", answer.ask);
    bool is_challenge = task->step.form.kind == FORM_CHALLENGE;
    if (!is_challenge && !guess_fits(&task->step.form, answer.text))
        return FAIL(note, "'%s' is not an answer that the question takes", answer.text);
    bool agrees = !is_challenge || replay_agrees(lesson, task, &answer, note);
    answer.step = task->number;
    hand_in_put(&pupil->work, &answer);
    return agrees;
}

static bool is_of_lesson(const Results *results, const HandIn *given) {
    bool shares_a_task = given->answers.count == 0;
    for (size_t i = 0; i < given->answers.count; i++)
        shares_a_task |= task_of(results, &given->answers.items[i]) != NULL;
    return shares_a_task && string_equal(given->lesson.text, results->title.text);
}

static Hash contents_of(const HandIn *given) {
    Text json = {0};
    hand_in_format(given, &json);
    Hash hash = hash_string(HASH_START, json.bytes);
    text_free(&json);
    return hash;
}

static bool may_join(const Results *results, const HandIn *given, Hash contents, Error *note) {
    if (!is_of_lesson(results, given))
        return FAIL(note, "from another lesson, '%s'; left out", given->lesson.text);
    for (size_t i = 0; i < results->pupils.count; i++)
        if (results->pupils.items[i].contents == contents)
            return FAIL(note, "a duplicate of %s; left out", results->pupils.items[i].file.text);
    return results->pupils.count < MOST_PUPILS ||
           FAIL(note, "past the limit of %d pupils; left out", MOST_PUPILS);
}

// Two pupils may share a name, so the teacher decides which counts.
static bool name_is_new(const Results *results, const char *name, Error *note) {
    for (size_t i = 0; i < results->pupils.count; i++)
        if (string_equal_any_case(results->pupils.items[i].work.name.text, name))
            return FAIL(note, "%s also handed in %s, which differs; both are counted", name,
                        results->pupils.items[i].file.text);
    return true;
}

static void insert_by_name(Results *results, const Pupil *pupil) {
    Pupil *place = ARRAY_PUSH(&results->pupils);
    for (; place > results->pupils.items &&
           strcmp(place[-1].work.name.text, pupil->work.name.text) > 0;
         place--)
        *place = place[-1];
    *place = *pupil;
}

static void add_pupil(Results *results, const Game *lesson, const HandIn *given, const char *path) {
    Error note;
    Pupil pupil = {{.name = given->name}, path_format("%s", path), contents_of(given)};
    bool joins = may_join(results, given, pupil.contents, &note);
    if (!joins || !name_is_new(results, given->name.text, &note))
        add_note(results, path, &note);
    if (!joins)
        return;
    for (size_t i = 0; i < given->answers.count; i++)
        if (!take_answer(results, lesson, &pupil, given->answers.items[i], &note)) {
            error_prefix(&note, "step %zu", given->answers.items[i].step);
            add_note(results, path, &note);
        }
    insert_by_name(results, &pupil);
}

static void add_file(Results *results, const Game *lesson, const char *path) {
    Error error;
    HandIn given;
    if (hand_in_read(path, &given, &error))
        add_pupil(results, lesson, &given, path);
    else
        add_note(results, "", &error);
    hand_in_free(&given);
}

static void list_files(const char *path, int depth, StringList *files) {
    if (file_info(path).kind != FILE_FOLDER) {
        string_list_add(files, path);
        return;
    }
    StringList names = depth < DEEPEST ? folder_list(path) : (StringList){0};
    for (size_t i = 0; i < names.count; i++)
        list_files(path_join(path, names.items[i]).text, depth + 1, files);
    string_list_free(&names);
}

void results_add(Results *results, const Game *lesson, const char *path) {
    StringList files = {0};
    list_files(path, 0, &files);
    for (size_t i = 0; i < files.count; i++)
        if (string_equal(files.items[i], path) ||
            !string_ends_with_any_case(files.items[i], ".csv")) // an earlier table
            add_file(results, lesson, files.items[i]);
    string_list_free(&files);
}

bool results_recognise(const char *path) {
    StringList files = {0};
    if (file_info(path_join(path, "main.lua").text).kind == FILE_MISSING)
        list_files(path, 0, &files);
    bool found = false;
    for (size_t i = 0; i < files.count && !found; i++)
        found = hand_in_recognise(files.items[i]);
    string_list_free(&files);
    return found;
}
