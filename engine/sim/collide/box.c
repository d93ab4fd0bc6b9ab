#include "sim/collide/box.h"

// A share of a tick.
typedef struct {
    double from, to;
} Interval;

// Keeps the part of `when` in which a depth, going steadily from `was` to `is`, is above zero.
static Interval while_positive(Interval when, double was, double is) {
    if (was <= 0 && is <= 0)
        return (Interval){1, 0};
    if (was <= 0)
        when.from = greater(when.from, was / (was - is));
    else if (is <= 0)
        when.to = lesser(when.to, was / (was - is));
    return when;
}

bool box_swept_overlaps(Box a_was, Box a, Box b_was, Box b) {
    if (box_overlaps(a, b))
        return true;
    Interval when = {0, 1};
    when = while_positive(when, a_was.right - b_was.left, a.right - b.left);
    when = while_positive(when, b_was.right - a_was.left, b.right - a.left);
    when = while_positive(when, a_was.bottom - b_was.top, a.bottom - b.top);
    when = while_positive(when, b_was.bottom - a_was.top, b.bottom - a.top);
    return when.from < when.to;
}
