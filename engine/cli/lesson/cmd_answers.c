#include "cli/with_game.h"
#include "runtime/answers/results.h"

#include <utf8proc.h>

static const Option OPTION_CSV = {"csv", "FILE", "also write the table as a CSV file", 0};
static const Option OPTION_COMMAS = {"decimal-comma", NULL,
                                     "in the CSV, write 9,5 for 9.5, and ; between cells", 0};

enum { WIDEST_CELL = 24, LONGEST_BAR = 30 };

static size_t columns_of(const char *text) {
    size_t count = 0;
    while (*text)
        count += (size_t)utf8proc_charwidth((utf8proc_int32_t)utf8_next(&text));
    return count;
}

static size_t widen(size_t width, const char *text) {
    return columns_of(text) > width ? columns_of(text) : width;
}

static void add_padded(Text *line, const char *text, size_t width) {
    text_add_format(line, "%s%*s", text, (int)(widen(width, text) - columns_of(text) + 2), "");
}

// All output comes through here, so that pupils' text cannot drive the terminal.
static void print_line(Text *line) {
    Text safe = {0};
    while (line->length > 0 && line->bytes[line->length - 1] == ' ')
        line->bytes[--line->length] = '\0';
    text_add_printable(&safe, text_string(line));
    puts(text_string(&safe));
    text_free(&safe);
    text_free(line);
}

// The table. Row 0 has the headings, and column 0 the names.

static Name shortened(const char *text) {
    const char *end = text;
    if (columns_of(text) <= WIDEST_CELL)
        return name_of(text);
    while (columns_of(text) - columns_of(end) < WIDEST_CELL - 1)
        utf8_next(&end);
    return name_of(path_format("%.*s…", (int)(end - text), text).text);
}

static Name cell_at(const Results *results, size_t row, size_t column) {
    if (column == 0)
        return row ? results->pupils.items[row - 1].work.name : name_of("name");
    const Task *task = &results->tasks.items[column - 1];
    if (row == 0)
        return shortened(path_format("%zu. %s", task->number, task->step.title).text);
    const Answer *answer = hand_in_find(&results->pupils.items[row - 1].work, task->number);
    if (answer && task->step.form.kind == FORM_CHALLENGE)
        return name_of(answer->won ? "won" : "not won");
    return shortened(answer ? answer->text : "-");
}

static void print_table(const Results *results) {
    size_t widths[MOST_ANSWERS + 1] = {0};
    for (size_t row = 0; row <= results->pupils.count; row++)
        for (size_t column = 0; column <= results->tasks.count; column++)
            widths[column] = widen(widths[column], cell_at(results, row, column).text);
    for (size_t row = 0; row <= results->pupils.count; row++) {
        Text line = {0};
        for (size_t column = 0; column <= results->tasks.count; column++)
            add_padded(&line, cell_at(results, row, column).text, widths[column]);
        print_line(&line);
    }
}

// Each question.

static void print_bars(const GuessSpread *spread) {
    size_t width = 0, most = spread->tallest > LONGEST_BAR ? spread->tallest : LONGEST_BAR;
    for (size_t i = 0; i < spread->bar_count; i++)
        width = widen(width, spread->bars[i].label.text);
    for (size_t i = 0; i < spread->bar_count; i++) {
        Text line = {0};
        text_add_string(&line, "   ");
        add_padded(&line, spread->bars[i].label.text, width);
        text_add_format(&line, "%3zu ", spread->bars[i].count);
        for (size_t marks = 0; marks * most < spread->bars[i].count * LONGEST_BAR; marks++)
            text_add_string(&line, "#");
        print_line(&line);
    }
}

static void print_sentences(const Results *results, const Task *task) {
    for (size_t i = 0; i < results->pupils.count; i++) {
        const HandIn *work = &results->pupils.items[i].work;
        const Answer *answer = hand_in_find(work, task->number);
        if (!answer)
            continue;
        Text line = {0};
        text_add_format(&line, "   %s: %s", work->name.text, answer->text);
        print_line(&line);
    }
}

static void print_task(const Results *results, const Task *task) {
    const AnswerForm *form = &task->step.form;
    GuessSpread spread = results_spread(results, task);
    Text line = {0};
    text_add_format(&line, "\n%zu. %s\n   %zu of %zu answered", task->number, step_ask(&task->step),
                    spread.answered, results->pupils.count);
    if (form->kind == FORM_NUMBER && spread.answered > 0)
        text_add_format(&line, "; the median is %g %s", spread.median, form->unit.text);
    print_line(&line);
    print_bars(&spread);
    if (form->kind == FORM_SENTENCE)
        print_sentences(results, task);
}

static void print_results(const Results *results) {
    print_table(results);
    for (size_t i = 0; i < results->tasks.count; i++)
        print_task(results, &results->tasks.items[i]);
    fflush(stdout);
}

static bool gather(Results *results, const Game *game, const Arguments *arguments, Error *error) {
    for (size_t i = 1; i < arguments->operands.count; i++) {
        if (file_info(arguments->operands.items[i]).kind == FILE_MISSING)
            return FAIL(error, "%s: no such file or folder", arguments->operands.items[i]);
        results_add(results, game, arguments->operands.items[i]);
    }
    return results->pupils.count > 0 ||
           FAIL(error, "none of these files has answers to '%s'", results->title.text);
}

static bool tabulate(Game *game, const Arguments *arguments, Error *error) {
    const char *csv = option_text(arguments, &OPTION_CSV);
    Results results;
    bool done = results_begin(&results, game, error) && gather(&results, game, arguments, error);
    if (done && !(csv && string_equal(csv, "-")))
        print_results(&results);
    for (size_t i = 0; i < results.notes.count; i++)
        report("%s%s", i == 0 && done ? "\n" : "", results.notes.items[i]);
    if (done && csv)
        done = results_write_csv(&results, csv, option_text(arguments, &OPTION_COMMAS), error);
    results_free(&results);
    return done;
}

static bool run(const Arguments *arguments, Error *error) {
    const char *lesson = arguments->operands.items[0], *csv = option_text(arguments, &OPTION_CSV);
    if (file_info(lesson).kind == FILE_REGULAR && hand_in_recognise(lesson))
        return FAIL_VALUE(error, "name the lesson first: pipit answers LESSON FILE...");
    if (csv && file_info(csv).kind == FILE_REGULAR && hand_in_recognise(csv))
        return FAIL_VALUE(error, "--csv would overwrite a pupil's answers, %s", csv);
    return outputs_check(arguments, (const Option *const[]){&OPTION_CSV, NULL}, error) &&
           with_game(lesson, arguments, tabulate, error);
}

const Command command_answers = {
    .name = "answers",
    .operands = "LESSON FILE...",
    .least_operands = 2,
    .most_operands = SIZE_MAX,
    .summary = "make a table of the answers that pupils handed in",
    .options = (const Option *const[]){&OPTION_CSV, &OPTION_COMMAS, NULL},
    .run = run,
};
