// Tables in the form of CSV that spreadsheets open with a double click: UTF-8 with a byte order
// mark, and CR LF.
#pragma once

#include "base/text.h"

typedef struct {
    Text text;          // the caller frees it, and may empty it between rows
    bool decimal_comma; // and so semicolons between the cells
    bool in_row;
} Csv;

Csv csv_begin(bool decimal_comma);
void csv_add_text(Csv *csv, const char *text);
// `digits` is a number as C prints it, or "" for an empty cell.
void csv_add_number(Csv *csv, const char *digits);
void csv_end_row(Csv *csv);
