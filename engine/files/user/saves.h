// What outlasts a run of one game: its best scores, and the data that its script saves. Each write
// merges with the file as it then is, so two copies of Pipit lose nothing.
#pragma once

#include "script/script.h"

typedef struct Saves Saves;

// With no slot, they start empty and are never written. A damaged file is set aside and reported.
Saves *saves_open(const char *slot);
// What a player should be told about opening them, or "".
const char *saves_trouble(const Saves *saves);
void saves_close(Saves *saves);

typedef void DatumVisitor(void *context, const char *key, const char *json);
void saves_each_datum(const Saves *saves, DatumVisitor *visit, void *context);
void saves_put_datum(Saves *saves, const char *key, const char *json);

// Best scores are kept for each set of values.
Name saves_values_key(const Tunables *tunables);
double saves_best(const Saves *saves, const Name *values);
void saves_put_best(Saves *saves, const Name *values, double score);

bool saves_are_pending(const Saves *saves);
bool saves_write(Saves *saves, Error *error);
