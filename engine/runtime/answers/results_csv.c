// The class's table, with a row for each pupil.
#include "runtime/answers/results.h"

#include "runtime/record/csv.h"

// Anything that is not a number stays text.
static void add_figure(Csv *csv, const char *text) {
    double number = 0;
    if (number_parse(text, &number))
        csv_add_number(csv, number_text(number).text);
    else
        csv_add_text(csv, text);
}

static void add_task_headings(Csv *csv, const Task *task) {
    const LessonStep *step = &task->step;
    const char *unit = step->form.unit.text;
    csv_add_text(
        csv,
        path_format(*unit ? "%zu. %s (%s)" : "%zu. %s%s", task->number, step_ask(step), unit).text);
    for (size_t i = 0; i < step->sliders.count; i++)
        csv_add_text(csv, path_format("%zu. %s", task->number, step->sliders.items[i].text).text);
}

static void add_answer(Csv *csv, const LessonStep *step, const Answer *answer) {
    if (answer && step->form.kind == FORM_CHALLENGE)
        csv_add_text(csv, answer->won ? "won" : "not won");
    else
        (step->form.kind == FORM_NUMBER ? add_figure : csv_add_text)(csv,
                                                                     answer ? answer->text : "");
    for (size_t i = 0; i < step->sliders.count; i++) {
        size_t index = answer ? name_find(answer->values, answer->value_count, sizeof(Setting),
                                          step->sliders.items[i].text)
                              : NOT_FOUND;
        add_figure(csv, index == NOT_FOUND ? "" : answer->values[index].value.text);
    }
}

static void add_pupil_row(Csv *csv, const Results *results, const Pupil *pupil) {
    csv_add_text(csv, pupil->work.name.text);
    for (size_t i = 0; i < results->tasks.count; i++) {
        const Task *task = &results->tasks.items[i];
        add_answer(csv, &task->step, hand_in_find(&pupil->work, task->number));
    }
    csv_add_text(csv, path_name(pupil->file.text));
    csv_end_row(csv);
}

bool results_write_csv(const Results *results, const char *path, bool decimal_comma, Error *error) {
    Csv csv = csv_begin(decimal_comma);
    csv_add_text(&csv, "name");
    for (size_t i = 0; i < results->tasks.count; i++)
        add_task_headings(&csv, &results->tasks.items[i]);
    csv_add_text(&csv, "file");
    csv_end_row(&csv);
    for (size_t i = 0; i < results->pupils.count; i++)
        add_pupil_row(&csv, results, &results->pupils.items[i]);
    bool written = file_write(path, csv.text.bytes, csv.text.length, error);
    text_free(&csv.text);
    return written;
}
