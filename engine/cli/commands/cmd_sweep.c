#include "cli/lab_options.h"
#include "lab/chart/chart_sweep.h"
#include "lab/flap/narrowing.h"

#include <inttypes.h>
#include <math.h>

static const Option OPTION_VARY = {"vary", "NAME=FROM:TO:COUNT",
                                   "the values to try, or NAME=A,B,C; may be repeated", 0};
static const Option OPTION_RUNS = {"runs", "N", "rounds for each set of values (default 500)", 0};
static const Option OPTION_CSV = {"csv", "FILE", "write the rows here rather than to stdout", 0};
static const Option OPTION_SHARD = {"shard", "K/N", "do only the Kth of N parts of the grid", 0};

typedef struct {
    Lab lab;
    Sweep sweep;
    Text heading;
} Run;

static bool is_set(const Arguments *arguments, const char *name) {
    Setting setting;
    for (size_t i = 0; i < arguments->options.count; i++)
        if (arguments->options.items[i].option == &OPTION_SET &&
            setting_parse(arguments->options.items[i].value, &setting,
                          IGNORE_ERROR("it has been read before")) &&
            string_equal(setting.name.text, name))
            return true;
    return false;
}

static bool read_grid(Run *run, const Arguments *arguments, Error *error) {
    const Tunables *tunables = game_tunables(session_game(run->lab.session));
    for (size_t i = 0; i < arguments->options.count; i++) {
        const GivenOption *given = &arguments->options.items[i];
        if (given->option == &OPTION_VARY &&
            !grid_add(&run->sweep.grid, tunables, given->value, error))
            return FAIL_AT(error, "--vary %.80s", given->value);
    }
    for (size_t i = 0; i < run->sweep.grid.count; i++) {
        const char *name = run->sweep.grid.items[i].tunable->name.text;
        if (is_set(arguments, name))
            return FAIL_VALUE(error, "--set %s does nothing, because --vary gives it its values",
                              name);
    }
    if (run->sweep.grid.count == 0)
        return FAIL_VALUE(error, "say what to vary, as in --vary NAME=FROM:TO:COUNT");
    return !option_text(arguments, &OPTION_PLOT) ||
           chart_sweep_maps(&run->sweep.grid) <= MAX_HEAT_MAPS ||
           FAIL_VALUE(error,
                      "--plot draws a map of the first two tunables for each combination of the "
                      "others, and at most %d maps",
                      MAX_HEAT_MAPS);
}

// A shard's cells are consecutive, so the shards' rows can simply be joined in order.
static bool read_shard(Sweep *sweep, const char *text, Error *error) {
    char copy[64], *parts[2];
    double index = 0, count = 0;
    if (!string_format(copy, sizeof copy, "%s", text) || split_text(copy, '/', parts, 2) != 2 ||
        !number_parse(parts[0], &index) || !number_parse(parts[1], &count) ||
        index != floor(index) || count != floor(count) || index < 1 || index > count || count > 1e9)
        return FAIL_VALUE(error, "--shard needs K/N with K from 1 to N, as in 2/8, not '%s'", text);
    uint64_t cells = grid_cells(&sweep->grid);
    sweep->first = cells * ((uint64_t)index - 1) / (uint64_t)count;
    sweep->count = cells * (uint64_t)index / (uint64_t)count - sweep->first;
    return true;
}

// Rows.

static void add_csv_row(Text *out, const Sweep *sweep, size_t row) {
    const Trial *trial = &sweep->trials[row];
    for (size_t along = 0; along < sweep->grid.count; along++) {
        Name value = grid_setting(&sweep->grid, sweep->first + row, along).value;
        bool choice = sweep->grid.items[along].tunable->type == TUNABLE_CHOICE;
        (choice ? text_add_csv_cell : text_add_string)(out, value.text);
        text_add_string(out, ",");
    }
    if (!sweep->reaches)
        text_add_format(out, "%s,", trial->skill.name.text);
    for (size_t column = 0; column < sweep_columns(sweep); column++) {
        double value = sweep_figure(sweep, row, column);
        text_add_format(out, "%s,", isnan(value) ? "" : lab_number(value).text);
    }
    if (trial->remark)
        text_add_csv_cell(out, trial->remark);
    text_add_string(out, "\n");
}

static void add_heading(Text *out, const char *name) {
    bool plain = !name[strspn(name, "abcdefghijklmnopqrstuvwxyz_")];
    (plain ? text_add_string : text_add_csv_cell)(out, name);
}

static bool write_csv(const Sweep *sweep, const char *path, Error *error) {
    Text out = {0};
    for (size_t along = 0; along < sweep->grid.count; along++) {
        text_add_csv_cell(&out, sweep->grid.items[along].tunable->name.text);
        text_add_string(&out, ",");
    }
    text_add_string(&out, sweep->reaches ? "" : "bot,");
    for (size_t column = 0; column < sweep_columns(sweep); column++) {
        add_heading(&out, sweep_column_name(sweep, column).text);
        text_add_string(&out, ",");
    }
    text_add_string(&out, "note\n");
    for (size_t row = 0; row < sweep->count; row++)
        if (sweep->trials[row].status != TRIAL_UNFINISHED)
            add_csv_row(&out, sweep, row);
    bool written = file_write(path, out.bytes, out.length, error);
    text_free(&out);
    return written;
}

