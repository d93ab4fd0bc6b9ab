#include "cli/lab_options.h"
#include "lab/grid.h"
#include "lab/threshold.h"
#include "runtime/author/defaults.h"

#include <inttypes.h>
#include <math.h>

#define HIGHEST_TARGET 10000

static const Option OPTION_TARGET = {
    "target", "BOT.median=N", "a result to aim for, or BOT.mean=N, BOT.wins=N%; may be repeated",
    0};
static const Option OPTION_VARY = {"vary", "NAME",
                                   "a tunable to change, or NAME=FROM:TO; may be repeated", 0};
static const Option OPTION_RUNS = {"runs", "N", "rounds for each set of values (default 2000)", 0};
static const Option OPTION_TOLERANCE = {"tolerance", "PERCENT",
                                        "how far a result may be from its target (default 5)", 0};
static const Option OPTION_WRITE = {"write", NULL, "save the values into the script", 0};

static const Name STATISTICS[] = {[STATISTIC_MEDIAN] = {"median"}, [STATISTIC_MEAN] = {"mean"}};

// What follows the bot's name: "median", "time.mean" or "wins".
static bool read_figure(Target *target, char *text, Game *game, Error *error) {
    char *dot = strrchr(text, '.'), *word = string_trim(dot ? dot + 1 : text);
    if (!dot && string_equal(word, "wins")) {
        target->metric.kind = METRIC_WINS;
        target->statistic = STATISTIC_MEAN;
        return true;
    }
    size_t statistic = name_find(STATISTICS, COUNT_OF(STATISTICS), sizeof(Name), word);
    if (statistic == NOT_FOUND)
        return FAIL_VALUE(error, "a target is wins, a median or a mean, not '%s'", word);
    target->statistic = (Statistic)statistic;
    if (dot)
        *dot = '\0';
    return !dot || metric_parse(game, string_trim(text), &target->metric, error);
}

static bool read_wanted(Target *target, char *text, Error *error) {
    MetricKind kind = target->metric.kind;
    char *percent = kind == METRIC_WINS ? strchr(text, '%') : NULL;
    if (percent && !percent[1])
        *percent = '\0';
    if (!number_parse(string_trim(text), &target->wanted))
        return FAIL_VALUE(error, "'%s' is not a number", text);
    target->wanted /= percent ? 100 : 1;
    if (kind == METRIC_WINS && (target->wanted < 0 || target->wanted > 1))
        return FAIL_VALUE(error, "the share of wins should be from 0%% to 100%%, as in 50%%");
    return kind != METRIC_SCORE || (target->wanted >= 0 && target->wanted <= HIGHEST_TARGET) ||
           FAIL_VALUE(error, "the score should be from 0 to %d, not '%s'", HIGHEST_TARGET, text);
}

static bool read_target(Fit *fit, char *text, Game *game, const Arguments *arguments,
                        Error *error) {
    char *sides[2], *dot = NULL;
    if (split_text(text, '=', sides, 2) != 2 || !(dot = strchr(sides[0], '.')))
        return FAIL_VALUE(error, "it should be BOT.median=N, as in novice.median=5");
    if (fit->target_count == MAX_TARGETS)
        return FAIL_VALUE(error, "there can be at most %d targets", MAX_TARGETS);
    Target *target = &fit->targets[fit->target_count++];
    *dot = '\0';
    return read_figure(target, dot + 1, game, error) && read_wanted(target, sides[1], error) &&
           skill_parse(string_trim(sides[0]), &target->skill, error) &&
           skill_read(arguments, &target->skill, error);
}

static bool read_range(Knob *knob, const Tunable *tunable, char *text, Error *error) {
    char *ends[2];
    double from = 0, to = 0;
    if (split_text(text, ':', ends, 2) != 2)
        return FAIL_VALUE(error, "a range to search is FROM:TO");
    if (!tunable_parse(tunable, ends[0], &from, error) ||
        !tunable_parse(tunable, ends[1], &to, error))
        return false;
    knob->low = lesser(from, to);
    knob->high = greater(from, to);
    return true;
}

static bool read_knob(Fit *fit, char *text, const Game *game, Error *error) {
    char *sides[2];
    size_t count = split_text(text, '=', sides, 2);
    const Tunable *tunable = tunables_find(game_tunables(game), sides[0], error);
    if (!tunable)
        return false;
    if (tunable->type != TUNABLE_NUMBER)
        return FAIL_VALUE(error, "only a number can be fitted; use --set for this one");
    if (name_find(fit->knobs, fit->knob_count, sizeof(Knob), sides[0]) != NOT_FOUND)
        return FAIL_VALUE(error, "%s is varied twice", sides[0]);
    if (fit->knob_count == MAX_KNOBS)
        return FAIL_VALUE(error, "at most %d tunables can be fitted at once", MAX_KNOBS);
    Knob *knob = &fit->knobs[fit->knob_count++];
    *knob = knob_for(tunable);
    return (count == 1 || read_range(knob, tunable, sides[1], error)) &&
           (knob->low < knob->high || FAIL_VALUE(error, "that leaves no range to search"));
}

