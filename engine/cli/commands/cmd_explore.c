#include "cli/lab/finding_recording.h"
#include "cli/lab/reach_report.h"
#include "lab/chart/chart_reach.h"

static const Option OPTION_RECORD_GOAL = {"record", "FILE",
                                          "save the way to the goal as a recording", 0};
static const Option OPTION_RECORD_ALL = {"record-all", "FOLDER",
                                         "save a recording of the way to each finding", 0};
static const Option OPTION_SLACK = {"slack", NULL, "measure how forgiving each jump to the goal is",
                                    0};

typedef struct {
    Lab lab;
    const Arguments *arguments;
    Explorer *explorer;
    Reach reach;
    Route *route; // to the goal
    Path *recordings;
    Text heading;
} Exploration;

static bool is_given(const Exploration *job, const Option *option) {
    return option_text(job->arguments, option);
}

static bool begin(Exploration *job, Error *error) {
    const char *folder = option_text(job->arguments, &OPTION_RECORD_ALL);
    Lab *lab = &job->lab;
    job->explorer = explorer_open(&lab->start, &lab->search, error);
    if (!job->explorer)
        return error->kind == ERROR_BAD_VALUE && FAIL_AT(error, "--goal");
    explorer_report(job->explorer, &job->reach);
    if (job->reach.goal == NOT_FOUND &&
        (is_given(job, &OPTION_RECORD_GOAL) || is_given(job, &OPTION_SLACK)))
        return FAIL_VALUE(error, "--%s is for the way to a goal: give --goal STATE",
                          is_given(job, &OPTION_RECORD_GOAL) ? OPTION_RECORD_GOAL.name
                                                             : OPTION_SLACK.name);
    return !folder || folder_create(folder, error);
}

static bool record_findings(Exploration *job, Error *error) {
    const char *file = option_text(job->arguments, &OPTION_RECORD_GOAL);
    const char *folder = option_text(job->arguments, &OPTION_RECORD_ALL);
    const Reach *reach = &job->reach;
    bool slack = is_given(job, &OPTION_SLACK);
    if (reach_has_goal(reach) && (file || slack || is_given(job, &OPTION_PLOT))) {
        const Finding *goal = &reach->findings.items[reach->goal];
        job->route = route_make(job->explorer, goal, slack, error);
        if (!job->route ||
            (file && !finding_record(&job->lab, route_trajectory(job->route), goal, file, error)))
            return false;
    }
    if (!folder)
        return true;
    job->recordings = memory_zeroed(reach->findings.count * sizeof(Path));
    return findings_record(&job->lab, job->explorer, reach, folder, job->recordings, error);
}

static void print(Exploration *job, double seconds) {
    const Lab *lab = &job->lab;
    bool measured = job->route && is_given(job, &OPTION_SLACK) && !system_interrupted();
    lab_describe_game(session_game(lab->session), &job->heading);
    text_add_format(&job->heading, ": %zu place%s reached", job->reach.places,
                    plural((int64_t)job->reach.places));
    ReachReport report = {text_string(&job->heading),
                          &job->reach,
                          job->recordings,
                          measured ? route_jumps(job->route) : NULL,
                          &lab->skill,
                          lab->start.seed,
                          seconds};
    Text out = {0};
    (is_given(job, &OPTION_JSON) ? reach_report_json : reach_report_text)(&out, &report);
    print_text(&out);
}

static const World *world_of(const Exploration *job) {
    return game_world(session_game(job->lab.session));
}

static void draw_plot(const void *context, Ui *ui, Rect area) {
    const Exploration *job = context;
    chart_reach(ui, area, text_string(&job->heading), world_of(job), &job->reach, job->route);
}

static bool conclude(const Exploration *job, Error *error) {
    const Reach *reach = &job->reach;
    if (!reach_met_no_error(reach, error))
        return false;
    if (system_interrupted())
        return FAIL(error, "interrupted: this is what had been found");
    if (reach_has_goal(reach) || !(job->lab.search.goal || is_given(job, &OPTION_RECORD_GOAL) ||
                                   is_given(job, &OPTION_SLACK)))
        return true;
    return FAIL(error, "no way to %s was found%s; more --ticks or another --seed may find one",
                finding_label(reach, &reach->findings.items[reach->goal]).text,
                is_given(job, &OPTION_RECORD_GOAL) ? ", so nothing was recorded" : "");
}

static bool explore_game(Exploration *job, Error *error) {
    Lab *lab = &job->lab;
    const char *plot = option_text(job->arguments, &OPTION_PLOT);
    string_format(lab->task, sizeof lab->task, "exploring");
    explorer_run(job->explorer, &lab->crew);
    explorer_report(job->explorer, &job->reach);
    double seconds = system_seconds() - lab->began;
    lab_clear_progress(lab);
    bool saved = record_findings(job, error);
    print(job, seconds);
    return saved &&
           (!plot || lab_save_plot(plot, chart_reach_size(world_of(job), &job->reach), draw_plot,
                                   job, error)) &&
           conclude(job, error);
}

static bool run(const Arguments *arguments, Error *error) {
    Exploration job = {.arguments = arguments};
    bool done =
        outputs_check(arguments, (const Option *const[]){&OPTION_PLOT, &OPTION_RECORD_GOAL, NULL},
                      error) &&
        lab_open(&job.lab, arguments, NULL, error) && begin(&job, error) &&
        explore_game(&job, error);
    route_close(job.route);
    explorer_close(job.explorer);
    reach_free(&job.reach);
    memory_free(job.recordings);
    text_free(&job.heading);
    lab_close(&job.lab);
    return done;
}

const Command command_explore = {
    .name = "explore",
    .operands = "GAME",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "search for what a player can reach",
    .options = (const Option *const[]){SEARCH_OPTIONS, &OPTION_RECORD_GOAL, &OPTION_RECORD_ALL,
                                       &OPTION_PLOT, &OPTION_SLACK, &OPTION_BOT_ERROR, GAME_OPTIONS,
                                       &OPTION_JOBS, &OPTION_JSON, NULL},
    .run = run,
};