static void add_json_row(Text *out, const Sweep *sweep, size_t row) {
    const Trial *trial = &sweep->trials[row];
    json_begin_object(out, NULL);
    json_begin_object(out, "values");
    for (size_t along = 0; along < sweep->grid.count; along++) {
        Setting setting = grid_setting(&sweep->grid, sweep->first + row, along);
        bool choice = sweep->grid.items[along].tunable->type == TUNABLE_CHOICE;
        (choice ? json_put_string : json_put_encoded)(out, setting.name.text, setting.value.text);
    }
    json_end_object(out);
    for (size_t column = 0; column < sweep_columns(sweep); column++)
        json_put_encoded(out, sweep_column_name(sweep, column).text,
                         lab_number(sweep_figure(sweep, row, column)).text);
    json_put_string(out, "note", trial->remark ? trial->remark : "");
    json_end_object(out);
}

static void print_as_json(const Run *run) {
    Text out = {0};
    json_begin_object(&out, NULL);
    if (!run->sweep.reaches)
        json_put_string(&out, "bot", run->lab.skill.name.text);
    json_begin_array(&out, "rows");
    for (size_t row = 0; row < run->sweep.count; row++)
        if (run->sweep.trials[row].status != TRIAL_UNFINISHED)
            add_json_row(&out, &run->sweep, row);
    json_end_array(&out);
    json_end_object(&out);
    print_json(&out);
}

static void draw_plot(const void *context, Ui *ui, Rect area) {
    const Run *run = context;
    chart_sweep(ui, area, text_string(&run->heading), &run->sweep);
}

static bool write_results(Run *run, const Arguments *arguments, Error *error) {
    const char *csv = option_text(arguments, &OPTION_CSV),
               *plot = option_text(arguments, &OPTION_PLOT);
    bool json = option_text(arguments, &OPTION_JSON);
    if (json)
        print_as_json(run);
    lab_describe_game(session_game(run->lab.session), &run->heading);
    if (!run->sweep.reaches)
        text_add_format(&run->heading, ": %" PRId64 " rounds each by %s", run->lab.runs,
                        skill_describe(&run->lab.skill).text);
    return ((json && !csv) || write_csv(&run->sweep, csv ? csv : "-", error)) &&
           (!plot ||
            lab_save_plot(plot, chart_sweep_size(&run->sweep.grid), draw_plot, run, error));
}

// Says what a reader of the rows might miss.
static bool conclude(const Sweep *sweep, Error *error) {
    size_t counts[TRIAL_FAILED + 1] = {0};
    const char *remarks[TRIAL_FAILED + 1] = {0};
    for (size_t row = sweep->count; row-- > 0;) {
        counts[sweep->trials[row].status]++;
        remarks[sweep->trials[row].status] = sweep->trials[row].remark;
    }
    char narrowed[200];
    if (sweep_describe_narrowing(sweep, narrowed, sizeof narrowed))
        report("%s", narrowed);
    if (counts[TRIAL_UNABLE] > 0 && counts[TRIAL_UNABLE] == sweep->count)
        return FAIL(error, "%s", remarks[TRIAL_UNABLE]);
    for (TrialStatus status = TRIAL_DOUBTFUL; status <= TRIAL_UNABLE; status++)
        if (counts[status] > 0)
            report("in %zu of %zu rows, %s", counts[status], sweep->count, remarks[status]);
    if (counts[TRIAL_UNFINISHED] > 0)
        return FAIL(error, "interrupted: kept %zu of %zu rows",
                    sweep->count - counts[TRIAL_UNFINISHED], sweep->count);
    return counts[TRIAL_FAILED] == 0 ||
           FAIL(error, "%s (in %zu of %zu rows)", remarks[TRIAL_FAILED], counts[TRIAL_FAILED],
                sweep->count);
}

static bool sweep_grid(Run *run, const Arguments *arguments, Error *error) {
    Lab *lab = &run->lab;
    run->sweep.narrower = narrowing_switch(game_tunables(session_game(lab->session)));
    sweep_plan(&run->sweep, &(Trial){lab->start, lab->skill, lab->runs,
                                     .tally = {lab->max_score, .metric = lab->metric}});
    if (lab->explores)
        sweep_explore(&run->sweep, &lab->search, &lab->crew);
    else
        trials_run(run->sweep.trials, run->sweep.count, &lab->crew);
    lab_clear_progress(lab);
    return write_results(run, arguments, error) && conclude(&run->sweep, error);
}

static bool run_sweep(const Arguments *arguments, Error *error) {
    Run run = {.lab.runs = 500};
    const char *shard = option_text(arguments, &OPTION_SHARD);
    bool done =
        outputs_check(arguments, (const Option *const[]){&OPTION_CSV, &OPTION_PLOT, NULL}, error) &&
        lab_open(&run.lab, arguments, &OPTION_RUNS, error) &&
        lab_check_mode(&run.lab, arguments, error) && read_grid(&run, arguments, error) &&
        read_shard(&run.sweep, shard ? shard : "1/1", error) && sweep_grid(&run, arguments, error);
    sweep_free(&run.sweep);
    text_free(&run.heading);
    lab_close(&run.lab);
    return done;
}

const Command command_sweep = {
    .name = "sweep",
    .operands = "GAME",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "measure the difficulty over a grid of values",
    .options =
        (const Option *const[]){&OPTION_VARY, &OPTION_RUNS, &OPTION_MEASURE, &OPTION_CSV,
                                &OPTION_PLOT, &OPTION_SHARD, BOT_OPTIONS, &OPTION_MAX_SCORE,
                                SEARCH_OPTIONS, GAME_OPTIONS, &OPTION_JOBS, &OPTION_JSON, NULL},
    .run = run_sweep,
};
