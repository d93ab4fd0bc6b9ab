// In the form that spreadsheets open with a double click: UTF-8 with its mark, and CR LF.
#include "runtime/answers/results.h"

typedef struct {
    Text text;
    bool decimal_comma;
} ClassSheet;

static void add_cell(ClassSheet *sheet, const char *text) {
    text_add_string(&sheet->text, sheet->decimal_comma ? ";" : ",");
    text_add_csv_cell(&sheet->text, text);
}

// Anything that is not a number stays text.
static void add_figure(ClassSheet *sheet, const char *text) {
    double number = 0;
    bool is_number = number_parse(text, &number);
    add_cell(sheet, is_number ? "" : text);
    NumberText digits = is_number ? number_text(number) : (NumberText){""};
    char *point = strchr(digits.text, '.');
    if (point && sheet->decimal_comma)
        *point = ',';
    text_add_string(&sheet->text, digits.text);
}

static void add_task_headings(ClassSheet *sheet, const Task *task) {
    const LessonStep *step = &task->step;
    const char *unit = step->form.unit.text;
    add_cell(
        sheet,
        path_format(*unit ? "%zu. %s (%s)" : "%zu. %s%s", task->number, step_ask(step), unit).text);
    for (size_t i = 0; i < step->sliders.count; i++)
        add_cell(sheet, path_format("%zu. %s", task->number, step->sliders.items[i].text).text);
}

static void add_answer(ClassSheet *sheet, const LessonStep *step, const Answer *answer) {
    if (answer && step->form.kind == FORM_CHALLENGE)
        add_cell(sheet, answer->won ? "won" : "not won");
    else
        (step->form.kind == FORM_NUMBER ? add_figure : add_cell)(sheet, answer ? answer->text : "");
    for (size_t i = 0; i < step->sliders.count; i++) {
        size_t index = answer ? name_find(answer->values, answer->value_count, sizeof(Setting),
                                          step->sliders.items[i].text)
                              : NOT_FOUND;
        add_figure(sheet, index == NOT_FOUND ? "" : answer->values[index].value.text);
    }
}

static void add_pupil_row(ClassSheet *sheet, const Results *results, const Pupil *pupil) {
    text_add_csv_cell(&sheet->text, pupil->work.name.text);
    for (size_t i = 0; i < results->tasks.count; i++) {
        const Task *task = &results->tasks.items[i];
        add_answer(sheet, &task->step, hand_in_find(&pupil->work, task->number));
    }
    add_cell(sheet, path_name(pupil->file.text));
    text_add_string(&sheet->text, "\r\n");
}

bool results_write_csv(const Results *results, const char *path, bool decimal_comma, Error *error) {
    ClassSheet sheet = {.decimal_comma = decimal_comma};
    text_add_string(&sheet.text, "\xEF\xBB\xBFname");
    for (size_t i = 0; i < results->tasks.count; i++)
        add_task_headings(&sheet, &results->tasks.items[i]);
    add_cell(&sheet, "file");
    text_add_string(&sheet.text, "\r\n");
    for (size_t i = 0; i < results->pupils.count; i++)
        add_pupil_row(&sheet, results, &results->pupils.items[i]);
    bool written = file_write(path, sheet.text.bytes, sheet.text.length, error);
    text_free(&sheet.text);
    return written;
}
