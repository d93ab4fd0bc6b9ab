#include "runtime/answers/results.h"

#include <stdlib.h>

typedef ARRAY(double) Guesses;

static int by_size(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

static size_t count_different(const Guesses *sorted) {
    size_t count = 1;
    for (size_t i = 1; i < sorted->count; i++)
        count += sorted->items[i] != sorted->items[i - 1];
    return count;
}

// Each bar holds a run of the sorted guesses, and is labelled with its least and greatest.
static void add_run(GuessSpread *spread, const double *run, size_t count) {
    SpreadBar *bar = &spread->bars[spread->bar_count++];
    bar->count = count;
    string_format(bar->label.text, sizeof bar->label, run[0] == run[count - 1] ? "%g" : "%g – %g",
                  run[0], run[count - 1]);
}

// Which bar a guess falls in. Outliers, past 1.5 times the interquartile range, get a bar at each
// end, so that one wild guess does not squash the rest.
static double range_of(const Guesses *sorted, double guess) {
    const double *all = sorted->items;
    double lower = all[sorted->count / 4], upper = all[sorted->count * 3 / 4];
    double from = fmax(all[0], lower - 1.5 * (upper - lower));
    double to = fmin(all[sorted->count - 1], upper + 1.5 * (upper - lower));
    if (guess < from || guess > to)
        return guess < from ? -1 : MOST_BARS;
    return to > from ? fmin(floor((guess - from) / (to - from) * (MOST_BARS - 2)), MOST_BARS - 3)
                     : 0;
}

static void spread_numbers(GuessSpread *spread, Guesses *guesses) {
    const double *all = guesses->items;
    size_t count = guesses->count;
    qsort(guesses->items, count, sizeof(double), by_size);
    spread->median = (all[(count - 1) / 2] + all[count / 2]) / 2;
    bool are_few = count_different(guesses) <= MOST_BARS;
    for (size_t start = 0, end = 1; start < count; end++)
        if (end == count ||
            (are_few ? all[end] != all[start]
                     : range_of(guesses, all[end]) != range_of(guesses, all[start]))) {
            add_run(spread, all + start, end - start);
            start = end;
        }
}

static GuessSpread empty_spread(const AnswerForm *form) {
    if (form->kind == FORM_CHALLENGE)
        return (GuessSpread){.bars = {{{"won"}, 0}, {{"not won"}, 0}}, .bar_count = 2};
    GuessSpread spread = {.bar_count = form->choice_count};
    for (size_t i = 0; i < form->choice_count; i++)
        spread.bars[i].label = form->choices[i];
    return spread;
}

static void count_answer(GuessSpread *spread, FormKind kind, const Answer *answer,
                         Guesses *numbers) {
    spread->answered++;
    if (kind == FORM_NUMBER)
        number_parse(answer->text, ARRAY_PUSH(numbers));
    else if (kind == FORM_CHALLENGE)
        spread->bars[!answer->won].count++;
    for (size_t i = 0; kind == FORM_CHOICE && i < spread->bar_count; i++)
        spread->bars[i].count += string_equal(spread->bars[i].label.text, answer->text);
}

GuessSpread results_spread(const Results *results, const Task *task) {
    GuessSpread spread = empty_spread(&task->step.form);
    Guesses numbers = {0};
    for (size_t i = 0; i < results->pupils.count; i++) {
        const Answer *answer = hand_in_find(&results->pupils.items[i].work, task->number);
        if (answer)
            count_answer(&spread, task->step.form.kind, answer, &numbers);
    }
    if (numbers.count > 0)
        spread_numbers(&spread, &numbers);
    ARRAY_FREE(&numbers);
    spread.tallest = 1;
    for (size_t i = 0; i < spread.bar_count; i++)
        if (spread.bars[i].count > spread.tallest)
            spread.tallest = spread.bars[i].count;
    return spread;
}
