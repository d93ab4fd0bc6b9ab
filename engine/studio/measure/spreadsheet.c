// Spreadsheets: the round, with a row for each tick, and an experiment, with one for each run.
#include "runtime/record/csv.h"
#include "studio/measure/measuring.h"

typedef struct {
    Measuring *measuring;
    Phrases phrases;
    FILE *stream;
    Csv csv;
    Readings columns, readings;
    const Tunable *varied; // by an experiment, and so `value` in this row
    double value;
} Sheet;

static Sheet sheet_begin(const Studio *studio) {
    Measuring *measuring = measuring_of(studio);
    return (Sheet){measuring, studio->ui.phrases, .csv = csv_begin(measuring->decimal_comma)};
}

static void add_heading(Sheet *sheet, const char *owner, const char *name, const char *unit) {
    char heading[3 * sizeof(Name) + 8];
    string_format(heading, sizeof heading, *unit ? "%s%s%s (%s)" : "%s%s%s%s", owner,
                  *owner ? " " : "", phrase_in(sheet->phrases, name), unit);
    csv_add_text(&sheet->csv, heading);
}

static void add_number(Sheet *sheet, double value) {
    char digits[32] = "";
    if (isfinite(value))
        string_format(digits, sizeof digits, "%.10g", fabs(value) < 1e-10 ? 0 : value);
    csv_add_number(&sheet->csv, digits);
}

static void end_row(Sheet *sheet) {
    csv_end_row(&sheet->csv);
    fputs(text_string(&sheet->csv.text), sheet->stream);
    text_clear(&sheet->csv.text);
}

// The step and the values are columns, so that the rows of several runs can be put together.
static void add_setting_headings(Sheet *sheet, const Tunables *tunables) {
    if (*sheet->measuring->step.text)
        add_heading(sheet, "", "lesson step", "");
    for (size_t i = 0; i < tunables->all.count; i++)
        add_heading(sheet, "", tunable_label(&tunables->all.items[i]), tunables->all.items[i].unit);
}

static void add_settings(Sheet *sheet, const Tunables *tunables) {
    if (*sheet->measuring->step.text)
        csv_add_text(&sheet->csv, sheet->measuring->step.text);
    for (size_t i = 0; i < tunables->all.count; i++) {
        const Tunable *tunable = &tunables->all.items[i];
        if (tunable->type == TUNABLE_NUMBER)
            add_number(sheet, tunable == sheet->varied ? sheet->value : tunable->value);
        else
            csv_add_text(&sheet->csv, tunable_text(tunable, tunable->value).text);
    }
}

static void write_headings(Sheet *sheet, Game *game) {
    const World *world = game_world(game);
    const Selection *selection = &sheet->measuring->sampler.selection;
    csv_add_text(&sheet->csv, "tick");
    add_heading(sheet, "", "time", "s");
    for (size_t body = 0; body < selection_body_count(selection); body++)
        for (Quantity quantity = 0; quantity < QUANTITY_COUNT; quantity++)
            add_heading(sheet, selection_body_name(selection, world, body).text,
                        QUANTITIES[quantity].name.text, quantity_unit(world->rules, quantity));
    for (size_t i = 0; i < sheet->columns.count; i++)
        add_heading(sheet, "", sheet->columns.items[i].name.text,
                    sheet->columns.items[i].unit.text);
    add_setting_headings(sheet, game_tunables(game));
    end_row(sheet);
}

static void write_row(void *context, Game *game, const Sample *sample) {
    Sheet *sheet = context;
    add_number(sheet, (double)(sample->tick - game_world(game)->round_since));
    add_number(sheet, sample->seconds);
    for (size_t body = 0; body < selection_body_count(&sheet->measuring->sampler.selection); body++)
        for (Quantity quantity = 0; quantity < QUANTITY_COUNT; quantity++)
            add_number(sheet, sample->bodies[body].values[quantity]);
    bool taken = sheet->columns.count > 0 &&
                 readings_take(game, &sheet->readings,
                               IGNORE_ERROR("the read-outs report it; the cell stays empty"));
    for (size_t i = 0; i < sheet->columns.count; i++) {
        size_t index =
            taken ? FIND_NAMED(&sheet->readings, sheet->columns.items[i].name.text) : NOT_FOUND;
        add_number(sheet, index == NOT_FOUND ? NAN : sheet->readings.items[index].value);
    }
    add_settings(sheet, game_tunables(game));
    end_row(sheet);
}

bool spreadsheet_write(const Studio *studio, const char *path, Error *error) {
    Session *session = studio->session;
    Sheet sheet = sheet_begin(studio);
    FileWriter writer;
    bool written = readings_take(session_game(session), &sheet.columns, error) &&
                   file_begin(&writer, path, error);
    if (written) {
        sheet.stream = writer.stream;
        write_headings(&sheet, session_game(session));
        sampler_replay(&sheet.measuring->sampler, session, write_row, &sheet);
        written = file_commit(&writer, error);
    }
    text_free(&sheet.csv.text);
    ARRAY_FREE(&sheet.columns);
    ARRAY_FREE(&sheet.readings);
    return written;
}

static void write_results(Sheet *sheet, const SheetResults *results, const Tunables *tunables) {
    csv_add_text(&sheet->csv, "run");
    add_heading(sheet, "", results->name, results->unit);
    add_setting_headings(sheet, tunables);
    end_row(sheet);
    for (size_t i = 0; i < results->count; i++) {
        sheet->value = results->trials[i].value;
        add_number(sheet, (double)i + 1);
        add_number(sheet, results->trials[i].result);
        add_settings(sheet, tunables);
        end_row(sheet);
    }
}

bool spreadsheet_write_results(const Studio *studio, SheetResults results, const char *path,
                               Error *error) {
    FileWriter writer;
    if (!file_begin(&writer, path, error))
        return false;
    Sheet sheet = sheet_begin(studio);
    sheet.stream = writer.stream;
    sheet.varied = results.slider;
    write_results(&sheet, &results, studio_tunables(studio));
    text_free(&sheet.csv.text);
    return file_commit(&writer, error);
}

Path spreadsheet_free_path(const Session *session, const char *folder) {
    const char *script = setup_main(game_setup(session_game(session)))->path.text;
    Path name =
        path_stem(string_equal(path_name(script), "main.lua") ? path_folder(script).text : script);
    return file_unused_path(path_join(folder, name.text).text, 1, ".csv");
}

void spreadsheet_capture(Studio *studio, SheetWriter *write) {
    Error error;
    Path path = spreadsheet_free_path(studio->session, folder_for_captures().text);
    bool saved =
        folder_create(path_folder(path.text).text, &error) && write(studio, path.text, &error);
    studio_tell_saved(studio, path.text, saved ? NULL : &error);
}
