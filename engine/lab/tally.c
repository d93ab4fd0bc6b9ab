#include "lab/tally.h"

#include <math.h>
#include <stdlib.h>

#define Z_95 1.96

static void add_deaths(Tally *tally, size_t score, Deaths more) {
    while (tally->deaths.count <= score)
        *ARRAY_PUSH(&tally->deaths) = (Deaths){0, INT64_MAX};
    Deaths *deaths = &tally->deaths.items[score];
    deaths->rounds += more.rounds;
    deaths->first = more.first < deaths->first ? more.first : deaths->first;
}

static bool outranks(const Cause *a, const Cause *b) {
    return a->deaths != b->deaths ? a->deaths > b->deaths : strcmp(a->name.text, b->name.text) < 0;
}

static void add_cause(Tally *tally, Cause more) {
    size_t index = FIND_NAMED(&tally->causes, more.name.text);
    Cause *cause = index == NOT_FOUND ? ARRAY_PUSH(&tally->causes) : &tally->causes.items[index];
    more.deaths += index == NOT_FOUND ? 0 : cause->deaths;
    for (; cause > tally->causes.items && outranks(&more, cause - 1); cause--)
        cause[0] = cause[-1];
    *cause = more;
}

void tally_add(Tally *tally, const Round *round, int64_t index) {
    tally->runs++;
    tally->ticks += round->ticks;
    tally->presses += round->presses;
    tally->surprises += round->surprises;
    if (round->score >= (double)tally->max_score) {
        tally->capped++;
        return;
    }
    add_deaths(tally, (size_t)greater(round->score, 0), (Deaths){1, index});
    add_cause(tally, (Cause){*round->cause.text ? round->cause : name_of(CAUSE_SCRIPT), 1});
}

void tally_merge(Tally *tally, const Tally *more) {
    tally->runs += more->runs;
    tally->capped += more->capped;
    tally->ticks += more->ticks;
    tally->presses += more->presses;
    tally->surprises += more->surprises;
    for (size_t score = 0; score < more->deaths.count; score++)
        add_deaths(tally, score, more->deaths.items[score]);
    for (size_t i = 0; i < more->causes.count; i++)
        add_cause(tally, more->causes.items[i]);
}

void tally_free(Tally *tally) {
    ARRAY_FREE(&tally->deaths);
    ARRAY_FREE(&tally->causes);
}

int64_t tally_deaths_at(const Tally *tally, int64_t score) {
    return (size_t)score < tally->deaths.count ? tally->deaths.items[score].rounds : 0;
}

int64_t tally_highest(const Tally *tally) {
    return tally->capped > 0 ? tally->max_score : (int64_t)tally->deaths.count - 1;
}

static double moment(const Tally *tally, double about, double power) {
    double sum = (double)tally->capped * pow((double)tally->max_score - about, power);
    for (size_t score = 0; score < tally->deaths.count; score++)
        sum += (double)tally->deaths.items[score].rounds * pow((double)score - about, power);
    return sum;
}

// Student's t for 95%, by the start of its expansion about the normal.
static double student(double freedom) {
    return freedom < 2 ? 12.71 : Z_95 + (2.372 + (2.823 + 3.6 / freedom) / freedom) / freedom;
}

Estimate tally_mean(const Tally *tally) {
    double runs = (double)tally->runs, mean = moment(tally, 0, 1) / runs;
    if (runs < 2)
        return (Estimate){mean, NAN, NAN};
    double spread = student(runs - 1) * sqrt(moment(tally, mean, 2) / (runs - 1) / runs);
    return (Estimate){mean, greater(mean - spread, 0),
                      lesser(mean + spread, (double)tally->max_score)};
}

// Of the round that is `rank` from the worst, counting from 0.
static int64_t ranked_score(const Tally *tally, int64_t rank) {
    for (size_t score = 0; score < tally->deaths.count; score++) {
        rank -= tally->deaths.items[score].rounds;
        if (rank < 0)
            return (int64_t)score;
    }
    return tally_highest(tally);
}

int64_t tally_quantile(const Tally *tally, double share) {
    return ranked_score(tally, (int64_t)(share * (double)tally->runs));
}

Estimate tally_median(const Tally *tally) {
    double runs = (double)tally->runs, median = (double)tally_quantile(tally, 0.5);
    int64_t rank = (int64_t)floor((runs - 1 - Z_95 * sqrt(runs)) / 2);
    if (rank < 0)
        return (Estimate){median, NAN, NAN};
    return (Estimate){median, (double)ranked_score(tally, rank),
                      (double)ranked_score(tally, tally->runs - 1 - rank)};
}

double tally_smooth_median(const Tally *tally) {
    double runs = (double)tally->runs, below = 0;
    int64_t median = tally_quantile(tally, 0.5);
    if (median >= tally->max_score) // as if the risk stayed what it had been
        return (double)median * greater(log(0.5) / log((double)tally->capped / (runs + 1)), 1);
    for (int64_t score = 0; score < median; score++)
        below += (double)tally_deaths_at(tally, score);
    return (double)median - 0.5 + (runs / 2 - below) / (double)tally_deaths_at(tally, median);
}

int64_t tally_typical_death(const Tally *tally) {
    int64_t median = tally_quantile(tally, 0.5), typical = -1, nearest = INT64_MAX;
    for (int64_t score = 0; score < (int64_t)tally->deaths.count; score++) {
        if (tally_deaths_at(tally, score) > 0 && llabs(score - median) < nearest) {
            nearest = llabs(score - median);
            typical = tally->deaths.items[score].first;
        }
    }
    return typical;
}

Estimate estimate_share(int64_t part, int64_t whole) {
    double count = (double)whole, share = (double)part / count, pull = Z_95 * Z_95 / count;
    double middle = (share + pull / 2) / (1 + pull);
    double spread = Z_95 * sqrt((share * (1 - share) + pull / 4) / count) / (1 + pull);
    return (Estimate){share, greater(middle - spread, 0), lesser(middle + spread, 1)};
}

bool tally_next_stretch(const Tally *tally, Stretch *stretch, int64_t length) {
    int64_t tries = 0;
    stretch->first = stretch->end;
    stretch->reached = stretch->alive;
    for (; stretch->end < stretch->first + length && stretch->end < tally->max_score;
         stretch->end++) {
        tries += stretch->alive;
        stretch->alive -= tally_deaths_at(tally, stretch->end);
    }
    if (tries > 0)
        stretch->risk = estimate_share(stretch->reached - stretch->alive, tries);
    return tries > 0;
}

void tally_describe_causes(const Tally *tally, Text *text) {
    if (tally->causes.count == 0)
        text_add_string(text, "nothing");
    for (size_t i = 0; i < tally->causes.count; i++) {
        const Cause *cause = &tally->causes.items[i];
        double percent = 100 * (double)cause->deaths / (double)(tally->runs - tally->capped);
        text_add_string(text, i > 0 ? ", " : "");
        text_add_printable(text, cause->name.text);
        text_add_format(text, " %.*f%%", percent < 1, percent);
    }
}
