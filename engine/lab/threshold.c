#include "lab/threshold.h"

#include "lab/grid.h"
#include "lab/start.h"

#include <math.h>

// A search tells little about values that are closer than this share of the range.
#define FINEST 0.002

typedef struct {
    Threshold *threshold;
    const GameStart *start;
    Search search;
    const Crew *crew;
    Error *error;
    bool failed;
} Bisection;

static bool reaches(Bisection *bisection, double value) {
    if (bisection->failed)
        return false;
    Setting setting = knob_setting(&bisection->threshold->knob, value);
    GameStart start = start_with(bisection->start, &(Settings){&setting, 1, 1});
    Reach reach = {0};
    Error *error = bisection->error;
    bisection->failed = !(explore(&start, &bisection->search, bisection->crew, &reach, error) &&
                          (reach.status != SEARCH_GOING || FAIL(error, "interrupted")) &&
                          (reach_has_goal(&reach) || reach_met_no_error(&reach, error)));
    bool reached = !bisection->failed && reach_has_goal(&reach);
    bisection->threshold->tries++;
    reach_free(&reach);
    setup_release(start.setup);
    return reached;
}

static void narrow(Bisection *bisection) {
    Threshold *threshold = bisection->threshold;
    Knob *knob = &threshold->knob;
    double step = greater(knob->quantum, pow(10, ceil(log10(FINEST * (knob->high - knob->low)))));
    while (!bisection->failed) {
        double middle = without_dust(round((knob->value + threshold->lost) / 2 / step) * step);
        if (!((middle - knob->value) * (threshold->lost - middle) > 0))
            return;
        *(reaches(bisection, middle) ? &knob->value : &threshold->lost) = middle;
    }
}

bool threshold_find(Threshold *threshold, const GameStart *start, const Search *search,
                    const Crew *crew, Error *error) {
    Bisection bisection = {threshold, start, *search, crew, .error = error};
    bisection.search.stops_at_goal = true;
    Knob *knob = &threshold->knob;
    bool low_first = fabs(knob->low) <= fabs(knob->high);
    double near = low_first ? knob->low : knob->high, far = low_first ? knob->high : knob->low;
    double present = clamp(knob->was, knob->low, knob->high);
    bool at_present = reaches(&bisection, present);
    bool at_near = near == present ? at_present : reaches(&bisection, near);
    bool at_far =
        far == present || (at_present && !at_near) ? at_present : reaches(&bisection, far);
    threshold->reached = at_present || at_near || at_far;
    knob->value = at_present ? present : at_near ? near : far;
    threshold->lost = !at_present ? present : !at_near ? near : !at_far ? far : NAN;
    if (isnan(threshold->lost))
        knob->value = near;
    else if (threshold->reached)
        narrow(&bisection);
    else
        knob->value = knob->was;
    return !bisection.failed;
}
