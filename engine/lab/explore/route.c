#include "lab/explore/route.h"

struct Route {
    Assets assets;
    Scout scout;
    Bookmark start;
    Shortener shortener;
    SlackGauge gauge;
    bool measures_slack;
};

Route *route_open(const Explorer *explorer, const Finding *finding, bool measures_slack,
                  Error *error) {
    Route *route = NEW(Route);
    route->measures_slack = measures_slack;
    if (!explorer_scout(explorer, &route->assets, &route->scout, error)) {
        route_close(route);
        return NULL;
    }
    Way way = {0};
    explorer_way(explorer, finding, &way);
    scout_save(&route->scout, &route->start);
    shortener_begin(&route->shortener, &route->scout, &route->start, finding, way);
    return route;
}

bool route_work(Route *route, double deadline) {
    if (!shortener_work(&route->shortener, deadline))
        return false;
    if (route->measures_slack && !route->gauge.scout)
        slack_begin(&route->gauge, &route->scout, &route->start, route_way(route),
                    route_footsteps(route));
    return slack_work(&route->gauge, deadline);
}

void route_close(Route *route) {
    if (!route)
        return;
    slack_free(&route->gauge);
    shortener_free(&route->shortener);
    bookmark_free(&route->start);
    scout_close(&route->scout);
    assets_free(&route->assets);
    memory_free(route);
}

const Way *route_way(const Route *route) {
    return &route->shortener.way;
}

const Footsteps *route_footsteps(const Route *route) {
    return &route->shortener.steps;
}

const Jumps *route_jumps(const Route *route) {
    return &route->gauge.jumps;
}
