// Gauss-Newton on the logarithms of the scores, which are nearly straight in most tunables. Each
// step is the smallest that would do, so the answer stays near the game as it was.
#include "lab/fit.h"

#include "lab/grid.h"

#include <math.h>

enum { MOST_STEPS = 16, SCATTERED = 24, RESTARTS = 3, ROUGH_SHARE = 8, STREAM_FIT = 1001 };
#define NUDGE 0.025      // of a knob's range, to find a slope
#define LONGEST_STEP 0.3 // likewise
#define CLOSE 0.02       // a cost at which there is nothing left to gain
#define ROUGHLY_CLOSE 2.0

// A miss of 1 is as far off as the tolerance allows. The cost is the sum of their squares.
typedef struct {
    double values[MAX_KNOBS];
    double misses[MAX_TARGETS];
    double cost; // infinite where the bot cannot play
} Guess;

typedef double Slopes[MAX_KNOBS][MAX_TARGETS];

typedef struct {
    Fit *fit;
    const Crew *crew;
    int64_t runs;
    bool stopped;
} Solver;

Knob knob_for(const Tunable *tunable) {
    double step = tunable->step > 0 ? tunable->step : (tunable->max - tunable->min) / 100;
    bool whole =
        step >= 1 && step == floor(step) && tunable->file_value == floor(tunable->file_value);
    return (Knob){tunable->name,
                  lesser(tunable->min, tunable->value),
                  greater(tunable->max, tunable->value),
                  whole ? 1 : pow(10, floor(log10(step > 0 ? step : 1)) - 1),
                  tunable->value,
                  tunable->value};
}

static double settled(const Knob *knob, double value) {
    return without_dust(clamp(round(value / knob->quantum) * knob->quantum, knob->low, knob->high));
}

Setting knob_setting(const Knob *knob, double value) {
    return (Setting){knob->name, name_of(number_text(value).text)};
}

static double allowance(const Fit *fit, const Target *target) {
    if (target->metric.kind == METRIC_SCORE)
        return greater(fit->tolerance * target->wanted, 0.5);
    bool absolute = target->metric.kind == METRIC_WINS || target->wanted == 0;
    return greater(fit->tolerance * (absolute ? 1 : fabs(target->wanted)), 1e-9);
}

// A median needs no round to go on for long after the target.
static int64_t cap_for(const Fit *fit, const Target *target, bool final) {
    if (target->metric.kind != METRIC_SCORE)
        return (int64_t)fit->start.start_score + DEFAULT_MAX_SCORE;
    bool brief = target->statistic == STATISTIC_MEDIAN && !final;
    double cap = brief ? 1.5 * target->wanted + 5 : greater(10 * target->wanted, DEFAULT_MAX_SCORE);
    return (int64_t)lesser(fit->start.start_score + cap, HIGHEST_MAX_SCORE);
}

static void make_trials(const Fit *fit, const GameStart *start, const Guess *guess, int64_t runs,
                        Trial *trials) {
    Settings settings = {0};
    for (size_t k = 0; k < fit->knob_count; k++)
        *ARRAY_PUSH(&settings) = knob_setting(&fit->knobs[k], guess->values[k]);
    for (size_t t = 0; t < fit->target_count; t++) {
        const Target *target = &fit->targets[t];
        trials[t] = trial_make(start, &settings, &target->skill, runs,
                               cap_for(fit, target, start != &fit->start));
        trials[t].tally.metric = target->metric;
    }
    ARRAY_FREE(&settings);
}

static double miss_of(const Fit *fit, const Target *target, const Trial *trial) {
    if (!trial_has_figures(trial))
        return INFINITY;
    if (target->metric.kind != METRIC_SCORE)
        return (tally_figure(&trial->tally, target->statistic).value - target->wanted) /
               allowance(fit, target);
    double got = target->statistic == STATISTIC_MEDIAN ? tally_smooth_median(&trial->tally)
                                                       : tally_mean(&trial->tally).value;
    return log((got + 1) / (target->wanted + 1)) * (target->wanted + 1) / allowance(fit, target);
}

