// How long a search takes to finish the platformer, and how soon the shading follows a slider.
// Usage: bench_reach
#include "lab/reach_worker.h"
#include "lab/start.h"

#include <stdlib.h>
#include <sys/resource.h>

enum { SEEDS = 15, CHANGES = 15, FRAMES_A_CHANGE = 40, JOBS = 2 };
#define FRAME_SECONDS (1.0 / 60)

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void print_spread(const char *what, double *seconds, size_t count) {
    qsort(seconds, count, sizeof *seconds, ascending);
    printf("%s: median %.0f ms, longest %.0f ms", what, 1000 * seconds[count / 2],
           1000 * seconds[count - 1]);
}

static bool finish(const Game *game, Error *error) {
    InputLog data = {0};
    GameStart start = start_like(game, &data);
    Search search = {"finished", true, SEARCH_DEFAULTS, .jobs = JOBS};
    Reach reach = {0};
    double seconds[SEEDS];
    bool well = true;
    for (size_t i = 0; i < SEEDS && well; i++) {
        double began = system_seconds();
        start.seed = i + 1;
        well = explore(&start, &search, &(Crew){.jobs = JOBS}, &reach, error) &&
               (reach_has_goal(&reach) || FAIL(error, "seed %zu did not finish", i + 1));
        seconds[i] = system_seconds() - began;
    }
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    if (well) {
        print_spread("to finish on two threads", seconds, SEEDS);
        printf("; %ld MB at most\n", usage.ru_maxrss / 1024);
    }
    reach_free(&reach);
    input_log_free(&data);
    return well;
}

// Polls once a frame, as the window does, and gives the time until that version has some shading.
static double follow(ReachWorker *worker, const Game *game, uint64_t version,
                     double *longest_poll) {
    const ReachView *view = reach_worker_view(worker);
    double began = system_seconds(), delay = 0;
    for (int frame = 0; frame < FRAMES_A_CHANGE || delay == 0; frame++) {
        double before = system_thread_seconds();
        reach_worker_poll(worker, game, version);
        double taken = system_thread_seconds() - before;
        *longest_poll = greater(*longest_poll, taken);
        if (delay == 0 && view->version == version && view->reach.patches.count > 0)
            delay = system_seconds() - began;
        system_sleep(greater(FRAME_SECONDS - taken, 0));
    }
    return delay;
}

static bool drag(Session *session, unsigned threads, Error *error) {
    ReachWorker *worker = reach_worker_create(threads);
    double delays[CHANGES], longest_poll = 0;
    bool changed = true;
    for (size_t i = 0; i < CHANGES && changed; i++) {
        Setting setting = {{"jump"}, name_of(number_text(-20 + 0.5 * (double)i).text)};
        changed = session_set(session, &(Settings){&setting, 1, 1}, error);
        delays[i] = follow(worker, session_game(session), i + 1, &longest_poll);
    }
    reach_worker_free(worker);
    if (changed) {
        print_spread(threads ? "first shading, on a thread" : "first shading, between frames",
                     delays, CHANGES);
        printf("; most taken from a frame: %.1f ms\n", 1000 * longest_poll);
    }
    return changed;
}

int main(void) {
    const char *game = "platformer";
    Error error;
    Session *session = session_open(&(Launch){.games = {&game, 1}, .seed = 1}, &error);
    bool measured = session && finish(session_game(session), &error) && drag(session, 1, &error) &&
                    drag(session, 0, &error);
    if (!measured)
        report("%s", error.text);
    if (session)
        session_close(session);
    return !measured;
}
