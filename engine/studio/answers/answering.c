// A pupil's answers. Each is written to a draft at once, so closing the window loses none.
#include "studio/answers/answering.h"

#include "base/os/file_system.h"
#include "runtime/answers/challenge.h"
#include "studio/measure/measuring.h"

Answering *answering_of(const Studio *studio) {
    return studio_state(studio, &tool_answers);
}

static Path draft_path(const Studio *studio) {
    return path_format("%s/answers/%s.json", folder_for_user().text,
                       session_slot(studio->session).text);
}

void answering_begin(Studio *studio) {
    Answering *answering = answering_of(studio);
    hand_in_free(&answering->work);
    results_free(&answering->results);
    *answering = (Answering){0};
    Error error;
    Path draft = draft_path(studio), aside;
    if (file_info(draft.text).kind == FILE_MISSING ||
        hand_in_read(draft.text, &answering->work, &error))
        return;
    file_set_aside(draft.text, &aside);
    studio_show_error(studio, &error);
}

bool answering_is_open(const Studio *studio, const LessonProgress *lesson) {
    return !lesson->revealed && !answering_of(studio)->seen[lesson->index];
}

bool answering_offers_hand_in(const Studio *studio, const LessonProgress *lesson) {
    return answering_of(studio)->work.answers.count > 0 && lesson->index + 1 == lesson->count;
}

const Answer *answering_given(const Studio *studio, const LessonProgress *lesson) {
    const Answer *answer = hand_in_find(&answering_of(studio)->work, lesson->index + 1);
    return answer && string_equal(answer->ask, step_ask(lesson->step)) ? answer : NULL;
}

static Answer blank_answer(const Studio *studio, const LessonProgress *lesson) {
    const StepNames *sliders = &lesson->step->sliders;
    Answer answer = {lesson->index + 1, .seed = studio_world(studio)->seed};
    string_format(answer.ask, sizeof answer.ask, "%s", step_ask(lesson->step));
    for (size_t i = 0; i < sliders->count; i++) {
        const Tunable *tunable = studio_tunable(studio, sliders->items[i].text);
        if (tunable)
            answer.values[answer.value_count++] =
                (Setting){tunable->name, tunable_text(tunable, tunable->value)};
    }
    return answer;
}

static void keep(Studio *studio, const Answer *answer) {
    Answering *answering = answering_of(studio);
    Error error;
    hand_in_put(&answering->work, answer);
    answering->handed_in = false;
    if (!hand_in_write(&answering->work, draft_path(studio).text, &error))
        studio_show_error(studio, &error);
}

// The question's own unit may follow the number.
static bool read_guess(const char *typed, const char *unit, double *number) {
    char text[ANSWER_SIZE];
    string_format(text, sizeof text, "%s", typed);
    if (string_ends_with_any_case(text, unit))
        text[strlen(text) - strlen(unit)] = '\0';
    char *digits = string_trim(text);
    number_normalise(digits);
    return number_parse(digits, number) && fabs(*number) <= WORLD_LIMIT;
}

void answering_guess(Studio *studio, const LessonProgress *lesson, const char *typed) {
    const AnswerForm *form = &lesson->step->form;
    Answer answer = blank_answer(studio, lesson);
    char copy[ANSWER_SIZE];
    string_format(copy, sizeof copy, "%s", typed);
    const char *text = form->kind == FORM_CHOICE ? copy : string_trim(copy);
    double number = 0;
    if (!*text)
        return;
    if (form->kind == FORM_NUMBER && !read_guess(text, form->unit.text, &number)) {
        session_notice(studio->session, "%s", ui_phrase(&studio->ui, "Type a number"));
        return;
    }
    string_format(answer.text, sizeof answer.text, "%s",
                  form->kind == FORM_NUMBER ? number_text(number).text : text);
    keep(studio, &answer);
}

// Running the same try again changes nothing, so what has been handed in stays so.
static bool is_progress(const Answer *before, const Answer *now) {
    bool differs = now->won != before->won;
    for (size_t i = 0; i < now->value_count; i++)
        differs |= !string_equal(now->values[i].value.text, before->values[i].value.text);
    return differs && (now->won || !before->won);
}

void answering_judge(Studio *studio, const LessonProgress *lesson) {
    Error error;
    Answer answer = blank_answer(studio, lesson);
    if (!challenge_judge(session_game(studio->session), lesson->step, &answer, &error))
        studio_show_error(studio, &error);
    answering_of(studio)->verdict = name_of(answer.won ? ui_phrase(&studio->ui, "You did it!")
                                                       : ui_phrase(&studio->ui, "Not yet"));
    const Answer *before = answering_given(studio, lesson);
    if (!before || is_progress(before, &answer))
        keep(studio, &answer);
}

// Named after the lesson, unless its title is too long for that.
static Path capture_path(const Studio *studio, const char *ending) {
    enum { LONGEST_TITLE = 80 };
    const char *title = studio_world(studio)->rules->title;
    Path name = path_plain_name(strlen(title) > LONGEST_TITLE ? "" : title);
    return file_unused_path(path_format("%s/%s", folder_for_captures().text, name.text).text, 1,
                            ending);
}

void answering_hand_in(Studio *studio) {
    Answering *answering = answering_of(studio);
    HandIn *work = &answering->work;
    if (!*work->name.text) {
        ui_field_focus(&studio->ui, PUPIL_FIELD, "");
        return;
    }
    Error error;
    Path path = capture_path(
        studio, path_format(".%s.answers.json", path_plain_name(work->name.text).text).text);
    work->lesson = name_of(studio_world(studio)->rules->title);
    answering->handed_in = hand_in_write(work, path.text, &error);
    studio_tell_saved(studio, path.text, answering->handed_in ? NULL : &error);
    if (answering->handed_in) // the next pupil at this computer starts with nothing
        file_system_remove(draft_path(studio).text);
}

void answering_save_table(Studio *studio) {
    Error error;
    Path path = capture_path(studio, ".class.csv");
    bool saved = folder_create(path_folder(path.text).text, &error) &&
                 results_write_csv(&answering_of(studio)->results, path.text,
                                   measuring_of(studio)->decimal_comma, &error);
    studio_tell_saved(studio, path.text, saved ? NULL : &error);
}
