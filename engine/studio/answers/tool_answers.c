// Takes pupils' guesses from the keyboard, judges each run of a challenge, and gathers the files
// that a teacher drops on the window.
#include "studio/answers/answering.h"

// A run that a person's own presses steered could not be replayed.
static void follow_challenge(Studio *studio, Answering *answering, const LessonProgress *lesson) {
    const World *world = studio_world(studio);
    Hash run = hash_integer(session_status(studio->session)->loads, lesson->index);
    bool is_over =
        !lesson->taken_over &&
        world->tick - lesson->began >= rules_ticks(world->rules, lesson->step->seconds * 1000);
    if (!is_over) {
        answering->judged = 0;
        answering->verdict = (Name){""};
    } else if (answering->judged != run) {
        answering->judged = run;
        answering_judge(studio, lesson);
        studio_redraw(studio);
    }
}

static void follow_game(Studio *studio, void *state) {
    (void)state;
    answering_begin(studio);
}

static void update(Studio *studio, void *state, double seconds) {
    (void)seconds;
    Answering *answering = state;
    LessonProgress lesson = teaching_progress(studio);
    if (lesson.count > 0 && lesson.step->form.kind == FORM_CHALLENGE &&
        answering->results.pupils.count == 0)
        follow_challenge(studio, answering, &lesson);
}

static void note_reveal(Studio *studio, void *state) {
    LessonProgress lesson = teaching_progress(studio);
    if (lesson.count > 0 && lesson.revealed)
        ((Answering *)state)->seen[lesson.index] = true;
}

static bool take_files(Studio *studio, void *state, const char *path, Error *error) {
    Results *results = &((Answering *)state)->results;
    Game *game = session_game(studio->session);
    if (!path)
        return FAIL(error, "there is no file to open");
    if (results->tasks.count == 0 && !results_begin(results, game, error))
        return FAIL(error, "%s: open the lesson that these answers are to, and drop them again",
                    path_name(path));
    size_t told = results->notes.count;
    results_add(results, game, path);
    for (; told < results->notes.count; told++) {
        Error note;
        error_set(&note, ERROR_FAULT, "%s", results->notes.items[told]);
        studio_show_error(studio, &note);
    }
    return true;
}

static bool take_key(Studio *studio, const LessonProgress *lesson, const UiEvent *event) {
    const AnswerForm *form = &lesson->step->form;
    const Answer *given = answering_given(studio, lesson);
    bool is_open = answering_is_open(studio, lesson);
    for (size_t i = 0; is_open && i < form->choice_count; i++)
        if (event_is_key(event, number_text((double)i + 1).text)) {
            answering_guess(studio, lesson, form->choices[i].text);
            return true;
        }
    if (!event_is_key(event, "enter") || studio->ui.focus.place)
        return false;
    if (is_open && (form->kind == FORM_NUMBER || form->kind == FORM_SENTENCE))
        ui_field_focus(&studio->ui, GUESS_FIELD, given ? given->text : "");
    else if (answering_offers_hand_in(studio, lesson))
        ui_field_focus(&studio->ui, PUPIL_FIELD, answering_of(studio)->work.name.text);
    return studio->ui.edit.id;
}

static bool take_event(Studio *studio, void *state, const UiEvent *event) {
    LessonProgress lesson = teaching_progress(studio);
    return event->kind == UI_DOWN && lesson.count > 0 && !studio_is_modal(studio) &&
           ((Answering *)state)->results.pupils.count == 0 &&
           !session_binds(studio->session, event->button) && take_key(studio, &lesson, event);
}

static void stop(Studio *studio, void *state) {
    (void)studio;
    hand_in_free(&((Answering *)state)->work);
    results_free(&((Answering *)state)->results);
}

const Tool tool_answers = {
    .order = 51, // after the lesson has started its run
    .state_size = sizeof(Answering),
    .start = follow_game,
    .stop = stop,
    .switched = follow_game,
    .open = take_files,
    .event = take_event,
    .update = update,
    .flush = note_reveal,
};