static bool read_fit(Fit *fit, Game *game, const Arguments *arguments, Error *error) {
    bool read = true;
    for (size_t i = 0; i < arguments->options.count && read; i++) {
        const GivenOption *given = &arguments->options.items[i];
        char *text = memory_copy_string(given->value);
        if ((given->option == &OPTION_TARGET && !read_target(fit, text, game, arguments, error)) ||
            (given->option == &OPTION_VARY && !read_knob(fit, text, game, error)))
            read = FAIL_AT(error, "--%s %.80s", given->option->name, given->value);
        memory_free(text);
    }
    double percent = 5;
    read = read && option_number(arguments, &OPTION_TOLERANCE, 0, 100, &percent, error);
    fit->tolerance = percent / 100;
    if (read && option_text(arguments, &OPTION_GOAL))
        return fit->knob_count == 1 || FAIL_VALUE(error, "with --goal, give one --vary NAME");
    return read && ((fit->target_count > 0 && fit->knob_count > 0) ||
                    FAIL_VALUE(error, "say what to aim for and what to change, as in --target "
                                      "novice.median=5 --vary NAME"));
}

static void put_target(Text *out, const Target *target) {
    json_begin_object(out, NULL);
    json_put_string(out, "bot", target->skill.name.text);
    json_put_string(out, "measure", metric_name(&target->metric));
    json_put_string(out, "statistic", STATISTICS[target->statistic].text);
    json_put_number(out, "wanted", target->wanted);
    lab_put_estimate(out, "got", target->got);
    json_put_bool(out, "met", target->met);
    json_end_object(out);
}

static void describe_as_json(Text *out, const Fit *fit) {
    json_begin_object(out, NULL);
    json_begin_object(out, "values");
    for (size_t k = 0; k < fit->knob_count; k++)
        json_put_number(out, fit->knobs[k].name.text, fit->knobs[k].value);
    json_end_object(out);
    json_put_bool(out, "reached", fit->reached);
    json_put_bool(out, "too_few_runs", fit->unsure);
    json_put_bool(out, "reliable", !*fit->doubt);
    json_put_integer(out, "tries", fit->tries);
    json_put_integer(out, "fresh_runs", fit->fresh_runs);
    json_begin_array(out, "targets");
    for (size_t t = 0; t < fit->target_count; t++)
        put_target(out, &fit->targets[t]);
    json_end_array(out);
    json_end_object(out);
    text_add_string(out, "\n");
}

static void describe_target(Text *out, const Target *target) {
    MetricKind kind = target->metric.kind;
    int digits = kind == METRIC_SCORE ? target->statistic == STATISTIC_MEAN : 2;
    text_add_format(out, "  %s", target->skill.name.text);
    if (kind != METRIC_SCORE) {
        text_add_string(out, ".");
        text_add_printable(out, metric_name(&target->metric));
    }
    if (kind != METRIC_WINS)
        text_add_format(out, ".%s", STATISTICS[target->statistic].text);
    text_add_format(out, "  %s%.*f", target->capped ? "at least " : "", digits, target->got.value);
    if (!isnan(target->got.low) && !target->capped)
        text_add_format(out, " (95%% interval %.*f to %.*f)", digits, target->got.low, digits,
                        target->got.high);
    text_add_format(out, ", wanted %s%s\n", number_text(target->wanted).text,
                    target->met ? "" : ": missed");
}

static void describe_as_text(Text *out, const Fit *fit) {
    text_add_format(out, "%s, after %" PRId64 " tries:\n",
                    fit->reached ? "Reached" : "Not reached. The nearest", fit->tries);
    for (const Knob *knob = fit->knobs; knob < fit->knobs + fit->knob_count; knob++) {
        text_add_string(out, "  ");
        text_add_printable(out, knob->name.text);
        text_add_format(
            out, "  %s → %s%s\n", number_text(knob->was).text, number_text(knob->value).text,
            knob->value == knob->low || knob->value == knob->high ? " (the end of its range)" : "");
    }
    text_add_format(out, "On %" PRId64 " fresh seeds:\n", fit->fresh_runs);
    for (size_t t = 0; t < fit->target_count; t++)
        describe_target(out, &fit->targets[t]);
}

// The scores hold only with every override in force, so any that was not fitted is saved too.
static Settings values_to_write(const Fit *fit) {
    Settings values = settings_copy(&fit->start.setup->settings);
    for (const Knob *knob = fit->knobs; knob < fit->knobs + fit->knob_count; knob++)
        settings_put(&values, knob_setting(knob, knob->value));
    return values;
}

