// What the lab reports of each round: its score, unless something else is asked for.
#pragma once

#include "lab/bot/referee.h"

typedef enum { METRIC_SCORE, METRIC_TIME, METRIC_WINS, METRIC_READOUT } MetricKind;

// Zeroed, it is the score.
typedef struct {
    MetricKind kind;
    Name readout, unit;
} Metric;

typedef ARRAY(Metric) MetricList;

// The three that every game has, and then its read-outs.
MetricList metric_list(Game *game);
bool metric_parse(Game *game, const char *name, Metric *metric, Error *error);
const char *metric_name(const Metric *metric);
// The name, and the unit if it has one.
Name metric_label(const Metric *metric);
// For a referee.
const char *metric_readout(const Metric *metric);