static void weigh(Solver *solver, Guess *guesses, size_t count) {
    Fit *fit = solver->fit;
    Trial *trials = memory_zeroed(count * fit->target_count * sizeof *trials), *trial = trials;
    for (size_t i = 0; i < count; i++)
        make_trials(fit, &fit->start, &guesses[i], solver->runs, &trials[i * fit->target_count]);
    solver->stopped =
        solver->stopped || !trials_run(trials, count * fit->target_count, solver->crew);
    for (Guess *guess = guesses; guess < guesses + count; guess++) {
        guess->cost = 0;
        for (size_t t = 0; t < fit->target_count; t++, trial_free(trial++)) {
            guess->misses[t] = miss_of(fit, &fit->targets[t], trial);
            guess->cost += guess->misses[t] * guess->misses[t];
        }
    }
    fit->tries += (int64_t)count;
    memory_free(trials);
}

// How each miss changes over the whole range of each knob.
static void find_slopes(Solver *solver, const Guess *at, Slopes slopes) {
    const Fit *fit = solver->fit;
    Guess sides[2 * MAX_KNOBS] = {0};
    for (size_t i = 0; i < 2 * fit->knob_count; i++) {
        const Knob *knob = &fit->knobs[i / 2];
        double nudge = greater(NUDGE * (knob->high - knob->low), knob->quantum);
        sides[i] = *at;
        sides[i].values[i / 2] = settled(knob, at->values[i / 2] + (i % 2 ? nudge : -nudge));
    }
    weigh(solver, sides, 2 * fit->knob_count);
    for (size_t k = 0; k < fit->knob_count; k++) {
        const Guess *below = isfinite(sides[2 * k].cost) ? &sides[2 * k] : at;
        const Guess *above = isfinite(sides[2 * k + 1].cost) ? &sides[2 * k + 1] : at;
        double run =
            (above->values[k] - below->values[k]) / (fit->knobs[k].high - fit->knobs[k].low);
        for (size_t t = 0; t < fit->target_count; t++)
            slopes[k][t] = run > 0 ? (above->misses[t] - below->misses[t]) / run : 0;
    }
}

// Least squares within the knobs' ranges, one knob at a time. `damping` holds the step back.
static Guess stepped(const Fit *fit, const Guess *from, Slopes slopes, double damping) {
    Guess guess = *from;
    double steps[MAX_KNOBS] = {0};
    for (size_t turn = 0; turn < 2000 * fit->knob_count; turn++) {
        size_t k = turn % fit->knob_count;
        const Knob *knob = &fit->knobs[k];
        double push = damping * steps[k], stiffness = damping, range = knob->high - knob->low;
        for (size_t t = 0; t < fit->target_count; t++) {
            push += slopes[k][t] * guess.misses[t];
            stiffness += slopes[k][t] * slopes[k][t];
        }
        double step = clamp(steps[k] - push / stiffness,
                            greater((knob->low - from->values[k]) / range, -LONGEST_STEP),
                            lesser((knob->high - from->values[k]) / range, LONGEST_STEP));
        for (size_t t = 0; t < fit->target_count; t++)
            guess.misses[t] += slopes[k][t] * (step - steps[k]);
        steps[k] = step;
        guess.values[k] = from->values[k] + step * range;
    }
    for (size_t k = 0; k < fit->knob_count; k++)
        guess.values[k] = settled(&fit->knobs[k], guess.values[k]);
    return guess;
}

// Tries a bold step and then more and more timid ones, until one is a gain.
static bool improve(Solver *solver, Guess *best, Slopes slopes) {
    static const double DAMPINGS[] = {1, 10, 100, 1000, 10000};
    Guess last = *best;
    for (size_t i = 0; i < COUNT_OF(DAMPINGS) && !solver->stopped; i++) {
        Guess next = stepped(solver->fit, best, slopes, DAMPINGS[i]);
        bool moved = false;
        for (size_t k = 0; k < solver->fit->knob_count; k++)
            moved |= next.values[k] != last.values[k];
        last = next;
        if (!moved)
            continue;
        weigh(solver, &next, 1);
        if (next.cost < best->cost) {
            bool worthwhile = next.cost < 0.98 * best->cost;
            *best = next;
            return worthwhile;
        }
    }
    return false;
}

