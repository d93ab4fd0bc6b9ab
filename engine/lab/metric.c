#include "lab/metric.h"

#include "runtime/game/readings.h"

const char *metric_name(const Metric *metric) {
    static const char *const NAMES[] = {"score", "time", "wins"};
    return metric->kind == METRIC_READOUT ? metric->readout.text : NAMES[metric->kind];
}

Name metric_label(const Metric *metric) {
    Name label;
    string_format(label.text, sizeof label.text, *metric->unit.text ? "%s (%s)" : "%s",
                  metric_name(metric), metric->unit.text);
    return label;
}

const char *metric_readout(const Metric *metric) {
    return metric->kind == METRIC_READOUT ? metric->readout.text : NULL;
}

MetricList metric_list(Game *game) {
    MetricList list = {0};
    *ARRAY_PUSH(&list) = (Metric){.kind = METRIC_SCORE};
    *ARRAY_PUSH(&list) = (Metric){METRIC_TIME, .unit = {"s"}};
    *ARRAY_PUSH(&list) = (Metric){.kind = METRIC_WINS};
    Readings readings = {0};
    readings_take(game, &readings, IGNORE_ERROR("the panel or a round reports it"));
    for (size_t i = 0; i < readings.count; i++)
        *ARRAY_PUSH(&list) =
            (Metric){METRIC_READOUT, readings.items[i].name, .unit = readings.items[i].unit};
    ARRAY_FREE(&readings);
    return list;
}

// A read-out wins over a metric of the same name, since that is what its author will mean.
bool metric_parse(Game *game, const char *name, Metric *metric, Error *error) {
    MetricList list = metric_list(game);
    Suggestion suggestion = suggest_for(name);
    bool found = false;
    for (size_t i = 0; i < list.count; i++) {
        suggest_offer(&suggestion, metric_name(&list.items[i]));
        if (string_equal(metric_name(&list.items[i]), name)) {
            *metric = list.items[i];
            found = true;
        }
    }
    if (!found)
        error_set(error, ERROR_BAD_VALUE, "'%s' is not score, time, wins or a read-out%s", name,
                  suggest_hint(&suggestion));
    ARRAY_FREE(&list);
    return found;
}
