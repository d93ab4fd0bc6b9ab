#include "lab/reach_worker.h"

#include "lab/start.h"

enum { BUDGET = 1000000, MEGABYTES = 24, TICKS_BEFORE_ROUTE = 30000 };
// A search gets this long before a newer one replaces it, or a moving slider would show nothing.
#define LEAST_SECONDS 0.1
// Reports take at most this share of the time.
#define REPORT_SHARE 0.15

// One version's work. It belongs to the slice that is running, if one is.
typedef struct {
    uint64_t version;
    InputLog data;
    GameStart start;
    Explorer *explorer;
    bool failed;
    Error error;
    double began, report_due;
    Reach reach;
    bool reported; // and not yet shown
    Route *to_goal, *asked;
    bool goal_is_ready, asked_is_ready;
} Inquiry;

struct ReachWorker {
    Background background;
    Inquiry now, old; // the old one is closed by the next slice, since that takes time
    Reach finished;   // the last search that ran its course
    ReachView view;
    Finding question;
    bool has_question, has_answer;
    bool takes_question; // the slice's copy of has_question
    Finding taken;
    Trajectory answer;
};

static void inquiry_free(Inquiry *inquiry) {
    route_close(inquiry->to_goal);
    route_close(inquiry->asked);
    explorer_close(inquiry->explorer);
    reach_free(&inquiry->reach);
    input_log_free(&inquiry->data);
    setup_release(inquiry->start.setup);
    *inquiry = (Inquiry){0};
}

// In a slice.

static void search_further(Inquiry *inquiry, double deadline) {
    SearchStatus status = explorer_work(inquiry->explorer, deadline);
    double now = system_seconds();
    if (status == SEARCH_GOING && now < inquiry->report_due)
        return;
    explorer_report(inquiry->explorer, &inquiry->reach);
    inquiry->reported = true;
    inquiry->report_due = now + (system_seconds() - now) / REPORT_SHARE;
}

static bool wants_goal_route(const Inquiry *inquiry) {
    const Reach *reach = &inquiry->reach;
    return reach->findings.count > 0 && reach_has_goal(reach) && !inquiry->goal_is_ready &&
           (reach->status != SEARCH_GOING || reach->ticks > TICKS_BEFORE_ROUTE);
}

// A route that cannot be opened is ready at once, and stays NULL.
static bool follow(const Inquiry *inquiry, Route **route, const Finding *finding,
                   bool measures_slack, double deadline) {
    if (!*route) {
        Finding end =
            finding->reached ? *finding : explorer_nearest(inquiry->explorer, finding->location);
        *route = end.reached ? route_open(inquiry->explorer, &end, measures_slack,
                                          IGNORE_ERROR("the search opened the same game"))
                             : NULL;
        return !*route;
    }
    return route_work(*route, deadline);
}

static void work(void *context, double deadline) {
    ReachWorker *worker = context;
    Inquiry *inquiry = &worker->now;
    inquiry_free(&worker->old);
    if (!inquiry->explorer) {
        Search search = {.budget = BUDGET,
                         .memory = MEGABYTES * MEBIBYTE,
                         .jobs = background_jobs(&worker->background)};
        inquiry->explorer = explorer_open(&inquiry->start, &search, &inquiry->error);
        inquiry->failed = inquiry->reported = !inquiry->explorer;
        if (inquiry->failed || system_seconds() > deadline)
            return;
    }
    if (worker->takes_question)
        inquiry->asked_is_ready = follow(inquiry, &inquiry->asked, &worker->taken, false, deadline);
    else if (wants_goal_route(inquiry))
        inquiry->goal_is_ready =
            follow(inquiry, &inquiry->to_goal, &inquiry->reach.findings.items[inquiry->reach.goal],
                   true, deadline);
    else
        search_further(inquiry, deadline);
}

// Between slices.

static void begin(ReachWorker *worker, const Game *game, uint64_t version) {
    inquiry_free(&worker->old);
    worker->old = worker->now;
    Inquiry *inquiry = &worker->now;
    *inquiry = (Inquiry){version, .began = system_seconds()};
    inquiry->start = start_like(game, &inquiry->data);
    setup_retain(inquiry->start.setup);
    if (worker->view.reach.status != SEARCH_GOING)
        reach_copy(&worker->finished, &worker->view.reach);
    worker->view.to_goal = NULL;
    worker->has_question = worker->takes_question = false;
}

static bool publish(ReachWorker *worker) {
    Inquiry *inquiry = &worker->now;
    ReachView *view = &worker->view;
    const Route *to_goal = inquiry->goal_is_ready ? inquiry->to_goal : NULL;
    bool changed = inquiry->reported || view->to_goal != to_goal;
    view->to_goal = to_goal;
    if (inquiry->reported) {
        view->version = inquiry->version;
        view->failed = inquiry->failed;
        view->error = inquiry->error;
        reach_copy(&view->reach, &inquiry->reach);
        reach_subtract(&view->lost, &worker->finished, &view->reach);
    }
    inquiry->reported = false;
    return changed;
}

static void pass_question(ReachWorker *worker) {
    Inquiry *inquiry = &worker->now;
    if (inquiry->asked_is_ready) {
        worker->has_answer = inquiry->asked;
        if (inquiry->asked)
            trajectory_copy(&worker->answer, route_trajectory(inquiry->asked));
        route_close(inquiry->asked);
        inquiry->asked = NULL;
        inquiry->asked_is_ready = worker->takes_question = worker->has_question = false;
    } else if (worker->has_question && !worker->takes_question) {
        worker->takes_question = worker->view.version == inquiry->version;
        worker->has_question = worker->takes_question;
        worker->taken = worker->question;
    }
}

static bool has_work(const ReachWorker *worker) {
    const Inquiry *inquiry = &worker->now;
    return !inquiry->failed && (inquiry->reach.status == SEARCH_GOING || worker->takes_question ||
                                wants_goal_route(inquiry));
}

bool reach_worker_poll(ReachWorker *worker, const Game *game, uint64_t version) {
    if (!background_is_idle(&worker->background))
        return false;
    const Inquiry *inquiry = &worker->now;
    bool changed = publish(worker);
    if (version != inquiry->version && system_seconds() > inquiry->began + LEAST_SECONDS) {
        begin(worker, game, version);
        changed = true;
    }
    pass_question(worker);
    if (has_work(worker))
        background_run(&worker->background, work, worker);
    return changed;
}

ReachWorker *reach_worker_create(unsigned threads) {
    ReachWorker *worker = NEW(ReachWorker);
    worker->background.threads = threads;
    return worker;
}

void reach_worker_free(ReachWorker *worker) {
    if (!worker)
        return;
    background_wait(&worker->background);
    inquiry_free(&worker->now);
    inquiry_free(&worker->old);
    reach_free(&worker->finished);
    reach_free(&worker->view.reach);
    reach_free(&worker->view.lost);
    trajectory_free(&worker->answer);
    memory_free(worker);
}

const ReachView *reach_worker_view(const ReachWorker *worker) {
    return &worker->view;
}

void reach_worker_ask(ReachWorker *worker, const Finding *finding) {
    worker->question = *finding;
    worker->has_question = true;
}

bool reach_worker_is_asked(const ReachWorker *worker) {
    return worker->has_question;
}

bool reach_worker_answer(ReachWorker *worker, Trajectory *trajectory) {
    bool ready = worker->has_answer;
    if (ready)
        trajectory_copy(trajectory, &worker->answer);
    worker->has_answer = false;
    return ready;
}
