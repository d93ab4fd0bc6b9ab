#include "lab/flap/track.h"

#include <math.h>

typedef enum { FIT_CLEAR, FIT_TOO_HIGH, FIT_TOO_LOW } Clearance;

void track_prepare(Track *track, size_t memory, size_t presses) {
    ARRAY_RESERVE(&track->arcs, presses);
    track->tried.items = memory_zeroed(memory * sizeof(Hash));
    track->tried.count = memory;
}

void track_free(Track *track) {
    ARRAY_FREE(&track->arcs);
    ARRAY_FREE(&track->tried);
}

static Clearance between(double y, double top, double bottom) {
    return y < top ? FIT_TOO_HIGH : y > bottom ? FIT_TOO_LOW : FIT_CLEAR;
}

static Clearance clearance(const TrackQuery *query, const Slice *slice, double was, double y) {
    for (size_t i = 0; i < slice->edge_count; i++) {
        const Edge *edge = &slice->edges[i];
        Clearance found = between(lerp(was, y, edge->share), edge->top + query->margin,
                                  edge->bottom - query->margin);
        if (found != FIT_CLEAR)
            return found;
    }
    return between(y, greater(slice->top + query->margin, query->flight->ceiling),
                   lesser(slice->bottom - query->margin, query->flight->floor));
}

static Arc fall(Track *track, const TrackQuery *query, Motion from, size_t begins, size_t first) {
    const Flight flight = *query->flight;
    Arc arc = {.from = from, .begins = begins, .first = first, .ideal = SIZE_MAX};
    Motion motion = from;
    Clearance found = FIT_CLEAR;
    size_t tick = begins;
    for (; tick < query->length && found == FIT_CLEAR; tick++) {
        const Slice *slice = &query->slices[tick];
        if (arc.ideal == SIZE_MAX && tick >= first &&
            flight_wants_press(&flight, motion, slice->aim))
            arc.ideal = tick;
        double was = motion.y;
        motion = flight_step(&flight, motion);
        found = clearance(query, slice, was, motion.y);
    }
    arc.finishes = found == FIT_CLEAR;
    size_t survived = arc.finishes ? tick : tick - 1;
    track->furthest = survived > track->furthest ? survived : track->furthest;
    // A press only takes the player higher, so it cannot mend a fall that is too high already.
    bool no_press_helps = found == FIT_TOO_HIGH || (arc.finishes && arc.ideal == SIZE_MAX);
    arc.end = no_press_helps || tick < first ? first : tick;
    arc.ideal = arc.ideal < arc.end ? arc.ideal : arc.end - 1;
    return arc;
}

// The ideal tick, then one earlier, one later, two earlier and so on. False when all are tried.
static bool next_press(Arc *arc, size_t *tick) {
    if (arc->tries == arc->end - arc->first)
        return false;
    size_t before = arc->ideal - arc->first, after = arc->end - 1 - arc->ideal, try = arc->tries++;
    if (try > 2 * after)
        *tick = arc->end - 1 - try;
    else if (try > 2 * before)
        *tick = arc->first + try;
    else
        *tick = try % 2 ? arc->ideal - (try + 1) / 2 : arc->ideal + try / 2;
    return true;
}

static Motion pressed_at(const Flight *flight, const Arc *arc, size_t tick) {
    Motion motion = arc->from;
    for (size_t i = arc->begins; i < tick; i++)
        motion = flight_step(flight, motion);
    return flight_press(flight, motion);
}

static bool is_new(Track *track, double grain, size_t tick, Motion motion) {
    if (grain > 0)
        motion = (Motion){floor(motion.y / grain), floor(motion.vy * 8 / grain)};
    Hash key = hash_number(hash_number(hash_integer(HASH_START, tick), motion.y), motion.vy);
    Hash *slot = &track->tried.items[key & (track->tried.count - 1)];
    bool fresh = *slot != key + track->searches; // so what earlier searches left counts as empty
    *slot = key + track->searches;
    return fresh;
}

TrackResult track_find(Track *track, const TrackQuery *query) {
    track->searches++;
    track->furthest = track->arcs.count = 0;
    *ARRAY_PUSH(&track->arcs) = fall(track, query, query->start, 0, query->wait);
    for (size_t effort = 0; track->arcs.count > 0;) {
        Arc *arc = &track->arcs.items[track->arcs.count - 1];
        size_t tick = 0;
        if (!next_press(arc, &tick)) {
            if (arc->finishes)
                return TRACK_FOUND;
            track->arcs.count--;
            continue;
        }
        Motion motion = pressed_at(query->flight, arc, tick);
        if (!is_new(track, query->grain, tick, motion))
            continue;
        if (effort++ == query->effort)
            return TRACK_GAVE_UP;
        *ARRAY_PUSH(&track->arcs) = fall(track, query, motion, tick, tick + query->spacing);
    }
    return TRACK_NONE;
}