// Asked before the search, with values that differ from the script's.
static bool can_write(const Fit *fit, const Game *game, Error *error) {
    Settings values = values_to_write(fit);
    for (const Knob *knob = fit->knobs; knob < fit->knobs + fit->knob_count; knob++)
        settings_put(&values, knob_setting(knob, knob->was == knob->low ? knob->high : knob->low));
    bool can = defaults_writable(game, error) && defaults_keep_savable(game, &values, error);
    ARRAY_FREE(&values);
    return can;
}

static bool write_values(const Fit *fit, const Game *game, Error *error) {
    Settings values = values_to_write(fit);
    Text summary = {0};
    bool written = defaults_write(game, &values, &summary, error);
    fputs(text_string(&summary), stderr);
    text_free(&summary);
    ARRAY_FREE(&values);
    return written;
}

static void describe_threshold_as_json(Text *out, const Threshold *threshold) {
    json_begin_object(out, NULL);
    json_begin_object(out, "values");
    json_put_number(out, threshold->knob.name.text, threshold->knob.value);
    json_end_object(out);
    json_put_bool(out, "reached", threshold->reached);
    json_put_number(out, "not_found_at", threshold->lost);
    json_put_integer(out, "tries", threshold->tries);
    json_end_object(out);
    text_add_string(out, "\n");
}

static void describe_threshold(Text *out, const Threshold *threshold) {
    const Knob *knob = &threshold->knob;
    text_add_format(out, "Reached, after %" PRId64 " searches:\n  ", threshold->tries);
    text_add_printable(out, knob->name.text);
    text_add_format(out, "  %s → %s", number_text(knob->was).text, number_text(knob->value).text);
    if (isnan(threshold->lost))
        text_add_string(out, " (the end of its range)\n");
    else
        text_add_format(out, "\nNo way was found at %s.\n", number_text(threshold->lost).text);
}

static bool solve_for_goal(Lab *lab, Fit *fit, const Arguments *arguments, Error *error) {
    Threshold threshold = {.knob = fit->knobs[0]};
    if (!threshold_find(&threshold, &lab->start, &lab->search, &lab->crew, error))
        return false;
    lab_clear_progress(lab);
    Text out = {0};
    if (option_text(arguments, &OPTION_JSON))
        describe_threshold_as_json(&out, &threshold);
    else if (threshold.reached)
        describe_threshold(&out, &threshold);
    print_text(&out);
    fit->knobs[0] = threshold.knob;
    return threshold.reached ||
           FAIL(error,
                "no way to the goal was found at %s=%s or at either end of its range; try another "
                "with --vary NAME=FROM:TO",
                threshold.knob.name.text, number_text(threshold.knob.was).text);
}

static bool solve_for_targets(Lab *lab, Fit *fit, const Arguments *arguments, Error *error) {
    if (!fit_solve(fit, &lab->crew, error))
        return false;
    lab_clear_progress(lab);
    Text out = {0};
    (option_text(arguments, &OPTION_JSON) ? describe_as_json : describe_as_text)(&out, fit);
    print_text(&out);
    if (*fit->doubt)
        report("%s", fit->doubt);
    const char *unwritten = option_text(arguments, &OPTION_WRITE) ? ", so nothing was written" : "";
    if (fit->unsure)
        return FAIL(error,
                    "too few runs to tell whether the targets can be met%s; try --runs %" PRId64,
                    unwritten, fit->runs < 500 ? 2000 : 4 * fit->runs);
    return fit->reached ||
           FAIL(error,
                "the targets cannot be met by any values that were found%s; vary more "
                "tunables, or widen a range with --vary NAME=FROM:TO",
                unwritten);
}

static bool solve(Lab *lab, const Arguments *arguments, Error *error) {
    Game *game = session_game(lab->session);
    Fit fit = {lab->start, .runs = lab->runs};
    string_format(lab->task, sizeof lab->task, "trying values");
    bool writes = option_text(arguments, &OPTION_WRITE);
    return lab_check_mode(lab, arguments, error) && read_fit(&fit, game, arguments, error) &&
           (!writes || can_write(&fit, game, error)) &&
           (lab->explores ? solve_for_goal : solve_for_targets)(lab, &fit, arguments, error) &&
           (!writes || write_values(&fit, game, error));
}

static bool run(const Arguments *arguments, Error *error) {
    Lab lab = {.runs = 2000};
    bool done = lab_open(&lab, arguments, &OPTION_RUNS, error) && solve(&lab, arguments, error);
    lab_close(&lab);
    return done;
}

const Command command_fit = {
    .name = "fit",
    .operands = "GAME",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "find the values that give the scores you want",
    .options = (const Option *const[]){&OPTION_TARGET, &OPTION_VARY, &OPTION_WRITE,
                                       &OPTION_TOLERANCE, &OPTION_RUNS, &OPTION_BOT_ERROR,
                                       &OPTION_BOT_REACTION, &OPTION_BOT_RECOVERY, SEARCH_OPTIONS,
                                       GAME_OPTIONS, &OPTION_JOBS, &OPTION_JSON, NULL},
    .run = run,
};
