#include "base/format/json_writer.h"
#include "cli/command.h"
#include "files/user/catalogue.h"

#include <ctype.h>
#include <string.h>

enum { NAME_COLUMN = 22 };

// A game's own words stay on their line.
static void add_cell(Text *output, const char *text) {
    size_t start = output->length;
    text_add_printable(output, text);
    for (size_t i = start; i < output->length; i++)
        if (isspace((unsigned char)output->bytes[i]))
            output->bytes[i] = ' ';
}

static void add_table(Text *output, const Catalogue *catalogue) {
    for (size_t i = 0; i < catalogue->count; i++) {
        const Listing *listing = &catalogue->items[i];
        const Scan *scan = &listing->scan;
        if (i == 0 || listing->shelf != listing[-1].shelf)
            text_add_format(output, "%s%s\n", i ? "\n" : "", SHELF_NAMES[listing->shelf]);
        text_add_string(output, "  ");
        add_cell(output, path_format("%-*s  ", NAME_COLUMN, listing->name.text).text);
        add_cell(output, *scan->summary ? scan->summary : scan->title);
        text_add_string(output, "\n");
    }
}

static void put_listing(Text *json, const Listing *listing) {
    static const char *const kinds[SHELF_COUNT] = {"game", "variant", "lesson", "own"};
    json_begin_object(json, NULL);
    json_put_string(json, "name", listing->name.text);
    json_put_string(json, "kind", kinds[listing->shelf]);
    json_put_string(json, "title", listing->scan.title);
    json_put_string(json, "summary", listing->scan.summary);
    json_put_string(json, "extends", listing->scan.base.text);
    json_put_string(json, "script", listing->script.text);
    json_end_object(json);
}

static void add_json(Text *output, const Catalogue *catalogue) {
    json_begin_object(output, NULL);
    json_begin_array(output, "games");
    for (size_t i = 0; i < catalogue->count; i++)
        put_listing(output, &catalogue->items[i]);
    json_end_array(output);
    json_end_object(output);
    text_add_string(output, "\n");
}

static bool run(const Arguments *arguments, Error *error) {
    Catalogue catalogue = catalogue_read();
    Text output = {0};
    (option_text(arguments, &OPTION_JSON) ? add_json : add_table)(&output, &catalogue);
    bool written = file_write("-", output.bytes, output.length, error);
    text_free(&output);
    ARRAY_FREE(&catalogue);
    return written;
}

const Command command_list = {
    .name = "list",
    .operands = "",
    .summary = "list the shipped games and lessons, and your own",
    .options = (const Option *const[]){&OPTION_JSON, NULL},
    .run = run,
};
