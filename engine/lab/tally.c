#include "lab/tally.h"

#include <math.h>
#include <stdlib.h>

#define Z_95 1.96

static void add_endings(Tally *tally, size_t score, Endings more) {
    while (tally->endings.count <= score)
        *ARRAY_PUSH(&tally->endings) = (Endings){.first = INT64_MAX};
    Endings *endings = &tally->endings.items[score];
    endings->rounds += more.rounds;
    endings->wins += more.wins;
    endings->on_point += more.on_point;
    endings->first = more.first < endings->first ? more.first : endings->first;
}

static bool outranks(const Cause *a, const Cause *b) {
    return a->deaths != b->deaths ? a->deaths > b->deaths : strcmp(a->name.text, b->name.text) < 0;
}

static void add_cause(Tally *tally, Cause more) {
    size_t index = FIND_NAMED(&tally->causes, more.name.text);
    Cause *cause = index == NOT_FOUND ? ARRAY_PUSH(&tally->causes) : &tally->causes.items[index];
    more.deaths += index == NOT_FOUND ? 0 : cause->deaths;
    more.on_point += index == NOT_FOUND ? 0 : cause->on_point;
    for (; cause > tally->causes.items && outranks(&more, cause - 1); cause--)
        cause[0] = cause[-1];
    *cause = more;
}

void tally_add(Tally *tally, const Round *round, int64_t index) {
    tally->runs++;
    tally->ticks += round->ticks;
    tally->presses += round->presses;
    tally->surprises += round->surprises;
    double value = tally->metric.kind == METRIC_TIME ? round->seconds : round->reading;
    if ((tally->metric.kind == METRIC_TIME || tally->metric.kind == METRIC_READOUT) &&
        !isnan(value))
        *ARRAY_PUSH(&tally->values) = value;
    bool won = round->end == ROUND_WON;
    tally->wins += won;
    if (round->score >= (double)tally->max_score) {
        tally->capped++;
        return;
    }
    add_endings(tally, (size_t)greater(round->score, 0),
                (Endings){1, won, round->on_point, won ? INT64_MAX : index});
    if (!won)
        add_cause(tally, (Cause){*round->cause.text ? round->cause : name_of(CAUSE_SCRIPT), 1,
                                 round->on_point});
}

void tally_merge(Tally *tally, const Tally *more) {
    tally->runs += more->runs;
    tally->capped += more->capped;
    tally->wins += more->wins;
    tally->ticks += more->ticks;
    tally->presses += more->presses;
    tally->surprises += more->surprises;
    for (size_t score = 0; score < more->endings.count; score++)
        add_endings(tally, score, more->endings.items[score]);
    for (size_t i = 0; i < more->causes.count; i++)
        add_cause(tally, more->causes.items[i]);
    for (size_t i = 0; i < more->values.count; i++)
        *ARRAY_PUSH(&tally->values) = more->values.items[i];
}