static void descend(Solver *solver, Guess *best) {
    weigh(solver, best, 1);
    Slopes slopes = {{0}};
    for (int step = 0; step < MOST_STEPS && best->cost > CLOSE && isfinite(best->cost); step++) {
        find_slopes(solver, best, slopes);
        if (solver->stopped || !improve(solver, best, slopes))
            return;
    }
}

// For a start on level ground, where every round is lost at once or never, or in the wrong valley.
static void look_elsewhere(Solver *solver, Guess *best) {
    const Fit *fit = solver->fit;
    Random random = random_seeded(fit->start.seed, STREAM_FIT);
    Guess guesses[SCATTERED] = {0};
    for (size_t i = 0; i < SCATTERED; i++) {
        for (size_t k = 0; k < fit->knob_count; k++) {
            double share = k == 0 ? ((double)i + 0.5) / SCATTERED : random_unit(&random);
            guesses[i].values[k] =
                settled(&fit->knobs[k], lerp(fit->knobs[k].low, fit->knobs[k].high, share));
        }
    }
    weigh(solver, guesses, SCATTERED);
    for (int restart = 0; restart < RESTARTS && best->cost > ROUGHLY_CLOSE; restart++) {
        Guess *next = guesses;
        for (Guess *guess = guesses; guess < guesses + SCATTERED; guess++)
            next = guess->cost < next->cost ? guess : next;
        descend(solver, next);
        *best = next->cost < best->cost ? *next : *best;
        next->cost = INFINITY;
    }
}

// The interval counts double, since the search was as much at the mercy of luck as this figure.
static bool may_be_luck(const Fit *fit, const Target *target) {
    Estimate got = target->got;
    double doubt = 2 * (target->wanted > got.value ? got.high - got.value : got.value - got.low);
    return isnan(doubt) || fabs(got.value - target->wanted) <= allowance(fit, target) + doubt;
}

static bool judge_target(Fit *fit, Target *target, const Trial *trial, Error *error) {
    if (!trial_has_figures(trial))
        return FAIL(error, "%s", trial->remark ? trial->remark : "interrupted");
    target->got = tally_figure(&trial->tally, target->statistic);
    target->capped = 2 * trial->tally.capped >= trial->runs;
    target->met = fabs(target->got.value - target->wanted) <= allowance(fit, target);
    fit->reached &= target->met;
    fit->unsure &= may_be_luck(fit, target);
    if (trial->remark)
        string_format(fit->doubt, sizeof fit->doubt, "%s", trial->remark);
    return true;
}

static bool confirm(Solver *solver, const Guess *best, Error *error) {
    Fit *fit = solver->fit;
    GameStart fresh = fit->start;
    fresh.seed = hash_integer(fresh.seed, (uint64_t)fit->tries);
    fit->fresh_runs = 2 * solver->runs;
    for (size_t k = 0; k < fit->knob_count; k++)
        fit->knobs[k].value = best->values[k];
    Trial trials[MAX_TARGETS];
    make_trials(fit, &fresh, best, fit->fresh_runs, trials);
    if (!solver->stopped)
        trials_run(trials, fit->target_count, solver->crew);
    bool judged = fit->reached = fit->unsure = true;
    for (size_t t = 0; t < fit->target_count; t++) {
        judged = judged && judge_target(fit, &fit->targets[t], &trials[t], error);
        trial_free(&trials[t]);
    }
    fit->unsure &= !fit->reached;
    return judged;
}

bool fit_solve(Fit *fit, const Crew *crew, Error *error) {
    Solver solver = {fit, crew, .runs = (fit->runs + ROUGH_SHARE - 1) / ROUGH_SHARE};
    Guess best = {0};
    for (size_t k = 0; k < fit->knob_count; k++)
        best.values[k] = clamp(fit->knobs[k].was, fit->knobs[k].low, fit->knobs[k].high);
    descend(&solver, &best);
    if (best.cost > ROUGHLY_CLOSE)
        look_elsewhere(&solver, &best);
    solver.runs = fit->runs;
    if (best.cost < 10 * ROUGHLY_CLOSE)
        descend(&solver, &best);
    if (!confirm(&solver, &best, error))
        return false;
    if (fit->reached || best.cost > ROUGHLY_CLOSE)
        return true;
    solver.runs *= 4; // so near that it may be luck
    descend(&solver, &best);
    return confirm(&solver, &best, error);
}
