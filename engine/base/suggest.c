#include "base/suggest.h"

#include "base/text.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST = 127, FEW_CHOICES = 12 };

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

// Counts the letters to add, drop, change or swap to turn `a` into `b`.
static size_t edit_distance(const char *a, const char *b) {
    size_t rows = smaller(strlen(a), LONGEST), columns = smaller(strlen(b), LONGEST);
    uint8_t cost[LONGEST + 1][LONGEST + 1];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            size_t best = i + j;
            if (i > 0 && j > 0) {
                best = smaller(cost[i - 1][j], cost[i][j - 1]) + 1;
                best = smaller(best, (size_t)cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            }
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1]))
                best = smaller(best, (size_t)cost[i - 2][j - 2] + 1);
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[rows][columns];
}

Suggestion suggest_for(const char *wanted) {
    return (Suggestion){.wanted = wanted, .distance = SIZE_MAX};
}

void suggest_offer(Suggestion *suggestion, const char *name) {
    string_append(suggestion->choices, sizeof suggestion->choices, "%s%s",
                  suggestion->offered++ ? ", " : "", name);

    size_t length = strlen(suggestion->wanted), distance = edit_distance(suggestion->wanted, name);
    bool abbreviated = length >= 3 && string_starts_with(name, suggestion->wanted);
    if (distance < suggestion->distance && (distance <= (length + 1) / 3 || abbreviated)) {
        suggestion->distance = distance;
        string_format(suggestion->closest, sizeof suggestion->closest, "%s", name);
    }
}

const char *suggest_hint(Suggestion *suggestion) {
    char *hint = suggestion->hint;
    if (suggestion->distance != SIZE_MAX)
        string_format(hint, sizeof suggestion->hint, "; did you mean '%s'?", suggestion->closest);
    else if (suggestion->offered > 0 && suggestion->offered <= FEW_CHOICES)
        string_format(hint, sizeof suggestion->hint, "; choose from %s", suggestion->choices);
    return hint;
}