static void find_wins(Tally *tally) {
    int64_t on_point = 0;
    for (size_t score = 0; score < tally->endings.count; score++)
        on_point += tally->endings.items[score].on_point;
    Endings *top = on_point > 0 ? &tally->endings.items[tally->endings.count - 1] : NULL;
    if (!top || tally->capped > 0 || top->on_point != on_point || top->rounds != on_point)
        return;
    *top = (Endings){on_point, .wins = on_point, .first = INT64_MAX};
    tally->wins = on_point;
    size_t count = tally->causes.count;
    tally->causes.count = 0;
    for (size_t i = 0; i < count; i++) {
        Cause cause = tally->causes.items[i];
        if (cause.deaths > cause.on_point)
            add_cause(tally, (Cause){cause.name, cause.deaths - cause.on_point, 0});
    }
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

void tally_settle(Tally *tally) {
    find_wins(tally);
    if (tally->values.count > 0)
        qsort(tally->values.items, tally->values.count, sizeof(double), ascending);
}

void tally_free(Tally *tally) {
    ARRAY_FREE(&tally->values);
    ARRAY_FREE(&tally->endings);
    ARRAY_FREE(&tally->causes);
}

int64_t tally_ended_at(const Tally *tally, int64_t score) {
    return (size_t)score < tally->endings.count ? tally->endings.items[score].rounds : 0;
}

int64_t tally_deaths_at(const Tally *tally, int64_t score) {
    int64_t ended = tally_ended_at(tally, score);
    return ended > 0 ? ended - tally->endings.items[score].wins : 0;
}

int64_t tally_highest(const Tally *tally) {
    return tally->capped > 0 ? tally->max_score : (int64_t)tally->endings.count - 1;
}

static double moment(const Tally *tally, double about, double power) {
    double sum = (double)tally->capped * pow((double)tally->max_score - about, power);
    for (size_t score = 0; score < tally->endings.count; score++)
        sum += (double)tally->endings.items[score].rounds * pow((double)score - about, power);
    return sum;
}

// Student's t for 95%, by the start of its expansion about the normal.
static double student(double freedom) {
    return freedom < 2 ? 12.71 : Z_95 + (2.372 + (2.823 + 3.6 / freedom) / freedom) / freedom;
}

// `squares` is the sum of the squared distances from the mean.
static Estimate estimate_mean(double mean, double squares, double count) {
    double spread = count < 2 ? NAN : student(count - 1) * sqrt(squares / (count - 1) / count);
    return (Estimate){mean, mean - spread, mean + spread};
}

Estimate tally_mean(const Tally *tally) {
    double runs = (double)tally->runs, mean = moment(tally, 0, 1) / runs;
    Estimate estimate = estimate_mean(mean, moment(tally, mean, 2), runs);
    if (runs < 2)
        return estimate;
    return (Estimate){mean, greater(estimate.low, 0),
                      lesser(estimate.high, (double)tally->max_score)};
}

// Of the round that is `rank` from the worst, counting from 0.
static int64_t ranked_score(const Tally *tally, int64_t rank) {
    for (size_t score = 0; score < tally->endings.count; score++) {
        rank -= tally->endings.items[score].rounds;
        if (rank < 0)
            return (int64_t)score;
    }
    return tally_highest(tally);
}

int64_t tally_quantile(const Tally *tally, double share) {
    return ranked_score(tally, (int64_t)(share * (double)tally->runs));
}

// How far from each end of a sorted sample the median's interval lies; negative if it has none.
static int64_t interval_rank(double count) {
    return (int64_t)floor((count - 1 - Z_95 * sqrt(count)) / 2);
}

Estimate tally_median(const Tally *tally) {
    double median = (double)tally_quantile(tally, 0.5);
    int64_t rank = interval_rank((double)tally->runs);
    if (rank < 0)
        return (Estimate){median, NAN, NAN};
    return (Estimate){median, (double)ranked_score(tally, rank),
                      (double)ranked_score(tally, tally->runs - 1 - rank)};
}

static Estimate median_of(const double *sorted, size_t count) {
    int64_t rank = interval_rank((double)count);
    return (Estimate){sorted[count / 2], rank < 0 ? NAN : sorted[rank],
                      rank < 0 ? NAN : sorted[count - 1 - (size_t)rank]};
}

static Estimate mean_of(const double *values, size_t count) {
    double sum = 0, squares = 0;
    for (size_t i = 0; i < count; i++)
        sum += values[i];
    double mean = sum / (double)count;
    for (size_t i = 0; i < count; i++)
        squares += (values[i] - mean) * (values[i] - mean);
    return estimate_mean(mean, squares, (double)count);
}

Estimate tally_figure(const Tally *tally, Statistic statistic) {
    bool median = statistic == STATISTIC_MEDIAN;
    if (tally->metric.kind == METRIC_SCORE)
        return median ? tally_median(tally) : tally_mean(tally);
    if (tally->metric.kind == METRIC_WINS)
        return estimate_share(tally->wins, tally->runs);
    if (tally->values.count == 0)
        return (Estimate){NAN, NAN, NAN};
    return (median ? median_of : mean_of)(tally->values.items, tally->values.count);
}

bool tally_understates(const Tally *tally, Statistic statistic) {
    bool median = statistic == STATISTIC_MEDIAN && tally->metric.kind != METRIC_WINS;
    return tally->metric.kind != METRIC_READOUT &&
           (median ? 2 * tally->capped >= tally->runs : tally->capped > 0);
}

double tally_smooth_median(const Tally *tally) {
    double runs = (double)tally->runs, below = 0;
    int64_t median = tally_quantile(tally, 0.5);
    if (median >= tally->max_score) // as if the risk stayed what it had been
        return (double)median * greater(log(0.5) / log((double)tally->capped / (runs + 1)), 1);
    for (int64_t score = 0; score < median; score++)
        below += (double)tally_ended_at(tally, score);
    return (double)median - 0.5 + (runs / 2 - below) / (double)tally_ended_at(tally, median);
}

int64_t tally_typical_death(const Tally *tally) {
    int64_t median = tally_quantile(tally, 0.5), typical = -1, nearest = INT64_MAX;
    for (int64_t score = 0; score < (int64_t)tally->endings.count; score++) {
        if (tally_deaths_at(tally, score) > 0 && llabs(score - median) < nearest) {
            nearest = llabs(score - median);
            typical = tally->endings.items[score].first;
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
    int64_t tries = 0, deaths = 0;
    stretch->first = stretch->end;
    stretch->reached = stretch->alive;
    for (; stretch->end < stretch->first + length && stretch->end < tally->max_score;
         stretch->end++) {
        tries += stretch->alive;
        deaths += tally_deaths_at(tally, stretch->end);
        stretch->alive -= tally_ended_at(tally, stretch->end);
    }
    if (tries > 0)
        stretch->risk = estimate_share(deaths, tries);
    return tries > 0;
}

void tally_describe_causes(const Tally *tally, Text *text) {
    if (tally->causes.count == 0)
        text_add_string(text, "nothing");
    int64_t deaths = 0;
    for (size_t i = 0; i < tally->causes.count; i++)
        deaths += tally->causes.items[i].deaths;
    for (size_t i = 0; i < tally->causes.count; i++) {
        const Cause *cause = &tally->causes.items[i];
        double percent = 100 * (double)cause->deaths / (double)deaths;
        text_add_string(text, i > 0 ? ", " : "");
        text_add_printable(text, cause->name.text);
        text_add_format(text, " %.*f%%", percent < 1, percent);
    }
}
