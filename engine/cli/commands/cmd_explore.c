#include "cli/lab/reach_report.h"
#include "cli/lab/way_recording.h"
#include "lab/chart/chart_reach.h"

static const Option OPTION_WAY = {"record", "FILE", "save the way to the goal as a recording", 0};
static const Option OPTION_WAYS = {"record-all", "FOLDER", "save the way to each finding", 0};
static const Option OPTION_SLACK = {"slack", NULL, "measure how forgiving each jump on that way is",
                                    0};

typedef struct {
    Lab lab;
    const Arguments *arguments;
    Explorer *explorer;
    Reach reach;
    Route *route; // to the goal
    Path *recordings;
    Text heading;
} Expedition;

static bool is_given(const Expedition *trip, const Option *option) {
    return option_text(trip->arguments, option);
}

static bool begin(Expedition *trip, Error *error) {
    const char *folder = option_text(trip->arguments, &OPTION_WAYS);
    Lab *lab = &trip->lab;
    trip->explorer = explorer_open(&lab->start, &lab->search, error);
    if (!trip->explorer)
        return error->kind == ERROR_BAD_VALUE && FAIL_AT(error, "--goal");
    explorer_report(trip->explorer, &trip->reach);
    if (trip->reach.goal == NOT_FOUND &&
        (is_given(trip, &OPTION_WAY) || is_given(trip, &OPTION_SLACK)))
        return FAIL_VALUE(error, "--%s is for the way to a goal: give --goal STATE",
                          is_given(trip, &OPTION_WAY) ? OPTION_WAY.name : OPTION_SLACK.name);
    return !folder || folder_create(folder, error);
}

static bool follow_ways(Expedition *trip, Error *error) {
    const char *file = option_text(trip->arguments, &OPTION_WAY);
    const char *folder = option_text(trip->arguments, &OPTION_WAYS);
    const Reach *reach = &trip->reach;
    bool slack = is_given(trip, &OPTION_SLACK);
    if (reach_has_goal(reach) && (file || slack || is_given(trip, &OPTION_PLOT))) {
        const Finding *goal = &reach->findings.items[reach->goal];
        trip->route = route_make(trip->explorer, goal, slack, error);
        if (!trip->route ||
            (file && !way_record(&trip->lab, route_way(trip->route), goal, file, error)))
            return false;
    }
    if (!folder)
        return true;
    trip->recordings = memory_zeroed(reach->findings.count * sizeof(Path));
    return ways_record(&trip->lab, trip->explorer, reach, folder, trip->recordings, error);
}

static void print(Expedition *trip, double seconds) {
    const Lab *lab = &trip->lab;
    bool measured = trip->route && is_given(trip, &OPTION_SLACK) && !system_interrupted();
    lab_describe_game(session_game(lab->session), &trip->heading);
    text_add_format(&trip->heading, ": %zu places reached", trip->reach.places);
    ReachReport report = {text_string(&trip->heading),
                          &trip->reach,
                          trip->recordings,
                          measured ? route_jumps(trip->route) : NULL,
                          &lab->skill,
                          lab->start.seed,
                          seconds};
    Text out = {0};
    (is_given(trip, &OPTION_JSON) ? reach_report_json : reach_report_text)(&out, &report);
    fputs(text_string(&out), stdout);
    fflush(stdout);
    text_free(&out);
}

static const World *world_of(const Expedition *trip) {
    return game_world(session_game(trip->lab.session));
}

static void draw_plot(const void *context, Ui *ui, Rect area) {
    const Expedition *trip = context;
    chart_reach(ui, area, text_string(&trip->heading), world_of(trip), &trip->reach, trip->route);
}

static bool conclude(const Expedition *trip, Error *error) {
    const Reach *reach = &trip->reach;
    for (size_t i = 0; i < reach->findings.count; i++)
        if (reach->findings.items[i].kind == SIGHTED_ERROR)
            return FAIL(error, "%s", reach->findings.items[i].error.text);
    if (system_interrupted())
        return FAIL(error, "interrupted: this is what had been found");
    if (reach_has_goal(reach) ||
        !(trip->lab.search.goal || is_given(trip, &OPTION_WAY) || is_given(trip, &OPTION_SLACK)))
        return true;
    return FAIL(error, "no way to %s was found%s; more --ticks or another --seed may find one",
                finding_label(reach, &reach->findings.items[reach->goal]).text,
                is_given(trip, &OPTION_WAY) ? ", so nothing was recorded" : "");
}

static bool explore_game(Expedition *trip, Error *error) {
    Lab *lab = &trip->lab;
    const char *plot = option_text(trip->arguments, &OPTION_PLOT);
    string_format(lab->task, sizeof lab->task, "exploring");
    explorer_run(trip->explorer, &lab->crew);
    explorer_report(trip->explorer, &trip->reach);
    double seconds = system_seconds() - lab->began;
    lab_clear_progress(lab);
    bool saved = follow_ways(trip, error);
    print(trip, seconds);
    return saved &&
           (!plot || lab_save_plot(plot, chart_reach_size(world_of(trip), &trip->reach), draw_plot,
                                   trip, error)) &&
           conclude(trip, error);
}

static bool run(const Arguments *arguments, Error *error) {
    Expedition trip = {.arguments = arguments};
    bool done =
        outputs_check(arguments, (const Option *const[]){&OPTION_PLOT, &OPTION_WAY, NULL}, error) &&
        lab_open(&trip.lab, arguments, NULL, error) && begin(&trip, error) &&
        explore_game(&trip, error);
    route_close(trip.route);
    explorer_close(trip.explorer);
    reach_free(&trip.reach);
    memory_free(trip.recordings);
    text_free(&trip.heading);
    lab_close(&trip.lab);
    return done;
}

const Command command_explore = {
    .name = "explore",
    .operands = "GAME",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "search for what a player can reach",
    .options = (const Option *const[]){SEARCH_OPTIONS, &OPTION_WAY, &OPTION_WAYS, &OPTION_PLOT,
                                       &OPTION_SLACK, &OPTION_BOT_ERROR, GAME_OPTIONS, &OPTION_JOBS,
                                       &OPTION_JSON, NULL},
    .run = run,
};
