#include "runtime/record/csv.h"

Csv csv_begin(bool decimal_comma) {
    Csv csv = {.decimal_comma = decimal_comma};
    text_add_string(&csv.text, "\xEF\xBB\xBF");
    return csv;
}

static void begin_cell(Csv *csv) {
    if (csv->in_row)
        text_add_string(&csv->text, csv->decimal_comma ? ";" : ",");
    csv->in_row = true;
}

void csv_add_text(Csv *csv, const char *text) {
    begin_cell(csv);
    text_add_csv_cell(&csv->text, text);
}

void csv_add_number(Csv *csv, const char *digits) {
    begin_cell(csv);
    for (; *digits; digits++)
        text_add(&csv->text, *digits == '.' && csv->decimal_comma ? "," : digits, 1);
}

void csv_end_row(Csv *csv) {
    text_add_string(&csv->text, "\r\n");
    csv->in_row = false;
}
