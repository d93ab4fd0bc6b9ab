#include "studio/answers/answering.h"

enum { ROW = 30, BAR_ROW = 24, COUNT_WIDTH = 30, SENTENCES_ROOM = 120 };

// A pupil's own.

static void typed_guess(Studio *studio, const LessonProgress *lesson, const char *given) {
    Ui *ui = &studio->ui;
    const char *unit = lesson->step->form.unit.text;
    TextStyle style = ui_style(ui, TEXT_BODY);
    Rect row = ui_row(ui, ROW);
    if (*unit)
        ui_label(ui, cut_right(&row, ui_text_width(ui, unit, style) + UI_GAP), unit,
                 ui_aligned(ui, TEXT_BODY, ALIGN_RIGHT));
    const char *typed = ui_hinted_field(ui, row, GUESS_FIELD, given, "Your answer");
    if (typed)
        answering_guess(studio, lesson, typed);
}

static void choices(Studio *studio, const LessonProgress *lesson, const char *given) {
    const AnswerForm *form = &lesson->step->form;
    for (size_t i = 0; i < form->choice_count; i++) {
        const char *choice = form->choices[i].text;
        bool chosen = string_equal(choice, given);
        Path label = path_format(chosen ? "[ %zu. %s ]" : "%zu. %s", i + 1, choice);
        if (ui_button(&studio->ui, ui_row(&studio->ui, UI_ROW),
                      (ButtonLook){label.text, .lit = chosen}))
            answering_guess(studio, lesson, choice);
    }
}

static void guess_rows(Studio *studio, const LessonProgress *lesson) {
    Ui *ui = &studio->ui;
    const AnswerForm *form = &lesson->step->form;
    const Answer *given = answering_given(studio, lesson);
    if (answering_is_open(studio, lesson))
        (form->kind == FORM_CHOICE ? choices : typed_guess)(studio, lesson,
                                                            given ? given->text : "");
    else if (given)
        ui_paragraph(
            ui,
            path_format("%s: %s %s", ui_phrase(ui, "Your answer"), given->text, form->unit.text)
                .text,
            ui_style(ui, TEXT_STRONG));
}

static void verdict_row(Studio *studio, const LessonProgress *lesson) {
    Ui *ui = &studio->ui;
    const Answer *best = answering_given(studio, lesson);
    const char *verdict = answering_of(studio)->verdict.text, *won = ui_phrase(ui, "You did it!");
    Color color = string_equal(verdict, won) ? ui->theme->good : ui->theme->text;
    Rect row = ui_row(ui, ROW);
    ui_label(ui, row, verdict, ui_tinted(ui, TEXT_TITLE, color));
    if (best && best->won && !string_equal(verdict, won))
        ui_label(ui, row, ui_phrase(ui, "Won earlier"), ui_aligned(ui, TEXT_MUTED, ALIGN_RIGHT));
}

static void hand_in_row(Studio *studio) {
    Ui *ui = &studio->ui;
    Answering *answering = answering_of(studio);
    Name *name = &answering->work.name;
    ButtonLook look = {answering->handed_in ? "Saved" : "Hand in",
                       .tip = "Saves a file for your teacher"};
    Rect row = ui_row(ui, ROW), button = cut_right(&row, ui_button_width(ui, look));
    cut_right(&row, UI_GAP);
    bool enters = event_is_key(&ui->event, "enter");
    const char *typed = ui_hinted_field(ui, row, PUPIL_FIELD, name->text, "Your name");
    if (typed)
        *name = name_of(string_trim(path_format("%s", typed).text));

    if (ui_button(ui, button, look) || (typed && enters))
        answering_hand_in(studio);
}

// The class's, with no names.

static const Task *class_task(const Results *results, const LessonProgress *lesson) {
    for (size_t i = 0; i < results->tasks.count; i++)
        if (results->tasks.items[i].number == lesson->index + 1)
            return &results->tasks.items[i];
    return NULL;
}

static void bars(Ui *ui, const AnswerForm *form, const GuessSpread *spread) {
    for (size_t i = 0; i < spread->bar_count; i++) {
        const SpreadBar *bar = &spread->bars[i];
        const char *label = bar->label.text;
        Rect row = ui_row(ui, BAR_ROW);
        ui_label(ui, cut_right(&row, COUNT_WIDTH), number_text((double)bar->count).text,
                 ui_aligned(ui, TEXT_STRONG, ALIGN_RIGHT));
        draw_rect(ui->list, row, 3, ui->theme->well);
        Rect filled = row;
        filled.width *= (float)bar->count / (float)spread->tallest;
        draw_rect(ui->list, filled, 3, color_faded(ui->theme->accent, 0.45F));
        ui_label(ui, rect_inset(row, UI_GAP, 0),
                 path_format("%s %s", form->kind == FORM_CHALLENGE ? ui_phrase(ui, label) : label,
                             form->unit.text)
                     .text,
                 ui_style(ui, TEXT_STRONG));
    }
}

static void sentences(Ui *ui, const Results *results, const Task *task) {
    for (size_t i = 0; i < results->pupils.count; i++) {
        const Answer *answer = hand_in_find(&results->pupils.items[i].work, task->number);
        if (answer)
            ui_paragraph(ui, path_format("“%s”", answer->text).text, ui_style(ui, TEXT_BODY));
    }
}

static void class_rows(Studio *studio, const Results *results, const Task *task) {
    Ui *ui = &studio->ui;
    GuessSpread spread = task ? results_spread(results, task) : (GuessSpread){0};
    if (task)
        bars(ui, &task->step.form, &spread);
    if (task && task->step.form.kind == FORM_SENTENCE)
        sentences(ui, results, task);
    ButtonLook save = {"Save the table", .flat = true};
    Rect row = ui_row(ui, UI_ROW);
    if (ui_button_right(ui, &row, save))
        answering_save_table(studio);
    ui_label(ui, row, path_format(ui_phrase(ui, "Handed in: %zu"), results->pupils.count).text,
             ui_style(ui, TEXT_MUTED));
}

void answering_rows(Studio *studio, const LessonProgress *lesson) {
    const Results *results = &answering_of(studio)->results;
    FormKind kind = lesson->step->form.kind;
    if (results->pupils.count > 0) {
        class_rows(studio, results, class_task(results, lesson));
        return;
    }
    if (kind != FORM_NONE)
        (kind == FORM_CHALLENGE ? verdict_row : guess_rows)(studio, lesson);
    if (answering_offers_hand_in(studio, lesson))
        hand_in_row(studio);
}

static float class_height(const Results *results, const Task *task) {
    if (task && task->step.form.kind == FORM_SENTENCE)
        return SENTENCES_ROOM;
    size_t count = task ? results_spread(results, task).bar_count : 0;
    return (float)count * (BAR_ROW + UI_GAP) + UI_ROW;
}

float answering_height(const Studio *studio, const LessonProgress *lesson) {
    const Results *results = &answering_of(studio)->results;
    const AnswerForm *form = &lesson->step->form;
    if (results->pupils.count > 0)
        return class_height(results, class_task(results, lesson));
    int rows = (form->kind != FORM_NONE) + answering_offers_hand_in(studio, lesson);
    return (float)rows * (ROW + UI_GAP);
}
