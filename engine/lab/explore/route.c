#include "lab/explore/route.h"

struct Route {
    Assets assets;
    Observer observer;
    Checkpoint start;
    Shortener shortener;
    SlackGauge gauge;
    bool measures_slack;
};

Route *route_open(const Explorer *explorer, const Finding *finding, bool measures_slack,
                  Error *error) {
    Route *route = NEW(Route);
    route->measures_slack = measures_slack;
    if (!explorer_observer(explorer, &route->assets, &route->observer, error)) {
        route_close(route);
        return NULL;
    }
    Trajectory trajectory = {0};
    explorer_trajectory(explorer, finding, &trajectory);
    observer_save(&route->observer, &route->start);
    shortener_begin(&route->shortener, &route->observer, &route->start, finding, trajectory);
    return route;
}

bool route_work(Route *route, double deadline) {
    if (!shortener_work(&route->shortener, deadline))
        return false;
    if (route->measures_slack && !route->gauge.observer)
        slack_begin(&route->gauge, &route->observer, &route->start, route_trajectory(route),
                    route_samples(route));
    return slack_work(&route->gauge, deadline);
}

void route_close(Route *route) {
    if (!route)
        return;
    slack_free(&route->gauge);
    shortener_free(&route->shortener);
    checkpoint_free(&route->start);
    observer_close(&route->observer);
    assets_free(&route->assets);
    memory_free(route);
}

const Trajectory *route_trajectory(const Route *route) {
    return &route->shortener.trajectory;
}

const PlayerSamples *route_samples(const Route *route) {
    return &route->shortener.samples;
}

const Jumps *route_jumps(const Route *route) {
    return &route->gauge.jumps;
}
